//! The leagues in `assets/leagues`, which are ordinary files that name their opponents' files.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use crate::arena::League;
use crate::damage::Patch;
use crate::formats::{LinkedFiles, Links, Stored, from_text};
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::words::printable_path;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/leagues");
const LEAGUE_COUNT: usize = 5;

/// From the easiest to the hardest. Progress is kept by their order, and by that of their opponents.
pub fn leagues() -> &'static [League] {
    static LEAGUES: LazyLock<Vec<League>> =
        LazyLock::new(|| (1..=LEAGUE_COUNT).map(|number| read(&format!("league-{number}.json"))).collect());
    &LEAGUES
}

/// What a player's first arena program starts as.
pub fn starter() -> Program {
    read("starter.json")
}

fn read<T: Stored>(file: &str) -> T {
    let links = Links::From { folder: Path::new(""), files: &EmbeddedFiles };
    let content = EmbeddedFiles.read_text(Path::new(file)).and_then(|text| from_text(&text, links));
    content.expect("the tests load every built-in league")
}

struct EmbeddedFiles;

impl LinkedFiles for EmbeddedFiles {
    fn find(&self, folder: &Path, typed: &str) -> Result<PathBuf> {
        Ok(folder.join(typed))
    }

    fn link_to(&self, _folder: &Path, _file: &Path) -> Option<String> {
        None
    }

    fn read_text(&self, file: &Path) -> Result<String> {
        let text = FOLDER.get_file(file).and_then(|found| found.contents_utf8());
        text.map(str::to_owned).ok_or_else(|| not_built_in(file))
    }

    fn read_patch(&self, file: &Path) -> Result<Patch> {
        Err(not_built_in(file))
    }
}

fn not_built_in(file: &Path) -> Error {
    Error::new(format!("there is no built-in file {}", printable_path(file)))
}
