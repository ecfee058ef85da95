//! A battle as an animated GIF.

use std::collections::HashMap;

use egui::{Color32, ColorImage, vec2};

use super::raster::Rasteriser;
use crate::battle::Battle;
use crate::debugger::{Recording, What};
use crate::formats::{self, Links};
use crate::gui::kit::theme::Theme;
use crate::gui::parts::board::Scene;
use crate::gui::parts::playback::BattleView;
use crate::jobs::Progress;
use crate::problem::{Error, Result};

const SIZE: [u16; 2] = [880, 420];
const FRAMES_IN_A_BEAT: u16 = 10;
/// Longer battles get one still for each beat.
const MOST_ANIMATED_BEATS: usize = 120;
const MOST_BEATS: usize = 2000;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 4;
const BEAT_DELAY: u16 = 70;
const END_DELAY: u16 = 300;
const UNCHANGED: u8 = 255;

pub(super) fn film(battle: &Battle, light: bool, theme: &Theme, progress: &Progress) -> Result<Vec<u8>> {
    let recording = Recording::of(battle)?;
    recording.verdict.clone()?;
    let moments: Vec<usize> =
        (0..=recording.last()).filter(|&moment| !matches!(recording.moments[moment].what, What::Tile(..))).collect();
    if moments.len() > MOST_BEATS {
        return Err(Error::new(format!(
            "a GIF shows at most {MOST_BEATS} beats, and this battle is longer; play fewer rounds"
        )));
    }
    progress.expect(moments.len() as u64);
    let canvas = Rasteriser::new(vec2(SIZE[0].into(), SIZE[1].into()), 1.0, light)
        .covering(&formats::to_text(battle, Links::Sealed));
    let mut reel = GifWriter::new(theme).map_err(encoding_error)?;
    for &moment in &moments {
        let frames = if recording.moments[moment].is_beat() && moments.len() <= MOST_ANIMATED_BEATS {
            FRAMES_IN_A_BEAT
        } else {
            1
        };
        let hold = if moment == recording.last() { END_DELAY } else { BEAT_DELAY };
        for frame in 1..=frames {
            let scene = Scene::at(&recording, moment, f32::from(frame) / f32::from(frames));
            let image = canvas.draw(theme.panel, |ui| {
                BattleView::stage(
                    ui,
                    ui.max_rect().shrink(10.0),
                    &recording,
                    moment,
                    &scene,
                    [theme.blue, theme.orange],
                    None,
                )
            });
            reel.add(&image, if frame == frames { hold } else { FRAME_DELAY }).map_err(encoding_error)?;
        }
        progress.advance(1)?;
    }
    reel.encoder.into_inner().map_err(encoding_error)
}

fn encoding_error(fault: impl std::fmt::Display) -> Error {
    Error::new(format!("the GIF cannot be made: {fault}"))
}

struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Vec<Color32>,
    nearest: HashMap<Color32, u8>,
    previous: Vec<Color32>,
}

impl GifWriter {
    /// The board is a few inks on a few papers, so their blends make a palette that never flickers.
    fn new(theme: &Theme) -> Result<Self, gif::EncodingError> {
        let inks = [
            theme.text,
            theme.muted,
            theme.blue,
            theme.orange,
            theme.gold,
            theme.good,
            theme.bad,
            theme.purple,
            theme.teal,
            theme.window,
        ];
        let documents = [theme.panel, theme.tint(theme.blue, 0.11), theme.tint(theme.orange, 0.11)];
        let blends = documents.into_iter().flat_map(|opened| {
            inks.into_iter().flat_map(move |ink| {
                [0.07, 0.17, 0.3, 0.45, 0.6, 0.75, 0.88].map(|share| opened.lerp_to_gamma(ink, share))
            })
        });
        let palette: Vec<Color32> = documents.into_iter().chain(inks).chain(blends).collect();
        let mut bytes: Vec<u8> = palette.iter().flat_map(|colour| [colour.r(), colour.g(), colour.b()]).collect();
        bytes.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(Vec::new(), SIZE[0], SIZE[1], &bytes)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, palette, nearest: HashMap::new(), previous: Vec::new() })
    }

    fn add(&mut self, image: &ColorImage, delay: u16) -> Result<(), gif::EncodingError> {
        let search = |colour: Color32| {
            let distance = |own: &Color32| {
                (0..3).map(|channel| u32::from(own[channel].abs_diff(colour[channel])).pow(2)).sum::<u32>()
            };
            (0..UNCHANGED).zip(&self.palette).min_by_key(|(_, own)| distance(own)).map_or(0, |(index, _)| index)
        };
        let index = |(place, &colour): (usize, &Color32)| {
            if self.previous.get(place) == Some(&colour) {
                UNCHANGED
            } else {
                *self.nearest.entry(colour).or_insert_with(|| search(colour))
            }
        };
        let pixels: Vec<u8> = image.pixels.iter().enumerate().map(index).collect();
        self.previous.clone_from(&image.pixels);
        self.encoder.write_frame(&gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_indexed_pixels(SIZE[0], SIZE[1], pixels, Some(UNCHANGED))
        })
    }
}
