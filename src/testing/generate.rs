//! Valid programs and battles from a seed, with every sort of tile, condition, number and rule.

use std::sync::Arc;

use crate::battle::{Army, Battle};
use crate::chance::Dice;
use crate::formats::builtin;
use crate::program::*;
use crate::rulebook::Rulebook;
use crate::words::Keyword;

const VARIABLES: [&str; 2] = ["x", "y"];

pub struct Generator {
    pub dice: Dice,
    program: Program,
    labels: Vec<String>,
    /// Whether the routine being made is handed a unit.
    given: bool,
}

impl Generator {
    pub fn new(seed: u64) -> Self {
        Self { dice: Dice::new(seed), program: Program::default(), labels: Vec::new(), given: false }
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.dice.index(choices.len())].clone()
    }

    fn keyword<K: Keyword>(&mut self) -> K {
        self.pick(K::ALL)
    }

    pub fn battle(&mut self) -> Battle {
        let armies = [Army::new(self.program()), Army::new(self.program())];
        let battle = Battle::new(armies, builtin::classic().clone().into());
        Battle {
            from: self.keyword(),
            rolls: self.keyword(),
            rounds: self.dice.between(1, 4) as u32,
            seed: self.dice.seed(),
            ..battle
        }
    }

    /// As [`Self::battle`], with the classic kinds under a random choice of the arena's rules.
    pub fn arena_battle(&mut self) -> Battle {
        let rulebook = Rulebook {
            beats: self.pick(&[None, Some(2), Some(4)]),
            drift: self.pick(&[0, 1, 2]),
            exposed: self.pick(&[0, 100]),
            group_limit: self.pick(&[Some(1), Some(3)]),
            ..Rulebook::clone(builtin::classic())
        };
        Battle { rulebook: Arc::new(rulebook).into(), ..self.battle() }
    }

    pub fn program(&mut self) -> Program {
        let kinds = &builtin::classic().kinds;
        let units: Vec<Unit> = (0..self.dice.between(2, 12))
            .map(|index| Unit {
                name: format!("U{index}"),
                kind: if index == 0 { "captain".to_owned() } else { self.pick(&kinds[1..]).name },
            })
            .collect();
        let formations = [Letter::A, Letter::B].map(|letter| {
            let mut squares: Vec<Square> = Square::all().collect();
            self.dice.shuffle(&mut squares);
            Formation { letter, squares: units.iter().map(|unit| unit.name.clone()).zip(squares).collect() }
        });
        let variables = VARIABLES.map(|name| Variable { name: name.to_owned(), start: self.dice.between(-2, 2) });
        self.program = Program {
            name: "Generated".to_owned(),
            units,
            formations: formations.into(),
            variables: variables.into(),
            ..Program::default()
        };
        self.labels.clear();
        for name in ["Inner", "Outer", "Main"] {
            self.given = name != "Main";
            let mut tiles = self.tiles(if self.given { 3 } else { 9 }, 2);
            if !self.given && self.dice.percent(50) {
                let endings = [TileKind::Formation(Some("B".to_owned())), TileKind::Turn(Some(self.keyword()))];
                tiles.push(self.pick(&endings).into());
            }
            self.program.routines.insert(0, Routine::new(name, !self.given, tiles));
        }
        self.program.clone()
    }

    fn tiles(&mut self, most: i64, depth: u32) -> Vec<Tile> {
        (0..self.dice.between(most / 3, most))
            .map(|_| Tile { disabled: self.dice.percent(4), ..self.tile(depth).into() })
            .collect()
    }

    fn tile(&mut self, depth: u32) -> TileKind {
        let change = Change { variable: Some(self.pick(&VARIABLES).to_owned()), value: Some(self.number()) };
        match self.dice.below(15) {
            0 => TileKind::Pass,
            1 => TileKind::Set(change),
            2 => TileKind::Add(change),
            3..=5 if depth > 0 => TileKind::If(Branch {
                test: self.condition(2),
                then: self.tiles(3, depth - 1),
                otherwise: self.tiles(2, depth - 1),
                loose: Vec::new(),
            }),
            6 | 7 if !self.program.routines.is_empty() => {
                let callee = self.dice.index(self.program.routines.len());
                let mut call = Call::to(&self.program.routines[callee].name);
                let kind = self.any_unit().kind;
                // With more of a kind, the calls could pass the limit on tiles.
                if self.dice.percent(25) && self.program.units_of_kind(&kind).count() <= 2 {
                    call.each = Some(kind);
                } else {
                    call.with = Some(self.unit());
                }
                TileKind::Call(call)
            }
            8 if depth < 2 => TileKind::Return,
            _ => TileKind::Act(self.order()),
        }
    }

    fn any_unit(&mut self) -> Unit {
        self.program.units[self.dice.index(self.program.units.len())].clone()
    }

    fn unit(&mut self) -> String {
        if self.given && self.dice.percent(50) { GIVEN_UNIT.to_owned() } else { self.any_unit().name }
    }

    fn order(&mut self) -> Order {
        let unit = self.any_unit();
        let actions = &builtin::classic().kind(&unit.kind).unwrap().actions;
        let action = if self.dice.percent(60) { actions[0].clone() } else { self.pick(actions) };
        let aimed =
            Order { action: Some(action.name), toward: Some(self.pick(action.does.ways())), ..Order::default() };
        let label = self.dice.percent(30).then(|| format!("L{}", self.labels.len()));
        self.labels.extend(label.clone());
        let order = match self.dice.below(8) {
            0 => Order::to(Who::Phase(self.keyword())),
            1 => Order { who: Some(Who::All(unit.kind)), ..aimed },
            2 => Order { who: Some(Who::Next(unit.kind)), ..aimed },
            3 => Order::to(Who::Unit(self.unit())),
            _ => Order { who: Some(Who::Unit(unit.name)), ..aimed },
        };
        Order { label, ..order }
    }

    pub fn condition(&mut self, depth: u32) -> Condition {
        let kind = match self.dice.below(11) {
            0 => ConditionKind::Succeeded(None),
            1 if !self.labels.is_empty() => ConditionKind::Succeeded(Some(self.pick(&self.labels.clone()))),
            2..=5 => self.sensor().into(),
            6 if depth > 0 => ConditionKind::And(vec![self.condition(depth - 1), self.condition(depth - 1)]),
            7 if depth > 0 => ConditionKind::Or(vec![self.condition(depth - 1), self.condition(depth - 1)]),
            8 if depth > 0 => ConditionKind::Not(Box::new(self.condition(depth - 1))),
            _ => ConditionKind::Compare(Some(self.number()), Some(self.keyword()), Some(self.number())),
        };
        kind.into()
    }

    fn sensor(&mut self) -> SensorQuery {
        let mut query = SensorQuery::new(self.keyword());
        for field in query.sort.description().fields {
            let is_chosen = self.dice.percent(40);
            match field {
                SensorField::UnitOrAny if is_chosen => query.subject = Some(Subject::Any(self.any_unit().kind)),
                SensorField::Unit | SensorField::UnitOrAny => query.subject = Some(Subject::Unit(self.unit())),
                SensorField::Action | SensorField::Spell if is_chosen => {
                    let Some(kind) = query.unit().and_then(|unit| self.program.kind_of(unit, builtin::classic()))
                    else {
                        continue;
                    };
                    let action = self.pick(&kind.actions);
                    if query.sort.takes(SensorField::Aim) {
                        query.toward = Some(self.pick(action.does.ways()));
                    }
                    query.action = Some(action.name);
                }
                SensorField::Lane => query.toward = Some(self.pick(&LOOKING_WAYS)),
                SensorField::EnemyKind if is_chosen => query.enemy_kind = Some(self.any_unit().kind),
                SensorField::EnemyState if is_chosen => query.enemy_state = Some(self.keyword()),
                _ => {}
            }
        }
        query
    }

    fn number(&mut self) -> Number {
        match self.dice.below(5) {
            0 => Number::Constant(self.dice.between(-3, 12)),
            1 => Number::Tally(self.keyword()),
            2 => Number::Variable(Some(self.pick(&VARIABLES).to_owned())),
            3 => Number::EnemiesOf(Some(self.any_unit().kind)),
            _ => {
                let number: UnitNumber = self.keyword();
                let toward = (number.looks() && self.dice.percent(50)).then(|| self.pick(&LOOKING_WAYS));
                Number::OfUnit(number, Some(self.unit()), toward)
            }
        }
    }
}
