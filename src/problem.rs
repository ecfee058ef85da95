//! What is wrong with an input, and where.

use std::fmt;

use crate::words::keywords;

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

/// One thing that is wrong with an input. Its message names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Whether it stops a run.
    pub severity: Severity,
    /// The place and the cause, for people to read. Its wording may change.
    pub message: String,
}

impl Problem {
    pub(crate) fn error(message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, message: message.into() }
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub(crate) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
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
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { problems: Box::new([Problem::error(message)]) }
    }

    /// Fails with the errors among `problems`, if there are any.
    pub(crate) fn unless_clean(mut problems: Vec<Problem>) -> Result<()> {
        problems.retain(Problem::is_error);
        if problems.is_empty() { Ok(()) } else { Err(Self { problems: problems.into() }) }
    }

    pub(crate) fn within(self, place: &str) -> Self {
        Self { problems: self.problems.into_iter().map(|problem| problem.within(place)).collect() }
    }

    /// The errors that were found; there is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<&str> = self.problems.iter().map(|problem| problem.message.as_str()).collect();
        formatter.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Error {}
