//! Opens the system's window.

use std::path::PathBuf;

use eframe::{CreationContext, NativeOptions};
use egui::{Context, Memory, ViewportBuilder};
use winit::dpi::PhysicalSize;

use super::App;
use super::preferences::LEAST_ROOM;
use crate::gui::kit::{platform, sound, system_dialog};
use crate::gui::parts::export;
use crate::gui::shell::settings::Settings;
use crate::library::home::Home;
use crate::problem::{Error, Result};

/// Where eframe keeps egui's memory in the window's file.
const MEMORY_KEY: &str = "egui";

pub fn launch(file: Option<PathBuf>) -> Result<()> {
    if !has_a_display() {
        return Err(Error::new("there is no display to open the window on"));
    }
    let home = Home::of_user();
    let viewport = ViewportBuilder::default()
        .with_title("compgrid")
        .with_app_id("compgrid")
        .with_icon(export::window_icon())
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size(LEAST_ROOM);
    let options = NativeOptions {
        viewport,
        persistence_path: Some(home.path("window.ron")),
        // The Quit in winit's menu ends the process with no question. Without the menu, Cmd+Q arrives as a key.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        ..NativeOptions::default()
    };
    let create: eframe::AppCreator = Box::new(|creation| {
        restore_layout(creation);
        platform::install(creation);
        system_dialog::install(creation);
        sound::install(&creation.egui_ctx);
        Ok(Box::new(App::new(&creation.egui_ctx, home, file)))
    });
    // A context of eframe's own would size the window, and its least size, by whatever zoom its file holds.
    let Err(fault) = eframe::run_native_ext("compgrid", options, Some(Context::default()), create) else {
        return Ok(());
    };
    #[cfg(windows)]
    tell_without_a_console(&fault);
    Err(Error::new(format!("the window cannot be opened on this display ({fault})")))
}

/// The packaged Windows program has nowhere to print to when it is started by a double click.
#[cfg(windows)]
fn tell_without_a_console(fault: &eframe::Error) {
    use std::os::windows::io::AsRawHandle;

    if std::io::stderr().as_raw_handle().is_null() {
        let text = format!("The window cannot be opened. It needs a graphics driver with OpenGL.\n\n{fault}");
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("compgrid");
        dialog.set_description(text).show();
    }
}

fn has_a_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
}

/// Takes the panels' sizes from the last run, and none of egui's options.
fn restore_layout(creation: &CreationContext) {
    let Some(saved) = creation.storage.and_then(|storage| eframe::get_value::<Memory>(storage, MEMORY_KEY)) else {
        return;
    };
    creation.egui_ctx.memory_mut(|memory| memory.data = saved.data);
    let Some(window) = creation.winit_window() else { return };
    let monitor = window.current_monitor().map(|monitor| monitor.size());
    if let Some(size) = zoomed_size(window.inner_size(), saved.options.zoom_factor, monitor) {
        let _ = window.request_inner_size(size);
    }
}

/// eframe stores the window's size divided by the zoom. `None` if that needs no undoing, or the zoom is not ours.
fn zoomed_size(stored: PhysicalSize<u32>, zoom: f32, monitor: Option<PhysicalSize<u32>>) -> Option<PhysicalSize<u32>> {
    let percent = (zoom * 100.0).round() as u16;
    if percent == 100 || !Settings::SCALE_RANGE.contains(&percent) {
        return None;
    }
    let most = monitor.unwrap_or(PhysicalSize::new(u32::MAX, u32::MAX));
    let zoomed = |length: u32| (length as f32 * zoom).round() as u32;
    Some(PhysicalSize::new(zoomed(stored.width).min(most.width), zoomed(stored.height).min(most.height)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_zoom_makes_no_window_empty_or_larger_than_the_screen() {
        let monitor = PhysicalSize::new(1920, 1080);
        let size_at = |zoom| zoomed_size(PhysicalSize::new(1200, 720), zoom, Some(monitor));
        for zoom in [0.0, -1.0, f32::NAN, f32::INFINITY, 50.0, 1.0] {
            assert_eq!(size_at(zoom), None, "{zoom}");
        }
        assert_eq!(size_at(1.25), Some(PhysicalSize::new(1500, 900)));
        assert_eq!(size_at(2.0), Some(monitor));
    }
}
