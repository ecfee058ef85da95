use super::*;
use crate::battle::{Flank, Side};
use crate::chance::Dice;
use crate::formats::skirmish::built_in_maps;
use crate::skirmish::computer::{Strength, TrialMemory, choose};
use crate::skirmish::trials::random_action;
use crate::testing::{for_seeds, sample};

/// What must hold between any two actions, told apart from the rules' own checks.
fn assert_legal(before: &Battlefield, action: &SquadAction, after: &Battlefield) {
    for (index, (old, new)) in before.squads.iter().zip(&after.squads).enumerate() {
        let from = old.post.cell;
        let to = new.post.cell;
        let walked = (from.column - to.column).abs() + (from.row - to.row).abs();
        let acts = action.squad() == Some(index);
        assert!(!acts || old.side == before.to_play && old.stands());
        assert!(walked <= if acts { old.turn_state.steps_left().into() } else { 0 });
        assert_eq!(after.map.obstacle(to), None);
        assert!(!new.stands() || old.stands() && after.squad_on(to) == Some(index));
    }
    if let SquadAction::Attack { squad, target, .. } = *action {
        let attacker = &before.squads[squad];
        let defender = &before.squads[target];
        assert!(attacker.turn_state.may_attack() && attacker.side != defender.side);
        assert!(attacker.post.cell.facing_to(defender.post.cell).is_some());
    }
}

/// Plays to the end, and gives every state that the game was in.
pub fn play_out(mut game: Game) -> Vec<Game> {
    let mut states = vec![game.clone()];
    while let Some(strength) = game.computer_to_play() {
        let before = game.field.clone();
        let progress = Progress::default();
        let action = choose(&before, strength, &mut TrialMemory::default(), &progress).unwrap();
        assert!(progress.position().0 <= strength.simulations.into());
        game.play(&action).unwrap();
        assert_legal(&before, &action, &game.field);
        states.push(game.clone());
        assert!(states.len() < 2000, "the game does not end");
    }
    states
}

#[test]
fn computers_finish_legal_games_on_every_map_and_the_same_after_a_save() {
    for (map, seed) in built_in_maps().iter().zip(0..) {
        let mut players = [Player::Recruit; 2];
        players[seed as usize % 2] = Player::Veteran;
        let states = play_out(sample_game(map, 2, players, seed));
        let end = states.last().unwrap();
        assert!(end.field.finish().is_some() && end.attacks.len() >= 2, "{}", map.name);

        let between_move_and_attack =
            |game: &&Game| game.field.squads.iter().any(|squad| squad.turn_state == TurnState::Moved);
        let midway = states[..states.len() / 2].iter().rfind(between_move_and_attack).unwrap();
        assert_eq!(play_out(reloaded(midway)).last(), Some(end));
    }
}

#[test]
fn recruits_finish_a_game_of_four_squads_a_side() {
    let states = play_out(sample_game(&built_in_maps()[0], 4, [Player::Recruit; 2], 7));
    assert!(states.last().unwrap().field.finish().is_some());
}

#[test]
fn random_games_of_random_programs_stay_legal_and_can_be_saved_anywhere() {
    for_seeds(8, |generator| {
        let mut programs = std::iter::repeat_with(|| generator.program());
        let program = programs.find(|program| objections(program, builtin::classic()).is_empty()).unwrap();
        let mut game =
            game_of(program, &["...T", ".#..", "....", "..~."], ["a1 east", "a3 east", "d2 west", "d4 west"]);
        let mut dice = Dice::new(generator.pick(&[1, 2, 3, 4, 5, 6, 7, 8, 9]));
        while game.field.finish().is_none() {
            let before = game.field.clone();
            let action = random_action(&game.field, &mut dice);
            game.play(&action).unwrap();
            assert_legal(&before, &action, &game.field);
            if dice.percent(15) {
                assert_eq!(reloaded(&game), game);
            }
        }
        assert_eq!(reloaded(&game), game);
    });
}

#[test]
fn both_strengths_go_for_a_flank() {
    for strength in [Strength::recruit(Edition::First), Strength::veteran(Edition::First)] {
        let mut game =
            game_of(sample("archer_line"), &["..........."; 11], ["e6 east", "a1 east", "f6 west", "k11 west"]);
        game.play_turn(strength, &Progress::default()).unwrap();
        assert_ne!(game.attacks[0].battle.from, Flank::Front);
    }
}

#[test]
fn the_veteran_turns_its_front_to_the_only_way_in() {
    let corridor = ["..TT.....", "#########", "#########", "#########"];
    let mut game = game_of(sample("archer_line"), &corridor, ["b1 west", "a1 west", "g1 west", "i1 west"]);
    game.play_turn(Strength::veteran(Edition::First), &Progress::default()).unwrap();
    let field = &game.field;
    let open_to_red =
        |(_, squad): (usize, &MapSquad)| Vec::from_iter(field.openings(RED, &field.reach(RED, 4), squad.post));
    let open: Vec<Flank> = field.standing(Side::Blue).flat_map(open_to_red).map(|(_, from)| from).collect();
    assert_eq!(open, [Flank::Front]);
}

#[test]
fn the_computer_picks_a_command_that_works_and_a_defence() {
    let mut game = game_of(sample("archer_line"), &OPEN, ["a1 east", "a2 east", "g6 west", "g7 west"]);
    game.play_turn(Strength::veteran(Edition::First), &Progress::default()).unwrap();
    assert_eq!(game.field.squads[BLUE].army.command.as_deref(), Some("Volley"));

    let mut game = face_to_face();
    wear_down(&mut game, RED, 1);
    game.play_turn(Strength::recruit(Edition::First), &Progress::default()).unwrap();
    assert!(!game.field.squads[RED].stands());
}

#[test]
fn a_cancelled_turn_stops() {
    let mut game = face_to_face();
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(game.play_turn(Strength::veteran(Edition::First), &progress).unwrap_err().to_string(), "cancelled");
}
