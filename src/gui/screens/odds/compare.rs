//! Two programs against one opponent, on the same seeds.

use egui::Ui;

use super::charts::{ChartColumn, bars, title};
use super::task::Task;
use super::{Question, watch};
use crate::battle::{Army, Battle, Matchup, Side, Winner};
use crate::gui::kit::widgets::{Choice, Picker, banner, empty_state, muted, percent, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::jobs::Progress;
use crate::odds::{Comparison, Count};
use crate::words::{clipped, grouped};

#[derive(Default)]
pub(super) struct Compare {
    rival: Option<Army>,
    task: Task<Question, Comparison>,
}

fn name(army: &Army) -> String {
    format!(
        "{} · {}",
        clipped(&army.program.name, 40),
        army.command.as_deref().map_or_else(|| "default attack".to_owned(), |command| clipped(command, 40))
    )
}

/// The rival first, so that the change is what the player's program gains over it.
fn battles(question: &Question) -> [Battle; 2] {
    [question.battle.with_army(Side::Blue, &question.opponents[0]), question.battle.clone()]
}

impl Compare {
    pub fn show(&mut self, ui: &mut Ui, question: Question, entrants: &[Army], shell: &mut Shell) {
        let (theme, mine) = (theme::of(ui), question.battle.armies[Side::Blue].clone());
        let about = format!(
            "Both attack {} on the same seeds, so luck cancels out and small differences show.",
            clipped(&question.battle.program(Side::Red).name, 50)
        );
        title(ui, "Compare two", &about);
        let commands = mine
            .program
            .commands()
            .map(|routine| Some(routine.name.clone()))
            .chain([None])
            .map(|command| Army { command, ..mine.clone() });
        let rivals: Vec<Army> = commands
            .chain(entrants.iter().cloned())
            .filter(|army| (&army.program, &army.command) != (&mine.program, &mine.command))
            .collect();
        let Some(mut rival) = self.rival.take().filter(|rival| rivals.contains(rival)).or(rivals.first().cloned())
        else {
            return empty_state(ui, icons::SCALES, "There is nothing to compare with.");
        };
        ui.horizontal_wrapped(|ui| {
            strong(ui, name(&mine), theme::BODY, theme.blue);
            muted(ui, "beside");
            let picked = Picker::new("Compare with", name(&rival))
                .most_width(340.0)
                .show(ui, || rivals.iter().map(|army| Choice::new(army.clone(), name(army))).collect());
            rival = picked.unwrap_or(rival.clone());
        });
        let question = Question { opponents: vec![self.rival.insert(rival).clone()], ..question };
        let work = |question: &Question, progress: &Progress| {
            let [rival, own] = battles(question);
            progress.expect(question.battles);
            Comparison::of([&Matchup::new(&rival)?, &Matchup::new(&own)?], question.batch(), progress)
        };
        if let Some(comparison) = self.task.answer(ui, &question, work) {
            result(ui, comparison, &battles(&question), shell);
        }
    }
}

fn result(ui: &mut Ui, Comparison { outcomes, change }: &Comparison, [rival, own]: &[Battle; 2], shell: &mut Shell) {
    let theme = theme::of(ui);
    let gap = format!("{:.1} ±{:.1} points", 100.0 * change.gain().abs(), 100.0 * change.margin());
    match change.gain() {
        _ if !change.is_beyond_noise() => banner(
            ui,
            icons::SCALES,
            theme.muted,
            &format!("Too close to call over {} battles: they are {gap} apart.", grouped(change.battles)),
        ),
        gain if gain > 0.0 => banner(ui, icons::TREND_UP, theme.good, &format!("Yours wins more, by {gap}.")),
        _ => banner(ui, icons::TREND_DOWN, theme.bad, &format!("The other wins more, by {gap}.")),
    }
    let parts: [(&str, Count, egui::Color32, &Battle, &'static str); 4] = [
        ("Yours wins", outcomes[1].won_by(Winner::Blue), theme.blue, own, "a win of yours"),
        ("The other wins", outcomes[0].won_by(Winner::Blue), theme.purple, rival, "a win of the other's"),
        ("Only yours wins", change.gained, theme.tint(theme.blue, 0.6), own, "yours on such a seed"),
        ("Only the other wins", change.lost, theme.tint(theme.purple, 0.6), own, "yours on such a seed"),
    ];
    let columns = parts.map(|(name, count, colour, _, opens)| {
        let value = count.battles as f64 / change.battles as f64;
        ChartColumn { name: name.to_owned(), value, figure: percent(value), colour, opens: count.first.map(|_| opens) }
    });
    if let Some((_, count, _, battle, _)) = bars(ui, "Share of the seeds", &columns, 280.0).map(|index| parts[index]) {
        watch(shell, battle, count);
    }
}
