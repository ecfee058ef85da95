//! Cut, copy and paste, through text that any window can read.

use super::Editor;
use crate::formats::{self, Links};
use crate::problem::Error;
use crate::program::edit::Clip;

impl Editor {
    /// Gives the text for the system's clipboard.
    pub fn copy(&mut self) -> String {
        let clip = Clip::of_tiles(&self.program(), &self.focus.tiles);
        let text = formats::to_text(&clip, Links::Sealed);
        self.copied = Some((text.clone(), clip));
        text
    }

    pub fn cut(&mut self) -> String {
        let text = self.copy();
        self.remove_tiles("Cut");
        text
    }

    /// Gives whether the text was tiles.
    pub fn paste(&mut self, text: &str) -> bool {
        let clip = match &self.copied {
            Some((copied, clip)) if copied.lines().eq(text.lines()) => Ok(clip.clone()),
            _ if text.contains("compgrid-tiles") => formats::from_text::<Clip>(text, Links::Sealed),
            _ => return false,
        };
        let gap = self.insertion_point().ok_or_else(|| Error::new("Add a routine to paste into."));
        self.edit_tiles("Paste", |program| program.paste(gap?, &clip?));
        true
    }
}
