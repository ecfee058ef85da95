//! Rules as things. In an else-if ladder, an If stands for its test and its then arm, and not for the rules below it.

use std::collections::HashSet;

use super::ladder::Ladder;
use super::{Gap, TileList, gone};
use crate::problem::{Error, Result};
use crate::program::{Arm, Branch, Program, Tile, TileId, TileKind, walk};

/// Where tiles can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TilePlace {
    Gap(Gap),
    /// Into the ladder of this If, as the rule before it. Other tiles go before the ladder.
    Above(TileId),
    /// Likewise as the rule after it. Other tiles go after the ladder.
    Below(TileId),
}

impl From<Gap> for TilePlace {
    fn from(gap: Gap) -> Self {
        Self::Gap(gap)
    }
}

fn lift_from(tiles: &mut Vec<Tile>, ids: &HashSet<TileId>, lifted: &mut Vec<Tile>) {
    for mut tile in std::mem::take(tiles) {
        let is_chosen = |rung: &Tile| ids.contains(&rung.id);
        if tile.rungs().all(is_chosen) {
            lifted.push(tile);
        } else if tile.rungs().any(is_chosen) {
            let mut ladder = Ladder::of(tile);
            let rules = ladder.rules.extract_if(.., |rule| is_chosen(rule)).collect();
            lifted.extend(Ladder { rules, otherwise: Vec::new() }.into_tiles());
            let mut rest = ladder.into_tiles();
            lift_from(&mut rest, ids, lifted);
            tiles.extend(rest);
        } else {
            if let Some(branch) = tile.branch_mut() {
                lift_from(&mut branch.then, ids, lifted);
                lift_from(&mut branch.otherwise, ids, lifted);
            }
            tiles.push(tile);
        }
    }
}

impl Program {
    /// The rules of the ladder that the tile stands in, from the top. Any other tile is alone in it.
    pub fn ladder_around(&self, id: TileId) -> Vec<TileId> {
        // A ladder's top comes before its other rules in reading order.
        let top = self.tiles().map(|(_, tile)| tile).find(|tile| tile.rungs().any(|rung| rung.id == id));
        top.into_iter().flat_map(Tile::rungs).map(|rung| rung.id).collect()
    }

    /// Takes tiles out, each rule by itself. The rules that stay close up.
    pub fn lift(&mut self, ids: &[TileId]) -> Vec<Tile> {
        let ids = ids.iter().copied().collect();
        let mut lifted = Vec::new();
        for routine in &mut self.routines {
            lift_from(&mut routine.tiles, &ids, &mut lifted);
        }
        lifted
    }

    /// The place of the first of these tiles, which stays valid when they are lifted.
    pub fn place_of(&self, ids: &[TileId]) -> Option<TilePlace> {
        let (_, gap) = self.first_gap(ids)?;
        let first = self.list(gap.list)?.get(gap.index)?.id;
        let rules = self.ladder_around(first);
        let (above, below) = rules.split_at(rules.iter().position(|&rule| rule == first)?);
        let next_that_stays = below.iter().find(|rule| !ids.contains(rule));
        Some(match (above.last(), next_that_stays) {
            (Some(&previous), _) => TilePlace::Below(previous),
            (None, Some(&next)) => TilePlace::Above(next),
            (None, None) => gap.into(),
        })
    }

    pub fn place_after(&self, id: TileId) -> Option<TilePlace> {
        if self.ladder_around(id).len() > 1 { Some(TilePlace::Below(id)) } else { self.gap_after(id).map(Into::into) }
    }

    /// The gap before the ladder that the tile stands in.
    fn ladder_gap(&self, id: TileId) -> Result<Gap> {
        self.ladder_around(id).first().and_then(|&top| self.gap_before(top)).ok_or_else(gone)
    }

    pub fn gap_after_ladder(&self, id: TileId) -> Result<Gap> {
        self.ladder_gap(id).map(|gap| Gap { index: gap.index + 1, ..gap })
    }

    /// Takes out the whole ladder of a rule. Gives its gap, and the rule's index in it.
    fn take_ladder(&mut self, rule: TileId) -> Result<(Gap, Ladder, usize)> {
        let gap = self.ladder_gap(rule)?;
        let ladder = Ladder::of(self.list_mut(gap.list)?.remove(gap.index));
        let index = ladder.rules.iter().position(|own| own.id == rule).ok_or_else(gone)?;
        Ok((gap, ladder, index))
    }

    /// Gives the ids to select: each tile's, and those of the rules below it.
    pub fn put(&mut self, place: TilePlace, tiles: Vec<Tile>) -> Result<Vec<TileId>> {
        let ids = tiles.iter().flat_map(Tile::rungs).map(|rung| rung.id).collect();
        let has_no_last_else =
            |tile: &Tile| tile.rungs().last().and_then(Tile::branch).is_some_and(|branch| branch.otherwise.is_empty());
        match place {
            TilePlace::Above(rule) | TilePlace::Below(rule) if tiles.iter().all(has_no_last_else) => {
                let (gap, mut ladder, index) = self.take_ladder(rule)?;
                let index = if place == TilePlace::Above(rule) { index } else { index + 1 };
                ladder.rules.splice(index..index, tiles.into_iter().flat_map(|tile| Ladder::of(tile).rules));
                self.insert(gap, ladder.into_tiles())?
            }
            TilePlace::Above(rule) => self.insert(self.ladder_gap(rule)?, tiles)?,
            TilePlace::Below(rule) => self.insert(self.gap_after_ladder(rule)?, tiles)?,
            TilePlace::Gap(gap) => self.insert(gap, tiles)?,
        };
        Ok(ids)
    }

    pub fn move_tiles(&mut self, ids: &[TileId], place: TilePlace) -> Result<()> {
        let into_itself = || Error::new("An If cannot go into its own arm.");
        match place {
            TilePlace::Above(rule) | TilePlace::Below(rule) if ids.contains(&rule) => {}
            TilePlace::Above(rule) | TilePlace::Below(rule) => {
                let tiles = self.lift(ids);
                if walk(&tiles).any(|tile| tile.id == rule) {
                    return Err(into_itself());
                }
                self.put(place, tiles)?;
            }
            TilePlace::Gap(gap) => {
                // A marker holds the gap, whose index lifting may change.
                let marker = self.insert(gap, vec![TileKind::Pass.into()])?;
                let tiles = self.lift(ids);
                let (_, gap) = self.first_gap(&marker).ok_or_else(into_itself)?;
                self.take(&marker);
                self.insert(gap, tiles)?;
            }
        }
        Ok(())
    }

    /// Moves tiles past their neighbour, whole. At the end of an arm they leave it; a rule stays in its ladder.
    pub fn shift(&mut self, ids: &[TileId], down: bool) -> Result<()> {
        let place = self.place_of(ids).ok_or_else(gone)?;
        let tiles = self.lift(ids);
        let step = |index: usize, last: usize| {
            let next = if down { Some(index + 1) } else { index.checked_sub(1) };
            next.filter(|&next| next <= last)
        };
        let next = match place {
            TilePlace::Above(rule) | TilePlace::Below(rule) => {
                let rules = self.ladder_around(rule);
                let index = rules.iter().position(|&own| own == rule).ok_or_else(gone)?;
                let index = if place == TilePlace::Above(rule) { index } else { index + 1 };
                match step(index, rules.len()) {
                    Some(0) => TilePlace::Above(rules[0]),
                    Some(next) => TilePlace::Below(rules[next - 1]),
                    None => place,
                }
            }
            TilePlace::Gap(gap) => match (step(gap.index, self.list(gap.list).ok_or_else(gone)?.len()), gap.list) {
                (Some(index), _) => Gap { index, ..gap }.into(),
                (None, TileList::Arm(owner, _)) if down => self.gap_after_ladder(owner)?.into(),
                (None, TileList::Arm(owner, _)) => self.ladder_gap(owner)?.into(),
                (None, TileList::Routine(_)) => place,
            },
        };
        self.put(next, tiles).map(drop)
    }

    /// Moves tiles to the next or the previous gap in reading order, so into and out of arms too.
    pub fn nudge(&mut self, ids: &[TileId], forward: bool) -> Result<()> {
        let Some(TilePlace::Gap(here)) = self.place_of(ids) else { return self.shift(ids, forward) };
        let (routine, _) = self.first_gap(ids).ok_or_else(gone)?;
        let tiles = self.lift(ids);
        let mut gaps: Vec<Gap> = self.gaps_in(routine).into_iter().map(|(gap, _)| gap).collect();
        if !forward {
            gaps.reverse();
        }
        let mut onward = gaps.into_iter().skip_while(|&gap| gap != here).skip(1);
        let next = onward.find(|&gap| !self.is_between_rungs(gap));
        self.insert(next.unwrap_or(here), tiles).map(drop)
    }

    fn is_between_rungs(&self, gap: Gap) -> bool {
        let TileList::Arm(owner, Arm::Else) = gap.list else { return false };
        self.tile(owner).and_then(Tile::branch).and_then(Branch::next_rung).is_some()
    }

    /// The copies follow the last of the originals.
    pub fn duplicate(&mut self, ids: &[TileId]) -> Result<Vec<TileId>> {
        self.add_variants(ids, |tiles| vec![tiles])
    }

    /// Puts the lists that `vary` makes of the tiles after them, each as copies that stand on their own.
    pub fn add_variants(
        &mut self,
        ids: &[TileId],
        vary: impl FnOnce(Vec<Tile>) -> Vec<Vec<Tile>>,
    ) -> Result<Vec<TileId>> {
        let originals = self.clone().lift(ids);
        let last = originals.last().ok_or_else(gone)?;
        let last_rule = last.rungs().last().unwrap_or(last).id;
        let is_part_of_a_ladder = self.ladder_around(last.id).len() > last.rungs().count();
        let mut place =
            if is_part_of_a_ladder { TilePlace::Below(last_rule) } else { self.gap_after_ladder(last.id)?.into() };
        let mut added = Vec::new();
        for variant in vary(originals) {
            let copies = self.copies(variant);
            added.extend(self.put(place, copies)?);
            let last = *added.last().ok_or_else(gone)?;
            place = if is_part_of_a_ladder { TilePlace::Below(last) } else { self.gap_after_ladder(last)?.into() };
        }
        Ok(added)
    }

    /// A rule in a ladder goes off by itself; any other tile with all that is in it.
    pub fn set_off(&mut self, id: TileId, is_off: bool) -> Result<()> {
        let is_in_a_ladder = self.ladder_around(id).len() > 1;
        let tile = self.tile_mut(id)?;
        tile.disabled = is_off;
        if let TileKind::If(branch) = &mut tile.kind {
            let must_spare_its_else = is_off && is_in_a_ladder && !branch.otherwise.is_empty();
            branch.set_bypassed(must_spare_its_else);
            tile.disabled &= !must_spare_its_else;
        }
        Ok(())
    }

    /// Makes a rule the `else if` of the one above it, or a rule of its own again.
    pub fn toggle_else_if(&mut self, id: TileId) -> Result<()> {
        let (gap, mut ladder, index) = self.take_ladder(id)?;
        if index > 0 {
            let above = Ladder { rules: ladder.rules.drain(..index).collect(), otherwise: Vec::new() };
            return self.insert(gap, [above.into_tiles(), ladder.into_tiles()].concat()).map(drop);
        }
        let list = self.list(gap.list).ok_or_else(gone)?;
        let previous = list[..gap.index].last().filter(|tile| tile.branch().is_some());
        let previous = previous.ok_or_else(|| Error::new("An else if needs an If right above it."))?.id;
        let (gap, above, _) = self.take_ladder(previous)?;
        if !above.otherwise.is_empty() {
            return Err(Error::new("The rule above has an else arm already."));
        }
        ladder.rules.splice(0..0, above.rules);
        self.insert(gap, ladder.into_tiles()).map(drop)
    }

    /// Puts the tiles of an If's then arm in its place. Those of its else arm are not lost: they follow.
    pub fn unwrap_if(&mut self, id: TileId) -> Result<Vec<TileId>> {
        let (gap, taken) = self.take_run(&[id])?;
        let Some(Tile { kind: TileKind::If(mut branch), disabled, .. }) = taken.into_iter().next() else {
            return Err(Error::new("Only an If can be unwrapped."));
        };
        let is_off = disabled || branch.is_bypassed();
        for tile in &mut branch.then {
            tile.disabled |= is_off;
        }
        for tile in &mut branch.otherwise {
            tile.disabled |= disabled;
        }
        self.insert(gap, branch.otherwise)?;
        self.put(gap.into(), branch.then)
    }

    pub fn swap_arms(&mut self, id: TileId) -> Result<()> {
        let branch = self.branch_mut(id)?;
        if branch.is_bypassed() {
            return Err(Error::new("Switch the rule on first, or its then arm would start to play."));
        }
        std::mem::swap(&mut branch.then, &mut branch.otherwise);
        Ok(())
    }
}
