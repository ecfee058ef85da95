//! Where new tiles go, and putting them there.

use super::Editor;
use super::offers::Offer;
use crate::problem::{Error, Result};
use crate::program::edit::{Gap, Gate, TileList, TilePlace};
use crate::program::{Arm, Branch, ConditionKind, Order, Program, Tile, TileId, TileKind};

/// Whether the If is an order and its guard, and nothing else.
fn is_guarded_order(branch: &Branch) -> bool {
    let [only] = &branch.then[..] else { return false };
    let guard = only.order().and_then(|order| order.guard());
    branch.otherwise.is_empty() && guard.is_some_and(|guard| branch.test.kind == ConditionKind::Sensor(guard))
}

/// A guarded order that goes into an empty rule adds its guard to that rule's test, so that the rule stays one line.
fn merge_guard(program: &mut Program, place: TilePlace, tiles: &mut Vec<Tile>) -> Result<()> {
    let TilePlace::Gap(Gap { list: TileList::Arm(owner, Arm::Then), .. }) = place else { return Ok(()) };
    let [Tile { kind: TileKind::If(guarded), .. }] = &tiles[..] else { return Ok(()) };
    let rule = program.branch_mut(owner)?;
    if rule.then.is_empty() && is_guarded_order(guarded) {
        if !rule.test.walk().any(|node| *node == guarded.test) {
            rule.own_test_mut().join(Gate::And, guarded.test.clone());
        }
        *tiles = guarded.then.clone();
    }
    Ok(())
}

impl Editor {
    /// The caret, or else after the selection, or else the end of the routine.
    pub fn insertion_place(&self) -> Option<TilePlace> {
        let program = self.battle.program(self.side);
        if self.focus.caret.is_some() {
            return self.focus.caret;
        }
        let Some(&last) = self.focus.tiles.last() else { return program.end_of(self.focus.routine?).map(Into::into) };
        if program.tile(last)?.rungs().nth(1).is_some() {
            return Some(TilePlace::Below(last));
        }
        program.gap_after_ladder(last).ok().map(Into::into)
    }

    /// After the rule that the selection stands for, and not inside it.
    pub fn place_for_a_rule(&self) -> Option<TilePlace> {
        let program = self.battle.program(self.side);
        match (self.focus.caret, self.selected_rules().last()) {
            (None, Some(&rule)) if program.tile(rule)?.rungs().nth(1).is_some() => Some(TilePlace::Below(rule)),
            (None, Some(&rule)) => program.gap_after_ladder(rule).ok().map(Into::into),
            _ => self.insertion_place(),
        }
    }

    /// The order, with its guard if the player wants guards.
    pub fn offer_of(&self, order: Order) -> Offer {
        if self.guards_orders() { Offer::guarded(order) } else { Offer::Tile(TileKind::Act(order)) }
    }

    /// With no place given, at the caret.
    pub fn insert(&mut self, place: Option<TilePlace>, offer: Offer) {
        self.insert_all(place, vec![offer]);
    }

    /// A new If with nothing in it leaves the caret in its then arm.
    pub fn insert_all(&mut self, place: Option<TilePlace>, offers: Vec<Offer>) {
        let are_rules = offers.iter().all(|offer| matches!(offer.likeness(), TileKind::If(_)));
        let Some(place) = place.or_else(|| if are_rules { self.place_for_a_rule() } else { self.insertion_place() })
        else {
            self.refusal = Some(Error::new("Add a routine first: tiles go into one."));
            return;
        };
        let added = self.edit(if are_rules { "Add a rule" } else { "Add a tile" }, |program| {
            let mut tiles = Offer::make_all(offers, program)?;
            merge_guard(program, place, &mut tiles)?;
            program.put(place, tiles)
        });
        let Some(&last) = added.as_ref().and_then(|added| added.last()) else { return };
        self.select(vec![last]);
        if self.selected_tile().and_then(Tile::branch).is_some_and(|branch| branch.then.is_empty()) {
            self.focus.caret = Some(Gap { list: TileList::Arm(last, Arm::Then), index: 0 }.into());
        }
    }

    /// Adds a rule as the `else if` of the rule at the caret, and other tiles to its last else arm.
    /// With none, it moves the caret there.
    pub fn insert_as_else(&mut self, offers: Vec<Offer>) {
        let program = self.program();
        let Some(rule) = self.rule_before_caret().and_then(|rule| program.tile(rule)) else {
            self.refusal = Some(Error::new("An else needs an If right above it."));
            return;
        };
        let last = rule.rungs().last().unwrap_or(rule);
        let length = last.branch().map_or(0, |branch| branch.otherwise.len());
        let end = Gap { list: TileList::Arm(last.id, Arm::Else), index: length }.into();
        match &offers[..] {
            [] => self.put_caret(end),
            [Offer::Rule { otherwise, .. }] if otherwise.is_empty() => {
                self.insert_all(Some(TilePlace::Below(rule.id)), offers);
            }
            _ => self.insert_all(Some(end), offers),
        }
    }

    /// The If that the caret follows, or else the one that it is in.
    fn rule_before_caret(&self) -> Option<TileId> {
        let program = self.battle.program(self.side);
        let gap = match self.insertion_place()? {
            TilePlace::Below(rule) => return Some(rule),
            TilePlace::Above(_) => return None,
            TilePlace::Gap(gap) => gap,
        };
        let before = program.list(gap.list)?.get(..gap.index)?.last().filter(|tile| tile.branch().is_some());
        match (before, gap.list) {
            (Some(ladder), _) => ladder.rungs().last().map(|rung| rung.id),
            (None, TileList::Arm(owner, _)) => Some(owner),
            (None, TileList::Routine(_)) => None,
        }
    }

    pub fn put_caret(&mut self, place: TilePlace) {
        self.select(Vec::new());
        self.focus.caret = Some(place);
    }
}
