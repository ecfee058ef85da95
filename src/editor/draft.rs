//! What is being edited, and how much of it may be.

use crate::battle::Battle;

/// What the player may not change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Locks {
    pub opponent: bool,
    /// The flank, rounds, seed and rolls.
    pub terms: bool,
    pub squad: SquadLock,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum SquadLock {
    #[default]
    Free,
    /// The units are given, and their squares are not.
    Placeable,
    Fixed,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Allowance {
    pub budget: Option<i64>,
    pub tiles: Option<u32>,
}

/// Stands for one open document. The app knows its file and what was last saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DocumentId(pub u64);

/// The files behind a battle. They are part of each undo step, as picking an opponent changes them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backing {
    None,
    Programs([DocumentId; 2]),
    Battle(DocumentId),
}

impl Backing {
    pub fn are_programs(self) -> bool {
        matches!(self, Self::Programs(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub battle: Battle,
    pub backing: Backing,
}
