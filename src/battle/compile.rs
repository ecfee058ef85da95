//! Turns a checked program's command into a [`Script`].

use std::collections::HashMap;

use super::names::Names;
use super::script::{ANSWERS, CallFrame, Instruction, Op, Origin, Script, Site, Test, TestNode, Timed};
use crate::program::{Call, Condition, ConditionId, MAX_UNITS, Order, Routine, Tile, TileId, TileKind, Who};
use crate::rulebook::Phase;
use crate::words::Keyword;

/// With no command, the default attack.
pub(super) fn compile(names: &Names, command: Option<&Routine>) -> Option<Script> {
    let root = CallFrame { routine: command.map(|routine| routine.id), caller: None, given: None, depth: 0 };
    let mut compiler = Compiler::new(names);
    compiler.script.frames.push(root);
    let exits = match command {
        Some(routine) => compiler.routine(routine, None)?,
        None => compiler.default_attack()?,
    };
    compiler.connect(&exits);
    compiler.script.lay_shortcuts();
    Some(compiler.script)
}

/// A script that is one circuit and no tiles.
pub(super) fn compile_circuit(names: &Names, condition: &Condition, given: Option<u8>) -> Option<Script> {
    let mut compiler = Compiler::new(names);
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
    /// The Returns of the routine being written out.
    returns: Vec<Exit>,
}

impl<'a> Compiler<'a> {
    fn new(names: &'a Names<'a>) -> Self {
        Self { names, script: Script::default(), circuits: HashMap::new(), returns: Vec::new() }
    }

    fn default_attack(&mut self) -> Option<Vec<Exit>> {
        let rulebook = self.names.rulebook;
        let group_limit = if rulebook.beats.is_some() { rulebook.members_per_order() } else { MAX_UNITS };
        let mut exits = Vec::new();
        for &phase in Phase::ALL {
            let order = self.names.order(&Order::to(Who::Phase(phase)), None, group_limit)?;
            let origin = Origin { tile: TileId::fresh(), frame: 0, parent: None };
            let site = self.push(Instruction::Timed(Timed::Act(order)), origin, &exits);
            exits = vec![(site, false)];
        }
        Some(exits)
    }

    /// Points `exits` at the site that is pushed next.
    fn connect(&mut self, exits: &[Exit]) {
        let here = self.script.ops.len() as u16;
        for &(site, is_else) in exits {
            match &mut self.script.ops[usize::from(site.0)] {
                Op { instruction: Instruction::If { otherwise, .. }, .. } if is_else => *otherwise = here,
                op => op.next = here,
            }
        }
    }

    fn push(&mut self, instruction: Instruction, origin: Origin, exits: &[Exit]) -> Site {
        self.connect(exits);
        self.script.ops.push(Op { instruction, next: 0 });
        self.script.origins.push(origin);
        Site(self.script.ops.len() as u16 - 1)
    }

    /// Writes it out in the latest frame. `call` leads into it, unless it is the command.
    fn routine(&mut self, routine: &Routine, call: Option<Exit>) -> Option<Vec<Exit>> {
        let frame = self.script.frames.len() as u16 - 1;
        let outer_returns = std::mem::take(&mut self.returns);
        let mut exits = self.tiles(&routine.tiles, frame, call, Vec::from_iter(call))?;
        exits.append(&mut self.returns);
        self.returns = outer_returns;
        Some(exits)
    }

    fn tiles(&mut self, tiles: &[Tile], frame: u16, parent: Option<Exit>, mut exits: Vec<Exit>) -> Option<Vec<Exit>> {
        let given = self.script.frames[usize::from(frame)].given;
        for tile in tiles.iter().filter(|tile| !tile.disabled) {
            let origin = Origin { tile: tile.id, frame, parent };
            if let TileKind::Call(call) = &tile.kind {
                exits = self.call(call, origin, exits)?;
                continue;
            }
            let instruction = self.instruction(&tile.kind, given)?;
            let site = self.push(instruction, origin, &exits);
            let onward = (site, false);
            exits = match &tile.kind {
                TileKind::If(branch) => {
                    let otherwise = (site, true);
                    let mut exits = self.tiles(&branch.then, frame, Some(onward), vec![onward])?;
                    exits.extend(self.tiles(&branch.otherwise, frame, Some(otherwise), vec![otherwise])?);
                    exits
                }
                TileKind::Return => {
                    self.returns.push(onward);
                    Vec::new()
                }
                _ => vec![onward],
            };
        }
        Some(exits)
    }

    /// A call for each unit of a kind gets a site for each of them.
    fn call(&mut self, call: &Call, origin: Origin, mut exits: Vec<Exit>) -> Option<Vec<Exit>> {
        let CallFrame { given, depth, .. } = self.script.frames[usize::from(origin.frame)];
        let routine = self.names.own.routine_named(call.routine.as_deref()?)?;
        for handed in self.names.handed(call, given) {
            let site = self.push(Instruction::Call, origin, &exits);
            let frame = CallFrame { routine: Some(routine.id), caller: Some(site), given: handed, depth: depth + 1 };
            self.script.frames.push(frame);
            exits = self.routine(routine, Some((site, false)))?;
        }
        Some(exits)
    }

    fn instruction(&mut self, tile: &TileKind, given: Option<u8>) -> Option<Instruction> {
        Some(match tile {
            TileKind::If(branch) => {
                let node = match self.circuits.get(&(branch.test.id, given)) {
                    Some(&node) => node,
                    None => self.circuit(&branch.test, given)?,
                };
                self.circuits.insert((branch.test.id, given), node);
                Instruction::If { node, entry: self.script.nodes[node as usize].entry, otherwise: 0 }
            }
            TileKind::Return => Instruction::Return,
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
        node.entry = entry;
        node.onward = onward;
        entry
    }
}
