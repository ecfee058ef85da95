//! Messages that show low in the window for a while, and never block.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Label, Margin, Order, RichText, Ui, vec2};

use super::App;
use crate::gui::kit::widgets::{icon_button, progress};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Notice;
use crate::library::files::shown;

/// Keeps them clear of the timeline, as their place in the middle keeps them clear of the problems.
const CLEARANCE: f32 = 138.0;
const MOST_TEXT_WIDTH: f32 = 360.0;
const SECONDS_FOR_NEWS: f64 = 5.0;
const SECONDS_FOR_ERRORS: f64 = 15.0;

impl App {
    pub(super) fn show_notices(&mut self, ctx: &Context) {
        self.report_exports();
        self.shell.notices.retain_mut(|notice| has_time_left(ctx, notice));
        if self.shell.notices.is_empty() && self.exports.is_empty() {
            return;
        }
        let area = Area::new(Id::new("notices")).order(Order::Tooltip);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -CLEARANCE)).show(ctx, |ui| {
            let text_width = self.notice_width(ui);
            ui.set_width(text_width + 74.0);
            for export in &mut self.exports {
                let Some(running) = export.progress() else { continue };
                if Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| progress(ui, running)).inner {
                    export.cancel();
                }
            }
            self.shell.notices.retain(|notice| !show_notice(ui, notice, text_width));
        });
    }

    /// That of the longest text, so that a short one covers little.
    fn notice_width(&self, ui: &Ui) -> f32 {
        let mut width: f32 = if self.exports.is_empty() { 0.0 } else { MOST_TEXT_WIDTH };
        for notice in &self.shell.notices {
            let line = ui.painter().layout_no_wrap(notice.text.clone(), theme::font(theme::BODY), theme::of(ui).text);
            width = width.max(line.size().x.ceil() + 1.0);
        }
        width.min(MOST_TEXT_WIDTH)
    }

    fn report_exports(&mut self) {
        for export in &mut self.exports {
            match export.take_finished() {
                Some(Ok(path)) => self.shell.notify(format!("Saved {}", shown(&path))),
                Some(Err(error)) => self.shell.complain(&error),
                None => {}
            }
        }
        self.exports.retain(|export| export.is_running());
    }
}

/// Also asks for a frame when the time is up.
fn has_time_left(ctx: &Context, notice: &mut Notice) -> bool {
    let now = ctx.input(|input| input.time);
    let lifetime = if notice.is_error { SECONDS_FOR_ERRORS } else { SECONDS_FOR_NEWS };
    let left = *notice.shown_at.get_or_insert(now) + lifetime - now;
    ctx.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
    left > 0.0
}

/// Gives whether the player dismissed it.
fn show_notice(ui: &mut Ui, notice: &Notice, text_width: f32) -> bool {
    let theme = theme::of(ui);
    let (icon, colour) = if notice.is_error { (icons::WARNING_OCTAGON, theme.bad) } else { (icons::INFO, theme.blue) };
    let mut is_dismissed = false;
    Frame::popup(ui.style()).inner_margin(Margin::symmetric(10, 6)).stroke((1.0, colour)).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.add_sized([16.0, 24.0], Label::new(RichText::new(icon).size(16.0).color(colour)));
            ui.vertical(|ui| {
                ui.set_width(text_width);
                ui.add_space(3.0);
                ui.add(Label::new(&notice.text).wrap());
            });
            is_dismissed = icon_button(ui, icons::X, "Dismiss").clicked();
        });
    });
    is_dismissed
}
