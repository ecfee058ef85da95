//! From bytes to text, in the encodings that editors save.

use crate::problem::{Error, Result};

pub fn decode(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|fault| {
            let line = 1 + bytes[..fault.utf8_error().valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            Error::new(format!("line {line}: this is not UTF-8 or UTF-16 text; save it as UTF-8"))
        })?,
    };
    // Old DOS tools end a file with Ctrl-Z.
    Ok(text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
    text.ok()
        .filter(|_| rest.is_empty())
        .ok_or_else(|| Error::new("this looks like UTF-16 text, but it is damaged or cut off"))
}
