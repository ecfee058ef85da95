mod building;
mod debugging;
mod dragging;
mod editing;

use serde_json::{Value, json};

use super::Editor;
use crate::gui::rig::Rig;
use crate::program::{Program, Wording, walk};
use crate::testing::{program, program_with};

const SQUAD: &str = "Ada captain c5, Kay knight c1, Robin archer b3";

fn editor(rig: &Rig) -> &Editor {
    &rig.app().screens.workshop.editor
}

/// The shown routine's tiles, in reading order.
fn lines(rig: &Rig) -> Vec<String> {
    let work = &editor(rig).work;
    let program = work.program();
    let wording = Wording::new(&program, work.battle().rules());
    walk(&program.routine(work.routine_id().unwrap()).unwrap().tiles).map(|tile| wording.line(&tile.kind)).collect()
}

fn can_undo(rig: &Rig) -> bool {
    editor(rig).work.history().undo_title().is_some()
}

fn editing(program: Program) -> Rig {
    let mut rig = Rig::new();
    rig.open(program);
    rig
}

fn with_tiles(tiles: Value) -> Rig {
    editing(program(SQUAD, tiles))
}

/// Main calls Helper three times.
fn with_three_callers() -> Rig {
    let call = json!({"call": {"routine": "Helper"}});
    let routines = json!([
        {"name": "Main", "command": true, "tiles": [call, call, call]},
        {"name": "Helper", "tiles": ["pass"]},
    ]);
    editing(program_with(SQUAD, json!({"routines": routines})))
}
