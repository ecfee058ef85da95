//! The panel at the left: the turn, both sides, and the attacks so far.

use egui::{Align2, Color32, Response, ScrollArea, Sense, Ui, vec2};

use super::map::emblem;
use super::session::Session;
use super::setup::player_title;
use super::watch::{AttackReplay, headline, loss_text, outcome};
use crate::battle::{Ending, Side, Winner};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{
    Choice, Picker, checkbox, describe, figure, heading, heading_with, list_row, meter, muted, paint, strong,
};
use crate::skirmish::{Attack, Battlefield, Game, Player, TurnState};
use crate::words::Keyword;

/// How a game ended, in words.
pub struct EndingText {
    pub title: String,
    pub reason: String,
    pub colour: Color32,
}

pub fn verdict(field: &Battlefield, theme: &Theme) -> Option<EndingText> {
    let finish = field.finish()?;
    let winner = Side::BOTH.into_iter().find(|&side| Winner::from(side) == finish.winner);
    let [blue, red] = Side::BOTH.map(|side| field.points(side).share() * 100.0);
    Some(EndingText {
        title: winner.map_or("A draw".to_owned(), |side| format!("{} wins", side.title())),
        reason: match (finish.ending, winner) {
            (Ending::Captain, Some(side)) => {
                format!("{}'s last captain fell in turn {}.", side.other().title(), field.turn)
            }
            (Ending::Captain, None) => "The last two captains fell together.".to_owned(),
            (Ending::Points, _) => format!("On points: Blue has {blue:.1}% of its health left, Red {red:.1}%."),
        },
        colour: winner.map_or(theme.text, |side| theme.side(side)),
    })
}

impl Session {
    pub fn status(&mut self, ui: &mut Ui, game: &Game) {
        let field = &game.field;
        let theme = theme::of(ui);
        heading(ui, &field.map.name);
        strong(ui, format!("Turn {} of {}", field.turn.min(field.map.turns), field.map.turns), theme::HUGE, theme.text);
        match verdict(field, theme) {
            Some(verdict) => strong(ui, verdict.title, theme::BODY, verdict.colour),
            None => strong(ui, format!("{} to play", field.to_play.title()), theme::BODY, theme.side(field.to_play)),
        };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(6.0);
            for side in Side::BOTH {
                self.side(ui, game, side);
            }
            self.log(ui, game);
        });
    }

    fn side(&mut self, ui: &mut Ui, game: &Game, side: Side) {
        let field = &game.field;
        let theme = theme::of(ui);
        let players = || Player::ALL.iter().map(|&player| Choice::new(player, player_title(player))).collect();
        let label = format!("{}'s player", side.title());
        let picker = Picker::new(&label, player_title(game.players[side])).flat(theme.side(side));
        if let Some(player) = heading_with(ui, side.title(), |ui| picker.show(ui, players)) {
            self.hand_over(side, player);
        }
        let share = field.points(side).share();
        figure(ui, "Health on the map", &format!("{:.0}%", share * 100.0), false)
            .on_hover_text("At the turn limit, the larger share wins.");
        meter(ui, vec2(ui.available_width(), 6.0), &[(share, theme.side(side))]);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, squad) in field.squads.iter().enumerate().filter(|(_, squad)| squad.side == side) {
                let mut icon = (emblem(field, index), theme.side(side));
                let remark = match squad.turn_state {
                    _ if !squad.stands() => {
                        icon = (icons::SKULL, theme.muted);
                        "fallen"
                    }
                    _ if side != field.to_play || !self.takes_orders() => "",
                    _ if !field.can_act(index) => "done",
                    TurnState::Moved => "may attack",
                    TurnState::Reformed => "may move",
                    _ if field.pinned_by(index).is_some() => "pinned",
                    _ => "ready",
                };
                if list_row(ui, icon, &squad.name, remark, self.selected == Some(index)).clicked() {
                    self.select(Some(index));
                }
            }
        });
    }

    fn log(&mut self, ui: &mut Ui, game: &Game) {
        heading_with(ui, "Attacks", |ui| {
            checkbox(ui, &mut self.watches_attacks, "Watch")
                .on_hover_text("Play each attack on the two grids as it is made.");
        });
        if game.attacks.is_empty() {
            muted(ui, "Each attack is kept here, to watch again or to open in the Workshop.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for (number, attack) in game.attacks.iter().enumerate().rev() {
            if log_row(ui, &game.field, attack).clicked() {
                self.watch = Some(AttackReplay::new(game, number));
            }
        }
    }
}

/// The attacker above the defender, each with what it lost.
fn log_row(ui: &mut Ui, field: &Battlefield, attack: &Attack) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 42.0), Sense::click());
    let theme = theme::of(ui);
    let painter = ui.painter();
    if response.hovered() || response.has_focus() {
        painter.rect_filled(rect, theme::RADIUS, theme.raised);
    }
    let colour = |role: Side| theme.side(field.squads[attack.squads[role]].side);
    let icon = if attack.auto_resolved { icons::DICE_FIVE } else { icons::SWORD };
    paint::icon(painter, rect.left_center() + vec2(16.0, 0.0), icon, 16.0, colour(Side::Blue));
    for (role, drop) in Side::BOTH.into_iter().zip([-8.0, 8.0]) {
        let font = theme::font(12.5);
        let (loss, ink) = loss_text(field, attack, role, theme);
        paint::line(
            painter,
            rect.right_center() + vec2(-8.0, drop),
            Align2::RIGHT_CENTER,
            &loss,
            font.clone(),
            ink,
            50.0,
        );
        let name = &field.squads[attack.squads[role]].name;
        paint::line(
            painter,
            rect.left_center() + vec2(32.0, drop),
            Align2::LEFT_CENTER,
            name,
            font,
            colour(role),
            rect.width() - 80.0,
        );
    }
    let title = format!("Turn {}: {}", attack.turn, headline(field, attack));
    describe(&response, &title);
    response.on_hover_ui(|ui| {
        strong(ui, title, theme::BODY, colour(Side::Blue));
        for role in [Side::Red, Side::Blue] {
            ui.label(outcome(field, attack, role));
        }
    })
}
