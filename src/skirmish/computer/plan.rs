//! Weighs all that a squad could do with its turn: what it deals, what it risks, and the ground that it gains.

use super::Strength;
use super::judge::Judge;
use crate::battle::Flank;
use crate::problem::Result;
use crate::program::{Letter, Rotation};
use crate::skirmish::{Battlefield, Cell, Edition, Post, Reach, SquadAction, TurnState};
use crate::words::Keyword;

/// A plan has to be better than standing still by this much, in health.
const WORTHWHILE: f32 = 0.5;

/// One way to spend a squad's turn, before its attack.
struct Plan {
    /// `None` stays put.
    first: Option<SquadAction>,
    formation: Option<Letter>,
    post: Post,
}

/// The first action of the best plan of any squad, or `None` if they all do best to wait.
pub(super) fn next_step(field: &Battlefield, strength: Strength, judge: &mut Judge) -> Result<Option<SquadAction>> {
    let enemies = field.standing(field.to_play.other());
    let distances = enemies.map(|(_, enemy)| Reach::unhindered(&field.map, enemy.post.cell)).collect();
    let caution = strength.caution * judge.care();
    let mut planner = Planner { field, imagined: field.clone(), strength, judge, distances, caution };

    let at = |state: TurnState| field.standing(field.to_play).filter(move |(_, squad)| squad.turn_state == state);
    for (squad, _) in at(TurnState::Moved).chain(at(TurnState::Reformed)) {
        if let Some((_, action)) = planner.best_step(squad)? {
            return Ok(Some(action));
        }
    }
    let mut best: Option<(f32, SquadAction)> = None;
    for (squad, _) in at(TurnState::Fresh) {
        let Some((gain, action)) = planner.best_step(squad)? else { continue };
        if !strength.thorough {
            return Ok(Some(action));
        }
        if best.as_ref().is_none_or(|(most, _)| gain > *most) {
            best = Some((gain, action));
        }
    }
    Ok(best.map(|(_, action)| action))
}

struct Planner<'a, 'j> {
    field: &'a Battlefield,
    /// The field with one squad as a plan would leave it.
    imagined: Battlefield,
    strength: Strength,
    judge: &'a mut Judge<'j>,
    /// From each enemy.
    distances: Vec<Reach<'a>>,
    caution: f32,
}

impl Planner<'_, '_> {
    /// How the squad's best plan begins, and by how much it beats waiting.
    fn best_step(&mut self, squad: usize) -> Result<Option<(f32, SquadAction)>> {
        let field = self.field;
        let own = &field.squads[squad];
        let waiting = self.outlook(squad, None)?;
        let mut best: Option<(f32, SquadAction)> = None;
        let mut offer = |value: f32, action: SquadAction| {
            if value - waiting > best.as_ref().map_or(WORTHWHILE, |(most, _)| *most) {
                best = Some((value - waiting, action));
            }
        };
        let mut attacked_from: Vec<Cell> = Vec::new();
        for Plan { first, formation, post } in self.plans(squad) {
            self.imagined.squads[squad].post = post;
            if let Some(letter) = formation
                && self.imagined.squads[squad].army.formation != formation
            {
                self.imagined.squads[squad].switch_formation(letter);
            }
            if let Some(first) = &first {
                offer(self.outlook(squad, None)?, first.clone());
            }
            // An attack turns the squad, so the way that it arrives makes no difference.
            if formation.is_some() || !own.turn_state.may_attack() || attacked_from.contains(&post.cell) {
                continue;
            }
            attacked_from.push(post.cell);
            for (target, from) in field.targets(squad, post.cell) {
                let enemy = &field.squads[target];
                let from = if self.strength.knows_flanks { from } else { Flank::Front };
                let (method, estimate) = self.judge.best_attack([(squad, own), (target, enemy)], from)?;
                self.imagined.face_off(squad, target);
                let value = estimate.gain + self.outlook(squad, Some((target, estimate.rout)))?;
                self.imagined.squads[target].post = enemy.post;
                offer(value, first.clone().unwrap_or(SquadAction::Attack { squad, target, method }));
            }
        }
        self.imagined.squads[squad] = own.clone();
        Ok(best)
    }

    /// Staying put comes first, the shortest way to each square before the others, and other formations last.
    fn plans(&self, squad: usize) -> Vec<Plan> {
        let own = &self.field.squads[squad];
        let mut plans = vec![Plan { first: None, formation: None, post: own.post }];
        let reach = self.field.reach(squad, self.field.steps_left(squad));
        let mut moves = self.field.moves(squad);
        moves.sort_by_key(|&post| reach.steps_to_post(post));
        if own.turn_state.steps_left() > 0 {
            plans.extend(Rotation::ALL.iter().map(|&rotation| Plan {
                first: Some(SquadAction::Turn { squad, rotation }),
                formation: None,
                post: Post { facing: own.post.facing.turned(rotation), ..own.post },
            }));
        }
        plans.extend(moves.iter().map(|&to| Plan {
            first: Some(SquadAction::Move { squad, to }),
            formation: None,
            post: to,
        }));
        if own.turn_state == TurnState::Fresh && self.strength.thorough {
            moves.retain(|&post| reach.steps_to_post(post) <= Some(TurnState::Reformed.steps_left()));
            moves.push(own.post);
            for formation in own.other_formations().filter(|&letter| letter != own.formation()) {
                let first = SquadAction::SwitchFormation { squad, formation };
                plans.extend(moves.iter().map(|&post| Plan {
                    first: Some(first.clone()),
                    formation: Some(formation),
                    post,
                }));
            }
        }
        plans
    }

    /// How good the imagined field is, if an enemy may just have been routed with some chance.
    fn outlook(&mut self, squad: usize, struck: Option<(usize, f32)>) -> Result<f32> {
        let danger = if self.caution > 0.0 { self.danger(squad, struck)? } else { 0.0 };
        let Post { cell, facing } = self.imagined.squads[squad].post;
        let distance = |cell: Cell| self.distances.iter().filter_map(|reach| reach.steps_to(cell)).min();
        let looks_ahead = distance(cell.toward(facing)).is_some_and(|ahead| Some(ahead) < distance(cell));
        let ground = f32::from(looks_ahead) - self.strength.stride * f32::from(distance(cell).unwrap_or_default());
        Ok(ground - self.caution * danger)
    }

    /// What the enemies stand to gain in their next turn.
    fn danger(&mut self, squad: usize, struck: Option<(usize, f32)>) -> Result<f32> {
        let field = &self.imagined;
        let mut danger = 0.0;
        for enemy @ (enemy_index, _) in field.standing(field.to_play.other()) {
            let reach = field.next_reach(enemy_index);
            let survives = match struck {
                Some((target, rout)) if target == enemy_index => 1.0 - rout,
                _ => 1.0,
            };
            let mut best_target = 0.0_f32;
            for friend @ (friend_index, friend_squad) in field.standing(field.to_play) {
                if friend_index != squad && !self.strength.thorough {
                    continue;
                }
                let mut worst = 0.0_f32;
                for (_, from) in field.openings(enemy_index, &reach, friend_squad.post) {
                    let mut gain = |from: Flank| self.judge.best_on_grid([enemy, friend], from).map(|(_, it)| it.gain);
                    // A flank is never safer than the front: the enemy can rewrite a program that misses it.
                    let front = gain(Flank::Front)?;
                    let threat =
                        if from == Flank::Front { self.strength.front_share * front } else { gain(from)?.max(front) };
                    worst = worst.max(threat);
                }
                // An enemy attacks only once, which the first edition's computer overlooks.
                if field.edition == Edition::First {
                    danger += survives * worst;
                } else {
                    best_target = best_target.max(worst);
                }
            }
            danger += survives * best_target;
        }
        Ok(danger)
    }
}
