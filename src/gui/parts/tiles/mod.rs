//! What every view of a routine's tiles shares: drags, hovers, and the words about a tile.

pub mod explain;

use std::collections::HashMap;

use crate::editor::offers::{Offer, Sensor};
use crate::gui::kit::widgets::Choice;
use crate::odds::TileCounts;
use crate::program::{ConditionId, Program, TileId, TileKind, Wording};

#[derive(Clone, Debug)]
pub enum Drag {
    New(Offer),
    Tiles(Vec<TileId>),
}

/// What the pointer is over, for the board to preview.
#[derive(Clone, Debug)]
pub enum Hovered {
    Tile(TileId),
    Offer(TileKind),
}

/// What the panels tell each other.
#[derive(Default)]
pub struct Signals {
    pub drag: Option<Drag>,
    pub hovered: Option<Hovered>,
    /// The If and the sensor that wait for the player to point at an order.
    pub pointing: Option<(TileId, ConditionId)>,
}

pub struct Statistics {
    pub battles: u64,
    pub tiles: HashMap<TileId, TileCounts>,
}

pub fn sensor_choice(sensor: Sensor, program: &Program, wording: &Wording) -> Choice<Sensor> {
    match &sensor {
        Sensor::Plain(kind) => {
            let title = wording.node(kind);
            Choice::new(sensor, title)
        }
        Sensor::Succeeded(order) => match program.find(*order) {
            Some((routine, tile)) => Choice::new(sensor, format!("{} succeeded", wording.line(&tile.kind)))
                .remark(format!("in {}", routine.name)),
            None => Choice::new(sensor, ""),
        },
    }
}
