//! Writes frames as a GIF with one palette, so that nothing flickers, and with only what changes in each.

use egui::{Color32, ColorImage};
use gif::EncodingError;
use rustc_hash::FxHashMap;

/// The palette's last entry, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;

pub struct GifWriter {
    encoder: gif::Encoder<Vec<u8>>,
    palette: Vec<Color32>,
    nearest: FxHashMap<Color32, u8>,
    previous: Vec<Color32>,
}

fn distance(one: Color32, other: Color32) -> u64 {
    let squared = |one: u8, other: u8| u64::from(one.abs_diff(other)).pow(2);
    squared(one.r(), other.r()) + squared(one.g(), other.g()) + squared(one.b(), other.b())
}

/// Takes, again and again, the colour that is missed most: by how far it is from those taken, and how common it is.
fn palette_for(samples: &[ColorImage]) -> Vec<Color32> {
    struct PaletteCandidate {
        colour: Color32,
        weight: u64,
        distance: u64,
    }
    let mut counts: FxHashMap<Color32, u64> = FxHashMap::default();
    for run in samples.iter().flat_map(|sample| sample.pixels.chunk_by(|one, next| one == next)) {
        *counts.entry(run[0]).or_default() += run.len() as u64;
    }
    let candidate =
        |(colour, count): (Color32, u64)| PaletteCandidate { colour, weight: count.isqrt(), distance: u32::MAX.into() };
    let mut candidates: Vec<PaletteCandidate> =
        counts.into_iter().filter(|&(_, count)| count > 2).map(candidate).collect();
    candidates.sort_by_key(|candidate| candidate.colour.to_array());
    let mut palette = Vec::new();
    while palette.len() < usize::from(UNCHANGED) {
        let Some(missed) = candidates.iter().max_by_key(|candidate| candidate.weight * candidate.distance) else {
            break;
        };
        let taken = missed.colour;
        palette.push(taken);
        for candidate in &mut candidates {
            candidate.distance = candidate.distance.min(distance(candidate.colour, taken));
        }
    }
    palette
}

impl GifWriter {
    /// The palette is made for `samples`, which must have the size of the frames.
    pub fn new([width, height]: [u16; 2], samples: &[ColorImage]) -> Result<Self, EncodingError> {
        let palette = palette_for(samples);
        let mut bytes: Vec<u8> = palette.iter().flat_map(|colour| [colour.r(), colour.g(), colour.b()]).collect();
        bytes.resize(3 * 256, 0);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &bytes)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, palette, nearest: FxHashMap::default(), previous: Vec::new() })
    }

    fn index_of(&mut self, colour: Color32) -> u8 {
        *self.nearest.entry(colour).or_insert_with(|| {
            let entries = (0..UNCHANGED).zip(&self.palette);
            entries.min_by_key(|&(_, &own)| distance(own, colour)).map_or(0, |(index, _)| index)
        })
    }

    /// `delay` is in hundredths of a second.
    pub fn add(&mut self, image: ColorImage, delay: u16) -> Result<(), EncodingError> {
        let mut pixels = vec![UNCHANGED; image.pixels.len()];
        for (place, &colour) in image.pixels.iter().enumerate() {
            if self.previous.get(place) != Some(&colour) {
                pixels[place] = self.index_of(colour);
            }
        }
        let frame =
            gif::Frame::from_indexed_pixels(image.width() as u16, image.height() as u16, pixels, Some(UNCHANGED));
        self.previous = image.pixels;
        self.encoder.write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}
