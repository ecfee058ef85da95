//! The program that anybody would write first: each unit acts if it would succeed, the hardest hitter first.

use std::cmp::Reverse;

use super::design::{Addressee, Design, Effect, Recruit, Rule};
use crate::program::{Program, Square};
use crate::rulebook::{Action, Kind, Rulebook};

/// Twice the mean damage of one blow.
fn punch(action: &Action) -> i32 {
    action.damage.map_or(0, |[low, high]| low + high)
}

/// The index of the action that hits hardest, or else of the first.
pub(super) fn hardest_action(kind: &Kind) -> usize {
    let indices = 0..kind.actions.len();
    indices.min_by_key(|&index| Reverse(punch(&kind.actions[index]))).unwrap_or(0)
}

impl Design {
    pub(super) fn hardest_hitters_first(&self, rulebook: &Rulebook) -> Vec<Recruit> {
        let mut recruits = self.recruits.clone();
        recruits.sort_by_key(|recruit| Reverse(rulebook.kinds[recruit.kind].actions.iter().map(punch).max()));
        recruits
    }

    /// The same squad and formation with the textbook's rules.
    pub fn textbook(&self, rulebook: &Rulebook) -> Self {
        let rule = |recruit: Recruit| {
            let action = hardest_action(&rulebook.kinds[recruit.kind]);
            Rule::plain(Effect::Order { to: Addressee::Recruit(recruit.tag), action, toward: None }, true)
        };
        let rules = self.hardest_hitters_first(rulebook).into_iter().map(rule).collect();
        Self { recruits: self.recruits.clone(), rules, starts_over: false }
    }

    /// A program's squad in its first formation, with the textbook's rules. `None` if the squad has errors.
    pub fn textbook_for(program: &Program, rulebook: &Rulebook) -> Option<Self> {
        let formation = program.formations.first()?;
        let mut recruits = Vec::new();
        for (unit, tag) in program.units.iter().zip(0..) {
            let square: Square = formation.square_of(&unit.name)?;
            recruits.push(Recruit { tag, kind: rulebook.kind_index(&unit.kind)?, squares: [square; 2] });
        }
        recruits.sort_by_key(|recruit| !rulebook.kinds[recruit.kind].captain);
        Some(Self { recruits, rules: Vec::new(), starts_over: false }.textbook(rulebook))
    }
}
