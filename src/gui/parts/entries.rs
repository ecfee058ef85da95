//! How a document of the library looks in a list.

use std::time::SystemTime;

use egui::{
    Align2, Color32, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2,
};

use super::board::thumbnail;
use crate::battle::{Battle, Side};
use crate::formats::Document;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{paint, primary_button};
use crate::gui::shell::screen::OpenedAs;
use crate::library::CatalogueRow;
use crate::library::home::{Entry, Shelf};
use crate::words::{clipped, counted, percent};

pub const ENTRY_HEIGHT: f32 = 60.0;
const SCORE_WIDTH: f32 = 112.0;
const TILES_WIDTH: f32 = 66.0;

/// The icon and the colour that tell a shelf.
pub fn shelf_look(shelf: Shelf, theme: &Theme) -> (&'static str, Color32) {
    match shelf {
        Shelf::Mine | Shelf::Local => (icons::USER, theme.blue),
        Shelf::Imported => (icons::DOWNLOAD_SIMPLE, theme.orange),
        Shelf::Samples => (icons::PACKAGE, theme.teal),
    }
}

/// A picture of any document in a square; `None` for a damaged one.
pub fn portrait(ui: &Ui, rect: Rect, document: Option<&Document>, colour: Color32) {
    let theme = theme::of(ui);
    let icon = match document {
        Some(Document::Program(program)) => return thumbnail(ui.painter(), rect, program, colour),
        Some(Document::Battle(battle)) => return both_squads(ui, rect, battle),
        Some(Document::Replay(replay)) => return both_squads(ui, rect, &replay.battle),
        Some(Document::Rulebook(_)) => icons::SCROLL,
        Some(Document::Puzzle(_)) => icons::PUZZLE_PIECE,
        Some(Document::League(_)) => icons::TROPHY,
        Some(Document::Roster(_)) => icons::USERS_THREE,
        Some(Document::Map(_) | Document::Game(_)) => icons::MAP_TRIFOLD,
        Some(Document::Challenge(_)) => icons::SEAL,
        None => icons::WARNING_OCTAGON,
    };
    let colour = if document.is_some() { colour } else { theme.bad };
    ui.painter().rect_filled(rect, theme::RADIUS, colour.gamma_multiply(0.12));
    paint::icon(ui.painter(), rect.center(), icon, rect.height() * 0.55, colour);
}

fn both_squads(ui: &Ui, rect: Rect, battle: &Battle) {
    let size = Vec2::splat(rect.width() * 0.52);
    for (side, corner) in [(Side::Blue, Align2::LEFT_TOP), (Side::Red, Align2::RIGHT_BOTTOM)] {
        let room = corner.align_size_within_rect(size, rect);
        thumbnail(ui.painter(), room, battle.program(side), theme::of(ui).side(side));
    }
}

/// A battle from somebody else opens to be watched, so that their program is not taken for the player's.
pub fn usual_role(entry: &Entry) -> OpenedAs {
    let is_battle = entry.content.as_ref().is_ok_and(|document| document.battle().is_some());
    if is_battle && entry.shelf == Shelf::Imported { OpenedAs::Spectated } else { OpenedAs::Main }
}

/// Asks which side of a battle the player wants to edit, if any.
pub fn side_buttons(ui: &mut Ui, battle: &Battle) -> Option<OpenedAs> {
    let mut role = None;
    ui.horizontal_wrapped(|ui| {
        if primary_button(ui, "Just watch").clicked() {
            role = Some(OpenedAs::Spectated);
        }
        for (side, as_side) in [(Side::Blue, OpenedAs::Main), (Side::Red, OpenedAs::AsRed)] {
            let title = format!("Edit {}: {}", side.title(), clipped(&battle.program(side).name, 20));
            if ui.button(RichText::new(title).color(theme::of(ui).side(side))).clicked() {
                role = Some(as_side);
            }
        }
    });
    role
}

/// `3 hours ago`
pub fn time_since(moment: SystemTime) -> String {
    let minutes = moment.elapsed().unwrap_or_default().as_secs() / 60;
    let units = [("year", 365 * 24 * 60), ("month", 30 * 24 * 60), ("day", 24 * 60), ("hour", 60), ("minute", 1)];
    match units.into_iter().find(|&(_, length)| minutes >= length) {
        Some((unit, length)) => format!("{} ago", counted(minutes / length, unit)),
        None => "just now".to_owned(),
    }
}

pub struct EntryRow<'a> {
    pub row: &'a CatalogueRow,
    pub is_selected: bool,
    /// Against the field, from 0 to 1.
    pub score: Option<f64>,
    /// Whether to leave room for a score, so that the rows line up.
    pub has_score_column: bool,
}

impl EntryRow<'_> {
    pub fn show(&self, ui: &mut Ui) -> Response {
        let theme = theme::of(ui);
        let entry = &self.row.entry;
        let (room, response) = ui.allocate_exact_size(vec2(ui.available_width(), ENTRY_HEIGHT), Sense::CLICK);
        let label = || format!("{} ({})", self.row.title, entry.shelf.title());
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, self.is_selected, label()));
        let card = room.with_max_y(room.bottom() - 4.0);
        let painter = ui.painter();
        if self.is_selected {
            painter.rect(card, theme::RADIUS, theme.selected, Stroke::new(1.0, theme.blue), StrokeKind::Inside);
        } else {
            painter.rect_filled(card, theme::RADIUS, if response.hovered() { theme.raised } else { theme.sunken });
        }
        let (shelf_icon, colour) = shelf_look(entry.shelf, theme);
        let picture = Rect::from_min_size(card.min + Vec2::splat(5.0), Vec2::splat(card.height() - 10.0));
        portrait(ui, picture, entry.content.as_ref().ok(), colour);

        let left = picture.right() + 12.0;
        let width = self.figures(ui, card) - left;
        let title = clipped(&self.row.title, 200);
        let title_at = pos2(left, card.top() + 18.0);
        paint::line(painter, title_at, Align2::LEFT_CENTER, &title, theme::bold(14.0), theme.text, width);
        let facts_at = pos2(left + 17.0, card.top() + 39.0);
        paint::icon(painter, facts_at - vec2(11.0, 0.0), shelf_icon, 12.0, colour);
        let ink = if entry.content.is_ok() { theme.muted } else { theme.bad };
        paint::line(painter, facts_at, Align2::LEFT_CENTER, &self.facts(), theme::font(12.0), ink, width - 17.0);
        response
    }

    fn facts(&self) -> String {
        let entry = &self.row.entry;
        let mut facts = vec![entry.shelf.title().to_owned()];
        match &entry.content {
            Err(_) => facts.push("damaged, and cannot be opened".to_owned()),
            Ok(Document::Program(_)) => {}
            Ok(other) => facts.push(other.noun().to_owned()),
        }
        if !self.row.author().is_empty() {
            facts.push(format!("by {}", clipped(self.row.author(), 40)));
        }
        if !self.row.rulebook.is_empty() && !matches!(entry.content, Ok(Document::Rulebook(_))) {
            facts.push(self.row.rulebook.clone());
        }
        facts.extend(entry.modified.map(time_since));
        facts.join(" · ")
    }

    /// Paints the tile count and the score, and gives where they begin.
    fn figures(&self, ui: &Ui, card: Rect) -> f32 {
        let theme = theme::of(ui);
        let painter = ui.painter();
        let middle = card.center().y;
        let mut right = card.right() - 12.0;
        if let Some(score) = self.score {
            painter.text(
                pos2(right, middle),
                Align2::RIGHT_CENTER,
                percent(score),
                theme::bold(theme::BODY),
                theme.text,
            );
            let bar = Rect::from_min_size(pos2(right - SCORE_WIDTH + 16.0, middle - 4.0), vec2(52.0, 8.0));
            let colour = if score > 0.5 { theme.good } else { theme.gold };
            paint::bar(painter, bar, theme.hovered, &[(score as f32, colour)]);
        }
        if self.has_score_column {
            right -= SCORE_WIDTH;
        }
        let Some(tiles) = self.row.tiles else { return right };
        painter.text(pos2(right, middle), Align2::RIGHT_CENTER, counted(tiles, "tile"), theme::font(12.5), theme.muted);
        right - TILES_WIDTH
    }
}
