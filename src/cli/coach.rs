//! `compgrid coach`

use std::path::PathBuf;

use serde_json::json;

use super::options::{BattleOptions, TableFormat, Threads, file, load_army};
use super::output::{Output, TableCell, with_progress};
use crate::battle::{Army, Side};
use crate::formats::{self, Document, share_code};
use crate::odds::{Coaching, coach};
use crate::problem::Result;
use crate::program::Program;
use crate::words::counted;

#[derive(clap::Args)]
pub struct CoachArgs {
    #[command(flatten)]
    battle: BattleOptions,
    /// Another opponent that Blue should do well against, besides Red
    #[arg(long, value_name = "FILE", value_parser = file())]
    against: Vec<PathBuf>,
    /// How many battles each gain is measured on
    #[arg(long, value_name = "N", default_value = "10000", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    battles: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: TableFormat,
}

pub fn run(args: &CoachArgs, output: &mut Output) -> Result<()> {
    let battle = args.battle.load()?;
    let mut opponents: Vec<Army> = vec![battle.armies[Side::Red].clone()];
    for path in &args.against {
        let army = load_army(path)?;
        let under_the_rulebook = formats::battle_between([army.clone(), army], Some(battle.rulebook.clone()))?;
        opponents.push(under_the_rulebook.armies[Side::Red].clone());
    }
    let batch = args.threads.batch(battle.seed, args.battles);
    let coaching = with_progress(|progress| coach(&battle, &opponents, batch, progress))?;
    if args.format.json {
        return output.json(&as_json(&coaching)?);
    }
    if !args.format.csv {
        let name = &battle.program(Side::Blue).name;
        let battles = counted(coaching.wins.tries, "battle");
        output.line(format!(
            "{name} wins {} of {battles}. {} tried.",
            coaching.wins,
            counted(coaching.tried, "change")
        ));
        if coaching.advice.is_empty() {
            output.line("None of them gains more than noise.");
            return Ok(());
        }
        output.line("Gains are in points of the win rate, each change on its own:");
    }
    let points = |share: f64| TableCell::number(format!("{:.1}", 100.0 * share));
    let mut rows = Vec::new();
    for advice in &coaching.advice {
        rows.push(vec![points(advice.change.gain()), points(advice.change.margin()), TableCell::text(&advice.words)]);
    }
    output.rows(&args.format, &["gain", "margin", "change"], &rows)
}

fn as_json(coaching: &Coaching) -> Result<serde_json::Value> {
    let mut all_advice = Vec::new();
    for advice in &coaching.advice {
        all_advice.push(json!({
            "change": advice.words,
            "gain": advice.change.gain(),
            "margin": advice.change.margin(),
            "code": share_code(&Document::from(Program::clone(&advice.program)))?,
            "gains": advice.by_opponent.iter().map(|change| change.gain()).collect::<Vec<f64>>(),
        }));
    }
    Ok(
        json!({"battles": coaching.wins.tries, "wins": coaching.wins.hits, "tried": coaching.tried, "advice": all_advice}),
    )
}
