//! What several screens show.

pub mod board;
pub mod editor_view;
pub mod export;
pub mod playback;
pub mod transport;
