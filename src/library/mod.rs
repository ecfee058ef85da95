//! The disk: files, the player's home folder, recovery and progress.

mod disk;
mod documents;
pub mod files;
pub mod home;
mod progress;
pub mod recovery;
#[cfg(test)]
mod tests;
mod text;

pub use disk::Disk;
pub use documents::{load, read_patch, save};
