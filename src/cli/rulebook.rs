//! `compgrid rulebook`

use super::output::Output;
use crate::formats::builtin;
use crate::problem::Result;

#[derive(clap::Args)]
pub struct RulebookArgs {
    /// classic or arena-1
    name: String,
    /// Changes nothing, as a rulebook is always printed as JSON
    #[arg(long, hide = true)]
    json: bool,
}

pub fn run(args: &RulebookArgs, output: &mut Output) -> Result<()> {
    let text = builtin::rulebook_text(&args.name).ok_or_else(|| builtin::no_such_rulebook(&args.name))?;
    output.json_text(text);
    Ok(())
}
