//! `compgrid-replay`: a battle with everything in place, and a digest of how it went.

use super::battle::write_without_rulebook;
use super::header::with_header;
use super::layout::Object;
use super::tree::Node;
use super::{Links, Stored};
use crate::battle::{Battle, Report, Winner};
use crate::problem::{Problem, Result, Severity};
use crate::words::{Keyword, counted};

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub battle: Battle,
    recorded: Digest,
}

#[derive(Clone, Debug, PartialEq)]
struct Digest {
    winner: Winner,
    rounds: u32,
    checksum: String,
}

impl Digest {
    /// Stored replays depend on exactly this text, so it is spelt out and not derived.
    fn of(report: &Report) -> Self {
        let mut text = format!("{} {}", report.winner, report.rounds);
        text.extend(
            report.steps.iter().map(|step| format!(";{} {} {} {}", step.round, step.beat, step.side, step.outcome)),
        );
        for side in [&report.blue, &report.red] {
            text.extend(side.health.iter().chain(&side.variables).map(|(name, value)| format!(";{name} {value}")));
            text.extend(side.squares.iter().map(|(name, square)| format!(";{name} {square}")));
        }
        Self {
            winner: report.winner,
            rounds: report.rounds,
            checksum: format!("{:08x}", crc32fast::hash(text.as_bytes())),
        }
    }

    fn in_words(&self) -> String {
        let rounds = counted(self.rounds, "round");
        match self.winner {
            Winner::Draw => format!("a draw after {rounds}"),
            winner => format!("a win for {} after {rounds}", crate::words::capitalised(winner.word())),
        }
    }
}

impl Replay {
    pub fn record(battle: &Battle) -> Result<Self> {
        let mut battle = battle.clone();
        for army in &mut battle.armies {
            army.path = None;
        }
        Ok(Self { recorded: Digest::of(&Report::of(&battle)?), battle })
    }

    /// Plays it again, and says so if it no longer goes as it was recorded.
    pub fn divergence(&self) -> Option<String> {
        let now = match Report::of(&self.battle).map(|report| Digest::of(&report)) {
            Ok(now) if now == self.recorded => return None,
            Ok(now) if now.in_words() == self.recorded.in_words() => "now the details differ".to_owned(),
            Ok(now) => format!("now it is {}", now.in_words()),
            Err(_) => "now it cannot be played".to_owned(),
        };
        Some(format!(
            "this replay no longer plays out the same: it was recorded as {}, and {now}",
            self.recorded.in_words()
        ))
    }
}

impl Stored for Replay {
    const NOUN: &'static str = "replay";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "winner", "rounds", "digest", "battle"])?;
        let recorded = Digest {
            winner: fields.needed("winner")?.keyword()?,
            rounds: fields.needed("rounds")?.integer()?,
            checksum: fields.needed("digest")?.text()?.trim().to_lowercase(),
        };
        Ok(Self { battle: Links::Sealed.follow(fields.needed("battle")?)?.0, recorded })
    }

    fn write(&self, _links: Links) -> Object {
        let battle =
            write_without_rulebook(&self.battle, Links::Sealed).with_rulebook(&self.battle.rulebook, Links::Sealed);
        let Digest { winner, rounds, checksum } = &self.recorded;
        Object::default()
            .with("winner", winner.word())
            .with("rounds", *rounds)
            .with("digest", checksum.as_str())
            .with("battle", with_header::<Battle>(battle))
    }

    fn title(&self) -> String {
        self.battle.title()
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems = self.battle.faults();
        if let Some(message) = self.divergence() {
            problems.push(Problem { severity: Severity::Warning, ..Problem::error(message) });
        }
        problems
    }

    fn summary(&self) -> Vec<String> {
        [vec![format!("Recorded as {}", self.recorded.in_words())], self.battle.summary()].concat()
    }
}
