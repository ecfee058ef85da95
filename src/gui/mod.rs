//! The window. Only this module knows egui.
//!
//! Imports run one way: [`kit`] ← [`shell`] ← [`parts`] ← [`screens`] ← [`app`].

mod app;
mod kit;
mod parts;
mod screens;
mod shell;

#[cfg(feature = "bench")]
pub use app::headless::Headless;
pub use app::window::launch;
pub use parts::export;
#[cfg(feature = "bench")]
pub use shell::settings::RoutineView;
