//! The patches that come with the app.

use crate::damage::Patch;
use crate::gui::kit::widgets::Choice;

macro_rules! examples {
    ($($file:literal),+) => {
        &[$(($file, include_str!(concat!("../../../../examples/patches/", $file)))),+]
    };
}

const EXAMPLES: &[(&str, &str)] = examples![
    "giant_slayer.lua",
    "last_stand.lua",
    "heroes/forgetfulness.lua",
    "heroes/frenzy.lua",
    "heroes/hatesTrait.lua",
    "heroes/magicElemental.lua",
    "heroes/psychicElemental.lua",
    "heroes/revenge.lua",
    "heroes/siegeWeapon.lua",
    "heroes/slayer.lua"
];

/// A small patch that works, to start from.
pub fn template() -> Patch {
    Patch::in_place("my_patch", include_str!("template.lua"))
}

/// The comment that an example begins with is its tooltip.
pub fn choices() -> Vec<Choice<Patch>> {
    let choice = |&(file, source): &(&str, &str)| {
        let remark = if file.starts_with("heroes/") { "Heroes 3" } else { "" };
        let name = file.trim_start_matches("heroes/").trim_end_matches(".lua");
        let about: Vec<&str> = source.lines().map_while(|line| line.strip_prefix("-- ")).collect();
        Choice::new(Patch::in_place(name, source), name).remark(remark).tip(about.join(" "))
    };
    EXAMPLES.iter().map(choice).collect()
}
