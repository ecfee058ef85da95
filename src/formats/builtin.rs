//! The rulebook and the samples that are built into the binary.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::{Links, Stored, from_text};
use crate::program::Program;
use crate::rulebook::Rulebook;

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/saved_programs");

/// The first release's rulebook. It never changes.
pub fn classic() -> &'static Arc<Rulebook> {
    static CLASSIC: LazyLock<Arc<Rulebook>> = LazyLock::new(|| {
        let text = include_str!("../../assets/rulebook.json");
        Arc::new(from_text(text, Links::Sealed).expect("the tests load the classic rulebook"))
    });
    &CLASSIC
}

/// What a file with no `rulebook` key was written under. Stored files depend on this for ever.
pub fn rulebook_when_unnamed() -> &'static Arc<Rulebook> {
    classic()
}

/// Whether a file can leave this rulebook out and still mean it.
pub fn goes_without_saying(rulebook: &Rulebook) -> bool {
    *rulebook == **rulebook_when_unnamed()
}

/// What a new program, game or rulebook starts with. A release may change this.
pub fn rulebook_for_new_work() -> &'static Arc<Rulebook> {
    classic()
}

/// Each sample with the stem of its file name, in that order.
pub fn samples() -> &'static [(String, Arc<Program>)] {
    static PROGRAMS: LazyLock<Vec<(String, Arc<Program>)>> =
        LazyLock::new(|| embedded(&SAMPLES).into_iter().map(|(stem, program)| (stem, Arc::new(program))).collect());
    &PROGRAMS
}

pub fn sample(stem: &str) -> Option<&'static Arc<Program>> {
    samples().iter().find(|(own, _)| own == stem).map(|(_, program)| program)
}

/// What loads as a `T` in a built-in folder, by file stem. Players may have saved anything into the
/// folder before the build, so the rest is passed over; the tests count what must be there.
pub fn embedded<T: Stored>(folder: &Dir) -> Vec<(String, T)> {
    let read = |file: &include_dir::File| {
        Some((file.path().file_stem()?.to_str()?.to_owned(), from_text(file.contents_utf8()?, Links::Sealed).ok()?))
    };
    let mut found: Vec<(String, T)> = folder.files().filter_map(read).collect();
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found
}

impl Program {
    /// The rulebook that it plays under when no battle names one.
    pub fn own_rulebook(&self) -> &Arc<Rulebook> {
        self.rulebook.as_ref().map_or_else(|| rulebook_when_unnamed(), |linked| &linked.rulebook)
    }
}
