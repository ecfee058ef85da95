//! Undo and redo for any document, by keeping each state whole.

use std::collections::VecDeque;
use std::sync::Arc;

const MOST_STEPS: usize = 1000;

#[derive(Clone, Debug)]
struct UndoStep<T> {
    /// What the edit is called in the Undo and Redo menu items.
    title: String,
    state: Arc<T>,
}

#[derive(Clone, Debug)]
pub struct History<T> {
    now: Arc<T>,
    past: VecDeque<UndoStep<T>>,
    future: Vec<UndoStep<T>>,
    /// The gesture whose further edits join the latest step.
    gesture: Option<u64>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(state: T) -> Self {
        Self { now: Arc::new(state), past: VecDeque::new(), future: Vec::new(), gesture: None }
    }

    /// Each state is its own allocation, so `Arc::ptr_eq` tells whether anything changed.
    pub fn now(&self) -> &Arc<T> {
        &self.now
    }

    /// Runs `change` as one transaction: if it fails or changes nothing, it leaves no step.
    /// Edits that name the same `gesture` in a row, such as the keystrokes in a field, make one step.
    pub fn edit<R, E>(
        &mut self,
        title: &str,
        gesture: Option<u64>,
        change: impl FnOnce(&mut T) -> Result<R, E>,
    ) -> Result<R, E> {
        let mut next = T::clone(&self.now);
        let result = change(&mut next)?;
        if next == *self.now {
            return Ok(result);
        }
        let before = std::mem::replace(&mut self.now, Arc::new(next));
        self.future.clear();
        if gesture.is_none() || gesture != self.gesture {
            self.past.push_back(UndoStep { title: title.to_owned(), state: before });
            self.gesture = gesture;
        } else if self.past.back().is_some_and(|step| step.state == self.now) {
            self.past.pop_back();
            self.gesture = None;
        }
        if self.past.len() > MOST_STEPS {
            self.past.pop_front();
        }
        Ok(result)
    }

    /// Makes `state` current, as [`Self::edit`] would.
    pub fn set(&mut self, title: &str, gesture: Option<u64>, state: T) {
        let Ok(()) = self.edit::<(), std::convert::Infallible>(title, gesture, |now| {
            *now = state;
            Ok(())
        });
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn undo_title(&self) -> Option<&str> {
        self.past.back().map(|step| step.title.as_str())
    }

    pub fn redo_title(&self) -> Option<&str> {
        self.future.last().map(|step| step.title.as_str())
    }

    pub fn undo(&mut self) {
        if let Some(step) = self.past.pop_back() {
            let undone = self.swap_in(step);
            self.future.push(undone);
        }
    }

    pub fn redo(&mut self) {
        if let Some(step) = self.future.pop() {
            let redone = self.swap_in(step);
            self.past.push_back(redone);
        }
    }

    fn swap_in(&mut self, step: UndoStep<T>) -> UndoStep<T> {
        self.gesture = None;
        UndoStep { title: step.title, state: std::mem::replace(&mut self.now, step.state) }
    }
}
