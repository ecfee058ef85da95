//! The Arena, by clicks. Its leagues are made here, so that no test hangs on how strong the built-in ones are.

use crate::arena::tests::{archers, arena_army, easy_league, idler};
use crate::arena::{Career, League, Measure, Opponent, Venue};
use crate::battle::{Army, Side};
use crate::formats::{Document, Links};
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::{Screen, Tab};
use crate::testing::act;

/// It beats [`archers`].
fn bully() -> Army {
    let squad = "Rex captain c5, A archer b3, B archer c3, C archer d3, D guard c1, E guard b1, F guard d1";
    arena_army("Bully", squad, serde_json::json!([act("A shoot"), act("B shoot"), act("C shoot"), act("Rex")]))
}

fn test_leagues() -> [League; 2] {
    let opponents = vec![Opponent::new(idler("Drowsy")), Opponent::new(bully())];
    [easy_league(), League { name: "School".to_owned(), opponents, ..easy_league().limited_to(22, 6) }]
}

impl Rig {
    fn in_the_arena() -> Self {
        Self::new().with_test_leagues()
    }

    fn with_test_leagues(mut self) -> Self {
        let app = self.app_mut();
        app.shell.career = app.shell.home.career(&test_leagues()).0;
        app.shell.settings.less_motion = true;
        app.screens.arena.breeder.effort = 2;
        self.click("Arena tab");
        self
    }

    fn career(&self) -> &Career {
        &self.app().shell.career
    }

    /// Puts `player` into the Workshop, against the current league's first opponent.
    fn field(&mut self, player: &Army) {
        let battle = self.career().current().field.battle(player, 0, Side::Blue, 1);
        self.open(battle);
    }

    fn wait_to_see(&mut self, text: &str) {
        self.wait_until(|rig| rig.sees(text));
        self.settle();
    }

    fn win_the_first_league(&mut self) {
        self.field(&archers());
        self.wait_to_see("Collect your victory");
        self.click("Collect your victory");
        self.wait_to_see("Nursery is won");
    }
}

#[test]
fn a_newcomer_can_look_ahead_and_starts_a_squad() {
    let mut rig = Rig::in_the_arena();
    rig.assert_sees("Opponent Dozy: not fought");
    rig.click("School: Locked");
    rig.assert_sees("Win Nursery to enter.");
    assert_eq!(rig.career().current_venue(), Venue::League(0));
    rig.click("Nursery: 0 of 2 beaten");
    rig.click("Start a squad");
    assert_eq!(rig.app().tab, Tab::Workshop);
    assert_eq!(rig.blue(), crate::formats::arena::starter());
    assert_eq!(rig.app().screens.workshop.battle().program(Side::Red).name, "Dozy");
}

#[test]
fn a_win_in_the_workshop_is_celebrated_opens_the_next_league_and_survives_a_crash() {
    let mut rig = Rig::in_the_arena();
    rig.win_the_first_league();
    rig.assert_sees("School is open, with a budget of 22 and 6 tiles.");
    let mut rig = rig.crash_and_restart().with_test_leagues();
    assert_eq!(rig.career().current_venue(), Venue::League(1));
    rig.click("Nursery: Won");
    rig.click("Few tiles: Silver · 2 tiles");
    assert_eq!(rig.blue(), *archers().program);
}

#[test]
fn an_opponents_program_opens_once_it_is_beaten() {
    let mut rig = Rig::in_the_arena();
    rig.click("Read its program");
    assert_eq!(rig.app().tab, Tab::Arena);
    rig.win_the_first_league();
    rig.click("On to School");
    rig.wait_to_see("WHY YOU LOSE TO BULLY");
    assert!(rig.app().shell.is_secret(&bully().program) && !rig.app().shell.is_secret(&idler("Drowsy").program));
    rig.click("Work on Bully");
    rig.shortcut(Command::SwitchSide);
    rig.assert_sees("Beat Bully in its league to read its program.");
    let workshop = &rig.app().screens.workshop;
    assert_eq!(workshop.editor_view.editor.side(), Side::Blue);
    assert!(workshop.shareable().len() == 1 && !workshop.can(Command::SaveBattle));
    rig.click("Arena tab");
    rig.click("Opponent Drowsy*");
    rig.click("Read its program");
    assert_eq!(rig.app().screens.workshop.editor_view.editor.program().name, "Drowsy");
}

#[test]
fn a_cause_of_losing_opens_a_battle_against_that_opponent() {
    let mut rig = Rig::in_the_arena();
    rig.win_the_first_league();
    rig.click("On to School");
    rig.wait_to_see("Watch: ");
    rig.click_containing("Watch: ");
    let battle = rig.app().screens.workshop.battle();
    assert_eq!(battle.program(Side::Red).name, "Bully");
    assert_ne!(crate::battle::Report::of(battle).unwrap().winner, crate::battle::Winner::Blue);
}

#[test]
fn a_program_over_the_allowance_is_scored_but_wins_nothing() {
    let mut rig = Rig::in_the_arena();
    let orders = serde_json::json!([act("Robin shoot"), act("Tell shoot"), "pass", "pass", "pass"]);
    rig.field(&arena_army("Wordy", "Ada captain c5, Robin archer c3, Tell archer b3", orders));
    rig.click("Arena tab");
    rig.wait_to_see("This does not count: its 5 tiles are over the allowance of 4.");
    assert_eq!(rig.career().current().beaten(), 0);
    rig.click("Workshop tab");
    rig.wait_to_see("Forecast: This does not count: its 5 tiles");
}

#[test]
fn a_medal_says_so_if_the_coachs_edit_was_applied() {
    let mut rig = Rig::in_the_arena();
    rig.field(&arena_army("Shy", "Ada captain c5, Robin archer c3", serde_json::json!(["pass"])));
    rig.click("Odds tab");
    rig.pick("Battles", "1,000");
    rig.click("Coach");
    rig.wait_to_see("Show the edit for hint 1");
    assert!(!rig.sees("hint 2") && !rig.career().current().progress.coached);
    rig.click("Show the edit for hint 1");
    rig.click_containing("Apply: ");
    rig.click("Arena tab");
    rig.wait_to_see("Nursery is won");
    rig.assert_sees(" · coached");
    assert!(rig.career().at(Venue::League(0)).progress.best[&Measure::Score].coached);
}

#[test]
fn the_last_league_leads_to_a_challenger_that_is_kept() {
    let mut rig = Rig::in_the_arena();
    rig.app_mut().shell.career = Career::new(&[easy_league(), easy_league()]);
    rig.win_the_first_league();
    rig.click("On to Nursery");
    rig.wait_to_see("On to the ladder");
    rig.click("On to the ladder");
    rig.wait_to_see("Opponent Alder the Patient");
    let challenger = rig.career().ladder().challengers[0].clone();
    let rig = rig.crash_and_restart();
    assert_eq!(rig.career().ladder().challengers[0], challenger);
}

#[test]
fn the_daily_field_gives_a_line_and_a_code() {
    let mut rig = Rig::in_the_arena();
    rig.menu(Command::DailyField);
    rig.field(&archers());
    rig.click("Arena tab");
    rig.wait_to_see("Copy with the code");
    if rig.sees("Victory") {
        rig.click("Close");
    }
    rig.click("Copy with the code");
    assert!(rig.clipboard.starts_with("compgrid daily 2") && rig.clipboard.contains("■"), "{}", rig.clipboard);
    let Ok(Document::Program(shared)) = Document::parse(&rig.clipboard, Links::Sealed) else { panic!() };
    assert_eq!(*shared, *archers().program);
}

#[test]
fn a_league_is_made_from_any_programs_and_played_from_its_code() {
    let mut rig = Rig::in_the_arena();
    rig.win_the_first_league();
    rig.click("Stay for better medals");
    rig.click("Make a league");
    rig.click("The league's name");
    rig.type_text("Pub night");
    rig.click("Find a program");
    rig.type_text("Dozy");
    rig.click_containing("Enter Dozy");
    rig.click("Make the league");
    rig.wait_to_see("Pub night is won");
    rig.click("Go on");
    rig.click("Share this league");
    rig.click("Copy the code");

    let mut friend = Rig::new();
    friend.open(Document::parse(&rig.clipboard, Links::Sealed).unwrap());
    assert_eq!(friend.app().tab, Tab::Arena);
    friend.assert_sees("Pub night: 0 of 1 beaten");
    friend.assert_sees("Opponent Dozy: not fought");
}

#[test]
fn progress_that_the_disk_refuses_is_written_later_and_a_damaged_file_costs_no_other() {
    let mut rig = Rig::in_the_arena();
    let folder = rig.home().join("arena");
    std::fs::write(&folder, "").unwrap();
    rig.win_the_first_league();
    rig.assert_sees("Your progress cannot be saved yet");
    std::fs::remove_file(&folder).unwrap();
    rig.pass_seconds(3.0);
    std::fs::write(folder.join("league-2.json"), "{\"format\": ").unwrap();

    let rig = rig.crash_and_restart();
    rig.assert_sees("It is kept as");
    assert!(rig.career().at(Venue::League(0)).progress.is_won());
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn a_shipped_opponent_wins_nothing_for_the_player() {
    let mut rig = Rig::in_the_arena();
    rig.field(&bully());
    rig.click("Arena tab");
    rig.assert_sees("Start a squad");
    let result = crate::arena::tests::result_of(&easy_league(), &bully());
    assert!(result.is_won());
    crate::gui::parts::standings::record(&result, &mut rig.app_mut().shell);
    assert_eq!(rig.career().current().beaten(), 0);
}
