//! `compgrid-puzzle`, and the puzzles that are built in.

mod checksum;
mod progress;

use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use serde_json::Value;

use super::battle::{read_army, read_drifts, read_start, write_army, write_start};
use super::layout::Object;
use super::linked_rulebook::{describe_custom, read_linked};
use super::program::read_as_spelt;
use super::respell::Respeller;
use super::tree::Node;
use super::{ARENA_VERSION, FIRST_VERSION, Links, Stored, builtin};
use crate::battle::{MAX_ROUNDS, Rolls};
use crate::problem::{Problem, Result};
use crate::program::{MAX_TILES, Program};
use crate::puzzle::{Goal, Lesson, MAX_HINTS, MAX_SCENARIOS, Puzzle, Scenario, Score};
use crate::rulebook::LinkedRulebook;
use crate::words::{Keyword, counted};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/puzzles");

/// The checksums that these had in the first release, whose files and codes are still the built-in puzzles.
const REWORDED: [(&str, u32); 4] = [
    ("first_order", 0xc75d_9e0b),
    ("after_you", 0xaff3_6ae2),
    ("changing_of_the_guard", 0xd0dc_738e),
    ("wheel_about", 0xd199_710e),
];

/// In the order of their numbers, each with its file's name less the number.
pub fn built_in() -> &'static [(String, Arc<Puzzle>)] {
    static PUZZLES: LazyLock<Vec<(String, Arc<Puzzle>)>> = LazyLock::new(|| {
        let unnumbered = |stem: String| stem.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_').to_owned();
        builtin::embedded(&FOLDER).into_iter().map(|(stem, puzzle)| (unnumbered(stem), Arc::new(puzzle))).collect()
    });
    &PUZZLES
}

impl Lesson {
    pub fn puzzle(&self) -> &'static Arc<Puzzle> {
        let found = built_in().iter().find(|(name, _)| name == self.name);
        &found.expect("a test finds each lesson's puzzle").1
    }
}

impl Puzzle {
    /// `None` unless it is built in.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        let lesson = Lesson::all().find(|lesson| lesson.puzzle().name == self.name)?;
        let is_built_in = **lesson.puzzle() == *self || REWORDED.contains(&(lesson.name, self.checksum()));
        is_built_in.then_some(lesson)
    }

    /// A solution that brings the puzzle's rulebook, unless that is the built-in one.
    pub fn standalone(&self, solution: Program) -> Program {
        Program { rulebook: self.custom_rulebook().cloned(), ..solution }
    }

    fn custom_rulebook(&self) -> Option<&LinkedRulebook> {
        Some(&self.rulebook).filter(|linked| !builtin::goes_without_saying(&linked.rulebook))
    }
}

/// A puzzle with a few too many still opens, and is told so by its checks. Each may link to a large file.
const MOST_STORED_SCENARIOS: usize = 4 * MAX_SCENARIOS;
/// Far more than the units of all scenarios together.
const MOST_GOAL_NAMES: usize = 1000;

const KEYS: [&str; 14] = [
    "format",
    "version",
    "name",
    "author",
    "teaches",
    "brief",
    "hints",
    "goal",
    "par",
    "rolls",
    "free_to_place",
    "squad",
    "scenarios",
    "rulebook",
];

impl Stored for Puzzle {
    const NOUN: &'static str = "puzzle";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node.fields(&KEYS)?;
        let (mut squad, _) = links.follow_with(fields.needed("squad")?, read_as_spelt)?;
        let named = fields.optional("rulebook", |rulebook| read_linked(rulebook, links))?;
        let rulebook =
            named.or(squad.rulebook.take()).unwrap_or_else(|| builtin::rulebook_when_unnamed().clone().into());
        let respeller = Respeller::of(&rulebook.rulebook);
        respeller.respell(&mut squad);
        let mut scenarios = Vec::new();
        for (node, number) in
            fields.needed("scenarios")?.items_at_most(MOST_STORED_SCENARIOS, "scenario")?.iter().zip(1..)
        {
            let mut scenario = read_scenario(node, number, links)?;
            respeller.respell(Arc::make_mut(&mut scenario.red.program));
            scenarios.push(scenario);
        }
        Ok(Self {
            name: fields.needed("name")?.text()?,
            author: fields.or_default("author", Node::text)?,
            teaches: fields.or_default("teaches", Node::text)?,
            brief: fields.or_default("brief", Node::text)?,
            hints: fields.or_default("hints", read_hints)?,
            squad: Arc::new(squad),
            free_to_place: fields.or_default("free_to_place", Node::boolean)?,
            scenarios,
            goal: read_goal(fields.needed("goal")?)?,
            rolls: fields.optional("rolls", read_rolls)?.unwrap_or(Rolls::Max),
            par: read_score(fields.needed("par")?)?,
            rulebook,
        })
    }

    fn write(&self, links: Links) -> Object {
        let has_drifts = self.scenarios.iter().any(|scenario| !scenario.drifts.is_empty());
        Object::default()
            .needing_version(if has_drifts { ARENA_VERSION } else { FIRST_VERSION })
            .with("name", self.name.as_str())
            .unless_blank("author", self.author.as_str())
            .unless_blank("teaches", self.teaches.as_str())
            .unless_blank("brief", self.brief.as_str())
            .unless_blank("hints", self.hints.as_slice())
            .with("goal", write_goal(&self.goal))
            .with("par", write_score(self.par))
            .with("rolls", self.rolls.word())
            .unless_blank("free_to_place", self.free_to_place)
            .with("squad", links.write(&*self.squad, None))
            .with("scenarios", self.scenarios.iter().map(|scenario| write_scenario(scenario, links)).collect::<Value>())
            .maybe_rulebook(self.custom_rulebook(), links)
    }

    fn title(&self) -> String {
        self.name.clone()
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems = self.problems();
        if problems.is_empty() {
            problems.extend(self.rulebook.rulebook.faults().into_iter().map(|problem| problem.within("rulebook")));
        }
        problems
    }

    fn summary(&self) -> Vec<String> {
        let mut lines = vec![format!("{} · par {}", counted(self.scenarios.len(), "scenario"), self.par)];
        if !self.brief.is_empty() {
            lines.push(self.brief.clone());
        }
        lines.push(self.goal.sentence());
        if !self.author.is_empty() {
            lines.push(format!("By {}", self.author));
        }
        lines.extend(describe_custom(&self.rulebook.rulebook));
        lines
    }
}

fn read_hints(node: &Node) -> Result<Vec<String>> {
    node.items_at_most(MAX_HINTS, "hint")?.iter().map(Node::text).collect()
}

fn read_rolls(node: &Node) -> Result<Rolls> {
    match node.keyword()? {
        Rolls::Random => Err(node.expected("\"min\" or \"max\" in a puzzle")),
        fixed => Ok(fixed),
    }
}

fn read_scenario(node: &Node, number: usize, links: Links) -> Result<Scenario> {
    let fields = node.fields(&["name", "from", "formation", "start", "drifts", "red"])?;
    Ok(Scenario {
        name: fields.optional("name", Node::text)?.unwrap_or_else(|| format!("Scenario {number}")),
        red: read_army(fields.needed("red")?, links)?,
        from: fields.or_default("from", Node::keyword)?,
        formation: fields.optional("formation", Node::keyword)?,
        start: fields.or_default("start", read_start)?,
        drifts: fields.or_default("drifts", read_drifts)?,
    })
}

fn write_scenario(scenario: &Scenario, links: Links) -> Object {
    Object::default()
        .with("name", scenario.name.as_str())
        .maybe("from", (scenario.from != Default::default()).then(|| scenario.from.word()))
        .maybe("formation", scenario.formation.map(Keyword::word))
        .unless_blank("start", write_start(&scenario.start))
        .unless_blank("drifts", scenario.drifts.as_slice())
        .with("red", write_army(&scenario.red, links))
}

fn read_goal(node: &Node) -> Result<Goal> {
    let fields = node.fields(&["defeat", "protect", "spare", "rounds", "beats", "tiles"])?;
    let names = |key: &str| {
        fields.or_default(key, |names| names.items_at_most(MOST_GOAL_NAMES, "name")?.iter().map(Node::text).collect())
    };
    let limit = |key: &str, most: u32| fields.optional(key, |limit| limit.integer_in(1..=most));
    Ok(Goal {
        defeat: names("defeat")?,
        protect: names("protect")?,
        spare: names("spare")?,
        rounds: limit("rounds", MAX_ROUNDS)?.unwrap_or(1),
        beats: limit("beats", Goal::MAX_BEATS)?,
        tiles: limit("tiles", MAX_TILES as u32)?,
    })
}

fn write_goal(goal: &Goal) -> Object {
    Object::default()
        .unless_blank("defeat", goal.defeat.as_slice())
        .unless_blank("protect", goal.protect.as_slice())
        .unless_blank("spare", goal.spare.as_slice())
        .maybe("rounds", (goal.rounds > 1).then_some(goal.rounds))
        .maybe("beats", goal.beats)
        .maybe("tiles", goal.tiles)
}

fn read_score(node: &Node) -> Result<Score> {
    let fields = node.fields(&["tiles", "beats"])?;
    Ok(Score { tiles: fields.needed("tiles")?.integer()?, beats: fields.needed("beats")?.integer()? })
}

fn write_score(score: Score) -> Object {
    Object::default().with("tiles", score.tiles).with("beats", score.beats)
}
