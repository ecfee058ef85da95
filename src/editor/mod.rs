//! The battle being edited: its history, what is selected in it, and what is wrong with it.

mod clipboard;
mod draft;
mod focus;
mod history;
mod insert;
mod named;
mod navigation;
pub mod offers;
mod rules;
pub mod sentence;
mod sides;
mod squad;
#[cfg(test)]
mod tests;
mod tiles;
pub mod typed;

use std::rc::Rc;
use std::sync::Arc;

pub use draft::{Allowance, Backing, DocumentId, Draft, Locks, SquadLock};
pub use focus::{EditorPage, Focus};
pub use history::History;

use clipboard::LastCopy;

use crate::battle::{Army, Battle, Side};
use crate::problem::{Error, Result};
use crate::program::check::{Finding, check};
use crate::program::{Name, Program, Routine, RoutineId, TileId, Timing};

pub struct Analysis {
    pub findings: [Vec<Finding>; 2],
    pub timings: [Timing; 2],
}

pub struct Editor {
    history: History<Draft>,
    /// Stands in for everything but Blue's program and command.
    scenario: Option<Battle>,
    battle: Rc<Battle>,
    analysis: Rc<Analysis>,
    revision: u64,
    side: Side,
    /// The side that is the player's. With `None` they only watch, and neither program can be changed.
    pub own_side: Option<Side>,
    /// Whether a new order comes in an If that asks whether it would succeed. `None` until the player says.
    pub wants_guards: Option<bool>,
    /// What the league allows the player's own program, where that is less than the rulebook does.
    pub allowance: Allowance,
    pub locks: Locks,
    /// Whether Red is an arena opponent that has not been beaten, and so cannot be shown or changed.
    pub is_red_secret: bool,
    pub focus: Focus,
    /// Counts the player's selections, so that views can tell when to follow them.
    pub selections: u64,
    /// Where Go back returns to.
    trail: Vec<(Side, Focus)>,
    /// Why the latest edit was not made.
    pub refusal: Option<Error>,
    /// What the latest edit did that the player may not expect.
    pub remarks: Vec<String>,
    /// A unit, routine or variable that is still in use, and waits for the player's word to be deleted.
    pub doomed: Option<(Name, usize)>,
    copied: Option<LastCopy>,
}

impl Analysis {
    fn of(battle: &Battle) -> Self {
        Self {
            findings: Side::BOTH.map(|side| check(battle.program(side), battle.rules())),
            timings: Side::BOTH.map(|side| Timing::of(battle.program(side))),
        }
    }
}

impl Editor {
    pub fn new(draft: Draft, locks: Locks, revision: u64) -> Self {
        let mut editor = Self {
            battle: Rc::new(draft.battle.clone()),
            analysis: Rc::new(Analysis::of(&draft.battle)),
            history: History::new(draft),
            scenario: None,
            revision,
            side: Side::Blue,
            own_side: Some(Side::Blue),
            wants_guards: None,
            allowance: Allowance::default(),
            locks,
            focus: Focus::default(),
            selections: 0,
            trail: Vec::new(),
            refusal: None,
            remarks: Vec::new(),
            doomed: None,
            is_red_secret: false,
            copied: None,
        };
        editor.tidy_focus();
        editor
    }

    pub fn battle(&self) -> &Rc<Battle> {
        &self.battle
    }

    pub fn program(&self) -> Arc<Program> {
        Arc::clone(&self.battle.armies[self.side].program)
    }

    pub fn analysis(&self) -> Rc<Analysis> {
        Rc::clone(&self.analysis)
    }

    pub fn backing(&self) -> Backing {
        self.history.now().backing
    }

    pub fn history(&self) -> &History<Draft> {
        &self.history
    }

    /// Changes whenever the battle does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn routine_id(&self) -> Option<RoutineId> {
        self.focus.routine
    }

    pub fn is_editable(&self) -> bool {
        self.own_side.is_some() && (self.side == Side::Blue || !self.locks.opponent)
    }

    /// Where the enemy's place changes from round to round, an order without a guard is seldom what is meant.
    pub fn guards_orders(&self) -> bool {
        self.wants_guards.unwrap_or(self.battle.rules().drift > 0)
    }

    pub fn squad_lock(&self, side: Side) -> SquadLock {
        match side {
            _ if self.own_side.is_none() => SquadLock::Fixed,
            Side::Blue => self.locks.squad,
            Side::Red if self.locks.opponent || self.is_red_secret => SquadLock::Fixed,
            Side::Red => SquadLock::Free,
        }
    }

    /// Edits the shown side's program as one undo step.
    pub fn edit<R>(&mut self, title: &str, change: impl FnOnce(&mut Program) -> Result<R>) -> Option<R> {
        self.edit_during(title, None, change)
    }

    /// Edits that name the same `gesture` in a row make one undo step.
    pub fn edit_during<R>(
        &mut self,
        title: &str,
        gesture: Option<u64>,
        change: impl FnOnce(&mut Program) -> Result<R>,
    ) -> Option<R> {
        self.edit_army(self.side, title, gesture, |army| change(Arc::make_mut(&mut army.program)))
    }

    /// Edits the program and selects the tiles that the edit gives.
    pub fn edit_tiles(&mut self, title: &str, change: impl FnOnce(&mut Program) -> Result<Vec<TileId>>) {
        if let Some(tiles) = self.edit(title, change) {
            self.select(tiles);
            self.tidy_focus();
        }
    }

    /// As [`Self::edit`], for an edit that must not turn a program that plays into one that does not.
    fn refactor<R>(&mut self, title: &str, change: impl FnOnce(&mut Program) -> Result<R>) -> Option<R> {
        let was_sound = !self.analysis.findings[self.side].iter().any(Finding::is_error);
        let rulebook = Arc::clone(self.battle.rules());
        self.edit(title, |program| {
            let result = change(program)?;
            match check(program, &rulebook).into_iter().find(Finding::is_error) {
                Some(fault) if was_sound => Err(Error::new(format!("That would break the program: {}.", fault.cause))),
                _ => Ok(result),
            }
        })
    }

    pub fn edit_army<R>(
        &mut self,
        side: Side,
        title: &str,
        gesture: Option<u64>,
        change: impl FnOnce(&mut Army) -> Result<R>,
    ) -> Option<R> {
        let lock = self.squad_lock(side);
        let is_locked = side == Side::Red && (self.locks.opponent || self.is_red_secret);
        let is_watching = self.own_side.is_none();
        self.transact(title, gesture, |draft| {
            let army = &mut draft.battle.armies[side];
            let before = army.clone();
            let result = change(army)?;
            army.program.within_file_limits()?;
            let old = &before.program;
            let new = &army.program;
            if is_watching {
                return Err(Error::new("You are watching this battle. Choose Edit Blue or Edit Red to change it."));
            } else if is_locked {
                return Err(Error::new("The opponent's program is here to read, not to change."));
            } else if lock != SquadLock::Free && old.units != new.units {
                return Err(Error::new("This squad's units are given, and cannot be changed here."));
            } else if lock == SquadLock::Fixed
                && (old.formations != new.formations || before.formation != army.formation)
            {
                return Err(Error::new("This squad's squares are given, and cannot be changed here."));
            }
            sides::follow_edit(army, &before);
            Ok(result)
        })
    }

    pub fn edit_battle(&mut self, title: &str, gesture: Option<u64>, change: impl FnOnce(&mut Battle)) {
        self.transact(title, gesture, |draft| {
            change(&mut draft.battle);
            Ok(())
        });
    }

    pub fn replace(&mut self, title: &str, draft: Draft) {
        self.history.set(title, None, draft);
        self.refresh();
    }

    fn transact<R>(
        &mut self,
        title: &str,
        gesture: Option<u64>,
        change: impl FnOnce(&mut Draft) -> Result<R>,
    ) -> Option<R> {
        let before = Arc::clone(self.history.now());
        let result = self.history.edit(title, gesture, change);
        if !Arc::ptr_eq(&before, self.history.now()) {
            self.refresh();
        }
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.refusal = Some(error);
                None
            }
        }
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    /// Shows the routine that changed, so that nothing is undone out of sight.
    fn travel(&mut self, step: fn(&mut History<Draft>)) {
        let before = self.program();
        step(&mut self.history);
        self.refresh();
        let program = self.program();
        let has_changed = |routine: &&Routine| before.routine(routine.id) != Some(routine);
        let shown = self.focus.routine.and_then(|id| program.routine(id));
        if self.focus.view == EditorPage::Squad || shown.as_ref().is_some_and(has_changed) {
            return;
        }
        if let Some(routine) = program.routines.iter().find(has_changed) {
            self.show_routine(routine.id);
        }
    }

    pub fn set_scenario(&mut self, scenario: Battle) {
        self.scenario = Some(scenario);
        self.refresh();
    }

    fn refresh(&mut self) {
        let own = &self.history.now().battle;
        let mut battle = self.scenario.as_ref().unwrap_or(own).clone();
        let blue = &own.armies[Side::Blue];
        battle.armies[Side::Blue].program = Arc::clone(&blue.program);
        battle.armies[Side::Blue].command.clone_from(&blue.command);
        self.follow_swap(&battle);
        if let Some(copied) = &mut self.copied {
            copied.follow(&self.battle, &battle);
        }
        self.analysis = Rc::new(Analysis::of(&battle));
        self.battle = Rc::new(battle);
        self.revision += 1;
        self.tidy_focus();
    }
}
