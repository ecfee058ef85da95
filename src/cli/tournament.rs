//! `compgrid tournament`

use std::path::PathBuf;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::options::{BattleTerms, TableFormat, Threads, battle_count, file, load_army};
use super::output::{Output, TableCell, with_progress};
use crate::battle::{Army, Battle, Side};
use crate::formats;
use crate::library::files::shown;
use crate::odds::{Standing, Tournament};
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
    let rulebook = args.terms.rulebook.load()?;
    let host = armies.iter().find(|army| army.program.rulebook.is_some()).unwrap_or(&armies[0]);
    let against_the_host = |army: &Army| formats::battle_between([host.clone(), army.clone()], rulebook.clone());
    let mut entrants = Vec::new();
    for army in &armies {
        entrants.push(against_the_host(army)?.armies[Side::Red].clone());
    }
    Ok((entrants, args.terms.applied_to(against_the_host(&armies[0])?)))
}

#[derive(Serialize)]
struct TournamentJson<'a> {
    standings: Vec<Value>,
    pairings: PairingsJson<'a>,
}

/// Made one at a time as they are written, since there are as many as entrants squared.
struct PairingsJson<'a> {
    tournament: &'a Tournament,
    files: &'a [String],
}

impl Serialize for PairingsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.tournament.pairings().map(|(blue, red, record)| {
            let wins = json!({"blue": record.wins, "red": record.losses, "draw": record.draws});
            json!({"blue": self.files[blue], "red": self.files[red], "battles": record.battles(), "wins": wins})
        }))
    }
}

pub fn run(args: &TournamentArgs, output: &mut Output) -> Result<()> {
    let (entrants, terms) = entrants(args)?;
    let batch = args.threads.batch(terms.seed, args.battles);
    let tournament = with_progress(|progress| Tournament::play(entrants, &terms, batch, progress))?;
    let files: Vec<String> = args.files.iter().map(|path| shown(path)).collect();
    let name = |entrant: usize| tournament.entrants[entrant].program.name.as_str();
    if args.format.json {
        let standing = |Standing { entrant, wins, draws, losses }: Standing| json!({"name": name(entrant), "file": files[entrant], "wins": wins, "draws": draws, "losses": losses});
        let standings = tournament.standings().into_iter().map(standing).collect();
        let pairings = PairingsJson { tournament: &tournament, files: &files };
        return output.json(&TournamentJson { standings, pairings });
    }
    let mut rows = Vec::new();
    for (rank, standing) in (1..).zip(tournament.standings()) {
        rows.push(vec![
            TableCell::number(rank),
            TableCell::text(name(standing.entrant)),
            TableCell::number(standing.wins),
            TableCell::number(standing.draws),
            TableCell::number(standing.losses),
            TableCell::number(format!("{:.1}", 100.0 * standing.rate().share())),
            TableCell::text(&files[standing.entrant]),
        ]);
    }
    output.rows(&args.format, &["rank", "program", "wins", "draws", "losses", "percent", "file"], &rows)
}
