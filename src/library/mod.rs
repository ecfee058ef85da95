//! The disk: files, the player's library with its versions, recovery and progress.

mod any_file;
mod career;
mod catalogue;
mod challenges;
mod disk;
mod documents;
mod entry;
mod field;
pub mod files;
pub mod home;
mod listing;
mod manage;
mod progress;
pub mod recovery;
mod reveal;
#[cfg(test)]
mod tests;
mod text;
mod typed;
mod versions;
mod writing;

pub use any_file::{load_any, read_any};
pub use catalogue::{CatalogueQuery, CatalogueRow, Section, SortOrder, catalogue};
pub use challenges::{ChallengeRole, CheckedResult};
pub use disk::Disk;
pub use documents::{load, read_patch, save};
pub use listing::Library;
pub use manage::DeletedFile;
pub use reveal::show_folder;
pub use versions::SavedVersion;
