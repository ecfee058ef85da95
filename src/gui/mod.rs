//! The window. Only this module knows egui.
//!
//! [`app`] owns the menus, the keys and everything to do with files. Each tab is a
//! [`screen::Screen`] in a folder of its own, which reaches the rest of the app through the
//! [`shell::Shell`]. Screens are built from the same parts:
//!
//! - [`theme`], [`icons`] and [`widgets`] for the look, [`command`] for all that a menu or key can do;
//! - [`job`] for work off the UI thread;
//! - [`transport`] for play and step controls, [`board`] for the two grids, and
//!   [`playback::BattleView`] for a whole battle to watch;
//! - [`workshop::Editor`] to edit and debug a program.

mod app;
mod autoresolve;
mod board;
mod command;
pub mod export;
mod fonts;
#[cfg(feature = "bench")]
mod headless;
mod icons;
mod job;
mod odds;
mod playback;
mod puzzles;
#[cfg(test)]
mod rig;
mod rulebook;
mod screen;
mod settings;
mod shell;
mod skirmish;
mod theme;
mod transport;
mod widgets;
mod workshop;

use std::path::PathBuf;

#[cfg(feature = "bench")]
pub use headless::Headless;

use crate::problem::{Error, Result};
use crate::storage::library::Home;

pub fn launch(file: Option<PathBuf>) -> Result<()> {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos"))) && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
    {
        return Err(Error::new("there is no display to open the window on"));
    }
    let home = Home::of_user();
    let viewport = egui::ViewportBuilder::default()
        .with_title("compgrid")
        .with_app_id("compgrid")
        .with_icon(export::window_icon());
    let options = eframe::NativeOptions {
        viewport: viewport.with_inner_size([1440.0, 900.0]).with_min_inner_size([1000.0, 640.0]),
        persistence_path: Some(home.path("window.ron")),
        ..eframe::NativeOptions::default()
    };
    eframe::run_native(
        "compgrid",
        options,
        Box::new(|creation| Ok(Box::new(app::App::new(&creation.egui_ctx, home, file)))),
    )
    .map_err(|fault| Error::new(format!("the window cannot be opened on this display ({fault})")))
}
