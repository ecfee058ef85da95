//! A playhead on a recorded battle, and the views that follow it.

mod timeline;
mod view;

use std::rc::Rc;

pub use view::BattleView;

use crate::battle::{Battle, Matchup, Pricer, Side};
use crate::debugger::{Bookmark, Breakpoints, Narrator, Passage, Recording, Stride, What};
use crate::gui::kit::command::Command;
use crate::gui::parts::board::Scene;
use crate::gui::parts::transport::PlaybackClock;
use crate::problem::{Error, Result};
use timeline::Timeline;

pub struct Playback {
    recording: Result<Rc<Recording>>,
    /// The latest that could be played, to compare the next with.
    last_good: Option<Rc<Recording>>,
    pricer: Option<Pricer>,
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

impl Playback {
    pub fn new(battle: &Battle) -> Self {
        let mut playback = Self {
            recording: Err(Error::new("")),
            last_good: None,
            pricer: None,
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
        self.recording =
            Matchup::new(battle).and_then(|matchup| Ok(Rc::new(Recording::new(matchup, self.pricer_for(battle)?))));
        let Ok(recording) = self.recording.clone() else { return self.clock.stop() };
        self.first_change =
            self.last_good.replace(Rc::clone(&recording)).and_then(|earlier| recording.first_change_from(&earlier));
        self.moment = recording.locate(self.bookmark);
        self.timeline.lay_out(&recording);
    }

    /// For a battle that has nothing to do with the one before.
    pub fn start_over(&mut self, battle: &Battle) {
        (self.bookmark, self.last_good) = (Bookmark::Start, None);
        self.clock.stop();
        self.replay(battle);
    }

    pub fn pricer_for(&mut self, battle: &Battle) -> Result<&mut Pricer> {
        let kept = self.pricer.take().filter(|pricer| pricer.serves(battle.rules()));
        Ok(self.pricer.insert(kept.map_or_else(|| Pricer::new(battle.rules()), Ok)?))
    }

    pub fn recording(&self) -> Option<Rc<Recording>> {
        self.recording.as_ref().ok().cloned()
    }

    /// Why the battle cannot be played, or not to its end.
    pub fn fault(&self) -> Option<&Error> {
        self.recording.as_ref().map_or_else(Some, |recording| recording.verdict.as_ref().err())
    }

    pub fn moment(&self) -> usize {
        self.moment
    }

    pub fn moves(&self) -> u64 {
        self.moves
    }

    pub fn is_at_end(&self) -> bool {
        self.recording().is_none_or(|recording| self.moment == recording.last())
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
    }

    /// Gives whether there was anywhere to go.
    pub fn step(&mut self, forward: bool, stride: Stride) -> bool {
        let Some(moment) =
            self.recording().and_then(|recording| recording.step(self.moment, forward, stride, self.side))
        else {
            return false;
        };
        self.jump(moment);
        if forward {
            self.clock.begin_step();
        }
        true
    }

    /// Call once a frame.
    pub fn tick(&mut self, ctx: &egui::Context) {
        let Some(recording) = self.recording() else { return };
        let length = if matches!(recording.moments[self.moment].what, What::Tile(..)) { 0.3 } else { 1.0 };
        if !self.clock.tick(ctx, length) {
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
            _ if self.recording.is_err() => false,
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
        let (forward, stride) = match command {
            Command::StepForward | Command::StepBack => (command == Command::StepForward, Stride::Beat),
            Command::NextRound | Command::PreviousRound => (command == Command::NextRound, Stride::Round),
            Command::NextTile | Command::PreviousTile => (command == Command::NextTile, Stride::Tile),
            Command::StepOver => (true, Stride::Over),
            Command::StepOut => (true, Stride::Out),
            Command::ToStart => return self.jump(0),
            Command::ToEnd => return self.jump(recording.last()),
            Command::Faster | Command::Slower => return self.clock.change_speed(command == Command::Faster),
            Command::Continue | Command::ContinueBack => {
                let forward = command == Command::Continue;
                let hit =
                    recording.seek(self.moment, forward, |moment| self.breakpoints.hit(&recording, moment).is_some());
                return self.jump(hit.unwrap_or(if forward { recording.last() } else { 0 }));
            }
            Command::Play => {
                if self.is_at_end() {
                    self.jump(0);
                }
                return self.clock.playing = !self.clock.playing;
            }
            _ => return,
        };
        self.step(forward, stride);
    }
}
