//! The Workshop's battle in depth.

use egui::{Ui, vec2};

use super::charts::{ChartColumn, bars, title};
use super::task::Task;
use super::{Question, watch};
use crate::battle::{Battle, Ending, Matchup, Side, Winner};
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{meter, muted, percent, primary_button, strong};
use crate::gui::shell::Shell;
use crate::odds::{Count, Outcomes, Study};
use crate::words::{clipped, counted, grouped};

const ENDINGS: [(Winner, Ending, &str); 6] = [
    (Winner::Blue, Ending::Captain, "Blue, captain"),
    (Winner::Blue, Ending::Points, "Blue, points"),
    (Winner::Draw, Ending::Captain, "Draw, both"),
    (Winner::Draw, Ending::Points, "Draw, points"),
    (Winner::Red, Ending::Points, "Red, points"),
    (Winner::Red, Ending::Captain, "Red, captain"),
];

pub(super) fn show(ui: &mut Ui, task: &mut Task<Question, Study>, question: Question, shell: &mut Shell) {
    let battle = &question.battle;
    let about = format!(
        "From the {}, up to {}. Click any bar to debug one of its battles.",
        battle.from,
        counted(battle.rounds, "round")
    );
    title(ui, &format!("Against {}", clipped(&battle.program(Side::Red).name, 50)), &about);
    let work = |question: &Question, progress: &crate::jobs::Progress| {
        progress.expect(question.battles);
        Study::of(&Matchup::new(&question.battle)?, None, question.batch(), progress)
    };
    let Some(study) = task.answer(ui, &question, work) else { return };
    let mut wanted = headline(ui, &study.outcomes);
    let height = ((ui.clip_rect().height() - 400.0) / 3.0).max(84.0);
    ui.columns_const(|[left, right]: &mut [Ui; 2]| {
        for (name, columns, ui) in [
            ("How battles end", endings(left, &study.outcomes), left),
            ("Rounds played", rounds(right, &study.outcomes), right),
        ] {
            wanted = wanted.or(chart(ui, name, columns, height));
        }
    });
    for (name, damage) in [("Damage dealt in a battle", true), ("Survival", false)] {
        wanted = wanted.or(chart(ui, name, units(ui, battle, study, damage), height));
    }
    wanted.into_iter().for_each(|count| watch(shell, battle, count));
}

fn chart(ui: &mut Ui, name: &str, columns: Vec<(ChartColumn, Count)>, height: f32) -> Option<Count> {
    let (columns, counts): (Vec<ChartColumn>, Vec<Count>) = columns.into_iter().unzip();
    bars(ui, name, &columns, height).map(|index| counts[index])
}

fn headline(ui: &mut Ui, outcomes: &Outcomes) -> Option<Count> {
    let (theme, share) = (theme::of(ui), |winner: Winner| outcomes.rate(winner).share() as f32);
    let row = ui.horizontal(|ui| {
        strong(ui, format!("Wins {}", outcomes.rate(Winner::Blue)), theme::HUGE, theme.blue);
        muted(ui, format!("of {} battles", grouped(outcomes.battles)));
        let mut wanted = None;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            for (winner, text) in
                [(Winner::Red, "Show me a loss"), (Winner::Draw, "Show me a draw"), (Winner::Blue, "Show me a win")]
            {
                let count = outcomes.won_by(winner);
                if count.battles > 0
                    && if winner == Winner::Red { primary_button(ui, text) } else { ui.button(text) }.clicked()
                {
                    wanted = Some(count);
                }
            }
        });
        wanted
    });
    meter(
        ui,
        vec2(ui.available_width(), 12.0),
        &[(share(Winner::Blue), theme.blue), (share(Winner::Draw), theme.muted), (share(Winner::Red), theme.orange)],
    );
    ui.add_space(4.0);
    row.inner
}

fn share_column(name: String, count: Count, outcomes: &Outcomes, colour: egui::Color32) -> (ChartColumn, Count) {
    let value = count.battles as f64 / outcomes.battles as f64;
    (ChartColumn { name, value, figure: percent(value), colour, opens: count.first.map(|_| "such a battle") }, count)
}

fn endings(ui: &Ui, outcomes: &Outcomes) -> Vec<(ChartColumn, Count)> {
    let theme = theme::of(ui);
    let happens = |&(winner, ending, _): &(Winner, Ending, &str)| {
        winner != Winner::Draw || outcomes.ended(winner, ending).battles > 0
    };
    let column = |(winner, ending, name): (Winner, Ending, &str)| {
        share_column(
            name.to_owned(),
            outcomes.ended(winner, ending),
            outcomes,
            [theme.blue, theme.orange, theme.muted][winner as usize],
        )
    };
    ENDINGS.into_iter().filter(happens).map(column).collect()
}

fn rounds(ui: &Ui, outcomes: &Outcomes) -> Vec<(ChartColumn, Count)> {
    outcomes
        .rounds
        .0
        .iter()
        .enumerate()
        .skip(1)
        .map(|(round, &count)| share_column(round.to_string(), count, outcomes, theme::of(ui).purple))
        .collect()
}

fn units(ui: &Ui, battle: &Battle, study: &Study, damage: bool) -> Vec<(ChartColumn, Count)> {
    let battles = study.outcomes.battles as f64;
    let units = Side::BOTH.into_iter().flat_map(|side| {
        battle.program(side).units.iter().zip(study.units[side]).map(move |(unit, counts)| (side, unit, counts))
    });
    let column = |(side, unit, counts): (Side, &crate::program::Unit, crate::odds::UnitCounts)| {
        let (name, colour) = (unit.name.clone(), theme::of(ui).side(side));
        if damage {
            let value = counts.damage as f64 / battles;
            (
                ChartColumn { name, value, figure: format!("{value:.0}"), colour, opens: Some("its best battle") },
                Count { battles: 1, first: counts.best_battle() },
            )
        } else {
            let value = 1.0 - counts.deaths.battles as f64 / battles;
            let opens =
                Some(if counts.deaths.battles > 0 { "a battle in which it dies" } else { "a battle that it survives" });
            (
                ChartColumn { name, value, figure: percent(value), colour, opens },
                Count { first: counts.deaths.first.or(Some(0)), ..counts.deaths },
            )
        }
    };
    units.map(column).collect()
}
