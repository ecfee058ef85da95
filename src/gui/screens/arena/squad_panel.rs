//! The player's squad: how it stands against the league's limits, and the next thing to do with it.

use egui::{Align, Align2, Label, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};

use super::{ArenaScreen, new_squad, take_to_workshop};
use crate::arena::{Competition, Measure};
use crate::battle::{Army, Side};
use crate::gui::kit::widgets::{describe, heading, heading_with, icon_button, muted, paint, primary_button, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::heraldry::line_up;
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::words::clipped;

/// A well of exactly this size.
pub(super) fn boxed(ui: &mut Ui, rect: Rect, content: impl FnOnce(&mut Ui)) {
    ui.painter().rect_filled(rect, theme::PANEL_RADIUS, theme::of(ui).sunken);
    let mut inside = ui.new_child(UiBuilder::new().max_rect(rect.shrink(12.0)));
    inside.set_clip_rect(rect.intersect(ui.clip_rect()));
    content(&mut inside);
}

/// Lays `content` out upwards from the bottom of the room, each thing as wide as that is.
pub(super) fn at_the_foot(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let layout = Layout::bottom_up(Align::Center).with_cross_justify(true);
    let mut foot = ui.new_child(UiBuilder::new().max_rect(ui.max_rect()).layout(layout));
    foot.spacing_mut().interact_size.y = 32.0;
    content(&mut foot);
}

impl ArenaScreen {
    pub(super) fn squad_panel(&mut self, ui: &mut Ui, competition: &Competition, shell: &mut Shell) {
        let theme = theme::of(ui);
        if self.previewed.is_some() {
            heading(ui, "Your squad");
            muted(ui, "You can look at these opponents now, and fight them once the league is open.");
            return;
        }
        let Some(player) = self.entrant.player().cloned() else { return self.invitation(ui, competition, shell) };
        let start_again = |ui: &mut Ui| icon_button(ui, icons::FILE_PLUS, "Start a new squad").clicked();
        if heading_with(ui, "Your squad", start_again) {
            self.start_a_squad(competition, shell);
        }
        let league = &competition.league;
        ui.add(Label::new(RichText::new(&player.program.name).font(theme::bold(16.5)).color(theme.blue)).truncate());
        squad_picture(ui, ui.available_height() - 136.0, &player.program, league.rules());
        gauge(ui, "Cost", player.program.cost(league.rules()) as u32, league.budget);
        gauge(ui, "Tiles", player.tiles_in_play(), league.tile_allowance);
        self.verdict(ui);
        at_the_foot(ui, |ui| self.next_step(ui, competition, &player, shell));
    }

    fn verdict(&self, ui: &mut Ui) {
        let theme = theme::of(ui);
        let (text, colour) = match (self.entrant.revealed_outing(), self.entrant.error()) {
            (_, Some(error)) => (format!("It cannot fight: {}", clipped(&error.problems()[0].message, 90)), theme.bad),
            (None, _) => ("Fighting…".to_owned(), theme.muted),
            (Some(outing), _) => match &outing.excess {
                Some(excess) => (format!("This does not count: {excess}."), theme.bad),
                None => {
                    let score = &outing.result.score;
                    let figure = Measure::Score.shown(outing.result.figures.per_mille);
                    let text = format!("Beats {} of {} and scores {figure}", score.beaten(), score.opponents.len());
                    (text, if outing.result.is_won() { theme.good } else { theme.text })
                }
            },
        };
        strong(ui, text, 13.0, colour);
    }

    fn next_step(&mut self, ui: &mut Ui, competition: &Competition, player: &Army, shell: &mut Shell) {
        let outing = self.entrant.revealed_outing().filter(|outing| outing.excess.is_none());
        let Some(result) = outing.map(|outing| &outing.result) else {
            if !self.entrant.is_pending() && primary_button(ui, "Mend it in the Workshop").clicked() {
                shell.request(Request::Show(Tab::Workshop));
            }
            return;
        };
        let opponent = self.opponent(competition);
        let record = result.score.opponents[opponent];
        let next = shell.career.after(shell.career.current_venue());
        if let Some(next) = next
            && result.is_won()
            && next == shell.career.frontier()
        {
            if primary_button(ui, &format!("On to {}", shell.career.at(next).league.name)).clicked() {
                self.go_to(next, shell);
            }
            return;
        }
        let name = clipped(competition.league.opponents[opponent].name(), 18);
        let title = if record.is_winning() { format!("Do better against {name}") } else { format!("Work on {name}") };
        if primary_button(ui, &title).on_hover_text("Opens a battle that you lose in the Workshop.").clicked() {
            take_to_workshop(competition, player, opponent, record.worst_seed(), shell);
        }
    }

    /// For when the Workshop holds nothing that can enter.
    fn invitation(&mut self, ui: &mut Ui, competition: &Competition, shell: &mut Shell) {
        heading(ui, "Your squad");
        let league = &competition.league;
        let latest = latest_winner(competition, shell);
        let words = match &shell.workbench {
            Some(battle) if latest.is_some() && !battle.rules().plays_like(league.rules()) => {
                let name = clipped(&battle.program(Side::Blue).name, 30);
                format!("The arena fights with the Workshop's program, but {name} is under another rulebook.")
            }
            _ => "You need a squad of your own. You write its program in the Workshop, and it fights these opponents \
                  after every edit."
                .to_owned(),
        };
        muted(ui, words);
        let offered = latest.clone().unwrap_or_else(|| new_squad(league));
        let buttons = if latest.is_some() { 84.0 } else { 46.0 };
        squad_picture(ui, ui.available_height() - buttons, &offered.program, league.rules());
        at_the_foot(ui, |ui| {
            let Some(latest) = latest else {
                if primary_button(ui, "Start a squad").clicked() {
                    self.start_a_squad(competition, shell);
                }
                return;
            };
            if ui.button("Start a new squad").clicked() {
                self.start_a_squad(competition, shell);
            }
            if primary_button(ui, &format!("Go on with {}", clipped(&latest.program.name, 18))).clicked() {
                take_to_workshop(competition, &latest, self.opponent(competition), None, shell);
            }
        });
    }

    fn start_a_squad(&self, competition: &Competition, shell: &mut Shell) {
        let squad = new_squad(&competition.league);
        take_to_workshop(competition, &squad, self.picked.unwrap_or(0), None, shell);
    }
}

/// This league's highest scorer, or else that of the highest league that is won.
fn latest_winner(competition: &Competition, shell: &Shell) -> Option<Army> {
    let career = &shell.career;
    let best_of = |competition: &Competition| Some(competition.progress.best.get(&Measure::Score)?.army.clone());
    let highest = career.leagues().filter_map(|venue| best_of(career.at(venue))).last();
    let winner = best_of(competition).or(career.ladder().champion.clone()).or(highest)?;
    winner.program.own_rulebook().plays_like(competition.league.rules()).then_some(winner)
}

/// Nothing, where there is too little `room`.
fn squad_picture(ui: &mut Ui, room: f32, program: &Program, rulebook: &Rulebook) {
    if room < 30.0 {
        return;
    }
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), room), Sense::hover());
    let height = room.min(76.0);
    let line = Rect::from_center_size(rect.center(), vec2(rect.width() - height * 0.9, height));
    line_up(ui.painter(), line, height, program, rulebook, (theme::of(ui).blue, 1.0));
}

fn gauge(ui: &mut Ui, title: &str, used: u32, limit: u32) {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let painter = ui.painter();
    let colour = if used > limit { theme.bad } else { theme.blue };
    let figure = format!("{used} / {limit}");
    painter.text(rect.left_center(), Align2::LEFT_CENTER, title, theme::font(13.0), theme.muted);
    let bar = Rect::from_min_max(rect.left_center() + vec2(42.0, -3.5), rect.right_center() + vec2(-58.0, 3.5));
    paint::bar(painter, bar, theme.hovered, &[(used as f32 / limit.max(1) as f32, colour)]);
    let ink = if used > limit { theme.bad } else { theme.text };
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, &figure, theme::bold(13.0), ink);
    describe(&response, &format!("{title}: {figure}"));
}
