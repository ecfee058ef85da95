//! The patch interface beside the editor: every name with a line on it, which a click puts into the source.

use egui::{Label, RichText, ScrollArea, Sense, Ui, UiBuilder};

use super::form::note;
use crate::damage::{ReferenceEntry, reference};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{self, heading, matches_query};

/// Gives the entry that was clicked.
pub fn show(ui: &mut Ui, query: &mut String) -> Option<&'static ReferenceEntry> {
    widgets::text_field(ui, "Search the reference", query);
    note(ui, "Click a name to put it into the patch.");
    let matches = |entry: &&ReferenceEntry| {
        matches_query(query, &format!("{} {} {}", entry.topic.title(), entry.name, entry.meaning))
    };
    let entries: Vec<&ReferenceEntry> = reference().iter().filter(matches).collect();
    if entries.is_empty() {
        widgets::muted(ui, "Nothing matches.");
    }
    let mut clicked = None;
    ScrollArea::vertical().id_salt("reference").auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        for of_one_topic in entries.chunk_by(|one, next| one.topic == next.topic) {
            heading(ui, of_one_topic[0].topic.title());
            for &entry in of_one_topic {
                if row(ui, entry) {
                    clicked = Some(entry);
                }
            }
        }
    });
    clicked
}

/// Gives whether it was clicked.
fn row(ui: &mut Ui, entry: &ReferenceEntry) -> bool {
    let theme = theme::of(ui);
    let builder = UiBuilder::new().id_salt((entry.topic, entry.name)).sense(Sense::click());
    let row = ui.scope_builder(builder, |ui| {
        let is_lit = ui.response().hovered() || ui.response().has_focus();
        let fill = if is_lit { theme.raised } else { theme.panel };
        widgets::card(ui).fill(fill).inner_margin(egui::Margin::symmetric(8, 5)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let colour = if entry.stands_alone() { theme.purple } else { theme.blue };
            ui.add(
                Label::new(RichText::new(entry.signature()).monospace().color(colour))
                    .truncate()
                    .show_tooltip_when_elided(false),
            );
            note(ui, entry.meaning);
        });
    });
    widgets::describe(&row.response, &format!("Insert {} ({})", entry.name, entry.topic.title()));
    row.response.on_hover_text(RichText::new(entry.snippet()).monospace()).clicked()
}
