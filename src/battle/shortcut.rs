//! The quick way through Ifs, calls and Returns, for battles that nobody watches.
//!
//! An arena program asks twenty questions for each order that it gives, so much of a beat's time goes here.

use super::glance::Prerequisites;
use super::script::Instruction;
use super::sensors::Senses;
use super::{Matchup, Script, Side, State};

/// What to do at one site. Its jumps go past calls and Returns, to an If or a tile that does something.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shortcut {
    /// The first sensor of an If's circuit. Any other tile has none.
    entry: Option<u32>,
    needs: Prerequisites,
    /// Where to go if the units are not ready: past the Ifs that follow and need the same ones.
    if_unready: u16,
    /// Where to go when it is false, and when it is true. A tile that does something leads to itself.
    onward: [u16; 2],
}

impl Script {
    /// Jumps only go forward, so the shortcuts are laid from the last site back.
    pub(super) fn lay_shortcuts(&mut self) {
        let stop_at =
            |site: u16| Shortcut { entry: None, needs: Prerequisites::default(), if_unready: site, onward: [site; 2] };
        let mut shortcuts: Vec<Shortcut> = (0..=self.ops.len() as u16).map(stop_at).collect();
        let prerequisites = self.prerequisites();
        for (site, op) in self.ops.iter().enumerate().rev() {
            let landing = |site: u16| landing(&shortcuts, site);
            shortcuts[site] = match op.instruction {
                Instruction::Timed(_) | Instruction::Change { .. } => continue,
                Instruction::Call | Instruction::Return => stop_at(landing(op.next)),
                Instruction::If { node, entry, otherwise } => {
                    let needs = prerequisites[node as usize];
                    let if_false = landing(otherwise);
                    let following = shortcuts[usize::from(if_false)];
                    let needs_the_same = needs.ready.any() && following.needs.ready == needs.ready;
                    let if_unready = if needs_the_same { following.if_unready } else { if_false };
                    Shortcut { entry: Some(entry), needs, if_unready, onward: [if_false, landing(op.next)] }
                }
            };
        }
        self.shortcuts = shortcuts;
        self.changes_variables = self.ops.iter().any(|op| matches!(op.instruction, Instruction::Change { .. }));
    }
}

/// The first site from `site` on that is timed or changes a variable, or else the one past the last.
#[inline(always)]
pub(super) fn skip_ahead(matchup: &Matchup, state: &State, side: Side, site: u16) -> u16 {
    let script = &matchup.scripts[side];
    let shortcuts: &[Shortcut] = &script.shortcuts;
    if !matchup.has_beat(state) && !script.changes_variables {
        // Whichever way the Ifs go, nothing more happens in this round.
        return script.ops.len() as u16;
    }
    let own = &state.squads[side];
    let enemy = &state.squads[side.other()];
    let ready = own.ready();
    let mut site = landing(shortcuts, site);
    while let Some(shortcut) = shortcuts.get(usize::from(site))
        && let Some(entry) = shortcut.entry
    {
        let needs = &shortcut.needs;
        site = if needs.ready.without(ready).any() {
            shortcut.if_unready
        } else if needs.glance.as_ref().is_some_and(|glance| !glance.finds_somebody(own, enemy, state.drift)) {
            shortcut.onward[0]
        } else if needs.suffice {
            shortcut.onward[1]
        } else {
            shortcut.onward[usize::from(Senses::new(matchup, script, state, side).follow(entry))]
        };
    }
    site
}

/// `site` itself, unless it is a call or a Return.
#[inline(always)]
fn landing(shortcuts: &[Shortcut], site: u16) -> u16 {
    let shortcut = &shortcuts[usize::from(site)];
    if shortcut.entry.is_some() { site } else { shortcut.onward[0] }
}
