//! The rules in brief.

use egui::{Color32, Label, RichText, Ui};

use crate::gui::kit::widgets::heading;
use crate::gui::kit::{icons, theme};
use crate::skirmish::Edition;

pub fn primer(ui: &mut Ui, edition: Edition) {
    let theme = theme::of(ui);
    heading(ui, "How to play");
    let moving = "Each squad moves up to 4 steps, then attacks a neighbour with one of its commands.";
    point(ui, icons::FOOTPRINTS, theme.teal, moving);
    match edition {
        Edition::First => {
            point(ui, icons::SWORD, theme.gold, "Strike from the side or the rear, and the enemy cannot answer.")
        }
        Edition::Second => {
            let rounds = edition.rounds();
            let attacking =
                format!("An attack lasts {rounds} rounds. From the side or the rear, the first goes unanswered.");
            point(ui, icons::SWORD, theme.gold, &attacking);
            let pinning = "A squad pins the enemy that it faces, which then moves only 1 step. Pin with one squad, and flank with another.";
            point(ui, icons::PUSH_PIN, theme.purple, pinning);
            let editing =
                "The better program wins the fight. Edit a squad before it acts, and watch the forecast change.";
            point(ui, icons::PENCIL_SIMPLE, theme.teal, editing);
        }
    }
    let covering = "This marks a flank of yours that an enemy can reach. Cover it with rocks, water and friends.";
    point(ui, icons::WARNING, theme.bad, covering);
    let winning = "The gold bar is the captain's health. A squad falls with its captain; the last side standing wins.";
    point(ui, icons::CROWN, theme.gold, winning);
}

fn point(ui: &mut Ui, icon: &str, colour: Color32, text: &str) {
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icon).size(16.0).color(colour));
        ui.add(Label::new(text).wrap());
    });
}
