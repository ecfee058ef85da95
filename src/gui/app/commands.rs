//! The commands that work on every screen, and the palette, which finds those of all screens.

use egui::{Context, ViewportCommand};

use super::closing::ClosingAction;
use super::dialogs::Dialog;
use super::{App, import, share};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Finder};
use crate::gui::shell::Request;
use crate::gui::shell::screen::{OpenedAs, Tab};
use crate::words::Keyword;

impl App {
    pub(super) fn can(&self, command: Command) -> bool {
        if command.goes_to_its_screen() { self.tab_for(command).is_some() } else { self.can_on(self.tab, command) }
    }

    fn can_on(&self, tab: Tab, command: Command) -> bool {
        let screen = self.screens.get(tab);
        let holder = self.screens.get(self.tab_with_the_documents(tab));
        match command {
            Command::New => screen.can(command) || screen.blank().is_some(),
            Command::Save | Command::SaveAs => !holder.documents().is_empty(),
            Command::Share => !holder.documents().is_empty() || !holder.shareable().is_empty(),
            Command::PickOpponent => tab == Tab::Workshop,
            Command::Open | Command::Import | Command::Paste | Command::Quit => true,
            Command::Handbook | Command::Palette | Command::Shortcuts | Command::About => true,
            Command::LightTheme | Command::LessMotion | Command::Larger | Command::Smaller => true,
            Command::Mute | Command::Louder | Command::Quieter => true,
            _ => Tab::shown_by(command).is_some() || screen.can(command),
        }
    }

    /// The screen that is shown if it can run the command, or else another that can.
    fn tab_for(&self, command: Command) -> Option<Tab> {
        let likeliest = [self.tab, Tab::Workshop];
        likeliest.iter().chain(Tab::ALL).copied().find(|&tab| self.can_on(tab, command))
    }

    pub(super) fn is_on(&self, command: Command) -> bool {
        match command {
            Command::LightTheme => self.shell.settings.light_theme,
            Command::LessMotion => self.shell.settings.less_motion,
            Command::Mute => self.shell.settings.is_muted,
            _ => command == self.tab.command() || self.screen().is_on(command),
        }
    }

    pub(super) fn run(&mut self, ctx: &Context, command: Command) {
        if !self.can(command) {
            return;
        }
        self.tab = self.tab_for(command).unwrap_or(self.tab);
        let settings = &mut self.shell.settings;
        match command {
            Command::New if !self.screens.get(self.tab).can(command) => {
                if let Some(blank) = self.screen().blank() {
                    self.shell.open(blank, None, OpenedAs::Main);
                }
            }
            Command::Open => self.browse(OpenedAs::Main),
            Command::PickOpponent => self.browse(OpenedAs::Opponent),
            Command::Save | Command::SaveAs => self.save_first(ctx, command == Command::SaveAs),
            Command::Share => {
                let documents = self.screens.get(self.tab_with_the_documents(self.tab)).shareable();
                self.dialog = Some(Dialog::Share(share::ShareDialog::new(documents)));
            }
            Command::Import => self.dialog = Some(Dialog::Import(import::Import::default())),
            Command::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::Quit => self.close_for(ctx, ClosingAction::Quit),
            Command::LightTheme => settings.light_theme = !settings.light_theme,
            Command::LessMotion => settings.less_motion = !settings.less_motion,
            Command::Larger | Command::Smaller => self.rescale(ctx, command == Command::Larger),
            Command::Mute => settings.is_muted = !settings.is_muted,
            Command::Louder | Command::Quieter => self.change_volume(command == Command::Louder),
            Command::Handbook => self.screens.handbook.open(None),
            Command::Palette => self.dialog = Some(Dialog::Palette(self.palette(ctx))),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::About => self.dialog = Some(Dialog::About),
            _ => match Tab::shown_by(command) {
                Some(tab) => self.tab = tab,
                None => self.screens.get_mut(self.tab).run(command, ctx, &mut self.shell),
            },
        }
    }

    /// What works here comes first, then what works on another screen, then what does not work just now.
    fn palette(&self, ctx: &Context) -> Finder<Command> {
        let mut here = Vec::new();
        let mut elsewhere = Vec::new();
        let mut nowhere = Vec::new();
        for &command in Command::ALL.iter().filter(|&&command| command != Command::Palette) {
            let choice = Choice::new(command, command.title());
            match self.tab_for(command) {
                Some(tab) if tab == self.tab => here.push(choice.remark(command.shortcut_text(ctx))),
                Some(tab) => elsewhere.push(choice.remark(format!("in {tab}"))),
                None => nowhere.push(choice.remark("not available now")),
            }
        }
        Finder::new("Search the menus of every screen", [here, elsewhere, nowhere].concat(), "")
    }

    /// Goes to the screen that has the command first.
    pub(super) fn run_from_palette(&mut self, ctx: &Context, command: Command) {
        match self.tab_for(command) {
            Some(tab) => {
                self.tab = tab;
                self.shell.request(Request::Run(command));
            }
            None => self.shell.notify(format!("\"{}\" has nothing to act on just now.", command.title())),
        }
        ctx.request_repaint();
    }
}
