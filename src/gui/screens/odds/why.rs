//! "Why do I lose?": the causes of losses, dearest first, beside the field and the health of both sides.

use egui::{Align, Label, Layout, RichText, Sense, Ui, vec2};

use super::health::{drift_chart, health_plot};
use super::subject::FieldQuestion;
use crate::battle::Side;
use crate::debugger::Bookmark;
use crate::gui::kit::icons;
use crate::gui::kit::job::job_status;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{banner, card, describe, heading, link, meter, muted, paint, strong, well};
use crate::gui::parts::opponents::OpponentBars;
use crate::gui::parts::scouting::{LEAST_COST, cause_look};
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::odds::{Batch, Contest, Diagnosis, ExampleBattle, LossCause, Weakness};
use crate::words::{counted, grouped, percent};

/// A first answer comes from this share of the battles.
const GLIMPSE: u64 = 10;
const SHOWN_AT_FIRST: usize = 6;

#[derive(Default)]
pub(super) struct WhyPage {
    job: Job<FieldQuestion, Diagnosis>,
    shows_all: bool,
}

impl WhyPage {
    pub fn show(&mut self, ui: &mut Ui, question: &FieldQuestion, shell: &mut Shell) {
        self.job.follow(ui.ctx(), question, |question, worker| {
            let diagnose = |batch: Batch| Diagnosis::of(&question.field, &question.player, batch, worker.progress);
            let whole = question.batch();
            worker.partial(diagnose(Batch { battles: whole.battles.div_ceil(GLIMPSE), ..whole })?);
            diagnose(whole)
        });
        let Some(diagnosis) = job_status(ui, &mut self.job) else { return };
        headline(ui, diagnosis, question.field.contest);
        let chart_width = (ui.available_width() * 0.38).clamp(300.0, 440.0);
        let list_width = ui.available_width() - chart_width - ui.spacing().item_spacing.x;
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(list_width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(list_width);
                if let Some(ExampleBattle { opponent, seed, at }) = causes(ui, diagnosis, &mut self.shows_all) {
                    let battle = question.field.battle(&question.player, opponent, Side::Blue, seed);
                    shell.watch_from(battle, Bookmark::Beat { round: at.round, beat: at.beat });
                }
            });
            ui.vertical(|ui| charts(ui, diagnosis, question, shell));
        });
    }
}

fn headline(ui: &mut Ui, diagnosis: &Diagnosis, contest: Contest) {
    let total = diagnosis.score.total();
    let score = contest.score(total);
    let noun = if contest == Contest::Attack { "Wins" } else { "Score" };
    ui.horizontal(|ui| {
        strong(ui, format!("{noun} {}", percent(score)), theme::HUGE, theme::of(ui).blue);
        let lost = counted(format!("{:.0}", 100.0 * (1.0 - score)), "point");
        muted(ui, format!("in {} battles, which leaves {lost} to account for", grouped(total.battles())));
    });
}

/// Gives the battle that the player asks to see.
fn causes(ui: &mut Ui, diagnosis: &Diagnosis, shows_all: &mut bool) -> Option<ExampleBattle> {
    let is_unreached = |weakness: &&Weakness| matches!(weakness.cause, LossCause::NeverReached(_));
    let costly: Vec<&Weakness> = diagnosis.weaknesses.iter().filter(|weakness| weakness.cost >= LEAST_COST).collect();
    let dearest = costly.first().map_or(1.0, |weakness| weakness.cost);
    if costly.is_empty() {
        banner(ui, icons::SEAL_CHECK, theme::of(ui).good, "You hardly ever lose here. Try stronger opponents.");
    }
    let mut clicked = None;
    let shown = if *shows_all { costly.len() } else { SHOWN_AT_FIRST };
    for weakness in costly.iter().take(shown) {
        clicked = clicked.or(weakness_card(ui, weakness, dearest));
    }
    if shown < costly.len() && link(ui, &format!("Show {}", counted(costly.len() - shown, "smaller cause"))).clicked() {
        *shows_all = true;
    }
    for (index, weakness) in diagnosis.weaknesses.iter().filter(is_unreached).enumerate() {
        if index == 0 {
            heading(ui, "Tiles that do nothing for you");
        }
        clicked = clicked.or(weakness_card(ui, weakness, dearest));
    }
    clicked
}

/// Gives its battle, if the player asks to see it.
fn weakness_card(ui: &mut Ui, weakness: &Weakness, dearest: f64) -> Option<ExampleBattle> {
    let theme = theme::of(ui);
    let (icon, colour) = cause_look(weakness.cause, theme);
    let mut clicked = None;
    card(ui).show(ui, |ui| {
        let width = ui.available_width();
        ui.horizontal_top(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(34.0, 38.0), Sense::hover());
            ui.painter().circle_filled(rect.center(), 17.0, theme.tint(colour, 0.2));
            paint::icon(ui.painter(), rect.center(), icon, 19.0, colour);
            ui.allocate_ui_with_layout(vec2(width - 140.0, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width - 140.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.add(Label::new(RichText::new(&weakness.sentence).font(theme::bold(theme::BODY))).wrap());
                ui.add(Label::new(RichText::new(&weakness.detail).size(12.5).color(theme.muted)).wrap());
                if weakness.cost > 0.0 {
                    meter(ui, vec2(ui.available_width(), 4.0), &[((weakness.cost / dearest) as f32, colour)]);
                }
            });
            ui.with_layout(Layout::top_down(Align::Max), |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                if weakness.cost > 0.0 {
                    strong(ui, format!("−{:.1}", 100.0 * weakness.cost), 17.0, colour)
                        .on_hover_text("The points of score that are put down to this. It is an estimate.");
                }
                if weakness.example.is_some() {
                    let button = ui.button(format!("{} Watch", icons::PLAY));
                    describe(&button, &format!("Watch: {}", weakness.sentence));
                    if button.clicked() {
                        clicked = weakness.example;
                    }
                }
            });
        });
    });
    clicked
}

fn charts(ui: &mut Ui, diagnosis: &Diagnosis, question: &FieldQuestion, shell: &mut Shell) {
    let opponents = question.field.opponents.len();
    if opponents > 1 {
        well(ui).show(ui, |ui| {
            heading(ui, &format!("{} of {opponents} beaten", diagnosis.score.beaten()));
            let field = &*question.field;
            let score = &diagnosis.score;
            OpponentBars {
                field,
                player: &question.player,
                score,
                changes: &[],
                looks: &[],
                selected: None,
                row_height: 26.0,
            }
            .show(ui, shell);
        });
    }
    let rounds = diagnosis.health_in_wins.longest.max(diagnosis.health_in_losses.longest);
    health_plot(ui, "Health in losses", &diagnosis.health_in_losses, rounds);
    health_plot(ui, "Health in wins", &diagnosis.health_in_wins, rounds);
    if diagnosis.damage_by_drift.len() > 1 {
        drift_chart(ui, &diagnosis.damage_by_drift);
    }
}
