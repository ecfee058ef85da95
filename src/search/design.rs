//! A squad and a list of rules, in a form that is easy to change. `write` turns it into a program.

use crate::program::{EnemyState, Relation, Rotation, SensorSort, Square, Tally, UnitNumber};
use crate::rulebook::{Phase, Rulebook, Toward};

#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// The captain comes first.
    pub(super) recruits: Vec<Recruit>,
    pub(super) rules: Vec<Rule>,
    /// Whether each beat starts again from the first rule, in place of going on from the last.
    pub(super) starts_over: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Recruit {
    /// Rules name it by this, which survives the dismissal of others.
    pub tag: u8,
    /// An index into the rulebook.
    pub kind: usize,
    /// In formations A and B.
    pub squares: [Square; 2],
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rule {
    /// All must hold.
    pub clues: Vec<Clue>,
    /// Whether an order plays only if it would succeed.
    pub is_guarded: bool,
    pub effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Effect {
    /// With no `toward`, each way that the action takes is tried in turn.
    Order {
        to: Addressee,
        action: usize,
        toward: Option<Toward>,
    },
    Pass,
    Return,
    /// An index into [`Recruit::squares`].
    Form(usize),
    Turn(Rotation),
    SetCounter(i64),
    AddToCounter(i64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Addressee {
    Recruit(u8),
    Next(usize),
    All(usize),
    Phase(Phase),
    /// The rule is written out for each unit of the kind.
    Each(usize),
    /// The rule is written out for each unit whose first action strikes, the hardest hitter first.
    EachStriker,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Clue {
    pub question: Inquiry,
    pub is_negated: bool,
}

/// Those about a unit are about the one that the rule orders, or else the captain, looking the way it aims.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Inquiry {
    SeesKind(usize),
    SeesState(EnemyState),
    /// Whether the enemy's captain stands in the lane that it aims at, in sight or not.
    FacesCaptain,
    Sensor(SensorSort),
    /// About another unit.
    SensorOn(SensorSort, u8),
    LastSucceeded,
    OfUnit(UnitNumber, Relation, i64),
    CaptainsHealth(Relation, i64),
    Tally(Tally, Relation, i64),
    Counter(Relation, i64),
}

impl Rule {
    pub fn plain(effect: Effect, is_guarded: bool) -> Self {
        Self { clues: Vec::new(), is_guarded, effect }
    }
}

impl Design {
    pub(super) fn recruit(&self, tag: u8) -> Option<&Recruit> {
        self.recruits.iter().find(|recruit| recruit.tag == tag)
    }

    pub(super) fn cost(&self, rulebook: &Rulebook) -> i32 {
        self.recruits.iter().map(|recruit| rulebook.kinds[recruit.kind].cost).sum()
    }

    pub(super) fn count_of(&self, kind: usize) -> usize {
        self.recruits.iter().filter(|recruit| recruit.kind == kind).count()
    }

    /// With the rules that speak of it.
    pub(super) fn dismiss(&mut self, index: usize) {
        let Recruit { tag, kind, .. } = self.recruits.remove(index);
        let was_last_of_kind = self.count_of(kind) == 0;
        self.rules.retain(|rule| match rule.effect {
            Effect::Order { to: Addressee::Recruit(own), .. } => own != tag,
            Effect::Order { to: Addressee::Next(own) | Addressee::All(own) | Addressee::Each(own), .. } => {
                own != kind || !was_last_of_kind
            }
            _ => true,
        });
        for rule in &mut self.rules {
            rule.clues.retain(|clue| !matches!(clue.question, Inquiry::SensorOn(_, own) if own == tag));
        }
    }
}
