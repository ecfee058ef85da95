//! What makes a puzzle unfit to play.

use std::sync::Arc;

use super::{MAX_SCENARIOS, Puzzle, Scenario};
use crate::battle::{Army, Side};
use crate::problem::Problem;
use crate::program::{Program, check};
use crate::words::{counted, quoted, suggestion};

impl Puzzle {
    /// Errors only: the tiles that a player starts from may be unfinished, and Red need not keep to the budget.
    pub fn problems(&self) -> Vec<Problem> {
        let rulebook = &self.rulebook.rulebook;
        let placed = |problems: Vec<Problem>, place: &str| -> Vec<Problem> {
            problems.into_iter().filter(Problem::is_error).map(|problem| problem.within(place)).collect()
        };
        let mut problems = placed(rulebook.problems(), "rulebook");
        let squad = Arc::new(Program { routines: Vec::new(), ..Program::clone(&self.squad) });
        problems.extend(check::problems(&squad, rulebook).into_iter().filter(Problem::is_error));
        problems.extend(squad.over_budget(rulebook).map(|excess| Problem::error(excess).within("squad")));
        if !(1..=MAX_SCENARIOS).contains(&self.scenarios.len()) {
            let count = counted(self.scenarios.len(), "scenario");
            problems.push(Problem::error(format!("it has {count}; a puzzle has from 1 to {MAX_SCENARIOS}")));
            return problems;
        }
        for scenario in &self.scenarios {
            let place = format!("scenario {}", quoted(&scenario.name));
            let battle = self.battle(scenario, &squad);
            problems.extend(battle.drift_fault().map(|cause| Problem::error(cause).within(&place)));
            let [blue, red] = battle.armies;
            let own = [check::problems(&red.program, rulebook), red.problems(rulebook)].concat();
            problems.extend(placed(own, &format!("{place}: {}", Side::Red.title())));
            problems.extend(placed(blue.problems(rulebook), &format!("{place}: {}", Side::Blue.title())));
            if self.lacks_a_target(scenario) {
                problems.push(Problem::error("it has none of the enemies to defeat").within(&place));
            }
        }
        problems.extend(self.goal_faults().into_iter().map(|cause| Problem::error(cause).within("goal")));
        problems
    }

    pub(super) fn lacks_a_target(&self, Scenario { red, .. }: &Scenario) -> bool {
        !self.goal.defeat.is_empty() && !red.living().any(|unit| self.goal.defeat.iter().any(|name| name == unit))
    }

    /// Red's units in any scenario, each name once.
    pub fn enemies(&self) -> Vec<&str> {
        let mut known = std::collections::HashSet::new();
        self.scenarios.iter().flat_map(|scenario| scenario.red.living()).filter(|&name| known.insert(name)).collect()
    }

    fn goal_faults(&self) -> Vec<String> {
        let goal = &self.goal;
        let enemies = self.enemies();
        let friends: Vec<&str> = self.squad.units.iter().map(|unit| unit.name.as_str()).collect();
        let mut causes = Vec::new();
        let lists = [
            ("defeat", &goal.defeat, &enemies),
            ("protect", &goal.protect, &friends),
            ("spare", &goal.spare, &enemies),
        ];
        for (verb, names, known) in lists {
            if let Some(name) = names.iter().find(|name| !known.contains(&name.as_str())) {
                let hint = suggestion(name, known.iter().copied());
                causes.push(format!("there is no {} to {verb}{hint}", quoted(name)));
            }
        }
        let is_in = |names: &[String], enemy: &str| names.iter().any(|name| name == enemy);
        if let Some(name) = enemies.iter().find(|enemy| is_in(&goal.defeat, enemy) && is_in(&goal.spare, enemy)) {
            causes.push(format!("{} cannot be both defeated and spared", quoted(name)));
        }
        for (noun, par, limit) in [("tile", self.par.tiles, goal.tiles), ("beat", self.par.beats, goal.beats)] {
            if let Some(limit) = limit.filter(|&limit| limit < par) {
                causes.push(format!("it allows {}, but par is {par}", counted(limit, noun)));
            }
        }
        causes
    }
}

impl Army {
    /// The names of the units that do not start dead.
    fn living(&self) -> impl Iterator<Item = &str> {
        let is_dead = |unit: &str| self.start.health.iter().any(|(name, health)| name == unit && *health == 0);
        self.program
            .units
            .iter()
            .take(crate::program::MAX_UNITS)
            .map(|unit| unit.name.as_str())
            .filter(move |unit| !is_dead(unit))
    }
}
