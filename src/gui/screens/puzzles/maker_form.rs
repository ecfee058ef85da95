//! The fields of the dialog that makes a puzzle.

use egui::{Align, Layout, Ui, vec2};

use crate::battle::{Army, MAX_ROUNDS, Rolls};
use crate::gui::kit::icons;
use crate::gui::kit::widgets::{self, Choice, Picker};
use crate::gui::shell::Shell;
use crate::program::{MAX_TILES, Program};
use crate::puzzle::{Goal, MAX_HINTS, MAX_SCENARIOS, Puzzle, Scenario};

pub fn words(ui: &mut Ui, draft: &mut Puzzle) {
    widgets::heading(ui, "Words");
    widgets::labelled(ui, "Name", |ui| widgets::text_field(ui, "The puzzle's name", &mut draft.name));
    widgets::labelled(ui, "Brief", |ui| widgets::prose_field(ui, "A sentence or two for the player", &mut draft.brief));
    widgets::labelled(ui, "By", |ui| widgets::text_field(ui, "Your name, if you like", &mut draft.author));
    // A blank field at the end invites the next hint.
    if draft.hints.len() < MAX_HINTS {
        draft.hints.push(String::new());
    }
    for (hint, number) in draft.hints.iter_mut().zip(1..) {
        widgets::labelled(ui, if number == 1 { "Hints" } else { "" }, |ui| {
            widgets::prose_field(ui, &format!("Hint {number}"), hint)
        });
    }
    while draft.hints.last().is_some_and(String::is_empty) {
        draft.hints.pop();
    }
}

/// Gives the one that the player asks to edit.
pub fn scenarios(ui: &mut Ui, draft: &mut Puzzle, shell: &Shell) -> Option<usize> {
    let scenarios = &mut draft.scenarios;
    let mut removed = None;
    let mut edited = None;
    widgets::heading(ui, "Scenarios");
    let several = scenarios.len() > 1;
    for (index, scenario) in scenarios.iter_mut().enumerate() {
        let number = index + 1;
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
            if several && widgets::icon_button(ui, icons::TRASH, &format!("Remove scenario {number}")).clicked() {
                removed = Some(index);
            }
            if widgets::icon_button(ui, icons::PENCIL_SIMPLE, &format!("Edit scenario {number}")).clicked() {
                edited = Some(index);
            }
            scenario.from =
                Picker::keyword(ui, &format!("Scenario {number} from"), scenario.from).unwrap_or(scenario.from);
            widgets::muted(ui, "from the");
            widgets::text_field(ui, &format!("Name of scenario {number}"), &mut scenario.name);
        });
    }
    if let Some(index) = removed {
        draft.remove_scenario(index);
    } else if scenarios.len() < MAX_SCENARIOS {
        let added = Picker::new("Add a scenario", "Add a scenario").show(ui, || opponents(&scenarios[0], shell));
        if let Some(scenario) = added {
            draft.add_scenario(scenario);
        }
    }
    edited
}

pub fn goal(ui: &mut Ui, draft: &mut Puzzle) {
    let enemies: Vec<String> = draft.enemies().into_iter().map(str::to_owned).collect();
    let goal = &mut draft.goal;
    let squad = &draft.squad;
    widgets::heading(ui, "Goal");
    let is_captain = |unit: &str| squad.kind_of(unit, &draft.rulebook.rulebook).is_some_and(|kind| kind.captain);
    let friends: Vec<String> =
        squad.units.iter().map(|unit| unit.name.clone()).filter(|unit| !is_captain(unit)).collect();
    if let Some(added) = names(ui, "Defeat", &enemies, &mut goal.defeat) {
        goal.spare.retain(|name| *name != added);
    }
    if let Some(added) = names(ui, "Spare", &enemies, &mut goal.spare) {
        goal.defeat.retain(|name| *name != added);
    }
    names(ui, "Protect", &friends, &mut goal.protect);
    widgets::heading(ui, "Limits");
    widgets::labelled(ui, "Rounds", |ui| widgets::number_field(ui, "Most rounds", &mut goal.rounds, 1..=MAX_ROUNDS));
    limit(ui, "Beats", &mut goal.beats, Goal::MAX_BEATS);
    limit(ui, "Tiles", &mut goal.tiles, MAX_TILES as u32);
    let rolls = [(Rolls::Max, "Highest"), (Rolls::Min, "Lowest")];
    let chosen = widgets::labelled(ui, "Damage", |ui| widgets::segments(ui, draft.rolls, &rolls));
    draft.rolls = chosen.unwrap_or(draft.rolls);
    widgets::labelled(ui, "Squad", |ui| widgets::checkbox(ui, &mut draft.free_to_place, "Free to place"));
}

/// The Workshop's battle as it is now, `model`, and each program in the library on the terms of `model`.
fn opponents(model: &Scenario, shell: &Shell) -> Vec<Choice<Scenario>> {
    let workshop = shell.workbench.iter().map(|battle| Choice::new(Scenario::of(battle), "The Workshop's battle"));
    let library = shell.library();
    let programs = library.iter().filter_map(|entry| entry.program()).map(|program| {
        let red = Army::new(Program { rulebook: None, ..program.clone() });
        Choice::new(Scenario { name: program.name.clone(), red, ..model.clone() }, &program.name)
    });
    let copy = Choice::new(model.clone(), "A copy of the first, to edit");
    workshop.chain([copy]).chain(programs).collect()
}

/// A row of the names that are chosen, and a picker for more. Gives the one that was added.
fn names(ui: &mut Ui, verb: &str, all: &[String], chosen: &mut Vec<String>) -> Option<String> {
    widgets::labelled(ui, verb, |ui| {
        chosen.retain(|name| {
            let button = ui.button(format!("{}  {}", crate::words::clipped(name, 20), icons::X));
            widgets::describe(&button, &format!("Do not {} {name}", verb.to_lowercase()));
            !button.clicked()
        });
        let others =
            || all.iter().filter(|name| !chosen.contains(name)).map(|name| Choice::new(name.clone(), name)).collect();
        let added = Picker::new(verb, "Add").show(ui, others)?;
        chosen.push(added.clone());
        Some(added)
    })
}

fn limit(ui: &mut Ui, noun: &str, limit: &mut Option<u32>, most: u32) {
    widgets::labelled(ui, noun, |ui| {
        let mut is_on = limit.is_some();
        let response = widgets::checkbox(ui, &mut is_on, "At most");
        widgets::describe(&response, &format!("Limit the {}", noun.to_lowercase()));
        *limit = is_on.then(|| limit.unwrap_or(5));
        if let Some(value) = limit {
            widgets::number_field(ui, &format!("Most {}", noun.to_lowercase()), value, 1..=most);
        }
    });
}
