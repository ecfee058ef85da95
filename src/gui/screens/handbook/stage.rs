//! An article's example on a small board. It plays once by itself, and each step is told below it.

use std::sync::Arc;

use egui::{Context, Label, RichText, ScrollArea, Sense, Ui, UiBuilder, vec2};

use super::title_of;
use crate::battle::Battle;
use crate::debugger::{Passage, What};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{BeatBudget, Board, Scene, drift_words, pace};
use crate::gui::parts::transport::{PlaybackClock, command_buttons};
use crate::handbook::{Example, PlayedExample};
use crate::jobs::Job;
use crate::rulebook::Rulebook;

/// An example is for reading along with, so it plays this many times slower than a battle.
const SLOWNESS: f32 = 2.2;

/// A topic under a rulebook.
#[derive(Clone)]
struct StagedTopic(String, Arc<Rulebook>);

impl PartialEq for StagedTopic {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 && Arc::ptr_eq(&self.1, &other.1)
    }
}

#[derive(Default)]
pub struct ExampleStage {
    job: Job<StagedTopic, PlayedExample>,
    playhead: ExamplePlayhead,
}

#[derive(Default)]
struct ExamplePlayhead {
    moment: usize,
    clock: PlaybackClock,
    /// The moment that the list of steps last scrolled to.
    revealed: Option<usize>,
}

impl ExampleStage {
    pub fn follow(&mut self, ctx: &Context, topic: &str, example: &Example, rulebook: &Arc<Rulebook>) {
        let example = example.clone();
        let staged = StagedTopic(topic.to_owned(), Arc::clone(rulebook));
        if self.job.follow(ctx, &staged, move |StagedTopic(_, rulebook), _| example.play(rulebook)) {
            self.playhead = ExamplePlayhead::default();
            self.playhead.go(0, true);
        }
    }

    /// Gives the example's battle if the player wants to take it apart.
    pub fn show(&mut self, ui: &mut Ui, rulebook: &Arc<Rulebook>, less_motion: bool) -> Option<Battle> {
        let size = vec2(ui.available_width(), (ui.available_width() * 0.6).min(ui.available_height() * 0.55));
        let played = match self.job.result() {
            Some(Ok(played)) => played,
            Some(Err(error)) => {
                muted(ui, format!("The example cannot be played under this rulebook: {error}"));
                return None;
            }
            None => {
                let (field, _) = ui.allocate_exact_size(size, Sense::hover());
                let empty = Scene::default();
                Board::new(ui, field, &empty).paint(ui.painter(), &empty);
                return None;
            }
        };
        self.playhead.tick(ui.ctx(), played);
        let mut scene = Scene::at(&played.recording, self.playhead.moment, self.playhead.clock.animation(less_motion));
        let drifts = played.recording.battle().drifts.iter();
        scene.most_drift = drifts.map(|drift| drift.unsigned_abs()).max().unwrap_or(0);
        let (field, _) = ui.allocate_exact_size(size, Sense::hover());
        let board = Board::new(ui, field, &scene);
        board.show_tooltips(&scene, &board.interact(ui, &scene));
        board.paint(ui.painter(), &scene);

        let is_wanted = self.playhead.controls(ui, played);
        let own_rulebook = played.recording.battle().rules();
        if !Arc::ptr_eq(own_rulebook, rulebook) {
            muted(ui, format!("Played under {}, as {} cannot show it.", title_of(own_rulebook), title_of(rulebook)));
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.playhead.steps(ui, played));
        if is_wanted { Some(played.recording.battle().clone()) } else { None }
    }
}

impl ExamplePlayhead {
    fn go(&mut self, moment: usize, plays_on: bool) {
        self.moment = moment;
        self.clock.playing = plays_on;
        self.clock.begin_step();
    }

    fn tick(&mut self, ctx: &Context, played: &PlayedExample) {
        let length = match played.recording.moments[self.moment].what {
            What::End(_) => 0.1,
            _ => SLOWNESS * pace(&played.recording, self.moment).min(2.2),
        };
        if !self.clock.tick(ctx, length) {
            return;
        }
        if self.moment + 1 < played.moments.len() {
            self.go(self.moment + 1, true);
        } else {
            self.clock.stop();
        }
    }

    /// Gives whether the player asked for the Workshop.
    fn controls(&mut self, ui: &mut Ui, played: &PlayedExample) -> bool {
        let theme = theme::of(ui);
        let has_next = self.moment + 1 < played.moments.len();
        let play = match self.clock.playing {
            true => icons::PAUSE,
            false if has_next => icons::PLAY,
            false => icons::ARROW_COUNTER_CLOCKWISE,
        };
        let buttons =
            [(Command::StepBack, icons::REWIND), (Command::Play, play), (Command::StepForward, icons::FAST_FORWARD)];
        let row = ui.horizontal(|ui| {
            let can = |command: Command| match command {
                Command::StepBack => self.moment > 0,
                Command::StepForward => has_next,
                _ => true,
            };
            match command_buttons(ui, &buttons, 30.0, can) {
                Some(Command::StepBack) => self.go(self.moment - 1, false),
                Some(Command::StepForward) => self.go(self.moment + 1, false),
                Some(_) if self.clock.playing || has_next => self.clock.playing = !self.clock.playing,
                Some(_) => self.go(0, true),
                None => {}
            }
            if let Some(budget) = BeatBudget::at(&played.recording, self.moment) {
                let painted = budget.paint(ui.painter(), ui.available_rect_before_wrap().left_center(), theme);
                ui.allocate_rect(painted, Sense::hover()).on_hover_text(budget.words());
            }
            if played.recording.battle().drifts.iter().any(|&drift| drift != 0) {
                muted(ui, drift_words(played.recording.state(self.moment).drift));
            }
            let from_the_right = egui::Layout::right_to_left(egui::Align::Center);
            ui.with_layout(from_the_right, |ui| ui.button("Try it in the Workshop").clicked()).inner
        });
        row.inner
    }

    /// Every step is listed, and those that have played are told in full.
    fn steps(&mut self, ui: &mut Ui, played: &PlayedExample) {
        let theme = theme::of(ui);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        for (moment, passages) in played.moments.iter().enumerate() {
            let is_present = moment == self.moment;
            let step = ui.scope_builder(UiBuilder::new().id_salt(moment).sense(Sense::click()), |ui| {
                let is_lit = is_present || ui.response().hovered() || ui.response().has_focus();
                let fill = if is_lit { theme.raised } else { egui::Color32::TRANSPARENT };
                widgets::card(ui).fill(fill).inner_margin(egui::Margin::symmetric(10, 5)).show(ui, |ui| {
                    ui.set_width(ui.available_width());
                    ui.style_mut().interaction.selectable_labels = false;
                    if moment > self.moment {
                        ui.multiply_opacity(0.55);
                    }
                    for passage in passages {
                        tell(ui, passage, moment <= self.moment && (moment > 0 || is_present));
                    }
                });
            });
            widgets::describe(&step.response, &format!("Step {}", moment + 1));
            if step.response.clicked() {
                self.go(moment, false);
            }
            if is_present && self.revealed.replace(moment) != Some(moment) {
                step.response.scroll_to_me(None);
            }
        }
    }
}

fn tell(ui: &mut Ui, passage: &Passage, is_in_full: bool) {
    let theme = theme::of(ui);
    let colour = passage.side.map_or(theme.text, |side| theme.side(side));
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        if let Some(outcome) = passage.outcome {
            ui.label(RichText::new(icons::outcome(outcome)).color(theme.outcome(outcome)));
        }
        ui.add(Label::new(RichText::new(&passage.headline).font(theme::bold(theme::BODY)).color(colour)).wrap());
    });
    if is_in_full {
        let sentences: Vec<&str> = passage.lines.iter().map(|line| line.text.as_str()).collect();
        ui.add(Label::new(sentences.join(" ")).wrap());
        if let Some(blow) = passage.lines.iter().find(|line| !line.figures.is_empty()) {
            let figures: Vec<String> = blow.figures.iter().map(|(title, value)| format!("{title}: {value}")).collect();
            ui.add(Label::new(RichText::new(figures.join("  ·  ")).size(theme::SMALL).color(theme.muted)).wrap());
        }
    }
}
