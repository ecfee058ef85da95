use super::*;

pub(super) fn field_of(stems: &[&str]) -> Field {
    Field::new("Test", stems.iter().map(|stem| Army::new(sample(stem))).collect(), builtin::classic().clone().into())
}

#[test]
fn a_score_is_wins_and_half_the_draws_over_both_colours() {
    let field = field_of(&["ninja_screen", "turtle"]);
    let player = Army::new(sample("spin_and_charge"));
    let score = field.score(&player, batch(3, 41, 3), &Progress::default()).unwrap();
    assert_eq!(score, field.score(&player, batch(3, 41, 1), &Progress::default()).unwrap());
    for (opponent, record) in score.opponents.iter().enumerate() {
        let as_blue = count(&field.battle(&player, opponent, Side::Blue, 0), batch(3, 21, 1));
        let as_red = count(&field.battle(&player, opponent, Side::Red, 0), batch(3, 20, 1));
        let wins = as_blue.won_by(Winner::Blue).battles + as_red.won_by(Winner::Red).battles;
        let draws = as_blue.won_by(Winner::Draw).battles + as_red.won_by(Winner::Draw).battles;
        assert_eq!(record.score(), (wins as f64 + draws as f64 / 2.0) / 41.0);
        assert_eq!(record.lost_seed, as_blue.won_by(Winner::Red).first.map(|index| 3 + index));
    }
}

#[test]
fn a_draw_is_half_a_win_and_beats_nobody() {
    let idle = Army::new(program("Ada captain c5", json!([])));
    let field = Field::new("Test", vec![idle.clone()], builtin::classic().clone().into());
    let score = field.score(&idle, batch(1, 10, 1), &Progress::default()).unwrap();
    assert_eq!((score.score(), score.beaten()), (0.5, 0));
}

#[test]
fn a_field_names_what_is_over_its_limits() {
    let player = Army::new(program("Ada captain c5, Robin archer c3", json!([act("Robin"), act("Ada")])));
    let excess = |budget, tile_allowance| Field { budget, tile_allowance, ..field_of(&["turtle"]) }.excess(&player);
    assert_eq!(excess(Some(3), Some(2)), None);
    assert_eq!(excess(Some(2), None).unwrap(), "its cost of 3 is over the budget of 2");
    assert_eq!(excess(None, Some(1)).unwrap(), "its 2 tiles are over the allowance of 1");
}

#[test]
fn a_watched_field_has_the_same_score_and_counts_the_players_tiles_in_both_colours() {
    let field = field_of(&["ninja_screen", "turtle"]);
    let progress = Progress::default();
    let [before, after] =
        ["archer_line", "spin_and_charge"].map(|stem| field.bouts(&Army::new(sample(stem)), &progress).unwrap());
    let study = FieldStudy::of(&after, Some(&before), batch(1, 40, 2), &progress).unwrap();
    assert_eq!(study.score, after.score(batch(1, 40, 1), &progress).unwrap());
    assert_eq!(study.change, FieldChange::between(&before, &after, batch(1, 40, 1), &progress).unwrap());
    assert_eq!(study.tiles.sites(Side::Blue)[0].plays, study.tiles.rounds());
    let gain = study.score.score() - study.change.before.score();
    assert!((study.change.total.gain() - gain).abs() < 1e-12 && gain != 0.0);
}
