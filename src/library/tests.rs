use std::fs;
use std::path::Path;

use serde_json::json;
use tempfile::TempDir;

use super::home::{Home, Shelf, scan};
use super::recovery::{Journal, JournalEntries, JournalEntry};
use crate::battle::{Battle, Report, Side};
use crate::formats::code;
use crate::formats::*;
use crate::library::{files, load, recovery, save};
use crate::program::{Program, TileKind};
use crate::testing::{duel, for_seeds, program, sample};

const CLEAN: &str = r#"{
  "format": "compgrid-program", "version": 1, "name": "Zoë",
  "units": [{"name": "Ada", "kind": "captain"}, {"name": "Bors", "kind": "heavy_knight"}],
  "formations": {"A": {"Ada": "c5", "Bors": "c1"}},
  "variables": {"n": 3},
  "routines": [{"name": "Main", "command": true, "tiles": [
    {"act": {"who": {"unit": "Bors"}, "action": "spin", "toward": "left"}}, "pass", {"formation": "A"}]}]
}"#;

fn read(bytes: &[u8]) -> crate::problem::Result<Document> {
    Document::parse(&files::read_text_from(bytes)?, Links::Sealed)
}

fn refusal(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().to_string()
}

fn code(stem: &str) -> String {
    share_code(&sample(stem).into()).unwrap()
}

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
fn every_samples_code_fits_a_chat_message_and_survives_one() {
    for (stem, program) in builtin::samples() {
        let code = code(stem);
        let wrapped = |gap: &str| {
            code.as_bytes().chunks(41).map(|piece| str::from_utf8(piece).unwrap()).collect::<Vec<_>>().join(gap)
        };
        assert!(code.len() <= 2000);
        for chat in [
            format!("try CG1.codes like this: \"{code}\"have fun {{ok}}"),
            format!("```\n{}\n```\nneat?", wrapped("\r\n  ")),
            format!("> {}", wrapped("\n> ")),
        ] {
            assert_eq!(read(chat.as_bytes()), Ok(Program::clone(program).into()), "{chat}");
        }
    }
}

#[test]
fn a_cut_off_or_altered_code_says_so() {
    let code = code("turtle");
    for place in 4..code.len() {
        assert!(refusal(&code[..place]).contains("cut off"));
        let other = if &code[place..=place] == "A" { "B" } else { "A" };
        assert!(refusal(&format!("{}{other}{}", &code[..place], &code[place + 1..])).contains("altered"));
    }
    assert!(refusal(&code.replace("CG1.", "CG2.")).contains("from a newer compgrid"));
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

#[test]
fn paths_are_followed_in_files_written_in_place_in_codes_and_refused_in_codes_and_replays() {
    let folder = TempDir::new().unwrap();
    let (path, program) = (folder.path().join("battle.json"), folder.path().join("mes équipes/a b.json"));
    let text = |to: &str| {
        json!({"format": "compgrid-battle", "version": 1, "seed": u64::MAX, "blue": {"program": to}, "red": {"program": to}}).to_string()
    };
    write(&program, CLEAN);
    write(&path, &text("mes équipes\\a b.json"));
    let mut battle: Battle = load(&path).unwrap();
    let shared: Battle = from_text(&share_code(&battle.clone().into()).unwrap(), Links::Sealed).unwrap();
    assert_eq!((shared.seed, shared.program(Side::Red)), (u64::MAX, battle.program(Side::Red)));

    let naming_a_file = text(program.to_str().unwrap());
    let replay = format!(
        r#"{{"format": "compgrid-replay", "version": 1, "winner": "draw", "rounds": 1, "digest": "0", "battle": {naming_a_file}}}"#
    );
    for sealed in [code::pack(naming_a_file.as_bytes()).unwrap(), replay] {
        write(&path, &sealed);
        assert!(Document::load(&path).unwrap_err().to_string().contains("must hold everything in place"));
    }

    battle.program_mut(Side::Blue).name = "Edited".to_owned();
    save(&battle, &path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap().matches("mes équipes/a b.json").count(), 1);
    assert_eq!(load::<Battle>(&path).unwrap().program(Side::Blue).name, "Edited");
}

#[test]
fn a_code_carries_a_custom_rulebook_and_two_that_disagree_need_the_battles() {
    let custom = |budget: i32| Program {
        rulebook: Some(
            std::sync::Arc::new(crate::rulebook::Rulebook { budget: Some(budget), ..(**builtin::classic()).clone() })
                .into(),
        ),
        ..sample("turtle")
    };
    assert_eq!(
        from_text::<Program>(&share_code(&custom(30).into()).unwrap(), Links::Sealed).unwrap().own_rulebook().budget,
        Some(30)
    );
    let armies = |other: Program| [custom(30), other].map(crate::battle::Army::new);
    assert_eq!(battle_between(armies(sample("turtle")), None).unwrap().rules().budget, Some(30));
    assert!(battle_between(armies(custom(31)), None).unwrap_err().to_string().contains("bring different rulebooks"));
    assert!(battle_between(armies(custom(31)), Some(builtin::classic().clone().into())).is_ok());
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
fn a_save_that_fails_leaves_the_old_file_whole_and_no_litter() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.json");
    write(&path, "old");
    let full = super::writing::write_with(&path, |file| {
        std::io::Write::write_all(file, b"half").and(Err(std::io::ErrorKind::StorageFull.into()))
    });
    assert!(full.unwrap_err().to_string().ends_with("mine.json: cannot be saved: the disk is full"));
    assert!(
        save(&sample("turtle"), &path.join("inside_a_file.json")).unwrap_err().to_string().contains("cannot be saved")
    );
    assert_eq!(
        (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        ("old".to_owned(), 1)
    );
}

#[test]
fn no_name_chooses_where_a_file_goes_and_nothing_is_overwritten() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let keep = |name: &str| home.keep(&Program { name: name.to_owned(), ..sample("turtle") }.into()).unwrap();
    let kept = ["../../etc/x", "..\\..\\etc\\x", "..", "NUL", "亀"]
        .map(|name| keep(name).strip_prefix(home.library()).unwrap().to_str().unwrap().to_owned());
    assert_eq!(kept, ["etc_x.json", "etc_x_2.json", "untitled.json", "nul_.json", "亀.json"]);
}

#[test]
fn one_damaged_file_hides_nothing_else() {
    let folder = TempDir::new().unwrap();
    let (home, local) = (Home::at(folder.path()), folder.path().join("saved_programs"));
    write(&home.library().join("a.json"), "{ broken");
    write(&home.library().join("b.json"), CLEAN);
    write(&local.join("c.JSON"), CLEAN);
    let entries = scan(&home, &local);
    let own: Vec<_> = entries[..3].iter().map(|entry| (entry.shelf, entry.title(), entry.content.is_ok())).collect();
    assert_eq!(
        own,
        [(Shelf::Mine, "a.json".into(), false), (Shelf::Mine, "Zoë".into(), true), (Shelf::Local, "Zoë".into(), true)]
    );
    assert_eq!(entries.len(), 3 + builtin::samples().len());
}

#[test]
fn a_journal_is_an_orphan_only_once_its_window_is_gone() {
    let folder = TempDir::new().unwrap();
    let (home, unfinished) = (
        Home::at(folder.path()),
        program("Ada captain c5", json!([{"act": {"who": null}}, {"if": {"test": null, "loose": ["flanking"]}}])),
    );
    let pages = JournalEntries(vec![JournalEntry {
        document: unfinished.into(),
        path: Some("a.json".into()),
        fingerprint: None,
        unsaved: true,
        is_opponent: false,
    }]);
    let journal = Journal::create(&home).unwrap();
    journal.write(&pages).unwrap();
    assert_eq!(Journal::orphans(&home).len(), 0);
    drop(journal);
    assert_eq!(Journal::orphans(&home)[0].read().unwrap(), pages);
}

#[test]
fn the_version_1_journal_opens_whole() {
    let recovery::JournalEntries(pages) = load(Path::new("tests/fixtures/v1/recovery.json")).unwrap();
    let page = &pages[0];
    assert_eq!(
        (page.path.as_deref(), page.fingerprint, page.unsaved),
        (Some(Path::new("mine.json")), Some(files::Fingerprint(7)), true)
    );
    let stored: serde_json::Value =
        serde_json::from_str(include_str!("../../tests/fixtures/v1/recovery.json")).unwrap();
    assert_eq!(page.document.to_value(Links::Sealed), stored["pages"][0]["document"]);
}

#[test]
fn the_version_1_clipboard_opens_whole() {
    let stored = include_str!("../../tests/fixtures/v1/tiles.json");
    let clip: crate::program::edit::Clip = from_text(stored, Links::Sealed).unwrap();
    let json = |text: &str| serde_json::from_str::<serde_json::Value>(text).unwrap();
    assert_eq!(json(&to_text(&clip, Links::Sealed)), json(stored));
}

#[test]
fn mutated_files_and_codes_never_panic() {
    const PIECES: [&str; 14] = [
        "null",
        "0",
        "-1",
        "1e999",
        "99999999999999999999",
        "2147483647",
        "\"\"",
        "\"@\"",
        "[]",
        "{}",
        "true",
        "\"captain\"",
        "\"é\\u0000\"",
        "[[null]]",
    ];
    let fixtures = fs::read_dir("tests/fixtures/v1")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().unwrap() == "json");
    let mut texts: Vec<String> = fixtures.map(|path| fs::read_to_string(path).unwrap()).collect();
    texts.sort();
    let played = std::cell::Cell::new(0);
    for_seeds(1200, |generator| {
        let mut text = generator.pick(&texts);
        let values: Vec<usize> = text.match_indices(": ").map(|(place, _)| place + 2).collect();
        let start = generator.pick(&values);
        let end = start + text[start..].find([',', '}', '\n']).unwrap_or(0);
        text.replace_range(start..end, generator.pick(&PIECES));
        let mut bytes =
            if generator.dice.percent(20) { code::pack(text.as_bytes()).unwrap() } else { text }.into_bytes();
        if generator.dice.percent(25) {
            let place = generator.dice.index(bytes.len());
            bytes.splice(place..(place + generator.dice.index(9)).min(bytes.len()), [generator.dice.below(256) as u8]);
        }
        let Ok(document) = read(&bytes) else { return };
        let _ = (document.faults(), document.summary());
        assert!(read(document.to_text(Links::Sealed).as_bytes()).is_ok());
        if let Document::Battle(battle) = document {
            played.set(played.get() + usize::from(Report::of(&battle).is_ok()));
        }
    });
    assert!(played.get() > 0);
}
