//! Changes to a rulebook that must keep it whole: a file cannot hold two kinds of one name.

use super::{Action, Does, Kind, MAX_ACTIONS, MAX_KINDS, MAX_PATCHES, Phase, Rulebook};
use crate::damage::{BonusType, Patch};
use crate::words::{Keyword, free_name, same_word};

impl Rulebook {
    fn free_kind_name(&self, wanted: &str, but: Option<usize>) -> String {
        let others = || self.kind_names().enumerate().filter(|(index, _)| Some(*index) != but);
        free_name(wanted, |name| others().any(|(_, taken)| same_word(taken, name)))
    }

    /// Puts it at `index` under a free name. `None` if the rulebook is full.
    pub fn insert_kind(&mut self, index: usize, kind: Kind) -> Option<usize> {
        if self.kinds.len() >= MAX_KINDS {
            return None;
        }
        let name = self.free_kind_name(&kind.name, None);
        self.kinds.insert(index, Kind { name, ..kind });
        Some(index)
    }

    /// The bonuses that name the kind follow it. A blank name changes nothing.
    pub fn rename_kind(&mut self, index: usize, wanted: &str) {
        if wanted.trim().is_empty() {
            return;
        }
        let name = self.free_kind_name(wanted.trim(), Some(index));
        let old = std::mem::replace(&mut self.kinds[index].name, name.clone());
        for bonus in self.kinds.iter_mut().flat_map(|kind| &mut kind.bonuses) {
            let names_a_kind = matches!(bonus.kind, BonusType::Known(known) if known.names_a_kind());
            if names_a_kind && bonus.subtype.as_ref() == Some(&old) {
                bonus.subtype = Some(name.clone());
            }
        }
    }

    /// Puts it on top. Errors name a patch, so one that is written in place gets a free name.
    /// `None` if the rulebook is full.
    pub fn add_patch(&mut self, mut patch: Patch) -> Option<usize> {
        if self.patches.len() >= MAX_PATCHES {
            return None;
        }
        if patch.path.is_none() {
            patch.name = free_name(&patch.name, |name| self.patches.iter().any(|other| other.name == name));
        }
        self.patches.push(patch);
        Some(self.patches.len() - 1)
    }
}

impl Kind {
    /// A plain fighter to start from.
    pub fn recruit() -> Self {
        let mut kind = Self {
            name: "recruit".to_owned(),
            cost: 2,
            phase: Some(Phase::Melee),
            health: 20,
            attack: 6,
            defense: 6,
            ..Self::default()
        };
        kind.add_action(Does::Rush);
        kind.add_action(Does::Step);
        kind
    }

    pub fn insert_action(&mut self, index: usize, action: Action) {
        let name = free_name(&action.name, |name| self.action(Some(name)).is_some());
        if self.actions.len() < MAX_ACTIONS {
            self.actions.insert(index, Action { name, ..action });
        }
    }

    pub fn add_action(&mut self, does: Does) {
        let name = does.word().to_owned();
        let mut action = Action { name, does, range: None, damage: None, amount: None, mana: 0, stun: false };
        action.turn_into(does);
        self.insert_action(self.actions.len(), action);
    }
}

impl Action {
    /// Gives it the fields that `does` needs, and drops the others.
    pub fn turn_into(&mut self, does: Does) {
        self.does = does;
        self.range = does.longest_range().map(|longest| self.range.unwrap_or(3).clamp(1, longest));
        self.damage = if does.strikes() { self.damage.or(Some([4, 12])) } else { None };
        self.amount = if does == Does::Heal { self.amount.or(Some(10)) } else { None };
        self.stun &= does == Does::Rush;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::damage::{Bonus, NativeBonus};
    use crate::formats::builtin;

    #[test]
    fn an_action_can_turn_into_any_other_without_a_fault() {
        for mut kind in builtin::classic().kinds.iter().cloned().chain([Kind::recruit()]) {
            for &does in Does::ALL {
                kind.actions[0].turn_into(does);
                kind.add_action(does);
                assert_eq!(kind.problems(), []);
            }
        }
    }

    #[test]
    fn a_renamed_kind_stays_unique_and_stays_hated() {
        let mut rulebook = Rulebook::clone(builtin::classic());
        let hatred = Bonus { subtype: Some("knight".into()), ..Bonus::new(BonusType::Known(NativeBonus::Hate), 50) };
        rulebook.kinds[0].bonuses.push(hatred);
        rulebook.rename_kind(1, " Ninja ");
        rulebook.rename_kind(1, "");
        assert_eq!(rulebook.kinds[1].name, "Ninja 2");
        assert_eq!(rulebook.kinds[0].bonuses[0].subtype.as_deref(), Some("Ninja 2"));
    }
}
