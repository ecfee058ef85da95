use std::fs;

use egui::{Key, Modifiers};

use super::*;
use crate::damage::{NativeBonus, Patch};
use crate::formats::Stored;
use crate::gui::app::rig::Rig;
use crate::gui::shell::screen::Tab;
use crate::library;
use crate::rulebook::{Does, Kind};

const QUARTER_MORE: &str = "return {getLuckFactor = function() return 0.25 end}";

fn on_the_tab() -> Rig {
    let mut rig = Rig::new();
    rig.open(Rulebook::clone(builtin::classic()));
    rig
}

fn rules(rig: &Rig) -> &Rulebook {
    rig.app().screens.rulebook.rulebook()
}

fn set(rig: &mut Rig, field: &str, value: &str) {
    rig.click(field);
    rig.press_with(Modifiers::COMMAND, Key::A);
    rig.enter(value);
}

fn await_sight(rig: &mut Rig, text: &str) {
    rig.wait_until(|rig| rig.sees(text));
}

fn with_patches(sources: &[(&str, &str)]) -> Rig {
    let patch = |&(name, source): &(&str, &str)| Patch::in_place(name, source);
    let mut rig = Rig::new();
    rig.open(Rulebook { patches: sources.iter().map(patch).collect(), ..Rulebook::clone(builtin::classic()) });
    rig.click("Patches");
    rig
}

#[test]
fn a_figure_is_one_undo_step_however_it_is_changed() {
    let mut rig = on_the_tab();
    rig.click("Gold knight");
    set(&mut rig, "Attack", "28");
    rig.assert_sees("Attack 28 over defence 8: +100%");
    let field = rig.rect("Health").center();
    rig.drag(field, field + egui::vec2(200.0, 0.0));
    assert!(rules(&rig).kinds[3].health > 40);
    rig.shortcut(Command::Undo);
    assert_eq!((rules(&rig).kinds[3].attack, rules(&rig).kinds[3].health), (28, 26));
    rig.shortcut(Command::Undo);
    assert_eq!(rules(&rig), &**builtin::classic());
    rig.shortcut(Command::Redo);
    assert_eq!(rules(&rig).kinds[3].attack, 28);
}

#[test]
fn a_kind_is_added_copied_and_equipped() {
    let mut rig = on_the_tab();
    rig.click("New kind");
    rig.enter("troll");
    rig.pick("Icon: automatic", "axe");
    rig.click("Remove step");
    rig.pick("What rush does", "blast");
    rig.pick("Bonuses: Add a bonus", "Hatred");
    rig.pick("Against: captain", "ninja");
    set(&mut rig, "Value of Hatred", "75");
    set(&mut rig, "Level in auto-resolve", "9");
    rig.click("Copy this kind");
    rig.enter("knight");
    let [.., troll, copy] = rules(&rig).kinds.as_slice() else { panic!() };
    assert_eq!((troll.name.as_str(), copy.name.as_str(), copy.icon.as_deref()), ("troll", "knight 2", Some("axe")));
    assert_eq!((copy.actions.len(), copy.actions[0].does, copy.actions[0].range), (1, Does::Blast, None));
    let bonus = &copy.bonuses[0];
    assert_eq!(
        (bonus.kind.name(), bonus.subtype.as_deref(), bonus.value),
        (NativeBonus::Hate.to_string().as_str(), Some("ninja"), 75)
    );
    assert_eq!(copy.profile.map(|profile| profile.level), Some(9));
    assert_eq!(rules(&rig).faults(), []);
    rig.click("Derive it again");
    assert_eq!(rules(&rig).kinds[12].profile, None);
}

#[test]
fn the_last_kind_can_be_deleted_and_brought_back() {
    let mut rig = Rig::new();
    let lonely = Rulebook { kinds: vec![Kind::recruit()], ..Rulebook::default() };
    rig.open(lonely.clone());
    rig.shortcut(Command::Delete);
    rig.shortcut(Command::Delete);
    rig.assert_sees("Give a kind an action that strikes");
    rig.shortcut(Command::Undo);
    assert_eq!(rules(&rig), &lonely);
}

#[test]
fn a_problem_shows_at_once_and_keeps_the_rulebook_out_of_the_workshop() {
    let mut rig = on_the_tab();
    set(&mut rig, "Min damage of javelin", "30");
    rig.click("General rules");
    rig.click("Use in the Workshop");
    assert_eq!(rig.app().tab, Tab::Rulebook);
    rig.click("Captain: action \"javelin\": minimum damage 30 is above maximum damage 11");
    set(&mut rig, "Max damage of javelin", "31");
    rig.click("Use in the Workshop");
    assert_eq!(rig.app().tab, Tab::Workshop);
    assert_eq!(rig.app().screens.workshop.battle().rules().kinds[0].actions[0].damage, Some([30, 31]));
}

#[test]
fn the_lab_follows_its_stacks_its_blow_and_the_constants() {
    let mut rig = on_the_tab();
    rig.pick("Attacker: gold knight", "archer");
    rig.pick("Defender: captain", "knight");
    set(&mut rig, "Attackers in the stack", "10");
    set(&mut rig, "Defenders in the stack", "4");
    rig.click("Lucky");
    rig.click("Long range");
    for figure in
        ["Base: 40 – 140", "Lucky blow: +100%", "Long range: −50%", "Kills: 1 – 4", "Before defence: 80 – 280"]
    {
        rig.assert_sees(figure);
    }
    rig.click("Ninja");
    rig.click("Try it in the lab");
    rig.click("General rules");
    set(&mut rig, "Each point of attack over", "12.5");
    assert_eq!(rules(&rig).constants.attack_per_point, 0.125);
    rig.assert_sees("Attack 10 over defence 7: +37.5%");
}

#[test]
fn patches_are_reordered_and_switched() {
    let flat = "return {getLuckFactor = function() return 0.65 end}";
    let double = "return {getLuckFactor = function(...) return 2 * Base.getLuckFactor(...) end}";
    let mut rig = with_patches(&[("flat", flat), ("double", double)]);
    await_sight(&mut rig, "Lucky blow: +130%");
    rig.click("Move double up");
    await_sight(&mut rig, "Damage with patches: 26 – 106");
    rig.assert_sees("Damage without patches: 17 – 71");
    rig.click("Without patches");
    assert!(!rig.sees("Lucky blow"));
    rig.click("Switch flat");
    await_sight(&mut rig, "Damage with patches: 17 – 71");
    let patches: Vec<_> = rules(&rig).patches.iter().map(|patch| (patch.name.as_str(), patch.disabled)).collect();
    assert_eq!(patches, [("double", false), ("flat", true)]);
}

#[test]
fn an_example_works_once_a_kind_has_its_bonus() {
    let mut rig = with_patches(&[]);
    rig.pick("Examples: Add an example", "giant_slayer");
    await_sight(&mut rig, "No kind has GIANT_SLAYER yet");
    rig.pick("GIANT_SLAYER: Give it to", "ninja");
    rig.pick("Attacker: gold knight", "ninja");
    await_sight(&mut rig, "Giant slayer: +50%");
}

#[test]
fn an_endless_patch_is_named_and_mended_in_place() {
    let mut rig = with_patches(&[]);
    rig.click("New patch");
    await_sight(&mut rig, "Momentum: +25%");
    for (source, sight) in [
        ("return {getAttack = function()\nwhile true do end end}", "Patch \"my_patch\", line 2: it ran too long"),
        (QUARTER_MORE, "Lucky blow: +25%"),
    ] {
        rig.click("The patch's source");
        rig.press_with(Modifiers::COMMAND, Key::A);
        rig.paste(source);
        await_sight(&mut rig, sight);
    }
    rig.wait_until(|rig| !rig.sees("ran too long"));
}

#[test]
fn a_patch_in_a_file_reloads_and_is_saved_as_its_path() {
    let mut rig = with_patches(&[]);
    let file = rig.home().join("more.lua");
    set(&mut rig, "Or the path of a .lua file", &file.to_string_lossy());
    rig.assert_sees("there is no file");
    fs::write(&file, QUARTER_MORE).unwrap();
    set(&mut rig, "Or the path of a .lua file", &file.to_string_lossy());
    await_sight(&mut rig, "Lucky blow: +25%");
    rig.click("Save");
    rig.enter("mine");
    let saved = rig.home().join("library/mine.json");
    assert!(fs::read_to_string(&saved).unwrap().contains("\"../more.lua\""));

    fs::write(&file, QUARTER_MORE.replace("0.25", "0.5")).unwrap();
    await_sight(&mut rig, "Lucky blow: +50%");
    assert_eq!(&library::load::<Rulebook>(&saved).unwrap(), rules(&rig));
    assert!(!rig.app().shell.is_unsaved(&rig.app().screens.rulebook.documents()[0].snapshot()));

    fs::remove_file(&file).unwrap();
    await_sight(&mut rig, "cannot be read");
    rig.click("Edit a copy here");
    rig.click("Move it to a file");
    assert!(fs::read_to_string(rig.home().join("library/more_copy.lua")).unwrap().contains("0.5"));
    assert_eq!(rules(&rig).patches[0].name, "more_copy.lua");
}

#[test]
fn a_saved_patch_reaches_the_workshop_while_that_is_open() {
    let mut rig = Rig::new();
    let file = rig.home().join("more.lua");
    fs::write(&file, QUARTER_MORE).unwrap();
    rig.open(Rulebook { patches: vec![library::read_patch(&file).unwrap()], ..Rulebook::clone(builtin::classic()) });
    rig.menu(Command::UseRulebook);
    fs::write(&file, "return {getAttack = function()\nwhile true do end end}").unwrap();
    await_sight(&mut rig, "\"more.lua\", line 2: it ran too long");
    assert_eq!(rig.app().tab, Tab::Workshop);
    fs::write(&file, QUARTER_MORE).unwrap();
    rig.wait_until(|rig| !rig.sees("ran too long"));
}

#[test]
fn unsaved_rules_survive_a_crash() {
    let mut rig = on_the_tab();
    set(&mut rig, "Min damage of javelin", "77");
    rig.pass_seconds(1.2);
    assert_eq!(rules(&rig.crash_and_restart()).kinds[0].actions[0].damage, Some([77, 11]));
}

#[test]
fn the_arena_rules_are_switched_on_and_reach_the_lab() {
    let mut rig = on_the_tab();
    rig.click("General rules");
    for switch in ["Beat limit", "Kind limit", "Exposed units", "2 lanes"] {
        rig.click(switch);
    }
    set(&mut rig, "Beat limit value", "6");
    set(&mut rig, "Exposed units value", "75");
    let now = rules(&rig);
    assert_eq!((now.beats, now.kind_limit, now.drift, now.exposed), (Some(6), Some(3), 2, 75));
    rig.click("Exposed target");
    rig.assert_sees("Exposed: +75%");
    rig.click("Exposed units");
    assert!(!rig.sees("Exposed: +75%"));
}

#[test]
fn starting_from_a_built_in_rulebook_keeps_the_patches_and_can_be_undone() {
    let mut rig = with_patches(&[("more", QUARTER_MORE)]);
    let before = rules(&rig).clone();
    rig.click("General rules");
    rig.click("Start from arena-1");
    assert_eq!(rules(&rig), &Rulebook { patches: before.patches.clone(), ..Rulebook::clone(builtin::arena()) });
    rig.shortcut(Command::Undo);
    assert_eq!(rules(&rig), &before);
}

#[test]
fn the_reference_writes_into_the_patch_as_one_undo_step_each() {
    let mut rig = with_patches(&[]);
    rig.click("Reference");
    rig.click("Insert getBaseDamage (Steps)");
    let with_step = rules(&rig).patches[0].source.clone();
    assert!(with_step.contains("return Base.getBaseDamage(self, info)\nend\n\nreturn Script"));
    rig.type_text(" * ");
    rig.click("Search the reference");
    rig.type_text("squares attacker");
    rig.click("Insert chargeDistance (Fields of info)");
    assert!(rules(&rig).patches[0].source.contains("(self, info) * info.chargeDistance\nend"));
    await_sight(&mut rig, "gave one number, where two belong");
}

#[test]
fn a_warning_leads_to_its_patch_and_keeps_nothing_out_of_the_workshop() {
    let slip = "return {getLuckFacter = function() return 1 end}";
    let mut rig = with_patches(&[("same name", QUARTER_MORE), ("same name", slip)]);
    await_sight(&mut rig, "overrides no step");
    rig.shortcut(Command::NextProblem);
    assert_eq!(rig.app().screens.rulebook.page, RulebookPage::Patches(1));
    rig.assert_sees("did you mean \"getLuckFactor\"?");
    rig.click("Use in the Workshop");
    assert_eq!(rig.app().tab, Tab::Workshop);
}
