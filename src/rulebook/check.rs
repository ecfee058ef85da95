//! What makes a rulebook faulty.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Action, Does, Kind, Rulebook};
use crate::problem::Problem;
use crate::words::quoted;

const STAT: RangeInclusive<i32> = 0..=9999;

#[derive(Default)]
pub(super) struct Faults(pub(super) Vec<Problem>);

impl Faults {
    fn add(&mut self, cause: impl Into<String>) {
        self.0.push(Problem::error(cause));
    }

    pub(super) fn range(&mut self, what: &str, value: i32, allowed: RangeInclusive<i32>) {
        match allowed.end() {
            _ if allowed.contains(&value) => {}
            &i32::MAX => self.add(format!("{what} is {value}; it must be at least {}", allowed.start())),
            end => self.add(format!("{what} is {value}; it must be from {} to {end}", allowed.start())),
        }
    }

    fn add_within(&mut self, place: &str, problems: Vec<Problem>) {
        self.0.extend(problems.into_iter().map(|problem| problem.within(place)));
    }

    fn names<'a>(&mut self, what: &str, names: impl Iterator<Item = &'a str>) {
        let mut seen = HashSet::new();
        for name in names {
            if name.trim().is_empty() {
                self.add(format!("one of its {what} has an empty name"));
            } else if !seen.insert(name) {
                self.add(format!("two of its {what} are named {}", quoted(name)));
            }
        }
    }
}

impl Rulebook {
    /// Everything but the patches, which are checked by loading them.
    pub fn problems(&self) -> Vec<Problem> {
        let mut faults = Faults::default();
        faults.range("group_limit", self.group_limit.unwrap_or(1), 1..=i32::MAX);
        faults.range("budget", self.budget.unwrap_or(0), 0..=i32::MAX);
        for (name, value) in self.constants.named() {
            if !(0.0..=1000.0).contains(&value) {
                faults.add(format!("{name} is {value}; it must be from 0 to 1000"));
            }
        }
        faults.names("kinds", self.kind_names());
        for kind in &self.kinds {
            faults.add_within(&format!("kind {}", quoted(&kind.name)), kind.problems());
        }
        faults.0
    }
}

impl Kind {
    pub fn problems(&self) -> Vec<Problem> {
        let mut faults = Faults::default();
        let aura = self.aura.unwrap_or_default();
        faults.range("health", self.health, 1..=9999);
        let stats = [
            ("attack", self.attack),
            ("defense", self.defense),
            ("mana", self.mana),
            ("cost", self.cost),
            ("aura attack", aura.attack),
            ("aura defense", aura.defense),
        ];
        for (what, value) in stats {
            faults.range(what, value, STAT);
        }
        faults.range("luck", self.luck, 0..=100);
        if self.actions.is_empty() {
            faults.add("it has no actions");
        }
        faults.names("actions", self.actions.iter().map(|action| action.name.as_str()));
        for action in &self.actions {
            faults.add_within(&format!("action {}", quoted(&action.name)), action.problems());
        }
        if let Some(profile) = &self.profile {
            faults.add_within("profile", profile.problems());
        }
        faults.0
    }
}

impl Action {
    fn problems(&self) -> Vec<Problem> {
        let mut faults = Faults::default();
        let needs = [
            ("range", self.does.longest_range().is_some(), self.range.is_some()),
            ("damage", self.does.strikes(), self.damage.is_some()),
            ("amount", self.does == Does::Heal, self.amount.is_some()),
        ];
        for (field, needed, given) in needs {
            if needed && !given {
                faults.add(format!("a {} needs \"{field}\"", self.does));
            }
        }
        faults.range("range", self.range.unwrap_or(1), 1..=self.does.longest_range().unwrap_or(9));
        faults.range("amount", self.amount.unwrap_or(1), 1..=i32::MAX);
        faults.range("mana", self.mana, STAT);
        let [low, high] = self.damage.unwrap_or_default();
        faults.range("minimum damage", low, STAT);
        faults.range("maximum damage", high, STAT);
        if low > high {
            faults.add(format!("minimum damage {low} is above maximum damage {high}"));
        }
        if self.stun && self.does != Does::Rush {
            faults.add("only a rush can stun");
        }
        faults.0
    }
}
