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
    ($tile:ident, $condition:ident, $number:ident, $circuits:ident, $inputs:ident, $iter:ident, $text:ty $(, $mutable:tt)?) => {
        fn $tile(kind: &$($mutable)? TileKind, visit: &mut dyn FnMut(Name, $text)) {
            match kind {
                TileKind::Act(order) => {
                    match &$($mutable)? order.who {
                        Some(Who::Unit(unit)) => visit(Name::Unit, unit),
                        Some(Who::Next(kind) | Who::All(kind)) => visit(Name::Kind, kind),
                        Some(Who::Phase(_)) | None => {}
                    }
                    order.action.$iter().for_each(|action| visit(Name::Action, action));
                }
                TileKind::Formation(Some(letter)) => visit(Name::Formation, letter),
                TileKind::If(branch) => branch.$circuits().for_each(|circuit| $condition(circuit, visit)),
                TileKind::Call(call) => {
                    call.routine.$iter().for_each(|routine| visit(Name::Routine, routine));
                    call.with.$iter().for_each(|unit| visit(Name::Unit, unit));
                }
                TileKind::Set(change) | TileKind::Add(change) => {
                    change.variable.$iter().for_each(|variable| visit(Name::Variable, variable));
                    $number(&$($mutable)? change.value, visit);
                }
                TileKind::Pass | TileKind::Turn(_) | TileKind::Formation(None) => {}
            }
        }

        fn $condition(condition: &$($mutable)? Condition, visit: &mut dyn FnMut(Name, $text)) {
            match &$($mutable)? condition.kind {
                ConditionKind::Succeeded(Some(label)) => visit(Name::Label, label),
                ConditionKind::Is { subject, action, .. } => {
                    match subject {
                        Some(Subject::Unit(unit)) => visit(Name::Unit, unit),
                        Some(Subject::Any(kind)) => visit(Name::Kind, kind),
                        None => {}
                    }
                    action.$iter().for_each(|action| visit(Name::Action, action));
                }
                ConditionKind::Sees(sight) => {
                    sight.unit.$iter().for_each(|unit| visit(Name::Unit, unit));
                    sight.kind.$iter().for_each(|kind| visit(Name::Kind, kind));
                }
                ConditionKind::Compare(left, _, right) => {
                    $number(left, visit);
                    $number(right, visit);
                }
                ConditionKind::And(_) | ConditionKind::Or(_) | ConditionKind::Not(_) => {
                    condition.$inputs().$iter().for_each(|input| $condition(input, visit));
                }
                ConditionKind::Unchosen | ConditionKind::Flanking | ConditionKind::Succeeded(None) => {}
            }
        }

        fn $number(number: &$($mutable)? Option<Number>, visit: &mut dyn FnMut(Name, $text)) {
            match number {
                Some(Number::Variable(Some(variable))) => visit(Name::Variable, variable),
                Some(Number::EnemiesOf(Some(kind))) => visit(Name::Kind, kind),
                Some(Number::OfUnit(_, Some(unit))) => visit(Name::Unit, unit),
                _ => {}
            }
        }
    };
}

visitor!(tile_names, condition_names, number_names, circuits, inputs, iter, &str);
visitor!(tile_names_mut, condition_names_mut, number_names_mut, circuits_mut, inputs_mut, iter_mut, &mut String, mut);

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
