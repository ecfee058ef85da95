//! One scenario of a draft in the editor, where its enemy, its terms and everybody's health can be changed.

use std::sync::Arc;

use egui::{Align, Layout, ScrollArea, Ui};

use super::Destination;
use super::draft::PuzzleDraft;
use crate::battle::{Army, Side};
use crate::editor::{Locks, SquadLock};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{self, Edge};
use crate::gui::parts::editor_view::EditorView;
use crate::gui::shell::Shell;
use crate::program::Unit;
use crate::puzzle::{Puzzle, Scenario};
use crate::words::clipped;

const HEIGHT: f32 = 96.0;

pub struct ScenarioEditor {
    index: usize,
    pub editor_view: EditorView,
    /// The editor's revision that the draft has.
    taken: u64,
}

impl ScenarioEditor {
    pub fn new(draft: &PuzzleDraft, index: usize) -> Self {
        let battle = draft.puzzle.battle(&draft.puzzle.scenarios[index], &draft.solution);
        let mut editor_view = EditorView::new(battle, Locks { squad: SquadLock::Fixed, ..Locks::default() });
        editor_view.is_puzzle = true;
        editor_view.editor.show_side(Side::Red);
        editor_view.editor.show_squad(None);
        Self { index, taken: editor_view.revision(), editor_view }
    }

    pub fn show(&mut self, ui: &mut Ui, draft: &mut PuzzleDraft, shell: &mut Shell) -> Option<Destination> {
        let name = clipped(&draft.puzzle.scenarios[self.index].name, 40);
        let is_done = widgets::panel(ui, Edge::Top, "scenario", HEIGHT, HEIGHT..=HEIGHT, |ui| self.strip(ui, &name));
        // Blue's units belong to every scenario, and Red's to this one alone.
        let editor = &mut self.editor_view.editor;
        editor.locks.squad = if editor.side() == Side::Red { SquadLock::Free } else { SquadLock::Fixed };
        self.editor_view.show(ui, shell);
        self.write_into(draft);
        is_done.then_some(Destination::Maker)
    }

    fn write_into(&mut self, draft: &mut PuzzleDraft) {
        if std::mem::replace(&mut self.taken, self.editor_view.revision()) == self.editor_view.revision() {
            return;
        }
        let battle = self.editor_view.battle();
        let mut puzzle = Puzzle::clone(&draft.puzzle);
        puzzle.replace_scenario(self.index, Scenario::of(battle));
        puzzle.goal.rounds = battle.rounds;
        draft.set_puzzle(puzzle);
        draft.solution = battle.as_solution();
    }

    /// Gives whether the player is done.
    fn strip(&mut self, ui: &mut Ui, name: &str) -> bool {
        let mut is_done = false;
        ui.horizontal(|ui| {
            widgets::strong(ui, format!("Scenario: {name}"), theme::LARGE, theme::of(ui).text);
            widgets::muted(ui, "Change the enemy's squad and tiles, the side of the attack, or the drift.");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                is_done = widgets::primary_button(ui, "Back to the draft").clicked();
            });
        });
        ScrollArea::horizontal().show(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::muted(ui, "Health at the start");
                for side in [Side::Red, Side::Blue] {
                    let program = Arc::clone(&self.editor_view.battle().armies[side].program);
                    for unit in &program.units {
                        self.health_field(ui, side, unit);
                    }
                }
            });
        });
        is_done
    }

    fn health_field(&mut self, ui: &mut Ui, side: Side, unit: &Unit) {
        let battle = self.editor_view.battle();
        let Some(kind) = battle.rules().kind(&unit.kind) else { return };
        let full = i64::from(kind.health);
        let least = i64::from(kind.captain);
        let given = battle.armies[side].start.health.iter().find(|(name, _)| *name == unit.name);
        let mut health = given.map_or(full, |&(_, health)| health);
        ui.colored_label(theme::of(ui).side(side), clipped(&unit.name, 14));
        let label = format!("Health of {}'s {}", side.title(), unit.name);
        let field = widgets::number_field(ui, &label, &mut health, least..=full);
        if field.changed() {
            let gesture = Some(field.id.value());
            self.editor_view.editor.edit_battle("Change the health", gesture, |battle| {
                set_health(&mut battle.armies[side], &unit.name, health, full);
            });
        }
    }
}

fn set_health(army: &mut Army, unit: &str, health: i64, full: i64) {
    army.start.health.retain(|(name, _)| name != unit);
    if health != full {
        army.start.health.push((unit.to_owned(), health));
    }
}
