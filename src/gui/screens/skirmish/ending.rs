//! The panel at the right once a game is over: who won, what to play next, and what each squad dealt.

use std::sync::Arc;

use egui::Ui;

use super::setup::fresh_seed;
use super::status::EndingText;
use crate::battle::{Side, Winner};
use crate::formats::skirmish::draw_squads;
use crate::gui::kit::widgets::{figure, heading, link, muted, primary_button, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::problem::Result;
use crate::program::Program;
use crate::skirmish::{Game, Player};
use crate::words::clipped;

/// The side of a human who has won.
pub fn human_winner(game: &Game) -> Option<Side> {
    let winner = game.field.finish()?.winner;
    Side::BOTH.into_iter().find(|&side| Winner::from(side) == winner && game.players[side] == Player::Human)
}

pub fn show(ui: &mut Ui, game: &Game, verdict: EndingText, shell: &mut Shell) {
    strong(ui, format!("{} {}", icons::TROPHY, verdict.title), theme::HUGE, verdict.colour);
    ui.label(verdict.reason);
    ui.add_space(4.0);
    if let Some(next) = next_game(ui, game)
        && let Some(next) = shell.report(next)
    {
        shell.open(next.into(), None, OpenedAs::Main);
    }
    for side in Side::BOTH {
        heading(ui, &format!("Damage dealt by {}", side.title()));
        for (index, squad) in game.field.squads.iter().enumerate().filter(|(_, squad)| squad.side == side) {
            figure(ui, &squad.name, &game.damage_dealt_by(index).to_string(), false);
        }
    }
    workshop_links(ui, game, shell);
}

/// Gives the game that the player asked for, if any. A human's squads keep their edits.
fn next_game(ui: &mut Ui, game: &Game) -> Option<Result<Game>> {
    let beaten_recruit = human_winner(game).map(Side::other).filter(|&side| game.players[side] == Player::Recruit);
    let mut teams = game.teams();
    let row = ui.horizontal(|ui| {
        let Some(side) = beaten_recruit else { return primary_button(ui, "Play again").clicked() };
        let promotion = primary_button(ui, "Face the Veteran");
        if promotion.on_hover_text("It plays the map better, and fields squads from the top leagues.").clicked() {
            teams[side].player = Player::Veteran;
            let count = teams[side].programs.len();
            teams[side].programs = draw_squads(Player::Veteran, count, fresh_seed(), &game.field.rulebook);
            return true;
        }
        ui.button("Play again").clicked()
    });
    if row.inner { Some(game.rematch(&teams, fresh_seed())) } else { None }
}

/// So that what was written during the game can be kept.
fn workshop_links(ui: &mut Ui, game: &Game, shell: &mut Shell) {
    if !game.players.contains(&Player::Human) {
        return;
    }
    heading(ui, "Keep or improve a program");
    for squad in game.field.squads.iter().filter(|squad| game.players[squad.side] == Player::Human) {
        if link(ui, &format!("Open {} in the Workshop", clipped(&squad.name, 18))).clicked() {
            let program = Program::clone(squad.program()).bringing(&Arc::clone(&game.field.rulebook).into());
            shell.open(program.into(), None, OpenedAs::Main);
        }
    }
    muted(ui, "A new game can field the Workshop's program as it is, saved or not.");
}
