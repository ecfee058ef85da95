//! What an opponent looks like: an emblem on a coloured crest.

use crate::chance::Dice;
use crate::words::{Keyword, keywords};

keywords! {
    pub enum Emblem {
        Sword = "sword",
        Shield = "shield",
        Crosshair = "crosshair",
        Tornado = "tornado",
        Heart = "heart",
        Crown = "crown",
        Horse = "horse",
        Skull = "skull",
        Flame = "flame",
        Lightning = "lightning",
        Eye = "eye",
        Anchor = "anchor",
        Moon = "moon",
        Sun = "sun",
        Star = "star",
        Feather = "feather",
        Hammer = "hammer",
        Ghost = "ghost",
        Paw = "paw",
        Bird = "bird",
        Tower = "tower",
        Wave = "wave",
        Leaf = "leaf",
        Snowflake = "snowflake",
        Hourglass = "hourglass",
        Mask = "mask",
        Dice = "dice",
        Key = "key",
        Magnet = "magnet",
        Bug = "bug",
    }
}

keywords! {
    pub enum CrestColour {
        Red = "red",
        Orange = "orange",
        Gold = "gold",
        Green = "green",
        Teal = "teal",
        Blue = "blue",
        Violet = "violet",
        Pink = "pink",
        Grey = "grey",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub emblem: Emblem,
    pub colour: CrestColour,
}

impl Look {
    /// One name always gets the same look.
    pub fn for_name(name: &str) -> Self {
        let mut dice = Dice::new(crc32fast::hash(name.as_bytes()).into());
        Self {
            emblem: Emblem::ALL[dice.index(Emblem::ALL.len())],
            colour: CrestColour::ALL[dice.index(CrestColour::ALL.len())],
        }
    }
}
