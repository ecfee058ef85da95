//! `compgrid-challenge`, which all three codes of a challenge are, and `compgrid-seal`, the challenger's secret.

use std::sync::Arc;

use serde_json::{Value, json};

use super::document::to_value;
use super::layout::Object;
use super::linked_rulebook::read_linked;
use super::program::read_as_spelt;
use super::respell::Respeller;
use super::rulebook::describe_patches;
use super::tree::{self, Node};
use super::{ARENA_VERSION, Links, Stored, builtin};
use crate::challenge::{
    AsSent, Challenge, ChallengeAnswer, ChallengeTerms, Hash256, MATCH_BATTLES, MatchWins, Seal, SentProgram,
    Settlement,
};
use crate::jobs::Progress;
use crate::problem::{Problem, Result};
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::words::counted;

impl ChallengeTerms {
    pub fn new(rulebook: &Rulebook, battles: u32) -> Result<Self> {
        let json = match builtin::name_of(rulebook) {
            Some(name) => json!({"builtin": name}),
            None => to_value(rulebook, Links::Sealed),
        };
        Ok(Self { rulebook: as_sent(json, |node| read_linked(node, Links::Sealed))?, battles })
    }

    /// `program` as a challenge carries it: with no rulebook, since the terms name one.
    pub fn entering(&self, program: &Program) -> Result<SentProgram> {
        let bare = Program { rulebook: None, ..program.clone() };
        self.sent_program(to_value(&bare, Links::Sealed))
    }

    fn sent_program(&self, json: Value) -> Result<SentProgram> {
        as_sent(json, |node| {
            let (mut program, _) = Links::Sealed.follow_with(node, read_as_spelt)?;
            Respeller::of(self.rules()).respell(&mut program);
            program.rulebook = None;
            Ok(Arc::new(program.bringing(&self.rulebook.content)))
        })
    }

    fn read_program(&self, node: &Node) -> Result<SentProgram> {
        // Read where it stands first, so that a fault is given with its line in the file.
        Links::Sealed.follow_with(node, read_as_spelt)?;
        self.sent_program(node.to_json())
    }

    fn read(node: &Node) -> Result<Self> {
        let fields = node.fields(&["rulebook", "battles"])?;
        let battles = fields.needed("battles")?;
        let count = battles.integer_in(MATCH_BATTLES)?;
        if count % 2 == 1 {
            return Err(battles.expected("even, so that both colours are played equally"));
        }
        let rulebook = fields.needed("rulebook")?;
        read_linked(rulebook, Links::Sealed)?;
        Ok(Self { rulebook: as_sent(rulebook.to_json(), |node| read_linked(node, Links::Sealed))?, battles: count })
    }

    fn write(&self) -> Object {
        Object::default().with("battles", self.battles).with("rulebook", self.rulebook.json.clone())
    }

    /// `100 battles under arena-1`
    pub fn in_words(&self) -> String {
        format!("{} under {}", counted(self.battles, "battle"), self.rules().label())
    }
}

/// The content is read from the very text that is hashed, so two meanings can never share a hash.
fn as_sent<T>(json: Value, read: impl FnOnce(&Node) -> Result<T>) -> Result<AsSent<T>> {
    let content = read(&tree::parse(&json.to_string())?)?;
    Ok(AsSent { content, json })
}

fn read_hash(node: &Node) -> Result<Hash256> {
    node.as_text().and_then(Hash256::parse).ok_or_else(|| node.expected("64 hexadecimal digits"))
}

fn read_answer(node: &Node, terms: &ChallengeTerms) -> Result<ChallengeAnswer> {
    let fields = node.fields(&["hash", "program"])?;
    Ok(ChallengeAnswer {
        hash: read_hash(fields.needed("hash")?)?,
        program: terms.read_program(fields.needed("program")?)?,
    })
}

fn read_settlement(node: &Node, terms: &ChallengeTerms) -> Result<Settlement> {
    let fields = node.fields(&["wins", "salt", "program"])?;
    let wins = fields.needed("wins")?.fields(&["challenger", "answerer", "draw"])?;
    Ok(Settlement {
        wins: MatchWins {
            challenger: wins.needed("challenger")?.integer()?,
            answerer: wins.needed("answerer")?.integer()?,
            draw: wins.needed("draw")?.integer()?,
        },
        salt: read_hash(fields.needed("salt")?)?,
        program: terms.read_program(fields.needed("program")?)?,
    })
}

impl From<MatchWins> for Value {
    fn from(wins: MatchWins) -> Self {
        json!({"challenger": wins.challenger, "answerer": wins.answerer, "draw": wins.draw})
    }
}

impl Stored for Challenge {
    const NOUN: &'static str = "challenge";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "terms", "commitment", "answer", "result"])?;
        if fields.get("result").is_some() {
            fields.needed("answer")?;
        }
        let terms = ChallengeTerms::read(fields.needed("terms")?)?;
        Ok(Self {
            commitment: read_hash(fields.needed("commitment")?)?,
            answer: fields.optional("answer", |answer| read_answer(answer, &terms))?,
            settlement: fields.optional("result", |result| read_settlement(result, &terms))?,
            terms,
        })
    }

    fn write(&self, _links: Links) -> Object {
        let answer =
            self.answer.as_ref().map(|answer| json!({"hash": answer.hash.to_string(), "program": answer.program.json}));
        let result = self.settlement.as_ref().map(|settlement| {
            Object::default()
                .with("wins", settlement.wins)
                .with("salt", settlement.salt.to_string())
                .with("program", settlement.program.json.clone())
        });
        Object::default()
            .needing_version(ARENA_VERSION)
            .with("terms", self.terms.write())
            .with("commitment", self.commitment.to_string())
            .maybe("answer", answer)
            .maybe("result", result)
    }

    fn title(&self) -> String {
        match (&self.answer, &self.settlement) {
            (None, _) => "Sealed challenge".to_owned(),
            (Some(answer), None) => format!("Answer with {}", answer.program.content.name),
            (Some(answer), Some(settlement)) => {
                format!("{} vs {}", settlement.program.content.name, answer.program.content.name)
            }
        }
    }

    fn faults(&self) -> Vec<Problem> {
        let checked = match (&self.answer, &self.settlement) {
            (None, _) => return self.terms.rules().faults(),
            (Some(_), None) => self.checked_answer().map(drop),
            (Some(_), Some(_)) => self.verify(&Progress::default()).map(drop),
        };
        checked.err().map(|error| error.problems().to_vec()).unwrap_or_default()
    }

    fn summary(&self) -> Vec<String> {
        let mut lines = vec![format!("Challenge {} · {}", self.commitment.short(), self.terms.in_words())];
        if let Some(settlement) = &self.settlement {
            lines.push(format!("Claims {}", settlement.wins));
        }
        lines.extend(describe_patches(self.terms.rules()));
        lines
    }
}

impl Stored for Seal {
    const NOUN: &'static str = "seal";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "terms", "salt", "program"])?;
        let terms = ChallengeTerms::read(fields.needed("terms")?)?;
        Ok(Self {
            salt: read_hash(fields.needed("salt")?)?,
            program: terms.read_program(fields.needed("program")?)?,
            terms,
        })
    }

    fn write(&self, _links: Links) -> Object {
        Object::default()
            .needing_version(ARENA_VERSION)
            .with("terms", self.terms.write())
            .with("salt", self.salt.to_string())
            .with("program", self.program.json.clone())
    }
}
