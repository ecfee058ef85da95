//! The tiles that can be added: click to add one at the caret, or drag it into any gap.

use egui::{Align2, Rect, Sense, Ui, vec2};

use super::queue::Drag;
use super::{Hovered, Signals};
use crate::editor::offers::{Offer, Offers, rule};
use crate::editor::{Editor, SquadLock};
use crate::gui::kit::widgets::{describe, heading, muted, paint, strong};
use crate::gui::kit::{handbook_link, icons, theme};
use crate::handbook::topic_of_tile;
use crate::program::{Order, TileFamily, TileKind, TileSort, Who, Wording};
use crate::words::Keyword;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, signals: &mut Signals, order_rects: &mut Vec<(String, Rect)>) {
    order_rects.clear();
    if !editor.is_editable() {
        heading(ui, "Tiles");
        muted(ui, "The opponent's program is here to read, not to change.");
        return;
    }
    let program = editor.program();
    let rulebook = editor.battle().rules().clone();
    let offers = Offers::new(&program, &rulebook, editor.routine_id());
    let wording = Wording::new(&program, &rulebook);
    let may_add_formation = editor.squad_lock(editor.side()) != SquadLock::Fixed;
    let buttons_of = |family: TileFamily| -> Vec<(&str, Offer)> {
        let sorts = TileSort::ALL.iter().filter(|sort| sort.description().family == family);
        sorts.map(|&sort| (sort.description().title, offers.starter(sort, may_add_formation))).collect()
    };
    let order = |who: Who| Offer::Tile(TileKind::Act(Order::to(who)));
    let units = offers.units().into_iter().map(|unit| (unit, order(Who::Unit(unit.to_owned()))));
    let group = offers
        .groups()
        .into_iter()
        .rfind(|who| matches!(who, Who::Phase(_)))
        .or_else(|| offers.groups().into_iter().next());
    let sections: [(&str, Vec<(&str, Offer)>); 3] = [
        ("Orders", units.chain(group.map(|who| ("Group", order(who)))).collect()),
        ("Logic", buttons_of(TileFamily::Logic)),
        ("Endings", buttons_of(TileFamily::Endings)),
    ];
    let columns = (ui.available_width() / 60.0).floor().max(1.0);
    let is_cramped = ui.ctx().content_rect().height() < 800.0;
    let size = vec2(((ui.available_width() + 5.0) / columns - 5.0).floor(), if is_cramped { 42.0 } else { 54.0 });
    for (section, buttons) in sections {
        heading(ui, section);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            for (title, offer) in buttons {
                let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
                let theme = theme::of(ui);
                let tile = offer.likeness();
                let (icon, colour) = icons::tile(&tile, &wording, theme.side(editor.side()), theme);
                ui.painter().rect_filled(
                    rect,
                    theme::RADIUS,
                    if response.hovered() { theme.hovered } else { theme.raised },
                );
                paint::icon(ui.painter(), rect.center() - vec2(0.0, 8.0), icon, size.y * 0.42, colour);
                paint::line(
                    ui.painter(),
                    rect.center_bottom() - vec2(0.0, size.y * 0.08),
                    Align2::CENTER_BOTTOM,
                    title,
                    theme::font(theme::SMALL),
                    theme.text,
                    size.x - 4.0,
                );
                describe(&response, &format!("Add {title}"));
                if section == "Orders" {
                    order_rects.push((title.to_owned(), rect));
                }
                if response.drag_started_by(egui::PointerButton::Primary) {
                    editor.focus.view = crate::editor::EditorPage::Queue;
                    signals.drag = Some(Drag::New(offer));
                } else if response.clicked() {
                    editor.insert(None, offer);
                } else if response.hovered() && signals.drag.is_none() {
                    response
                        .on_hover_cursor(egui::CursorIcon::Grab)
                        .on_hover_ui(|ui| tooltip(ui, title, &tile, &wording));
                    signals.hovered = Some(Hovered::Offer(tile));
                }
            }
        });
    }
}

fn tooltip(ui: &mut Ui, title: &str, tile: &TileKind, wording: &Wording) {
    let (title, kind) = if let TileKind::Act(order) = tile {
        (wording.line(tile), wording.kind(order))
    } else {
        (title.to_owned(), None)
    };
    strong(ui, title, theme::BODY, theme::of(ui).text);
    ui.label(rule(tile, kind));
    muted(ui, "Click to add it, or drag it into any gap.");
    handbook_link::hint(ui, &topic_of_tile(tile, kind));
}
