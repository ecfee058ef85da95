//! Every place where a tile refers to something by name. Renaming, pasting and "find uses" all go through here.

use super::{Condition, ConditionKind, Number, Program, Routine, Subject, Tile, TileKind, Who, walk, walk_mut};
use crate::words::keywords;

keywords! {
    /// What a name on a tile stands for.
    pub enum Name {
        Unit = "unit",
        Kind = "kind",
        Action = "action",
        Routine = "routine",
        Variable = "variable",
        Label = "label",
        Formation = "formation",
    }
}

/// Writes the visitor once, for shared and for exclusive references.
macro_rules! visitor {
    ($tile:ident, $condition:ident, $number:ident, $circuits:ident, $inputs:ident, $text:ty $(, $mutable:tt)?) => {
        fn $tile(kind: &$($mutable)? TileKind, visit: &mut dyn FnMut(Name, $text)) {
            match kind {
                TileKind::Act(order) => {
                    match &$($mutable)? order.who {
                        Some(Who::Unit(unit)) => visit(Name::Unit, unit),
                        Some(Who::Next(kind) | Who::All(kind)) => visit(Name::Kind, kind),
                        Some(Who::Phase(_)) | None => {}
                    }
                    if let Some(action) = &$($mutable)? order.action {
                        visit(Name::Action, action);
                    }
                }
                TileKind::Formation(Some(letter)) => visit(Name::Formation, letter),
                TileKind::If(branch) => {
                    for circuit in branch.$circuits() {
                        $condition(circuit, visit);
                    }
                }
                TileKind::Call(call) => {
                    if let Some(routine) = &$($mutable)? call.routine {
                        visit(Name::Routine, routine);
                    }
                    if let Some(unit) = &$($mutable)? call.with {
                        visit(Name::Unit, unit);
                    }
                    if let Some(kind) = &$($mutable)? call.each {
                        visit(Name::Kind, kind);
                    }
                }
                TileKind::Set(change) | TileKind::Add(change) => {
                    if let Some(variable) = &$($mutable)? change.variable {
                        visit(Name::Variable, variable);
                    }
                    $number(&$($mutable)? change.value, visit);
                }
                TileKind::Pass | TileKind::Turn(_) | TileKind::Formation(None) | TileKind::Return => {}
            }
        }

        fn $condition(condition: &$($mutable)? Condition, visit: &mut dyn FnMut(Name, $text)) {
            match &$($mutable)? condition.kind {
                ConditionKind::Succeeded(Some(label)) => visit(Name::Label, label),
                ConditionKind::Sensor(query) => {
                    match &$($mutable)? query.subject {
                        Some(Subject::Unit(unit)) => visit(Name::Unit, unit),
                        Some(Subject::Any(kind)) => visit(Name::Kind, kind),
                        None => {}
                    }
                    if let Some(action) = &$($mutable)? query.action {
                        visit(Name::Action, action);
                    }
                    if let Some(kind) = &$($mutable)? query.enemy_kind {
                        visit(Name::Kind, kind);
                    }
                }
                ConditionKind::Compare(left, _, right) => {
                    $number(left, visit);
                    $number(right, visit);
                }
                ConditionKind::And(_) | ConditionKind::Or(_) | ConditionKind::Not(_) => {
                    for input in condition.$inputs() {
                        $condition(input, visit);
                    }
                }
                ConditionKind::Unchosen | ConditionKind::Succeeded(None) => {}
            }
        }

        fn $number(number: &$($mutable)? Option<Number>, visit: &mut dyn FnMut(Name, $text)) {
            match number {
                Some(Number::Variable(Some(variable))) => visit(Name::Variable, variable),
                Some(Number::EnemiesOf(Some(kind))) => visit(Name::Kind, kind),
                Some(Number::OfUnit(_, Some(unit), _)) => visit(Name::Unit, unit),
                _ => {}
            }
        }
    };
}

visitor!(tile_names, condition_names, number_names, circuits, inputs, &str);
visitor!(tile_names_mut, condition_names_mut, number_names_mut, circuits_mut, inputs_mut, &mut String, mut);

impl Tile {
    pub fn names(&self, visit: impl FnMut(Name, &str)) {
        self.kind.names(visit);
    }

    pub fn names_mut(&mut self, mut visit: impl FnMut(Name, &mut String)) {
        tile_names_mut(&mut self.kind, &mut visit);
    }

    pub fn mentions(&self, sort: Name, name: &str) -> bool {
        let mut found = false;
        self.names(|seen, text| found |= seen == sort && text == name);
        found
    }

    pub fn replace_name(&mut self, sort: Name, old: &str, new: &str) {
        self.names_mut(replacing(sort, old, new));
    }
}

impl TileKind {
    /// The names on this tile and its circuit, not those in its arms.
    pub fn names(&self, mut visit: impl FnMut(Name, &str)) {
        tile_names(self, &mut visit);
    }
}

impl Routine {
    pub fn takes_a_unit(&self) -> bool {
        walk(&self.tiles).any(|tile| tile.mentions(Name::Unit, super::GIVEN_UNIT))
    }
}

impl Program {
    pub fn uses<'a>(&'a self, sort: Name, name: &'a str) -> impl Iterator<Item = (&'a Routine, &'a Tile)> {
        self.tiles().filter(move |(_, tile)| tile.mentions(sort, name))
    }

    pub fn each_tile_mut(&mut self, mut visit: impl FnMut(&mut Tile)) {
        for routine in &mut self.routines {
            walk_mut(&mut routine.tiles, &mut visit);
        }
    }
}

impl Condition {
    pub fn replace_name(&mut self, sort: Name, old: &str, new: &str) {
        condition_names_mut(self, &mut replacing(sort, old, new));
    }
}

fn replacing(sort: Name, old: &str, new: &str) -> impl FnMut(Name, &mut String) {
    move |seen, text| {
        if seen == sort && text == old {
            new.clone_into(text);
        }
    }
}
