//! The dialog before a GIF is saved: a preview, its rounds and tiles, and the size of its file.

use std::sync::Arc;
use std::time::Duration;

use egui::{Align, Context, Layout, Sense, Ui, vec2};

use super::film::{Film, FilmFrame, FilmOptions};
use crate::battle::Side;
use crate::debugger::Recording;
use crate::formats::Stored;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{banner, describe, dialog, meter, muted, number_field, primary_button, segments};
use crate::gui::shell::{PictureExport, Request, Shell};
use crate::jobs::{Job, Progress};
use crate::problem::Result;

const WIDTH: f32 = 900.0;
/// What the dialog needs beside its preview.
const CONTROLS_HEIGHT: f32 = 200.0;
/// Height to width. It is the same for every choice, so that no control moves from under the pointer.
const PREVIEW_SHAPE: f32 = 0.46;

pub struct FilmDialog {
    recording: Arc<Recording>,
    options: FilmOptions,
    film: Result<Arc<Film>>,
    /// When the preview began to play.
    started_at: Option<f64>,
    /// Makes the file, for the options and for a theme, since only that tells its size.
    file: Job<(FilmOptions, bool), Arc<[u8]>>,
}

impl FilmDialog {
    pub fn new(recording: Arc<Recording>) -> Self {
        let options = FilmOptions { rounds: 1..=recording.moments[recording.last()].round, tiles_of: None };
        let film = Film::new(Arc::clone(&recording), &options).map(Arc::new);
        Self { recording, options, film, started_at: None, file: Job::default() }
    }

    /// Gives whether it stays open.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> bool {
        let is_saved = dialog(ctx, "Export the battle as a GIF", WIDTH, |ui| {
            match self.film.clone() {
                Ok(film) => self.preview(ui, &film, shell.settings.less_motion),
                Err(error) => {
                    banner(ui, crate::gui::kit::icons::WARNING_OCTAGON, theme::of(ui).bad, &error.to_string())
                }
            }
            ui.horizontal(|ui| self.choose_options(ui));
            ui.horizontal(|ui| self.size_and_save(ui, shell)).inner
        });
        is_saved == Some(false)
    }

    fn preview(&mut self, ui: &mut Ui, film: &Film, less_motion: bool) {
        let width = ui.available_width();
        let height = (width * PREVIEW_SHAPE).min(ui.ctx().content_rect().height() - CONTROLS_HEIGHT);
        let (room, response) = ui.allocate_exact_size(vec2(width, height), Sense::hover());
        describe(&response, "Preview of the GIF");
        let now = ui.input(|input| input.time);
        let elapsed = now - *self.started_at.get_or_insert(now);
        let mut frame = frame_at(film, elapsed % film.seconds());
        if less_motion {
            frame.time = 1.0;
        }
        ui.painter().rect_filled(room, theme::RADIUS, theme::of(ui).sunken);
        film.paint(ui, room, frame);
        ui.ctx().request_repaint_after(Duration::from_millis(50));
    }

    fn choose_options(&mut self, ui: &mut Ui) {
        let most = self.recording.moments[self.recording.last()].round;
        let (mut first, mut last) = self.options.rounds.clone().into_inner();
        muted(ui, "Rounds");
        if number_field(ui, "First round", &mut first, 1..=most).changed() {
            last = last.max(first);
        }
        muted(ui, "to");
        if number_field(ui, "Last round", &mut last, 1..=most).changed() {
            first = first.min(last);
        }
        ui.add_space(18.0);
        muted(ui, "Beside the board");
        let sides = [(None, "Nothing"), (Some(Side::Blue), "Blue's tiles"), (Some(Side::Red), "Red's tiles")];
        let tiles_of = segments(ui, self.options.tiles_of, &sides).unwrap_or(self.options.tiles_of);
        let options = FilmOptions { rounds: first..=last, tiles_of };
        if options != self.options {
            self.film = Film::new(Arc::clone(&self.recording), &options).map(Arc::new);
            self.options = options;
            self.started_at = None;
        }
    }

    /// Gives whether the player chose to save.
    fn size_and_save(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let Ok(film) = self.film.clone() else { return false };
        let light = shell.settings.light_theme;
        let for_the_job = Arc::clone(&film);
        self.file.follow(ui.ctx(), &(self.options.clone(), light), move |_, worker| {
            for_the_job.encode(light, worker.progress).map(Arc::from)
        });
        let size = film.size();
        let bytes = self.file.output().cloned();
        let weight = bytes.as_ref().map_or("working out its size".to_owned(), |bytes| file_size(bytes.len()));
        ui.label(format!("{} × {} pixels · {:.0} seconds · {weight}", size.x, size.y, film.seconds()));
        if let Some((done, total)) = self.file.progress().map(Progress::position) {
            meter(ui, vec2(120.0, 8.0), &[(done as f32 / total.max(1) as f32, theme::of(ui).blue)]);
        }
        if let Some(Err(error)) = self.file.result() {
            ui.colored_label(theme::of(ui).bad, error.to_string());
        }
        let save = ui.with_layout(Layout::right_to_left(Align::Center), |ui| primary_button(ui, "Save…")).inner;
        if ui.memory(|memory| memory.focused().is_none()) {
            save.request_focus();
        }
        if !save.clicked() {
            return false;
        }
        shell.request(Request::Export(PictureExport {
            title: self.recording.battle().title(),
            extension: "gif",
            draw: Arc::new(move |_, progress| match &bytes {
                Some(bytes) => Ok(bytes.to_vec()),
                None => film.encode(light, progress),
            }),
        }));
        true
    }
}

fn frame_at(film: &Film, seconds: f64) -> FilmFrame {
    let mut left = seconds * 100.0;
    for &frame in &film.frames {
        left -= f64::from(frame.delay);
        if left < 0.0 {
            return frame;
        }
    }
    film.frames[0]
}

fn file_size(bytes: usize) -> String {
    if bytes < 1_000_000 { format!("{} kB", bytes.div_ceil(1000)) } else { format!("{:.1} MB", bytes as f64 / 1e6) }
}
