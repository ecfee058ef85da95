//! The Battle view: a playhead on a recorded battle, and the orders that the player has given in it.

mod field;
mod orders;
mod rope;
mod shots;
mod tide;
mod why;

use std::rc::Rc;
use std::sync::Arc;

use egui::{ScrollArea, Ui, UiBuilder, vec2};

use super::cast::Cast;
use crate::autoresolve::{FirefightRecording, Orders, Resolution, RetreatOrder, Slice, SliceEvent};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Edge, centre_panel, panel};
use crate::gui::parts::transport::PlaybackClock;
use crate::gui::shell::Shell;

/// A slice in which something happens takes longer than a beat, so that its bullets can be followed.
const BUSY_SLICE: f32 = 2.5;

pub struct FirefightPlayer {
    pub cast: Rc<Cast>,
    pub recording: FirefightRecording,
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
    pub fn new(cast: Rc<Cast>, earlier: Option<Self>) -> Self {
        let recording = Self::record(&cast, &[], None);
        let (slice, clock) = earlier.map(|earlier| (earlier.slice, earlier.clock)).unwrap_or_default();
        let moment = recording.moment(0);
        let (event, chosen, hovered) = (None, None, None);
        let mut player =
            Self { cast, recording, retreats: Vec::new(), answer: None, slice, moment, clock, event, chosen, hovered };
        player.go(slice);
        player
    }

    /// With no answer yet, the recording stops at the offer.
    fn record(cast: &Cast, retreats: &[RetreatOrder], answer: Option<bool>) -> FirefightRecording {
        let orders = Orders { retreats: retreats.to_vec(), surrender: answer.unwrap_or(true) };
        FirefightRecording::new(Arc::clone(&cast.muster), cast.seed, orders)
    }

    fn replay(&mut self) {
        self.recording = Self::record(&self.cast, &self.retreats, self.answer);
        self.go(self.slice);
    }

    pub fn play_with_answer(&mut self, surrender: bool) {
        if self.awaits_answer() {
            self.answer = Some(surrender);
            self.replay();
        }
        self.clock.playing = true;
    }

    pub fn awaits_answer(&self) -> bool {
        self.answer.is_none() && self.recording.report.ending == Resolution::Surrender
    }

    fn is_at_end(&self) -> bool {
        self.slice == self.recording.last()
    }

    fn go(&mut self, slice: usize) {
        self.slice = slice.min(self.recording.last());
        self.moment = self.recording.moment(self.slice);
        self.choose(self.chosen);
    }

    /// Explains the fighter's own attack, or one on it, or else the slice's first.
    fn choose(&mut self, fighter: Option<usize>) {
        let find = |wanted: &dyn Fn(usize, usize) -> bool| {
            self.moment
                .events
                .iter()
                .position(|event| matches!(event, SliceEvent::Attacked(it) if wanted(it.attacker, it.target)))
        };
        self.event = find(&|attacker, _| Some(attacker) == fighter)
            .or_else(|| find(&|_, target| Some(target) == fighter))
            .or_else(|| find(&|_, _| true));
        self.chosen = fighter;
    }

    fn jump(&mut self, slice: usize) {
        self.clock.stop();
        self.go(slice);
    }

    fn advance(&mut self) {
        self.go(self.slice + 1);
        self.clock.playing &= !self.is_at_end();
        self.clock.begin_step();
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            Command::Play | Command::Faster | Command::Slower => true,
            Command::ToStart | Command::StepBack | Command::PreviousRound => self.slice > 0,
            Command::ToEnd | Command::StepForward | Command::NextRound => !self.is_at_end(),
            Command::Retreat => self.can_retreat(None),
            _ => false,
        }
    }

    /// There are no rounds, so the long steps go from one death to the next.
    pub fn run(&mut self, command: Command) {
        let (last, has_deaths) = (self.recording.last(), |&slice: &usize| self.recording.tides[slice].deaths != [0; 2]);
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
                self.clock.playing ^= true;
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
        panel(ui, Edge::Bottom, "auto-resolve transport", 96.0, 96.0..=96.0, |ui| {
            let room = ui.available_rect_before_wrap();
            let (buttons, chart) = room.split_left_right_at_x(room.left() + 186.0);
            ui.scope_builder(UiBuilder::new().max_rect(buttons), |ui| {
                self.clock.buttons(ui, |command| self.can(command)).into_iter().for_each(|command| self.run(command));
                self.clock.speed_picker(ui);
            });
            if let Some(slice) = ui
                .scope_builder(UiBuilder::new().max_rect(chart), |ui| tide::show(ui, &self.recording, self.slice))
                .inner
            {
                self.jump(slice);
            }
        });
        let stage = SliceScene {
            cast: &self.cast,
            moment: &self.moment,
            progress: self.clock.animation(shell.settings.less_motion),
            explained: self.event,
            chosen: self.chosen,
            hovered: self.hovered,
        };
        let mut pointer = Pointer::default();
        let height = (ui.available_height() * 0.36).clamp(190.0, 232.0);
        panel(ui, Edge::Bottom, "auto-resolve rope", height, height..=height, |ui| {
            rope::show(ui, &stage, &mut pointer)
        });
        centre_panel(ui, |ui| field::show(ui, &stage, &mut pointer));
        if pointer.hovered != self.hovered || pointer.clicked.is_some() {
            self.hovered = pointer.hovered;
            ui.ctx().request_repaint();
        }
        if pointer.clicked.is_some() {
            self.choose(pointer.clicked.filter(|_| pointer.clicked != self.chosen));
        }
        wants_report.inner
    }
}

/// What the field and the rope draw.
struct SliceScene<'a> {
    cast: &'a Cast,
    moment: &'a Slice,
    /// How far the slice's animation has got, from 0 to 1.
    progress: f32,
    explained: Option<usize>,
    chosen: Option<usize>,
    hovered: Option<usize>,
}

/// The fighter that the player points at or clicks, on the field or on the rope.
#[derive(Default)]
struct Pointer {
    hovered: Option<usize>,
    clicked: Option<usize>,
}

impl Pointer {
    fn note(&mut self, who: usize, response: egui::Response, stage: &SliceScene) {
        self.hovered = self.hovered.or((response.hovered() || response.has_focus()).then_some(who));
        self.clicked = self.clicked.or(response.clicked().then_some(who));
        response.on_hover_ui(|ui| {
            ui.set_min_size(vec2(240.0, 0.0));
            ui.set_max_width(240.0);
            why::fighter(ui, stage.cast, &stage.moment.after, who);
        });
    }
}

impl SliceScene<'_> {
    fn is_marked(&self, who: usize) -> bool {
        [self.chosen, self.hovered].contains(&Some(who))
    }
}
