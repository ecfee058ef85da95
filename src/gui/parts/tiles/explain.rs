//! What there is to say about one tile: its rule, its problems and its statistics.

use egui::Ui;

use super::{RunMarks, TileFigures};
use crate::battle::Outcome;
use crate::debugger::outcome_word;
use crate::editor::Editor;
use crate::editor::offers::rule;
use crate::gui::kit::widgets::{banner, figure, muted, percent, strong};
use crate::gui::kit::{icons, theme};
use crate::program::check::Spot;
use crate::program::{Arm, Program, Tile, TileId, TileKind, Timing, Wording};
use crate::rulebook::Rulebook;
use crate::words::{Keyword, capitalised, clipped, counted, grouped};

pub fn tooltip(ui: &mut Ui, editor: &Editor, marks: &RunMarks, within: &[TileId], id: TileId) {
    let program = editor.program();
    let Some(tile) = program.tile(id) else { return };
    let wording = Wording::new(&program, editor.battle().rules());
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
    if let Some((icon, _, words)) = marks.badge(within, id, theme::of(ui)) {
        ui.label(format!("{icon} In this round: {words}."));
    }
    if let Some(statistics) = marks.statistics {
        counts(ui, editor, tile, statistics.battles, marks.figures(within, id));
    }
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

/// `2 beats`, `0–3 beats`: how long a call takes.
pub fn beats_of_call(program: &Program, rulebook: &Rulebook, timing: &Timing, tile: &Tile) -> Option<String> {
    let TileKind::Call(call) = &tile.kind else { return None };
    let callee = program.routine_named(call.routine.as_deref()?)?;
    let once = *timing.routines.get(&callee.id)?;
    let times = program.times_called(call) as u32;
    let cap = rulebook.beats.map_or(u32::MAX, u32::from);
    let [fewest, most] = [once.0, once.1].map(|beats| beats.saturating_mul(times).min(cap));
    Some(if fewest == most { counted(most, "beat") } else { format!("{fewest}–{most} beats") })
}

pub fn counts(ui: &mut Ui, editor: &Editor, tile: &Tile, battles: u64, figures: Option<TileFigures>) {
    let figures = figures.unwrap_or_default();
    let beats_a_play = figures.beats_a_play();
    let TileFigures { own, beats, unreached, .. } = figures;
    if own.plays == 0 {
        ui.label(format!("It never played in {} battles.", grouped(battles)));
    } else {
        figure(ui, "Plays in a battle", &format!("{:.2}", own.plays as f64 / battles as f64), false);
    }
    if unreached > 0.0 {
        figure(ui, "Rounds out of beats before it", &percent(unreached), false);
    }
    if own.plays == 0 {
        return;
    }
    if tile.callee().is_some() {
        figure(ui, "Beats on average", &format!("{beats_a_play:.2}"), false);
    }
    if beats.plays > 0 {
        for &outcome in Outcome::ALL {
            let title = format!("{} {}", icons::outcome(outcome), capitalised(outcome_word(outcome)));
            figure(ui, &title, &percent(beats.share(outcome)), false);
        }
    }
    if tile.branch().is_some() {
        for &arm in Arm::ALL {
            figure(ui, &format!("Takes the {arm} arm"), &percent(own.arm_share(arm)), false);
        }
    }
    if let Some((unit, reason, share)) = beats.commonest_reason()
        && usize::from(unit) < editor.program().units.len()
    {
        let clause = reason.clause(editor.battle(), editor.side(), unit, None);
        muted(ui, format!("Commonest reason ({} of its beats): {clause}.", percent(share)));
    }
}
