//! Recording and verifying replays. Both play the battle, so for a slow one they run in the background.

use egui::Context;

use crate::formats::Replay;
use crate::gui::parts::editor_view::EditorView;
use crate::gui::parts::playback::is_quick;
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::problem::Error;
use crate::words::capitalised;

#[derive(Default)]
pub(super) struct ReplayWork {
    /// For the editor's revision.
    recorded: Job<u64, Replay>,
    unverified: Option<Replay>,
    divergence: Job<(), Option<String>>,
}

fn report(divergence: Option<String>, shell: &mut Shell) {
    match divergence {
        Some(warning) => shell.complain(&Error::new(format!("{}.", capitalised(&warning)))),
        None => shell.notify("This replay plays out exactly as it was recorded."),
    }
}

impl ReplayWork {
    /// `None` while the battle is still being played, and if it cannot be.
    pub fn of(&self, view: &EditorView) -> Option<Replay> {
        if is_quick(view.battle()) {
            Replay::record(view.battle()).ok()
        } else if self.recorded.input() == Some(&view.revision()) {
            self.recorded.output().cloned()
        } else {
            None
        }
    }

    /// Tells the player whether it still plays out as it was recorded.
    pub fn verify(&mut self, replay: Replay, shell: &mut Shell) {
        self.divergence.reset();
        if is_quick(&replay.battle) {
            report(replay.divergence(), shell);
        } else {
            self.unverified = Some(replay);
        }
    }

    pub fn follow(&mut self, ctx: &Context, view: &EditorView, shell: &mut Shell) {
        if view.playback.is_replaying() {
            self.recorded.reset();
        } else if self.recorded.input() != Some(&view.revision()) && !view.playback.was_quick() {
            let battle = view.battle().clone();
            self.recorded.start(ctx, view.revision(), move |_| Replay::record(&battle));
        }
        self.recorded.poll();
        if let Some(replay) = self.unverified.take() {
            self.divergence.start(ctx, (), move |_| Ok(replay.divergence()));
        }
        if let Some(Ok(divergence)) = self.divergence.take_finished() {
            report(divergence, shell);
        }
    }
}
