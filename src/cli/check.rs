//! `compgrid check`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options::{RulebookOption, file, load_any};
use super::output::{Output, complain};
use crate::formats::{self, Document, builtin};
use crate::library::files::shown;
use crate::library::read_patch;
use crate::problem::{Problem, Result};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::Keyword;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Programs, battles, rulebooks, Lua patches or any other compgrid files or share codes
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
    let loaded = if is_lua(path) { with_patch(path, rulebook).map(Some) } else { load_any(path) };
    let mut document = match loaded {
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
    document.check().into_iter().map(|problem| problem.within(&place)).collect()
}

fn is_lua(path: &Path) -> bool {
    path.extension().is_some_and(|extension| ["lua", "luau"].iter().any(|own| extension.eq_ignore_ascii_case(own)))
}

/// A Lua file is checked as the last patch of the given rulebook, or of the classic one.
fn with_patch(path: &Path, rulebook: Option<&LinkedRulebook>) -> Result<Document> {
    let mut patched = Rulebook::clone(rulebook.map_or(builtin::classic(), |linked| &linked.rulebook));
    patched.patches.push(read_patch(path)?);
    Ok(patched.into())
}
