//! Turns a checked program's command into a [`Script`].
//!
//! A name that stands for nothing compiles to `None`; after a check that cannot happen, but a
//! preview may ask about any tile.

use std::collections::HashMap;

use super::script::{
    ANSWERS, CallFrame, CompiledAction, CompiledOrder, Instruction, Op, Operand, Origin, Script, Site, Test, TestNode,
    Timed,
};
use super::{Battle, Side, UnitSet};
use crate::program::{
    self, Condition, ConditionId, ConditionKind, GIVEN_UNIT, Letter, MAX_UNITS, Number, Program, Routine, Status,
    Subject, Tile, TileKind, Who, walk_enabled,
};
use crate::rulebook::{Kind, Phase, Rulebook};
use crate::words::Keyword;

/// Gives indices for the names in one side's program.
pub(super) struct Names<'a> {
    own: &'a Program,
    enemy: &'a Program,
    rulebook: &'a Rulebook,
    labels: HashMap<&'a str, u8>,
}

impl<'a> Names<'a> {
    pub fn new(battle: &'a Battle, side: Side) -> Self {
        let own = battle.program(side);
        let labels = own
            .routines
            .iter()
            .flat_map(|routine| walk_enabled(&routine.tiles))
            .filter_map(Tile::label)
            .zip(0..=u8::MAX)
            .collect();
        Self { own, enemy: battle.program(side.other()), rulebook: battle.rules(), labels }
    }

    fn unit(&self, name: &str, given: Option<u8>) -> Option<u8> {
        if name == GIVEN_UNIT { given } else { self.own.unit_index(name).map(|index| index as u8) }
    }

    fn kind_of(&self, unit: u8) -> Option<&'a Kind> {
        self.rulebook.kind(&self.own.units.get(usize::from(unit))?.kind)
    }

    fn of_kind(program: &Program, kind: &str) -> UnitSet {
        (0..).zip(&program.units).filter(|(_, unit)| unit.kind == kind).map(|(index, _)| index).collect()
    }

    pub fn timed(&self, tile: &TileKind, given: Option<u8>) -> Option<Timed> {
        match tile {
            TileKind::Act(order) => self.order(order, given, self.rulebook.members_per_order()).map(Timed::Act),
            TileKind::Pass => Some(Timed::Pass),
            TileKind::Formation(letter) => {
                Some(Timed::Formation(self.own.formation(Letter::from_word(letter.as_deref()?)?)?.letter))
            }
            TileKind::Turn(way) => way.map(Timed::Turn),
            TileKind::If(_) | TileKind::Call(_) | TileKind::Set(_) | TileKind::Add(_) => None,
        }
    }

    fn order(&self, order: &program::Order, given: Option<u8>, group_limit: usize) -> Option<CompiledOrder> {
        let (named, limit) = match order.who.as_ref()? {
            Who::Unit(name) => (UnitSet::only(self.unit(name, given)?), 1),
            Who::Next(kind) => (Self::of_kind(self.own, kind), 1),
            Who::All(kind) => (Self::of_kind(self.own, kind), group_limit),
            Who::Phase(phase) => {
                let in_phase = |&unit: &u8| self.kind_of(unit).is_some_and(|kind| kind.phase == Some(*phase));
                ((0..self.own.units.len() as u8).filter(in_phase).collect(), group_limit)
            }
        };
        let toward = order.toward.unwrap_or_default();
        let (mut deeds, mut casters) = ([CompiledAction::UNUSED; MAX_UNITS], UnitSet::NONE);
        for unit in named.iter() {
            let kind = self.kind_of(unit)?;
            let index = kind
                .action_index(order.action.as_deref())
                .filter(|&index| kind.actions[index].does.ways().contains(&toward))?;
            deeds[usize::from(unit)] = CompiledAction::new(&kind.actions[index], index as u8);
            if kind.actions[index].mana > 0 {
                casters.add(unit);
            }
        }
        let label = order.label.as_deref().and_then(|label| self.labels.get(label)).copied();
        Some(CompiledOrder { named, casters, deeds, limit: limit.min(MAX_UNITS) as u8, toward, label })
    }

    fn test(&self, condition: &ConditionKind, given: Option<u8>) -> Option<Test> {
        Some(match condition {
            ConditionKind::Unchosen => return None,
            ConditionKind::Succeeded(None) => Test::LastSucceeded,
            ConditionKind::Succeeded(Some(label)) => {
                self.labels.get(label.as_str()).map_or(Test::Never, |&label| Test::Succeeded(label))
            }
            ConditionKind::Is { status, subject, action } => {
                let units = match subject.as_ref()? {
                    Subject::Unit(name) => UnitSet::only(self.unit(name, given)?),
                    Subject::Any(kind) => Self::of_kind(self.own, kind),
                };
                match status {
                    Status::Alive => Test::Alive(units),
                    Status::Ready => Test::Ready(units),
                    Status::Clear => Test::Clear(units),
                    Status::CanCast => self
                        .cheapest_spell(units, action.as_deref())
                        .map_or(Test::Never, |mana| Test::CanCast { units, mana: mana as i16 }),
                }
            }
            ConditionKind::Sees(sight) => Test::Sees {
                unit: self.unit(sight.unit.as_deref()?, given)?,
                lanes: sight.toward.unwrap_or_default().offset().0 as i8,
                wanted: sight
                    .kind
                    .as_deref()
                    .map_or_else(|| (0..MAX_UNITS as u8).collect(), |kind| Self::of_kind(self.enemy, kind)),
            },
            ConditionKind::Flanking => Test::Flanking,
            ConditionKind::Compare(left, relation, right) => {
                Test::Compare(self.value(left.as_ref()?, given)?, (*relation)?, self.value(right.as_ref()?, given)?)
            }
            ConditionKind::And(_) => Test::And,
            ConditionKind::Or(_) => Test::Or,
            ConditionKind::Not(_) => Test::Not,
        })
    }

    fn cheapest_spell(&self, units: UnitSet, action: Option<&str>) -> Option<i32> {
        let kind = self.kind_of(units.iter().next()?)?;
        kind.actions.iter().filter(|own| action.map_or(own.mana > 0, |name| own.name == name)).map(|own| own.mana).min()
    }

    fn value(&self, number: &Number, given: Option<u8>) -> Option<Operand> {
        Some(match number {
            Number::Constant(value) => Operand::Constant(i16::try_from(*value).ok()?),
            Number::Tally(tally) => Operand::Tally(*tally),
            Number::Variable(name) => Operand::Variable(self.own.variable_index(name.as_deref()?)? as u8),
            Number::EnemiesOf(kind) => Operand::EnemiesAmong(Self::of_kind(self.enemy, kind.as_deref()?)),
            Number::OfUnit(number, unit) => Operand::OfUnit(*number, self.unit(unit.as_deref()?, given)?),
        })
    }
}

/// With no command, the default attack.
pub(super) fn compile(names: &Names, command: Option<&Routine>) -> Option<Script> {
    let root = CallFrame { routine: command.map(|routine| routine.id), caller: None, given: None, depth: 0 };
    let mut compiler =
        Compiler { names, script: Script { frames: vec![root], ..Script::default() }, circuits: HashMap::new() };
    let exits = match command {
        Some(routine) => compiler.tiles(&routine.tiles, 0, None, Vec::new())?,
        None => compiler.default_attack()?,
    };
    compiler.connect(&exits);
    Some(compiler.script)
}

/// A script that is one circuit and no tiles.
pub(super) fn compile_circuit(names: &Names, condition: &Condition, given: Option<u8>) -> Option<Script> {
    let mut compiler = Compiler { names, script: Script::default(), circuits: HashMap::new() };
    compiler.circuit(condition, given)?;
    Some(compiler.script)
}

/// A way out of a site that does not know its destination yet: the site, and whether it is an If's else.
type Exit = (Site, bool);

struct Compiler<'a> {
    names: &'a Names<'a>,
    script: Script,
    /// A circuit is compiled once for each unit that it is handed, however often it is called.
    circuits: HashMap<(ConditionId, Option<u8>), u32>,
}

impl Compiler<'_> {
    fn default_attack(&mut self) -> Option<Vec<Exit>> {
        let mut exits = Vec::new();
        for &phase in Phase::ALL {
            let order = self.names.order(&program::Order::to(Who::Phase(phase)), None, MAX_UNITS)?;
            let origin = Origin { tile: program::TileId::fresh(), frame: 0, parent: None };
            exits = vec![(self.push(Instruction::Timed(Timed::Act(order)), origin, &exits), false)];
        }
        Some(exits)
    }

    /// Points `exits` at the site that is pushed next.
    fn connect(&mut self, exits: &[Exit]) {
        let here = self.script.ops.len() as u16;
        for &(site, is_else) in exits {
            match &mut self.script.ops[usize::from(site.0)] {
                Op { work: Instruction::If { otherwise, .. }, .. } if is_else => *otherwise = here,
                op => op.next = here,
            }
        }
    }

    fn push(&mut self, work: Instruction, origin: Origin, exits: &[Exit]) -> Site {
        self.connect(exits);
        self.script.ops.push(Op { work, next: 0 });
        self.script.origins.push(origin);
        Site(self.script.ops.len() as u16 - 1)
    }

    fn tiles(&mut self, tiles: &[Tile], frame: u16, parent: Option<Exit>, mut exits: Vec<Exit>) -> Option<Vec<Exit>> {
        let CallFrame { given, depth, .. } = self.script.frames[usize::from(frame)];
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            let work = self.work(&tile.kind, given)?;
            let site = self.push(work, Origin { tile: tile.id, frame, parent }, &exits);
            let (onward, otherwise) = ((site, false), (site, true));
            exits = match &tile.kind {
                TileKind::If(branch) => {
                    let mut exits = self.tiles(&branch.then, frame, Some(onward), vec![onward])?;
                    exits.extend(self.tiles(&branch.otherwise, frame, Some(otherwise), vec![otherwise])?);
                    exits
                }
                TileKind::Call(call) => {
                    let routine = self.names.own.routine_named(call.routine.as_deref()?)?;
                    let handed = call.with.as_deref().and_then(|unit| self.names.unit(unit, given));
                    self.script.frames.push(CallFrame {
                        routine: Some(routine.id),
                        caller: Some(site),
                        given: handed,
                        depth: depth + 1,
                    });
                    self.tiles(&routine.tiles, self.script.frames.len() as u16 - 1, Some(onward), vec![onward])?
                }
                _ => vec![onward],
            };
        }
        Some(exits)
    }

    fn work(&mut self, tile: &TileKind, given: Option<u8>) -> Option<Instruction> {
        Some(match tile {
            TileKind::If(branch) => {
                let node = match self.circuits.get(&(branch.test.id, given)) {
                    Some(&node) => node,
                    None => self.circuit(&branch.test, given)?,
                };
                self.circuits.insert((branch.test.id, given), node);
                Instruction::If { node, entry: self.script.nodes[node as usize].entry, otherwise: 0 }
            }
            TileKind::Call(_) => Instruction::Call,
            TileKind::Set(change) | TileKind::Add(change) => Instruction::Change {
                variable: self.names.own.variable_index(change.variable.as_deref()?)? as u8,
                adds: matches!(tile, TileKind::Add(_)),
                value: self.names.value(change.value.as_ref()?, given)?,
            },
            timed => Instruction::Timed(self.names.timed(timed, given)?),
        })
    }

    fn circuit(&mut self, condition: &Condition, given: Option<u8>) -> Option<u32> {
        let root = self.nodes(condition, given)?;
        self.wire(root, ANSWERS);
        Some(root)
    }

    fn nodes(&mut self, condition: &Condition, given: Option<u8>) -> Option<u32> {
        let index = self.script.nodes.len();
        let test = self.names.test(&condition.kind, given)?;
        self.script.nodes.push(TestNode { test, end: 0, entry: 0, onward: ANSWERS });
        self.script.node_ids.push(condition.id);
        for input in condition.inputs() {
            self.nodes(input, given)?;
        }
        self.script.nodes[index].end = self.script.nodes.len() as u32;
        Some(index as u32)
    }

    /// Lays the jumps below `node`, from its last input back to its first, and gives its entry.
    fn wire(&mut self, node: u32, onward @ [if_false, if_true]: [u32; 2]) -> u32 {
        let inputs: Vec<u32> = self.script.inputs(node).collect();
        let inputs = inputs.into_iter().rev();
        let entry = match self.script.nodes[node as usize].test {
            Test::And => inputs.fold(if_true, |rest, input| self.wire(input, [if_false, rest])),
            Test::Or => inputs.fold(if_false, |rest, input| self.wire(input, [rest, if_true])),
            Test::Not => inputs.fold(if_false, |rest, input| self.wire(input, [if_true, rest])),
            _ => node,
        };
        let node = &mut self.script.nodes[node as usize];
        (node.entry, node.onward) = (entry, onward);
        entry
    }
}
