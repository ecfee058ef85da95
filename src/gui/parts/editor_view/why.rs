//! The Why pane: what just happened and why, with the values of that moment.

use egui::{Label, RichText, Ui};

use super::breakpoints;
use crate::battle::Side;
use crate::debugger::{Line, Narrator, Passage, Recording, What};
use crate::editor::Editor;
use crate::gui::kit::widgets::{empty_state, figure, heading, link, muted, strong, well};
use crate::gui::kit::{handbook_link, icons, theme};
use crate::gui::parts::circuit::diagram;
use crate::gui::parts::playback::Playback;
use crate::handbook::{title_of_topic, topics_at};
use crate::program::TileKind;
use crate::words::clipped;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor, playback: &mut Playback, lists_breakpoints: bool) {
    let Some(recording) = playback.recording() else {
        return empty_state(
            ui,
            icons::WRENCH,
            playback.excuse("The battle plays again as soon as the problems are mended."),
        );
    };
    let narrator = Narrator::new(&recording);
    let moment = playback.moment();
    let side = editor.side();
    breakpoints::announce(ui, editor, playback, &recording);
    let mut passages = playback.passages(&narrator, moment);
    passages.sort_by_key(|passage| passage.side != Some(side));
    let mut cause = None;
    for (index, passage) in passages.iter().enumerate() {
        ui.push_id(index, |ui| cause = cause.or(show_passage(ui, passage, index == 0)));
        if index == 0 {
            condition(ui, &narrator, &recording, moment, side);
        }
    }
    rules_at_work(ui, &topics_at(&recording, &narrator, moment, side));
    if moment == 0 {
        plans(ui, &recording);
    }
    let variables = &recording.battle().program(side).variables;
    if !variables.is_empty() {
        heading(ui, "Variables");
    }
    for (index, variable) in variables.iter().enumerate() {
        let [before, now] =
            [recording.state_before(moment), recording.state(moment)].map(|state| state.queues[side].variables[index]);
        figure(
            ui,
            &variable.name,
            &if before == now { now.to_string() } else { format!("{before} → {now}") },
            before != now,
        );
    }
    call_stack(ui, editor, &narrator, &recording, moment);
    if lists_breakpoints {
        breakpoints::list(ui, editor, playback);
    }
    if let Some(moment) = cause {
        playback.jump(moment);
    }
}

/// Gives the moment of a cause that the player asked to see.
fn show_passage(ui: &mut Ui, passage: &Passage, unfold: bool) -> Option<usize> {
    let theme = theme::of(ui);
    ui.add_space(4.0);
    if let Some(side) = passage.side {
        ui.label(RichText::new(side.title().to_uppercase()).font(theme::bold(theme::SMALL)).color(theme.side(side)));
        ui.add_space(-4.0);
    }
    let icon = passage.outcome.map(|outcome| format!("{} ", icons::outcome(outcome))).unwrap_or_default();
    strong(
        ui,
        format!("{icon}{}", clipped(&passage.headline, 300)),
        theme::LARGE,
        passage.outcome.map_or(theme.text, |outcome| theme.outcome(outcome)),
    );
    let cause = show_lines(ui, &passage.lines, unfold);
    ui.add_space(4.0);
    cause
}

/// Gives the moment of a cause that the player asked to see. With `unfold`, the first blow shows its figures.
pub(super) fn show_lines(ui: &mut Ui, lines: &[Line], unfold: bool) -> Option<usize> {
    let mut cause = None;
    let first_blow = if unfold { lines.iter().position(|line| !line.figures.is_empty()) } else { None };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (index, line) in lines.iter().enumerate() {
            ui.add(Label::new(&line.text).wrap());
            if line.cause.is_some() && link(ui, &format!("{} Go to that moment", icons::ARROW_BEND_UP_LEFT)).clicked() {
                cause = line.cause;
            }
            if !line.figures.is_empty() {
                let id = ui.id().with(("figures", index));
                let is_open = first_blow == Some(index) || ui.data(|data| data.get_temp(id)) == Some(true);
                if is_open {
                    figures(ui, &line.figures);
                } else if link(ui, "How that damage came about").clicked() {
                    ui.data_mut(|data| data.insert_temp(id, true));
                }
            }
        }
    });
    cause
}

fn rules_at_work(ui: &mut Ui, topics: &[String]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for topic in topics {
            handbook_link::link(ui, topic, title_of_topic(topic).unwrap_or(topic));
        }
    });
}

/// What each side's author says that it does.
fn plans(ui: &mut Ui, recording: &Recording) {
    for side in Side::BOTH {
        let program = recording.battle().program(side);
        if !program.description.is_empty() {
            ui.add_space(6.0);
            strong(ui, clipped(&program.name, 80), theme::BODY, theme::of(ui).side(side));
            muted(ui, clipped(&program.description, 400));
        }
    }
}

fn figures(ui: &mut Ui, figures: &[(String, String)]) {
    well(ui).inner_margin(egui::Margin::symmetric(10, 7)).show(ui, |ui| {
        for (index, (title, value)) in figures.iter().enumerate() {
            figure(ui, title, value, index + 1 == figures.len());
        }
    });
}

/// The If at the playhead, or else the one that led to this beat.
fn condition(ui: &mut Ui, narrator: &Narrator, recording: &Recording, moment: usize, side: Side) {
    let lead_in = (0..moment).rev().take_while(|&earlier| {
        recording.moments[moment].is_beat() && matches!(recording.moments[earlier].what, What::Tile(..))
    });
    for earlier in std::iter::once(moment).chain(lead_in) {
        if let What::Tile(own, site) = recording.moments[earlier].what
            && (own == side || earlier == moment)
            && let TileKind::If(branch) = &*narrator.tile(own, site)
        {
            heading(ui, "Condition");
            return diagram::show(ui, &branch.test, &narrator.wording(own, site), &recording.readings(earlier));
        }
    }
}

fn call_stack(ui: &mut Ui, editor: &mut Editor, narrator: &Narrator, recording: &Recording, moment: usize) {
    let side = editor.side();
    let Some(site) = recording.moments[moment].site(side) else { return };
    heading(ui, "Call stack");
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
        for (index, (title, site)) in narrator.call_stack(side, site).into_iter().enumerate() {
            if index > 0 {
                muted(ui, "›");
            }
            let tile = recording.matchup.script(side).tile(site);
            if link(ui, &clipped(&title, 40)).clicked() && editor.program().tile(tile).is_some() {
                editor.select(vec![tile]);
            }
        }
    });
}
