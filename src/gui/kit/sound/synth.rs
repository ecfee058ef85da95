//! The sounds, each made of a few tones and bursts of noise that die away.

use std::f32::consts::TAU;

use crate::chance::Dice;

/// Samples in a second.
const RATE: f32 = 44_100.0;
/// The pitches of the notes that the tunes use, in hertz.
const A3: f32 = 220.0;
const C4: f32 = 261.6;
const E4: f32 = 329.6;
const F4: f32 = 349.2;
const G4: f32 = 392.0;
const A4: f32 = 440.0;
const C5: f32 = 523.3;
const D5: f32 = 587.3;
const E5: f32 = 659.3;
const G5: f32 = 784.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Run,
    Arrow,
    Fireball,
    Gust,
    Step,
    Brace,
    Heal,
    Hit,
    Blast,
    LuckyHit,
    Kill,
    CaptainFalls,
    Fail,
    NewRound,
    Victory,
    Defeat,
    Solved,
    LeagueWon,
}

#[derive(Clone, Copy)]
enum Timbre {
    Pure,
    /// With overtones that are out of tune, as struck metal has.
    Bell,
    Horn,
    /// Noise, without what is above the pitch.
    Noise,
}

/// Times are in seconds, and pitches in hertz.
#[derive(Clone, Copy)]
struct Tone {
    timbre: Timbre,
    start: f32,
    /// How long it takes to reach its full loudness.
    swell: f32,
    length: f32,
    pitch: f32,
    end_pitch: f32,
    loudness: f32,
}

fn tone(timbre: Timbre, pitch: f32, length: f32, loudness: f32) -> Tone {
    Tone { timbre, start: 0.0, swell: 0.004, length, pitch, end_pitch: pitch, loudness }
}

impl Tone {
    fn after(self, start: f32) -> Self {
        Self { start, ..self }
    }

    fn sliding_to(self, end_pitch: f32) -> Self {
        Self { end_pitch, ..self }
    }

    fn swelling(self, swell: f32) -> Self {
        Self { swell, ..self }
    }

    fn add_to(self, samples: &mut Vec<f32>) {
        let first = (self.start * RATE) as usize;
        let count = (self.length * RATE) as usize;
        samples.resize(samples.len().max(first + count), 0.0);
        let mut dice = Dice::new(first as u64);
        let mut phase: f32 = 0.0;
        let mut smoothed_noise = 0.0;
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let age = index as f32 / count as f32;
            let step = TAU * self.pitch * (self.end_pitch / self.pitch).powf(age) / RATE;
            phase += step;
            let wave = match self.timbre {
                Timbre::Pure => phase.sin(),
                Timbre::Bell => {
                    0.7 * phase.sin() + (0.25 * (2.76 * phase).sin() + 0.1 * (5.4 * phase).sin()) * (1.0 - age)
                }
                Timbre::Horn => 0.6 * phase.sin() + 0.3 * (2.0 * phase).sin() + 0.15 * (3.0 * phase).sin(),
                Timbre::Noise => {
                    let noise = dice.below(2001) as f32 / 1000.0 - 1.0;
                    let share = step.min(1.0);
                    smoothed_noise += share * (noise - smoothed_noise);
                    // Smoothing takes the loudness away with the hiss, so it is given back.
                    0.7 * smoothed_noise / share.sqrt()
                }
            };
            let rise = (age * self.length / self.swell).min(1.0);
            *sample += wave * self.loudness * rise * (1.0 - age).powi(2);
        }
    }
}

impl Sound {
    fn tones(self) -> Vec<Tone> {
        use Timbre::{Bell, Horn, Noise, Pure};
        let footfall = tone(Pure, 170.0, 0.06, 0.4).sliding_to(90.0);
        let thud = tone(Pure, 190.0, 0.16, 0.55).sliding_to(60.0);
        let crack = tone(Noise, 3500.0, 0.07, 0.4).sliding_to(700.0);
        match self {
            Self::Run => vec![
                footfall,
                footfall.after(0.08),
                footfall.after(0.15),
                tone(Noise, 400.0, 0.26, 0.3).sliding_to(1600.0).swelling(0.15),
            ],
            Self::Arrow => vec![
                tone(Horn, 420.0, 0.09, 0.3).sliding_to(260.0),
                tone(Noise, 5000.0, 0.22, 0.2).sliding_to(1800.0).swelling(0.05),
            ],
            Self::Fireball => vec![
                tone(Noise, 250.0, 0.35, 0.7).sliding_to(1400.0).swelling(0.12),
                tone(Pure, 140.0, 0.3, 0.2).sliding_to(420.0),
            ],
            Self::Gust => vec![tone(Noise, 1500.0, 0.45, 0.7).sliding_to(350.0).swelling(0.18)],
            Self::Step => vec![footfall, footfall.after(0.11)],
            Self::Brace => vec![tone(Bell, 620.0, 0.3, 0.3), tone(Noise, 5000.0, 0.03, 0.2)],
            Self::Heal => vec![
                tone(Pure, C5, 0.3, 0.2),
                tone(Pure, E5, 0.3, 0.2).after(0.07),
                tone(Pure, G5, 0.45, 0.2).after(0.14),
            ],
            Self::Hit => vec![thud, crack],
            Self::Blast => {
                vec![tone(Noise, 1200.0, 0.5, 0.55).sliding_to(90.0), tone(Pure, 110.0, 0.35, 0.35).sliding_to(40.0)]
            }
            Self::LuckyHit => vec![tone(Bell, 2.0 * G5, 0.2, 0.25), tone(Bell, 4.0 * C5, 0.45, 0.25).after(0.07)],
            Self::Kill => vec![tone(Horn, A3, 0.35, 0.3).sliding_to(80.0), thud.after(0.22)],
            Self::CaptainFalls => vec![
                tone(Bell, A3 / 2.0, 1.8, 0.45),
                tone(Bell, A3, 1.4, 0.25),
                tone(Noise, 500.0, 0.9, 0.25).sliding_to(60.0),
            ],
            Self::Fail => vec![tone(Horn, A3, 0.1, 0.22), tone(Horn, 165.0, 0.18, 0.22).after(0.09)],
            Self::NewRound => vec![thud, tone(Noise, 900.0, 0.12, 0.15)],
            Self::Victory => vec![
                tone(Horn, G4, 0.2, 0.35),
                tone(Horn, C5, 0.2, 0.35).after(0.13),
                tone(Horn, E5, 0.2, 0.35).after(0.26),
                tone(Horn, G5, 1.0, 0.3).after(0.42),
                tone(Horn, E5, 1.0, 0.2).after(0.42),
                tone(Horn, C4, 1.0, 0.25).after(0.42),
            ],
            Self::Defeat => vec![
                tone(Horn, E4, 0.35, 0.3),
                tone(Horn, C4, 0.35, 0.3).after(0.25),
                tone(Horn, A3, 0.9, 0.35).after(0.5),
            ],
            Self::Solved => vec![
                tone(Bell, C5, 0.5, 0.25),
                tone(Bell, E5, 0.5, 0.25).after(0.09),
                tone(Bell, G5, 0.6, 0.25).after(0.18),
                tone(Bell, 2.0 * C5, 1.1, 0.3).after(0.3),
                tone(Pure, C4, 1.1, 0.2).after(0.3),
            ],
            Self::LeagueWon => vec![
                thud,
                tone(Horn, G4, 0.15, 0.3),
                tone(Horn, G4, 0.15, 0.3).after(0.14),
                tone(Horn, C5, 0.5, 0.3).after(0.28),
                tone(Horn, E4, 0.5, 0.2).after(0.28),
                tone(Horn, A4, 0.3, 0.3).after(0.7),
                tone(Horn, F4, 0.3, 0.2).after(0.7),
                tone(Horn, D5, 0.3, 0.3).after(0.95),
                tone(Horn, G4, 0.3, 0.2).after(0.95),
                tone(Horn, E5, 1.5, 0.25).after(1.2),
                tone(Horn, C5, 1.5, 0.2).after(1.2),
                tone(Horn, C4, 1.5, 0.2).after(1.2),
                tone(Bell, 2.0 * G5, 1.2, 0.12).after(1.2),
            ],
        }
    }

    /// One channel, 44,100 samples a second.
    pub fn samples(self) -> Vec<f32> {
        let mut samples = Vec::new();
        for tone in self.tones() {
            tone.add_to(&mut samples);
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;

    #[test]
    fn every_sound_is_heard_and_starts_and_ends_without_a_click() {
        let all = [
            Run,
            Arrow,
            Fireball,
            Gust,
            Step,
            Brace,
            Heal,
            Hit,
            Blast,
            LuckyHit,
            Kill,
            CaptainFalls,
            Fail,
            NewRound,
            Victory,
            Defeat,
            Solved,
            LeagueWon,
        ];
        for sound in all {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.15..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
        }
    }
}
