//! What several screens show.

pub mod board;
pub mod circuit;
pub mod editor_view;
pub mod export;
pub mod opponents;
pub mod playback;
pub mod queue;
pub mod tiles;
pub mod transport;
