//! The Odds screen: how good the Workshop's program is, where it is weak, and what would improve it.

mod charts;
mod coach;
mod compare;
mod matchup;
mod tables;
mod task;
#[cfg(test)]
mod tests;

use egui::{Context, ScrollArea, Ui};

use crate::battle::{Army, Battle, Side};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{
    Choice, Edge, Picker, centre_panel, checkbox, empty_state, heading, heading_with, link, list_row, muted, panel,
    strong,
};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::{Screen, Tab};
use crate::gui::shell::{Request, Shell};
use crate::library::home::Entry;
use crate::odds::{Batch, Count};
use crate::words::{Keyword, clipped, keywords};
use task::Task;

const BATTLE_COUNTS: [u64; 4] = [1000, 10_000, 100_000, 1_000_000];

keywords! {
    pub enum OddsPage { Matchup = "This battle", Field = "Against the field", Compare = "Compare two", RoundRobin = "Round-robin", Coach = "Coach" }
}

/// What a page is asked about. Any change to it starts the page's work afresh.
#[derive(Clone, PartialEq)]
struct Question {
    battle: Battle,
    opponents: Vec<Army>,
    battles: u64,
}

impl Question {
    /// The same seeds as the Workshop's forecast.
    fn batch(&self) -> Batch {
        Batch::new(crate::gui::screens::workshop::FORECAST_SEED, self.battles)
    }
}

/// Opens the first battle of a count in the debugger.
fn watch(shell: &mut Shell, battle: &Battle, count: Count) {
    if let Some(index) = count.first {
        shell.request(Request::Watch(Battle {
            seed: crate::gui::screens::workshop::FORECAST_SEED.wrapping_add(index),
            ..battle.clone()
        }));
    }
}

pub struct OddsScreen {
    page: OddsPage,
    battles: u64,
    /// The library's programs that are not among the opponents.
    left_out: Vec<Army>,
    matchup: Task<Question, crate::odds::Study>,
    field: Task<Question, Vec<Vec<crate::odds::Pairing>>>,
    round_robin: Task<Question, crate::odds::Tournament>,
    compare: compare::Compare,
    coach: coach::CoachPage,
    /// The library's programs that can play under the battle's rulebook, and what that was worked out for.
    entrants: Option<(std::rc::Rc<[Entry]>, crate::rulebook::LinkedRulebook, Vec<Army>)>,
}

impl OddsScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        let (matchup, field, round_robin, compare, coach) = Default::default();
        Self {
            page: OddsPage::Matchup,
            battles: BATTLE_COUNTS[1],
            left_out: Vec::new(),
            matchup,
            field,
            round_robin,
            compare,
            coach,
            entrants: None,
        }
    }

    fn entrants(&mut self, battle: &Battle, shell: &Shell) -> Vec<Army> {
        let library = shell.library();
        let known = self
            .entrants
            .take()
            .filter(|(own, rulebook, _)| std::rc::Rc::ptr_eq(own, &library) && *rulebook == battle.rulebook);
        let can_play = |army: &Army| {
            crate::program::check::check(&army.program, battle.rules()).iter().all(|finding| !finding.is_error())
        };
        let armies = known.map_or_else(
            || library.iter().filter_map(|entry| Some(Army::new(entry.program()?.clone()))).filter(can_play).collect(),
            |(.., armies)| armies,
        );
        self.entrants.insert((library, battle.rulebook.clone(), armies)).2.clone()
    }

    fn sidebar(&mut self, ui: &mut Ui, battle: &Battle, entrants: &[Army]) {
        let theme = theme::of(ui);
        strong(ui, clipped(&battle.program(Side::Blue).name, 60), theme::LARGE, theme.blue);
        muted(
            ui,
            format!(
                "playing {}",
                clipped(battle.armies[Side::Blue].command.as_deref().unwrap_or("the default attack"), 60)
            ),
        );
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (&page, icon) in OddsPage::ALL.iter().zip([
            icons::CHART_BAR,
            icons::TABLE,
            icons::SCALES,
            icons::TROPHY,
            icons::CHALKBOARD_TEACHER,
        ]) {
            if list_row(ui, (icon, theme.gold), page.word(), "", page == self.page).clicked() {
                self.page = page;
            }
        }
        heading(ui, "Battles for each figure");
        let counts = || BATTLE_COUNTS.map(|count| Choice::new(count, crate::words::grouped(count))).into();
        self.battles =
            Picker::new("Battles", crate::words::grouped(self.battles)).show(ui, counts).unwrap_or(self.battles);
        if matches!(self.page, OddsPage::Matchup | OddsPage::Compare)
            || self.page == OddsPage::Coach && !self.coach.against_the_field
        {
            return;
        }
        if heading_with(ui, "The field", |ui| link(ui, if self.left_out.is_empty() { "None" } else { "All" }).clicked())
        {
            self.left_out = if self.left_out.is_empty() { entrants.to_vec() } else { Vec::new() };
        }
        for army in entrants {
            let mut is_in = !self.left_out.contains(army);
            if checkbox(ui, &mut is_in, clipped(&army.program.name, 24))
                .on_hover_text(&army.program.description)
                .changed()
            {
                self.left_out.retain(|own| own != army);
                self.left_out.extend((!is_in).then(|| army.clone()));
            }
        }
    }
}

impl Screen for OddsScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(battle) = shell.workbench.clone().map(|battle| Battle { seed: 0, ..battle }) else { return };
        let entrants = self.entrants(&battle, shell);
        panel(ui, Edge::Left, "odds left", 224.0, 200.0..=320.0, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.sidebar(ui, &battle, &entrants))
        });
        let opponents = entrants.iter().filter(|army| !self.left_out.contains(army)).cloned().collect();
        let question = Question { battle, opponents, battles: self.battles };
        centre_panel(ui, |ui| {
            if self.page != OddsPage::RoundRobin
                && question.battle.problems().iter().any(crate::problem::Problem::is_error)
            {
                empty_state(ui, icons::WRENCH, "There are no odds while a program has errors.");
                if ui.vertical_centered(|ui| link(ui, "Mend them in the Workshop").clicked()).inner {
                    shell.request(Request::Show(Tab::Workshop));
                }
                return;
            }
            ScrollArea::vertical().id_salt(self.page as u8).auto_shrink(false).show(ui, |ui| match self.page {
                OddsPage::Matchup => {
                    matchup::show(ui, &mut self.matchup, Question { opponents: Vec::new(), ..question }, shell)
                }
                OddsPage::Field => tables::field(ui, &mut self.field, question, shell),
                OddsPage::RoundRobin => tables::round_robin(ui, &mut self.round_robin, question, shell),
                OddsPage::Compare => self.compare.show(ui, question, &entrants, shell),
                OddsPage::Coach => self.coach.show(ui, question, shell),
            });
        });
    }

    fn can(&self, command: Command) -> bool {
        command == Command::Undo && self.coach.can_undo()
    }

    fn run(&mut self, _command: Command, _ctx: &Context, shell: &mut Shell) {
        self.coach.undo(shell);
    }
}
