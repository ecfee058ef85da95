//! The depth benchmark behind `cargo run --release --example depth`: how much does a program matter under a rulebook?

mod curve;
mod figures;
mod season;

use std::path::{Path, PathBuf};

use clap::Parser;

use crate::arena::League;
use crate::formats::builtin;
use crate::library;
use crate::problem::Result;
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::search::Style;
use season::Season;

/// Evolves straight and branching programs, and scores them against a field from an independent run.
#[derive(Parser)]
struct DepthOptions {
    /// A built-in rulebook's name, or a file.
    #[arg(default_value = "arena-1")]
    rulebook: String,
    /// How many changes each search tries.
    #[arg(long, default_value_t = 6000)]
    effort: u32,
    /// How many independent runs to average over.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u64).range(2..=100))]
    runs: u64,
    /// The seed of the first run.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A folder to write the evolved programs to.
    #[arg(long)]
    out: Option<PathBuf>,
    /// Tries to win the built-in leagues by shortcuts, in place of measuring a rulebook.
    #[arg(long, conflicts_with_all = ["rulebook", "out"])]
    leagues: bool,
    /// Tries to win this league's file, in place of measuring a rulebook.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rulebook", "leagues"])]
    win: Option<PathBuf>,
    /// Holds the attempts at a league to this budget, in place of the league's.
    #[arg(long, requires = "win")]
    budget: Option<u32>,
    /// Holds them to this many tiles.
    #[arg(long, requires = "win")]
    tiles: Option<u32>,
    /// Makes the attempts with straight lines.
    #[arg(long, requires = "win")]
    straight: bool,
}

pub fn run() -> Result<()> {
    let options = DepthOptions::parse();
    let rulebook: LinkedRulebook = match builtin::rulebook(&options.rulebook) {
        Some(rulebook) => rulebook.clone().into(),
        None => std::sync::Arc::new(library::load::<Rulebook>(Path::new(&options.rulebook))?).into(),
    };
    if let Some(folder) = &options.out {
        library::files::make_folder(folder)?;
    }
    let seeds = (0..options.runs).map(|run| options.seed.wrapping_add(run));
    if options.leagues {
        return curve::print_shortcuts(options.effort, &Vec::from_iter(seeds));
    }
    if let Some(file) = &options.win {
        let league: League = library::load(file)?;
        let budget = options.budget.unwrap_or(league.budget);
        let tiles = options.tiles.unwrap_or(league.tile_allowance);
        let league = league.limited_to(budget, tiles);
        let style = if options.straight { Style::Straight } else { Style::Branching };
        return curve::print_attempts(&league, style, options.effort, &Vec::from_iter(seeds), options.out.as_deref());
    }
    let seasons: Vec<Season> = std::thread::scope(|scope| {
        let rulebook = &rulebook;
        let threads: Vec<_> =
            seeds.map(|seed| scope.spawn(move || Season::play(rulebook, options.effort, seed))).collect();
        let finished =
            threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        finished.collect::<Result<Vec<Season>>>()
    })?;
    figures::print(&rulebook, &seasons)?;
    if let Some(folder) = &options.out {
        for (season, run) in seasons.iter().zip(1..) {
            for army in season.evolved().chain([&season.textbook, &season.tuned_straight, &season.hardened]) {
                library::save(&*army.program, &folder.join(format!("{run}-{}.json", army.program.name)))?;
            }
        }
    }
    Ok(())
}
