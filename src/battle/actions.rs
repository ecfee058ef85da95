//! The eight actions.

use super::lineup::Lineup;
use super::script::CompiledAction;
use super::swing::BlowKey;
use super::{Event, Failure, Outcome, Pricer, Roll, Rolls, Side, Squad, Strike, UnitSet, Watcher};
use crate::chance::Dice;
use crate::problem::Result;
use crate::program::{MAX_UNITS, Square};
use crate::rulebook::{Does, Toward};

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

/// Up to four squares whose contents each move on to the next.
#[derive(Clone, Copy, Default)]
struct Ring {
    squares: [Square; 4],
    length: u8,
}

impl Ring {
    fn of(squares: impl IntoIterator<Item = Square>) -> Self {
        let mut ring = Self::default();
        for (slot, square) in ring.squares.iter_mut().zip(squares) {
            *slot = square;
            ring.length += 1;
        }
        ring
    }

    fn squares(&self) -> &[Square] {
        &self.squares[..usize::from(self.length)]
    }
}

/// How one side has moved the enemy's units in this beat.
#[derive(Default)]
pub(super) struct Shuffles {
    rings: [Ring; MAX_UNITS],
    count: u8,
}

impl Shuffles {
    #[inline]
    pub fn repeat_on(&self, squad: &mut Squad) {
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
    /// Its own, and the enemy's.
    pub lineups: [&'a Lineup; 2],
    pub own: &'a mut Squad,
    pub enemy: &'a mut Squad,
    /// Kept when `enemy` is a copy.
    pub shuffles: Option<&'a mut Shuffles>,
    pub tally: &'a mut OrderResult,
    pub dice: &'a mut Dice,
    pub pricer: &'a mut Pricer,
    pub watcher: &'a mut W,
}

/// One member's try.
#[derive(Clone, Copy)]
struct Attempt {
    unit: u8,
    deed: CompiledAction,
    from: Square,
    toward: Toward,
}

/// What all the blows of one try share.
#[derive(Clone, Copy)]
struct BlowSetup {
    unit: u8,
    stun: bool,
    luck: i32,
    swing: BlowKey,
    /// Those who were on the board when it began: the aura of one who dies in a blast still guards the others.
    enemies: UnitSet,
}

impl<'a, W: Watcher> Actor<'a, W> {
    #[inline]
    fn lineup(&self) -> &'a Lineup {
        self.lineups[0]
    }

    #[inline(always)]
    pub fn attempt(&mut self, unit: u8, deed: CompiledAction, toward: Toward) -> Result<()> {
        let (side, action, from) = (self.side, deed.index, self.own.squares[usize::from(unit)]);
        self.watcher.event(Event::Began { side, unit, action, toward, from, swift: self.lineup().swift.has(unit) });
        self.own.spent.add(unit);
        self.own.mana[usize::from(unit)] -= deed.mana;
        let attempt = Attempt { unit, deed, from, toward };
        let mut ran = None;
        let failure = match deed.does {
            Does::Rush | Does::Spin => self.run(attempt, &mut ran)?,
            Does::Shoot | Does::Blast => self.shoot(attempt)?,
            Does::Shove => self.shove(attempt).err(),
            Does::Step => self.step(attempt).err(),
            Does::Heal => self.heal(deed).err(),
            Does::Brace => {
                self.own.braced.add(unit);
                self.watcher.event(Event::Braced);
                None
            }
        };
        self.tally.tried = true;
        self.tally.succeeded |= failure.is_none();
        self.watcher.event(Event::Finished { side, unit, failure, ran });
        Ok(())
    }

    /// A rush or a spin.
    #[inline(always)]
    fn run(&mut self, attempt: Attempt, ran: &mut Option<u8>) -> Result<Option<Failure>> {
        let Attempt { unit, deed, from, .. } = attempt;
        if let Some(by) = self.own.blocker(from) {
            return Ok(Some(Failure::Blocked { by }));
        }
        let last_row = i32::from(deed.range) - from.row() - 1;
        if last_row < 0 {
            return Ok(Some(Failure::ShortRange { range: deed.range }));
        }
        let reach = |enemy: &Squad| {
            enemy.first_facing(from.lane()).filter(|&target| enemy.squares[usize::from(target)].row() <= last_row)
        };
        let distance = |enemy: &Squad, target: u8| (from.row() + 1 + enemy.squares[usize::from(target)].row()) as u8;
        *ran = Some((from.row() + 1 + last_row.min(4)) as u8);
        let failure = match reach(self.enemy) {
            None if deed.does == Does::Rush => Some(Failure::NobodyInReach),
            None => Square::at(4 - from.lane(), last_row)
                .map_or(Err(Failure::NobodyToSwing), |stop| self.swing(stop, attempt.toward))
                .err(),
            Some(first) => {
                let (aim, to_first) = (self.aim(attempt), distance(self.enemy, first));
                *ran = Some(to_first);
                let mut left_over = self.strike(aim, first, to_first)?;
                while left_over > 0
                    && deed.does == Does::Rush
                    && let Some(target) = reach(self.enemy)
                {
                    *ran = Some(distance(self.enemy, target));
                    left_over = self.land(aim, target, left_over, None);
                }
                (deed.does == Does::Spin).then_some(Failure::RanInto { enemy: first })
            }
        };
        self.own.leave(unit);
        Ok(failure)
    }

    fn swing(&mut self, centre: Square, toward: Toward) -> Result<(), Failure> {
        let mut ring = Ring::of(centre.neighbours().iter().copied());
        if ring.squares().iter().all(|&square| self.enemy.unit_on(square).is_none()) {
            return Err(Failure::NobodyToSwing);
        }
        if toward == Toward::Left {
            ring.squares[..usize::from(ring.length)].reverse();
        }
        self.rearrange_enemy(ring);
        Ok(())
    }

    #[inline(always)]
    fn shoot(&mut self, attempt: Attempt) -> Result<Option<Failure>> {
        let lane = attempt.from.lane() + attempt.toward.offset().0;
        let Some(target) = self.enemy.first_facing(lane) else { return Ok(Some(Failure::EmptyLane(lane as i8))) };
        let aim = self.aim(attempt);
        self.strike(aim, target, 0)?;
        if attempt.deed.does == Does::Blast {
            for &square in self.enemy.squares[usize::from(target)].neighbours() {
                if let Some(bystander) = self.enemy.unit_on(square) {
                    self.strike(aim, bystander, 0)?;
                }
            }
        }
        Ok(None)
    }

    fn shove(&mut self, attempt: Attempt) -> Result<(), Failure> {
        let lane = attempt.from.lane();
        let enemy = self.enemy.first_facing(lane).ok_or(Failure::EmptyLane(lane as i8))?;
        let (from, (right, forward)) = (self.enemy.squares[usize::from(enemy)], attempt.toward.offset());
        // The enemy's grid faces the other way.
        let to = from.offset(-right, forward).ok_or(Failure::ShovedOffGrid { enemy })?;
        self.rearrange_enemy(Ring::of([from, to]));
        Ok(())
    }

    fn step(&mut self, attempt: Attempt) -> Result<(), Failure> {
        let (side, (right, forward)) = (self.side, attempt.toward.offset());
        let to = attempt.from.offset(right, -forward).ok_or(Failure::SteppedOffGrid)?;
        self.own.cycle(&[attempt.from, to], |unit, from, to| self.watcher.event(Event::Moved { side, unit, from, to }));
        Ok(())
    }

    fn heal(&mut self, deed: CompiledAction) -> Result<(), Failure> {
        let lack = |unit: u8| self.lineup().units[usize::from(unit)].full_health - self.own.health[usize::from(unit)];
        let wounded = self.own.on_board.iter().filter(|&unit| lack(unit) > 0);
        let neediest = wounded.min_by_key(|&unit| (-lack(unit), self.own.squares[usize::from(unit)]));
        let unit = neediest.ok_or(Failure::NobodyWounded)?;
        let amount = lack(unit).min(deed.amount);
        self.own.health[usize::from(unit)] += amount;
        self.watcher.event(Event::Healed {
            side: self.side,
            unit,
            square: self.own.squares[usize::from(unit)],
            amount,
        });
        Ok(())
    }

    fn rearrange_enemy(&mut self, ring: Ring) {
        let side = self.side.other();
        self.enemy.cycle(ring.squares(), |unit, from, to| self.watcher.event(Event::Moved { side, unit, from, to }));
        if let Some(shuffles) = &mut self.shuffles {
            shuffles.rings[usize::from(shuffles.count)] = ring;
            shuffles.count += 1;
        }
    }

    #[inline(always)]
    fn aim(&self, Attempt { unit, deed, from, .. }: Attempt) -> BlowSetup {
        let attacker = &self.lineup().units[usize::from(unit)];
        let aura = self.lineup().aura_on(self.own, self.own.on_board, from).attack as u16;
        BlowSetup {
            unit,
            stun: deed.stun,
            luck: if self.rolls == Rolls::Random { attacker.luck } else { 0 },
            swing: BlowKey::by(attacker.kind, deed.index, aura, self.from_back),
            enemies: self.enemy.on_board,
        }
    }

    /// Rolls a blow and lands it. Gives the damage that was left over.
    #[inline(always)]
    fn strike(&mut self, aim: BlowSetup, target: u8, distance: u8) -> Result<i64> {
        let (lineup, enemy) = (self.lineups[1], &*self.enemy);
        let lucky = aim.luck > 0 && self.dice.percent(aim.luck);
        let aura = lineup.aura_on(enemy, aim.enemies, enemy.squares[usize::from(target)]).defense as u16;
        let swing =
            aim.swing.at(lineup.units[usize::from(target)].kind, aura, distance, lucky, enemy.braced.has(target));
        let health = || [self.own.health[usize::from(aim.unit)], enemy.health[usize::from(target)]];
        let range @ [low, high] = self.pricer.damage(swing, health)?;
        let damage = match self.rolls {
            Rolls::Random if low < high => self.dice.between(low, high),
            Rolls::Random | Rolls::Min => low,
            Rolls::Max => high,
        };
        let breakdown = if W::EXPLAINS { Some(Box::new(self.pricer.explain(swing, health())?)) } else { None };
        Ok(self.land(aim, target, damage, Some(Roll { range, lucky, breakdown })))
    }

    /// Gives the damage that was left over.
    #[inline(always)]
    fn land(&mut self, aim: BlowSetup, target: u8, damage: i64, roll: Option<Roll>) -> i64 {
        let (square, health_before) = (self.enemy.squares[usize::from(target)], self.enemy.health[usize::from(target)]);
        let mut strike = Strike { target, square, damage, health_before, stunned: false, roll };
        let lost = strike.health_lost();
        if strike.killed() {
            self.enemy.kill(target);
            self.tally.kills += 1;
        } else {
            self.enemy.health[usize::from(target)] -= lost;
            if aim.stun {
                strike.stunned = true;
                self.enemy.stunned.add(target);
            }
        }
        self.watcher.event(Event::Struck { side: self.side, unit: aim.unit, strike });
        damage - i64::from(lost)
    }
}
