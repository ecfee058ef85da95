mod meaning;
mod rules;

use serde_json::json;

use super::*;
use crate::editor::History;
use crate::formats::{self, Links, builtin};
use crate::program::*;
use crate::testing::{Generator, act, for_seeds, program, sample};
use crate::words::Keyword;

fn ids(program: &Program) -> Vec<TileId> {
    program.tiles().map(|(_, tile)| tile.id).collect()
}

fn lines(program: &Program, routine: usize) -> Vec<String> {
    let wording = Wording::new(program, builtin::classic());
    walk(&program.routines[routine].tiles).map(|tile| wording.line(&tile.kind)).collect()
}

fn paste_at_end(program: &mut Program, clip: &Clip, source: ClipSource) -> paste::Pasted {
    program.paste(program.end_of(program.routines[0].id).unwrap().into(), clip, source).unwrap()
}

fn random_edit(generator: &mut Generator, program: &mut Program) -> Result<()> {
    let tiles = ids(program);
    let rulebook = builtin::classic();
    let routine = match program.routines.get(generator.dice.index(3)) {
        Some(routine) if !tiles.is_empty() => routine.id,
        _ => {
            program.add_routine(Routine::new("New", true, vec![TileKind::Pass.into()]));
            return Ok(());
        }
    };
    let tile = generator.pick(&tiles);
    let other = generator.pick(&tiles);
    let gap = generator
        .pick(&[
            program.gap_before(other),
            program.end_of(routine),
            Some(Gap { list: TileList::Arm(other, Arm::Else), index: 0 }),
        ])
        .unwrap();
    let nodes: Vec<ConditionId> = program
        .tile(tile)
        .and_then(Tile::branch)
        .into_iter()
        .flat_map(Branch::circuits)
        .flat_map(Condition::walk)
        .map(|node| node.id)
        .chain([ConditionId::fresh()])
        .collect();
    let node = generator.pick(&nodes);
    let sort = generator.pick(&[Name::Unit, Name::Routine, Name::Variable]);
    let index = generator.dice.index(3);
    let place = generator.pick(&[gap.into(), TilePlace::Above(other), TilePlace::Below(other)]);
    let unfinished =
        [TileKind::If(Branch::default()), TileKind::Call(Call::default()), TileKind::Set(Change::default())];
    match generator.dice.below(28) {
        0 => drop(program.put(place, vec![generator.pick(&unfinished).into()])?),
        1 => drop(program.lift(&[tile, other])),
        2 => program.move_tiles(&[tile], place)?,
        3 => program.nudge(&[tile], index > 0)?,
        4 => drop(program.wrap_in_if(&[tile], generator.condition(1))?),
        5 => program.change_kind(
            tile,
            generator.pick(&[TileKind::Act(Order::default()), TileKind::Turn(None), TileKind::If(Branch::default())]),
        )?,
        6 => drop(program.duplicate(&[tile])?),
        7 => drop(program.paste(place, &Clip::of_tiles(program, &[tile]), ClipSource::ThisProgram)?),
        8 => drop(program.extract(&[tile])?),
        9 => drop(program.inline(tile)?),
        10 => program.rename(sort, index, generator.pick(&["", "@", "x", "Main", "U1", " Zoë \"\\\u{1b} ", "名前"]))?,
        11 => program.delete(sort, index)?,
        12 => drop(program.recruit(&generator.pick(&rulebook.kinds), rulebook)?),
        13 => program.place(generator.pick(Letter::ALL), "U1", generator.pick(&Square::all().collect::<Vec<_>>()))?,
        14 => program.add_formation(generator.pick(Letter::ALL)),
        15 => program.branch_mut(tile)?.wire(node, Socket::Input(generator.pick(&nodes), index))?,
        16 => program.branch_mut(tile)?.unwire(node)?,
        17 => program.branch_mut(tile)?.remove_node(node)?,
        18 => program.branch_mut(tile)?.test.join(generator.pick(&[Gate::And, Gate::Or]), generator.condition(1)),
        19 => drop(program.label_for(tile)?),
        20 => drop(program.duplicate_routine(routine)?),
        21 => program.shift(&[tile], index > 0)?,
        22 => program.toggle_else_if(tile)?,
        23 => drop(program.unwrap_if(tile)?),
        24 => program.swap_arms(tile)?,
        25 => program.set_off(tile, index > 0)?,
        26 => drop(program.paste(place, &Clip::of_tiles(program, &[tile]), ClipSource::Elsewhere)?),
        _ => program.tile_mut(tile)?.disabled ^= true,
    }
    program.within_file_limits()
}

#[test]
fn any_edits_undo_to_the_start_and_redo_to_the_end_and_every_state_saves_and_loads() {
    for_seeds(40, |generator| {
        let mut history = History::new(generator.program());
        let mut states = vec![Program::clone(history.now())];
        for _ in 0..50 {
            let _ = history.edit("Edit", None, |program| random_edit(generator, program));
            let now = Program::clone(history.now());
            assert_eq!(
                formats::from_text::<Program>(&formats::to_text(&now, Links::Sealed), Links::Sealed).unwrap(),
                now
            );
            assert_eq!(ids(&now).into_iter().collect::<std::collections::HashSet<_>>().len(), ids(&now).len());
            check::problems(&now, builtin::classic());
            states.push(now);
            states.dedup();
        }
        assert!(states.len() > 10);
        for state in states.iter().rev() {
            assert_eq!(**history.now(), *state);
            history.undo();
        }
        for state in &states {
            assert_eq!(**history.now(), *state);
            history.redo();
        }
    });
}

#[test]
fn a_gesture_is_one_step_and_one_that_ends_where_it_began_is_none() {
    let mut history = History::new(0);
    for value in [1, 2, 3] {
        history.set("Drag", Some(7), value);
    }
    history.undo();
    assert_eq!((**history.now(), history.undo_title()), (0, None));
    for value in [1, 0] {
        history.set("Drag", Some(7), value);
    }
    assert_eq!(history.undo_title(), None);
}

#[test]
fn renaming_follows_every_use_and_refuses_taken_and_empty_names() {
    let mut program = sample("captain_hunter");
    for (sort, index, name) in [(Name::Unit, 4, "Storm"), (Name::Routine, 1, "Shoot"), (Name::Variable, 0, "score")] {
        program.rename(sort, index, name).unwrap();
        program.rename(sort, index, name).unwrap();
        assert!(program.uses(sort, name).count() > 0);
    }
    assert!(check::check(&program, builtin::classic()).is_empty());
    let refusals = ["Diana", " ", "@"].map(|name| program.rename(Name::Unit, 4, name).unwrap_err().to_string());
    assert_eq!(refusals[..2], ["Another unit is already named \"Diana\".", "A name cannot be empty."]);
}

#[test]
fn a_copied_call_follows_a_rename_and_brings_a_deleted_routine_back() {
    let mut program = sample("spin_and_charge");
    let clip = Clip::of_tiles(&program, &[program.routines[0].tiles[2].id]);
    program.rename(Name::Routine, 2, "Fire").unwrap();
    paste_at_end(&mut program, &clip, ClipSource::ThisProgram);
    assert_eq!((program.routines.len(), lines(&program, 0).pop().unwrap()), (3, "Call Fire with Robin".to_owned()));
    program.delete(Name::Routine, 2).unwrap();
    paste_at_end(&mut program, &clip, ClipSource::ThisProgram);
    assert_eq!(program.routines[2], sample("spin_and_charge").routines[2]);
}

#[test]
fn a_pasted_branch_stands_alone_and_tests_its_own_orders() {
    let mut program = sample("spin_and_charge");
    let originals = program.routines[0].tiles[..2].to_vec();
    let clip = Clip::of_tiles(&program, &[originals[0].id, originals[1].id]);
    let copies = paste_at_end(&mut program, &clip, ClipSource::ThisProgram).tiles;
    assert_eq!(program.tile(copies[0]).unwrap().label(), Some("grab 2"));
    assert!(program.tile(copies[1]).unwrap().mentions(Name::Label, "grab 2"));
    program.branch_mut(copies[1]).unwrap().then.clear();
    assert_eq!(program.routines[0].tiles[..2], originals);
}

#[test]
fn tiles_pasted_into_another_program_find_units_of_the_same_kind() {
    let theirs = sample("spin_and_charge");
    let mut mine = program("Boss captain c5, Bow archer c3", json!([]));
    let text = formats::to_text(
        &Clip::of_tiles(&theirs, &[theirs.routines[0].tiles[2].id, theirs.routines[0].tiles[3].id]),
        Links::Sealed,
    );
    paste_at_end(&mut mine, &formats::from_text(&text, Links::Sealed).unwrap(), ClipSource::Elsewhere);
    assert_eq!(lines(&mine, 0), ["Call Aim with Bow", "Call Aim with Boss"]);
    assert!(check::check(&mine, builtin::classic()).is_empty());
}

#[test]
fn an_if_cannot_move_into_its_own_arm_and_a_nudge_walks_through_arms() {
    let mut program = program("Ada captain c5", json!([act("Ada"), {"if": {"test": "flanking"}}]));
    let [order, branch] = ids(&program)[..] else { panic!() };
    assert!(
        program.clone().move_tiles(&[branch], Gap { list: TileList::Arm(branch, Arm::Then), index: 0 }.into()).is_err()
    );
    for list in
        [TileList::Arm(branch, Arm::Then), TileList::Arm(branch, Arm::Else), TileList::Routine(program.routines[0].id)]
    {
        program.nudge(&[order], true).unwrap();
        assert_eq!(program.gap_before(order).unwrap().list, list);
    }
}

#[test]
fn extracting_and_inlining_undo_each_other_and_a_routine_can_be_made_general() {
    let original = program("Ada captain c5, Robin archer c3", json!(["pass", act("Robin"), act("Ada")]));
    let mut program = original.clone();
    assert!(program.clone().extract(&[ids(&program)[0], ids(&program)[2]]).is_err());
    let (routine, call) = program.extract(&ids(&program)[..2]).unwrap();
    program.generalise(routine, "Robin").unwrap();
    assert_eq!((lines(&program, 0)[0].as_str(), lines(&program, 1)[1].as_str()), ("Call Part with Robin", "@: act"));
    program.inline(call[0]).unwrap();
    assert_eq!(program.routines[0], original.routines[0]);
}

#[test]
fn unwiring_keeps_the_node_and_a_loop_is_refused() {
    let mut branch = Branch::on(
        Gate::And.over(vec![
            ConditionKind::Sensor(SensorQuery::new(SensorSort::Flanking)).into(),
            Gate::Not.over(vec![ConditionKind::Succeeded(None).into()]).into(),
        ]),
        Vec::new(),
    );
    let (original, [and, _, not, _]) =
        (branch.clone(), branch.test.walk().map(|node| node.id).collect::<Vec<_>>().try_into().unwrap());
    assert_eq!(branch.wire(and, Socket::Input(not, 0)).unwrap_err().to_string(), "That wire would make a loop.");
    branch.unwire(not).unwrap();
    assert_eq!((branch.test.inputs().len(), &branch.loose[..]), (1, &original.test.inputs()[1..]));
    branch.wire(not, Socket::Input(and, 1)).unwrap();
    assert_eq!(branch, original);
}
