//! Above the editor: the brief, the goal, the scenarios and the hints.

use egui::{Align, Align2, Label, Layout, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::Destination;
use super::play::Play;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, Edge, paint};
use crate::gui::kit::{icons, theme};
use crate::puzzle::Loss;
use crate::words::counted;

const HEIGHT: f32 = 116.0;

impl Play {
    /// Also gives where each scenario was drawn.
    pub(super) fn strip(&mut self, ui: &mut Ui) -> (Option<Destination>, Vec<Rect>) {
        widgets::panel(ui, Edge::Top, "puzzle", HEIGHT, HEIGHT..=HEIGHT, |ui| {
            ui.spacing_mut().item_spacing.y = 7.0;
            let go = ui.horizontal(|ui| self.title_row(ui)).inner;
            ui.add(Label::new(&self.puzzle.brief).truncate());
            let scenarios = ui.horizontal(|ui| self.scenario_row(ui)).inner;
            (go, scenarios)
        })
    }

    fn title_row(&mut self, ui: &mut Ui) -> Option<Destination> {
        let theme = theme::of(ui);
        let leaves = widgets::icon_button(
            ui,
            icons::CARET_LEFT,
            if self.is_draft { "Back to the draft" } else { "All puzzles" },
        );
        let mut destination = leaves.clicked().then(|| self.leave());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.buttons(ui);
            let may_be_edited = self.place.is_none() && !self.is_draft;
            if may_be_edited && widgets::icon_button(ui, icons::PENCIL_SIMPLE, "Edit a copy of this puzzle").clicked() {
                destination = Some(Destination::EditCopy);
            }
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
        destination
    }

    fn buttons(&mut self, ui: &mut Ui) {
        if self.score().is_some()
            && !self.is_draft
            && widgets::primary_button(ui, "Solved!").on_hover_text("See the result").clicked()
        {
            self.show_result();
        }
        if !self.puzzle.hints.is_empty() && ui.button("Hint").on_hover_text(Command::Hint.hint(ui.ctx())).clicked() {
            self.toggle_hints();
        }
        if widgets::icon_button(ui, icons::ERASER, "Start over").clicked() {
            self.editor_view.revise("Start over", self.puzzle.first_attempt());
        }
        if let Some(best) = self.progress.best.as_ref().filter(|best| best.program != *self.program())
            && widgets::icon_button(ui, icons::TROPHY, "Bring back your best solution").clicked()
        {
            self.editor_view.revise("Bring back the best", (*best.program).clone());
        }
    }

    fn tally(&self, ui: &mut Ui) {
        let theme = theme::of(ui);
        if !self.is_draft {
            widgets::muted(ui, format!("Par: {}", self.puzzle.par));
        }
        if let Some(verdict) = self.verdict() {
            ui.add_space(6.0);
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
        let theme = theme::of(ui);
        let name = &crate::words::clipped(&self.puzzle.scenarios[index].name, 100);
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
        let painter = ui.painter();
        let is_open = index == self.scenario;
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
}
