//! `compgrid run`

use super::options::BattleOptions;
use super::output::Output;
use crate::battle::Report;
use crate::problem::Result;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    battle: BattleOptions,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, output: &mut Output) -> Result<()> {
    output.json(&Report::of(&args.battle.load()?)?)
}
