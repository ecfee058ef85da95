//! The editing model, driven as the window drives it, with no window.

mod clipboard;
mod rules;
mod sentences;
mod typing;

use serde_json::{Value, json};

use super::offers::Offers;
use super::typed::TypedReader;
use super::{Backing, DocumentId, Draft, Editor, Locks, SquadLock};
use crate::battle::Side;
use crate::program::{Name, Program, Square, TileId, TileSort, outline, walk};
use crate::testing::{act, duel, program, program_with};
use crate::words::Keyword;

const SQUAD: &str = "Ada captain c5, Kay knight c1, Robin archer b3, Tell archer d3, Gwen gold_knight a1, Mab wizard e4, Bors heavy_knight e1";

fn editing(blue: Program) -> Editor {
    let battle = duel(blue, program("Rex captain c5", json!([])));
    Editor::new(Draft { battle, backing: Backing::Programs([DocumentId(0), DocumentId(1)]) }, Locks::default(), 0)
}

fn with_tiles(tiles: Value) -> Editor {
    editing(program(SQUAD, tiles))
}

fn typed_in(lines: &[&str]) -> Editor {
    let mut editor = with_tiles(json!([]));
    for line in lines {
        editor.type_line(line);
    }
    editor
}

impl Editor {
    fn reader(&self, edited: Option<TileId>) -> TypedReader {
        let program = self.program();
        let offers = Offers::new(&program, self.battle().rules(), self.routine_id());
        TypedReader::new(&offers, TileSort::ALL, edited.and_then(|tile| program.tile(tile)))
    }

    /// As typing it into the insert box and pressing Enter.
    #[track_caller]
    fn type_line(&mut self, text: &str) {
        let reader = self.reader(None);
        let Some(first) = reader.read_tiles(text).into_iter().next() else {
            panic!("{text}: {}", reader.objection(text))
        };
        if first.value.is_else {
            self.insert_as_else(first.value.offers);
        } else {
            self.insert_all(None, first.value.offers);
        }
        assert_eq!(self.refusal, None, "{text}");
    }

    /// The first routine's lines, joined by bars. A dot stands for each step of indentation.
    fn text(&self) -> String {
        let lines = outline(&self.program(), self.battle().rules());
        let body =
            lines.iter().skip_while(|line| !line.starts_with("Command")).skip(1).take_while(|line| !line.is_empty());
        body.map(|line| line[2..].replace("  ", ". ")).collect::<Vec<_>>().join(" | ")
    }

    /// Counted in reading order.
    fn nth_tile(&self, index: usize) -> TileId {
        walk(&self.program().routines[0].tiles).nth(index).unwrap().id
    }

    fn select_nth(&mut self, index: usize) {
        self.select(vec![self.nth_tile(index)]);
    }
}

#[test]
fn undo_shows_the_routine_that_it_changes() {
    let mut editor = with_tiles(json!([]));
    let main = editor.routine_id();
    editor.type_line("kay");
    editor.new_routine();
    editor.undo();
    editor.redo();
    editor.undo();
    editor.undo();
    assert_eq!(editor.routine_id(), main);
    assert_eq!(editor.text(), "(nothing)");
    assert_eq!(editor.history().redo_title(), Some("Add a tile"));
}

#[test]
fn what_is_locked_or_only_watched_is_refused_with_the_reason() {
    let mut editor = with_tiles(json!([act("Kay")]));
    editor.locks = Locks { opponent: true, terms: true, squad: SquadLock::Fixed };
    let mut refusal = |edit: fn(&mut Editor)| {
        edit(&mut editor);
        assert_eq!(editor.history().undo_title(), None);
        editor.refusal.take().unwrap().to_string()
    };
    assert!(refusal(|editor| editor.recruit(1)).contains("units are given"));
    assert!(refusal(|editor| editor.place_unit(1, Square::at(0, 4).unwrap())).contains("squares are given"));
    let edit_red = |editor: &mut Editor| {
        editor.show_side(Side::Red);
        editor.new_variable();
    };
    assert!(refusal(edit_red).contains("here to read"));
    let edit_while_watching = |editor: &mut Editor| {
        editor.show_side(Side::Blue);
        editor.own_side = None;
        editor.new_variable();
    };
    assert!(refusal(edit_while_watching).contains("watching"));
}

#[test]
fn swapping_the_sides_and_undoing_it_keep_the_player_with_their_program() {
    let mut editor = with_tiles(json!([act("Kay")]));
    editor.select_nth(0);
    editor.swap_sides();
    assert_eq!(editor.own_side, Some(Side::Red));
    assert_eq!(editor.backing(), Backing::Programs([DocumentId(1), DocumentId(0)]));
    assert_eq!(editor.only_tile(), Some(editor.nth_tile(0)));
    assert_eq!(editor.battle().program(Side::Blue).units[0].name, "Rex");
    editor.undo();
    assert_eq!(editor.own_side, Some(Side::Blue));
    assert_eq!(editor.text(), "Kay: rush");
}

#[test]
fn looking_into_a_call_remembers_the_call_until_the_routine_is_opened_by_itself() {
    let call = json!({"call": {"routine": "Aim", "with": "Robin"}});
    let routines = json!([{"name": "Main", "command": true, "tiles": [call]}, {"name": "Aim", "tiles": [act("@")]}]);
    let mut editor = editing(program_with(SQUAD, json!({"routines": routines})));
    let call = editor.nth_tile(0);
    editor.select(vec![call]);
    let names = [(Name::Routine, "Aim".to_owned()), (Name::Unit, "Robin".to_owned())];
    assert_eq!(editor.selected_names(), names);
    editor.go_to_definition();
    editor.select_all();
    assert_eq!(editor.focus.calls, [call]);
    editor.show_routine(editor.routine_id().unwrap());
    assert_eq!(editor.focus.calls, []);
    editor.go_back();
    assert_eq!(editor.only_tile(), Some(call));
}
