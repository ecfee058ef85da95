//! The eight actions.

use super::lineup::{Deed, Lineup};
use super::pricer::Swing;
use super::{Event, Failure, Flank, Matchup, Outcome, Pricer, Roll, Rolls, Side, Squad, Strike, UnitSet, Watcher};
use crate::chance::Dice;
use crate::problem::Result;
use crate::program::{MAX_UNITS, Square};
use crate::rulebook::{Does, Toward};

/// How an order is going.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    tried: bool,
    pub succeeded: bool,
    pub kills: u8,
}

impl Tally {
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

/// What one side did to its copy of the enemy.
#[derive(Default)]
pub(super) struct Harm {
    struck: UnitSet,
    lost: [i16; MAX_UNITS],
    rings: [Ring; MAX_UNITS],
    ring_count: u8,
}

impl Harm {
    /// `real` has played its own members already, so its moves come first.
    #[inline]
    pub fn apply(&self, real: &mut Squad, copy: &Squad) {
        for ring in &self.rings[..usize::from(self.ring_count)] {
            real.cycle(ring.squares(), |_, _, _| {});
        }
        for unit in self.struck.iter() {
            if copy.alive.has(unit) {
                real.health[usize::from(unit)] -= self.lost[usize::from(unit)];
            } else {
                real.kill(unit);
            }
        }
        real.stunned = copy.stunned;
    }
}

/// One side's members at work.
pub(super) struct Actor<'a, W> {
    pub matchup: &'a Matchup,
    pub side: Side,
    pub round: u16,
    pub own: &'a mut Squad,
    pub enemy: &'a mut Squad,
    /// Kept when `enemy` is a copy.
    pub harm: Option<&'a mut Harm>,
    pub tally: &'a mut Tally,
    pub dice: &'a mut Dice,
    pub pricer: &'a mut Pricer,
    pub watcher: &'a mut W,
}

/// One member's try.
#[derive(Clone, Copy)]
struct Attempt {
    unit: u8,
    deed: Deed,
    from: Square,
    toward: Toward,
}

/// Damage that has been rolled and has not landed yet.
struct Hit {
    target: u8,
    damage: i64,
    roll: Option<Roll>,
}

impl<'a, W: Watcher> Actor<'a, W> {
    #[inline]
    fn lineup(&self) -> &'a Lineup {
        &self.matchup.lineups[self.side]
    }

    #[inline(always)]
    pub fn attempt(&mut self, unit: u8, action: u8, toward: Toward) -> Result<()> {
        let (side, deed, from) = (self.side, self.lineup().deed(unit, action), self.own.squares[usize::from(unit)]);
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
    #[inline]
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
                let mut next = Some(self.roll(attempt, first, distance(self.enemy, first))?);
                while let Some(hit) = next {
                    *ran = Some(distance(self.enemy, hit.target));
                    let damage = self.land(attempt, hit);
                    next = reach(self.enemy).filter(|_| damage > 0 && deed.does == Does::Rush).map(|target| Hit {
                        target,
                        damage,
                        roll: None,
                    });
                }
                (deed.does == Does::Spin).then_some(Failure::RanInto { enemy: first })
            }
        };
        self.own.leave(unit);
        Ok(failure)
    }

    fn swing(&mut self, centre: Square, toward: Toward) -> Result<(), Failure> {
        let mut ring = Ring::of(centre.neighbours());
        if ring.squares().iter().all(|&square| self.enemy.unit_on(square).is_none()) {
            return Err(Failure::NobodyToSwing);
        }
        if toward == Toward::Left {
            ring.squares[..usize::from(ring.length)].reverse();
        }
        self.rearrange_enemy(ring);
        Ok(())
    }

    #[inline]
    fn shoot(&mut self, attempt: Attempt) -> Result<Option<Failure>> {
        let lane = attempt.from.lane() + attempt.toward.offset().0;
        let Some(target) = self.enemy.first_facing(lane) else { return Ok(Some(Failure::EmptyLane(lane as i8))) };
        let hit = self.roll(attempt, target, 0)?;
        if attempt.deed.does == Does::Blast {
            self.blast(attempt, hit)?;
        } else {
            self.land(attempt, hit);
        }
        Ok(None)
    }

    fn blast(&mut self, attempt: Attempt, centre: Hit) -> Result<()> {
        let mut splash = [const { None }; 4];
        for (slot, square) in splash.iter_mut().zip(self.enemy.squares[usize::from(centre.target)].neighbours()) {
            if let Some(target) = self.enemy.unit_on(square) {
                *slot = Some(self.roll(attempt, target, 0)?);
            }
        }
        self.land(attempt, centre);
        for hit in splash.into_iter().flatten() {
            self.land(attempt, hit);
        }
        Ok(())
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

    fn heal(&mut self, deed: Deed) -> Result<(), Failure> {
        let lack = |unit: u8| self.lineup().units[usize::from(unit)].full_health - self.own.health[usize::from(unit)];
        let neediest = self.own.on_board.iter().min_by_key(|&unit| (-lack(unit), self.own.squares[usize::from(unit)]));
        let unit = neediest.filter(|&unit| lack(unit) > 0).ok_or(Failure::NobodyWounded)?;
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
        if let Some(harm) = &mut self.harm {
            harm.rings[usize::from(harm.ring_count)] = ring;
            harm.ring_count += 1;
        }
    }

    #[inline(always)]
    fn roll(&mut self, attempt: Attempt, target: u8, distance: u8) -> Result<Hit> {
        let (own, enemy) = (self.lineup(), &self.matchup.lineups[self.side.other()]);
        let (attacker, rolls) = (&own.units[usize::from(attempt.unit)], self.matchup.rolls());
        let lucky = rolls == Rolls::Random && attacker.luck > 0 && self.dice.percent(attacker.luck);
        let swing = Swing {
            attacker: attacker.kind,
            action: attempt.deed.index,
            defender: enemy.units[usize::from(target)].kind,
            attack_aura: own.aura_on(self.own, attempt.from).attack as u16,
            defense_aura: enemy.aura_on(self.enemy, self.enemy.squares[usize::from(target)]).defense as u16,
            distance,
            lucky,
            from_back: self.side == Side::Blue && self.matchup.flank_in(self.round) == Flank::Rear,
            braced: self.enemy.braced.has(target),
            health: [self.own.health[usize::from(attempt.unit)], self.enemy.health[usize::from(target)]],
        };
        let range @ [low, high] = self.pricer.damage(&swing)?;
        let damage = match rolls {
            Rolls::Random if low < high => self.dice.between(low, high),
            Rolls::Random | Rolls::Min => low,
            Rolls::Max => high,
        };
        let breakdown = if W::EXPLAINS { Some(Box::new(self.pricer.explain(&swing)?)) } else { None };
        Ok(Hit { target, damage, roll: Some(Roll { range, lucky, breakdown }) })
    }

    /// Gives the damage that was left over.
    #[inline(always)]
    fn land(&mut self, attempt: Attempt, hit: Hit) -> i64 {
        let Hit { target, damage, roll } = hit;
        let (square, health_before) = (self.enemy.squares[usize::from(target)], self.enemy.health[usize::from(target)]);
        let stunned = attempt.deed.stun && damage < health_before.into();
        let strike = Strike { target, square, damage, health_before, stunned, roll };
        let lost = strike.health_lost();
        if strike.killed() {
            self.enemy.kill(target);
            self.tally.kills += 1;
        } else {
            self.enemy.health[usize::from(target)] -= lost;
        }
        if stunned {
            self.enemy.stunned.add(target);
        }
        if let Some(harm) = &mut self.harm {
            harm.struck.add(target);
            harm.lost[usize::from(target)] += lost;
        }
        self.watcher.event(Event::Struck { side: self.side, unit: attempt.unit, strike });
        damage - i64::from(lost)
    }
}
