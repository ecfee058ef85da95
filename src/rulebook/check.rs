//! What makes a rulebook faulty.

use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::{Action, BEATS, DRIFT, Does, EXPOSED, Kind, Rulebook};
use crate::problem::{Problem, ProblemPlace};
use crate::words::{quoted, twins};

const STAT: RangeInclusive<i32> = 0..=9999;

#[derive(Default)]
pub(super) struct Faults(pub(super) Vec<Problem>);

impl Faults {
    fn add(&mut self, cause: impl Into<String>) {
        self.0.push(Problem::error(cause));
    }

    pub(super) fn range<T: PartialOrd + Display>(&mut self, what: &str, value: T, allowed: RangeInclusive<T>) {
        if !allowed.contains(&value) {
            self.add(format!("{what} is {value}; it must be from {} to {}", allowed.start(), allowed.end()));
        }
    }

    fn at_least<T: PartialOrd + Display>(&mut self, what: &str, value: Option<T>, least: T) {
        if let Some(value) = value
            && value < least
        {
            self.add(format!("{what} is {value}; it must be at least {least}"));
        }
    }

    fn add_at(&mut self, place: impl Fn() -> ProblemPlace, problems: Vec<Problem>) {
        self.0.extend(problems.into_iter().map(|problem| problem.at(place())));
    }

    fn names<'a>(&mut self, what: &str, names: impl Iterator<Item = &'a str> + Clone) {
        self.0.extend(twins(what, names.clone()).into_iter().map(|(_, cause)| Problem::warning(cause)));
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
        faults.at_least("group_limit", self.group_limit, 1);
        faults.at_least("budget", self.budget, 0);
        faults.at_least("kind_limit", self.kind_limit, 1);
        if let Some(beats) = self.beats {
            faults.range("beats", beats, BEATS);
        }
        faults.range("drift", self.drift, DRIFT);
        faults.range("exposed", self.exposed, EXPOSED);
        for (name, value) in self.constants.named() {
            faults.range(name, value, 0.0..=1000.0);
        }
        faults.names("kinds", self.kind_names());
        for (index, kind) in self.kinds.iter().enumerate() {
            faults.add_at(|| ProblemPlace::Kind { index, name: kind.name.clone() }, kind.problems());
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
        for (index, action) in self.actions.iter().enumerate() {
            faults.add_at(|| ProblemPlace::Action { index, name: action.name.clone() }, action.problems());
        }
        if let Some(profile) = &self.profile {
            faults.add_at(|| ProblemPlace::Described("profile".to_owned()), profile.problems());
        }
        faults.0
    }
}

impl Action {
    /// The fields that what it does needs, and it lacks.
    pub fn missing_fields(&self) -> impl Iterator<Item = &'static str> {
        let fields = [
            ("range", self.does.longest_range().is_some() && self.range.is_none()),
            ("damage", self.does.strikes() && self.damage.is_none()),
            ("amount", self.does == Does::Heal && self.amount.is_none()),
        ];
        fields.into_iter().filter(|(_, is_missing)| *is_missing).map(|(field, _)| field)
    }

    fn problems(&self) -> Vec<Problem> {
        let mut faults = Faults::default();
        for field in self.missing_fields() {
            faults.add(format!("a {} needs \"{field}\"", self.does));
        }
        faults.range("range", self.range.unwrap_or(1), 1..=self.does.longest_range().unwrap_or(9));
        faults.at_least("amount", self.amount, 1);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::builtin;
    use crate::rulebook::Aura;

    /// What is wrong with the built-in rulebook after `change`.
    fn messages(change: impl FnOnce(&mut Rulebook)) -> Vec<String> {
        let mut rulebook = Rulebook::clone(builtin::classic());
        change(&mut rulebook);
        rulebook.problems().into_iter().map(|problem| problem.message).collect()
    }

    type Case<T> = (fn(&mut T), &'static str);

    #[test]
    fn the_limits_themselves_are_allowed() {
        let extremes = |rulebook: &mut Rulebook| {
            let knight = &mut rulebook.kinds[1];
            knight.health = 9999;
            knight.attack = 0;
            knight.defense = 9999;
            knight.luck = 100;
            knight.actions[0].range = Some(9);
            knight.actions[0].damage = Some([0, 9999]);
            rulebook.group_limit = Some(1);
            rulebook.budget = Some(0);
        };
        assert_eq!(messages(extremes), [""; 0]);
    }

    #[test]
    fn faults_of_the_whole() {
        let cases: [Case<Rulebook>; 10] = [
            (|rules| rules.kind_limit = Some(0), "kind_limit is 0; it must be at least 1"),
            (|rules| rules.beats = Some(0), "beats is 0; it must be from 1 to 99"),
            (|rules| rules.beats = Some(100), "beats is 100; it must be from 1 to 99"),
            (|rules| rules.drift = 3, "drift is 3; it must be from 0 to 2"),
            (|rules| rules.exposed = 401, "exposed is 401; it must be from 0 to 400"),
            (|rules| rules.group_limit = Some(0), "group_limit is 0; it must be at least 1"),
            (|rules| rules.budget = Some(-1), "budget is -1; it must be at least 0"),
            (|rules| rules.constants.attack_cap = f64::NAN, "attackFactorCap is NaN; it must be from 0 to 1000"),
            (|rules| rules.kinds[2].name = "knight".into(), "two of its kinds are named \"knight\""),
            (|rules| rules.kinds[2].name = " ".into(), "one of its kinds has an empty name"),
        ];
        for (change, message) in cases {
            assert_eq!(messages(change), [message]);
        }
    }

    #[test]
    fn names_that_only_look_the_same_get_a_warning() {
        let mut rulebook = Rulebook::clone(builtin::classic());
        rulebook.kinds[2].name = "kni\u{200b}ght".into();
        rulebook.kinds[1].actions[1].name = "ru\u{455}h".into();
        let problems = rulebook.problems();
        assert!(problems.len() == 2 && !problems.iter().any(Problem::is_error), "{problems:?}");
        assert!(problems[0].message.contains("two kinds look like \"knight\""));
        assert_eq!(problems[1].places, [ProblemPlace::Kind { index: 1, name: "knight".into() }]);
        assert!(problems[1].cause.contains("two actions look like \"rush\""));
    }

    #[test]
    fn faults_of_a_kind() {
        let cases: [Case<Kind>; 10] = [
            (|kind| kind.health = 0, "health is 0; it must be from 1 to 9999"),
            (|kind| kind.health = 10_000, "health is 10000; it must be from 1 to 9999"),
            (|kind| kind.attack = -1, "attack is -1; it must be from 0 to 9999"),
            (|kind| kind.defense = 10_000, "defense is 10000; it must be from 0 to 9999"),
            (|kind| kind.mana = -1, "mana is -1; it must be from 0 to 9999"),
            (|kind| kind.cost = -1, "cost is -1; it must be from 0 to 9999"),
            (|kind| kind.aura = Some(Aura { attack: -2, defense: 0 }), "aura attack is -2; it must be from 0 to 9999"),
            (|kind| kind.luck = 101, "luck is 101; it must be from 0 to 100"),
            (|kind| kind.actions.clear(), "it has no actions"),
            (|kind| kind.actions[1].name = "rush".into(), "two of its actions are named \"rush\""),
        ];
        for (change, message) in cases {
            assert_eq!(messages(|rules| change(&mut rules.kinds[1])), [format!("kind \"knight\": {message}")]);
        }
    }

    #[test]
    fn faults_of_an_action() {
        let cases: [Case<Action>; 10] = [
            (|action| action.damage = Some([5, 4]), "minimum damage 5 is above maximum damage 4"),
            (|action| action.damage = Some([-1, 4]), "minimum damage is -1; it must be from 0 to 9999"),
            (|action| action.range = Some(10), "range is 10; it must be from 1 to 9"),
            (|action| (action.does, action.range) = (Does::Spin, Some(6)), "range is 6; it must be from 1 to 5"),
            (|action| action.range = None, "a rush needs \"range\""),
            (|action| action.damage = None, "a rush needs \"damage\""),
            (|action| action.does = Does::Heal, "a heal needs \"amount\""),
            (|action| (action.does, action.amount) = (Does::Heal, Some(0)), "amount is 0; it must be at least 1"),
            (|action| (action.does, action.stun) = (Does::Shoot, true), "only a rush can stun"),
            (|action| action.mana = 10_000, "mana is 10000; it must be from 0 to 9999"),
        ];
        for (change, message) in cases {
            let found = messages(|rules| change(&mut rules.kinds[1].actions[0]));
            assert_eq!(found, [format!("kind \"knight\": action \"rush\": {message}")]);
        }
    }
}
