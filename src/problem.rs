//! What is wrong with an input, and where.

use std::fmt;

use crate::words::{keywords, quoted};

keywords! {
    /// Whether a [`Problem`] stops a run.
    #[non_exhaustive]
    pub enum Severity {
        /// The input cannot be played.
        Error = "error",
        /// The input can be played, but probably not as its author meant.
        Warning = "warning",
    }
}

/// The sort of thing that went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ProblemKind {
    /// The input breaks a rule of the game, or asks for something that is not there.
    Invalid,
    /// The text is not what its format allows.
    Malformed,
    /// The input is past a stated limit of size or of work.
    OverLimit,
    /// The system refused to read or to write.
    Disk,
    /// A Lua patch does not load, or fails on a blow.
    Patch,
    /// Whoever asked for the work no longer wants it.
    Cancelled,
}

/// One step on the way to a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ProblemPlace {
    /// A place that only people need to find, such as a file or a seed.
    Described(String),
    /// In a text, counted from 1.
    Line { line: usize, column: Option<usize> },
    /// By its index in the rulebook.
    Kind { index: usize, name: String },
    /// By its index among its kind's actions.
    Action { index: usize, name: String },
    /// By its index among all the patches, switched on or not.
    Patch { index: usize, name: String, line: Option<usize> },
}

impl fmt::Display for ProblemPlace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Described(place) => formatter.write_str(place),
            Self::Line { line, column: None } => write!(formatter, "line {line}"),
            Self::Line { line, column: Some(column) } => write!(formatter, "line {line}, column {column}"),
            Self::Kind { name, .. } => write!(formatter, "kind {}", quoted(name)),
            Self::Action { name, .. } => write!(formatter, "action {}", quoted(name)),
            Self::Patch { name, line: None, .. } => write!(formatter, "patch {}", quoted(name)),
            Self::Patch { name, line: Some(line), .. } => write!(formatter, "patch {}, line {line}", quoted(name)),
        }
    }
}

/// One thing that is wrong with an input. Its message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops a run.
    pub severity: Severity,
    /// The place and the cause, for people to read. Its wording may change.
    pub message: String,
    pub(crate) kind: ProblemKind,
    /// From the outermost to the innermost.
    pub(crate) places: Vec<ProblemPlace>,
    /// The message without its places.
    pub(crate) cause: String,
}

impl Problem {
    pub(crate) fn new(severity: Severity, cause: impl Into<String>) -> Self {
        let cause: String = cause.into();
        Self { severity, message: cause.clone(), kind: ProblemKind::Invalid, places: Vec::new(), cause }
    }

    pub(crate) fn error(cause: impl Into<String>) -> Self {
        Self::new(Severity::Error, cause)
    }

    pub(crate) fn warning(cause: impl Into<String>) -> Self {
        Self::new(Severity::Warning, cause)
    }

    pub(crate) fn of_kind(self, kind: ProblemKind) -> Self {
        Self { kind, ..self }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Puts `more` at the end of its cause.
    pub(crate) fn adding(mut self, more: &str) -> Self {
        self.message.push_str(more);
        self.cause.push_str(more);
        self
    }

    /// Puts `place` around the places that it has.
    pub(crate) fn at(mut self, place: ProblemPlace) -> Self {
        self.message = format!("{place}: {}", self.message);
        self.places.insert(0, place);
        self
    }

    pub(crate) fn within(self, place: &str) -> Self {
        self.at(ProblemPlace::Described(place.to_owned()))
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.severity, self.message)
    }
}

/// Why something could not be read or played. It displays as one line for each problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// Two words, so that a `Result<()>` is returned in registers.
    problems: Box<[Problem]>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Problem::error(cause).into()
    }

    pub(crate) fn of(kind: ProblemKind, cause: impl Into<String>) -> Self {
        Problem::error(cause).of_kind(kind).into()
    }

    /// That of its first problem.
    pub(crate) fn kind(&self) -> ProblemKind {
        self.problems[0].kind
    }

    /// Fails with the errors among `problems`, if there are any.
    pub(crate) fn unless_clean(mut problems: Vec<Problem>) -> Result<()> {
        problems.retain(Problem::is_error);
        if problems.is_empty() { Ok(()) } else { Err(Self { problems: problems.into() }) }
    }

    pub(crate) fn at(self, place: ProblemPlace) -> Self {
        Self { problems: self.problems.into_iter().map(|problem| problem.at(place.clone())).collect() }
    }

    pub(crate) fn within(self, place: &str) -> Self {
        self.at(ProblemPlace::Described(place.to_owned()))
    }

    /// The errors that were found; there is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self { problems: Box::new([problem]) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<&str> = self.problems.iter().map(|problem| problem.message.as_str()).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_keeps_its_kind_places_and_cause_apart() {
        let line = ProblemPlace::Line { line: 3, column: Some(7) };
        let error = Error::of(ProblemKind::Malformed, "no: never").at(line.clone()).within("a.json");
        assert_eq!(error.to_string(), "a.json: line 3, column 7: no: never");
        assert_eq!(error.kind(), ProblemKind::Malformed);
        assert_eq!(error.problems()[0].places, [ProblemPlace::Described("a.json".into()), line]);
        assert_eq!(error.problems()[0].cause, "no: never");
    }
}
