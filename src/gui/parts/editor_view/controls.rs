//! The transport, the seed and rolls, and the timeline.

use egui::{Align, Layout, Popup, PopupCloseBehavior, Rect, RichText, Ui, UiBuilder, vec2};

use super::{EditorView, Tool};
use crate::battle::{MAX_ROUNDS, Rolls, Side};
use crate::editor::Editor;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Picker, describe, labelled, muted, name_field, number_field, segments};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::transport::{command_buttons, scrubber};
use crate::gui::shell::{Request, Shell};
use crate::problem::Error;
use crate::words::clipped;

const WIDTH: f32 = 184.0;
const FINE_STEPS: [(Command, &str); 7] = [
    (Command::PreviousRound, icons::CARET_DOUBLE_LEFT),
    (Command::PreviousTile, icons::ARROW_LEFT),
    (Command::NextTile, icons::ARROW_RIGHT),
    (Command::StepOver, icons::ARROW_ARC_RIGHT),
    (Command::StepOut, icons::ARROW_LINE_UP),
    (Command::Continue, icons::RECORD),
    (Command::NextRound, icons::CARET_DOUBLE_RIGHT),
];

/// One line of buttons under a scrubber.
pub(super) fn compact(ui: &mut Ui, view: &mut EditorView, shell: &mut Shell) {
    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
    let last = view.playback.recording().map_or(0, |recording| recording.last());
    if view.playback.is_behind(ui.ctx()) {
        let notice = RichText::new("Playing the battle again with your edit…").small().color(theme::of(ui).muted);
        ui.add_sized(vec2(ui.available_width(), 12.0), egui::Label::new(notice));
    } else if let Some(moment) = scrubber(ui, view.playback.moment(), last) {
        view.playback.jump(moment);
    }
    ui.horizontal(|ui| {
        play_buttons(ui, view, shell);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            view.playback.clock.speed_picker(ui);
            terms_button(ui, &mut view.editor, shell);
            if ui.available_width() > 22.0 * FINE_STEPS.len() as f32 {
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| fine_steps(ui, view, 22.0, shell));
            }
        });
    });
}

pub(super) fn with_timeline(ui: &mut Ui, view: &mut EditorView, shell: &mut Shell) {
    let theme = theme::of(ui);
    let (buttons, timeline) = ui.max_rect().split_left_right_at_x(ui.max_rect().left() + WIDTH);
    ui.scope_builder(UiBuilder::new().max_rect(buttons), |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
        play_buttons(ui, view, shell);
        fine_steps(ui, view, 24.3, shell);
        ui.horizontal(|ui| {
            terms_button(ui, &mut view.editor, shell);
            view.playback.clock.speed_picker(ui);
        });
    });
    ui.scope_builder(UiBuilder::new().max_rect(timeline), |ui| view.playback.timeline(ui, [theme.blue, theme.orange]));
}

fn play_buttons(ui: &mut Ui, view: &mut EditorView, shell: &mut Shell) {
    view.landmarks.play = Rect::from_min_size(ui.cursor().min + vec2(68.0, 0.0), vec2(34.0, 32.0));
    if let Some(command) = view.playback.clock.buttons(ui, |command| view.playback.can(command)) {
        shell.request(Request::Run(command));
    }
}

fn fine_steps(ui: &mut Ui, view: &EditorView, size: f32, shell: &mut Shell) {
    if view.toolbox.has(Tool::Debugger)
        && let Some(command) = command_buttons(ui, &FINE_STEPS, size, |command| view.playback.can(command))
    {
        shell.request(Request::Run(command));
    }
}

fn terms_button(ui: &mut Ui, editor: &mut Editor, shell: &mut Shell) {
    let battle = editor.battle().clone();
    let summary = match battle.rolls {
        Rolls::Random => format!("seed {}", clipped(&battle.seed.to_string(), 6)),
        Rolls::Min => "worst rolls".to_owned(),
        Rolls::Max => "best rolls".to_owned(),
    };
    if editor.locks.terms {
        muted(ui, format!("  {summary}"));
        return;
    }
    let text =
        RichText::new(format!("{} {summary} {}", icons::DICE_FIVE, icons::CARET_DOWN)).color(theme::of(ui).muted);
    let button = ui.add(egui::Button::new(text).frame_when_inactive(false));
    describe(&button, "Seed, rolls and rounds");
    Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
        if let Some(typed) = labelled(ui, "Seed", |ui| name_field(ui, "Seed", &battle.seed.to_string(), false)) {
            match typed.trim().parse() {
                Ok(seed) => editor.edit_battle("Change the seed", None, |battle| battle.seed = seed),
                Err(_) => shell.complain(&Error::new(format!("A seed is a whole number from 0 to {}.", u64::MAX))),
            }
        }
        if labelled(ui, "", |ui| ui.button(Command::Reroll.title()))
            .on_hover_text(Command::Reroll.hint(ui.ctx()))
            .clicked()
        {
            shell.request(Request::Run(Command::Reroll));
        }
        if let Some(rolls) = labelled(ui, "Rolls", |ui| {
            segments(ui, battle.rolls, &[(Rolls::Random, "Random"), (Rolls::Min, "Worst"), (Rolls::Max, "Best")])
        }) {
            editor.edit_battle("Change the rolls", None, |battle| battle.rolls = rolls);
        }
        let mut rounds = battle.rounds;
        let field = labelled(ui, "Rounds", |ui| number_field(ui, "Rounds", &mut rounds, 1..=MAX_ROUNDS));
        if field.changed() {
            editor.edit_battle("Change the rounds", Some(field.id.value()), |battle| battle.rounds = rounds);
        }
        muted(ui, "Worst and best give both sides the ends of every damage range, and no luck.");
    });
}

/// Which command a side plays.
pub(super) fn command_picker(ui: &mut Ui, editor: &mut Editor, side: Side, most_width: f32) {
    let army = editor.battle().armies[side].clone();
    let current = army.command.as_deref().unwrap_or("Default attack");
    if side == Side::Red && (editor.locks.opponent || editor.is_red_secret) {
        return;
    }
    let label = format!("{}'s command", side.title());
    let picked = Picker::new(&label, current).flat(theme::of(ui).muted).most_width(most_width).show(ui, || {
        let own = army
            .program
            .commands()
            .map(|routine| Choice::new(Some(routine.name.clone()), &routine.name).tip(&routine.description));
        let default = Choice::new(None, "Default attack").tip("Magic, then ranged, then melee, with no group limit.");
        if editor.locks.terms { own.collect() } else { own.chain([default]).collect() }
    });
    if let Some(command) = picked {
        editor.play_command(side, command);
    }
}
