//! Reading a typed line: some tiles, or a rule with its arms.

use super::lexicon::{Reading, begins, best};
use super::{MOST_READINGS, TypedReader, pairs};
use crate::editor::offers::{Offer, TestOffer};
use crate::program::{Change, ConditionKind, Name, Tile, TileKind, TileSort, Who};

/// For a rule in which no word says where the condition ends.
const COST_OF_A_MISSING_THEN: u32 = 3;
/// For a reading that was not asked for in so many words.
const COST_OF_AN_EXTRA: u32 = 4;

type LineReading = Reading<Vec<Offer>>;

pub(super) fn lower_if(title: &str) -> String {
    title.strip_prefix("If ").map_or_else(|| title.to_owned(), |rest| format!("if {rest}"))
}

fn split_at<'a>(words: &'a [String], separators: &[&str]) -> Option<(&'a [String], &'a [String])> {
    let index = words.iter().position(|word| separators.contains(&word.as_str()))?;
    Some((&words[..index], &words[index + 1..]))
}

fn bare_rule(test: &Reading<TestOffer>) -> LineReading {
    Reading { value: vec![Offer::when(test.value.clone())], title: format!("If {}", test.title), cost: test.cost }
}

/// "if robin sees captain left then shoot left" means Robin, whoever else can shoot.
fn rule(test: &Reading<TestOffer>, then: &LineReading) -> LineReading {
    let asked = Tile::from(Offer::when(test.value.clone()).likeness());
    let is_a_stranger = match then.value.first() {
        Some(Offer::Tile(TileKind::Act(order))) => {
            !matches!(&order.who, Some(Who::Unit(unit)) if asked.mentions(Name::Unit, unit))
        }
        _ => true,
    };
    let offer = Offer::Rule { test: test.value.clone(), then: then.value.clone(), otherwise: Vec::new() };
    Reading { value: vec![offer], title: format!("If {} → {}", test.title, then.title), cost: is_a_stranger.into() }
}

/// `None` for what cannot have a guard.
fn guarded(tile: &Reading<TileKind>) -> Option<LineReading> {
    let TileKind::Act(order) = &tile.value else { return None };
    order.guard()?;
    let title = format!("{}, only if it would succeed", tile.title);
    Some(Reading { value: vec![Offer::guarded(order.clone())], title, cost: tile.cost })
}

impl TypedReader {
    pub(super) fn line(&self, words: &[String]) -> Vec<LineReading> {
        let mut lines = self.sequences(words);
        if self.sorts.contains(&TileSort::If) {
            lines.extend(self.rules(words));
        }
        best(lines, MOST_READINGS)
    }

    fn rules(&self, words: &[String]) -> Vec<LineReading> {
        let guards = |words: &[String]| self.single_tiles(words).iter().filter_map(guarded).collect::<Vec<_>>();
        match words {
            [] => Vec::new(),
            [first, rest @ ..] if first == "if" => self.rules_after_if(rest),
            [first, rest @ ..] if first == "try" => guards(rest),
            [rest @ .., last] if last == "?" => guards(rest),
            _ => match split_at(words, &["if"]) {
                Some((then, test)) => pairs(&self.tests(test), &self.sequences(then), rule),
                None => {
                    let mut extras = guards(words);
                    extras.truncate(1);
                    extras.extend(self.tests(words).iter().map(bare_rule));
                    for extra in &mut extras {
                        extra.cost += COST_OF_AN_EXTRA;
                    }
                    extras
                }
            },
        }
    }

    fn rules_after_if(&self, words: &[String]) -> Vec<LineReading> {
        let Some((before, after)) = split_at(words, &["else"]) else { return self.rules_without_else(words) };
        pairs(&self.rules_without_else(before), &self.line(after), |rule, last| {
            let mut offers = rule.value.clone();
            if let [Offer::Rule { otherwise, .. }] = &mut offers[..] {
                otherwise.clone_from(&last.value);
            }
            Reading { value: offers, title: format!("{}, else {}", rule.title, lower_if(&last.title)), cost: 0 }
        })
    }

    fn rules_without_else(&self, words: &[String]) -> Vec<LineReading> {
        let mut lines = Vec::new();
        for test in self.tests(words) {
            if self.completes_guards {
                lines.extend(self.completed(&test));
            }
            lines.push(bare_rule(&test));
        }
        if let Some((test, then)) = split_at(words, &["then", "do", ","]) {
            lines.extend(pairs(&self.tests(test), &self.sequences(then), rule));
            return best(lines, MOST_READINGS);
        }
        for index in (1..words.len()).rev() {
            let thens = self.sequences(&words[index..]);
            if thens.is_empty() {
                continue;
            }
            for mut line in pairs(&self.tests(&words[..index]), &thens, rule) {
                line.cost += COST_OF_A_MISSING_THEN;
                lines.push(line);
            }
        }
        best(lines, MOST_READINGS)
    }

    /// A test that asks whether an order would succeed, with that order.
    fn completed(&self, test: &Reading<TestOffer>) -> Option<LineReading> {
        let likeness = test.value.likeness();
        let conjuncts = match &likeness {
            ConditionKind::And(inputs) => inputs.iter().map(|input| &input.kind).collect(),
            single => vec![single],
        };
        let order = conjuncts.into_iter().find_map(|kind| match kind {
            ConditionKind::Sensor(query) => query.guarded_order(),
            _ => None,
        })?;
        let tile = TileKind::Act(order);
        let title = self.tiles.title_of(&tile)?.to_owned();
        Some(Reading { cost: test.cost, ..rule(test, &Reading { value: vec![Offer::Tile(tile)], title, cost: 0 }) })
    }

    /// Tiles that are no Ifs, with commas between them.
    fn sequences(&self, words: &[String]) -> Vec<LineReading> {
        let singles = |words: &[String]| -> Vec<LineReading> {
            self.single_tiles(words).into_iter().map(|tile| tile.map(|tile| vec![Offer::Tile(tile)])).collect()
        };
        let mut lines = singles(words);
        if let Some((first, rest)) = split_at(words, &[",", "then", "and"])
            && !first.is_empty()
        {
            let firsts = singles(first);
            if !firsts.is_empty() {
                lines.extend(pairs(&firsts, &self.sequences(rest), |first, rest| {
                    let value = [first.value.clone(), rest.value.clone()].concat();
                    Reading { value, title: format!("{}, {}", first.title, rest.title), cost: 0 }
                }));
            }
        }
        best(lines, MOST_READINGS)
    }

    fn single_tiles(&self, words: &[String]) -> Vec<Reading<TileKind>> {
        let mut tiles = self.tiles.read(words, MOST_READINGS);
        if let [verb, rest @ ..] = words {
            for sort in [TileSort::Set, TileSort::Add] {
                if self.sorts.contains(&sort) && begins(&sort.to_string(), verb) {
                    tiles.extend(self.changes(sort, rest));
                }
            }
        }
        best(tiles, MOST_READINGS)
    }

    /// "set misses to 3", "add robin mana to total"
    fn changes(&self, sort: TileSort, words: &[String]) -> Vec<Reading<TileKind>> {
        let mut tiles = Vec::new();
        for index in 1..words.len() {
            let (first, second) = match words.split_at(index) {
                (first, [to, second @ ..]) if to == "to" || to == "=" => (first, second),
                halves => halves,
            };
            let (variable, value) = if sort == TileSort::Set { (first, second) } else { (second, first) };
            tiles.extend(pairs(&self.variables.read(variable, MOST_READINGS), &self.numbers(value), |name, number| {
                let change = Change { variable: Some(name.value.clone()), value: Some(number.value.clone()) };
                let (value, title) = match sort {
                    TileSort::Set => (TileKind::Set(change), format!("Set {} to {}", name.title, number.title)),
                    _ => (TileKind::Add(change), format!("Add {} to {}", number.title, name.title)),
                };
                Reading { value, title, cost: 0 }
            }));
        }
        tiles
    }
}
