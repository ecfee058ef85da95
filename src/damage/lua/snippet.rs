//! Puts an entry of the reference into a patch's source.

use std::ops::Range;

use super::reference::{ReferenceEntry, ReferenceTopic};
use super::tokens::{LuaToken, tokens};

/// A source with a snippet in it.
#[derive(Debug, PartialEq)]
pub struct InsertedSnippet {
    pub source: String,
    /// The byte at which to go on typing.
    pub cursor: usize,
}

impl ReferenceEntry {
    /// An expression replaces `selection`. A method goes before the patch's last line, unless it is there already.
    pub fn insert_into(&self, source: &str, selection: Option<Range<usize>>) -> InsertedSnippet {
        let tokens = tokens(source);
        let snippet = self.snippet();
        let end_of_line = |byte: usize| source[byte..].find(['\r', '\n']).map_or(source.len(), |more| byte + more);
        let replacing = |range: Range<usize>, text: String, cursor_in_text: usize| {
            let mut source = source.to_owned();
            source.replace_range(range.clone(), &text);
            InsertedSnippet { source, cursor: range.start + cursor_in_text }
        };

        if !self.stands_alone() {
            let first_function = tokens.iter().find(|token| token.text == "function");
            let (range, text) = match (selection, first_function) {
                (Some(selection), _) => (selection, snippet),
                (None, Some(function)) => {
                    let byte = end_of_line(function.offset);
                    (byte..byte, format!("\n    local value = {snippet}"))
                }
                (None, None) => (0..0, snippet),
            };
            let length = text.len();
            return replacing(range, text, length);
        }

        let defines = |[function, _, _, name]: &&[LuaToken; 4]| function.text == "function" && name.text == self.name;
        if let Some([function, ..]) = tokens.array_windows().find(defines) {
            return InsertedSnippet { source: source.to_owned(), cursor: end_of_line(function.offset) };
        }
        let starts_its_line = |byte: usize| byte == 0 || source[..byte].ends_with('\n');
        let last_return = tokens.iter().rfind(|token| token.text == "return" && starts_its_line(token.offset));
        let cursor_in_snippet =
            if self.topic == ReferenceTopic::Loading { snippet.len() } else { snippet.len() - "\nend".len() };
        match last_return {
            Some(token) => replacing(token.offset..token.offset, format!("{snippet}\n\n"), cursor_in_snippet),
            None => replacing(source.len()..source.len(), format!("\n{snippet}\n"), 1 + cursor_in_snippet),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::reference;
    use super::*;

    const SOURCE: &str = "function Script:getLuckFactor(info)\n    return 0\nend\n\nreturn Script\n";

    /// With `|` for the cursor.
    fn inserting(name: &str, selection: Option<Range<usize>>) -> String {
        let entry = reference().iter().find(|entry| entry.name == name).unwrap();
        let InsertedSnippet { mut source, cursor } = entry.insert_into(SOURCE, selection);
        source.insert(cursor, '|');
        source
    }

    #[test]
    fn an_expression_replaces_the_selection_or_starts_the_first_function() {
        let zero = SOURCE.find('0').unwrap();
        assert_eq!(inserting("exposed", Some(zero..zero + 1)), SOURCE.replace('0', "info.exposed|"));
        assert_eq!(inserting("exposed", None), SOURCE.replace("(info)", "(info)\n    local value = info.exposed|"));
    }

    #[test]
    fn a_step_goes_before_the_last_line_once() {
        let step = "function Script:getFactors()\n    return Base.getFactors(self)|\nend\n\nreturn Script";
        assert_eq!(inserting("getFactors", Some(3..3)), SOURCE.replace("return Script", step));
        assert_eq!(inserting("getLuckFactor", None), SOURCE.replace("(info)", "(info)|"));
    }
}
