//! The best straight line of orders for a given squad, so that branching programs have a fair rival.

use std::sync::Arc;

use crate::battle::Army;
use crate::formats::builtin;
use crate::jobs::Progress;
use crate::odds::{Batch, Field};
use crate::problem::Result;
use crate::program::{Order, Program, Routine, TileKind, Who};
use crate::rulebook::Does;

/// How often every beat's order is chosen.
const PASSES: usize = 2;
/// Against each opponent, for each line that is tried.
const BATTLES: u64 = 24;

/// The same units in the same formation, with one routine of one order a beat. Each beat in turn gets the order that
/// scores best against `opponents`.
pub fn best_line(squad: &Program, opponents: &[Arc<Program>]) -> Result<Arc<Program>> {
    let rulebook = builtin::arena();
    let armies = opponents.iter().map(|program| Army::new(Arc::clone(program))).collect();
    let field = Field::new("", armies, Arc::clone(rulebook).into());
    let program_of = |line: &[Order]| {
        let tiles = line.iter().map(|order| TileKind::Act(order.clone()).into()).collect();
        Program { routines: vec![Routine::new("Line", true, tiles)], variables: Vec::new(), ..squad.clone() }
    };
    let orders = every_order(squad);
    let beats = usize::from(rulebook.beats.unwrap_or(1));
    let mut line: Vec<Order> = Vec::new();
    for beat in (0..beats).cycle().take(beats * PASSES) {
        if beat == line.len() {
            line.push(Order::default());
        }
        let mut best = (f64::MIN, &orders[0]);
        for order in &orders {
            line[beat] = order.clone();
            let batch = Batch { threads: 1, ..Batch::new(0, BATTLES) };
            let score = field.score(&Army::new(program_of(&line)), batch, &Progress::default())?.score();
            if score > best.0 {
                best = (score, order);
            }
        }
        line[beat] = best.1.clone();
    }
    Ok(Arc::new(program_of(&line)))
}

/// To each unit, and to the next of each kind that there are several of. Steps are left out.
fn every_order(squad: &Program) -> Vec<Order> {
    let mut orders = Vec::new();
    for unit in &squad.units {
        let Some(kind) = builtin::arena().kind(&unit.kind) else { continue };
        let mut addressees = vec![Who::Unit(unit.name.clone())];
        if squad.units_of_kind(&unit.kind).count() > 1 {
            addressees.push(Who::Next(unit.kind.clone()));
        }
        for who in addressees {
            for action in kind.actions.iter().filter(|action| action.does != Does::Step) {
                for &toward in action.does.ways() {
                    let order =
                        Order { action: Some(action.name.clone()), toward: Some(toward), ..Order::to(who.clone()) };
                    if !orders.contains(&order) {
                        orders.push(order);
                    }
                }
            }
        }
    }
    orders
}
