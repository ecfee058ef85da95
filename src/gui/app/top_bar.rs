//! The bar above every screen: the menus, the way to the other screens, and Share.

use egui::containers::menu::SubMenuButton;
use egui::{Align, Button, Frame, Layout, Margin, Panel, Popup, RichText, Ui, vec2};

use super::App;
use crate::gui::kit::command::{Command, Menu};
use crate::gui::kit::widgets::{describe, icon_button, scroll_beyond};
use crate::gui::kit::{icons, sound, theme};
use crate::gui::shell::Request;
use crate::words::{Keyword, clipped};

impl App {
    pub(super) fn top_bar(&mut self, ui: &mut Ui) {
        let frame = Frame::new().fill(theme::of(ui).panel).inner_margin(Margin::symmetric(10, 6));
        Panel::top("top bar").exact_size(46.0).frame(frame).show_separator_line(false).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            ui.horizontal_centered(|ui| {
                self.menus(ui);
                self.navigation(ui);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.spacing_mut().item_spacing.x = 8.0;
                    self.common_buttons(ui);
                    self.screens.get_mut(self.tab).top_bar(ui, &mut self.shell);
                });
            });
        });
    }

    fn common_buttons(&mut self, ui: &mut Ui) {
        if icon_button(ui, icons::QUESTION, &Command::Handbook.hint(ui.ctx())).clicked() {
            self.shell.request(Request::Run(Command::Handbook));
        }
        let settings = &mut self.shell.settings;
        sound::button(ui, &mut settings.volume, &mut settings.is_muted);
        if !self.can(Command::Share) {
            return;
        }
        let share = ui.add(Button::new(format!("{}  Share", icons::SHARE_NETWORK)).fill(theme::of(ui).selected));
        describe(&share, "Share");
        if share.on_hover_text(Command::Share.hint(ui.ctx())).clicked() {
            self.shell.request(Request::Run(Command::Share));
        }
    }

    fn menus(&mut self, ui: &mut Ui) {
        let text = RichText::new("Menu").color(theme::of(ui).muted);
        let button = ui.add(Button::new(text).frame_when_inactive(false));
        Popup::menu(&button).show(|ui| {
            lay_out_as_menu(ui, 150.0);
            for &menu in Menu::ALL {
                let arrow = RichText::new(icons::CARET_RIGHT).size(theme::SMALL).color(theme::of(ui).muted);
                let entry = SubMenuButton::from_button(Button::new(menu.word()).right_text(arrow));
                let (response, _) = entry.ui(ui, |ui| self.menu(ui, menu));
                describe(&response, &format!("{menu} menu"));
            }
        });
    }

    fn menu(&mut self, ui: &mut Ui, menu: Menu) {
        lay_out_as_menu(ui, 270.0);
        scroll_beyond(ui.ctx().content_rect().height() - 24.0).show(ui, |ui| {
            for (index, group) in menu.groups().iter().enumerate() {
                if index > 0 {
                    ui.separator();
                }
                for &command in *group {
                    self.menu_item(ui, menu, command);
                }
            }
        });
    }

    fn menu_item(&mut self, ui: &mut Ui, menu: Menu, command: Command) {
        let mut title = command.title().to_owned();
        if let Some(edit) = self.screen().undo_title(command) {
            title += &format!(": {}", clipped(&edit, 30));
        }
        if self.is_on(command) {
            title += "  ✓";
        }
        let item = Button::new(title).shortcut_text(command.shortcut_text(ui.ctx()));
        let response = ui.add_enabled(self.can(command), item);
        describe(&response, &format!("{menu} › {}", command.title()));
        if response.clicked() {
            self.shell.request(Request::Run(command));
        }
    }
}

fn lay_out_as_menu(ui: &mut Ui, width: f32) {
    ui.set_min_width(width);
    let spacing = ui.spacing_mut();
    spacing.item_spacing.y = 0.0;
    spacing.interact_size.y = 24.0;
    spacing.button_padding = vec2(8.0, 2.0);
}
