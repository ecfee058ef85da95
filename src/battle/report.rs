//! The result of one battle, by name.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Battle, Ending, Event, Matchup, Outcome, Side, State, Verdict, Watcher, Winner};
use crate::problem::Result;

/// How one battle went. It serializes to what `compgrid run --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Who won.
    pub winner: Winner,
    /// What decided it.
    pub ending: Ending,
    /// The rounds played.
    pub rounds: u32,
    /// One for each timed tile played, Blue's before Red's.
    pub steps: Vec<Step>,
    /// Blue at the end.
    pub blue: SideReport,
    /// Red at the end.
    pub red: SideReport,
}

/// One timed tile that was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// From 1.
    pub round: u32,
    /// From 1 in each round.
    pub beat: u32,
    /// Whose tile it was.
    pub side: Side,
    /// How it went.
    pub outcome: Outcome,
}

/// A squad at the end of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SideReport {
    /// Each unit's health; 0 for the dead.
    pub health: BTreeMap<String, i32>,
    /// The square, such as `c1`, of each unit on the board.
    pub squares: BTreeMap<String, String>,
    /// Each variable's value.
    pub variables: BTreeMap<String, i32>,
}

#[derive(Default)]
struct StepLog {
    steps: Vec<Step>,
    round: u32,
    beat: u32,
}

impl Watcher for StepLog {
    fn event(&mut self, event: Event) {
        if let Event::Played { side, outcome, .. } = event {
            self.steps.push(Step { round: self.round, beat: self.beat, side, outcome });
        }
    }

    fn settled(&mut self, state: &State) {
        self.round = state.round.into();
        self.beat = state.beat.into();
    }
}

impl Report {
    pub(crate) fn of(battle: &Battle) -> Result<Self> {
        let matchup = Matchup::new(battle)?;
        let mut log = StepLog::default();
        let (verdict, state) = matchup.play(battle.seed, &mut matchup.pricer()?, &mut log)?;
        Ok(Self::new(battle, verdict, &state, log.steps))
    }

    pub(crate) fn new(battle: &Battle, verdict: Verdict, state: &State, steps: Vec<Step>) -> Self {
        let [blue, red] = Side::BOTH.map(|side| SideReport::new(battle, state, side));
        Self { winner: verdict.winner, ending: verdict.ending, rounds: verdict.rounds.into(), steps, blue, red }
    }
}

impl SideReport {
    fn new(battle: &Battle, state: &State, side: Side) -> Self {
        let program = battle.program(side);
        let squad = &state.squads[side];
        let mut report = Self { health: BTreeMap::new(), squares: BTreeMap::new(), variables: BTreeMap::new() };
        for (unit, index) in program.units.iter().zip(0..) {
            report.health.insert(unit.name.clone(), squad.health[usize::from(index)].into());
            if let Some(square) = squad.square_of(index) {
                report.squares.insert(unit.name.clone(), square.to_string());
            }
        }
        for (variable, value) in program.variables.iter().zip(state.queues[side].variables) {
            report.variables.insert(variable.name.clone(), value.into());
        }
        report
    }
}
