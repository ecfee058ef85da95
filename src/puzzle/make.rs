//! Making a puzzle from battles. The maker's own command shows that it can be solved, and sets its par.

use std::sync::Arc;

use super::search::{Search, SearchResult};
use super::{Goal, Puzzle, Scenario, Score};
use crate::battle::{Army, Battle, Pricer, Rolls, Side};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::words::free_name;

/// Whether a puzzle can be solved without looking at the enemy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    NeedsABranch,
    /// A line of this many tiles solves every scenario.
    StraightLine(usize),
    TooLarge,
}

impl Scenario {
    pub fn of(battle: &Battle) -> Self {
        let [blue, red] = &battle.armies;
        let program = Program { rulebook: None, ..Program::clone(&red.program) };
        let mut start = blue.start.clone();
        // Variables are the solver's own.
        start.variables.clear();
        let usual_formation = Army::new(blue.program.clone()).starting_formation();
        // A puzzle has no seed, so it keeps the drifts that the seed gave.
        let mut pinned = battle.clone();
        if battle.rules().drift > 0 && battle.drifts.is_empty() {
            pinned.pin_drift(1, battle.drift_in(1, battle.seed));
        }
        Self {
            name: program.name.clone(),
            red: Army { program: Arc::new(program), path: None, ..red.clone() },
            from: battle.from,
            formation: blue.formation.filter(|&letter| Some(letter) != usual_formation),
            start,
            drifts: pinned.drifts,
        }
    }
}

impl Battle {
    /// Blue's program as a solution, with the command that it plays here as its first.
    pub fn as_solution(&self) -> Arc<Program> {
        let blue = &self.armies[Side::Blue];
        let played = blue.program.routines.iter().position(|routine| Some(&routine.name) == blue.command.as_ref());
        let mut program = blue.program.clone();
        if let Some(index) = played.filter(|&index| program.routines[..index].iter().any(|routine| routine.command)) {
            Arc::make_mut(&mut program).routines[..=index].rotate_right(1);
        }
        program
    }
}

impl Puzzle {
    /// A draft with one scenario, whose goal is Red's captain. Blue's tiles stay out of it.
    pub fn from_battle(battle: &Battle) -> Self {
        let blue = battle.program(Side::Blue);
        let red = battle.program(Side::Red);
        let defeat = captain_of(red, battle.rules()).into_iter().collect();
        let squad = Program {
            name: blue.name.clone(),
            units: blue.units.clone(),
            formations: blue.formations.clone(),
            ..Program::default()
        };
        Self {
            name: format!("Against {}", red.name),
            author: blue.author.clone(),
            teaches: String::new(),
            brief: String::new(),
            hints: Vec::new(),
            squad: Arc::new(squad),
            free_to_place: false,
            scenarios: vec![Scenario::of(battle)],
            goal: Goal {
                defeat,
                protect: Vec::new(),
                spare: Vec::new(),
                rounds: battle.rounds,
                beats: None,
                tiles: None,
            },
            rolls: if battle.rolls == Rolls::Min { Rolls::Min } else { Rolls::Max },
            par: Score::UNSET,
            rulebook: battle.rules().clone().into(),
        }
    }

    /// Whether it was saved before its maker had solved it.
    pub fn is_unfinished(&self) -> bool {
        self.par == Score::UNSET && !self.scenarios.is_empty()
    }

    pub fn without_blank_hints(&self) -> Self {
        let hints = self.hints.iter().filter(|hint| !hint.trim().is_empty()).cloned().collect();
        Self { hints, ..self.clone() }
    }

    /// Its captain becomes a target, unless it has one already or the goal is to hold out.
    pub fn add_scenario(&mut self, scenario: Scenario) {
        if self.lacks_a_target(&scenario) {
            self.goal.defeat.extend(captain_of(&scenario.red.program, &self.rulebook.rulebook));
        }
        let name = free_name(&scenario.name, |name| self.scenarios.iter().any(|other| other.name == name));
        self.scenarios.push(Scenario { name, ..scenario });
    }

    /// It keeps its name. A unit that has been renamed stays in the goal, and one that has gone leaves it.
    pub fn replace_scenario(&mut self, index: usize, scenario: Scenario) {
        let name = self.scenarios[index].name.clone();
        let old = std::mem::replace(&mut self.scenarios[index], Scenario { name, ..scenario });
        let new = Arc::clone(&self.scenarios[index].red.program);
        let had_targets = !self.goal.defeat.is_empty();
        if old.red.program.units.len() == new.units.len() {
            let renamed = old.red.program.units.iter().zip(&new.units);
            for (old, new) in renamed.filter(|(old, _)| new.unit_index(&old.name).is_none()) {
                for names in [&mut self.goal.defeat, &mut self.goal.spare] {
                    if names.contains(&old.name) && !names.contains(&new.name) {
                        names.push(new.name.clone());
                    }
                }
            }
        }
        self.forget_absent_enemies();
        if had_targets && (self.goal.defeat.is_empty() || self.lacks_a_target(&self.scenarios[index])) {
            self.goal.defeat.extend(captain_of(&new, &self.rulebook.rulebook));
        }
    }

    pub fn remove_scenario(&mut self, index: usize) {
        self.scenarios.remove(index);
        self.forget_absent_enemies();
    }

    fn forget_absent_enemies(&mut self) {
        let enemies: Vec<String> = self.enemies().into_iter().map(str::to_owned).collect();
        for names in [&mut self.goal.defeat, &mut self.goal.spare] {
            names.retain(|name| enemies.contains(name));
        }
    }

    /// Searches for at most `effort` beats, with the squad where the puzzle puts it.
    pub fn proof(&self, effort: u64, progress: &Progress) -> Result<Proof> {
        Ok(match self.straight_line(effort, progress)? {
            SearchResult::Line(rounds) => Proof::StraightLine(rounds.iter().map(Vec::len).sum()),
            SearchResult::Nothing => Proof::NeedsABranch,
            SearchResult::GaveUp => Proof::TooLarge,
        })
    }

    pub(super) fn straight_line(&self, effort: u64, progress: &Progress) -> Result<SearchResult> {
        let trials = self.trials(&Arc::new(Program { routines: Vec::new(), ..Program::clone(&self.squad) }))?;
        Search::new(&trials, &mut Pricer::new(&self.rulebook.rulebook)?, effort, progress).run()
    }
}

fn captain_of(program: &Program, rulebook: &Rulebook) -> Option<String> {
    let captain = program.units.iter().find(|unit| rulebook.kind(&unit.kind).is_some_and(|kind| kind.captain));
    captain.map(|unit| unit.name.clone())
}
