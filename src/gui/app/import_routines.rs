//! Taking single routines of an imported program into the Workshop's.

use std::collections::HashMap;

use egui::Ui;

use super::dialogs::Stay;
use crate::battle::Side;
use crate::gui::kit::widgets::{Choice, Picker, checkbox, heading, labelled, muted, primary_button, scroll_beyond};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::program::edit::Clip;
use crate::program::{Program, RoutineId, Unit};
use crate::words::{clipped, counted, spaced};

#[derive(Default)]
pub(super) struct RoutinePicking {
    routines: Vec<RoutineId>,
    /// For each of their units, the player's own that was picked for it.
    stand_ins: HashMap<String, String>,
}

impl RoutinePicking {
    pub fn show(&mut self, ui: &mut Ui, theirs: &Program, shell: &mut Shell) -> Stay {
        let Some(mut mine) = shell.workbench.as_ref().map(|battle| battle.program(Side::Blue).clone()) else {
            return Stay::Closed;
        };
        let clip = Clip::of_routines(theirs, &self.routines);
        let mut stand_ins = clip.unit_mapping(&mine);
        scroll_beyond(260.0).auto_shrink([false, true]).show(ui, |ui| {
            self.pick_routines(ui, theirs, &clip);
            if !clip.units.is_empty() {
                heading(ui, "Who stands in for their units");
            }
            for (unit, stand_in) in clip.units.iter().zip(&mut stand_ins) {
                if let Some(picked) = self.stand_ins.get(&unit.name) {
                    *stand_in = Some(picked.clone());
                }
                if let Some(picked) = pick_stand_in(ui, unit, stand_in.as_deref(), &mine) {
                    self.stand_ins.insert(unit.name.clone(), picked);
                }
            }
        });
        let count = counted(clip.routines.len(), "routine");
        let title = format!("Add {count} to {}", clipped(&mine.name, 30));
        let add = ui.add_enabled_ui(!clip.routines.is_empty(), |ui| primary_button(ui, &title)).inner;
        if !add.clicked() {
            return Stay::Open;
        }
        let Some(remarks) = shell.report(mine.import_routines(&clip, &stand_ins)) else { return Stay::Open };
        if !remarks.is_empty() {
            shell.notify(remarks.join(" "));
        }
        shell.request(Request::Revise(format!("Import {count}"), mine));
        shell.request(Request::Show(Tab::Workshop));
        Stay::Closed
    }

    fn pick_routines(&mut self, ui: &mut Ui, theirs: &Program, clip: &Clip) {
        heading(ui, "Routines to take");
        for routine in &theirs.routines {
            let mut is_picked = self.routines.contains(&routine.id);
            let comes_along = !is_picked && clip.routines.iter().any(|own| own.id == routine.id);
            let remark = if comes_along { " (comes along, as it is called)" } else { "" };
            if !checkbox(ui, &mut is_picked, format!("{}{remark}", routine.name)).changed() {
                continue;
            }
            if is_picked {
                self.routines.push(routine.id);
            } else {
                self.routines.retain(|&id| id != routine.id);
            }
        }
    }
}

fn pick_stand_in(ui: &mut Ui, theirs: &Unit, current: Option<&str>, mine: &Program) -> Option<String> {
    let choice = |own: &Unit| Choice::new(own.name.clone(), &own.name).remark(spaced(&own.kind));
    labelled(ui, &clipped(&theirs.name, 10), |ui| {
        let label = format!("For {}", theirs.name);
        let picker = Picker::new(&label, current.unwrap_or("nobody yet"));
        let picked = picker.show(ui, || mine.units.iter().map(choice).collect());
        muted(ui, format!("in place of their {}", spaced(&theirs.kind)));
        picked
    })
}
