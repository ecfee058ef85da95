//! The daily field: today's date, the week before it, and the result to share.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::arena::{Day, LeagueProgress, LeagueResult, Venue};
use crate::formats::share_code;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::describe;
use crate::gui::shell::Shell;
use crate::words::counted;

const DAYS_SHOWN: usize = 7;

pub struct Calendar {
    today: Day,
    /// The days before today, oldest first.
    week: Vec<(Day, LeagueProgress)>,
    /// For how many days in a row, up to yesterday, the player has beaten somebody.
    run_before_today: usize,
}

impl Calendar {
    pub fn new(shell: &mut Shell) -> Self {
        Self::on(Day::of((shell.clock)()), shell)
    }

    fn on(today: Day, shell: &mut Shell) -> Self {
        let added = shell.home.add_venue(&mut shell.career, Venue::Daily(today), |career| career.daily_league(today));
        shell.report(added);
        let earlier = || {
            let days = std::iter::successors(today.before(), |day| day.before());
            days.map(|day| (day, shell.home.daily_progress(day)))
        };
        let mut week: Vec<_> = earlier().take(DAYS_SHOWN - 1).collect();
        week.reverse();
        let run_before_today = earlier().take_while(|(_, progress)| !progress.beaten.is_empty()).count();
        Self { today, week, run_before_today }
    }

    /// Whoever is in yesterday's field at midnight may finish it.
    pub fn follow(&mut self, shell: &mut Shell) {
        if Day::of((shell.clock)()) != self.today || !shell.career.has(Venue::Daily(self.today)) {
            *self = Self::new(shell);
        }
    }

    pub fn today(&self) -> Day {
        self.today
    }

    pub fn summary(&self, shell: &Shell) -> String {
        let today = shell.career.at(Venue::Daily(self.today));
        let run = self.run_before_today + usize::from(today.beaten() > 0);
        let state = match today.beaten() {
            0 => "New today".to_owned(),
            _ if today.progress.is_won() => "Won today".to_owned(),
            beaten => format!("{beaten} of {} beaten", today.league.opponents.len()),
        };
        if run > 1 { format!("{state} · {} running", counted(run, "day")) } else { state }
    }

    /// A square for each day, with how many opponents were beaten on it.
    pub fn week(&self, ui: &mut Ui, shell: &Shell) {
        let theme = theme::of(ui);
        let today = (self.today, shell.career.at(Venue::Daily(self.today)).progress.clone());
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), 40.0), Sense::hover());
        let pitch = room.width() / DAYS_SHOWN as f32;
        for (index, (day, progress)) in self.week.iter().chain([&today]).enumerate() {
            let square = Rect::from_center_size(room.min + vec2(pitch * (index as f32 + 0.5), 13.0), vec2(22.0, 22.0));
            let beaten = progress.beaten.len();
            let (fill, ink) = match beaten {
                0 => (theme.sunken, theme.muted),
                _ if progress.is_won() => (theme.gold, theme.panel),
                _ => (theme.tint(theme.good, 0.3), theme.text),
            };
            let painter = ui.painter();
            let outline = if *day == self.today { theme.text } else { theme.line };
            painter.rect(square, 5, fill, Stroke::new(1.0, outline), StrokeKind::Inside);
            if beaten > 0 {
                painter.text(square.center(), Align2::CENTER_CENTER, beaten, theme::bold(12.0), ink);
            }
            let below = square.center_bottom() + vec2(0.0, 2.0);
            painter.text(below, Align2::CENTER_TOP, day.weekday(), theme::font(10.0), theme.muted);
            let words = format!("{day}: {beaten} beaten");
            let response = ui.interact(square, ui.id().with(("day", index)), Sense::hover());
            describe(&response, &words);
            response.on_hover_text(words);
        }
    }
}

/// The result line, with the program's code on a line of its own if `with_code`.
pub fn copy_result(ui: &Ui, day: Day, result: &LeagueResult, with_code: bool, shell: &mut Shell) {
    let line = day.result_line(result);
    let mut text = line.clone();
    if with_code {
        let Some(code) = shell.report(share_code(&result.player.command_first().into())) else { return };
        text = format!("{line}\n{code}");
    }
    ui.ctx().copy_text(text);
    shell.notify(format!("Copied: {line}{}", if with_code { ", and your program's code" } else { "" }));
}
