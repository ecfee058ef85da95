use super::screen::Screen;
use super::shell::Shell;

pub struct RulebookScreen;

impl RulebookScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for RulebookScreen {
    fn show(&mut self, _ui: &mut egui::Ui, _shell: &mut Shell) {}
}
