use super::*;
use crate::challenge::{Challenge, ChallengeTerms};
use crate::jobs::Progress;

fn sealed_in(home: &Home) -> Challenge {
    home.challenges().seal(ChallengeTerms::new(builtin::classic(), 4).unwrap(), &sample("turtle")).unwrap()
}

#[test]
fn only_the_answerer_can_tell_that_a_sound_result_holds_another_program() {
    let [(_a, challenger, _), (_b, friend, _), (_c, onlooker, _)] = [(); 3].map(|()| empty_library());
    let progress = Progress::default();
    let challenge = sealed_in(&challenger);
    let honest = friend.challenges().answer(&challenge, &sample("archer_line")).unwrap();
    let forged = |program: Program| {
        let answer = challenge.answered_with(challenge.terms.entering(&program).unwrap()).unwrap();
        challenger.challenges().settle(&answer, &progress).unwrap().challenge
    };

    let result = challenger.challenges().settle(&honest, &progress).unwrap();
    assert_eq!(result.warning, None);
    assert_eq!(friend.challenges().verify(&result.challenge, &progress).unwrap().warning, None);

    let weakened = forged(Program { routines: Vec::new(), ..sample("archer_line") });
    assert_eq!(onlooker.challenges().verify(&weakened, &progress).unwrap().warning, None);
    let refusal = friend.challenges().verify(&weakened, &progress).unwrap_err();
    assert!(refusal.to_string().contains("this is not the \"Archer Line\" that you answered with"));

    let swapped = friend.challenges().verify(&forged(sample("ninja_screen")), &progress).unwrap();
    assert!(swapped.warning.unwrap().starts_with("This is not your match"));
}

#[test]
fn a_second_answer_is_settled_with_a_warning_and_the_list_shows_each_match_once() {
    let (_folder, home, mut library) = empty_library();
    let folder = home.challenges();
    let challenge = sealed_in(&home);
    assert_eq!(folder.list(), std::slice::from_ref(&challenge));
    let settle = |stem: &str| folder.settle(&folder.answer(&challenge, &sample(stem)).unwrap(), &Progress::default());
    assert_eq!(settle("archer_line").unwrap().warning, None);
    assert_eq!(settle("archer_line").unwrap().warning, None);
    assert!(settle("ninja_screen").unwrap().warning.unwrap().contains("another answer"));
    assert_eq!(folder.list().iter().map(Challenge::stage).collect::<Vec<_>>(), ["result", "result"]);
    assert!(!library.refresh(), "a seal must not lie in the library");
}
