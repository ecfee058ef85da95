//! From bytes to text, in the encodings that editors save.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::problem::{Error, ProblemKind, ProblemPlace, Result};

pub fn decode(bytes: &[u8]) -> Result<String> {
    // A byte-order mark overrides this. The first release also opened UTF-16 without one.
    let unmarked = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_damaged) = unmarked.decode(bytes);
    if is_damaged {
        let whole_part = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = 1 + whole_part.matches('\n').count();
        return Err(Error::of(ProblemKind::Malformed, "this is not UTF-8 or UTF-16 text; save it as UTF-8")
            .at(ProblemPlace::Line { line, column: None }));
    }
    // Old DOS tools end a file with Ctrl-Z.
    let content = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if !content.contains('\r') {
        return Ok(content.to_owned());
    }
    Ok(content.replace("\r\n", "\n").replace('\r', "\n"))
}
