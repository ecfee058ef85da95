//! `compgrid coach`

use std::path::PathBuf;

use serde_json::json;

use super::options::{BattleOptions, TableFormat, Threads, file, load_army};
use super::output::{Output, TableCell, with_progress};
use crate::battle::{Army, Side};
use crate::formats::{self, Document, share_code};
use crate::odds::{Advice, coach};
use crate::problem::Result;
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
    let under_the_rulebook = |army: Army| {
        Ok(formats::battle_between([army.clone(), army], Some(battle.rulebook.clone()))?.armies[Side::Red].clone())
    };
    let others = args.against.iter().map(|path| load_army(path).and_then(under_the_rulebook));
    let opponents =
        std::iter::once(Ok(battle.armies[Side::Red].clone())).chain(others).collect::<Result<Vec<Army>>>()?;
    let coaching =
        with_progress(|progress| coach(&battle, &opponents, args.threads.batch(battle.seed, args.battles), progress))?;
    if args.format.json {
        let advice = |own: &Advice| {
            Ok(
                json!({"change": own.words, "gain": own.change.gain(), "margin": own.change.margin(), "code": share_code(&Document::from(own.program.clone()))?}),
            )
        };
        let advice = coaching.advice.iter().map(advice).collect::<Result<Vec<_>>>()?;
        return output.json(&json!({"battles": coaching.wins.tries, "wins": coaching.wins.hits, "tried": coaching.tried, "advice": advice}));
    }
    let points = |share: f64| TableCell::number(format!("{:.1}", 100.0 * share));
    let rows: Vec<Vec<TableCell>> = coaching
        .advice
        .iter()
        .map(|own| vec![points(own.change.gain()), points(own.change.margin()), TableCell::text(&own.words)])
        .collect();
    if !args.format.csv {
        output.line(format!(
            "{} wins {} of {}. {} tried.",
            battle.program(Side::Blue).name,
            coaching.wins,
            counted(coaching.wins.tries, "battle"),
            counted(coaching.tried, "change")
        ));
        output.line(if rows.is_empty() {
            "None of them gains more than noise."
        } else {
            "Gains are in points of the win rate, each change on its own:"
        });
    }
    if rows.is_empty() && !args.format.csv {
        Ok(())
    } else {
        output.rows(&args.format, &["gain", "margin", "change"], &rows)
    }
}
