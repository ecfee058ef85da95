//! The quick way through Ifs, calls and Returns, for battles that nobody watches.
//!
//! An arena program asks twenty questions for each order that it gives, so most of a beat's time goes here.

use super::script::{Instruction, Test};
use super::sensors::Senses;
use super::{Matchup, Script, Side, State, UnitSet};
use crate::program::SensorSort;

/// What to do at one site. Its jumps go past calls and Returns, to an If or a tile that does something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    /// The first sensor of an If's circuit. Any other tile has none.
    entry: Option<u32>,
    /// The circuit is false unless all of these are ready.
    needs: UnitSet,
    /// Where to go if they are not: past the Ifs that follow and need the same units.
    if_unready: u16,
    /// Where to go when it is false, and when it is true. A tile that does something leads to itself.
    onward: [u16; 2],
}

impl Script {
    /// Jumps only go forward, so the shortcuts are laid from the last site back.
    pub(super) fn lay_shortcuts(&mut self) {
        let stop_at = |site: u16| Shortcut { entry: None, needs: UnitSet::NONE, if_unready: site, onward: [site; 2] };
        let mut shortcuts: Vec<Shortcut> = (0..=self.ops.len() as u16).map(stop_at).collect();
        let needs = self.needs_of_nodes();
        for (site, op) in self.ops.iter().enumerate().rev() {
            let landing = |site: u16| landing(&shortcuts, site);
            shortcuts[site] = match op.instruction {
                Instruction::Timed(_) | Instruction::Change { .. } => continue,
                Instruction::Call | Instruction::Return => stop_at(landing(op.next)),
                Instruction::If { node, entry, otherwise } => {
                    let needs = needs[node as usize];
                    let if_false = landing(otherwise);
                    let following = shortcuts[usize::from(if_false)];
                    let needs_the_same = needs.any() && following.needs == needs;
                    let if_unready = if needs_the_same { following.if_unready } else { if_false };
                    Shortcut { entry: Some(entry), needs, if_unready, onward: [if_false, landing(op.next)] }
                }
            };
        }
        self.shortcuts = shortcuts;
    }

    /// For each node, the units that must be ready for it to be true.
    fn needs_of_nodes(&self) -> Vec<UnitSet> {
        let mut needs = vec![UnitSet::NONE; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            needs[index] = match node.test {
                Test::Sensor(query) if !query.units.several() => match query.sort {
                    SensorSort::Ready | SensorSort::CanCast | SensorSort::WouldSucceed => query.units,
                    _ => UnitSet::NONE,
                },
                Test::And => self.inputs(index as u32).fold(UnitSet::NONE, |all, input| all | needs[input as usize]),
                _ => UnitSet::NONE,
            };
        }
        needs
    }
}

/// The first site from `site` on that is timed or changes a variable, or else the one past the last.
#[inline(always)]
pub(super) fn skip_ahead(matchup: &Matchup, state: &State, side: Side, site: u16) -> u16 {
    let script = &matchup.scripts[side];
    let shortcuts: &[Shortcut] = &script.shortcuts;
    let senses = Senses::new(matchup, script, state, side);
    let ready = state.squads[side].ready();
    let mut site = landing(shortcuts, site);
    while let Some(shortcut) = shortcuts.get(usize::from(site))
        && let Some(entry) = shortcut.entry
    {
        if shortcut.needs.without(ready).any() {
            site = shortcut.if_unready;
        } else {
            site = shortcut.onward[usize::from(senses.follow(entry))];
        }
    }
    site
}

/// `site` itself, unless it is a call or a Return.
#[inline(always)]
fn landing(shortcuts: &[Shortcut], site: u16) -> u16 {
    let shortcut = &shortcuts[usize::from(site)];
    if shortcut.entry.is_some() { site } else { shortcut.onward[0] }
}
