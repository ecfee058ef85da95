//! The home screen's big button, and its cards.

use std::sync::Arc;

use egui::{Align, Align2, Color32, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{Figure, Pose};
use crate::gui::shell::screen::{Standing, Tab};
use crate::program::Program;

pub const CARD_HEIGHT: f32 = 132.0;
const PORTRAIT: f32 = 96.0;

/// It is gold in both themes, as it stands on the landscape and not on a panel.
pub fn big_button(ui: &mut Ui, title: &str, detail: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 70.0), Sense::click());
    describe(&response, title);
    let is_lit = response.hovered() || response.has_focus();
    let ink = theme::DARK.window;
    let gold = theme::DARK.gold;
    let painter = ui.painter();
    painter.rect_filled(rect.translate(vec2(0.0, 5.0)), 14, gold.lerp_to_gamma(ink, 0.45));
    let face = rect.translate(vec2(0.0, if response.is_pointer_button_down_on() { 3.0 } else { 0.0 }));
    painter.rect_filled(face, 14, if is_lit { gold.lerp_to_gamma(Color32::WHITE, 0.25) } else { gold });
    paint::icon(painter, face.left_center() + vec2(34.0, 0.0), icons::PLAY, 28.0, ink);
    let width = face.width() - 76.0;
    paint::line(painter, face.min + vec2(62.0, 26.0), Align2::LEFT_CENTER, title, theme::bold(20.0), ink, width);
    paint::line(painter, face.min + vec2(62.0, 49.0), Align2::LEFT_CENTER, detail, theme::font(13.0), ink, width);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

pub struct HomeCard {
    pub tab: Tab,
    pub caption: String,
    pub colour: Color32,
    pub title: String,
    pub detail: String,
    /// How many are done, and of how many.
    pub progress: Option<(usize, usize)>,
    /// A squad in its side's colour, shown in place of the tab's icon.
    pub squad: Option<(Arc<Program>, Color32)>,
}

impl HomeCard {
    pub fn about(tab: Tab, title: &str, colour: Color32) -> Self {
        Self {
            tab,
            caption: tab.to_string(),
            colour,
            title: title.to_owned(),
            detail: tab.purpose().to_owned(),
            progress: None,
            squad: None,
        }
    }

    pub fn of_standing(tab: Tab, standing: &Standing, theme: &theme::Theme) -> Self {
        let title = if standing.next.is_empty() { "All done" } else { &standing.next };
        Self {
            detail: standing.detail.clone(),
            progress: Some((standing.done, standing.total)),
            squad: standing.opponent.clone().map(|squad| (squad, theme.orange)),
            ..Self::about(tab, title, theme.gold)
        }
    }

    pub fn show(&self, ui: &Ui, rect: Rect) -> Response {
        let theme = theme::of(ui);
        let response = ui.interact(rect, ui.id().with(&self.caption), Sense::click());
        describe(&response, &format!("{}: {}", self.caption, self.title));
        let is_lit = response.hovered() || response.has_focus();
        let painter = ui.painter();
        let border = if is_lit { Stroke::new(2.0, self.colour) } else { Stroke::new(1.0, theme.line) };
        painter.add(ui.visuals().window_shadow.as_shape(rect, 12));
        painter.rect(rect, 12, theme.panel, border, StrokeKind::Inside);

        let portrait = Align2::LEFT_CENTER.align_size_within_rect(vec2(PORTRAIT, PORTRAIT), rect.shrink(16.0));
        let colour = self.squad.as_ref().map_or(self.colour, |(_, side_colour)| *side_colour);
        painter.rect_filled(portrait, theme::PANEL_RADIUS, theme.tint(colour, 0.16));
        match &self.squad {
            Some((squad, _)) => paint_squad(&painter.with_clip_rect(portrait), portrait, squad, colour),
            None => paint::icon(painter, portrait.center(), self.tab.icon(), 46.0, colour),
        }
        self.paint_text(ui, rect.shrink(16.0).with_min_x(portrait.right() + 14.0));
        response.on_hover_cursor(egui::CursorIcon::PointingHand)
    }

    fn paint_text(&self, ui: &Ui, room: Rect) {
        let theme = theme::of(ui);
        let painter = ui.painter();
        let line = |down: f32, text: &str, font, colour| {
            paint::line(painter, room.min + vec2(0.0, down), Align2::LEFT_TOP, text, font, colour, room.width());
        };
        line(0.0, &self.caption.to_uppercase(), theme::bold(theme::SMALL), self.colour);
        line(17.0, &self.title, theme::bold(18.0), theme.text);
        let detail = Rect::from_min_size(room.min + vec2(0.0, 43.0), vec2(room.width(), 34.0));
        paint::paragraph(painter, detail, Align::Min, &self.detail, theme::font(13.0), theme.muted);

        let Some((done, total)) = self.progress else { return };
        let count = format!("{done} of {total}");
        let count = painter.text(room.right_bottom(), Align2::RIGHT_BOTTOM, count, theme::bold(12.0), theme.text);
        let bar = Rect::from_min_max(pos2(room.left(), count.center().y - 4.0), count.left_center() + vec2(-10.0, 4.0));
        paint::bar(painter, bar, theme.hovered, &[(done as f32 / total.max(1) as f32, self.colour)]);
    }
}

/// Its captain, with two of its other units behind.
fn paint_squad(painter: &Painter, rect: Rect, squad: &Program, colour: Color32) {
    let kinds = squad.units.iter().map(|unit| squad.own_rulebook().kind(&unit.kind));
    let (captains, others): (Vec<_>, Vec<_>) = kinds.partition(|kind| kind.is_some_and(|kind| kind.captain));
    for (kind, across) in others.into_iter().zip([-0.29, 0.29]) {
        let feet = rect.center_bottom() + vec2(across, -0.16) * rect.size();
        Figure::of(kind).paint(painter, &Pose::standing(feet, rect.height() * 0.58, colour));
    }
    if let Some(&captain) = captains.first() {
        let feet = rect.center_bottom() - vec2(0.0, 5.0);
        Figure::of(captain).paint(painter, &Pose::standing(feet, rect.height() * 0.72, colour));
    }
}
