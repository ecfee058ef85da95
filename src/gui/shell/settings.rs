//! What the player has chosen, kept between runs.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::library::files;
use crate::library::home::Home;
use crate::problem::{Error, Result};

const FILE: &str = "settings.json";
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub light_theme: bool,
    pub less_motion: bool,
    /// In percent.
    pub scale: u16,
    /// In percent.
    pub volume: u8,
    pub is_muted: bool,
    /// Until the player has dismissed the first start's hint.
    pub is_new_here: bool,
    pub recent: Vec<PathBuf>,
    pub editor: EditorSettings,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EditorSettings {
    pub layout: EditorLayout,
    pub puzzle_layout: EditorLayout,
    /// Under a rulebook without a cap on beats, where programs are mostly straight lines.
    pub classic_view: RoutineView,
    /// Under one with a cap, where they are lists of rules.
    pub arena_view: RoutineView,
}

impl Default for EditorSettings {
    fn default() -> Self {
        Self {
            layout: EditorLayout::Writing,
            puzzle_layout: EditorLayout::Watching,
            classic_view: RoutineView::Queue,
            arena_view: RoutineView::List,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoutineView {
    List,
    Queue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EditorLayout {
    #[default]
    Writing,
    Watching,
    ProgramAlone,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            light_theme: false,
            less_motion: false,
            scale: 100,
            volume: 70,
            is_muted: false,
            is_new_here: true,
            recent: Vec::new(),
            editor: EditorSettings::default(),
        }
    }
}

impl Settings {
    const SCALES: [u16; 7] = [80, 90, 100, 110, 125, 150, 200];
    pub const SCALE_RANGE: std::ops::RangeInclusive<u16> = 50..=400;

    /// Settings that cannot be read are not worth a message: they start over.
    pub fn load(home: &Home) -> Self {
        let text = files::read_text(&home.path(FILE)).unwrap_or_default();
        let mut settings: Self = serde_json::from_str(&text).unwrap_or_default();
        if !Self::SCALE_RANGE.contains(&settings.scale) {
            settings.scale = 100;
        }
        settings.volume = settings.volume.min(100);
        settings
    }

    pub fn save(&self, home: &Home) -> Result<()> {
        let json = serde_json::to_vec_pretty(self)
            .map_err(|fault| Error::new(format!("the settings cannot be saved: {fault}")))?;
        files::make_folder(files::folder_of(&home.path(FILE)))?;
        files::write_atomically(&home.path(FILE), &json)
    }

    pub fn remember(&mut self, path: &Path) {
        // JSON cannot hold a path that is not Unicode.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.to_owned());
            self.recent.truncate(MOST_RECENT);
        }
    }

    pub fn rescale(&mut self, larger: bool) {
        let mut scales = Self::SCALES.into_iter();
        let next =
            if larger { scales.find(|&scale| scale > self.scale) } else { scales.rfind(|&scale| scale < self.scale) };
        self.scale = next.unwrap_or(self.scale);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_1_settings_open_whole() {
        let expected = Settings {
            light_theme: true,
            less_motion: true,
            scale: 125,
            is_new_here: false,
            recent: vec!["mine.json".into()],
            ..Settings::default()
        };
        assert_eq!(Settings::load(&Home::at(Path::new("tests/fixtures/v1"))), expected);
    }
}
