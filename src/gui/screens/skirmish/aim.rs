//! What a click on the map would do, and the attack that is being weighed.

use egui::Context;

use crate::battle::Flank;
use crate::gui::kit::job::Job;
use crate::problem::Result;
use crate::skirmish::{AttackForecast, AttackMethod, Battlefield, Cell, Facing, Post, SquadAction, TurnState};

/// A square from which a squad could attack a target in this turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    pub target: usize,
    pub cell: Cell,
    pub from: Flank,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Select(Option<usize>),
    Move(Post),
    Aim(Opening),
}

/// All that the selected squad could do on the map.
pub struct Options<'a> {
    field: &'a Battlefield,
    pub squad: usize,
    pub moves: Vec<Post>,
    pub openings: Vec<Opening>,
}

impl<'a> Options<'a> {
    pub fn of(field: &'a Battlefield, squad: usize) -> Self {
        let own = &field.squads[squad];
        let (reach, mut openings) = (field.reach(squad, own.stage.steps_left()), Vec::new());
        for (target, enemy) in field.standing(own.side.other()).filter(|_| own.stage.may_attack()) {
            openings.extend(field.openings(squad, &reach, enemy.post).map(|(cell, from)| Opening {
                target,
                cell,
                from,
            }));
        }
        Self { field, squad, moves: field.moves(squad), openings }
    }

    /// `lean` is the edge of the square that the pointer is near, if any.
    pub fn intent(&self, cell: Cell, lean: Option<Facing>) -> Intent {
        let Some(there) = self.field.squad_on(cell) else {
            let posts = self.moves.iter().copied().filter(|post| post.cell == cell);
            let best = posts.min_by_key(|&post| (Some(post.facing) != lean, self.awkwardness(post)));
            return best.map_or(Intent::Select(None), Intent::Move);
        };
        let openings = self.openings.iter().copied().filter(|opening| opening.target == there);
        let best = openings.min_by_key(|opening| {
            (cell.facing_to(opening.cell) != lean, opening.from == Flank::Front, opening.from != Flank::Rear)
        });
        best.map_or(Intent::Select(Some(there)), Intent::Aim)
    }

    /// Lower for a post that shows fewer flanks to the enemy, and then for one that looks toward it.
    fn awkwardness(&self, post: Post) -> (usize, Option<i32>, Option<u16>) {
        let (field, own, ahead) = (self.field, &self.field.squads[self.squad], post.cell.toward(post.facing));
        let apart = |cell: Cell| (cell.column - ahead.column).pow(2) + (cell.row - ahead.row).pow(2);
        let nearest = field.standing(own.side.other()).map(|(_, enemy)| apart(enemy.post.cell)).min();
        let flanks = exposure(field, self.squad, post).into_iter().filter(|&(_, from)| from != Flank::Front);
        (flanks.count(), nearest, field.reach(self.squad, own.stage.steps_left()).steps_to_post(post))
    }

    pub fn path(&self, to: Post) -> Vec<Cell> {
        let reach = self.field.reach(self.squad, self.field.squads[self.squad].stage.steps_left());
        reach.path(to).unwrap_or_default()
    }

    /// The shortest move to an opening; `None` if the squad is there already.
    pub fn approach(&self, opening: Opening) -> Option<Post> {
        let reach = self.field.reach(self.squad, self.field.squads[self.squad].stage.steps_left());
        self.moves
            .iter()
            .copied()
            .filter(|post| post.cell == opening.cell)
            .min_by_key(|&post| reach.steps_to_post(post))
    }
}

/// The sides from which enemies could attack a squad in their next turn, if it stood at `post`.
pub fn exposure(field: &Battlefield, squad: usize, post: Post) -> Vec<(Cell, Flank)> {
    let mut field = field.clone();
    field.squads[squad].post = post;
    let mut sides = Vec::new();
    for (enemy, _) in field.standing(field.squads[squad].side.other()) {
        sides.extend(field.openings(enemy, &field.reach(enemy, TurnState::Fresh.steps_left()), post));
    }
    post.approaches().filter(|side| sides.contains(side)).collect()
}

/// An attack that the player has picked out, but not made.
pub struct PlannedAttack {
    pub squad: usize,
    pub opening: Opening,
    pub forecasts: Job<Vec<(AttackMethod, Result<AttackForecast>)>>,
    /// It was picked with the keyboard, which is then taken on to the first forecast.
    pub wants_focus: bool,
}

impl PlannedAttack {
    pub fn new(field: &Battlefield, squad: usize, opening: Opening, ctx: &Context) -> Self {
        let field = field.clone();
        let forecasts = Job::start(ctx, move |_, _| Ok(field.forecasts([squad, opening.target], opening.from)));
        Self { squad, opening, forecasts, wants_focus: ctx.memory(|memory| memory.focused().is_some()) }
    }

    /// For a squad that has just arrived: at an enemy that shows it a flank, if one does.
    pub fn at_a_neighbour(field: &Battlefield, squad: usize, ctx: &Context) -> Option<Self> {
        let opening =
            Options::of(field, squad).openings.into_iter().min_by_key(|opening| opening.from == Flank::Front)?;
        Some(Self::new(field, squad, opening, ctx))
    }

    /// The move that it takes, if any, and the attack.
    pub fn actions(&self, field: &Battlefield, method: AttackMethod) -> Vec<SquadAction> {
        let (squad, target) = (self.squad, self.opening.target);
        let approach = Options::of(field, squad).approach(self.opening).map(|to| SquadAction::Move { squad, to });
        approach.into_iter().chain([SquadAction::Attack { squad, target, method }]).collect()
    }
}
