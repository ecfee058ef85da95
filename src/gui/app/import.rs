//! The importer for codes, JSON and dropped files. It shows what it found, and overwrites nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Context, Event, Sense, Ui, Vec2};

use super::dialogs::{Stay, entered};
use super::import_routines::RoutinePicking;
use crate::formats::{Document, Links, builtin, find_code};
use crate::gui::kit::widgets::{banner, dialog, muted, primary_button, strong, text_field, well};
use crate::gui::kit::{icons, platform, theme};
use crate::gui::parts::entries::{portrait, side_buttons};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::jobs::Job;
use crate::library::files::typed_path;
use crate::problem::{Error, Problem, Result};
use crate::words::{capitalised, clipped};

/// Nearly everything is read within this, and so never shows the dialog empty.
const PATIENCE: Duration = Duration::from_millis(40);

#[derive(Default)]
pub(super) struct Import {
    source: Option<ImportSource>,
    /// Checking a replay or a game plays its battles.
    reading: Job<ImportSource, ImportPreview>,
    typed: String,
    /// Set while the player picks single routines.
    picking: Option<RoutinePicking>,
    was_shown: bool,
}

#[derive(Clone, PartialEq)]
enum ImportSource {
    File(PathBuf),
    Text(String),
}

struct ImportPreview {
    document: Document,
    problems: Vec<Problem>,
}

impl ImportSource {
    fn read(&self) -> Result<Document> {
        let text = match self {
            Self::File(path) => return Document::load(path),
            Self::Text(text) => text,
        };
        let path = typed_path(Path::new(""), text);
        match find_code(text) {
            None if path.is_file() => Document::load(&path),
            None if !text.contains('{') => {
                Err(Error::new("There is no share code, JSON or path of a file in this text. A code starts with CG1."))
            }
            _ => Document::parse(text, Links::Sealed),
        }
    }
}

impl Import {
    pub fn of_file(path: &Path) -> Self {
        Self { source: Some(ImportSource::File(path.to_owned())), ..Self::default() }
    }

    pub fn of_text(text: &str) -> Self {
        Self { source: Some(ImportSource::Text(text.to_owned())), ..Self::default() }
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Stay> {
        self.read(ctx);
        // A challenge has a page of its own, which says what it is and what to do.
        if let Some(ImportPreview { document: challenge @ Document::Challenge(_), .. }) = self.reading.output() {
            shell.open(challenge.clone(), None, OpenedAs::Main);
            return Some(Stay::Closed);
        }
        dialog(ctx, "Import", 560.0, |ui| {
            let is_new = !std::mem::replace(&mut self.was_shown, true);
            let Some(preview) = self.reading.output() else {
                self.ask(ui, is_new);
                return Stay::Open;
            };
            preview.about(ui, shell);
            match (&mut self.picking, &preview.document) {
                (Some(picking), Document::Program(theirs)) => picking.show(ui, theirs, shell),
                _ => preview.offer(ui, &mut self.picking, !is_new && entered(ui), shell),
            }
        })
    }

    fn read(&mut self, ctx: &Context) {
        let Some(source) = &self.source else { return self.reading.reset() };
        let is_new = self.reading.input() != Some(source);
        self.reading.follow(ctx, source, |source, _| {
            let document = source.read()?;
            let problems = if matches!(document, Document::Challenge(_)) { Vec::new() } else { document.faults() };
            Ok(ImportPreview { document, problems })
        });
        if is_new {
            self.reading.wait_at_most(PATIENCE);
        }
    }

    fn ask(&mut self, ui: &mut Ui, is_new: bool) {
        let dropping =
            if platform::takes_dropped_files(ui.ctx()) { " You can also drop a file on the window." } else { "" };
        muted(ui, format!("Paste a share code or JSON, or type the path of a file.{dropping}"));
        let pasted = take_paste(ui);
        let field = text_field(ui, "Code or path", &mut self.typed);
        if is_new {
            field.request_focus();
        }
        if pasted.is_some() || field.changed() {
            let text = pasted.unwrap_or_else(|| self.typed.clone());
            self.source = if text.trim().is_empty() { None } else { Some(ImportSource::Text(text)) };
            ui.ctx().request_repaint();
        }
        if self.reading.is_running() {
            muted(ui, "Reading it…");
        }
        if let Some(Err(error)) = self.reading.result() {
            let cause = capitalised(&clipped(&error.to_string(), 500));
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &format!("{cause}\nNothing was changed."));
        }
    }
}

/// A paste is taken whole, as a one-line field would drop its line ends.
fn take_paste(ui: &Ui) -> Option<String> {
    ui.input_mut(|input| {
        let index = input.events.iter().position(|event| matches!(event, Event::Paste(_)))?;
        match input.events.remove(index) {
            Event::Paste(text) => Some(text),
            _ => None,
        }
    })
}

impl ImportPreview {
    fn about(&self, ui: &mut Ui, shell: &Shell) {
        let theme = theme::of(ui);
        well(ui).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(90.0), Sense::hover());
                portrait(ui, rect, Some(&self.document), theme.orange);
                ui.vertical(|ui| {
                    strong(ui, clipped(&self.document.title(), 120), theme::LARGE, theme.text);
                    muted(ui, format!("A {}", self.document.noun()));
                    for line in self.document.summary() {
                        ui.label(clipped(&line, 240));
                    }
                });
            });
        });
        if let Some((first, others)) = self.problems.split_first() {
            let more = if others.is_empty() { String::new() } else { format!(" (and {} more)", others.len()) };
            let text = format!("{}{more}", clipped(&first.message, 300));
            banner(ui, icons::severity(first.severity), theme.severity(first.severity), &text);
        }
        if let Some(text) = self.where_it_cannot_play(shell) {
            banner(ui, icons::INFO, theme.gold, &text);
        }
    }

    fn where_it_cannot_play(&self, shell: &Shell) -> Option<String> {
        let Document::Program(program) = &self.document else { return None };
        let own = program.own_rulebook();
        let in_workshop = shell.workbench.as_ref()?.rules();
        if !own.plays_like(in_workshop) {
            let [own, in_workshop] = [own, in_workshop].map(|rules| rules.label());
            return Some(format!(
                "It plays under {own}, and the Workshop's battle under {in_workshop}. Open it to see it under its own rules."
            ));
        }
        builtin::name_of(own)
            .is_none()
            .then(|| format!("It plays under {}, so it cannot enter the arena.", own.label()))
    }

    fn offer(&self, ui: &mut Ui, picking: &mut Option<RoutinePicking>, is_entered: bool, shell: &mut Shell) -> Stay {
        muted(ui, "It goes into your library as imported, and replaces nothing there.");
        let role = match self.document.battle() {
            Some(battle) => {
                ui.label("Is either side yours to edit?");
                side_buttons(ui, battle).or(is_entered.then_some(OpenedAs::Spectated))
            }
            None => ui.horizontal(|ui| self.buttons(ui, picking)).inner.or(is_entered.then_some(OpenedAs::Main)),
        };
        let Some(role) = role else { return Stay::Open };
        let imported = shell.change_library(|library| library.import(&self.document));
        if imported.as_ref().is_some_and(|file| !file.is_new) {
            shell.notify("You had this in your library already.");
        }
        shell.open(self.document.clone(), imported.map(|file| file.path), role);
        Stay::Closed
    }

    fn buttons(&self, ui: &mut Ui, picking: &mut Option<RoutinePicking>) -> Option<OpenedAs> {
        let mut role = None;
        if primary_button(ui, "Import and open").clicked() {
            role = Some(OpenedAs::Main);
        }
        if matches!(self.document, Document::Program(_)) {
            if ui.button("Import as the opponent").clicked() {
                role = Some(OpenedAs::Opponent);
            }
            if ui.button("Take single routines…").clicked() {
                *picking = Some(RoutinePicking::default());
            }
        }
        role
    }
}
