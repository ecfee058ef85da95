//! Swapping left and right throughout a program.

use crate::program::{
    Condition, ConditionKind, GIVEN_UNIT, Number, Program, Relation, Rotation, SensorSort, Square, Tally, TileKind,
    Unit, UnitNumber, Who,
};
use crate::rulebook::{Does, Rulebook, Toward};

impl Program {
    /// Mirrors every formation, since they share the tiles, and with them every aim, turn and test of a lane.
    pub fn mirror(&mut self, rulebook: &Rulebook) {
        for (_, square) in self.formations.iter_mut().flat_map(|formation| &mut formation.squares) {
            *square = Square::at(4 - square.lane(), square.row()).unwrap_or(*square);
        }
        let units = self.units.clone();
        let mirror = Mirror { units: &units, rulebook };
        self.each_tile_mut(|tile| mirror.tile(&mut tile.kind));
    }
}

struct Mirror<'a> {
    units: &'a [Unit],
    rulebook: &'a Rulebook,
}

impl Mirror<'_> {
    fn tile(&self, tile: &mut TileKind) {
        match tile {
            TileKind::Act(order) => {
                let spins = order.who.as_ref().is_some_and(|who| self.spins(who, order.action.as_deref()));
                order.toward = mirrored_aim(order.toward, spins);
            }
            TileKind::Turn(Some(way)) => *way = if *way == Rotation::Left { Rotation::Right } else { Rotation::Left },
            TileKind::If(branch) => {
                for circuit in branch.circuits_mut() {
                    circuit.walk_mut(&mut |node| self.condition(node));
                }
            }
            TileKind::Set(change) | TileKind::Add(change) => mirror_look(&mut change.value),
            _ => {}
        }
    }

    fn condition(&self, node: &mut Condition) {
        match &mut node.kind {
            ConditionKind::Sensor(query) => {
                let spins = query.sort == SensorSort::WouldSucceed
                    && query
                        .unit()
                        .is_some_and(|unit| self.spins(&Who::Unit(unit.to_owned()), query.action.as_deref()));
                query.toward = mirrored_aim(query.toward, spins);
            }
            ConditionKind::Compare(left, relation, right) => {
                mirror_look(left);
                mirror_look(right);
                if let (Some(left), Some(relation), Some(right)) = (left, relation, right) {
                    mirror_comparison(left, relation, right);
                }
            }
            _ => {}
        }
    }

    /// Whether the action is a spin for every unit that may be meant and has it.
    fn spins(&self, who: &Who, action: Option<&str>) -> bool {
        let is_meant = |unit: &&Unit| match who {
            Who::Unit(name) => name == GIVEN_UNIT || *name == unit.name,
            Who::Next(kind) | Who::All(kind) => *kind == unit.kind,
            Who::Phase(_) => false,
        };
        let kinds = self.units.iter().filter(is_meant).filter_map(|unit| self.rulebook.kind(&unit.kind));
        let actions =
            kinds.filter_map(|kind| kind.actions.iter().find(|own| action.is_none_or(|name| name == own.name)));
        let deeds: Vec<Does> = actions.map(|action| action.does).collect();
        !deeds.is_empty() && deeds.iter().all(|&does| does == Does::Spin)
    }
}

/// A spin with no aim goes clockwise, as one to the right does.
fn mirrored_aim(toward: Option<Toward>, spins: bool) -> Option<Toward> {
    match toward {
        Some(Toward::Left) => Some(Toward::Right),
        Some(Toward::Right) => Some(Toward::Left),
        None | Some(Toward::Ahead) if spins => Some(Toward::Left),
        other => other,
    }
}

fn mirror_look(number: &mut Option<Number>) {
    if let Some(Number::OfUnit(_, _, toward)) = number {
        *toward = mirrored_aim(*toward, false);
    }
}

/// For a number that counts from left to right, what it and its mirror image add up to.
fn mirror_sum(number: &Number) -> Option<i64> {
    match number {
        Number::OfUnit(UnitNumber::Lane, ..) | Number::Tally(Tally::EnemyCaptainLane) => Some(6),
        Number::Tally(Tally::Drift) => Some(0),
        _ => None,
    }
}

fn mirror_comparison(left: &mut Number, relation: &mut Relation, right: &mut Number) {
    match (left, right) {
        // A unit's lane is 0 while it is off the board, on either side of the mirror.
        (Number::OfUnit(..), Number::Constant(0)) | (Number::Constant(0), Number::OfUnit(..)) => return,
        (Number::Constant(constant), place) | (place, Number::Constant(constant)) => {
            let Some(sum) = mirror_sum(place) else { return };
            *constant = sum.saturating_sub(*constant);
        }
        (one, other) if mirror_sum(one).is_some() && mirror_sum(one) == mirror_sum(other) => {}
        _ => return,
    }
    *relation = match *relation {
        Relation::Less => Relation::Greater,
        Relation::AtMost => Relation::AtLeast,
        Relation::AtLeast => Relation::AtMost,
        Relation::Greater => Relation::Less,
        same => same,
    };
}
