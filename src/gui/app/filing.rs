//! Opening and saving, without ever losing work on the way.

use std::path::{Path, PathBuf};

use egui::{Context, ViewportCommand};

use super::App;
use super::dialogs::Dialog;
use super::save_as::{Content, SaveAs};
use crate::editor::DocumentId;
use crate::formats::Document;
use crate::gui::shell::Binding;
use crate::gui::shell::screen::{OpenDocument, OpenedAs, Tab};
use crate::library::files::{self, Fingerprint, folder_of, shown};
use crate::problem::Result;
use crate::words::Keyword;

/// Something that closes documents.
#[derive(Clone)]
pub(super) enum ClosingAction {
    Open(OpenDocument),
    Quit,
}

/// A goal, while the player is asked about each document that it would close.
#[derive(Clone)]
pub(super) struct Pending {
    goal: ClosingAction,
    given_up: Vec<DocumentId>,
}

impl From<ClosingAction> for Pending {
    fn from(goal: ClosingAction) -> Self {
        Self { goal, given_up: Vec::new() }
    }
}

impl Pending {
    pub fn giving_up(mut self, opened: DocumentId) -> Self {
        self.given_up.push(opened);
        self
    }
}

impl App {
    pub(super) fn pursue(&mut self, ctx: &Context, pending: Pending) {
        let closing: Vec<OpenDocument> = match &pending.goal {
            ClosingAction::Quit => {
                Tab::ALL.iter().flat_map(|&tab| self.screens.get(tab).documents()).map(|held| held.snapshot()).collect()
            }
            ClosingAction::Open(incoming) => {
                let screen = self.screens.get(Tab::that_opens(&incoming.document));
                screen
                    .documents()
                    .iter()
                    .map(|held| held.snapshot())
                    .filter(|own| !screen.keeps(own, incoming))
                    .collect()
            }
        };
        if let Some(opened) =
            closing.into_iter().find(|opened| self.shell.is_unsaved(opened) && !pending.given_up.contains(&opened.id))
        {
            self.dialog = Some(Dialog::Unsaved(opened, pending));
            return ctx.request_repaint();
        }
        match pending.goal {
            ClosingAction::Open(opened) => self.hand_to_screen(ctx, opened),
            ClosingAction::Quit => {
                self.is_quitting = true;
                self.keeper.close();
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn hand_to_screen(&mut self, ctx: &Context, opened: OpenDocument) {
        self.cover(ctx, &opened.document);
        if let Some(path) = self.shell.path_of(opened.id).map(Path::to_owned) {
            self.shell.settings.remember(&path);
        }
        self.tab = Tab::that_opens(&opened.document);
        self.screens.get_mut(self.tab).open(opened, &mut self.shell);
    }

    pub(super) fn open_file(&mut self, path: PathBuf, role: OpenedAs) {
        if let Some(document) = self.shell.report(Document::load(&path)) {
            self.shell.open(document, Some(path), role);
        }
    }

    pub(super) fn save_first(&mut self, ctx: &Context, ask_where: bool) {
        match self.screen().documents().first().map(|held| held.snapshot()) {
            Some(opened) if ask_where => self.ask_where(Content::Paper(opened, None)),
            Some(opened) => self.save(ctx, opened, None),
            None => {}
        }
    }

    pub(super) fn ask_where(&mut self, content: Content) {
        self.dialog = Some(Dialog::SaveAs(SaveAs::new(content, &self.shell)));
    }

    pub(super) fn save(&mut self, ctx: &Context, opened: OpenDocument, then: Option<Pending>) {
        let Some(Binding { path: Some(path), fingerprint, .. }) = self.shell.bindings.get(&opened.id).cloned() else {
            return self.ask_where(Content::Paper(opened, then));
        };
        if Fingerprint::of(&path).is_some_and(|now| Some(now) != fingerprint) {
            self.dialog = Some(Dialog::ChangedOnDisk(opened, then));
        } else {
            let written = self.write(ctx, &opened, &path, then);
            self.shell.report(written);
        }
    }

    pub(super) fn write(
        &mut self,
        ctx: &Context,
        opened: &OpenDocument,
        path: &Path,
        then: Option<Pending>,
    ) -> Result<()> {
        self.write_copy(&opened.document, path)?;
        self.shell.mark_saved(opened.clone(), Some(path.to_owned()));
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
