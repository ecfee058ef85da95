//! What never changes about one side during a battle.

use super::squad::Placement;
use super::state::Queue;
use super::{Army, Squad, UnitSet};
use crate::program::{MAX_UNITS, MAX_VARIABLES, Square};
use crate::rulebook::{Aura, Rulebook};

#[derive(Clone, Debug, Default)]
pub(super) struct Lineup {
    pub units: [FieldedUnit; MAX_UNITS],
    pub captain: u8,
    pub swift: UnitSet,
    pub with_aura: UnitSet,
    pub full_health: [i16; MAX_UNITS],
    pub full_mana: [i16; MAX_UNITS],
    /// By formation and by quarters turned.
    pub layouts: [[Placement; 4]; 4],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FieldedUnit {
    pub kind: u16,
    pub luck: i32,
    pub aura: Aura,
}

impl Lineup {
    /// `None` for a squad that a check would refuse.
    pub fn new(army: &Army, rulebook: &Rulebook) -> Option<Self> {
        let program = &army.program;
        let mut lineup = Self::default();
        for (index, unit) in program.units.iter().enumerate() {
            let kind_index = rulebook.kind_index(&unit.kind)?;
            let kind = &rulebook.kinds[kind_index];
            *lineup.units.get_mut(index)? =
                FieldedUnit { kind: kind_index as u16, luck: kind.luck, aura: kind.aura.unwrap_or_default() };
            lineup.full_health[index] = kind.health as i16;
            lineup.full_mana[index] = kind.mana as i16;
            let unit = index as u8;
            if kind.captain {
                lineup.captain = unit;
            }
            if kind.swift {
                lineup.swift.add(unit);
            }
            if kind.aura.is_some() {
                lineup.with_aura.add(unit);
            }
        }
        let everyone: UnitSet = (0..program.units.len() as u8).collect();
        for formation in &program.formations {
            let mut squares = [Square::default(); MAX_UNITS];
            for (square, unit) in squares.iter_mut().zip(&program.units) {
                *square = formation.square_of(&unit.name)?;
            }
            lineup.layouts[formation.letter as usize] =
                [0, 1, 2, 3].map(|turn| Placement::new(squares, everyone, turn));
        }
        Some(lineup)
    }

    pub fn muster(&self, army: &Army) -> Option<(Squad, Queue)> {
        let Army { program, start, .. } = army;
        let mut health = self.full_health;
        let mut mana = self.full_mana;
        for (values, given) in [(&mut health, &start.health), (&mut mana, &start.mana)] {
            for (unit, value) in given {
                values[program.unit_index(unit)?] = *value as i16;
            }
        }
        let mut variables = [0; MAX_VARIABLES];
        for (slot, variable) in variables.iter_mut().zip(&program.variables) {
            let carried = start.variables.iter().find(|(name, _)| *name == variable.name);
            *slot = carried.map_or(variable.start, |&(_, value)| value) as i16;
        }
        let squad = Squad::new(health, mana, army.starting_formation()?, start.turn % 4);
        Some((squad, Queue { variables, ..Queue::default() }))
    }

    /// What the auras of `present` add to the attack and defence of whoever stands on `square`.
    #[inline(always)]
    pub fn aura_on(&self, squad: &Squad, present: UnitSet, square: Square) -> Aura {
        let bearers = self.with_aura & present;
        if bearers.any() { self.aura_from(squad, bearers, square) } else { Aura::default() }
    }

    fn aura_from(&self, squad: &Squad, bearers: UnitSet, square: Square) -> Aura {
        let mut total = Aura::default();
        for bearer in bearers.iter() {
            let from = squad.squares[usize::from(bearer)];
            let aura = self.units[usize::from(bearer)].aura;
            match ((from.lane() - square.lane()).abs(), (from.row() - square.row()).abs()) {
                (0, 1) | (1, 0) => total.attack += aura.attack,
                (1, 1) => total.defense += aura.defense,
                _ => {}
            }
        }
        total
    }
}
