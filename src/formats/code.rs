//! Share codes: `CG1.`, then in base 64 a checksum, a length and the deflated JSON.
//!
//! The length lets a code end without a marker, so chat text may follow it directly. The alphabet
//! has no `_` or `*`, which chats turn into italics.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::document::would_not_open;
use super::{Document, Links, MAX_BYTES, too_large};
use crate::problem::{Error, Result};

const VERSION: u32 = 1;
/// A big-endian CRC-32 of all that follows it, then the deflated length in five bytes.
const HEADER_BYTES: usize = 9;
const HEADER_LETTERS: usize = HEADER_BYTES / 3 * 4;
/// Text may mention "CG1." before the real code comes.
const MOST_TRIES: usize = 8;

pub fn share_code(document: &Document) -> Result<String> {
    let oversize = || too_large("what would be shared");
    if document.has_too_many_tiles() {
        return Err(oversize());
    }
    let json = document.to_value(Links::Sealed).to_string();
    if json.len() > MAX_BYTES {
        return Err(oversize());
    }
    let code = pack(json.as_bytes())?;
    Document::parse(&code, Links::Sealed).map_err(would_not_open)?;
    Ok(code)
}

pub fn pack(content: &[u8]) -> Result<String> {
    let deflated = deflate(content).map_err(|fault| Error::new(format!("cannot compress: {fault}")))?;
    let length = (deflated.len() as u64).to_be_bytes();
    let checked = [&length[3..], &deflated].concat();
    let checksum = crc32fast::hash(&checked).to_be_bytes();
    let letters = BASE64.encode([&checksum, checked.as_slice()].concat());
    Ok(format!("CG{VERSION}.{letters}"))
}

fn deflate(content: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(content)?;
    encoder.finish()
}

/// The JSON of the first good code in `text`, or why the first one is bad. `None` if there is no code.
pub fn find_code(text: &str) -> Option<Result<String>> {
    let bare = text.replace(is_padding, "");
    let candidates = bare.match_indices("CG").filter_map(|(start, _)| version_and_body(&bare[start + 2..]));
    let mut first_fault = None;
    for (version, body) in candidates.take(MOST_TRIES) {
        match unpack(version, body) {
            Ok(json) => return Some(Ok(json)),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    first_fault.map(Err)
}

/// What chats and mail put into a long line.
fn is_padding(letter: char) -> bool {
    let is_invisible = matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}');
    letter.is_whitespace() || is_invisible || matches!(letter, '>' | '`' | '"' | '\'' | '\\' | '|')
}

fn version_and_body(after_prefix: &str) -> Option<(u32, &str)> {
    let digits = after_prefix.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let (version, rest) = after_prefix.split_at(digits);
    Some((version.parse().ok()?, rest.strip_prefix('.')?))
}

fn unpack(version: u32, body: &str) -> Result<String> {
    if version > VERSION {
        return Err(Error::new(format!(
            "this share code has version {version}, from a newer compgrid; this one reads version {VERSION}"
        )));
    }
    let altered = || Error::new("this share code was altered or cut off: its checksum does not match; copy it again");
    let cut_off = || Error::new("this share code is cut off or altered: its end is missing; copy the whole of it");
    let is_base_64 = |letter: &u8| letter.is_ascii_alphanumeric() || matches!(letter, b'+' | b'/');
    let letters = &body.as_bytes()[..body.bytes().take_while(is_base_64).count()];
    let header = BASE64.decode(letters.get(..HEADER_LETTERS).ok_or_else(cut_off)?).map_err(|_| altered())?;
    let length = header[4..].iter().fold(0_u64, |length, &byte| length << 8 | u64::from(byte));
    if version < VERSION || length > MAX_BYTES as u64 {
        return Err(altered());
    }
    let letter_count = ((HEADER_BYTES + length as usize) * 4).div_ceil(3);
    let bytes = BASE64.decode(letters.get(..letter_count).ok_or_else(cut_off)?).map_err(|_| altered())?;
    if bytes[..4] != crc32fast::hash(&bytes[4..]).to_be_bytes() {
        return Err(altered());
    }
    let mut json = Vec::new();
    DeflateDecoder::new(&bytes[HEADER_BYTES..])
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut json)
        .map_err(|_| altered())?;
    if json.len() > MAX_BYTES {
        Err(too_large("this share code, once unpacked,"))
    } else {
        String::from_utf8(json).map_err(|_| altered())
    }
}
