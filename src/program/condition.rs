//! What an If asks: sensors and comparisons, wired through gates.

use super::{ConditionId, Number, SensorQuery, SensorSort};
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
    Sensor(SensorQuery),
    Compare(Option<Number>, Option<Relation>, Option<Number>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Not(Box<Condition>),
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
        match self {
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::AtLeast => "≥",
            Self::Greater => ">",
        }
    }
}

impl From<SensorQuery> for ConditionKind {
    fn from(query: SensorQuery) -> Self {
        Self::Sensor(query)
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

    pub fn unit_is(sort: SensorSort, unit: &str) -> Self {
        SensorQuery::about(sort, unit).into()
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
        let mut first = Some(self);
        let mut waiting = Vec::new();
        std::iter::from_fn(move || {
            let next = first.take().or_else(|| waiting.pop())?;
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
