//! Which programs the player has put into the field of opponents, or taken out of it.
//!
//! `field.txt` has a line for each: `+` or `-`, and the file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files;
use super::home::Home;
use crate::problem::Result;

const FILE: &str = "field.txt";

pub(super) struct FieldChoices {
    library: PathBuf,
    by_file: BTreeMap<PathBuf, bool>,
}

impl FieldChoices {
    /// `None` if the player has not said.
    pub fn of(&self, path: &Path) -> Option<bool> {
        self.by_file.get(self.key(path)).copied()
    }

    /// Files in the library go by their place in it, so that the whole folder can move.
    fn key<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.library).unwrap_or(path)
    }
}

impl Home {
    pub(super) fn field_choices(&self) -> FieldChoices {
        let text = files::read_text(&self.path(FILE)).unwrap_or_default();
        let choices = text.lines().filter_map(|line| line.split_once(' '));
        let by_file = choices.map(|(sign, file)| (PathBuf::from(file), sign == "+")).collect();
        FieldChoices { library: self.library(), by_file }
    }

    /// Gives the choice that stood before.
    pub(super) fn choose_for_field(&self, path: &Path, choice: Option<bool>) -> Result<Option<bool>> {
        let mut choices = self.field_choices();
        let key = choices.key(path).to_owned();
        let before = match choice {
            Some(joins) => choices.by_file.insert(key, joins),
            None => choices.by_file.remove(&key),
        };
        if before != choice {
            let line = |(file, &joins): (&PathBuf, &bool)| {
                format!("{} {}\n", if joins { '+' } else { '-' }, files::shown(file))
            };
            let text: String = choices.by_file.iter().map(line).collect();
            files::make_folder(&self.path(""))?;
            files::write_atomically(&self.path(FILE), text.as_bytes())?;
        }
        Ok(before)
    }
}
