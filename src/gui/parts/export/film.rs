//! A battle as an animated GIF: which frames it has, and what is on each.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Align2, ColorImage, Painter, Rect, Ui, Vec2, vec2};

use super::gif_writer::GifWriter;
use super::raster::Rasteriser;
use super::tile_rows::tile_rows;
use crate::battle::Side;
use crate::debugger::{Recording, What};
use crate::formats::{self, Links};
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::paint;
use crate::gui::parts::board::{CaptionedBoard, Scene, pace};
use crate::jobs::Progress;
use crate::problem::{Error, ProblemKind, Result};
use crate::program::Wording;
use crate::words::{clipped, counted};

const BOARD: Vec2 = vec2(880.0, 420.0);
/// For each lane that the grids can slide.
const DRIFT_HEIGHT: f32 = 44.0;
const TILES_WIDTH: f32 = 300.0;
/// For a moment of pace 1.
const FRAMES_IN_A_BEAT: f32 = 6.0;
/// Longer films get one still for each beat.
const MOST_ANIMATED_BEATS: usize = 120;
const MOST_BEATS: usize = 2000;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 5;
const BEAT_DELAY: u16 = 70;
const END_DELAY: u16 = 300;
const PALETTE_SAMPLES: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct FilmOptions {
    /// The battle may end before the last of them.
    pub rounds: RangeInclusive<u16>,
    /// Whose tiles light up beside the board.
    pub tiles_of: Option<Side>,
}

#[derive(Clone, Copy)]
pub struct FilmFrame {
    moment: usize,
    /// How far the moment has got, from 0 to 1.
    pub time: f32,
    /// In hundredths of a second.
    pub delay: u16,
}

pub struct Film {
    recording: Arc<Recording>,
    tiles_of: Option<Side>,
    /// Never empty.
    pub frames: Vec<FilmFrame>,
}

impl Film {
    pub fn new(recording: Arc<Recording>, options: &FilmOptions) -> Result<Self> {
        let verdict = recording.verdict.clone()?;
        let is_shown = |&moment: &usize| {
            let moment = recording.moments[moment];
            options.rounds.contains(&moment.round)
                && matches!(moment.what, What::RoundStart | What::Beat(_) | What::End(_))
        };
        let moments: Vec<usize> = (0..=recording.last()).filter(is_shown).collect();
        if options.rounds.is_empty() {
            return Err(Error::new("the last round of the GIF comes before its first"));
        } else if moments.is_empty() {
            let rounds = counted(verdict.rounds, "round");
            return Err(Error::new(format!(
                "the GIF starts at round {}, but the battle has only {rounds}",
                options.rounds.start()
            )));
        } else if moments.len() > MOST_BEATS {
            let cause = format!("a GIF shows at most {MOST_BEATS} beats, and this battle is longer; show fewer rounds");
            return Err(Error::of(ProblemKind::OverLimit, cause));
        }
        let mut frames = Vec::new();
        for (index, &moment) in moments.iter().enumerate() {
            let is_animated = index > 0 && moments.len() <= MOST_ANIMATED_BEATS;
            let count = if is_animated { (FRAMES_IN_A_BEAT * pace(&recording, moment)).round() as u16 } else { 1 };
            for frame in 1..count {
                frames.push(FilmFrame { moment, time: f32::from(frame) / f32::from(count), delay: FRAME_DELAY });
            }
            let delay = if index + 1 == moments.len() { END_DELAY } else { BEAT_DELAY };
            frames.push(FilmFrame { moment, time: 1.0, delay });
        }
        Ok(Self { recording, tiles_of: options.tiles_of, frames })
    }

    pub fn size(&self) -> Vec2 {
        let tiles = if self.tiles_of.is_some() { TILES_WIDTH } else { 0.0 };
        BOARD + vec2(tiles, DRIFT_HEIGHT * f32::from(self.recording.battle().rules().drift))
    }

    pub fn seconds(&self) -> f64 {
        self.frames.iter().map(|frame| f64::from(frame.delay)).sum::<f64>() / 100.0
    }

    /// `room` may be smaller than [`Self::size`], for a preview.
    pub fn paint(&self, ui: &Ui, room: Rect, frame: FilmFrame) {
        let theme = theme::of(ui);
        let (board, tiles) = room.shrink(10.0).split_left_right_at_fraction(BOARD.x / self.size().x);
        let scene = Scene::at(&self.recording, frame.moment, frame.time);
        let colours = [theme.blue, theme.orange];
        CaptionedBoard {
            recording: &self.recording,
            moment: frame.moment,
            scene: &scene,
            colours,
            closing_words: None,
        }
        .show(ui, board);
        if let Some(side) = self.tiles_of {
            let tiles = tiles.with_min_x(tiles.left() + 10.0);
            self.paint_tiles(&ui.painter().with_clip_rect(tiles), tiles, side, frame.moment, theme);
        }
    }

    /// The routine that is running, scrolled so that its running tile shows.
    fn paint_tiles(&self, painter: &Painter, room: Rect, side: Side, moment: usize, theme: &Theme) {
        let battle = self.recording.battle();
        let program = battle.program(side);
        let trace = self.recording.trace(moment, side);
        let command = battle.armies[side].command.as_deref().and_then(|name| program.routine_named(name));
        let routine = trace.routine.and_then(|id| program.routine(id)).or(command);
        let title = routine.map_or("The default attack".to_owned(), |routine| clipped(&routine.name, 80));
        let corner = room.left_top() + vec2(0.0, 3.0);
        paint::line(
            painter,
            corner,
            Align2::LEFT_TOP,
            &title,
            theme::bold(theme::BODY),
            theme.side(side),
            room.width(),
        );
        let Some(routine) = routine else { return };

        let room = room.with_min_y(room.top() + 26.0);
        let painter = painter.with_clip_rect(room);
        let rows = tile_rows(&routine.tiles, &Wording::new(program, battle.rules()), theme.side(side), theme);
        let height = |index: usize| rows[index].height(&painter, room.width(), Some(&trace), theme);
        let running = rows.iter().position(|row| row.tile.is_some() && row.tile == trace.running.first().copied());
        let mut first = running.unwrap_or(0);
        let mut above = 0.0;
        while first > 0 && above + height(first - 1) < room.height() - 50.0 {
            first -= 1;
            above += height(first);
        }
        let mut top = room.top();
        for (index, row) in rows.iter().enumerate().skip(first) {
            let rect = Rect::from_x_y_ranges(room.x_range(), top..=top + height(index));
            if rect.bottom() > room.bottom() + 3.0 {
                break;
            }
            row.paint(&painter, rect, Some(&trace), theme);
            top = rect.bottom();
        }
    }

    pub fn encode(&self, light: bool, progress: &Progress) -> Result<Vec<u8>> {
        let theme = if light { &theme::LIGHT } else { &theme::DARK };
        let size = self.size();
        let rasteriser = Rasteriser::new(light).covering(&formats::to_text(self.recording.battle(), Links::Sealed));
        let draw =
            |frame: FilmFrame| rasteriser.draw(size, 1.0, theme.panel, |ui| self.paint(ui, ui.max_rect(), frame));
        let encoding_error = |fault: gif::EncodingError| Error::new(format!("the GIF cannot be made: {fault}"));
        progress.expect(self.frames.len() as u64);

        let spread_out = self.frames.iter().rev().step_by(self.frames.len().div_ceil(PALETTE_SAMPLES));
        let samples: Vec<ColorImage> = spread_out.chain(self.frames.first()).map(|&frame| draw(frame)).collect();
        let mut writer = GifWriter::new([size.x as u16, size.y as u16], &samples).map_err(encoding_error)?;
        for &frame in &self.frames {
            writer.add(draw(frame), frame.delay).map_err(encoding_error)?;
            progress.advance(1)?;
        }
        writer.finish().map_err(encoding_error)
    }
}
