//! The whole battle in sentences, to search, filter and copy.

use std::sync::{Arc, Weak};

use egui::{Align, Align2, Rect, ScrollArea, Sense, Ui, vec2};

use crate::battle::{Outcome, Side, UnitSet};
use crate::debugger::{Narrator, Recording};
use crate::gui::kit::widgets::{
    Choice, Picker, describe, empty_state, icon_button, matches_query, muted, paint, text_field,
};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::playback::Playback;

const ROW: f32 = 66.0;

struct LogEntry {
    moment: usize,
    side: Option<Side>,
    outcome: Option<Outcome>,
    units: [UnitSet; 2],
    headline: String,
    body: String,
}

#[derive(Default)]
pub(super) struct Log {
    written_for: Weak<Recording>,
    entries: Vec<LogEntry>,
    query: String,
    unit: Option<(Side, String)>,
    /// Indices of the entries that pass the search and the filter.
    shown: Option<Vec<usize>>,
    followed: Option<u64>,
}

impl Log {
    fn write(&mut self, recording: &Arc<Recording>, playback: &Playback) {
        let narrator = Narrator::new(recording);
        let passages = (0..=recording.last())
            .flat_map(|moment| playback.passages(&narrator, moment).into_iter().map(move |passage| (moment, passage)));
        let entries = passages.map(|(moment, passage)| {
            let body = passage.lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
            LogEntry {
                moment,
                side: passage.side,
                outcome: passage.outcome,
                units: passage.units,
                headline: passage.headline,
                body,
            }
        });
        self.entries = entries.collect();
        self.written_for = Arc::downgrade(recording);
        self.shown = None;
    }

    fn filter(&self, recording: &Recording) -> Vec<usize> {
        let unit = self
            .unit
            .as_ref()
            .and_then(|(side, name)| Some((*side, recording.battle().program(*side).unit_index(name)? as u8)));
        let passes = |entry: &LogEntry| {
            unit.is_none_or(|(side, unit)| entry.units[side].has(unit))
                && (self.query.is_empty() || matches_query(&self.query, &format!("{} {}", entry.headline, entry.body)))
        };
        (0..self.entries.len()).filter(|&index| passes(&self.entries[index])).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, playback: &mut Playback, take_keyboard: bool) {
        let Some(recording) = playback.recording() else {
            return empty_state(
                ui,
                icons::SCROLL,
                playback.excuse("The log is written as soon as the battle can play."),
            );
        };
        if !self.written_for.ptr_eq(&Arc::downgrade(&recording)) {
            self.write(&recording, playback);
        }
        let search = text_field(ui, "Search the log", &mut self.query);
        if take_keyboard {
            search.request_focus();
        }
        if search.changed() {
            self.shown = None;
        }
        let buttons = ui.horizontal(|ui| {
            if let Some(unit) = self.unit_picker(ui, &recording) {
                self.unit = unit;
                self.shown = None;
            }
            icon_button(ui, icons::COPY, "Copy the log").clicked()
        });
        let wants_copy = buttons.inner;
        let shown = self.shown.take().unwrap_or_else(|| self.filter(&recording));
        if wants_copy {
            let line = |entry: &LogEntry| {
                format!(
                    "{} · {}{}. {}\n",
                    recording.when(entry.moment),
                    entry.side.map(|side| format!("{}: ", side.title())).unwrap_or_default(),
                    entry.headline,
                    entry.body
                )
            };
            ui.ctx().copy_text(shown.iter().map(|&index| line(&self.entries[index])).collect());
        }
        if shown.is_empty() {
            muted(ui, "Nothing in the log matches.");
        }
        self.rows(ui, &shown, &recording, playback);
        self.shown = Some(shown);
    }

    fn unit_picker(&self, ui: &mut Ui, recording: &Recording) -> Option<Option<(Side, String)>> {
        let theme = theme::of(ui);
        let battle = recording.battle();
        Picker::new("Filter by unit", self.unit.as_ref().map_or("Every unit", |(_, name)| name)).show(ui, || {
            let units =
                Side::BOTH.into_iter().flat_map(|side| battle.program(side).units.iter().map(move |unit| (side, unit)));
            let units = units.map(|(side, unit)| {
                Choice::new(Some((side, unit.name.clone())), &unit.name)
                    .icon(icons::kind(battle.rules().kind(&unit.kind)), theme.side(side))
                    .remark(side.title())
            });
            std::iter::once(Choice::new(None, "Every unit")).chain(units).collect()
        })
    }

    fn rows(&mut self, ui: &mut Ui, shown: &[usize], recording: &Recording, playback: &mut Playback) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if self.followed.replace(playback.moves()) != Some(playback.moves()) {
            area = area.vertical_scroll_offset(
                (shown.partition_point(|&index| self.entries[index].moment < playback.moment()) as f32 - 2.0).max(0.0)
                    * ROW,
            );
        }
        let clicked = area.show_rows(ui, ROW, shown.len(), |ui, rows| {
            let mut clicked = None;
            for entry in shown[rows].iter().map(|&index| &self.entries[index]) {
                if entry.show(ui, recording, entry.moment == playback.moment()) {
                    clicked = Some(entry.moment);
                }
            }
            clicked
        });
        if let Some(moment) = clicked.inner {
            playback.jump(moment);
            self.followed = Some(playback.moves());
        }
    }
}

impl LogEntry {
    /// Gives whether it was clicked.
    fn show(&self, ui: &mut Ui, recording: &Recording, is_now: bool) -> bool {
        let theme = theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        let painter = ui.painter();
        let card = rect.shrink2(vec2(0.0, 2.0));
        let moment = recording.moments[self.moment];
        painter.rect_filled(
            card,
            6,
            if is_now {
                theme.selected
            } else if response.hovered() {
                theme.raised
            } else {
                theme.sunken
            },
        );
        painter.rect_filled(
            Rect::from_min_size(card.min + vec2(0.0, 6.0), vec2(3.0, card.height() - 12.0)),
            2,
            self.side.map_or(theme.muted, |side| theme.side(side)),
        );
        let text = card.shrink2(vec2(10.0, 5.0));
        let whose = self.side.map(|side| format!("{} · ", side.title())).unwrap_or_default();
        let when = painter.text(
            text.right_top(),
            Align2::RIGHT_TOP,
            format!("{whose}R{} · {}", moment.round, moment.beat),
            theme::font(theme::SMALL),
            theme.muted,
        );
        let colour = self.outcome.map_or(theme.text, |outcome| theme.outcome(outcome));
        paint::line(
            painter,
            text.left_top(),
            Align2::LEFT_TOP,
            &self.headline,
            theme::bold(12.5),
            colour,
            when.left() - text.left() - 4.0,
        );
        paint::paragraph(
            painter,
            text.with_min_y(text.top() + 19.0),
            Align::Min,
            &self.body,
            theme::font(12.0),
            theme.text,
        );
        describe(&response, &format!("Log: {}. {}", self.headline, self.body));
        response.on_hover_text(format!("{}\n{}", self.headline, self.body)).clicked()
    }
}
