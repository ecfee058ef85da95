//! Cut, copy and paste, through text that any window can read.

use super::Editor;
use crate::battle::{Battle, Side};
use crate::formats::{self, Links};
use crate::problem::Error;
use crate::program::edit::{Clip, ClipSource};

/// What the text on the system's clipboard means in the program that it was last copied from or pasted into.
pub(super) struct LastCopy {
    text: String,
    clip: Clip,
    /// `None` once that side has got another program.
    side: Option<Side>,
}

impl LastCopy {
    pub fn follow(&mut self, before: &Battle, after: &Battle) {
        let Some(side) = self.side else { return };
        let old = before.program(side);
        let new = after.program(side);
        let shares_a_routine = new.routines.iter().any(|routine| old.routine(routine.id).is_some());
        if shares_a_routine || old.units == new.units {
            self.clip.follow_renames(old, new);
        } else {
            self.side = None;
        }
    }
}

impl Editor {
    /// Gives the text for the system's clipboard.
    pub fn copy(&mut self) -> String {
        let clip = Clip::of_tiles(&self.program(), &self.focus.tiles);
        let text = formats::to_text(&clip, Links::Sealed);
        self.copied = Some(LastCopy { text: text.clone(), clip, side: Some(self.side) });
        text
    }

    pub fn cut(&mut self) -> String {
        let text = self.copy();
        self.remove_tiles("Cut");
        text
    }

    /// Gives whether the text was tiles.
    pub fn paste(&mut self, text: &str) -> bool {
        let (clip, source) = match &self.copied {
            Some(copied) if copied.side == Some(self.side) && copied.text.lines().eq(text.lines()) => {
                (Ok(copied.clip.clone()), ClipSource::ThisProgram)
            }
            _ if text.contains("compgrid-tiles") => (formats::from_text(text, Links::Sealed), ClipSource::Elsewhere),
            _ => return false,
        };
        let after_selection = self.focus.tiles.last().and_then(|&tile| self.program().place_after(tile));
        let place = self.focus.caret.or(after_selection).or(self.insertion_place());
        let place = place.ok_or_else(|| Error::new("Add a routine to paste into."));
        let Some(pasted) = self.edit("Paste", |program| program.paste(place?, &clip?, source)) else { return true };
        if source == ClipSource::Elsewhere {
            // Pasting it again then shares the routines and variables that came along the first time.
            let clip = Clip::of_tiles(&self.program(), &pasted.tiles);
            self.copied = Some(LastCopy { text: text.to_owned(), clip, side: Some(self.side) });
        }
        if !pasted.remarks.is_empty() {
            self.remarks.push(pasted.remarks.join(" "));
        }
        self.select(pasted.tiles);
        true
    }
}
