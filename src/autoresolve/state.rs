//! Everything that changes during a battle. A copy of it plays on exactly as the original would.

use super::ending::Census;
use super::schedule::{head_start, interval};
use super::{Fighter, MAX_WEAPONS, Muster, Resolution, Role};
use crate::battle::Side;
use crate::chance::Dice;

/// With less life than this a human is unconscious, and anyone is easy to hit.
pub const CONSCIOUS: i32 = 15;
pub(super) const SLOTS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct FirefightState {
    /// The slices that have been played or begun.
    pub slice: u32,
    pub statuses: Vec<FighterState>,
    pub ending: Option<Resolution>,
    pub refused_surrender: bool,
    pub(super) census: Census,
    pub(super) targets: [Targets; 2],
    /// Who went when in the latest slice.
    pub(super) order: Vec<u16>,
    pub(super) dice: Dice,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FighterState {
    pub life: i32,
    pub timer: i32,
    /// As rated, until an order to retreat makes it 0.
    pub attack: i32,
    pub retreat: Retreat,
    pub(super) slots: [Bullet; SLOTS],
    pub(super) slots_taken: usize,
    /// Loaded and spare, by weapon.
    pub rounds: [[i32; 2]; MAX_WEAPONS],
    /// By slot; 0 where there is no armour.
    pub conditions: [i32; 4],
    pub record: Record,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Retreat {
    #[default]
    Staying,
    Leaving,
    Gone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bullet {
    pub shooter: u16,
    /// 0 for a miss.
    pub damage: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub attacks: i32,
    pub hits: i32,
    pub kills: i32,
    /// The kills that were made with bullets.
    pub shot_dead: i32,
    pub assists: i32,
    /// Chances to learn, by lesson.
    pub(super) chances: [i32; 3],
}

impl FighterState {
    fn new(fighter: &Fighter) -> Self {
        let line = &fighter.line;
        let mut status = Self { life: line.soldier.life, attack: line.rating.attack, ..Self::default() };
        for (rounds, carried) in status.rounds.iter_mut().zip(&line.kit.weapons) {
            *rounds = carried.rounds;
        }
        status.conditions = line.kit.armour.each_ref().map(|worn| worn.as_ref().map_or(0, |&(_, start)| start));
        status
    }

    /// The bullets that are flying at it.
    #[inline]
    pub fn incoming(&self) -> &[Bullet] {
        &self.slots[..self.slots_taken]
    }

    #[inline]
    pub fn is_on_the_field(&self) -> bool {
        self.life > 0 && self.retreat != Retreat::Gone
    }

    #[inline]
    pub fn is_awake(&self, role: Role) -> bool {
        self.life >= if role == Role::Creature { 1 } else { CONSCIOUS }
    }

    /// Whether anything happens when its timer runs out.
    #[inline]
    pub fn will_act(&self, role: Role) -> bool {
        self.is_awake(role) && (self.attack > 0 || self.retreat == Retreat::Leaving)
    }
}

impl FirefightState {
    pub fn new(muster: &Muster, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let mut statuses: Vec<FighterState> = muster.fighters.iter().map(FighterState::new).collect();
        let first = muster.first_to_roll;
        let order: Vec<u16> = muster.side(first).chain(muster.side(first.other())).map(|index| index as u16).collect();
        for index in order.iter().map(|&index| usize::from(index)) {
            let fighter = &muster.fighters[index];
            statuses[index].timer = interval(statuses[index].attack, fighter.role, &mut dice) + fighter.delay;
        }
        let shift = head_start(statuses.iter().filter(|status| status.life > 0).map(|status| status.timer));
        let mut census = Census::default();
        for (status, fighter) in statuses.iter_mut().zip(&muster.fighters) {
            status.timer -= shift;
            census.count(fighter, status, 1);
        }
        let targets = Side::BOTH.map(|side| {
            let weight = |index: usize| muster.fighters[index].line.rating.defence * statuses[index].life.signum();
            Targets::new(muster.side(side).map(weight))
        });
        Self { slice: 0, statuses, ending: None, refused_surrender: false, census, targets, order, dice }
    }
}

/// The running total of a side's defence, which makes a weighted draw one search.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Targets(Vec<i32>);

impl Targets {
    fn new(weights: impl Iterator<Item = i32>) -> Self {
        let mut total = 0;
        Self(Vec::from_iter(weights.map(|weight| {
            total += weight;
            total
        })))
    }

    #[inline]
    pub fn total(&self) -> i32 {
        self.0.last().copied().unwrap_or(0)
    }

    /// The place on its side of whoever holds `ticket`, which is below the total.
    #[inline]
    pub fn holder(&self, ticket: i32) -> usize {
        self.0.partition_point(|&reach| reach <= ticket)
    }

    pub fn remove(&mut self, place: usize, weight: i32) {
        for reach in &mut self.0[place..] {
            *reach -= weight;
        }
    }
}
