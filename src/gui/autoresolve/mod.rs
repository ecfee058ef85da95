use super::screen::Screen;
use super::shell::Shell;

pub struct AutoresolveScreen;

impl AutoresolveScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for AutoresolveScreen {
    fn show(&mut self, _ui: &mut egui::Ui, _shell: &mut Shell) {}
}
