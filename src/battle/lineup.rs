//! What never changes about one side during a battle.

use super::state::Queue;
use super::{Army, Squad, UnitSet};
use crate::program::{MAX_UNITS, MAX_VARIABLES, Square};
use crate::rulebook::{Aura, Does, Rulebook};

#[derive(Clone, Debug, Default)]
pub(super) struct Lineup {
    pub units: [Recruit; MAX_UNITS],
    /// Every unit's actions, one unit after another.
    deeds: Vec<Deed>,
    pub captain: u8,
    pub swift: UnitSet,
    pub with_aura: UnitSet,
    pub full_mana: [i16; MAX_UNITS],
    /// Everyone's square, by formation and by quarters turned.
    pub layouts: [[[Square; MAX_UNITS]; 4]; 4],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Recruit {
    pub kind: u16,
    pub full_health: i16,
    pub luck: i32,
    pub aura: Aura,
    first_deed: usize,
}

/// An action without its name or its options.
#[derive(Clone, Copy, Debug)]
pub(super) struct Deed {
    pub does: Does,
    pub index: u8,
    pub range: u8,
    pub stun: bool,
    pub mana: i16,
    pub amount: i16,
}

impl Lineup {
    /// `None` for a squad that a check would refuse.
    pub fn new(army: &Army, rulebook: &Rulebook) -> Option<Self> {
        let program = &army.program;
        let mut lineup = Self::default();
        for (index, unit) in program.units.iter().enumerate() {
            let kind_index = rulebook.kind_index(&unit.kind)?;
            let kind = &rulebook.kinds[kind_index];
            *lineup.units.get_mut(index)? = Recruit {
                kind: kind_index as u16,
                full_health: kind.health as i16,
                luck: kind.luck,
                aura: kind.aura.unwrap_or_default(),
                first_deed: lineup.deeds.len(),
            };
            lineup.full_mana[index] = kind.mana as i16;
            lineup.deeds.extend(kind.actions.iter().zip(0..=u8::MAX).map(|(action, index)| Deed {
                does: action.does,
                index,
                range: action.range.unwrap_or(0) as u8,
                stun: action.stun,
                mana: action.mana as i16,
                amount: action.amount.unwrap_or(0).min(i16::MAX.into()) as i16,
            }));
            for formation in &program.formations {
                let square = formation.square_of(&unit.name)?;
                for (layout, quarters) in lineup.layouts[formation.letter as usize].iter_mut().zip(0..) {
                    layout[index] = square.turned(quarters);
                }
            }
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
        Some(lineup)
    }

    pub fn muster(&self, army: &Army) -> Option<(Squad, Queue)> {
        let (program, start) = (&army.program, &army.start);
        let (mut health, mut mana) = (self.units.map(|unit| unit.full_health), self.full_mana);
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
        Some((
            Squad::new(health, mana, army.starting_formation()?, start.turn % 4),
            Queue { variables, ..Queue::default() },
        ))
    }

    #[inline]
    pub fn deed(&self, unit: u8, action: u8) -> Deed {
        self.deeds[self.units[usize::from(unit)].first_deed + usize::from(action)]
    }

    /// What friends' auras add to the attack and defence of whoever stands on `square`.
    #[inline]
    pub fn aura_on(&self, squad: &Squad, square: Square) -> Aura {
        let mut total = Aura::default();
        for bearer in (self.with_aura & squad.on_board).iter() {
            let (from, aura) = (squad.squares[usize::from(bearer)], self.units[usize::from(bearer)].aura);
            match ((from.lane() - square.lane()).abs(), (from.row() - square.row()).abs()) {
                (0, 1) | (1, 0) => total.attack += aura.attack,
                (1, 1) => total.defense += aura.defense,
                _ => {}
            }
        }
        total
    }
}
