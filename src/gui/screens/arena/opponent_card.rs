//! The league's opponents, each on a card with its crest, its squad and the player's score against it.

use egui::{Align, Align2, CornerRadius, Painter, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};

use super::ArenaScreen;
use crate::arena::{Competition, Opponent, Venue};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::parts::heraldry::{self, line_up};
use crate::gui::parts::opponents::record_parts;
use crate::odds::WinRecord;
use crate::rulebook::Rulebook;
use crate::words::percent;

const COLUMNS: usize = 5;
/// Of a card, below its picture: the name, the character and the score.
const TEXT_HEIGHT: f32 = 136.0;

struct OpponentCard<'a> {
    opponent: &'a Opponent,
    rulebook: &'a Rulebook,
    /// Whether any program has ever beaten it.
    was_beaten: bool,
    is_selected: bool,
    record: Option<WinRecord>,
    /// How much of the record is shown yet, from 0 to 1.
    filled: f32,
}

impl ArenaScreen {
    /// On the ladder the newest comes first.
    pub(super) fn opponent_cards(&mut self, ui: &mut Ui, venue: Venue, competition: &Competition, room: f32) {
        let league = &competition.league;
        let mut order: Vec<usize> = (0..league.opponents.len()).collect();
        if venue == Venue::Ladder {
            order.reverse();
        }
        // With a second row, its top shows, so that the player sees that there is more.
        let room = if order.len() > COLUMNS {
            vec2(ui.available_width() - 12.0, room - 40.0)
        } else {
            vec2(ui.available_width(), room)
        };
        let size = vec2((room.x + theme::GAP) / COLUMNS as f32 - theme::GAP, room.y.clamp(TEXT_HEIGHT + 76.0, 400.0));
        let selected = self.opponent(competition);
        ui.spacing_mut().item_spacing = Vec2::splat(theme::GAP);
        for row in order.chunks(COLUMNS) {
            ui.horizontal(|ui| {
                for &place in row {
                    let card = OpponentCard {
                        opponent: &league.opponents[place],
                        rulebook: league.rules(),
                        was_beaten: competition.is_beaten(place),
                        is_selected: place == selected && !self.entrant.is_pending(),
                        record: self
                            .entrant
                            .outing()
                            .and_then(|outing| outing.result.score.opponents.get(place).copied()),
                        filled: self.entrant.filled(place, order.len()),
                    };
                    if card.show(ui, size).clicked() {
                        self.picked = Some(place);
                    }
                }
            });
        }
    }
}

impl OpponentCard<'_> {
    fn show(&self, ui: &mut Ui, size: Vec2) -> Response {
        let theme = theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let score = self.record.map_or_else(|| "not fought".to_owned(), |record| percent(record.score()));
        describe(&response, &format!("Opponent {}: {score}", self.opponent.name()));
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter();
        let is_lit = response.hovered() || response.has_focus();
        painter.rect_filled(rect, theme::PANEL_RADIUS, if is_lit { theme.hovered } else { theme.raised });
        let (picture, text) = rect.split_top_bottom_at_y(rect.bottom() - TEXT_HEIGHT);
        self.paint_picture(painter, picture, theme);

        let text = text.shrink2(vec2(10.0, 0.0));
        let name = text.center_top() + vec2(0.0, 18.0);
        let font = theme::bold(16.5);
        paint::line(painter, name, Align2::CENTER_CENTER, self.opponent.name(), font, theme.text, text.width());
        let character = Rect::from_x_y_ranges(text.x_range(), text.top() + 34.0..=text.top() + 82.0);
        paint::paragraph(painter, character, Align::Center, &self.opponent.character, theme::font(12.5), theme.muted);
        self.paint_score(painter, text.with_min_y(text.bottom() - 48.0), theme);
        if self.is_selected || response.has_focus() {
            painter.rect_stroke(rect, theme::PANEL_RADIUS, Stroke::new(2.0, theme.text), StrokeKind::Inside);
        }
        response
    }

    fn paint_picture(&self, painter: &Painter, rect: Rect, theme: &Theme) {
        let colour = heraldry::crest_colour(self.opponent.look.colour);
        let corners = CornerRadius { nw: theme::PANEL_RADIUS, ne: theme::PANEL_RADIUS, sw: 0, se: 0 };
        painter.rect_filled(rect, corners, theme.tint(colour, 0.2));
        let figure_height = (rect.height() * 0.34).clamp(32.0, 62.0);
        let sky = rect.with_max_y(rect.bottom() - figure_height * 0.9);
        let crest_height = (sky.height() * 0.66).min(rect.width() * 0.46);
        let clipped = painter.with_clip_rect(rect.shrink2(vec2(0.0, 2.0)).intersect(painter.clip_rect()));
        for ring in [1.25, 0.98, 0.72] {
            let radius = (crest_height * ring).min(rect.width() / 2.0 - 2.0);
            clipped.circle_filled(sky.center(), radius, colour.gamma_multiply(0.07));
        }
        painter.rect_filled(rect.with_min_y(rect.bottom() - figure_height * 0.3), 0, theme.tint(colour, 0.36));
        heraldry::crest(painter, sky.center(), crest_height, self.opponent.look);
        let line = rect.shrink2(vec2(figure_height * 0.52, 4.0));
        line_up(painter, line, figure_height, &self.opponent.army.program, self.rulebook, (theme.orange, -1.0));
        if self.was_beaten {
            paint::badge(
                painter,
                rect.right_top() + vec2(-17.0, 17.0),
                icons::SEAL_CHECK,
                22.0,
                theme.good,
                theme.panel,
            );
        }
    }

    fn paint_score(&self, painter: &Painter, rect: Rect, theme: &Theme) {
        let bar = Rect::from_x_y_ranges(rect.x_range(), rect.bottom() - 20.0..=rect.bottom() - 11.0);
        let words = pos2(rect.left(), rect.top() + 13.0);
        match self.record {
            Some(record) => {
                let parts = record_parts(record, theme).map(|(share, colour)| (share * self.filled, colour));
                paint::bar(painter, bar, theme.sunken, &parts);
                let score = percent(record.score() * f64::from(self.filled));
                painter.text(words, Align2::LEFT_CENTER, score, theme::bold(19.0), theme.text);
                if self.filled == 1.0 {
                    let (verdict, colour) = if record.is_winning() {
                        (format!("{} You win", icons::CHECK_CIRCLE), theme.good)
                    } else if record.wins == record.losses {
                        (format!("{} Even", icons::EQUALS), theme.gold)
                    } else {
                        (format!("{} You lose", icons::X_CIRCLE), theme.bad)
                    };
                    painter.text(pos2(rect.right(), words.y), Align2::RIGHT_CENTER, verdict, theme::font(13.0), colour);
                }
            }
            None => {
                paint::bar(painter, bar, theme.sunken, &[]);
                let state = if self.was_beaten { "Beaten before" } else { "Unbeaten" };
                painter.text(
                    pos2(rect.center().x, words.y),
                    Align2::CENTER_CENTER,
                    state,
                    theme::font(13.0),
                    theme.muted,
                );
            }
        }
        painter.vline(bar.center().x, bar.y_range().expand(3.0), Stroke::new(1.5, theme.text));
    }
}
