//! The bundled fonts, and system fonts for the scripts that they lack.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontDefinitions, FontFamily, FullOutput, Shape};

use crate::gui::kit::theme::BOLD_FAMILY;

const REGULAR: &[u8] = include_bytes!("../../../assets/fonts/Inter-Regular.otf");
const SEMIBOLD: &[u8] = include_bytes!("../../../assets/fonts/Inter-SemiBold.otf");

fn families() -> [FontFamily; 2] {
    [FontFamily::Proportional, FontFamily::Name(BOLD_FAMILY.into())]
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    fonts.font_data.insert("icons".to_owned(), FontData::from_static(egui_phosphor::Variant::Fill.font_bytes()).into());
    for (family, (name, bytes)) in families().into_iter().zip([("regular", REGULAR), ("semibold", SEMIBOLD)]) {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [vec![name.to_owned(), "icons".to_owned()], fallbacks.clone()].concat());
    }
    ctx.set_fonts(fonts);
}

/// Finds a font for whatever the window shows, from the frame after it first does.
pub fn cover_what_is_drawn(ctx: &Context) {
    ctx.add_plugin(Fallbacks::default());
}

/// Loads a system font only when some text needs it: one for Japanese alone is tens of megabytes.
#[derive(Default)]
pub struct Fallbacks {
    asked: BTreeSet<char>,
    loaded: Vec<fontdb::ID>,
}

impl egui::Plugin for Fallbacks {
    fn debug_name(&self) -> &'static str {
        "fallback fonts"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        for clipped in &output.shapes {
            self.cover_shape(ctx, &clipped.shape);
        }
    }
}

impl Fallbacks {
    fn cover_shape(&mut self, ctx: &Context, shape: &Shape) {
        match shape {
            Shape::Text(text) if !text.galley.text().is_ascii() => self.cover(ctx, text.galley.text()),
            Shape::Vec(shapes) => {
                for shape in shapes {
                    self.cover_shape(ctx, shape);
                }
            }
            _ => {}
        }
    }

    /// Makes the letters of `text` drawable from the next frame on, where the system has them.
    pub fn cover(&mut self, ctx: &Context, text: &str) {
        let mut missing = Vec::new();
        for letter in text.chars().filter(|c| !c.is_ascii() && c.is_alphanumeric()) {
            let is_new = self.asked.insert(letter);
            if is_new && !has_letter(REGULAR, 0, letter) {
                missing.push(letter);
            }
        }
        // Each search reads many fonts, so a text with many letters that no font has is cut short.
        for _ in 0..12 {
            missing.retain(|&c| !self.loaded.iter().any(|&face| face_has(face, c)));
            let Some(letter) = missing.pop() else { return };
            if let Some((face, data)) = best_face_for(letter) {
                self.loaded.push(face);
                let everywhere = families()
                    .into_iter()
                    .chain([FontFamily::Monospace])
                    .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
                ctx.add_font(FontInsert::new(&format!("system {face}"), data, everywhere.collect()));
                ctx.request_repaint();
            }
        }
    }
}

fn system_fonts() -> &'static fontdb::Database {
    static FONTS: OnceLock<fontdb::Database> = OnceLock::new();
    FONTS.get_or_init(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        fonts
    })
}

fn has_letter(font: &[u8], index: u32, letter: char) -> bool {
    ttf_parser::Face::parse(font, index).is_ok_and(|face| face.glyph_index(letter).is_some())
}

fn face_has(face: fontdb::ID, letter: char) -> bool {
    system_fonts().with_face_data(face, |font, index| has_letter(font, index, letter)) == Some(true)
}

fn best_face_for(letter: char) -> Option<(fontdb::ID, FontData)> {
    let mut faces: Vec<&fontdb::FaceInfo> = system_fonts().faces().collect();
    faces.sort_by_key(|face| {
        (
            face.style != fontdb::Style::Normal,
            face.monospaced,
            face.weight.0.abs_diff(400),
            !face.post_script_name.contains("Sans"),
            &face.post_script_name,
        )
    });
    let face = faces.into_iter().find(|face| face_has(face.id, letter))?.id;
    system_fonts().with_face_data(face, |font, index| (face, FontData { index, ..FontData::from_owned(font.to_vec()) }))
}
