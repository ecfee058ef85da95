//! Games that the first release saved go on exactly as they did in it, the computer's play included.

use super::*;
use crate::formats::skirmish::built_in_maps;

/// The last turn, the attacks, those of them that were auto-resolved, and each squad's square and health.
fn ending_of(mut game: Game) -> String {
    while let Some(strength) = game.computer_to_play() {
        game.play_turn(strength, &Progress::default()).unwrap();
    }
    let auto_resolved = game.attacks.iter().filter(|attack| attack.auto_resolved).count();
    let mut ending =
        format!("turn {}, {} attacks, {auto_resolved} auto-resolved:", game.field.turn, game.attacks.len());
    for squad in &game.field.squads {
        ending += &format!(" {} {}", squad.post.cell, squad.total_health().left);
    }
    ending
}

#[test]
fn the_stored_game_ends_as_it_did() {
    let stored: Game = formats::from_text(include_str!("../../../tests/fixtures/v1/game.json"), Links::Sealed).unwrap();
    assert_eq!(
        ending_of(Game { players: [Player::Recruit, Player::Veteran], ..stored }),
        "turn 13, 3 attacks, 0 auto-resolved: c3 92 d3 66 d4 92 e3 89"
    );
}

#[test]
fn a_game_of_the_samples_ends_as_it_did() {
    let players = [Player::Veteran, Player::Recruit];
    let game = sample_game(&built_in_maps()[0], 2, players, 3);
    assert_eq!(ending_of(game), "turn 10, 20 attacks, 2 auto-resolved: h4 0 g5 25 g4 73 g6 0");
}
