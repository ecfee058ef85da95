//! `compgrid odds`

use serde_json::json;

use super::options::{BattleOptions, TableFormat, Threads, battle_count};
use super::output::{Output, TableCell, with_progress};
use crate::battle::{Ending, Matchup, Side, Winner};
use crate::odds::Outcomes;
use crate::problem::Result;
use crate::words::{Keyword, counted};

#[derive(clap::Args)]
pub struct OddsArgs {
    #[command(flatten)]
    battle: BattleOptions,
    /// How many battles to play; battle i has the seed SEED + i
    #[arg(long, value_name = "N", default_value = "10000", value_parser = battle_count())]
    battles: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: TableFormat,
}

pub fn run(args: &OddsArgs, output: &mut Output) -> Result<()> {
    let battle = args.battle.load()?;
    let matchup = Matchup::new(&battle)?;
    let batch = args.threads.batch(battle.seed, args.battles);
    let outcomes = with_progress(|progress| {
        progress.expect(batch.battles);
        Outcomes::count(&matchup, batch, progress)
    })?;
    if args.format.json {
        let by_winner = |count: &dyn Fn(Winner) -> u64| {
            serde_json::Map::from_iter(Winner::ALL.iter().map(|&winner| (winner.to_string(), count(winner).into())))
        };
        return output.json(&json!({
            "battles": outcomes.battles,
            "wins": by_winner(&|winner| outcomes.won_by(winner).battles),
            "beats": outcomes.beats,
            "by_captain": by_winner(&|winner| outcomes.ended(winner, Ending::Captain).battles),
            "on_points": by_winner(&|winner| outcomes.ended(winner, Ending::Points).battles),
        }));
    }
    let names = [battle.program(Side::Blue).name.as_str(), &battle.program(Side::Red).name, ""];
    let row = |(&winner, name): (&Winner, &str)| {
        let rate = outcomes.rate(winner);
        let ended = |ending: Ending| TableCell::number(outcomes.ended(winner, ending).battles);
        let percent = |share: f64| TableCell::number(format!("{:.2}", 100.0 * share));
        let [low, high] = rate.interval().map(percent);
        vec![
            TableCell::text(winner),
            TableCell::text(name),
            TableCell::number(rate.hits),
            percent(rate.share()),
            low,
            high,
            ended(Ending::Captain),
            ended(Ending::Points),
        ]
    };
    let rows: Vec<Vec<TableCell>> = Winner::ALL.iter().zip(names).map(row).collect();
    let headings = ["winner", "program", "battles", "percent", "low", "high", "by_captain", "on_points"];
    output.rows(&args.format, &headings, &rows)?;
    if args.format.csv {
        return Ok(());
    }
    output.line("");
    output.line(format!(
        "{} from seed {}, {:.1} rounds on average. Low and high bound the 95% interval.",
        counted(outcomes.battles, "battle"),
        battle.seed,
        outcomes.rounds.mean()
    ));
    Ok(())
}
