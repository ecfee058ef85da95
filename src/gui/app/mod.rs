//! The frame around the screens: menus, keys, dialogs and files.

mod dialogs;
mod filing;
#[cfg(feature = "bench")]
pub mod headless;
mod help;
mod import;
mod input;
mod library;
mod notices;
mod recovery;
#[cfg(test)]
pub mod rig;
mod save_as;
mod share;
#[cfg(test)]
mod tests;
mod top_bar;

use std::path::PathBuf;

use egui::{CentralPanel, Context, Frame, Ui, ViewportCommand};

use crate::formats::{Document, Links};
use crate::gui::kit::command::Command;
use crate::gui::kit::fonts::{self, Fallbacks};
use crate::gui::kit::job::Job;
use crate::gui::kit::theme;
use crate::gui::screens::{autoresolve, odds, puzzles, rulebook, skirmish, workshop};
use crate::gui::shell::screen::{OpenedAs, Screen, Tab};
use crate::gui::shell::settings::Settings;
use crate::gui::shell::{Request, Shell};
use crate::library::files;
use crate::library::home::Home;
use crate::words::Keyword;
use dialogs::Dialog;
use filing::ClosingAction;

/// The least room that the screens are laid out for. A larger scale gives way before they do.
const LEAST_ROOM: egui::Vec2 = egui::vec2(1000.0, 640.0);
const TAB_COMMANDS: [Command; 6] = [
    Command::ShowWorkshop,
    Command::ShowPuzzles,
    Command::ShowOdds,
    Command::ShowSkirmish,
    Command::ShowAutoresolve,
    Command::ShowRulebook,
];

pub struct Screens {
    pub workshop: workshop::Workshop,
    pub puzzles: puzzles::PuzzleScreen,
    pub odds: odds::OddsScreen,
    pub skirmish: skirmish::SkirmishScreen,
    pub autoresolve: autoresolve::AutoresolveScreen,
    pub rulebook: rulebook::RulebookScreen,
}

impl Screens {
    fn get(&self, tab: Tab) -> &dyn Screen {
        [&self.workshop as &dyn Screen, &self.puzzles, &self.odds, &self.skirmish, &self.autoresolve, &self.rulebook]
            [tab as usize]
    }

    fn get_mut(&mut self, tab: Tab) -> &mut dyn Screen {
        match tab {
            Tab::Workshop => &mut self.workshop,
            Tab::Puzzles => &mut self.puzzles,
            Tab::Odds => &mut self.odds,
            Tab::Skirmish => &mut self.skirmish,
            Tab::Autoresolve => &mut self.autoresolve,
            Tab::Rulebook => &mut self.rulebook,
        }
    }
}

pub struct App {
    pub shell: Shell,
    pub screens: Screens,
    pub tab: Tab,
    dialog: Option<Dialog>,
    keeper: recovery::JournalKeeper,
    export: Option<Job<PathBuf>>,
    fallbacks: Fallbacks,
    /// The settings as they are on disk.
    stored_settings: Settings,
    title: String,
    /// The tabs with unsaved work.
    unsaved: Vec<Tab>,
    is_quitting: bool,
}

impl App {
    pub fn new(ctx: &Context, home: Home, file: Option<PathBuf>) -> Self {
        fonts::install(ctx);
        theme::install(ctx);
        crate::gui::kit::pacing::install(ctx);
        let mut shell = Shell::new(home);
        let workshop = workshop::Workshop::new(&mut shell);
        shell.workbench = Some(workshop.battle().clone());
        let screens = Screens {
            workshop,
            puzzles: puzzles::PuzzleScreen::new(&mut shell),
            odds: odds::OddsScreen::new(&mut shell),
            skirmish: skirmish::SkirmishScreen::new(&mut shell),
            autoresolve: autoresolve::AutoresolveScreen::new(&mut shell),
            rulebook: rulebook::RulebookScreen::new(&mut shell),
        };
        let (stored_settings, keeper, fallbacks) =
            (shell.settings.clone(), recovery::JournalKeeper::default(), Fallbacks::default());
        let mut app = Self {
            shell,
            screens,
            tab: Tab::Workshop,
            dialog: None,
            keeper,
            export: None,
            fallbacks,
            stored_settings,
            title: String::new(),
            unsaved: Vec::new(),
            is_quitting: false,
        };
        app.recover(ctx);
        if let Some(path) = file {
            app.open_file(path, OpenedAs::Main);
        }
        app.cover_library(ctx);
        app.apply_settings(ctx);
        app
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let after_typing = self.read_input(ctx);
        Tab::ALL.iter().for_each(|&tab| self.screens.get_mut(tab).tick(ctx, &mut self.shell));
        self.carry_out_requests(ctx);
        self.top_bar(ui);
        CentralPanel::no_frame().frame(Frame::new().fill(theme::of(ui).window).inner_margin(theme::GAP / 2.0)).show(
            ui,
            |ui| {
                ui.push_id(self.tab as usize, |ui| self.screens.get_mut(self.tab).show(ui, &mut self.shell));
            },
        );
        self.shell.requests.extend(after_typing.map(Request::Run));
        self.show_dialog(ctx);
        self.show_notices(ctx);
        if ctx.input(|input| input.viewport().close_requested()) && !self.is_quitting {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.pursue(ctx, ClosingAction::Quit.into());
        }
        self.carry_out_requests(ctx);
        self.keep_journal(ctx);
        self.apply_settings(ctx);
    }

    fn screen(&self) -> &dyn Screen {
        self.screens.get(self.tab)
    }

    fn can(&self, command: Command) -> bool {
        match command {
            Command::New => self.screen().blank().is_some(),
            Command::Save | Command::SaveAs => !self.screen().documents().is_empty(),
            Command::Share => !self.screen().documents().is_empty() || !self.screen().shareable().is_empty(),
            Command::PickOpponent => self.tab == Tab::Workshop,
            Command::Open
            | Command::Import
            | Command::Paste
            | Command::Quit
            | Command::Palette
            | Command::Shortcuts
            | Command::About => true,
            Command::LightTheme | Command::LessMotion | Command::Larger | Command::Smaller => true,
            _ => TAB_COMMANDS.contains(&command) || self.screen().can(command),
        }
    }

    fn is_on(&self, command: Command) -> bool {
        match command {
            Command::LightTheme => self.shell.settings.light_theme,
            Command::LessMotion => self.shell.settings.less_motion,
            _ => command == TAB_COMMANDS[self.tab as usize] || self.screen().is_on(command),
        }
    }

    fn run(&mut self, ctx: &Context, command: Command) {
        if !self.can(command) {
            return;
        }
        let settings = &mut self.shell.settings;
        match command {
            Command::New => {
                self.screen().blank().into_iter().for_each(|blank| self.shell.open(blank, None, OpenedAs::Main))
            }
            Command::Open => self.browse(ctx, OpenedAs::Main),
            Command::PickOpponent => self.browse(ctx, OpenedAs::Opponent),
            Command::Save | Command::SaveAs => self.save_first(ctx, command == Command::SaveAs),
            Command::Share => self.dialog = Some(Dialog::Share(share::ShareDialog::new(self.screen().shareable()))),
            Command::Import => self.dialog = Some(Dialog::Import(import::Import::default())),
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Quit => self.pursue(ctx, ClosingAction::Quit.into()),
            Command::LightTheme => settings.light_theme ^= true,
            Command::LessMotion => settings.less_motion ^= true,
            Command::Larger | Command::Smaller => self.rescale(ctx, command == Command::Larger),
            Command::Palette => self.dialog = Some(Dialog::Palette(self.palette(ctx))),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::About => self.dialog = Some(Dialog::About),
            _ => match TAB_COMMANDS.iter().position(|&own| own == command) {
                Some(tab) => self.tab = Tab::ALL[tab],
                None => self.screens.get_mut(self.tab).run(command, ctx, &mut self.shell),
            },
        }
    }

    fn carry_out_requests(&mut self, ctx: &Context) {
        self.shell.workbench = Some(self.screens.workshop.battle().clone());
        while !self.shell.requests.is_empty() {
            ctx.request_repaint();
            let request = self.shell.requests.remove(0);
            self.carry_out(ctx, request);
            self.shell.workbench = Some(self.screens.workshop.battle().clone());
        }
    }

    fn carry_out(&mut self, ctx: &Context, request: Request) {
        match request {
            Request::Run(command) => self.run(ctx, command),
            Request::RunIn(tab, command) => self.screens.get_mut(tab).run(command, ctx, &mut self.shell),
            Request::Show(tab) => self.tab = tab,
            Request::Open(opened) => self.pursue(ctx, ClosingAction::Open(opened).into()),
            Request::Watch(battle) => self.shell.open(battle.into(), None, OpenedAs::Watched),
            Request::HandOver(tab) => {
                let battle = self.screens.workshop.battle().clone();
                self.tab = tab;
                self.screens.get_mut(tab).receive(battle, &mut self.shell);
            }
            Request::Revise(title, program) => self.screens.workshop.revise(&title, program),
            Request::UseRulebook(rulebook) => {
                self.tab = Tab::Workshop;
                self.screens.workshop.use_rulebook(rulebook, &mut self.shell);
            }
            Request::RefreshRulebook(rulebook) => self.screens.workshop.use_rulebook(rulebook, &mut self.shell),
            Request::Share(document) => self.dialog = Some(Dialog::Share(share::ShareDialog::new(vec![document]))),
            Request::SaveCopy(document) => self.ask_where(save_as::Content::Copy(document)),
            Request::Export(picture) => self.ask_where(save_as::Content::Picture(picture)),
        }
    }

    fn rescale(&mut self, ctx: &Context, larger: bool) {
        self.shell.settings.rescale(larger);
        let scale = self.shell.settings.scale;
        let fits = f32::from(scale) / 100.0 <= largest_zoom(ctx);
        self.shell.notify(if fits {
            format!("Interface at {scale}%")
        } else {
            format!("Interface at {scale}%, as far as the window's size allows")
        });
    }

    fn apply_settings(&mut self, ctx: &Context) {
        let settings = &self.shell.settings;
        ctx.set_theme(if settings.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
        let zoom = (f32::from(settings.scale) / 100.0).min(largest_zoom(ctx));
        if (zoom - ctx.zoom_factor()).abs() > 0.01 {
            ctx.set_zoom_factor(zoom);
        }
        let animation_time = if settings.less_motion { 0.0 } else { 0.08 };
        if ctx.global_style().animation_time != animation_time {
            ctx.all_styles_mut(|style| style.animation_time = animation_time);
        }
        if *settings != self.stored_settings {
            self.stored_settings = settings.clone();
            let saved = settings.save(&self.shell.home);
            self.shell.report(saved);
        }
    }

    fn cover(&mut self, ctx: &Context, document: &Document) {
        self.fallbacks.cover(ctx, &document.to_text(Links::Sealed));
    }

    fn cover_library(&mut self, ctx: &Context) {
        for entry in self.shell.library().iter() {
            let about = entry.content.as_ref().map(Document::summary).unwrap_or_default().concat();
            self.fallbacks.cover(
                ctx,
                &format!("{}{about}{}", entry.title(), entry.path.as_deref().map(files::shown).unwrap_or_default()),
            );
        }
    }
}

/// In steps of 5%, and never below 100%.
fn largest_zoom(ctx: &Context) -> f32 {
    let room = ctx.content_rect().size() * ctx.zoom_factor();
    (((room / LEAST_ROOM).min_elem() * 20.0 + 0.05).floor() / 20.0).max(1.0)
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
