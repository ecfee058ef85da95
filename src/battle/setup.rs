//! A battle as files and players describe it.

use std::ops::{Index, IndexMut};
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use crate::problem::Problem;
use crate::program::{Letter, MAX_NUMBER, Program, check};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{keywords, quoted, suggestion};

pub const MAX_ROUNDS: u32 = 100;

keywords! {
    /// One of the two squads.
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    #[non_exhaustive]
    pub enum Side {
        /// The attacker.
        Blue = "blue",
        /// The defender.
        Red = "red",
    }
}

keywords! {
    /// Where Red is attacked from.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Flank {
        /// Both sides play from the first round.
        #[default]
        Front = "front",
        /// Red's left edge faces Blue in round 1, and Red plays no tiles in it.
        Left = "left",
        /// As `Left`, with Red's last row.
        Rear = "rear",
        /// As `Left`, with Red's right edge.
        Right = "right",
    }
}

keywords! {
    /// How damage is drawn from its range.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Rolls {
        /// Evenly, by the seed, and with luck.
        #[default]
        Random = "random",
        /// Always the least, and never lucky.
        Min = "min",
        /// Always the most, and never lucky.
        Max = "max",
    }
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Blue, Self::Red];

    #[inline]
    pub(crate) fn other(self) -> Self {
        if self == Self::Blue { Self::Red } else { Self::Blue }
    }

    pub(crate) fn title(self) -> &'static str {
        ["Blue", "Red"][self]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

impl Flank {
    pub(crate) fn quarters_right(self) -> u8 {
        self as u8
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Battle {
    pub armies: [Army; 2],
    /// The one in force, wherever it came from.
    pub rulebook: LinkedRulebook,
    pub from: Flank,
    pub rounds: u32,
    pub seed: u64,
    pub rolls: Rolls,
    /// One for each round, and then from the start again. With none, they come from the seed.
    pub drifts: Vec<i8>,
}

/// One side of a battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Army {
    pub program: Arc<Program>,
    /// The file that the program came from, unless it was written in place.
    pub path: Option<PathBuf>,
    /// `None` plays the default attack.
    pub command: Option<String>,
    pub formation: Option<Letter>,
    pub start: Start,
}

/// What a squad brings from earlier fights.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Start {
    pub health: Vec<(String, i64)>,
    pub mana: Vec<(String, i64)>,
    pub variables: Vec<(String, i64)>,
    /// Quarters to the right.
    pub turn: u8,
}

impl Army {
    /// Plays the program's first command.
    pub fn new(program: impl Into<Arc<Program>>) -> Self {
        let program = program.into();
        let command = program.commands().next().map(|routine| routine.name.clone());
        Self { program, path: None, command, formation: None, start: Start::default() }
    }

    pub fn starting_formation(&self) -> Option<Letter> {
        self.formation.or(self.program.formations.first().map(|formation| formation.letter))
    }

    /// Its file, or else its program's name, for messages.
    pub fn name(&self) -> String {
        self.path.as_deref().map_or_else(|| quoted(&self.program.name), crate::words::printable_path)
    }

    /// What messages call this side.
    fn place(&self, side: Side) -> String {
        let name = self.name();
        format!("{} ({name})", side.title())
    }

    /// What is wrong with the command, formation and start, apart from the program itself.
    pub fn problems(&self, rulebook: &Rulebook) -> Vec<Problem> {
        let program = &self.program;
        let mut causes = Vec::new();
        if let Some(name) = &self.command {
            match program.routine_named(name) {
                Some(routine) if routine.command => {}
                Some(_) => {
                    causes.push(format!("routine {} is not marked as a command, so it cannot be played", quoted(name)))
                }
                None => causes.push(format!(
                    "there is no command {}{}",
                    quoted(name),
                    suggestion(name, program.commands().map(|routine| routine.name.as_str()))
                )),
            }
        }
        if let Some(letter) = self.formation.filter(|&letter| program.formation(letter).is_none()) {
            causes.push(format!("there is no formation {letter} to start in"));
        }
        self.start_faults(rulebook, &mut causes);
        causes.into_iter().map(Problem::error).collect()
    }

    fn start_faults(&self, rulebook: &Rulebook, causes: &mut Vec<String>) {
        let program = &self.program;
        // Longer lists must hold a fault among these entries, and reading them all would be quadratic.
        const ENOUGH: usize = 40;
        for (what, values) in [("health", &self.start.health), ("mana", &self.start.mana)] {
            for (unit, value) in values.iter().take(ENOUGH) {
                if program.unit_index(unit).is_none() {
                    let hint = suggestion(unit, program.units.iter().map(|unit| unit.name.as_str()));
                    causes.push(format!("its start gives {what} to {}, but there is no such unit{hint}", quoted(unit)));
                }
                let Some(kind) = program.kind_of(unit, rulebook) else { continue };
                let is_health = what == "health";
                let least = i64::from(is_health && kind.captain);
                let most = if is_health { kind.health } else { kind.mana };
                if !(least..=most.into()).contains(value) {
                    causes.push(format!(
                        "its start gives {} {value} {what}; it must be from {least} to {most}",
                        quoted(unit)
                    ));
                }
            }
        }
        for (name, value) in self.start.variables.iter().take(ENOUGH) {
            if program.variable_index(name).is_none() {
                let hint = suggestion(name, program.variables.iter().map(|variable| variable.name.as_str()));
                causes.push(format!("its start sets {}, but there is no such variable{hint}", quoted(name)));
            } else if !(-MAX_NUMBER..=MAX_NUMBER).contains(value) {
                causes.push(format!("its start sets {} to {value}, beyond ±{MAX_NUMBER}", quoted(name)));
            }
        }
    }
}

impl Battle {
    pub const DEFAULT_ROUNDS: u32 = 10;
    pub const DEFAULT_SEED: u64 = 1;

    pub fn new(armies: [Army; 2], rulebook: LinkedRulebook) -> Self {
        Self {
            armies,
            rulebook,
            from: Flank::default(),
            rounds: Self::DEFAULT_ROUNDS,
            seed: Self::DEFAULT_SEED,
            rolls: Rolls::default(),
            drifts: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Arc<Rulebook> {
        &self.rulebook.rulebook
    }

    pub fn program(&self, side: Side) -> &Program {
        &self.armies[side].program
    }

    pub fn program_mut(&mut self, side: Side) -> &mut Program {
        Arc::make_mut(&mut self.armies[side].program)
    }

    pub fn problems(&self) -> Vec<Problem> {
        let rulebook = self.rules();
        let mut problems: Vec<Problem> =
            rulebook.problems().into_iter().map(|problem| problem.within("rulebook")).collect();
        if !(1..=MAX_ROUNDS).contains(&self.rounds) {
            problems.push(Problem::error(format!("rounds is {}; it must be from 1 to {MAX_ROUNDS}", self.rounds)));
        }
        problems.extend(self.drift_fault().map(Problem::error));
        for side in Side::BOTH {
            let army = &self.armies[side];
            let own = check::problems(&army.program, rulebook).into_iter().chain(army.problems(rulebook));
            problems.extend(own.map(|problem| problem.within(&army.place(side))));
        }
        problems
    }
}
