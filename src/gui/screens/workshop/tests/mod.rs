mod building;
mod debugging;
mod dragging;
mod editing;
mod layout;
mod list;
mod sides;

use serde_json::{Value, json};

use crate::gui::app::rig::Rig;
use crate::gui::parts::editor_view::EditorView;
use crate::program::{Program, Wording, walk};
use crate::testing::{program, program_with};

const SQUAD: &str = "Ada captain c5, Kay knight c1, Robin archer b3";

fn editor_view(rig: &Rig) -> &EditorView {
    &rig.app().screens.workshop.editor_view
}

/// The shown routine's tiles, in reading order.
fn lines(rig: &Rig) -> Vec<String> {
    let editor = &editor_view(rig).editor;
    let program = editor.program();
    let wording = Wording::new(&program, editor.battle().rules());
    walk(&program.routine(editor.routine_id().unwrap()).unwrap().tiles).map(|tile| wording.line(&tile.kind)).collect()
}

fn can_undo(rig: &Rig) -> bool {
    editor_view(rig).editor.history().undo_title().is_some()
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

/// In the list view, under the classic rulebook, whose numbers never change.
fn listing(program: Program) -> Rig {
    let mut rig = editing(program);
    rig.click("List view");
    rig
}

fn rows(rig: &Rig) -> Vec<String> {
    rig.labels().iter().filter_map(|label| label.strip_prefix("Row ")).map(str::to_owned).collect()
}

fn guarded(unit: &str, toward: &str) -> Value {
    let test = json!({"would_succeed": {"unit": unit, "toward": toward}});
    json!({"if": {"test": test, "then": [{"act": {"who": {"unit": unit}, "toward": toward}}]}})
}
