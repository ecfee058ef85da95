//! A tile as the text that would make it, for the player to edit.

use crate::program::{Condition, ConditionKind, Program, Tile, Wording};

pub(super) fn succeeded(wording: &Wording, order: &Tile) -> String {
    format!("{} succeeded", wording.line(&order.kind))
}

/// An If comes with its then arm, unless that holds another If.
pub fn text_of(program: &Program, wording: &Wording, tile: &Tile) -> String {
    let Some(branch) = tile.branch() else { return wording.line(&tile.kind).replace(": ", " ") };
    let test = format!("if {}", condition(program, wording, branch.own_test()));
    if branch.then.is_empty() || branch.then.iter().any(|tile| tile.branch().is_some()) {
        return test;
    }
    let then: Vec<String> = branch.then.iter().map(|tile| text_of(program, wording, tile)).collect();
    format!("{test} then {}", then.join(", "))
}

fn condition(program: &Program, wording: &Wording, node: &Condition) -> String {
    let as_input = |input: &Condition| match input.kind {
        ConditionKind::And(_) | ConditionKind::Or(_) => format!("({})", condition(program, wording, input)),
        _ => condition(program, wording, input),
    };
    let joined = |inputs: &[Condition], gate: &str| inputs.iter().map(as_input).collect::<Vec<_>>().join(gate);
    match &node.kind {
        ConditionKind::And(inputs) => joined(inputs, " and "),
        ConditionKind::Or(inputs) => joined(inputs, " or "),
        ConditionKind::Not(input) => format!("not {}", as_input(input)),
        ConditionKind::Succeeded(Some(label)) => match program.tiles().find(|(_, tile)| tile.label() == Some(label)) {
            Some((_, order)) => succeeded(wording, order).replace(": ", " "),
            None => wording.node(&node.kind),
        },
        sensor => wording.node(sensor),
    }
}
