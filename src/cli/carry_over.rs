//! `compgrid carry-over`

use std::path::PathBuf;

use serde_json::json;

use super::options::{file, load_program, load_rulebook, new_file};
use super::output::{Output, advise, complain};
use crate::formats::{Document, Links};
use crate::library::files::shown;
use crate::problem::{Error, Result, Severity};
use crate::words::quoted;

#[derive(clap::Args)]
pub struct CarryOverArgs {
    /// The program; its file is left as it is
    #[arg(value_parser = file())]
    program: PathBuf,
    /// The rulebook to carry it to: a file, classic or arena-1
    #[arg(long, value_name = "FILE", default_value = "arena-1", value_parser = file())]
    rulebook: PathBuf,
    /// Save the result as this new file, in place of printing it
    #[arg(long, short, value_name = "FILE", value_parser = new_file())]
    output: Option<PathBuf>,
    /// Print JSON, with the program and what no longer fits
    #[arg(long)]
    json: bool,
}

pub fn run(args: &CarryOverArgs, output: &mut Output) -> Result<()> {
    let program = load_program(&args.program)?;
    let rulebook = load_rulebook(&args.rulebook)?;
    Error::unless_clean(rulebook.rulebook.problems()).map_err(|error| error.within(&shown(&args.rulebook)))?;
    let carried = program.carried_over(program.own_rulebook(), &rulebook);
    let program = Document::from(carried.program.bringing(&rulebook));
    let text = program.file_text(Links::Sealed)?;
    if let Some(path) = &args.output {
        if path.exists() {
            return Err(Error::new("it exists, so it is left alone; give a new name").within(&shown(path)));
        }
        program.save(path)?;
    }
    if args.json {
        return output.json(&json!({"misfits": carried.misfits, "program": program.to_value(Links::Sealed)}));
    }
    if args.output.is_none() {
        output.json_text(&text);
    }
    for misfit in &carried.misfits {
        complain(Severity::Warning, misfit);
    }
    let verdict = if carried.misfits.is_empty() { "Everything still fits." } else { "No tile was changed." };
    advise(&format!("{} now plays under {}. {verdict}", quoted(&program.title()), rulebook.rulebook.label()));
    Ok(())
}
