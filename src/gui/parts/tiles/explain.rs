//! What there is to say about one tile: its rule, its problems and its statistics.

use egui::Ui;

use super::Statistics;
use crate::battle::Outcome;
use crate::editor::Editor;
use crate::editor::offers::rule;
use crate::gui::kit::widgets::{banner, figure, muted, percent, strong};
use crate::gui::kit::{icons, theme};
use crate::program::check::Spot;
use crate::program::{Arm, Tile, TileId, Wording};
use crate::words::{Keyword, capitalised, clipped};

pub fn tooltip(ui: &mut Ui, editor: &Editor, id: TileId, statistics: Option<&Statistics>) {
    let program = editor.program();
    let (Some(tile), wording) = (program.tile(id), Wording::new(&program, editor.battle().rules())) else { return };
    ui.set_width(280.0);
    strong(ui, clipped(&wording.line(&tile.kind), 400), theme::BODY, theme::of(ui).text);
    if !tile.note.is_empty() {
        ui.label(format!("{} {}", icons::CHAT_TEXT, clipped(&tile.note, 600)));
    }
    muted(ui, rule(&tile.kind, tile.order().and_then(|order| wording.kind(order))));
    if let Some(beats) = editor.analysis().timings[editor.side()].tiles.get(&id) {
        muted(ui, format!("It can play on beat {beats}."));
    }
    problems(ui, editor, id);
    statistics.inspect(|statistics| counts(ui, editor, tile, statistics));
}

pub fn problems(ui: &mut Ui, editor: &Editor, id: TileId) {
    for finding in editor.analysis().findings[editor.side()]
        .iter()
        .filter(|finding| matches!(finding.spot, Spot::Tile(_, own) if own == id))
        .take(3)
    {
        banner(
            ui,
            icons::severity(finding.severity),
            theme::of(ui).severity(finding.severity),
            &capitalised(&finding.cause),
        );
    }
}

pub fn counts(ui: &mut Ui, editor: &Editor, tile: &Tile, statistics: &Statistics) {
    let Some(counts) = statistics.tiles.get(&tile.id).filter(|counts| counts.plays > 0) else {
        return drop(ui.label(format!("It never played in {} battles.", crate::words::grouped(statistics.battles))));
    };
    figure(ui, "Plays in a battle", &format!("{:.2}", counts.plays as f64 / statistics.battles as f64), false);
    for &outcome in Outcome::ALL.iter().filter(|_| tile.kind.takes_a_beat()) {
        figure(
            ui,
            &format!("{} {}", icons::outcome(outcome), capitalised(crate::debugger::outcome_word(outcome))),
            &percent(counts.share(outcome)),
            false,
        );
    }
    for &arm in Arm::ALL.iter().filter(|_| tile.branch().is_some()) {
        figure(ui, &format!("Takes the {arm} arm"), &percent(counts.arm_share(arm)), false);
    }
    if let Some((unit, reason, share)) =
        counts.commonest_reason().filter(|(unit, ..)| usize::from(*unit) < editor.program().units.len())
    {
        muted(
            ui,
            format!(
                "Commonest reason ({} of plays): {}.",
                percent(share),
                reason.clause(editor.battle(), editor.side(), unit, None)
            ),
        );
    }
}
