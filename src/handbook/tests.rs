use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::*;
use crate::battle::Side;
use crate::debugger::{Narrator, Recording};
use crate::formats::builtin;
use crate::program::{SensorSort, Tally, TileSort, UnitNumber};
use crate::rulebook::{Does, Kind};
use crate::testing::{act, duel, program, with_rules};
use crate::words::Keyword;

fn article(rulebook: &Rulebook, topic: &str) -> Article {
    articles(rulebook).into_iter().find(|article| article.topic == topic).unwrap_or_else(|| panic!("no {topic}"))
}

#[test]
fn the_rules_page_is_the_handbook() {
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write("docs/rules.md", manual::markdown()).unwrap();
    }
    let page = std::fs::read_to_string("docs/rules.md").unwrap().replace('\r', "");
    assert!(page == manual::markdown(), "run UPDATE_SNAPSHOTS=1 cargo test handbook");
}

#[test]
fn every_action_tile_sensor_and_number_has_an_article_with_an_example() {
    fn topics<K: Keyword>(group: &str) -> Vec<String> {
        K::ALL.iter().map(|keyword| format!("{group}/{}", keyword.word())).collect()
    }
    let all = [
        topics::<Does>("action"),
        topics::<TileSort>("tile"),
        topics::<SensorSort>("sensor"),
        topics::<Tally>("number"),
        topics::<UnitNumber>("number"),
    ];
    for topic in all.concat() {
        let article = article(builtin::classic(), &topic);
        assert!(article.example.is_some() && article.plain_text().len() > 20, "{topic}");
    }
}

#[test]
fn titles_and_topics_are_unique_and_every_link_leads_to_one() {
    let articles = articles(builtin::arena());
    let topics: HashSet<&str> = articles.iter().map(|article| article.topic.as_str()).collect();
    let titles: HashSet<&str> = articles.iter().map(|article| article.title.as_str()).collect();
    assert_eq!([topics.len(), titles.len()], [articles.len(); 2]);
    for block in articles.iter().flat_map(|article| &article.blocks) {
        let text = match block {
            Block::Paragraph(text) => text.clone(),
            Block::List { items, .. } => items.join(" "),
            Block::Table(_) | Block::InForce(_) => continue,
        };
        for span in spans(&text) {
            assert!(!span.text.contains(['*', '[', '`']), "{text}");
            assert!(!matches!(span.style, SpanStyle::Link(topic) if !topics.contains(topic)), "{text}");
        }
    }
}

#[test]
fn every_example_shows_its_rule_under_each_built_in_rulebook_that_has_it() {
    let unshown = |rulebook: &Arc<Rulebook>| -> Vec<String> {
        let fails =
            |article: &Article| article.example.as_ref().is_some_and(|example| example.play_under(rulebook).is_err());
        articles(rulebook).into_iter().filter(fails).map(|article| article.topic).collect()
    };
    assert_eq!(unshown(builtin::arena()), [""; 0]);
    assert_eq!(unshown(builtin::classic()), ["beats", "drift", "exposed", "number/beats_left", "number/drift"]);
}

#[test]
fn numbers_and_examples_come_from_the_rulebook_in_force() {
    let mut rulebook = Rulebook::clone(builtin::classic());
    rulebook.beats = Some(7);
    rulebook.kinds[1].actions[0].damage = Some([50, 77]);
    let rulebook = Arc::new(rulebook);
    assert!(article(&rulebook, "beats").plain_text().contains("A round ends after 7 beats."));
    let rush = article(&rulebook, "action/rush");
    assert!(rush.plain_text().contains("Knight: rush (range 3, 50–77)."));
    assert_eq!(rush.example.unwrap().play(&rulebook).unwrap().recording.battle().rules(), &rulebook);

    let drift = article(&rulebook, "drift").example.unwrap().play(&rulebook).unwrap();
    assert_eq!(drift.recording.battle().rules(), builtin::arena());
}

#[test]
fn a_rulebook_with_kinds_of_its_own_has_an_article_and_an_example_for_each() {
    let named = |name: &str, captain: bool| Kind { name: name.to_owned(), captain, ..Kind::recruit() };
    let rulebook = Arc::new(Rulebook { kinds: vec![named("queen", true), named("ant", false)], ..Rulebook::default() });
    for kind in ["queen", "ant"] {
        let played = article(&rulebook, &format!("kind/{kind}")).example.unwrap().play(&rulebook).unwrap();
        assert_eq!(played.recording.battle().program(Side::Blue).units[0].kind, kind);
    }
    assert!(article(&rulebook, "action/heal").plain_text().contains("No kind has this action."));
}

#[test]
fn a_search_puts_titles_first_and_reads_the_rulebook_too() {
    let articles = articles(builtin::classic());
    let titles = |query: &str| -> Vec<&str> {
        search(&articles, query).into_iter().map(|index| articles[index].title.as_str()).collect()
    };
    assert_eq!(titles("DRIFT")[..2], ["Drift", "Drift number"]);
    assert_eq!(titles("carries kill")[0], "Rush");
    assert!(titles("fireball").contains(&"Wizard"));
    assert_eq!(titles("zeppelin"), [""; 0]);
}

#[test]
fn a_moment_leads_to_the_rules_that_were_at_work() {
    let guarded = json!({"if": {"test": {"sees": {"unit": "Robin"}}, "then": [act("Robin")]}});
    let blue = program(
        "Ada captain a5, Mab wizard c4, Robin archer c5",
        json!([act("Mab gust"), guarded, act("Mab"), "pass"]),
    );
    let battle = with_rules(duel(blue, program("Rex captain c2", json!([]))), |rules| {
        rules.exposed = 50;
        rules.beats = Some(3);
    });
    let recording = Recording::of(&battle).unwrap();
    let narrator = Narrator::new(&recording);
    let topics: Vec<String> =
        (0..=recording.last()).map(|moment| topics_at(&recording, &narrator, moment, Side::Blue).join(" ")).collect();
    assert_eq!(
        topics,
        ["round", "action/shove", "sensor/sees tile/if", "action/shoot exposed", "outcome", "beats", "winning"]
    );
    assert!(topics.join(" ").split(' ').all(|topic| title_of_topic(topic).is_some()));
}
