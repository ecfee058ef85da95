//! Text to values and back: one file for each format, and share codes. Nothing here touches the disk.

mod battle;
mod blow;
pub mod builtin;
mod clip;
pub mod code;
mod condition;
pub mod document;
mod fields;
pub mod layout;
mod links;
mod program;
pub mod puzzle;
mod replay;
mod respell;
pub mod roster;
mod rulebook;
pub mod skirmish;
mod tile;
pub mod tree;

pub use battle::{battle_between, use_rulebook};
pub use blow::read_blows;
pub use code::{find_code, share_code};
pub use document::{Document, Stored, from_text, to_text};
pub use layout::escape_unprintable;
pub use links::Links;
pub use replay::Replay;

/// For a file, and for a share code once it is unpacked.
pub const MAX_BYTES: usize = 8 * 1024 * 1024;

pub fn too_large(what: &str) -> crate::problem::Error {
    crate::problem::Error::new(format!("{what} is larger than the limit of 8 MB"))
}
