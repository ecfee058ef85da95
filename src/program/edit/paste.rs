//! Taking a clip into a program. A name that means something else here is never merged with it.

use std::collections::{HashMap, HashSet};

use super::clip::{Renames, rename_in};
use super::{Clip, TilePlace};
use crate::problem::Result;
use crate::program::{
    ConditionId, GIVEN_UNIT, Letter, Name, Program, Routine, RoutineId, Tile, TileId, TileKind, walk, walk_mut,
};
use crate::words::{Keyword, free_name, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ClipSource {
    /// Its names mean here what they meant when it was copied.
    ThisProgram,
    Elsewhere,
}

#[derive(Debug, Default)]
pub struct Pasted {
    pub tiles: Vec<TileId>,
    /// A sentence for each name that had to change.
    pub remarks: Vec<String>,
}

/// For each of the clip's routines that is here already, by its id, the name that it has here.
type KnownRoutines = HashMap<RoutineId, String>;

fn give_fresh_ids(tiles: &mut [Tile]) {
    walk_mut(tiles, &mut |tile| {
        tile.id = TileId::fresh();
        if let Some(branch) = tile.branch_mut() {
            for circuit in branch.circuits_mut() {
                circuit.walk_mut(&mut |node| node.id = ConditionId::fresh());
            }
        }
    });
}

/// Each gets a name that is not `taken`, and takes it.
fn free_names<'a>(sort: Name, names: impl Iterator<Item = &'a str>, taken: &mut HashSet<String>) -> Renames {
    let mut renames = Renames::new();
    for name in names {
        let free = free_name(name, |name| taken.contains(name));
        taken.insert(free.clone());
        renames.insert((sort, name.to_owned()), free);
    }
    renames
}

fn kept_apart(sort: Name, old: &str, new: &str) -> String {
    format!("This program has another {sort} named {}, so the one that came along is {}.", quoted(old), quoted(new))
}

impl Program {
    /// A routine that the tiles call is reused if this program has the same one, and brought along if not.
    /// Variables and formations that it lacks are added.
    pub fn paste(&mut self, place: TilePlace, clip: &Clip, source: ClipSource) -> Result<Pasted> {
        let mut units = clip.unit_mapping(self);
        for (unit, stand_in) in clip.units.iter().zip(&mut units) {
            if source == ClipSource::ThisProgram && self.unit_index(&unit.name).is_some() {
                *stand_in = Some(unit.name.clone());
            }
        }
        let mut remarks = Vec::new();
        for (unit, stand_in) in clip.units.iter().zip(&units) {
            if let Some(stand_in) = stand_in.as_ref().filter(|&name| *name != unit.name) {
                remarks.push(format!("{} stands in for {}.", quoted(stand_in), quoted(&unit.name)));
            }
        }
        let renames = self.adopt_names(clip, &units, source, &mut remarks)?;
        let known = self.known_routines(clip, &renames, source);
        let tiles = self.adopt_tiles(clip, renames, &known, source, &mut remarks);
        Ok(Pasted { tiles: self.put(place, tiles)?, remarks })
    }

    /// Adds all the clip's routines, under free names. `units` is in the form of [`Clip::unit_mapping`].
    /// Gives a sentence for each name that had to change.
    pub fn import_routines(&mut self, clip: &Clip, units: &[Option<String>]) -> Result<Vec<String>> {
        let mut remarks = Vec::new();
        let renames = self.adopt_names(clip, units, ClipSource::Elsewhere, &mut remarks)?;
        self.adopt_tiles(clip, renames, &KnownRoutines::new(), ClipSource::Elsewhere, &mut remarks);
        Ok(remarks)
    }

    /// Copies of tiles that stand on their own in this program, whose other names they share.
    pub(super) fn copies(&self, mut tiles: Vec<Tile>) -> Vec<Tile> {
        let renames = free_names(Name::Label, walk(&tiles).filter_map(Tile::label), &mut self.labels());
        rename_in(&mut tiles, &renames);
        give_fresh_ids(&mut tiles);
        tiles
    }

    /// Adds the clip's variables, and gives the names that they and its units have here.
    fn adopt_names(
        &mut self,
        clip: &Clip,
        units: &[Option<String>],
        source: ClipSource,
        remarks: &mut Vec<String>,
    ) -> Result<Renames> {
        let mut renames = Renames::new();
        for (unit, stand_in) in clip.units.iter().zip(units) {
            if let Some(stand_in) = stand_in
                && unit.name != GIVEN_UNIT
            {
                renames.insert((Name::Unit, unit.name.clone()), stand_in.clone());
            }
        }
        for variable in &clip.variables {
            if source == ClipSource::ThisProgram && self.variable_index(&variable.name).is_some() {
                continue;
            }
            let name = self.add_variable_from(&variable.name, variable.start)?;
            if name != variable.name {
                remarks.push(kept_apart(Name::Variable, &variable.name, &name));
            }
            renames.insert((Name::Variable, variable.name.clone()), name);
        }
        Ok(renames)
    }

    /// A namesake counts only if it would read the same as the clip's routine once that has been taken in.
    fn known_routines(&self, clip: &Clip, renames: &Renames, source: ClipSource) -> KnownRoutines {
        let mut known = KnownRoutines::new();
        let mut namesakes: Vec<(&Routine, &Routine)> = Vec::new();
        for routine in &clip.routines {
            if source == ClipSource::ThisProgram
                && let Some(own) = self.routine(routine.id)
            {
                known.insert(routine.id, own.name.clone());
            } else if let Some(own) = self.routine_named(&routine.name) {
                known.insert(routine.id, own.name.clone());
                namesakes.push((routine, own));
            }
        }
        // One that differs gets a new name, which makes its callers differ in turn.
        loop {
            let mut all_renames = self.routine_and_label_names(clip, &known, source);
            all_renames.extend(renames.clone());
            let count = known.len();
            for (routine, own) in &namesakes {
                let mut tiles = routine.tiles.clone();
                rename_in(&mut tiles, &all_renames);
                if tiles != own.tiles {
                    known.remove(&routine.id);
                }
            }
            if known.len() == count {
                return known;
            }
        }
    }

    fn routine_and_label_names(&self, clip: &Clip, known: &KnownRoutines, source: ClipSource) -> Renames {
        let (here, brought): (Vec<&Routine>, Vec<&Routine>) =
            clip.routines.iter().partition(|routine| known.contains_key(&routine.id));
        let mut taken = self.routines.iter().map(|routine| routine.name.clone()).collect();
        let mut renames = free_names(Name::Routine, brought.iter().map(|routine| routine.name.as_str()), &mut taken);
        renames.extend(here.iter().map(|routine| ((Name::Routine, routine.name.clone()), known[&routine.id].clone())));

        let new_tiles = || walk(&clip.tiles).chain(brought.iter().flat_map(|routine| walk(&routine.tiles)));
        let mut labels = self.labels();
        if source == ClipSource::Elsewhere {
            labels.extend(self.tested_labels());
        }
        renames.extend(free_names(Name::Label, new_tiles().filter_map(Tile::label), &mut labels));
        if source == ClipSource::Elsewhere {
            let strays = clip.labels_left_behind();
            renames.extend(free_names(Name::Label, strays.iter().map(String::as_str), &mut labels));
        }
        renames
    }

    /// Adds the routines that are not `known`, and gives the clip's own tiles.
    fn adopt_tiles(
        &mut self,
        clip: &Clip,
        mut renames: Renames,
        known: &KnownRoutines,
        source: ClipSource,
        remarks: &mut Vec<String>,
    ) -> Vec<Tile> {
        renames.extend(self.routine_and_label_names(clip, known, source));
        if source == ClipSource::Elsewhere && !clip.labels_left_behind().is_empty() {
            remarks.push("A condition asks about an order that did not come along. Point it at one here.".to_owned());
        }
        let mut clip = clip.clone();
        clip.rename(&renames);
        for mut routine in clip.routines.into_iter().filter(|routine| !known.contains_key(&routine.id)) {
            let name = renames[&(Name::Routine, routine.name.clone())].clone();
            if name != routine.name {
                remarks.push(kept_apart(Name::Routine, &routine.name, &name));
            }
            self.settle_in(&mut routine.tiles);
            self.routines.push(Routine { id: RoutineId::fresh(), name, ..routine });
        }
        self.settle_in(&mut clip.tiles);
        clip.tiles
    }

    fn settle_in(&mut self, tiles: &mut [Tile]) {
        give_fresh_ids(tiles);
        for tile in walk(tiles) {
            if let TileKind::Formation(Some(word)) = &tile.kind
                && let Some(letter) = Letter::from_word(word)
            {
                self.add_formation(letter);
            }
        }
    }
}

impl Clip {
    /// The labels that it tests, and whose orders it does not hold.
    fn labels_left_behind(&self) -> Vec<String> {
        let tiles = || walk(&self.tiles).chain(self.routines.iter().flat_map(|routine| walk(&routine.tiles)));
        let mut seen: HashSet<String> = tiles().filter_map(Tile::label).map(str::to_owned).collect();
        let mut strays = Vec::new();
        for tile in tiles() {
            tile.names(|sort, name| {
                if sort == Name::Label && seen.insert(name.to_owned()) {
                    strays.push(name.to_owned());
                }
            });
        }
        strays
    }
}
