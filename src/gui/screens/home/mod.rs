//! The way in.

use egui::Ui;

use crate::gui::kit::widgets::{centre_panel, empty_state};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::{Screen, Tab};

pub struct HomeScreen;

impl HomeScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for HomeScreen {
    fn show(&mut self, ui: &mut Ui, _shell: &mut Shell) {
        centre_panel(ui, |ui| empty_state(ui, Tab::Home.icon(), Tab::Home.purpose()));
    }
}
