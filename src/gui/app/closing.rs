//! Asks once about all the unsaved work that quitting, or opening something else, would lose.

use std::path::PathBuf;

use egui::{Context, Ui, UserAttentionType, ViewportCommand};

use super::App;
use super::dialogs::{Dialog, Stay, entered};
use crate::gui::kit::widgets::{banner, checkbox, dialog, muted, primary_button, scroll_beyond};
use crate::gui::kit::{icons, pacing, theme};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{OpenDocument, Tab};
use crate::library::files::{self, Fingerprint, folder_of};
use crate::problem::{Error, Result};
use crate::words::{clipped, quoted};

/// One for the text field to hand over what was typed, and one for whatever follows from that edit.
const FRAMES_BEFORE_ASKING: u8 = 2;

/// Something that closes documents.
#[derive(Clone)]
pub(super) enum ClosingAction {
    Open(OpenDocument),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum QuitStage {
    Running,
    /// The close button was clicked.
    AskingIn {
        frames: u8,
    },
    Closing,
}

pub(super) struct UnsavedDialog {
    rows: Vec<UnsavedRow>,
    then: ClosingAction,
    error: Option<Error>,
}

struct UnsavedRow {
    opened: OpenDocument,
    destination: SaveDestination,
    is_ticked: bool,
}

/// Where a document goes when there is no asking.
enum SaveDestination {
    OwnFile(PathBuf),
    /// Something else has changed the file since it was opened.
    Beside(PathBuf),
    Library,
}

enum UnsavedAnswer {
    Save,
    Discard,
    Cancel,
}

impl App {
    pub(super) fn answer_the_close_button(&mut self, ctx: &Context) {
        let window = ctx.input(|input| input.viewport().clone());
        if !window.close_requested() || self.quit == QuitStage::Closing {
            return;
        }
        let is_hidden = window.visible() == Some(false);
        if is_hidden && !ctx.text_edit_focused() && self.documents.unsaved().next().is_none() {
            return self.carry_out_closing(ctx, ClosingAction::Quit);
        }
        ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        self.quit = QuitStage::AskingIn { frames: FRAMES_BEFORE_ASKING };
        if is_hidden {
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            ctx.send_viewport_cmd(ViewportCommand::Focus);
            // A Wayland window cannot bring itself back.
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Critical));
        }
    }

    /// Call it at the end of each frame.
    pub(super) fn go_on_quitting(&mut self, ctx: &Context) {
        let QuitStage::AskingIn { frames } = self.quit else { return };
        ctx.request_repaint();
        if pacing::has_waiting_input(ctx) {
            return;
        }
        ctx.memory_mut(|memory| memory.stop_text_input());
        if frames > 0 {
            self.quit = QuitStage::AskingIn { frames: frames - 1 };
        } else {
            self.quit = QuitStage::Running;
            self.close_for(ctx, ClosingAction::Quit);
        }
    }

    pub(super) fn close_for(&mut self, ctx: &Context, action: ClosingAction) {
        self.follow_documents(ctx);
        let mut rows = Vec::new();
        for tracked in self.documents.unsaved() {
            let opened = tracked.snapshot();
            if let ClosingAction::Open(incoming) = &action
                && (Tab::that_opens(&incoming.document) != tracked.tab
                    || self.screens.get(tracked.tab).keeps(&opened, incoming))
            {
                continue;
            }
            rows.push(UnsavedRow { destination: SaveDestination::of(&opened, &self.shell), opened, is_ticked: true });
        }
        if rows.is_empty() {
            self.carry_out_closing(ctx, action);
        } else {
            self.dialog = Some(Dialog::Unsaved(UnsavedDialog { rows, then: action, error: None }));
            ctx.request_repaint();
        }
    }

    pub(super) fn carry_out_closing(&mut self, ctx: &Context, action: ClosingAction) {
        match action {
            ClosingAction::Open(opened) => self.hand_to_screen(opened),
            ClosingAction::Quit => {
                self.follow_documents(ctx);
                self.close_journal();
                self.quit = QuitStage::Closing;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn show_unsaved(&mut self, ctx: &Context, unsaved: &mut UnsavedDialog) -> Option<Stay> {
        let Some(answer) = dialog(ctx, "Save your changes?", 480.0, |ui| unsaved.content(ui))? else {
            return Some(Stay::Open);
        };
        let then = unsaved.then.clone();
        match (answer, unsaved.rows.as_slice()) {
            (UnsavedAnswer::Cancel, _) => {}
            (UnsavedAnswer::Discard, _) => self.carry_out_closing(ctx, then),
            (UnsavedAnswer::Save, [only]) if only.is_ticked => self.save(ctx, only.opened.clone(), Some(then)),
            (UnsavedAnswer::Save, _) => {
                unsaved.error = self.save_ticked(&mut unsaved.rows).err();
                if unsaved.error.is_some() {
                    return Some(Stay::Open);
                }
                self.carry_out_closing(ctx, then);
            }
        }
        Some(Stay::Closed)
    }

    /// Each row that is saved leaves the list.
    fn save_ticked(&mut self, rows: &mut Vec<UnsavedRow>) -> Result<()> {
        while let Some(index) = rows.iter().position(|row| row.is_ticked) {
            let opened = &rows[index].opened;
            match &rows[index].destination {
                SaveDestination::OwnFile(path) => self.write(opened, path)?,
                SaveDestination::Beside(path) => self.save_as_a_new_file(opened, folder_of(path))?,
                SaveDestination::Library => self.save_as_a_new_file(opened, &self.shell.home.library())?,
            }
            rows.remove(index);
        }
        Ok(())
    }
}

impl SaveDestination {
    fn of(opened: &OpenDocument, shell: &Shell) -> Self {
        match shell.path_of(opened.id) {
            Some(path) if has_changed_on_disk(opened, shell) => Self::Beside(path.to_owned()),
            Some(path) => Self::OwnFile(path.to_owned()),
            None => Self::Library,
        }
    }

    fn description(&self) -> String {
        let name = |path: &PathBuf| clipped(&files::shown(path.file_name().unwrap_or_default().as_ref()), 30);
        match self {
            Self::OwnFile(path) => format!("goes to {}", name(path)),
            Self::Beside(path) => format!("goes to a new file, as something else has changed {}", name(path)),
            Self::Library => "goes to your library".to_owned(),
        }
    }
}

pub(super) fn has_changed_on_disk(opened: &OpenDocument, shell: &Shell) -> bool {
    let Some(binding) = shell.bindings.get(&opened.id) else { return false };
    let now = binding.path.as_deref().and_then(Fingerprint::of);
    now.is_some() && now != binding.fingerprint
}

impl UnsavedDialog {
    fn content(&mut self, ui: &mut Ui) -> Option<UnsavedAnswer> {
        let (save, discard) = if let [UnsavedRow { opened, is_ticked: true, .. }] = self.rows.as_slice() {
            let title = quoted(&opened.document.title());
            ui.label(format!("The {} {title} has changes that are not saved.", opened.document.noun()));
            ("Save", "Discard changes")
        } else {
            self.list(ui);
            ("Save those ticked", "Discard all")
        };
        if let Some(error) = &self.error {
            banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string());
        }
        ui.add_space(8.0);
        let mut answer = None;
        ui.horizontal(|ui| {
            if primary_button(ui, save).clicked() || entered(ui) {
                answer = Some(UnsavedAnswer::Save);
            }
            if ui.button(discard).clicked() {
                answer = Some(UnsavedAnswer::Discard);
            }
            if ui.button("Cancel").clicked() {
                answer = Some(UnsavedAnswer::Cancel);
            }
        });
        answer
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.label("These are not saved. Any that you untick lose their changes.");
        scroll_beyond(320.0).auto_shrink([false, true]).show(ui, |ui| {
            for row in &mut self.rows {
                let document = &row.opened.document;
                ui.horizontal_wrapped(|ui| {
                    checkbox(ui, &mut row.is_ticked, clipped(&document.title(), 40));
                    let fate = if row.is_ticked { row.destination.description() } else { "is not saved".to_owned() };
                    muted(ui, format!("The {} {fate}.", document.noun()));
                });
            }
        });
    }
}
