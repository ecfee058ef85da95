//! The small changes that the coach can make to a program.

use std::sync::Arc;

use crate::battle::Army;
use crate::problem::{Error, Result};
use crate::program::edit::Gap;
use crate::program::{Branch, ConditionKind, Letter, Name, Order, Program, Square, Tile, TileId, TileKind, Who};
use crate::rulebook::{Rulebook, Toward};

#[derive(Clone, Debug)]
pub(super) enum Tweak {
    /// To stand before the tile that now follows the gap.
    Move(TileId, Gap),
    /// An If trades places with the next rung of its else-if ladder.
    SwapRungs(TileId),
    /// An order gets another action or aim. So does `guard`, the If that asks whether it would succeed.
    Redirect {
        tile: TileId,
        order: Order,
        guard: Option<TileId>,
    },
    /// A call becomes another.
    Replace(TileId, TileKind),
    Guard(TileId, ConditionKind),
    Remove(TileId),
    /// A new order, inside an If where there is a `guard`.
    AddOrder {
        gap: Gap,
        order: Order,
        guard: Option<ConditionKind>,
    },
    /// The routine ends after this tile.
    ReturnAfter(TileId),
    Place(Letter, String, Square),
    Recruit(Recruitment),
    /// With the tiles that name it.
    Dismiss(String),
}

#[derive(Clone, Debug)]
pub(super) struct Recruitment {
    pub kind: String,
    pub letter: Letter,
    pub square: Square,
    /// The unit that is dismissed to make room.
    pub in_place_of: Option<String>,
    /// It gets a rule for its first action in each of these directions.
    pub aims: Vec<Toward>,
    /// Whether those rules come first in the command, or last.
    pub goes_first: bool,
}

/// What a tweak is about. The coach offers one change for each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Tile(TileId),
    Square(String),
    NewOrder(Option<String>),
    Recruit,
    Replacement,
    Dismissal,
}

impl Tweak {
    pub fn topic(&self) -> Topic {
        match self {
            Self::Move(tile, _)
            | Self::SwapRungs(tile)
            | Self::Redirect { tile, .. }
            | Self::Replace(tile, _)
            | Self::Guard(tile, _)
            | Self::Remove(tile)
            | Self::ReturnAfter(tile) => Topic::Tile(*tile),
            Self::AddOrder { order, .. } => Topic::NewOrder(unit_of(order).map(str::to_owned)),
            Self::Place(_, unit, _) => Topic::Square(unit.clone()),
            Self::Recruit(Recruitment { in_place_of: None, .. }) => Topic::Recruit,
            Self::Recruit(_) => Topic::Replacement,
            Self::Dismiss(_) => Topic::Dismissal,
        }
    }

    pub fn applied_to(&self, army: &Army, rulebook: &Rulebook) -> Result<Army> {
        let mut program = Program::clone(&army.program);
        match self {
            Self::Move(tile, gap) => program.move_tiles(&[*tile], (*gap).into())?,
            Self::SwapRungs(tile) => swap_rungs(program.branch_mut(*tile)?),
            Self::Redirect { tile, order, guard } => {
                program.change_kind(*tile, TileKind::Act(order.clone()))?;
                if let (Some(guard), Some(query)) = (guard, order.guard()) {
                    program.branch_mut(*guard)?.test = ConditionKind::from(query).into();
                }
            }
            Self::Replace(tile, kind) => program.change_kind(*tile, kind.clone())?,
            Self::Guard(tile, test) => {
                program.wrap_in_if(&[*tile], test.clone().into())?;
            }
            Self::Remove(tile) => {
                program.take(&[*tile]);
            }
            Self::AddOrder { gap, order, guard } => {
                program.insert(*gap, vec![rule(order.clone(), guard.clone())])?;
            }
            Self::ReturnAfter(tile) => {
                let gap = program.gap_after(*tile).ok_or_else(no_longer_fits)?;
                program.insert(gap, vec![TileKind::Return.into()])?;
            }
            Self::Place(letter, unit, square) => program.place(*letter, unit, *square)?,
            Self::Recruit(recruitment) => recruitment.carry_out(&mut program, army.command.as_deref(), rulebook)?,
            Self::Dismiss(unit) => dismiss(&mut program, unit)?,
        }
        Ok(Army { program: Arc::new(program), ..army.clone() })
    }
}

impl Recruitment {
    fn carry_out(&self, program: &mut Program, command: Option<&str>, rulebook: &Rulebook) -> Result<()> {
        if let Some(unit) = &self.in_place_of {
            dismiss(program, unit)?;
        }
        let index = program.recruit(rulebook.kind(&self.kind).ok_or_else(no_longer_fits)?, rulebook)?;
        let name = program.units[index].name.clone();
        program.place(self.letter, &name, self.square)?;
        let Some(command) = program.routines.iter_mut().find(|routine| Some(routine.name.as_str()) == command) else {
            return Ok(());
        };
        let rules = self.aims.iter().map(|&toward| {
            let order = Order { toward: unless_ahead(toward), ..Order::to(Who::Unit(name.clone())) };
            let guard = order.guard().map(ConditionKind::from);
            rule(order, guard)
        });
        let at = if self.goes_first { 0 } else { command.tiles.len() };
        command.tiles.splice(at..at, rules);
        Ok(())
    }
}

fn no_longer_fits() -> Error {
    Error::new("the change does not fit the program")
}

pub(super) fn unit_of(order: &Order) -> Option<&str> {
    match &order.who {
        Some(Who::Unit(unit)) => Some(unit),
        _ => None,
    }
}

/// Ahead goes without saying.
pub(super) fn unless_ahead(toward: Toward) -> Option<Toward> {
    (toward != Toward::Ahead).then_some(toward)
}

fn rule(order: Order, guard: Option<ConditionKind>) -> Tile {
    let order = Tile::from(TileKind::Act(order));
    match guard {
        Some(test) => TileKind::If(Branch::on(test, vec![order])).into(),
        None => order,
    }
}

fn swap_rungs(branch: &mut Branch) {
    let Branch { test, then, otherwise, .. } = branch;
    if let Some(next) = otherwise.first_mut().and_then(Tile::branch_mut) {
        std::mem::swap(test, &mut next.test);
        std::mem::swap(then, &mut next.then);
    }
}

fn dismiss(program: &mut Program, unit: &str) -> Result<()> {
    for routine in &mut program.routines {
        routine.tiles = without_unit(std::mem::take(&mut routine.tiles), unit);
    }
    program.delete(Name::Unit, program.unit_index(unit).ok_or_else(no_longer_fits)?)
}

/// An If that asks about the unit leaves its else arm behind, and one that the unit's going empties goes too.
fn without_unit(tiles: Vec<Tile>, unit: &str) -> Vec<Tile> {
    let mut kept = Vec::new();
    for mut tile in tiles {
        let names_it = tile.mentions(Name::Unit, unit);
        let Some(branch) = tile.branch_mut() else {
            if !names_it {
                kept.push(tile);
            }
            continue;
        };
        let was_empty = branch.then.is_empty() && branch.otherwise.is_empty();
        branch.then = without_unit(std::mem::take(&mut branch.then), unit);
        branch.otherwise = without_unit(std::mem::take(&mut branch.otherwise), unit);
        if names_it {
            let left_behind = std::mem::take(&mut branch.otherwise);
            if !tile.disabled {
                kept.extend(left_behind);
            }
        } else if was_empty || !branch.then.is_empty() || !branch.otherwise.is_empty() {
            kept.push(tile);
        }
    }
    kept
}
