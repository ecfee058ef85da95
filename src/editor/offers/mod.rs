//! Everything that would be valid to add here. Pickers, the palette and the insert box all draw on this.

use std::collections::HashSet;

use crate::program::{
    Call, Change, ConditionKind, GIVEN_UNIT, Number, Order, Program, Rotation, Routine, RoutineId, Tally, Tile,
    TileKind, TileSort, Who, check,
};
use crate::rulebook::{Action, Does, Kind, Phase, Rulebook, Toward};
use crate::words::Keyword;

mod alternatives;
mod offer;
mod sensors;

pub use alternatives::{Alternative, Revision};
pub use offer::{Offer, TestOffer};

/// A program with more is refused anyway.
const MOST_UNITS: usize = 25;
const MOST_VARIABLES: usize = 64;

pub struct Offers<'a> {
    pub program: &'a Program,
    pub rulebook: &'a Rulebook,
    /// Whether orders to several units are on offer.
    pub has_groups: bool,
    routine: Option<&'a Routine>,
}

impl<'a> Offers<'a> {
    pub fn new(program: &'a Program, rulebook: &'a Rulebook, routine: Option<RoutineId>) -> Self {
        Self { program, rulebook, has_groups: true, routine: routine.and_then(|id| program.routine(id)) }
    }

    /// With `@` last, in a routine that can be handed a unit.
    pub fn units(&self) -> Vec<&'a str> {
        let given = self.routine.is_some_and(|routine| !routine.command).then_some(GIVEN_UNIT);
        self.program.units.iter().take(MOST_UNITS).map(|unit| unit.name.as_str()).chain(given).collect()
    }

    pub fn own_kinds(&self) -> Vec<&'a Kind> {
        self.rulebook.kinds.iter().filter(|kind| self.program.units.iter().any(|unit| unit.kind == kind.name)).collect()
    }

    /// Those of which a squad can have several.
    pub fn troop_kinds(&self) -> Vec<&'a Kind> {
        self.own_kinds().into_iter().filter(|kind| !kind.captain).collect()
    }

    pub fn groups(&self) -> Vec<Who> {
        let kinds = if self.has_groups { self.troop_kinds() } else { Vec::new() };
        let phases = Phase::ALL
            .iter()
            .filter(|&&phase| kinds.iter().any(|kind| kind.phase == Some(phase)))
            .map(|&phase| Who::Phase(phase));
        phases
            .chain(kinds.iter().flat_map(|kind| [Who::All(kind.name.clone()), Who::Next(kind.name.clone())]))
            .collect()
    }

    pub fn whos(&self) -> Vec<Who> {
        self.units().into_iter().map(|unit| Who::Unit(unit.to_owned())).chain(self.groups()).collect()
    }

    /// The kinds that an order may go to, and whether it must suit them all.
    fn kinds_of(&self, who: &Who) -> (Vec<&'a Kind>, bool) {
        match who {
            Who::Unit(unit) if unit == GIVEN_UNIT => {
                let handed =
                    self.routine.map(|routine| check::handed_kinds(self.program, routine.id)).unwrap_or_default();
                if handed.is_empty() {
                    (self.own_kinds(), false)
                } else {
                    (handed.into_iter().filter_map(|kind| self.rulebook.kind(kind)).collect(), true)
                }
            }
            Who::Unit(unit) => (Vec::from_iter(self.program.kind_of(unit, self.rulebook)), true),
            Who::Next(kind) | Who::All(kind) => (Vec::from_iter(self.rulebook.kind(kind)), true),
            Who::Phase(_) => (Vec::new(), true),
        }
    }

    pub fn actions(&self, who: &Who) -> Vec<&'a Action> {
        let (kinds, must_suit_all) = self.kinds_of(who);
        let mut seen = HashSet::new();
        let suits =
            |action: &&Action| !must_suit_all || kinds.iter().all(|kind| kind.action(Some(&action.name)).is_some());
        kinds.iter().flat_map(|kind| &kind.actions).filter(suits).filter(|action| seen.insert(&action.name)).collect()
    }

    pub fn ways(&self, who: &Who, action: Option<&str>) -> Vec<Toward> {
        let (kinds, must_suit_all) = self.kinds_of(who);
        let takes = |toward: &Toward| {
            let mut each =
                kinds.iter().filter_map(|kind| kind.action(action)).map(|action| action.does.ways().contains(toward));
            if must_suit_all { !kinds.is_empty() && each.all(|takes| takes) } else { each.any(|takes| takes) }
        };
        let mut ways: Vec<Toward> = Toward::ALL.iter().copied().filter(takes).collect();
        if self.usual_way(who, action) != Toward::Ahead {
            ways.retain(|&way| way != Toward::Ahead);
        }
        ways
    }

    /// Where an order goes that names no aim. A spin then swings to the right.
    pub fn usual_way(&self, who: &Who, action: Option<&str>) -> Toward {
        let (kinds, _) = self.kinds_of(who);
        let mut actions = kinds.iter().filter_map(|kind| kind.action(action)).peekable();
        let spins = actions.peek().is_some() && actions.all(|action| action.does == Does::Spin);
        if spins { Toward::Right } else { Toward::Ahead }
    }

    /// Without an action or an aim that its units do not have.
    pub fn fitted(&self, mut order: Order) -> Order {
        let Some(who) = &order.who else { return order };
        order.action.take_if(|name| self.actions(who).iter().all(|action| action.name != *name));
        order.toward.take_if(|toward| !self.ways(who, order.action.as_deref()).contains(toward));
        order
    }

    /// Those that do not lead back to the routine being edited.
    pub fn callable(&self) -> Vec<&'a Routine> {
        let callers = self.routine.map(|routine| self.program.callers_of(routine.id)).unwrap_or_default();
        let mut routines: Vec<&Routine> =
            self.program.routines.iter().filter(|routine| !callers.contains(&routine.id)).collect();
        routines.sort_by_key(|routine| routine.command);
        routines
    }

    pub fn call(&self, routine: &Routine) -> Call {
        let shoots = |unit: &&str| {
            self.program
                .kind_of(unit, self.rulebook)
                .is_some_and(|kind| !kind.captain && kind.actions.iter().any(|action| action.does.shoots()))
        };
        let mut call = Call::to(&routine.name);
        if routine.takes_a_unit() {
            let units = self.units();
            call.with = units.iter().copied().find(shoots).or(units.first().copied()).map(str::to_owned);
        }
        call
    }

    /// Each way to call the routine: with each unit and each kind, if it takes one.
    pub fn calls(&self, routine: &Routine) -> Vec<Call> {
        let call = Call::to(&routine.name);
        if !routine.takes_a_unit() {
            return vec![call];
        }
        let with_one = self.units().into_iter().map(|unit| Call { with: Some(unit.to_owned()), ..call.clone() });
        let with_each =
            self.troop_kinds().into_iter().map(|kind| Call { each: Some(kind.name.clone()), ..call.clone() });
        with_one.chain(with_each).collect()
    }

    /// Those of the routine being edited come first.
    pub fn orders(&self) -> Vec<(&'a Routine, &'a Tile)> {
        let mut orders: Vec<_> = self.program.tiles().filter(|(_, tile)| tile.order().is_some()).collect();
        orders.sort_by_key(|(routine, _)| Some(routine.id) != self.routine.map(|own| own.id));
        orders
    }

    /// Every action and aim. The first action and the usual way go unnamed.
    fn orders_to(&self, who: &Who) -> Vec<Order> {
        let (kinds, _) = self.kinds_of(who);
        let is_given = matches!(who, Who::Unit(unit) if unit == GIVEN_UNIT);
        let first = if is_given { None } else { kinds.first().and_then(|kind| kind.actions.first()) };
        let mut actions: Vec<Option<String>> = vec![None];
        for action in self.actions(who) {
            if first.is_none_or(|first| first.name != action.name) {
                actions.push(Some(action.name.clone()));
            }
        }
        let mut orders = Vec::new();
        for action in actions {
            let unaimed = Order { action, ..Order::to(who.clone()) };
            orders.push(unaimed.clone());
            for toward in self.ways(who, unaimed.action.as_deref()) {
                if toward != self.usual_way(who, unaimed.action.as_deref()) {
                    orders.push(Order { toward: Some(toward), ..unaimed.clone() });
                }
            }
        }
        orders
    }

    /// Every tile but an If.
    pub fn tiles(&self) -> Vec<TileKind> {
        let mut tiles: Vec<TileKind> =
            self.whos().iter().flat_map(|who| self.orders_to(who)).map(TileKind::Act).collect();
        tiles.extend([TileKind::Pass, TileKind::Return]);
        for routine in self.callable() {
            tiles.extend(self.calls(routine).into_iter().map(TileKind::Call));
        }
        let variables = self.program.variables.iter().take(MOST_VARIABLES);
        for variable in variables.map(|variable| Some(variable.name.clone())).chain([None]) {
            let change = |value: Number| Change { variable: variable.clone(), value: Some(value) };
            tiles.extend([0, 1].map(|value| TileKind::Set(change(Number::Constant(value)))));
            let amounts = [Number::Constant(1), Number::Constant(-1), Number::Tally(Tally::Kills)];
            tiles.extend(amounts.map(|value| TileKind::Add(change(value))));
        }
        for formation in &self.program.formations {
            tiles.push(TileKind::Formation(Some(formation.letter.to_string())));
        }
        tiles.extend(Rotation::ALL.iter().map(|&way| TileKind::Turn(Some(way))));
        tiles.push(TileKind::Call(Call::default()));
        tiles
    }

    /// What the palette's button for a sort of tile adds, ready to play as it is.
    pub fn starter(&self, sort: TileSort, may_add_formation: bool) -> Offer {
        let change = |value: i64| Change {
            variable: self.program.variables.first().map(|variable| variable.name.clone()),
            value: Some(Number::Constant(value)),
        };
        Offer::Tile(match sort {
            TileSort::If => return Offer::when(ConditionKind::Succeeded(None).into()),
            TileSort::Act => TileKind::Act(Order::default()),
            TileSort::Call => {
                let part = self.callable().into_iter().find(|routine| !routine.command);
                TileKind::Call(part.map(|routine| self.call(routine)).unwrap_or_default())
            }
            TileSort::Pass => TileKind::Pass,
            TileSort::Set => TileKind::Set(change(0)),
            TileSort::Add => TileKind::Add(change(1)),
            TileSort::Return => TileKind::Return,
            TileSort::Formation => {
                let formation = match self.program.formations.as_slice() {
                    [_, second, ..] => Some(second),
                    [only] if !may_add_formation => Some(only),
                    _ => None,
                };
                TileKind::Formation(formation.map(|formation| formation.letter.to_string()))
            }
            TileSort::Turn => TileKind::Turn(Some(Rotation::Right)),
        })
    }
}

/// The rule behind a tile, for tooltips.
pub fn rule(tile: &TileKind, kind: Option<&Kind>) -> String {
    if let TileKind::Act(order) = tile {
        match (kind.and_then(|kind| kind.action(order.action.as_deref())), &order.who) {
            (Some(action), _) if action.does == Does::Step => return action.rule(),
            (Some(action), _) => return format!("{} A unit acts once a round.", action.rule()),
            (None, Some(Who::Unit(_))) => {
                return "An order to the unit that this routine is handed by its call.".to_owned();
            }
            (None, _) => {}
        }
    }
    tile.sort().description().help.to_owned()
}
