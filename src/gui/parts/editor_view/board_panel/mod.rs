//! The board panel: who fights whom, the battle at the playhead, previews, orders by pointing, and placing units.

mod aiming;
mod header;
mod placing;
mod preview;
mod status;
#[cfg(test)]
mod tests;

use egui::{Align, Layout, PointerButton, Pos2, Rect, Sense, Ui, UiBuilder, Vec2, vec2};

pub(super) use placing::RecruitCard;

use crate::battle::{Flank, Side};
use crate::editor::{Backing, Editor, EditorPage, SquadLock};
use crate::gui::kit::command::Command;
use crate::gui::kit::sound::{self, Sound};
use crate::gui::kit::widgets::{describe, icon_button, primary_button};
use crate::gui::kit::{handbook_link, icons};
use crate::gui::parts::board::{BeatBudget, Board, PointedSquare, ResultCard, Scene};
use crate::gui::parts::playback::Playback;
use crate::gui::parts::tiles::Hovered;
use crate::gui::shell::{Request, Shell};
use crate::program::TileKind;
use aiming::{AimedAt, Aiming};
use preview::{BeatPreview, InsertionTrial, PreviewRange};

const HEADER: f32 = 24.0;
const STATUS: f32 = 24.0;
/// The field reaches this far into the panel's padding.
const BLEED: f32 = 6.0;

#[derive(Default)]
pub(super) struct BoardPanel {
    /// In the squad view, the side that the squad is shown attacked from.
    pub flank: Flank,
    /// Whether the player knows the If that a guard is made of.
    pub offers_guards: bool,
    /// The unit being dragged, on the shown side.
    carried: Option<usize>,
    aiming: Aiming,
    trial: InsertionTrial,
    /// The playhead's moves that have been seen.
    seen_moves: u64,
    /// Where the pointer was when the playhead last moved. Until it moves on, it previews nothing.
    resting_pointer: Option<Pos2>,
    /// The player has closed the result card since the playhead last moved.
    is_result_closed: bool,
    is_result_heard: bool,
}

impl BoardPanel {
    /// Gives whether the player was dragging or aiming.
    pub fn cancel_drag(&mut self) -> bool {
        let was_aiming = self.aiming.stop();
        self.carried.take().is_some() || was_aiming
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        playback: &mut Playback,
        hovered: Option<&Hovered>,
        shell: &mut Shell,
    ) {
        let room = ui.max_rect().expand2(vec2(0.0, BLEED));
        let (head, rest) = room.split_top_bottom_at_y(room.top() + HEADER);
        let (field, foot) = rest.split_top_bottom_at_y(rest.bottom() - STATUS);
        let field = field.expand2(vec2(BLEED, -1.0));
        self.follow(ui, editor, playback);

        let is_squad_shown = editor.focus.view == EditorPage::Squad;
        let live = if is_squad_shown { None } else { playback.scene(shell.settings.less_motion) };
        let mut scene = live.unwrap_or_else(|| self.formations(editor));
        handbook_link::put_in_force(ui.ctx(), editor.battle().rules());
        let board = Board::new(ui, field, &scene);
        let pointed = board.interact(ui, &scene);
        self.press(&pointed, &scene, editor, playback);
        self.carry(ui, &board, &mut scene, editor);

        let under_pointer = pointed.iter().find(|square| square.response.hovered());
        let reaching = match self.aiming.unit {
            Some(unit) => Some((editor.side(), unit)),
            None => {
                under_pointer.and_then(|it| scene.piece_on(it.side, it.square)).map(|piece| (piece.side, piece.unit))
            }
        };
        let targets = reaching.map_or_else(Vec::new, |(side, unit)| aiming::targets_of(editor, &scene, side, unit));
        let mut aimed = AimedAt::default();
        if let Some(piece) = self.aiming.unit.and_then(|unit| scene.piece_mut(editor.side(), unit)) {
            piece.lit = true;
            scene.effects.clear();
            aimed = self.aiming.interact(ui, &board, &targets, editor);
        } else {
            board.show_tooltips(&scene, &pointed);
        }

        let preview = self.preview(ui, editor, playback, hovered, aimed.tile.as_ref());
        let previewed = preview.as_ref().and_then(|preview| preview.scene.as_ref());
        let shown = previewed.unwrap_or(&scene);
        let mut shown_board = Board::new(ui, field, shown);
        shown_board.shows_red_letters = editor.side() == Side::Red;
        shown_board.paint_with(ui.painter(), shown, |painter| {
            if let Some(square) = under_pointer {
                board.paint_lane(painter, square.side, square.square.lane());
            }
            if previewed.is_none() && !playback.clock.playing {
                board.paint_reach(painter, &targets);
            }
            if self.aiming.unit.is_some() {
                for target in &targets {
                    board.paint_target_frame(painter, target, aimed.target == Some(target.at));
                }
            }
        });
        if self.aiming.unit.is_some() {
            for target in &targets {
                board.paint_target_sign(ui.painter(), target);
            }
        } else if preview.is_none() && !is_squad_shown {
            self.result_card(ui, &board, scene.time, editor, playback, shell);
        }
        ui.scope_builder(UiBuilder::new().max_rect(head), |ui| header::show(ui, editor, shell));
        ui.scope_builder(UiBuilder::new().max_rect(foot).layout(Layout::right_to_left(Align::Center)), |ui| {
            self.status(ui, editor, playback, preview.map(|preview| preview.caption));
        });
    }

    fn follow(&mut self, ui: &Ui, editor: &Editor, playback: &Playback) {
        if self.seen_moves != playback.moves() {
            self.seen_moves = playback.moves();
            self.resting_pointer = ui.input(|input| input.pointer.latest_pos());
            self.is_result_closed = false;
            self.is_result_heard = false;
        }
        if editor.focus.view == EditorPage::Squad {
            self.aiming.stop();
        } else {
            self.carried = None;
        }
    }

    /// The squads as they line up, for the squad view and for a battle that cannot be played.
    fn formations(&self, editor: &Editor) -> Scene {
        let battle = editor.battle();
        let mut letters = battle.armies.each_ref().map(|army| army.starting_formation());
        let mut turns = battle.armies.each_ref().map(|army| army.start.turn);
        turns[Side::Red] += battle.from.quarters_right();
        if editor.focus.view == EditorPage::Squad {
            letters[editor.side()] = editor.focus.letter;
            turns[editor.side()] = self.flank.quarters_right();
        }
        let mut scene = Scene::formations(battle, letters, turns);
        if let Some(piece) = editor.focus.unit.and_then(|unit| scene.piece_mut(editor.side(), unit)) {
            piece.lit = true;
        }
        scene
    }

    /// Clicks on squares, and the start of a drag.
    fn press(&mut self, pointed: &[PointedSquare], scene: &Scene, editor: &mut Editor, playback: &mut Playback) {
        for &PointedSquare { side, square, ref response } in pointed {
            let unit = scene.piece_on(side, square).map(|piece| piece.unit);
            let is_squad_shown = editor.focus.view == EditorPage::Squad;
            let is_lifted =
                response.drag_started_by(PointerButton::Primary) && editor.squad_lock(side) != SquadLock::Fixed;
            let is_opened = response.double_clicked() || response.clicked() && is_squad_shown;
            if unit.is_some() && (is_lifted || is_opened) {
                editor.show_side(side);
                editor.show_squad(if side == editor.side() { unit } else { None });
                self.aiming.stop();
                self.carried = if is_lifted { unit } else { None };
            } else if response.clicked() && is_squad_shown {
                if let Some(selected) = editor.focus.unit
                    && side == editor.side()
                {
                    editor.place_unit(selected, placing::unturned(square, self.flank));
                }
            } else if response.clicked() {
                let takes_orders = side == editor.side() && editor.is_editable() && unit != self.aiming.unit;
                self.aiming.stop();
                if takes_orders && unit.is_some() {
                    self.aiming.unit = unit;
                    playback.clock.stop();
                }
            }
        }
    }

    fn carry(&mut self, ui: &Ui, board: &Board, scene: &mut Scene, editor: &mut Editor) {
        placing::carry_recruit(ui, board, editor, self.flank);
        if let Some(unit) = self.carried
            && !placing::carry_unit(ui, board, scene, editor, unit, self.flank)
        {
            self.carried = None;
        }
    }

    /// Of the tile that a click on a target would add, or else of the hovered order.
    fn preview(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        playback: &Playback,
        hovered: Option<&Hovered>,
        aimed: Option<&TileKind>,
    ) -> Option<BeatPreview> {
        let is_pointer_resting = self.resting_pointer == ui.input(|input| input.pointer.latest_pos());
        if editor.focus.view == EditorPage::Squad || playback.clock.playing || is_pointer_resting {
            return None;
        }
        let recording = playback.recording()?;
        let side = editor.side();
        let playhead = recording.moments[playback.moment()];
        let now = (playhead.round, playhead.beat);
        let (new_tile, range) = match (aimed, hovered) {
            (Some(tile), _) => (tile, PreviewRange::ThisRound),
            _ if self.aiming.unit.is_some() => return None,
            (None, Some(Hovered::Offer(tile))) => (tile, PreviewRange::AnyRound),
            (None, Some(&Hovered::Tile(tile))) => {
                editor.program().tile(tile)?.order()?;
                let is_on_show = recording.tile_at(playback.moment(), side) == Some(tile);
                return (!is_on_show).then(|| BeatPreview::of(&recording, side, tile, now, PreviewRange::AnyRound));
            }
            _ => return None,
        };
        let (trial, order) = self.trial.follow(ui.ctx(), editor, new_tile)?;
        Some(BeatPreview::of(trial, side, *order, now, range))
    }

    /// A puzzle or a game gives its own verdict.
    fn result_card(
        &mut self,
        ui: &mut Ui,
        board: &Board,
        time: f32,
        editor: &Editor,
        playback: &mut Playback,
        shell: &mut Shell,
    ) {
        if self.is_result_closed || !playback.is_at_end() || editor.backing() == Backing::None {
            return;
        }
        let Some(card) = playback.recording().and_then(|recording| ResultCard::of(&recording)) else { return };
        let has_won = card.winner == Some(editor.side());
        let was_played_to = playback.clock.animation(false) < 1.0;
        if was_played_to && !self.is_result_heard {
            self.is_result_heard = true;
            sound::play(ui.ctx(), if has_won { Sound::Victory } else { Sound::Defeat });
        }
        let rect = board.result_rect(true);
        describe(&ui.interact(rect, ui.id().with("result"), Sense::CLICK | Sense::DRAG), &card.words());
        board.paint_result(ui.painter(), &card, rect, time);
        if time < 0.35 {
            return;
        }
        let corner = Rect::from_min_size(rect.right_top() + vec2(-29.0, 5.0), Vec2::splat(24.0));
        let mut corner = ui.new_child(UiBuilder::new().max_rect(corner));
        self.is_result_closed = icon_button(&mut corner, icons::X, "Close the result").clicked();
        let row = rect.shrink(10.0).with_min_y(rect.bottom() - 35.0);
        let mut row = ui.new_child(UiBuilder::new().max_rect(row).layout(Layout::right_to_left(Align::Center)));
        let (title, next) =
            if has_won { ("Next opponent", Command::PickOpponent) } else { ("Find out why", Command::ShowOdds) };
        if primary_button(&mut row, title).clicked() {
            shell.request(Request::Run(next));
        }
        if row.button("Watch again").clicked() {
            playback.run(Command::Play);
        }
    }

    fn status(&mut self, ui: &mut Ui, editor: &mut Editor, playback: &Playback, previewed: Option<String>) {
        ui.spacing_mut().item_spacing.x = 0.0;
        if self.aiming.unit.is_some() {
            if self.offers_guards {
                super::palette::guard_switch(ui, editor, "Only if it would succeed");
            }
            status::caption(ui, previewed.as_deref().unwrap_or("Click a lit square"), None);
            return;
        }
        if let Some(caption) = previewed {
            status::caption(ui, &caption, None);
            return;
        }
        if !editor.locks.terms {
            status::flank_picker(ui, editor, ui.max_rect().width() > 520.0);
        }
        match (playback.recording(), editor.focus.letter) {
            (_, Some(letter)) if editor.focus.view == EditorPage::Squad => {
                status::caption(ui, &format!("Formation {letter}"), None)
            }
            (Some(recording), _) => {
                let state = recording.state(playback.moment());
                if recording.battle().rules().drift > 0 {
                    status::drift_picker(ui, editor, state.round, state.drift);
                }
                status::caption(ui, &recording.when(playback.moment()), BeatBudget::at(&recording, playback.moment()));
            }
            _ => status::caption(ui, "Not playing", None),
        }
    }
}
