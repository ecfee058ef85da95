//! `compgrid puzzle`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::options::{file, load_army, load_document};
use super::output::{Output, TableCell};
use crate::formats::puzzle::built_in;
use crate::formats::{Document, Links, Stored, to_text};
use crate::jobs::Progress;
use crate::library::files::shown;
use crate::problem::{Error, Result};
use crate::puzzle::{Judgement, Loss, Puzzle, Scenario};
use crate::words::{counted, quoted, same_word, suggestion};

#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// A puzzle file, or the name or number of a built-in puzzle
    #[arg(value_parser = file(), required_unless_present = "list")]
    puzzle: Option<PathBuf>,
    /// A program with the puzzle's squad. Its first command is judged; the status is 1 unless it solves the puzzle
    #[arg(value_parser = file(), required_unless_present_any = ["list", "squad"])]
    solution: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Print the program that a solution starts from
    #[arg(long, conflicts_with_all = ["solution", "json"])]
    squad: bool,
    /// List the built-in puzzles
    #[arg(long, exclusive = true)]
    list: bool,
}

pub fn run(args: &PuzzleArgs, output: &mut Output) -> Result<()> {
    let Some(puzzle) = args.puzzle.as_deref().map(load_puzzle).transpose()? else {
        list(output);
        return Ok(());
    };
    let Some(path) = &args.solution else {
        output.json_text(&to_text(&puzzle.standalone(puzzle.first_attempt()), Links::Sealed));
        return Ok(());
    };
    let judgement =
        puzzle.judge(&load_army(path)?.program, &Progress::default()).map_err(|error| error.within(&shown(path)))?;
    output.found_faults = judgement.score().is_none();
    if args.json {
        return output.json(&as_json(&puzzle, &judgement));
    }
    output.line(format!("{}: {}", puzzle.name, puzzle.goal.sentence()));
    for (scenario, result) in puzzle.scenarios.iter().zip(&judgement.scenarios) {
        output.line(match result {
            Ok(beats) => format!("  solved      {}, in {}", scenario.name, counted(beats, "beat")),
            Err(loss) => format!("  NOT SOLVED  {}. {loss}", scenario.name),
        });
    }
    output.line(verdict(&puzzle, &judgement));
    Ok(())
}

fn load_puzzle(path: &Path) -> Result<Arc<Puzzle>> {
    let is_bare_word = |typed: &&str| !path.is_file() && !typed.contains(['.', '/', '\\', ':']);
    if let Some(typed) = path.to_str().filter(is_bare_word) {
        return find_built_in(typed);
    }
    match load_document(path)? {
        Document::Puzzle(puzzle) => Error::unless_clean(puzzle.faults()).map(|()| puzzle.into()),
        other => Err(other.mistaken_for("puzzle")),
    }
    .map_err(|error| error.within(&shown(path)))
}

fn find_built_in(typed: &str) -> Result<Arc<Puzzle>> {
    let mut numbered = built_in().iter().zip(1_usize..);
    match numbered.find(|((name, _), number)| same_word(name, typed) || typed.parse() == Ok(*number)) {
        Some(((_, puzzle), _)) => Ok(puzzle.clone()),
        None => Err(Error::new(format!(
            "there is no file or built-in puzzle {} (see `compgrid puzzle --list`){}",
            quoted(typed),
            suggestion(typed, built_in().iter().map(|(name, _)| name.as_str()))
        ))),
    }
}

fn list(output: &mut Output) {
    let row = |((name, puzzle), number): (&(String, Arc<Puzzle>), usize)| {
        vec![
            TableCell::number(number),
            TableCell::text(name),
            TableCell::text(&puzzle.teaches),
            TableCell::text(puzzle.goal.sentence()),
        ]
    };
    output.table(&["#", "name", "teaches", "goal"], &built_in().iter().zip(1..).map(row).collect::<Vec<_>>());
}

fn verdict(puzzle: &Puzzle, judgement: &Judgement) -> String {
    match judgement.score() {
        Some(score) => {
            let record = puzzle.lesson().and_then(|lesson| lesson.record);
            let record = record.map(|record| format!(" {}", record.as_record())).unwrap_or_default();
            format!("Solved: {score}. Par is {}.{record}", puzzle.par)
        }
        None if judgement.excess > 0 => format!("Not solved: {} too many.", counted(judgement.excess, "tile")),
        None => {
            format!(
                "Not solved: it solves {} of {}.",
                judgement.solved_scenarios(),
                counted(puzzle.scenarios.len(), "scenario")
            )
        }
    }
}

fn as_json(puzzle: &Puzzle, judgement: &Judgement) -> serde_json::Value {
    let scenario = |(scenario, result): (&Scenario, &Result<u32, Loss>)| match result {
        Ok(beats) => json!({"name": scenario.name, "passed": true, "beats": beats}),
        Err(Loss { round, beat, why }) => {
            json!({"name": scenario.name, "passed": false, "round": round, "beat": beat, "why": why})
        }
    };
    let score = judgement.score();
    json!({
        "solved": score.is_some(),
        "tiles": judgement.tiles,
        "beats": score.map(|score| score.beats),
        "par": {"tiles": puzzle.par.tiles, "beats": puzzle.par.beats},
        "scenarios": puzzle.scenarios.iter().zip(&judgement.scenarios).map(scenario).collect::<Vec<_>>(),
    })
}
