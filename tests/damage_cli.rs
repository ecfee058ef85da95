//! `compgrid damage`, and patches wherever the command line meets them.

mod common;

use std::fs;

use common::{compgrid, compgrid_with_input};
use serde_json::json;

const CHARGE: &str = "examples/blows/charge.json";
const NINJA: &str = "examples/blows/ninja_on_guard.json";
const RULEBOOK: &str = "examples/rulebooks/underdogs.json";
const BATTLE: &str = "examples/battles/underdogs.json";

struct Scratch(tempfile::TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn file(&self, name: &str, text: &str) -> String {
        let path = self.0.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    }

    /// The built-in rulebook with more fields.
    fn rulebook(&self, fields: &str) -> String {
        let text = fs::read_to_string("assets/rulebook.json").unwrap();
        self.file("rules.json", &text.replacen('{', &format!("{{{fields},"), 1))
    }
}

#[test]
fn one_blow_gives_an_object_and_a_list_a_list() {
    let price = json!({"damage": [13, 55], "kills": [0, 1], "before_defense": [18, 74]});
    assert_eq!(compgrid(&["damage", CHARGE, "--json"]).json(), price);
    let patches =
        ["--patch", "examples/patches/heroes/frenzy.lua", "--patch", "examples/patches/heroes/forgetfulness.lua"];
    let prices = compgrid(&[&["damage", "examples/blows/heroes.json", "--json"], &patches[..]].concat()).json();
    assert_eq!([&prices[0]["damage"], &prices[1]["damage"]], [&json!([324, 540]), &json!([18, 27])]);
}

#[test]
fn the_breakdown_names_a_patchs_factor() {
    let run = compgrid(&["damage", NINJA, "--patch", "examples/patches/giant_slayer.lua"]);
    let lines: Vec<String> =
        run.out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let expected = [
        "1 × ninja striking 1 × guard",
        "Base 4 – 16",
        "Attack 10 under defence 12 −5% getAttackDefenseFactor",
        "Giant slayer +100% getGiantSlayerFactor",
        "Damage 7 – 30",
        "Kills 0",
        "Damage before defence 8 – 32",
    ];
    assert_eq!(lines, expected);
}

#[test]
fn a_rulebook_brings_its_constants_and_patches() {
    let scratch = Scratch::new();
    let damage = |args: &[&str]| compgrid(&[&["damage", NINJA, "--json"], args].concat()).json()["damage"].clone();
    assert_eq!(damage(&[]), json!([3, 15]));
    assert_eq!(damage(&["--rulebook", RULEBOOK]), json!([7, 30]));
    assert_eq!(damage(&["--rulebook", &scratch.rulebook(r#""defenseFactorPerPoint": 0.25"#)]), json!([2, 8]));
    let tripled = "return {getGiantSlayerFactor = function(...) return 3 * Base.getGiantSlayerFactor(...) end}";
    assert_eq!(damage(&["--rulebook", RULEBOOK, "--patch", &scratch.file("more.lua", tripled)]), json!([15, 60]));
    let faulty = compgrid(&["damage", NINJA, "--rulebook", &scratch.rulebook(r#""attackFactorCap": -1"#)]);
    assert!(faulty.status == 1 && faulty.err.contains("rules.json: attackFactorCap is -1"), "{}", faulty.err);
}

#[test]
fn a_faulty_patch_stops_every_command_with_its_line() {
    let scratch = Scratch::new();
    let patch = scratch.file("spin.lua", "return {getLuckFactor = function()\n  while true do end\nend}");
    let rulebook = scratch.rulebook(r#""patches": ["spin.lua"]"#);
    for args in [
        ["damage", CHARGE, "--patch", &patch],
        ["run", BATTLE, "--rulebook", &rulebook],
        ["odds", BATTLE, "--rulebook", &rulebook],
    ] {
        let run = compgrid(&args);
        assert!(run.status == 1 && run.err.contains("patch \"spin.lua\", line 2: it ran too long"), "{}", run.err);
    }
    scratch.file("spin.lua", "\nreturn {");
    let checked = compgrid(&["check", &rulebook, "--json"]);
    assert!(checked.status == 1 && checked.out.contains("line 2: it does not load"), "{}", checked.out);
}

#[test]
fn a_share_code_carries_the_patches() {
    let scratch = Scratch::new();
    let imported = compgrid_with_input(&["import", "-"], &compgrid(&["share", BATTLE]).out);
    let patch = &imported.json()["rulebook"]["patches"][0];
    assert_eq!(patch["source"], fs::read_to_string("examples/patches/giant_slayer.lua").unwrap());
    let odds = |args: &[&str]| compgrid(&[&["odds", "--battles", "300", "--json"], args].concat()).json();
    assert_eq!(odds(&[&scratch.file("battle.json", &imported.out)]), odds(&[BATTLE]));
    assert_ne!(odds(&[BATTLE, "--rulebook", "assets/rulebook.json"]), odds(&[BATTLE]));
}

#[test]
fn the_patch_in_the_modding_page_does_what_the_page_says() {
    let page = fs::read_to_string("docs/modding.md").unwrap().replace('\r', "");
    let block = |language: &str| page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let scratch = Scratch::new();
    assert_eq!(compgrid(&["damage", CHARGE, "--patch", &scratch.file("winded.lua", block("lua"))]).out, block("text"));
}

#[test]
fn check_tries_the_patches_on_blows_and_reports_their_slips() {
    let scratch = Scratch::new();
    let source = "return {getLuckFacter = function() end,\ngetLuckFactor = function(self, info) return info.chargDistance * 2 end}";
    let patch = scratch.file("slip.lua", source);
    let rulebook = scratch.rulebook(r#""patches": ["slip.lua"]"#);
    for args in [vec![patch.as_str()], vec![&rulebook], vec![BATTLE, "--rulebook", &rulebook]] {
        let run = compgrid(&[&["check"], args.as_slice()].concat());
        assert_eq!(run.status, 1);
        for words in [
            "line 2: attempt to perform arithmetic",
            "did you mean \"chargeDistance\"?",
            "did you mean \"getLuckFactor\"?",
        ] {
            assert!(run.err.contains(words), "{}", run.err);
        }
    }
    assert!(compgrid(&["check", RULEBOOK, "examples/patches/heroes/frenzy.lua"]).err.is_empty());
}

#[test]
fn damage_warns_of_a_boundless_factor_and_still_answers() {
    let scratch = Scratch::new();
    let patch = scratch.file("huge.lua", "return {getLuckFactor = function() return 1e308 end}");
    let run = compgrid(&["damage", CHARGE, "--patch", &patch]);
    assert!(run.status == 0 && run.out.contains("+1.0e308") && !run.out.contains("inf"), "{}", run.out);
    assert!(run.err.contains("warning") && run.err.contains("a million or more"), "{}", run.err);
}
