//! Names that differ, yet look the same on a screen.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use super::quoted;

/// Characters that take no room: soft hyphens, zero-width spaces and joiners, direction marks, variation selectors.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    )
}

/// Without invisible characters and outer spaces, and with one plain space for each run of any.
fn visible(name: &str) -> String {
    let shown = name.replace(is_invisible, "");
    shown.split_whitespace().collect::<Vec<&str>>().join(" ")
}

/// The same for all names that look the same.
fn shape(name: &str) -> String {
    unicode_security::skeleton(&visible(name)).collect()
}

/// What sets two names apart that look the same. `None` if they are the same, or look different.
pub fn hidden_difference(one: &str, other: &str) -> Option<String> {
    if one == other {
        return None;
    }
    let only_in = |name: &str, rest: &str, is_odd: fn(char) -> bool| -> Option<char> {
        name.chars().find(|&c| is_odd(c) && !rest.contains(c))
    };
    let odd_one = |is_odd: fn(char) -> bool| only_in(one, other, is_odd).or_else(|| only_in(other, one, is_odd));
    let code = |c: char| format!("U+{:04X}", u32::from(c));

    if visible(one) == visible(other) {
        return Some(match odd_one(is_invisible) {
            Some(c) => format!("one has an invisible character, {}", code(c)),
            None => "their spaces or invisible characters differ".to_owned(),
        });
    }
    if visible(one).nfc().eq(visible(other).nfc()) {
        return Some("one stores an accent as a character of its own".to_owned());
    }
    // Plain letters that resemble each other, such as l and I, are told apart by the font.
    let foreign = odd_one(|c| !c.is_ascii() && !is_invisible(c))?;
    (shape(one) == shape(other)).then(|| format!("one has a look-alike character, {}", code(foreign)))
}

/// A sentence for each name that looks like an earlier one, with its index. `things` is what they name: "units".
pub fn twins<'a>(things: &str, names: impl IntoIterator<Item = &'a str>) -> Vec<(usize, String)> {
    let mut first_of_shape: HashMap<String, &str> = HashMap::new();
    let mut found = Vec::new();
    for (index, name) in names.into_iter().enumerate() {
        let first = *first_of_shape.entry(shape(name)).or_insert(name);
        if let Some(difference) = hidden_difference(first, name) {
            found.push((index, format!("two {things} look like {}, but are named apart: {difference}", quoted(first))));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_hidden_difference_is_named() {
        let cases = [
            ("Zoë", "Zoe\u{308}", "accent"),
            ("Kay", "K\u{200b}ay", "invisible character, U+200B"),
            ("Kay", "K\u{430}y", "look-alike character, U+0430"),
            ("Sir Kay", "Sir\u{a0}Kay", "spaces"),
            ("Kay", "Kay ", "spaces"),
        ];
        for (one, other, cause) in cases {
            assert!(hidden_difference(one, other).unwrap().contains(cause), "{other:?}");
            assert_eq!(twins("units", [one, "Ada", other]).len(), 1, "{other:?}");
        }
    }

    #[test]
    fn names_that_look_different_are_no_twins() {
        assert_eq!(twins("units", ["Zoë", "Zoe", "Il", "ll", "U1", "Ul", "Kay", "kay", "Kay"]), []);
    }
}
