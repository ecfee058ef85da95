//! Plays a command through a scenario and, if it fails, finds the beat that lost it.

use std::collections::VecDeque;

use super::Loss;
use super::search::{Search, SearchNode, SearchResult};
use super::trial::{Advance, Position, Ruling, TileSource, Trial};
use crate::battle::{Event, Outcome, Pricer, Side, Site, Watcher};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Wording;
use crate::words::listed;

/// The beats that may go into looking for a way out, few enough to judge on every edit.
const EFFORT: u64 = 30_000;
/// A search that starts further back than this would give up anyway.
const REMEMBERED: usize = 64;

/// One beat as it was played, or the end of a round.
struct PlayedBeat {
    before: Position,
    /// Whether Blue had already turned or changed formation in this round.
    after_ending: bool,
    notes: BeatNotes,
}

#[derive(Default)]
struct BeatNotes {
    was_a_beat: bool,
    blue_played: Option<(Site, Outcome)>,
    blue_ended: bool,
    /// The killer's side, the killer and the victim.
    kills: Vec<(Side, u8, u8)>,
}

impl Watcher for BeatNotes {
    fn event(&mut self, event: Event) {
        match event {
            Event::BeatEnded { .. } => self.was_a_beat = true,
            Event::Played { side: Side::Blue, site, outcome } => self.blue_played = Some((site, outcome)),
            Event::Reformed { side: Side::Blue, .. } | Event::Turned { side: Side::Blue, .. } => self.blue_ended = true,
            Event::Struck { side, unit, strike } if strike.killed() => self.kills.push((side, unit, strike.target)),
            _ => {}
        }
    }
}

impl PlayedBeat {
    /// The end of a round is shown at its last beat.
    fn loss(&self, why: String) -> Loss {
        let state = &self.before.state;
        let beat = if self.notes.was_a_beat { state.beat } else { (state.beat - 1).max(1) };
        Loss { round: state.round, beat, why }
    }
}

impl Trial {
    /// The beats that Blue's command took to solve it, or how it lost.
    pub fn play(&self, pricer: &mut Pricer, progress: &Progress) -> Result<Result<u32, Loss>> {
        let mut at = self.opening(pricer);
        let mut after_ending = false;
        let mut earlier = VecDeque::new();
        let (ruling, last) = loop {
            progress.check()?;
            let mut moment = PlayedBeat { before: at, after_ending, notes: BeatNotes::default() };
            match self.advance(&mut at, TileSource::Command, pricer, &mut moment.notes)? {
                Advance::Over(ruling) => break (ruling, moment),
                Advance::NewRound => after_ending = false,
                Advance::Beat { .. } => after_ending |= moment.notes.blue_ended,
            }
            if earlier.len() == REMEMBERED {
                earlier.pop_front();
            }
            earlier.push_back(moment);
        };
        Ok(Err(match ruling {
            Ruling::Solved => return Ok(Ok(at.beats)),
            Ruling::Fell(side, unit) => {
                let rule = if side == Side::Blue { "stay alive" } else { "be spared" };
                last.loss(format!("{}, who had to {rule}.", self.killing(&last, side, unit)))
            }
            Ruling::EndedEarly => {
                let killing = self.killing(&last, Side::Red, self.matchup.captain(Side::Red));
                last.loss(format!("{killing}, which ended the battle while {}.", self.targets_left(&at)))
            }
            Ruling::OutOfTime => {
                match self.turning_point(std::iter::once(&last).chain(earlier.iter().rev()), pricer, progress)? {
                    Some(moment) => moment.loss(self.blame(moment, &at)),
                    None => last.loss(format!("Time ran out while {}.", self.targets_left(&at))),
                }
            }
        }))
    }

    /// The last moment before which some orders could still have reached the goal.
    fn turning_point<'m>(
        &self,
        latest_first: impl Iterator<Item = &'m PlayedBeat>,
        pricer: &mut Pricer,
        progress: &Progress,
    ) -> Result<Option<&'m PlayedBeat>> {
        let mut search = Search::new(std::slice::from_ref(self), pricer, EFFORT, progress);
        for moment in latest_first {
            // All that follows the opening is lost by now, so the longest search of all can be saved.
            if (moment.before.state.round, moment.before.beats) == (1, 0) {
                return Ok(Some(moment));
            }
            match search.run_from(SearchNode { positions: vec![Some(moment.before)], ending: moment.after_ending })? {
                SearchResult::Line(_) => return Ok(Some(moment)),
                SearchResult::Nothing => {}
                SearchResult::GaveUp => break,
            }
        }
        Ok(None)
    }

    fn blame(&self, moment: &PlayedBeat, end: &Position) -> String {
        let Some((site, outcome)) = moment.notes.blue_played else {
            return format!("The command ran out of tiles while {}.", self.targets_left(end));
        };
        let battle = self.matchup.battle();
        let script = self.matchup.script(Side::Blue);
        let program = battle.program(Side::Blue);
        let wording = Wording::new(program, battle.rules())
            .given(script.frame(site).given.map(|unit| self.name(Side::Blue, unit)));
        let tile = program.tile(script.tile(site));
        let how = match outcome {
            Outcome::Fail => " failed",
            Outcome::Pass if tile.is_none_or(|tile| tile.order().is_some()) => " was idle",
            _ => "",
        };
        let tile =
            tile.map_or_else(|| "the default attack".to_owned(), |tile| format!("“{}”", wording.line(&tile.kind)));
        let targets = self.targets & end.state.squads[Side::Red].alive;
        let targets = listed(targets.iter().map(|unit| self.name(Side::Red, unit)), "and");
        format!("After {tile}{how}, no orders could defeat {targets} in time.")
    }

    fn killing(&self, moment: &PlayedBeat, side: Side, victim: u8) -> String {
        let kill = moment.notes.kills.iter().find(|&&(by, _, killed)| by != side && killed == victim);
        let killer = kill.map_or(side.other().title(), |&(by, unit, _)| self.name(by, unit));
        format!("{killer} killed {}", self.name(side, victim))
    }

    fn targets_left(&self, at: &Position) -> String {
        let red = &at.state.squads[Side::Red];
        let left =
            |unit: u8| format!("{} still had {} health", self.name(Side::Red, unit), red.health[usize::from(unit)]);
        listed((self.targets & red.alive).iter().map(left), "and")
    }
}
