//! The board's places and scenes, checked against what the engine does.

use egui::{Rect, pos2, vec2};
use serde_json::json;

use super::effects::EffectShape;
use super::*;
use crate::battle::{Event, facing_lane};
use crate::debugger::Recording;
use crate::testing::{act, duel, for_seeds, program};

#[test]
fn lanes_that_face_each_other_are_level_and_both_grids_fit_at_every_drift() {
    let room = Rect::from_min_size(pos2(10.0, 20.0), vec2(370.0, 190.0));
    for drift in -2..=2 {
        let geometry = BoardGeometry::within(room, drift.into(), 2);
        for side in Side::BOTH {
            assert!(room.contains_rect(geometry.grid(side)));
            for square in Square::all() {
                assert_eq!(geometry.square_at(side, geometry.square(side, square).center()), Some(square));
                assert_eq!(geometry.square(side, square).y_range(), geometry.lane(side, square.lane()));
                assert_eq!(
                    geometry.lane(side, square.lane()),
                    geometry.lane(side.other(), facing_lane(square.lane(), drift))
                );
            }
        }
    }
}

#[test]
fn a_lone_blow_lands_on_the_target_that_was_lit_for_it() {
    let checked = std::cell::Cell::new(0);
    for_seeds(40, |generator| {
        let battle = generator.arena_battle();
        let Ok(recording) = Recording::of(&battle) else { return };
        for moment in recording.beats() {
            let events = recording.events(moment);
            let Some(start) = events.iter().position(|event| matches!(event, Event::Began { .. })) else { continue };
            let Event::Began { side, unit, action, toward, .. } = events[start] else { continue };
            let Some(Event::Struck { strike, .. }) = events.get(start + 1) else { continue };
            let scene = Scene::preview(&recording, moment, side);
            let own = &battle.program(side).units[usize::from(unit)];
            let kind = battle.rules().kind(&own.kind).unwrap();
            let lit = targets(&scene, scene.piece(side, unit.into()).unwrap(), &own.name, kind);
            let hit = scene.piece(side.other(), strike.target.into()).unwrap().at;
            let action = &kind.actions[usize::from(action)];
            let is_the_order = |order: &crate::program::Order| {
                let is_aimed_so = !action.does.shoots() || order.toward.unwrap_or_default() == toward;
                is_aimed_so && *order.action.as_ref().unwrap_or(&kind.actions[0].name) == action.name
            };
            assert!(lit.iter().any(|target| target.at == hit && target.orders.iter().any(is_the_order)));
            checked.set(checked.get() + i32::from(scene.drift != 0.0));
        }
    });
    assert!(checked.get() > 10);
}

fn a_captains_fall() -> Recording {
    let mut battle = duel(
        program("Ada captain a5, Gwen gold_knight c1", json!([act("Gwen")])),
        program("Rex captain c1", json!([])),
    );
    battle.rolls = crate::battle::Rolls::Max;
    Recording::of(&battle).unwrap()
}

#[test]
fn a_captains_fall_takes_its_time_and_leaves_a_still_board() {
    let recording = a_captains_fall();
    let beat = recording.beats().next().unwrap();
    assert!(pace(&recording, beat) > 3.0 * pace(&recording, 0));
    let rex = |time: f32| Scene::at(&recording, beat, time).piece(Side::Red, 0).unwrap().clone();
    assert_eq!((rex(0.4).health.now, rex(0.4).movement.fallen), (40, 0.0));
    assert!(rex(0.55).movement.flash > 0.5 && Scene::at(&recording, beat, 0.55).shake().length() > 0.05);

    let end = Scene::at(&recording, beat, 1.0);
    assert_eq!((rex(1.0).movement.fallen, end.shake().length()), (1.0, 0.0));
    assert!(
        end.effects
            .iter()
            .any(|effect| matches!(effect.shape, EffectShape::Hit(hit) if hit.kills_captain && hit.damage == 40))
    );
}

#[test]
fn the_result_card_says_who_won_how_and_by_whom() {
    let card = ResultCard::of(&a_captains_fall()).unwrap();
    assert_eq!(card.words(), "Blue wins. Red's captain fell in round 1. Best: Gwen, 40 damage, 1 kill");
}

#[test]
fn a_runner_strikes_each_enemy_as_it_reaches_them() {
    let blue = program("Ada captain a5, Gwen gold_knight c1", json!([act("Gwen")]));
    let recording = Recording::of(&duel(blue, program("Sly thief c1, Rex captain c5", json!([])))).unwrap();
    let scene = Scene::at(&recording, recording.beats().next().unwrap(), 0.4);
    let [sly, rex] = [0, 1].map(|unit| scene.piece(Side::Red, unit).unwrap());
    assert!(scene.piece(Side::Blue, 1).unwrap().at.x > sly.at.x);
    assert_eq!((sly.health.now, rex.health.now), (0, 40));
}
