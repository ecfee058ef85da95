//! Edits of a rule as a whole: an If with the tiles of its then arm.

use super::Editor;
use super::offers::{Offers, Revision, TestOffer};
use crate::problem::{Error, Result};
use crate::program::edit::{Gate, TileList};
use crate::program::{
    Arm, Branch, ConditionKind, LOOKING_WAYS, Name, Number, Order, Program, SensorField, SensorQuery, Tile, TileId,
    TileKind, Wording, walk, walk_mut,
};
use crate::rulebook::Toward;

/// Visits each aim that can go left, ahead and right: of orders, of sensors, and of numbers that look up a lane.
fn each_aim(tiles: &mut [Tile], offers: &Offers, visit: &mut impl FnMut(&mut Option<Toward>)) {
    let can_aim = |order: &Order| {
        let ways = order.who.as_ref().map(|who| offers.ways(who, order.action.as_deref())).unwrap_or_default();
        LOOKING_WAYS.iter().all(|way| ways.contains(way))
    };
    let looks = |query: &SensorQuery| {
        query.sort.takes(SensorField::Lane) || query.guarded_order().is_some_and(|order| can_aim(&order))
    };
    walk_mut(tiles, &mut |tile| match &mut tile.kind {
        TileKind::Act(order) if can_aim(order) => visit(&mut order.toward),
        TileKind::If(branch) => branch.test.walk_mut(&mut |node| match &mut node.kind {
            ConditionKind::Sensor(query) if looks(query) => visit(&mut query.toward),
            ConditionKind::Compare(left, _, right) => {
                for number in [left, right] {
                    if let Some(Number::OfUnit(number, _, toward)) = number
                        && number.looks()
                    {
                        visit(toward);
                    }
                }
            }
            _ => {}
        }),
        _ => {}
    });
}

fn first_unit(tiles: &[Tile]) -> Option<String> {
    let mut units = Vec::new();
    let orders_first = walk(tiles).filter(|tile| tile.branch().is_none()).chain(walk(tiles));
    for tile in orders_first {
        tile.names(|sort, name| {
            if sort == Name::Unit {
                units.push(name.to_owned());
            }
        });
    }
    units.into_iter().next()
}

/// Where a rule's test asked whether one of its orders would succeed, an edit of either changes the other too.
fn keep_guards_in_step(before: &Branch, after: &mut Branch, wording: &Wording) {
    let reads = |query: &SensorQuery| wording.node(&query.clone().into());
    for (old_tile, new_tile) in before.then.iter().zip(&mut after.then) {
        let Some(old_guard) = old_tile.order().and_then(Order::guard) else { continue };
        let TileKind::Act(order) = &mut new_tile.kind else { continue };
        for old_node in before.test.walk() {
            let ConditionKind::Sensor(old_query) = &old_node.kind else { continue };
            let Some(node) = after.test.find_mut(old_node.id) else { continue };
            let ConditionKind::Sensor(query) = &mut node.kind else { continue };
            if reads(old_query) != reads(&old_guard) {
                continue;
            }
            if query == old_query {
                *query = order.guard().filter(|guard| *guard != old_guard).unwrap_or(query.clone());
            } else if let Some(guarded) = query.guarded_order() {
                *order = Order { label: order.label.take(), ..guarded };
            }
        }
    }
}

impl Editor {
    /// The If whose then arm holds the tile.
    fn rule_around(&self, tile: TileId) -> Option<&Tile> {
        let program = self.battle.program(self.side);
        let TileList::Arm(owner, Arm::Then) = program.gap_before(tile)?.list else { return None };
        program.tile(owner)
    }

    /// The selection, where an order that is all of a then arm stands for its rule.
    pub fn selected_rules(&self) -> Vec<TileId> {
        if let Some(tile) = self.selected_tile()
            && tile.branch().is_none()
            && let Some(rule) = self.rule_around(tile.id)
            && rule.branch().is_some_and(|branch| branch.then.len() == 1)
        {
            return vec![rule.id];
        }
        self.focus.tiles.clone()
    }

    /// The If that the commands about a condition change: the selected one, or the one around the selected tile.
    pub fn selected_if(&self) -> Option<TileId> {
        let tile = self.selected_tile()?;
        if tile.branch().is_some() { Some(tile.id) } else { self.rule_around(tile.id).map(|rule| rule.id) }
    }

    pub fn revise_tile(&mut self, tile: TileId, revision: Revision) {
        self.edit_tile(tile, None, |program| {
            match revision {
                Revision::Tile(kind) => program.tile_mut(tile)?.kind = kind,
                Revision::Node(node, test) => program.branch_mut(tile)?.node_mut(node)?.kind = test.make(program)?,
                Revision::RemoveNode(node) => program.branch_mut(tile)?.own_test_mut().prune(node),
            }
            Ok(())
        });
    }

    /// An edit of one tile's choices, which keeps an order and its guard in step.
    pub fn edit_tile(&mut self, tile: TileId, gesture: Option<u64>, change: impl FnOnce(&mut Program) -> Result<()>) {
        let battle = self.battle.clone();
        let before = battle.program(self.side);
        let is_if = before.tile(tile).and_then(Tile::branch).is_some();
        let rule = if is_if { Some(tile) } else { self.rule_around(tile).map(|rule| rule.id) };
        self.edit_during(if is_if { "Edit the condition" } else { "Edit the tile" }, gesture, |program| {
            change(program)?;
            if let Some(rule) = rule
                && let Some(old) = before.tile(rule).and_then(Tile::branch)
            {
                keep_guards_in_step(old, program.branch_mut(rule)?, &Wording::new(before, battle.rules()));
            }
            Ok(())
        });
    }

    pub fn negate(&mut self) {
        let Some(rule) = self.selected_if() else { return };
        self.edit("Negate the condition", |program| {
            program.branch_mut(rule)?.own_test_mut().negate();
            Ok(())
        });
    }

    pub fn join(&mut self, gate: Gate, test: TestOffer) {
        let Some(rule) = self.selected_if() else { return };
        self.edit(&format!("Add {gate} to the condition"), |program| {
            let test = test.make(program)?;
            program.branch_mut(rule)?.own_test_mut().join(gate, test.into());
            Ok(())
        });
    }

    pub fn wrap_in_if(&mut self, test: TestOffer) {
        let tiles = self.focus.tiles.clone();
        self.edit_tiles("Wrap in an If", |program| {
            let test = test.make(program)?;
            program.wrap_in_if(&tiles, test.into())
        });
    }

    pub fn unwrap_if(&mut self) {
        let Some(rule) = self.selected_if() else { return };
        self.edit_tiles("Unwrap the If", |program| program.unwrap_if(rule));
    }

    pub fn swap_arms(&mut self) {
        let Some(rule) = self.selected_if() else { return };
        self.edit_tiles("Swap the arms", |program| program.swap_arms(rule).map(|()| vec![rule]));
    }

    pub fn toggle_else_if(&mut self) {
        let Some(rule) = self.selected_if() else { return };
        self.edit_tiles("Chain or unchain the rule", |program| program.toggle_else_if(rule).map(|()| vec![rule]));
    }

    pub fn shift(&mut self, down: bool) {
        let rules = self.selected_rules();
        self.edit_tiles("Move", |program| program.shift(&rules, down).map(|()| rules.clone()));
    }

    /// Adds a copy of the selected rules for each of the two ways that they do not aim.
    pub fn duplicate_for_each_aim(&mut self) {
        let rules = self.selected_rules();
        let battle = self.battle.clone();
        let offers = Offers::new(battle.program(self.side), battle.rules(), self.focus.routine);
        let mut aims = Vec::new();
        each_aim(&mut offers.program.clone().lift(&rules), &offers, &mut |aim| aims.push(aim.unwrap_or_default()));
        let Some(&own) = aims.last() else {
            self.refusal = Some(Error::new("Nothing here aims or looks to the left, ahead and to the right."));
            return;
        };
        let turned = |mut tiles: Vec<Tile>, way: Toward| {
            each_aim(&mut tiles, &offers, &mut |aim| {
                if aim.unwrap_or_default() == own {
                    *aim = if way == Toward::Ahead { None } else { Some(way) };
                }
            });
            tiles
        };
        self.edit_tiles("Duplicate for left, ahead and right", |program| {
            let ways = LOOKING_WAYS.into_iter().filter(|&way| way != own);
            let added = program.add_variants(&rules, |tiles| ways.map(|way| turned(tiles.clone(), way)).collect())?;
            Ok([rules, added].concat())
        });
    }

    /// The unit that the selected rules are about: the first that they give an order.
    pub fn unit_of_selection(&self) -> Option<String> {
        first_unit(&self.program().as_ref().clone().lift(&self.selected_rules()))
    }

    /// The first order in the selected rules.
    pub fn order_of_selection(&self) -> Option<Order> {
        let program = self.battle.program(self.side);
        let rule = program.tile(*self.selected_rules().first()?)?;
        walk(std::slice::from_ref(rule)).find_map(Tile::order).cloned()
    }

    pub fn duplicate_for_unit(&mut self, unit: &str) {
        let Some(own) = self.unit_of_selection() else { return };
        let rules = self.selected_rules();
        let battle = self.battle.clone();
        let offers = Offers::new(battle.program(self.side), battle.rules(), self.focus.routine);
        let hand_over = |mut tiles: Vec<Tile>| {
            walk_mut(&mut tiles, &mut |tile| {
                tile.replace_name(Name::Unit, &own, unit);
                match &mut tile.kind {
                    TileKind::Act(order) => *order = offers.fitted(order.clone()),
                    TileKind::If(branch) => branch.test.walk_mut(&mut |node| {
                        if let ConditionKind::Sensor(query) = &mut node.kind {
                            *query = offers.fitted_query(query.clone());
                        }
                    }),
                    _ => {}
                }
            });
            vec![tiles]
        };
        self.edit_tiles(&format!("Duplicate for {unit}"), |program| program.add_variants(&rules, hand_over));
    }
}
