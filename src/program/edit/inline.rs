//! Writing a call's tiles in its place, where that leaves every battle the same.

use std::collections::HashSet;

use super::clip::{Renames, rename_in};
use super::gone;
use super::returns::without_returns;
use crate::problem::{Error, Result};
use crate::program::{
    ConditionKind, GIVEN_UNIT, Name, Program, Routine, Tile, TileId, TileKind, walk, walk_enabled, walk_mut,
};
use crate::words::quoted;

/// Collects the labels that `tiles` test at a point where they need not have played that order themselves.
fn tests_from_afar<'a>(tiles: &'a [Tile], mut played: Vec<&'a str>, found: &mut HashSet<&'a str>) {
    for tile in tiles.iter().filter(|tile| !tile.disabled) {
        played.extend(tile.label());
        let Some(branch) = tile.branch() else { continue };
        for node in branch.test.walk() {
            if let ConditionKind::Succeeded(Some(label)) = &node.kind
                && !played.contains(&label.as_str())
            {
                found.insert(label);
            }
        }
        tests_from_afar(&branch.then, played.clone(), found);
        tests_from_afar(&branch.otherwise, played.clone(), found);
    }
}

impl Program {
    /// The routine stays for its other callers.
    pub fn inline(&mut self, id: TileId) -> Result<Vec<TileId>> {
        let (host, tile) = self.find(id).ok_or_else(gone)?;
        let TileKind::Call(call) = &tile.kind else { return Err(Error::new("Only a call can be written in place.")) };
        let callee = call.routine.as_deref().and_then(|name| self.routine_named(name));
        let callee = callee.ok_or_else(|| Error::new("This call names no routine."))?.clone();
        let can_play = walk_enabled(&host.tiles).any(|own| own.id == id);
        let is_disabled = tile.disabled;
        let handed: Vec<Option<String>> = match &call.each {
            Some(kind) => self.units_of_kind(kind).map(|unit| Some(self.units[unit].name.clone())).collect(),
            None => vec![call.with.clone()],
        };
        let may_keep_returns = handed.len() == 1 && self.ends_its_routine(id);
        let body = callee.tiles.clone();

        let (mut gap, _) = self.take_run(&[id])?;
        let is_last_use = handed.len() == 1 && !self.can_play(&callee);
        if can_play && !is_last_use && !handed.is_empty() {
            self.refuse_shared_outcomes(&callee)?;
        }
        let mut written = Vec::new();
        for unit in handed {
            let mut tiles = self.copies(body.clone());
            if let Some(unit) = unit {
                walk_mut(&mut tiles, &mut |tile| tile.replace_name(Name::Unit, GIVEN_UNIT, &unit));
            }
            for tile in &mut tiles {
                tile.disabled |= is_disabled;
            }
            if can_play && is_last_use {
                self.trade_labels(&callee, &body, &mut tiles)?;
            }
            if !may_keep_returns {
                tiles = without_returns(tiles).ok_or_else(|| {
                    Error::new(format!(
                        "Inlining would change the battle: a Return deep in {} would end this routine too.",
                        quoted(&callee.name)
                    ))
                })?;
            }
            let count = tiles.len();
            written.extend(self.put(gap.into(), tiles)?);
            gap.index += count;
        }
        Ok(written)
    }

    fn can_play(&self, routine: &Routine) -> bool {
        let mut tiles = self.routines.iter().flat_map(|routine| walk_enabled(&routine.tiles));
        routine.command || tiles.any(|tile| tile.callee() == Some(&routine.name))
    }

    /// A test can ask about one order only, so it could not follow both that and its copy.
    fn refuse_shared_outcomes(&self, callee: &Routine) -> Result<()> {
        for routine in &self.routines {
            let mut tested = HashSet::new();
            tests_from_afar(&routine.tiles, Vec::new(), &mut tested);
            if walk_enabled(&callee.tiles).filter_map(Tile::label).any(|label| tested.contains(label)) {
                return Err(Error::new(format!(
                    "Inlining would change the battle: an If in {} asks whether an order of {} succeeded, \
                     and could not ask about both that order and its copy.",
                    quoted(&routine.name),
                    quoted(&callee.name)
                )));
            }
        }
        Ok(())
    }

    /// Gives the copies the labels that the rest of the program tests, and the idle routine the new ones.
    fn trade_labels(&mut self, callee: &Routine, originals: &[Tile], copies: &mut [Tile]) -> Result<()> {
        let mut trades = Renames::new();
        for (old, new) in walk(originals).filter_map(Tile::label).zip(walk(copies).filter_map(Tile::label)) {
            trades.insert((Name::Label, old.to_owned()), new.to_owned());
            trades.insert((Name::Label, new.to_owned()), old.to_owned());
        }
        rename_in(copies, &trades);
        rename_in(&mut self.routine_mut(callee.id).ok_or_else(gone)?.tiles, &trades);
        Ok(())
    }
}
