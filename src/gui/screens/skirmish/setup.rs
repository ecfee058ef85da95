//! Picks the map, the players and their squads.

use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::sync::Arc;

use egui::{Align2, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::map::{MapCanvas, Token};
use super::squad_panel::primer;
use crate::battle::Side;
use crate::formats::skirmish::built_in_maps;
use crate::formats::{Document, Stored, builtin};
use crate::gui::kit::widgets::{
    self, Choice, Edge, Picker, describe, heading, heading_with, icon_button, labelled, muted, paint,
};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::thumbnail;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::library::home::Entry;
use crate::problem::Result;
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::skirmish::{Game, Map, Player, SQUADS_A_SIDE, Team, objections};
use crate::words::Keyword;

const FIRST_SQUADS: [[&str; 3]; 2] =
    [["spin_and_charge", "archer_line", "captain_hunter"], ["ninja_screen", "wizard_battery", "stun_opener"]];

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

#[derive(Clone, PartialEq)]
struct GameTerms {
    map: Arc<Map>,
    rulebook: Arc<Rulebook>,
    teams: [Team; 2],
    seed: u64,
}

impl GameTerms {
    fn game(&self) -> Result<Game> {
        Game::new(Arc::clone(&self.map), Arc::clone(&self.rulebook), &self.teams, self.seed)
    }
}

pub struct GameSetup {
    terms: GameTerms,
    /// The game as it would start, and the terms that it was made from.
    preview: (GameTerms, Result<Game>),
    /// The built-in ones, and those that were opened.
    maps: Vec<Arc<Map>>,
    /// As it was when the squads were picked.
    library: Rc<[Entry]>,
}

impl Default for GameSetup {
    fn default() -> Self {
        let programs = |side: Side| FIRST_SQUADS[side].into_iter().filter_map(builtin::sample).cloned().collect();
        let teams = [
            Team { player: Player::Human, programs: programs(Side::Blue) },
            Team { player: Player::Recruit, programs: programs(Side::Red) },
        ];
        let maps = built_in_maps().to_vec();
        let terms = GameTerms {
            map: Arc::clone(&maps[0]),
            rulebook: Arc::clone(builtin::classic()),
            teams,
            seed: fresh_seed(),
        };
        Self { preview: (terms.clone(), terms.game()), terms, maps, library: Rc::new([]) }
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

    /// A picked program that has been saved again since is fielded as it is now.
    fn follow(&mut self, library: Rc<[Entry]>) {
        let earlier = std::mem::replace(&mut self.library, library);
        if Rc::ptr_eq(&earlier, &self.library) {
            return;
        }
        for program in self.terms.teams.iter_mut().flat_map(|team| &mut team.programs) {
            // Samples come last in the library, and never change.
            let path =
                earlier.iter().rfind(|entry| entry.program() == Some(program)).and_then(|entry| entry.path.as_ref());
            let entry = self.library.iter().find(|entry| path.is_some() && entry.path.as_ref() == path);
            if let Some(saved) = entry.and_then(Entry::program) {
                *program = Arc::new(saved.clone());
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.follow(shell.library());
        widgets::panel(ui, Edge::Left, "skirmish maps", 270.0, 230.0..=380.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                self.map_list(ui, shell);
                saved_games(ui, shell);
                primer(ui);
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
        if self.preview.0 != self.terms {
            self.preview = (self.terms.clone(), self.terms.game());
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

    fn team(&mut self, ui: &mut Ui, side: Side, shell: &Shell) {
        let theme = theme::of(ui);
        let rulebook = &self.terms.rulebook;
        let team = &mut self.terms.teams[side];
        let player = |&player: &Player| {
            let remark = match player {
                Player::Human => "at this screen",
                Player::Recruit => "easy computer",
                Player::Veteran => "hard computer",
            };
            Choice::new(player, player_title(player)).remark(remark)
        };
        let label = format!("{}'s player", side.title());
        let picker = Picker::new(&label, player_title(team.player)).flat(theme.side(side));
        let picked = heading_with(ui, side.title(), |ui| picker.show(ui, || Player::ALL.iter().map(player).collect()));
        team.player = picked.unwrap_or(team.player);

        let choices = || program_choices(shell, rulebook, side, theme);
        let may_remove = team.programs.len() > *SQUADS_A_SIDE.start();
        let mut removed = None;
        for (index, program) in team.programs.iter_mut().enumerate() {
            let label = format!("{}'s squad {}", side.title(), index + 1);
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(50.0), Sense::hover());
                thumbnail(ui.painter(), rect, program, theme.side(side));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.horizontal(|ui| {
                        let picker = Picker::new(&label, program.name.as_str()).most_width(ui.available_width() - 32.0);
                        if let Some(picked) = picker.show(ui, choices) {
                            *program = picked;
                        }
                        if may_remove && icon_button(ui, icons::TRASH, &format!("Remove {label}")).clicked() {
                            removed = Some(index);
                        }
                    });
                    let budget = rulebook.budget.map(|budget| format!(" of {budget}")).unwrap_or_default();
                    let commands = crate::words::counted(program.commands().count(), "command");
                    muted(ui, format!("Cost {}{budget} · {commands}", program.cost(rulebook)));
                });
            });
        }
        if let Some(index) = removed {
            team.programs.remove(index);
        }
        if team.programs.len() < self.terms.map.posts[side].len() {
            team.programs.extend(Picker::new(side.title(), "Add a squad").flat(theme.muted).show(ui, choices));
        }
    }

    fn rules(&mut self, ui: &mut Ui, shell: &Shell) {
        heading(ui, "Terms");
        let title = |rulebook: &Arc<Rulebook>| match rulebook.name.as_str() {
            _ if rulebook == builtin::classic() => "Classic".to_owned(),
            "" => "Unnamed".to_owned(),
            name => name.to_owned(),
        };
        let choices = || {
            rulebooks(shell).into_iter().map(|rulebook| Choice::new(Arc::clone(&rulebook), title(&rulebook))).collect()
        };
        if let Some(picked) =
            labelled(ui, "Rulebook", |ui| Picker::new("Rulebook", title(&self.terms.rulebook)).show(ui, choices))
        {
            self.terms.rulebook = picked;
        }
        labelled(ui, "Seed", |ui| widgets::number_field(ui, "Seed", &mut self.terms.seed, 0..=u32::MAX.into()));
    }

    fn field(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        let map = &self.terms.map;
        let (_, game) = &self.preview;
        ui.horizontal(|ui| {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                let start = ui.add_enabled_ui(game.is_ok(), |ui| widgets::primary_button(ui, "Start the game")).inner;
                if start.clicked()
                    && let Ok(game) = game
                {
                    shell.open(game.clone().into(), None, OpenedAs::Main);
                    self.terms.seed = fresh_seed();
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
        let canvas = MapCanvas::painted(ui, ui.available_rect_before_wrap(), map);
        if let Ok(Game { field, .. }) = game {
            for squad in 0..field.squads.len() {
                canvas.token(&Token::new(field, squad));
            }
        }
    }
}

/// Those in the library that are not over yet.
fn saved_games(ui: &mut Ui, shell: &mut Shell) {
    let library = shell.library();
    let unfinished = library.iter().filter_map(|entry| match (&entry.content, &entry.path) {
        (Ok(Document::Game(game)), Some(path)) if game.field.finish().is_none() => Some((game.field.turn, path)),
        _ => None,
    });
    for (index, (turn, path)) in unfinished.enumerate() {
        if index == 0 {
            heading(ui, "Resume");
        }
        let name = crate::words::spaced(&path.file_stem().unwrap_or_default().to_string_lossy());
        let icon = (icons::PLAY, theme::of(ui).gold);
        if widgets::list_row(ui, icon, &crate::words::capitalised(&name), &format!("turn {turn}"), false).clicked()
            && let Some(document) = shell.report(Document::load(path))
        {
            shell.open(document, Some(path.clone()), OpenedAs::Main);
        }
    }
}

/// Gives whether it was clicked.
fn map_card(ui: &mut Ui, map: &Map, is_picked: bool) -> bool {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 82.0), Sense::click());
    let fill = if is_picked { theme.selected } else { theme.raised };
    let is_lit = is_picked || response.hovered() || response.has_focus();
    ui.painter().rect(
        rect,
        theme::RADIUS,
        fill,
        Stroke::new(1.0, if is_lit { theme.blue } else { fill }),
        StrokeKind::Inside,
    );
    MapCanvas::new(ui, Rect::from_min_size(rect.min, Vec2::splat(82.0)).shrink(7.0), map).terrain();
    let terms = map.summary().swap_remove(0);
    for (text, drop, font, colour) in [
        (&map.name, -10.0, theme::bold(theme::BODY), theme.text),
        (&terms, 10.0, theme::font(theme::BODY), theme.muted),
    ] {
        paint::line(
            ui.painter(),
            rect.left_center() + vec2(88.0, drop),
            Align2::LEFT_CENTER,
            text,
            font,
            colour,
            rect.width() - 94.0,
        );
    }
    describe(&response, &format!("Map: {}", map.name));
    response.clicked()
}

/// The library's programs. Those that cannot be fielded say why.
fn program_choices(shell: &Shell, rulebook: &Rulebook, side: Side, theme: &theme::Theme) -> Vec<Choice<Arc<Program>>> {
    let choice = |program: &Program| {
        let choice = Choice::new(Arc::new(program.clone()), &program.name);
        match objections(program, rulebook).first() {
            Some(problem) => {
                let remark = if program.over_budget(rulebook).is_some() { "over budget" } else { "has errors" };
                choice.icon(icons::WARNING_OCTAGON, theme.bad).remark(remark).tip(&problem.message)
            }
            None => {
                let cost = format!("cost {}", program.cost(rulebook));
                choice.icon(icons::USERS_THREE, theme.side(side)).remark(cost).tip(&program.description)
            }
        }
    };
    shell.library().iter().filter_map(|entry| entry.program()).map(choice).collect()
}

/// The built-in ones, the Workshop's, and those in the library or in its programs.
fn rulebooks(shell: &Shell) -> Vec<Arc<Rulebook>> {
    let library = shell.library();
    let filed = library.iter().filter_map(|entry| match &entry.content {
        Ok(Document::Rulebook(rulebook)) => Some(Arc::new(Rulebook::clone(rulebook))),
        Ok(Document::Program(program)) => Some(Arc::clone(program.own_rulebook())),
        _ => None,
    });
    let built_in = [builtin::classic(), builtin::rulebook_for_new_work()].map(Arc::clone);
    let in_workshop = shell.workbench.iter().map(|battle| Arc::clone(battle.rules()));
    let mut all = Vec::new();
    for rulebook in built_in.into_iter().chain(in_workshop).chain(filed) {
        if !all.contains(&rulebook) {
            all.push(rulebook);
        }
    }
    all
}
