use serde_json::Value;

use super::*;
use crate::formats::Stored;
use crate::formats::skirmish::built_in_maps;

#[track_caller]
fn assert_faults<T: Stored + std::fmt::Debug>(file: &Value, cases: &[(&str, Value, &str)]) {
    for (pointer, value, cause) in cases {
        let mut file = file.clone();
        *file.pointer_mut(pointer).unwrap() = value.clone();
        let message = formats::from_text::<T>(&file.to_string(), Links::Sealed).unwrap_err().to_string();
        assert!(message.contains(cause), "{pointer}: {message}");
    }
}

#[test]
fn three_maps_ship_and_each_is_the_same_for_both_sides() {
    assert_eq!(built_in_maps().len(), 3);
    for map in built_in_maps() {
        let last = map.width() as i32 - 1;
        let across = |cell: Cell| Cell { column: last - cell.column, row: last - cell.row };
        assert!(map.cells().all(|cell| map.terrain(cell) == map.terrain(across(cell))), "{}", map.name);
        let mirrored = map.posts[0].iter().map(|post| Post { cell: across(post.cell), facing: post.facing.opposite() });
        assert_eq!((Vec::from_iter(mirrored), 4), (map.posts[1].clone(), map.posts[1].len()));
        assert_eq!(formats::from_text(&formats::to_text(&**map, Links::Sealed), Links::Sealed).as_ref(), Ok(&**map));
    }
}

#[test]
fn a_faulty_map_is_refused_with_its_cause() {
    let file = map_file(&["..#.", "..=.", "..~.", "..#."], ["a1 east", "a2 east", "d1 west", "d2 west"]);
    assert_faults::<Map>(
        &file,
        &[
            ("/terrain", json!(["...."]), "the terrain has 1 row; it must have from 4 to 16"),
            ("/terrain/0", json!(".".repeat(17)), "row 1 has 17 squares"),
            ("/terrain/2", json!("..."), "row 3 has 3 squares, but row 1 has 4"),
            ("/terrain/1", json!("..é."), "row 2 has the unknown terrain \"é\""),
            ("/terrain/1", json!("..~."), "obstacles cut d1 off from a1"),
            ("/blue/0/at", json!("c1"), "c1 is rock"),
            ("/blue/0/at", json!("z9"), "z9 is off the map"),
            ("/blue/0/at", json!("a0"), "a square of the map"),
            ("/red/1/at", json!("A 2"), "two squads start on a2"),
            ("/red/1/facing", json!("wets"), "did you mean \"west\"?"),
            ("/red", json!([]), "from 2 to 4 squads, not 0"),
            ("/turns", json!(0), "from 1 to 100"),
        ],
    );
}

#[test]
fn a_faulty_game_is_refused_with_its_cause() {
    let mut game = face_to_face();
    play(&mut game, [attack(BLUE, RED, "Fire")]);
    let file: Value = serde_json::from_str(&formats::to_text(&game, Links::Sealed)).unwrap();
    assert_faults::<Game>(
        &file,
        &[
            ("/turn", json!(7), "from 1 to 6"),
            ("/map", json!("other.json"), "must hold everything in place"),
            ("/rulebook/kinds/guard/health", json!(0), "rulebook"),
            ("/rulebook/budget", json!(3), "squad \"Test\": its cost of 7 is over the budget"),
            ("/programs/0/units/0/kind", json!("guard"), "exactly one captain"),
            ("/blue/squads/0/program", json!(2), "from 1 to 1"),
            ("/blue/squads/0/at", json!("d4"), "two squads stand on d4"),
            ("/blue/squads/1/name", json!("Test"), "two squads are named"),
            ("/blue/squads/0/formation", json!("D"), "no formation D"),
            ("/blue/squads/0/start/health/Otto", json!(39), "gives \"Otto\" 39 health"),
            ("/blue/squads/0/start/health", json!({"Oto": 0}), "did you mean \"Otto\"?"),
            ("/attacks/0/defender/squad", json!("Nobody"), "unknown squad"),
            ("/attacks", json!(vec![0; 801]), "801 attacks; the limit is 800"),
            ("/programs", json!(vec![0; 3201]), "3201 programs; the limit is 3200"),
            ("/attacks/0/defender/after", json!([1]), "each unit a health"),
        ],
    );
}

#[test]
fn the_first_version_of_both_formats_still_reads_and_plays_on() {
    let map: Map = formats::from_text(include_str!("../../../tests/fixtures/v1/map.json"), Links::Sealed).unwrap();
    use Terrain::*;
    assert_eq!((map.name.as_str(), map.turns, map.posts[1][0]), ("Ford", 12, post("e4 west")));
    assert_eq!(map.rows[1..3], [[Grass, Grass, Water, Grass, Rock], [Road; 5]]);

    let mut game: Game =
        formats::from_text(include_str!("../../../tests/fixtures/v1/game.json"), Links::Sealed).unwrap();
    assert_eq!(game.summary()[..3], ["Turn 1 of 12, Red to play", "Blue: human, 2 squads", "Red: veteran, 2 squads"]);
    let report = crate::battle::Report::of(&game.attacks[0].battle).unwrap();
    assert_eq!(i64::from(report.blue.health["Otto"]), game.field.squads[BLUE_2].health(2));
    play(&mut game, [attack(RED_2, BLUE_2, "Fire")]);
    assert_eq!(game.attacks[1].health, [[40, 14, 35], [40, 1, 26]]);
}

#[test]
fn an_unfinished_edit_is_saved_beside_the_program_in_force() {
    let mut game = face_to_face();
    game.field.squads[BLUE].draft = Some(Arc::new(crate::testing::program("Ada captain c5", json!([act("Kay")]))));
    assert_eq!(reloaded(&game), game);
}
