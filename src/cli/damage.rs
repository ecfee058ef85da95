//! `compgrid damage`

use std::path::PathBuf;

use super::options::file;
use super::output::Output;
use crate::damage::{Calculator, Constants};
use crate::problem::Result;
use crate::storage::files::{read_text, shown};
use crate::storage::{read_blows, read_patch};

#[derive(clap::Args)]
pub struct Args {
    /// A blow, or a list of blows
    #[arg(value_parser = file())]
    file: PathBuf,
    /// A Lua patch; several stack in the order given
    #[arg(long, value_name = "FILE.lua", value_parser = file())]
    patch: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, output: &mut Output) -> Result<()> {
    let patches = args.patch.iter().map(|path| read_patch(path)).collect::<Result<Vec<_>>>()?;
    let calculator = Calculator::new(Constants::default(), &patches)?;
    let (blows, is_list) = read_blows(&read_text(&args.file)?).map_err(|error| error.within(&shown(&args.file)))?;
    if args.json {
        let prices = blows.iter().map(|blow| calculator.price(blow)).collect::<Result<Vec<_>>>()?;
        return if is_list { output.json(&prices) } else { output.json(&prices[0]) };
    }
    for blow in &blows {
        for (title, value) in calculator.explain(blow)?.rows() {
            output.line(format!("{title:32}{value:>16}"));
        }
    }
    Ok(())
}
