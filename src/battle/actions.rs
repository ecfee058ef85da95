//! Carries out the eight actions, as `plan` has worked them out.

use super::blow_key::{BlowKey, BlowTarget};
use super::lineup::Lineup;
use super::plan::{Outlook, Plan, Ring, last_row_reached};
use super::script::CompiledAction;
use super::{Event, Outcome, Pricer, Roll, Rolls, Side, Squad, Strike, UnitSet, Watcher};
use crate::chance::Dice;
use crate::problem::Result;
use crate::program::{MAX_UNITS, Square};
use crate::rulebook::Toward;

/// How an order is going.
#[derive(Clone, Copy, Default)]
pub(super) struct OrderResult {
    tried: bool,
    pub succeeded: bool,
    pub kills: u8,
}

impl OrderResult {
    #[inline]
    pub fn outcome(self) -> Outcome {
        match (self.succeeded, self.tried) {
            (true, _) => Outcome::Success,
            (false, true) => Outcome::Fail,
            (false, false) => Outcome::Pass,
        }
    }
}

/// How one side has moved the enemy's units in this beat.
#[derive(Default)]
pub(super) struct Shuffles {
    rings: [Ring; MAX_UNITS],
    count: u8,
}

impl Shuffles {
    #[inline(always)]
    pub fn repeat_on(&self, squad: &mut Squad) {
        if self.count > 0 {
            self.cycle_each(squad);
        }
    }

    #[inline(never)]
    fn cycle_each(&self, squad: &mut Squad) {
        for ring in &self.rings[..usize::from(self.count)] {
            squad.cycle(ring.squares(), |_, _, _| {});
        }
    }
}

/// One side's members at work.
pub(super) struct Actor<'a, W> {
    pub side: Side,
    pub rolls: Rolls,
    pub from_back: bool,
    pub drift: i8,
    pub lineup: &'a Lineup,
    pub enemy_lineup: &'a Lineup,
    pub own: &'a mut Squad,
    pub enemy: &'a mut Squad,
    /// Kept when `enemy` is a copy.
    pub shuffles: Option<&'a mut Shuffles>,
    pub result: &'a mut OrderResult,
    pub dice: &'a mut Dice,
    pub pricer: &'a mut Pricer,
    pub watcher: &'a mut W,
}

/// One member's try.
#[derive(Clone, Copy)]
struct Attempt {
    unit: u8,
    action: CompiledAction,
    from: Square,
}

/// What all the blows of one try share.
#[derive(Clone, Copy)]
struct BlowSetup {
    unit: u8,
    stun: bool,
    luck: i32,
    key: BlowKey,
    /// Those who were on the board when it began: the aura of one who dies in a blast still guards the others.
    enemies: UnitSet,
}

impl<W: Watcher> Actor<'_, W> {
    #[inline(always)]
    fn outlook(&self) -> Outlook<'_> {
        Outlook { lineup: self.lineup, own: self.own, enemy: self.enemy, drift: self.drift }
    }

    #[inline(always)]
    pub fn attempt(&mut self, unit: u8, action: CompiledAction, toward: Toward) -> Result<()> {
        let side = self.side;
        let from = self.own.squares[usize::from(unit)];
        let swift = self.lineup.swift.has(unit);
        self.watcher.event(Event::Began { side, unit, action: action.index, toward, from, swift });
        self.own.spent.add(unit);
        self.own.mana[usize::from(unit)] -= action.mana;

        let plan = self.outlook().plan(from, action, toward);
        let failure = plan.failure();
        self.result.tried = true;
        self.result.succeeded |= plan.succeeds();
        let ran = self.carry_out(plan, Attempt { unit, action, from })?;
        if ran.is_some() {
            self.own.leave(unit);
        }
        self.watcher.event(Event::Finished { side, unit, failure, ran });
        Ok(())
    }

    /// Gives the squares that it ran, if it ran off its grid.
    #[inline(always)]
    fn carry_out(&mut self, plan: Plan, attempt: Attempt) -> Result<Option<u8>> {
        let Attempt { unit, action, from } = attempt;
        let whole_run = || (from.row() + 1 + last_row_reached(from, action).min(4)) as u8;
        match plan {
            Plan::Stay(_) => {}
            Plan::Miss(_) => return Ok(Some(whole_run())),
            Plan::Rush { target } => return self.rush(attempt, target).map(Some),
            Plan::Collide { target } => {
                let distance = self.outlook().distance(from, target);
                self.strike(self.set_up(attempt), target, distance)?;
                return Ok(Some(distance));
            }
            Plan::Spin(ring) => {
                self.rearrange_enemy(ring);
                return Ok(Some(whole_run()));
            }
            Plan::Shoot { target } => {
                self.strike(self.set_up(attempt), target, 0)?;
            }
            Plan::Blast { target } => self.blast(attempt, target)?,
            Plan::Shove(ring) => self.rearrange_enemy(ring),
            Plan::Step { to } => {
                let side = self.side;
                self.own.cycle(&[from, to], |unit, from, to| self.watcher.event(Event::Moved { side, unit, from, to }));
            }
            Plan::Heal { friend, lacks } => self.heal(friend, lacks.min(action.amount)),
            Plan::Brace => {
                self.own.braced.add(unit);
                self.watcher.event(Event::Braced);
            }
        }
        Ok(None)
    }

    /// Gives the squares run to the last enemy struck.
    #[inline(always)]
    fn rush(&mut self, attempt: Attempt, first: u8) -> Result<u8> {
        let setup = self.set_up(attempt);
        let mut ran = self.outlook().distance(attempt.from, first);
        let mut left_over = self.strike(setup, first, ran)?;
        while left_over > 0
            && let Some(next) = self.outlook().in_reach(attempt.from, attempt.action)
        {
            ran = self.outlook().distance(attempt.from, next);
            left_over = self.land(setup, next, left_over, None);
        }
        Ok(ran)
    }

    #[inline(always)]
    fn blast(&mut self, attempt: Attempt, target: u8) -> Result<()> {
        let setup = self.set_up(attempt);
        self.strike(setup, target, 0)?;
        for &square in self.enemy.squares[usize::from(target)].neighbours() {
            if let Some(bystander) = self.enemy.unit_on(square) {
                self.strike(setup, bystander, 0)?;
            }
        }
        Ok(())
    }

    fn heal(&mut self, unit: u8, amount: i16) {
        self.own.health[usize::from(unit)] += amount;
        let square = self.own.squares[usize::from(unit)];
        self.watcher.event(Event::Healed { side: self.side, unit, square, amount });
    }

    /// Whoever is moved is exposed.
    fn rearrange_enemy(&mut self, ring: Ring) {
        let side = self.side.other();
        let mut exposed = self.enemy.exposed;
        self.enemy.cycle(ring.squares(), |unit, from, to| {
            exposed.add(unit);
            self.watcher.event(Event::Moved { side, unit, from, to });
        });
        self.enemy.exposed = exposed;
        if let Some(shuffles) = &mut self.shuffles {
            shuffles.rings[usize::from(shuffles.count)] = ring;
            shuffles.count += 1;
        }
    }

    #[inline(always)]
    fn set_up(&self, Attempt { unit, action, from }: Attempt) -> BlowSetup {
        let attacker = &self.lineup.units[usize::from(unit)];
        let aura = self.lineup.aura_on(self.own, self.own.on_board, from).attack as u16;
        BlowSetup {
            unit,
            stun: action.stun,
            luck: if self.rolls == Rolls::Random { attacker.luck } else { 0 },
            key: BlowKey::by(attacker.kind, action.index, aura, self.from_back),
            enemies: self.enemy.on_board,
        }
    }

    /// Rolls a blow and lands it. Gives the damage that was left over.
    #[inline(always)]
    fn strike(&mut self, setup: BlowSetup, target: u8, distance: u8) -> Result<i64> {
        let enemy: &Squad = self.enemy;
        let lucky = setup.luck > 0 && self.dice.percent(setup.luck);
        let struck = BlowTarget {
            kind: self.enemy_lineup.units[usize::from(target)].kind,
            aura: self.enemy_lineup.aura_on(enemy, setup.enemies, enemy.squares[usize::from(target)]).defense as u16,
            braced: enemy.braced.has(target),
            exposed: enemy.exposed.has(target),
        };
        let key = setup.key.at(struck, distance, lucky);
        let health = || [self.own.health[usize::from(setup.unit)], enemy.health[usize::from(target)]];
        let range @ [low, high] = self.pricer.damage(key, health)?;
        let damage = match self.rolls {
            Rolls::Random if low < high => self.dice.between(low, high),
            Rolls::Random | Rolls::Min => low,
            Rolls::Max => high,
        };
        let breakdown = if W::EXPLAINS { Some(Box::new(self.pricer.explain(key, health())?)) } else { None };
        let exposed = struck.exposed && self.pricer.punishes_exposure();
        Ok(self.land(setup, target, damage, Some(Roll { range, lucky, exposed, breakdown })))
    }

    /// Gives the damage that was left over.
    #[inline(always)]
    fn land(&mut self, setup: BlowSetup, target: u8, damage: i64, roll: Option<Roll>) -> i64 {
        let square = self.enemy.squares[usize::from(target)];
        let health_before = self.enemy.health[usize::from(target)];
        let mut strike = Strike { target, square, damage, health_before, stunned: false, roll };
        let lost = strike.health_lost();
        if strike.killed() {
            self.enemy.kill(target);
            self.result.kills += 1;
        } else {
            self.enemy.health[usize::from(target)] -= lost;
            if setup.stun {
                strike.stunned = true;
                self.enemy.stunned.add(target);
                self.enemy.exposed.add(target);
            }
        }
        self.watcher.event(Event::Struck { side: self.side, unit: setup.unit, strike });
        damage - i64::from(lost)
    }
}
