//! Wiring an If's circuit. What gets unwired is kept as a loose condition.

use super::gone;
use crate::problem::{Error, Result};
use crate::program::{Branch, Condition, ConditionId, ConditionKind};
use crate::words::keywords;

keywords! {
    pub enum Gate { And = "AND", Or = "OR", Not = "NOT" }
}

/// Where a wire can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Socket {
    /// The If itself.
    Test,
    /// A gate's input; one past the last adds an input to AND or OR.
    Input(ConditionId, usize),
}

impl Gate {
    pub fn over(self, inputs: Vec<Condition>) -> ConditionKind {
        match self {
            Self::And => ConditionKind::And(inputs),
            Self::Or => ConditionKind::Or(inputs),
            Self::Not => ConditionKind::Not(Box::new(inputs.into_iter().next().unwrap_or_default())),
        }
    }
}

impl Condition {
    /// Adds `other` with AND or OR, as one more input if this is such a gate already.
    pub fn join(&mut self, gate: Gate, other: Self) {
        match (&mut self.kind, gate) {
            (ConditionKind::Unchosen, _) => *self = other,
            (ConditionKind::And(inputs), Gate::And) | (ConditionKind::Or(inputs), Gate::Or) => inputs.push(other),
            _ => *self = gate.over(vec![std::mem::take(self), other]).into(),
        }
    }

    /// Twice is not at all.
    pub fn negate(&mut self) {
        *self = match std::mem::take(self) {
            Self { kind: ConditionKind::Not(input), .. } => *input,
            other => Gate::Not.over(vec![other]).into(),
        };
    }

    /// Removes a node, and the gates that this leaves with nothing to do.
    pub fn prune(&mut self, id: ConditionId) {
        if self.id == id {
            *self = Self::default();
        } else if let Some(index) = self.inputs().iter().position(|input| input.walk().any(|node| node.id == id)) {
            self.inputs_mut()[index].prune(id);
            if !self.inputs()[index].is_unchosen() {
                return;
            }
            let mut others = self.inputs().to_vec();
            others.remove(index);
            match &mut self.kind {
                ConditionKind::And(inputs) | ConditionKind::Or(inputs) if others.len() > 1 => *inputs = others,
                _ => *self = others.pop().unwrap_or_default(),
            }
        }
    }

    fn detach(&mut self, id: ConditionId) -> Option<Self> {
        if self.id == id {
            return Some(std::mem::take(self));
        }
        if let ConditionKind::And(inputs) | ConditionKind::Or(inputs) = &mut self.kind
            && let Some(index) = inputs.iter().position(|input| input.id == id)
        {
            return Some(inputs.remove(index));
        }
        self.inputs_mut().iter_mut().find_map(|input| input.detach(id))
    }
}

impl Branch {
    pub fn node_mut(&mut self, id: ConditionId) -> Result<&mut Condition> {
        self.circuits_mut().find_map(|circuit| circuit.find_mut(id)).ok_or_else(gone)
    }

    fn detach(&mut self, id: ConditionId) -> Result<Condition> {
        let node = self.circuits_mut().find_map(|circuit| circuit.detach(id)).ok_or_else(gone)?;
        self.loose.retain(|loose| !loose.is_unchosen());
        Ok(node)
    }

    fn keep_loose(&mut self, nodes: impl IntoIterator<Item = Condition>) {
        self.loose.extend(nodes.into_iter().filter(|node| !node.is_unchosen()));
    }

    /// A node has one wire out, so it leaves the socket that it fed.
    pub fn wire(&mut self, id: ConditionId, socket: Socket) -> Result<()> {
        let occupant = match socket {
            Socket::Test => Some(self.test.id),
            Socket::Input(gate, _) if self.node_mut(id)?.walk().any(|node| node.id == gate) => {
                return Err(Error::new("That wire would make a loop."));
            }
            Socket::Input(gate, index) => self.node_mut(gate)?.inputs().get(index).map(|input| input.id),
        };
        if occupant == Some(id) {
            return Ok(());
        }
        let node = self.detach(id)?;
        match (occupant, socket) {
            (Some(occupant), _) => {
                let displaced = std::mem::replace(self.node_mut(occupant)?, node);
                self.keep_loose([displaced]);
            }
            (None, Socket::Input(gate, _)) => match &mut self.node_mut(gate)?.kind {
                ConditionKind::And(inputs) | ConditionKind::Or(inputs) => inputs.push(node),
                _ => return Err(gone()),
            },
            (None, Socket::Test) => return Err(gone()),
        }
        Ok(())
    }

    pub fn unwire(&mut self, id: ConditionId) -> Result<()> {
        if self.loose.iter().all(|loose| loose.id != id) {
            let node = self.detach(id)?;
            self.keep_loose([node]);
        }
        Ok(())
    }

    /// A gate's inputs stay on the circuit, and a lone one takes the gate's place.
    pub fn remove_node(&mut self, id: ConditionId) -> Result<()> {
        let node = self.node_mut(id)?;
        if let [only] = node.inputs()
            && !only.is_unchosen()
        {
            *node = only.clone();
            return Ok(());
        }
        let node = self.detach(id)?;
        self.keep_loose(node.inputs().to_vec());
        Ok(())
    }
}
