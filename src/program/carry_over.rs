//! Moves a program to another rulebook, and says what no longer fits. No tile is changed.

use super::check::{self, Places, Spot};
use super::{Condition, ConditionKind, Number, Order, Program, Tally, Tile, TileKind, UnitNumber, Who, walk_enabled};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{counted, listed, spaced};

pub struct CarriedOver {
    pub program: Program,
    /// A sentence for each, which starts with its place.
    pub misfits: Vec<String>,
}

impl Program {
    /// `old` is the rulebook that it has played under.
    pub fn carried_over(&self, old: &Rulebook, new: &LinkedRulebook) -> CarriedOver {
        let rules: &Rulebook = &new.rulebook;
        let known = check::check(self, old);
        let places = Places::new(self, rules);
        let mut misfits: Vec<String> = Vec::new();
        let mut note = |spot: Spot, cause: &str| misfits.push(format!("{}: {cause}", places.name(spot)));
        for finding in check::check(self, rules).iter().filter(|finding| !known.contains(finding)) {
            note(finding.spot, &finding.cause);
        }
        for routine in &self.routines {
            for tile in walk_enabled(&routine.tiles) {
                if let Some(cause) = self.changed_meaning(tile, old, rules) {
                    note(Spot::Tile(routine.id, tile.id), &cause);
                }
            }
            let blind = routine.tiles.iter().filter(|tile| self.aims_blindly(tile, rules)).count();
            if blind > 0 && rules.drift > old.drift {
                let cause = format!(
                    "it aims {} without looking, and the enemy's grid now drifts by up to {}; an If with \"would succeed\" saves the beat",
                    counted(blind, "order"),
                    counted(rules.drift, "lane")
                );
                note(Spot::Routine(routine.id), &cause);
            }
        }
        if let Some(cause) = self.changed_ranges(old, rules) {
            note(Spot::Squad, &cause);
        }
        CarriedOver { program: Self { rulebook: Some(new.clone()), ..self.clone() }, misfits }
    }

    fn changed_meaning(&self, tile: &Tile, old: &Rulebook, new: &Rulebook) -> Option<String> {
        match &tile.kind {
            TileKind::Act(order) => {
                let members = |rulebook: &Rulebook| self.group_size(order, rulebook).min(rulebook.members_per_order());
                let before = members(old);
                let now = members(new);
                (now < before).then(|| format!("it moved {before} units in one beat, and now moves {now}"))
            }
            TileKind::If(branch) => {
                let health = |rulebook: &Rulebook, kind: &str| rulebook.kind(kind).map(|kind| kind.health);
                let has_changed = old.kind_names().any(|kind| health(old, kind) != health(new, kind));
                let cause = "it compares health with a fixed number, and the kinds' health has changed";
                (has_changed && branch.test.walk().any(compares_health_with_a_constant)).then(|| cause.to_owned())
            }
            _ => None,
        }
    }

    /// 0 for an order to one unit.
    fn group_size(&self, order: &Order, rulebook: &Rulebook) -> usize {
        match &order.who {
            Some(Who::All(kind)) => self.units_of_kind(kind).count(),
            Some(Who::Phase(phase)) => {
                let kinds = self.units.iter().filter_map(|unit| rulebook.kind(&unit.kind));
                kinds.filter(|kind| kind.phase == Some(*phase)).count()
            }
            _ => 0,
        }
    }

    fn aims_blindly(&self, tile: &Tile, rulebook: &Rulebook) -> bool {
        let Some(order) = tile.order() else { return false };
        let kind = match &order.who {
            _ if tile.disabled => return false,
            Some(Who::Unit(unit)) => self.kind_of(unit, rulebook),
            Some(Who::Next(kind) | Who::All(kind)) => rulebook.kind(kind),
            Some(Who::Phase(_)) => return true,
            None => None,
        };
        kind.and_then(|kind| kind.action(order.action.as_deref())).is_some_and(|action| action.does.strikes())
    }

    fn changed_ranges(&self, old: &Rulebook, new: &Rulebook) -> Option<String> {
        let mut changes: Vec<String> = Vec::new();
        for kind in old.kinds.iter().filter(|kind| self.units_of_kind(&kind.name).next().is_some()) {
            for action in &kind.actions {
                let now = new.kind(&kind.name).and_then(|kind| kind.action(Some(&action.name)));
                if let Some(before) = action.range
                    && let Some(now) = now.and_then(|action| action.range)
                    && now != before
                {
                    changes.push(format!(
                        "a {}'s {} runs {now} squares, not {before}",
                        spaced(&kind.name),
                        spaced(&action.name)
                    ));
                }
            }
        }
        (!changes.is_empty()).then(|| listed(changes, "and"))
    }
}

fn compares_health_with_a_constant(node: &Condition) -> bool {
    let ConditionKind::Compare(Some(left), _, Some(right)) = &node.kind else { return false };
    let is_health = |number: &Number| {
        matches!(
            number,
            Number::Tally(Tally::EnemyCaptainHealth)
                | Number::OfUnit(UnitNumber::Health | UnitNumber::TargetHealth, ..)
        )
    };
    let is_constant = |number: &Number| matches!(number, Number::Constant(_));
    (is_health(left) && is_constant(right)) || (is_constant(left) && is_health(right))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use serde_json::json;

    use super::*;
    use crate::formats::builtin;
    use crate::testing::{act, program};

    #[test]
    fn carrying_over_names_what_no_longer_fits_and_changes_no_tile() {
        let old = builtin::classic();
        let mut new =
            Rulebook { beats: Some(2), drift: 1, group_limit: Some(1), kind_limit: Some(1), ..Rulebook::clone(old) };
        new.kinds[1].health += 1;
        new.kinds[1].actions[0].range = Some(4);
        let tiles = json!([
            {"act": {"who": {"all": "knight"}}},
            act("Ada brace"),
            "pass",
            {"if": {"test": {"compare": [{"health": "Kay"}, "<", 9]}}}
        ]);
        let before = program("Ada captain c5, Kay knight a1, Tor knight b1", tiles);
        let carried = before.carried_over(old, &Arc::new(new.clone()).into());
        let expected = [
            "squad: it has 2 units of the kind \"knight\", over the limit of 1",
            "tile 3 (Pass): a round has only 2 beats",
            "tile 1 (Every knight: rush): it moved 2 units in one beat, and now moves 1",
            "it compares health with a fixed number",
            "routine \"Main\": it aims 1 order without looking",
            "squad: a knight's rush runs 4 squares, not 3",
        ];
        assert_eq!(carried.misfits.len(), expected.len(), "{:#?}", carried.misfits);
        for (misfit, wanted) in carried.misfits.iter().zip(expected) {
            assert!(misfit.contains(wanted), "{misfit}");
        }
        assert_eq!(carried.program.routines, before.routines);
        assert_eq!(**carried.program.own_rulebook(), new);
        assert_eq!(before.carried_over(old, &old.clone().into()).misfits, [""; 0]);
    }
}
