//! Colours, type and spacing: the only place that has any.

use egui::{Color32, Context, CornerRadius, FontFamily, FontId, Margin, Shadow, Stroke, Style, TextStyle, Ui, vec2};

use crate::battle::{Outcome, Side};
use crate::problem::Severity;

/// Between panels.
pub const GAP: f32 = 8.0;
/// Inside panels.
pub const PADDING: i8 = 12;
pub const PANEL_RADIUS: u8 = 10;
pub const RADIUS: u8 = 7;

pub const SMALL: f32 = 11.5;
pub const BODY: f32 = 13.5;
pub const LARGE: f32 = 15.5;
pub const HUGE: f32 = 22.0;

pub(super) const BOLD_FAMILY: &str = "bold";

pub fn font(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD_FAMILY.into()))
}

#[derive(Debug)]
pub struct Theme {
    /// Behind the panels.
    pub window: Color32,
    pub panel: Color32,
    /// Canvases and wells.
    pub sunken: Color32,
    /// Cards and buttons.
    pub raised: Color32,
    pub hovered: Color32,
    pub selected: Color32,
    /// Borders and idle wires.
    pub line: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub blue: Color32,
    pub orange: Color32,
    /// What is running now, branches, and warnings.
    pub gold: Color32,
    pub good: Color32,
    pub bad: Color32,
    /// Calls and variables.
    pub purple: Color32,
    /// Formations.
    pub teal: Color32,
}

pub const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub static DARK: Theme = Theme {
    window: rgb(0x101218),
    panel: rgb(0x1b1f2a),
    sunken: rgb(0x151821),
    raised: rgb(0x262b3a),
    hovered: rgb(0x313850),
    selected: rgb(0x2c3756),
    line: rgb(0x434b63),
    text: rgb(0xe9ecf3),
    muted: rgb(0x9aa2b6),
    blue: rgb(0x5fa5ff),
    orange: rgb(0xff8f62),
    gold: rgb(0xf6c351),
    good: rgb(0x4fc78d),
    bad: rgb(0xff7080),
    purple: rgb(0xb594ff),
    teal: rgb(0x4cc8d1),
};

pub static LIGHT: Theme = Theme {
    window: rgb(0xdde1ea),
    panel: rgb(0xfcfcfe),
    sunken: rgb(0xf2f4f9),
    raised: rgb(0xe9ecf4),
    hovered: rgb(0xdbe1ef),
    selected: rgb(0xd4e2fb),
    line: rgb(0xaab2c5),
    text: rgb(0x1a1f2d),
    muted: rgb(0x565f75),
    blue: rgb(0x1a5fcc),
    orange: rgb(0xb8430e),
    gold: rgb(0x8f6200),
    good: rgb(0x107444),
    bad: rgb(0xc2253d),
    purple: rgb(0x7042d2),
    teal: rgb(0x07717b),
};

pub fn of(ui: &Ui) -> &'static Theme {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

pub fn of_context(ctx: &Context) -> &'static Theme {
    if ctx.theme() == egui::Theme::Dark { &DARK } else { &LIGHT }
}

impl Theme {
    pub fn side(&self, side: Side) -> Color32 {
        [self.blue, self.orange][side]
    }

    pub fn outcome(&self, outcome: Outcome) -> Color32 {
        match outcome {
            Outcome::Success => self.good,
            Outcome::Fail => self.bad,
            Outcome::Pass => self.muted,
        }
    }

    pub fn severity(&self, severity: Severity) -> Color32 {
        if severity == Severity::Error { self.bad } else { self.gold }
    }

    /// A panel's colour with a wash of `colour`.
    pub fn tint(&self, colour: Color32, strength: f32) -> Color32 {
        self.panel.lerp_to_gamma(colour, strength)
    }

    fn apply(&self, style: &mut Style) {
        let sizes = [
            (TextStyle::Small, font(SMALL)),
            (TextStyle::Body, font(BODY)),
            (TextStyle::Button, font(BODY)),
            (TextStyle::Heading, bold(LARGE)),
            (TextStyle::Monospace, FontId::monospace(12.5)),
        ];
        style.text_styles = sizes.into();
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(6.0, 6.0);
        spacing.button_padding = vec2(9.0, 4.0);
        spacing.interact_size = vec2(40.0, 24.0);
        spacing.menu_margin = Margin::same(8);
        spacing.window_margin = Margin::same(16);
        spacing.tooltip_width = 340.0;
        // A solid handle shows that there is more to see.
        spacing.scroll =
            egui::style::ScrollStyle { bar_width: 6.0, bar_inner_margin: 5.0, ..egui::style::ScrollStyle::solid() };

        let visuals = &mut style.visuals;
        visuals.panel_fill = self.window;
        visuals.window_fill = self.panel;
        visuals.extreme_bg_color = self.sunken;
        visuals.faint_bg_color = self.sunken;
        visuals.hyperlink_color = self.blue;
        visuals.warn_fg_color = self.gold;
        visuals.error_fg_color = self.bad;
        visuals.code_bg_color = self.sunken;
        visuals.weak_text_color = Some(self.muted);
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.window_corner_radius = CornerRadius::same(12);
        visuals.menu_corner_radius = CornerRadius::same(PANEL_RADIUS);
        let shadow = Shadow {
            offset: [0, 6],
            blur: 22,
            spread: 0,
            color: Color32::from_black_alpha(if visuals.dark_mode { 120 } else { 45 }),
        };
        visuals.window_shadow = shadow;
        visuals.popup_shadow = shadow;
        visuals.selection.bg_fill = self.tint(self.blue, 0.3);
        visuals.selection.stroke = Stroke::new(1.0, self.text);
        visuals.text_cursor.blink = false;
        visuals.text_cursor.stroke.color = self.blue;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        let states = [
            (&mut widgets.noninteractive, self.panel, Stroke::new(1.0, self.raised)),
            (&mut widgets.inactive, self.raised, Stroke::NONE),
            (&mut widgets.hovered, self.hovered, Stroke::NONE),
            (&mut widgets.active, self.selected, Stroke::new(1.0, self.blue)),
            (&mut widgets.open, self.selected, Stroke::NONE),
        ];
        for (widget, fill, border) in states {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.bg_stroke = border;
            widget.fg_stroke = Stroke::new(1.4, self.text);
            widget.corner_radius = CornerRadius::same(6);
            widget.expansion = 0.0;
        }
        widgets.inactive.bg_fill = self.hovered;
        widgets.hovered.bg_fill = self.line;
    }
}

pub fn install(ctx: &Context) {
    ctx.style_mut_of(egui::Theme::Dark, |style| DARK.apply(style));
    ctx.style_mut_of(egui::Theme::Light, |style| LIGHT.apply(style));
    ctx.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // Whatever has the keyboard gives it up before the click lands.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn luminance(colour: Color32) -> f32 {
        let linear = egui::Rgba::from(colour);
        0.2126 * linear.r() + 0.7152 * linear.g() + 0.0722 * linear.b() + 0.05
    }

    #[test]
    fn every_text_colour_meets_wcag_aa_on_panels_and_cards() {
        for theme in [&DARK, &LIGHT] {
            for ink in [
                theme.text,
                theme.muted,
                theme.blue,
                theme.orange,
                theme.gold,
                theme.good,
                theme.bad,
                theme.purple,
                theme.teal,
            ] {
                for surface in [theme.panel, theme.sunken, theme.raised] {
                    let contrast = luminance(ink).max(luminance(surface)) / luminance(ink).min(luminance(surface));
                    assert!(contrast >= 4.5, "{ink:?} on {surface:?} has a contrast of {contrast}");
                }
            }
        }
    }
}
