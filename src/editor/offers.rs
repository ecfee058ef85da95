//! Everything that would be valid to add here. Pickers, the palette and quick insert all draw on this.

use std::collections::HashSet;

use crate::problem::Result;
use crate::program::edit::Gap;
use crate::program::{
    Branch, Call, Change, ConditionKind, GIVEN_UNIT, Letter, Number, Order, Program, Relation, Rotation, Routine,
    RoutineId, Sight, Status, Subject, Tally, TileId, TileKind, UnitNumber, Who, check,
};
use crate::rulebook::{Action, Does, Kind, Phase, Rulebook, Toward};
use crate::words::Keyword;

#[derive(Clone, Debug)]
pub enum Sensor {
    Plain(ConditionKind),
    /// The order gets a label only once this is chosen.
    Succeeded(TileId),
}

#[derive(Clone, Debug)]
pub enum Offer {
    /// A call, Set, Add or Form with nothing chosen makes the routine, variable or formation that it needs.
    Tile(TileKind),
    If(Sensor),
}

impl Sensor {
    pub fn make(self, program: &mut Program) -> Result<ConditionKind> {
        match self {
            Self::Plain(kind) => Ok(kind),
            Self::Succeeded(order) => Ok(ConditionKind::Succeeded(Some(program.label_for(order)?))),
        }
    }
}

impl Offer {
    pub fn make(self, program: &mut Program) -> Result<TileKind> {
        let mut kind = match self {
            Self::Tile(kind) => kind,
            Self::If(sensor) => TileKind::If(Branch::on(sensor.make(program)?, Vec::new())),
        };
        match &mut kind {
            TileKind::Call(Call { routine: routine @ None, .. }) => {
                *routine = Some(program.add_routine(Routine::new("Routine", false, Vec::new())).name.clone())
            }
            TileKind::Set(Change { variable: variable @ None, .. })
            | TileKind::Add(Change { variable: variable @ None, .. }) => {
                *variable = Some(program.add_variable("count")?)
            }
            TileKind::Formation(letter @ None) => {
                let free = Letter::ALL
                    .iter()
                    .copied()
                    .find(|&letter| program.formation(letter).is_none())
                    .unwrap_or(Letter::B);
                program.add_formation(free);
                *letter = Some(free.to_string());
            }
            _ => {}
        }
        Ok(kind)
    }

    /// As it would look, near enough for a ghost or an icon.
    pub fn likeness(&self) -> TileKind {
        match self {
            Self::Tile(kind) => kind.clone(),
            Self::If(Sensor::Plain(sensor)) => TileKind::If(Branch::on(sensor.clone(), Vec::new())),
            Self::If(Sensor::Succeeded(_)) => TileKind::If(Branch::on(ConditionKind::Succeeded(None), Vec::new())),
        }
    }
}

impl crate::editor::Editor {
    /// A new If leaves the caret in its then arm.
    pub fn insert(&mut self, gap: Option<Gap>, offer: Offer) {
        let Some(gap) = gap.or_else(|| self.insertion_point()) else {
            self.refusal = Some(crate::problem::Error::new("Add a routine first: tiles go into one."));
            return;
        };
        let (is_if, revision) = (matches!(offer, Offer::If(_)), self.revision());
        self.edit_tiles("Add a tile", |program| {
            offer.make(program).and_then(|kind| program.insert(gap, vec![kind.into()]))
        });
        if let Some(tile) = self.only_tile().filter(|_| is_if && self.revision() != revision) {
            self.focus.caret =
                Some(Gap { list: crate::program::edit::TileList::Arm(tile, crate::program::Arm::Then), index: 0 });
        }
    }
}

pub struct Offers<'a> {
    pub program: &'a Program,
    pub rulebook: &'a Rulebook,
    routine: Option<&'a Routine>,
}

impl<'a> Offers<'a> {
    pub fn new(program: &'a Program, rulebook: &'a Rulebook, routine: Option<RoutineId>) -> Self {
        Self { program, rulebook, routine: routine.and_then(|id| program.routine(id)) }
    }

    /// With `@` last, in a routine that can be handed a unit.
    pub fn units(&self) -> Vec<&'a str> {
        let given = self.routine.is_some_and(|routine| !routine.command).then_some(GIVEN_UNIT);
        self.program.units.iter().take(25).map(|unit| unit.name.as_str()).chain(given).collect()
    }

    pub fn own_kinds(&self) -> Vec<&'a Kind> {
        self.rulebook.kinds.iter().filter(|kind| self.program.units.iter().any(|unit| unit.kind == kind.name)).collect()
    }

    pub fn groups(&self) -> Vec<Who> {
        let kinds: Vec<&Kind> = self.own_kinds().into_iter().filter(|kind| !kind.captain).collect();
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
        Toward::ALL.iter().copied().filter(takes).collect()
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
        let unit = || self.units().into_iter().find(shoots).or(self.units().first().copied()).map(str::to_owned);
        Call { routine: Some(routine.name.clone()), with: routine.takes_a_unit().then(unit).flatten() }
    }

    pub fn numbers(&self) -> Vec<Number> {
        let variables =
            self.program.variables.iter().take(64).map(|variable| Number::Variable(Some(variable.name.clone())));
        let of_units = self
            .units()
            .into_iter()
            .flat_map(|unit| UnitNumber::ALL.iter().map(move |&number| Number::OfUnit(number, Some(unit.to_owned()))));
        let enemies = self.rulebook.kind_names().map(|kind| Number::EnemiesOf(Some(kind.to_owned())));
        variables.chain(Tally::ALL.iter().map(|&tally| Number::Tally(tally))).chain(of_units).chain(enemies).collect()
    }

    pub fn subjects(&self) -> Vec<Subject> {
        let any = self.own_kinds().into_iter().filter(|kind| !kind.captain).map(|kind| Subject::Any(kind.name.clone()));
        self.units().into_iter().map(|unit| Subject::Unit(unit.to_owned())).chain(any).collect()
    }

    /// Those of the routine being edited come first.
    pub fn orders(&self) -> Vec<(&'a Routine, &'a crate::program::Tile)> {
        let mut orders: Vec<_> = self.program.tiles().filter(|(_, tile)| tile.order().is_some()).collect();
        orders.sort_by_key(|(routine, _)| Some(routine.id) != self.routine.map(|own| own.id));
        orders
    }

    pub fn sensors(&self) -> Vec<Sensor> {
        let mut plain = vec![ConditionKind::Succeeded(None), ConditionKind::Flanking];
        for subject in self.subjects() {
            plain.extend(Status::ALL.iter().map(|&status| ConditionKind::Is {
                status,
                subject: Some(subject.clone()),
                action: None,
            }));
        }
        for kind in std::iter::once(None).chain(self.rulebook.kind_names().take(40).map(Some)) {
            let sight = |unit: &str, toward: Toward| Sight {
                unit: Some(unit.to_owned()),
                toward: (toward != Toward::Ahead).then_some(toward),
                kind: kind.map(str::to_owned),
            };
            plain.extend(self.units().into_iter().flat_map(|unit| {
                [Toward::Ahead, Toward::Left, Toward::Right].map(|toward| ConditionKind::Sees(sight(unit, toward)))
            }));
        }
        plain.extend(self.numbers().into_iter().flat_map(|number| {
            Relation::ALL.iter().map(move |&relation| {
                ConditionKind::Compare(Some(number.clone()), Some(relation), Some(Number::Constant(1)))
            })
        }));
        let mut sensors: Vec<Sensor> = plain.into_iter().map(Sensor::Plain).collect();
        sensors.splice(1..1, self.orders().into_iter().take(200).map(|(_, tile)| Sensor::Succeeded(tile.id)));
        sensors
    }

    fn all_orders(&self) -> Vec<TileKind> {
        let mut orders = Vec::new();
        for who in self.whos() {
            let first = self
                .kinds_of(&who)
                .0
                .first()
                .and_then(|kind| kind.actions.first())
                .filter(|_| who != Who::Unit(GIVEN_UNIT.to_owned()));
            let named = self
                .actions(&who)
                .into_iter()
                .filter(|action| first.is_none_or(|first| first.name != action.name))
                .map(|action| Some(action.name.clone()));
            for action in std::iter::once(None).chain(named) {
                let aims =
                    self.ways(&who, action.as_deref()).into_iter().filter(|&toward| toward != Toward::Ahead).map(Some);
                orders.extend(
                    std::iter::once(None).chain(aims).map(|toward| {
                        TileKind::Act(Order { action: action.clone(), toward, ..Order::to(who.clone()) })
                    }),
                );
            }
        }
        orders
    }

    /// For quick insert.
    pub fn tiles(&self) -> Vec<Offer> {
        let mut tiles = self.all_orders();
        tiles.push(TileKind::Pass);
        for routine in self.callable() {
            let units = if routine.takes_a_unit() { self.units().into_iter().map(Some).collect() } else { vec![None] };
            tiles.extend(units.into_iter().map(|unit| {
                TileKind::Call(Call { routine: Some(routine.name.clone()), with: unit.map(str::to_owned) })
            }));
        }
        for variable in self.program.variables.iter().take(64).map(|variable| Some(variable.name.clone())).chain([None])
        {
            let change = |value: Number| Change { variable: variable.clone(), value: Some(value) };
            tiles.extend([0, 1].map(|value| TileKind::Set(change(Number::Constant(value)))));
            tiles.extend(
                [Number::Constant(1), Number::Constant(-1), Number::Tally(Tally::Kills)]
                    .map(|value| TileKind::Add(change(value))),
            );
        }
        tiles.extend(
            self.program.formations.iter().map(|formation| TileKind::Formation(Some(formation.letter.to_string()))),
        );
        tiles.extend(Rotation::ALL.iter().map(|&way| TileKind::Turn(Some(way))));
        tiles.push(TileKind::Call(Call::default()));
        tiles.into_iter().map(Offer::Tile).chain(self.sensors().into_iter().map(Offer::If)).collect()
    }

    /// What each palette button adds, ready to play as it is.
    pub fn palette_logic(&self) -> [Offer; 5] {
        let change = |value: i64| Change {
            variable: self.program.variables.first().map(|variable| variable.name.clone()),
            value: Some(Number::Constant(value)),
        };
        let call = self
            .callable()
            .into_iter()
            .find(|routine| !routine.command)
            .map(|routine| self.call(routine))
            .unwrap_or_default();
        let [call, pass, set, add] =
            [TileKind::Call(call), TileKind::Pass, TileKind::Set(change(0)), TileKind::Add(change(1))].map(Offer::Tile);
        [Offer::If(Sensor::Plain(ConditionKind::Succeeded(None))), call, pass, set, add]
    }

    pub fn palette_endings(&self, may_add_formation: bool) -> [Offer; 2] {
        let formations = &self.program.formations;
        let letter = formations
            .get(1)
            .or(formations.first().filter(|_| !may_add_formation))
            .map(|formation| formation.letter.to_string());
        [TileKind::Formation(letter), TileKind::Turn(Some(Rotation::Right))].map(Offer::Tile)
    }
}

/// The rule behind a tile, for tooltips.
pub fn rule(tile: &TileKind, kind: Option<&Kind>) -> String {
    let text = match tile {
        TileKind::Act(order) => match (kind.and_then(|kind| kind.action(order.action.as_deref())), &order.who) {
            (Some(action), _) if action.does == Does::Step => return action.rule(),
            (Some(action), _) => return format!("{} A unit acts once a round.", action.rule()),
            (None, Some(Who::Unit(_))) => "An order to the unit that this routine is handed by its call.",
            (None, _) => {
                "One order to several units, who act in the same beat in board order, up to the rulebook's group limit."
            }
        },
        TileKind::Pass => "Does nothing for one beat. Use it to time later orders against the enemy's queue.",
        TileKind::Formation(_) => {
            "Moves the squad to a formation, which it keeps in later rounds. No order may follow it."
        }
        TileKind::Turn(_) => {
            "Turns the whole squad a quarter, and it stays so in later rounds. No order may follow it."
        }
        TileKind::If(_) => {
            "Plays one arm and skips the other. It takes no time, and skipped tiles take none either, so later tiles come sooner."
        }
        TileKind::Call(_) => {
            "Plays another routine's tiles as if they stood here. It can hand that routine a unit, which its tiles call @."
        }
        TileKind::Set(_) => "Gives a variable a new value. It takes no time. Variables last from round to round.",
        TileKind::Add(_) => "Adds to a variable. It takes no time. Variables last from round to round.",
    };
    text.to_owned()
}
