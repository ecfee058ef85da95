//! Text to values and back: one file for each format, and share codes. Nothing here touches the disk.

pub mod arena;
mod battle;
mod blow;
pub mod builtin;
mod challenge;
mod clip;
pub mod code;
mod condition;
pub mod document;
mod fields;
mod header;
pub mod input;
pub mod layout;
mod linked_rulebook;
mod links;
mod parser;
mod program;
pub mod puzzle;
mod replay;
mod respell;
pub mod roster;
mod rulebook;
pub mod skirmish;
#[cfg(test)]
pub mod tests;
mod tile;
pub mod tree;

pub use battle::{agreed_rulebook, battle_between, use_rulebook};
pub use blow::read_blows;
pub use code::{find_code, share_code};
pub use document::{Document, Stored, file_text, from_text, read_root, to_text};
pub use header::{ARENA_VERSION, FIRST_VERSION, noun_of};
pub use layout::escape_unprintable;
pub use links::{LinkedFiles, Links};
pub use replay::Replay;

use crate::problem::{Error, ProblemKind};

/// For a file, and for a share code once it is unpacked.
pub const MAX_BYTES: usize = 8 * 1024 * 1024;

/// A name is repeated in every beat that it takes part in, so a small file could otherwise fill the memory.
pub const MAX_NAME_LENGTH: usize = 5000;
/// Units, variables and the like in a file that opens. Far fewer can play.
pub const MAX_STORED_NAMES: usize = 1000;

/// Ends a message about a Windows path that was put into JSON as it is.
pub const BACKSLASH_HINT: &str = r"; in JSON a single backslash starts an escape, so write a path with / or \\";

pub fn too_large(what: &str) -> Error {
    Error::of(ProblemKind::OverLimit, format!("{what} is larger than the limit of 8 MB"))
}
