//! Edits a squad's program in the Workshop's editor, against the enemy that is nearest.

use std::convert::Infallible;
use std::sync::Arc;

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::session::Session;
use crate::battle::{Army, Battle, Side};
use crate::editor::{Locks, SquadLock};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{Edge, panel, primary_button};
use crate::gui::parts::editor_view::EditorView;
use crate::gui::shell::Shell;
use crate::problem::Problem;
use crate::program::Program;
use crate::skirmish::{Battlefield, SquadAction};
use crate::words::counted;

/// All that is done in one visit to the editor is one undo step on the map.
const VISIT: Option<u64> = Some(0);

pub struct Editing {
    squad: usize,
    pub editor_view: EditorView,
    /// The editor's revision that was last checked, and what keeps it off the map.
    checked: Option<(u64, Vec<Problem>)>,
}

impl Editing {
    /// The battle has a seed of its own, so it tells nothing of the game's rolls.
    pub fn new(field: &Battlefield, index: usize) -> Self {
        let mut squad = field.squads[index].clone();
        let enemy = field.nearest_enemy(index).map_or(&squad, |enemy| &field.squads[enemy]).army.clone();
        if let Some(draft) = squad.draft.clone() {
            squad.reprogram(draft);
        }
        let own = Army { command: Army::new(Arc::clone(squad.program())).command, ..squad.army };
        let battle = Battle { rounds: 1, ..Battle::new([own, enemy], Arc::clone(&field.rulebook).into()) };
        let locks = Locks { opponent: true, terms: false, squad: SquadLock::Placeable };
        Self { squad: index, editor_view: EditorView::new(battle, locks), checked: None }
    }

    fn program(&self) -> Arc<Program> {
        Arc::clone(&self.editor_view.battle().armies[Side::Blue].program)
    }
}

impl Session {
    pub fn show_editor(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let game = self.shown();
        let theme = theme::of(ui);
        let Some(mut editing) = self.editing.take() else { return };
        let squad = &game.field.squads[editing.squad];
        let program = editing.program();
        let revision = editing.editor_view.revision();
        if editing.checked.as_ref().is_none_or(|(checked, _)| *checked != revision) {
            editing.checked = Some((revision, squad.objections_to(&program, &game.field.rulebook)));
            let is_changed = program != *squad.program();
            self.keep_draft(editing.squad, is_changed.then(|| Arc::clone(&program)));
        }
        let errors = editing.checked.as_ref().map_or(0, |(_, objections)| objections.len());
        let (note, colour) = match errors {
            0 => (
                "The units are fixed. Try it here against the nearest enemy; nothing happens on the map.".to_owned(),
                theme.muted,
            ),
            _ => (
                format!("With {}, it is kept as a draft and the squad fights as before.", counted(errors, "error")),
                theme.gold,
            ),
        };
        let mut is_done = false;
        let mut is_dropped = false;
        panel(ui, Edge::Top, "skirmish editing", 58.0, 58.0..=58.0, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                is_done = primary_button(ui, "Back to the map").clicked();
                is_dropped = ui.add_enabled(squad.draft.is_some(), Button::new("Discard the edits")).clicked();
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let name = RichText::new(crate::words::clipped(&squad.name, 24)).font(theme::bold(theme::LARGE));
                    ui.label(name.color(theme.side(squad.side)));
                    ui.add(Label::new(RichText::new(note).color(colour)).truncate());
                });
            });
        });
        if is_dropped {
            // A step of its own, so that Undo brings the edits back.
            self.history.end_gesture();
            self.keep_draft(editing.squad, None);
        } else if !is_done {
            editing.editor_view.show(ui, shell);
            self.editing = Some(editing);
            return;
        } else if errors == 0 {
            let action = SquadAction::Reprogram { squad: editing.squad, program };
            shell.report(self.history.edit("Edit the program", VISIT, |game| game.play(&action)));
        }
        self.history.end_gesture();
        self.aim = None;
        self.arrival = None;
        ui.ctx().request_repaint();
    }

    /// The game holds the draft, so that it is saved and recovered with it.
    fn keep_draft(&mut self, squad: usize, draft: Option<Arc<Program>>) {
        let Ok(()) = self.history.edit::<(), Infallible>("Edit the program", VISIT, |game| {
            game.field.squads[squad].draft = draft;
            Ok(())
        });
    }
}
