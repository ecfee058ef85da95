//! The rulebooks and the samples that are built into the binary.

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::arena::leagues;
use super::{Links, Stored, from_text};
use crate::battle::Army;
use crate::odds::Field;
use crate::problem::Error;
use crate::program::{Program, check};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{did_you_mean, listed, nearest, quoted, same_word};

static SAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/saved_programs");

/// What `{"builtin": NAME}` can name. A rulebook never changes once it has been released under a name.
pub const RULEBOOK_NAMES: [&str; 2] = ["classic", "arena-1"];
const CLASSIC_TEXT: &str = include_str!("../../assets/rulebook.json");
const ARENA_TEXT: &str = include_str!("../../assets/arena-1.json");

fn parse_rulebook(text: &str) -> Arc<Rulebook> {
    Arc::new(from_text(text, Links::Sealed).expect("the tests load every built-in rulebook"))
}

/// The first release's rulebook.
pub fn classic() -> &'static Arc<Rulebook> {
    static CLASSIC: LazyLock<Arc<Rulebook>> = LazyLock::new(|| parse_rulebook(CLASSIC_TEXT));
    &CLASSIC
}

/// `arena-1`: few beats, drifting grids and exposed units.
pub fn arena() -> &'static Arc<Rulebook> {
    static ARENA: LazyLock<Arc<Rulebook>> = LazyLock::new(|| parse_rulebook(ARENA_TEXT));
    &ARENA
}

fn named_rulebooks() -> impl Iterator<Item = (&'static str, &'static Arc<Rulebook>)> {
    RULEBOOK_NAMES.into_iter().zip([classic(), arena()])
}

pub fn rulebook(name: &str) -> Option<&'static Arc<Rulebook>> {
    named_rulebooks().find(|(own, _)| same_word(own, name)).map(|(_, rulebook)| rulebook)
}

/// As it was released, so that what a script reads from it does not hang on the writer.
pub fn rulebook_text(name: &str) -> Option<&'static str> {
    let mut texts = RULEBOOK_NAMES.into_iter().zip([CLASSIC_TEXT, ARENA_TEXT]);
    texts.find(|(own, _)| same_word(own, name)).map(|(_, text)| text)
}

/// `None` for a rulebook that differs in anything from each built-in one.
pub fn name_of(rulebook: &Rulebook) -> Option<&'static str> {
    named_rulebooks().find(|(_, own)| ***own == *rulebook).map(|(name, _)| name)
}

pub fn no_such_rulebook(name: &str) -> Error {
    let known = listed(RULEBOOK_NAMES.map(quoted), "and");
    let hint = nearest(name, RULEBOOK_NAMES).map(did_you_mean).unwrap_or_default();
    Error::new(format!("there is no built-in rulebook {}: this compgrid has {known}{hint}", quoted(name)))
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
    arena()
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
        let stem = file.path().file_stem()?.to_str()?;
        let content = from_text(file.contents_utf8()?, Links::Sealed).ok()?;
        Some((stem.to_owned(), content))
    };
    let mut found: Vec<(String, T)> = folder.files().filter_map(read).collect();
    found.sort_by(|one, other| one.0.cmp(&other.0));
    found
}

/// The built-in opponents for a rulebook: those of every league under the arena's, and else the samples that can play.
pub fn field_for(rulebook: &Arc<Rulebook>) -> Field {
    if rulebook.plays_like(arena()) {
        let opponents = leagues().iter().flat_map(|league| &league.opponents);
        let armies = opponents.map(|opponent| opponent.army.clone()).collect();
        return Field::new("All leagues", armies, Arc::clone(rulebook).into());
    }
    let mut armies = Vec::new();
    for (_, sample) in samples() {
        let is_at_home = sample.own_rulebook().uses_arena_rules() == rulebook.uses_arena_rules();
        if is_at_home && !check::check(sample, rulebook).iter().any(check::Finding::is_error) {
            armies.push(Army::new(Arc::clone(sample)));
        }
    }
    Field::new("Samples", armies, Arc::clone(rulebook).into())
}

impl Rulebook {
    /// What to call it in a sentence or a list. A changed copy is never taken for the built-in one.
    pub fn label(&self) -> String {
        if let Some(name) = name_of(self) {
            return name.to_owned();
        }
        match named_rulebooks().find(|(name, own)| same_word(name, &self.name) || own.name == self.name) {
            _ if self.name.is_empty() => "an unnamed rulebook".to_owned(),
            Some((name, _)) => format!("a changed {name}"),
            None => quoted(&self.name),
        }
    }
}

impl Program {
    /// A sentence that says so, if it was written for other rules than those in force.
    pub fn foreign_rulebook(&self, in_force: &Rulebook) -> Option<String> {
        if self.own_rulebook().plays_like(in_force) {
            return None;
        }
        let name = quoted(&self.name);
        let own = self.own_rulebook().label();
        let other = in_force.label();
        if own == other {
            return Some(format!("{name} brings its own copy of {own}, which differs from the one played here."));
        }
        Some(format!("{name} was written for {own}, and this is played under {other}."))
    }

    /// The rulebook that it plays under when no battle names one.
    pub fn own_rulebook(&self) -> &Arc<Rulebook> {
        match &self.rulebook {
            Some(linked) => &linked.rulebook,
            None => rulebook_when_unnamed(),
        }
    }

    /// The same program, bringing `rulebook` along unless that goes without saying.
    pub fn bringing(mut self, rulebook: &LinkedRulebook) -> Self {
        self.rulebook = if goes_without_saying(&rulebook.rulebook) { None } else { Some(rulebook.clone()) };
        self
    }
}
