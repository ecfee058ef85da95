//! What the pages are asked about, worked out only when the Workshop, the library or a choice changes.

use std::collections::HashMap;
use std::ops::Deref;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use crate::battle::{Army, Battle, Side};
use crate::gui::parts::opponents::{LibraryOpponent, library_opponents};
use crate::gui::shell::Shell;
use crate::library::home::Entry;
use crate::odds::{Batch, FORECAST_SEED, Field};
use crate::problem::Problem;

/// A value that keeps its allocation for as long as it stays the same, so that a job can compare it in every frame.
pub(super) struct Interned<T>(Arc<T>);

impl<T: PartialEq> Interned<T> {
    fn new(value: T, earlier: Option<&Self>) -> Self {
        match earlier {
            Some(earlier) if *earlier.0 == value => earlier.clone(),
            _ => Self(Arc::new(value)),
        }
    }
}

impl<T> Clone for Interned<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Whom Compare, the coach and "Why do I lose?" measure against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Opposition {
    League,
    Red,
    Ticked,
}

/// A library program's file, if it has one, and its name.
type OpponentKey = (Option<PathBuf>, String);

#[derive(Clone, Default, PartialEq)]
pub(super) struct OpponentChoices {
    /// `None` until the player picks, which is the league where there is one.
    pub opposition: Option<Opposition>,
    ticks: HashMap<OpponentKey, bool>,
}

impl OpponentChoices {
    pub fn is_ticked(&self, opponent: &LibraryOpponent) -> bool {
        self.ticks.get(&key_of(opponent)).copied().unwrap_or(opponent.is_usual)
    }

    pub fn set_tick(&mut self, opponent: &LibraryOpponent, is_ticked: bool) {
        self.ticks.insert(key_of(opponent), is_ticked);
    }
}

fn key_of(opponent: &LibraryOpponent) -> OpponentKey {
    (opponent.path.clone(), opponent.army.program.name.clone())
}

/// The player's program against a field.
#[derive(Clone, PartialEq)]
pub(super) struct FieldQuestion {
    pub player: Interned<Army>,
    pub field: Interned<Field>,
    /// Against all opponents together.
    pub battles: u64,
}

impl FieldQuestion {
    pub fn batch(&self) -> Batch {
        Batch::new(self.field.terms.seed, self.battles.div_ceil(self.field.opponents.len().max(1) as u64))
    }
}

pub(super) struct OddsSubject {
    /// The Workshop's, with the first seed of the window's batches.
    pub battle: Interned<Battle>,
    pub has_errors: bool,
    pub player: Interned<Army>,
    pub library: Rc<[LibraryOpponent]>,
    pub ticked: Interned<Vec<Army>>,
    /// The ticked programs and the player's, less those that are over the budget.
    pub entrants: Interned<Vec<Army>>,
    pub over_budget: Vec<String>,
    pub league: Option<Arc<Field>>,
    pub opposition: Opposition,
    pub field: Interned<Field>,
    source: SubjectSource,
}

/// What a subject was worked out from.
struct SubjectSource {
    battle: Battle,
    entries: Rc<[Entry]>,
    league: Option<Arc<Field>>,
    choices: OpponentChoices,
}

impl OddsSubject {
    /// Gives `earlier` back if it is still right.
    pub fn current(earlier: Option<Self>, battle: &Battle, choices: &OpponentChoices, shell: &Shell) -> Self {
        match earlier {
            Some(earlier) if earlier.source.is_current(battle, choices, shell) => earlier,
            earlier => Self::new(earlier.as_ref(), battle, choices, shell),
        }
    }

    fn new(earlier: Option<&Self>, workshop: &Battle, choices: &OpponentChoices, shell: &Shell) -> Self {
        let battle = Battle { seed: FORECAST_SEED, ..workshop.clone() };
        let has_errors = battle.problems().iter().any(Problem::is_error);
        let player = battle.armies[Side::Blue].clone();
        let library: Rc<[LibraryOpponent]> = match earlier {
            Some(earlier) if earlier.source.has_library_for(workshop, shell) => Rc::clone(&earlier.library),
            _ => library_opponents(shell, battle.rules()).into(),
        };
        let ticked = library.iter().filter(|opponent| choices.is_ticked(opponent));
        let ticked: Vec<Army> = ticked.map(|opponent| opponent.army.clone()).collect();

        let mut entrants = ticked.clone();
        if !has_errors && entrants.iter().all(|army| army.program != player.program) {
            entrants.insert(0, Army { path: None, ..player.clone() });
        }
        let too_dear = entrants.extract_if(.., |army| army.program.over_budget(battle.rules()).is_some());
        let over_budget = too_dear.map(|army| army.program.name.clone()).collect();

        let league = shell.league_for(&battle);
        let (opposition, field) = match (choices.opposition, &league) {
            (None | Some(Opposition::League), Some(league)) => (Opposition::League, Field::clone(league)),
            (Some(Opposition::Ticked), _) => {
                (Opposition::Ticked, Field::new("the field", ticked.clone(), battle.rulebook.clone()))
            }
            _ => (Opposition::Red, Field::attacked_in(&battle, vec![battle.armies[Side::Red].clone()])),
        };
        let source = SubjectSource {
            battle: workshop.clone(),
            entries: shell.library(),
            league: shell.league(),
            choices: choices.clone(),
        };
        Self {
            battle: Interned::new(battle, earlier.map(|earlier| &earlier.battle)),
            player: Interned::new(player, earlier.map(|earlier| &earlier.player)),
            ticked: Interned::new(ticked, earlier.map(|earlier| &earlier.ticked)),
            entrants: Interned::new(entrants, earlier.map(|earlier| &earlier.entrants)),
            field: Interned::new(field, earlier.map(|earlier| &earlier.field)),
            has_errors,
            library,
            over_budget,
            league,
            opposition,
            source,
        }
    }

    pub fn question(&self, battles: u64) -> FieldQuestion {
        FieldQuestion { player: self.player.clone(), field: self.field.clone(), battles }
    }
}

impl SubjectSource {
    fn is_current(&self, battle: &Battle, choices: &OpponentChoices, shell: &Shell) -> bool {
        let has_same_league = self.league.as_ref().map(Arc::as_ptr) == shell.league().as_ref().map(Arc::as_ptr);
        has_same_league
            && self.has_library_for(battle, shell)
            && self.battle.is_unedited_copy_of(battle)
            && self.choices == *choices
    }

    fn has_library_for(&self, battle: &Battle, shell: &Shell) -> bool {
        Rc::ptr_eq(&self.entries, &shell.library()) && Arc::ptr_eq(self.battle.rules(), battle.rules())
    }
}
