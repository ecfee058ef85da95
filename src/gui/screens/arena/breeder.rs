//! Breeds the ladder's next challenger in the background, whichever screen is shown.

use egui::{Context, Ui};

use crate::arena::{Breeding, League, Opponent, Venue};
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::muted;
use crate::gui::shell::Shell;
use crate::jobs::Job;

pub struct Breeder {
    /// For the number of challengers before it.
    job: Job<usize, Opponent>,
    pub effort: u32,
}

impl Default for Breeder {
    fn default() -> Self {
        Self { job: Job::default(), effort: Breeding::USUAL_EFFORT }
    }
}

impl Breeder {
    pub fn follow(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(champion) = shell.career.unchallenged_champion() else { return self.job.reset() };
        let league = &shell.career.at(Venue::Ladder).league;
        let rung = league.opponents.len();
        if self.job.input() != Some(&rung) {
            let breeding = Breeding { league: League::clone(league), champion: champion.clone(), effort: self.effort };
            self.job.start(ctx, rung, move |worker| breeding.challenger(worker.progress));
        }
        self.job.poll();
        if let Some(challenger) = self.job.output().cloned() {
            shell.notify(format!("{} challenges you on the endless ladder.", challenger.name()));
            shell.career.add_challenger(challenger);
            ctx.request_repaint();
        }
    }

    pub fn status(&mut self, ui: &mut Ui) {
        if self.job.input().is_none() {
            return;
        }
        ui.horizontal(|ui| {
            if self.job.is_running() {
                muted(ui, "The next challenger is training against your champion…");
            }
            job_status(ui, &mut self.job);
        });
    }
}
