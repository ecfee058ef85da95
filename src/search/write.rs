//! Writes a design out as a program.

use super::design::{Addressee, Clue, Design, Effect, Inquiry, Recruit, Rule};
use crate::program::{
    Branch, Call, Change, Condition, ConditionKind, Formation, LOOKING_WAYS, Letter, Name, Number, Order, Program,
    Relation, Routine, SensorQuery, SensorSort, Tally, Tile, TileKind, Unit, UnitNumber, Variable, Who, walk,
};
use crate::rulebook::{Does, Kind, LinkedRulebook, Rulebook, Toward};
use crate::words::{capitalised, spaced};

const LETTERS: [Letter; 2] = [Letter::A, Letter::B];
const COUNTER: &str = "count";
const CHOOSER: &str = "Choose";
/// How often a design that starts over does so in a round that has no cap.
const UNCAPPED_CHOICES: u8 = 6;

impl Design {
    /// It passes its checks, unless it has too many tiles.
    pub fn program(&self, name: &str, linked: &LinkedRulebook) -> Program {
        let rulebook = &*linked.rulebook;
        let writer = DesignWriter { design: self, rulebook, names: self.unit_names(rulebook) };
        let mut tiles: Vec<Tile> = Vec::new();
        for (index, rule) in self.rules.iter().enumerate() {
            writer.write_rule(rule, index + 1 == self.rules.len(), &mut tiles);
        }
        let uses_counter = walk(&tiles).any(|tile| tile.mentions(Name::Variable, COUNTER));
        let changes_formation = self.rules.iter().any(|rule| matches!(rule.effect, Effect::Form(_)));
        let units = self.recruits.iter().zip(&writer.names);
        Program {
            name: name.to_owned(),
            rulebook: Some(linked.clone()),
            units: units
                .map(|(recruit, name)| Unit { name: name.clone(), kind: writer.kind(recruit).name.clone() })
                .collect(),
            formations: (0..=usize::from(changes_formation)).map(|index| writer.formation(index)).collect(),
            variables: if uses_counter { vec![Variable { name: COUNTER.to_owned(), start: 0 }] } else { Vec::new() },
            routines: writer.routines(tiles),
            ..Program::default()
        }
    }

    /// `Archer`, `Archer 2`
    fn unit_names(&self, rulebook: &Rulebook) -> Vec<String> {
        let mut names = Vec::new();
        for (index, recruit) in self.recruits.iter().enumerate() {
            let stem = capitalised(&spaced(&rulebook.kinds[recruit.kind].name));
            let earlier = self.recruits[..index].iter().filter(|other| other.kind == recruit.kind).count();
            names.push(if earlier == 0 { stem } else { format!("{stem} {}", earlier + 1) });
        }
        names
    }

    /// An ending must be the last timed tile of its round, which a routine that is called again cannot promise.
    fn repeats(&self) -> bool {
        self.starts_over && !self.rules.iter().any(|rule| matches!(rule.effect, Effect::Form(_) | Effect::Turn(_)))
    }
}

struct DesignWriter<'a> {
    design: &'a Design,
    rulebook: &'a Rulebook,
    /// One for each recruit.
    names: Vec<String>,
}

/// Whom a rule's clues are about.
#[derive(Clone, Copy)]
struct Viewpoint<'a> {
    unit: &'a str,
    toward: Option<Toward>,
}

impl DesignWriter<'_> {
    fn kind(&self, recruit: &Recruit) -> &Kind {
        &self.rulebook.kinds[recruit.kind]
    }

    /// The captain's, if nobody has the tag.
    fn name(&self, tag: u8) -> &str {
        &self.names[self.design.recruits.iter().position(|recruit| recruit.tag == tag).unwrap_or(0)]
    }

    /// From 1, in the first formation.
    fn lane_of(&self, unit: &str) -> i32 {
        let index = self.names.iter().position(|name| name == unit).unwrap_or(0);
        self.design.recruits[index].squares[0].lane() + 1
    }

    fn formation(&self, index: usize) -> Formation {
        let squares = self.design.recruits.iter().map(|recruit| recruit.squares[index]);
        Formation { letter: LETTERS[index], squares: self.names.iter().cloned().zip(squares).collect() }
    }

    fn routines(&self, tiles: Vec<Tile>) -> Vec<Routine> {
        if !self.design.repeats() {
            return vec![Routine::new("Main", true, tiles)];
        }
        let beats = self.rulebook.beats.unwrap_or(UNCAPPED_CHOICES);
        let calls = (0..beats).map(|_| TileKind::Call(Call::to(CHOOSER)).into()).collect();
        vec![Routine::new("Main", true, calls), Routine::new(CHOOSER, false, tiles)]
    }

    fn write_rule(&self, rule: &Rule, is_last: bool, tiles: &mut Vec<Tile>) {
        let change = |value: i64| Change { variable: Some(COUNTER.to_owned()), value: Some(Number::Constant(value)) };
        let tile = match rule.effect {
            Effect::Order { to, action, toward } => return self.write_orders(rule, to, action, toward, tiles),
            Effect::Pass => TileKind::Pass,
            Effect::Return => TileKind::Return,
            Effect::Form(index) => TileKind::Formation(Some(LETTERS[index].to_string())),
            Effect::Turn(way) => TileKind::Turn(Some(way)),
            Effect::SetCounter(value) => TileKind::Set(change(value)),
            Effect::AddToCounter(value) => TileKind::Add(change(value)),
        };
        let is_ending = matches!(tile, TileKind::Formation(_) | TileKind::Turn(_));
        let returns = (is_ending && !is_last) || (tile.takes_a_beat() && self.design.repeats());
        let tests = self.tests(rule, Viewpoint { unit: &self.names[0], toward: None });
        write_if(tests, tile, returns, tiles);
    }

    fn write_orders(&self, rule: &Rule, to: Addressee, action: usize, toward: Option<Toward>, tiles: &mut Vec<Tile>) {
        let kind_name = |kind: usize| self.rulebook.kinds[kind].name.clone();
        let to_unit = |recruit: &Recruit| (Who::Unit(self.name(recruit.tag).to_owned()), recruit.kind);
        let recruits = &self.design.recruits;
        let addressed: Vec<(Who, usize)> = match to {
            Addressee::Phase(phase) => return self.write_order(rule, Order::to(Who::Phase(phase)), None, tiles),
            Addressee::Next(kind) => vec![(Who::Next(kind_name(kind)), kind)],
            Addressee::All(kind) => vec![(Who::All(kind_name(kind)), kind)],
            Addressee::Recruit(tag) => Vec::from_iter(self.design.recruit(tag).map(to_unit)),
            Addressee::Each(kind) => recruits.iter().filter(|recruit| recruit.kind == kind).map(to_unit).collect(),
            Addressee::EachStriker => {
                let hitters = self.design.hardest_hitters_first(self.rulebook);
                hitters.iter().filter(|recruit| self.kind(recruit).actions[0].does.strikes()).map(to_unit).collect()
            }
        };
        for (who, kind) in addressed {
            let Some(chosen) = self.rulebook.kinds[kind].actions.get(action) else { continue };
            let name = (action > 0).then(|| chosen.name.clone());
            for way in ways_tried(chosen.does, toward) {
                let named_way = (way != Toward::Ahead).then_some(way);
                let order = Order { action: name.clone(), toward: named_way, ..Order::to(who.clone()) };
                let looks = if chosen.does.shoots() { named_way } else { None };
                self.write_order(rule, order, looks, tiles);
            }
        }
    }

    fn write_order(&self, rule: &Rule, order: Order, looks: Option<Toward>, tiles: &mut Vec<Tile>) {
        let unit = if let Some(Who::Unit(unit)) = &order.who { unit } else { &self.names[0] };
        let mut tests = self.tests(rule, Viewpoint { unit, toward: looks });
        if rule.is_guarded {
            tests.extend(order.guard().map(|guard| Condition::from(ConditionKind::Sensor(guard))));
        }
        write_if(tests, TileKind::Act(order), self.design.repeats(), tiles);
    }

    fn tests(&self, rule: &Rule, viewpoint: Viewpoint) -> Vec<Condition> {
        let test = |clue: &Clue| {
            let asked = Condition::from(self.ask(clue.question, viewpoint));
            if clue.is_negated { ConditionKind::Not(Box::new(asked)).into() } else { asked }
        };
        rule.clues.iter().map(test).collect()
    }

    fn ask(&self, question: Inquiry, Viewpoint { unit, toward }: Viewpoint) -> ConditionKind {
        let sees = || SensorQuery { toward, ..SensorQuery::about(SensorSort::Sees, unit) };
        let compare = |number: Number, relation: Relation, value: i64| {
            ConditionKind::Compare(Some(number), Some(relation), Some(Number::Constant(value)))
        };
        match question {
            Inquiry::SeesKind(kind) => {
                SensorQuery { enemy_kind: Some(self.rulebook.kinds[kind].name.clone()), ..sees() }.into()
            }
            Inquiry::SeesState(state) => SensorQuery { enemy_state: Some(state), ..sees() }.into(),
            Inquiry::FacesCaptain => {
                let (right, _) = toward.unwrap_or_default().offset();
                compare(Number::Tally(Tally::EnemyCaptainLane), Relation::Equal, (self.lane_of(unit) + right).into())
            }
            Inquiry::Sensor(SensorSort::Sees) => sees().into(),
            Inquiry::Sensor(sort) => ConditionKind::unit_is(sort, unit),
            Inquiry::SensorOn(sort, tag) => ConditionKind::unit_is(sort, self.name(tag)),
            Inquiry::LastSucceeded => ConditionKind::Succeeded(None),
            Inquiry::OfUnit(number, relation, value) => {
                let toward = if number.looks() { toward } else { None };
                compare(Number::OfUnit(number, Some(unit.to_owned()), toward), relation, value)
            }
            Inquiry::CaptainsHealth(relation, value) => {
                compare(Number::OfUnit(UnitNumber::Health, Some(self.names[0].clone()), None), relation, value)
            }
            Inquiry::Tally(tally, relation, value) => compare(Number::Tally(tally), relation, value),
            Inquiry::Counter(relation, value) => compare(Number::Variable(Some(COUNTER.to_owned())), relation, value),
        }
    }
}

/// Ahead comes first. A spin succeeds either way or not at all, so it tries only one.
fn ways_tried(does: Does, toward: Option<Toward>) -> Vec<Toward> {
    match toward {
        Some(way) if does.ways().contains(&way) => vec![way],
        None if does.shoots() || does == Does::Shove => {
            let mut ways = LOOKING_WAYS.to_vec();
            ways.sort_by_key(|&way| way != Toward::Ahead);
            ways
        }
        _ => vec![Toward::Ahead],
    }
}

/// Writes `tile`, in an If unless there is nothing to test.
fn write_if(mut tests: Vec<Condition>, tile: TileKind, returns: bool, tiles: &mut Vec<Tile>) {
    let mut then: Vec<Tile> = vec![tile.into()];
    if returns {
        then.push(TileKind::Return.into());
    }
    let test = match tests.len() {
        0 => return tiles.append(&mut then),
        1 => tests.remove(0),
        _ => ConditionKind::And(tests).into(),
    };
    tiles.push(TileKind::If(Branch::on(test, then)).into());
}
