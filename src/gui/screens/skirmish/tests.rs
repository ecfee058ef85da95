use std::sync::Arc;

use egui::{Key, vec2};

use crate::battle::{Army, Battle, Flank, Side};
use crate::damage::Patch;
use crate::formats::builtin;
use crate::formats::skirmish::built_in_maps;
use crate::gui::app::rig::Rig;
use crate::gui::kit::command::Command;
use crate::gui::shell::screen::Tab;
use crate::program::Program;
use crate::skirmish::{AttackMethod, Cell, Edition, Game, Player, Team};

/// Two humans on Standing Stones. Blue's first squad on a4 can get at Red's first, on d4.
fn close_quarters() -> Game {
    let team = |stems: [&str; 2]| Team {
        player: Player::Human,
        programs: stems.map(|stem| Arc::new(crate::testing::sample(stem))).into(),
    };
    let teams = [team(["spin_and_charge", "turtle"]), team(["ninja_screen", "archer_line"])];
    let mut game =
        Game::new(Arc::clone(&built_in_maps()[0]), Arc::clone(builtin::classic()), Edition::First, &teams, 1).unwrap();
    game.field.squads[2].post.cell = Cell::parse("c4").unwrap();
    game
}

fn playing(game: Game) -> Rig {
    let mut rig = Rig::new();
    rig.open(game);
    rig
}

fn game(rig: &Rig) -> &Game {
    rig.app().screens.skirmish.game.as_ref().unwrap().1.game()
}

#[test]
fn a_game_is_set_up_with_a_map_players_and_squads() {
    let mut rig = Rig::new();
    rig.shortcut(Command::ShowSkirmish);
    rig.click("Map: Wolf Pass");
    rig.pick("Red's player", "Veteran");
    rig.pick("Blue: Add a squad", "Wolves");
    rig.click("Remove Red's squad 1");
    rig.click("Start the game");
    let field = &game(&rig).field;
    assert_eq!((field.map.name.as_str(), game(&rig).players), ("Wolf Pass", [Player::Human, Player::Veteran]));
    assert_eq!(Side::BOTH.map(|side| field.standing(side).count()), [4, 2]);
    rig.assert_sees("a4: Wolves (Blue), facing east");
}

#[test]
fn the_setup_follows_the_library_and_refuses_a_squad_over_the_budget() {
    let mut rig = Rig::new();
    let save = |rig: &mut Rig, squad: &str| {
        let shell = &mut rig.app_mut().shell;
        std::fs::create_dir_all(shell.home.library()).unwrap();
        let program = crate::testing::program(squad, serde_json::json!([]));
        crate::library::save(&program, &shell.home.library().join("mine.json")).unwrap();
        shell.rescan_library();
        rig.settle();
    };
    save(&mut rig, "Ada captain a5");
    rig.shortcut(Command::ShowSkirmish);
    rig.click("Blue's squad 1: Lancers");
    rig.enter("Test");
    save(
        &mut rig,
        "Ada captain a5, A gold_knight a1, B gold_knight b1, C wizard c1, D wizard d1, E archer e1, F archer e2, G knight a2",
    );
    rig.assert_sees("its cost of 26 is over the budget of 24");
    rig.click("Start the game");
    assert!(rig.app().screens.skirmish.game.is_none());
}

#[test]
fn the_workshops_program_is_fielded_unsaved_and_its_rulebook_is_offered() {
    let mut rig = Rig::new();
    let programs =
        [crate::testing::program("Zed captain c5", serde_json::json!(["pass"])), crate::testing::sample("turtle")];
    rig.open(Battle::new(programs.map(Army::new), Arc::clone(builtin::classic()).into()));
    rig.shortcut(Command::ShowSkirmish);
    assert!(!rig.sees("was written for"));
    rig.click("Field the Workshop's program for Blue");
    rig.assert_sees("was written for");
    rig.click("Play under its rulebook");
    assert!(!rig.sees("was written for"));
    rig.click("Start the game");
    let field = &game(&rig).field;
    assert_eq!(field.squads[0].program().units[0].name, "Zed");
    assert_eq!((&field.rulebook, field.edition), (builtin::classic(), Edition::Second));
}

#[test]
fn the_editor_forecasts_each_fight_in_reach_and_follows_the_edits() {
    let mut start = close_quarters();
    start.field.edition = Edition::Second;
    let mut rig = playing(start);
    rig.click(Command::EditProgram.title());
    rig.wait_until(|rig| rig.sees("Attacking Ninja Screen from the left: Deals"));
    assert!(!rig.sees("Your edits"));

    let editor_view = &mut rig.app_mut().screens.skirmish.session_mut().unwrap().editing.as_mut().unwrap().editor_view;
    let mut program = editor_view.battle().program(Side::Blue).clone();
    program.routines[0].tiles.clear();
    editor_view.revise("Edit", program);
    rig.wait_until(|rig| rig.sees("from the left: Deals 0") && rig.sees("Your edits make it worse"));
}

#[test]
fn moves_are_undone_until_an_attack_is_made() {
    let mut rig = playing(close_quarters());
    rig.click("a6: Turtle*");
    rig.click_at(rig.rect("b7: grass").center_bottom() - vec2(0.0, 4.0));
    rig.assert_sees("b7: Turtle (Blue), facing south");
    rig.click("Face east");
    rig.assert_sees("b7: Turtle (Blue), facing east");
    rig.shortcut(Command::Undo);
    assert_eq!(*game(&rig), close_quarters());
    rig.shortcut(Command::Redo);

    rig.click("a4: Spin and Charge*");
    rig.click("b4: grass");
    rig.wait_until(|rig| rig.sees("Attack: Opening"));
    rig.click("Attack: Opening");
    rig.wait_until(|rig| rig.sees("Skip"));
    rig.click("Skip");
    let after = game(&rig).clone();
    rig.shortcut(Command::Undo);
    assert_eq!((game(&rig), after.attacks.len()), (&after, 1));
}

#[test]
fn every_command_has_a_forecast_and_the_attack_can_be_stepped_and_debugged() {
    let mut rig = playing(close_quarters());
    rig.click("c4: Ninja Screen*");
    rig.wait_until(|rig| rig.sees("Attack: Opening"));
    let labels = rig.labels();
    let offered: Vec<&str> = labels.iter().filter_map(|label| label.strip_prefix("Attack: ")).collect();
    assert_eq!(offered, ["Opening", "Hold the line", "Default attack", "Auto-resolve"]);
    assert_eq!(labels.iter().filter(|label| label.starts_with("Kills their captain: ")).count(), 4);
    assert_eq!(*game(&rig), close_quarters());

    rig.click("Attack: Hold the line");
    rig.wait_until(|rig| rig.sees("Skip"));
    let attack = game(&rig).attacks[0].clone();
    assert_eq!((attack.battle.from, attack.method()), (Flank::Left, AttackMethod::Command("Hold the line".into())));
    rig.shortcut(Command::ToEnd);
    rig.assert_sees(&format!("Ninja Screen took {} damage", attack.damage_to(Side::Red)));
    rig.shortcut(Command::StepBack);
    rig.assert_sees("Skip");
    rig.press(Key::Escape);

    rig.click("Turn 1: Spin and Charge attacks Ninja Screen from the left*");
    rig.click("Open in the Workshop");
    assert_eq!((rig.app().tab, rig.app().screens.workshop.battle()), (Tab::Workshop, &attack.battle));
}

#[test]
fn the_keyboard_alone_moves_and_attacks() {
    let mut rig = playing(close_quarters());
    rig.press(Key::ArrowRight);
    rig.press(Key::Enter);
    rig.assert_sees("b4: Spin and Charge");
    rig.wait_until(|rig| rig.sees("Attack: Opening"));
    rig.press(Key::Enter);
    rig.wait_until(|rig| !game(rig).attacks.is_empty());
    assert_eq!(game(&rig).attacks[0].method(), AttackMethod::Command("Opening".into()));
}

#[test]
fn two_players_turn_switch_formation_and_set_a_defence() {
    let mut rig = playing(close_quarters());
    rig.click("Switch to formation B");
    rig.click("e4: woods");
    rig.click("a6: Turtle*");
    rig.shortcut(Command::TurnLeft);
    rig.click("End turn");
    rig.assert_sees("Red to play");
    rig.pick("Defence: Default attack", "Ambush");
    let squads = &game(&rig).field.squads;
    assert_eq!((squads[0].formation().to_string(), squads[0].post.cell.to_string()), ("B".into(), "a4".into()));
    assert_eq!(
        (squads[1].post.facing.to_string(), squads[2].army.command.as_deref()),
        ("north".into(), Some("Ambush"))
    );
}

#[test]
fn computers_play_the_same_game_in_the_window_as_without_it() {
    let mut start = Game { players: [Player::Recruit; 2], ..close_quarters() };
    start.field.turn = start.field.map.turns;
    let mut unseen = start.clone();
    while let Some(strength) = unseen.computer_to_play() {
        unseen.play_turn(strength, &Default::default()).unwrap();
    }
    let mut rig = playing(start);
    rig.click("Watch");
    rig.wait_until(|rig| game(rig).field.finish().is_some() && rig.sees("Play again"));
    assert!(*game(&rig) == unseen && !unseen.attacks.is_empty());
}

#[test]
fn whoever_beats_the_recruit_is_offered_the_veteran_and_keeps_their_programs() {
    let mut start = Game { players: [Player::Human, Player::Recruit], ..close_quarters() };
    for squad in &mut start.field.squads[2..] {
        let captain = squad.captain();
        squad.army.start.health[captain].1 = 0;
    }
    let mut rig = playing(start.clone());
    rig.click("Open Turtle in the Workshop");
    assert_eq!(rig.app().screens.workshop.battle().program(Side::Blue).name, "Turtle");
    rig.shortcut(Command::ShowSkirmish);
    rig.click("Face the Veteran");
    let [own, theirs] = game(&rig).teams();
    assert_eq!(own, start.teams()[Side::Blue]);
    assert_eq!((theirs.player, theirs.programs.len(), game(&rig).field.finish()), (Player::Veteran, 2, None));
}

#[test]
fn a_program_is_edited_between_turns_and_a_broken_edit_stays_a_draft() {
    let mut rig = playing(close_quarters());
    let edit = |rig: &mut Rig, change: fn(&mut Program)| {
        rig.click(Command::EditProgram.title());
        let editor_view =
            &mut rig.app_mut().screens.skirmish.session_mut().unwrap().editing.as_mut().unwrap().editor_view;
        let mut program = editor_view.battle().program(Side::Blue).clone();
        change(&mut program);
        editor_view.revise("Edit", program);
        rig.settle();
        rig.click("Back to the map");
    };
    edit(&mut rig, |program| program.routines[2].name = "Sight".into());
    rig.assert_sees("It has unfinished edits");
    assert_eq!(game(&rig).field.squads[0].program(), close_quarters().field.squads[0].program());

    edit(&mut rig, |program| {
        assert_eq!(std::mem::replace(&mut program.routines[2].name, "Aim".into()), "Sight");
        program.routines[0].name = "Gambit".into();
    });
    assert_eq!(game(&rig).field.squads[0].draft, None);
    rig.click("c4: Ninja Screen*");
    rig.wait_until(|rig| rig.sees("Attack: Gambit"));
}

#[test]
fn a_saved_game_is_resumed_from_the_setup() {
    let mut rig = playing(close_quarters());
    rig.click("b3: grass");
    rig.shortcut(Command::Save);
    rig.press(Key::Enter);
    let mut later = rig.second_window();
    later.shortcut(Command::ShowSkirmish);
    later.click("Skirmish at Standing Stones");
    assert_eq!(game(&later), game(&rig));
}

#[test]
fn a_patch_that_fails_stops_attacks_and_the_computer_but_not_the_game() {
    let source = "local Script = setmetatable({}, {__index = Base})\nScript.__index = Script\n\
        function Script:getDefense(info) error('no blows today') end\nreturn Script";
    let mut start = Game { players: [Player::Human, Player::Recruit], ..close_quarters() };
    let patch = Patch { name: "truce.lua".into(), source: source.into(), path: None, disabled: false };
    Arc::make_mut(&mut start.field.rulebook).patches.push(patch);
    let mut rig = playing(start.clone());
    rig.click("c4: Ninja Screen*");
    rig.wait_until(|rig| rig.sees("no blows today"));
    rig.click("Attack: Opening");
    assert_eq!(*game(&rig), start);

    rig.click("End turn");
    rig.wait_until(|rig| rig.sees("The computer cannot play"));
    rig.click("End turn");
    rig.assert_sees("Turn 2 of 15");
}

#[test]
fn a_game_comes_back_after_a_crash() {
    let mut rig = playing(close_quarters());
    rig.click("b3: grass");
    let moved = game(&rig).clone();
    assert_ne!(moved, close_quarters());
    rig.pass_seconds(6.0);
    assert_eq!(*game(&rig.crash_and_restart()), moved);
}

#[test]
fn an_opened_map_leads_to_the_setup_and_keeps_the_game() {
    let mut rig = playing(close_quarters());
    rig.click("b3: grass");
    let ford = include_str!("../../../../tests/fixtures/v1/map.json");
    rig.open(crate::formats::Document::parse(ford, crate::formats::Links::Sealed).unwrap());
    rig.assert_sees("Map: Ford");
    assert!(!rig.sees("Blue's squad 3"));
    rig.click("Back to the game");
    rig.assert_sees("b3: Spin and Charge");
}
