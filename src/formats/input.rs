//! Finds the document in whatever a player hands over: JSON, a share code, or a chat message around either.

use super::header::FORMAT_PREFIX;
use super::tree::{self, Node};
use super::{Links, MAX_BYTES, find_code, too_large};
use crate::problem::Result;

/// The tree of some JSON or of a share code, and the links that it may follow.
pub fn parse_any<'t, 'a>(text: &'t str, links: Links<'a>) -> Result<(Node<'t>, Links<'a>)> {
    if text.len() > MAX_BYTES {
        return Err(too_large("it"));
    }
    let fault = match tree::parse(text) {
        Ok(root) if root.is_object() => return Ok((root, links)),
        Ok(root) => root.expected("an object that starts with \"format\""),
        Err(fault) => fault,
    };
    // Broken JSON may well mention a code in a note; that is not what was meant.
    let is_broken_json = text.trim_start().starts_with('{') && text.contains(FORMAT_PREFIX);
    if !is_broken_json && let Some(json) = find_code(text) {
        return Ok((tree::parse(&json?)?.into_owned(), Links::Sealed));
    }
    match fenced(text) {
        Some(json) => Ok((tree::parse(json)?, links)),
        None => Err(fault),
    }
}

/// JSON that was pasted from a chat with its code fence.
fn fenced(text: &str) -> Option<&str> {
    let (before, rest) = text.split_once("```")?;
    let (block, _) = rest.split_once("```")?;
    let json = block.trim_start_matches(char::is_alphabetic);
    let holds_the_document = !before.contains('{') && json.trim_start().starts_with('{');
    holds_the_document.then_some(json)
}

/// Whether `text` is a document itself, as a share code or as JSON, and not the name of a file.
pub fn is_pasted(text: &str) -> bool {
    let is_json = text.contains('{');
    let ends_like_a_file = [".json", ".txt", ".lua"].iter().any(|ending| text.trim_end().ends_with(ending));
    !ends_like_a_file && (is_json || find_code(text).is_some())
}
