//! Menus, tabs and the Share button.

use egui::{Align, Button, Context, Frame, Layout, Margin, MenuBar, Panel, RichText, Stroke, Ui, vec2};

use super::App;
use crate::gui::kit::command::{Command, Menu};
use crate::gui::kit::widgets::{Choice, Finder, describe};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Request;
use crate::gui::shell::screen::Tab;
use crate::words::Keyword;

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let theme = theme::of(ui);
        let frame = Frame::new().fill(theme.panel).inner_margin(Margin::symmetric(10, 8));
        Panel::top("top bar").exact_size(46.0).frame(frame).show_separator_line(false).show(ui, |ui| {
            let is_narrow = ui.available_width() < 1280.0;
            ui.spacing_mut().interact_size.y = 30.0;
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().button_padding = vec2(if is_narrow { 5.0 } else { 8.0 }, 4.0);
                for &menu in Menu::ALL {
                    ui.menu_button(RichText::new(menu.word()).color(theme.muted), |ui| self.menu(ui, menu));
                }
                ui.add_space(if is_narrow { 10.0 } else { 44.0 });
                ui.spacing_mut().button_padding.x = if is_narrow { 8.0 } else { 14.0 };
                self.tabs(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    let share = ui.add_enabled(
                        self.can(Command::Share),
                        Button::new(format!("{}  Share", icons::SHARE_NETWORK)).fill(theme.selected),
                    );
                    describe(&share, "Share");
                    if share.on_hover_text(Command::Share.hint(ui.ctx())).clicked() {
                        self.shell.request(Request::Run(Command::Share));
                    }
                    self.screens.get_mut(self.tab).top_bar(ui, &mut self.shell);
                });
            });
        });
    }

    fn tabs(&mut self, ui: &mut Ui) {
        let theme = theme::of(ui);
        for &tab in Tab::ALL {
            let text = RichText::new(tab.word());
            let button = if tab == self.tab {
                Button::new(text.font(theme::bold(theme::BODY))).fill(theme.selected)
            } else {
                Button::new(text.color(theme.muted))
            };
            let response = ui.add(button.stroke(Stroke::NONE).corner_radius(theme::RADIUS));
            describe(&response, &format!("{tab} tab"));
            if self.unsaved.contains(&tab) {
                ui.painter().circle_filled(response.rect.right_top() + vec2(-5.0, 6.0), 3.0, theme.gold);
            }
            if response.clicked() {
                self.shell.request(Request::Show(tab));
            }
        }
    }

    fn menu(&mut self, ui: &mut Ui, menu: Menu) {
        ui.set_min_width(270.0);
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) =
            (0.0, 24.0, vec2(8.0, 2.0));
        for (index, group) in menu.groups().iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for &command in *group {
                let detail = self
                    .screen()
                    .undo_title(command)
                    .map(|title| format!(": {}", crate::words::clipped(&title, 30)))
                    .unwrap_or_default();
                let tick = if self.is_on(command) { "  ✓" } else { "" };
                let item = Button::new(format!("{}{detail}{tick}", command.title()))
                    .shortcut_text(command.shortcut_text(ui.ctx()));
                let response = ui.add_enabled(self.can(command), item);
                describe(&response, &format!("{menu} › {}", command.title()));
                if response.clicked() {
                    self.shell.request(Request::Run(command));
                }
            }
        }
    }

    pub(super) fn palette(&self, ctx: &Context) -> Finder<Command> {
        let possible = Command::ALL.iter().copied().filter(|&command| command != Command::Palette && self.can(command));
        Finder::new(
            "Run a command",
            possible.map(|command| Choice::new(command, command.title()).remark(command.shortcut_text(ctx))).collect(),
            "",
        )
    }
}
