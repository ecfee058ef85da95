//! A game in the window: its undo steps, the orders that wait to be shown, and the computer's thinking.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::Context;

use super::aim::PlannedAttack;
use super::editing::Editing;
use super::motion::{Motion, Show};
use super::watch::AttackReplay;
use crate::battle::Side;
use crate::editor::History;
use crate::gui::kit::command::Command;
use crate::gui::kit::job::Job;
use crate::gui::shell::Shell;
use crate::problem::Error;
use crate::program::Rotation;
use crate::skirmish::{Battlefield, Game, Player, Post, SquadAction, TurnState};

pub struct Session {
    /// It starts over at each attack and each turn.
    pub history: History<Game>,
    /// Played one at a time, each once the one before has been shown.
    script: VecDeque<SquadAction>,
    thinking: Option<Job<Vec<SquadAction>>>,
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
            thinking: None,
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
        match self.motion.as_ref().map(|motion| &motion.show) {
            Some(Show::Lunge { before }) => Arc::clone(before),
            _ => Arc::clone(self.history.now()),
        }
    }

    /// Whether the player at the screen can give an order now.
    pub fn takes_orders(&self) -> bool {
        let is_human = self.game().players[self.field().to_play] == Player::Human;
        let is_attacking = matches!(self.motion, Some(Motion { show: Show::Lunge { .. }, .. }));
        is_human && self.field().finish().is_none() && self.script.is_empty() && !is_attacking
    }

    /// The selected squad, if it can be given orders.
    pub fn commanded(&self) -> Option<usize> {
        let (field, selected) = (self.field(), self.selected.filter(|_| self.takes_orders())?);
        field.standing(field.to_play).map(|(squad, _)| squad).find(|&squad| squad == selected)
    }

    /// Whether a squad of the side to play has a move or an attack left.
    pub fn can_act(&self, squad: usize) -> bool {
        let (field, own) = (self.field(), &self.field().squads[squad]);
        let has_target = own.stage == TurnState::Moved && field.targets(squad, own.post.cell).next().is_some();
        own.side == field.to_play && own.stands() && (own.stage.steps_left() > 0 || has_target)
    }

    /// The first after the selected one that can still act.
    pub fn next_squad(&self) -> Option<usize> {
        let (count, first) = (self.field().squads.len(), self.selected.map_or(0, |selected| selected + 1));
        (first..first + count).map(|squad| squad % count).find(|&squad| self.can_act(squad))
    }

    pub fn select(&mut self, squad: Option<usize>) {
        (self.selected, self.aim) = (squad, None);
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
        (self.thinking, self.stuck, self.aim, self.arrival) = (None, None, None, None);
        self.script.clear();
    }

    /// Call once a frame while the map is on show.
    pub fn advance(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(over) = self.motion.take_if(|motion| motion.tick(ctx)) {
            ctx.request_repaint();
            match over.show {
                Show::Lunge { .. } => {
                    let latest = self.game().attacks.len() - 1;
                    self.watch = self.watches_attacks.then(|| AttackReplay::new(self.game(), latest));
                    self.motion = Some(Motion::new(Show::Aftermath));
                }
                Show::Aftermath if self.takes_orders() && self.aim.is_none() => self.select_unless_busy(),
                _ => {}
            }
        }
        self.think(ctx);
        if self.motion.is_none() {
            self.play_next(ctx, shell);
        }
    }

    fn select_unless_busy(&mut self) {
        if !self.selected.is_some_and(|squad| self.can_act(squad)) {
            self.select(self.next_squad());
        }
    }

    fn think(&mut self, ctx: &Context) {
        let is_due = self.script.is_empty() && self.stuck.is_none();
        let Some(strength) = self.game().computer_to_play().filter(|_| is_due) else { return };
        let game = Arc::clone(self.history.now());
        let start = || Job::start(ctx, move |progress, _| Game::clone(&game).play_turn(strength, progress));
        match self.thinking.get_or_insert_with(start).finished() {
            Some(Ok(actions)) => (self.script, self.thinking) = (actions.into(), None),
            Some(Err(error)) => (self.stuck, self.thinking) = (Some(error), None),
            None => {}
        }
    }

    fn play_next(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(action) = self.script.pop_front() else { return };
        ctx.request_repaint();
        let before = Arc::clone(self.history.now());
        if shell.report(self.history.edit(title(&action), None, |game| game.play(&action))).is_none() {
            return self.script.clear();
        }
        self.arrival = None;
        if matches!(action, SquadAction::Attack { .. } | SquadAction::EndTurn) {
            self.history = History::new(self.game().clone());
        }
        let show = match action {
            SquadAction::Move { squad, to } => {
                let (field, mut posts) = (&before.field, before.field.moves(squad));
                posts.retain(|post| post.cell == to.cell);
                self.arrival = Some((squad, posts));
                let path = field.reach(squad, field.squads[squad].stage.steps_left()).path(to);
                Show::Walk { squad, path: path.unwrap_or_else(|| vec![to.cell]) }
            }
            SquadAction::Attack { .. } => Show::Lunge { before },
            SquadAction::Turn { .. } | SquadAction::SwitchFormation { .. } => Show::Pause,
            SquadAction::SetDefence { .. } | SquadAction::Reprogram { .. } => return,
            SquadAction::EndTurn => return self.begin_turn(),
        };
        self.motion = Some(Motion::new(show));
        self.select(action.squad());
        if let (SquadAction::Move { .. }, Some(squad)) = (action, self.commanded()) {
            self.aim = PlannedAttack::at_a_neighbour(self.field(), squad, ctx);
        }
    }

    fn begin_turn(&mut self) {
        self.motion = self.field().finish().is_none().then(|| Motion::new(Show::Herald));
        self.stuck = None;
        self.select(None);
        self.select(self.next_squad().filter(|_| self.takes_orders()));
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
                self.commanded().is_some_and(|squad| self.field().squads[squad].stage == TurnState::Fresh)
            }
            _ => self.action_for(command).is_some(),
        }
    }

    pub fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        match (command, &mut self.editing, &mut self.watch) {
            (_, Some(editing), _) => editing.editor_view.run(command, ctx, shell),
            (_, _, Some(watch)) => watch.run(command),
            (Command::Undo | Command::Redo, ..) => {
                let step = if command == Command::Undo { History::undo } else { History::redo };
                let before = Arc::clone(self.history.now());
                step(&mut self.history);
                let changed = before.field.squads.iter().zip(&self.field().squads).position(|(old, new)| old != new);
                self.select(changed);
                (self.motion, self.arrival) = (None, None);
            }
            (Command::NextSquad, ..) => self.select(self.next_squad()),
            (Command::EditProgram, ..) => {
                self.editing = self.commanded().map(|squad| Editing::new(self.field(), squad))
            }
            _ => self.order(self.action_for(command), ctx, shell),
        }
    }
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
