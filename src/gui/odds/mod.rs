use super::screen::Screen;
use super::shell::Shell;

pub struct OddsScreen;

impl OddsScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for OddsScreen {
    fn show(&mut self, _ui: &mut egui::Ui, _shell: &mut Shell) {}
}
