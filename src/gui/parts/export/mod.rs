//! Pictures of routines and battles. They need no display.

mod film;
pub(in crate::gui) mod raster;

use std::sync::Arc;

use egui::{Color32, IconData, Rect, Vec2, pos2};

use crate::battle::Battle;
use crate::formats::{self, Links, Stored};
use crate::gui::kit::theme::{self, Theme};
use crate::gui::parts::queue::Poster;
use crate::gui::shell::PictureExport;
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::program::{Program, RoutineId};
use crate::rulebook::Rulebook;
use raster::{Rasteriser, encode_png};

/// A large routine is drawn smaller to stay within these.
const MOST_PIXELS: f32 = 40e6;
const LONGEST_SIDE: f32 = 32_000.0;

#[derive(Clone)]
pub enum Picture {
    Routine(Arc<Program>, Arc<Rulebook>, RoutineId),
    Battle(Box<Battle>),
}

impl Picture {
    pub fn title(&self) -> String {
        match self {
            Self::Routine(program, _, routine) => {
                format!("{} {}", program.name, program.routine(*routine).map_or("", |routine| &routine.name))
            }
            Self::Battle(battle) => battle.title(),
        }
    }

    pub fn extension(&self) -> &'static str {
        if matches!(self, Self::Routine(..)) { "png" } else { "gif" }
    }

    /// The bytes of the file.
    pub fn render(&self, light: bool, progress: &Progress) -> Result<Vec<u8>> {
        let theme = if light { &theme::LIGHT } else { &theme::DARK };
        match self {
            Self::Routine(program, rulebook, routine) => {
                still(program, &Poster::new(program, rulebook, *routine, theme), light, theme)
            }
            Self::Battle(battle) => film::film(battle, light, theme, progress),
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

fn still(program: &Program, poster: &Poster, light: bool, theme: &Theme) -> Result<Vec<u8>> {
    let size = poster.size();
    let scale = (MOST_PIXELS / (size.x * size.y)).sqrt().min(LONGEST_SIDE / size.max_elem()).min(2.0);
    let image = Rasteriser::new(size, scale, light)
        .covering(&formats::to_text(program, Links::Sealed))
        .draw(theme.sunken, |ui| poster.paint(ui));
    encode_png(&image).map_err(|fault| Error::new(format!("the PNG cannot be made: {fault}")))
}

/// The same drawing as `assets/compgrid.svg`.
pub fn window_icon() -> IconData {
    let theme = &theme::DARK;
    let image = Rasteriser::new(Vec2::splat(64.0), 2.0, false).draw(Color32::TRANSPARENT, |ui| {
        ui.painter().rect_filled(ui.max_rect(), 14, theme.panel);
        let tiles = [
            theme.blue,
            theme.raised,
            theme.raised,
            theme.blue,
            theme.gold,
            theme.orange,
            theme.raised,
            theme.raised,
            theme.orange,
        ];
        for (index, colour) in (0_u8..).zip(tiles) {
            ui.painter().rect_filled(
                Rect::from_min_size(
                    pos2(8.0 + 17.0 * f32::from(index % 3), 8.0 + 17.0 * f32::from(index / 3)),
                    Vec2::splat(14.0),
                ),
                3,
                colour,
            );
        }
    });
    IconData {
        rgba: image.pixels.iter().flat_map(Color32::to_srgba_unmultiplied).collect(),
        width: image.width() as u32,
        height: image.height() as u32,
    }
}
