//! What a circuit cannot be true without. Most Ifs ask about one unit and one lane, and a glance at that lane settles them.

use super::script::{CompiledQuery, Test};
use super::{Script, Squad, UnitSet, facing_lane};
use crate::program::{EnemyState, SensorSort};
use crate::rulebook::{Does, Toward};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prerequisites {
    /// All of these must be ready.
    pub ready: UnitSet,
    pub glance: Option<Glance>,
    /// Whether the circuit is true as soon as they are met.
    pub suffice: bool,
}

/// One unit must be on the board, and see such an enemy first in one lane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Glance {
    unit: u8,
    /// How many lanes to the unit's right.
    right: i8,
    wanted_state: Option<EnemyState>,
    wanted: UnitSet,
}

impl Glance {
    #[inline(always)]
    pub fn finds_somebody(&self, own: &Squad, enemy: &Squad, drift: i8) -> bool {
        let Some(square) = own.square_of(self.unit) else { return false };
        let lane = square.lane() + i32::from(self.right);
        let Some(seen) = enemy.first_in(facing_lane(lane, drift)) else { return false };
        self.wanted.has(seen) && self.wanted_state.is_none_or(|state| enemy.in_state(state).has(seen))
    }

    /// One glance that does for both, if they are at the same lane.
    fn joined(self, other: Self) -> Option<Self> {
        let is_same_lane = self.unit == other.unit && self.right == other.right;
        let both_want_a_state = self.wanted_state.is_some() && other.wanted_state.is_some();
        if !is_same_lane || both_want_a_state {
            return None;
        }
        Some(Self {
            wanted: self.wanted & other.wanted,
            wanted_state: self.wanted_state.or(other.wanted_state),
            ..self
        })
    }
}

impl Prerequisites {
    /// Those of an AND with no inputs.
    const MET: Self = Self { ready: UnitSet::NONE, glance: None, suffice: true };

    fn of_sensor(query: CompiledQuery) -> Self {
        let Some(unit) = query.units.iter().next() else { return Self::default() };
        if query.units.several() {
            return Self::default();
        }
        let glance = |toward: Toward| {
            let (right, _) = toward.offset();
            Some(Glance { unit, right: right as i8, wanted_state: None, wanted: UnitSet::ALL })
        };
        let only_ready = Self { ready: query.units, glance: None, suffice: false };
        match query.sort {
            SensorSort::Ready => Self { suffice: true, ..only_ready },
            SensorSort::CanCast => only_ready,
            SensorSort::Sees => {
                let particular = |any: Glance| Glance { wanted_state: query.wanted_state, wanted: query.wanted, ..any };
                Self { glance: glance(query.toward).map(particular), ..Self::MET }
            }
            SensorSort::WouldSucceed => match query.action.does {
                Does::Shoot | Does::Blast => {
                    Self { glance: glance(query.toward), suffice: query.action.mana == 0, ..only_ready }
                }
                Does::Rush | Does::Shove => Self { glance: glance(Toward::Ahead), ..only_ready },
                _ => only_ready,
            },
            _ => Self::default(),
        }
    }

    fn and(self, other: Self) -> Self {
        let mut suffice = self.suffice && other.suffice;
        let mut glance = self.glance.or(other.glance);
        if let (Some(one), Some(another)) = (self.glance, other.glance) {
            match one.joined(another) {
                Some(both) => glance = Some(both),
                None => suffice = false,
            }
        }
        Self { ready: self.ready | other.ready, glance, suffice }
    }
}

impl Script {
    /// One for each node. Inputs follow their gates, so the last node comes first.
    pub(super) fn prerequisites(&self) -> Vec<Prerequisites> {
        let mut all = vec![Prerequisites::default(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            all[index] = match node.test {
                Test::Sensor(query) => Prerequisites::of_sensor(query),
                Test::And => {
                    let inputs = self.inputs(index as u32).map(|input| all[input as usize]);
                    inputs.fold(Prerequisites::MET, Prerequisites::and)
                }
                _ => Prerequisites::default(),
            };
        }
        all
    }
}
