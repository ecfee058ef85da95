//! Plays sounds on the system's audio device, from a thread of its own, since opening one can take long.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use maudio::MaResult;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};

use super::SoundRequest;

/// After this much silence the device is closed, so that an idle window keeps nothing awake.
const IDLE: Duration = Duration::from_secs(20);

type Voice = std::vec::IntoIter<f32>;

pub fn start() -> Sender<SoundRequest> {
    let (sender, requests) = channel();
    // Without a thread or a device the requests have no receiver, and the app is silent.
    let _ = std::thread::Builder::new().spawn(move || -> MaResult<()> {
        while let Ok(first) = requests.recv() {
            play_until_idle(first, &requests)?;
        }
        Ok(())
    });
    sender
}

/// ALSA fills the terminal with complaints if it is asked on a machine without a sound card.
fn backends() -> Vec<Backend> {
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    if std::fs::read("/proc/asound/pcm").is_ok_and(|devices| !devices.is_empty()) {
        backends.push(Backend::Alsa);
    }
    backends
}

fn play_until_idle(first: SoundRequest, requests: &Receiver<SoundRequest>) -> MaResult<()> {
    let (to_mixer, new_voices) = channel();
    let mut voices: Vec<Voice> = Vec::new();
    let backends = backends();
    let mut device = DeviceBuilder::playback()
        .f32()
        .backends(&backends)
        .playback_channels(1)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, output| {
            voices.extend(new_voices.try_iter());
            mix(&mut voices, output);
        })?;
    device.device_start()?;
    let later = std::iter::from_fn(|| requests.recv_timeout(IDLE).ok());
    for (sound, loudness) in std::iter::once(first).chain(later) {
        let samples: Vec<f32> = sound.samples().into_iter().map(|sample| sample * loudness).collect();
        let _ = to_mixer.send(samples.into_iter());
    }
    Ok(())
}

/// Many voices at once are squeezed, and never clip.
fn mix(voices: &mut Vec<Voice>, output: &mut [f32]) {
    for sample in output {
        *sample = voices.iter_mut().filter_map(Iterator::next).sum::<f32>().tanh();
    }
    voices.retain(|voice| voice.len() > 0);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_add_up_without_clipping_and_leave_when_they_end() {
        let mut voices: Vec<Voice> = vec![vec![0.9; 2].into_iter(), vec![0.9; 5].into_iter()];
        let mut output = [7.0; 4];
        mix(&mut voices, &mut output);
        assert!(output[2] < output[0] && output[0] < 1.0);
        assert_eq!(voices.len(), 1);
        mix(&mut voices, &mut output);
        assert_eq!((&output[1..], voices.len()), (&[0.0; 3][..], 0));
    }
}
