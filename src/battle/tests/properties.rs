use super::*;
use crate::battle::{Flank, Matchup, Nobody, Rolls, Winner};
use crate::debugger::Recording;
use crate::program::{TileKind, walk};
use crate::testing::for_seeds;

#[test]
fn swapping_colours_mirrors_a_front_battle_with_fixed_rolls() {
    for_seeds(300, |generator| {
        let battle =
            Battle { from: Flank::Front, rolls: generator.pick(&[Rolls::Min, Rolls::Max]), ..generator.battle() };
        let mut swapped = battle.clone();
        swapped.armies.reverse();
        let (one, other) = (run(&battle), run(&swapped));
        assert_eq!(
            (&one.blue, &one.red, outcomes(&one, Side::Blue), outcomes(&one, Side::Red)),
            (&other.red, &other.blue, outcomes(&other, Side::Red), outcomes(&other, Side::Blue))
        );
        assert_eq!(
            (one.winner == Winner::Blue, one.winner == Winner::Red),
            (other.winner == Winner::Red, other.winner == Winner::Blue)
        );
    });
}

#[test]
fn a_call_equals_its_tiles_written_in_place() {
    let inlined = std::cell::Cell::new(0);
    for_seeds(200, |generator| {
        let mut battle = generator.battle();
        // A label belongs to one tile, so copies of a labelled order cannot stand for it.
        let program = battle.program_mut(Side::Blue);
        let own: Vec<String> =
            walk(&program.routines[0].tiles).filter_map(|tile| tile.label().map(str::to_owned)).collect();
        program.each_tile_mut(|tile| {
            let forget = |label: &mut Option<String>| drop(label.take_if(|label| !own.contains(label)));
            match &mut tile.kind {
                TileKind::Act(order) => forget(&mut order.label),
                TileKind::If(branch) => branch.test.walk_mut(&mut |node| {
                    if let crate::program::ConditionKind::Succeeded(label) = &mut node.kind {
                        forget(label);
                    }
                }),
                _ => {}
            }
        });
        let before = run(&battle);
        let program = battle.program_mut(Side::Blue);
        // A call whose Return cannot be written in place is refused, and stays.
        let mut refused = Vec::new();
        while let Some(call) =
            walk(&program.routines[0].tiles.clone()).find(|tile| tile.callee().is_some() && !refused.contains(&tile.id))
        {
            let mut edited = program.clone();
            if edited.inline(call.id).is_ok() {
                *program = edited;
                inlined.set(inlined.get() + 1);
            } else {
                refused.push(call.id);
            }
        }
        assert_eq!(run(&battle), before);
    });
    assert!(inlined.get() > 200);
}

#[test]
fn watching_changes_nothing() {
    for_seeds(200, |generator| {
        let battle = generator.battle();
        let (matchup, recording) = (Matchup::new(&battle).unwrap(), Recording::of(&battle).unwrap());
        let (verdict, state) = matchup.play(battle.seed, &mut matchup.pricer().unwrap(), &mut Nobody).unwrap();
        let watched = recording.state(recording.last());
        assert_eq!(
            (Ok(verdict), state.squads, state.queues.map(|queue| queue.variables)),
            (recording.verdict.clone(), watched.squads, watched.queues.map(|queue| queue.variables))
        );
    });
}

#[test]
fn a_pricers_memory_changes_nothing() {
    let shared = std::cell::RefCell::new(crate::battle::Pricer::new(crate::formats::builtin::classic()).unwrap());
    for_seeds(200, |generator| {
        let matchup = Matchup::new(&generator.battle()).unwrap();
        assert_eq!(
            matchup.play(9, &mut shared.borrow_mut(), &mut Nobody),
            matchup.play(9, &mut matchup.pricer().unwrap(), &mut Nobody)
        );
    });
}

#[test]
fn an_unwatched_battle_allocates_nothing() {
    for_seeds(50, |generator| {
        let matchup = Matchup::new(&generator.battle()).unwrap();
        let mut pricer = matchup.pricer().unwrap();
        let allocations = allocation_counter::measure(|| assert!(matchup.play(1, &mut pricer, &mut Nobody).is_ok()));
        assert_eq!(allocations.count_total, 0);
    });
}
