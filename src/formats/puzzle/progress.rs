//! `compgrid-progress`: one file for each puzzle that a player has touched.

use std::sync::Arc;

use serde_json::Value;

use super::{read_as_spelt, read_score, write_score};
use crate::formats::layout::Object;
use crate::formats::tree::Node;
use crate::formats::{ARENA_VERSION, FIRST_VERSION, Links, Stored};
use crate::problem::Result;
use crate::program::Program;
use crate::puzzle::{KeptSolution, PuzzleProgress};

impl Stored for PuzzleProgress {
    const NOUN: &'static str = "progress";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "hints", "attempt", "best", "others"])?;
        let solution = |node: &Node| read_solution(node, links);
        let mut solutions = Vec::from_iter(fields.optional("best", solution)?);
        solutions.extend(fields.or_default::<Vec<_>>("others", |others| others.list(solution))?);
        Ok(Self {
            attempt: fields.optional("attempt", |attempt| read_program(attempt, links))?,
            hints: fields.or_default("hints", Node::integer)?,
            solutions,
        })
    }

    fn write(&self, links: Links) -> Object {
        let mut solutions = self.solutions.iter().map(|solution| write_solution(solution, links));
        Object::default()
            .needing_version(if self.solutions.len() > 1 { ARENA_VERSION } else { FIRST_VERSION })
            .unless_blank("hints", self.hints)
            .maybe("attempt", self.attempt.as_deref().map(|attempt| links.write(attempt, None)))
            .maybe("best", solutions.next())
            .unless_blank("others", solutions.collect::<Value>())
    }
}

fn read_program(node: &Node, links: Links) -> Result<Arc<Program>> {
    Ok(Arc::new(links.follow_with(node, read_as_spelt)?.0))
}

fn read_solution(node: &Node, links: Links) -> Result<KeptSolution> {
    let fields = node.fields(&["score", "program"])?;
    let score = read_score(fields.needed("score")?)?;
    Ok(KeptSolution { score, program: read_program(fields.needed("program")?, links)? })
}

fn write_solution(solution: &KeptSolution, links: Links) -> Object {
    Object::default().with("score", write_score(solution.score)).with("program", links.write(&*solution.program, None))
}
