use crate::problem::Result;
use crate::skirmish::{Game, Map};
use crate::storage::layout::Object;
use crate::storage::tree::Node;
use crate::storage::{Links, Stored};

impl Stored for Map {
    const NOUN: &'static str = "map";

    fn read(node: &Node, _links: Links) -> Result<Self> {
        Err(node.error("this version cannot read this format"))
    }

    fn write(&self, _links: Links) -> Object {
        Object::default()
    }
}

impl Stored for Game {
    const NOUN: &'static str = "game";

    fn read(node: &Node, _links: Links) -> Result<Self> {
        Err(node.error("this version cannot read this format"))
    }

    fn write(&self, _links: Links) -> Object {
        Object::default()
    }
}
