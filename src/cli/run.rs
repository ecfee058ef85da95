//! `compgrid run`

use std::path::PathBuf;

use super::options::{BattleOptions, new_file};
use super::output::Output;
use crate::battle::Report;
use crate::debugger::{Recording, transcript};
use crate::formats::Replay;
use crate::library;
use crate::library::files::shown;
use crate::problem::{Error, Result};

#[derive(clap::Args)]
pub struct RunArgs {
    #[command(flatten)]
    battle: BattleOptions,
    /// Print every sentence of the debugger, with each blow's factors
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Also save the battle as a replay
    #[arg(long, value_name = "FILE", value_parser = new_file())]
    replay: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &RunArgs, output: &mut Output) -> Result<()> {
    let battle = args.battle.load()?;
    if let Some(path) = &args.replay {
        if path.exists() && library::load::<Replay>(path).is_err() {
            return Err(Error::new("it exists and is not a replay, so it is left alone").within(&shown(path)));
        }
        library::save(&Replay::record(&battle)?, path)?;
    }
    if args.json {
        return output.json(&Report::of(&battle)?);
    }
    let recording = Recording::of(&battle)?;
    transcript(&recording, args.explain, |line| output.line(line));
    recording.verdict.map(drop)
}
