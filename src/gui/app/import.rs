//! The importer for codes, JSON and dropped files. It shows what it found, and overwrites nothing.

use std::path::Path;

use egui::{Context, Sense, Ui, Vec2};

use super::dialogs::{Stay, entered};
use super::library::portrait;
use crate::battle::Side;
use crate::formats::{Document, Links, find_code};
use crate::gui::kit::widgets::{
    Choice, Picker, banner, checkbox, dialog, heading, labelled, muted, primary_button, scroll_beyond, strong,
    text_field, well,
};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::OpenedAs;
use crate::gui::shell::{Request, Shell};
use crate::library::files::typed_path;
use crate::problem::{Error, Problem, Result};
use crate::program::edit::Clip;
use crate::program::{Program, RoutineId};
use crate::words::{clipped, counted, spaced};

#[derive(Default)]
pub(super) struct Import {
    typed: String,
    found: Option<Result<ImportPreview>>,
    was_shown: bool,
}

struct ImportPreview {
    document: Document,
    problems: Vec<Problem>,
    /// Set while the player picks single routines.
    picking: Option<Picking>,
}

#[derive(Default)]
struct Picking {
    routines: Vec<RoutineId>,
    /// Their units that the player has mapped by hand.
    mapped: Vec<(String, String)>,
}

impl Import {
    fn of(document: Result<Document>) -> Self {
        Self {
            found: Some(document.map(|document| ImportPreview {
                problems: document.faults(),
                document,
                picking: None,
            })),
            ..Self::default()
        }
    }

    pub fn of_file(path: &Path) -> Self {
        Self::of(Document::load(path))
    }

    pub fn of_text(text: &str) -> Self {
        let path = typed_path(Path::new(""), text.trim().trim_matches(['"', '\'']));
        match find_code(text) {
            None if path.is_file() => Self::of_file(&path),
            None if !text.contains('{') => Self::of(Err(Error::new(
                "There is no share code, JSON or path of a file in this text. A code starts with CG1.",
            ))),
            _ => Self::of(Document::parse(text, Links::Sealed)),
        }
    }

    pub fn document(&self) -> Option<&Document> {
        Some(&self.found.as_ref()?.as_ref().ok()?.document)
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Stay> {
        dialog(ctx, "Import", 560.0, |ui| {
            let is_new = !std::mem::replace(&mut self.was_shown, true);
            if let Some(Ok(preview)) = &mut self.found {
                return preview.show(ui, shell, !is_new && entered(ui));
            }
            self.ask(ui, is_new);
            Stay::Open
        })
    }

    fn ask(&mut self, ui: &mut Ui, is_new: bool) {
        muted(ui, "Paste a share code or JSON, type the path of a file, or drop a file on the window.");
        // A paste is taken whole: a one-line field would drop its line ends.
        let pasted = ui.input_mut(|input| {
            let index = input.events.iter().position(|event| matches!(event, egui::Event::Paste(_)))?;
            if let egui::Event::Paste(text) = input.events.remove(index) { Some(text) } else { None }
        });
        let field = text_field(ui, "Code or path", &mut self.typed);
        if is_new {
            field.request_focus();
        }
        if let Some(text) = pasted.or_else(|| field.changed().then(|| self.typed.clone())) {
            self.found = (!text.trim().is_empty()).then(|| Self::of_text(&text).found).flatten();
        }
        if let Some(Err(error)) = &self.found {
            banner(
                ui,
                icons::WARNING_OCTAGON,
                theme::of(ui).bad,
                &format!("{}\nNothing was changed.", clipped(&crate::words::capitalised(&error.to_string()), 500)),
            );
        }
    }
}

impl ImportPreview {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, is_entered: bool) -> Stay {
        self.about(ui);
        if let (Some(picking), Document::Program(theirs)) = (&mut self.picking, &self.document) {
            return picking.show(ui, theirs, shell);
        }
        muted(ui, "It goes into your library as a new file, and replaces nothing there.");
        let is_program = matches!(self.document, Document::Program(_));
        let row = ui.horizontal(|ui| {
            let wanted = [
                (primary_button(ui, "Import and open").clicked() || is_entered, OpenedAs::Main),
                (is_program && ui.button("Import as the opponent").clicked(), OpenedAs::Opponent),
            ];
            if is_program && ui.button("Take single routines…").clicked() {
                self.picking = Some(Picking::default());
            }
            wanted.into_iter().find(|(clicked, _)| *clicked).map(|(_, role)| role)
        });
        let Some(role) = row.inner else { return Stay::Open };
        let kept = shell.home.keep(&self.document);
        let path = shell.report(kept);
        shell.rescan_library();
        shell.open(self.document.clone(), path, role);
        Stay::Closed
    }

    fn about(&self, ui: &mut Ui) {
        let theme = theme::of(ui);
        well(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(90.0), Sense::hover());
                portrait(ui, rect, Some(&self.document));
                ui.vertical(|ui| {
                    strong(ui, clipped(&self.document.title(), 120), theme::LARGE, theme.text);
                    muted(ui, format!("A {}", self.document.noun()));
                    for line in self.document.summary() {
                        ui.label(clipped(&line, 240));
                    }
                });
            });
        });
        if let Some(first) = self.problems.first() {
            let more = if self.problems.len() > 1 {
                format!(" (and {} more)", self.problems.len() - 1)
            } else {
                String::new()
            };
            banner(
                ui,
                icons::severity(first.severity),
                theme.severity(first.severity),
                &format!("{}{more}", clipped(&first.message, 300)),
            );
        }
    }
}

impl Picking {
    fn show(&mut self, ui: &mut Ui, theirs: &Program, shell: &mut Shell) -> Stay {
        let Some(mut mine) = shell.workbench.as_ref().map(|battle| battle.program(Side::Blue).clone()) else {
            return Stay::Closed;
        };
        let clip = Clip::of_routines(theirs, &self.routines);
        let mut units = clip.unit_mapping(&mine);
        scroll_beyond(260.0).auto_shrink([false, true]).show(ui, |ui| {
            heading(ui, "Routines to take");
            for routine in &theirs.routines {
                let mut is_picked = self.routines.contains(&routine.id);
                let is_called = !is_picked && clip.routines.iter().any(|own| own.id == routine.id);
                if checkbox(
                    ui,
                    &mut is_picked,
                    if is_called {
                        format!("{} (comes along, as it is called)", routine.name)
                    } else {
                        routine.name.clone()
                    },
                )
                .changed()
                {
                    self.routines.retain(|&id| id != routine.id);
                    self.routines.extend(is_picked.then_some(routine.id));
                }
            }
            if !clip.units.is_empty() {
                heading(ui, "Who stands in for their units");
            }
            for (unit, stand_in) in clip.units.iter().zip(&mut units) {
                self.mapped
                    .iter()
                    .filter(|(name, _)| *name == unit.name)
                    .for_each(|(_, own)| *stand_in = Some(own.clone()));
                let choices = || {
                    mine.units
                        .iter()
                        .map(|own| Choice::new(own.name.clone(), &own.name).remark(spaced(&own.kind)))
                        .collect()
                };
                let picked = labelled(ui, &clipped(&unit.name, 10), |ui| {
                    let picked =
                        Picker::new(&format!("For {}", unit.name), stand_in.as_deref().unwrap_or("nobody yet"))
                            .show(ui, choices);
                    muted(ui, format!("in place of their {}", spaced(&unit.kind)));
                    picked
                });
                self.mapped.extend(picked.map(|own| (unit.name.clone(), own)));
            }
        });
        let count = counted(clip.routines.len(), "routine");
        if !ui
            .add_enabled_ui(!clip.routines.is_empty(), |ui| {
                primary_button(ui, &format!("Add {count} to {}", clipped(&mine.name, 30)))
            })
            .inner
            .clicked()
        {
            return Stay::Open;
        }
        let Some(remarks) = shell.report(mine.import_routines(&clip, &units)) else { return Stay::Open };
        if !remarks.is_empty() {
            shell.notify(remarks.join(" "));
        }
        shell.request(Request::Revise(format!("Import {count}"), mine));
        shell.request(Request::Show(crate::gui::shell::screen::Tab::Workshop));
        Stay::Closed
    }
}
