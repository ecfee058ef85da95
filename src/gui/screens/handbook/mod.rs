//! The rules, in front of whichever screen is shown.

use egui::Context;

use crate::gui::kit::widgets::dialog;
use crate::gui::shell::Shell;

#[derive(Default)]
pub struct Handbook {
    topic: Option<String>,
}

impl Handbook {
    /// With no `topic` it opens where it was left.
    pub fn open(&mut self, topic: Option<&str>) {
        self.topic = Some(topic.unwrap_or_default().to_owned());
    }

    /// Called in every frame, after the screen.
    pub fn show(&mut self, ctx: &Context, _shell: &mut Shell) {
        if let Some(topic) = &self.topic
            && dialog(ctx, "Handbook", 600.0, |ui| ui.label(topic)).is_none()
        {
            self.topic = None;
        }
    }
}
