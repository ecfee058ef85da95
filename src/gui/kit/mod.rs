//! The look and the plain controls. Nothing here knows of a screen or of the app.

pub mod command;
pub mod flourish;
pub mod fonts;
pub mod handbook_link;
pub mod icons;
pub mod job;
pub mod keyboard;
pub mod pacing;
pub mod platform;
pub mod sound;
pub mod system_dialog;
pub mod theme;
pub mod widgets;
