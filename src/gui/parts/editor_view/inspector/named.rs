//! The details of things with names: the program, a routine, a unit, a variable.

use egui::Ui;

use super::Inspector;
use crate::editor::SquadLock;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{
    Choice, Picker, checkbox, describe, heading, labelled, list_row, muted, name_field, number_field, prose_field,
    strong,
};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::editor_view::FocusedField;
use crate::gui::parts::editor_view::squad::describe_kind;
use crate::gui::shell::Request;
use crate::program::{GIVEN_UNIT, MAX_NUMBER, Name, Program, Square, walk};
use crate::words::{Keyword, spaced};

impl Inspector<'_> {
    fn wants_name(&self) -> bool {
        matches!(self.field, Some(FocusedField::Name | FocusedField::First))
    }

    fn name(&mut self, ui: &mut Ui, sort: Name, index: usize, current: &str) {
        let Some(typed) =
            labelled(ui, "Name", |ui| name_field(ui, &format!("Name of the {sort}"), current, self.wants_name()))
        else {
            return;
        };
        if let Some(old) = self.editor.rename(sort, index, &typed) {
            self.playback.breakpoints.rename(self.editor.side(), sort, &old, typed.trim());
        }
    }

    fn text(
        &mut self,
        ui: &mut Ui,
        caption: &str,
        hint: &str,
        current: &str,
        store: impl FnOnce(&mut Program, String),
    ) {
        let mut text = current.to_owned();
        let field = labelled(ui, caption, |ui| prose_field(ui, hint, &mut text));
        if field.changed() {
            self.editor.edit_during("Edit the text", Some(field.id.value()), |program| {
                store(program, text);
                Ok(())
            });
        }
    }

    pub(super) fn program(&mut self, ui: &mut Ui) {
        let program = self.editor.program();
        let battle = self.editor.battle().clone();
        let side = self.editor.side();
        let theme = theme::of(ui);
        strong(ui, "Program", theme::LARGE, theme.side(side));
        ui.add_enabled_ui(self.editor.is_editable(), |ui| {
            if let Some(name) =
                labelled(ui, "Name", |ui| name_field(ui, "Name of the program", &program.name, self.wants_name()))
            {
                self.editor.edit("Rename the program", |program| program.set_name(&name));
            }
            self.text(ui, "Author", "Your name", &program.author, |program, text| program.author = text);
            self.text(ui, "About", "What it does", &program.description, |program, text| program.description = text);
            let starts = battle.armies[side].starting_formation().map_or("none", Keyword::word);
            let letters = || {
                program
                    .formations
                    .iter()
                    .map(|formation| Choice::new(formation.letter, formation.letter.word()))
                    .collect()
            };
            if let Some(letter) =
                labelled(ui, "Starts in", |ui| Picker::new("Starting formation", starts).show(ui, letters))
            {
                self.editor
                    .edit_army(side, "Change the starting formation", None, |army| Ok(army.formation.replace(letter)));
            }
        });
        heading(ui, &format!("Units ({})", program.units.len()));
        ui.spacing_mut().item_spacing.y = 1.0;
        for (index, unit) in program.units.iter().enumerate().take(50) {
            let row = list_row(
                ui,
                (icons::kind(battle.rules().kind(&unit.kind)), theme.side(side)),
                &unit.name,
                &spaced(&unit.kind),
                false,
            );
            describe(&row, &format!("Unit {}", unit.name));
            if row.clicked() {
                self.editor.show_squad(Some(index));
            }
        }
    }

    pub(super) fn unit(&mut self, ui: &mut Ui, index: usize) {
        let program = self.editor.program();
        let rulebook = self.editor.battle().rules().clone();
        let Some(unit) = program.units.get(index) else { return };
        let lock = self.editor.squad_lock(self.editor.side());
        let colour = theme::of(ui).side(self.editor.side());
        let kind = rulebook.kind(&unit.kind);
        strong(ui, format!("{} {}", icons::kind(kind), unit.name), theme::LARGE, colour);
        ui.add_enabled_ui(lock == SquadLock::Free, |ui| {
            self.name(ui, Name::Unit, index, &unit.name);
            let alike = rulebook.kinds.iter().filter(|own| kind.is_none_or(|kind| kind.captain == own.captain));
            let kinds = || {
                alike
                    .map(|own| {
                        Choice::new(own.name.clone(), spaced(&own.name))
                            .icon(icons::kind(Some(own)), colour)
                            .remark(format!("cost {}", own.cost))
                    })
                    .collect()
            };
            if let Some(picked) = labelled(ui, "Kind", |ui| Picker::new("Kind", spaced(&unit.kind)).show(ui, kinds)) {
                self.editor
                    .edit("Change the kind", |program| Ok(program.units.get_mut(index).map(|unit| unit.kind = picked)));
            }
        });
        ui.add_enabled_ui(lock != SquadLock::Fixed, |ui| {
            let square = self.editor.focus.letter.and_then(|letter| program.formation(letter)?.square_of(&unit.name));
            let squares = || Square::all().map(|square| Choice::new(square, square.to_string())).collect();
            let picked = labelled(ui, "Square", |ui| {
                Picker::new("Square", square.map_or_else(|| "none".to_owned(), |square| square.to_string()))
                    .show(ui, squares)
            });
            if let Some(square) = picked {
                self.editor.place_unit(index, square);
            }
        });
        self.buttons(
            ui,
            if lock == SquadLock::Free { &[Command::FindUses, Command::Delete] } else { &[Command::FindUses] },
        );
        if let Some(kind) = kind {
            heading(ui, &spaced(&kind.name));
            describe_kind(ui, kind);
        }
    }

    pub(super) fn variable(&mut self, ui: &mut Ui, index: usize) {
        let program = self.editor.program();
        let Some(variable) = program.variables.get(index) else { return };
        strong(ui, format!("{} Variable", icons::HASH), theme::LARGE, theme::of(ui).purple);
        ui.add_enabled_ui(self.editor.is_editable(), |ui| {
            self.name(ui, Name::Variable, index, &variable.name);
            let mut start = variable.start;
            let field = labelled(ui, "Starts at", |ui| {
                number_field(ui, "Starting value", &mut start, -MAX_NUMBER..=MAX_NUMBER)
            });
            if field.changed() {
                self.editor.edit_during("Change the starting value", Some(field.id.value()), |program| {
                    Ok(program.variables.get_mut(index).map(|variable| variable.start = start))
                });
            }
        });
        muted(ui, "It keeps its value from round to round. Set and Add tiles change it, and Compare reads it.");
        self.buttons(ui, &[Command::FindUses, Command::Delete]);
    }

    pub(super) fn routine(&mut self, ui: &mut Ui) {
        let program = self.editor.program();
        let Some((index, routine)) =
            program.routines.iter().enumerate().find(|(_, routine)| Some(routine.id) == self.editor.routine_id())
        else {
            return self.program(ui);
        };
        let (icon, colour) = crate::gui::parts::editor_view::sidebar::routine_icon(routine, theme::of(ui));
        strong(ui, format!("{icon} {}", if routine.command { "Command" } else { "Routine" }), theme::LARGE, colour);
        ui.add_enabled_ui(self.editor.is_editable(), |ui| {
            self.name(ui, Name::Routine, index, &routine.name);
            self.text(ui, "About", "What it is for", &routine.description, |program, text| {
                program.routines[index].description = text
            });
            if labelled(ui, "", |ui| checkbox(ui, &mut { routine.command }, "A command")).changed() {
                self.shell.request(Request::Run(Command::MarkPlayable));
            }
            let named: Vec<&str> = program
                .units
                .iter()
                .take(25)
                .map(|unit| unit.name.as_str())
                .filter(|unit| walk(&routine.tiles).any(|tile| tile.mentions(Name::Unit, unit)))
                .collect();
            if !routine.command && !named.is_empty() && !routine.takes_a_unit() {
                let choices = || {
                    named
                        .iter()
                        .map(|&unit| {
                            Choice::new(unit, unit).tip(format!(
                                "{unit} becomes {GIVEN_UNIT} in this routine, and its calls hand it {unit}."
                            ))
                        })
                        .collect()
                };
                let picked = labelled(ui, "Any unit", |ui| {
                    Picker::new("Hand in a unit", "Put @ in place of…").show(ui, choices)
                });
                if let Some(unit) = picked {
                    self.editor.edit("Hand the routine a unit", |program| program.generalise(routine.id, unit));
                }
            }
        });
        muted(
            ui,
            if routine.command {
                "A battle plays one command a side, from its first tile, in every round."
            } else {
                "A part for others to call. Its tiles can name @, the unit that a call hands it."
            },
        );
        self.buttons(ui, &[Command::FindUses, Command::DuplicateRoutine, Command::DeleteRoutine]);
    }
}
