//! Puts a condition's nodes in the graph, and places them by their sizes so that none covers another.

use std::collections::HashMap;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use egui_snarl::{InPinId, NodeId, OutPinId, Snarl};

use crate::program::{Branch, Condition};

type Graph = Snarl<Option<Condition>>;

/// More would make a frame slow.
const MOST_NODES: usize = 200;
/// Between columns there is room for the wires to bend.
const GAP: Vec2 = vec2(56.0, 14.0);
/// Stands in for a node that has not been drawn yet.
const LIKELY_SIZE: Vec2 = vec2(160.0, 64.0);

/// The If, and below it each loose condition.
#[derive(Default)]
pub struct CircuitTree {
    roots: Vec<TreeNode>,
}

struct TreeNode {
    id: NodeId,
    /// Sensors are in column 0, and each gate is right of all its inputs.
    column: usize,
    inputs: Vec<TreeNode>,
}

impl CircuitTree {
    pub fn build(branch: &Branch, graph: &mut Graph) -> Self {
        let mut room = MOST_NODES;
        let output = graph.insert_node(Pos2::ZERO, None);
        let inputs = add_inputs(output, std::slice::from_ref(&branch.test), graph, &mut room);
        let loose: Vec<TreeNode> = branch.loose.iter().filter_map(|circuit| add(circuit, graph, &mut room)).collect();
        let column = inputs.iter().chain(&loose).map(|node| node.column + 1).max().unwrap_or(1);
        let mut roots = vec![TreeNode { id: output, column, inputs }];
        roots.extend(loose);
        Self { roots }
    }

    /// Gives the bounds of the nodes.
    pub fn lay_out(&self, graph: &mut Graph, sizes: &HashMap<NodeId, Vec2>) -> Rect {
        let mut layout = ColumnLayout { graph, sizes, widths: Vec::new() };
        for root in &self.roots {
            layout.measure_columns(root);
        }
        let mut top = 0.0;
        for root in &self.roots {
            layout.place(root, top);
            top += layout.band(root);
        }
        Rect::from_min_size(Pos2::ZERO, vec2(layout.widths.iter().sum(), top) - GAP)
    }
}

/// `room` is how many more nodes may be added.
fn add(condition: &Condition, graph: &mut Graph, room: &mut usize) -> Option<TreeNode> {
    if condition.is_unchosen() || *room == 0 {
        return None;
    }
    *room -= 1;
    let id = graph.insert_node(Pos2::ZERO, Some(condition.clone()));
    let inputs = add_inputs(id, condition.inputs(), graph, room);
    let column = inputs.iter().map(|input| input.column + 1).max().unwrap_or(condition.kind.is_gate().into());
    Some(TreeNode { id, column, inputs })
}

fn add_inputs(node: NodeId, conditions: &[Condition], graph: &mut Graph, room: &mut usize) -> Vec<TreeNode> {
    let mut inputs = Vec::new();
    for (input, condition) in conditions.iter().enumerate() {
        if let Some(source) = add(condition, graph, room) {
            graph.connect(OutPinId { node: source.id, output: 0 }, InPinId { node, input });
            inputs.push(source);
        }
    }
    inputs
}

struct ColumnLayout<'a> {
    graph: &'a mut Graph,
    sizes: &'a HashMap<NodeId, Vec2>,
    /// Each with the gap to its right.
    widths: Vec<f32>,
}

impl ColumnLayout<'_> {
    fn size(&self, node: &TreeNode) -> Vec2 {
        self.sizes.get(&node.id).copied().unwrap_or(LIKELY_SIZE) + GAP
    }

    fn measure_columns(&mut self, node: &TreeNode) {
        self.widths.resize(self.widths.len().max(node.column + 1), 0.0);
        self.widths[node.column] = self.widths[node.column].max(self.size(node).x);
        for input in &node.inputs {
            self.measure_columns(input);
        }
    }

    fn band_of_inputs(&self, node: &TreeNode) -> f32 {
        node.inputs.iter().map(|input| self.band(input)).sum()
    }

    /// The height that a node and all that feeds it have to themselves.
    fn band(&self, node: &TreeNode) -> f32 {
        self.size(node).y.max(self.band_of_inputs(node))
    }

    fn place(&mut self, node: &TreeNode, top: f32) {
        let middle = top + self.band(node) / 2.0;
        let corner = pos2(self.widths[..node.column].iter().sum(), middle - self.size(node).y / 2.0).round();
        if let Some(info) = self.graph.get_node_info_mut(node.id) {
            info.pos = corner;
        }
        let mut top = middle - self.band_of_inputs(node) / 2.0;
        for input in &node.inputs {
            self.place(input, top);
            top += self.band(input);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::ConditionKind;

    #[test]
    fn no_two_nodes_overlap_whatever_their_sizes() {
        let sensor = || Condition::from(ConditionKind::Succeeded(None));
        let not = |input: Condition| Condition::from(ConditionKind::Not(Box::new(input)));
        let wide = Condition::from(ConditionKind::Or((0..6).map(|_| sensor()).collect()));
        let mut branch =
            Branch::on(ConditionKind::And(vec![not(sensor()), not(sensor()), wide, not(not(sensor()))]), Vec::new());
        branch.loose = vec![ConditionKind::And(Vec::new()).into(), sensor(), not(Condition::default())];
        let mut graph = Graph::new();
        let tree = CircuitTree::build(&branch, &mut graph);
        let mut dice = crate::chance::Dice::new(1);
        for _ in 0..20 {
            let mut any_size = || vec2(dice.between(60, 400) as f32, dice.between(40, 200) as f32);
            let sizes: HashMap<NodeId, Vec2> = graph.node_ids().map(|(id, _)| (id, any_size())).collect();
            let bounds = tree.lay_out(&mut graph, &sizes).expand(1.0);
            let rects: Vec<Rect> =
                graph.nodes_pos_ids().map(|(id, at, _)| Rect::from_min_size(at, sizes[&id])).collect();
            assert_eq!(rects.len(), 19);
            for (index, rect) in rects.iter().enumerate() {
                assert!(bounds.contains_rect(*rect));
                assert!(!rects[..index].iter().any(|other| other.intersects(*rect)));
            }
        }
    }
}
