//! `compgrid check`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options::{RulebookOption, file, load_any};
use super::output::{Output, complain};
use crate::formats::{self, Document};
use crate::library::files::shown;
use crate::problem::{Problem, Result};
use crate::rulebook::LinkedRulebook;
use crate::words::Keyword;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Programs, battles, rulebooks or any other compgrid files or share codes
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
        let problems = problems_of(path, rulebook.as_ref());
        output.found_faults |= problems.iter().any(Problem::is_error);
        if args.json {
            for problem in &problems {
                rows.push(json!({"severity": problem.severity.word(), "message": problem.message, "file": place}));
            }
        } else if problems.is_empty() {
            output.line(format!("{place}: no problems"));
        } else {
            for problem in &problems {
                complain(problem.severity, &problem.message);
            }
        }
    }
    if args.json { output.json(&json!({"problems": rows})) } else { Ok(()) }
}

fn problems_of(path: &Path, rulebook: Option<&LinkedRulebook>) -> Vec<Problem> {
    let mut document = match load_any(path) {
        Ok(Some(document)) => document,
        Ok(None) => return Vec::new(),
        Err(error) => return error.problems().to_vec(),
    };
    if let Some(rulebook) = rulebook.cloned() {
        match &mut document {
            Document::Battle(battle) => formats::use_rulebook(battle, rulebook),
            Document::Program(program) => program.rulebook = Some(rulebook),
            _ => {}
        }
    }
    let place = shown(path);
    document.faults().into_iter().map(|problem| problem.within(&place)).collect()
}
