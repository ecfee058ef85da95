//! Play, pause, step and speed: the same controls for everything that can be watched.

use egui::{Context, Sense, Ui, vec2};

use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Picker, describe, paint};
use crate::gui::kit::{icons, theme};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
/// Seconds that a step takes at normal speed.
const STEP_SECONDS: f32 = 0.32;

/// Paces the steps of a playback, and the animation within each.
#[derive(Clone, Debug)]
pub struct PlaybackClock {
    pub playing: bool,
    speed: usize,
    /// How far the current step has got, from 0 to 1.
    progress: f32,
}

impl Default for PlaybackClock {
    fn default() -> Self {
        Self { playing: false, speed: NORMAL_SPEED, progress: 1.0 }
    }
}

impl PlaybackClock {
    /// Starts the animation of a step that was just taken.
    pub fn begin_step(&mut self) {
        self.progress = 0.0;
    }

    /// Stops, with the current step shown as done.
    pub fn stop(&mut self) {
        self.playing = false;
        self.progress = 1.0;
    }

    /// 1 throughout for a player who wants less motion.
    pub fn animation(&self, less_motion: bool) -> f32 {
        if less_motion { 1.0 } else { self.progress }
    }

    /// Call once a frame; `length` is that of the current step, 1 being a plain beat. Gives whether the next is due.
    pub fn tick(&mut self, ctx: &Context, length: f32) -> bool {
        if self.playing || self.progress < 1.0 {
            ctx.request_repaint();
        }
        let is_due = self.playing && self.progress >= 1.0;
        let seconds = ctx.input(|input| input.stable_dt).min(0.25);
        self.progress = (self.progress + seconds * SPEEDS[self.speed] / (STEP_SECONDS * length)).min(1.0);
        is_due
    }

    pub fn change_speed(&mut self, faster: bool) {
        self.speed = if faster { (self.speed + 1).min(SPEEDS.len() - 1) } else { self.speed.saturating_sub(1) };
    }

    pub fn speed_picker(&mut self, ui: &mut Ui) {
        let title = |speed: usize| format!("{}×", SPEEDS[speed]);
        let picker = Picker::new("Speed", title(self.speed)).flat(theme::of(ui).muted);
        self.speed = picker
            .show(ui, || (0..SPEEDS.len()).map(|speed| Choice::new(speed, title(speed))).collect())
            .unwrap_or(self.speed);
    }

    /// To the start, step back, play or pause, step forward, to the end. Gives the one clicked.
    pub fn buttons(&self, ui: &mut Ui, can: impl Fn(Command) -> bool) -> Option<Command> {
        let play = if self.playing { icons::PAUSE } else { icons::PLAY };
        let row = [
            (Command::ToStart, icons::SKIP_BACK),
            (Command::StepBack, icons::REWIND),
            (Command::Play, play),
            (Command::StepForward, icons::FAST_FORWARD),
            (Command::ToEnd, icons::SKIP_FORWARD),
        ];
        command_buttons(ui, &row, 34.0, can)
    }
}

/// A row of square icon buttons, labelled with their commands' titles.
pub fn command_buttons(
    ui: &mut Ui,
    row: &[(Command, &str)],
    size: f32,
    can: impl Fn(Command) -> bool,
) -> Option<Command> {
    let theme = theme::of(ui);
    let mut clicked = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for &(command, icon) in row {
            let is_possible = can(command);
            let (rect, response) = ui.allocate_exact_size(
                vec2(size, size.min(32.0)),
                if is_possible { Sense::click() } else { Sense::hover() },
            );
            if is_possible && (response.hovered() || response.has_focus()) {
                ui.painter().rect_filled(rect, theme::RADIUS, theme.hovered);
            }
            let colour = match command {
                _ if !is_possible => theme.line,
                Command::Play => theme.gold,
                _ if size < 30.0 => theme.muted,
                _ => theme.text,
            };
            paint::icon(
                ui.painter(),
                rect.center(),
                icon,
                size * if command == Command::Play { 0.7 } else { 0.58 },
                colour,
            );
            describe(&response, command.title());
            if response.on_hover_text(command.hint(ui.ctx())).clicked() {
                clicked = Some(command);
            }
        }
    });
    clicked
}

/// A thin track to drag along. Gives the position, from 0 to `last`, that the player dragged to.
pub fn scrubber(ui: &mut Ui, position: usize, last: usize) -> Option<usize> {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::CLICK | Sense::DRAG);
    let track = rect.shrink2(vec2(5.0, 4.5));
    let share = position as f32 / last.max(1) as f32;
    paint::bar(ui.painter(), track, theme.hovered, &[(share, theme.tint(theme.gold, 0.6))]);
    ui.painter().circle_filled(
        track.left_center() + vec2(share * track.width(), 0.0),
        if response.hovered() { 6.0 } else { 4.5 },
        theme.gold,
    );
    describe(&response, "Scrub");
    response
        .interact_pointer_pos()
        .map(|pointer| (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0) * last as f32).round() as usize)
}
