//! The line above the board: Blue's program and command, and the opponent.

use egui::{Align, Label, Layout, Response, RichText, Ui, UiBuilder};

use crate::battle::Side;
use crate::editor::Editor;
use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Picker};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::editor_view::controls::command_picker;
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::words::clipped;

pub fn show(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    // The rulebook's name takes its room first, as it must never be squeezed out.
    let named =
        ui.scope_builder(UiBuilder::new().max_rect(ui.max_rect()).layout(Layout::right_to_left(Align::Center)), |ui| {
            let right = ui.max_rect().right();
            ui.set_max_width(ui.available_width() * 0.3);
            rulebook_name(ui, editor).map_or(right, |label| label.rect.left() - 10.0)
        });
    let (blue, red) = ui.max_rect().with_max_x(named.inner).split_left_right_at_fraction(0.58);
    ui.scope_builder(UiBuilder::new().max_rect(blue).layout(Layout::left_to_right(Align::Center)), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        program_name(ui, editor, Side::Blue, blue.width() * 0.56);
        command_picker(ui, editor, Side::Blue, 150.0);
    });
    ui.scope_builder(UiBuilder::new().max_rect(red).layout(Layout::right_to_left(Align::Center)), |ui| {
        if editor.locks.opponent {
            program_name(ui, editor, Side::Red, red.width());
        } else {
            opponent_picker(ui, editor, shell);
        }
    });
}

fn program_name(ui: &mut Ui, editor: &Editor, side: Side, width: f32) {
    let name = clipped(&editor.battle().program(side).name, 120);
    let text = RichText::new(name).font(theme::bold(theme::BODY)).color(theme::of(ui).side(side));
    ui.scope(|ui| {
        ui.set_max_width(width);
        ui.add(Label::new(text).truncate());
    });
}

/// Any rulebook but the arena's is named, and so is a program that was written for another.
fn rulebook_name(ui: &mut Ui, editor: &Editor) -> Option<Response> {
    let battle = editor.battle();
    let rules = battle.rules();
    let mut differences: Vec<String> =
        Side::BOTH.iter().filter_map(|&side| battle.program(side).foreign_rulebook(rules)).collect();
    if editor.locks.terms {
        // A puzzle's programs are written for its rulebook, although they do not name it.
        differences.clear();
    }
    if rules == builtin::arena() && differences.is_empty() {
        return None;
    }
    let theme = theme::of(ui);
    let (icon, colour) =
        if differences.is_empty() { (icons::SCROLL, theme.muted) } else { (icons::WARNING, theme.gold) };
    let text = RichText::new(format!("{icon} {}", rules.label())).small().color(colour);
    let tip = format!("This battle is played under {}. {}", rules.label(), differences.join(" "));
    Some(ui.add(Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_text(tip))
}

enum Opposition {
    Entry(usize),
    Command(Option<String>),
    Browse,
}

fn opponent_picker(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    let theme = theme::of(ui);
    let library = shell.library();
    let army = editor.battle().armies[Side::Red].clone();
    let picked = Picker::new("Opponent", format!("vs {}", army.program.name)).flat(theme.orange).show(ui, || {
        let commands = army.program.commands().map(|routine| Some(routine.name.clone())).chain([None]).map(|command| {
            let title = format!("Red plays {}", command.as_deref().unwrap_or("the default attack"));
            let remark = if command == army.command { "now" } else { "" };
            Choice::new(Opposition::Command(command), title).icon(icons::FLAG, theme.gold).remark(remark)
        });
        let programs = library.iter().enumerate().filter_map(|(index, entry)| {
            let choice = Choice::new(Opposition::Entry(index), format!("vs {}", entry.title()))
                .icon(icons::SWORD, theme.orange)
                .tip(&entry.program()?.description);
            Some(choice.remark(entry.shelf.title()))
        });
        commands
            .chain(programs)
            .chain([Choice::new(Opposition::Browse, "Browse the library…").icon(icons::FOLDER_OPEN, theme.muted)])
            .collect()
    });
    match picked {
        Some(Opposition::Entry(index)) => {
            let entry = library[index].clone();
            if let Some(document) = shell.report(entry.load()) {
                shell.open(document, entry.path.clone(), OpenedAs::Opponent);
            }
        }
        Some(Opposition::Command(command)) => editor.play_command(Side::Red, command),
        Some(Opposition::Browse) => shell.request(Request::Run(Command::PickOpponent)),
        None => {}
    }
}
