//! The game on the screen: the map in the middle, and what the pointer does on it.

use std::f32::consts::PI;

use egui::{Align, Button, Key, Label, Layout, RichText, Ui, Vec2, vec2};

use super::aim::PlannedAttack;
use super::map::{MapCanvas, PointedCell, Token, spot};
use super::motion::{Animation, Motion};
use super::session::Session;
use super::status::verdict;
use super::watch::loss_text;
use crate::battle::{Flank, Side};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Edge, banner, centre_panel, muted, panel, primary_button, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::skirmish::{Battlefield, Game, Intent, Player, Post, SquadAction, SquadOptions, Terrain, TurnState};
use crate::words::{capitalised, counted};

impl Session {
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if self.editing.is_some() {
            return self.show_editor(ui, shell);
        }
        if self.watch.is_none() {
            self.advance(ui.ctx(), shell);
        }
        if let Some(watch) = &mut self.watch {
            if !watch.show(ui, self.history.now(), shell) {
                self.watch = None;
            }
            return;
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) && !egui::Popup::is_any_open(ui.ctx()) {
            // Escape calls an attack off first, and lets the squad go the second time.
            if self.aim.is_some() {
                self.aim = None;
            } else {
                self.select(None);
            }
        }
        let game = self.shown();
        panel(ui, Edge::Left, "skirmish status", 250.0, 210.0..=380.0, |ui| self.status(ui, &game));
        panel(ui, Edge::Right, "skirmish orders", 310.0, 280.0..=420.0, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.aim {
                Some(_) => self.attack_panel(ui, shell),
                None => self.squad_panel(ui, &game, shell),
            });
        });
        centre_panel(ui, |ui| {
            self.toolbar(ui, &game, shell);
            if let Some(error) = &self.stuck {
                let advice = "End its turn, or take the side over in the list at the left.";
                banner(
                    ui,
                    icons::WARNING_OCTAGON,
                    theme::of(ui).bad,
                    &format!("The computer cannot play: {error}\n{advice}"),
                );
            }
            self.map(ui, shell);
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, game: &Game, shell: &mut Shell) {
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 36.0), Layout::right_to_left(Align::Center), |ui| {
            for (command, title) in [(Command::EndTurn, "End turn"), (Command::Undo, "Undo")] {
                let is_due = command == Command::EndTurn && self.can(command) && self.next_squad().is_none();
                let button = if is_due {
                    primary_button(ui, title)
                } else {
                    ui.add_enabled(self.can(command), Button::new(title))
                };
                if button.on_hover_text(command.hint(ui.ctx())).clicked() {
                    self.run(command, &ui.ctx().clone(), shell);
                }
            }
            let advice = RichText::new(self.advice(game)).color(theme::of(ui).muted);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(advice).wrap()));
        });
    }

    /// One line that says what to do next.
    fn advice(&self, game: &Game) -> String {
        let field = &game.field;
        let side = field.to_play.title();
        let acting = self.commanded().filter(|&squad| field.can_act(squad));
        let advice = match acting.map(|squad| field.squads[squad].turn_state) {
            _ if field.finish().is_some() => "The game is over. Every attack can still be watched again.",
            _ if game.players[field.to_play] != Player::Human => return format!("The computer is playing {side}."),
            _ if self.is_fighting() => "The attack is being played…",
            _ if !self.takes_orders() => "",
            _ if self.aim.is_some() => "Compare the forecasts at the right, and pick how to attack.",
            Some(TurnState::Fresh) if acting.is_some_and(|squad| field.pinned_by(squad).is_some()) => {
                "It is pinned. Click an enemy next to it for the odds, or flank with another squad."
            }
            Some(TurnState::Fresh) => "Click a lit square to move, or an enemy in reach to see the odds.",
            Some(TurnState::Reformed) => "In its new formation it may move half as far, but not attack.",
            Some(_) => "Click the enemy next to it to see the odds.",
            None if self.next_squad().is_some() => return format!("Pick one of {side}'s squads, or end the turn."),
            None => "Every squad has had its turn.",
        };
        advice.to_owned()
    }

    fn map(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let game = self.shown();
        let field = &game.field;
        let theme = theme::of(ui);
        let canvas = MapCanvas::painted(ui, ui.available_rect_before_wrap(), &field.map);
        let options = self.commanded().map(|squad| SquadOptions::of(field, squad));
        let pointed = canvas.pointed_cell(ui, field, field.squads[self.selected.unwrap_or_default()].post.cell);
        let intent = pointed.as_ref().map(|pointed| match &options {
            Some(options) => options.intent(pointed.cell, pointed.lean),
            None => Intent::Select(field.squad_on(pointed.cell)),
        });
        let planned = match intent {
            Some(Intent::Move(_) | Intent::Aim(_)) => intent,
            _ => self.aim.as_ref().map(|aim| Intent::Aim(aim.opening)),
        };

        self.paint_enemy_reach(&canvas, field, theme);
        let destination = options.as_ref().and_then(|options| preview(&canvas, field, options, planned, theme));
        let tokens = self.tokens(ui, &game, shell.settings.less_motion);
        for token in &tokens {
            canvas.token(token);
        }
        for token in &tokens {
            canvas.plate(token);
        }
        if let Some(options) = &options {
            let post = destination.unwrap_or(field.squads[options.squad].post);
            let is_walking = matches!(self.motion, Some(Motion { animation: Animation::Walk { .. }, .. }));
            if !is_walking {
                for (cell, from) in field.threats(options.squad, post) {
                    canvas.exposed(post.cell, cell, from);
                }
            }
            if let Some(Intent::Aim(opening)) = planned {
                canvas.clash(opening.cell, field.squads[opening.target].post.cell);
            }
        }
        if let Some(pointed) = &pointed {
            let strength = if pointed.response.has_focus() { 1.0 } else { 0.5 };
            canvas.outline(pointed.cell, theme.text.gamma_multiply(strength));
            tooltip(pointed, field, intent);
        }
        self.announce(&canvas, &game, shell.settings.less_motion, theme);

        if !pointed.is_some_and(|pointed| pointed.response.clicked()) {
            return;
        }
        match (intent, self.commanded()) {
            (Some(Intent::Select(squad)), _) => self.select(squad),
            (Some(Intent::Move(to)), Some(squad)) => self.order([SquadAction::Move { squad, to }], ui.ctx(), shell),
            (Some(Intent::Aim(opening)), Some(squad)) => {
                self.aim = Some(PlannedAttack::new(field, squad, opening, ui.ctx()))
            }
            _ => {}
        }
    }

    /// An enemy that is selected shows how far it gets in its next turn.
    fn paint_enemy_reach(&self, canvas: &MapCanvas, field: &Battlefield, theme: &theme::Theme) {
        let Some(squad) = self.selected else { return };
        let side = field.squads[squad].side;
        if side == field.to_play || !self.takes_orders() {
            return;
        }
        let reach = field.next_reach(squad);
        for cell in field.map.cells().filter(|&cell| reach.steps_to(cell).is_some()) {
            canvas.reachable(cell, theme.side(side));
        }
    }

    /// The squads as the motion has them at this moment.
    fn tokens<'a>(&self, ui: &Ui, game: &'a Game, less_motion: bool) -> Vec<Token<'a>> {
        let field = &game.field;
        let latest = self.game().attacks.last().map(|attack| attack.squads);
        let motion = self.motion.as_ref().map(|motion| (&motion.animation, motion.progress(less_motion)));
        let mut tokens = Vec::new();
        for (index, squad) in field.squads.iter().enumerate() {
            let mut token = Token::new(field, index);
            token.is_selected = self.selected == Some(index);
            token.is_spent = squad.side == field.to_play && self.takes_orders() && !field.can_act(index);
            token.opacity = f32::from(squad.stands());
            match (motion, latest) {
                (Some((Animation::Walk { squad, path }, progress)), _) if *squad == index && progress < 1.0 => {
                    let along = egui::emath::easing::sin_in_out(progress) * (path.len() - 1) as f32;
                    if let Some(&[from, to]) = path.get(along as usize..along as usize + 2) {
                        token.at = spot(from).lerp(spot(to), along.fract());
                        token.heading = spot(to) - spot(from);
                    }
                    token.is_spent = false;
                    token.is_pinned = false;
                }
                (Some((Animation::Lunge { .. }, progress)), Some([attacker, target])) if attacker == index => {
                    token.heading = spot(field.squads[target].post.cell) - token.at;
                    token.at += token.heading * 0.4 * (progress.powi(3) * PI).sin();
                }
                (Some((Animation::Aftermath, progress)), Some(squads))
                    if squads.contains(&index) && !squad.stands() =>
                {
                    token.opacity = 1.0 - progress;
                }
                _ => {}
            }
            let seconds = if less_motion { 0.0 } else { 0.12 };
            let eased = |axis: usize| {
                ui.ctx().animate_value_with_time(ui.id().with((index, axis)), token.heading[axis], seconds)
            };
            let heading = vec2(eased(0), eased(1)).normalized();
            if heading != Vec2::ZERO {
                token.heading = heading;
            }
            if token.opacity > 0.0 {
                tokens.push(token);
            }
        }
        tokens
    }

    /// Damage that floats up, whose turn it is, or who has won.
    fn announce(&self, canvas: &MapCanvas, game: &Game, less_motion: bool, theme: &theme::Theme) {
        let field = &game.field;
        match (
            self.motion.as_ref().map(|motion| (&motion.animation, motion)),
            game.attacks.last(),
            verdict(field, theme),
        ) {
            (Some((Animation::Aftermath, motion)), Some(attack), _) => {
                for role in Side::BOTH.into_iter().filter(|&role| role == Side::Red || attack.damage_to(role) != 0) {
                    let cell = field.squads[attack.squads[role]].post.cell;
                    let (text, colour) = loss_text(field, attack, role, theme);
                    canvas.floating(spot(cell), &text, colour, motion.progress(less_motion));
                }
            }
            (Some((Animation::TurnBanner, motion)), ..) => {
                let opacity = if less_motion { 1.0 } else { ((motion.progress(false) * PI).sin() * 3.0).min(1.0) };
                let remark = match field.map.turns + 1 - field.turn {
                    1 => "The last turn".to_owned(),
                    left @ 2..=3 => format!("{} left", counted(left, "turn")),
                    _ => format!("Turn {} of {}", field.turn, field.map.turns),
                };
                canvas.ribbon(
                    &format!("{}'s turn", field.to_play.title()),
                    &remark,
                    theme.side(field.to_play),
                    opacity,
                );
            }
            (_, _, Some(verdict)) => canvas.ribbon(&verdict.title, &verdict.reason, verdict.colour, 1.0),
            _ => {}
        }
    }
}

/// Paints the squares to move to and to attack from, and the way to what is planned. Gives where the squad would end.
fn preview(
    canvas: &MapCanvas,
    field: &Battlefield,
    options: &SquadOptions,
    planned: Option<Intent>,
    theme: &theme::Theme,
) -> Option<Post> {
    let (walk, end) = match planned {
        Some(Intent::Move(post)) => (Some(post), Some(post)),
        Some(Intent::Aim(opening)) => {
            let facing = opening.cell.facing_to(field.squads[opening.target].post.cell);
            (options.approach(opening), facing.map(|facing| Post { cell: opening.cell, facing }))
        }
        _ => (None, None),
    };
    for cell in field.map.cells().filter(|&cell| options.posts_on(cell).next().is_some()) {
        canvas.reachable(cell, theme.side(field.to_play));
    }
    let path = walk.map(|post| options.path(post)).unwrap_or_default();
    canvas.path(&path, theme.text);
    for cell in field.map.cells().filter(|&cell| field.squad_on(cell).is_none() && path.last() != Some(&cell)) {
        let here = options.openings.iter().filter(|opening| opening.cell == cell);
        if let Some(best) = here.min_by_key(|opening| opening.from == Flank::Front) {
            canvas.opening(cell, best.from);
        }
    }
    if let Some(post) = end
        && walk.is_some()
    {
        canvas.token(&Token::new(field, options.squad).ghost(post));
    }
    end
}

fn tooltip(pointed: &PointedCell, field: &Battlefield, intent: Option<Intent>) {
    let terrain = field.map.terrain(pointed.cell).filter(|terrain| terrain.steps() != Some(1));
    if let Some(index) = field.squad_on(pointed.cell) {
        let squad = &field.squads[index];
        pointed.response.clone().on_hover_ui(|ui| {
            let total = squad.total_health();
            let captain = squad.captain_health();
            strong(ui, &squad.name, theme::BODY, theme::of(ui).side(squad.side));
            ui.label(format!("Health {} of {} · captain {} of {}", total.left, total.full, captain.left, captain.full));
            if let Some(enemy) = field.pinned_by(index) {
                muted(ui, format!("Pinned by {}: it moves 1 step at most.", field.squads[enemy].name));
            }
            if let Some(Intent::Aim(opening)) = intent {
                muted(ui, format!("Click for the odds of an attack from the {}.", opening.from));
            }
        });
    } else if let Some(terrain) = terrain {
        let effect = if terrain == Terrain::Woods { "entering takes 2 steps" } else { "nobody can pass" };
        pointed.response.clone().on_hover_text(capitalised(&format!("{terrain}: {effect}")));
    }
}
