//! What new games add: long attacks, pins, and auto-resolve for decided fights only.

use super::computer::play_out;
use super::*;
use crate::battle::{Flank, Report, Side};
use crate::formats::skirmish::{built_in_maps, draw_squads, league_squads, starting_squads};
use crate::skirmish::computer::Strength;

fn new_game(posts: [&str; 4]) -> Game {
    let mut game = game_under(Edition::Second, casters(), &OPEN, posts);
    game.players[Side::Red] = Player::Recruit;
    game
}

/// Blue's first squad stands in front of Red's first, and its second could walk to that one's side.
fn locked() -> Game {
    new_game(["c4 east", "d1 south", "d4 west", "g7 west"])
}

fn auto_resolve() -> SquadAction {
    SquadAction::Attack { squad: BLUE, target: RED, method: AttackMethod::AutoResolve }
}

fn offers_auto_resolve(game: &Game) -> bool {
    let forecasts = game.field.forecasts([BLUE, RED], Flank::Front, &Progress::default()).unwrap();
    forecasts.iter().any(|(method, _)| *method == AttackMethod::AutoResolve)
}

#[test]
fn an_attack_lasts_three_rounds_of_which_a_flank_takes_only_the_first() {
    for (cell, answers) in [("c4", 3), ("d3", 2), ("e4", 2)] {
        let mut game = new_game([&format!("{cell} north"), "a1 east", "d4 west", "g7 west"]);
        play(&mut game, [attack(BLUE, RED, "Wait")]);
        assert_eq!(game.field.squads[RED].army.start.variables, [("fired".to_owned(), answers)]);
        let replayed = Report::of(&reloaded(&game).attacks[0].battle).unwrap();
        assert_eq!(i64::from(replayed.blue.health["Otto"]), game.field.squads[BLUE].health(2));
    }
}

#[test]
fn a_squad_starts_with_the_command_that_is_named_for_defence_or_else_its_first() {
    assert_eq!(locked().field.squads[RED].army.command.as_deref(), Some("Fire"));
    let mut program = casters();
    program.routines[1].name = "Defend the hill".to_owned();
    let game = game_under(Edition::Second, program, &OPEN, ["c4 east", "a1 east", "d4 west", "g7 west"]);
    assert_eq!(game.field.squads[RED].army.command.as_deref(), Some("Defend the hill"));
}

#[test]
fn a_squad_in_front_of_an_enemy_moves_one_step_and_cannot_get_round_it() {
    let mut game = locked();
    assert_eq!([BLUE, BLUE_2, RED].map(|squad| game.field.pinned_by(squad)), [Some(RED), None, Some(BLUE)]);
    refused(&mut game, walk(BLUE, "d3 east"), "cannot get to d3 facing east while \"Test 3\" pins it");
    assert_eq!(SquadOptions::of(&game.field, BLUE).openings.len(), 1);
    assert_eq!(game.field.threats(BLUE, post("c4 east")), [(post("d4 west").cell, Flank::Front)]);
    play(&mut game, [walk(BLUE, "c3 north")]);
    assert_eq!(face_to_face().field.pinned_by(BLUE), None);
}

#[test]
fn a_flanked_squad_turns_to_its_attacker_and_lets_go_of_the_one_that_it_pinned() {
    let mut game = locked();
    play(&mut game, [walk(BLUE_2, "d3 south"), attack(BLUE_2, RED, "Wait")]);
    assert_eq!(game.field.squads[RED].post, post("d4 north"));
    assert_eq!([BLUE, BLUE_2].map(|squad| game.field.pinned_by(squad)), [None, Some(RED)]);
    play(&mut game, [attack(BLUE, RED, "Wait")]);
    assert_eq!(game.attacks[1].battle.from, Flank::Left);
}

/// Three archers that shoot whatever they see, or hold their fire.
fn archers(shoots: bool) -> Game {
    let tiles = if shoots { json!([{"act": {"who": {"all": "archer"}}}]) } else { json!(["pass"]) };
    let program = crate::testing::program("Ada captain c5, Robin archer c3, Wren archer c2", tiles);
    let mut game = game_under(Edition::Second, program, &OPEN, ["c4 east", "a1 east", "d4 west", "g7 west"]);
    game.players[Side::Red] = Player::Veteran;
    game
}

#[test]
fn auto_resolve_waits_until_the_fight_is_decided() {
    let mut game = archers(true);
    assert!(!offers_auto_resolve(&game));
    refused(&mut game, auto_resolve(), "cannot be auto-resolved until the attacker has");

    wear_down(&mut game, RED, 5);
    assert!(offers_auto_resolve(&game));
    play(&mut game, [auto_resolve()]);
    assert!(!game.field.squads[RED].stands());
}

#[test]
fn numbers_alone_do_not_decide_a_fight_that_the_programs_cannot_win() {
    let mut game = archers(false);
    wear_down(&mut game, RED, 5);
    game.field.squads[RED].army.start.turn = 1;
    assert!(!offers_auto_resolve(&game));
    refused(&mut game, auto_resolve(), "cannot be auto-resolved");
}

#[test]
fn auto_resolve_is_never_forced_on_a_human() {
    for attacker in [Player::Human, Player::Veteran] {
        let mut game = Game { players: [attacker, Player::Human], ..archers(true) };
        wear_down(&mut game, RED, 5);
        refused(&mut game, auto_resolve(), "never forced on a human");
    }
    let mut game = Game { players: [Player::Veteran, Player::Human], ..archers(false) };
    wear_down(&mut game, RED, 5);
    game.play_turn(Strength::veteran(Edition::Second), &Progress::default()).unwrap();
    assert!(game.attacks.iter().all(|attack| !attack.auto_resolved));
}

#[test]
fn the_editor_is_told_of_each_fight_in_reach_and_of_each_command_in_it() {
    let field = locked().field;
    let front = Encounter::Attack { enemy: RED, from: Flank::Front };
    assert_eq!(field.encounters_in_reach(BLUE), [front, Encounter::Defence { enemy: RED }]);
    assert_eq!(field.encounters_in_reach(BLUE_2)[0], Encounter::Attack { enemy: RED, from: Flank::Right });

    let progress = Progress::default();
    let prospects = field.prospects(&field.squads[BLUE], front, &progress).unwrap();
    let forecasts = field.forecasts([BLUE, RED], Flank::Front, &progress).unwrap();
    let as_forecasts: Vec<MethodForecast> = prospects.into_iter().map(|it| (it.method, Ok(it.forecast))).collect();
    assert_eq!(as_forecasts, forecasts);
}

#[test]
fn a_defence_is_forecast_against_the_enemys_best_command() {
    let mut field = locked().field;
    field.squads[RED].army.command = Some("Wait".to_owned());
    let prospects = field.prospects(&field.squads[BLUE], Encounter::Defence { enemy: RED }, &Progress::default());
    let waiting = &prospects.unwrap()[1];
    assert!(waiting.forecast.losses[Side::Blue].damage > 0.0);
    assert_ne!(waiting.battle.armies[Side::Red].command.as_deref(), Some("Wait"));
}

#[test]
fn each_computer_draws_different_squads_from_its_own_leagues() {
    for (player, leagues) in [(Player::Recruit, 2..=3), (Player::Veteran, 4..=5)] {
        let drawn = draw_squads(player, 4, 1, builtin::arena());
        let places =
            drawn.iter().map(|program| league_squads().iter().position(|squad| Arc::ptr_eq(&squad.program, program)));
        let places: std::collections::BTreeSet<usize> = places.flatten().collect();
        assert_eq!(places.len(), 4);
        assert!(places.iter().all(|&place| leagues.contains(&league_squads()[place].league)));
    }
}

#[test]
fn a_computer_draws_squads_that_can_play_under_the_games_rulebook() {
    for seed in 0..10 {
        let drawn = draw_squads(Player::Veteran, 4, seed, builtin::classic());
        assert_eq!(drawn.len(), 4);
        assert!(drawn.iter().all(|program| objections(program, builtin::classic()).is_empty()), "seed {seed}");
    }
}

#[test]
fn computers_finish_a_game_of_league_squads_and_the_same_after_a_save() {
    let teams = [1, 2].map(|seed| Team {
        player: Player::Recruit,
        programs: draw_squads(Player::Veteran, 2, seed, builtin::arena()),
    });
    let start = Game::new(Arc::clone(&built_in_maps()[0]), Arc::clone(builtin::arena()), Edition::Second, &teams, 1);
    let states = play_out(start.unwrap());
    assert!(states.last().unwrap().attacks.len() >= 2);
    for attack in &states.last().unwrap().attacks {
        assert!(attack.battle.armies.iter().all(|army| army.command.is_some()), "a program was left unused");
    }

    // Unlike `play_out`, a whole turn remembers its trials from one decision to the next.
    let mut resumed = reloaded(&states[states.len() / 3]);
    while let Some(strength) = resumed.computer_to_play() {
        resumed.play_turn(strength, &Progress::default()).unwrap();
    }
    assert_eq!(Some(&resumed), states.last());
}

#[test]
fn only_a_game_of_the_second_edition_needs_version_2() {
    let file = |game: &Game| serde_json::from_str::<serde_json::Value>(&formats::to_text(game, Links::Sealed)).unwrap();
    let first = file(&face_to_face());
    let second = file(&locked());
    assert_eq!((&first["version"], first.get("edition")), (&json!(1), None));
    assert_eq!((&second["version"], &second["edition"]), (&json!(2), &json!("second")));
    assert_eq!(reloaded(&locked()), locked());
}

#[test]
fn the_starting_squads_can_be_fielded_and_have_a_command_for_each_job() {
    assert_eq!(starting_squads().len(), *SQUADS_A_SIDE.end());
    for program in starting_squads() {
        assert_eq!(crate::program::check::problems(program, builtin::arena()), [], "{}", program.name);
        assert_eq!(objections(program, builtin::arena()), []);
        let commands: Vec<&str> = program.commands().map(|command| command.name.as_str()).collect();
        assert_eq!(commands, ["Attack", "Defend", "Flank"]);
    }
}

#[test]
fn the_stored_game_opens_whole_and_its_attacks_play_as_they_did() {
    let text = include_str!("../../../tests/fixtures/v2/game.json");
    let game: Game = formats::from_text(text, Links::Sealed).unwrap();
    assert_eq!((game.field.edition, &game.field.rulebook), (Edition::Second, builtin::arena()));
    assert_eq!(game.attacks.len(), 2);
    assert_eq!(reloaded(&game), game);
    for attack in &game.attacks {
        let replayed = Report::of(&attack.battle).unwrap();
        let left: [i64; 2] =
            [replayed.blue, replayed.red].map(|side| side.health.values().map(|&left| i64::from(left)).sum());
        assert_eq!(left, attack.health.each_ref().map(|health| health.iter().sum::<i64>()));
    }
}
