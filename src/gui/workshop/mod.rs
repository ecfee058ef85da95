use super::playback::BattleView;
use super::screen::Screen;
use super::shell::Shell;
use crate::battle::{Army, Battle};
use crate::program::{Program, RoutineId};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::storage::builtin;

pub struct Workshop(Battle, BattleView);
pub struct Editor;
pub struct Poster;

impl Poster {
    pub fn new(_: &Program, _: &Rulebook, _: RoutineId) -> Self {
        Self
    }
    pub fn size(&self) -> egui::Vec2 {
        egui::Vec2::splat(1.0)
    }
    pub fn paint(&self, _: &egui::Ui) {}
}

impl Workshop {
    pub fn new(_shell: &mut Shell) -> Self {
        let battle = Battle::new(
            [3, 2].map(|index| Army::new(builtin::samples()[index].1.clone())),
            builtin::rulebook().clone().into(),
        );
        Self(battle.clone(), BattleView::new(&battle))
    }
    pub fn battle(&self) -> &Battle {
        &self.0
    }
    pub fn revise(&mut self, _: &str, _: Program, _: &mut Shell) {}
    pub fn use_rulebook(&mut self, _: LinkedRulebook, _: &mut Shell) {}
}

impl Screen for Workshop {
    fn show(&mut self, ui: &mut egui::Ui, shell: &mut Shell) {
        super::widgets::centre_panel(ui, |ui| self.1.show(ui, shell));
    }
}
