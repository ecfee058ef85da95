//! The command line. Exit status is 0 when done, 1 for a faulty input and 2 for a wrong call.

mod arena;
mod autoresolve;
mod carry_over;
mod challenge;
mod check;
mod coach;
mod completions;
mod damage;
mod diff;
#[cfg(feature = "gui")]
mod export;
mod manual;
mod odds;
mod options;
mod output;
mod puzzle;
mod rulebook;
mod run;
mod share;
mod source;
mod tournament;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

#[cfg(feature = "gui")]
use crate::gui::launch;
use crate::problem::{Error, Result, Severity};
use output::{Output, complain};

/// Program a squad with tiles, then step through its battles and see why.
///
/// With no subcommand it opens the window. Wherever a file belongs, a share code or - for standard input will do, and
/// sample:NAME names a built-in program.
#[derive(Parser)]
#[command(name = "compgrid", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    /// A file to open in the window
    #[arg(value_parser = options::file())]
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Subcommands>,
}

#[derive(Subcommand)]
enum Subcommands {
    /// Play one battle and print what happened
    Run(run::RunArgs),
    /// List what is wrong with files
    Check(check::CheckArgs),
    /// Print a program as readable text
    Show(share::ShowArgs),
    /// Say what differs between two programs, and how their scores do
    Diff(diff::DiffArgs),
    /// Move a program to the arena's rulebook, and say what no longer fits
    CarryOver(carry_over::CarryOverArgs),
    /// Play many battles and count the wins
    Odds(odds::OddsArgs),
    /// Play every program against every other
    Tournament(tournament::TournamentArgs),
    /// Score a program against the leagues, or write out their opponents
    Arena(arena::ArenaArgs),
    /// Search for small changes that make Blue win more
    Coach(coach::CoachArgs),
    /// Fight a friend fairly, with neither program seen beforehand
    #[command(subcommand)]
    Challenge(challenge::ChallengeStep),
    /// Print the share code of a file
    Share(share::ShareArgs),
    /// Print the JSON of a share code or file
    Import(share::ImportArgs),
    /// Print the JSON of a built-in rulebook
    Rulebook(rulebook::RulebookArgs),
    /// Draw a routine as a PNG, or a battle as an animated GIF
    #[cfg(feature = "gui")]
    Export(export::ExportArgs),
    /// Judge a solution to a puzzle
    Puzzle(puzzle::PuzzleArgs),
    /// Price a blow with the damage calculator
    Damage(damage::DamageArgs),
    /// Fight a battle without a battlefield
    Autoresolve(autoresolve::AutoresolveArgs),
    /// Print a script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write a manual page for each subcommand into a folder
    Manual { folder: PathBuf },
}

/// Runs the `compgrid` binary. It is not part of the promised interface.
pub fn main() -> ExitCode {
    let call = CommandLine::try_parse().unwrap_or_else(|wrong_call| {
        // clap takes a misspelt subcommand for the file, and then blames the word after it.
        if let Some(first) = std::env::args_os().nth(1) {
            refuse_misspelt_subcommand(Path::new(&first));
        }
        wrong_call.exit()
    });
    let mut output = Output::new();
    let result = match &call.command {
        Some(command) => dispatch(command, &mut output),
        None => open_window(call.file),
    };
    match output.finish().and(result) {
        Ok(()) if !output.found_faults => return ExitCode::SUCCESS,
        Ok(()) => {}
        Err(error) => complain(Severity::Error, &error.to_string()),
    }
    ExitCode::FAILURE
}

fn dispatch(command: &Subcommands, output: &mut Output) -> Result<()> {
    match command {
        Subcommands::Run(args) => run::run(args, output),
        Subcommands::Check(args) => check::run(args, output),
        Subcommands::Show(args) => share::show(args, output),
        Subcommands::Diff(args) => diff::run(args, output),
        Subcommands::CarryOver(args) => carry_over::run(args, output),
        Subcommands::Challenge(step) => challenge::run(step, output),
        Subcommands::Odds(args) => odds::run(args, output),
        Subcommands::Tournament(args) => tournament::run(args, output),
        Subcommands::Arena(args) => arena::run(args, output),
        Subcommands::Coach(args) => coach::run(args, output),
        Subcommands::Share(args) => share::share(args, output),
        Subcommands::Import(args) => share::import(args, output),
        Subcommands::Rulebook(args) => rulebook::run(args, output),
        #[cfg(feature = "gui")]
        Subcommands::Export(args) => export::run(args, output),
        Subcommands::Puzzle(args) => puzzle::run(args, output),
        Subcommands::Damage(args) => damage::run(args, output),
        Subcommands::Autoresolve(args) => autoresolve::run(args, output),
        Subcommands::Manual { folder } => manual::run(folder),
        Subcommands::Completions { shell } => {
            completions::run(*shell, output);
            Ok(())
        }
    }
}

fn open_window(file: Option<PathBuf>) -> Result<()> {
    if let Some(path) = &file {
        refuse_misspelt_subcommand(path);
    }
    let hint = "The subcommands, such as `compgrid run` and `compgrid check`, need no window: see `compgrid --help`";
    launch(file).map_err(|error| Error::new(format!("{error}. {hint}")))
}

/// A bare word that names no file is a wrong call, not a faulty input.
fn refuse_misspelt_subcommand(argument: &Path) {
    let word = argument.to_string_lossy();
    let is_bare = !word.starts_with('-') && word.chars().all(|letter| letter.is_ascii_alphabetic() || letter == '-');
    let mut call = CommandLine::command();
    if !is_bare || argument.exists() || word == "help" || call.find_subcommand(&*word).is_some() {
        return;
    }
    let hint = crate::words::suggestion(&word, call.get_subcommands().map(clap::Command::get_name));
    let message = format!("there is no subcommand or file \"{word}\"{hint}");
    call.error(clap::error::ErrorKind::InvalidSubcommand, message).exit();
}

#[cfg(not(feature = "gui"))]
fn launch(_file: Option<PathBuf>) -> Result<()> {
    Err(Error::new("this build has no window"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_subcommand_is_well_formed() {
        CommandLine::command().debug_assert();
    }
}
