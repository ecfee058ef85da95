//! All that one squad could do in its turn, and what a click on a square would mean.

use super::{AttackMethod, Battlefield, Cell, Facing, Post, Reach, SquadAction};
use crate::battle::Flank;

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

pub struct SquadOptions<'a> {
    field: &'a Battlefield,
    reach: Reach<'a>,
    pub squad: usize,
    pub moves: Vec<Post>,
    pub openings: Vec<Opening>,
}

impl<'a> SquadOptions<'a> {
    pub fn of(field: &'a Battlefield, squad: usize) -> Self {
        let own = &field.squads[squad];
        let reach = field.reach(squad, field.steps_left(squad));
        let mut openings = Vec::new();
        if own.turn_state.may_attack() {
            for (target, enemy) in field.standing(own.side.other()) {
                for (cell, from) in field.openings(squad, &reach, enemy.post) {
                    openings.push(Opening { target, cell, from });
                }
            }
        }
        Self { field, reach, squad, moves: field.moves(squad), openings }
    }

    /// `lean` is the edge of the square that the pointer is near, if any.
    pub fn intent(&self, cell: Cell, lean: Option<Facing>) -> Intent {
        let Some(occupant) = self.field.squad_on(cell) else {
            let best = self.posts_on(cell).min_by_key(|&post| (Some(post.facing) != lean, self.awkwardness(post)));
            return best.map_or(Intent::Select(None), Intent::Move);
        };
        let openings = self.openings.iter().copied().filter(|opening| opening.target == occupant);
        let best = openings.min_by_key(|opening| {
            let ignores_lean = cell.facing_to(opening.cell) != lean;
            (ignores_lean, opening.from == Flank::Front, opening.from != Flank::Rear)
        });
        best.map_or(Intent::Select(Some(occupant)), Intent::Aim)
    }

    /// The ways in which the squad could face after a move to `cell`.
    pub fn posts_on(&self, cell: Cell) -> impl Iterator<Item = Post> {
        self.moves.iter().copied().filter(move |post| post.cell == cell)
    }

    /// Lower for a post that shows fewer flanks to the enemy, then for one that looks toward it, then for a nearer one.
    fn awkwardness(&self, post: Post) -> (usize, Option<i32>, Option<u16>) {
        let threats = self.field.threats(self.squad, post);
        let open_flanks = threats.iter().filter(|&&(_, from)| from != Flank::Front).count();

        let ahead = post.cell.toward(post.facing);
        let squared_distance = |cell: Cell| (cell.column - ahead.column).pow(2) + (cell.row - ahead.row).pow(2);
        let enemies = self.field.standing(self.field.squads[self.squad].side.other());
        let nearest_enemy = enemies.map(|(_, enemy)| squared_distance(enemy.post.cell)).min();
        (open_flanks, nearest_enemy, self.reach.steps_to_post(post))
    }

    /// Every square from where the squad stands to `to`; empty if it cannot get there.
    pub fn path(&self, to: Post) -> Vec<Cell> {
        self.reach.path(to).unwrap_or_default()
    }

    /// The shortest move to an opening; `None` if the squad is there already.
    pub fn approach(&self, opening: Opening) -> Option<Post> {
        self.posts_on(opening.cell).min_by_key(|&post| self.reach.steps_to_post(post))
    }

    /// One at a flank, if there is one.
    pub fn best_opening(&self) -> Option<Opening> {
        self.openings.iter().copied().min_by_key(|opening| opening.from == Flank::Front)
    }

    /// The move that an attack takes, if any, and the attack.
    pub fn attack_actions(&self, opening: Opening, method: AttackMethod) -> Vec<SquadAction> {
        let mut actions = Vec::new();
        if let Some(to) = self.approach(opening) {
            actions.push(SquadAction::Move { squad: self.squad, to });
        }
        actions.push(SquadAction::Attack { squad: self.squad, target: opening.target, method });
        actions
    }
}

impl Battlefield {
    /// The squares from which enemies could attack a squad in their next turn, if it stood at `post`.
    pub fn threats(&self, squad: usize, post: Post) -> Vec<(Cell, Flank)> {
        let mut imagined = self.clone();
        imagined.squads[squad].post = post;
        let mut reachable = Vec::new();
        for (enemy, _) in imagined.standing(imagined.squads[squad].side.other()) {
            let reach = imagined.next_reach(enemy);
            reachable.extend(imagined.openings(enemy, &reach, post));
        }
        post.approaches().filter(|approach| reachable.contains(approach)).collect()
    }

    /// Whether a squad of the side to play has a move or an attack left.
    pub fn can_act(&self, squad: usize) -> bool {
        let own = &self.squads[squad];
        if own.side != self.to_play || !own.stands() {
            return false;
        }
        let has_target = self.targets(squad, own.post.cell).next().is_some();
        own.turn_state.steps_left() > 0 || (own.turn_state.may_attack() && has_target)
    }

    /// The first squad that can still act, looking from the one after `current` and going round.
    pub fn next_to_act(&self, current: Option<usize>) -> Option<usize> {
        let count = self.squads.len();
        let first = current.map_or(0, |current| current + 1);
        (first..first + count).map(|squad| squad % count).find(|&squad| self.can_act(squad))
    }
}
