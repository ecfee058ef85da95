//! One attack: its target, its weapon and its outcome.

use super::contest::Contest;
use super::learning::Lesson;
use super::state::{Bullet, CONSCIOUS, SLOTS};
use super::wound::{BulletHarm, Harm, Victim};
use super::{Exchange, Firefight, Retreat, Role, Situation, SliceEvent, WeaponType, draw};
use crate::battle::Side;

impl Firefight<'_> {
    pub(super) fn attack(&mut self, attacker: usize, watcher: &mut impl FnMut(SliceEvent)) {
        let fighters = &self.muster.fighters;
        let own = &*fighters[attacker].line;
        let foes = fighters[attacker].side.other();
        let defence_in_sight = self.state.targets[foes].total();
        let Some(target) = self.choose_target(foes) else { return };
        let (weapon, reloaded) = self.ready_weapon(attacker);
        let in_hand = weapon.map(|weapon| &own.kit.weapons[weapon]);
        let sort = in_hand.map_or(WeaponType::Blunt, |carried| carried.weapon.sort);
        let situation = self.situation(attacker, target, sort);
        let other = &*fighters[target].line;
        let contest =
            Contest::roll(self.muster.luck, own.rating.attack, other.rating.defence, situation, &mut self.state.dice);
        let record = &mut self.state.statuses[attacker].record;
        record.attacks += 1;
        record.hits += i32::from(contest.hit_by.is_some());
        let attack =
            Exchange { attacker, target, defence_in_sight, weapon, reloaded, contest, harm: None, piled_on: None };

        if let Some(gun) = in_hand
            && sort == WeaponType::Gun
        {
            let status = &mut self.state.statuses[target];
            let victim = Victim { kit: &other.kit, life: status.life, conditions: &mut status.conditions };
            let roll = |hit_by| BulletHarm::roll(gun.weapon.impact, gun.ammo, hit_by, victim, &mut self.state.dice);
            let harm = contest.hit_by.map(roll).map(Harm::Bullet);
            let piled_on = self.send_bullet(attacker, target, harm.map_or(0, |harm| harm.damage()));
            self.learn(attacker, Lesson::Marksmanship, 3);
            watcher(SliceEvent::Attacked(Exchange { harm, piled_on, ..attack }));
        } else {
            let life = self.state.statuses[attacker].life;
            let weapon = in_hand.map(|carried| &carried.weapon);
            let harm =
                contest.hit_by.map(|hit_by| Harm::melee(&own.soldier, life, weapon, hit_by, &mut self.state.dice));
            watcher(SliceEvent::Attacked(Exchange { harm, ..attack }));
            self.strike(attacker, target, harm, watcher);
        }
    }

    /// The better someone's defence, the more fire they draw.
    #[inline]
    fn choose_target(&mut self, side: Side) -> Option<usize> {
        let targets = &self.state.targets[side];
        let mut members = self.muster.side(side);
        if targets.total() > 0 {
            return members.nth(targets.holder(draw(&mut self.state.dice, 0..=targets.total() - 1)));
        }
        let mut candidates = members.filter(|&index| self.state.statuses[index].is_on_the_field());
        let choice = self.state.dice.index(candidates.clone().count());
        candidates.nth(choice)
    }

    /// Picks a weapon and spends a round, and says whether that took a reload.
    #[inline]
    fn ready_weapon(&mut self, who: usize) -> (Option<usize>, bool) {
        let weapons = &self.muster.fighters[who].line.kit.weapons;
        for (index, (carried, [loaded, spare])) in weapons.iter().zip(&mut self.state.statuses[who].rounds).enumerate()
        {
            if carried.weapon.needs_rounds() && *loaded + *spare > 0 {
                let reloads = *loaded == 0;
                if reloads {
                    *loaded = carried.weapon.magazine.min(*spare);
                    *spare -= *loaded;
                }
                *loaded -= 1;
                return (Some(index), reloads);
            } else if carried.weapon.sort == WeaponType::Gun && !carried.weapon.needs_rounds() {
                return (Some(index), false);
            }
        }
        let first = |sort: WeaponType| weapons.iter().position(|carried| carried.weapon.sort == sort);
        (first(WeaponType::Blade).or_else(|| first(WeaponType::Blunt)), false)
    }

    #[inline]
    fn situation(&self, attacker: usize, target: usize, sort: WeaponType) -> Situation {
        let body = self.muster.fighters[attacker].line.soldier.class.body();
        let status = &self.state.statuses[target];
        Situation {
            retreating: status.retreat == Retreat::Leaving && !body.is_some_and(|body| body.pursues),
            outgunned: (sort != WeaponType::Gun && body.is_none() && self.has_loaded_gun(target)).then_some(sort),
            helpless: status.life < CONSCIOUS,
        }
    }

    fn has_loaded_gun(&self, who: usize) -> bool {
        let fighter = &self.muster.fighters[who];
        let mut weapons = fighter.line.kit.weapons.iter().zip(self.state.statuses[who].rounds);
        fighter.role != Role::Creature
            && weapons.any(|(carried, [loaded, _])| {
                carried.weapon.sort == WeaponType::Gun && (loaded > 0 || !carried.weapon.needs_rounds())
            })
    }

    /// With every slot taken the damage joins the last bullet, and this gives who fired that.
    #[inline]
    fn send_bullet(&mut self, shooter: usize, target: usize, damage: i32) -> Option<usize> {
        let status = &mut self.state.statuses[target];
        if status.slots_taken == SLOTS {
            let last = &mut status.slots[SLOTS - 1];
            last.damage += damage;
            return Some(last.shooter.into());
        }
        self.state.census.under_fire += i32::from(status.slots_taken == 0);
        status.slots[status.slots_taken] = Bullet { shooter: shooter as u16, damage };
        status.slots_taken += 1;
        None
    }

    fn strike(&mut self, attacker: usize, target: usize, harm: Option<Harm>, watcher: &mut impl FnMut(SliceEvent)) {
        let Some(harm) = harm else {
            self.learn(target, Lesson::Agility, 3);
            return;
        };
        self.learn(attacker, Lesson::Marksmanship, 6);
        if self.hurt(target, harm.damage(), watcher) {
            self.credit(target, attacker, [None; 2], watcher);
        }
    }
}
