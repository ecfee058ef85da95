use crate::problem::Result;
use crate::puzzle::Puzzle;
use crate::storage::layout::Object;
use crate::storage::tree::Node;
use crate::storage::{Links, Stored};

impl Stored for Puzzle {
    const NOUN: &'static str = "puzzle";

    fn read(node: &Node, _links: Links) -> Result<Self> {
        Err(node.error("this version cannot read this format"))
    }

    fn write(&self, _links: Links) -> Object {
        Object::default()
    }
}
