use super::output::Output;
use crate::problem::{Error, Result};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _output: &mut Output) -> Result<()> {
    Err(Error::new("this version does not have this subcommand"))
}
