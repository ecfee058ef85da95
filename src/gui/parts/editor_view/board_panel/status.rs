//! The line below the board: when it is, the beats that are left, the drift and the flank.

use egui::{Align2, Sense, Ui, vec2};

use crate::battle::{Flank, facing_lane};
use crate::editor::Editor;
use crate::gui::kit::widgets::{Choice, Picker, describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{BeatBudget, drift_words};
use crate::program::Square;
use crate::words::Keyword;

/// Takes the room that the controls at the right have left.
pub fn caption(ui: &Ui, text: &str, budget: Option<BeatBudget>) {
    let theme = theme::of(ui);
    let room = ui.available_rect_before_wrap();
    let mut start = room.left_center();
    if let Some(budget) = budget {
        let pips = budget.paint(ui.painter(), start, theme);
        let response = ui.interact(pips, ui.id().with("beats"), Sense::hover());
        describe(&response, &budget.words());
        response.on_hover_text(format!("{}. Orders past the last beat are not played.", budget.words()));
        start = pips.right_center() + vec2(6.0, 0.0);
    }
    let font = theme::font(if room.width() > 300.0 { theme::BODY } else { 12.5 });
    let rect = paint::line(ui.painter(), start, Align2::LEFT_CENTER, text, font, theme.text, room.right() - start.x);
    describe(&ui.interact(rect, ui.id().with("when"), Sense::hover()), &format!("On the board: {text}"));
}

pub fn flank_picker(ui: &mut Ui, editor: &mut Editor, is_wide: bool) {
    let from = editor.battle().from;
    let title = |flank: Flank| format!("from the {flank}");
    let picker =
        Picker::new("Attack from", if is_wide { title(from) } else { from.to_string() }).flat(theme::of(ui).muted);
    if let Some(from) = picker.show(ui, || Flank::ALL.iter().map(|&flank| Choice::new(flank, title(flank))).collect()) {
        editor.edit_battle("Change the flank", None, |battle| battle.from = from);
    }
}

enum DriftChoice {
    Pin(i8),
    Release,
}

/// Shows the round's drift, and lets the player pin it.
pub fn drift_picker(ui: &mut Ui, editor: &mut Editor, round: u16, drift: i8) {
    let theme = theme::of(ui);
    let most = editor.battle().rules().drift as i8;
    if editor.locks.terms {
        ui.label(egui::RichText::new(drift_words(drift)).color(theme.teal));
        return;
    }
    let is_pinned = !editor.battle().drifts.is_empty();
    let title = if is_pinned { format!("{} {}", icons::PUSH_PIN, drift_words(drift)) } else { drift_words(drift) };
    let choices = || {
        let pin = |own: i8| {
            Choice::new(DriftChoice::Pin(own), format!("Pin round {round} at {}", drift_words(own).to_lowercase()))
                .icon(icons::PUSH_PIN, if own == drift { theme.teal } else { theme.muted })
                .remark(format!("c faces {}", Square::lane_letter(facing_lane(2, own))))
                .tip("The other rounds keep the drifts that they have now, under any seed.")
        };
        let mut choices: Vec<Choice<DriftChoice>> = (-most..=most).map(pin).collect();
        if is_pinned {
            choices.push(Choice::new(DriftChoice::Release, "Let the seed decide").icon(icons::DICE_FIVE, theme.muted));
        }
        choices
    };
    match Picker::new("Drift", title).flat(theme.teal).show(ui, choices) {
        Some(DriftChoice::Pin(drift)) => {
            editor.edit_battle("Pin the drift", None, |battle| battle.pin_drift(round, drift))
        }
        Some(DriftChoice::Release) => editor.edit_battle("Unpin the drifts", None, |battle| battle.drifts.clear()),
        None => {}
    }
}
