//! `compgrid challenge`
//!
//! Standard output holds the code alone. What to do next goes to standard error.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::options::{RulebookOption, file, load_document, load_program};
use super::output::{Output, advise, complain, with_progress};
use crate::challenge::{Challenge, ChallengeTerms, DEFAULT_MATCH_BATTLES, MATCH_BATTLES};
use crate::formats::{Document, Stored, share_code};
use crate::library::CheckedResult;
use crate::library::home::Home;
use crate::problem::{Error, Result, Severity};
use crate::program::Program;
use crate::words::{Keyword, grouped, quoted};

#[derive(clap::Subcommand)]
pub enum ChallengeStep {
    /// Step 1: seal your program, and print a code that gives away nothing of it
    Seal {
        /// It plays its first command. A copy is kept, so the file may change afterwards
        #[arg(value_parser = file())]
        program: PathBuf,
        /// How many battles the match has, half in each colour
        #[arg(long, value_name = "N", default_value_t = DEFAULT_MATCH_BATTLES, value_parser = match_battles)]
        battles: u32,
        #[command(flatten)]
        rulebook: RulebookOption,
    },
    /// Step 2: answer a friend's challenge with your program, and print the code to send back
    Answer {
        /// The challenge's code, a file that holds it, or - for standard input
        #[arg(value_parser = file())]
        code: PathBuf,
        /// It plays its first command
        #[arg(value_parser = file())]
        program: PathBuf,
    },
    /// Step 3: play the match against the answer to your challenge, and print the result's code
    Settle {
        /// The answer's code, a file that holds it, or - for standard input
        #[arg(value_parser = file())]
        code: PathBuf,
    },
    /// Check a result's commitment, and play its match again
    Verify {
        /// The result's code, a file that holds it, or - for standard input
        #[arg(value_parser = file())]
        code: PathBuf,
        /// Print the share code of this battle of the match, counted from 1
        #[arg(long, value_name = "N", conflicts_with = "json", value_parser = clap::value_parser!(u32).range(1..))]
        battle: Option<u32>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

fn match_battles(typed: &str) -> Result<u32, String> {
    match typed.parse::<u32>() {
        Ok(battles) if MATCH_BATTLES.contains(&battles) && battles.is_multiple_of(2) => Ok(battles),
        _ => Err(format!(
            "both colours are played equally, so give an even number from {} to {}",
            MATCH_BATTLES.start(),
            grouped((*MATCH_BATTLES.end()).into())
        )),
    }
}

pub fn run(step: &ChallengeStep, output: &mut Output) -> Result<()> {
    match step {
        ChallengeStep::Seal { program, battles, rulebook } => seal(program, *battles, rulebook, output),
        ChallengeStep::Answer { code, program } => answer(code, program, output),
        ChallengeStep::Settle { code } => settle(code, output),
        ChallengeStep::Verify { code, battle, json } => verify(code, *battle, *json, output),
    }
}

fn seal(program: &Path, battles: u32, rulebook: &RulebookOption, output: &mut Output) -> Result<()> {
    let program = load_program(program)?;
    let rulebook = rulebook.load()?.map_or_else(|| program.own_rulebook().clone(), |linked| linked.rulebook);
    let challenge = Home::of_user().challenges().seal(ChallengeTerms::new(&rulebook, battles)?, &program)?;
    advise(&format!("{} is sealed for {}.", quoted(&program.name), challenge.terms.in_words()));
    advise("Send this code to a friend, who runs `compgrid challenge answer CODE PROGRAM`.");
    print_code(challenge, output)
}

fn answer(code: &Path, program: &Path, output: &mut Output) -> Result<()> {
    let challenge = load_challenge(code)?;
    let program = load_program(program)?;
    warn_of_another_rulebook(&program, &challenge);
    let answered = Home::of_user().challenges().answer(&challenge, &program)?;
    for line in answered.summary() {
        advise(&line);
    }
    advise("Send this code back to the challenger, who runs `compgrid challenge settle CODE`.");
    print_code(answered, output)
}

fn warn_of_another_rulebook(program: &Program, challenge: &Challenge) {
    if let Some(difference) = program.foreign_rulebook(challenge.terms.rules()) {
        complain(Severity::Warning, &format!("{difference} `compgrid carry-over` says what no longer fits."));
    }
}

fn settle(code: &Path, output: &mut Output) -> Result<()> {
    let answered = load_challenge(code)?;
    let result = with_progress(|progress| Home::of_user().challenges().settle(&answered, progress))?;
    warn(&result);
    advise(&result.record.sentence());
    advise("Send this code to your friend, who runs `compgrid challenge verify CODE`. It shows both programs.");
    print_code(result.challenge, output)
}

fn verify(code: &Path, battle: Option<u32>, as_json: bool, output: &mut Output) -> Result<()> {
    let challenge = load_challenge(code)?;
    let result = with_progress(|progress| Home::of_user().challenges().verify(&challenge, progress))?;
    warn(&result);
    let record = &result.record;
    let answer = challenge.checked_answer()?.hash;
    if let Some(number) = battle {
        if number > challenge.terms.battles {
            return Err(Error::new(format!("there is no battle {number}; the match has {}", challenge.terms.battles)));
        }
        output.line(share_code(&record.battle(number as usize - 1).into())?);
    } else if as_json {
        output.json(&json!({
            "wins": Value::from(record.wins()),
            "winner": record.wins().victor().word(),
            "battles": challenge.terms.battles,
            "challenger": record.challenger().program.name,
            "answerer": record.answerer().program.name,
            "commitment": challenge.commitment.to_string(),
            "answer": answer.to_string(),
            "first_seed": record.seed(0),
            "warning": result.warning,
        }))?;
    } else {
        output.line(record.sentence());
        output.line(format!("Verified: the commitment holds, and {} give this score.", challenge.terms.in_words()));
        output.line(format!("Challenge {}, answer {}.", challenge.commitment.short(), answer.short()));
        output.line(
            "To step through a battle, paste the code into the window, or add --battle N and `compgrid run` that.",
        );
    }
    Ok(())
}

fn warn(result: &CheckedResult) {
    if let Some(warning) = &result.warning {
        complain(Severity::Warning, warning);
    }
}

fn load_challenge(code: &Path) -> Result<Challenge> {
    match load_document(code)? {
        Document::Challenge(challenge) => Ok(*challenge),
        other => Err(other.mistaken_for("challenge")),
    }
}

fn print_code(challenge: Challenge, output: &mut Output) -> Result<()> {
    output.line(share_code(&challenge.into())?);
    Ok(())
}
