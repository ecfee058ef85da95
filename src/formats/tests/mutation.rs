use std::cell::Cell;

use serde_json::json;

use super::*;
use crate::battle::Report;
use crate::library::read_any;
use crate::testing::{Generator, for_seeds};

/// The fixtures that have a format, of every version.
fn fixtures() -> Vec<Value> {
    let mut paths = Vec::new();
    for version in std::fs::read_dir("tests/fixtures").unwrap() {
        paths.extend(std::fs::read_dir(version.unwrap().path()).unwrap().map(|entry| entry.unwrap().path()));
    }
    paths.sort();
    let texts = paths.iter().filter_map(|path| std::fs::read_to_string(path).ok());
    let files = texts.filter_map(|text| serde_json::from_str::<Value>(&text).ok());
    files.filter(|file| read_any(&file.to_string(), Links::Sealed).is_ok()).collect()
}

/// A JSON pointer to every value in `value`.
fn places(value: &Value, place: &str, found: &mut Vec<String>) {
    let members: Vec<(String, &Value)> = match value {
        Value::Object(entries) => entries.iter().map(|(key, member)| (key.clone(), member)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, member)| (index.to_string(), member)).collect(),
        _ => Vec::new(),
    };
    for (key, member) in members {
        let inner = format!("{place}/{}", key.replace('~', "~0").replace('/', "~1"));
        places(member, &inner, found);
        found.push(inner);
    }
}

/// Changes one value, and leaves the JSON and its header sound, so that the format's own reader meets the change.
fn mutate(file: &mut Value, generator: &mut Generator) {
    let oddities =
        json!([null, 0, -1, 1e300, u64::MAX, i32::MAX, "", "@", [], {}, true, "captain", "é\u{0}", [[null]]]);
    let mut found = Vec::new();
    places(file, "", &mut found);
    found.retain(|place| place != "/format" && place != "/version");
    let stranger = file.pointer(&generator.pick(&found)).unwrap().clone();
    let target = file.pointer_mut(&generator.pick(&found)).unwrap();
    match target {
        Value::Array(items) if !items.is_empty() && generator.dice.percent(50) => items.push(generator.pick(items)),
        Value::Object(entries) if !entries.is_empty() && generator.dice.percent(50) => {
            let keys: Vec<String> = entries.keys().cloned().collect();
            entries.shift_remove(&generator.pick(&keys));
        }
        Value::Number(_) if generator.dice.percent(50) => *target = generator.dice.between(-2, 120).into(),
        _ if generator.dice.percent(30) => *target = stranger,
        _ => *target = generator.pick(oddities.as_array().unwrap()),
    }
}

#[test]
fn a_mutated_file_is_refused_with_its_place_or_opens_and_saves_whole() {
    const CASES: u64 = 500;
    let fixtures = fixtures();
    assert!(fixtures.len() >= 24);
    let opened = Cell::new(0);
    let played = Cell::new(0);
    for_seeds(CASES, |generator| {
        let mut file = generator.pick(&fixtures);
        mutate(&mut file, generator);
        let mut text = file.to_string();
        if generator.dice.percent(10) {
            text = code::pack(text.as_bytes()).unwrap();
        }
        let (root, _) = input::parse_any(&text, Links::Sealed).expect("every mutation reaches the reader");
        assert!(noun_of(&root).is_ok());
        let document = match read_any(&text, Links::Sealed) {
            Ok(Some(document)) => document,
            Ok(None) => return,
            Err(error) => {
                assert!(!error.problems()[0].places.is_empty(), "{error}");
                return;
            }
        };
        opened.set(opened.get() + 1);
        assert!(document.faults().iter().all(|fault| !fault.message.is_empty()));
        assert!(document.summary().iter().all(|line| !line.is_empty()));
        let saved = document.to_value(Links::Sealed);
        assert_eq!(read(saved.to_string().as_bytes()).unwrap().to_value(Links::Sealed), saved);
        if let Document::Battle(battle) = document {
            played.set(played.get() + u64::from(Report::of(&battle).is_ok()));
        }
    });
    assert!((CASES / 10..CASES * 9 / 10).contains(&opened.get()), "{opened:?}");
    assert!(played.get() > 0);
}

#[test]
fn damaged_bytes_open_or_are_refused_with_a_line_or_as_a_damaged_code() {
    let code = code("turtle");
    for_seeds(400, |generator| {
        let is_code = generator.dice.percent(30);
        let mut bytes = if is_code { code.as_bytes() } else { CLEAN.as_bytes() }.to_vec();
        let start = generator.dice.between(4, bytes.len() as i64 - 1) as usize;
        let end = bytes.len().min(start + generator.dice.index(9));
        bytes.splice(start..end, [generator.dice.below(256) as u8]);
        match read(&bytes) {
            Ok(document) if is_code => assert_eq!(document, sample("turtle").into()),
            Ok(document) => assert_eq!(read(document.to_text(Links::Sealed).as_bytes()), Ok(document)),
            Err(error) => assert!(["line ", "share code"].iter().any(|place| error.to_string().contains(place))),
        }
    });
}
