//! The tiles that can be added: click to add one at the caret, or drag it into any gap.

use egui::{Align2, CursorIcon, PointerButton, Rect, Response, Sense, Ui, Vec2, vec2};

use super::{EditorView, Tool};
use crate::editor::offers::{Offer, Offers, rule};
use crate::editor::{Editor, EditorPage, SquadLock};
use crate::gui::kit::widgets::{checkbox, describe, heading, muted, paint, strong};
use crate::gui::kit::{handbook_link, icons, theme};
use crate::gui::parts::tiles::{Drag, Hovered};
use crate::handbook::topic_of_tile;
use crate::program::{Order, TileFamily, TileKind, TileSort, Who, Wording};

const SPACING: f32 = 4.0;

struct PaletteButton {
    title: String,
    /// What its icon and its tooltip are about. An order's offer may also have a guard.
    tile: TileKind,
    offer: Offer,
}

pub(super) fn guard_switch(ui: &mut Ui, editor: &mut Editor, label: &str) {
    let mut is_on = editor.guards_orders();
    let tip = "Puts each new order in an If that asks whether it would succeed, so that it never wastes a beat.";
    if checkbox(ui, &mut is_on, label).on_hover_text(tip).changed() {
        editor.wants_guards = Some(is_on);
    }
}

impl EditorView {
    pub(super) fn palette(&mut self, ui: &mut Ui) {
        self.landmarks.orders.clear();
        self.signals.clicked_offer.take_if(|&mut button| !ui.rect_contains_pointer(button));
        if !self.editor.is_editable() {
            heading(ui, "Tiles");
            muted(ui, "This program is here to read, not to change.");
            return;
        }
        let program = self.editor.program();
        let rulebook = self.editor.battle().rules().clone();
        let offers = Offers::new(&program, &rulebook, self.editor.routine_id());
        let wording = Wording::new(&program, &rulebook);
        heading(ui, "Orders");
        let orders = self.order_buttons(&offers);
        self.landmarks.orders = self.buttons(ui, orders, &wording);
        if rulebook.drift > 0 && self.toolbox.has_tile(TileSort::If) {
            guard_switch(ui, &mut self.editor, "Only if it can");
        }
        for (title, family) in [("Logic", TileFamily::Logic), ("Endings", TileFamily::Endings)] {
            let buttons = self.buttons_of(family, &offers);
            if !buttons.is_empty() {
                heading(ui, title);
                self.buttons(ui, buttons, &wording);
            }
        }
    }

    fn order_buttons(&self, offers: &Offers) -> Vec<PaletteButton> {
        let button = |title: &str, who: Who| {
            let order = Order::to(who);
            PaletteButton {
                title: title.to_owned(),
                tile: TileKind::Act(order.clone()),
                offer: self.editor.offer_of(order),
            }
        };
        let mut buttons: Vec<_> =
            offers.units().into_iter().map(|unit| button(unit, Who::Unit(unit.to_owned()))).collect();
        let groups = offers.groups();
        let group = groups.iter().rfind(|who| matches!(who, Who::Phase(_))).or(groups.first());
        if let Some(group) = group
            && self.toolbox.has(Tool::Groups)
        {
            buttons.push(button("Group", group.clone()));
        }
        buttons
    }

    fn buttons_of(&self, family: TileFamily, offers: &Offers) -> Vec<PaletteButton> {
        let may_add_formation = self.editor.squad_lock(self.editor.side()) != SquadLock::Fixed;
        let button = |&sort: &TileSort| {
            let offer = offers.starter(sort, may_add_formation);
            PaletteButton { title: sort.description().title.to_owned(), tile: offer.likeness(), offer }
        };
        self.toolbox.tiles.iter().filter(|sort| sort.description().family == family).map(button).collect()
    }

    /// Gives where each one is.
    fn buttons(&mut self, ui: &mut Ui, buttons: Vec<PaletteButton>, wording: &Wording) -> Vec<(String, Rect)> {
        let columns = (ui.available_width() / 49.0).floor().clamp(1.0, 3.0);
        let height = if ui.ctx().content_rect().height() < 800.0 { 40.0 } else { 50.0 };
        let size = vec2(((ui.available_width() + SPACING) / columns - SPACING).floor(), height);
        let mut rects = Vec::new();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(SPACING);
            for button in buttons {
                let response = self.paint_button(ui, &button, size, wording);
                rects.push((button.title.clone(), response.rect));
                if response.drag_started_by(PointerButton::Primary) {
                    self.editor.focus.view = EditorPage::Routine;
                    self.signals.drag = Some(Drag::New(button.offer));
                } else if response.clicked() {
                    self.editor.insert(None, button.offer);
                    self.signals.clicked_offer = Some(response.rect);
                } else if response.hovered() && self.signals.drag.is_none() {
                    response.on_hover_cursor(CursorIcon::Grab).on_hover_ui(|ui| tooltip(ui, &button, wording));
                    if matches!(button.tile, TileKind::Act(_)) && self.signals.clicked_offer.is_none() {
                        self.signals.hovered = Some(Hovered::Offer(button.offer.likeness()));
                    }
                }
            }
        });
        rects
    }

    fn paint_button(&self, ui: &mut Ui, button: &PaletteButton, size: Vec2, wording: &Wording) -> Response {
        let theme = theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
        let (icon, colour) = icons::tile(&button.tile, wording, theme.side(self.editor.side()), theme);
        let painter = ui.painter();
        painter.rect_filled(rect, theme::RADIUS, if response.hovered() { theme.hovered } else { theme.raised });
        paint::icon(painter, rect.center() - vec2(0.0, 7.5), icon, size.y * 0.42, colour);
        let foot = rect.center_bottom() - vec2(0.0, size.y * 0.07);
        paint::line(
            painter,
            foot,
            Align2::CENTER_BOTTOM,
            &button.title,
            theme::font(theme::SMALL),
            theme.text,
            size.x - 2.0,
        );
        describe(&response, &format!("Add {}", button.title));
        response
    }
}

fn tooltip(ui: &mut Ui, button: &PaletteButton, wording: &Wording) {
    let tile = &button.tile;
    let kind = if let TileKind::Act(order) = tile { wording.kind(order) } else { None };
    let title = if matches!(tile, TileKind::Act(_)) { wording.line(tile) } else { button.title.clone() };
    strong(ui, title, theme::BODY, theme::of(ui).text);
    ui.label(rule(tile, kind));
    muted(ui, "Click to add it, or drag it into any gap.");
    handbook_link::hint(ui, &topic_of_tile(tile, kind));
}
