//! A beat: both sides pick members, act at the same time, and then change formation.

use super::actions::{Actor, OrderResult, Shuffles};
use super::script::CompiledOrder;
use super::squad::Placement;
use super::{Event, Excuse, Fight, Flank, Outcome, Side, Site, Squad, State, Timed, UnitSet, Watcher};
use crate::problem::Result;

/// The members of an order, in the order picked.
#[derive(Clone, Copy, Default)]
struct Members {
    all: UnitSet,
    /// Four bits each, the first lowest.
    order: u64,
}

impl Members {
    #[inline]
    fn among(self, mut acting: UnitSet) -> impl Iterator<Item = u8> {
        let mut order = self.order;
        std::iter::from_fn(move || {
            while acting.any() {
                let unit = (order & 15) as u8;
                order >>= 4;
                if acting.has(unit) {
                    acting.remove(unit);
                    return Some(unit);
                }
            }
            None
        })
    }
}

/// One side's part in a beat.
#[derive(Clone, Copy, Default)]
struct SideBeat<'t> {
    order: Option<&'t CompiledOrder>,
    members: Members,
    result: OrderResult,
}

impl<W: Watcher> Fight<'_, W> {
    #[inline(always)]
    pub fn play_beat(&mut self, tiles: [Option<(Site, &Timed)>; 2]) -> Result<()> {
        let mut parts = [self.part(Side::Blue, tiles[0]), self.part(Side::Red, tiles[1])];
        let lineups = &self.matchup.lineups;
        let swift = [parts[0].members.all & lineups[0].swift, parts[1].members.all & lineups[1].swift];
        let others = [parts[0].members.all.without(swift[0]), parts[1].members.all.without(swift[1])];
        // A loop, so that the code for acting stands here once.
        let mut is_swifts_turn = (swift[0] | swift[1]).any();
        let mut acting = if is_swifts_turn { swift } else { others };
        loop {
            self.act_at_once(&mut parts, acting)?;
            if !is_swifts_turn {
                break;
            }
            is_swifts_turn = false;
            acting = [self.still_able(Side::Blue, others[0]), self.still_able(Side::Red, others[1])];
        }
        self.conclude(Side::Blue, tiles[0], parts[0].result);
        self.conclude(Side::Red, tiles[1], parts[1].result);
        let State { round, beat, .. } = self.state;
        self.state.beat += 1;
        self.settle(Event::BeatEnded { round, beat });
        Ok(())
    }

    #[inline(always)]
    fn part<'t>(&mut self, side: Side, tile: Option<(Site, &'t Timed)>) -> SideBeat<'t> {
        match tile {
            Some((_, Timed::Act(order))) => {
                SideBeat { order: Some(order), members: self.pick(side, order), result: OrderResult::default() }
            }
            _ => SideBeat::default(),
        }
    }

    #[inline(always)]
    fn pick(&mut self, side: Side, order: &CompiledOrder) -> Members {
        let squad = &self.state.squads[side];
        let mut able = order.named & squad.ready();
        if W::LISTENS {
            for unit in order.named.without(able).iter() {
                if let Some(why) = squad.why_not_ready(unit) {
                    self.watcher.event(Event::LeftOut { side, unit, why });
                }
            }
        }
        for unit in (able & order.casters).iter() {
            let has = squad.mana[usize::from(unit)];
            let needs = order.actions[usize::from(unit)].mana;
            if has < needs {
                able.remove(unit);
                self.watcher.event(Event::LeftOut { side, unit, why: Excuse::LacksMana { has, needs } });
            }
        }
        if !able.several() {
            return Members { all: able, order: able.iter().next().unwrap_or(0).into() };
        }
        let mut members = Members::default();
        for (place, unit) in (0..).zip(squad.in_board_order(able)) {
            if place < order.limit {
                members.all.add(unit);
                members.order |= u64::from(unit) << (4 * place);
            } else {
                self.watcher.event(Event::LeftOut { side, unit, why: Excuse::OverLimit(order.limit) });
            }
        }
        members
    }

    #[inline]
    fn still_able(&mut self, side: Side, waiting: UnitSet) -> UnitSet {
        let squad = &self.state.squads[side];
        for unit in waiting.without(squad.ready()).iter() {
            if let Some(why) = squad.why_not_ready(unit) {
                self.watcher.event(Event::Stopped { side, unit, why });
            }
        }
        waiting & squad.ready()
    }

    /// Each side strikes its own copy of the enemy, and what it did there is then done to the real one.
    /// A side that acts alone needs no copy.
    #[inline(always)]
    fn act_at_once(&mut self, parts: &mut [SideBeat; 2], acting: [UnitSet; 2]) -> Result<()> {
        if acting[0].any() && acting[1].any() {
            let [mut blue_as_seen, mut red_as_seen] = self.state.squads;
            let health_before = [blue_as_seen.health, red_as_seen.health];
            let mut of_blue = Shuffles::default();
            let mut of_red = Shuffles::default();
            self.act(Side::Blue, &mut parts[0], acting[0], Some((&mut red_as_seen, &mut of_red)))?;
            self.act(Side::Red, &mut parts[1], acting[1], Some((&mut blue_as_seen, &mut of_blue)))?;
            // The real squads have played their own members already, so their own moves come first.
            let [blue, red] = &mut self.state.squads;
            of_blue.repeat_on(blue);
            of_red.repeat_on(red);
            blue.suffer_as(&blue_as_seen, &health_before[0]);
            red.suffer_as(&red_as_seen, &health_before[1]);
        } else if acting[0].any() {
            self.act(Side::Blue, &mut parts[0], acting[0], None)?;
        } else if acting[1].any() {
            self.act(Side::Red, &mut parts[1], acting[1], None)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn act(
        &mut self,
        side: Side,
        part: &mut SideBeat,
        acting: UnitSet,
        copy: Option<(&mut Squad, &mut Shuffles)>,
    ) -> Result<()> {
        let Some(order) = part.order else { return Ok(()) };
        let [blue, red] = &mut self.state.squads;
        let (own, real_enemy) = if side == Side::Blue { (blue, red) } else { (red, blue) };
        let (enemy, shuffles) = match copy {
            Some((enemy, shuffles)) => (enemy, Some(shuffles)),
            None => (real_enemy, None),
        };
        let mut actor = Actor {
            side,
            rolls: self.matchup.rolls(),
            from_back: side == Side::Blue && self.matchup.flank_in(self.state.round) == Flank::Rear,
            drift: self.state.drift,
            lineup: &self.matchup.lineups[side],
            enemy_lineup: &self.matchup.lineups[side.other()],
            own,
            enemy,
            shuffles,
            result: &mut part.result,
            dice: &mut self.dice,
            pricer: self.pricer,
            watcher: self.watcher,
        };
        for unit in part.members.among(acting) {
            actor.attempt(unit, order.actions[usize::from(unit)], order.toward)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn conclude(&mut self, side: Side, tile: Option<(Site, &Timed)>, result: OrderResult) {
        let Some((site, tile)) = tile else { return };
        let squad = &mut self.state.squads[side];
        let queue = &mut self.state.queues[side];
        let outcome = match *tile {
            Timed::Act(ref order) => {
                if let Some(label) = order.label {
                    queue.mark_label(label, result.succeeded);
                }
                result.outcome()
            }
            Timed::Pass => Outcome::Pass,
            Timed::Formation(letter) => {
                squad.formation = letter;
                squad.turn = 0;
                squad.arrange(&self.matchup.lineups[side].layouts[letter as usize][0]);
                self.watcher.event(Event::Reformed { side, letter });
                Outcome::Success
            }
            Timed::Turn(way) => {
                squad.turn = (squad.turn + way.quarters_right()) % 4;
                squad.arrange(&Placement::new(squad.squares, squad.on_board, way.quarters_right()));
                self.watcher.event(Event::Turned { side, way });
                Outcome::Success
            }
        };
        queue.last_succeeded = outcome == Outcome::Success;
        queue.last_kills = result.kills;
        self.watcher.event(Event::Played { side, site, outcome });
    }
}
