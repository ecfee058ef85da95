//! Reading a typed condition: sensors and comparisons, joined by and, or, not and brackets.

use super::lexicon::{Reading, best, relation_of};
use super::{MOST_READINGS, TypedReader, pairs};
use crate::editor::offers::TestOffer;
use crate::program::edit::Gate;
use crate::program::{ConditionKind, MAX_NUMBER, Number, Relation};
use crate::words::Keyword;

/// For a comparison of which only the beginning has been typed.
const COST_OF_A_GUESS: u32 = 3;

fn is_joined(test: &TestOffer) -> bool {
    matches!(test, TestOffer::Gate(Gate::And | Gate::Or, _))
}

pub(super) fn as_input(reading: &Reading<TestOffer>) -> String {
    if is_joined(&reading.value) { format!("({})", reading.title) } else { reading.title.clone() }
}

fn negated(reading: Reading<TestOffer>) -> Reading<TestOffer> {
    let title = format!("not {}", as_input(&reading));
    Reading { title, ..reading.map(|test| TestOffer::Gate(Gate::Not, vec![test])) }
}

/// The runs of words between the separators that stand outside all brackets.
fn split_outside_brackets<'a>(words: &'a [String], separator: &str) -> Vec<&'a [String]> {
    let mut depth = 0;
    let is_separator = |word: &String| {
        depth += i32::from(word == "(") - i32::from(word == ")");
        depth == 0 && word == separator
    };
    words.split(is_separator).collect()
}

impl TypedReader {
    pub(super) fn tests(&self, words: &[String]) -> Vec<Reading<TestOffer>> {
        if words.is_empty() && !self.suggested.is_empty() {
            return self.suggested.clone();
        }
        // A name may hold a word such as "and", so the words get a chance as they are.
        let mut readings = self.sensors.read(words, MOST_READINGS);
        readings.extend(self.compound_tests(words));
        best(readings, MOST_READINGS)
    }

    fn compound_tests(&self, words: &[String]) -> Vec<Reading<TestOffer>> {
        for (separator, gate) in [("or", Gate::Or), ("and", Gate::And)] {
            let runs = split_outside_brackets(words, separator);
            if runs.len() > 1 {
                return self.joined(gate, &runs);
            }
        }
        match words {
            [] => Vec::new(),
            [not, rest @ ..] if not == "not" => self.tests(rest).into_iter().map(negated).collect(),
            [open, inside @ .., close] if open == "(" && close == ")" => self.tests(inside),
            [open, rest @ ..] if open == "(" => self.tests(rest),
            _ => self.opposite_test(words).unwrap_or_else(|| self.comparisons(words)),
        }
    }

    /// "robin is not ready", "robin is dead"
    fn opposite_test(&self, words: &[String]) -> Option<Vec<Reading<TestOffer>>> {
        let index = words.iter().position(|word| ["not", "no", "dead"].contains(&word.as_str()))?;
        let mut plain = words.to_vec();
        if plain.remove(index) == "dead" {
            plain.insert(index, "alive".to_owned());
        }
        Some(self.tests(&plain).into_iter().map(negated).collect())
    }

    fn joined(&self, gate: Gate, runs: &[&[String]]) -> Vec<Reading<TestOffer>> {
        let separator = gate.word().to_lowercase();
        let mut readings = vec![Reading { value: Vec::new(), title: String::new(), cost: 0 }];
        for run in runs {
            readings = pairs(&readings, &self.tests(run), |inputs, next| {
                let title = match inputs.value[..] {
                    [] => as_input(next),
                    _ => format!("{} {separator} {}", inputs.title, as_input(next)),
                };
                Reading { value: [inputs.value.clone(), vec![next.value.clone()]].concat(), title, cost: 0 }
            });
        }
        readings.into_iter().map(|reading| reading.map(|inputs| TestOffer::Gate(gate, inputs))).collect()
    }

    pub(super) fn numbers(&self, words: &[String]) -> Vec<Reading<Number>> {
        let constant =
            |value: i64, cost: u32| Reading { value: Number::Constant(value), title: value.to_string(), cost };
        match words {
            [] => vec![constant(1, COST_OF_A_GUESS)],
            [than, rest @ ..] if than == "than" => self.numbers(rest),
            _ => match words.join(" ").parse() {
                Ok(value) if (-MAX_NUMBER..=MAX_NUMBER).contains(&value) => vec![constant(value, 0)],
                _ => self.numbers.read(words, MOST_READINGS),
            },
        }
    }

    fn comparisons(&self, words: &[String]) -> Vec<Reading<TestOffer>> {
        let compare = |left: &[String], relation: Relation, right: &[String]| {
            let left = match left {
                [rest @ .., is] if is == "is" => rest,
                _ => left,
            };
            pairs(&self.numbers(left), &self.numbers(right), |left, right| {
                let kind = ConditionKind::Compare(Some(left.value.clone()), Some(relation), Some(right.value.clone()));
                Reading {
                    value: kind.into(),
                    title: format!("{} {} {}", left.title, relation.sign(), right.title),
                    cost: 0,
                }
            })
        };
        if let Some((index, relation)) = words.iter().enumerate().find_map(|(at, word)| Some((at, relation_of(word)?)))
        {
            return compare(&words[..index], relation, &words[index + 1..]);
        }
        match words {
            [left @ .., last] if !left.is_empty() && last.parse::<i64>().is_ok() => {
                compare(left, Relation::Equal, std::slice::from_ref(last))
            }
            _ => [Relation::Greater, Relation::Less]
                .into_iter()
                .flat_map(|relation| compare(words, relation, &[]))
                .collect(),
        }
    }
}
