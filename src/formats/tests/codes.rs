use super::*;
use crate::program::Program;

#[test]
fn every_samples_code_fits_a_chat_message_and_survives_one() {
    for (stem, program) in builtin::samples() {
        let code = code(stem);
        let wrapped = |gap: &str| {
            code.as_bytes().chunks(41).map(|piece| str::from_utf8(piece).unwrap()).collect::<Vec<_>>().join(gap)
        };
        assert!(code.len() <= 2000);
        for chat in [
            format!("try CG1.codes like this: \"{code}\"have fun {{ok}}"),
            format!("```\n{}\n```\nneat?", wrapped("\r\n  ")),
            format!("> {}", wrapped("\n> ")),
        ] {
            assert_eq!(read(chat.as_bytes()), Ok(Program::clone(program).into()), "{chat}");
        }
    }
}

#[test]
fn a_cut_off_or_altered_code_says_so() {
    let code = code("turtle");
    for place in 4..code.len() {
        assert!(refusal(&code[..place]).contains("cut off"));
        let other = if &code[place..=place] == "A" { "B" } else { "A" };
        assert!(refusal(&format!("{}{other}{}", &code[..place], &code[place + 1..])).contains("altered"));
    }
    assert!(refusal(&code.replace("CG1.", "CG2.")).contains("from a newer compgrid"));
}

#[test]
fn a_code_carries_a_custom_rulebook_and_two_that_disagree_need_the_battles() {
    let custom = |budget: i32| Program {
        rulebook: Some(
            std::sync::Arc::new(crate::rulebook::Rulebook { budget: Some(budget), ..(**builtin::classic()).clone() })
                .into(),
        ),
        ..sample("turtle")
    };
    assert_eq!(
        from_text::<Program>(&share_code(&custom(30).into()).unwrap(), Links::Sealed).unwrap().own_rulebook().budget,
        Some(30)
    );
    let armies = |other: Program| [custom(30), other].map(crate::battle::Army::new);
    assert_eq!(battle_between(armies(sample("turtle")), None).unwrap().rules().budget, Some(30));
    assert!(battle_between(armies(custom(31)), None).unwrap_err().to_string().contains("bring different rulebooks"));
    assert!(battle_between(armies(custom(31)), Some(builtin::classic().clone().into())).is_ok());
}
