//! A battle to watch, without an editor.

use egui::{Align2, Color32, Rect, Ui, UiBuilder, vec2};

use super::Playback;
use crate::battle::{Battle, Side};
use crate::debugger::{Narrator, Recording};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{banner, paint};
use crate::gui::parts::board::{Board, Scene};
use crate::gui::shell::Shell;

/// Hand the Run menu's commands to `playback.can` and `playback.run`.
pub struct BattleView {
    pub playback: Playback,
    /// For when the squad that attacks is orange elsewhere on the screen.
    pub swap_colours: bool,
    /// Shown at the end in place of who won, for an attack that is not a whole battle.
    pub closing_words: Option<String>,
}

impl BattleView {
    /// It starts playing at once.
    pub fn new(battle: &Battle) -> Self {
        let mut playback = Playback::new(battle);
        playback.clock.playing = true;
        playback.clock.begin_step();
        Self { playback, swap_colours: false, closing_words: None }
    }

    /// Fills the room that is left: the board, a caption, the transport and the timeline.
    pub fn show(&mut self, ui: &mut Ui, shell: &Shell) {
        self.playback.tick(ui.ctx());
        self.playback.closing_words.clone_from(&self.closing_words);
        let theme = theme::of(ui);
        if let Some(fault) = self.playback.fault() {
            banner(ui, crate::gui::kit::icons::WARNING_OCTAGON, theme.bad, &fault.to_string());
        }
        let colours = if self.swap_colours { [theme.orange, theme.blue] } else { [theme.blue, theme.orange] };
        let room = ui.available_rect_before_wrap();
        let (stage, controls) = room.split_top_bottom_at_y(room.bottom() - 92.0);
        if let Some((recording, scene)) = self.playback.recording().zip(self.playback.scene(shell.settings.less_motion))
        {
            Self::stage(ui, stage, &recording, self.playback.moment(), &scene, colours, self.closing_words.as_deref());
        }
        let (buttons, timeline) = controls.split_left_right_at_x(controls.left() + 186.0);
        ui.scope_builder(UiBuilder::new().max_rect(buttons.shrink2(vec2(0.0, 12.0))), |ui| {
            if let Some(command) = self.playback.clock.buttons(ui, |command| self.playback.can(command)) {
                self.playback.run(command);
            }
            self.playback.clock.speed_picker(ui);
        });
        ui.scope_builder(UiBuilder::new().max_rect(timeline), |ui| self.playback.timeline(ui, colours));
    }

    /// The names, the board and what just happened. An exported GIF is this, frame by frame.
    pub fn stage(
        ui: &Ui,
        room: Rect,
        recording: &Recording,
        moment: usize,
        scene: &Scene,
        colours: [Color32; 2],
        closing_words: Option<&str>,
    ) {
        let (theme, painter) = (theme::of(ui), ui.painter());
        let mut board = Board::new(ui, Rect::from_min_max(room.min + vec2(0.0, 26.0), room.max - vec2(0.0, 30.0)));
        board.colours = colours;
        board.interact(ui, scene);
        board.paint(painter, scene);
        let (head, foot) = (board.field.rect.top() - 30.0, board.field.rect.bottom() + 16.0);
        let across = board.field.rect.x_range();
        let edge = |side: Side| {
            if side == Side::Blue { (across.min, Align2::LEFT_CENTER) } else { (across.max, Align2::RIGHT_CENTER) }
        };
        painter.text(
            egui::pos2(across.center(), head),
            Align2::CENTER_CENTER,
            recording.when(moment),
            theme::font(theme::BODY),
            theme.text,
        );
        for side in Side::BOTH {
            let (x, anchor) = edge(side);
            paint::line(
                painter,
                egui::pos2(x, head),
                anchor,
                &recording.battle().program(side).name,
                theme::bold(theme::BODY),
                colours[side],
                across.span() / 2.0 - 85.0,
            );
        }
        for passage in Narrator::new(recording).passages(moment) {
            let ((x, anchor), width) =
                passage.side.map_or(((across.center(), Align2::CENTER_CENTER), across.span()), |side| {
                    (edge(side), across.span() / 2.0 - 8.0)
                });
            paint::line(
                painter,
                egui::pos2(x, foot),
                anchor,
                closing_words.filter(|_| moment == recording.last()).unwrap_or(&passage.headline),
                theme::font(theme::BODY),
                passage.outcome.map_or(theme.text, |outcome| theme.outcome(outcome)),
                width,
            );
        }
    }
}
