//! `compgrid diff`

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::{Value, json};

use super::options::{Threads, battle_count, file, load_army};
use super::output::{Output, TableCell, with_progress};
use crate::battle::Army;
use crate::diff::ProgramDiff;
use crate::formats::builtin;
use crate::jobs::Progress;
use crate::odds::{Field, FieldChange, Paired, WinRecord};
use crate::problem::{Error, Result};
use crate::words::{Keyword, counted};

#[derive(clap::Args)]
pub struct DiffArgs {
    /// The earlier program
    #[arg(value_name = "A", value_parser = file())]
    before: PathBuf,
    /// The later program. Both play under its rulebook
    #[arg(value_name = "B", value_parser = file())]
    after: PathBuf,
    /// An opponent to score both against [default: the leagues under arena-1, or else the samples]
    #[arg(long, value_name = "FILE", value_parser = file())]
    against: Vec<PathBuf>,
    /// Battles against each opponent, both colours together
    #[arg(long, value_name = "N", default_value = "200", value_parser = battle_count())]
    battles: u64,
    /// Print the changes alone, and play no battles
    #[arg(long, conflicts_with_all = ["against", "battles"])]
    no_battles: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct ScoredChange {
    field: Field,
    change: FieldChange,
}

pub fn run(args: &DiffArgs, output: &mut Output) -> Result<()> {
    let armies = [load_army(&args.before)?, load_army(&args.after)?];
    let opponents = args.against.iter().map(|path| load_army(path)).collect::<Result<Vec<Army>>>()?;
    let diff = ProgramDiff::between(&armies[0].program, &armies[1].program)?;
    // A program that cannot play still has changes to show.
    let scored = if args.no_battles || diff.notes.is_empty() {
        Ok(None)
    } else {
        with_progress(|progress| score(args, &armies, opponents, progress)).map(Some)
    };
    if args.json {
        return output.json(&as_json(&diff, &scored));
    }
    if diff.notes.is_empty() {
        output.line("No changes: the two programs are the same.");
    }
    output.lines(diff.notes.into_iter().map(|note| note.sentence));
    match scored {
        Ok(None) => {}
        Ok(Some(scored)) => print_scores(&scored, args.battles, output),
        Err(error) => output.lines([String::new(), format!("They cannot be scored: {}", error.problems()[0].message)]),
    }
    Ok(())
}

fn score(args: &DiffArgs, armies: &[Army; 2], opponents: Vec<Army>, progress: &Progress) -> Result<ScoredChange> {
    let rulebook = armies[1].program.own_rulebook();
    let field = if opponents.is_empty() {
        builtin::field_for(rulebook)
    } else {
        Field::new("", opponents, Arc::clone(rulebook).into())
    };
    let batch = args.threads.batch(field.terms.seed, args.battles);
    progress.expect(field.contest.seeds(batch).battles);
    let before = field.bouts(&armies[0], progress)?;
    let after = field.bouts(&armies[1], progress)?;
    Ok(ScoredChange { change: FieldChange::between(&before, &after, batch, progress)?, field })
}

struct ScoreDifference<'a> {
    name: &'a str,
    before: WinRecord,
    after: WinRecord,
    change: Paired,
}

impl ScoredChange {
    fn opponents(&self) -> impl Iterator<Item = ScoreDifference<'_>> {
        self.field.opponents.iter().enumerate().map(|(index, opponent)| ScoreDifference {
            name: &opponent.program.name,
            before: self.change.before.opponents[index],
            after: self.change.after.opponents[index],
            change: self.change.opponents[index],
        })
    }

    fn total(&self) -> ScoreDifference<'_> {
        let FieldChange { before, after, total, .. } = &self.change;
        ScoreDifference { name: "All together", before: before.total(), after: after.total(), change: *total }
    }
}

impl ScoreDifference<'_> {
    fn cells(&self) -> Vec<TableCell> {
        let points = |share: f64| TableCell::number(format!("{:.1}", 100.0 * share));
        vec![
            TableCell::text(self.name),
            points(self.before.score()),
            points(self.after.score()),
            TableCell::number(format!("{:+.1}", 100.0 * self.change.gain())),
            points(self.change.margin()),
        ]
    }

    fn json(&self) -> Value {
        json!({
            "name": self.name, "before": self.before.score(), "after": self.after.score(),
            "gain": self.change.gain(), "margin": self.change.margin(),
        })
    }
}

fn print_scores(scored: &ScoredChange, battles: u64, output: &mut Output) {
    let rows: Vec<Vec<TableCell>> = scored.opponents().chain([scored.total()]).map(|row| row.cells()).collect();
    output.line("");
    output.table(&["opponent", "before", "after", "change", "margin"], &rows);
    output.line("");
    output.line(format!(
        "Scores in percent, from {} against each opponent on the same seeds. A change within its margin may be noise.",
        counted(battles, "battle")
    ));
}

fn as_json(diff: &ProgramDiff, scored: &Result<Option<ScoredChange>, Error>) -> Value {
    let changes: Value = diff
        .notes
        .iter()
        .map(|note| json!({"subject": note.subject.word(), "change": note.sort.word(), "message": note.sentence}))
        .collect();
    let mut report = json!({"changes": changes});
    match scored {
        Ok(None) => {}
        Ok(Some(scored)) => {
            report["total"] = scored.total().json();
            report["opponents"] = scored.opponents().map(|row| row.json()).collect();
        }
        Err(error) => report["not_scored"] = error.to_string().into(),
    }
    report
}
