mod arena;

use serde_json::{Value, json};

use super::*;
use crate::battle::{Army, Battle, Flank, Outcome, Report, Side};
use crate::program::{ConditionKind, Number, Relation, Tally, TileId};
use crate::testing::{act, duel, for_seeds, program, program_with, sample};

fn story(battle: &Battle) -> String {
    let mut text = String::new();
    transcript(&Recording::of(battle).unwrap(), true, |line| {
        text += &format!("{}\n", line.split_whitespace().collect::<Vec<_>>().join(" "))
    });
    text
}

#[track_caller]
fn assert_tells(battle: &Battle, sentences: &[&str]) {
    let story = story(battle);
    sentences.iter().for_each(|sentence| assert!(story.contains(sentence), "no {sentence:?} in\n{story}"));
}

fn against(blue: &str, tiles: Value, red: &str, red_tiles: Value) -> Battle {
    duel(program(blue, tiles), program(red, red_tiles))
}

fn opening() -> Recording {
    Recording::of(&Battle { rounds: 3, ..duel(sample("spin_and_charge"), sample("turtle")) }).unwrap()
}

fn tile(recording: &Recording, index: usize) -> TileId {
    recording.battle().program(Side::Blue).tiles().nth(index).unwrap().1.id
}

#[test]
fn every_failure_has_a_sentence() {
    let squad = "Ada captain a1, Kay knight a2, Tor knight b4, Lot knight c1, Bors heavy_knight d1, Dunn heavy_knight e1, Robin archer c5, Mab wizard d5, Pip cleric e5";
    let orders = ["Kay", "Tor", "Lot", "Dunn", "Bors", "Robin", "Mab gust ahead", "Ada step", "Pip"].map(act);
    assert_tells(
        &against(squad, json!(orders), "Rex captain b5, Otto guard a1", json!([])),
        &[
            "Kay failed: Ada stands ahead in lane a.",
            "Tor failed: a run of 3 squares does not reach the enemy's grid.",
            "Lot failed: no enemy is within reach in lane c.",
            "Dunn failed: Otto stood in the way of the spin.",
            "Bors failed: no enemy stands next to where the spin stopped.",
            "Robin failed: no enemy faces lane c.",
            "Mab failed: Rex would be pushed off the grid.",
            "Ada failed: that square is off the grid.",
            "Pip failed: nobody on the board is wounded.",
        ],
    );
    assert_tells(
        &against("Ada captain a1", json!([act("Ada javelin left")]), "Rex captain a1", json!([])),
        &["Ada failed: that lane is off the grid."],
    );
}

#[test]
fn every_excuse_has_a_sentence_that_names_its_cause() {
    let squad = "Ada captain a5, Kay knight c1, Fay ninja e1, Lot knight b1, Mab wizard d5, A archer a1, B archer a2, C archer a3, D archer a4";
    let group = |who: Value| json!({"act": {"who": who}});
    let tiles = json!([
        act("Kay"),
        act("Lot"),
        act("Fay"),
        act("Lot"),
        act("Mab"),
        act("Mab"),
        group(json!({"all": "archer"})),
        group(json!({"all": "thief"})),
        "pass"
    ]);
    let battle = Battle {
        rounds: 3,
        ..against(squad, tiles, "Rex captain a5, Sly thief c1, Hugh knight a1", json!([act("Sly"), act("Hugh")]))
    };
    assert_tells(
        &battle,
        &[
            "Idle: Kay was stunned by Sly in beat 1, as swift units act first.",
            "Idle: Fay was killed by Hugh in beat 2.",
            "Idle: Fay was killed by Hugh in round 1, beat 2.",
            "Idle: Lot left the board in beat 2.",
            "Idle: Mab already acted in beat 5.",
            "Idle: Mab has 1 mana and needs 2, after fireball in round 2, beat 5.",
            "Left out: D was not among the first 3 in board order, and an order takes no more.",
            "Idle: the squad has nobody of that sort.",
            "Idle: the squad waits for a beat.",
        ],
    );
    let next = against(
        "Ada captain a5, A archer a1, B archer a2",
        json!([group(json!({"next": "archer"}))]),
        "Ada captain e5",
        json!([]),
    );
    assert_tells(&next, &["Left out: B was not first in board order.", "Red's Ada takes 13: 27 left."]);
}

#[test]
fn every_success_has_a_sentence_and_a_blow_its_figures() {
    assert_tells(
        &duel(sample("spin_and_charge"), sample("ninja_screen")),
        &[
            "Bors runs up lane c and swings its neighbours clockwise.\nYami moves to row 3, facing lane c.\nOtto moves to row 2, facing lane d.\nKage moves to row 1, facing lane c.",
            "Otto braces, and takes half damage",
            "Kage takes 79: killed (had 14).\nBase 13 – 53\nAttack 12 over defence 4 +40%\nJousting, 2 squares +10%\nRange 19 – 79\nRolled 79\n65 carries over to Yami: killed (had 14).",
            "Gwen leaves the board until the next round.",
            "Wren shoots down lane d.",
            "Blue wins: the enemy captain fell\nRex was killed by Gwen in beat 2.",
        ],
    );
    let tiles =
        json!([act("Mab"), act("Oz gust left"), act("Ada step"), act("Pip"), {"formation": "A"}, {"turn": "left"}]);
    assert_tells(
        &against(
            "Ada captain a5, Mab wizard c4, Oz wizard c5, Pip cleric e5",
            tiles,
            "Rex captain c3",
            json!([act("Rex")]),
        ),
        &[
            "Mab blasts the first enemy in lane c",
            "Oz pushes the first enemy in lane c left.\nRex moves to row 3, facing lane b.",
            "Ada steps ahead.",
            "The squad takes formation A",
            "The squad turns a quarter to the left",
            "Blue wins on points after 1 round\nBlue has 72 of its 86 health left (83.7%).",
        ],
    );
    let mut wounded = against("Ada captain a5, Pip cleric e5", json!([act("Pip")]), "Rex captain c3", json!([]));
    wounded.armies[0].start.health = vec![("Ada".into(), 35)];
    assert_tells(
        &Battle { from: Flank::Left, ..wounded },
        &["Ada lacks most health, and regains 5.", "Red is attacked from its left"],
    );
}

#[test]
fn every_sensor_says_what_it_found_even_past_a_gate_that_is_settled() {
    let sensors = json!([
        "flanking", {"succeeded": null}, {"succeeded": "later"}, {"alive": {"any": "knight"}}, {"alive": {"any": "thief"}}, {"ready": {"unit": "Ada"}},
        {"clear": {"unit": "Ada"}}, {"sees": {"unit": "Kay", "kind": "ninja"}}, {"sees": {"unit": "Kay", "toward": "left"}}, {"compare": ["enemies", ">", 2]},
    ]);
    let tiles = json!([act("Ada"), {"if": {"test": {"and": sensors}, "then": [{"act": {"who": {"unit": "Kay"}, "label": "later"}}]}}, {"add": {"variable": "x", "value": 5}}]);
    let blue = program_with(
        "Ada captain c5, Kay knight c1",
        json!({"variables": {"x": 9998}, "routines": [{"name": "Main", "command": true, "tiles": tiles}]}),
    );
    assert_tells(
        &duel(blue, program("Rex captain c5", json!([]))),
        &[
            "flanking: false (this is round 1 of an attack from the front).",
            "last tile succeeded: true (it was a success in beat 1).",
            "Kay succeeded: false (it has not played in this round).",
            "any knight is alive: true (it holds for Kay).",
            "any thief is alive: false (nobody in the squad fits).",
            "Ada is ready: false (Ada already acted in beat 1).",
            "Ada has a clear lane: false (Kay stands ahead).",
            "Kay sees ninja ahead: false (the first enemy there is Rex).",
            "Kay sees enemy left: false (no enemy faces lane b).",
            "enemies > 2: false (1 > 2).",
            "The else arm is empty; the then arm is skipped and takes no beats.",
            "x goes from 9998 to 9999, as 10003 is beyond ±9999.",
        ],
    );
}

#[test]
fn a_tile_that_did_not_play_is_told_why() {
    let fate = |battle: &Battle, side: Side, index: usize| {
        let (recording, tile) = (Recording::of(battle).unwrap(), battle.program(side).tiles().nth(index).unwrap().1.id);
        Narrator::new(&recording).fate(side, tile, 0)[0].text.clone()
    };
    let mut battle = duel(sample("spin_and_charge"), sample("ninja_screen"));
    assert_eq!(fate(&battle, Side::Blue, 2), "It will play in beat 2 of round 1: success.");
    assert!(
        fate(&battle, Side::Blue, 4).starts_with("Skipped in round 1: its If took the then arm. Bors succeeded: true")
    );
    assert_eq!(fate(&battle, Side::Blue, 3), "The battle ended in round 1 before its turn came.");
    assert_eq!(fate(&battle, Side::Blue, 8), "Blue plays the command Opening, which never calls Hold the line.");
    assert_eq!(
        fate(&Battle { from: Flank::Rear, ..battle.clone() }, Side::Red, 0),
        "Red is attacked from its rear, so it plays no tiles in round 1."
    );
    battle.program_mut(Side::Blue).routines[0].tiles[1].disabled = true;
    assert!(fate(&battle, Side::Blue, 2).starts_with("It is disabled"));
    battle.armies[0] = Army { command: None, ..battle.armies[0].clone() };
    assert_eq!(fate(&battle, Side::Blue, 0), "Blue plays the default attack, and none of its routines.");
}

#[test]
fn steps_go_into_over_and_out_of_calls() {
    let recording = opening();
    let (narrator, step) = (Narrator::new(&recording), |from: usize, stride: Stride| {
        recording.step(from, true, stride, Side::Blue).unwrap()
    });
    let name = |moment: usize| narrator.tile_line(Side::Blue, recording.moments[moment].site(Side::Blue).unwrap());
    let call = step(0, Stride::ToTile(tile(&recording, 6)));
    let inside = step(call, Stride::Tile);
    assert_eq!(
        [call, inside, step(call, Stride::Over), step(inside, Stride::Out)].map(name),
        ["Call Aim with Robin", "If Robin sees enemy ahead", "Call Aim with Ada", "Call Aim with Ada"]
    );
    let stack =
        narrator.call_stack(Side::Blue, recording.moments[step(inside, Stride::Beat)].site(Side::Blue).unwrap());
    assert_eq!(
        stack.into_iter().map(|(title, _)| title).collect::<Vec<_>>(),
        ["Opening", "Aim with Robin", "else", "else", "Robin: shoot right"]
    );
    assert_eq!(recording.when(step(inside, Stride::Round)), "Round 2 · Start");
}

#[test]
fn breakpoints_fire_on_their_moments() {
    let hits = |recording: &Recording, side: Side, trigger: Trigger| {
        let mut breakpoints = Breakpoints::default();
        breakpoints.toggle(side, trigger);
        (0..=recording.last())
            .filter(|&moment| breakpoints.hit(recording, moment).is_some())
            .map(|moment| recording.when(moment))
            .collect::<Vec<_>>()
    };
    let tiles = json!([act("Ada"), act("Ada"), {"set": {"variable": "x", "value": 1}}]);
    let blue = program_with(
        "Ada captain c5",
        json!({"variables": {"x": 0}, "routines": [{"name": "Main", "command": true, "tiles": tiles}]}),
    );
    let recording =
        Recording::of(&Battle { rounds: 3, ..duel(blue, program("Rex captain a5, N ninja c1", json!([]))) }).unwrap();
    let late =
        ConditionKind::Compare(Some(Number::Tally(Tally::Round)), Some(Relation::Greater), Some(Number::Constant(2)));
    assert_eq!(hits(&recording, Side::Blue, Trigger::Tile(tile(&recording, 1), None)).len(), 3);
    assert_eq!(
        hits(&recording, Side::Blue, Trigger::Tile(tile(&recording, 1), Some(late.into()))),
        ["Round 3 · Beat 2"]
    );
    assert_eq!(hits(&recording, Side::Blue, Trigger::Outcome(Outcome::Fail)), ["Round 3 · Beat 1"]);
    assert_eq!(hits(&recording, Side::Red, Trigger::Death(Some("N".into()))), ["Round 2 · Beat 1"]);
    assert_eq!(hits(&recording, Side::Blue, Trigger::Change("x".into())), ["Round 1 · Before beat 3"]);
}

#[test]
fn an_edit_marks_the_first_beat_that_changed() {
    let before = opening();
    let mut battle = before.battle().clone();
    assert_eq!(Recording::of(&battle).unwrap().first_change_from(&before), None);
    battle.program_mut(Side::Blue).routines[0].tiles.remove(2);
    let after = Recording::of(&battle).unwrap();
    assert_eq!(after.when(after.first_change_from(&before).unwrap()), "Round 1 · Beat 4");
}

#[test]
fn stepping_back_finds_the_states_first_seen_and_the_end_is_the_command_lines() {
    for_seeds(80, |generator| {
        let battle = generator.battle();
        let (recording, side) = (Recording::of(&battle).unwrap(), generator.pick(&Side::BOTH));
        for stride in [Stride::Tile, Stride::Beat, Stride::Round] {
            let path = |start: usize, forward: bool| {
                std::iter::successors(Some(start), |&moment| recording.step(moment, forward, stride, side))
                    .map(|moment| *recording.state(moment))
                    .collect::<Vec<_>>()
            };
            assert!(path(0, true).into_iter().eq(path(recording.last(), false).into_iter().rev()));
        }
        // A shorter battle is played apart from the recording, and must end in the state that stepping back reaches.
        let first_round = Report::of(&Battle { rounds: 1, ..battle.clone() }).unwrap();
        let there = Report::new(
            &battle,
            recording.verdict.clone().unwrap(),
            recording.state(recording.round_around(0).end - 1),
            Vec::new(),
        );
        assert_eq!((first_round.blue, first_round.red), (there.blue, there.red));
        let narrator = Narrator::new(&recording);
        for moment in 0..=recording.last() {
            assert!(narrator.passages(moment).iter().all(|passage| !passage.lines.is_empty()));
            assert_eq!(recording.bookmark(recording.locate(recording.bookmark(moment))), recording.bookmark(moment));
        }
    });
}
