//! Which sounds a moment of a battle makes, and when.

use std::collections::BTreeSet;
use std::ops::Range;

use super::effects::{BeatEffect, EffectShape, IMPACT, Missile, effects};
use crate::debugger::{Recording, What};
use crate::gui::kit::sound::Sound;

/// The sounds that start within `time`, which runs from 0 to 1 over the moment. Three arrows at once make one twang.
pub fn sounds_during(recording: &Recording, moment: usize, time: Range<f32>) -> BTreeSet<Sound> {
    let mut sounds = BTreeSet::new();
    if time.is_empty() {
        return sounds;
    }
    if recording.moments[moment].what == What::RoundStart && time.contains(&0.0) {
        sounds.insert(Sound::NewRound);
    }
    for effect in effects(recording.battle(), recording.events(moment), 0.0) {
        if time.contains(&effect.span.min) {
            sounds.extend(at_the_start(&effect));
        }
        if time.contains(&egui::lerp(effect.span, IMPACT)) {
            sounds.extend(at_the_impact(&effect));
        }
    }
    sounds
}

fn at_the_start(effect: &BeatEffect) -> Option<Sound> {
    match effect.shape {
        EffectShape::Run { .. } => Some(Sound::Run),
        EffectShape::Shot { missile: Missile::Arrow, .. } => Some(Sound::Arrow),
        EffectShape::Shot { missile: Missile::Fireball, .. } => Some(Sound::Fireball),
        EffectShape::Shot { missile: Missile::Gust, .. } => Some(Sound::Gust),
        _ => None,
    }
}

fn at_the_impact(effect: &BeatEffect) -> Vec<Sound> {
    match effect.shape {
        EffectShape::Run { .. } | EffectShape::Shot { .. } => Vec::new(),
        EffectShape::Move { .. } => vec![Sound::Step],
        EffectShape::Burst(_) => vec![Sound::Blast],
        EffectShape::Ward(_) => vec![Sound::Brace],
        EffectShape::Failed(_) => vec![Sound::Fail],
        EffectShape::Healed { .. } => vec![Sound::Heal],
        EffectShape::Hit(hit) => {
            let mut sounds = vec![Sound::Hit];
            if hit.is_lucky {
                sounds.push(Sound::LuckyHit);
            }
            if hit.kills {
                sounds.push(if hit.kills_captain { Sound::CaptainFalls } else { Sound::Kill });
            }
            sounds
        }
    }
}
