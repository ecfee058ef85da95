//! `compgrid tournament`

use std::path::PathBuf;

use serde_json::json;

use super::options::{BattleTerms, TableFormat, Threads, battle_count, file, load_army};
use super::output::{Output, TableCell, with_progress};
use crate::battle::{Army, Battle, Side, Winner};
use crate::formats;
use crate::library::files::shown;
use crate::odds::{Pairing, Standing, Tournament};
use crate::problem::Result;

#[derive(clap::Args)]
pub struct TournamentArgs {
    /// Two or more programs; each plays its first command, and attacks every other
    #[arg(value_name = "FILE", required = true, num_args = 2.., value_parser = file())]
    files: Vec<PathBuf>,
    /// How many battles each attack is played for
    #[arg(long, value_name = "N", default_value = "1000", value_parser = battle_count())]
    battles: u64,
    #[command(flatten)]
    terms: BattleTerms,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: TableFormat,
}

/// The entrants under one rulebook, and a battle that holds the terms.
fn entrants(args: &TournamentArgs) -> Result<(Vec<Army>, Battle)> {
    let armies = args.files.iter().map(|path| load_army(path)).collect::<Result<Vec<Army>>>()?;
    let (rulebook, host) =
        (args.terms.rulebook.load()?, armies.iter().find(|army| army.program.rulebook.is_some()).unwrap_or(&armies[0]));
    let battles = armies
        .iter()
        .map(|army| formats::battle_between([host.clone(), army.clone()], rulebook.clone()))
        .collect::<Result<Vec<Battle>>>()?;
    Ok((
        battles.iter().map(|battle| battle.armies[Side::Red].clone()).collect(),
        args.terms.applied_to(battles[0].clone()),
    ))
}

pub fn run(args: &TournamentArgs, output: &mut Output) -> Result<()> {
    let (entrants, terms) = entrants(args)?;
    let tournament = with_progress(|progress| {
        Tournament::play(entrants, &terms, args.threads.batch(terms.seed, args.battles), progress)
    })?;
    let (name, standings) =
        (|entrant: usize| tournament.entrants[entrant].program.name.as_str(), tournament.standings());
    if args.format.json {
        let standing = |own: &Standing| json!({"name": name(own.entrant), "file": shown(&args.files[own.entrant]), "wins": own.wins, "draws": own.draws, "losses": own.losses});
        let pairing = |([blue, red], Pairing { outcomes, .. }): &([usize; 2], Pairing)| {
            let wins = |winner: Winner| outcomes.won_by(winner).battles;
            let files = [blue, red].map(|&entrant| shown(&args.files[entrant]));
            json!({"blue": files[0], "red": files[1], "battles": outcomes.battles, "wins": {"blue": wins(Winner::Blue), "red": wins(Winner::Red), "draw": wins(Winner::Draw)}})
        };
        return output.json(&json!({"standings": standings.iter().map(standing).collect::<Vec<_>>(), "pairings": tournament.pairings.iter().map(pairing).collect::<Vec<_>>()}));
    }
    let row = |(rank, own): (usize, &Standing)| {
        let percent = TableCell::number(format!("{:.1}", 100.0 * own.rate().share()));
        vec![
            TableCell::number(rank),
            TableCell::text(name(own.entrant)),
            TableCell::number(own.wins),
            TableCell::number(own.draws),
            TableCell::number(own.losses),
            percent,
            TableCell::text(shown(&args.files[own.entrant])),
        ]
    };
    output.rows(
        &args.format,
        &["rank", "program", "wins", "draws", "losses", "percent", "file"],
        &(1..).zip(&standings).map(row).collect::<Vec<_>>(),
    )
}
