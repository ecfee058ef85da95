//! Pictures of routines and battles. They need no display.

mod dialog;
mod film;
mod gif_writer;
mod program_sheet;
pub(in crate::gui) mod raster;
#[cfg(test)]
mod tests;
mod tile_rows;

use std::sync::Arc;

use egui::{Color32, IconData, Rect, Ui, Vec2, pos2};

pub(in crate::gui) use dialog::FilmDialog;
pub use film::FilmOptions;

use crate::battle::Battle;
use crate::debugger::Recording;
use crate::formats::{self, Links, Stored};
use crate::gui::kit::theme;
use crate::gui::parts::queue::Poster;
use crate::gui::shell::PictureExport;
use crate::jobs::Progress;
use crate::problem::{Error, ProblemKind, Result};
use crate::program::{MAX_TILES, Program, RoutineId, walk};
use crate::rulebook::Rulebook;
use crate::words::grouped;
use film::Film;
use program_sheet::ProgramSheet;
use raster::{Rasteriser, encode_png};

/// A large picture is drawn smaller to stay within these.
const MOST_PIXELS: f32 = 40e6;
const LONGEST_SIDE: f32 = 32_000.0;
/// Tiles and routines in one PNG.
const MOST_DRAWN: usize = 5 * MAX_TILES;

#[derive(Clone)]
pub enum Picture {
    Routine(Arc<Program>, Arc<Rulebook>, RoutineId),
    /// Every routine, with the formations.
    Program(Arc<Program>, Arc<Rulebook>),
    Battle(Box<Battle>, FilmOptions),
}

impl Picture {
    pub fn title(&self) -> String {
        match self {
            Self::Routine(program, _, routine) => {
                format!("{} {}", program.name, program.routine(*routine).map_or("", |routine| &routine.name))
            }
            Self::Program(program, _) => program.name.clone(),
            Self::Battle(battle, _) => battle.title(),
        }
    }

    pub fn extension(&self) -> &'static str {
        if matches!(self, Self::Battle(..)) { "gif" } else { "png" }
    }

    /// The bytes of the file.
    pub fn render(&self, light: bool, progress: &Progress) -> Result<Vec<u8>> {
        let theme = if light { &theme::LIGHT } else { &theme::DARK };
        let rasteriser = |program: &Program| Rasteriser::new(light).covering(&formats::to_text(program, Links::Sealed));
        match self {
            Self::Routine(program, rulebook, routine) => {
                refuse_too_many(program.routine(*routine).map_or(0, |routine| walk(&routine.tiles).count()), "tiles")?;
                let poster = Poster::new(program, rulebook, *routine, theme);
                still(&rasteriser(program), poster.size(), theme.sunken, |ui| poster.paint(ui))
            }
            Self::Program(program, rulebook) => {
                refuse_too_many(program.tiles().count() + program.routines.len(), "tiles and routines")?;
                let rasteriser = rasteriser(program);
                let sheet = ProgramSheet::new(program, rulebook, theme, &rasteriser);
                still(&rasteriser, sheet.size(), theme.panel, |ui| sheet.paint(ui))
            }
            Self::Battle(battle, options) => {
                Film::new(Arc::new(Recording::of(battle)?), options)?.encode(light, progress)
            }
        }
    }
}

impl From<Picture> for PictureExport {
    fn from(picture: Picture) -> Self {
        Self {
            title: picture.title(),
            extension: picture.extension(),
            draw: Arc::new(move |light, progress| picture.render(light, progress)),
        }
    }
}

fn refuse_too_many(count: usize, things: &str) -> Result<()> {
    if count <= MOST_DRAWN {
        return Ok(());
    }
    let cause = format!(
        "a picture shows at most {} {things}, and this has {}",
        grouped(MOST_DRAWN as u64),
        grouped(count as u64)
    );
    Err(Error::of(ProblemKind::OverLimit, cause))
}

fn still(rasteriser: &Rasteriser, size: Vec2, background: Color32, paint: impl FnMut(&mut Ui)) -> Result<Vec<u8>> {
    let scale = (MOST_PIXELS / (size.x * size.y)).sqrt().min(LONGEST_SIDE / size.max_elem()).min(2.0);
    let image = rasteriser.draw(size, scale, background, paint);
    encode_png(&image).map_err(|fault| Error::new(format!("the PNG cannot be made: {fault}")))
}

/// The same drawing as `assets/compgrid.svg`.
pub fn window_icon() -> IconData {
    let theme = &theme::DARK;
    let rows = [
        [theme.blue, theme.raised, theme.raised],
        [theme.blue, theme.gold, theme.orange],
        [theme.raised, theme.raised, theme.orange],
    ];
    let image = Rasteriser::new(false).draw(Vec2::splat(64.0), 2.0, Color32::TRANSPARENT, |ui| {
        ui.painter().rect_filled(ui.max_rect(), 14, theme.panel);
        for (row, colours) in rows.iter().enumerate() {
            for (column, &colour) in colours.iter().enumerate() {
                let corner = pos2(8.0 + 17.0 * column as f32, 8.0 + 17.0 * row as f32);
                ui.painter().rect_filled(Rect::from_min_size(corner, Vec2::splat(14.0)), 3, colour);
            }
        }
    });
    IconData {
        rgba: image.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect(),
        width: image.width() as u32,
        height: image.height() as u32,
    }
}
