use super::screen::Screen;
use super::shell::Shell;

pub struct SkirmishScreen;

impl SkirmishScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for SkirmishScreen {
    fn show(&mut self, _ui: &mut egui::Ui, _shell: &mut Shell) {}
}
