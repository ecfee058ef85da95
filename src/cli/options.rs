//! The arguments that several subcommands share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::output::complain;
pub use super::source::{file, load_any, load_army, load_document, load_program, load_rulebook, new_file};
use crate::battle::{Battle, Flank, MAX_ROUNDS, Rolls};
use crate::formats::{self, Document};
use crate::library::files::shown;
use crate::odds::Batch;
use crate::problem::{Error, Result, Severity};
use crate::rulebook::LinkedRulebook;
use crate::words::Keyword;

pub fn keyword<K: Keyword + Send + Sync>() -> impl TypedValueParser<Value = K> {
    PossibleValuesParser::new(K::ALL.iter().map(|keyword| keyword.word()))
        .try_map(|word| K::from_word(&word).ok_or("not one of the choices"))
}

#[derive(clap::Args)]
pub struct RulebookOption {
    /// Play under this rulebook, whatever the files say: a file, classic or arena-1
    #[arg(long, value_name = "FILE", value_parser = file())]
    rulebook: Option<PathBuf>,
}

impl RulebookOption {
    pub fn load(&self) -> Result<Option<LinkedRulebook>> {
        self.rulebook.as_deref().map(load_rulebook).transpose()
    }
}

/// What a battle file can say, and a flag can override.
#[derive(clap::Args)]
pub struct BattleTerms {
    /// The seed for the dice, or the first seed of a batch
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How damage is drawn from its range
    #[arg(long, ignore_case = true, value_parser = keyword::<Rolls>())]
    rolls: Option<Rolls>,
    /// The most rounds to play, from 1 to 100
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ROUNDS)))]
    rounds: Option<u32>,
    /// Where Red is attacked from
    #[arg(long, ignore_case = true, value_parser = keyword::<Flank>())]
    from: Option<Flank>,
    #[command(flatten)]
    pub rulebook: RulebookOption,
}

impl BattleTerms {
    pub fn applied_to(&self, battle: Battle) -> Battle {
        Battle {
            seed: self.seed.unwrap_or(battle.seed),
            rolls: self.rolls.unwrap_or(battle.rolls),
            rounds: self.rounds.unwrap_or(battle.rounds),
            from: self.from.unwrap_or(battle.from),
            ..battle
        }
    }
}

#[derive(clap::Args)]
pub struct BattleOptions {
    /// A battle or replay; or Blue's program, if RED follows
    #[arg(index = 1, value_name = "BATTLE", value_parser = file())]
    pub file: PathBuf,
    /// Red's program. Each program plays its first command
    #[arg(index = 2, value_name = "RED", value_parser = file())]
    red: Option<PathBuf>,
    #[command(flatten)]
    terms: BattleTerms,
}

impl BattleOptions {
    /// The battle, checked.
    pub fn load(&self) -> Result<Battle> {
        let rulebook = self.terms.rulebook.load()?;
        if let Some(red) = &self.red {
            let battle = formats::battle_between([load_army(&self.file)?, load_army(red)?], rulebook)?;
            Error::unless_clean(battle.problems())?;
            return Ok(self.terms.applied_to(battle));
        }
        let place = shown(&self.file);
        let mut battle = match load_document(&self.file)? {
            Document::Battle(battle) => *battle,
            Document::Replay(replay) => {
                if let Some(warning) = replay.divergence() {
                    complain(Severity::Warning, &format!("{place}: {warning}"));
                }
                replay.battle
            }
            Document::Program(_) => {
                return Err(Error::new(format!(
                    "{place}: this is a program, where a battle belongs; name a second program for it to fight"
                )));
            }
            other => return Err(other.mistaken_for("battle").within(&place)),
        };
        if let Some(rulebook) = rulebook {
            formats::use_rulebook(&mut battle, rulebook);
        }
        Error::unless_clean(battle.problems()).map_err(|error| error.within(&place))?;
        Ok(self.terms.applied_to(battle))
    }
}

#[derive(clap::Args)]
pub struct Threads {
    /// Threads to use; the counts do not depend on it [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn batch(&self, first_seed: u64, battles: u64) -> Batch {
        let batch = Batch::new(first_seed, battles);
        Batch { threads: self.threads.map_or(batch.threads, usize::from), ..batch }
    }
}

/// Parses `--battles`. The upper limit keeps every sum within 64 bits.
pub fn battle_count() -> impl TypedValueParser<Value = u64> {
    clap::value_parser!(u64).range(1..=1_000_000_000_000)
}

#[derive(clap::Args)]
pub struct TableFormat {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}
