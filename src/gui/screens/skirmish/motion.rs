//! What is moving on the map. The game has always changed already; this only shows how.

use std::sync::Arc;

use egui::Context;

use crate::gui::parts::transport::PlaybackClock;
use crate::skirmish::{Cell, Game};

pub enum Animation {
    Walk {
        squad: usize,
        path: Vec<Cell>,
    },
    /// The latest attack begins, on the map as it was `before`.
    Lunge {
        before: Arc<Game>,
    },
    /// What the latest attack did.
    Aftermath,
    /// Says whose turn it is.
    TurnBanner,
    /// Leaves time to see a squad turn or change formation.
    Pause,
}

pub struct Motion {
    pub animation: Animation,
    clock: PlaybackClock,
}

impl Motion {
    pub fn new(animation: Animation) -> Self {
        let mut clock = PlaybackClock::default();
        clock.begin_step();
        Self { animation, clock }
    }

    /// Call once a frame. Gives whether it is over.
    pub fn tick(&mut self, ctx: &Context) -> bool {
        let beats = match &self.animation {
            Animation::Walk { path, .. } => 0.4 * path.len() as f32,
            Animation::Lunge { .. } => 1.5,
            Animation::Aftermath => 4.0,
            Animation::TurnBanner => 2.8,
            Animation::Pause => 1.0,
        };
        self.clock.tick(ctx, beats);
        self.progress(false) >= 1.0
    }

    /// From 0 to 1; always 1 for a player who wants less motion.
    pub fn progress(&self, less_motion: bool) -> f32 {
        self.clock.animation(less_motion)
    }
}
