//! One picture of each screen in the smallest window that it is laid out for, compared with `tests/snapshots`.

use std::path::{Path, PathBuf};

use egui::{Color32, ColorImage, Vec2, vec2};

use super::Rig;
use crate::gui::kit::job;
use crate::gui::parts::export::raster::{encode_png, rasterise};
use crate::gui::shell::Request;
use crate::gui::shell::screen::Tab;
use crate::words::Keyword;

/// Set it to write the pictures anew.
const RENEW: &str = "UPDATE_SNAPSHOTS";
const WINDOW: Vec2 = vec2(1100.0, 700.0);
/// Another processor may smooth an edge a little differently. A pixel counts once a channel is further off than this.
const CHANNEL_TOLERANCE: u8 = 40;
/// Fewer than a word has.
const PIXEL_TOLERANCE: usize = 30;

fn settled_on(tab: Tab) -> Rig {
    let mut rig = Rig::new();
    rig.harness.set_size(WINDOW);
    rig.app_mut().shell.settings.less_motion = true;
    rig.app_mut().shell.clock = || std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_800_000_000);
    rig.app_mut().shell.request(Request::Show(tab));
    if tab == Tab::Skirmish {
        rig.settle();
        rig.click("Seed");
        rig.press_with(egui::Modifiers::COMMAND, egui::Key::A);
        rig.enter("1");
        rig.hover_at(egui::Pos2::ZERO);
    }
    // One job's result may start another.
    loop {
        rig.settle();
        if !job::any_running(&rig.harness.ctx) {
            break;
        }
        rig.wait_until(|rig| !job::any_running(&rig.harness.ctx));
    }
    rig.pass_seconds(0.5);
    rig
}

fn picture(rig: &Rig) -> ColorImage {
    rasterise(&rig.harness.ctx, rig.harness.output().shapes.clone(), Color32::BLACK)
}

fn read_png(path: &Path) -> Option<ColorImage> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).ok()?)).read_info().ok()?;
    let mut bytes = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut bytes).ok()?;
    Some(ColorImage::from_rgb([frame.width as usize, frame.height as usize], &bytes))
}

fn write_png(path: &Path, image: &ColorImage) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, encode_png(image).unwrap()).unwrap();
}

/// `actual`, dimmed, with its differing pixels in magenta; or `None` if it is close enough to `expected`.
fn difference(expected: &ColorImage, actual: &ColorImage) -> Option<ColorImage> {
    if expected.size != actual.size {
        return Some(actual.clone());
    }
    let differs = |&index: &usize| {
        let old = expected.pixels[index];
        let new = actual.pixels[index];
        old != new && (0..3).any(|channel| old[channel].abs_diff(new[channel]) > CHANNEL_TOLERANCE)
    };
    let differing: Vec<usize> = (0..actual.pixels.len()).filter(differs).collect();
    if differing.len() <= PIXEL_TOLERANCE {
        return None;
    }
    let mut marked = actual.clone();
    for pixel in &mut marked.pixels {
        *pixel = pixel.lerp_to_gamma(Color32::BLACK, 0.6);
    }
    for index in differing {
        marked.pixels[index] = Color32::MAGENTA;
    }
    Some(marked)
}

#[test]
fn every_screen_looks_like_its_snapshot() {
    let mut changed = Vec::new();
    for &tab in Tab::ALL {
        let name = tab.word().to_lowercase();
        let actual = picture(&settled_on(tab));
        let stored = PathBuf::from(format!("tests/snapshots/{name}.png"));
        if std::env::var_os(RENEW).is_some() {
            write_png(&stored, &actual);
        } else if let Some(marked) = difference(&read_png(&stored).unwrap_or_default(), &actual) {
            write_png(Path::new(&format!("target/snapshots/{name}.png")), &actual);
            write_png(Path::new(&format!("target/snapshots/{name}.diff.png")), &marked);
            changed.push(name);
        }
    }
    assert!(changed.is_empty(), "{changed:?} changed; see target/snapshots, and set {RENEW}=1 if that is right");
}

#[test]
fn a_clipped_word_fails_a_snapshot_and_rounding_does_not() {
    let rig = settled_on(Tab::Rulebook);
    let whole = picture(&rig);

    let mut rounded = whole.clone();
    for (index, pixel) in rounded.pixels.iter_mut().enumerate().step_by(7) {
        pixel[index % 3] = pixel[index % 3].saturating_add(12);
    }
    assert!(difference(&whole, &rounded).is_none());

    let mut shapes = rig.harness.output().shapes.clone();
    let is_the_word =
        |shape: &egui::Shape| matches!(shape, egui::Shape::Text(text) if text.galley.text() == "Rulebook");
    let word = shapes.iter_mut().find(|clipped| is_the_word(&clipped.shape)).unwrap();
    word.clip_rect.max.x = word.shape.visual_bounding_rect().right() - 16.0;
    assert!(difference(&whole, &rasterise(&rig.harness.ctx, shapes, Color32::BLACK)).is_some());
}
