use super::*;
use crate::battle::Battle;
use crate::program::{Program, TileKind};
use crate::testing::{duel, for_seeds};

#[test]
fn files_as_people_save_them_read_as_the_clean_one() {
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{bom}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let mut variants = vec![
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
        format!("\u{feff}// mine\n{CLEAN} /* end */").into(),
    ];
    let respellings = [
        ("\n", "\r\n"),
        ("\"A\"}]", "\"A\"},]"),
        ("\"c1\"", "\" C1 \""),
        ("heavy_knight", "Heavy Knight "),
        ("\"spin\"", "\"SPIN\""),
        ("\"left\"", "\" Left\""),
        ("\"pass\"", "{\"Pass\": {}}"),
        ("\"A\"", "\"a\""),
        ("\"units\"", "\"Units \""),
        ("compgrid-program", "Compgrid-Program"),
        (": 3", ": 3.0"),
        (": 3", ": \"3\""),
        ("\"version\": 1", "\"version\": \"1.0\""),
        ("true", "\"TRUE\""),
    ];
    variants.extend(respellings.map(|(clean, typed)| CLEAN.replace(clean, typed).into_bytes()));
    for variant in variants {
        assert_ne!(variant, CLEAN.as_bytes());
        assert_eq!(read(&variant), read(CLEAN.as_bytes()), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_fault_names_its_line_and_its_cause() {
    let cases = [
        ("\"action\"", "\"acton\"", r#"routine "Main": line 7: unknown key "acton"; did you mean "action"?"#),
        ("\"left\"", "\"lefft\"", r#"line 7: unknown value "lefft"; did you mean "left"?"#),
        ("\"c1\"", "\"f9\"", r#"line 4: "Bors" must be a square from "a1" to "e5", not "f9""#),
        (": 3", ": 3.5", r#"line 5: "n" must be a whole number, not 3.5"#),
        (": 3", ": \"1.000\"", r#"line 5: "n" must be a whole number, not "1.000""#),
        ("\"n\": 3", "\"n\": 3, \"n\": 4", r#"line 5: the key "n" occurs twice"#),
        ("\"command\": true", "\"command\": true, \"Command\": false", r#"line 6: the key "Command" occurs twice"#),
        ("\"pass\",", "\"pass\"", "line 7, column"),
        ("\"Main\"", "“Main”", "use straight quotes"),
        ("\"version\": 1", "\"version\": 3", "this program has format version 3, from a newer compgrid"),
        ("compgrid-program", "compgrid-progam", r#"did you mean "compgrid-program"?"#),
    ];
    for (clean, typed, wanted) in cases {
        let message = refusal(&CLEAN.replace(clean, typed));
        assert!(message.contains(wanted), "{message}");
    }
    assert_eq!(
        read(&CLEAN.chars().map(|c| c as u8).collect::<Vec<u8>>()).unwrap_err().to_string(),
        "line 2: this is not UTF-8 or UTF-16 text; save it as UTF-8"
    );
    assert_eq!(refusal(" "), "it is empty");
    assert!(
        from_text::<Program>(&to_text(&**builtin::classic(), Links::Sealed), Links::Sealed)
            .unwrap_err()
            .to_string()
            .ends_with("this is a rulebook, where a program belongs")
    );
}

#[test]
fn saving_then_loading_gives_the_same_battle_and_the_same_bytes() {
    for_seeds(100, |generator| {
        let battle = generator.battle();
        let text = to_text(&battle, Links::Sealed);
        let loaded: Battle = from_text(&text, Links::Sealed).unwrap();
        assert_eq!((&loaded, to_text(&loaded, Links::Sealed)), (&battle, text));
    });
}

#[test]
fn one_changed_tile_changes_one_line() {
    let mut program = sample("archer_line");
    let before = to_text(&program, Links::Sealed);
    program.routines[0].tiles[2].kind = TileKind::Pass;
    let after = to_text(&program, Links::Sealed);
    assert_eq!(
        (before.lines().zip(after.lines()).filter(|(one, other)| one != other).count(), before.lines().count()),
        (1, after.lines().count())
    );
}

#[test]
fn a_replay_says_when_it_no_longer_plays_out_the_same() {
    let text =
        to_text(&Replay::record(&duel(sample("spin_and_charge"), sample("ninja_screen"))).unwrap(), Links::Sealed);
    let divergence = |text: &str| from_text::<Replay>(text, Links::Sealed).unwrap().divergence();
    assert_eq!(divergence(&text), None);
    assert!(
        divergence(&text.replace("[4, 14]", "[4, 5]"))
            .unwrap()
            .ends_with("it was recorded as a win for Blue after 1 round, and now the details differ")
    );
}

#[test]
fn a_windows_path_with_single_backslashes_names_the_cause() {
    for path in [r"C:\Users\me\a.json", r"..\saved\a.json", r"my\units.json", r"C:\plans\"] {
        let battle = format!(r#"{{"format": "compgrid-battle", "version": 1, "blue": {{"program": "{path}"}}}}"#);
        assert!(refusal(&battle).ends_with(BACKSLASH_HINT), "{}", refusal(&battle));
    }
}

#[test]
fn broken_json_names_its_column_and_what_belongs_there() {
    let cases = [
        ("{\n \"é\": [1 2]}", "line 2, column 9: this is not valid JSON: expected a comma or ]"),
        ("{\"a\" 1}", "line 1, column 6: this is not valid JSON: expected a colon, not \"1\""),
        (
            "{\"a\": [1,\n2}",
            "line 2, column 2: this is not valid JSON: expected ], for the bracket on line 1, not \"}\"",
        ),
        ("{\"a\": [1,,]}", "line 1, column 10: this is not valid JSON: expected a value, not \",\""),
        (
            "{\n\"a\": [1\n",
            "line 2, column 8: this is not valid JSON: the text ends, and the bracket on line 2 is never closed",
        ),
    ];
    for (text, message) in cases {
        assert_eq!(refusal(text), message);
    }
    assert!(refusal("{} {}").contains("column 4"));
}

#[test]
fn the_tree_holds_what_a_strict_parser_reads() {
    for_seeds(30, |generator| {
        let text = to_text(&generator.battle(), Links::Sealed);
        assert_eq!(tree::parse(&text).unwrap().to_json(), serde_json::from_str::<Value>(&text).unwrap());
    });
    let loose = tree::parse("{a: 'b', /* c */ 7: [1,], null: true,} // d").unwrap();
    assert_eq!(loose.to_json(), serde_json::json!({"a": "b", "7": [1], "null": true}));
}
