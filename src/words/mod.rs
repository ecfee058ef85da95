//! Keywords, and the small pieces of English that messages share.

mod look_alike;
mod width;

use std::fmt::Display;

use look_alike::hidden_difference;
pub use look_alike::twins;
pub use width::{columns, fitted, padded};

/// An enum that files and players spell as one word.
pub trait Keyword: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn word(self) -> &'static str;

    fn from_word(text: &str) -> Option<Self> {
        let exact = Self::ALL.iter().find(|keyword| keyword.word() == text);
        exact.or_else(|| Self::ALL.iter().find(|keyword| same_word(keyword.word(), text))).copied()
    }
}

/// Declares an enum together with its spellings.
macro_rules! keywords {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$inner:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $(#[$meta])*
        pub enum $name { $($(#[$inner])* $variant),+ }

        impl $crate::words::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad($crate::words::Keyword::word(*self))
            }
        }
    };
}
pub(crate) use keywords;

/// A spelling without its letter case and outer spaces, and with `_` for a space or hyphen.
pub fn folded(text: &str) -> impl Iterator<Item = char> {
    text.trim().chars().map(|c| if matches!(c, ' ' | '-') { '_' } else { c }).flat_map(char::to_lowercase)
}

pub fn same_word(one: &str, other: &str) -> bool {
    one == other || folded(one).eq(folded(other))
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let simplify = |text: &str| clipped(text.trim(), 60).to_lowercase();
    let simple = simplify(typed);
    let tolerance = (simple.chars().count() + 1).div_ceil(3);
    let start = clipped(typed, 60);
    let distance = |candidate: &str| -> usize {
        let may_hide = !typed.is_ascii() || !candidate.is_ascii();
        if may_hide && hidden_difference(&start, &clipped(candidate, 60)).is_some() {
            return 0;
        }
        strsim::osa_distance(&simple, &simplify(candidate))
    };
    let measured = candidates.into_iter().map(|candidate| (distance(candidate), candidate));
    let (least, candidate) = measured.min_by_key(|&(distance, _)| distance)?;
    (least <= tolerance).then_some(candidate)
}

/// `; did you mean "x"?`, or nothing where no candidate is close.
pub fn suggestion<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, candidates).map_or_else(String::new, |meant| correction(typed, meant))
}

/// `; did you mean "x"?`, with the cause where the two look the same.
pub fn correction(typed: &str, meant: &str) -> String {
    match hidden_difference(&clipped(typed, 60), &clipped(meant, 60)) {
        Some(difference) => format!("{} They look the same, but {difference}", did_you_mean(meant)),
        None => did_you_mean(meant),
    }
}

pub fn did_you_mean(name: &str) -> String {
    format!("; did you mean {}?", quoted(name))
}

/// A name as messages show it: quoted, short, and with nothing that a terminal would obey.
pub fn quoted(name: &str) -> String {
    format!("\"{}\"", printable(&clipped(name, 44)))
}

pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Control codes, and the marks that reorder the text after them.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "\u{fffd}")
}

pub fn printable_path(path: &std::path::Path) -> String {
    printable(&path.display().to_string())
}

/// `10,000`
pub fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// Never rounds something that happens to 0%, nor something that can fail to 100%.
pub fn percent(share: f64) -> String {
    let rounded = (100.0 * share).round();
    format!("{}%", if share > 0.0 && share < 1.0 { rounded.clamp(1.0, 99.0) } else { rounded })
}

/// `a, b and c`, with any conjunction.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 tile`, `2 tiles`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let ending = if count == "1" { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// `heavy_knight` as players read it.
pub fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `wanted`, or `wanted 2`, `wanted 3`… where it is taken.
pub fn free_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    if !is_taken(wanted) {
        return wanted.to_owned();
    }
    let stem = match wanted.rsplit_once(' ') {
        Some((stem, number)) if number.parse::<u16>().is_ok() => stem,
        _ => wanted,
    };
    (2_u64..).map(|number| format!("{stem} {number}")).find(|name| !is_taken(name)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_gets_a_suggestion_and_a_stranger_none() {
        assert_eq!(nearest("Kai", ["Ada", "Kay"]), Some("Kay"));
        assert_eq!(nearest("acton", ["who", "action"]), Some("action"));
        assert_eq!(nearest("dragon", ["knight", "archer"]), None);
    }

    #[test]
    fn quoted_names_hold_no_control_codes() {
        assert_eq!(quoted("a\u{1b}[2J\u{9b}"), "\"a\u{fffd}[2J\u{fffd}\"");
    }

    #[test]
    fn a_taken_name_gets_the_next_number() {
        assert_eq!(free_name("Aim 2", |name| ["Aim", "Aim 2"].contains(&name)), "Aim 3");
    }
}
