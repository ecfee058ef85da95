//! The list of problems. Each jumps to its place, and offers a fix where one is obvious.

use egui::{Frame, Label, Panel, RichText, ScrollArea, Sense, Ui};

use crate::battle::Side;
use crate::editor::Editor;
use crate::gui::kit::widgets::{banner, heading, link};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::playback::Playback;
use crate::program::check::{Finding, Places};
use crate::words::{capitalised, clipped};

const MOST_SHOWN: usize = 40;
const ROW_HEIGHT: f32 = 78.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, playback: &Playback) {
    let (analysis, battle, shown) = (editor.analysis(), editor.battle().clone(), editor.side());
    // The other side's warnings are its own business; its errors stop the battle.
    let own = analysis.findings[shown].iter().map(|finding| (shown, finding));
    let findings: Vec<(Side, &Finding)> = own
        .chain(
            analysis.findings[shown.other()]
                .iter()
                .filter(|finding| finding.is_error())
                .map(|finding| (shown.other(), finding)),
        )
        .collect();
    let fault = playback.fault().filter(|_| findings.iter().all(|(_, finding)| !finding.is_error()));
    if findings.is_empty() && fault.is_none() {
        return;
    }
    let height = (36.0 + ROW_HEIGHT * (findings.len() + 2 * usize::from(fault.is_some())) as f32)
        .min(ui.available_height() * 0.4);
    Panel::bottom(ui.id().with("problems")).exact_size(height).resizable(false).frame(Frame::new()).show(ui, |ui| {
        ui.add_space(5.0);
        heading(ui, &format!("Problems ({})", findings.len() + usize::from(fault.is_some())));
        let places = Side::BOTH.map(|side| Places::new(battle.program(side), battle.rules()));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            fault.inspect(|fault| {
                banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &clipped(&fault.to_string(), 500))
            });
            for &(side, finding) in findings.iter().take(MOST_SHOWN) {
                let whose = if side == shown { String::new() } else { format!("{}'s ", side.title()) };
                let (is_clicked, wants_fix) =
                    row(ui, finding, &capitalised(&format!("{whose}{}", places[side].name(finding.spot))));
                if is_clicked {
                    editor.go_to(side, finding.spot);
                }
                if let Some(fix) = finding.fix.as_ref().filter(|_| wants_fix) {
                    editor.show_side(side);
                    editor.apply_fix(fix);
                }
            }
        });
    });
}

/// Gives whether the problem, and whether its fix, was clicked.
fn row(ui: &mut Ui, finding: &Finding, place: &str) -> (bool, bool) {
    let theme = theme::of(ui);
    let row = ui.horizontal_top(|ui| {
        ui.label(RichText::new(icons::severity(finding.severity)).size(15.0).color(theme.severity(finding.severity)));
        let lines = ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let cause = ui.add(Label::new(capitalised(&finding.cause)).wrap().sense(Sense::CLICK));
            let place =
                ui.add(Label::new(RichText::new(place).small().color(theme.muted)).truncate().sense(Sense::CLICK));
            (
                (cause | place).on_hover_cursor(egui::CursorIcon::PointingHand).clicked(),
                finding.fix.as_ref().is_some_and(|fix| link(ui, &fix.title()).clicked()),
            )
        });
        lines.inner
    });
    row.inner
}
