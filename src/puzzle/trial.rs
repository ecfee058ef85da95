//! One scenario, played a beat at a time with an eye on the goal. The judge and the search share it.

use super::Goal;
use crate::battle::{Battle, Fight, Matchup, Nobody, Pricer, Side, Site, State, Timed, UnitSet, Watcher};
use crate::problem::Result;

pub struct Trial {
    pub matchup: Matchup,
    pub targets: UnitSet,
    /// For each side, those who must not die.
    kept: [UnitSet; 2],
    pub beat_limit: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub state: State,
    /// Played so far, in all rounds.
    pub beats: u32,
}

/// Where Blue's next tile comes from.
#[derive(Clone, Copy)]
pub enum TileSource<'a> {
    Command,
    /// `None` plays no more tiles in this round.
    Given(Option<&'a Timed>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Advance {
    Beat { red_played: bool },
    NewRound,
    Over(Ruling),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ruling {
    Solved,
    Fell(Side, u8),
    /// Red's captain died before the targets did.
    EndedEarly,
    OutOfTime,
}

impl Trial {
    pub fn new(battle: &Battle, goal: &Goal) -> Result<Self> {
        let matchup = Matchup::new(battle)?;
        // Those who start dead are nobody's concern.
        let units = |side: Side, names: &[String]| {
            let named = names.iter().filter_map(|name| Some(battle.program(side).unit_index(name)? as u8));
            named.collect::<UnitSet>() & matchup.start().squads[side].alive
        };
        let protected = units(Side::Blue, &goal.protect) | UnitSet::only(matchup.captain(Side::Blue));
        let targets = units(Side::Red, &goal.defeat);
        let spared = units(Side::Red, &goal.spare);
        Ok(Self { matchup, targets, kept: [protected, spared], beat_limit: goal.beats })
    }

    /// Just before the first beat.
    pub fn opening(&self, pricer: &mut Pricer) -> Position {
        let mut nobody = Nobody;
        let mut fight =
            Fight::new(&self.matchup, *self.matchup.start(), self.matchup.battle().seed, pricer, &mut nobody);
        fight.begin_round();
        Position { state: fight.state, beats: 0 }
    }

    /// Plays a beat, or starts the next round. The rolls are fixed, so a position is all there is to know.
    pub fn advance(
        &self,
        at: &mut Position,
        source: TileSource,
        pricer: &mut Pricer,
        watcher: &mut impl Watcher,
    ) -> Result<Advance> {
        let mut fight = Fight::new(&self.matchup, at.state, self.matchup.battle().seed, pricer, watcher);
        let blue = match source {
            TileSource::Command => fight.next_timed(Side::Blue),
            TileSource::Given(tile) => tile.map(|tile| (Site(0), tile)),
        };
        let red = fight.next_timed(Side::Red);
        let advance = if blue.is_some() || red.is_some() {
            fight.play_beat([blue, red])?;
            at.beats += 1;
            self.ruling(&fight.state, at.beats).map_or(Advance::Beat { red_played: red.is_some() }, Advance::Over)
        } else if u32::from(fight.state.round) < self.matchup.battle().rounds {
            fight.begin_round();
            Advance::NewRound
        } else {
            Advance::Over(self.ruling_at_the_end(Ruling::OutOfTime))
        };
        at.state = fight.state;
        Ok(advance)
    }

    fn ruling(&self, state: &State, beats: u32) -> Option<Ruling> {
        for side in Side::BOTH {
            let fallen = self.kept[side].without(state.squads[side].alive);
            if fallen.any() {
                return fallen.iter().next().map(|unit| Ruling::Fell(side, unit));
            }
        }
        let enemies = state.squads[Side::Red].alive;
        if self.targets.any() && !(self.targets & enemies).any() {
            Some(Ruling::Solved)
        } else if !enemies.has(self.matchup.captain(Side::Red)) {
            Some(self.ruling_at_the_end(Ruling::EndedEarly))
        } else {
            (Some(beats) == self.beat_limit).then(|| self.ruling_at_the_end(Ruling::OutOfTime))
        }
    }

    /// Without targets, to reach the end is to have held out.
    fn ruling_at_the_end(&self, with_targets_left: Ruling) -> Ruling {
        if self.targets.any() { with_targets_left } else { Ruling::Solved }
    }

    pub fn name(&self, side: Side, unit: u8) -> &str {
        &self.matchup.battle().program(side).units[usize::from(unit)].name
    }
}
