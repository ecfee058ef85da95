//! Conditions and numbers, as one side sees the state.

use super::plan::Outlook;
use super::script::{ANSWERS, CompiledQuery, Operand, Test};
use super::{Event, Evidence, Excuse, Flank, Matchup, Script, Side, Squad, State, UnitSet, Watcher, facing_lane};
use crate::program::{SensorSort, Tally, UnitNumber};
use crate::rulebook::Toward;

/// The distance to nobody, and the beats left in a round that has no cap.
const PLENTY: i32 = 99;

pub(super) struct Senses<'a> {
    matchup: &'a Matchup,
    script: &'a Script,
    state: &'a State,
    side: Side,
    own: &'a Squad,
    enemy: &'a Squad,
}

impl<'a> Senses<'a> {
    #[inline(always)]
    pub fn new(matchup: &'a Matchup, script: &'a Script, state: &'a State, side: Side) -> Self {
        Self { matchup, script, state, side, own: &state.squads[side], enemy: &state.squads[side.other()] }
    }

    #[inline(always)]
    fn outlook(&self) -> Outlook<'_> {
        let lineup = &self.matchup.lineups[self.side];
        Outlook { lineup, own: self.own, enemy: self.enemy, drift: self.state.drift }
    }

    /// Asks no more sensors than the answer needs.
    #[inline(always)]
    pub fn follow(&self, entry: u32) -> bool {
        let mut at = entry;
        while let Some(node) = self.script.nodes.get(at as usize) {
            at = node.onward[usize::from(self.is_true(&node.test))];
        }
        at == ANSWERS[1]
    }

    /// Asks every sensor, and tells the watcher each wire's value.
    pub fn explain(&self, node: u32, watcher: &mut impl Watcher) -> bool {
        let mut any_true = false;
        let mut any_false = false;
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
            sensor => self.is_true(sensor),
        };
        let evidence = match test {
            Test::Sensor(query) => self.evidence(query),
            &Test::Compare(left, _, right) => Evidence::Compared(self.number(left), self.number(right)),
            _ => Evidence::None,
        };
        watcher.event(Event::Sensed { condition: self.script.node_ids[node as usize], value, evidence });
        value
    }

    /// Kept out of line, or the compiler prepares for every sensor ahead of every If.
    #[inline(never)]
    fn is_true(&self, test: &Test) -> bool {
        let queue = &self.state.queues[self.side];
        match *test {
            Test::Never | Test::And | Test::Or | Test::Not => false,
            Test::LastSucceeded => queue.last_succeeded,
            Test::Succeeded(label) => queue.label_succeeded(label),
            Test::Sensor(ref query) => self.read(query),
            Test::Compare(left, relation, right) => relation.holds(self.number(left), self.number(right)),
        }
    }

    #[inline(always)]
    fn read(&self, query: &CompiledQuery) -> bool {
        let own = self.own;
        let square = |unit: u8| own.squares[usize::from(unit)];
        let has_mana = |unit: u8| own.mana[usize::from(unit)] >= query.action.mana;
        match query.sort {
            SensorSort::Alive => (query.units & own.alive).any(),
            SensorSort::Ready => (query.units & own.ready()).any(),
            SensorSort::CanCast => (query.units & own.ready()).iter().any(has_mana),
            SensorSort::Clear => (query.units & own.on_board).iter().any(|unit| own.blocker(square(unit)).is_none()),
            SensorSort::WouldSucceed => {
                let Some(unit) = (query.units & own.ready()).iter().next() else { return false };
                has_mana(unit) && self.outlook().plan(square(unit), query.action, query.toward).succeeds()
            }
            SensorSort::Sees => {
                let Some(unit) = (query.units & own.on_board).iter().next() else { return false };
                let Ok(seen) = self.outlook().target(square(unit), query.toward) else { return false };
                query.wanted.has(seen) && query.wanted_state.is_none_or(|state| self.enemy.in_state(state).has(seen))
            }
            SensorSort::Leading => self.matchup.leader_on_points(self.state) == self.side.into(),
            SensorSort::Flanking => self.side == Side::Blue && self.matchup.flank_in(self.state.round) != Flank::Front,
        }
    }

    /// Why [`Self::read`] says what it does.
    fn evidence(&self, query: &CompiledQuery) -> Evidence {
        let own = self.own;
        let square = |unit: u8| own.squares[usize::from(unit)];
        let unready = |unit: u8| own.why_not_ready(unit).map(|why| Evidence::Unable(unit, why));
        let absent = |unit: u8| if own.on_board.has(unit) { None } else { unready(unit) };
        let short_of_mana = |unit: u8| {
            let has = own.mana[usize::from(unit)];
            let needs = query.action.mana;
            (has < needs).then_some(Evidence::Unable(unit, Excuse::LacksMana { has, needs }))
        };
        let unable = |unit: u8| unready(unit).or_else(|| short_of_mana(unit));
        let blocked = |unit: u8| own.blocker(square(unit)).map(|by| Evidence::Blocked { unit, by });
        let thwarted = |unit: u8| {
            let plan = self.outlook().plan(square(unit), query.action, query.toward);
            plan.failure().map(|failure| Evidence::Thwarted(unit, failure))
        };
        let seen = |unit: u8| match self.outlook().target(square(unit), query.toward) {
            Ok(enemy) => Evidence::Saw(enemy),
            Err(failure) => Evidence::Thwarted(unit, failure),
        };
        match query.sort {
            SensorSort::Alive => witness(query.units, |unit| if own.alive.has(unit) { None } else { unready(unit) }),
            SensorSort::Ready => witness(query.units, unready),
            SensorSort::CanCast => witness(query.units, unable),
            SensorSort::Clear => witness(query.units, |unit| absent(unit).or_else(|| blocked(unit))),
            SensorSort::WouldSucceed => witness(query.units, |unit| unable(unit).or_else(|| thwarted(unit))),
            SensorSort::Sees => witness(query.units, |unit| absent(unit).or_else(|| Some(seen(unit)))),
            SensorSort::Leading => Evidence::Health(own.total_health(), self.enemy.total_health()),
            SensorSort::Flanking => Evidence::None,
        }
    }

    #[inline(always)]
    pub fn number(&self, value: Operand) -> i32 {
        match value {
            Operand::Constant(constant) => constant.into(),
            Operand::Variable(variable) => self.state.queues[self.side].variables[usize::from(variable)].into(),
            Operand::Tally(tally) => self.tally(tally),
            Operand::EnemiesAmong(units) => (units & self.enemy.alive).count() as i32,
            Operand::OfUnit(number, unit, toward) => self.of_unit(number, unit, toward),
        }
    }

    /// Kept out of line, or the compiler works out every tally ahead of every If.
    #[inline(never)]
    fn tally(&self, tally: Tally) -> i32 {
        let enemy = self.enemy;
        let state = self.state;
        let enemy_captain = || self.matchup.lineups[self.side.other()].captain;
        match tally {
            Tally::Enemies => enemy.alive.count() as i32,
            Tally::Allies => self.own.alive.count() as i32,
            Tally::EnemyCaptainHealth => enemy.health[usize::from(enemy_captain())].into(),
            Tally::EnemyCaptainLane => {
                enemy.square_of(enemy_captain()).map_or(0, |square| facing_lane(square.lane(), state.drift) + 1)
            }
            Tally::Round => state.round.into(),
            Tally::Beat => state.beat.into(),
            Tally::Kills => state.queues[self.side].last_kills.into(),
            Tally::Drift => state.drift.into(),
            Tally::BeatsLeft => match self.matchup.battle().rules().beats {
                Some(beats) => i32::from(beats) + 1 - i32::from(state.beat),
                None => PLENTY,
            },
        }
    }

    #[inline(never)]
    fn of_unit(&self, number: UnitNumber, unit: u8, toward: Toward) -> i32 {
        let own = self.own;
        let target = || self.outlook().target(own.square_of(unit)?, toward).ok();
        match number {
            UnitNumber::Health => own.health[usize::from(unit)].into(),
            UnitNumber::Mana => own.mana[usize::from(unit)].into(),
            UnitNumber::Lane => own.square_of(unit).map_or(0, |square| square.lane() + 1),
            UnitNumber::Distance => {
                target().map_or(PLENTY, |target| self.outlook().distance(own.squares[usize::from(unit)], target).into())
            }
            UnitNumber::TargetHealth => target().map_or(0, |target| self.enemy.health[usize::from(target)].into()),
        }
    }
}

/// A unit with nothing against it, or else what stands against the first.
fn witness(units: UnitSet, against: impl Fn(u8) -> Option<Evidence>) -> Evidence {
    if let Some(holder) = units.iter().find(|&unit| against(unit).is_none()) {
        return Evidence::Holds(holder);
    }
    units.iter().find_map(against).unwrap_or(Evidence::None)
}
