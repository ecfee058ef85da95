//! Random clicks, drags and keys on every screen. `COMPGRID_STRESS=N` runs N seeds a tab in place of one.

use egui::{Event, Key, Modifiers, Pos2, vec2};

use super::*;
use crate::chance::Dice;
use crate::formats::{Document, Links};
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Tab;
use crate::words::Keyword;

const GESTURES: usize = 500;
/// These would leave the test: by a system dialog, or by writing outside its folder.
const OFF_LIMITS: [&str; 3] = ["System dialog", "saved_programs", "Folder"];
const TEXTS: [&str; 10] = [
    "rob sh",
    "if",
    "call",
    "a",
    "7",
    "-1",
    "99999999999",
    " ",
    "名前 имя",
    "a name that is a good deal longer than any field has room for",
];
const KEYS: [Key; 10] = [
    Key::Enter,
    Key::Enter,
    Key::Escape,
    Key::Escape,
    Key::Tab,
    Key::Backspace,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];

struct Monkey {
    rig: Rig,
    dice: Dice,
}

impl Monkey {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.dice.below(choices.len() as u64) as usize]
    }

    /// On a control below the menus. Behind a dialog only the last ones drawn can be reached.
    fn spot(&mut self) -> Option<Pos2> {
        let controls = self.rig.controls();
        let is_covered = self.rig.harness.ctx.memory(|memory| {
            memory.top_modal_layer().is_some()
                || memory.areas().visible_layer_ids().iter().any(|layer| layer.order == egui::Order::Foreground)
        });
        let reachable = &controls[if is_covered { controls.len().saturating_sub(25) } else { 0 }..];
        let rects: Vec<_> =
            reachable.iter().map(|(_, rect)| *rect).filter(|rect| rect.top() > 46.0 && rect.is_finite()).collect();
        let spot = (!rects.is_empty()).then(|| self.pick(&rects))?.lerp_inside(vec2(self.pick(&[0.1, 0.5, 0.9]), 0.5));
        let is_off_limits = |(label, rect): &(String, egui::Rect)| {
            OFF_LIMITS.iter().any(|start| label.starts_with(start)) && rect.expand(8.0).contains(spot)
        };
        (!controls.iter().any(is_off_limits)).then_some(spot)
    }

    fn gesture(&mut self, tab: Tab) -> Option<()> {
        match self.dice.below(20) {
            0..=7 => self.spot().map(|spot| self.rig.click_at(spot))?,
            8 => self.spot().map(|spot| self.rig.right_click_at(spot))?,
            9..=11 => {
                let (from, to) = (self.spot()?, self.spot()?);
                self.rig.start_drag(from, to);
                if self.dice.below(4) == 0 {
                    self.command();
                }
                self.rig.button(to, false);
            }
            12..=14 => self.command(),
            // Tab could reach the controls that are off limits, which are all in dialogs.
            15 | 16 => {
                Some(self.pick(&KEYS)).filter(|&key| key != Key::Tab || self.rig.app().dialog.is_none()).map(|key| {
                    let modifiers = self.pick(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT]);
                    self.rig.press_with(modifiers, key)
                })?
            }
            17 => Some(self.pick(&TEXTS)).map(|text| self.rig.enter(text))?,
            18 if self.dice.below(2) == 0 => self.rig.paste(&self.rig.clipboard.clone()),
            18 => {
                let delta = vec2(0.0, self.pick(&[-200.0, 200.0]));
                self.rig.frame([Event::MouseWheel {
                    unit: egui::MouseWheelUnit::Point,
                    delta,
                    phase: egui::TouchPhase::Move,
                    modifiers: Modifiers::NONE,
                }]);
            }
            _ => self.rig.app_mut().tab = tab,
        }
        Some(())
    }

    fn command(&mut self) {
        let app = self.rig.app();
        let is_slow_or_final = |command| matches!(command, Command::Quit | Command::ExportBattle);
        let possible: Vec<Command> = Command::ALL
            .iter()
            .copied()
            .filter(|&command| app.can(command) && !is_slow_or_final(command) && Tab::shown_by(command).is_none())
            .collect();
        let command = self.pick(&possible);
        if command.shortcuts().is_empty() && self.rig.app().dialog.is_none() {
            self.rig.app_mut().shell.request(crate::gui::shell::Request::Run(command));
            self.rig.settle();
        } else if !command.shortcuts().is_empty() {
            self.rig.shortcut(command);
        }
    }

    fn assert_everything_saves_and_reopens(&self) {
        let app = self.rig.app();
        let programs = app.screen().shareable().into_iter().filter(|document| matches!(document, Document::Program(_)));
        for document in app.screen().documents().iter().map(|held| held.state.to_document()).chain(programs) {
            let text = document.to_text(Links::Sealed);
            let reopened = Document::parse(&text, Links::Sealed).unwrap_or_else(|error| panic!("{error} in\n{text}"));
            assert_eq!(reopened.to_text(Links::Sealed), text);
        }
    }
}

fn stress(tab: Tab) {
    let seeds = std::env::var("COMPGRID_STRESS").map_or(1, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut monkey = Monkey { rig: Rig::new(), dice: Dice::new(seed * Tab::ALL.len() as u64 + tab as u64) };
        monkey.rig.app_mut().tab = tab;
        monkey.rig.settle();
        for done in 1..=GESTURES {
            monkey.gesture(tab);
            if done % 10 == 0 {
                monkey.assert_everything_saves_and_reopens();
            }
        }
    }
}

macro_rules! stress_tests {
    ($($name:ident: $tab:ident),+) => {$(
        #[test]
        fn $name() {
            stress(Tab::$tab);
        }
    )+};
}

stress_tests!(home: Home, arena: Arena, library: Library, workshop: Workshop, puzzles: Puzzles, odds: Odds, skirmish: Skirmish, autoresolve: Autoresolve, rulebook: Rulebook);
