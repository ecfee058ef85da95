//! A refactoring leaves every battle the same, or is refused.

use std::cell::Cell;

use super::*;
use crate::battle::{Battle, Side};
use crate::debugger::{Recording, What};
use crate::testing::{duel, program_with};

/// Every beat's outcomes and the state after it, then the verdict. Names and the places of tiles are left out.
fn course(battle: &Battle) -> Vec<String> {
    let recording = Recording::of(battle).unwrap();
    let mut course = Vec::new();
    for (index, moment) in recording.moments.iter().enumerate() {
        if let What::Beat(tiles) = moment.what {
            let outcomes = tiles.map(|tile| tile.map(|(_, outcome)| outcome));
            course.push(format!("{} {outcomes:?} {:?}", moment.round, recording.state(index).squads));
        }
    }
    course.push(format!("{:?}", recording.verdict));
    course
}

pub(super) fn course_against_a_sample(program: &Program) -> Vec<String> {
    course(&Battle { rounds: 3, ..duel(program.clone(), super::program("Rex captain a5", json!([]))) })
}

/// Tries `refactor` on tiles of generated programs. It must accept most, so that refusing is no way to pass.
fn keeps_the_battle(refactor: impl Fn(&mut Generator, &mut Program, TileId) -> Option<Result<()>>) {
    let accepted = Cell::new(0);
    let refused = Cell::new(0);
    for_seeds(60, |generator| {
        let battle = if generator.dice.percent(50) { generator.battle() } else { generator.arena_battle() };
        let before = course(&battle);
        let mut tiles = ids(battle.program(Side::Blue));
        generator.dice.shuffle(&mut tiles);
        let mut tries = 0;
        for tile in tiles {
            let mut edited = battle.clone();
            match refactor(generator, edited.program_mut(Side::Blue), tile) {
                None => continue,
                Some(Err(_)) => refused.set(refused.get() + 1),
                Some(Ok(())) => {
                    assert_eq!(course(&edited), before);
                    accepted.set(accepted.get() + 1);
                }
            }
            tries += 1;
            if tries == 3 {
                break;
            }
        }
    });
    assert!(accepted.get() > 60 && accepted.get() > 2 * refused.get(), "{accepted:?}, {refused:?}");
}

/// The tile and up to two that follow it.
fn run_from(generator: &mut Generator, program: &Program, tile: TileId) -> Vec<TileId> {
    let gap = program.gap_before(tile).unwrap();
    program.list(gap.list).unwrap()[gap.index..].iter().take(1 + generator.dice.index(3)).map(|tile| tile.id).collect()
}

#[test]
fn inlining_keeps_the_battle() {
    keeps_the_battle(|_, program, tile| {
        program.tile(tile)?.callee()?;
        Some(program.inline(tile).map(drop))
    });
}

#[test]
fn extracting_and_inlining_again_keep_the_battle() {
    keeps_the_battle(|generator, program, tile| {
        let run = run_from(generator, program, tile);
        let inlines_again = generator.dice.percent(50);
        Some(
            program
                .extract(&run)
                .and_then(|(_, call)| if inlines_again { program.inline(call[0]).map(drop) } else { Ok(()) }),
        )
    });
}

#[test]
fn renaming_keeps_the_battle() {
    keeps_the_battle(|generator, program, _| {
        let sort = generator.pick(&[Name::Unit, Name::Routine, Name::Variable]);
        let names = program.names(sort);
        let index = generator.dice.index(names.len());
        let is_played = names[index] == "Main";
        let name = generator.pick(&["New", "L0", "Outer", "x", "U1", "archer"]);
        if is_played { None } else { Some(program.rename(sort, index, name)) }
    });
}

#[test]
fn wrapping_in_a_true_test_keeps_the_battle_and_unwrapping_takes_it_back() {
    keeps_the_battle(|generator, program, tile| {
        let before = program.clone();
        let always =
            ConditionKind::Compare(Some(Number::Constant(1)), Some(Relation::Equal), Some(Number::Constant(1)));
        let other = generator.pick(&ids(program));
        let run = if generator.dice.percent(20) { vec![tile, other] } else { run_from(generator, program, tile) };
        Some(program.wrap_in_if(&run, always.into()).map(|wrapper| {
            let mut unwrapped = program.clone();
            unwrapped.unwrap_if(wrapper[0]).unwrap();
            assert_eq!(unwrapped, before);
        }))
    });
}

#[test]
fn cutting_renaming_and_pasting_back_keep_the_battle() {
    keeps_the_battle(|generator, program, tile| {
        let mut clip = Clip::of_tiles(program, &[tile]);
        let place = program.place_of(&[tile])?;
        program.lift(&[tile]);
        for sort in [Name::Unit, Name::Variable, Name::Routine] {
            let before = program.clone();
            program.rename(sort, 1 + generator.dice.index(program.names(sort).len() - 1), "Renamed").unwrap();
            clip.follow_renames(&before, program);
        }
        Some(program.paste(place, &clip, ClipSource::ThisProgram).map(drop))
    });
}

#[test]
fn a_command_pasted_among_namesakes_plays_as_it_did_at_home() {
    for_seeds(60, |generator| {
        let battle = generator.battle();
        let home = battle.program(Side::Blue);
        let whole: Vec<TileId> = home.routines[0].tiles.iter().flat_map(Tile::rungs).map(|tile| tile.id).collect();
        let text = formats::to_text(&Clip::of_tiles(home, &whole), Links::Sealed);

        let mut abroad = battle.clone();
        let host = abroad.program_mut(Side::Blue);
        host.routines[0].tiles.clear();
        host.variables[0].start += 5;
        host.routines[1 + generator.dice.index(2)].tiles.insert(0, TileKind::Pass.into());
        let pasted = paste_at_end(host, &formats::from_text(&text, Links::Sealed).unwrap(), ClipSource::Elsewhere);
        // What the host had stays idle, and may test orders of the command that was cleared.
        let called = Clip::of_routines(host, &[host.routines[0].id]).routines;
        host.routines.retain(|routine| called.iter().any(|own| own.id == routine.id));
        if pasted.remarks.iter().all(|remark| !remark.contains("did not come along")) {
            assert_eq!(course(&abroad), course(&battle));
        }
    });
}

const SQUAD: &str = "Ada captain c5, Robin archer c3, Tell archer a3";

fn with_a_tested_shot(calls: usize) -> Program {
    let mut main = vec![json!({"call": {"routine": "Shot"}}); calls];
    main.push(json!({"if": {"test": {"succeeded": "shot"}, "then": [act("Ada brace")]}}));
    let shot = json!({"act": {"who": {"unit": "Robin"}, "label": "shot"}});
    let routines = json!([{"name": "Main", "command": true, "tiles": main}, {"name": "Shot", "tiles": [shot]}]);
    program_with(SQUAD, json!({"routines": routines}))
}

#[test]
fn a_tested_order_is_inlined_at_its_only_call_and_refused_at_one_of_two() {
    let mut once = with_a_tested_shot(1);
    once.inline(ids(&once)[0]).unwrap();
    assert_eq!(once.routines[0].tiles[0].label(), Some("shot"));

    let mut twice = with_a_tested_shot(2);
    let refusal = twice.inline(ids(&twice)[0]).unwrap_err().to_string();
    assert!(refusal.contains("an If in \"Main\" asks whether an order of \"Shot\" succeeded"), "{refusal}");
}

#[test]
fn a_namesake_routine_variable_or_label_is_kept_apart_and_an_equal_routine_is_shared() {
    let counting = |tiles: serde_json::Value| {
        let main = json!({"name": "Main", "command": true, "tiles": [{"call": {"routine": "Aim"}}]});
        program_with(SQUAD, json!({"variables": {"n": 0}, "routines": [main, {"name": "Aim", "tiles": tiles}]}))
    };
    let theirs = counting(json!([{"add": {"variable": "n", "value": 1}}]));
    let mut mine = counting(json!(["pass"]));
    let pasted = paste_at_end(&mut mine, &Clip::of_tiles(&theirs, &ids(&theirs)[..1]), ClipSource::Elsewhere);
    assert_eq!([lines(&mine, 0), lines(&mine, 2)].concat(), ["Call Aim", "Call Aim 2", "Add 1 to n 2"]);
    assert_eq!(
        pasted.remarks,
        [
            "This program has another variable named \"n\", so the one that came along is \"n 2\".",
            "This program has another routine named \"Aim\", so the one that came along is \"Aim 2\".",
        ]
    );

    let equal = counting(json!(["pass"]));
    let pasted = paste_at_end(&mut mine, &Clip::of_tiles(&equal, &ids(&equal)[..1]), ClipSource::Elsewhere);
    assert_eq!((mine.routines.len(), pasted.remarks.len()), (3, 0));

    let mut mine = with_a_tested_shot(1);
    let test_alone = Clip::of_tiles(&mine, &ids(&mine)[1..2]);
    paste_at_end(&mut mine, &test_alone, ClipSource::Elsewhere);
    assert_eq!(lines(&mine, 0)[3], "If a missing order succeeded");
}

#[test]
fn handing_a_routine_a_unit_overrides_a_unit_that_a_call_handed_in_vain() {
    let main = json!({"name": "Main", "command": true, "tiles": [{"call": {"routine": "Shot", "with": "Tell"}}]});
    let mut program = program_with(SQUAD, json!({"routines": [main, {"name": "Shot", "tiles": [act("Robin")]}]}));
    program.generalise(program.routines[1].id, "Robin").unwrap();
    assert_eq!(lines(&program, 0), ["Call Shot with Robin"]);
}

fn with_a_guard_that_returns() -> Program {
    let guard = json!({"if": {"test": "leading", "then": [act("@"), "return"]}});
    let main = json!([{"call": {"routine": "Shot", "each": "archer"}}, act("Ada")]);
    let routines = json!([{"name": "Main", "command": true, "tiles": main}, {"name": "Shot", "tiles": [guard, act("@ shoot left")]}]);
    program_with(SQUAD, json!({"version": 2, "routines": routines}))
}

#[test]
fn inlining_writes_a_call_out_for_each_unit_and_turns_a_return_into_an_else() {
    let mut program = with_a_guard_that_returns();
    program.inline(ids(&program)[0]).unwrap();
    let archer = |name: &str| ["If leading".to_owned(), format!("{name}: shoot"), format!("{name}: shoot left")];
    assert_eq!(lines(&program, 0), [&archer("Robin")[..], &archer("Tell"), &["Ada: javelin".to_owned()]].concat());
    assert_eq!(program.routines[0].tiles[0].branch().unwrap().otherwise.len(), 1);
}

#[test]
fn a_return_is_extracted_only_with_all_that_follows_it() {
    let mut program = with_a_guard_that_returns();
    let tiles: Vec<TileId> = program.routines[1].tiles.iter().map(|tile| tile.id).collect();
    let refusal = program.clone().extract(&tiles[..1]).unwrap_err().to_string();
    assert!(refusal.contains("a Return among these tiles would end only the new routine"), "{refusal}");
    program.extract(&tiles).unwrap();
    assert_eq!(lines(&program, 1), ["Call Part with @"]);
}
