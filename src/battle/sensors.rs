//! Conditions and numbers, as one side sees the state.

use super::script::{ANSWERS, Operand, Test};
use super::{Event, Evidence, Excuse, Flank, Matchup, Script, Side, Squad, State, UnitSet, Watcher};
use crate::program::{Tally, UnitNumber};

/// The distance to nobody.
const FAR: i32 = 99;

#[derive(Clone, Copy)]
pub(super) struct Senses<'a> {
    pub matchup: &'a Matchup,
    pub script: &'a Script,
    pub state: &'a State,
    pub side: Side,
}

impl Senses<'_> {
    #[inline]
    fn own(&self) -> &Squad {
        &self.state.squads[self.side]
    }

    #[inline]
    fn enemy(&self) -> &Squad {
        &self.state.squads[self.side.other()]
    }

    /// Asks no more sensors than the answer needs.
    #[inline(always)]
    pub fn follow(&self, entry: u32) -> bool {
        let mut at = entry;
        while let Some(node) = self.script.nodes.get(at as usize) {
            at = node.onward[usize::from(self.senses(&node.test))];
        }
        at == ANSWERS[1]
    }

    /// Asks every sensor, and tells the watcher each wire's value.
    pub fn explain(&self, node: u32, watcher: &mut impl Watcher) -> bool {
        let (mut any_true, mut any_false) = (false, false);
        for input in self.script.inputs(node) {
            let value = self.explain(input, watcher);
            any_true |= value;
            any_false |= !value;
        }
        let test = &self.script.nodes[node as usize].test;
        let value = match test {
            Test::And => !any_false,
            Test::Or => any_true,
            Test::Not => any_false,
            sensor => self.senses(sensor),
        };
        let condition = self.script.node_ids[node as usize];
        watcher.event(Event::Sensed { condition, value, evidence: self.evidence(test) });
        value
    }

    #[inline(always)]
    fn senses(&self, test: &Test) -> bool {
        let (own, queue) = (self.own(), &self.state.queues[self.side]);
        match *test {
            Test::Never | Test::And | Test::Or | Test::Not => false,
            Test::LastSucceeded => queue.last_succeeded,
            Test::Succeeded(label) => queue.label_succeeded(label),
            Test::Alive(units) => (units & own.alive).any(),
            Test::Ready(units) => (units & own.ready()).any(),
            Test::CanCast { units, mana } => {
                (units & own.ready()).iter().any(|unit| own.mana[usize::from(unit)] >= mana)
            }
            Test::Clear(units) => {
                (units & own.on_board).iter().any(|unit| own.blocker(own.squares[usize::from(unit)]).is_none())
            }
            Test::Sees { unit, lanes, wanted } => self.first_enemy(unit, lanes).is_some_and(|enemy| wanted.has(enemy)),
            Test::Flanking => self.side == Side::Blue && self.matchup.flank_in(self.state.round) != Flank::Front,
            Test::Compare(left, relation, right) => relation.holds(self.number(left), self.number(right)),
        }
    }

    #[inline(always)]
    fn first_enemy(&self, unit: u8, lanes: i8) -> Option<u8> {
        self.enemy().first_facing(self.own().square_of(unit)?.lane() + i32::from(lanes))
    }

    #[inline(always)]
    pub fn number(&self, value: Operand) -> i32 {
        match value {
            Operand::Constant(constant) => constant.into(),
            Operand::Variable(variable) => self.state.queues[self.side].variables[usize::from(variable)].into(),
            Operand::Tally(tally) => self.tally(tally),
            Operand::EnemiesAmong(units) => (units & self.enemy().alive).count() as i32,
            Operand::OfUnit(number, unit) => self.of_unit(number, unit),
        }
    }

    /// Kept out of line, or the compiler works out every tally ahead of every If.
    #[inline(never)]
    fn tally(self, tally: Tally) -> i32 {
        let (enemy, state) = (self.enemy(), self.state);
        let enemy_captain = || self.matchup.lineups[self.side.other()].captain;
        match tally {
            Tally::Enemies => enemy.alive.count() as i32,
            Tally::Allies => self.own().alive.count() as i32,
            Tally::EnemyCaptainHealth => enemy.health[usize::from(enemy_captain())].into(),
            Tally::EnemyCaptainLane => enemy.square_of(enemy_captain()).map_or(0, |square| 5 - square.lane()),
            Tally::Round => state.round.into(),
            Tally::Beat => state.beat.into(),
            Tally::Kills => state.queues[self.side].last_kills.into(),
        }
    }

    #[inline(never)]
    fn of_unit(self, number: UnitNumber, unit: u8) -> i32 {
        let (own, enemy) = (self.own(), self.enemy());
        match number {
            UnitNumber::Health => own.health[usize::from(unit)].into(),
            UnitNumber::Mana => own.mana[usize::from(unit)].into(),
            UnitNumber::Lane => own.square_of(unit).map_or(0, |square| square.lane() + 1),
            UnitNumber::Distance => self.first_enemy(unit, 0).map_or(FAR, |target| {
                own.squares[usize::from(unit)].row() + 1 + enemy.squares[usize::from(target)].row()
            }),
            UnitNumber::TargetHealth => {
                self.first_enemy(unit, 0).map_or(0, |target| enemy.health[usize::from(target)].into())
            }
        }
    }

    fn evidence(&self, test: &Test) -> Evidence {
        let own = self.own();
        let absence = |unit: u8| {
            own.why_not_ready(unit)
                .filter(|why| matches!(why, Excuse::Dead | Excuse::Departed))
                .map(|why| Evidence::Unable(unit, why))
        };
        match *test {
            Test::Compare(left, _, right) => Evidence::Compared(self.number(left), self.number(right)),
            Test::Alive(units) => {
                witness(units, |unit| (!own.alive.has(unit)).then_some(Evidence::Unable(unit, Excuse::Dead)))
            }
            Test::Ready(units) => witness(units, |unit| own.why_not_ready(unit).map(|why| Evidence::Unable(unit, why))),
            Test::CanCast { units, mana: needs } => witness(units, |unit| {
                let has = own.mana[usize::from(unit)];
                own.why_not_ready(unit)
                    .or((has < needs).then_some(Excuse::LacksMana { has, needs }))
                    .map(|why| Evidence::Unable(unit, why))
            }),
            Test::Clear(units) => witness(units, |unit| {
                absence(unit)
                    .or_else(|| own.blocker(own.squares[usize::from(unit)]).map(|by| Evidence::Blocked { unit, by }))
            }),
            Test::Sees { unit, lanes, .. } => absence(unit).unwrap_or_else(|| {
                let lane = own.squares[usize::from(unit)].lane() as i8 + lanes;
                self.first_enemy(unit, lanes).map_or(Evidence::EmptyLane(lane), Evidence::Saw)
            }),
            Test::Never
            | Test::LastSucceeded
            | Test::Succeeded(_)
            | Test::Flanking
            | Test::And
            | Test::Or
            | Test::Not => Evidence::None,
        }
    }
}

/// A unit with nothing against it, or else what stands against the first.
fn witness(units: UnitSet, against: impl Fn(u8) -> Option<Evidence>) -> Evidence {
    let holder = units.iter().find(|&unit| against(unit).is_none());
    holder.map(Evidence::Holds).or_else(|| units.iter().find_map(&against)).unwrap_or(Evidence::None)
}
