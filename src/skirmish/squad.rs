//! One squad on the map, and what it carries from attack to attack.

use std::sync::Arc;

use super::{AttackMethod, Points, Post};
use crate::battle::{Army, Side, Start};
use crate::problem::{Error, Problem, Result};
use crate::program::{Letter, Program, check};
use crate::rulebook::{Kind, Rulebook};
use crate::words::{keywords, quoted};

/// How far a squad moves in a turn.
pub const FULL_MOVE: u16 = 4;

keywords! {
    /// How far a squad is with its turn.
    #[derive(Default)]
    pub enum TurnState {
        #[default]
        Fresh = "fresh",
        /// It has switched formation, and may still move half as far.
        Reformed = "reformed",
        /// It has moved or turned, and may still attack.
        Moved = "moved",
        Done = "done",
    }
}

impl TurnState {
    pub fn steps_left(self) -> u16 {
        match self {
            Self::Fresh => FULL_MOVE,
            Self::Reformed => FULL_MOVE / 2,
            Self::Moved | Self::Done => 0,
        }
    }

    pub fn may_attack(self) -> bool {
        matches!(self, Self::Fresh | Self::Moved)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MapSquad {
    pub side: Side,
    pub name: String,
    pub post: Post,
    pub turn_state: TurnState,
    /// The squad as it defends: the command is its answer to attacks. The start
    /// gives every unit's health and mana, in the order of the units.
    pub army: Army,
    /// Edits to its program that are not in force, as they are unfinished or have errors.
    pub draft: Option<Arc<Program>>,
    kinds: Vec<UnitLimits>,
}

/// What a squad needs to know of a unit's kind.
#[derive(Clone, Copy, Debug, PartialEq)]
struct UnitLimits {
    health: i64,
    mana: i64,
    captain: bool,
}

/// What keeps a program off the map: its errors, and a cost over the budget.
pub fn objections(program: &Program, rulebook: &Rulebook) -> Vec<Problem> {
    let errors = check::problems(program, rulebook).into_iter().filter(Problem::is_error);
    errors.chain(program.over_budget(rulebook).map(Problem::error)).collect()
}

impl MapSquad {
    /// Units that `army`'s start leaves out are at full health and mana.
    pub fn new(side: Side, name: String, post: Post, mut army: Army, rulebook: &Rulebook) -> Result<Self> {
        Error::unless_clean(objections(&army.program, rulebook))?;
        let program = Arc::clone(&army.program);

        // No battle starts with a dead captain, but a squad that has left the map has one.
        let mut living = army.clone();
        living.start.health.retain(|(unit, health)| *health != 0 || program.unit_index(unit).is_none());
        Error::unless_clean(living.problems(rulebook))?;

        let limits =
            |kind: &Kind| UnitLimits { health: kind.health.into(), mana: kind.mana.into(), captain: kind.captain };
        let kinds: Vec<UnitLimits> =
            program.units.iter().filter_map(|unit| rulebook.kind(&unit.kind)).map(limits).collect();
        let filled = |given: &[(String, i64)], full: fn(&UnitLimits) -> i64| {
            let value = |name: &str| given.iter().find(|(own, _)| own == name).map(|&(_, value)| value);
            let units = program.units.iter().zip(&kinds);
            units.map(|(unit, kind)| (unit.name.clone(), value(&unit.name).unwrap_or(full(kind)))).collect()
        };
        army.start.health = filled(&army.start.health, |kind| kind.health);
        army.start.mana = filled(&army.start.mana, |kind| kind.mana);
        army.formation = army.starting_formation();
        army.path = None;
        Ok(Self { side, name, post, turn_state: TurnState::Fresh, army, draft: None, kinds })
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.army.program
    }

    pub fn formation(&self) -> Letter {
        self.army.formation.unwrap_or(Letter::A)
    }

    pub fn captain(&self) -> usize {
        self.kinds.iter().position(|kind| kind.captain).unwrap_or_default()
    }

    pub fn health(&self, unit: usize) -> i64 {
        self.army.start.health[unit].1
    }

    pub fn full_health(&self, unit: usize) -> i64 {
        self.kinds[unit].health
    }

    /// The health of all its units together.
    pub fn total_health(&self) -> Points {
        let left = self.army.start.health.iter().map(|&(_, health)| health).sum();
        Points { left, full: self.kinds.iter().map(|kind| kind.health).sum() }
    }

    pub fn captain_health(&self) -> Points {
        Points { left: self.health(self.captain()), full: self.full_health(self.captain()) }
    }

    /// It is on the map for as long as its captain lives.
    pub fn stands(&self) -> bool {
        self.health(self.captain()) > 0
    }

    /// Its commands, then the default attack.
    pub fn grid_methods(&self) -> impl Iterator<Item = AttackMethod> {
        let commands = self.program().commands().map(|routine| AttackMethod::Command(routine.name.clone()));
        commands.chain([AttackMethod::DefaultAttack])
    }

    /// Those on the grid, then auto-resolve.
    pub fn methods(&self) -> impl Iterator<Item = AttackMethod> {
        self.grid_methods().chain([AttackMethod::AutoResolve])
    }

    /// How it answers an attack.
    pub fn defence(&self) -> AttackMethod {
        self.army.command.clone().into()
    }

    pub fn has_command(&self, name: &str) -> bool {
        self.program().routine_named(name).is_some_and(|routine| routine.command)
    }

    /// The formations that it could switch to. A turned grid makes the current one a change too.
    pub fn other_formations(&self) -> impl Iterator<Item = Letter> {
        let letters = self.program().formations.iter().map(|formation| formation.letter);
        letters.filter(|&letter| letter != self.formation() || self.army.start.turn != 0)
    }

    pub(super) fn switch_formation(&mut self, letter: Letter) {
        self.army.formation = Some(letter);
        self.army.start.turn = 0;
    }

    pub(super) fn regain_mana(&mut self) {
        let Start { health, mana, .. } = &mut self.army.start;
        for (((_, mana), (_, health)), kind) in mana.iter_mut().zip(health).zip(&self.kinds) {
            *mana = (*mana + i64::from(*health > 0)).min(kind.mana);
        }
    }

    /// What keeps `program` from taking the place of this squad's.
    pub fn objections_to(&self, program: &Program, rulebook: &Rulebook) -> Vec<Problem> {
        if program.units == self.program().units {
            objections(program, rulebook)
        } else {
            vec![Problem::error(format!("the units of {} are fixed for the whole game", quoted(&self.name)))]
        }
    }

    /// Forgets the variables, defence and formation that the new program no longer has.
    pub fn reprogram(&mut self, program: Arc<Program>) {
        self.army.start.variables.retain(|(name, _)| program.variable_index(name).is_some());
        let same_routine = self.army.command.as_deref().and_then(|name| {
            let renamed = self.program().routine_named(name).and_then(|old| program.routine(old.id));
            program.routine_named(name).or(renamed)
        });
        self.army.command = same_routine.filter(|routine| routine.command).map(|routine| routine.name.clone());
        self.army.formation = self.army.formation.filter(|&letter| program.formation(letter).is_some());
        self.army.program = program;
        self.draft = None;
        self.army.formation = self.army.starting_formation();
    }
}
