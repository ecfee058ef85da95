//! Above the editor: the brief, the goal, the scenarios and the hints.

use egui::{
    Align, Align2, Area, Frame, Id, Label, Layout, Order, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2,
};

use super::Go;
use super::play::Play;
use crate::gui::command::Command;
use crate::gui::shell::Shell;
use crate::gui::widgets::{self, Edge, paint};
use crate::gui::{icons, theme};
use crate::puzzle::Loss;
use crate::words::counted;

const HEIGHT: f32 = 116.0;

/// Where things were drawn, for what floats over them.
pub struct Landmarks {
    pub strip: Rect,
    pub scenarios: Vec<Rect>,
}

impl Play {
    pub(super) fn strip(&mut self, ui: &mut Ui, shell: &mut Shell) -> (Option<Go>, Landmarks) {
        widgets::panel(ui, Edge::Top, "puzzle", HEIGHT, HEIGHT..=HEIGHT, |ui| {
            let strip = ui.max_rect();
            ui.spacing_mut().item_spacing.y = 5.0;
            let go = ui.horizontal(|ui| self.title_row(ui, shell)).inner;
            ui.add(Label::new(&self.puzzle.brief).truncate());
            let scenarios = ui.horizontal(|ui| self.scenario_row(ui)).inner;
            (go, Landmarks { strip, scenarios })
        })
    }

    fn title_row(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let theme = theme::of(ui);
        let leaves = widgets::icon_button(
            ui,
            icons::CARET_LEFT,
            if self.is_draft { "Back to the draft" } else { "All puzzles" },
        );
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.buttons(ui, shell);
            self.tally(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let name = crate::words::clipped(&self.puzzle.name, 30);
                let title = self.place.map_or_else(|| name.clone(), |place| format!("{}. {name}", place + 1));
                widgets::strong(ui, title, theme::LARGE, theme.text);
                ui.add_space(8.0);
                ui.label(RichText::new(icons::TARGET).size(16.0).color(theme.gold));
                ui.add(Label::new(RichText::new(self.puzzle.goal.sentence()).color(theme.gold)).truncate());
            });
        });
        leaves.clicked().then(|| self.leave())
    }

    fn buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.score().is_some()
            && !self.is_draft
            && widgets::primary_button(ui, "Solved!").on_hover_text("See the result").clicked()
        {
            self.show_result();
        }
        if !self.puzzle.hints.is_empty() && ui.button("Hint").on_hover_text(Command::Hint.hint(ui.ctx())).clicked() {
            if std::mem::take(&mut self.shows_hints) {
                return;
            }
            self.run(Command::Hint, &ui.ctx().clone(), shell);
        }
        if widgets::icon_button(ui, icons::ERASER, "Start over").clicked() {
            self.editor.revise("Start over", self.puzzle.first_attempt());
        }
        if let Some(best) = self.progress.best.as_ref().filter(|best| best.program != *self.program()) {
            if widgets::icon_button(ui, icons::TROPHY, "Bring back your best solution").clicked() {
                self.editor.revise("Bring back the best", (*best.program).clone());
            }
        }
    }

    fn tally(&self, ui: &mut Ui) {
        let theme = theme::of(ui);
        if !self.is_draft {
            widgets::muted(ui, format!("Par: {}", self.puzzle.par));
        }
        if let Some(verdict) = self.verdict() {
            let text = self.score().map_or_else(|| counted(verdict.tiles, "tile"), |score| score.to_string());
            widgets::strong(ui, text, theme::BODY, if verdict.excess > 0 { theme.bad } else { theme.text });
        }
    }

    fn scenario_row(&mut self, ui: &mut Ui) -> Vec<Rect> {
        let theme = theme::of(ui);
        let widest = (ui.available_width() * 0.62 / self.puzzle.scenarios.len() as f32).min(220.0);
        let mut rects = Vec::new();
        for index in 0..self.puzzle.scenarios.len() {
            let response = self.chip(ui, index, widest);
            rects.push(response.rect);
            if response.clicked() {
                self.open_scenario(index);
            }
        }
        ui.add_space(4.0);
        let (text, colour) = match &self.judgement {
            None => (String::new(), theme.muted),
            Some(Err(error)) => (format!("Not judged yet. {}", error.problems()[0].message), theme.muted),
            Some(Ok(verdict)) if verdict.tiles == 0 && verdict.passed() == 0 => {
                ("The queue is empty.".to_owned(), theme.muted)
            }
            Some(Ok(verdict)) => match &verdict.scenarios[self.scenario] {
                Err(loss) => (self.lost(loss), theme.bad),
                Ok(_) if verdict.excess > 0 => (format!("{} too many.", counted(verdict.excess, "tile")), theme.bad),
                Ok(beats) => match verdict.scenarios.len() - verdict.passed() {
                    0 => (format!("Passed in {}.", counted(beats, "beat")), theme.good),
                    left => (format!("This one passes. {} to go.", counted(left, "scenario")), theme.muted),
                },
            },
        };
        ui.add(Label::new(RichText::new(text).color(colour)).truncate());
        rects
    }

    fn lost(&self, loss: &Loss) -> String {
        if self.puzzle.goal.rounds == 1 { format!("Beat {}: {}", loss.beat, loss.why) } else { loss.to_string() }
    }

    fn chip(&self, ui: &mut Ui, index: usize, widest: f32) -> Response {
        let (theme, name) = (theme::of(ui), &self.puzzle.scenarios[index].name);
        let (icon, colour, word, tip) = match self.verdict().map(|verdict| &verdict.scenarios[index]) {
            Some(Ok(beats)) => {
                (icons::CHECK_CIRCLE, theme.good, "passes", format!("Passed in {}.", counted(beats, "beat")))
            }
            Some(Err(loss)) => {
                (icons::X_CIRCLE, theme.bad, "fails", format!("{}\nClick to go there.", self.lost(loss)))
            }
            None => (icons::QUESTION, theme.muted, "is not judged", "Mend the program's problems first.".to_owned()),
        };
        let font = theme::font(theme::BODY);
        let text_width = ui.painter().layout_no_wrap(name.clone(), font.clone(), theme.text).size().x;
        let (rect, response) = ui.allocate_exact_size(vec2((text_width + 42.0).min(widest), 28.0), Sense::click());
        let (painter, is_open) = (ui.painter(), index == self.scenario);
        let is_lit = response.hovered() || response.has_focus();
        painter.rect_filled(rect, theme::RADIUS, if is_lit { theme.hovered } else { theme.tint(colour, 0.14) });
        if is_open {
            painter.rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, theme.text), StrokeKind::Inside);
        }
        paint::icon(painter, rect.left_center() + vec2(16.0, 0.0), icon, 17.0, colour);
        paint::line(
            painter,
            rect.left_center() + vec2(30.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            font,
            theme.text,
            rect.width() - 36.0,
        );
        widgets::describe(&response, &format!("Scenario {name} {word}"));
        response.on_hover_text(format!("{name}\n{tip}"))
    }

    /// They hang from the strip, and stay up while the player edits.
    pub(super) fn hints(&mut self, ui: &Ui, landmarks: &Landmarks) {
        if !self.shows_hints {
            return;
        }
        let corner = landmarks.strip.right_top() + vec2(0.0, 32.0);
        let area = Area::new(Id::new("hints")).order(Order::Middle).pivot(Align2::RIGHT_TOP).fixed_pos(corner);
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(theme::PADDING).show(ui, |ui| {
                ui.set_width(270.0);
                let (shown, all) = (self.progress.hints.min(self.puzzle.hints.len()), self.puzzle.hints.len());
                let close = |ui: &mut Ui| widgets::icon_button(ui, icons::X, "Hide the hints").clicked();
                self.shows_hints = !widgets::heading_with(ui, &format!("Hint {shown} of {all}"), close);
                egui::ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).stick_to_bottom(true).show(
                    ui,
                    |ui| {
                        for hint in &self.puzzle.hints[..shown] {
                            widgets::banner(ui, icons::LIGHTBULB, theme::of(ui).gold, hint);
                        }
                    },
                );
                let is_answer = shown + 1 == all && self.place.is_some();
                if shown < all && ui.button(if is_answer { "Show the answer" } else { "Another hint" }).clicked() {
                    self.reveal_hint();
                }
            });
        });
    }
}
