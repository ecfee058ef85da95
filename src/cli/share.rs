//! `compgrid share`, `compgrid import` and `compgrid show`

use std::path::PathBuf;

use super::options::{file, load_document};
use super::output::Output;
use crate::battle::{Battle, Side};
use crate::formats::{Document, Links, share_code};
use crate::problem::Result;
use crate::program::outline;

#[derive(clap::Args)]
pub struct ShareArgs {
    /// Any compgrid file; the files that it names are written into the code
    #[arg(value_parser = file())]
    file: PathBuf,
}

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A share code, with any text around it; a file; or - for standard input
    #[arg(value_name = "CODE_OR_FILE", allow_hyphen_values = true, value_parser = file())]
    source: PathBuf,
}

#[derive(clap::Args)]
pub struct ShowArgs {
    /// A program or battle; other files get a summary
    #[arg(value_parser = file())]
    file: PathBuf,
}

pub fn share(args: &ShareArgs, output: &mut Output) -> Result<()> {
    output.line(share_code(&load_document(&args.file)?)?);
    Ok(())
}

pub fn import(args: &ImportArgs, output: &mut Output) -> Result<()> {
    output.json_text(&load_document(&args.source)?.file_text(Links::Sealed)?);
    Ok(())
}

pub fn show(args: &ShowArgs, output: &mut Output) -> Result<()> {
    let document = load_document(&args.file)?;
    if let Document::Program(program) = &document {
        output.lines(outline(program, program.own_rulebook()));
        return Ok(());
    }
    output.line(document.title());
    output.lines(document.summary());
    if let Some(battle) = document.battle() {
        show_programs(battle, output);
    }
    Ok(())
}

fn show_programs(battle: &Battle, output: &mut Output) {
    for side in Side::BOTH {
        output.line("");
        output.line(format!("== {} ==", side.title()));
        output.lines(outline(battle.program(side), battle.rules()));
    }
}
