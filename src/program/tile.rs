//! The tile tree.

use super::{Chosen, Condition, Number, Rotation, SensorQuery, SensorSort, TileId};
use crate::rulebook::{Phase, Toward};
use crate::words::keywords;

#[derive(Clone, Debug)]
pub struct Tile {
    pub id: TileId,
    pub kind: TileKind,
    pub note: String,
    pub disabled: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TileKind {
    Act(Order),
    Pass,
    Formation(Chosen),
    Turn(Option<Rotation>),
    If(Branch),
    Call(Call),
    Set(Change),
    Add(Change),
    Return,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Order {
    pub who: Option<Who>,
    pub action: Option<String>,
    pub toward: Option<Toward>,
    pub label: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Who {
    Unit(String),
    Next(String),
    All(String),
    Phase(Phase),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Branch {
    pub test: Condition,
    pub then: Vec<Tile>,
    pub otherwise: Vec<Tile>,
    /// Conditions that lie on the circuit without being wired in.
    pub loose: Vec<Condition>,
}

keywords! {
    pub enum Arm { Then = "then", Else = "else" }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub routine: Chosen,
    pub with: Option<String>,
    /// A kind: the routine is called once with each of the squad's units of it. Not together with `with`.
    pub each: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    pub variable: Chosen,
    pub value: Option<Number>,
}

impl Arm {
    pub fn taken(test: bool) -> Self {
        if test { Self::Then } else { Self::Else }
    }
}

impl Branch {
    pub fn on(test: impl Into<Condition>, then: Vec<Tile>) -> Self {
        Self { test: test.into(), then, ..Self::default() }
    }

    pub fn arm(&self, arm: Arm) -> &Vec<Tile> {
        match arm {
            Arm::Then => &self.then,
            Arm::Else => &self.otherwise,
        }
    }

    pub fn arm_mut(&mut self, arm: Arm) -> &mut Vec<Tile> {
        match arm {
            Arm::Then => &mut self.then,
            Arm::Else => &mut self.otherwise,
        }
    }

    /// The test, then the loose conditions.
    pub fn circuits(&self) -> impl Iterator<Item = &Condition> {
        std::iter::once(&self.test).chain(&self.loose)
    }

    pub fn circuits_mut(&mut self) -> impl Iterator<Item = &mut Condition> {
        std::iter::once(&mut self.test).chain(&mut self.loose)
    }

    /// The sensors and gates of all its circuits.
    pub fn node_count(&self) -> usize {
        self.circuits().flat_map(Condition::walk).count()
    }

    /// The next rung of an else-if ladder: an If that is all there is in the else arm.
    pub fn next_rung(&self) -> Option<(&Tile, &Self)> {
        match self.otherwise.as_slice() {
            [only] => Some((only, only.branch()?)),
            _ => None,
        }
    }
}

impl Order {
    pub fn to(who: Who) -> Self {
        Self { who: Some(who), ..Self::default() }
    }

    /// The sensor that says whether it would succeed. Only an order to one unit has one.
    pub fn guard(&self) -> Option<SensorQuery> {
        let Some(Who::Unit(unit)) = &self.who else { return None };
        let about_unit = SensorQuery::about(SensorSort::WouldSucceed, unit);
        Some(SensorQuery { action: self.action.clone(), toward: self.toward, ..about_unit })
    }
}

impl Call {
    /// It hands the routine nobody.
    pub fn to(routine: &str) -> Self {
        Self { routine: Some(routine.to_owned()), ..Self::default() }
    }
}

impl From<TileKind> for Tile {
    fn from(kind: TileKind) -> Self {
        Self { id: TileId::fresh(), kind, note: String::new(), disabled: false }
    }
}

/// Ids are left out: a tile equals itself after saving and loading.
impl PartialEq for Tile {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.note == other.note && self.disabled == other.disabled
    }
}

impl Tile {
    pub fn branch(&self) -> Option<&Branch> {
        match &self.kind {
            TileKind::If(branch) => Some(branch),
            _ => None,
        }
    }

    pub fn branch_mut(&mut self) -> Option<&mut Branch> {
        match &mut self.kind {
            TileKind::If(branch) => Some(branch),
            _ => None,
        }
    }

    pub fn order(&self) -> Option<&Order> {
        match &self.kind {
            TileKind::Act(order) => Some(order),
            _ => None,
        }
    }

    pub fn label(&self) -> Option<&str> {
        self.order()?.label.as_deref()
    }

    /// The name of the routine that this tile calls.
    pub fn callee(&self) -> Option<&str> {
        match &self.kind {
            TileKind::Call(call) => call.routine.as_deref(),
            _ => None,
        }
    }

    /// How deep Ifs nest here, disabled ones too.
    pub fn depth(&self) -> usize {
        let Some(branch) = self.branch() else { return 0 };
        let inside = branch.then.iter().chain(&branch.otherwise);
        1 + inside.map(Self::depth).max().unwrap_or(0)
    }
}

/// Every tile in reading order: an If, its then arm, its else arm.
pub fn walk(tiles: &[Tile]) -> impl Iterator<Item = &Tile> {
    walk_where(tiles, |_| true)
}

/// As [`walk`], without disabled tiles and what is in them.
pub fn walk_enabled(tiles: &[Tile]) -> impl Iterator<Item = &Tile> {
    walk_where(tiles, |tile| !tile.disabled)
}

fn walk_where(tiles: &[Tile], keep: fn(&Tile) -> bool) -> impl Iterator<Item = &Tile> {
    let mut lists = vec![tiles.iter()];
    std::iter::from_fn(move || {
        loop {
            let Some(tile) = lists.last_mut()?.find(|tile| keep(tile)) else {
                lists.pop();
                continue;
            };
            if let Some(branch) = tile.branch() {
                lists.extend([branch.otherwise.iter(), branch.then.iter()]);
            }
            return Some(tile);
        }
    })
}

pub fn walk_mut(tiles: &mut [Tile], visit: &mut impl FnMut(&mut Tile)) {
    for tile in tiles {
        visit(tile);
        if let Some(branch) = tile.branch_mut() {
            walk_mut(&mut branch.then, visit);
            walk_mut(&mut branch.otherwise, visit);
        }
    }
}
