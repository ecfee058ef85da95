//! `compgrid check`

use std::path::PathBuf;

use serde_json::json;

use super::options::{RulebookOption, file, load_document};
use super::output::{Output, complain};
use crate::formats::{self, Document};
use crate::library::files::shown;
use crate::problem::{Problem, Result};
use crate::rulebook::LinkedRulebook;
use crate::words::Keyword;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Programs, battles, rulebooks or any other compgrid files
    #[arg(value_name = "FILE", required = true, value_parser = file())]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rulebook: RulebookOption,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &CheckArgs, output: &mut Output) -> Result<()> {
    let rulebook = args.rulebook.load()?;
    let mut rows = Vec::new();
    for path in &args.files {
        let place = shown(path);
        let problems: Vec<Problem> = match load_document(path) {
            Ok(document) => {
                under(rulebook.clone(), document).faults().into_iter().map(|problem| problem.within(&place)).collect()
            }
            Err(error) => error.problems().to_vec(),
        };
        output.found_faults |= problems.iter().any(Problem::is_error);
        if args.json {
            rows.extend(problems.iter().map(
                |problem| json!({"severity": problem.severity.word(), "message": problem.message, "file": place}),
            ));
        } else if problems.is_empty() {
            output.line(format!("{place}: no problems"));
        } else {
            problems.iter().for_each(|problem| complain(problem.severity, &problem.message));
        }
    }
    if args.json { output.json(&json!({"problems": rows})) } else { Ok(()) }
}

fn under(rulebook: Option<LinkedRulebook>, mut document: Document) -> Document {
    match (rulebook, &mut document) {
        (Some(rulebook), Document::Battle(battle)) => formats::use_rulebook(battle, rulebook),
        (rulebook @ Some(_), Document::Program(program)) => program.rulebook = rulebook,
        _ => {}
    }
    document
}
