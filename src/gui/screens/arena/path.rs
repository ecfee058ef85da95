//! At the left: the way up through the leagues, and the other places to compete in.

use std::rc::Rc;

use egui::{Align2, Color32, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::ArenaScreen;
use crate::arena::{Competition, League, Measure, Venue};
use crate::formats::Document;
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, DARK, Theme};
use crate::gui::kit::widgets::{describe, heading, heading_with, icon_button, link, paint};
use crate::gui::parts::heraldry;
use crate::gui::shell::{Request, Shell};
use crate::library::home::Entry;
use crate::words::{Keyword, counted};

/// From a row's left edge to the middle of its shield.
const SHIELD_INSET: f32 = 26.0;

/// The leagues in the library, and those that have been opened from elsewhere.
#[derive(Default)]
pub struct MadeLeagues {
    library: Option<Rc<[Entry]>>,
    venues: Vec<Venue>,
}

impl MadeLeagues {
    pub fn follow(&mut self, shell: &mut Shell) {
        let library = shell.library();
        if self.library.as_ref().is_some_and(|known| Rc::ptr_eq(known, &library)) {
            return;
        }
        self.venues.retain(|&venue| venue == shell.career.current_venue());
        for entry in library.iter() {
            if let Ok(Document::League(league)) = &entry.content
                && league.problems().is_empty()
            {
                self.add(league, shell);
            }
        }
        self.library = Some(library);
    }

    pub fn add(&mut self, league: &League, shell: &mut Shell) -> Venue {
        let venue = Venue::Made(league.checksum());
        let added = shell.home.add_venue(&mut shell.career, venue, |_| league.clone());
        shell.report(added);
        shell.career.update(venue, league);
        if !self.venues.contains(&venue) {
            self.venues.push(venue);
        }
        venue
    }
}

struct PathRow<'a> {
    /// A number or an icon, on a shield.
    mark: String,
    title: &'a str,
    remark: String,
    is_locked: bool,
    /// Whose medals it shows, once it is won.
    competition: &'a Competition,
}

impl ArenaScreen {
    pub(super) fn path(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let height = ((ui.available_height() - 290.0) / 6.0).clamp(48.0, 72.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            heading(ui, "The climb");
            let mut clicked = self.climb(ui, height, shell);

            heading(ui, "Every day");
            let today = Venue::Daily(self.calendar.today());
            if self.venue_row(ui, today, 50.0, shell).clicked() {
                clicked = Some(today);
            }
            self.calendar.week(ui, shell);

            let title = "Make a league";
            let mut wants_maker = heading_with(ui, "Your leagues", |ui| icon_button(ui, icons::PLUS, title).clicked());
            for &venue in &self.made.venues {
                if self.venue_row(ui, venue, 50.0, shell).clicked() {
                    clicked = Some(venue);
                }
            }
            if self.made.venues.is_empty() {
                wants_maker |= link(ui, "Make one from any programs").clicked();
                if link(ui, "Paste a friend's code").clicked() {
                    shell.request(Request::Run(Command::Import));
                }
            }
            if wants_maker {
                self.maker.open(shell);
            }
            if let Some(venue) = clicked {
                self.go_to(venue, shell);
            }
        });
    }

    /// The first league is at the bottom. A rope joins each to the next, and is gold as far as the player has come.
    fn climb(&self, ui: &mut Ui, height: f32, shell: &Shell) -> Option<Venue> {
        let theme = theme::of(ui);
        let venues: Vec<Venue> = shell.career.leagues().chain([Venue::Ladder]).collect();
        let mut clicked = None;
        for &venue in venues.iter().rev() {
            let response = self.venue_row(ui, venue, height, shell);
            if venue != Venue::Ladder {
                let is_won = shell.career.at(venue).progress.is_won();
                let reach = (height - shield_height(height)) / 2.0;
                let top = response.rect.top();
                let rope = Stroke::new(3.0, if is_won { theme.gold } else { theme.line });
                ui.painter().vline(response.rect.left() + SHIELD_INSET, top - reach..=top + reach - 2.0, rope);
            }
            if response.clicked() {
                clicked = Some(venue);
            }
        }
        clicked
    }

    fn venue_row(&self, ui: &mut Ui, venue: Venue, height: f32, shell: &Shell) -> Response {
        let competition = shell.career.at(venue);
        let league = &competition.league;
        let is_locked = shell.career.gate(venue).is_some();
        let beaten = match competition.beaten() {
            _ if is_locked => "Locked".to_owned(),
            _ if competition.progress.is_won() => "Won".to_owned(),
            beaten => format!("{beaten} of {} beaten", league.opponents.len()),
        };
        let (mark, title, remark) = match venue {
            Venue::League(index) => ((index + 1).to_string(), league.name.as_str(), beaten),
            Venue::Ladder if is_locked => (icons::MOUNTAINS.to_owned(), "Endless ladder", beaten),
            Venue::Ladder => {
                let rungs = counted(shell.career.ladder().rungs_climbed, "rung");
                (icons::MOUNTAINS.to_owned(), "Endless ladder", format!("{rungs} climbed"))
            }
            Venue::Daily(_) => (icons::SUN.to_owned(), "Daily field", self.calendar.summary(shell)),
            Venue::Made(_) => (icons::USERS_THREE.to_owned(), league.name.as_str(), beaten),
        };
        PathRow { mark, title, remark, is_locked, competition }.show(ui, height, venue == self.shown_venue(shell))
    }
}

fn shield_height(row_height: f32) -> f32 {
    (row_height * 0.66).min(42.0)
}

impl PathRow<'_> {
    fn show(&self, ui: &mut Ui, height: f32, is_selected: bool) -> Response {
        let theme = theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        let painter = ui.painter();
        if is_selected || response.hovered() || response.has_focus() {
            painter.rect_filled(rect, theme::RADIUS, if is_selected { theme.selected } else { theme.raised });
        }
        if response.has_focus() {
            painter.rect_stroke(rect, theme::RADIUS, Stroke::new(1.0, theme.blue), StrokeKind::Inside);
        }
        let centre = pos2(rect.left() + SHIELD_INSET, rect.center().y);
        let (fill, ink) = self.colours(theme);
        heraldry::shield(painter, centre, shield_height(height), fill);
        let mark = if self.is_locked { icons::LOCK_KEY } else { &self.mark };
        let font = if mark.is_ascii() { theme::bold(17.0) } else { theme::font(17.0) };
        painter.text(centre - vec2(0.0, 2.0), Align2::CENTER_CENTER, mark, font, ink);

        let left = centre.x + 27.0;
        let width = rect.right() - left - 6.0;
        let colour = if self.is_locked { theme.muted } else { theme.text };
        let at = |down: f32| pos2(left, rect.center().y + down);
        paint::line(painter, at(-9.0), Align2::LEFT_CENTER, self.title, theme::bold(14.0), colour, width);
        let is_won = self.competition.progress.is_won();
        let width = if is_won { width - 64.0 } else { width };
        paint::line(painter, at(10.0), Align2::LEFT_CENTER, &self.remark, theme::font(12.0), theme.muted, width);
        if is_won {
            self.paint_medals(ui, rect);
        }
        describe(&response, &format!("{}: {}", self.title, self.remark));
        response
    }

    fn colours(&self, theme: &Theme) -> (Color32, Color32) {
        if self.is_locked {
            (theme.hovered, theme.muted)
        } else if self.competition.progress.is_won() {
            (DARK.gold, DARK.sunken)
        } else {
            (DARK.blue, DARK.sunken)
        }
    }

    fn paint_medals(&self, ui: &Ui, row: Rect) {
        let Competition { league, progress, .. } = self.competition;
        for (index, &measure) in Measure::ALL.iter().enumerate() {
            let centre = row.right_center() + vec2(21.0 * index as f32 - 58.0, 11.0);
            heraldry::medal(ui.painter(), centre, 8.5, measure, progress.medal(league, measure), theme::of(ui));
        }
    }
}
