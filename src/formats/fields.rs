//! Reads typed values from the tree. Every forgiving spelling is dealt with here.

use std::ops::RangeInclusive;

use super::MAX_STORED_NAMES;
use super::tree::{Node, NodeValue};
use crate::problem::{Error, Result};
use crate::program::Square;
use crate::words::{Keyword, clipped, counted, did_you_mean, listed, nearest, quoted, same_word};

/// The keys whose text is prose or code. Any other text is a name, a path or a line, and has their limit.
const LONG_TEXTS: [&str; 4] = ["note", "description", "brief", "source"];

impl Node<'_> {
    /// `None` for `null`.
    pub fn chosen(&self) -> Option<&Self> {
        if matches!(self.value, NodeValue::Null) { None } else { Some(self) }
    }

    /// Reads it with `read`, unless it is `null`.
    pub fn choice<T>(&self, read: impl FnOnce(&Self) -> Result<T>) -> Result<Option<T>> {
        self.chosen().map(read).transpose()
    }

    pub fn expected(&self, wanted: &str) -> Error {
        let found = match &self.value {
            NodeValue::Null => "null".to_owned(),
            NodeValue::Bool(value) => value.to_string(),
            NodeValue::Number(number) => clipped(number, 30),
            NodeValue::Text(text) => quoted(text),
            NodeValue::List(_) => "a list".to_owned(),
            NodeValue::Object(_) => "an object".to_owned(),
        };
        match &*self.key {
            "" => self.error(format!("expected {wanted}, not {found}")),
            key => self.error(format!("{} must be {wanted}, not {found}", quoted(key))),
        }
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, NodeValue::Object(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, NodeValue::List(_))
    }

    /// `{}`
    pub fn is_empty_object(&self) -> bool {
        matches!(&self.value, NodeValue::Object(entries) if entries.is_empty())
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.value {
            NodeValue::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A number counts as its digits: a unit may be named 7.
    pub fn text(&self) -> Result<String> {
        let (NodeValue::Text(text) | NodeValue::Number(text)) = &self.value else {
            return Err(self.expected("text"));
        };
        match self.refuse_long_name(text) {
            Err(too_long) if !LONG_TEXTS.iter().any(|key| same_word(key, &self.key)) => Err(too_long),
            _ => Ok(text.to_string()),
        }
    }

    pub fn boolean(&self) -> Result<bool> {
        match &self.value {
            NodeValue::Bool(value) => Ok(*value),
            NodeValue::Text(text) if same_word(text, "true") => Ok(true),
            NodeValue::Text(text) if same_word(text, "false") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    pub fn real(&self) -> Result<f64> {
        match self.text().map(|digits| digits.trim().parse::<f64>()) {
            Ok(Ok(number)) if number.is_finite() => Ok(number),
            _ => Err(self.expected("a number")),
        }
    }

    /// `3`, `3.0`, `"3"` and `3e0` are all 3.
    pub fn as_integer(&self) -> Option<i128> {
        let (NodeValue::Text(digits) | NodeValue::Number(digits)) = &self.value else { return None };
        let digits = digits.trim();
        let whole = match digits.split_once('.') {
            // In text, "1.000" may as well be a thousand.
            Some((_, "000")) if self.as_text().is_some() => return None,
            Some((whole, zeros)) if zeros.bytes().all(|digit| digit == b'0') => whole,
            _ => digits,
        };
        if let Ok(number) = whole.parse() {
            return Some(number);
        }
        let number: f64 = digits.parse().ok()?;
        let is_exact = digits.contains(['e', 'E']) && number.fract() == 0.0 && number.abs() < 9e15;
        is_exact.then_some(number as i128)
    }

    pub fn integer<T: TryFrom<i128>>(&self) -> Result<T> {
        let number = self.as_integer().ok_or_else(|| self.expected("a whole number"))?;
        T::try_from(number).map_err(|_| self.expected(if number < 0 { "a larger number" } else { "a smaller number" }))
    }

    pub fn integer_in<T: TryFrom<i128> + PartialOrd + std::fmt::Display>(
        &self,
        allowed: RangeInclusive<T>,
    ) -> Result<T> {
        match self.integer() {
            Ok(number) if allowed.contains(&number) => Ok(number),
            _ => Err(self.expected(&format!("a whole number from {} to {}", allowed.start(), allowed.end()))),
        }
    }

    pub fn keyword<K: Keyword>(&self) -> Result<K> {
        let words = K::ALL.iter().map(|keyword| keyword.word());
        let Some(text) = self.as_text() else {
            return Err(self.expected(&format!("one of {}", listed(words.take(8).map(quoted), "or"))));
        };
        let what = if self.key.is_empty() { "word" } else { "value" };
        K::from_word(text).ok_or_else(|| self.unknown(what, text, words))
    }

    pub fn square(&self) -> Result<Square> {
        self.as_text().and_then(Square::parse).ok_or_else(|| self.expected("a square from \"a1\" to \"e5\""))
    }

    pub fn unknown<'a>(&self, what: &str, typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> Error {
        let hint = match nearest(typed, known.clone()) {
            Some(near) => did_you_mean(near),
            None => format!("; expected {}", clipped(&listed(known, "or"), 130)),
        };
        self.error(format!("unknown {what} {}{hint}", quoted(typed)))
    }

    pub fn items(&self) -> Result<&[Self]> {
        match &self.value {
            NodeValue::List(items) => Ok(items),
            _ => Err(self.expected("a list")),
        }
    }

    /// Refuses a longer list before any of it is read.
    pub fn items_at_most(&self, most: usize, noun: &str) -> Result<&[Self]> {
        self.at_most(self.items()?, most, noun)
    }

    fn at_most<'a>(&self, members: &'a [Self], most: usize, noun: &str) -> Result<&'a [Self]> {
        if members.len() > most {
            return Err(self.over_limit(format!("there are {}; the limit is {most}", counted(members.len(), noun))));
        }
        Ok(members)
    }

    pub fn list<T>(&self, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        let items = self.items()?;
        // Collecting results would leave room for four in a list of one, which is most of a program's lists.
        let mut list = Vec::with_capacity(items.len());
        for item in items {
            list.push(read(item)?);
        }
        Ok(list)
    }

    pub fn pair<T>(&self, read: impl Fn(&Self) -> Result<T>) -> Result<[T; 2]> {
        match self.items() {
            Ok([first, second]) => Ok([read(first)?, read(second)?]),
            _ => Err(self.expected("a list of two, such as [2, 11]")),
        }
    }

    pub fn entries(&self) -> Result<&[Self]> {
        match &self.value {
            NodeValue::Object(entries) => Ok(entries),
            _ => Err(self.expected("an object")),
        }
    }

    /// The entries of an object whose keys are the player's own names.
    pub fn named_entries(&self) -> Result<&[Self]> {
        self.at_most(self.entries()?, MAX_STORED_NAMES, "name")
    }

    pub fn named<T>(&self, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<(String, T)>> {
        self.named_entries()?.iter().map(|entry| Ok((entry.key.to_string(), read(entry)?))).collect()
    }

    /// The entries of an object that may only have these keys.
    pub fn fields(&self, known: &[&'static str]) -> Result<Fields<'_>> {
        let entries = self.entries()?;
        let mut proper_keys = Vec::new();
        if !entries.iter().all(|entry| known.contains(&&*entry.key)) {
            for entry in entries {
                let exact = known.iter().find(|&&key| key == entry.key);
                let Some(&key) = exact.or_else(|| known.iter().find(|key| same_word(key, &entry.key))) else {
                    return Err(entry.unknown("key", &entry.key, known.iter().copied()));
                };
                if proper_keys.contains(&key) {
                    return Err(entry.repeated());
                }
                proper_keys.push(key);
            }
        }
        Ok(Fields { object: self, entries, proper_keys })
    }
}

pub struct Fields<'a> {
    object: &'a Node<'a>,
    entries: &'a [Node<'a>],
    /// One for each entry, or none if all are spelt exactly.
    proper_keys: Vec<&'static str>,
}

impl<'a> Fields<'a> {
    fn by_key(&self) -> impl Iterator<Item = (&'a str, &'a Node<'a>)> {
        let with_key =
            |(index, entry): (usize, &'a Node<'a>)| (self.proper_keys.get(index).copied().unwrap_or(&entry.key), entry);
        self.entries.iter().enumerate().map(with_key)
    }

    /// `null` counts as left out.
    pub fn get(&self, key: &str) -> Option<&'a Node<'a>> {
        self.by_key().find(|&(own, _)| own == key).and_then(|(_, node)| node.chosen())
    }

    pub fn needed(&self, key: &str) -> Result<&'a Node<'a>> {
        self.get(key).ok_or_else(|| self.object.error(format!("\"{key}\" is missing")))
    }

    pub fn optional<T>(&self, key: &str, read: impl FnOnce(&'a Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn or_default<T: Default>(&self, key: &str, read: impl FnOnce(&'a Node<'a>) -> Result<T>) -> Result<T> {
        Ok(self.optional(key, read)?.unwrap_or_default())
    }

    /// The one key, apart from `extras`, that says what the object is. Its value may be `null`.
    pub fn main(&self, what: &str, extras: &[&str]) -> Result<(&'a str, &'a Node<'a>)> {
        let mut mains = self.by_key().filter(|(key, _)| !extras.contains(key));
        match (mains.next(), mains.next()) {
            (Some(only), None) => Ok(only),
            (Some((first, _)), Some((second, node))) => {
                Err(node.error(format!("{what} cannot be both \"{first}\" and \"{second}\"")))
            }
            (None, _) => Err(self.object.error(format!("this object does not say what {what} is"))),
        }
    }
}
