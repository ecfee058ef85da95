//! An else-if ladder as a flat list of rules, and back.
//!
//! A disabled If takes its else arm with it, and so the rules below it. A rule that is switched off
//! by itself is therefore stored with the test `0 = 1 AND its own`, which every release can play.

use crate::program::{Branch, Condition, ConditionKind, Number, Relation, Tile};

fn never() -> ConditionKind {
    ConditionKind::Compare(Some(Number::Constant(0)), Some(Relation::Equal), Some(Number::Constant(1)))
}

impl Branch {
    /// Whether the rule is switched off while its else arm still plays.
    pub fn is_bypassed(&self) -> bool {
        matches!(&self.test.kind, ConditionKind::And(inputs) if inputs.len() == 2 && inputs[0].kind == never())
    }

    /// The test as the player wrote it, whether the rule is on or off.
    pub fn own_test(&self) -> &Condition {
        if self.is_bypassed() { &self.test.inputs()[1] } else { &self.test }
    }

    pub fn own_test_mut(&mut self) -> &mut Condition {
        if self.is_bypassed() { &mut self.test.inputs_mut()[1] } else { &mut self.test }
    }

    pub(super) fn set_bypassed(&mut self, is_bypassed: bool) {
        let own = std::mem::take(self.own_test_mut());
        self.test = if is_bypassed { ConditionKind::And(vec![never().into(), own]).into() } else { own };
    }
}

impl Tile {
    /// Disabled, or a rule that is switched off by itself.
    pub fn is_off(&self) -> bool {
        self.disabled || self.branch().is_some_and(Branch::is_bypassed)
    }

    /// This tile and the Ifs that follow it as `else if`.
    pub fn rungs(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |rung| Some(rung.branch()?.next_rung()?.0))
    }
}

#[derive(Default)]
pub(super) struct Ladder {
    /// Ifs without else arms. One that is switched off is `disabled`.
    pub rules: Vec<Tile>,
    /// What plays when no rule does.
    pub otherwise: Vec<Tile>,
}

impl Ladder {
    /// A tile that is not an If makes a ladder of no rules.
    pub fn of(head: Tile) -> Self {
        let mut rules = Vec::new();
        let mut rest = vec![head];
        while let [only] = &mut rest[..]
            && let Some(branch) = only.branch_mut()
        {
            let mut below = std::mem::take(&mut branch.otherwise);
            let is_bypassed = branch.is_bypassed();
            branch.set_bypassed(false);
            for tile in &mut below {
                tile.disabled |= only.disabled;
            }
            only.disabled |= is_bypassed;
            rules.append(&mut rest);
            rest = below;
        }
        Self { rules, otherwise: rest }
    }

    pub fn into_tiles(self) -> Vec<Tile> {
        let mut rest = self.otherwise;
        for mut rule in self.rules.into_iter().rev() {
            let is_bypassed = rule.disabled && !rest.is_empty();
            rule.disabled &= !is_bypassed;
            if let Some(branch) = rule.branch_mut() {
                branch.set_bypassed(is_bypassed);
                branch.otherwise = rest;
            }
            rest = vec![rule];
        }
        rest
    }
}
