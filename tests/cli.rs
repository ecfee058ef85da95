//! The subcommands for grid battles, through the real binary.

mod common;

use std::fs;

use common::{compgrid, compgrid_with_input};
use serde_json::json;

const BATTLE: &str = "examples/battles/spin_and_charge.json";
const TURTLE: &str = "saved_programs/turtle.json";
const ARCHERS: &str = "saved_programs/archer_line.json";

/// A scratch file, which lasts as long as its folder does.
fn scratch(name: &str, content: impl AsRef<[u8]>) -> (tempfile::TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(&path, content).unwrap();
    (folder, path)
}

fn turtle_with(old: &str, new: &str) -> (tempfile::TempDir, String) {
    let text = fs::read_to_string(TURTLE).unwrap();
    assert!(text.contains(old));
    scratch("édité copy.json", text.replacen(old, new, 1))
}

#[test]
fn run_prints_each_beat_with_its_reasons_and_explain_adds_the_figures() {
    let plain = compgrid(&["run", BATTLE, "--rolls", "max"]);
    let explained = compgrid(&["run", BATTLE, "--rolls", "MAX", "--explain"]);
    for sentence in ["Bors runs up lane c", "65 carries over to Yami", "Blue wins: the enemy captain fell"] {
        assert!(plain.out.contains(sentence) && explained.out.contains(sentence), "{}", plain.out);
    }
    assert_eq!([&plain, &explained].map(|run| run.out.contains("Jousting, 2 squares")), [false, true]);
}

#[test]
fn two_programs_fight_without_a_battle_file_and_flags_set_the_terms() {
    let run = |more: &[&str]| compgrid(&[&["run", TURTLE, ARCHERS, "--json"], more].concat()).json();
    assert_eq!(run(&["--rounds", "1"])["rounds"], 1);
    assert_eq!(run(&["--seed", "18446744073709551615"]), run(&["--seed", "18446744073709551615"]));
    assert_ne!(run(&["--seed", "1"]), run(&["--seed", "2"]));
    assert_eq!(run(&["--seed", "1", "--rolls", "min"]), run(&["--seed", "2", "--rolls", "min"]));
    let ambush = run(&["--from", "rear", "--rounds", "1"]);
    assert!(ambush["steps"].as_array().unwrap().iter().all(|step| step["side"] == "blue"));
}

#[test]
fn a_faulty_input_exits_with_1_and_a_wrong_call_with_2() {
    let (_folder, broken) = turtle_with(r#""unit": ""#, r#""unit": "x"#);
    for args in [&["run", &broken, ARCHERS][..], &["check", &broken]] {
        let run = compgrid(args);
        let said = run.out + &run.err;
        assert_eq!(run.status, 1);
        assert!(
            ["édité copy.json", "routine", "tile", "did you mean"].iter().all(|part| said.contains(part)),
            "{said}"
        );
    }
    assert!(
        compgrid(&["run", "assets/rulebook.json", TURTLE]).err.contains("this is a rulebook, where a program belongs")
    );
    assert_eq!(compgrid(&["run", "no_such_file.json"]).status, 1);
    for args in [&["run"][..], &["run", BATTLE, "--rounds", "0"], &["run", BATTLE, "--from", "above"], &["chekc"]] {
        assert_eq!(compgrid(args).status, 2, "{args:?}");
    }
    assert!(compgrid(&["chekc", TURTLE]).err.contains("did you mean \"check\""));
}

#[test]
fn with_no_display_it_says_so_and_points_to_the_subcommands() {
    if cfg!(target_os = "linux") {
        let run = compgrid(&[]);
        assert_eq!(run.status, 1);
        assert!(
            run.err.contains(if cfg!(feature = "gui") { "no display" } else { "no window" })
                && run.err.contains("compgrid run")
        );
    }
}

#[test]
fn version_help_and_completions() {
    assert_eq!(compgrid(&["--version"]).out.trim(), concat!("compgrid ", env!("CARGO_PKG_VERSION")));
    for args in [&["--help"][..], &["completions", "bash"], &["completions", "zsh"], &["completions", "fish"]] {
        assert!(compgrid(args).out.contains("tournament"));
    }
}

#[test]
fn odds_agree_with_single_runs_on_any_number_of_threads() {
    let odds = |threads| {
        compgrid(&["odds", TURTLE, ARCHERS, "--seed", "40", "--battles", "12", "--threads", threads, "--json"]).json()
    };
    let winners: Vec<_> = (40..52)
        .map(|seed| compgrid(&["run", TURTLE, ARCHERS, "--seed", &seed.to_string(), "--json"]).json()["winner"].clone())
        .collect();
    for (side, threads) in [("blue", "1"), ("red", "2"), ("blue", "7")] {
        assert_eq!(odds(threads)["wins"][side], winners.iter().filter(|&winner| winner == side).count());
    }
}

#[test]
fn a_name_stays_text_in_csv_and_on_the_terminal() {
    let (_formula_folder, formula) = turtle_with("\"Turtle\"", "\"=1+1\"");
    let table = compgrid(&["tournament", &formula, ARCHERS, "--battles", "10", "--csv"]).out;
    assert!(table.contains("'=1+1") && !table.contains(",=1+1") && !table.contains("\n=1+1"), "{table}");

    let (_folder, noisy) = turtle_with("\"Turtle\"", r#""Tur\u001b[2J\u009b\u0007tle""#);
    for args in [
        &["show", &noisy][..],
        &["run", &noisy, ARCHERS],
        &["import", &noisy],
        &["tournament", &noisy, ARCHERS, "--battles", "2", "--csv"],
    ] {
        let run = compgrid(args);
        assert!(run.out.contains("[2J"), "{}", run.err);
        assert!(!run.out.contains(|c: char| c.is_control() && !"\r\n".contains(c)), "{args:?}");
    }
}

#[test]
fn a_shared_battle_imports_and_plays_the_same_elsewhere() {
    for battle in [BATTLE, "examples/battles/underdogs.json"] {
        let code = compgrid(&["share", battle]).out;
        assert_eq!(code.lines().count(), 1);
        let (_folder, copy) =
            scratch("copy.json", compgrid_with_input(&["import", "-"], &format!("> look: `{code}`")).out);
        assert_eq!(compgrid(&["run", &copy, "--json"]).json(), compgrid(&["run", battle, "--json"]).json());
        let cut = compgrid(&["import", &code[..code.len() / 2]]);
        assert_eq!((cut.status, cut.out.as_str()), (1, ""));
    }
}

#[test]
fn a_replay_is_saved_and_played_again() {
    let (_folder, replay) = scratch("replay.json", "something else");
    assert!(compgrid(&["run", BATTLE, "--replay", &replay]).err.contains("left alone"));
    fs::remove_file(&replay).unwrap();
    let first = compgrid(&["run", BATTLE, "--seed", "9", "--json", "--replay", &replay]).json();
    let again = compgrid(&["run", &replay, "--json"]);
    assert_eq!((again.json(), again.err), (first, String::new()));
}

#[test]
fn the_coach_names_a_planted_mistake() {
    let program = |units, squares, tiles| json!({"format": "compgrid-program", "version": 1, "name": "P", "units": units, "formations": {"A": squares}, "routines": [{"name": "Main", "command": true, "tiles": tiles}]});
    let captain = json!({"name": "Ada", "kind": "captain"});
    let archer = json!({"name": "Robin", "kind": "archer"});
    let shot = json!([{"act": {"who": {"unit": "Robin"}, "toward": "left"}}]);
    let (_a, blue) =
        scratch("blue.json", program(json!([captain, archer]), json!({"Ada": "a5", "Robin": "c3"}), shot).to_string());
    let (_b, red) = scratch("red.json", program(json!([captain]), json!({"Ada": "c5"}), json!([])).to_string());
    let advice = compgrid(&["coach", &blue, &red]);
    assert!(advice.out.contains("Robin") && advice.out.contains("100.0"), "{}", advice.out);
}

#[cfg(feature = "gui")]
#[test]
fn pictures_are_exported_with_no_display() {
    let (folder, png) = scratch("routine.png", "");
    assert_eq!(compgrid(&["export", TURTLE, "-o", &png]).status, 0);
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(png).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels.chunks(4).collect::<std::collections::HashSet<_>>().len() > 200, "nothing is drawn");

    let gif = folder.path().join("battle.gif");
    assert_eq!(compgrid(&["export", BATTLE, "--rolls", "max", "-o", gif.to_str().unwrap()]).status, 0);
    assert!(gif::DecodeOptions::new().read_info(fs::File::open(gif).unwrap()).unwrap().into_iter().count() > 10);
    assert!(compgrid(&["export", TURTLE, "-o", "turtle.bmp"]).err.contains("must end in .png"));
}

#[test]
fn a_share_code_stands_wherever_a_file_does() {
    let [turtle, battle] = [TURTLE, BATTLE].map(|file| compgrid(&["share", file]).out);
    let wrapped = format!("> try \"{}\\\n> {}\"", &battle[..50], &battle[50..]);
    assert_eq!(compgrid(&["run", &wrapped, "--json"]).json(), compgrid(&["run", BATTLE, "--json"]).json());
    assert_eq!(compgrid(&["run", &turtle, ARCHERS]).out, compgrid(&["run", TURTLE, ARCHERS]).out);
    assert_eq!(compgrid(&["check", &turtle]).out, "the share code: no problems\n");
    assert_eq!(compgrid_with_input(&["show", "-"], &turtle).out, compgrid(&["show", TURTLE]).out);
    for args in [["check", &turtle[..200]], ["run", &turtle[..200]], ["run", &turtle], ["autoresolve", &turtle]] {
        let run = compgrid(&args);
        assert_eq!(run.status, 1);
        assert!(run.err.contains("share code") && !run.err.contains(&turtle[..30]), "{}", run.err);
    }
    assert!(compgrid(&["check", "CG1.plan.json"]).err.contains("no such file"));
}

#[test]
fn check_takes_the_apps_own_files() {
    for name in ["progress", "recovery", "tiles"] {
        let file = format!("tests/fixtures/v1/{name}.json");
        assert_eq!(compgrid(&["check", &file, "--json"]).json(), json!({"problems": []}));
        assert!(compgrid(&["run", &file]).err.contains("the app's own files"));
        let (_folder, damaged) =
            scratch("own.json", fs::read_to_string(&file).unwrap().replace("\"tiles\":", "\"tile\":"));
        assert!(compgrid(&["check", &damaged]).err.contains("did you mean \"tiles\""), "{name}");
    }
}

#[test]
fn a_built_in_rulebook_is_printed_and_can_be_named() {
    let classic: serde_json::Value = serde_json::from_str(include_str!("../assets/rulebook.json")).unwrap();
    assert_eq!(compgrid(&["rulebook", "classic"]).json(), classic);
    assert_eq!(compgrid(&["rulebook", "arena-1"]).json()["version"], 2);
    assert_eq!(compgrid(&["rulebook", "arena-9"]).status, 1);
    let (_folder, printed) = scratch("arena.json", compgrid(&["rulebook", "arena-1"]).out);
    let run = |rulebook: &str| compgrid(&["run", BATTLE, "--json", "--rulebook", rulebook]).json();
    assert_eq!(run("arena-1"), run(&printed));
    assert_ne!(run("arena-1"), run("classic"));
}

#[test]
fn too_many_of_a_kind_is_a_warning_and_keeps_a_squad_out_of_a_tournament() {
    let mut rulebook = compgrid(&["rulebook", "classic"]).json();
    rulebook["kind_limit"] = json!(1);
    let rulebook = rulebook.to_string();
    let checked = compgrid(&["check", ARCHERS, "--rulebook", &rulebook]);
    assert_eq!(checked.status, 0);
    assert!(checked.err.starts_with("warning") && checked.err.contains("archer"), "{}", checked.err);
    let refused = compgrid(&["tournament", ARCHERS, ARCHERS, "--rulebook", &rulebook]);
    assert_eq!(refused.status, 1);
    assert!(refused.err.contains("cannot enter"), "{}", refused.err);
}

#[test]
fn tables_line_up_with_wide_letters() {
    use unicode_width::UnicodeWidthStr;

    let (_folder, wide) = turtle_with("\"Turtle\"", "\"亀の陣 e\u{301}\"");
    let table = compgrid(&["tournament", &wide, ARCHERS, "--battles", "2"]).out;
    let last_column = ["file", wide.as_str(), ARCHERS];
    let start = |line: &str| last_column.iter().find_map(|cell| line.strip_suffix(cell)).unwrap().width();
    assert_eq!(table.lines().map(start).collect::<Vec<_>>(), [start(table.lines().next().unwrap()); 3]);

    let (_folder, wide) = scratch("wide.json", fs::read_to_string(ARCHERS).unwrap().replace("Robin", "弓の名人"));
    let battle = compgrid(&["run", &wide, TURTLE, "--rounds", "1"]).out;
    let middles: Vec<usize> = battle.lines().filter_map(|line| Some(line.split_once('|')?.0.width())).collect();
    assert!(battle.contains("弓の") && middles.iter().all(|&middle| middle == middles[0]), "{battle}");
}
