//! The look and the plain controls. Nothing here knows of a screen or of the app.

pub mod command;
pub mod fonts;
pub mod icons;
pub mod job;
pub mod pacing;
pub mod system_dialog;
pub mod theme;
pub mod widgets;
