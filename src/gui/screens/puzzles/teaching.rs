//! A built-in puzzle offers only what has been taught, and says what is new in it.

use egui::{Align2, Area, Frame, Id, Order, RichText, Stroke, Ui};

use super::play::Play;
use crate::gui::kit::{icons, theme, widgets};
use crate::gui::parts::editor_view::{Tool, Toolbox};
use crate::puzzle::Control;

fn tool_for(control: Control) -> Tool {
    match control {
        Control::Opponent => Tool::Opponent,
        Control::RuleBar => Tool::RuleBar,
        Control::Debugger => Tool::Debugger,
        Control::Views => Tool::Views,
        Control::Groups => Tool::Groups,
    }
}

impl Play {
    pub(super) fn offer_what_is_taught(&mut self) {
        self.editor_view.toolbox = match self.lesson {
            Some(lesson) if !self.shows_everything => Toolbox {
                tiles: lesson.so_far().flat_map(|taught| taught.tiles).copied().collect(),
                tools: lesson.so_far().flat_map(|taught| taught.controls).copied().map(tool_for).collect(),
            },
            _ => Toolbox::default(),
        };
    }

    /// A record may take tiles that are taught later.
    pub(super) fn everything_switch(&mut self, ui: &mut Ui) {
        if self.lesson.is_some() && !self.shows_everything {
            self.shows_everything = widgets::icon_button(ui, icons::TOOLBOX, "Show every tile and control").clicked();
        }
    }

    /// At the foot of the palette, where the new tiles have just appeared.
    pub(super) fn news_card(&mut self, ui: &Ui) {
        let news = match self.lesson {
            Some(lesson) if self.shows_news => lesson.news(),
            _ => return,
        };
        if news.is_empty() {
            return;
        }
        let theme = theme::of(ui);
        let room = self.editor_view.landmarks.palette;
        let area = Area::new(Id::new("news")).order(Order::Middle).pivot(Align2::LEFT_BOTTOM);
        let frame = Frame::new().fill(theme.tint(theme.good, 0.14)).stroke(Stroke::new(1.0, theme.good));
        area.fixed_pos(room.left_bottom()).show(ui.ctx(), |ui| {
            frame.corner_radius(theme::RADIUS).inner_margin(10).show(ui, |ui| {
                ui.set_width(room.width() - 22.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                let close = |ui: &mut Ui| widgets::icon_button(ui, icons::X, "Hide what is new").clicked();
                if widgets::heading_with(ui, "New here", close) {
                    self.shows_news = false;
                }
                for (title, sentence) in news {
                    widgets::strong(ui, title, theme::BODY, theme.good);
                    ui.label(RichText::new(sentence).size(13.0).color(theme.text));
                }
            });
        });
    }
}
