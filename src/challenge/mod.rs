//! Sealed challenges: a fair match between two players, in three codes and with no server.
//!
//! The first code commits the challenger to a program, the second adds the answerer's, and the third opens the seal.
//! Neither player has seen the other's program when choosing, and neither can know the seeds.

mod hash;
mod play;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::Value;

pub use hash::Hash256;
pub use play::{MatchRecord, MatchWins, Victor};

use crate::battle::Army;
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::program::{Program, check};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::quoted;

/// Both colours together, so the number is even.
pub const MATCH_BATTLES: RangeInclusive<u32> = 2..=10_000;
pub const DEFAULT_MATCH_BATTLES: u32 = 100;

/// A part of a challenge, with the JSON that it travels as.
///
/// Hashes are taken of that JSON and never of what today's writer would make, so they hold in every release.
#[derive(Clone, Debug, PartialEq)]
pub struct AsSent<T> {
    pub content: T,
    pub json: Value,
}

pub type SentProgram = AsSent<Arc<Program>>;

#[derive(Clone, Debug, PartialEq)]
pub struct ChallengeTerms {
    pub rulebook: AsSent<LinkedRulebook>,
    pub battles: u32,
}

/// The challenger's secret. It stays on their computer until they settle.
#[derive(Clone, Debug, PartialEq)]
pub struct Seal {
    pub terms: ChallengeTerms,
    pub program: SentProgram,
    pub salt: Hash256,
}

/// What each of the three codes holds: the one before it, and one more part.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub terms: ChallengeTerms,
    pub commitment: Hash256,
    pub answer: Option<ChallengeAnswer>,
    /// Only beside an answer.
    pub settlement: Option<Settlement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ChallengeAnswer {
    pub program: SentProgram,
    /// Ties the program to the commitment, and tells one answer from another.
    pub hash: Hash256,
}

/// The opened seal, and the score that the challenger claims.
#[derive(Clone, Debug, PartialEq)]
pub struct Settlement {
    pub program: SentProgram,
    pub salt: Hash256,
    pub wins: MatchWins,
}

impl ChallengeTerms {
    pub fn rules(&self) -> &Arc<Rulebook> {
        &self.rulebook.content.rulebook
    }

    /// Refuses a program that has errors under these terms, or a squad that is over their limits.
    pub fn admit(&self, program: &Program) -> Result<()> {
        let refused = format!("{} cannot play this challenge", quoted(&program.name));
        Error::unless_clean(check::problems(program, self.rules())).map_err(|error| error.within(&refused))?;
        match program.over_budget(self.rules()) {
            Some(excess) => Err(Error::new(excess).within(&refused)),
            None => Ok(()),
        }
    }

    fn commitment(&self, program: &SentProgram, salt: Hash256) -> Hash256 {
        let parts =
            [salt.to_string(), self.battles.to_string(), self.rulebook.json.to_string(), program.json.to_string()];
        Hash256::of("commitment", &parts)
    }
}

impl Seal {
    pub fn new(terms: ChallengeTerms, program: SentProgram) -> Result<Self> {
        Error::unless_clean(terms.rules().problems()).map_err(|error| error.within("rulebook"))?;
        terms.admit(&program.content)?;
        Ok(Self { terms, program, salt: Hash256::random()? })
    }

    /// The first code.
    pub fn challenge(&self) -> Challenge {
        let commitment = self.terms.commitment(&self.program, self.salt);
        Challenge { terms: self.terms.clone(), commitment, answer: None, settlement: None }
    }

    /// Plays the match, and gives the third code.
    pub fn settle(&self, answered: &Challenge, progress: &Progress) -> Result<(Challenge, MatchRecord)> {
        let own = self.challenge();
        if answered.commitment != own.commitment {
            return Err(Error::new("this answers another challenge than the one that was sealed"));
        }
        if answered.terms != own.terms {
            return Err(Error::new("the terms in this answer were changed: they are not those that you sealed"));
        }
        let answer = answered.checked_answer()?;
        let record = MatchRecord::play(&self.terms, &self.program, &answer.program, self.salt, progress)?;
        let settlement = Settlement { program: self.program.clone(), salt: self.salt, wins: record.wins() };
        Ok((Challenge { answer: Some(answer.clone()), settlement: Some(settlement), ..own }, record))
    }
}

impl ChallengeAnswer {
    fn hash_of(commitment: Hash256, program: &SentProgram) -> Hash256 {
        Hash256::of("answer", &[commitment.to_string(), program.json.to_string()])
    }
}

impl Challenge {
    /// The second code.
    pub fn answered_with(&self, program: SentProgram) -> Result<Self> {
        if self.settlement.is_some() {
            return Err(Error::new("this is a result, which shows the challenger's program; ask for a new challenge"));
        }
        if self.answer.is_some() {
            return Err(Error::new("this is an answer already; the challenger settles it"));
        }
        Error::unless_clean(self.terms.rules().problems()).map_err(|error| error.within("rulebook"))?;
        self.terms.admit(&program.content)?;
        let hash = ChallengeAnswer::hash_of(self.commitment, &program);
        Ok(Self { answer: Some(ChallengeAnswer { program, hash }), ..self.clone() })
    }

    /// Fails unless there is an answer, it is as it was given, and it may play.
    pub fn checked_answer(&self) -> Result<&ChallengeAnswer> {
        let Some(answer) = &self.answer else {
            return Err(Error::new("this challenge has not been answered yet; a friend answers it with a program"));
        };
        if answer.hash != ChallengeAnswer::hash_of(self.commitment, &answer.program) {
            return Err(Error::new(
                "the answerer's program or the commitment was changed after the answer was given: they do not match its hash",
            ));
        }
        self.terms.admit(&answer.program.content)?;
        Ok(answer)
    }

    /// Checks the commitment, plays the match again, and compares the score.
    pub fn verify(&self, progress: &Progress) -> Result<MatchRecord> {
        let answer = self.checked_answer()?;
        let Some(settlement) = &self.settlement else {
            return Err(Error::new("this is an answer, and no result yet; the challenger settles it"));
        };
        if self.terms.commitment(&settlement.program, settlement.salt) != self.commitment {
            return Err(Error::new(
                "the challenger's program, the salt or the terms were changed after sealing: they do not match the commitment",
            ));
        }
        self.terms.admit(&settlement.program.content)?;
        let record = MatchRecord::play(&self.terms, &settlement.program, &answer.program, settlement.salt, progress)?;
        if record.wins() != settlement.wins {
            return Err(Error::new(format!(
                "the score was changed: the result claims {}, but the match plays out as {}",
                settlement.wins,
                record.wins()
            )));
        }
        Ok(record)
    }

    /// Whether `later` is a further step of the same match.
    pub fn leads_to(&self, later: &Self) -> bool {
        let is_further = match (&self.answer, &self.settlement) {
            (None, _) => later.answer.is_some(),
            (Some(_), None) => later.settlement.is_some() && later.answer == self.answer,
            (Some(_), Some(_)) => false,
        };
        is_further && later.commitment == self.commitment
    }

    /// Which of the three codes it is.
    pub fn stage(&self) -> &'static str {
        match (&self.answer, &self.settlement) {
            (None, _) => "challenge",
            (Some(_), None) => "answer",
            (Some(_), Some(_)) => "result",
        }
    }
}

impl SentProgram {
    fn army(&self) -> Army {
        Army::new(Arc::clone(&self.content))
    }
}
