//! The match that settles a challenge.

use std::cmp::Ordering;
use std::fmt;

use super::{ChallengeTerms, Hash256, SentProgram};
use crate::battle::{Army, Battle, Matchup, Nobody, Side, Winner};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::words::{counted, keywords, quoted};

/// Stored results depend on it.
const ROUNDS: u32 = 10;

keywords! {
    /// Who won a battle of a match, or the match.
    pub enum Victor { Challenger = "challenger", Answerer = "answerer", Draw = "draw" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchWins {
    pub challenger: u32,
    pub answerer: u32,
    pub draw: u32,
}

/// Each seed is played twice: first with the challenger as Blue, then as Red.
#[derive(Clone, Debug, PartialEq)]
pub struct MatchRecord {
    first_battle: Battle,
    /// One for each battle.
    pub victors: Vec<Victor>,
}

impl MatchWins {
    pub fn victor(self) -> Victor {
        match self.challenger.cmp(&self.answerer) {
            Ordering::Greater => Victor::Challenger,
            Ordering::Less => Victor::Answerer,
            Ordering::Equal => Victor::Draw,
        }
    }
}

impl fmt::Display for MatchWins {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} to {} with {}", self.challenger, self.answerer, counted(self.draw, "draw"))
    }
}

impl MatchRecord {
    pub(super) fn play(
        terms: &ChallengeTerms,
        challenger: &SentProgram,
        answerer: &SentProgram,
        salt: Hash256,
        progress: &Progress,
    ) -> Result<Self> {
        let seeds = Hash256::of("seeds", &[salt.to_string(), challenger.json.to_string(), answerer.json.to_string()]);
        let first_battle = Battle {
            seed: seeds.seed(),
            rounds: ROUNDS,
            ..Battle::new([challenger.army(), answerer.army()], terms.rulebook.content.clone())
        };
        let mut record = Self { first_battle, victors: Vec::new() };
        let matchups = [Matchup::new(&record.battle(0))?, Matchup::new(&record.battle(1))?];
        let mut pricer = matchups[0].pricer()?;
        progress.expect(terms.battles.into());
        for index in 0..terms.battles as usize {
            let side = Self::challenger_side(index);
            let (verdict, _) = matchups[side].play(record.seed(index), &mut pricer, &mut Nobody)?;
            record.victors.push(match verdict.winner {
                Winner::Draw => Victor::Draw,
                winner if winner == side.into() => Victor::Challenger,
                _ => Victor::Answerer,
            });
            progress.advance(1)?;
        }
        Ok(record)
    }

    /// Battles count from 0.
    pub fn challenger_side(index: usize) -> Side {
        Side::BOTH[index % 2]
    }

    pub fn seed(&self, index: usize) -> u64 {
        self.first_battle.seed.wrapping_add(index as u64 / 2)
    }

    pub fn battle(&self, index: usize) -> Battle {
        let mut battle = Battle { seed: self.seed(index), ..self.first_battle.clone() };
        if Self::challenger_side(index) == Side::Red {
            battle.armies.reverse();
        }
        battle
    }

    pub fn challenger(&self) -> &Army {
        &self.first_battle.armies[Side::Blue]
    }

    pub fn answerer(&self) -> &Army {
        &self.first_battle.armies[Side::Red]
    }

    pub fn wins(&self) -> MatchWins {
        let count = |victor: Victor| self.victors.iter().filter(|&&own| own == victor).count() as u32;
        MatchWins {
            challenger: count(Victor::Challenger),
            answerer: count(Victor::Answerer),
            draw: count(Victor::Draw),
        }
    }

    /// `The challenger's "A" beats the answerer's "B", 61 to 37 with 2 draws.`
    pub fn sentence(&self) -> String {
        let challenger = format!("challenger's {}", quoted(&self.challenger().program.name));
        let answerer = format!("answerer's {}", quoted(&self.answerer().program.name));
        let wins = self.wins();
        let verb = match wins.victor() {
            Victor::Challenger => "beats",
            Victor::Answerer => "loses to",
            Victor::Draw => "draws with",
        };
        format!("The {challenger} {verb} the {answerer}, {wins}.")
    }
}
