//! `compgrid damage`

use std::fmt::Alignment;
use std::path::PathBuf;

use super::options::{RulebookOption, file};
use super::output::{Output, complain};
use crate::damage::{Blow, Breakdown, Calculator, Constants, Patch, Stack, span};
use crate::formats::read_blows;
use crate::library::files::{read_text, shown};
use crate::library::read_patch;
use crate::problem::{Error, Result};
use crate::words::{clipped, padded, printable};

#[derive(clap::Args)]
#[command(mut_arg("rulebook", |rulebook| rulebook.help("Use the constants and the patches of this rulebook")))]
pub struct DamageArgs {
    /// A blow, or a list of blows
    #[arg(value_parser = file())]
    file: PathBuf,
    /// A Lua patch; several stack in the order given, over those of the rulebook
    #[arg(long, value_name = "FILE.lua", value_parser = file())]
    patch: Vec<PathBuf>,
    #[command(flatten)]
    rulebook: RulebookOption,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &DamageArgs, output: &mut Output) -> Result<()> {
    let calculator = calculator(args)?;
    let printed = print_blows(args, &calculator, output);
    for warning in calculator.warnings() {
        complain(warning.severity, &warning.message);
    }
    printed
}

fn print_blows(args: &DamageArgs, calculator: &Calculator, output: &mut Output) -> Result<()> {
    let (blows, is_list) = read_blows(&read_text(&args.file)?).map_err(|error| error.within(&shown(&args.file)))?;
    let within =
        |index: usize, error: Error| if is_list { error.within(&format!("blow {}", index + 1)) } else { error };
    if args.json {
        let price = |(index, blow)| calculator.price(blow).map_err(|error| within(index, error));
        let prices = blows.iter().enumerate().map(price).collect::<Result<Vec<_>>>()?;
        return if is_list { output.json(&prices) } else { output.json(&prices[0]) };
    }
    for (index, blow) in blows.iter().enumerate() {
        let breakdown = calculator.explain(blow).map_err(|error| within(index, error))?;
        if index > 0 {
            output.line("");
        }
        output.line(if is_list { format!("Blow {}: {}", index + 1, heading(blow)) } else { heading(blow) });
        print(&breakdown, output);
    }
    Ok(())
}

fn calculator(args: &DamageArgs) -> Result<Calculator> {
    let mut constants = Constants::default();
    let mut patches: Vec<Patch> = Vec::new();
    if let Some(linked) = args.rulebook.load()? {
        let place = linked.path.as_deref().map(shown).unwrap_or_default();
        Error::unless_clean(linked.rulebook.problems()).map_err(|error| error.within(&place))?;
        constants = linked.rulebook.constants;
        patches.clone_from(&linked.rulebook.patches);
    }
    for path in &args.patch {
        patches.push(read_patch(path)?);
    }
    Calculator::new(constants, &patches)
}

fn heading(blow: &Blow) -> String {
    let named = |stack: &Stack, role: &str| {
        format!("{} × {}", stack.count, printable(&clipped(stack.creature.as_deref().unwrap_or(role), 60)))
    };
    let verb = if blow.shooting { "shooting" } else { "striking" };
    format!("{} {verb} {}", named(&blow.attacker, "attacker"), named(&blow.defender, "defender"))
}

fn print(breakdown: &Breakdown, output: &mut Output) {
    let mut rows = breakdown.rows();
    rows.pop();
    let price = breakdown.price;
    let results = [("Damage", price.damage), ("Kills", price.kills), ("Damage before defence", price.before_defense)];
    rows.extend(results.map(|(title, [low, high])| (title.to_owned(), span([low as f64, high as f64]))));
    // The factors follow the base.
    let methods = std::iter::once("").chain(breakdown.factors.iter().map(|share| share.method.as_str()));
    for ((title, value), method) in rows.iter().zip(methods.chain(std::iter::repeat(""))) {
        output.line(format!("  {}{value:>14}  {method}", padded(title, 30, Alignment::Left)));
    }
}
