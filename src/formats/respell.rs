//! Kinds and actions are data, so `"Knight"` can only become `"knight"` once the rulebook is known.

use std::collections::HashMap;

use crate::program::{Name, Program};
use crate::rulebook::Rulebook;
use crate::words::folded;

/// By folded spelling; `None` where two names fold alike, and the typed one has to be exact.
struct Spellings<'a>(HashMap<String, Option<&'a str>>);

impl<'a> Spellings<'a> {
    fn of(names: impl Iterator<Item = &'a str>) -> Self {
        let mut spellings = HashMap::new();
        for name in names {
            spellings
                .entry(folded(name).collect())
                .and_modify(|only: &mut Option<&str>| *only = only.filter(|&first| first == name))
                .or_insert(Some(name));
        }
        Self(spellings)
    }

    fn correct(&self, typed: &mut String) {
        if let Some(Some(name)) = self.0.get(&folded(typed).collect::<String>()) {
            (*name).clone_into(typed);
        }
    }
}

pub(super) fn respell(program: &mut Program, rulebook: &Rulebook) {
    let kinds = Spellings::of(rulebook.kind_names());
    let actions =
        Spellings::of(rulebook.kinds.iter().flat_map(|kind| &kind.actions).map(|action| action.name.as_str()));
    for unit in &mut program.units {
        kinds.correct(&mut unit.kind);
    }
    program.each_tile_mut(|tile| {
        tile.names_mut(|sort, name| match sort {
            Name::Kind => kinds.correct(name),
            Name::Action => actions.correct(name),
            _ => {}
        });
    });
}
