//! What the insert box makes of what players type.

use super::*;
use crate::editor::typed::text_of;
use crate::program::Wording;
use crate::testing::for_seeds;

#[test]
fn the_first_reading_is_what_a_player_means() {
    let cases = [
        ("rob sh l", "Robin: shoot left"),
        ("ROBIN shoots to the left", "Robin: shoot left"),
        ("robin shoot ahead", "Robin: shoot"),
        ("bors spin right", "Bors: spin"),
        ("if bors can spin right", "If Bors can spin | . Bors: spin"),
        ("kay, gwen", "Kay: rush | Gwen: charge"),
        ("if round > 2", "If round > 2 | . (nothing)"),
        ("if round>=2 pass", "If round ≥ 2 | . Pass"),
        ("if round is at least 3 then wait", "If round ≥ 3 | . Pass"),
        ("if drift = -1 then pass", "If drift = -1 | . Pass"),
        ("if beats left 1 then return", "If beats left = 1 | . Return"),
        ("if not ready robin", "If NOT Robin is ready | . (nothing)"),
        ("if robin isn't ready", "If NOT Robin is ready | . (nothing)"),
        ("if gwen is dead, ada brace", "If NOT Gwen is alive | . Ada: brace"),
        ("if robin sees captain left and gwen alive", "If Robin sees captain left AND Gwen is alive | . (nothing)"),
        ("if tell sees a captain left then shoot left", "If Tell sees captain left | . Tell: shoot left"),
        ("if tell sees exposed gold knight tell shoot", "If Tell sees exposed gold knight ahead | . Tell: shoot"),
        ("if robin's target's health left < 10", "If Robin's target's health left < 10 | . (nothing)"),
        ("if kay health less than robin health", "If Kay's health < Robin's health | . (nothing)"),
        (
            "if leading or flanking and any archer ready",
            "If leading OR (flanking AND any archer is ready) | . (nothing)",
        ),
        ("if not (leading || flanking) -> pass", "If NOT (leading OR flanking) | . Pass"),
        ("if robin can shoot left", "If Robin can shoot left | . Robin: shoot left"),
        ("if kay would succeed", "If Kay can rush | . Kay: rush"),
        ("try mab gust r", "If Mab can gust right | . Mab: gust right"),
        ("gwen?", "If Gwen can charge | . Gwen: charge"),
        ("ada brace if leading", "If leading | . Ada: brace"),
        ("if leading then kay, return else pass", "If leading | . Kay: rush | . Return | Else | . Pass"),
    ];
    for (typed, meant) in cases {
        assert_eq!(typed_in(&[typed]).text(), meant, "{typed}");
    }
}

#[test]
fn variables_calls_and_names_that_hold_keywords_can_be_typed() {
    let routines =
        json!([{"name": "Main", "command": true, "tiles": []}, {"name": "Hit and run", "tiles": [act("@")]}]);
    let mut editor = editing(program_with(SQUAD, json!({"variables": {"kills so far": 0}, "routines": routines})));
    for line in [
        "hit and run each archer",
        "set kills so far to 12",
        "add mab mana to kills so",
        "if kills so far != 3 then hit with tell",
    ] {
        editor.type_line(line);
    }
    let expected = "Call Hit and run with each archer | Set kills so far to 12 | Add Mab's mana to kills so far \
                    | If kills so far ≠ 3 | . Call Hit and run with Tell";
    assert_eq!(editor.text(), expected);
}

#[test]
fn a_text_that_means_nothing_is_told_why() {
    let reader = with_tiles(json!([])).reader(None);
    let too_long = "if leading or ".repeat(100);
    let cases = [
        ("if robbin ready", "Nothing here is called \"robbin\". Did you mean \"robin\"?"),
        ("if round > 100000", "A number is whole, and from -9,999 to 9,999."),
        ("kay fireball", "These words do not make a tile"),
        (&too_long, "A line has at most 120 words."),
    ];
    for (typed, objection) in cases {
        assert!(reader.read_tiles(typed).is_empty(), "{typed}");
        assert!(reader.objection(typed).starts_with(objection), "{}", reader.objection(typed));
    }
}

#[test]
fn only_the_tiles_that_have_been_taught_are_offered() {
    let editor = with_tiles(json!([]));
    let program = editor.program();
    let reader = TypedReader::new(&Offers::new(&program, editor.battle().rules(), None), &[TileSort::Act], None);
    for typed in ["pass", "if leading", "kay?", "else"] {
        assert!(reader.read_tiles(typed).is_empty(), "{typed}");
    }
    assert_eq!(reader.read_tiles("kay")[0].title, "Kay: rush");
}

#[test]
fn any_jumble_of_words_is_read_or_objected_to() {
    let reader = with_tiles(json!([])).reader(None);
    let words =
        ["if", "then", "else", "and", "or", "not", "(", ")", ",", "?", "<", "1", "r", "kay", "set", "dead", "try", "é"];
    for_seeds(60, |generator| {
        let text: Vec<&str> = (0..generator.pick(&[1, 3, 6, 40])).map(|_| generator.pick(&words)).collect();
        let text = text.join(" ");
        assert!(!reader.read_tiles(&text).is_empty() || reader.objection(&text).ends_with(['.', '?']));
    });
}

#[test]
fn a_tile_that_is_edited_as_text_and_left_alone_stays_as_it_is() {
    let second_shot = json!({"act": {"who": {"unit": "Robin"}, "label": "second"}});
    let noted = json!({"act": {"who": {"unit": "Kay"}, "label": "rush"}, "note": "Keep me"});
    let test =
        json!({"or": [{"succeeded": "second"}, {"not": {"and": ["flanking", {"compare": ["round", "<=", 2]}]}}]});
    let mut editor = with_tiles(
        json!([act("Robin"), second_shot, {"if": {"test": test, "then": [noted, "return"], "else": ["pass"]}}]),
    );
    editor.type_line("if mab can cast gust and ada sees stunned ninja right and any archer has a clear lane then every archer step back");
    let before = editor.program();
    for tile in walk(&before.routines[0].tiles) {
        let text = text_of(&before, &Wording::new(&before, editor.battle().rules()), tile);
        let offer = editor.reader(Some(tile.id)).read_tiles(&text).remove(0).value.offers.remove(0);
        editor.select(vec![tile.id]);
        editor.change_tile(offer);
        assert_eq!(editor.program(), before, "{text}");
    }
}
