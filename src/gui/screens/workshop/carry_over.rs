//! Carries the shown program over to the arena's rulebook, after saying what no longer fits.

use egui::{Context, Label, RichText};

use super::Workshop;
use crate::battle::Side;
use crate::editor::Editor;
use crate::formats::{self, builtin};
use crate::gui::kit::widgets::{dialog, muted, primary_button, scroll_beyond};
use crate::gui::kit::{icons, theme};
use crate::program::Program;
use crate::rulebook::LinkedRulebook;
use crate::words::{capitalised, counted, quoted};

const MOST_SHOWN: usize = 60;

pub(super) struct CarryOverDialog {
    side: Side,
    program: Program,
    misfits: Vec<String>,
}

fn arena() -> LinkedRulebook {
    builtin::arena().clone().into()
}

impl CarryOverDialog {
    pub fn new(editor: &Editor) -> Self {
        let carried = editor.program().carried_over(editor.battle().rules(), &arena());
        Self { side: editor.side(), program: carried.program, misfits: carried.misfits }
    }

    /// Gives the player's answer, once there is one.
    fn show(&self, ctx: &Context) -> Option<bool> {
        let answer = dialog(ctx, "Carry over to the arena", 560.0, |ui| {
            let name = quoted(&self.program.name);
            if self.misfits.is_empty() {
                ui.label(format!("Everything in {name} fits the arena's rules."));
            } else {
                ui.label(format!(
                    "{name} keeps all its tiles. Under the arena's rules, look at {}:",
                    counted(self.misfits.len(), "thing")
                ));
            }
            scroll_beyond(320.0).show(ui, |ui| {
                for misfit in self.misfits.iter().take(MOST_SHOWN) {
                    ui.horizontal_top(|ui| {
                        ui.label(RichText::new(icons::WARNING).color(theme::of(ui).gold));
                        ui.add(Label::new(format!("{}.", capitalised(misfit))).wrap());
                    });
                }
                if self.misfits.len() > MOST_SHOWN {
                    muted(ui, format!("…and {} more.", self.misfits.len() - MOST_SHOWN));
                }
            });
            muted(ui, "Undo takes it back.");
            let buttons = ui.horizontal(|ui| {
                let is_confirmed = primary_button(ui, "Carry it over").clicked();
                let is_cancelled = ui.button("Cancel").clicked();
                (is_confirmed || is_cancelled).then_some(is_confirmed)
            });
            buttons.inner
        });
        answer.unwrap_or(Some(false))
    }
}

impl Workshop {
    pub(super) fn can_carry_over(&self) -> bool {
        self.editor_view.editor.is_editable() && !self.rules().plays_like(builtin::arena())
    }

    pub(super) fn show_carry_over(&mut self, ctx: &Context) {
        let Some(is_confirmed) = self.carry_over.as_ref().and_then(|dialog| dialog.show(ctx)) else { return };
        if let Some(CarryOverDialog { side, program, .. }) = self.carry_over.take()
            && is_confirmed
        {
            self.editor_view.editor.edit_battle("Carry over to the arena", None, |battle| {
                *battle.program_mut(side) = program;
                formats::use_rulebook(battle, arena());
            });
        }
        ctx.request_repaint();
    }
}
