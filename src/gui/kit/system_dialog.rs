//! The system's file dialog, which the window never waits for.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{self, Poll, Wake, Waker};

use egui::{Context, Id};
use rfd::{AsyncFileDialog, FileHandle};

/// Makes every later dialog belong to this window.
pub fn install(window: &eframe::CreationContext) {
    let with_parent = AsyncFileDialog::new().set_parent(window);
    window.egui_ctx.data_mut(|data| data.insert_temp(Id::NULL, with_parent));
}

fn with_parent(ctx: &Context) -> AsyncFileDialog {
    ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

/// Keep one beside the button that opens it, and ask for [`Self::chosen`] in every frame.
#[derive(Default)]
pub struct SystemDialog {
    answer: Option<Pin<Box<dyn Future<Output = Option<FileHandle>>>>>,
}

impl SystemDialog {
    /// With no `extensions` it shows every file.
    pub fn pick_file(&mut self, ctx: &Context, extensions: &[&str]) {
        let mut dialog = with_parent(ctx);
        if !extensions.is_empty() {
            dialog = dialog.add_filter(extensions.join(", "), extensions);
        }
        self.wait_for(ctx, dialog.pick_file());
    }

    pub fn save_file(&mut self, ctx: &Context, folder: &Path, name: &str) {
        self.wait_for(ctx, with_parent(ctx).set_directory(folder).set_file_name(name).save_file());
    }

    fn wait_for(&mut self, ctx: &Context, answer: impl Future<Output = Option<FileHandle>> + 'static) {
        self.answer = Some(Box::pin(answer));
        ctx.request_repaint();
    }

    pub fn is_open(&self) -> bool {
        self.answer.is_some()
    }

    /// Gives the path once, when the player has chosen one.
    pub fn chosen(&mut self, ctx: &Context) -> Option<PathBuf> {
        let answer = self.answer.as_mut()?;
        let waker = Waker::from(Arc::new(RepaintOnWake(ctx.clone())));
        let Poll::Ready(file) = answer.as_mut().poll(&mut task::Context::from_waker(&waker)) else { return None };
        self.answer = None;
        file.map(PathBuf::from)
    }
}

struct RepaintOnWake(Context);

impl Wake for RepaintOnWake {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dialog_that_stays_open_holds_up_no_frame_and_an_answer_comes_once() {
        let ctx = Context::default();
        let mut dialog = SystemDialog::default();
        dialog.wait_for(&ctx, std::future::pending());
        assert_eq!(dialog.chosen(&ctx), None);
        assert!(dialog.is_open());

        dialog.wait_for(&ctx, std::future::ready(Some(PathBuf::from("plan.json").into())));
        assert_eq!(dialog.chosen(&ctx), Some("plan.json".into()));
        assert_eq!(dialog.chosen(&ctx), None);
    }
}
