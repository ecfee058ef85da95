//! A player's program: a squad, its formations, variables, and routines made of tiles.
//!
//! Tiles refer to everything by name and may be unfinished, so that a broken program can still be
//! opened, edited and saved. [`check`] says whether one can be played.

mod caption;
mod carry_over;
pub mod check;
mod condition;
pub mod edit;
mod id;
mod names;
mod number;
mod outline;
mod sensor;
mod square;
mod tile;
mod tile_sort;
mod timing;
mod version;

pub use caption::{Caption, Wording};
pub use condition::{Condition, ConditionKind, Relation};
pub use id::{ConditionId, RoutineId, TileId};
pub use names::Name;
pub use number::{Number, Tally, UnitNumber};
pub use outline::outline;
pub use sensor::{EnemyState, LOOKING_WAYS, SensorField, SensorPhrases, SensorQuery, SensorSort, Subject};
pub use square::{Letter, Rotation, Square};
pub use tile::{Arm, Branch, Call, Change, Order, Tile, TileKind, Who, walk, walk_enabled, walk_mut};
pub use tile_sort::{TileFamily, TileSort};
pub use timing::Timing;
pub use version::format_version_of;

use crate::rulebook::{Kind, LinkedRulebook, Rulebook};

pub const MAX_UNITS: usize = 12;
pub const MAX_VARIABLES: usize = 32;
pub const MAX_LABELS: usize = 128;
pub const MAX_TILES: usize = 1000;
pub const MAX_ROUTINES: usize = 1000;
/// How deep Ifs, calls and conditions may nest in a program that runs.
pub const MAX_DEPTH: usize = 16;
/// How deep Ifs and conditions may nest in a file that opens.
pub const MAX_STORED_DEPTH: usize = 32;
/// How many tiles a routine may hold in a file that opens, disabled ones too.
pub const MAX_STORED_TILES: usize = 10_000;
/// How many sensors and gates an If may hold in a file that opens, loose ones too.
pub const MAX_STORED_NODES: usize = 2000;
pub const MAX_NUMBER: i64 = 9999;
/// What tiles call the unit that their routine was handed.
pub const GIVEN_UNIT: &str = "@";

/// A name that the player has picked, or `None` on an unfinished tile.
pub type Chosen = Option<String>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub name: String,
    pub author: String,
    pub description: String,
    pub rulebook: Option<LinkedRulebook>,
    pub units: Vec<Unit>,
    /// In letter order.
    pub formations: Vec<Formation>,
    pub variables: Vec<Variable>,
    pub routines: Vec<Routine>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub name: String,
    pub kind: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Formation {
    pub letter: Letter,
    pub squares: Vec<(String, Square)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    pub start: i64,
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub id: RoutineId,
    pub name: String,
    pub description: String,
    pub command: bool,
    pub tiles: Vec<Tile>,
}

impl Routine {
    pub fn new(name: impl Into<String>, command: bool, tiles: Vec<Tile>) -> Self {
        Self { id: RoutineId::fresh(), name: name.into(), description: String::new(), command, tiles }
    }
}

/// Ids are left out: a routine equals itself after saving and loading.
impl PartialEq for Routine {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
            && self.description == other.description
            && self.command == other.command
            && self.tiles == other.tiles
    }
}

impl Formation {
    pub fn square_of(&self, unit: &str) -> Option<Square> {
        self.squares.iter().find(|(name, _)| name == unit).map(|&(_, square)| square)
    }

    pub fn unit_on(&self, square: Square) -> Option<&str> {
        self.squares.iter().find(|&&(_, taken)| taken == square).map(|(name, _)| name.as_str())
    }
}

impl Program {
    pub fn unit_index(&self, name: &str) -> Option<usize> {
        self.units.iter().position(|unit| unit.name == name)
    }

    pub fn kind_of<'a>(&self, unit: &str, rulebook: &'a Rulebook) -> Option<&'a Kind> {
        rulebook.kind(&self.units[self.unit_index(unit)?].kind)
    }

    /// Their indices, in the order of `units`.
    pub fn units_of_kind(&self, kind: &str) -> impl Iterator<Item = usize> {
        (0..self.units.len()).filter(move |&index| self.units[index].kind == kind)
    }

    /// How often the call plays its routine.
    pub fn times_called(&self, call: &Call) -> usize {
        // A larger squad is refused anyway, and stopping keeps checks linear.
        let squad = self.units.iter().take(MAX_UNITS);
        call.each.as_ref().map_or(1, |kind| squad.filter(|unit| unit.kind == *kind).count())
    }

    pub fn variable_index(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name == name)
    }

    pub fn formation(&self, letter: Letter) -> Option<&Formation> {
        self.formations.iter().find(|formation| formation.letter == letter)
    }

    pub fn routine(&self, id: RoutineId) -> Option<&Routine> {
        self.routines.iter().find(|routine| routine.id == id)
    }

    pub fn routine_mut(&mut self, id: RoutineId) -> Option<&mut Routine> {
        self.routines.iter_mut().find(|routine| routine.id == id)
    }

    pub fn routine_named(&self, name: &str) -> Option<&Routine> {
        self.routines.iter().find(|routine| routine.name == name)
    }

    pub fn commands(&self) -> impl Iterator<Item = &Routine> {
        self.routines.iter().filter(|routine| routine.command)
    }

    /// Every tile, disabled ones too, with its routine.
    pub fn tiles(&self) -> impl Iterator<Item = (&Routine, &Tile)> {
        self.routines.iter().flat_map(|routine| walk(&routine.tiles).map(move |tile| (routine, tile)))
    }

    pub fn find(&self, id: TileId) -> Option<(&Routine, &Tile)> {
        self.tiles().find(|(_, tile)| tile.id == id)
    }

    pub fn tile(&self, id: TileId) -> Option<&Tile> {
        self.find(id).map(|(_, tile)| tile)
    }

    pub fn cost(&self, rulebook: &Rulebook) -> i64 {
        self.units.iter().filter_map(|unit| rulebook.kind(&unit.kind)).map(|kind| i64::from(kind.cost)).sum()
    }
}
