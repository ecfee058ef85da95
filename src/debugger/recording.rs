//! Every event of one battle, cut into the moments that a playhead can stand on.

use std::ops::Range;

use crate::battle::{Battle, Event, Matchup, Outcome, Pricer, Side, Site, State, Verdict, Watcher};
use crate::problem::Result;
use crate::program::{MAX_UNITS, TileId};

/// Past this many events, the values on wires are no longer kept. It takes vast circuits to get there.
const MOST_EVENTS: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    RoundStart,
    /// A tile that takes no time, or a timed one for which the round has no beat left.
    Tile(Side, Site),
    Beat([Option<(Site, Outcome)>; 2]),
    End(Verdict),
}

/// The battle just after something happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub what: What,
    pub round: u16,
    /// The beat that was played, or else the one to come.
    pub beat: u16,
    events_end: u32,
    state: u32,
}

impl Moment {
    pub fn site(&self, side: Side) -> Option<Site> {
        match self.what {
            What::Tile(own, site) if own == side => Some(site),
            What::Beat(tiles) => tiles[side].map(|(site, _)| site),
            _ => None,
        }
    }

    pub fn is_beat(&self) -> bool {
        matches!(self.what, What::Beat(_))
    }
}

/// The enemy that stunned or moved a unit, and with which of its actions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exposure {
    pub by: u8,
    pub action: u8,
    pub moment: usize,
}

/// A place in a battle that can be found again after an edit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Bookmark {
    #[default]
    Start,
    RoundStart(u16),
    Tile {
        round: u16,
        beat: u16,
        side: Side,
        tile: TileId,
    },
    Beat {
        round: u16,
        beat: u16,
    },
    End,
}

#[derive(Debug)]
pub struct Recording {
    pub matchup: Matchup,
    /// Never empty. A patch that fails cuts it short.
    pub moments: Vec<Moment>,
    pub verdict: Result<Verdict>,
    events: Vec<Event>,
    states: Vec<State>,
    /// For each unit, the events in which it acted, was stunned or died.
    milestones: [[Vec<u32>; MAX_UNITS]; 2],
}

#[derive(Default)]
struct Recorder {
    events: Vec<Event>,
    states: Vec<State>,
    moments: Vec<Moment>,
    milestones: [[Vec<u32>; MAX_UNITS]; 2],
    played: [Option<(Site, Outcome)>; 2],
}

impl Watcher for Recorder {
    const EXPLAINS: bool = true;

    fn event(&mut self, event: Event) {
        let index = self.events.len() as u32;
        match &event {
            Event::Sensed { .. } if self.events.len() > MOST_EVENTS => return,
            &Event::Played { side, site, outcome } => self.played[side] = Some((site, outcome)),
            &Event::Began { side, unit, .. } => self.milestones[side][usize::from(unit)].push(index),
            Event::Struck { side, strike, .. } if strike.stunned || strike.killed() => {
                self.milestones[side.other()][usize::from(strike.target)].push(index)
            }
            _ => {}
        }
        self.events.push(event);
    }

    fn settled(&mut self, state: &State) {
        let (what, beat, state_changed) = match self.events.last() {
            Some(
                &(Event::Called { side, site }
                | Event::Returned { side, site }
                | Event::OutOfBeats { side, site }
                | Event::Tested { side, site, .. }),
            ) => (What::Tile(side, site), state.beat, false),
            Some(&Event::Changed { side, site, .. }) => (What::Tile(side, site), state.beat, true),
            Some(&Event::BeatEnded { beat, .. }) => (What::Beat(std::mem::take(&mut self.played)), beat, true),
            Some(&Event::Ended(verdict)) => (What::End(verdict), state.beat, false),
            _ => (What::RoundStart, state.beat, true),
        };
        if state_changed {
            self.states.push(*state);
        }
        self.moments.push(Moment {
            what,
            round: state.round,
            beat,
            events_end: self.events.len() as u32,
            state: self.states.len() as u32 - 1,
        });
    }
}

impl Recording {
    /// `pricer` must serve the battle's rulebook.
    pub fn new(matchup: Matchup, pricer: &mut Pricer) -> Self {
        let mut recorder = Recorder::default();
        let verdict = matchup.play(matchup.battle().seed, pricer, &mut recorder).map(|(verdict, _)| verdict);
        let Recorder { events, states, moments, milestones, .. } = recorder;
        Self { matchup, moments, verdict, events, states, milestones }
    }

    pub fn of(battle: &Battle) -> Result<Self> {
        let matchup = Matchup::new(battle)?;
        let mut pricer = matchup.pricer()?;
        Ok(Self::new(matchup, &mut pricer))
    }

    pub fn battle(&self) -> &Battle {
        self.matchup.battle()
    }

    pub fn last(&self) -> usize {
        self.moments.len() - 1
    }

    pub fn state(&self, moment: usize) -> &State {
        &self.states[self.moments[moment].state as usize]
    }

    pub fn state_before(&self, moment: usize) -> &State {
        self.state(moment.saturating_sub(1))
    }

    fn event_range(&self, moment: usize) -> Range<usize> {
        let start = moment.checked_sub(1).map_or(0, |before| self.moments[before].events_end);
        start as usize..self.moments[moment].events_end as usize
    }

    pub fn events(&self, moment: usize) -> &[Event] {
        &self.events[self.event_range(moment)]
    }

    /// What has happened to a unit up to the end of `moment`, latest first, with the moment of each.
    pub(super) fn milestones(&self, side: Side, unit: u8, moment: usize) -> impl Iterator<Item = (usize, &Event)> {
        let end = self.moments[moment].events_end;
        let earlier = self.milestones[side][usize::from(unit)].iter().rev().filter(move |&&event| event < end);
        earlier.map(|&event| {
            (self.moments.partition_point(|moment| moment.events_end <= event), &self.events[event as usize])
        })
    }

    /// The first timed tile that the side had no beat for, if that is what happened at `moment`.
    pub fn ran_out_at(&self, moment: usize, side: Side) -> Option<Site> {
        match self.events(moment).last() {
            Some(&Event::OutOfBeats { side: own, site }) if own == side => Some(site),
            _ => None,
        }
    }

    /// Who first exposed a unit in the round of `moment`, up to the end of that moment.
    pub fn exposure(&self, side: Side, unit: u8, moment: usize) -> Option<Exposure> {
        for earlier in self.round_around(moment).start..=moment {
            let mut enemy_acting: Option<(u8, u8)> = None;
            for event in self.events(earlier) {
                let is_exposing = match event {
                    &Event::Began { side: own, unit, action, .. } => {
                        enemy_acting = (own != side).then_some((unit, action));
                        false
                    }
                    &Event::Moved { side: own, unit: moved, .. } => own == side && moved == unit,
                    Event::Struck { strike, .. } => strike.stunned && strike.target == unit,
                    _ => false,
                };
                if is_exposing && let Some((by, action)) = enemy_acting {
                    return Some(Exposure { by, action, moment: earlier });
                }
            }
        }
        None
    }

    /// The moments of the round that `moment` is in.
    pub fn round_around(&self, moment: usize) -> Range<usize> {
        let round = self.moments[moment].round;
        self.moments.partition_point(|other| other.round < round)
            ..self.moments.partition_point(|other| other.round <= round)
    }

    pub fn tile_at(&self, moment: usize, side: Side) -> Option<TileId> {
        self.moments[moment].site(side).map(|site| self.matchup.script(side).tile(site))
    }

    pub fn bookmark(&self, moment: usize) -> Bookmark {
        let Moment { what, round, beat, .. } = self.moments[moment];
        match what {
            What::RoundStart => Bookmark::RoundStart(round),
            What::Tile(side, site) => Bookmark::Tile { round, beat, side, tile: self.matchup.script(side).tile(site) },
            What::Beat(_) => Bookmark::Beat { round, beat },
            What::End(_) => Bookmark::End,
        }
    }

    /// The moment itself, or the nearest before where it would be.
    pub fn locate(&self, bookmark: Bookmark) -> usize {
        let before =
            |round: u16, beat: u16| self.moments.partition_point(|moment| (moment.round, moment.beat) < (round, beat));
        let found = match bookmark {
            Bookmark::Start => 0,
            Bookmark::End => self.last(),
            Bookmark::RoundStart(round) => before(round, 0),
            Bookmark::Beat { round, beat } => before(round, beat.saturating_add(1)).saturating_sub(1),
            Bookmark::Tile { round, beat, side, tile } => {
                let mut same_beat = before(round, beat)..before(round, beat.saturating_add(1));
                let first = same_beat.start.min(same_beat.end.saturating_sub(1));
                same_beat.find(|&moment| self.tile_at(moment, side) == Some(tile)).unwrap_or(first)
            }
        };
        found.min(self.last())
    }

    pub fn beats(&self) -> impl Iterator<Item = usize> {
        (0..self.moments.len()).filter(|&moment| self.moments[moment].is_beat())
    }

    /// The first beat that goes differently than in `earlier`.
    pub fn first_change_from(&self, earlier: &Self) -> Option<usize> {
        let course = |recording: &Self, moment: usize| {
            let Moment { what, round, beat, .. } = recording.moments[moment];
            let state = recording.state(moment);
            let outcomes = match what {
                What::Beat(tiles) => tiles.map(|tile| tile.map(|(_, outcome)| outcome)),
                _ => [None; 2],
            };
            (round, beat, outcomes, state.squads, state.queues.map(|queue| queue.variables))
        };
        let mut old_beats = earlier.beats();
        for beat in self.beats() {
            if old_beats.next().is_none_or(|old| course(earlier, old) != course(self, beat)) {
                return Some(beat);
            }
        }
        // It ends sooner than before.
        old_beats.next().map(|_| self.last())
    }
}
