//! A tile or a condition that is on offer. It changes the program only once it is chosen.

use crate::problem::Result;
use crate::program::edit::Gate;
use crate::program::{Branch, Call, Change, ConditionKind, Letter, Order, Program, Routine, Tile, TileId, TileKind};
use crate::words::Keyword;

#[derive(Clone, Debug)]
pub enum TestOffer {
    Plain(ConditionKind),
    /// The order gets a label only once this is chosen.
    Succeeded(TileId),
    Gate(Gate, Vec<TestOffer>),
}

#[derive(Clone, Debug)]
pub enum Offer {
    /// A call, Set, Add or Form with nothing chosen makes the routine, variable or formation that it needs.
    Tile(TileKind),
    Rule {
        test: TestOffer,
        then: Vec<Offer>,
        otherwise: Vec<Offer>,
    },
}

impl From<ConditionKind> for TestOffer {
    fn from(kind: ConditionKind) -> Self {
        Self::Plain(kind)
    }
}

impl TestOffer {
    pub fn make(self, program: &mut Program) -> Result<ConditionKind> {
        match self {
            Self::Plain(kind) => Ok(kind),
            Self::Succeeded(order) => Ok(ConditionKind::Succeeded(Some(program.label_for(order)?))),
            Self::Gate(gate, inputs) => {
                let inputs = inputs.into_iter().map(|input| input.make(program).map(Into::into));
                Ok(gate.over(inputs.collect::<Result<_>>()?))
            }
        }
    }

    pub fn likeness(&self) -> ConditionKind {
        match self {
            Self::Plain(kind) => kind.clone(),
            Self::Succeeded(_) => ConditionKind::Succeeded(None),
            Self::Gate(gate, inputs) => gate.over(inputs.iter().map(|input| input.likeness().into()).collect()),
        }
    }
}

impl Offer {
    /// An If with empty arms.
    pub fn when(test: TestOffer) -> Self {
        Self::Rule { test, then: Vec::new(), otherwise: Vec::new() }
    }

    /// The order in an If that asks whether it would succeed, where there is such a sensor.
    pub fn guarded(order: Order) -> Self {
        let guard = order.guard();
        let order = Self::Tile(TileKind::Act(order));
        match guard {
            Some(guard) => {
                Self::Rule { test: TestOffer::Plain(guard.into()), then: vec![order], otherwise: Vec::new() }
            }
            None => order,
        }
    }

    pub fn make(self, program: &mut Program) -> Result<TileKind> {
        let mut kind = match self {
            Self::Tile(kind) => kind,
            Self::Rule { test, then, otherwise } => TileKind::If(Branch {
                test: test.make(program)?.into(),
                then: Self::make_all(then, program)?,
                otherwise: Self::make_all(otherwise, program)?,
                loose: Vec::new(),
            }),
        };
        match &mut kind {
            TileKind::Call(Call { routine: routine @ None, .. }) => {
                *routine = Some(program.add_routine(Routine::new("Routine", false, Vec::new())).name.clone());
            }
            TileKind::Set(Change { variable: variable @ None, .. })
            | TileKind::Add(Change { variable: variable @ None, .. }) => {
                *variable = Some(program.add_variable("count")?);
            }
            TileKind::Formation(letter @ None) => {
                let free = Letter::ALL.iter().copied().find(|&letter| program.formation(letter).is_none());
                let free = free.unwrap_or(Letter::B);
                program.add_formation(free);
                *letter = Some(free.to_string());
            }
            _ => {}
        }
        Ok(kind)
    }

    pub fn make_all(offers: Vec<Self>, program: &mut Program) -> Result<Vec<Tile>> {
        offers.into_iter().map(|offer| offer.make(program).map(Tile::from)).collect()
    }

    /// As it would look, near enough for a ghost, an icon or a preview.
    pub fn likeness(&self) -> TileKind {
        let likenesses = |offers: &[Self]| offers.iter().map(|offer| offer.likeness().into()).collect();
        match self {
            Self::Tile(kind) => kind.clone(),
            Self::Rule { test, then, otherwise } => TileKind::If(Branch {
                otherwise: likenesses(otherwise),
                ..Branch::on(test.likeness(), likenesses(then))
            }),
        }
    }
}
