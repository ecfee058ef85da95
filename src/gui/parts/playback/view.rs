//! A battle to watch, without an editor.

use egui::{Ui, UiBuilder, vec2};

use super::Playback;
use crate::battle::Battle;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::banner;
use crate::gui::parts::board::CaptionedBoard;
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
        let (board, controls) = room.split_top_bottom_at_y(room.bottom() - 92.0);
        if let Some((recording, scene)) = self.playback.recording().zip(self.playback.scene(shell.settings.less_motion))
        {
            let moment = self.playback.moment();
            let closing_words = self.closing_words.as_deref();
            CaptionedBoard { recording: &recording, moment, scene: &scene, colours, closing_words }.show(ui, board);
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
}
