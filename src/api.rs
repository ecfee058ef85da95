//! The promised interface: thin, opaque wrappers that leave the inside free to change.

use std::path::Path;

use crate::battle::{self, Army, Flank, Matchup, Report, Rolls, Winner};
use crate::damage::{Calculator, Constants, Price};
use crate::formats::{self, Links};
use crate::jobs::Progress;
use crate::library::{self, files};
use crate::odds::{Batch, Outcomes};
use crate::problem::{Error, Problem};
use crate::program::Program;

/// Two programs, a rulebook, and the terms on which they fight.
#[derive(Clone, Debug)]
pub struct Battle(battle::Battle);

/// How a batch of battles went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// The battles played.
    pub battles: u64,
    /// Those that Blue won.
    pub blue: u64,
    /// Those that Red won.
    pub red: u64,
    /// Those that were drawn.
    pub draws: u64,
    /// The beats played in all of them.
    pub beats: u64,
}

impl Battle {
    /// Reads a battle file, and the files that it names.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        library::load(path.as_ref()).map(Self)
    }

    /// Reads a battle's JSON or share code. It must hold everything in place: no file is read.
    ///
    /// ```
    /// let error = compgrid::Battle::parse(r#"{"format": "compgrid-battle", "version": 1}"#).unwrap_err();
    /// assert_eq!(error.to_string(), r#"line 1: "blue" is missing"#);
    /// ```
    pub fn parse(text: &str) -> Result<Self, Error> {
        formats::from_text(text, Links::Sealed).map(Self)
    }

    /// Reads two program files, each of which plays its first command.
    pub fn between(blue: impl AsRef<Path>, red: impl AsRef<Path>) -> Result<Self, Error> {
        let army = |path: &Path| -> Result<Army, Error> {
            let program: Program = library::load(path)?;
            Ok(Army { path: Some(path.to_owned()), ..Army::new(program) })
        };
        formats::battle_between([army(blue.as_ref())?, army(red.as_ref())?], None).map(Self)
    }

    /// One seed gives one battle on every platform and in every release.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self(battle::Battle { seed, ..self.0 })
    }

    /// The most rounds to play. Outside 1 to 100, playing gives an error.
    #[must_use]
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self(battle::Battle { rounds, ..self.0 })
    }

    /// How damage is drawn from its range.
    #[must_use]
    pub fn with_rolls(self, rolls: Rolls) -> Self {
        Self(battle::Battle { rolls, ..self.0 })
    }

    /// Where Red is attacked from.
    #[must_use]
    pub fn with_flank(self, from: Flank) -> Self {
        Self(battle::Battle { from, ..self.0 })
    }

    /// Plays it once. Fails if a program or the rulebook has an error, or a patch does.
    pub fn run(&self) -> Result<Report, Error> {
        Report::of(&self.0)
    }

    /// Plays it `battles` times on all cores. Battle `i` has the seed `seed + i`.
    pub fn odds(&self, battles: u64) -> Result<Odds, Error> {
        let matchup = Matchup::new(&self.0)?;
        let outcomes = Outcomes::count(&matchup, Batch::new(self.0.seed, battles), &Progress::default())?;
        Ok(Odds {
            battles,
            blue: outcomes.won_by(Winner::Blue).battles,
            red: outcomes.won_by(Winner::Red).battles,
            draws: outcomes.won_by(Winner::Draw).battles,
            beats: outcomes.beats,
        })
    }
}

/// What is wrong with a file of any compgrid format. One that cannot be read gives an error too.
///
/// ```
/// assert!(compgrid::check("saved_programs/turtle.json").is_empty());
/// assert_eq!(compgrid::check("no_such_file.json")[0].severity, compgrid::Severity::Error);
/// ```
pub fn check(path: impl AsRef<Path>) -> Vec<Problem> {
    let path = path.as_ref();
    match library::load_any(path) {
        Ok(Some(document)) => document.check().into_iter().map(|problem| problem.within(&files::shown(path))).collect(),
        Ok(None) => Vec::new(),
        Err(error) => error.problems().to_vec(),
    }
}

/// Prices one blow, given as the JSON that `compgrid damage` reads, under these Lua patch files.
///
/// ```
/// let blow = r#"{
///     "attacker": {"count": 10, "damage": [2, 4], "attack": 15},
///     "defender": {"count": 5, "health": 20, "defense": 5}
/// }"#;
/// let price = compgrid::price(blow, &[])?;
/// assert_eq!((price.damage, price.kills), ([30, 60], [1, 3]));
/// # Ok::<(), compgrid::Error>(())
/// ```
pub fn price(blow: &str, patches: &[&Path]) -> Result<Price, Error> {
    let patches = patches.iter().map(|path| library::read_patch(path)).collect::<Result<Vec<_>, Error>>()?;
    match formats::read_blows(blow)? {
        (blows, false) => Calculator::new(Constants::default(), &patches)?.price(&blows[0]),
        (_, true) => Err(Error::new("this is a list of blows, where one blow belongs")),
    }
}
