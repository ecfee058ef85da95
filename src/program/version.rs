//! The oldest version of the file formats that can hold some tiles. Files are written in that one, so that
//! older builds open all that they can play.

use super::{Condition, ConditionKind, Number, Program, Tile, TileKind, walk};

const FIRST: u32 = 1;

impl Program {
    /// Of its tiles alone; its rulebook has a say of its own.
    pub fn format_version(&self) -> u32 {
        self.routines.iter().map(|routine| format_version_of(&routine.tiles)).fold(FIRST, u32::max)
    }
}

/// Disabled tiles and loose conditions count, as they are written too.
pub fn format_version_of(tiles: &[Tile]) -> u32 {
    walk(tiles).map(|tile| of_tile(&tile.kind)).fold(FIRST, u32::max)
}

fn of_tile(tile: &TileKind) -> u32 {
    match tile {
        TileKind::If(branch) => branch.circuits().flat_map(Condition::walk).map(of_node).fold(FIRST, u32::max),
        TileKind::Set(change) | TileKind::Add(change) => of_number(&change.value),
        TileKind::Call(call) if call.each.is_some() => 2,
        _ => tile.sort().description().format_version,
    }
}

fn of_node(node: &Condition) -> u32 {
    match &node.kind {
        ConditionKind::Sensor(query) => query.format_version(),
        ConditionKind::Compare(left, _, right) => of_number(left).max(of_number(right)),
        _ => FIRST,
    }
}

fn of_number(number: &Option<Number>) -> u32 {
    number.as_ref().map_or(FIRST, Number::format_version)
}
