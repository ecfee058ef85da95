//! Puts the player's settings into effect, and keeps them.

use egui::Context;

use super::App;
use crate::gui::kit::sound;

/// The least room that the screens are laid out for. A larger scale gives way before they do.
pub(super) const LEAST_ROOM: egui::Vec2 = egui::vec2(1000.0, 640.0);
const VOLUME_STEP: u8 = 10;

impl App {
    pub(super) fn change_volume(&mut self, louder: bool) {
        let settings = &mut self.shell.settings;
        let volume = if louder {
            settings.volume.saturating_add(VOLUME_STEP)
        } else {
            settings.volume.saturating_sub(VOLUME_STEP)
        };
        settings.volume = volume.min(100);
        settings.is_muted = false;
        self.shell.notify(format!("Sound at {}%", self.shell.settings.volume));
    }

    pub(super) fn rescale(&mut self, ctx: &Context, larger: bool) {
        self.shell.settings.rescale(larger);
        let scale = self.shell.settings.scale;
        let fits = f32::from(scale) / 100.0 <= largest_zoom(ctx);
        self.shell.notices.retain(|notice| !notice.text.starts_with("Interface at"));
        self.shell.notify(if fits {
            format!("Interface at {scale}%")
        } else {
            format!("Interface at {scale}%, as far as the window's size allows")
        });
    }

    pub(super) fn apply_settings(&mut self, ctx: &Context) {
        let settings = &self.shell.settings;
        sound::set_volume(ctx, if settings.is_muted { 0 } else { settings.volume });
        ctx.set_theme(if settings.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
        let zoom = (f32::from(settings.scale) / 100.0).min(largest_zoom(ctx));
        if (zoom - ctx.zoom_factor()).abs() > 0.01 {
            ctx.set_zoom_factor(zoom);
        }
        let animation_time = if settings.less_motion { 0.0 } else { 0.08 };
        if ctx.global_style().animation_time != animation_time {
            ctx.all_styles_mut(|style| style.animation_time = animation_time);
        }
        // A slider changes them in every frame of its drag.
        if *settings != self.stored_settings && !ctx.input(|input| input.pointer.any_down()) {
            self.settings_writer.attempt(ctx, &mut self.shell, |shell| {
                shell.settings.save(&shell.home)?;
                self.stored_settings = shell.settings.clone();
                Ok(())
            });
        }
    }
}

/// In steps of 5%, and never below 100%.
fn largest_zoom(ctx: &Context) -> f32 {
    let room = ctx.content_rect().size() * ctx.zoom_factor();
    let steps = (room / LEAST_ROOM).min_elem() * 20.0;
    // Rounding in the window's size must not cost a step.
    let whole_steps = (steps + 0.05).floor();
    (whole_steps / 20.0).max(1.0)
}
