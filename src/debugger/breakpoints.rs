//! Breakpoints are questions about a moment, so they hold in both directions.

use super::{Recording, What};
use crate::battle::{Event, Outcome, Side};
use crate::program::{Condition, TileId};

#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    /// The condition is asked just before the tile plays.
    Tile(TileId, Option<Condition>),
    Outcome(Outcome),
    /// Of this unit, or of any.
    Death(Option<String>),
    Change(String),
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
    pub fn rename(&mut self, side: Side, sort: crate::program::Name, old: &str, new: &str) {
        use crate::program::Name;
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
    fn fires(&self, recording: &Recording, moment: usize, side: Side) -> bool {
        let (program, before) = (recording.battle().program(side), recording.state_before(moment));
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
                matches!(recording.moments[moment].what, What::Beat(tiles) if tiles[side].is_some_and(|(_, outcome)| outcome == *wanted))
            }
            Self::Death(name) => {
                let mut fallen = before.squads[side].alive.without(recording.state(moment).squads[side].alive).iter();
                fallen.any(|unit| name.as_ref().is_none_or(|name| program.units[usize::from(unit)].name == *name))
            }
            Self::Change(name) => matches!(
                recording.events(moment).last(),
                Some(&Event::Changed { side: own, variable, from, to, .. }) if own == side && from != to && program.variables[usize::from(variable)].name == *name
            ),
        }
    }
}
