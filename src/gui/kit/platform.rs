//! What the window's system can and cannot do.

use egui::{Context, Id};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

#[derive(Clone, Copy)]
struct OnWayland;

pub fn install(window: &eframe::CreationContext) {
    if let Ok(RawDisplayHandle::Wayland(_)) = window.display_handle().map(|display| display.as_raw()) {
        window.egui_ctx.data_mut(|data| data.insert_temp(Id::NULL, OnWayland));
    }
}

/// winit does not take them on Wayland.
pub fn takes_dropped_files(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<OnWayland>(Id::NULL)).is_none()
}
