//! `compgrid-progress`: one file for each puzzle that a player has touched.

use std::sync::Arc;

use super::{read_as_spelt, read_score, write_score};
use crate::formats::layout::Object;
use crate::formats::tree::Node;
use crate::formats::{Links, Stored};
use crate::problem::Result;
use crate::program::Program;
use crate::puzzle::{Best, PuzzleProgress};

impl Stored for PuzzleProgress {
    const NOUN: &'static str = "progress";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let program = |node: &Node| -> Result<Arc<Program>> { Ok(Arc::new(links.follow_with(node, read_as_spelt)?.0)) };
        let best = |node: &Node| {
            let fields = node.fields(&["score", "program"])?;
            Ok(Best { score: read_score(fields.needed("score")?)?, program: program(fields.needed("program")?)? })
        };
        let fields = node.fields(&["format", "version", "hints", "attempt", "best"])?;
        Ok(Self {
            attempt: fields.optional("attempt", program)?,
            hints: fields.or_default("hints", Node::integer)?,
            best: fields.optional("best", best)?,
        })
    }

    fn write(&self, links: Links) -> Object {
        let best = |best: &Best| {
            Object::default().with("score", write_score(best.score)).with("program", links.write(&*best.program, None))
        };
        Object::default()
            .unless_blank("hints", self.hints)
            .maybe("attempt", self.attempt.as_deref().map(|attempt| links.write(attempt, None)))
            .maybe("best", self.best.as_ref().map(best))
    }
}
