//! The way to each screen, in three groups: play, build and mod.

use egui::{Button, Color32, Frame, Margin, RichText, Stroke, Ui, vec2};

use super::App;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::describe;
use crate::gui::shell::Request;
use crate::gui::shell::tab::{Activity, Tab};
use crate::words::Keyword;

/// In a narrower bar, the tabs of the other groups show as icons.
const ROOM_FOR_ALL_NAMES: f32 = 1280.0;

fn colour_of(activity: Activity, theme: &Theme) -> Color32 {
    match activity {
        Activity::Play => theme.gold,
        Activity::Build => theme.blue,
        Activity::Mod => theme.purple,
    }
}

impl App {
    pub(super) fn navigation(&mut self, ui: &mut Ui) {
        let theme = theme::of(ui);
        let is_roomy = ui.available_width() >= ROOM_FOR_ALL_NAMES;
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        self.tab_button(ui, Tab::Home, theme.text, false);
        for &activity in Activity::ALL {
            let colour = colour_of(activity, theme);
            let shows_names = is_roomy || self.tab == Tab::Home || activity.tabs().contains(&self.tab);
            let margin = Margin { left: 10, right: 3, top: 3, bottom: 3 };
            Frame::new().fill(theme.window).corner_radius(theme::PANEL_RADIUS).inner_margin(margin).show(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                ui.spacing_mut().interact_size = vec2(28.0, 28.0);
                let caption = RichText::new(activity.word().to_uppercase()).font(theme::bold(theme::SMALL));
                ui.label(caption.color(colour).extra_letter_spacing(0.8));
                ui.add_space(6.0);
                for &tab in activity.tabs() {
                    self.tab_button(ui, tab, colour, shows_names);
                }
            });
        }
    }

    fn tab_button(&mut self, ui: &mut Ui, tab: Tab, colour: Color32, shows_name: bool) {
        let theme = theme::of(ui);
        let is_shown = tab == self.tab;
        let text = if shows_name { RichText::new(tab.word()) } else { RichText::new(tab.icon()).size(16.0) };
        let mut button = Button::new(text.color(if is_shown { theme.text } else { theme.muted }));
        if is_shown {
            button = button.fill(theme.tint(colour, 0.24));
        }
        let response = ui.add(button.frame_when_inactive(is_shown).stroke(Stroke::NONE).corner_radius(theme::RADIUS));
        describe(&response, &format!("{tab} tab"));
        if self.documents.on(tab).any(|tracked| tracked.entry.unsaved) {
            ui.painter().circle_filled(response.rect.right_top() + vec2(-5.0, 5.0), 3.0, theme.gold);
        }
        let tip = format!("{}\n{}", tab.command().hint(ui.ctx()), tab.purpose());
        if response.on_hover_text(tip).clicked() {
            self.shell.request(Request::Show(tab));
        }
    }
}
