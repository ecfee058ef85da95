//! Kinds and actions are data, so `"Knight"` can only become `"knight"` once the rulebook is known.

use rustc_hash::FxHashMap;

use crate::program::{Name, Program};
use crate::rulebook::Rulebook;
use crate::words::folded;

/// By folded spelling; `None` where two names fold alike, and the typed one has to be exact.
struct Spellings<'a>(FxHashMap<String, Option<&'a str>>);

impl<'a> Spellings<'a> {
    fn of(names: impl Iterator<Item = &'a str>) -> Self {
        let mut spellings = FxHashMap::default();
        for name in names {
            let only = spellings.entry(folded(name).collect()).or_insert(Some(name));
            if *only != Some(name) {
                *only = None;
            }
        }
        Self(spellings)
    }

    fn correct(&self, typed: &mut String) {
        if self.0.get(typed.as_str()) == Some(&Some(typed.as_str())) {
            return;
        }
        if let Some(Some(name)) = self.0.get(&folded(typed).collect::<String>()) {
            (*name).clone_into(typed);
        }
    }
}

/// Made once for all the programs of a document.
pub(super) struct Respeller<'a> {
    kinds: Spellings<'a>,
    actions: Spellings<'a>,
}

impl<'a> Respeller<'a> {
    pub fn of(rulebook: &'a Rulebook) -> Self {
        let actions = rulebook.kinds.iter().flat_map(|kind| &kind.actions);
        Self {
            kinds: Spellings::of(rulebook.kind_names()),
            actions: Spellings::of(actions.map(|action| action.name.as_str())),
        }
    }

    pub fn respell(&self, program: &mut Program) {
        for unit in &mut program.units {
            self.kinds.correct(&mut unit.kind);
        }
        program.each_tile_mut(|tile| {
            tile.names_mut(|sort, name| match sort {
                Name::Kind => self.kinds.correct(name),
                Name::Action => self.actions.correct(name),
                _ => {}
            });
        });
    }
}
