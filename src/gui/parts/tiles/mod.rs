//! What every view of a routine's tiles shares: drags, hovers, and the words about a tile.

mod drag;
pub mod explain;
mod folds;
mod marks;
pub mod selecting;
mod statistics;

pub use drag::Drag;
pub use folds::Folds;
pub use marks::RunMarks;
pub use statistics::{Statistics, TileFigures};

use crate::editor::Editor;
use crate::editor::offers::TestOffer;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::Choice;
use crate::gui::shell::Shell;
use crate::program::{ConditionId, Program, Routine, TileId, TileKind, Wording};

/// All that a view of a routine works with in one frame.
pub struct RoutineFrame<'a> {
    pub routine: &'a Routine,
    pub editor: &'a mut Editor,
    pub marks: &'a RunMarks<'a>,
    pub signals: &'a mut Signals,
    pub shell: &'a mut Shell,
    /// Whether a context menu lists the command.
    pub lists: &'a dyn Fn(Command) -> bool,
}

/// What a view should scroll to, once it has been laid out.
#[derive(Clone, Copy)]
pub enum Reveal {
    Cursor,
    Tile(TileId),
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
    /// The palette's button that was just clicked. Until the pointer leaves it, it previews no second copy.
    pub clicked_offer: Option<egui::Rect>,
    pub reveal: Option<Reveal>,
    pub folds: Folds,
}

pub fn sensor_choice(sensor: TestOffer, program: &Program, wording: &Wording) -> Choice<TestOffer> {
    if let TestOffer::Succeeded(order) = sensor
        && let Some((routine, tile)) = program.find(order)
    {
        let title = format!("{} succeeded", wording.line(&tile.kind));
        return Choice::new(sensor, title).remark(format!("in {}", routine.name));
    }
    let title = wording.condition(&sensor.likeness().into());
    Choice::new(sensor, title)
}
