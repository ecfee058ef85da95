//! The controls that every screen shares.

mod buttons;
mod choices;
mod fields;
mod finder;
pub mod paint;
mod picker;
mod surfaces;

pub use buttons::{checkbox, describe, icon_button, link, list_row, primary_button, segments};
pub use choices::{Choice, arrow_steps, matches_query};
pub use fields::{focus_and_select, labelled, name_field, number_field, prose_field, text_field};
pub use finder::{Finder, FinderAnswer};
pub use picker::{Picker, drop_down};
pub use surfaces::{
    Edge, banner, card, centre_panel, column, dialog, empty_state, figure, heading, heading_with, meter, muted, panel,
    progress, scroll_beyond, strong, well,
};

pub use crate::words::percent;
