//! `compgrid export`

use std::path::PathBuf;
use std::sync::Arc;

use super::options::{BattleOptions, keyword, load_army, new_file};
use super::output::{Output, with_progress};
use crate::battle::Side;
use crate::gui::export::{FilmOptions, Picture};
use crate::library::files::{shown, write_atomically};
use crate::problem::{Error, Result};
use crate::words::{quoted, suggestion};

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.value_name("FILE").help("A program, for a PNG; a battle or replay, or Blue's program, for a GIF")))]
pub struct ExportArgs {
    #[command(flatten)]
    source: BattleOptions,
    /// The picture to write: a routine or program as NAME.png, or the battle as NAME.gif
    #[arg(long, short, value_name = "PICTURE", value_parser = new_file())]
    output: PathBuf,
    /// The routine to draw [default: the first]
    #[arg(long, value_name = "NAME")]
    routine: Option<String>,
    /// Draw the whole program with its formations, in place of one routine
    #[arg(long, conflicts_with = "routine")]
    whole: bool,
    /// The round that a GIF starts with [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    first_round: Option<u16>,
    /// The round that a GIF ends with [default: the last]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    last_round: Option<u16>,
    /// Show this side's tiles lighting up beside the board of a GIF
    #[arg(long, value_name = "SIDE", value_parser = keyword::<Side>())]
    tiles: Option<Side>,
    /// Use the light theme
    #[arg(long)]
    light: bool,
}

pub fn run(args: &ExportArgs, output: &mut Output) -> Result<()> {
    let picture = match args.output.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => still(args)?,
        Some("gif") => film(args)?,
        _ => {
            return Err(Error::new("its name must end in .png, for a routine, or .gif, for a battle")
                .within(&shown(&args.output)));
        }
    };
    write_atomically(&args.output, &with_progress(|progress| picture.render(args.light, progress))?)?;
    output.line(format!("Saved {}", shown(&args.output)));
    Ok(())
}

fn film(args: &ExportArgs) -> Result<Picture> {
    if args.whole {
        return Err(Error::new("--whole is for a PNG of a program"));
    }
    let rounds = args.first_round.unwrap_or(1)..=args.last_round.unwrap_or(u16::MAX);
    Ok(Picture::Battle(Box::new(args.source.load()?), FilmOptions { rounds, tiles_of: args.tiles }))
}

fn still(args: &ExportArgs) -> Result<Picture> {
    if args.first_round.is_some() || args.last_round.is_some() || args.tiles.is_some() {
        return Err(Error::new("--first-round, --last-round and --tiles are for a GIF of a battle"));
    }
    let program = load_army(&args.source.file)?.program;
    if args.whole {
        return Ok(Picture::Program(Arc::clone(&program), Arc::clone(program.own_rulebook())));
    }
    let found = match &args.routine {
        Some(name) => program.routine_named(name).ok_or_else(|| {
            Error::new(format!(
                "there is no routine {}{}",
                quoted(name),
                suggestion(name, program.routines.iter().map(|routine| routine.name.as_str()))
            ))
        }),
        None => program.routines.first().ok_or_else(|| Error::new("it has no routines to draw")),
    };
    let routine = found.map_err(|error| error.within(&shown(&args.source.file)))?.id;
    Ok(Picture::Routine(Arc::clone(&program), Arc::clone(program.own_rulebook()), routine))
}
