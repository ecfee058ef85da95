//! A playhead on a recorded battle, and the views that follow it.

mod recorder;
mod timeline;
mod view;

use std::sync::Arc;

use egui::Context;

pub use recorder::is_quick;
pub use view::BattleView;

use crate::battle::{Battle, Side};
use crate::debugger::{Bookmark, Breakpoints, Narrator, Passage, Recording, Stride, What};
use crate::gui::kit::command::Command;
use crate::gui::kit::sound;
use crate::gui::parts::board::{Scene, pace, sounds_during};
use crate::gui::parts::transport::PlaybackClock;
use crate::problem::{Error, Result};
use recorder::BackgroundRecorder;
use timeline::Timeline;

pub struct Playback {
    /// `None` until a slow battle has been played for the first time. After an edit, the old one stands in meanwhile.
    recording: Option<Result<Arc<Recording>>>,
    /// Counts the recordings.
    takes: u64,
    recorder: BackgroundRecorder,
    /// The latest that could be played, to compare the next with.
    last_good: Option<Arc<Recording>>,
    moment: usize,
    /// Where the player put the playhead. An edit that cuts the battle short does not move this.
    bookmark: Bookmark,
    timeline: Timeline,
    pub clock: PlaybackClock,
    pub breakpoints: Breakpoints,
    /// The side whose tiles are stepped through.
    pub side: Side,
    /// The first beat that the latest edit changed.
    first_change: Option<usize>,
    /// Counts the moves of the playhead, so that views can tell when to follow it.
    moves: u64,
    /// Shown at the end in place of who won, where the battle is part of something larger.
    pub closing_words: Option<String>,
}

/// For a command that takes one step, whether it goes forward, and how far.
fn stride_of(command: Command) -> Option<(bool, Stride)> {
    Some(match command {
        Command::StepForward => (true, Stride::Beat),
        Command::StepBack => (false, Stride::Beat),
        Command::NextRound => (true, Stride::Round),
        Command::PreviousRound => (false, Stride::Round),
        Command::NextTile => (true, Stride::Tile),
        Command::PreviousTile => (false, Stride::Tile),
        Command::StepOver => (true, Stride::Over),
        Command::StepOut => (true, Stride::Out),
        _ => return None,
    })
}

impl Playback {
    pub fn new(battle: &Battle) -> Self {
        let mut playback = Self {
            recording: None,
            takes: 0,
            recorder: BackgroundRecorder::default(),
            last_good: None,
            moment: 0,
            bookmark: Bookmark::Start,
            timeline: Timeline::default(),
            clock: PlaybackClock::default(),
            breakpoints: Breakpoints::default(),
            side: Side::Blue,
            first_change: None,
            moves: 0,
            closing_words: None,
        };
        playback.replay(battle);
        playback
    }

    /// Plays the battle again after an edit, and keeps the playhead.
    pub fn replay(&mut self, battle: &Battle) {
        if let Some(recording) = self.recorder.request(battle) {
            self.show(recording);
        }
    }

    fn show(&mut self, recording: Result<Recording>) {
        self.recording = Some(recording.map(Arc::new));
        self.takes += 1;
        let Some(recording) = self.recording() else { return self.clock.stop() };
        let earlier = self.last_good.replace(Arc::clone(&recording));
        self.first_change = earlier.and_then(|earlier| recording.first_change_from(&earlier));
        self.moment = recording.locate(self.bookmark);
        self.timeline.lay_out(&recording);
    }

    /// For a battle that has nothing to do with the one before.
    pub fn start_over(&mut self, battle: &Battle) {
        self.bookmark = Bookmark::Start;
        self.recording = None;
        self.last_good = None;
        self.clock.stop();
        self.replay(battle);
    }

    /// Whether the latest edit has yet to be played.
    pub fn is_replaying(&self) -> bool {
        self.recorder.is_busy()
    }

    /// Whether the latest battle was played at once, on this thread.
    pub fn was_quick(&self) -> bool {
        self.recorder.was_quick()
    }

    /// Whether a replay cannot start until [`Self::tick`] is called.
    pub fn waits_for_a_frame(&self) -> bool {
        self.recorder.waiting.is_some()
    }

    /// Whether it has been replaying for long enough that the player should be told.
    pub fn is_behind(&self, ctx: &Context) -> bool {
        self.recorder.is_overdue(ctx)
    }

    /// Why there is no recording to show.
    pub fn excuse(&self, when_faulty: &'static str) -> &'static str {
        if self.is_replaying() { "The battle is being played…" } else { when_faulty }
    }

    pub fn recording(&self) -> Option<Arc<Recording>> {
        self.recording.as_ref()?.as_ref().ok().cloned()
    }

    /// Why the battle cannot be played, or not to its end.
    pub fn fault(&self) -> Option<&Error> {
        match self.recording.as_ref()? {
            Ok(recording) => recording.verdict.as_ref().err(),
            Err(error) => Some(error),
        }
    }

    pub fn moment(&self) -> usize {
        self.moment
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn is_at_end(&self) -> bool {
        self.recording().map_or(!self.is_replaying(), |recording| self.moment == recording.last())
    }

    pub fn passages(&self, narrator: &Narrator, moment: usize) -> Vec<Passage> {
        match &self.closing_words {
            Some(words) if self.recording().is_some_and(|recording| moment == recording.last()) => {
                vec![Passage { headline: words.clone(), ..Passage::default() }]
            }
            _ => narrator.passages(moment),
        }
    }

    pub fn scene(&self, less_motion: bool) -> Option<Scene> {
        self.recording().map(|recording| Scene::at(&recording, self.moment, self.clock.animation(less_motion)))
    }

    fn go(&mut self, moment: usize) {
        let Some(recording) = self.recording() else { return };
        self.moment = moment.min(recording.last());
        self.bookmark = recording.bookmark(self.moment);
        self.moves += 1;
    }

    pub fn jump(&mut self, moment: usize) {
        self.clock.stop();
        self.go(moment);
    }

    pub fn jump_to(&mut self, bookmark: Bookmark) {
        if let Some(recording) = self.recording() {
            self.jump(recording.locate(bookmark));
        }
        if self.is_replaying() {
            self.bookmark = bookmark;
        }
    }

    /// Gives whether there was anywhere to go.
    pub fn step(&mut self, forward: bool, stride: Stride) -> bool {
        let Some(recording) = self.recording() else { return false };
        let Some(moment) = recording.step(self.moment, forward, stride, self.side) else { return false };
        self.jump(moment);
        if forward {
            self.clock.begin_step();
        }
        true
    }

    /// Call once a frame.
    pub fn tick(&mut self, ctx: &Context) {
        if let Some(recording) = self.recorder.poll(ctx) {
            self.show(recording);
        }
        let Some(recording) = self.recording() else { return };
        let length = if matches!(recording.moments[self.moment].what, What::Tile(..)) {
            0.3
        } else {
            pace(&recording, self.moment)
        };
        let began_at = self.clock.animation(false);
        let is_due = self.clock.tick(ctx, length);
        for heard in sounds_during(&recording, self.moment, began_at..self.clock.animation(false)) {
            sound::play(ctx, heard);
        }
        if !is_due {
            return;
        }
        let is_hit = |moment: usize| self.breakpoints.hit(&recording, moment).is_some();
        let watched = recording.step(self.moment, true, Stride::Tile, self.side);
        let Some(next) = recording.seek(self.moment, true, |moment| Some(moment) == watched || is_hit(moment)) else {
            return self.clock.stop();
        };
        self.clock.playing = !is_hit(next) && next < recording.last();
        self.go(next);
        self.clock.begin_step();
    }

    pub fn can(&self, command: Command) -> bool {
        match command {
            _ if self.recording().is_none() => false,
            Command::Play | Command::Faster | Command::Slower => true,
            Command::ToStart
            | Command::StepBack
            | Command::PreviousRound
            | Command::PreviousTile
            | Command::ContinueBack => self.moment > 0,
            Command::ToEnd
            | Command::StepForward
            | Command::NextRound
            | Command::NextTile
            | Command::StepOver
            | Command::StepOut
            | Command::Continue => !self.is_at_end(),
            _ => false,
        }
    }

    pub fn run(&mut self, command: Command) {
        let Some(recording) = self.recording() else { return };
        if let Some((forward, stride)) = stride_of(command) {
            self.step(forward, stride);
        }
        match command {
            Command::ToStart => self.jump(0),
            Command::ToEnd => self.jump(recording.last()),
            Command::Faster | Command::Slower => self.clock.change_speed(command == Command::Faster),
            Command::Continue | Command::ContinueBack => {
                let forward = command == Command::Continue;
                let is_hit = |moment: usize| self.breakpoints.hit(&recording, moment).is_some();
                let limit = if forward { recording.last() } else { 0 };
                self.jump(recording.seek(self.moment, forward, is_hit).unwrap_or(limit));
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
}
