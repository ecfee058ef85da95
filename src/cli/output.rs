//! Everything that the command line prints goes through here, so that no name can steer the terminal.

use std::fmt::Alignment;
use std::io::{self, BufWriter, Stdout, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::formats::escape_unprintable;
use crate::jobs::Progress;
use crate::problem::{Error, Result, Severity};
use crate::words::{columns, padded, printable};

/// One long name must not push every row of a table off the screen.
const MOST_PADDED_WIDTH: usize = 60;

pub struct Output {
    stdout: BufWriter<Stdout>,
    /// The first failure to write. Later lines are dropped.
    fault: Option<io::Error>,
    /// Set by a subcommand that has printed its own account of a faulty input.
    pub found_faults: bool,
}

/// A cell of a table. Only text can be mistaken for a formula.
pub enum TableCell {
    Text(String),
    Number(String),
}

impl TableCell {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    fn content(&self) -> &str {
        let (Self::Text(content) | Self::Number(content)) = self;
        content
    }

    fn csv_field(&self) -> String {
        match self {
            // The apostrophe tells a spreadsheet that this is not a formula.
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{}", printable(text)),
            cell => printable(cell.content()),
        }
    }
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::new(io::stdout()), fault: None, found_faults: false }
    }

    fn write(&mut self, text: &str) {
        if self.fault.is_none() {
            self.fault = writeln!(self.stdout, "{text}").err();
        }
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.write(printable(text.as_ref()).trim_end());
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = String>) {
        for line in lines {
            self.line(line);
        }
    }

    pub fn json(&mut self, value: &impl Serialize) -> Result<()> {
        let json = serde_json::to_string(value).map_err(|fault| Error::new(format!("cannot write JSON: {fault}")))?;
        self.json_text(&json);
        Ok(())
    }

    pub fn json_text(&mut self, json: &str) {
        self.write(&escape_unprintable(json.trim_end()));
    }

    /// Columns that line up, with numbers to the right.
    pub fn table(&mut self, headings: &[&str], rows: &[Vec<TableCell>]) {
        let mut lines: Vec<Vec<String>> = vec![headings.iter().map(ToString::to_string).collect()];
        for row in rows {
            lines.push(row.iter().map(|cell| cell.content().to_owned()).collect());
        }
        for column in 0..headings.len() {
            let widest = lines.iter().map(|line| columns(&line[column])).max().unwrap_or(0);
            let holds_numbers = rows.first().is_some_and(|row| matches!(row[column], TableCell::Number(_)));
            let alignment = if holds_numbers { Alignment::Right } else { Alignment::Left };
            for line in &mut lines {
                line[column] = padded(&line[column], widest.min(MOST_PADDED_WIDTH), alignment);
            }
        }
        self.lines(lines.iter().map(|line| line.join("  ")));
    }

    pub fn csv(&mut self, headings: &[&str], rows: &[Vec<TableCell>]) -> Result<()> {
        let bytes = csv_bytes(headings, rows).map_err(|fault| Error::new(format!("cannot write CSV: {fault}")))?;
        self.write(String::from_utf8_lossy(&bytes).trim_end());
        Ok(())
    }

    /// As CSV if that was asked for, and else as a table.
    pub fn rows(
        &mut self,
        format: &super::options::TableFormat,
        headings: &[&str],
        rows: &[Vec<TableCell>],
    ) -> Result<()> {
        if format.csv {
            return self.csv(headings, rows);
        }
        self.table(headings, rows);
        Ok(())
    }

    /// A reader that stops early, as `head` does, is no failure.
    pub fn finish(&mut self) -> Result<()> {
        match self.fault.take().or_else(|| self.stdout.flush().err()) {
            Some(fault) if fault.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(format!("cannot write the output: {fault}")))
            }
            _ => Ok(()),
        }
    }
}

fn csv_bytes(headings: &[&str], rows: &[Vec<TableCell>]) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(headings)?;
    for row in rows {
        writer.write_record(row.iter().map(TableCell::csv_field))?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Writes to standard error, which may be closed.
pub fn complain(severity: Severity, message: &str) {
    for line in message.lines() {
        let _ = writeln!(io::stderr(), "{severity}: {}", printable(line));
    }
}

/// Says something to the person at the terminal, on standard error, so that a script gets the result alone.
pub fn advise(message: &str) {
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// Runs `job` with a progress bar on standard error, if that is a terminal.
pub fn with_progress<T>(job: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    let bar = ProgressBar::new(0);
    if bar.is_hidden() {
        return job(&progress);
    }
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left") {
        bar.set_style(style);
    }
    let (finished, waiting) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        let progress = &progress;
        scope.spawn(move || {
            while waiting.recv_timeout(Duration::from_millis(100)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                let (done, total) = progress.position();
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let result = job(progress);
        drop(finished);
        result
    })
}
