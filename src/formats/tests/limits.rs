use serde_json::json;

use super::*;
use crate::problem::ProblemKind;
use crate::program::{Program, Routine};

#[test]
fn limits_are_refused_clearly() {
    let nested = |depth: usize| {
        CLEAN.replace(
            "\"pass\"",
            &format!("{}\"pass\"{}", r#"{"if": {"test": "flanking", "then": ["#.repeat(depth), "]}}".repeat(depth)),
        )
    };
    let routines = |count: usize| {
        CLEAN.replace("\"routines\": [", &format!("\"routines\": [{}", "{\"name\": \"r\"},".repeat(count - 1)))
    };
    assert!(read(nested(32).as_bytes()).is_ok() && read(routines(1000).as_bytes()).is_ok());
    assert!(refusal(&nested(33)).contains("Ifs nest more than 32 deep"));
    assert!(refusal(&"[".repeat(100_000)).contains("nests more than 32 deep"));
    assert!(refusal(&routines(1001)).contains("the limit is 1,000 routines"));
    assert_eq!(refusal(&(" ".repeat(MAX_BYTES) + CLEAN)), "it is larger than the limit of 8 MB");
    assert!(
        refusal(&code::pack(&vec![b' '; MAX_BYTES + 1]).unwrap())
            .contains("once unpacked, is larger than the limit of 8 MB")
    );
}

#[test]
fn long_names_and_long_lists_of_names_are_refused_but_long_notes_are_not() {
    let clean: Value = serde_json::from_str(CLEAN).unwrap();
    let with = |pointer: &str, value: Value| {
        let mut file = clean.clone();
        *file.pointer_mut(pointer).unwrap() = value;
        read(file.to_string().as_bytes()).map(drop).map_err(|error| error.kind())
    };
    for (extra, wanted) in [(0, Ok(())), (1, Err(ProblemKind::OverLimit))] {
        let name = "亀".repeat(MAX_NAME_LENGTH + extra);
        let names = || (0..MAX_STORED_NAMES + extra).map(|number| format!("n{number}"));
        assert_eq!(with("/units/0/name", json!(name)), wanted);
        assert_eq!(with("/routines/0/tiles/0/act/who/unit", json!(name)), wanted);
        assert_eq!(with("/variables", json!({name: 0})), wanted);
        assert_eq!(with("/units", names().map(|name| json!({"name": name, "kind": "archer"})).collect()), wanted);
        assert_eq!(with("/variables", names().map(|name| (name, 0)).collect()), wanted);
        assert_eq!(with("/formations/A", names().map(|name| (name, "a1")).collect()), wanted);
    }
    assert_eq!(with("/routines/0/tiles/1", json!({"pass": {}, "Note": "a".repeat(100_000)})), Ok(()));
}

#[test]
fn what_fits_only_on_one_line_is_written_so() {
    let mut program = sample("turtle");
    program.description.clear();
    let laid_out = to_text(&program, Links::Sealed).len();
    program.description = "a".repeat(MAX_BYTES - laid_out + 100);
    let text = file_text(&program, Links::Sealed).unwrap();
    assert_eq!(text.lines().count(), 1);
    assert!(text.len() <= MAX_BYTES);
}

#[test]
fn nothing_is_written_or_shared_that_would_not_open_again() {
    let routines = (0..1001).map(|number| Routine::new(format!("r{number}"), false, Vec::new())).collect();
    let crowded = Document::from(Program { routines, ..sample("turtle") });
    for written in [crowded.file_text(Links::Sealed), share_code(&crowded)] {
        let message = written.unwrap_err().to_string();
        assert!(message.starts_with("it would not open again") && message.ends_with("1,000 routines"), "{message}");
    }
    // Each of these takes six bytes in a file.
    let escaped = Program { description: "\u{7f}".repeat(MAX_BYTES / 6), ..sample("turtle") };
    assert_eq!(file_text(&escaped, Links::Sealed).unwrap_err().kind(), ProblemKind::OverLimit);
}

#[test]
fn small_tiles_cannot_echo_a_long_name() {
    let sensors = vec![json!({"succeeded": "a"}); 100];
    let order = json!({"act": {"who": {"unit": "n".repeat(MAX_NAME_LENGTH)}, "label": "a"}});
    let program = crate::testing::program("Ada captain c5", json!([order, {"if": {"test": {"and": sensors}}}]));
    assert!(crate::program::outline(&program, program.own_rulebook()).concat().len() < 4 * MAX_NAME_LENGTH);
}

#[test]
fn a_roster_has_a_limit_on_its_weapons() {
    let mut file = fixture("v1/roster");
    file["weapons"] = (0..=MAX_STORED_NAMES).map(|number| (format!("w{number}"), json!({}))).collect();
    assert!(refusal(&file.to_string()).ends_with("the limit is 1000"));
}
