//! `compgrid share`, `compgrid import` and `compgrid show`

use std::path::{Path, PathBuf};

use super::options::{file, load_document};
use super::output::Output;
use crate::battle::{Battle, Side};
use crate::formats::{Document, Links, find_code, share_code};
use crate::library::files::{read_text_from, typed_path};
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
    #[arg(value_name = "CODE_OR_FILE", allow_hyphen_values = true)]
    source: String,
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
    let path = typed_path(Path::new(""), &args.source);
    let document = match args.source.as_str() {
        "-" => read_text_from(std::io::stdin())
            .and_then(|text| Document::parse(&text, Links::Sealed))
            .map_err(|error| error.within("standard input"))?,
        text if !path.exists() && (find_code(text).is_some() || text.contains('{')) => {
            Document::parse(text, Links::Sealed)?
        }
        _ => load_document(&path)?,
    };
    output.json_text(&document.file_text(Links::Sealed)?);
    Ok(())
}

pub fn show(args: &ShowArgs, output: &mut Output) -> Result<()> {
    let both_sides = |battle: &Battle| -> Vec<String> {
        let side = |side: Side| {
            [String::new(), format!("== {} ==", side.title())]
                .into_iter()
                .chain(outline(battle.program(side), battle.rules()))
        };
        Side::BOTH.into_iter().flat_map(side).collect()
    };
    let document = load_document(&args.file)?;
    let summary = || [vec![document.title()], document.summary()].concat();
    let lines = match &document {
        Document::Program(program) => outline(program, program.own_rulebook()),
        Document::Battle(battle) => [summary(), both_sides(battle)].concat(),
        Document::Replay(replay) => [summary(), both_sides(&replay.battle)].concat(),
        _ => summary(),
    };
    lines.iter().for_each(|line| output.line(line));
    Ok(())
}
