//! Both queues side by side, with a column for each beat.

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};

use super::Playback;
use crate::battle::Side;
use crate::debugger::{Narrator, Recording, What};
use crate::gui::kit::widgets::{describe, muted, paint, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::transport;
use crate::words::counted;

const COLUMN: f32 = 56.0;
const BETWEEN_ROUNDS: f32 = 16.0;
const HEAD: f32 = 15.0;
const ROW: f32 = 29.0;

#[derive(Default)]
pub(super) struct Timeline {
    /// The moment of each beat and of the ending, with its left edge. Whole points stay exact in long battles.
    columns: Vec<(usize, i32)>,
    scroll: f64,
    followed: Option<u64>,
}

impl Timeline {
    pub fn lay_out(&mut self, recording: &Recording) {
        self.columns.clear();
        let mut x = 4;
        for (index, moment) in recording.moments.iter().enumerate() {
            match moment.what {
                What::RoundStart
                    if index > 0 && self.columns.last().is_some_and(|&(_, left)| x == left + COLUMN as i32) =>
                {
                    x += BETWEEN_ROUNDS as i32
                }
                What::Beat(_) | What::End(_) => {
                    self.columns.push((index, x));
                    x += COLUMN as i32;
                }
                _ => {}
            }
        }
        self.followed = None;
    }

    fn scroll_to_show(&mut self, ui: &Ui, room: Rect, moment: usize, moves: u64) {
        let width = f64::from(room.width());
        if ui.rect_contains_pointer(room) {
            self.scroll -= f64::from(ui.input(|input| input.smooth_scroll_delta.x + input.smooth_scroll_delta.y));
        }
        if self.followed.replace(moves) != Some(moves) {
            let next = self.columns.partition_point(|&(own, _)| own < moment).min(self.columns.len().saturating_sub(1));
            let left = self.columns.get(next).map_or(0.0, |&(_, left)| f64::from(left));
            self.scroll = self.scroll.min(left - f64::from(COLUMN)).max(left + 2.0 * f64::from(COLUMN) - width);
        }
        let end = self.columns.last().map_or(0.0, |&(_, left)| f64::from(left) + f64::from(COLUMN) + 4.0);
        self.scroll = self.scroll.min(end - width).max(0.0);
    }
}

impl Playback {
    /// With the scrubber under it.
    pub fn timeline(&mut self, ui: &mut Ui, colours: [Color32; 2]) {
        let Some(recording) = self.recording() else {
            ui.centered_and_justified(|ui| muted(ui, self.excuse("The beats show here once the problems are mended.")));
            return;
        };
        ui.spacing_mut().item_spacing.y = 1.0;
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEAD + 2.0 * ROW + 4.0), Sense::hover());
        self.timeline.scroll_to_show(ui, room, self.moment, self.moves);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(room));
        inside.set_clip_rect(room.intersect(ui.clip_rect()));
        let narrator = Narrator::new(&recording);
        let scroll = self.timeline.scroll;
        let first = self.timeline.columns.partition_point(|&(_, left)| f64::from(left) + f64::from(COLUMN) < scroll);
        let mut clicked = None;
        for (index, &(moment, left)) in self.timeline.columns.iter().enumerate().skip(first) {
            if f64::from(left) >= scroll + f64::from(room.width()) {
                break;
            }
            let rect = Rect::from_min_size(
                pos2(room.left() + (f64::from(left) - scroll) as f32, room.top() + HEAD),
                vec2(COLUMN - 4.0, 2.0 * ROW),
            );
            let previous = index.checked_sub(1).map(|before| self.timeline.columns[before].0);
            let column =
                BeatColumn { recording: &recording, narrator: &narrator, moment, rect, colours, playback: self };
            if column.show(&inside, self.first_change == Some(moment)) {
                clicked = Some(moment);
            }
            if moment == self.moment {
                inside.painter().rect_stroke(
                    rect.expand(1.0),
                    8,
                    Stroke::new(2.0, theme::of(ui).gold),
                    StrokeKind::Middle,
                );
            } else if moment > self.moment && previous.is_none_or(|previous| previous < self.moment) {
                inside.painter().vline(rect.left() - 2.0, rect.y_range(), Stroke::new(2.0, theme::of(ui).gold));
            }
        }
        if self.is_behind(ui.ctx()) {
            ui.painter().rect_filled(room, theme::RADIUS, theme::of(ui).panel.gamma_multiply(0.85));
            let mut notice = ui.new_child(egui::UiBuilder::new().max_rect(room));
            notice.centered_and_justified(|ui| muted(ui, "Playing the battle again with your edit…"));
        }
        let scrubbed = transport::scrubber(ui, self.moment, recording.last()).filter(|&moment| moment != self.moment);
        if let Some(moment) = clicked.or(scrubbed) {
            self.jump(moment);
        }
    }
}

struct BeatColumn<'a> {
    recording: &'a Recording,
    narrator: &'a Narrator<'a>,
    moment: usize,
    rect: Rect,
    colours: [Color32; 2],
    playback: &'a Playback,
}

impl BeatColumn<'_> {
    /// Gives whether it was clicked.
    fn show(&self, ui: &Ui, is_first_change: bool) -> bool {
        let theme = theme::of(ui);
        let painter = ui.painter();
        let rect = self.rect;
        let moment = self.recording.moments[self.moment];
        let response = ui.interact(rect, ui.id().with(("beat", self.moment)), Sense::CLICK);
        describe(&response, &format!("Go to {}", self.recording.when(self.moment)));
        let fill = if response.hovered() { theme.hovered } else { theme.raised };
        let head = match moment.what {
            What::Beat(tiles) => {
                for side in Side::BOTH {
                    let cell =
                        Rect::from_min_size(rect.min + vec2(0.0, ROW * side as usize as f32), vec2(rect.width(), ROW))
                            .shrink2(vec2(1.0, 1.5));
                    let Some((site, outcome)) = tiles[side] else { continue };
                    let (icon, colour) = icons::tile(
                        &self.narrator.tile(side, site),
                        &self.narrator.wording(side, site),
                        self.colours[side],
                        theme,
                    );
                    painter.rect_filled(cell, 6, fill);
                    paint::icon(painter, cell.center() - vec2(8.0, 0.0), icon, 16.0, colour);
                    paint::icon(
                        painter,
                        cell.center() + vec2(12.0, 0.0),
                        icons::outcome(outcome),
                        13.0,
                        theme.outcome(outcome),
                    );
                    if self.recording.skipped_before(self.moment, side) > 0 {
                        paint::badge(painter, cell.left_center(), icons::FAST_FORWARD, 11.0, theme.gold, theme.panel);
                    }
                }
                if moment.beat == 1 { format!("R{} · 1", moment.round) } else { moment.beat.to_string() }
            }
            What::End(verdict) => {
                let winner = Side::BOTH
                    .into_iter()
                    .find(|&side| self.playback.closing_words.is_none() && verdict.winner == side.into());
                painter.rect_filled(rect.shrink2(vec2(1.0, 1.5)), 6, fill);
                paint::icon(
                    painter,
                    rect.center(),
                    if winner.is_some() { icons::TROPHY } else { icons::FLAG_CHECKERED },
                    22.0,
                    winner.map_or(theme.muted, |side| self.colours[side]),
                );
                "End".to_owned()
            }
            What::RoundStart | What::Tile(..) => String::new(),
        };
        let (head, colour) = if is_first_change {
            (format!("{} {head}", icons::PENCIL_SIMPLE), theme.purple)
        } else {
            (head, theme.muted)
        };
        painter.text(
            rect.center_top() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            head,
            theme::font(theme::SMALL),
            colour,
        );
        response.on_hover_ui(|ui| self.tooltip(ui, is_first_change)).clicked()
    }

    fn tooltip(&self, ui: &mut Ui, is_first_change: bool) {
        muted(ui, self.recording.when(self.moment));
        for passage in self.playback.passages(self.narrator, self.moment) {
            strong(
                ui,
                &passage.headline,
                theme::BODY,
                passage.side.map_or(theme::of(ui).text, |side| self.colours[side]),
            );
            if let Some(skipped @ 1..) = passage.side.map(|side| self.recording.skipped_before(self.moment, side)) {
                muted(
                    ui,
                    format!(
                        "{} An If skipped {} of tiles just before. Skipped tiles take no time, so later ones come sooner.",
                        icons::FAST_FORWARD,
                        counted(skipped, "beat")
                    ),
                );
            }
            if passage.outcome == Some(crate::battle::Outcome::Pass) {
                muted(ui, "An idle order still takes its beat, so later tiles keep their places.");
            }
        }
        if is_first_change {
            muted(ui, format!("{} This is the first beat that your last edit changed.", icons::PENCIL_SIMPLE));
        }
    }
}
