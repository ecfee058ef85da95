//! Picks the map, the players and their squads.

mod lists;
mod teams;
mod terms;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::map::{MapCanvas, Token};
use super::primer::primer;
use crate::battle::Side;
use crate::formats::skirmish::{built_in_maps, replace_unfit_squads};
use crate::formats::{Document, builtin};
use crate::gui::kit::widgets::{self, Choice, Edge, Picker, heading, labelled, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::rulebook::Rulebook;
use crate::skirmish::{Edition, Game, Map, Player};
use lists::{map_card, saved_games};
use teams::SquadSources;
use terms::{GamePreview, GameTerms};

pub fn player_title(player: Player) -> &'static str {
    match player {
        Player::Human => "Human",
        Player::Recruit => "Recruit",
        Player::Veteran => "Veteran",
    }
}

/// Short enough to read out.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

pub struct GameSetup {
    terms: GameTerms,
    preview: GamePreview,
    /// The built-in ones, and those that were opened.
    maps: Vec<Arc<Map>>,
    sources: SquadSources,
}

impl Default for GameSetup {
    fn default() -> Self {
        let maps = built_in_maps().to_vec();
        let terms = GameTerms {
            map: Arc::clone(&maps[0]),
            rulebook: Arc::clone(builtin::rulebook_for_new_work()),
            teams: teams::first_teams(builtin::rulebook_for_new_work()),
            seed: fresh_seed(),
        };
        Self { preview: GamePreview::of(&terms), terms, maps, sources: SquadSources::default() }
    }
}

impl GameSetup {
    pub fn map(&self) -> &Arc<Map> {
        &self.terms.map
    }

    pub fn pick_map(&mut self, map: Arc<Map>) {
        for side in Side::BOTH {
            self.terms.teams[side].programs.truncate(map.posts[side].len());
        }
        if !self.maps.contains(&map) {
            self.maps.push(Arc::clone(&map));
        }
        self.terms.map = map;
    }

    fn pick_rulebook(&mut self, rulebook: Arc<Rulebook>) {
        for team in &mut self.terms.teams {
            replace_unfit_squads(&mut team.programs, &rulebook);
        }
        self.terms.rulebook = rulebook;
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.follow_library(shell);
        self.follow_workshop(shell);
        widgets::panel(ui, Edge::Left, "skirmish maps", 270.0, 230.0..=380.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.map_list(ui, shell);
                saved_games(ui, shell);
                primer(ui, Edition::FOR_NEW_GAMES);
            });
        });
        widgets::panel(ui, Edge::Right, "skirmish teams", 320.0, 300.0..=420.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for side in Side::BOTH {
                    self.team(ui, side, shell);
                }
                self.rules(ui, shell);
            });
        });
        if !self.preview.terms.is_copy_of(&self.terms) {
            self.preview = GamePreview::of(&self.terms);
        }
        widgets::centre_panel(ui, |ui| self.field(ui, shell));
    }

    fn map_list(&mut self, ui: &mut Ui, shell: &Shell) {
        heading(ui, "Map");
        let mut maps = self.maps.clone();
        for entry in shell.library().iter() {
            if let Ok(Document::Map(map)) = &entry.content
                && maps.iter().all(|listed| **listed != **map)
            {
                maps.push(Arc::new(Map::clone(map)));
            }
        }
        for map in maps {
            if map_card(ui, &map, map == self.terms.map) {
                self.pick_map(map);
            }
        }
    }

    fn rules(&mut self, ui: &mut Ui, shell: &Shell) {
        heading(ui, "Terms");
        let title = |rulebook: &Arc<Rulebook>| match rulebook.name.as_str() {
            _ if rulebook == builtin::classic() => "Classic".to_owned(),
            _ if rulebook == builtin::arena() => "Arena".to_owned(),
            "" => "Unnamed".to_owned(),
            name => name.to_owned(),
        };
        let choices = || {
            rulebooks(shell).into_iter().map(|rulebook| Choice::new(Arc::clone(&rulebook), title(&rulebook))).collect()
        };
        if let Some(picked) =
            labelled(ui, "Rulebook", |ui| Picker::new("Rulebook", title(&self.terms.rulebook)).show(ui, choices))
        {
            self.pick_rulebook(picked);
        }
        labelled(ui, "Seed", |ui| widgets::number_field(ui, "Seed", &mut self.terms.seed, 0..=u32::MAX.into()));
    }

    fn field(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        let map = &self.terms.map;
        let game = &self.preview.game;
        let mut has_started = false;
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let start = ui.add_enabled_ui(game.is_ok(), |ui| widgets::primary_button(ui, "Start the game")).inner;
                if start.clicked()
                    && let Ok(game) = game
                {
                    shell.open(game.clone().into(), None, OpenedAs::Main);
                    has_started = true;
                }
                let name = egui::RichText::new(&map.name).font(theme::bold(theme::HUGE));
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.add(egui::Label::new(name).truncate())
                });
            });
        });
        muted(ui, crate::words::clipped(&map.description, 200));
        if let Err(error) = game {
            widgets::banner(ui, icons::WARNING_OCTAGON, theme.bad, &crate::words::clipped(&error.to_string(), 400));
        }
        let other_rulebook = self.preview.stranger.as_ref().and_then(|stranger| stranger.show(ui));
        let canvas = MapCanvas::painted(ui, ui.available_rect_before_wrap(), map);
        if let Ok(Game { field, .. }) = game {
            for squad in 0..field.squads.len() {
                canvas.token(&Token::new(field, squad));
            }
        }
        if let Some(rulebook) = other_rulebook {
            self.pick_rulebook(rulebook);
        }
        if has_started {
            self.terms.seed = fresh_seed();
            for side in Side::BOTH {
                self.draw_unless_picked(side);
            }
        }
    }
}

/// The built-in ones, the Workshop's, and those in the library or in its programs.
fn rulebooks(shell: &Shell) -> Vec<Arc<Rulebook>> {
    let library = shell.library();
    let filed = library.iter().filter_map(|entry| match &entry.content {
        Ok(Document::Rulebook(rulebook)) => Some(Arc::new(Rulebook::clone(rulebook))),
        Ok(Document::Program(program)) => Some(Arc::clone(program.own_rulebook())),
        _ => None,
    });
    let built_in = [builtin::arena(), builtin::classic()].map(Arc::clone);
    let in_workshop = shell.workbench.iter().map(|battle| Arc::clone(battle.rules()));
    let mut all = Vec::new();
    for rulebook in built_in.into_iter().chain(in_workshop).chain(filed) {
        if !all.contains(&rulebook) {
            all.push(rulebook);
        }
    }
    all
}
