//! Messages that show low in the window for a while, and never block.

use std::time::Duration;

use egui::{Align2, Area, Context, Frame, Id, Label, Order, RichText, vec2};

use super::App;
use crate::gui::kit::widgets::{icon_button, progress};
use crate::gui::kit::{icons, theme};
use crate::library::files::shown;

/// Keeps them clear of the timeline, as their place in the middle keeps them clear of the problems.
const CLEARANCE: f32 = 138.0;
const TEXT_WIDTH: f32 = 360.0;
const SECONDS_FOR_NEWS: f64 = 5.0;
const SECONDS_FOR_ERRORS: f64 = 15.0;

impl App {
    pub(super) fn show_notices(&mut self, ctx: &Context) {
        if let Some(result) = self.export.as_mut().and_then(|job| job.finished()) {
            self.export = None;
            self.shell.report(result).into_iter().for_each(|path| self.shell.notify(format!("Saved {}", shown(&path))));
        }
        let now = ctx.input(|input| input.time);
        self.shell.notices.retain_mut(|notice| {
            let left = *notice.shown_at.get_or_insert(now)
                + if notice.is_error { SECONDS_FOR_ERRORS } else { SECONDS_FOR_NEWS }
                - now;
            ctx.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
            left > 0.0
        });
        if self.shell.notices.is_empty() && self.export.is_none() {
            return;
        }
        Area::new(Id::new("notices")).order(Order::Tooltip).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -CLEARANCE)).show(
            ctx,
            |ui| {
                ui.set_width(TEXT_WIDTH + 74.0);
                let (theme, frame) = (theme::of(ui), Frame::popup(ui.style()).inner_margin(10));
                if self
                    .export
                    .as_ref()
                    .and_then(|job| job.running())
                    .is_some_and(|running| frame.show(ui, |ui| progress(ui, running)).inner)
                {
                    self.export = None;
                }
                self.shell.notices.retain(|notice| {
                    let (icon, colour) =
                        if notice.is_error { (icons::WARNING_OCTAGON, theme.bad) } else { (icons::INFO, theme.blue) };
                    let row = |ui: &mut egui::Ui| {
                        ui.add_sized([16.0, 24.0], Label::new(RichText::new(icon).size(16.0).color(colour)));
                        ui.vertical(|ui| {
                            ui.set_width(TEXT_WIDTH);
                            ui.add_space(3.0);
                            ui.add(Label::new(&notice.text).wrap())
                        });
                        !icon_button(ui, icons::X, "Dismiss").clicked()
                    };
                    frame
                        .inner_margin(egui::Margin::symmetric(10, 6))
                        .stroke((1.0, colour))
                        .show(ui, |ui| ui.horizontal_top(row).inner)
                        .inner
                });
            },
        );
    }
}
