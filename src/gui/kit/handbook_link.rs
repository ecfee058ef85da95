//! Ways into the handbook from any tooltip or pane. A topic is the id of one of its articles, such as `action/rush`.

use std::sync::Arc;

use egui::{Context, Id, RichText, Ui};

use super::command::Command;
use super::{icons, theme, widgets};
use crate::rulebook::Rulebook;

/// The topic of the tooltip that was drawn last, and in which pass.
#[derive(Clone)]
struct HintedTopic {
    topic: String,
    pass: u64,
}

#[derive(Clone, Default)]
struct ClickedTopic(String);

#[derive(Clone, Default)]
struct RulebookInForce(Arc<Rulebook>);

/// The last line of a tooltip. While it shows, the handbook's key opens `topic`.
pub fn hint(ui: &mut Ui, topic: &str) {
    let key = Command::Handbook.shortcut_text(ui.ctx());
    let text = format!("{} {key} opens this in the handbook", icons::BOOK_OPEN);
    ui.label(RichText::new(text).size(theme::SMALL).color(theme::of(ui).blue));
    let hinted = HintedTopic { topic: topic.to_owned(), pass: ui.ctx().cumulative_pass_nr() };
    ui.data_mut(|data| data.insert_temp(Id::NULL, hinted));
}

/// A link that reads `title`.
pub fn link(ui: &mut Ui, topic: &str, title: &str) {
    let link = widgets::link(ui, &format!("{} {title}", icons::BOOK_OPEN));
    widgets::describe(&link, &format!("Handbook: {title}"));
    if link.on_hover_text("Open it in the handbook").clicked() {
        ui.data_mut(|data| data.insert_temp(Id::NULL, ClickedTopic(topic.to_owned())));
    }
}

/// The topic of the tooltip that is showing, if it has one.
pub fn hinted(ctx: &Context) -> Option<String> {
    let hinted: HintedTopic = ctx.data(|data| data.get_temp(Id::NULL))?;
    if ctx.cumulative_pass_nr() <= hinted.pass + 1 { Some(hinted.topic) } else { None }
}

pub fn take_clicked(ctx: &Context) -> Option<String> {
    ctx.data_mut(|data| data.remove_temp::<ClickedTopic>(Id::NULL)).map(|clicked| clicked.0)
}

/// Has the handbook take its numbers from `rulebook` in this frame, and not from the Workshop's.
pub fn put_in_force(ctx: &Context, rulebook: &Arc<Rulebook>) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, RulebookInForce(Arc::clone(rulebook))));
}

pub fn take_in_force(ctx: &Context) -> Option<Arc<Rulebook>> {
    ctx.data_mut(|data| data.remove_temp::<RulebookInForce>(Id::NULL)).map(|in_force| in_force.0)
}
