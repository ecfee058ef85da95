//! Splitting typed text into words, and matching some words against all that they could stand for.

use crate::program::Relation;
use crate::words::Keyword;

/// Words that a player may put in or leave out.
pub const FILLERS: [&str; 12] = ["a", "an", "the", "is", "are", "has", "to", "with", "on", "it", "does", "than"];

const COST_OF_A_WORD_LEFT_OUT: u32 = 1;
const COST_OF_A_WORD_OUT_OF_ORDER: u32 = 1;
const COST_OF_A_SYNONYM: u32 = 2;
const COST_OF_A_WORD_CUT_SHORT: u32 = 3;

/// In lower case, with each sign as a word of its own.
pub fn words_of(text: &str) -> Vec<String> {
    const RESPELLINGS: [(&str, &str); 19] = [
        ("’", "'"),
        ("can't", "not can"),
        ("cannot", "not can"),
        ("n't", " not"),
        ("'s ", " "),
        ("_", " "),
        (":", " "),
        ("->", " then "),
        ("→", " then "),
        ("&&", " and "),
        ("||", " or "),
        ("<=", "≤"),
        (">=", "≥"),
        ("!=", "≠"),
        ("<>", "≠"),
        ("==", "="),
        ("!", " not "),
        ("at least ", "≥"),
        ("at most ", "≤"),
    ];
    let mut plain = format!("{} ", text.to_lowercase());
    for (typed, meant) in RESPELLINGS {
        if plain.contains(typed) {
            plain = plain.replace(typed, meant);
        }
    }
    let mut spaced = String::new();
    for letter in plain.chars() {
        if "(),?<>=≤≥≠".contains(letter) {
            spaced.extend([' ', letter, ' ']);
        } else {
            spaced.push(letter);
        }
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

pub fn relation_of(word: &str) -> Option<Relation> {
    match word {
        "over" | "above" | "more" | "greater" => Some(Relation::Greater),
        "under" | "below" | "less" | "fewer" => Some(Relation::Less),
        "equals" => Some(Relation::Equal),
        _ => Relation::ALL.iter().copied().find(|relation| relation.sign() == word),
    }
}

/// One way to understand some words. The lower its cost, the likelier it is what was meant.
#[derive(Clone, Debug)]
pub struct Reading<T> {
    pub value: T,
    pub title: String,
    pub cost: u32,
}

impl<T> Reading<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Reading<U> {
        Reading { value: convert(self.value), title: self.title, cost: self.cost }
    }
}

/// The likeliest `most`. Of equals, the earlier comes first.
pub fn best<T>(mut readings: Vec<Reading<T>>, most: usize) -> Vec<Reading<T>> {
    readings.sort_by_key(|reading| reading.cost);
    readings.truncate(most);
    readings
}

struct LexiconEntry<T> {
    value: T,
    title: String,
    words: Vec<String>,
    /// They may be typed, and are not in the title.
    synonyms: Vec<String>,
}

pub struct Lexicon<T> {
    entries: Vec<LexiconEntry<T>>,
}

impl<T> Default for Lexicon<T> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<T: Clone> Lexicon<T> {
    pub fn add(&mut self, value: T, title: String, synonyms: &str) {
        self.entries.push(LexiconEntry { value, words: words_of(&title), title, synonyms: words_of(synonyms) });
    }

    pub fn title_of(&self, value: &T) -> Option<&str>
    where
        T: PartialEq,
    {
        self.entries.iter().find(|entry| entry.value == *value).map(|entry| entry.title.as_str())
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().flat_map(|entry| entry.words.iter().chain(&entry.synonyms)).map(String::as_str)
    }

    /// With nothing typed, the first entries as they come.
    pub fn read(&self, typed: &[String], most: usize) -> Vec<Reading<T>> {
        let cost_of = |entry: &LexiconEntry<T>| if typed.is_empty() { Some(0) } else { entry.cost(typed) };
        let mut matches: Vec<_> = self.entries.iter().filter_map(|entry| Some((cost_of(entry)?, entry))).collect();
        matches.sort_by_key(|&(cost, _)| cost);
        let reading = |(cost, entry): (u32, &LexiconEntry<T>)| Reading {
            value: entry.value.clone(),
            title: entry.title.clone(),
            cost,
        };
        matches.into_iter().take(most).map(reading).collect()
    }
}

/// "shoots" and "archers" count as well.
pub fn begins(word: &str, typed: &str) -> bool {
    let is_number = typed.parse::<i64>().is_ok();
    if is_number { word == typed } else { word.starts_with(typed) || typed.strip_suffix('s') == Some(word) }
}

impl<T> LexiconEntry<T> {
    /// Each typed word must begin a word of the entry, in any order: "ready rob" finds "Robin is ready".
    fn cost(&self, typed: &[String]) -> Option<u32> {
        let mut used: Vec<usize> = Vec::new();
        let mut cost = 0;
        for (place, word) in typed.iter().enumerate() {
            let unused = || self.words.iter().enumerate().filter(|(index, _)| !used.contains(index));
            let is_filler = FILLERS.contains(&word.as_str());
            // The last word may be on its way to a longer one.
            let may_be_cut_short = !is_filler || place + 1 == typed.len();
            let index = if let Some((index, _)) = unused().find(|(_, own)| *own == word) {
                index
            } else if may_be_cut_short && let Some((index, _)) = unused().find(|(_, own)| begins(own, word)) {
                cost += COST_OF_A_WORD_CUT_SHORT;
                index
            } else if is_filler {
                cost += if may_be_cut_short { 2 * COST_OF_A_WORD_CUT_SHORT } else { 0 };
                continue;
            } else {
                let synonym = self.synonyms.iter().find(|own| begins(own, word))?;
                cost += COST_OF_A_SYNONYM + if synonym == word { 0 } else { COST_OF_A_WORD_CUT_SHORT };
                continue;
            };
            if used.last() > Some(&index) {
                cost += COST_OF_A_WORD_OUT_OF_ORDER;
            }
            used.push(index);
        }
        let is_left_out = |&(index, own): &(usize, &String)| !used.contains(&index) && !FILLERS.contains(&own.as_str());
        let left_out = self.words.iter().enumerate().filter(is_left_out).count() as u32;
        Some(cost + left_out * COST_OF_A_WORD_LEFT_OUT)
    }
}
