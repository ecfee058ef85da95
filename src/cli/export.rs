//! `compgrid export`

use std::path::PathBuf;
use std::sync::Arc;

use super::options::{BattleOptions, load_army};
use super::output::{Output, with_progress};
use crate::gui::export::Picture;
use crate::library::files::{shown, write_atomically};
use crate::problem::{Error, Result};
use crate::words::{quoted, suggestion};

#[derive(clap::Args)]
#[command(mut_arg("file", |file| file.value_name("FILE").help("A program, for a PNG; a battle or replay, or Blue's program, for a GIF")))]
pub struct ExportArgs {
    #[command(flatten)]
    source: BattleOptions,
    /// The picture to write: a routine as NAME.png, or the battle as NAME.gif
    #[arg(long, short, value_name = "PICTURE")]
    output: PathBuf,
    /// The routine to draw [default: the first]
    #[arg(long, value_name = "NAME")]
    routine: Option<String>,
    /// Use the light theme
    #[arg(long)]
    light: bool,
}

pub fn run(args: &ExportArgs, output: &mut Output) -> Result<()> {
    let picture = match args.output.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => routine(args)?,
        Some("gif") => Picture::Battle(Box::new(args.source.load()?)),
        _ => {
            return Err(Error::new("its name must end in .png, for a routine, or .gif, for a battle")
                .within(&shown(&args.output)));
        }
    };
    write_atomically(&args.output, &with_progress(|progress| picture.render(args.light, progress))?)?;
    output.line(format!("Saved {}", shown(&args.output)));
    Ok(())
}

fn routine(args: &ExportArgs) -> Result<Picture> {
    let program = load_army(&args.source.file)?.program;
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
