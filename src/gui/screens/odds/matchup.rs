//! The Workshop's battle in depth.

use egui::{Align, Color32, Layout, Ui, vec2};

use super::charts::{ChartColumn, bars};
use super::subject::{Interned, OddsSubject};
use super::watch;
use crate::battle::{Battle, Ending, Matchup, Side, Winner};
use crate::gui::kit::job::job_status;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{meter, muted, primary_button, strong};
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::odds::{Batch, Count, Outcomes, Study, UnitCounts};
use crate::words::{clipped, counted, grouped, percent};

const ENDINGS: [(Winner, Ending, &str); 6] = [
    (Winner::Blue, Ending::Captain, "Blue, captain"),
    (Winner::Blue, Ending::Points, "Blue, points"),
    (Winner::Draw, Ending::Captain, "Draw, both"),
    (Winner::Draw, Ending::Points, "Draw, points"),
    (Winner::Red, Ending::Points, "Red, points"),
    (Winner::Red, Ending::Captain, "Red, captain"),
];

/// A click on it opens the battle with this index in the batch.
type BattleColumn = ChartColumn<u64>;

#[derive(Default)]
pub(super) struct MatchupPage {
    job: Job<(Interned<Battle>, u64), Study>,
}

pub(super) fn heading(battle: &Battle) -> (String, String) {
    let rounds = counted(battle.rounds, "round");
    (
        format!("Against {}", clipped(&battle.program(Side::Red).name, 50)),
        format!("From the {}, up to {rounds}. Click any bar to debug one of its battles.", battle.from),
    )
}

impl MatchupPage {
    pub fn show(&mut self, ui: &mut Ui, subject: &OddsSubject, battles: u64, shell: &mut Shell) {
        let battle = &subject.battle;
        self.job.follow(ui.ctx(), &(battle.clone(), battles), |(battle, battles), worker| {
            worker.progress.expect(*battles);
            Study::of(&Matchup::new(battle)?, None, Batch::new(battle.seed, *battles), worker.progress)
        });
        let Some(study) = job_status(ui, &mut self.job) else { return };
        let theme = theme::of(ui);
        let outcomes = &study.outcomes;
        let height = ((ui.clip_rect().height() - 400.0) / 3.0).max(84.0);

        let mut clicked = headline(ui, outcomes);
        ui.columns_const(|[left, right]: &mut [Ui; 2]| {
            clicked = clicked.or(bars(left, "How battles end", &endings(outcomes, theme), height));
            clicked = clicked.or(bars(right, "Rounds played", &rounds(outcomes, theme), height));
        });
        let damage = units(battle, study, theme, damage_column);
        clicked = clicked.or(bars(ui, "Damage dealt in a battle", &damage, height));
        clicked = clicked.or(bars(ui, "Survival", &units(battle, study, theme, survival_column), height));
        watch(shell, battle, clicked.map(|index| battle.seed.wrapping_add(index)));
    }
}

/// Gives the index of the battle that the player asks to see.
fn headline(ui: &mut Ui, outcomes: &Outcomes) -> Option<u64> {
    let theme = theme::of(ui);
    let mut clicked = None;
    ui.horizontal(|ui| {
        strong(ui, format!("Wins {}", outcomes.rate(Winner::Blue)), theme::HUGE, theme.blue);
        muted(ui, format!("of {} battles", grouped(outcomes.battles)));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let offers =
                [(Winner::Red, "Show me a loss"), (Winner::Draw, "Show me a draw"), (Winner::Blue, "Show me a win")];
            for (winner, text) in offers {
                let Some(first) = outcomes.won_by(winner).first else { continue };
                let button = if winner == Winner::Red { primary_button(ui, text) } else { ui.button(text) };
                if button.clicked() {
                    clicked = Some(first);
                }
            }
        });
    });
    let parts = [Winner::Blue, Winner::Draw, Winner::Red]
        .map(|winner| (outcomes.rate(winner).share() as f32, colour_of(winner, theme)));
    meter(ui, vec2(ui.available_width(), 12.0), &parts);
    ui.add_space(4.0);
    clicked
}

fn colour_of(winner: Winner, theme: &Theme) -> Color32 {
    match winner {
        Winner::Blue => theme.blue,
        Winner::Red => theme.orange,
        Winner::Draw => theme.muted,
    }
}

fn share_column(name: String, count: Count, outcomes: &Outcomes, colour: Color32) -> BattleColumn {
    let value = count.battles as f64 / outcomes.battles as f64;
    ChartColumn {
        name,
        value,
        figure: percent(value),
        colour,
        opens: count.first.map(|index| (index, "such a battle")),
    }
}

fn endings(outcomes: &Outcomes, theme: &Theme) -> Vec<BattleColumn> {
    let mut columns = Vec::new();
    for (winner, ending, name) in ENDINGS {
        let count = outcomes.ended(winner, ending);
        if winner != Winner::Draw || count.battles > 0 {
            columns.push(share_column(name.to_owned(), count, outcomes, colour_of(winner, theme)));
        }
    }
    columns
}

fn rounds(outcomes: &Outcomes, theme: &Theme) -> Vec<BattleColumn> {
    let from_round_one = outcomes.rounds.0.iter().enumerate().skip(1);
    from_round_one.map(|(round, &count)| share_column(round.to_string(), count, outcomes, theme.purple)).collect()
}

fn units(
    battle: &Battle,
    study: &Study,
    theme: &Theme,
    column: fn(String, Color32, UnitCounts, f64) -> BattleColumn,
) -> Vec<BattleColumn> {
    let mut columns = Vec::new();
    for side in Side::BOTH {
        for (unit, counts) in battle.program(side).units.iter().zip(study.units[side]) {
            columns.push(column(unit.name.clone(), theme.side(side), counts, study.outcomes.battles as f64));
        }
    }
    columns
}

fn damage_column(name: String, colour: Color32, counts: UnitCounts, battles: f64) -> BattleColumn {
    let value = counts.damage as f64 / battles;
    let opens = counts.best_battle().map(|index| (index, "its best battle"));
    ChartColumn { name, value, figure: format!("{value:.0}"), colour, opens }
}

fn survival_column(name: String, colour: Color32, counts: UnitCounts, battles: f64) -> BattleColumn {
    let value = 1.0 - counts.deaths.battles as f64 / battles;
    let opens = match counts.deaths.first {
        Some(index) => (index, "a battle in which it dies"),
        None => (0, "a battle that it survives"),
    };
    ChartColumn { name, value, figure: percent(value), colour, opens: Some(opens) }
}
