//! What an If asks, and the numbers that it and variables can read.

use super::{Chosen, ConditionId};
use crate::rulebook::Toward;
use crate::words::keywords;

#[derive(Clone, Debug)]
pub struct Condition {
    pub id: ConditionId,
    pub kind: ConditionKind,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum ConditionKind {
    #[default]
    Unchosen,
    /// Of the order with this label, or of the latest timed tile.
    Succeeded(Option<String>),
    /// `action` goes with [`Status::CanCast`] alone.
    Is {
        status: Status,
        subject: Option<Subject>,
        action: Option<String>,
    },
    Sees(Sight),
    Flanking,
    Compare(Option<Number>, Option<Relation>, Option<Number>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Not(Box<Condition>),
}

keywords! {
    pub enum Status { Alive = "alive", Ready = "ready", CanCast = "can_cast", Clear = "clear" }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    Unit(String),
    Any(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    pub unit: Chosen,
    pub toward: Option<Toward>,
    pub kind: Option<String>,
}

keywords! {
    pub enum Relation { Less = "<", AtMost = "<=", Equal = "==", Unequal = "!=", AtLeast = ">=", Greater = ">" }
}

impl Relation {
    #[inline]
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }

    pub fn sign(self) -> &'static str {
        ["<", "≤", "=", "≠", "≥", ">"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Constant(i64),
    Tally(Tally),
    Variable(Chosen),
    EnemiesOf(Chosen),
    OfUnit(UnitNumber, Chosen),
}

keywords! {
    /// A number that the battle keeps.
    pub enum Tally {
        Enemies = "enemies",
        Allies = "allies",
        EnemyCaptainHealth = "enemy_captain_health",
        EnemyCaptainLane = "enemy_captain_lane",
        Round = "round",
        Beat = "beat",
        Kills = "kills",
    }
}

keywords! {
    pub enum UnitNumber {
        Health = "health",
        Mana = "mana",
        Lane = "lane",
        Distance = "distance",
        TargetHealth = "target_health",
    }
}

impl From<ConditionKind> for Condition {
    fn from(kind: ConditionKind) -> Self {
        Self { id: ConditionId::fresh(), kind }
    }
}

impl Default for Condition {
    fn default() -> Self {
        ConditionKind::Unchosen.into()
    }
}

/// Ids are left out: a condition equals itself after saving and loading.
impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

impl ConditionKind {
    pub fn is_gate(&self) -> bool {
        matches!(self, Self::And(_) | Self::Or(_) | Self::Not(_))
    }

    pub fn unit_is(status: Status, unit: &str) -> Self {
        Self::Is { status, subject: Some(Subject::Unit(unit.to_owned())), action: None }
    }
}

impl Condition {
    pub fn is_unchosen(&self) -> bool {
        self.kind == ConditionKind::Unchosen
    }

    pub fn inputs(&self) -> &[Self] {
        match &self.kind {
            ConditionKind::And(inputs) | ConditionKind::Or(inputs) => inputs,
            ConditionKind::Not(input) => std::slice::from_ref(input),
            _ => &[],
        }
    }

    pub fn inputs_mut(&mut self) -> &mut [Self] {
        match &mut self.kind {
            ConditionKind::And(inputs) | ConditionKind::Or(inputs) => inputs,
            ConditionKind::Not(input) => std::slice::from_mut(input),
            _ => &mut [],
        }
    }

    pub fn depth(&self) -> usize {
        1 + self.inputs().iter().map(Self::depth).max().unwrap_or(0)
    }

    /// This condition and all that feed it, each gate before its inputs.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.inputs().iter().rev());
            Some(next)
        })
    }

    pub fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        for input in self.inputs_mut() {
            input.walk_mut(visit);
        }
    }

    pub fn find_mut(&mut self, id: ConditionId) -> Option<&mut Self> {
        if self.id == id { Some(self) } else { self.inputs_mut().iter_mut().find_map(|input| input.find_mut(id)) }
    }
}
