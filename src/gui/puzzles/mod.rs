use super::screen::Screen;
use super::shell::Shell;

pub struct PuzzleScreen;

impl PuzzleScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self
    }
}

impl Screen for PuzzleScreen {
    fn show(&mut self, _ui: &mut egui::Ui, _shell: &mut Shell) {}
}
