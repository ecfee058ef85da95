//! The colours of the field and of what stands on it. They are paint, so most are the same in both themes.

use egui::Color32;

use crate::gui::kit::theme::Theme;

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub const OUTLINE: Color32 = rgb(0x14161f);
pub const SKIN: Color32 = rgb(0xf4c9a0);
pub const STEEL: Color32 = rgb(0xd3dae6);
pub const IRON: Color32 = rgb(0x7f8aa0);
pub const CHARCOAL: Color32 = rgb(0x363c52);
pub const WOOD: Color32 = rgb(0xb07a45);
pub const GOLD: Color32 = rgb(0xffcf4a);
pub const LINEN: Color32 = rgb(0xfaf6ea);
pub const MAGIC: Color32 = rgb(0xc79bff);
pub const LEAF: Color32 = rgb(0x5fe09b);
pub const FIRE: Color32 = rgb(0xff8a2b);
pub const BLOOD: Color32 = rgb(0xff6673);
pub const WARD: Color32 = rgb(0x62dfe8);

const BLUE_CLOTH: Color32 = rgb(0x4390ff);
const ORANGE_CLOTH: Color32 = rgb(0xff7a3d);

/// What a side wears, given its colour in text. The light theme's is too dark for that.
pub fn cloth(side_colour: Color32) -> Color32 {
    if side_colour.b() > side_colour.r() { BLUE_CLOTH } else { ORANGE_CLOTH }
}

pub struct GroundColours {
    pub meadow: Color32,
    pub tuft: Color32,
    /// The mown stripes of the grids.
    pub stripes: [Color32; 2],
    pub chalk: Color32,
    pub track: Color32,
    pub pebble: Color32,
    /// The shaded and the lit side of a tree.
    pub foliage: [Color32; 2],
    pub flowers: [Color32; 2],
    /// Arrows and lit squares, which must stand out from the grass.
    pub highlight: Color32,
}

/// By moonlight.
static NIGHT: GroundColours = GroundColours {
    meadow: rgb(0x1a2d22),
    tuft: rgb(0x3a6142),
    stripes: [rgb(0x305039), rgb(0x26412f)],
    chalk: rgb(0x7fa38a),
    track: rgb(0x3a3226),
    pebble: rgb(0x564b3a),
    foliage: [rgb(0x1c3d2c), rgb(0x2b5a3e)],
    flowers: [rgb(0x8fa5c8), rgb(0xb3a565)],
    highlight: GOLD,
};

static DAY: GroundColours = GroundColours {
    meadow: rgb(0x9fc47e),
    tuft: rgb(0x74a257),
    stripes: [rgb(0xcde5a9), rgb(0xbdda98)],
    chalk: rgb(0x4f7a3c),
    track: rgb(0xe0c999),
    pebble: rgb(0xbfa371),
    foliage: [rgb(0x3f7a4a), rgb(0x5a9c5c)],
    flowers: [rgb(0xfffdf2), rgb(0xffdf6b)],
    highlight: rgb(0xc46a00),
};

pub fn ground(theme: &Theme) -> &'static GroundColours {
    if theme.panel.intensity() < 0.5 { &NIGHT } else { &DAY }
}
