use super::*;
use crate::battle::{Ending, Flank, Report, Side, Winner};
use crate::program::{Letter, Rotation};
use crate::skirmish::field::Finish;

fn values(named: &[(String, i64)]) -> Vec<i64> {
    named.iter().map(|&(_, value)| value).collect()
}

#[test]
fn a_move_is_four_steps_of_which_woods_take_two() {
    let mut game = game_on(&[".T.....", "#~#....", ".......", "......."], ["a1 east", "a4 east", "g3 west", "g4 west"]);
    refused(&mut game, walk(BLUE, "e1 east"), "cannot get to e1");
    refused(&mut game, walk(BLUE, "a3 south"), "cannot get to a3");
    refused(&mut game, walk(BLUE, "d1 north"), "facing north");
    play(&mut game, [walk(BLUE, "d1 east"), walk(BLUE_2, "e4 east")]);
    refused(&mut game, walk(BLUE, "e1 east"), "has moved");
}

#[test]
fn friends_let_a_squad_through_and_enemies_do_not() {
    let mut game = game_on(&[".......", "#######", "#######", "#######"], ["a1 east", "b1 east", "d1 west", "g1 west"]);
    refused(&mut game, walk(BLUE, "b1 east"), "cannot get to");
    refused(&mut game, walk(BLUE, "e1 east"), "cannot get to");
    let path = game.field.reach(BLUE, 4).path(post("c1 east")).unwrap();
    assert_eq!(Vec::from_iter(path.iter().map(Cell::to_string)), ["a1", "b1", "c1"]);
}

#[test]
fn a_switch_of_formation_halves_the_move_and_forbids_the_attack() {
    let mut game = face_to_face();
    refused(&mut game, SquadAction::SwitchFormation { squad: BLUE, formation: Letter::A }, "no other formation A");
    play(&mut game, [SquadAction::SwitchFormation { squad: BLUE, formation: Letter::B }]);
    refused(&mut game, attack(BLUE, RED, "Fire"), "has switched formation");
    refused(&mut game, walk(BLUE, "c1 north"), "cannot get to");
    play(&mut game, [walk(BLUE, "d3 east")]);
    refused(&mut game, attack(BLUE, RED, "Fire"), "has had its turn");
    assert_eq!(game.field.squads[BLUE].formation(), Letter::B);
}

#[test]
fn a_turn_takes_the_place_of_the_move_and_leaves_the_grid_alone() {
    let mut game = face_to_face();
    play(&mut game, [SquadAction::Turn { squad: BLUE, rotation: Rotation::Left }]);
    let squad = &game.field.squads[BLUE];
    assert_eq!((squad.post, squad.army.start.turn), (post("c4 north"), 0));
    refused(&mut game, walk(BLUE, "c3 north"), "has moved");
    refused(&mut game, SquadAction::Turn { squad: BLUE, rotation: Rotation::Left }, "has moved");
    play(&mut game, [attack(BLUE, RED, "Wait")]);
    assert_eq!(game.field.squads[BLUE].post, post("c4 east"));
}

#[test]
fn where_the_attacker_stands_decides_the_flank() {
    let cases = [("c4", Flank::Front), ("d3", Flank::Right), ("e4", Flank::Rear), ("d5", Flank::Left)];
    for (cell, from) in cases {
        let mut game = game_on(&OPEN, [&format!("{cell} north"), "a1 east", "d4 west", "g7 west"]);
        play(&mut game, [attack(BLUE, RED, "Fire")]);
        assert_eq!((game.attacks[0].battle.from, game.attacks[0].battle.rounds), (from, 1));
        assert_eq!(game.field.squads[RED].post, post("d4 west"));
    }
}

#[test]
fn only_commands_attack_and_only_neighbouring_enemies_in_ones_own_turn() {
    let mut game = face_to_face();
    let methods: Vec<String> = game.field.squads[BLUE].methods().map(|method| method.to_string()).collect();
    assert_eq!(methods, ["Fire", "Wait", "Default attack", "Auto-resolve"]);
    refused(&mut game, attack(BLUE, RED, "Count"), "no command \"Count\"");
    refused(&mut game, SquadAction::SetDefence { squad: BLUE, command: Some("Count".into()) }, "no command");
    refused(&mut game, attack(BLUE, RED_2, "Fire"), "no enemy");
    refused(&mut game, attack(BLUE, BLUE_2, "Fire"), "no enemy");
    refused(&mut game, attack(BLUE, 9, "Fire"), "no such squad");
    refused(&mut game, attack(RED, BLUE, "Fire"), "it is Blue's turn");
}

#[test]
fn the_defence_answers_from_the_front_and_never_from_a_flank() {
    for (approach, fired) in [(None, 1), (Some(walk(BLUE, "d3 east")), 0)] {
        let mut game = face_to_face();
        let defence = SquadAction::SetDefence { squad: RED, command: Some("Fire".into()) };
        play(&mut game, [SquadAction::EndTurn, defence, SquadAction::EndTurn]);
        play(&mut game, approach.into_iter().chain([attack(BLUE, RED, "Wait")]));
        assert_eq!(values(&game.field.squads[RED].army.start.variables), [fired]);
        assert_eq!(game.attacks[0].damage_to(Side::Blue) > 0, fired == 1);
    }
}

#[test]
fn an_attack_carries_everything_over_and_mana_returns_by_one_a_turn() {
    let mut game = face_to_face();
    play(&mut game, [attack(BLUE, RED, "Fire")]);
    let blue = game.field.squads[BLUE].clone();
    assert_eq!((blue.formation(), blue.army.start.turn, blue.post.facing), (Letter::B, 1, Facing::East));
    assert_eq!((values(&blue.army.start.mana), values(&blue.army.start.variables)), (vec![0, 1, 0], vec![1]));

    play(&mut game, [SquadAction::EndTurn, SquadAction::EndTurn, attack(BLUE, RED, "Fire")]);
    let next = &game.attacks[1].battle.armies[Side::Blue];
    assert_eq!((next.formation, next.start.turn, values(&next.start.mana)), (Some(Letter::B), 1, vec![0, 2, 0]));
    assert_eq!(values(&next.start.health), game.attacks[0].health[Side::Blue]);
    assert_eq!(values(&game.field.squads[BLUE].army.start.variables), [2]);

    play(
        &mut game,
        [
            SquadAction::EndTurn,
            SquadAction::EndTurn,
            SquadAction::SwitchFormation { squad: BLUE, formation: Letter::B },
        ],
    );
    assert_eq!(game.field.squads[BLUE].army.start.turn, 0);
}

#[test]
fn a_recorded_attack_plays_again_as_it_went() {
    let mut game = face_to_face();
    play(&mut game, [attack(BLUE, RED, "Fire")]);
    let report = Report::of(&game.attacks[0].battle).unwrap();
    assert!(game.attacks[0].damage_to(Side::Red) > 0);
    assert_eq!(i64::from(report.red.health["Otto"]), game.field.squads[RED].health(2));
}

#[test]
fn a_squad_leaves_with_its_captain_and_the_last_side_standing_wins() {
    let mut game = game_on(&OPEN, ["c4 east", "f7 east", "d4 west", "g7 west"]);
    wear_down(&mut game, RED, 1);
    wear_down(&mut game, RED_2, 1);
    play(&mut game, [attack(BLUE, RED, "Fire")]);
    assert_eq!((game.field.squad_on(post("d4 west").cell), game.field.finish()), (None, None));
    assert_eq!(Vec::from_iter(game.attacks[0].killed(Side::Red)), ["Ada"]);
    play(&mut game, [attack(BLUE_2, RED_2, "Fire")]);
    assert_eq!(game.field.finish(), Some(Finish { winner: Winner::Blue, ending: Ending::Captain }));
    refused(&mut game, SquadAction::EndTurn, "the game is over");
}

#[test]
fn points_decide_at_the_turn_limit() {
    for (hurt, winner) in [(None, Winner::Draw), (Some(BLUE), Winner::Red), (Some(RED), Winner::Blue)] {
        let mut game = face_to_face();
        if let Some(squad) = hurt {
            wear_down(&mut game, squad, 40);
        }
        play(&mut game, vec![SquadAction::EndTurn; 9]);
        assert_eq!(game.field.finish(), None);
        play(&mut game, [SquadAction::EndTurn]);
        assert_eq!(game.field.finish(), Some(Finish { winner, ending: Ending::Points }));
    }
}

#[test]
fn auto_resolve_changes_health_and_nothing_else() {
    let mut game = face_to_face();
    wear_down(&mut game, RED, 1);
    play(&mut game, [SquadAction::Attack { squad: BLUE, target: RED, method: AttackMethod::AutoResolve }]);
    assert!(!game.field.squads[RED].stands());
    assert_eq!(values(&game.field.squads[BLUE].army.start.mana), [0, 3, 0]);
    assert_eq!(reloaded(&game).attacks[0].method(), AttackMethod::AutoResolve);
}

#[test]
fn a_forecast_tells_what_real_attacks_do_on_average() {
    let mut game = face_to_face();
    wear_down(&mut game, RED, 10);
    let forecasts = game.field.forecasts([BLUE, RED], Flank::Front, &Progress::default()).unwrap();
    let [fire, wait] = [0, 1].map(|choice| forecasts[choice].1.clone().unwrap().losses[Side::Red].clone());
    assert_eq!((wait.damage, wait.units_killed(), wait.usual_damage), (0.0, 0.0, [0, 0]));

    let routs = (0..400).filter(|&seed| {
        let mut game = Game { seed, ..game.clone() };
        play(&mut game, [attack(BLUE, RED, "Fire")]);
        !game.field.squads[RED].stands()
    });
    let share = routs.count() as f32 / 400.0;
    assert!((0.3..0.7).contains(&share) && (fire.rout - share).abs() < 0.1, "{share} against {}", fire.rout);
    assert_eq!((fire.usual_damage[1], fire.units_killed()), (10, fire.rout));
}

#[test]
fn an_edit_keeps_the_units_and_forgets_what_it_removes() {
    let mut game = face_to_face();
    let edit = |program: Program| SquadAction::Reprogram { squad: BLUE, program: Arc::new(program) };
    play(&mut game, [SquadAction::SetDefence { squad: BLUE, command: Some("Fire".into()) }, attack(BLUE, RED, "Fire")]);
    refused(&mut game, edit(casters()), "has had its turn");
    play(&mut game, [SquadAction::EndTurn, SquadAction::EndTurn]);

    let bare = |squad: &str, tiles| crate::testing::program(squad, tiles);
    refused(&mut game, edit(bare("Ada captain c5, Mab archer c3, Otto guard c1", json!([]))), "are fixed");
    let units = "Ada captain c5, Mab wizard c3, Otto guard c1";
    refused(&mut game, edit(bare(units, json!([act("Kay")]))), "no unit \"Kay\"");
    play(&mut game, [edit(bare(units, json!([act("Ada")])))]);
    let army = &game.field.squads[BLUE].army;
    assert_eq!((&army.command, army.formation, army.start.variables.len()), (&None, Some(Letter::A), 0));
    play(&mut game, [attack(BLUE, RED, "Main")]);
    assert_eq!(reloaded(&game), game);
}

#[test]
fn a_game_refuses_a_lone_squad_and_one_over_the_budget() {
    let Battlefield { map, rulebook, .. } = face_to_face().field;
    let start = |programs: Vec<Program>| {
        let team = Team { player: Player::Human, programs: programs.into_iter().map(Arc::new).collect() };
        Game::new(Arc::clone(&map), Arc::clone(&rulebook), Edition::First, &[team.clone(), team], 1)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(start(vec![casters()]), "Blue has 1 squad; this map takes from 2 to 2 a side");
    let squad = "Ada captain a5, A wizard a1, B wizard b1, C wizard c1, D wizard d1, E wizard e1";
    let dear = crate::testing::program(squad, json!([]));
    assert_eq!(start(vec![casters(), dear]), "Blue (\"Test\"): its cost of 25 is over the budget of 24");
}
