//! Edits a squad's program in the Workshop's editor, against the enemies in its reach.

use std::convert::Infallible;
use std::sync::Arc;

use egui::{Align, Button, Context, Label, Layout, RichText, Ui, vec2};

use super::prospects::ProspectStrip;
use super::session::Session;
use crate::battle::{Battle, Flank, Side};
use crate::editor::{Locks, SquadLock};
use crate::gui::kit::widgets::{Edge, banner, describe, panel, primary_button};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::editor_view::EditorView;
use crate::gui::shell::Shell;
use crate::problem::Problem;
use crate::program::Program;
use crate::skirmish::{AttackMethod, Battlefield, Encounter, SquadAction};
use crate::words::counted;

/// All that is done in one visit to the editor is one undo step on the map.
const VISIT: Option<u64> = Some(0);
const BAR_HEIGHT: f32 = 104.0;
const TITLE_WIDTH: f32 = 212.0;

pub struct Editing {
    squad: usize,
    pub editor_view: EditorView,
    prospects: ProspectStrip,
    /// The editor's revision that was last checked, and what keeps it off the map.
    checked: Option<(u64, Vec<Problem>)>,
}

impl Editing {
    /// The battle has a seed of its own, so it tells nothing of the game's rolls.
    pub fn new(field: &Battlefield, index: usize, ctx: &Context) -> Self {
        let prospects = ProspectStrip::new(field, index, ctx);
        let mut squad = field.squads[index].clone();
        if let Some(draft) = squad.draft.clone() {
            squad.reprogram(draft);
        }
        let (enemy, from) = match prospects.first_encounter() {
            Some(Encounter::Attack { enemy, from }) => (&field.squads[enemy], from),
            Some(Encounter::Defence { enemy }) => (&field.squads[enemy], Flank::Front),
            None => (&squad, Flank::Front),
        };
        let method = squad.grid_methods().next().unwrap_or(AttackMethod::DefaultAttack);
        let battle: Battle = field.battle_of([&squad, enemy], from, &method);
        let locks = Locks { opponent: true, terms: false, squad: SquadLock::Placeable };
        Self { squad: index, editor_view: EditorView::new(battle, locks), prospects, checked: None }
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
            let draft = if program == *squad.program() { None } else { Some(Arc::clone(&program)) };
            self.keep_draft(editing.squad, draft);
        }
        let errors = editing.checked.as_ref().map_or(0, |(_, objections)| objections.len());
        let mut is_done = false;
        let mut is_dropped = false;
        panel(ui, Edge::Top, "skirmish editing", BAR_HEIGHT, BAR_HEIGHT..=BAR_HEIGHT, |ui| {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(
                    vec2(TITLE_WIDTH, ui.available_height()),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.set_width(TITLE_WIDTH);
                        let name = RichText::new(&squad.name).font(theme::bold(theme::LARGE));
                        ui.add(Label::new(name.color(theme.side(squad.side))).truncate());
                        ui.horizontal(|ui| {
                            is_done = primary_button(ui, "Back to the map").clicked();
                            let discard = ui.add_enabled(squad.draft.is_some(), Button::new("Discard"));
                            describe(&discard, "Discard the edits");
                            is_dropped = discard.clicked();
                        });
                    },
                );
                if errors == 0 {
                    editing.prospects.show(ui, &game.field, &mut editing.editor_view);
                } else {
                    let note = format!(
                        "With {}, it is kept as a draft and the squad fights as before.",
                        counted(errors, "error")
                    );
                    ui.vertical(|ui| banner(ui, icons::WARNING, theme.gold, &note));
                }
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
