//! Attack and defence, and each step on the way to them.

use egui::{Align2, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::autoresolve::{Luck, Rating, Roster, SLICE, Soldier, list_name};
use crate::battle::Side;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{card, figure, heading, meter, muted, paint, strong};
use crate::gui::screens::autoresolve::look;
use crate::words::Keyword;

const TITLES: [&str; 2] = ["Attack", "Defence"];

pub fn show(ui: &mut Ui, soldier: &Soldier, rating: &Rating) {
    let theme = theme::of(ui);
    let colours = [theme.gold, theme.teal];
    heading(ui, "Values");
    ui.columns(2, |columns| {
        for (index, (ui, value)) in columns.iter_mut().zip([rating.attack, rating.defence]).enumerate() {
            card(ui).show(ui, |ui| {
                muted(ui, TITLES[index]);
                strong(ui, value.to_string(), theme::HUGE, colours[index]);
                meter(ui, vec2(ui.available_width(), 5.0), &[(value as f32 / 1000.0, colours[index])]);
            });
        }
    });
    heading(ui, "How they come about");
    let mut before = [-1; 2];
    for step in &rating.steps {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
        let painter = ui.painter();
        let bold = theme::bold(13.0);
        paint::line(
            painter,
            rect.left_center(),
            Align2::LEFT_CENTER,
            &step.title,
            bold.clone(),
            theme.text,
            rect.width() - 96.0,
        );
        for (index, inset) in [48.0, 0.0].into_iter().enumerate() {
            let colour = if step.values[index] == before[index] { theme.muted } else { colours[index] };
            painter.text(
                rect.right_center() - vec2(inset, 0.0),
                Align2::RIGHT_CENTER,
                step.values[index],
                bold.clone(),
                colour,
            );
        }
        let [attack, defence] = step.values;
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Label, true, format!("{}: attack {attack}, defence {defence}", step.title))
        });
        ui.add_space(-3.0);
        look::paragraph(ui, &step.reason, 12.0, theme.muted);
        ui.add_space(3.0);
        before = step.values;
    }
    heading(ui, "In battle");
    let slices = |wait: i32| wait / SLICE + 1;
    let waits = rating.waits(soldier.class.role());
    let pace = format!("every {}–{} slices", slices(*waits.start()), slices(*waits.end()));
    figure(ui, "Attacks", if rating.attack > 0 { &pace } else { "never" }, false);
    for (title, value) in TITLES
        .into_iter()
        .zip([rating.attack, rating.defence])
        .filter(|&(title, value)| value > 0 || title != TITLES[0])
    {
        for &luck in Luck::ALL {
            let (low, high) = luck.rolls(value).into_inner();
            figure(ui, &format!("{title} roll, luck {luck}"), &format!("{low}–{high}"), false);
        }
    }
}

pub fn show_sides(ui: &mut Ui, roster: &Roster, ratings: &[Vec<Rating>; 2]) {
    for side in Side::BOTH {
        let lines = &roster.sides[side];
        let count = roster.headcount(side);
        let total = |value: fn(&Soldier, &Rating) -> i32| -> i64 {
            lines
                .iter()
                .zip(&ratings[side])
                .map(|(soldier, rating)| i64::from(soldier.count * value(soldier, rating)))
                .sum()
        };
        let mean = |value| (total(value) / i64::from(count.max(1))).to_string();
        heading(ui, list_name(side));
        figure(ui, "Combatants", &count.to_string(), true);
        figure(ui, "Life in all", &total(|soldier, _| soldier.life).to_string(), false);
        figure(ui, "Mean attack", &mean(|_, rating| rating.attack), false);
        figure(ui, "Mean defence", &mean(|_, rating| rating.defence), false);
    }
}
