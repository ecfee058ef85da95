//! The attack that the player is weighing.

use egui::Context;

use crate::jobs::Job;
use crate::skirmish::{Battlefield, MethodForecast, Opening};

/// An attack that the player has picked out, but not made.
pub struct PlannedAttack {
    pub squad: usize,
    pub opening: Opening,
    pub forecasts: Job<(), Vec<MethodForecast>>,
    /// It was picked with the keyboard, which is then taken on to the first forecast.
    pub wants_focus: bool,
}

impl PlannedAttack {
    pub fn new(field: &Battlefield, squad: usize, opening: Opening, ctx: &Context) -> Self {
        let field = field.clone();
        let mut forecasts = Job::default();
        forecasts.start(ctx, (), move |worker| field.forecasts([squad, opening.target], opening.from, worker.progress));
        Self { squad, opening, forecasts, wants_focus: ctx.memory(|memory| memory.focused().is_some()) }
    }
}
