//! Changing a tile one word at a time.

use super::*;
use crate::editor::offers::Offer;
use crate::editor::sentence::{SentencePart, SentenceWriter};
use crate::program::Wording;

impl Editor {
    fn parts_of(&self, tile: TileId) -> Vec<SentencePart> {
        let program = self.program();
        let offers = Offers::new(&program, self.battle().rules(), self.routine_id());
        SentenceWriter::parts(
            &offers,
            &Wording::new(&program, self.battle().rules()),
            &program.tile(tile).unwrap().kind,
        )
    }

    /// Clicks a word of the tile at `index`, types `choice` over its list, and picks it.
    #[track_caller]
    fn pick(&mut self, index: usize, word: &str, choice: &str) {
        let tile = self.nth_tile(index);
        let field = self.parts_of(tile).into_iter().find(|part| part.text == word).unwrap().field.unwrap();
        let battle = self.battle().clone();
        let program = self.program();
        let offers = Offers::new(&program, battle.rules(), self.routine_id());
        let wording = Wording::new(&program, battle.rules());
        let mut others = offers.alternatives(&wording, &program.tile(tile).unwrap().kind, field, choice).into_iter();
        self.revise_tile(tile, others.find(|other| other.title == choice).unwrap().revision);
    }
}

#[test]
fn every_sensor_reads_as_parts_just_as_it_does_as_a_sentence() {
    let editor = with_tiles(json!([]));
    let program = editor.program();
    let offers = Offers::new(&program, editor.battle().rules(), None);
    let wording = Wording::new(&program, editor.battle().rules());
    for sensor in offers.sensors() {
        let tile = Offer::when(sensor).likeness();
        let parts: Vec<String> =
            SentenceWriter::parts(&offers, &wording, &tile).into_iter().map(|part| part.text).collect();
        assert_eq!(
            parts.join(" ").replace(" ahead", "").replace("spin right", "spin"),
            wording.caption(&tile).detail.replace(" ahead", "")
        );
    }
}

#[test]
fn an_order_and_its_guard_change_together_from_either_end() {
    let mut editor = typed_in(&["if robin can shoot and leading"]);
    editor.pick(1, "ahead", "left");
    assert_eq!(editor.text(), "If Robin can shoot left AND leading | . Robin: shoot left");
    editor.pick(0, "Robin", "Mab");
    editor.pick(0, "fireball", "gust");
    assert_eq!(editor.text(), "If Mab can gust left AND leading | . Mab: gust left");
    editor.pick(1, "Mab", "Kay");
    assert_eq!(editor.text(), "If Kay can rush AND leading | . Kay: rush");
}

#[test]
fn a_test_about_another_order_is_left_alone() {
    let mut editor = typed_in(&["if tell can shoot then robin"]);
    editor.pick(1, "ahead", "left");
    assert_eq!(editor.text(), "If Tell can shoot | . Robin: shoot left");
}

#[test]
fn a_number_is_typed_a_gate_is_turned_and_a_condition_is_removed_with_its_gates() {
    let mut editor = typed_in(&["if round > 2 and not robin sees captain then pass"]);
    editor.pick(0, "2", "25");
    editor.pick(0, "and", "or");
    editor.pick(0, "captain", "exposed");
    assert_eq!(editor.text(), "If round > 25 OR NOT Robin sees exposed captain ahead | . Pass");
    editor.pick(0, "sees", "Remove this condition");
    assert_eq!(editor.text(), "If round > 25 | . Pass");
}

#[test]
fn no_alternative_of_any_word_breaks_the_program() {
    let editor = typed_in(&[
        "mab gust back",
        "if robin sees captain left and mab can cast fireball and mab can gust back",
        "pass",
        "if kay health < 9 then turn left",
    ]);
    let program = editor.program();
    let offers = Offers::new(&program, editor.battle().rules(), editor.routine_id());
    let wording = Wording::new(&program, editor.battle().rules());
    for tile in walk(&program.routines[0].tiles) {
        for field in editor.parts_of(tile.id).into_iter().filter_map(|part| part.field) {
            for other in offers.alternatives(&wording, &tile.kind, field, "") {
                let mut copy = editing(Program::clone(&program));
                copy.revise_tile(tile.id, other.revision);
                let analysis = copy.analysis();
                let error = analysis.findings[Side::Blue].iter().find(|finding| finding.is_error());
                assert_eq!(error, None, "{field:?}: {}", other.title);
            }
        }
    }
}
