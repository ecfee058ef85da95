use super::*;
use crate::battle::{Flank, Side};

fn cell(text: &str) -> Cell {
    Cell::parse(text).unwrap()
}

#[test]
fn a_click_on_an_enemy_aims_at_its_weakest_side_unless_the_pointer_leans() {
    let game = face_to_face();
    let options = SquadOptions::of(&game.field, BLUE);
    let aimed_from = |lean: Option<Facing>| match options.intent(cell("d4"), lean) {
        Intent::Aim(opening) => opening.from,
        other => panic!("{other:?}"),
    };
    assert_eq!((aimed_from(None), aimed_from(Some(Facing::West))), (Flank::Rear, Flank::Front));
    assert_eq!(options.intent(cell("g7"), None), Intent::Select(Some(RED_2)));
    assert_eq!(options.intent(cell("g1"), None), Intent::Select(None));
    assert_eq!(options.intent(cell("b3"), Some(Facing::North)), Intent::Move(post("b3 north")));
}

#[test]
fn every_opening_gives_actions_that_attack_from_its_side() {
    let start = face_to_face();
    let options = SquadOptions::of(&start.field, BLUE);
    assert_eq!(options.openings.len(), 4);
    for &opening in &options.openings {
        let mut game = start.clone();
        play(&mut game, options.attack_actions(opening, AttackMethod::DefaultAttack));
        assert_eq!(game.attacks[0].battle.from, opening.from);
    }
}

#[test]
fn rocks_cover_a_squads_flanks() {
    let game = game_on(&[".......", "#######", "#######", "#######"], ["b1 east", "a1 east", "e1 west", "g1 west"]);
    assert_eq!(game.field.threats(BLUE, post("b1 east")), [(cell("c1"), Flank::Front)]);
    assert_eq!(game.field.threats(BLUE, post("b1 west")), [(cell("c1"), Flank::Rear)]);
}

#[test]
fn a_squad_can_act_until_it_has_no_move_and_no_target_left() {
    let mut game = face_to_face();
    assert_eq!((game.field.next_to_act(None), game.field.next_to_act(Some(BLUE))), (Some(BLUE), Some(BLUE_2)));
    play(&mut game, [walk(BLUE_2, "b1 east"), walk(BLUE, "d3 east")]);
    assert_eq!([BLUE, BLUE_2, RED].map(|squad| game.field.can_act(squad)), [true, false, false]);
    play(&mut game, [attack(BLUE, RED, "Fire")]);
    assert_eq!(game.field.next_to_act(None), None);
    assert_eq!(game.damage_dealt_by(BLUE), game.attacks[0].damage_to(Side::Red));
    assert_eq!(game.rematch(&game.teams(), 1).unwrap(), face_to_face());
}

#[test]
fn cancelled_forecasts_stop() {
    let progress = Progress::default();
    progress.cancel();
    let refusal = face_to_face().field.forecasts([BLUE, RED], Flank::Front, &progress).unwrap_err();
    assert_eq!(refusal.to_string(), "cancelled");
}
