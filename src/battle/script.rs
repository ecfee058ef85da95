//! A command in the flat form that the interpreter plays: calls written out, indices for names.

use super::UnitSet;
use super::shortcut::Shortcut;
use crate::program::{
    Arm, ConditionId, EnemyState, Letter, MAX_UNITS, Relation, Rotation, RoutineId, SensorSort, Tally, TileId,
    UnitNumber,
};
use crate::rulebook::{Action, Does, Toward};

/// One tile, reached through one chain of calls. Sites sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Site(pub u16);

#[derive(Clone, Debug, Default)]
pub struct Script {
    /// One for each site.
    pub(super) ops: Vec<Op>,
    /// One for each site, and one for the end.
    pub(super) shortcuts: Vec<Shortcut>,
    pub(super) changes_variables: bool,
    pub(super) origins: Vec<Origin>,
    pub(super) frames: Vec<CallFrame>,
    /// Every circuit, each gate before its inputs.
    pub(super) nodes: Vec<TestNode>,
    pub(super) node_ids: Vec<ConditionId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Origin {
    pub tile: TileId,
    pub frame: u16,
    /// The If or call that this site stands directly in, and whether in an else arm.
    pub parent: Option<(Site, bool)>,
}

/// One call of a routine; the first is the command itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CallFrame {
    /// `None` for the default attack.
    pub routine: Option<RoutineId>,
    pub caller: Option<Site>,
    /// The unit that `@` stands for.
    pub given: Option<u8>,
    pub depth: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Op {
    pub instruction: Instruction,
    /// The site that follows: an If's when it is true, a call's first tile.
    pub next: u16,
}

/// The enums here have a plain tag, which is quicker to match on than one that is packed into a field.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Instruction {
    Timed(Timed),
    If { node: u32, entry: u32, otherwise: u16 },
    Call,
    Return,
    Change { variable: u8, adds: bool, value: Operand },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Timed {
    Act(CompiledOrder),
    Pass,
    Formation(Letter),
    Turn(Rotation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CompiledOrder {
    pub(super) named: UnitSet,
    /// Those of them whose action costs mana.
    pub(super) casters: UnitSet,
    /// What each of them does.
    pub(super) actions: [CompiledAction; MAX_UNITS],
    pub(super) limit: u8,
    pub(super) toward: Toward,
    pub(super) label: Option<u8>,
}

/// An action without its name or its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CompiledAction {
    pub does: Does,
    /// Among the actions of its kind.
    pub index: u8,
    pub range: u8,
    pub stun: bool,
    pub mana: i16,
    pub amount: i16,
}

impl CompiledAction {
    /// For the units that an order does not name.
    pub const UNUSED: Self = Self { does: Does::Brace, index: 0, range: 0, stun: false, mana: 0, amount: 0 };

    pub fn new(action: &Action, index: u8) -> Self {
        Self {
            does: action.does,
            index,
            range: action.range.unwrap_or(0) as u8,
            stun: action.stun,
            mana: action.mana as i16,
            amount: action.amount.unwrap_or(0).min(i16::MAX.into()) as i16,
        }
    }
}

/// A sensor or a gate. A debugger walks them as a tree. Everyone else jumps from sensor to sensor, past the gates.
#[derive(Clone, Copy, Debug)]
pub(super) struct TestNode {
    pub test: Test,
    /// The node after this one's last input.
    pub end: u32,
    /// The first sensor to ask for this node's value.
    pub entry: u32,
    /// Where to go on when it is false, and when it is true: a sensor, or one of [`ANSWERS`].
    pub onward: [u32; 2],
}

/// Where the jumps end when a whole circuit is false, and when it is true.
pub(super) const ANSWERS: [u32; 2] = [u32::MAX - 1, u32::MAX];

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub(super) enum Test {
    Never,
    LastSucceeded,
    Succeeded(u8),
    Sensor(CompiledQuery),
    Compare(Operand, Relation, Operand),
    And,
    Or,
    Not,
}

/// A sensor's choices. Each sort reads only those that it takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct CompiledQuery {
    pub sort: SensorSort,
    /// The friends that it asks about.
    pub units: UnitSet,
    pub action: CompiledAction,
    pub toward: Toward,
    /// The enemies that it looks for.
    pub wanted: UnitSet,
    pub wanted_state: Option<EnemyState>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Operand {
    Constant(i16),
    Variable(u8),
    Tally(Tally),
    EnemiesAmong(UnitSet),
    OfUnit(UnitNumber, u8, Toward),
}

impl Script {
    pub fn sites(&self) -> impl ExactSizeIterator<Item = Site> + use<> {
        (0..self.ops.len() as u16).map(Site)
    }

    pub(super) fn inputs(&self, gate: u32) -> impl Iterator<Item = u32> {
        let end = self.nodes[gate as usize].end;
        let inside = move |node: u32| (node < end).then_some(node);
        std::iter::successors(inside(gate + 1), move |&input| inside(self.nodes[input as usize].end))
    }

    pub fn tile(&self, site: Site) -> TileId {
        self.origins[usize::from(site.0)].tile
    }

    pub fn frame(&self, site: Site) -> CallFrame {
        self.frames[usize::from(self.origins[usize::from(site.0)].frame)]
    }

    /// The unit that the call at `site` hands over.
    pub fn handed_at(&self, site: Site) -> Option<u8> {
        let index = self.frames.binary_search_by_key(&Some(site), |frame| frame.caller).ok()?;
        self.frames[index].given
    }

    /// The most beats that one arm of the If at `site` could take.
    pub fn beats_in_arm(&self, site: Site, arm: Arm) -> usize {
        self.longest_path((site, arm == Arm::Else))
    }

    fn longest_path(&self, parent: (Site, bool)) -> usize {
        let inside = (parent.0.0 + 1..self.ops.len() as u16)
            .map(Site)
            .take_while(|&site| self.enclosing(site).any(|(outer, _)| outer == parent.0));
        let beats = |site: Site| match self.ops[usize::from(site.0)].instruction {
            Instruction::Timed(_) => 1,
            Instruction::If { .. } | Instruction::Call => {
                self.longest_path((site, false)).max(self.longest_path((site, true)))
            }
            Instruction::Change { .. } | Instruction::Return => 0,
        };
        inside.filter(|site| self.origins[usize::from(site.0)].parent == Some(parent)).map(beats).sum()
    }

    /// `site` and all that some path from it leads to, in reading order.
    pub fn reachable_from(&self, site: Site) -> Vec<Site> {
        // Jumps only go forward, and one may go just past the last site.
        let mut is_reached = vec![false; self.ops.len() + 1];
        is_reached[usize::from(site.0)] = true;
        for (index, op) in self.ops.iter().enumerate() {
            if !is_reached[index] {
                continue;
            }
            is_reached[usize::from(op.next)] = true;
            if let Instruction::If { otherwise, .. } = op.instruction {
                is_reached[usize::from(otherwise)] = true;
            }
        }
        self.sites().filter(|site| is_reached[usize::from(site.0)]).collect()
    }

    /// The Ifs and calls around a site, innermost first, each with whether the site is in its else arm.
    pub fn enclosing(&self, site: Site) -> impl Iterator<Item = (Site, bool)> {
        std::iter::successors(self.origins[usize::from(site.0)].parent, |(parent, _)| {
            self.origins[usize::from(parent.0)].parent
        })
    }
}
