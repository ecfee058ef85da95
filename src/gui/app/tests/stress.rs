//! Random clicks, drags and keys on every screen. `COMPGRID_STRESS=N` runs N seeds a tab in place of one.

use egui::{Event, Key, Modifiers, Order, Pos2, Rect, vec2};

use super::*;
use crate::chance::Dice;
use crate::formats::{Document, Links};
use crate::gui::kit::command::Command;
use crate::gui::shell::Request;
use crate::gui::shell::screen::Tab;
use crate::words::Keyword;

const GESTURES: usize = 200;
/// These would leave the test: by a system dialog or file manager, or by writing outside its folder.
const OFF_LIMITS: [&str; 5] = ["System dialog", "Open the folder", "Show in folder", "saved_programs", "Folder"];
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

fn is_off_limits(label: &str) -> bool {
    OFF_LIMITS.iter().any(|start| label.starts_with(start))
}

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
            let has_popup = memory.areas().visible_layer_ids().iter().any(|layer| layer.order == Order::Foreground);
            has_popup || memory.top_modal_layer().is_some()
        });
        let first_reachable = if is_covered { controls.len().saturating_sub(25) } else { 0 };
        let mut rects: Vec<Rect> = controls[first_reachable..].iter().map(|(_, rect)| *rect).collect();
        rects.retain(|rect| rect.top() > 46.0 && rect.is_finite());
        if rects.is_empty() {
            return None;
        }
        let spot = self.pick(&rects).lerp_inside(vec2(self.pick(&[0.1, 0.5, 0.9]), 0.5));
        let is_barred = controls.iter().any(|(label, rect)| is_off_limits(label) && rect.expand(8.0).contains(spot));
        if is_barred { None } else { Some(spot) }
    }

    /// Gives whether it could be made: a spot may be off limits, or there may be none.
    fn gesture(&mut self, tab: Tab) -> bool {
        match self.dice.below(20) {
            0..=7 => {
                let Some(spot) = self.spot() else { return false };
                self.rig.click_at(spot);
            }
            8 => {
                let Some(spot) = self.spot() else { return false };
                self.rig.right_click_at(spot);
            }
            9..=11 => return self.drag(),
            12..=14 => return self.command(),
            15 | 16 => return self.key(),
            17 => {
                let text = self.pick(&TEXTS);
                self.rig.enter(text);
            }
            18 if self.dice.below(2) == 0 => self.rig.paste(&self.rig.clipboard.clone()),
            18 => self.scroll(),
            _ => self.rig.app_mut().tab = tab,
        }
        true
    }

    fn drag(&mut self) -> bool {
        let Some(from) = self.spot() else { return false };
        let Some(to) = self.spot() else { return false };
        self.rig.start_drag(from, to);
        if self.dice.below(4) == 0 {
            self.command();
        }
        self.rig.button(to, false);
        true
    }

    fn key(&mut self) -> bool {
        let key = self.pick(&KEYS);
        // Tab could reach the controls that are off limits.
        if key == Key::Tab && self.rig.labels().iter().any(|label| is_off_limits(label)) {
            return false;
        }
        let modifiers = self.pick(&[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT]);
        self.rig.press_with(modifiers, key);
        true
    }

    fn scroll(&mut self) {
        let delta = vec2(0.0, self.pick(&[-200.0, 200.0]));
        let unit = egui::MouseWheelUnit::Point;
        self.rig.frame([Event::MouseWheel { unit, delta, phase: egui::TouchPhase::Move, modifiers: Modifiers::NONE }]);
    }

    fn command(&mut self) -> bool {
        let app = self.rig.app();
        let mut possible = Command::ALL.to_vec();
        possible.retain(|&command| app.can(command) && Tab::shown_by(command).is_none());
        possible.retain(|command| !matches!(command, Command::Quit | Command::ExportBattle));
        let command = self.pick(&possible);
        if !command.shortcuts().is_empty() {
            self.rig.shortcut(command);
        } else if self.rig.app().dialog.is_none() {
            self.rig.app_mut().shell.request(Request::Run(command));
            self.rig.settle();
        } else {
            return false;
        }
        true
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
        let mut made = 0;
        for tried in 1..=GESTURES {
            made += usize::from(monkey.gesture(tab));
            if tried % 10 == 0 {
                monkey.assert_everything_saves_and_reopens();
            }
        }
        assert!(made >= GESTURES * 4 / 5, "only {made} of {GESTURES} gestures could be made");
        assert_unsaved_work_outlives_a_crash(monkey.rig);
    }
}

fn assert_unsaved_work_outlives_a_crash(mut rig: Rig) {
    let unsaved_work = |rig: &Rig| {
        let mut texts: Vec<String> =
            rig.app().documents.unsaved().map(|tracked| tracked.entry.document.to_text(Links::Sealed)).collect();
        texts.sort();
        texts
    };
    rig.settle();
    let before = unsaved_work(&rig);
    assert_eq!(unsaved_work(&rig.crash_and_restart()), before);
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
