//! The Workshop's program, played against the current league whenever the Arena is shown.

use std::sync::Arc;

use egui::Context;

use crate::arena::{LeagueResult, Venue};
use crate::battle::{Army, Side};
use crate::gui::parts::standings;
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::odds::Field;
use crate::problem::Error;

/// The bars fill one after another. Each takes the first of these, and all together the second.
const SECONDS_TO_FILL: f64 = 0.45;
const SECONDS_TO_REVEAL: f64 = 1.2;

pub struct Outing {
    pub result: LeagueResult,
    /// Why it does not count, if it is over a limit.
    pub excess: Option<String>,
}

struct Enrolment {
    field: Arc<Field>,
    player: Army,
}

#[derive(Default)]
pub struct Entrant {
    /// Where the player last was.
    pub venue: Option<Venue>,
    job: Job<Enrolment, Outing>,
    arrived_at: f64,
    /// How much of the result has been shown, from 0 to 1.
    revealed: f64,
}

impl Entrant {
    pub fn follow(&mut self, ctx: &Context, is_open: bool, shell: &mut Shell) {
        self.venue = Some(shell.career.current_venue());
        let player = if is_open { own_program(shell) } else { None };
        let Some(player) = player else { return self.job.reset() };
        let competition = shell.career.current();
        let is_current = self.job.input().is_some_and(|enrolled| {
            Arc::ptr_eq(&enrolled.field, &competition.field) && enrolled.player.is_unedited_copy_of(&player)
        });
        if !is_current {
            let league = Arc::clone(&competition.league);
            let enrolment = Enrolment { field: Arc::clone(&competition.field), player: player.clone() };
            self.revealed = 0.0;
            self.job.start(ctx, enrolment, move |worker| {
                let result = league.play(&player, league.batch().sparing_a_core(), worker.progress)?;
                Ok(Outing { result, excess: league.field().excess(&player) })
            });
        }
        let now = ctx.input(|input| input.time);
        if self.job.poll() {
            self.arrived_at = now;
        }
        if let Some(outing) = self.job.output()
            && self.revealed < 1.0
        {
            let share = (now - self.arrived_at) / SECONDS_TO_REVEAL;
            self.revealed = if shell.settings.less_motion { 1.0 } else { share.min(1.0) };
            if self.revealed == 1.0 && outing.excess.is_none() {
                standings::record(&outing.result, shell);
            }
            ctx.request_repaint();
        }
    }

    pub fn player(&self) -> Option<&Army> {
        self.job.input().map(|enrolled| &enrolled.player)
    }

    pub fn outing(&self) -> Option<&Outing> {
        self.job.output()
    }

    /// Once every bar has filled.
    pub fn revealed_outing(&self) -> Option<&Outing> {
        if self.revealed == 1.0 { self.outing() } else { None }
    }

    pub fn error(&self) -> Option<&Error> {
        self.job.result()?.as_ref().err()
    }

    /// Whether a result is on its way, or still being shown.
    pub fn is_pending(&self) -> bool {
        self.job.is_running() || (self.outing().is_some() && self.revealed < 1.0)
    }

    /// How full the bar at `place` of `count` is, from 0 to 1.
    pub fn filled(&self, place: usize, count: usize) -> f32 {
        if self.revealed == 1.0 {
            return 1.0;
        }
        let start = (SECONDS_TO_REVEAL - SECONDS_TO_FILL) * place as f64 / count as f64;
        let share = (self.revealed * SECONDS_TO_REVEAL - start) / SECONDS_TO_FILL;
        egui::emath::easing::cubic_out(share.clamp(0.0, 1.0) as f32)
    }
}

/// Blue's in the Workshop, if the player has made it and it is under the league's rulebook.
fn own_program(shell: &Shell) -> Option<Army> {
    let battle = shell.workbench.as_ref()?;
    shell.league_for(battle)?;
    let player = battle.armies[Side::Blue].rested();
    (!standings::is_shipped(&player.program, shell)).then_some(player)
}
