//! Breakpoints are questions about a moment, so they hold in both directions.

use super::{Recording, What};
use crate::battle::{Battle, Event, Outcome, Side};
use crate::program::{Condition, Name, TileId};

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// The condition is asked just before the tile plays.
    Tile(TileId, Option<Condition>),
    Outcome(Outcome),
    /// Of this unit, or of any.
    Death(Option<String>),
    Change(String),
    /// The round has no beat left for the side's next tile.
    OutOfBeats,
    /// The side exposes an enemy.
    Exposure,
    /// A round begins with this drift.
    Drift(i8),
}

#[derive(Clone, Debug, Default)]
pub struct Breakpoints(Vec<(Side, Trigger)>);

impl Breakpoints {
    pub fn has(&self, side: Side, trigger: &Trigger) -> bool {
        self.0.iter().any(|(own, known)| *own == side && known == trigger)
    }

    pub fn toggle(&mut self, side: Side, trigger: Trigger) {
        if self.has(side, &trigger) {
            self.0.retain(|(own, known)| *own != side || *known != trigger);
        } else {
            self.0.push((side, trigger));
        }
    }

    /// `Some(None)` for a breakpoint without a condition.
    pub fn on_tile(&self, side: Side, tile: TileId) -> Option<&Option<Condition>> {
        self.0.iter().find_map(|(own, trigger)| match trigger {
            Trigger::Tile(id, condition) if (*own, *id) == (side, tile) => Some(condition),
            _ => None,
        })
    }

    pub fn set_on_tile(&mut self, side: Side, tile: TileId, breakpoint: Option<Option<Condition>>) {
        self.0.retain(|(own, trigger)| !matches!(trigger, Trigger::Tile(id, _) if (*own, *id) == (side, tile)));
        self.0.extend(breakpoint.map(|condition| (side, Trigger::Tile(tile, condition))));
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Side, Trigger)> {
        self.0.iter()
    }

    /// Follows a unit or a variable to its new name.
    pub fn rename(&mut self, side: Side, sort: Name, old: &str, new: &str) {
        for (_, trigger) in self.0.iter_mut().filter(|(own, _)| *own == side) {
            match (trigger, sort) {
                (Trigger::Death(Some(name)), Name::Unit) | (Trigger::Change(name), Name::Variable) if name == old => {
                    new.clone_into(name)
                }
                (Trigger::Tile(_, Some(condition)), _) => condition.replace_name(sort, old, new),
                _ => {}
            }
        }
    }

    pub fn hit(&self, recording: &Recording, moment: usize) -> Option<&(Side, Trigger)> {
        self.0.iter().find(|(side, trigger)| trigger.fires(recording, moment, *side))
    }
}

impl Trigger {
    /// All that can happen to a side in this battle, apart from its tiles playing.
    pub fn all_for(battle: &Battle, side: Side) -> Vec<Self> {
        let program = battle.program(side);
        let rulebook = battle.rules();
        let mut triggers = vec![Self::Outcome(Outcome::Fail), Self::Outcome(Outcome::Pass), Self::Death(None)];
        if rulebook.beats.is_some() {
            triggers.push(Self::OutOfBeats);
        }
        if rulebook.exposed > 0 {
            triggers.push(Self::Exposure);
        }
        triggers.extend(program.units.iter().map(|unit| Self::Death(Some(unit.name.clone()))));
        triggers.extend(program.variables.iter().map(|variable| Self::Change(variable.name.clone())));
        if rulebook.drift > 0 {
            let most = rulebook.drift as i8;
            triggers.extend((-most..=most).map(Self::Drift));
        }
        triggers
    }

    fn fires(&self, recording: &Recording, moment: usize, side: Side) -> bool {
        let program = recording.battle().program(side);
        let before = recording.state_before(moment);
        match self {
            Self::Tile(tile, condition) => {
                let script = recording.matchup.script(side);
                let Some(site) = recording.moments[moment].site(side).filter(|&site| script.tile(site) == *tile) else {
                    return false;
                };
                // A condition that cannot be asked stops, so that the player sees it.
                condition.as_ref().is_none_or(|condition| {
                    recording.matchup.holds(side, condition, script.frame(site).given, before) != Some(false)
                })
            }
            Self::Outcome(wanted) => {
                let What::Beat(tiles) = recording.moments[moment].what else { return false };
                tiles[side].is_some_and(|(_, outcome)| outcome == *wanted)
            }
            Self::Death(name) => {
                let mut fallen = before.squads[side].alive.without(recording.state(moment).squads[side].alive).iter();
                fallen.any(|unit| name.as_ref().is_none_or(|name| program.units[usize::from(unit)].name == *name))
            }
            Self::Change(name) => {
                let Some(&Event::Changed { side: own, variable, from, to, .. }) = recording.events(moment).last()
                else {
                    return false;
                };
                own == side && from != to && program.variables[usize::from(variable)].name == *name
            }
            Self::OutOfBeats => recording.ran_out_at(moment, side).is_some(),
            Self::Exposure => {
                let enemy = side.other();
                recording.state(moment).squads[enemy].exposed.without(before.squads[enemy].exposed).any()
            }
            Self::Drift(drift) => {
                recording.moments[moment].what == What::RoundStart && recording.state(moment).drift == *drift
            }
        }
    }
}
