//! Panels, dialogs, headings and other things to look at.

use egui::{
    Align, Align2, CentralPanel, Color32, Context, Frame, Id, Label, Layout, Margin, Modal, Panel, PanelState, Rangef,
    Response, RichText, Sense, Ui, vec2,
};

use super::{icon_button, paint};
use crate::gui::kit::{icons, theme};
use crate::jobs::Progress;

#[derive(Clone, Copy)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

fn panel_frame(ui: &Ui) -> Frame {
    Frame::new()
        .fill(theme::of(ui).panel)
        .corner_radius(theme::PANEL_RADIUS)
        .inner_margin(theme::PADDING)
        .outer_margin(theme::GAP / 2.0)
}

/// Lays `content` out in exactly the room there is, so that it can never push a panel wider.
fn contained<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let room = ui.available_rect_before_wrap();
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(room));
    inside.set_clip_rect(room.expand(theme::PADDING.into()).intersect(ui.clip_rect()));
    let result = content(&mut inside);
    ui.advance_cursor_after_rect(room);
    result
}

/// When the window's size changes the size that a panel should have, the player's own adjustment stays on top of it.
fn follow_suggestion(ctx: &Context, id: Id, size: f32) {
    let key = id.with("suggested");
    let before = ctx.data_mut(|data| std::mem::replace(data.get_persisted_mut_or(key, size), size));
    if before != size
        && let Some(mut state) = PanelState::load(ctx, id)
    {
        state.outer_rect.max += egui::Vec2::splat(size - before);
        ctx.data_mut(|data| data.insert_persisted(id, state));
    }
}

/// A rounded panel along an edge. The player can resize it within `sizes`, and it remembers.
pub fn panel<R>(
    ui: &mut Ui,
    edge: Edge,
    name: &str,
    size: f32,
    sizes: impl Into<Rangef>,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    sized_panel(ui, edge, name, size, sizes.into()).frame(panel_frame(ui)).show(ui, |ui| contained(ui, content)).inner
}

/// As [`panel`] without a face of its own, to hold further panels.
pub fn column(ui: &mut Ui, edge: Edge, name: &str, size: f32, sizes: impl Into<Rangef>, content: impl FnOnce(&mut Ui)) {
    sized_panel(ui, edge, name, size, sizes.into()).frame(Frame::NONE).show(ui, |ui| contained(ui, content));
}

fn sized_panel(ui: &Ui, edge: Edge, name: &str, size: f32, sizes: Rangef) -> Panel {
    let id = Id::new(name);
    follow_suggestion(ui.ctx(), id, size);
    let panel = match edge {
        Edge::Left => Panel::left(id),
        Edge::Right => Panel::right(id),
        Edge::Top => Panel::top(id),
        Edge::Bottom => Panel::bottom(id),
    };
    panel
        .default_size(size)
        .size_range(Rangef::new(sizes.min, sizes.max.max(sizes.min)))
        .resizable(sizes.max > sizes.min)
        .show_separator_line(false)
}

/// The panel that takes what the others leave. It comes last.
pub fn centre_panel<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::no_frame().frame(panel_frame(ui)).show(ui, |ui| contained(ui, content)).inner
}

pub fn card(ui: &Ui) -> Frame {
    Frame::new().fill(theme::of(ui).raised).corner_radius(theme::RADIUS).inner_margin(10)
}

pub fn well(ui: &Ui) -> Frame {
    card(ui).fill(theme::of(ui).sunken)
}

/// Gives `None` once the player has dismissed it.
pub fn dialog<R>(ctx: &Context, title: &str, width: f32, content: impl FnOnce(&mut Ui) -> R) -> Option<R> {
    let frame = Frame::window(&ctx.global_style());
    let modal = Modal::new(Id::new(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        let closed = heading_row(
            ui,
            |ui| icon_button(ui, icons::X, "Close").clicked(),
            |ui| ui.add(Label::new(RichText::new(title).font(theme::bold(17.0))).truncate()),
        );
        ui.add_space(4.0);
        (closed, content(ui))
    });
    let is_dismissed = modal.should_close();
    let (is_closed, result) = modal.inner;
    if is_dismissed || is_closed { None } else { Some(result) }
}

fn heading_row<R>(ui: &mut Ui, right: impl FnOnce(&mut Ui) -> R, left: impl FnOnce(&mut Ui) -> Response) -> R {
    let row =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 22.0), Layout::right_to_left(Align::Center), |ui| {
            let result = right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
            result
        });
    row.inner
}

pub fn heading(ui: &mut Ui, title: &str) {
    heading_with(ui, title, |_| ());
}

/// A section's heading, with controls that are laid out from the right.
pub fn heading_with<R>(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    if ui.cursor().top() > ui.max_rect().top() + 4.0 {
        ui.add_space(8.0);
    }
    let text = RichText::new(title.to_uppercase())
        .font(theme::bold(theme::SMALL))
        .color(theme::of(ui).muted)
        .extra_letter_spacing(0.5);
    heading_row(ui, controls, |ui| ui.add(Label::new(text).truncate()))
}

pub fn muted(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).color(theme::of(ui).muted))
}

pub fn strong(ui: &mut Ui, text: impl Into<String>, size: f32, colour: Color32) -> Response {
    ui.label(RichText::new(text).font(theme::bold(size)).color(colour))
}

/// A title at the left and its value at the right.
pub fn figure(ui: &mut Ui, title: &str, value: &str, is_total: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    let font = if is_total { theme::bold(13.0) } else { theme::font(13.0) };
    let colour = theme::of(ui).text;
    let drawn = paint::line(
        ui.painter(),
        rect.right_center(),
        Align2::RIGHT_CENTER,
        value,
        font.clone(),
        colour,
        rect.width() * 0.6,
    );
    paint::line(
        ui.painter(),
        rect.left_center(),
        Align2::LEFT_CENTER,
        title,
        font,
        colour,
        drawn.left() - rect.left() - 8.0,
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, format!("{title}: {value}")));
    response
}

/// A bar of parts, each a share of the whole and a colour.
pub fn meter(ui: &mut Ui, size: egui::Vec2, parts: &[(f32, Color32)]) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    paint::bar(ui.painter(), rect, theme::of(ui).hovered, parts);
    response
}

/// A progress bar with a button. Gives whether the player cancelled.
pub fn progress(ui: &mut Ui, progress: &Progress) -> bool {
    let (done, total) = progress.position();
    ui.ctx().request_repaint_after(std::time::Duration::from_millis(100));
    let row = ui.horizontal(|ui| {
        meter(
            ui,
            vec2((ui.available_width() - 80.0).clamp(40.0, 260.0), 8.0),
            &[(done as f32 / total.max(1) as f32, theme::of(ui).blue)],
        );
        ui.button("Cancel").clicked()
    });
    row.inner
}

/// A sentence on a wash of `colour`.
pub fn banner(ui: &mut Ui, icon: &str, colour: Color32, text: &str) {
    card(ui).fill(theme::of(ui).tint(colour, 0.14)).inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            ui.label(RichText::new(icon).size(16.0).color(colour));
            ui.add(Label::new(text).wrap());
        });
    });
}

/// For a place with nothing in it yet: says what goes there.
pub fn empty_state(ui: &mut Ui, icon: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 44.0).clamp(8.0, 200.0));
        ui.label(RichText::new(icon).size(34.0).color(theme::of(ui).line));
        muted(ui, text);
    });
}

/// Grows with its content up to `height`, also in a dialog or popup that was smaller a frame ago.
pub fn scroll_beyond(height: f32) -> egui::ScrollArea {
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height)
}
