//! Above the editor: the brief, the goal, the scenarios and the way to test a solution.

use egui::{Align, Align2, Color32, Label, Layout, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::Destination;
use super::play::Play;
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{self, Choice, Edge, Picker, paint};
use crate::program::Program;
use crate::puzzle::{KeptSolution, Loss};
use crate::words::{clipped, counted};

const HEIGHT: f32 = 116.0;

/// What the player did on the strip, and where its controls are, for a pointer to point at.
pub(super) struct ShownStrip {
    pub destination: Option<Destination>,
    pub scenarios: Vec<Rect>,
    pub test_button: Rect,
}

impl Play {
    pub(super) fn strip(&mut self, ui: &mut Ui) -> ShownStrip {
        widgets::panel(ui, Edge::Top, "puzzle", HEIGHT, HEIGHT..=HEIGHT, |ui| {
            ui.spacing_mut().item_spacing.y = 7.0;
            let mut strip = ShownStrip { destination: None, scenarios: Vec::new(), test_button: Rect::NOTHING };
            ui.horizontal(|ui| self.title_row(ui, &mut strip));
            ui.add(Label::new(&self.puzzle.brief).truncate());
            ui.horizontal(|ui| self.scenario_row(ui, &mut strip));
            strip
        })
    }

    fn title_row(&mut self, ui: &mut Ui, strip: &mut ShownStrip) {
        let theme = theme::of(ui);
        let way_back = if self.is_draft { "Back to the draft" } else { "All puzzles" };
        if widgets::icon_button(ui, icons::CARET_LEFT, way_back).clicked() {
            strip.destination = Some(self.leave());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            self.tools(ui);
            let may_be_edited = self.lesson.is_none() && !self.is_draft;
            if may_be_edited && widgets::icon_button(ui, icons::PENCIL_SIMPLE, "Edit a copy of this puzzle").clicked() {
                strip.destination = Some(Destination::EditCopy);
            }
            self.tally(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                widgets::strong(ui, clipped(&self.puzzle.name, 30), theme::LARGE, theme.text);
                ui.add_space(8.0);
                ui.label(RichText::new(icons::TARGET).size(16.0).color(theme.gold));
                ui.add(Label::new(RichText::new(self.puzzle.goal.sentence()).color(theme.gold)).truncate());
            });
        });
    }

    fn tools(&mut self, ui: &mut Ui) {
        if !self.puzzle.hints.is_empty() && ui.button("Hint").on_hover_text(Command::Hint.hint(ui.ctx())).clicked() {
            self.toggle_hints();
        }
        if widgets::icon_button(ui, icons::ERASER, "Start over").clicked() {
            self.editor_view.revise("Start over", self.puzzle.first_attempt());
        }
        self.everything_switch(ui);
        let solutions = &self.progress.solutions;
        if solutions.iter().any(|kept| kept.program != *self.program()) {
            let choice = |kept: &KeptSolution| Choice::new(Program::clone(&kept.program), kept.score.to_string());
            let picker = Picker::new("Bring back a solution", "Your solutions");
            if let Some(program) = picker.show(ui, || solutions.iter().map(choice).collect()) {
                self.editor_view.revise("Bring back a solution", program);
            }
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

    fn scenario_row(&mut self, ui: &mut Ui, strip: &mut ShownStrip) {
        if !self.is_draft {
            strip.test_button = self.test_button(ui);
        }
        let widest = (ui.available_width() * 0.6 / self.puzzle.scenarios.len() as f32).min(220.0);
        for index in 0..self.puzzle.scenarios.len() {
            let response = self.chip(ui, index, widest);
            strip.scenarios.push(response.rect);
            if response.clicked() {
                self.open_scenario(index);
            }
        }
        ui.add_space(4.0);
        let (text, colour) = self.status(theme::of(ui));
        ui.add(Label::new(RichText::new(text).color(colour)).truncate());
    }

    /// It keeps its size whatever it says, so that the scenarios stand still.
    fn test_button(&mut self, ui: &mut Ui) -> Rect {
        let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
        let shown = ui.allocate_ui_with_layout(vec2(92.0, 28.0), layout, |ui| {
            if self.score().is_some() {
                if widgets::primary_button(ui, "Solved!").on_hover_text("See the result").clicked() {
                    self.result_since = Some(ui.input(|input| input.time));
                }
            } else if self.is_running() {
                if ui.button("Skip").on_hover_text("Gives every verdict at once.").clicked() {
                    self.skip_run();
                }
            } else {
                let button = ui.add_enabled_ui(self.verdict().is_some(), |ui| widgets::primary_button(ui, "Test it"));
                if button.inner.on_hover_text("Plays each scenario in turn. So does Space.").clicked() {
                    self.start_run();
                }
            }
        });
        shown.response.rect
    }

    fn status(&self, theme: &Theme) -> (String, Color32) {
        let verdict = match &self.judgement {
            None => return (String::new(), theme.muted),
            Some(Err(error)) => return (format!("It cannot be tested. {}", error.problems()[0].message), theme.muted),
            Some(Ok(verdict)) => verdict,
        };
        let is_solved = |&scenario: &usize| matches!(self.result_of(scenario), Some(Ok(_)));
        let unsolved = verdict.scenarios.len() - (0..verdict.scenarios.len()).filter(is_solved).count();
        match self.result_of(self.scenario) {
            None | Some(Err(_)) if verdict.tiles == 0 => ("Your command has no tiles yet.".to_owned(), theme.muted),
            None | Some(Ok(_)) if verdict.excess > 0 => {
                (format!("{} too many.", counted(verdict.excess, "tile")), theme.bad)
            }
            None => (String::new(), theme.muted),
            Some(Err(loss)) => (self.lost(loss), theme.bad),
            Some(Ok(beats)) if unsolved == 0 => (format!("Solved in {}.", counted(beats, "beat")), theme.good),
            Some(Ok(_)) => (format!("This one is solved. {} to go.", counted(unsolved, "scenario")), theme.muted),
        }
    }

    fn lost(&self, loss: &Loss) -> String {
        if self.puzzle.goal.rounds == 1 { format!("Beat {}: {}", loss.beat, loss.why) } else { loss.to_string() }
    }

    fn chip(&self, ui: &mut Ui, index: usize, widest: f32) -> Response {
        let theme = theme::of(ui);
        let name = clipped(&self.puzzle.scenarios[index].name, 100);
        let (icon, colour, state, tip) = match self.result_of(index) {
            Some(Ok(beats)) => {
                (icons::CHECK_CIRCLE, theme.good, "solved", format!("Solved in {}.", counted(beats, "beat")))
            }
            Some(Err(loss)) => {
                (icons::X_CIRCLE, theme.bad, "not solved", format!("{}\nClick to go there.", self.lost(loss)))
            }
            None => {
                (icons::CIRCLE_DASHED, theme.muted, "not tested", "Not tested yet. Click to look at it.".to_owned())
            }
        };
        let font = theme::font(theme::BODY);
        let text_width = ui.painter().layout_no_wrap(name.clone(), font.clone(), theme.text).size().x;
        let (rect, response) = ui.allocate_exact_size(vec2((text_width + 42.0).min(widest), 28.0), Sense::click());
        let painter = ui.painter();
        let is_lit = response.hovered() || response.has_focus();
        painter.rect_filled(rect, theme::RADIUS, if is_lit { theme.hovered } else { theme.tint(colour, 0.14) });
        if index == self.scenario {
            painter.rect_stroke(rect, theme::RADIUS, Stroke::new(1.5, theme.text), StrokeKind::Inside);
        }
        paint::icon(painter, rect.left_center() + vec2(16.0, 0.0), icon, 17.0, colour);
        let left = rect.left_center() + vec2(30.0, 0.0);
        paint::line(painter, left, Align2::LEFT_CENTER, &name, font, theme.text, rect.width() - 36.0);
        widgets::describe(&response, &format!("Scenario {name}: {state}"));
        response.on_hover_text(format!("{name}\n{tip}"))
    }
}
