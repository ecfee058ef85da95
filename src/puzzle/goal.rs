//! What a solution has to bring about.

use crate::words::{capitalised, counted, listed};

/// Units are named. A name that a scenario lacks does not count in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    /// Red's units that must die. With none, the goal is to hold out until time is up.
    pub defeat: Vec<String>,
    /// Blue's units that must not die. Its captain never may.
    pub protect: Vec<String>,
    /// Red's units that must not die.
    pub spare: Vec<String>,
    pub rounds: u32,
    /// Counted through all the rounds.
    pub beats: Option<u32>,
    /// The most tiles that a solution may have.
    pub tiles: Option<u32>,
}

impl Goal {
    pub const MAX_BEATS: u32 = 9999;

    /// `Defeat Rex within 2 beats and keep Mab alive.`
    pub fn sentence(&self) -> String {
        let time = match self.beats {
            Some(beats) if self.rounds == 1 => counted(beats, "beat"),
            Some(beats) => format!("{} and {}", counted(self.rounds, "round"), counted(beats, "beat")),
            None => counted(self.rounds, "round"),
        };
        let names = |names: &[String]| (!names.is_empty()).then(|| listed(names, "and"));
        let task = match names(&self.defeat) {
            Some(targets) => format!("defeat {targets} within {time}"),
            None => format!("hold out for {time}"),
        };
        let clauses = [
            Some(task),
            names(&self.protect).map(|friends| format!("keep {friends} alive")),
            names(&self.spare).map(|enemies| format!("spare {enemies}")),
            self.tiles.map(|tiles| format!("use at most {}", counted(tiles, "tile"))),
        ];
        capitalised(&format!("{}.", listed(clauses.into_iter().flatten(), "and")))
    }
}
