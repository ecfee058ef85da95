use serde_json::{Value, json};

use super::*;
use crate::battle::{Report, Winner};
use crate::formats::document::to_value;
use crate::formats::{Links, builtin, from_text};
use crate::testing::sample;

fn terms() -> ChallengeTerms {
    ChallengeTerms::new(builtin::classic(), 20).unwrap()
}

fn sent(stem: &str) -> SentProgram {
    terms().entering(&sample(stem)).unwrap()
}

fn seal(stem: &str) -> Seal {
    Seal { terms: terms(), program: sent(stem), salt: Hash256::parse(&"ab".repeat(32)).unwrap() }
}

fn settled(seal: &Seal, answer: &str) -> (Challenge, MatchRecord) {
    seal.settle(&seal.challenge().answered_with(sent(answer)).unwrap(), &Progress::default()).unwrap()
}

fn with_change(challenge: &Challenge, place: &str, value: Value) -> Challenge {
    let mut file = to_value(challenge, Links::Sealed);
    let old = file.pointer_mut(place).unwrap();
    assert_ne!(*old, value);
    *old = value;
    from_text(&file.to_string(), Links::Sealed).unwrap()
}

#[test]
fn the_first_code_differs_only_in_its_commitment_whatever_the_program() {
    let [one, again, other] = ["turtle", "turtle", "archer_line"].map(|stem| {
        let mut file = to_value(&Seal::new(terms(), sent(stem)).unwrap().challenge(), Links::Sealed);
        (file["commitment"].take(), file)
    });
    assert_ne!(one.0, again.0);
    assert_eq!(one.1, other.1);
}

#[test]
fn each_battle_of_a_match_replays_alone_and_the_colours_alternate() {
    let (result, record) = settled(&seal("turtle"), "archer_line");
    assert_eq!(result.verify(&Progress::default()).as_ref(), Ok(&record));
    for (index, &victor) in record.victors.iter().enumerate() {
        let battle = record.battle(index);
        let winner = match Report::of(&battle).unwrap().winner {
            Winner::Blue => battle.armies[0].program.name.as_str(),
            Winner::Red => &battle.armies[1].program.name,
            Winner::Draw => "",
        };
        assert_eq!(winner, ["Turtle", "Archer Line", ""][victor as usize]);
        assert_eq!(battle.armies[index % 2].program.name, "Turtle");
    }
}

#[test]
fn the_seeds_follow_from_the_salt_and_from_both_programs() {
    let salted = Seal { salt: Hash256::parse(&"cd".repeat(32)).unwrap(), ..seal("turtle") };
    let mut seeds = [
        settled(&seal("turtle"), "archer_line"),
        settled(&salted, "archer_line"),
        settled(&seal("ninja_screen"), "archer_line"),
        settled(&seal("turtle"), "ninja_screen"),
    ]
    .map(|(_, record)| record.seed(0));
    seeds.sort_unstable();
    assert!(seeds.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn whatever_is_changed_in_a_result_is_refused_with_the_reason() {
    let (result, _) = settled(&seal("turtle"), "archer_line");
    let other_hash = json!("00".repeat(32));
    let cases = [
        ("/result/program", sent("ninja_screen").json, "do not match the commitment"),
        ("/result/program/name", json!("Turtle 2"), "do not match the commitment"),
        ("/result/salt", other_hash.clone(), "do not match the commitment"),
        ("/terms/battles", json!(2), "do not match the commitment"),
        ("/result/wins/challenger", json!(21), "the score was changed"),
        ("/answer/program/name", json!("Other"), "the answerer's program"),
        ("/commitment", other_hash, "the commitment was changed"),
    ];
    for (place, value, reason) in cases {
        let refusal = with_change(&result, place, value).verify(&Progress::default()).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{place}: {refusal}");
    }
}

#[test]
fn an_answerer_can_change_neither_the_terms_nor_the_budget() {
    let seal = seal("turtle");
    let shortened = with_change(&seal.challenge(), "/terms/battles", json!(2));
    let refusal = seal.settle(&shortened.answered_with(sent("turtle")).unwrap(), &Progress::default()).unwrap_err();
    assert!(refusal.to_string().contains("the terms in this answer were changed"));

    let mut dear = sample("archer_line");
    for unit in &mut dear.units[1..] {
        unit.kind = "gold_knight".to_owned();
    }
    dear.routines.clear();
    let program = terms().entering(&dear).unwrap();
    assert!(seal.challenge().answered_with(program.clone()).unwrap_err().to_string().contains("over the budget"));
    let hash = ChallengeAnswer::hash_of(seal.challenge().commitment, &program);
    let by_hand = Challenge { answer: Some(ChallengeAnswer { program, hash }), ..seal.challenge() };
    assert!(seal.settle(&by_hand, &Progress::default()).unwrap_err().to_string().contains("over the budget"));
}

#[test]
fn a_program_is_hashed_as_it_was_sent_and_not_as_it_would_be_written() {
    let mut seal = seal("turtle");
    seal.program.json["units"][0]["kind"] = json!("Captain ");
    let (result, _) = settled(&seal, "archer_line");
    let reopened: Challenge = from_text(&crate::formats::to_text(&result, Links::Sealed), Links::Sealed).unwrap();
    assert!(reopened.verify(&Progress::default()).is_ok());
}
