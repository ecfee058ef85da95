use crate::autoresolve::Roster;
use crate::problem::Result;
use crate::storage::layout::Object;
use crate::storage::tree::Node;
use crate::storage::{Links, Stored};

impl Stored for Roster {
    const NOUN: &'static str = "roster";

    fn read(node: &Node, _links: Links) -> Result<Self> {
        Err(node.error("this version cannot read this format"))
    }

    fn write(&self, _links: Links) -> Object {
        Object::default()
    }
}
