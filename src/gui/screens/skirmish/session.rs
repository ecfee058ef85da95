//! A game in the window: its undo steps, the orders that wait to be shown, and the computer's thinking.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::Context;

use super::aim::PlannedAttack;
use super::editing::Editing;
use super::ending::human_winner;
use super::motion::{Animation, Motion};
use super::watch::AttackReplay;
use crate::battle::Side;
use crate::editor::History;
use crate::gui::kit::command::Command;
use crate::gui::kit::flourish;
use crate::gui::kit::sound::Sound;
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::problem::{Error, Result};
use crate::program::Rotation;
use crate::skirmish::{Battlefield, Game, Player, Post, SquadAction, SquadOptions, TurnState};

pub struct Session {
    /// It starts over at each attack and each turn.
    pub history: History<Game>,
    /// Played one at a time, each once the one before has been shown.
    script: VecDeque<SquadAction>,
    thinking: Job<(), Vec<SquadAction>>,
    /// An attack that is being played, which can take long under a patch. It gives the game afterwards.
    fighting: Job<SquadAction, Game>,
    /// Why the computer cannot play its turn.
    pub stuck: Option<Error>,
    pub motion: Option<Motion>,
    pub selected: Option<usize>,
    pub aim: Option<PlannedAttack>,
    /// The squad that has just moved, and every post that it could have ended on in that square.
    pub arrival: Option<(usize, Vec<Post>)>,
    pub watch: Option<AttackReplay>,
    pub watches_attacks: bool,
    pub editing: Option<Editing>,
}

impl Session {
    pub fn new(game: Game) -> Self {
        let mut session = Self {
            history: History::new(game),
            script: VecDeque::new(),
            thinking: Job::default(),
            fighting: Job::default(),
            stuck: None,
            motion: None,
            selected: None,
            aim: None,
            arrival: None,
            watch: None,
            watches_attacks: true,
            editing: None,
        };
        session.begin_turn();
        session
    }

    pub fn game(&self) -> &Game {
        self.history.now()
    }

    pub fn field(&self) -> &Battlefield {
        &self.game().field
    }

    /// The game as the map shows it, which gives away no attack before it has been watched.
    pub fn shown(&self) -> Arc<Game> {
        match self.motion.as_ref().map(|motion| &motion.animation) {
            Some(Animation::Lunge { before }) => Arc::clone(before),
            _ => Arc::clone(self.history.now()),
        }
    }

    /// Whether the player at the screen can give an order now.
    pub fn takes_orders(&self) -> bool {
        let is_human = self.game().players[self.field().to_play] == Player::Human;
        let is_lunging = matches!(self.motion, Some(Motion { animation: Animation::Lunge { .. }, .. }));
        is_human && self.field().finish().is_none() && self.script.is_empty() && !is_lunging && !self.is_fighting()
    }

    pub fn is_fighting(&self) -> bool {
        self.fighting.is_running()
    }

    /// The selected squad, if it can be given orders.
    pub fn commanded(&self) -> Option<usize> {
        let selected = self.selected?;
        let squad = &self.field().squads[selected];
        if self.takes_orders() && squad.side == self.field().to_play && squad.stands() { Some(selected) } else { None }
    }

    /// The first after the selected one that can still act.
    pub fn next_squad(&self) -> Option<usize> {
        self.field().next_to_act(self.selected)
    }

    pub fn select(&mut self, squad: Option<usize>) {
        self.selected = squad;
        self.aim = None;
    }

    /// The first is played at once.
    pub fn order(&mut self, actions: impl IntoIterator<Item = SquadAction>, ctx: &Context, shell: &mut Shell) {
        self.script.extend(actions);
        self.play_next(ctx, shell);
    }

    /// Takes the latest move back, and makes it again to end facing another way.
    pub fn arrive_otherwise(&mut self, squad: usize, to: Post, ctx: &Context, shell: &mut Shell) {
        self.history.undo();
        self.order([SquadAction::Move { squad, to }], ctx, shell);
    }

    pub fn hand_over(&mut self, side: Side, player: Player) {
        let mut game = self.game().clone();
        game.players[side] = player;
        self.history = History::new(game);
        self.thinking.reset();
        self.fighting.reset();
        self.stuck = None;
        self.aim = None;
        self.arrival = None;
        self.script.clear();
    }

    /// Call once a frame while the map is on show.
    pub fn advance(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.motion.as_mut().is_some_and(|motion| motion.tick(ctx)) {
            self.end_motion(ctx);
            ctx.request_repaint();
        }
        if let Some(after) = self.fighting.take_finished()
            && let Some(attack) = self.fighting.input().cloned()
        {
            self.adopt(&attack, after, ctx, shell);
        }
        if self.is_fighting() {
            return;
        }
        self.think(ctx);
        if self.motion.is_none() {
            self.play_next(ctx, shell);
        }
    }

    fn end_motion(&mut self, ctx: &Context) {
        match self.motion.take().map(|motion| motion.animation) {
            Some(Animation::Lunge { .. }) => {
                if self.watches_attacks {
                    self.watch = Some(AttackReplay::new(self.game(), self.game().attacks.len() - 1));
                }
                self.motion = Some(Motion::new(Animation::Aftermath));
            }
            Some(Animation::Aftermath) if self.field().finish().is_some() => self.celebrate(ctx),
            Some(Animation::Aftermath) if self.takes_orders() && self.aim.is_none() => self.select_unless_busy(),
            _ => {}
        }
    }

    fn celebrate(&self, ctx: &Context) {
        if human_winner(self.game()).is_some() {
            flourish::celebrate(ctx, Sound::LeagueWon);
        }
    }

    fn select_unless_busy(&mut self) {
        if !self.selected.is_some_and(|squad| self.field().can_act(squad)) {
            self.select(self.next_squad());
        }
    }

    fn think(&mut self, ctx: &Context) {
        if !self.script.is_empty() || self.stuck.is_some() {
            return;
        }
        let Some(strength) = self.game().computer_to_play() else { return };
        if !self.thinking.is_running() {
            let mut game = self.game().clone();
            self.thinking.start(ctx, (), move |worker| game.play_turn(strength, worker.progress));
        }
        match self.thinking.take_finished() {
            Some(Ok(actions)) => self.script = actions.into(),
            Some(Err(error)) => self.stuck = Some(error),
            None => {}
        }
    }

    fn play_next(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(action) = self.script.pop_front() else { return };
        let game = self.game().clone();
        if matches!(action, SquadAction::Attack { .. }) {
            self.aim = None;
            self.fighting.start(ctx, action.clone(), move |_| game_after(game, &action));
        } else {
            self.adopt(&action, game_after(game, &action), ctx, shell);
        }
    }

    /// Makes the game after `action` the current one, and starts to show what happened.
    fn adopt(&mut self, action: &SquadAction, after: Result<Game>, ctx: &Context, shell: &mut Shell) {
        ctx.request_repaint();
        let Some(after) = shell.report(after) else { return self.script.clear() };
        let before = Arc::clone(self.history.now());
        if action.is_final() {
            self.history = History::new(after);
        } else {
            self.history.set(title(action), None, after);
        }
        self.arrival = None;
        let animation = match *action {
            SquadAction::Move { squad, to } => {
                let options = SquadOptions::of(&before.field, squad);
                self.arrival = Some((squad, options.posts_on(to.cell).collect()));
                Animation::Walk { squad, path: options.path(to) }
            }
            SquadAction::Attack { .. } => Animation::Lunge { before },
            SquadAction::Turn { .. } | SquadAction::SwitchFormation { .. } => Animation::Pause,
            SquadAction::SetDefence { .. } | SquadAction::Reprogram { .. } => return,
            SquadAction::EndTurn => {
                self.celebrate(ctx);
                return self.begin_turn();
            }
        };
        self.motion = Some(Motion::new(animation));
        self.select(action.squad());
        if matches!(action, SquadAction::Move { .. })
            && let Some(squad) = self.commanded()
            && let Some(opening) = SquadOptions::of(self.field(), squad).best_opening()
        {
            self.aim = Some(PlannedAttack::new(self.field(), squad, opening, ctx));
        }
    }

    fn begin_turn(&mut self) {
        self.motion = if self.field().finish().is_none() { Some(Motion::new(Animation::TurnBanner)) } else { None };
        self.stuck = None;
        self.select(if self.takes_orders() { self.field().next_to_act(None) } else { None });
    }

    fn action_for(&self, command: Command) -> Option<SquadAction> {
        let turn = |rotation: Rotation| self.commanded().map(|squad| SquadAction::Turn { squad, rotation });
        let action = match command {
            Command::TurnLeft => turn(Rotation::Left),
            Command::TurnRight => turn(Rotation::Right),
            Command::EndTurn if self.takes_orders() || self.stuck.is_some() => Some(SquadAction::EndTurn),
            _ => None,
        };
        action.filter(|action| self.field().allows(action).is_ok())
    }

    pub fn can(&self, command: Command) -> bool {
        match (command, &self.editing, &self.watch) {
            (_, Some(editing), _) => editing.editor_view.can(command),
            (_, _, Some(watch)) => watch.can(command),
            (Command::Undo, ..) => self.takes_orders() && self.history.undo_title().is_some(),
            (Command::Redo, ..) => self.takes_orders() && self.history.redo_title().is_some(),
            (Command::NextSquad, ..) => self.takes_orders() && self.next_squad().is_some(),
            (Command::EditProgram, ..) => {
                self.commanded().is_some_and(|squad| self.field().squads[squad].turn_state == TurnState::Fresh)
            }
            _ => self.action_for(command).is_some(),
        }
    }

    pub fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        match (command, &mut self.editing, &mut self.watch) {
            (_, Some(editing), _) => editing.editor_view.run(command, ctx, shell),
            (_, _, Some(watch)) => watch.run(command),
            (Command::Undo | Command::Redo, ..) => {
                let before = Arc::clone(self.history.now());
                if command == Command::Undo {
                    self.history.undo();
                } else {
                    self.history.redo();
                }
                let changed = before.field.squads.iter().zip(&self.field().squads).position(|(old, new)| old != new);
                self.select(changed);
                self.motion = None;
                self.arrival = None;
            }
            (Command::NextSquad, ..) => self.select(self.next_squad()),
            (Command::EditProgram, ..) => {
                self.editing = self.commanded().map(|squad| Editing::new(self.field(), squad, ctx))
            }
            _ => self.order(self.action_for(command), ctx, shell),
        }
    }
}

fn game_after(mut game: Game, action: &SquadAction) -> Result<Game> {
    game.play(action)?;
    Ok(game)
}

/// What Undo calls it.
fn title(action: &SquadAction) -> &'static str {
    match action {
        SquadAction::Move { .. } => "Move",
        SquadAction::Turn { .. } => "Turn",
        SquadAction::SwitchFormation { .. } => "Switch formation",
        SquadAction::SetDefence { .. } => "Set the defence",
        SquadAction::Reprogram { .. } => "Edit the program",
        SquadAction::Attack { .. } | SquadAction::EndTurn => "",
    }
}
