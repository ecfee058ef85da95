//! `compgrid completions`

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;

use super::output::Output;
use super::{CommandLine, Subcommands};

pub fn run(shell: Shell, output: &mut Output) {
    let script = match shell {
        Shell::Zsh => zsh_script(),
        _ => script(shell, CommandLine::command()),
    };
    output.lines(script.lines().map(|line| line.replace('\t', "    ")));
}

fn script(shell: Shell, mut command: clap::Command) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "compgrid", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// Told of the optional file, clap's script takes the first word for it and never finds the subcommand. So it is made
/// without that argument, and files are then offered beside the subcommands.
fn zsh_script() -> String {
    let command = Subcommands::augment_subcommands(clap::Command::new("compgrid").version(env!("CARGO_PKG_VERSION")));
    script(Shell::Zsh, command)
        .replace(r#"":: :_compgrid_commands""#, r#"":: :{_alternative commands::_compgrid_commands files::_files}""#)
}
