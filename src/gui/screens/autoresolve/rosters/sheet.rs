//! The pages for a soldier and for the setting.

use egui::{Align, Align2, Layout, Sense, Slider, Ui, vec2};

use super::class_choices;
use super::form::RosterForm;
use crate::autoresolve::{MAX_COMBATANTS, Role, Roster, Soldier, WeaponType};
use crate::battle::Side;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Picker, figure, heading, labelled, muted, paint, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::transport::command_buttons;
use crate::gui::screens::autoresolve::combatants::Combatants;
use crate::gui::screens::autoresolve::look;
use crate::words::Keyword;

const LINE_COMMANDS: [(Command, &str); 4] = [
    (Command::MoveEarlier, icons::ARROW_FAT_UP),
    (Command::MoveLater, icons::ARROW_FAT_DOWN),
    (Command::Duplicate, icons::COPY),
    (Command::Delete, icons::TRASH),
];

fn portrait(ui: &mut Ui, icon: &str, side: Side) {
    let theme = theme::of(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(56.0, 56.0), Sense::hover());
    ui.painter().rect_filled(rect, theme::PANEL_RADIUS, theme.tint(theme.side(side), 0.16));
    paint::icon(ui.painter(), rect.center(), icon, 34.0, theme.side(side));
    ui.add_space(4.0);
}

/// Gives the command for this line that was clicked.
pub fn identity(
    ui: &mut Ui,
    soldier: &mut Soldier,
    side: Side,
    form: &mut RosterForm,
    can: impl Fn(Command) -> bool,
) -> Option<Command> {
    let mut command = None;
    ui.horizontal_top(|ui| {
        portrait(ui, look::class_icon(soldier.class), side);
        ui.vertical(|ui| {
            ui.horizontal(|ui| {
                let width = (ui.available_width() - 120.0).min(320.0);
                ui.allocate_ui(vec2(width, 24.0), |ui| form.text(ui, "Name", &mut soldier.name));
                command = command_buttons(ui, &LINE_COMMANDS, 26.0, can);
            });
            ui.horizontal_wrapped(|ui| class_and_count(ui, soldier, side, form));
        });
    });
    command
}

fn class_and_count(ui: &mut Ui, soldier: &mut Soldier, side: Side, form: &mut RosterForm) {
    let theme = theme::of(ui);
    if let Some(class) =
        Picker::new("Class", look::titled(soldier.class.word())).show(ui, || class_choices(side, theme))
    {
        soldier.change_class(class);
        form.did("Change the class");
    }
    muted(ui, "×");
    form.number(ui, "Count", &mut soldier.count, 1..=MAX_COMBATANTS);
    if soldier.class.can_reinforce() || soldier.reinforcement {
        form.switch(ui, "Reinforcement", &mut soldier.reinforcement)
            .on_hover_text("Comes from the next sector and joins in late, but can be shot at from the start.");
    }
}

/// What a number is good for.
fn purpose(name: &str, role: Role) -> &'static str {
    match name {
        "level" => "7% more attack and defence for each level",
        "life" | "max_life" => "Below 15 life a human is unconscious",
        "strength" => "Adds to attack, and to damage in melee",
        "dexterity" | "marksmanship" => "Adds to attack",
        "agility" | "medical" => "Adds to defence",
        "leadership" => "The side's best gives everyone 1% for each 10",
        "breath" if role == Role::Merc => "Mercs tire by their max breath instead",
        "breath" => "The percentage of its attack that it keeps",
        "max_breath" => "Adds to defence; a merc loses 1% of attack for each 3 that it lacks",
        _ => "Adds to attack and defence",
    }
}

pub fn skills(ui: &mut Ui, soldier: &mut Soldier, form: &mut RosterForm) {
    heading(ui, "Skills");
    let role = soldier.class.role();
    let old_life = soldier.life;
    let old_max = soldier.max_life;
    let mut numbers: Vec<_> = soldier.numbers().into_iter().filter(|(name, ..)| *name != "count").collect();
    let columns = if ui.available_width() >= 460.0 { 2 } else { 1 };
    let rows = numbers.len().div_ceil(columns);
    ui.columns(columns, |columns| {
        for (ui, numbers) in columns.iter_mut().zip(numbers.chunks_mut(rows)) {
            for (name, value, allowed) in numbers {
                let title = look::titled(name);
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 24.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        let (rect, caption) = ui.allocate_exact_size(vec2(96.0, 24.0), Sense::hover());
                        let font = theme::font(theme::BODY);
                        let colour = theme::of(ui).muted;
                        paint::line(
                            ui.painter(),
                            rect.left_center(),
                            Align2::LEFT_CENTER,
                            &title,
                            font,
                            colour,
                            rect.width(),
                        );
                        caption.on_hover_text(purpose(name, role));
                        ui.spacing_mut().slider_width = (ui.available_width() - 62.0).max(30.0);
                        form.watch(&ui.add(Slider::new(*value, allowed.clone()).show_value(false)), &title);
                        form.number(ui, &title, value, allowed.clone());
                    },
                );
            }
        }
    });
    // Whichever of the two was moved takes the other along, and the unhurt stay unhurt.
    if soldier.life != old_life {
        soldier.max_life = soldier.max_life.max(soldier.life);
    } else if soldier.max_life != old_max && old_life >= old_max.min(soldier.max_life) {
        soldier.life = soldier.max_life;
    }
}

pub fn setting(ui: &mut Ui, roster: &mut Roster, form: &mut RosterForm) {
    let note = |ui: &mut Ui, text: &str| look::paragraph(ui, text, theme::BODY, theme::of(ui).muted);
    ui.set_max_width(ui.available_width().min(720.0));
    heading(ui, "Roster");
    labelled(ui, "Name", |ui| form.text(ui, "Name", &mut roster.name));
    labelled(ui, "About", |ui| form.prose(ui, "Description", &mut roster.description));
    heading(ui, "Ground");
    form.switch(ui, "Wilderness", &mut roster.wilderness);
    note(ui, "Mercs and militia who meet a patrol in the open gain 21% attack and defence.");
    heading(ui, "Prisoners");
    labelled(ui, "Day", |ui| form.number(ui, "Day", &mut roster.day, Roster::DAYS));
    note(
        ui,
        "From day 4, human enemies offer surrender to two or three badly hurt mercs who are alone and outnumbered two to one.",
    );
    form.switch(ui, "No quarter", &mut roster.no_quarter);
    note(ui, "The mercs were captured before, or refused an offer. There will not be another.");
}

/// A grid unit's profile, to read.
pub fn profile(ui: &mut Ui, combatants: &Combatants, who: usize) {
    let line = &combatants.muster.fighters[who].line;
    ui.set_max_width(ui.available_width().min(420.0));
    ui.horizontal_top(|ui| {
        portrait(ui, combatants.icon(who), combatants.side(who));
        ui.vertical(|ui| {
            strong(ui, combatants.name(who), theme::HUGE, theme::of(ui).text);
            muted(ui, &combatants.badges[who].1);
        });
    });
    heading(ui, "Profile");
    for (name, value, _) in
        line.soldier.clone().numbers().into_iter().filter(|(name, ..)| !matches!(*name, "count" | "breath"))
    {
        figure(ui, &look::titled(name), &value.to_string(), false);
    }
    heading(ui, "Gear");
    for carried in &line.kit.weapons {
        let sort = if carried.weapon.sort == WeaponType::Gun { "Ranged" } else { "Melee" };
        figure(ui, &format!("{sort} impact"), &carried.weapon.impact.to_string(), false);
    }
    if let Some((piece, _)) = &line.kit.armour[0] {
        figure(ui, "Armour against missiles", &piece.rating.to_string(), false);
    }
    ui.add_space(8.0);
}
