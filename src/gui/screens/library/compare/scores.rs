//! How the two programs score against each opponent, on the same seeds.

use std::sync::Arc;

use egui::Ui;

use crate::battle::Army;
use crate::formats::builtin;
use crate::gui::kit::job::job_status;
use crate::gui::kit::widgets::{Choice, Picker};
use crate::gui::kit::widgets::{banner, heading_with, muted, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::opponents::{OpponentBars, change_mark, library_opponents};
use crate::gui::screens::library::programs::ChosenProgram;
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::odds::{Field, FieldChange};
use crate::problem::Error;
use crate::program::Program;
use crate::words::percent;

#[derive(Default)]
pub(super) struct ScoreChange {
    /// The earlier and the later program, as `fields` was made for them.
    programs: Vec<Arc<Program>>,
    fields: Vec<Arc<Field>>,
    chosen: usize,
    job: Job<usize, FieldChange>,
}

/// Those that suit the rulebook of `program`, the likeliest first.
fn fields_for(program: &Program, shell: &Shell) -> Vec<Arc<Field>> {
    let rulebook = program.own_rulebook();
    let mut fields = Vec::new();
    if let Some(league) = shell.league()
        && league.terms.rules().plays_like(rulebook)
    {
        fields.push(league);
    }
    fields.push(Arc::new(builtin::field_for(rulebook)));
    let own =
        library_opponents(shell, rulebook).into_iter().filter(|opponent| opponent.is_usual && opponent.path.is_some());
    let armies = own.map(|opponent| opponent.army).collect();
    fields.push(Arc::new(Field::new("My opponents", armies, Arc::clone(rulebook).into())));
    fields.retain(|field| !field.opponents.is_empty());
    fields
}

impl ScoreChange {
    pub fn show(&mut self, ui: &mut Ui, chosen: &[ChosenProgram; 2], shell: &mut Shell) {
        let [before, after] = chosen.each_ref().map(|chosen| &chosen.program);
        if !self.programs.iter().map(Arc::as_ptr).eq([before, after].map(Arc::as_ptr)) {
            self.programs = vec![Arc::clone(before), Arc::clone(after)];
            self.fields = fields_for(after, shell);
            self.chosen = self.chosen.min(self.fields.len().saturating_sub(1));
            self.job.reset();
        }
        heading_with(ui, "Score", |ui| self.field_picker(ui));
        let Some(field) = self.fields.get(self.chosen).cloned() else {
            muted(
                ui,
                "No opponent can play under this rulebook. Import one, or tick \"Among my opponents\" on one of yours.",
            );
            return;
        };
        if let Some(difference) = before.foreign_rulebook(after.own_rulebook()) {
            banner(ui, icons::INFO, theme::of(ui).gold, &difference);
        }
        let armies = [before, after].map(|program| Army::new(Arc::clone(program)));
        let player = armies[1].clone();
        let played = Arc::clone(&field);
        self.job.follow(ui.ctx(), &self.chosen, move |_, worker| {
            let batch = played.batch().sparing_a_core();
            worker.progress.expect(played.contest.seeds(batch).battles);
            let before = played.bouts(&armies[0], worker.progress).map_err(|error| cannot_play("earlier", &error))?;
            let after = played.bouts(&armies[1], worker.progress).map_err(|error| cannot_play("later", &error))?;
            FieldChange::between(&before, &after, batch, worker.progress)
        });
        let Some(change) = job_status(ui, &mut self.job) else { return };
        headline(ui, change);
        muted(
            ui,
            format!("Both play the same {} battles against each opponent. The bars show the later.", field.battles),
        );
        OpponentBars {
            field: &field,
            player: &player,
            score: &change.after,
            changes: &change.opponents,
            looks: &[],
            selected: None,
            row_height: 24.0,
        }
        .show(ui, shell);
    }

    fn field_picker(&mut self, ui: &mut Ui) {
        let Some(field) = self.fields.get(self.chosen) else { return };
        let choices = || self.fields.iter().enumerate().map(|(index, field)| Choice::new(index, &field.name)).collect();
        if let Some(picked) = Picker::new("Against", &field.name).show(ui, choices) {
            self.chosen = picked;
        }
    }
}

fn cannot_play(which: &str, error: &Error) -> Error {
    let first = &error.problems()[0];
    // The outermost place is the colour that it would have played.
    let places: String = first.places.iter().skip(1).map(|place| format!("{place}: ")).collect();
    Error::new(format!("The {which} program cannot play: {places}{}.", first.cause))
}

fn headline(ui: &mut Ui, change: &FieldChange) {
    let theme = theme::of(ui);
    ui.horizontal(|ui| {
        let scores = format!("{} → {}", percent(change.before.score()), percent(change.after.score()));
        strong(ui, scores, theme::HUGE, theme.text);
        match change_mark(change.total, theme) {
            Some((mark, colour)) => strong(ui, mark, theme::HUGE, colour),
            None => muted(ui, "no clear change"),
        };
    });
}
