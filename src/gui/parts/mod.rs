//! What several screens show.

pub mod board;
pub mod circuit;
pub mod code_box;
pub mod editor_view;
pub mod entries;
pub mod export;
pub mod heraldry;
pub mod list;
pub mod opponents;
pub mod persistent_writer;
pub mod playback;
pub mod queue;
pub mod scouting;
pub mod standings;
pub mod tiles;
pub mod transport;
