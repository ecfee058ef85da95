//! The entries of the setup's lists of maps and saved games.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::formats::{Document, Stored};
use crate::gui::kit::widgets::{self, describe, heading, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::screens::skirmish::map::MapCanvas;
use crate::gui::shell::Shell;
use crate::gui::shell::screen::OpenedAs;
use crate::skirmish::Map;

/// Those in the library that are not over yet.
pub fn saved_games(ui: &mut Ui, shell: &mut Shell) {
    let library = shell.library();
    let unfinished = library.iter().filter_map(|entry| match (&entry.content, &entry.path) {
        (Ok(Document::Game(game)), Some(path)) if game.field.finish().is_none() => Some((game.field.turn, path)),
        _ => None,
    });
    for (index, (turn, path)) in unfinished.enumerate() {
        if index == 0 {
            heading(ui, "Resume");
        }
        let name = crate::words::spaced(&path.file_stem().unwrap_or_default().to_string_lossy());
        let icon = (icons::PLAY, theme::of(ui).gold);
        if widgets::list_row(ui, icon, &crate::words::capitalised(&name), &format!("turn {turn}"), false).clicked()
            && let Some(document) = shell.report(Document::load(path))
        {
            shell.open(document, Some(path.clone()), OpenedAs::Main);
        }
    }
}

/// Gives whether it was clicked.
pub fn map_card(ui: &mut Ui, map: &Map, is_picked: bool) -> bool {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 82.0), Sense::click());
    let fill = if is_picked { theme.selected } else { theme.raised };
    let is_lit = is_picked || response.hovered() || response.has_focus();
    ui.painter().rect(
        rect,
        theme::RADIUS,
        fill,
        Stroke::new(1.0, if is_lit { theme.blue } else { fill }),
        StrokeKind::Inside,
    );
    MapCanvas::new(ui, Rect::from_min_size(rect.min, Vec2::splat(82.0)).shrink(7.0), map).terrain();
    let terms = map.summary().swap_remove(0);
    for (text, drop, font, colour) in [
        (&map.name, -10.0, theme::bold(theme::BODY), theme.text),
        (&terms, 10.0, theme::font(theme::BODY), theme.muted),
    ] {
        paint::line(
            ui.painter(),
            rect.left_center() + vec2(88.0, drop),
            Align2::LEFT_CENTER,
            text,
            font,
            colour,
            rect.width() - 94.0,
        );
    }
    describe(&response, &format!("Map: {}", map.name));
    response.clicked()
}
