//! The challenges that the player has a part in.
//!
//! They lie in `challenges`, outside the library, so that sharing the library gives away no seal. A file is named
//! after its commitment: `ID.seal.json`, `ID.received.json`, `ID-ANSWER.answer.json` for an answer given here, and
//! `ID-ANSWER.result.json`.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use super::files;
use super::home::Home;
use super::listing::json_files;
use crate::challenge::{Challenge, ChallengeTerms, MatchRecord, Seal};
use crate::formats::Stored;
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::words::quoted;

pub struct ChallengeFolder(PathBuf);

/// A result that holds, as it was settled or verified here.
#[derive(Clone, Debug)]
pub struct CheckedResult {
    pub challenge: Challenge,
    pub record: MatchRecord,
    /// What the code alone cannot show, and the player should know.
    pub warning: Option<String>,
}

/// The player's part in a challenge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChallengeRole {
    Challenger,
    Answerer,
    Onlooker,
}

impl Home {
    pub fn challenges(&self) -> ChallengeFolder {
        ChallengeFolder(self.path("challenges"))
    }
}

impl ChallengeFolder {
    /// Keeps a copy of the program and the salt, and only then gives the first code.
    pub fn seal(&self, terms: ChallengeTerms, program: &Program) -> Result<Challenge> {
        let program = terms.entering(program)?;
        let seal = Seal::new(terms, program)?;
        let challenge = seal.challenge();
        self.keep(&seal, &self.path_of(&challenge, "seal"))?;
        Ok(challenge)
    }

    /// Keeps the answer, to hold the result against it later.
    pub fn answer(&self, challenge: &Challenge, program: &Program) -> Result<Challenge> {
        let answered = challenge.answered_with(challenge.terms.entering(program)?)?;
        self.keep(&answered, &self.path_of(&answered, "answer"))?;
        Ok(answered)
    }

    pub fn settle(&self, answered: &Challenge, progress: &Progress) -> Result<CheckedResult> {
        answered.checked_answer()?;
        let (challenge, record) = self.seal_of(answered)?.settle(answered, progress)?;
        let is_late = self.others(&challenge, "result").next().is_some();
        let warning = is_late.then(|| {
            "You have settled this challenge with another answer too. That result shows your program, so whoever saw \
             it before answering could tune against it."
                .to_owned()
        });
        self.keep(&challenge, &self.path_of(&challenge, "result"))?;
        Ok(CheckedResult { challenge, record, warning })
    }

    /// As [`Challenge::verify`], and holds the result against the answers that were given here.
    ///
    /// A challenger can build a sound result around any program, so only the answerer can tell that theirs was swapped.
    pub fn verify(&self, challenge: &Challenge, progress: &Progress) -> Result<CheckedResult> {
        let record = challenge.verify(progress)?;
        let mut warning = None;
        if !self.path_of(challenge, "answer").exists() {
            let played = &record.answerer().program.name;
            for own in self.others(challenge, "answer").filter_map(|own| own.answer) {
                let sent = &own.program.content.name;
                if sent == played {
                    return Err(Error::new(format!(
                        "the answerer's program was changed: this is not the {} that you answered with",
                        quoted(sent)
                    )));
                }
                warning = Some(format!(
                    "This is not your match. You answered with {}, and this result is against {}: it is somebody \
                     else's, or your program was swapped.",
                    quoted(sent),
                    quoted(played)
                ));
            }
        }
        Ok(CheckedResult { challenge: challenge.clone(), record, warning })
    }

    /// Puts a friend's first code on the [`Self::list`], to be answered later. Any other code is left alone.
    pub fn keep_unanswered(&self, challenge: &Challenge) -> Result<()> {
        let path = self.path_of(challenge, "received");
        let is_new = challenge.answer.is_none() && self.role_in(challenge) == ChallengeRole::Onlooker && !path.exists();
        if is_new { self.keep(challenge, &path) } else { Ok(()) }
    }

    /// Puts a verified result on the [`Self::list`].
    pub fn keep_result(&self, result: &CheckedResult) -> Result<()> {
        let path = self.path_of(&result.challenge, "result");
        if path.exists() { Ok(()) } else { self.keep(&result.challenge, &path) }
    }

    pub fn seal_of(&self, challenge: &Challenge) -> Result<Seal> {
        let path = self.path_of(challenge, "seal");
        if !path.exists() {
            return Err(Error::new(format!(
                "challenge {} was not sealed here, in {}; only the challenger can settle it, where it was sealed",
                challenge.commitment.short(),
                files::shown(&self.0)
            )));
        }
        super::load(&path)
    }

    pub fn role_in(&self, challenge: &Challenge) -> ChallengeRole {
        if self.path_of(challenge, "seal").exists() {
            ChallengeRole::Challenger
        } else if self.path_of(challenge, "answer").exists() {
            ChallengeRole::Answerer
        } else {
            ChallengeRole::Onlooker
        }
    }

    /// Each challenge at the furthest that it has come, the latest first. A file that does not open is passed over.
    pub fn list(&self) -> Vec<Challenge> {
        let mut paths = json_files(&self.0, 0);
        paths.sort_by_cached_key(|path| Reverse(fs::metadata(path).and_then(|about| about.modified()).ok()));
        let read = |path: &PathBuf| super::load(path).or_else(|_| super::load(path).map(|seal: Seal| seal.challenge()));
        let all: Vec<Challenge> = paths.iter().filter_map(|path| read(path).ok()).collect();
        all.iter().filter(|earlier| !all.iter().any(|later| earlier.leads_to(later))).cloned().collect()
    }

    /// The kept files of one `stage` that have the commitment of `challenge` and another answer.
    fn others(&self, challenge: &Challenge, stage: &str) -> impl Iterator<Item = Challenge> {
        let own = self.path_of(challenge, stage);
        let start = challenge.commitment.short();
        let end = format!(".{stage}.json");
        let mut paths = json_files(&self.0, 0);
        paths.retain(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            *path != own && name.starts_with(&start) && name.ends_with(&end)
        });
        paths.into_iter().filter_map(|path| super::load(&path).ok())
    }

    fn path_of(&self, challenge: &Challenge, stage: &str) -> PathBuf {
        let id = challenge.commitment.short();
        match &challenge.answer {
            Some(answer) if stage != "seal" => self.0.join(format!("{id}-{}.{stage}.json", answer.hash.short())),
            _ => self.0.join(format!("{id}.{stage}.json")),
        }
    }

    fn keep(&self, content: &impl Stored, path: &Path) -> Result<()> {
        files::make_folder(&self.0)?;
        super::save(content, path)
    }
}
