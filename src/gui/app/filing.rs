//! Opening and saving, without ever losing work on the way.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};

use super::App;
use super::dialogs::Dialog;
use super::library::Library;
use super::save_as::{Content, SaveAs};
use crate::gui::screen::{Paper, PaperId, Role, Tab};
use crate::gui::shell::Binding;
use crate::problem::Result;
use crate::storage::Document;
use crate::storage::files::{self, Fingerprint, folder_of, shown};
use crate::words::Keyword;

/// Something that closes documents.
#[derive(Clone)]
pub(super) enum Goal {
    Open(Paper),
    Quit,
}

/// A goal, while the player is asked about each document that it would close.
#[derive(Clone)]
pub(super) struct Pending {
    goal: Goal,
    given_up: Vec<PaperId>,
}

impl From<Goal> for Pending {
    fn from(goal: Goal) -> Self {
        Self { goal, given_up: Vec::new() }
    }
}

impl Pending {
    pub fn giving_up(mut self, paper: PaperId) -> Self {
        self.given_up.push(paper);
        self
    }
}

impl App {
    pub(super) fn pursue(&mut self, ctx: &Context, pending: Pending) {
        let closing: Vec<Paper> = match &pending.goal {
            Goal::Quit => Tab::ALL.iter().flat_map(|&tab| self.screens.get(tab).papers()).collect(),
            Goal::Open(incoming) => {
                let screen = self.screens.get(Tab::that_opens(&incoming.document));
                screen.papers().into_iter().filter(|own| !screen.keeps(own, incoming)).collect()
            }
        };
        if let Some(paper) =
            closing.into_iter().find(|paper| self.shell.is_unsaved(paper) && !pending.given_up.contains(&paper.id))
        {
            self.dialog = Some(Dialog::Unsaved(paper, pending));
            return ctx.request_repaint();
        }
        match pending.goal {
            Goal::Open(paper) => self.hand_to_screen(ctx, paper),
            Goal::Quit => {
                self.is_quitting = true;
                self.keeper.close();
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn hand_to_screen(&mut self, ctx: &Context, paper: Paper) {
        self.cover(ctx, &paper.document);
        if let Some(path) = self.shell.path_of(paper.id).map(Path::to_owned) {
            self.shell.settings.remember(&path);
        }
        self.tab = Tab::that_opens(&paper.document);
        self.screens.get_mut(self.tab).open(paper, &mut self.shell);
    }

    pub(super) fn open_file(&mut self, path: PathBuf, role: Role) {
        if let Some(document) = self.shell.report(Document::load(&path)) {
            self.shell.open(document, Some(path), role);
        }
    }

    pub(super) fn browse(&mut self, ctx: &Context, role: Role) {
        self.shell.rescan_library();
        self.cover_library(ctx);
        self.dialog = Some(Dialog::Library(Library::new(role, &self.shell)));
    }

    pub(super) fn save_first(&mut self, ctx: &Context, ask_where: bool) {
        match self.screen().papers().into_iter().next() {
            Some(paper) if ask_where => self.ask_where(Content::Paper(paper, None)),
            Some(paper) => self.save(ctx, paper, None),
            None => {}
        }
    }

    pub(super) fn ask_where(&mut self, content: Content) {
        self.dialog = Some(Dialog::SaveAs(SaveAs::new(content, &self.shell)));
    }

    pub(super) fn save(&mut self, ctx: &Context, paper: Paper, then: Option<Pending>) {
        let Some(Binding { path: Some(path), fingerprint, .. }) = self.shell.bindings.get(&paper.id).cloned() else {
            return self.ask_where(Content::Paper(paper, then));
        };
        if Fingerprint::of(&path).is_some_and(|now| Some(now) != fingerprint) {
            self.dialog = Some(Dialog::ChangedOnDisk(paper, then));
        } else {
            let written = self.write(ctx, &paper, &path, then);
            self.shell.report(written);
        }
    }

    pub(super) fn write(&mut self, ctx: &Context, paper: &Paper, path: &Path, then: Option<Pending>) -> Result<()> {
        self.write_copy(&paper.document, path)?;
        let binding = Binding {
            path: Some(path.to_owned()),
            fingerprint: Fingerprint::of(path),
            saved: Some(paper.document.clone()),
        };
        self.shell.bindings.insert(paper.id, binding);
        then.into_iter().for_each(|pending| self.pursue(ctx, pending));
        Ok(())
    }

    pub(super) fn write_copy(&mut self, document: &Document, path: &Path) -> Result<()> {
        files::make_folder(folder_of(path))?;
        document.save(path)?;
        self.shell.settings.remember(path);
        self.shell.rescan_library();
        self.shell.notify(format!("Saved {}", shown(path)));
        Ok(())
    }
}
