//! The list of breakpoints, and the note that one has stopped the battle.

use egui::Ui;

use crate::battle::{Battle, Side};
use crate::debugger::{Recording, Trigger};
use crate::editor::Editor;
use crate::gui::kit::widgets::{Choice, Picker, banner, heading_with, icon_button, list_row};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::playback::Playback;
use crate::program::Wording;

/// `None` for a tile that is gone. Its breakpoint is kept, as undo may bring it back.
fn title(battle: &Battle, side: Side, trigger: &Trigger) -> Option<String> {
    let program = battle.program(side);
    Some(match trigger {
        Trigger::Tile(tile, condition) => {
            let wording = Wording::new(program, battle.rules());
            let only_if = condition.as_ref().map(|condition| format!(", if {}", wording.condition(condition)));
            format!("{}{}", wording.line(&program.tile(*tile)?.kind), only_if.unwrap_or_default())
        }
        Trigger::Outcome(outcome) => format!("Any {}", crate::debugger::outcome_word(*outcome)),
        Trigger::Death(None) => "Any unit dies".to_owned(),
        Trigger::Death(Some(unit)) => format!("{unit} dies"),
        Trigger::Change(variable) => format!("{variable} changes"),
        Trigger::OutOfBeats => "The beats run out".to_owned(),
        Trigger::Exposure => "An enemy is exposed".to_owned(),
        Trigger::Drift(drift) => format!("A round has a drift of {drift}"),
    })
}

pub(super) fn announce(ui: &mut Ui, editor: &Editor, playback: &Playback, recording: &Recording) {
    if let Some((side, trigger)) = playback.breakpoints.hit(recording, playback.moment()) {
        banner(
            ui,
            icons::RECORD,
            theme::of(ui).bad,
            &format!("Breakpoint for {}: {}", side.title(), title(editor.battle(), *side, trigger).unwrap_or_default()),
        );
    }
}

pub(super) fn list(ui: &mut Ui, editor: &mut Editor, playback: &mut Playback) {
    let theme = theme::of(ui);
    let battle = editor.battle().clone();
    let choices = || {
        let of_side = |side: Side| Trigger::all_for(&battle, side).into_iter().map(move |trigger| (side, trigger));
        let unset = [editor.side(), editor.side().other()]
            .into_iter()
            .flat_map(of_side)
            .filter(|(side, trigger)| !playback.breakpoints.has(*side, trigger));
        let choice = |(side, trigger): (Side, Trigger)| {
            let title = format!("{}: {}", side.title(), title(&battle, side, &trigger).unwrap_or_default());
            Choice::new((side, trigger), title).icon(icons::RECORD, theme.side(side))
        };
        unset.map(choice).collect()
    };
    let mut toggled = heading_with(ui, "Breakpoints", |ui| {
        Picker::new("Add a breakpoint", "Stop on").flat(theme.muted).show(ui, choices)
    });
    let rows: Vec<(Side, Trigger, String)> = playback
        .breakpoints
        .iter()
        .filter_map(|(side, trigger)| Some((*side, trigger.clone(), title(&battle, *side, trigger)?)))
        .collect();
    for (side, trigger, title) in rows {
        let size = egui::vec2(ui.available_width(), 28.0);
        ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let is_removed = icon_button(ui, icons::X, &format!("Remove the breakpoint on {title}")).clicked();
            if list_row(ui, (icons::RECORD, theme.bad), &title, side.title(), false).clicked()
                && let Trigger::Tile(tile, _) = trigger
            {
                editor.show_side(side);
                editor.select(vec![tile]);
            }
            if is_removed {
                toggled = Some((side, trigger));
            }
        });
    }
    if let Some((side, trigger)) = toggled {
        playback.breakpoints.toggle(side, trigger);
    }
}
