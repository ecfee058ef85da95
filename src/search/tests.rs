use super::*;
use crate::battle::Matchup;
use crate::formats::builtin;
use crate::odds::Field;
use crate::program::{TileKind, check, walk};

fn arena() -> LinkedRulebook {
    builtin::arena().clone().into()
}

fn idle_opponent() -> Army {
    Army::new(crate::testing::program("Rex captain a5, Gil guard a1", serde_json::json!([])))
}

#[test]
fn every_design_is_a_legal_program_of_its_style() {
    let (rulebook, opponents) = (arena(), [idle_opponent()]);
    let mut sorts = std::collections::BTreeSet::new();
    for style in [Style::Straight, Style::Branching] {
        let search = Search::new(&rulebook, &opponents, style, 0);
        let mut dice = Dice::new(3);
        for _ in 0..12 {
            let mut design = Mutator::new(&search, &mut dice).random_design().unwrap();
            for _ in 0..40 {
                design = Mutator::new(&search, &mut dice).changed(&design);
                let program = design.program("Test", &rulebook);
                if program.tiles().count() > search.most_tiles {
                    break;
                }
                let errors: Vec<_> =
                    check::check(&program, &rulebook.rulebook).into_iter().filter(|found| found.is_error()).collect();
                assert_eq!(errors, []);
                assert_eq!(program.over_budget(&rulebook.rulebook), None);
                let looks = walk(&program.routines[0].tiles).any(|tile| matches!(tile.kind, TileKind::If(_)));
                assert!(style == Style::Branching || !looks);
                sorts.extend(program.tiles().map(|(_, tile)| tile.kind.sort()));
            }
        }
    }
    assert_eq!(sorts.len(), 9, "{sorts:?}");
}

#[test]
fn a_search_improves_on_its_start_and_repeats_itself() {
    let rulebook = arena();
    let nobody = [idle_opponent()];
    let rival = Search::new(&rulebook, &nobody, Style::Straight, 0).run(2, &Progress::default()).unwrap();
    let opponents = [Army::new(rival.program("Rival", &rulebook))];
    let found =
        |effort| Search::new(&rulebook, &opponents, Style::Straight, effort).run(1, &Progress::default()).unwrap();
    let field = Field::new("", opponents.to_vec(), rulebook.clone());
    let wins = |design: &Design| {
        let matchup =
            Matchup::new(&field.battle(&Army::new(design.program("Own", &rulebook)), 0, crate::battle::Side::Blue, 0))
                .unwrap();
        let mut pricer = matchup.pricer().unwrap();
        let winner = |seed| matchup.play(seed, &mut pricer, &mut crate::battle::Nobody).unwrap().0.winner;
        (0..200).map(winner).filter(|&winner| winner == crate::battle::Winner::Blue).count()
    };
    assert!(wins(&found(30)) > wins(&found(0)) + 10);
    assert_eq!(found(5), found(5));
}

#[test]
fn a_cancelled_search_stops() {
    let (rulebook, opponents, progress) = (arena(), [idle_opponent()], Progress::default());
    progress.cancel();
    assert!(Search::new(&rulebook, &opponents, Style::Straight, u32::MAX).run(1, &progress).is_err());
}
