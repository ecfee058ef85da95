//! `compgrid arena`

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::builder::TypedValueParser;
use serde_json::{Value, json};

use super::options::{TableFormat, Threads, battle_count, file, load_army, load_document, new_file};
use super::output::{Output, TableCell, with_progress};
use crate::arena::{Day, League, LeagueResult, Measure, Medal, Opponent};
use crate::battle::Army;
use crate::formats::arena::leagues;
use crate::formats::{Document, Links, Stored, file_text, share_code};
use crate::jobs::Progress;
use crate::library::files::{self, shown};
use crate::odds::{Batch, FieldScore, WinRecord};
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::words::{Keyword, counted, quoted};

#[derive(clap::Args)]
pub struct ArenaArgs {
    /// A program under the rulebook arena-1
    #[arg(value_name = "PROGRAM", required_unless_present = "export", value_parser = file())]
    program: Option<PathBuf>,
    /// The command to play [default: the program's first]
    #[arg(long, value_name = "NAME")]
    command: Option<String>,
    /// A league from 1 to 5, or a league's file or code [default: all five]
    #[arg(long, value_name = "N", value_parser = file().try_map(LeagueArgument::parse))]
    league: Option<LeagueArgument>,
    /// Play the daily field of today, or of a date such as 2027-01-31
    #[arg(long, value_name = "DATE", conflicts_with = "league", value_parser = Day::parse)]
    daily: Option<Option<Day>>,
    /// Battles against each opponent, both colours together [default: the league's own number]
    #[arg(long, value_name = "N", value_parser = battle_count())]
    battles: Option<u64>,
    /// Write each opponent into this folder, as LEAGUE-NAME.json
    #[arg(long, value_name = "FOLDER", value_parser = new_file())]
    #[arg(conflicts_with_all = ["program", "command", "battles", "daily", "csv"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    format: TableFormat,
}

#[derive(Clone)]
enum LeagueArgument {
    /// Counted from 1.
    BuiltIn(usize),
    Document(PathBuf),
}

/// A league with the number that it is printed under. One that is not built in is number 1.
struct NumberedLeague {
    number: usize,
    league: League,
}

struct PlayedLeague<'a> {
    number: usize,
    league: &'a League,
    result: LeagueResult,
    /// Why the league would refuse the program, where a later one takes it.
    refusal: Option<Error>,
}

impl LeagueArgument {
    fn parse(argument: PathBuf) -> Result<Self> {
        let Some(number) = argument.to_str().and_then(|typed| typed.trim().parse::<f64>().ok()) else {
            return Ok(Self::Document(argument));
        };
        let count = leagues().len();
        match (1..=count).find(|&known| known as f64 == number) {
            Some(known) => Ok(Self::BuiltIn(known)),
            None => Err(Error::new(format!("the leagues are numbered from 1 to {count}"))),
        }
    }
}

pub fn run(args: &ArenaArgs, output: &mut Output) -> Result<()> {
    let day = args.daily.map(|day| day.unwrap_or_else(|| Day::of(SystemTime::now())));
    let chosen = chosen_leagues(args, day)?;
    let Some(path) = &args.program else {
        return args.export.as_deref().map_or(Ok(()), |folder| export(&chosen, folder, args.format.json, output));
    };
    let mut player = load_army(path)?;
    if args.command.is_some() {
        player.command.clone_from(&args.command);
    }
    // The limits grow from league to league, so what the last refuses, all do.
    if let Some(last) = chosen.last() {
        let refused = format!("{} is refused by {}", player.name(), quoted(&last.league.name));
        last.league.admit(&player, player.program.own_rulebook()).map_err(|error| error.within(&refused))?;
    }
    let played = with_progress(|progress| play(args, &chosen, &player, progress))?;
    // A result on other battles than the day's own is not the one that friends compare.
    let is_official = args.battles.is_none_or(|battles| battles == chosen[0].league.battles);
    let shared = match day {
        Some(day) if is_official => Some(daily_share(day, &played[0].result)?),
        _ => None,
    };
    if args.format.json {
        return output.json(&as_json(&played, shared));
    }
    print_table(&played, &args.format, output)?;
    if !args.format.csv {
        print_verdicts(&played, output);
        if let Some(shared) = shared {
            output.lines([String::new(), shared.line, shared.code]);
        }
    }
    Ok(())
}

fn chosen_leagues(args: &ArenaArgs, day: Option<Day>) -> Result<Vec<NumberedLeague>> {
    let built_in = |number: usize| NumberedLeague { number, league: leagues()[number - 1].clone() };
    let league = match (&args.league, day) {
        (None, None) => return Ok((1..=leagues().len()).map(built_in).collect()),
        (Some(LeagueArgument::BuiltIn(number)), _) => return Ok(vec![built_in(*number)]),
        (Some(LeagueArgument::Document(path)), _) => load_league(path)?,
        (None, Some(day)) => day.league(leagues()),
    };
    Ok(vec![NumberedLeague { number: 1, league }])
}

fn load_league(path: &Path) -> Result<League> {
    let checked = match load_document(path)? {
        Document::League(league) => Error::unless_clean(league.faults()).map(|()| *league),
        other => Err(other.mistaken_for("league")),
    };
    checked.map_err(|error| error.within(&shown(path)))
}

fn play<'a>(
    args: &ArenaArgs,
    chosen: &'a [NumberedLeague],
    player: &Army,
    progress: &Progress,
) -> Result<Vec<PlayedLeague<'a>>> {
    let batch_of =
        |league: &League| -> Batch { args.threads.batch(league.seed, args.battles.unwrap_or(league.battles)) };
    for NumberedLeague { league, .. } in chosen {
        progress.expect(league.field().contest.seeds(batch_of(league)).battles);
    }
    let mut played = Vec::new();
    for NumberedLeague { number, league } in chosen {
        let score = league.field().bouts(player, progress)?.score(batch_of(league), progress)?;
        let refusal = league.admit(player, player.program.own_rulebook()).err();
        played.push(PlayedLeague { number: *number, league, result: league.result_of(player, score), refusal });
    }
    Ok(played)
}

impl PlayedLeague<'_> {
    fn records(&self) -> impl Iterator<Item = (&Opponent, &WinRecord)> {
        self.league.opponents.iter().zip(&self.result.score.opponents)
    }

    fn is_won(&self) -> bool {
        self.refusal.is_none() && self.result.is_won()
    }

    /// None unless the league is won.
    fn medals(&self) -> Vec<(Measure, Medal)> {
        if !self.is_won() {
            return Vec::new();
        }
        let medal = |measure: Measure| self.league.medals.medal(measure, self.result.figures.of(measure));
        Measure::ALL.iter().map(|&measure| (measure, medal(measure))).collect()
    }

    fn verdict(&self) -> String {
        if let Some(refusal) = &self.refusal {
            return format!("does not count, as {refusal}");
        }
        if !self.is_won() {
            return format!("not won, {} of {} beaten", self.result.score.beaten(), self.league.opponents.len());
        }
        let medals: Vec<String> =
            self.medals().iter().map(|(measure, medal)| format!("{medal} for {measure}")).collect();
        format!("won, with {}", medals.join(", "))
    }
}

fn overall_score(played: &[PlayedLeague]) -> f64 {
    let opponents = played.iter().flat_map(|league| league.result.score.opponents.clone()).collect();
    FieldScore { opponents }.score()
}

struct DailyShare {
    line: String,
    code: String,
}

fn daily_share(day: Day, result: &LeagueResult) -> Result<DailyShare> {
    Ok(DailyShare { line: day.result_line(result), code: share_code(&result.player.command_first().into())? })
}

fn as_json(played: &[PlayedLeague], shared: Option<DailyShare>) -> Value {
    let mut opponents = Vec::new();
    let mut verdicts = Vec::new();
    for league in played {
        for (opponent, record) in league.records() {
            opponents.push(json!({
                "name": opponent.name(), "league": league.number, "score": record.score(),
                "wins": record.wins, "draws": record.draws, "losses": record.losses,
            }));
        }
        let medals: Value = league.medals().iter().map(|(measure, medal)| (measure.word(), medal.word())).collect();
        verdicts.push(json!({
            "league": league.number, "name": league.league.name, "score": league.result.score.score(),
            "won": league.is_won(), "medals": medals, "refusal": league.refusal.as_ref().map(Error::to_string),
        }));
    }
    let figures = played[0].result.figures;
    let mut report = json!({
        "score": overall_score(played), "tiles": figures.tiles, "cost": figures.cost,
        "opponents": opponents, "leagues": verdicts,
    });
    if let Some(shared) = shared {
        report["daily"] = json!({"line": shared.line, "code": shared.code});
    }
    report
}

fn print_table(played: &[PlayedLeague], format: &TableFormat, output: &mut Output) -> Result<()> {
    let mut rows = Vec::new();
    for league in played {
        for (opponent, record) in league.records() {
            rows.push(vec![
                TableCell::number(league.number),
                TableCell::text(opponent.name()),
                TableCell::number(record.wins),
                TableCell::number(record.draws),
                TableCell::number(record.losses),
                TableCell::number(format!("{:.1}", 100.0 * record.score())),
                TableCell::text(if record.is_winning() { "yes" } else { "no" }),
            ]);
        }
    }
    output.rows(format, &["league", "opponent", "wins", "draws", "losses", "percent", "beaten"], &rows)
}

fn print_verdicts(played: &[PlayedLeague], output: &mut Output) {
    output.line("");
    for league in played {
        output.line(format!("{}: {}", league.league.name, league.verdict()));
    }
    let figures = played[0].result.figures;
    let percent = 100.0 * overall_score(played);
    output.line(format!(
        "Score {percent:.1}%, with {} and a squad that costs {}",
        counted(figures.tiles, "tile"),
        figures.cost
    ));
}

/// Writes nothing if it would replace a file that holds something else.
fn export(chosen: &[NumberedLeague], folder: &Path, as_json: bool, output: &mut Output) -> Result<()> {
    let mut texts: Vec<(PathBuf, String)> = Vec::new();
    for NumberedLeague { number, league } in chosen {
        for opponent in &league.opponents {
            let stem = format!("{number}-{}", files::file_stem_for(opponent.name()));
            let mut path = folder.join(format!("{stem}.json"));
            if texts.iter().any(|(taken, _)| *taken == path) {
                path = folder.join(format!("{stem}-{}.json", texts.len() + 1));
            }
            let program: Program = opponent.army.command_first().bringing(&league.rulebook);
            let text = file_text(&program, Links::Sealed)?;
            if path.exists() && files::read_text(&path)? != text {
                let cause = "it holds something else, so nothing was written; move it, or export to another folder";
                return Err(Error::new(cause).within(&shown(&path)));
            }
            texts.push((path, text));
        }
    }
    files::make_folder(folder)?;
    for (path, text) in &texts {
        files::write_atomically(path, text.as_bytes())?;
    }
    let written: Vec<String> = texts.iter().map(|(path, _)| shown(path)).collect();
    if as_json {
        return output.json(&json!({"files": written}));
    }
    output.lines(written);
    Ok(())
}
