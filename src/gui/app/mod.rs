//! The frame around the screens: menus, keys, dialogs and files.

mod commands;
mod dialogs;
mod filing;
#[cfg(feature = "bench")]
pub mod headless;
mod help;
mod import;
mod input;
mod library;
mod navigation;
mod notices;
mod preferences;
mod recovery;
mod requests;
#[cfg(test)]
pub mod rig;
mod save_as;
mod screens;
mod share;
#[cfg(test)]
mod tests;
mod top_bar;

use std::path::PathBuf;

use egui::{CentralPanel, Context, Frame, Ui, ViewportCommand};

use crate::formats::{Document, Links};
use crate::gui::kit::fonts::{self, Fallbacks};
use crate::gui::kit::job::Job;
use crate::gui::kit::theme;
use crate::gui::shell::screen::{OpenedAs, Screen, Tab};
use crate::gui::shell::settings::Settings;
use crate::gui::shell::{Request, Shell};
use crate::library::home::Home;
use crate::words::Keyword;
use dialogs::Dialog;
use filing::ClosingAction;
use screens::Screens;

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
        let screens = Screens::new(&mut shell);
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
        self.screens.handbook.show(ctx, &mut self.shell);
        self.show_dialog(ctx);
        self.show_notices(ctx);
        crate::gui::kit::flourish::show(ctx, self.shell.settings.less_motion);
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

    fn cover(&mut self, ctx: &Context, document: &Document) {
        self.fallbacks.cover(ctx, &document.to_text(Links::Sealed));
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
