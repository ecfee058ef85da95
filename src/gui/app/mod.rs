//! The frame around the screens: menus, keys, dialogs and files.

mod closing;
mod commands;
mod dialogs;
mod documents;
mod filing;
#[cfg(feature = "bench")]
pub mod headless;
mod help;
mod import;
mod import_routines;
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
pub mod window;

use std::path::PathBuf;

use egui::{CentralPanel, Context, Frame, Ui};

use crate::gui::kit::{flourish, fonts, pacing, theme};
use crate::gui::parts::persistent_writer::PersistentWriter;
use crate::gui::screens::home::{HomeScreen, LastVisit};
use crate::gui::screens::workshop::FIRST_SAMPLES;
use crate::gui::shell::screen::{OpenedAs, Screen, Tab};
use crate::gui::shell::settings::Settings;
use crate::gui::shell::{Request, Shell};
use crate::jobs::Job;
use crate::library::home::Home;
use crate::words::Keyword;
use closing::QuitStage;
use dialogs::Dialog;
use documents::DocumentTracker;
use recovery::{JournalKeeper, LastRun};
use screens::Screens;

pub struct App {
    pub shell: Shell,
    /// Boxed, as they are too large to be moved about on the stack.
    pub screens: Box<Screens>,
    pub tab: Tab,
    /// The screen that the home screen offers to go back to.
    last_tab: Option<Tab>,
    dialog: Option<Dialog>,
    documents: DocumentTracker,
    keeper: JournalKeeper,
    /// Pictures on their way to the disk.
    exports: Vec<Job<(), PathBuf>>,
    /// The settings as they are on disk.
    stored_settings: Settings,
    settings_writer: PersistentWriter,
    title: String,
    quit: QuitStage,
}

impl App {
    pub fn new(ctx: &Context, home: Home, file: Option<PathBuf>) -> Self {
        Self::with_samples(ctx, home, file, FIRST_SAMPLES)
    }

    /// `samples` are in the Workshop unless the last run left something there.
    fn with_samples(ctx: &Context, home: Home, file: Option<PathBuf>, samples: [&str; 2]) -> Self {
        fonts::install(ctx);
        fonts::cover_what_is_drawn(ctx);
        theme::install(ctx);
        pacing::install(ctx);
        let mut shell = Shell::new(home);
        let screens = Box::new(Screens::new(&mut shell, samples));
        let LastRun { contents, journals } = LastRun::find(&mut shell);
        let mut app = Self {
            screens,
            tab: Tab::Home,
            last_tab: None,
            dialog: None,
            documents: DocumentTracker::default(),
            keeper: JournalKeeper::new(ctx, &shell, journals),
            exports: Vec::new(),
            stored_settings: shell.settings.clone(),
            settings_writer: PersistentWriter::of("The change to your settings"),
            title: String::new(),
            quit: QuitStage::Running,
            shell,
        };
        app.come_back_to(ctx, contents);
        if let Some(path) = file {
            app.open_file(path, OpenedAs::Main);
        }
        app.apply_settings(ctx);
        app
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let after_typing = self.read_input(ctx);
        for &tab in Tab::ALL {
            self.screens.get_mut(tab).tick(ctx, &mut self.shell);
        }
        self.carry_out_requests(ctx);
        self.top_bar(ui);
        self.show_screen(ui);
        self.shell.requests.extend(after_typing.map(Request::Run));
        self.screens.handbook.show(ctx, &mut self.shell);
        self.show_dialog(ctx);
        self.show_notices(ctx);
        flourish::show(ctx, self.shell.settings.less_motion);
        self.carry_out_requests(ctx);
        self.follow_documents(ctx);
        self.go_on_quitting(ctx);
        self.apply_settings(ctx);
    }

    fn show_screen(&mut self, ui: &mut Ui) {
        if self.tab == Tab::Home {
            self.brief_the_home_screen();
        } else {
            self.last_tab = Some(self.tab);
        }
        let frame = Frame::new().fill(theme::of(ui).window).inner_margin(theme::GAP / 2.0);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            ui.push_id(self.tab as usize, |ui| self.screens.get_mut(self.tab).show(ui, &mut self.shell));
        });
    }

    fn brief_the_home_screen(&mut self) {
        let has_own_program =
            self.documents.on(Tab::Workshop).any(|tracked| tracked.entry.unsaved || tracked.entry.path.is_some());
        let last_visit = self.last_tab.map(|tab| {
            // These two have cards of their own.
            let tab = if matches!(tab, Tab::Puzzles | Tab::Arena) && has_own_program { Tab::Workshop } else { tab };
            let document = self.documents.on(self.tab_with_the_documents(tab)).next();
            let title = document.map(|tracked| tracked.title.clone());
            LastVisit { tab, title, is_unsaved: document.is_some_and(|tracked| tracked.entry.unsaved) }
        });
        self.screens.home = HomeScreen {
            puzzles: self.screens.puzzles.standing(&self.shell).unwrap_or_default(),
            arena: self.screens.arena.standing(&self.shell).unwrap_or_default(),
            last_visit,
        };
    }

    fn screen(&self) -> &dyn Screen {
        self.screens.get(self.tab)
    }
}

impl eframe::App for App {
    /// Unlike `ui`, this is also called while the window is minimised.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        self.answer_the_close_button(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    /// The system may end the process straight after this, as it does from the Dock's menu.
    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.keeper.finish();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}
