//! Everything that is read from or written to files and share codes.

pub mod builtin;
mod code;
mod document;
mod fields;
pub mod files;
pub mod formats;
mod layout;
pub mod library;
mod links;
pub mod recovery;
#[cfg(test)]
mod tests;
mod text;
mod tree;

pub use code::{find_code, share_code};
pub use document::{Document, Stored, from_text, load, save, to_text};
pub use formats::{Replay, battle_between, read_blows, use_rulebook};
pub use layout::escape_unprintable;
pub use links::{Links, read_patch};

/// For a file, and for a share code once it is unpacked.
pub const MAX_BYTES: usize = 8 * 1024 * 1024;

fn too_large(what: &str) -> crate::problem::Error {
    crate::problem::Error::new(format!("{what} is larger than the limit of 8 MB"))
}
