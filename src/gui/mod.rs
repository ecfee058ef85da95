//! The window. Only this module knows egui.
//!
//! Imports run one way: [`kit`] ← [`shell`] ← [`parts`] ← [`screens`] ← [`app`].

mod app;
mod kit;
mod parts;
mod screens;
mod shell;

use std::path::PathBuf;

#[cfg(feature = "bench")]
pub use app::headless::Headless;
pub use parts::export;

use crate::library::home::Home;
use crate::problem::{Error, Result};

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
        Box::new(|creation| {
            kit::system_dialog::install(creation);
            kit::sound::install(&creation.egui_ctx);
            Ok(Box::new(app::App::new(&creation.egui_ctx, home, file)))
        }),
    )
    .map_err(|fault| Error::new(format!("the window cannot be opened on this display ({fault})")))
}
