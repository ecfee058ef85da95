//! The list of problems. Each jumps to its place, and offers a fix where one is obvious.

use egui::{Frame, Label, Panel, RichText, ScrollArea, Sense, Ui};

use crate::battle::Side;
use crate::editor::Editor;
use crate::gui::kit::widgets::{banner, heading, link};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::playback::Playback;
use crate::problem::{Error, Severity};
use crate::program::check::{Finding, Places};
use crate::words::{capitalised, clipped, counted};

/// In a lower pane the problems take one line.
const LEAST_ROOM_FOR_THE_LIST: f32 = 240.0;
const MOST_SHOWN: usize = 40;
const ROW_HEIGHT: f32 = 68.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, playback: &Playback) {
    let analysis = editor.analysis();
    let battle = editor.battle().clone();
    let shown = editor.side();
    let mut findings: Vec<(Side, &Finding)> = analysis.findings[shown].iter().map(|finding| (shown, finding)).collect();
    // The other side's warnings are its own business; its errors stop the battle.
    let other_errors = analysis.findings[shown.other()].iter().filter(|finding| finding.is_error());
    findings.extend(other_errors.map(|finding| (shown.other(), finding)));
    let has_errors = findings.iter().any(|(_, finding)| finding.is_error());
    let fault = if has_errors { None } else { playback.fault() };
    let count = findings.len() + usize::from(fault.is_some());
    if count == 0 {
        return;
    }
    if ui.available_height() < LEAST_ROOM_FOR_THE_LIST {
        return summary(ui, editor, count, findings.first().copied(), fault);
    }
    let rows = count + usize::from(fault.is_some());
    let height = (36.0 + ROW_HEIGHT * rows as f32).min(ui.available_height() * 0.4);
    Panel::bottom(ui.id().with("problems")).exact_size(height).resizable(false).frame(Frame::new()).show(ui, |ui| {
        ui.add_space(5.0);
        heading(ui, &format!("Problems ({count})"));
        let places = Side::BOTH.map(|side| Places::new(battle.program(side), battle.rules()));
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
            if let Some(fault) = fault {
                banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &clipped(&fault.to_string(), 500));
            }
            for &(side, finding) in findings.iter().take(MOST_SHOWN) {
                let whose = if side == shown { String::new() } else { format!("{}'s ", side.title()) };
                let place = capitalised(&format!("{whose}{}", places[side].name(finding.spot)));
                row(ui, editor, side, finding, &place);
            }
        });
    });
}

/// How many there are, and the first. A click goes to each in turn.
fn summary(ui: &mut Ui, editor: &mut Editor, count: usize, first: Option<(Side, &Finding)>, fault: Option<&Error>) {
    let (severity, cause) = match first {
        Some((_, finding)) => (finding.severity, capitalised(&finding.cause)),
        None => (Severity::Error, fault.map(|fault| clipped(&fault.to_string(), 500)).unwrap_or_default()),
    };
    let text = format!("{} {}: {cause}", icons::severity(severity), counted(count, "problem"));
    let label = Label::new(RichText::new(text).color(theme::of(ui).severity(severity))).truncate().sense(Sense::CLICK);
    if ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        editor.next_problem();
    }
}

fn row(ui: &mut Ui, editor: &mut Editor, side: Side, finding: &Finding, place: &str) {
    let theme = theme::of(ui);
    ui.horizontal_top(|ui| {
        ui.label(RichText::new(icons::severity(finding.severity)).size(15.0).color(theme.severity(finding.severity)));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let cause = ui.add(Label::new(capitalised(&finding.cause)).wrap().sense(Sense::CLICK));
            let place =
                ui.add(Label::new(RichText::new(place).small().color(theme.muted)).truncate().sense(Sense::CLICK));
            if (cause | place).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                editor.go_to(side, finding.spot);
            }
            if let Some(fix) = &finding.fix
                && link(ui, &fix.title()).clicked()
            {
                editor.show_side(side);
                editor.apply_fix(fix);
            }
        });
    });
}
