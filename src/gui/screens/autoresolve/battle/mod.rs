//! The Battle view: a playhead on a recorded battle, and the orders that the player has given in it.

mod field;
mod life_chart;
mod orders;
mod schedule;
mod shots;
mod why;

use std::rc::Rc;
use std::sync::Arc;

use egui::{ScrollArea, Ui, UiBuilder, vec2};

use super::combatants::Combatants;
use crate::autoresolve::{Exchange, FirefightRecording, Orders, Resolution, RetreatOrder, Slice, SliceEvent};
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::{Edge, centre_panel, empty_state, panel};
use crate::gui::parts::transport::PlaybackClock;
use crate::gui::shell::Shell;
use crate::jobs::Job;

/// A slice in which something happens takes longer than a beat, so that its bullets can be followed.
const BUSY_SLICE: f32 = 2.5;

pub struct FirefightPlayer {
    pub combatants: Rc<Combatants>,
    pub recording: FirefightRecording,
    /// Plays the battle where it is too long to be recorded within a frame.
    recorder: Job<(), FirefightRecording>,
    /// The answer to give once the recording is whole, should it end in an offer of surrender.
    early_answer: Option<bool>,
    retreats: Vec<RetreatOrder>,
    /// Whether the player accepts surrender; `None` until asked.
    answer: Option<bool>,
    /// The slice on show; 0 is the start.
    slice: usize,
    moment: Slice,
    clock: PlaybackClock,
    /// The event of this slice that is explained.
    event: Option<usize>,
    /// The fighter that was clicked, and the one under the pointer.
    chosen: Option<usize>,
    hovered: Option<usize>,
}

impl FirefightPlayer {
    /// Orders were given in one particular battle, so only the playhead carries over from `earlier`.
    pub fn new(combatants: Rc<Combatants>, earlier: Option<Self>) -> Self {
        let recording = FirefightRecording::opening(Arc::clone(&combatants.muster), combatants.seed, orders(&[], None));
        let (slice, clock) = earlier.map(|earlier| (earlier.slice, earlier.clock)).unwrap_or_default();
        let mut player = Self {
            moment: recording.moment(0),
            combatants,
            recording,
            recorder: Job::default(),
            early_answer: None,
            retreats: Vec::new(),
            answer: None,
            slice,
            clock,
            event: None,
            chosen: None,
            hovered: None,
        };
        player.go(slice);
        player
    }

    fn replay(&mut self) {
        let orders = orders(&self.retreats, self.answer);
        self.recording = FirefightRecording::opening(Arc::clone(&self.combatants.muster), self.combatants.seed, orders);
        self.recorder.reset();
        self.go(self.slice);
    }

    /// Gives whether there is a whole battle to show. Until there is, this fills the room with its progress.
    pub fn finish_recording(&mut self, ui: &mut Ui) -> bool {
        if self.recording.is_whole {
            return true;
        }
        if self.recorder.input().is_none() {
            let muster = Arc::clone(&self.combatants.muster);
            let seed = self.combatants.seed;
            let orders = orders(&self.retreats, self.answer);
            self.recorder
                .start(ui.ctx(), (), move |worker| FirefightRecording::new(muster, seed, orders, worker.progress));
        }
        self.recorder.poll();
        if self.recorder.output().is_some()
            && let Some(Ok(recording)) = self.recorder.take_finished()
        {
            self.recording = recording;
            self.go(self.slice);
            self.give_early_answer();
            ui.ctx().request_repaint();
            return self.recording.is_whole;
        }
        centre_panel(ui, |ui| {
            job_status(ui, &mut self.recorder);
            empty_state(ui, icons::HOURGLASS_MEDIUM, "This is a long battle. It shows here once it has been played.");
        });
        false
    }

    pub fn play_with_answer(&mut self, surrender: bool) {
        self.early_answer = Some(surrender);
        self.give_early_answer();
        self.clock.playing = true;
    }

    fn give_early_answer(&mut self) {
        if !self.recording.is_whole {
            return;
        }
        let answer = self.early_answer.take();
        if answer.is_some() && self.awaits_answer() {
            self.answer = answer;
            self.replay();
        }
    }

    pub fn awaits_answer(&self) -> bool {
        self.answer.is_none() && self.recording.report.ending == Resolution::Surrender
    }

    fn is_at_end(&self) -> bool {
        self.recording.is_whole && self.slice == self.recording.last()
    }

    fn go(&mut self, slice: usize) {
        self.slice = slice;
        if self.recording.is_whole {
            self.slice = slice.min(self.recording.last());
            self.moment = self.recording.moment(self.slice);
            self.choose(self.chosen);
        }
    }

    /// Explains the fighter's own attack, or one on it, or else the slice's first.
    fn choose(&mut self, fighter: Option<usize>) {
        self.event = find_attack(&self.moment.events, |attack| Some(attack.attacker) == fighter)
            .or_else(|| find_attack(&self.moment.events, |attack| Some(attack.target) == fighter))
            .or_else(|| find_attack(&self.moment.events, |_| true));
        self.chosen = fighter;
    }

    fn jump(&mut self, slice: usize) {
        self.clock.stop();
        self.go(slice);
    }

    fn advance(&mut self) {
        self.go(self.slice + 1);
        if self.is_at_end() {
            self.clock.playing = false;
        }
        self.clock.begin_step();
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            _ if !self.recording.is_whole => false,
            Command::Play | Command::Faster | Command::Slower => true,
            Command::ToStart | Command::StepBack | Command::PreviousRound => self.slice > 0,
            Command::ToEnd | Command::StepForward | Command::NextRound => !self.is_at_end(),
            Command::Retreat => self.can_retreat(None),
            _ => false,
        }
    }

    /// There are no rounds, so the long steps go from one death to the next.
    pub fn run(&mut self, command: Command) {
        let last = self.recording.last();
        let has_deaths = |&slice: &usize| self.recording.totals[slice].deaths != [0; 2];
        match command {
            Command::Retreat => self.retreat(None),
            Command::ToStart => self.jump(0),
            Command::ToEnd => self.jump(last),
            Command::StepBack => self.jump(self.slice.saturating_sub(1)),
            Command::PreviousRound => self.jump((0..self.slice).rfind(has_deaths).unwrap_or(0)),
            Command::NextRound => self.jump((self.slice + 1..last).find(has_deaths).unwrap_or(last)),
            Command::Faster | Command::Slower => self.clock.change_speed(command == Command::Faster),
            Command::StepForward => {
                self.clock.stop();
                self.advance();
            }
            Command::Play => {
                if self.is_at_end() {
                    self.jump(0);
                }
                self.clock.playing = !self.clock.playing;
            }
            _ => {}
        }
    }

    /// Gives whether the player asked for the report.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) -> bool {
        if self.clock.tick(ui.ctx(), if self.moment.events.is_empty() { 1.0 } else { BUSY_SLICE }) {
            self.advance();
        }
        let wants_report = panel(ui, Edge::Right, "auto-resolve why", 330.0, 280.0..=440.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let wants_report = self.orders(ui);
                self.why(ui);
                wants_report
            })
        });
        if !self.recording.is_whole {
            // An order was given just now, and the battle is being played again.
            ui.ctx().request_repaint();
            return false;
        }
        panel(ui, Edge::Bottom, "auto-resolve transport", 96.0, 96.0..=96.0, |ui| {
            let room = ui.available_rect_before_wrap();
            let (buttons, chart) = room.split_left_right_at_x(room.left() + 186.0);
            ui.scope_builder(UiBuilder::new().max_rect(buttons), |ui| {
                if let Some(command) = self.clock.buttons(ui, |command| self.can(command)) {
                    self.run(command);
                }
                self.clock.speed_picker(ui);
            });
            let mut chart = ui.new_child(UiBuilder::new().max_rect(chart));
            if let Some(slice) = life_chart::show(&mut chart, &self.recording, self.slice) {
                self.jump(slice);
            }
        });
        let scene = SliceScene {
            combatants: &self.combatants,
            moment: &self.moment,
            progress: self.clock.animation(shell.settings.less_motion),
            explained: self.event,
            chosen: self.chosen,
            hovered: self.hovered,
        };
        let mut pointer = Pointer::default();
        let height = (ui.available_height() * 0.36).clamp(190.0, 232.0);
        panel(ui, Edge::Bottom, "auto-resolve rope", height, height..=height, |ui| {
            schedule::show(ui, &scene, &mut pointer)
        });
        centre_panel(ui, |ui| field::show(ui, &scene, &mut pointer));
        if pointer.hovered != self.hovered || pointer.clicked.is_some() {
            self.hovered = pointer.hovered;
            ui.ctx().request_repaint();
        }
        if pointer.clicked.is_some() {
            self.choose(if pointer.clicked == self.chosen { None } else { pointer.clicked });
        }
        wants_report.inner
    }
}

/// With no answer yet, the battle stops at the offer of surrender.
fn orders(retreats: &[RetreatOrder], answer: Option<bool>) -> Orders {
    Orders { retreats: retreats.to_vec(), surrender: answer.unwrap_or(true) }
}

fn find_attack(events: &[SliceEvent], is_wanted: impl Fn(&Exchange) -> bool) -> Option<usize> {
    events.iter().position(|event| matches!(event, SliceEvent::Attacked(attack) if is_wanted(attack)))
}

/// What the field and the schedule draw.
struct SliceScene<'a> {
    combatants: &'a Combatants,
    moment: &'a Slice,
    /// How far the slice's animation has got, from 0 to 1.
    progress: f32,
    explained: Option<usize>,
    chosen: Option<usize>,
    hovered: Option<usize>,
}

/// The fighter that the player points at or clicks, on the field or in the schedule.
#[derive(Default)]
struct Pointer {
    hovered: Option<usize>,
    clicked: Option<usize>,
}

impl Pointer {
    fn note(&mut self, who: usize, response: egui::Response, scene: &SliceScene) {
        if response.hovered() || response.has_focus() {
            self.hovered = Some(who);
        }
        if response.clicked() {
            self.clicked = Some(who);
        }
        response.on_hover_ui(|ui| {
            ui.set_min_size(vec2(240.0, 0.0));
            ui.set_max_width(240.0);
            why::fighter(ui, scene.combatants, &scene.moment.after, who);
        });
    }
}

impl SliceScene<'_> {
    fn is_marked(&self, who: usize) -> bool {
        [self.chosen, self.hovered].contains(&Some(who))
    }
}
