//! Plays a battle one time slice after another.

use super::learning::Lesson;
use super::schedule::{SLICE, interval, retreat_timer};
use super::state::Bullet;
use super::{FighterState, FirefightState, Muster, Resolution, Retreat, Role, SliceEvent};

/// A battle that lasts this long is a stalemate.
pub const MAX_SLICES: u32 = 10_000;
const DAWDLE_PERCENT: i32 = 7;

/// All that the player decides.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Orders {
    pub retreats: Vec<RetreatOrder>,
    /// The answer, should the enemy offer to take the mercs prisoner.
    pub surrender: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RetreatOrder {
    /// It is given as this slice begins; the first is 1.
    pub slice: u32,
    /// `None` for the whole squad.
    pub who: Option<usize>,
}

pub struct Firefight<'a> {
    pub muster: &'a Muster,
    pub orders: &'a Orders,
    pub state: FirefightState,
}

impl<'a> Firefight<'a> {
    pub fn new(muster: &'a Muster, seed: u64, orders: &'a Orders) -> Self {
        Self { muster, orders, state: FirefightState::new(muster, seed) }
    }

    pub fn finish(&mut self, watcher: &mut impl FnMut(SliceEvent)) -> Resolution {
        loop {
            if let Some(ending) = self.play_slice(watcher) {
                return ending;
            }
        }
    }

    /// Does nothing once the battle is over.
    pub fn play_slice(&mut self, watcher: &mut impl FnMut(SliceEvent)) -> Option<Resolution> {
        if self.state.ending.is_none() {
            self.state.slice += 1;
            self.obey(watcher);
            self.state.ending = self.take_turns(watcher);
            if self.state.ending.is_none() && self.state.slice >= MAX_SLICES {
                self.state.ending = Some(Resolution::Stalemate);
            }
        }
        self.state.ending
    }

    fn take_turns(&mut self, watcher: &mut impl FnMut(SliceEvent)) -> Option<Resolution> {
        self.state.dice.shuffle(&mut self.state.order);
        let mut changed = true;
        for turn in 0..self.state.order.len() {
            if changed && let Some(ending) = self.judge(watcher) {
                return Some(ending);
            }
            changed = self.take_turn(self.state.order[turn].into(), watcher);
        }
        self.judge(watcher)
    }

    #[inline]
    fn judge(&mut self, watcher: &mut impl FnMut(SliceEvent)) -> Option<Resolution> {
        let ending = self.state.due_ending(self.muster)?;
        if ending == Resolution::Surrender {
            watcher(SliceEvent::SurrenderOffered { accepted: self.orders.surrender });
            if !self.orders.surrender {
                self.state.refused_surrender = true;
                return self.state.due_ending(self.muster);
            }
        }
        Some(ending)
    }

    /// Says whether anything happened that could end the battle.
    #[inline]
    fn take_turn(&mut self, who: usize, watcher: &mut impl FnMut(SliceEvent)) -> bool {
        let under_fire = self.state.statuses[who].slots_taken > 0;
        if under_fire {
            self.land_bullets(who, watcher);
        }
        let role = self.muster.fighters[who].role;
        let status = &mut self.state.statuses[who];
        if status.retreat == Retreat::Gone || !status.is_awake(role) {
            return under_fire;
        }
        status.timer -= SLICE;
        if status.timer >= 0 || !status.will_act(role) {
            return under_fire;
        }
        if status.retreat == Retreat::Leaving {
            self.change(who, |status| status.retreat = Retreat::Gone);
            watcher(SliceEvent::Retreated { who });
            return true;
        }
        status.timer = interval(status.attack, role, &mut self.state.dice);
        if role == Role::Creature && self.state.dice.percent(DAWDLE_PERCENT) {
            watcher(SliceEvent::Dawdled { who });
        } else {
            self.attack(who, watcher);
        }
        true
    }

    fn obey(&mut self, watcher: &mut impl FnMut(SliceEvent)) {
        let slice = self.state.slice;
        for order in self.orders.retreats.iter().filter(|order| order.slice == slice) {
            for who in (0..self.muster.fighters.len()).filter(|&who| order.who.is_none_or(|chosen| chosen == who)) {
                if self.state.can_retreat(self.muster, who) {
                    let FighterState { timer, attack, .. } = self.state.statuses[who];
                    let timer = retreat_timer(timer, attack, order.who.is_some(), &mut self.state.dice);
                    self.change(who, |status| {
                        status.timer = timer;
                        status.attack = 0;
                        status.retreat = Retreat::Leaving;
                    });
                    watcher(SliceEvent::BeganToRetreat { who });
                }
            }
        }
    }

    fn land_bullets(&mut self, target: usize, watcher: &mut impl FnMut(SliceEvent)) {
        let status = &mut self.state.statuses[target];
        let slots = status.slots;
        let taken = std::mem::take(&mut status.slots_taken);
        self.state.census.under_fire -= 1;
        let body = self.muster.fighters[target].line.soldier.class.body();
        for (slot, bullet) in slots[..taken].iter().enumerate() {
            let status = &self.state.statuses[target];
            if !status.is_on_the_field() {
                break;
            }
            let shooter = usize::from(bullet.shooter);
            let carried = bullet.damage;
            let damage = body.map_or(carried, |body| body.absorb(carried));
            if carried > 0 {
                watcher(SliceEvent::Landed {
                    shooter,
                    target,
                    carried,
                    taken: damage,
                    life: (status.life - damage).max(0),
                });
            }
            if damage == 0 {
                self.learn(target, Lesson::Agility, 5);
                continue;
            }
            self.learn(shooter, Lesson::Marksmanship, 6);
            if self.hurt(target, damage, watcher) {
                self.state.statuses[shooter].record.shot_dead += 1;
                self.credit(target, shooter, assists(shooter, &slots[slot + 1..taken]), watcher);
            }
        }
    }

    /// Says whether it killed.
    #[inline]
    pub(super) fn hurt(&mut self, who: usize, damage: i32, watcher: &mut impl FnMut(SliceEvent)) -> bool {
        self.learn(who, Lesson::Experience, damage / 2);
        let role = self.muster.fighters[who].role;
        let was_awake = self.state.statuses[who].is_awake(role);
        self.change(who, |status| {
            status.life = (status.life - damage).max(0);
            if !status.is_awake(role) {
                status.retreat = Retreat::Staying;
            }
        });
        let status = &self.state.statuses[who];
        if was_awake && status.life > 0 && !status.is_awake(role) {
            watcher(SliceEvent::Collapsed { who });
        }
        status.life == 0
    }

    pub(super) fn credit(
        &mut self,
        who: usize,
        killer: usize,
        assists: [Option<usize>; 2],
        watcher: &mut impl FnMut(SliceEvent),
    ) {
        self.state.statuses[killer].record.kills += 1;
        for helper in assists.into_iter().flatten() {
            self.state.statuses[helper].record.assists += 1;
        }
        watcher(SliceEvent::Killed { who, killer, assists });
    }

    /// Life and retreat only change through here, which keeps the census and the targets true.
    #[inline]
    fn change(&mut self, who: usize, change: impl FnOnce(&mut FighterState)) {
        let fighter = &self.muster.fighters[who];
        let status = &mut self.state.statuses[who];
        self.state.census.count(fighter, status, -1);
        change(status);
        self.state.census.count(fighter, status, 1);
        if !status.is_on_the_field() {
            let place = who - self.muster.side(fighter.side).start;
            self.state.targets[fighter.side].remove(place, fighter.line.rating.defence);
        }
    }
}

/// The shooters of the bullets behind the fatal one, each once, without the killer.
fn assists(killer: usize, behind: &[Bullet]) -> [Option<usize>; 2] {
    let mut assists = [None; 2];
    for (place, bullet) in behind.iter().enumerate() {
        let shooter = usize::from(bullet.shooter);
        if shooter != killer && !assists.contains(&Some(shooter)) {
            assists[place] = Some(shooter);
        }
    }
    assists
}

impl FirefightState {
    pub fn can_retreat(&self, muster: &Muster, who: usize) -> bool {
        let status = &self.statuses[who];
        muster.takes_orders(who) && status.retreat == Retreat::Staying && status.is_awake(muster.fighters[who].role)
    }
}
