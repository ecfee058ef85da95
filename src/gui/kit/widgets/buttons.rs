//! Things to click.

use egui::{Align2, Button, Color32, Response, RichText, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::paint;
use crate::gui::kit::theme;

pub(super) const ROW_HEIGHT: f32 = 28.0;

/// Gives a painted control its accessibility label, which is also how tests find it.
pub fn describe(response: &Response, label: &str) {
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, response.enabled(), label));
}

/// `label` is its tooltip too.
pub fn icon_button(ui: &mut Ui, icon: &str, label: &str) -> Response {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(24.0, 24.0), Sense::click());
    let is_lit = response.hovered() || response.has_focus();
    if is_lit {
        ui.painter().rect_filled(rect, 6, theme.hovered);
    }
    paint::icon(ui.painter(), rect.center(), icon, 16.0, if is_lit { theme.text } else { theme.muted });
    describe(&response, label);
    response.on_hover_text(label)
}

/// For the one thing that a screen or dialog is for.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let theme = theme::of(ui);
    let (ink, fill) = if ui.is_enabled() { (theme.panel, theme.blue) } else { (theme.text, theme.hovered) };
    let response = ui.add(Button::new(RichText::new(text).font(theme::bold(theme::BODY)).color(ink)).fill(fill));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6, Stroke::new(1.5, theme.text), StrokeKind::Inside);
    }
    response
}

/// Square and outlined: with the theme's round corners it would pass for a radio button.
pub fn checkbox(ui: &mut Ui, is_on: &mut bool, label: impl Into<String>) -> Response {
    let theme = theme::of(ui);
    let style_before = ui.style().clone();
    let (fill, border) = if *is_on { (theme.tint(theme.blue, 0.3), theme.blue) } else { (theme.sunken, theme.muted) };
    let states = &mut ui.visuals_mut().widgets;
    for (state, border) in
        [(&mut states.inactive, border), (&mut states.hovered, theme.text), (&mut states.active, theme.text)]
    {
        state.corner_radius = 3.into();
        state.bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, border);
    }
    let response = ui.checkbox(is_on, label.into());
    ui.set_style(style_before);
    response
}

pub fn link(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Link::new(text))
}

/// A full-width row of a list, with an icon, a title and a quiet remark at the right.
pub fn list_row(ui: &mut Ui, (icon, colour): (&str, Color32), title: &str, remark: &str, selected: bool) -> Response {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    let painter = ui.painter();
    if selected || response.hovered() || response.has_focus() {
        painter.rect_filled(rect, theme::RADIUS, if selected { theme.selected } else { theme.raised });
    }
    if response.has_focus() {
        painter.rect_stroke(rect, theme::RADIUS, Stroke::new(1.0, theme.blue), StrokeKind::Inside);
    }
    paint::icon(painter, rect.left_center() + vec2(16.0, 0.0), icon, 16.0, colour);
    let left = rect.left_center() + vec2(if icon.is_empty() { 9.0 } else { 32.0 }, 0.0);
    let remark = paint::line(
        painter,
        rect.right_center() - vec2(8.0, 0.0),
        Align2::RIGHT_CENTER,
        remark,
        theme::font(theme::SMALL),
        theme.muted,
        rect.width() * 0.45,
    );
    paint::line(
        painter,
        left,
        Align2::LEFT_CENTER,
        title,
        theme::font(theme::BODY),
        theme.text,
        remark.left() - left.x - 4.0,
    );
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, selected, title));
    response
}

/// A row of buttons of which one is on. Gives the one that was clicked.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, current: T, options: &[(T, &str)]) -> Option<T> {
    let theme = theme::of(ui);
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut clicked = None;
        for &(value, title) in options {
            let is_on = value == current;
            let text = RichText::new(title).color(if is_on { theme.text } else { theme.muted });
            let mut button = Button::selectable(is_on, text);
            if is_on {
                button = button.fill(theme.selected).stroke(Stroke::NONE);
            }
            if ui.add(button).clicked() {
                clicked = Some(value);
            }
        }
        clicked
    });
    row.inner
}
