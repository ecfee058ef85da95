//! Sound effects. Whatever is on screen asks for them through its context, and only a real window has a speaker.

mod speaker;
mod synth;

use std::sync::mpsc::Sender;

use egui::{Context, Id, Popup, PopupCloseBehavior, Slider, Ui};

pub use synth::Sound;

use super::icons;
use super::widgets::{checkbox, icon_button};

/// A sound with its loudness, from 0 to 1.
pub type SoundRequest = (Sound, f32);

#[derive(Clone, Default)]
struct SoundOutput {
    speaker: Option<Sender<SoundRequest>>,
    /// In percent. At 0 the audio device is left alone.
    volume: u8,
}

fn with_output(ctx: &Context, use_it: impl FnOnce(&mut SoundOutput)) {
    ctx.data_mut(|data| use_it(data.get_temp_mut_or_default(Id::NULL)));
}

/// Lets `ctx` be heard on the system's audio device, if it has one.
pub fn install(ctx: &Context) {
    connect(ctx, speaker::start());
}

pub fn connect(ctx: &Context, speaker: Sender<SoundRequest>) {
    with_output(ctx, |output| output.speaker = Some(speaker));
}

/// In percent.
pub fn set_volume(ctx: &Context, volume: u8) {
    with_output(ctx, |output| output.volume = volume.min(100));
}

pub fn play(ctx: &Context, sound: Sound) {
    with_output(ctx, |output| {
        if let Some(speaker) = &output.speaker
            && output.volume > 0
        {
            // Squared, since the ear hears ratios. A speaker that has found no device is gone, and that is no error.
            let _ = speaker.send((sound, (f32::from(output.volume) / 100.0).powi(2)));
        }
    });
}

/// A loudspeaker that opens the volume and the mute.
pub fn button(ui: &mut Ui, volume: &mut u8, is_muted: &mut bool) {
    let icon = if *is_muted || *volume == 0 { icons::SPEAKER_SLASH } else { icons::SPEAKER_HIGH };
    let button = icon_button(ui, icon, "Sound");
    let popup = Popup::from_toggle_button_response(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        let slider = ui.add_enabled(!*is_muted, Slider::new(volume, 0..=100).suffix("%").text("Volume"));
        if slider.drag_stopped() {
            play(ui.ctx(), Sound::Hit);
        }
        checkbox(ui, is_muted, "Mute");
    });
}
