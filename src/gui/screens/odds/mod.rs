//! The Odds screen: how good the Workshop's program is, where it is weak, and what would improve it.

mod charts;
mod coach;
mod compare;
mod health;
mod matchup;
mod subject;
mod tables;
#[cfg(test)]
mod tests;
mod why;

use egui::{Context, ScrollArea, Ui};
use serde_json::{Value, json};

use crate::battle::{Battle, Side};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{
    Choice, Edge, Picker, centre_panel, checkbox, empty_state, heading, heading_with, link, list_row, muted, panel,
    segments, strong,
};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::{Screen, Tab};
use crate::gui::shell::{Request, Shell};
use crate::words::{Keyword, clipped, grouped, keywords};
use subject::{OddsSubject, OpponentChoices, Opposition};

const BATTLE_COUNTS: [u64; 4] = [1000, 10_000, 100_000, 1_000_000];

keywords! {
    pub enum OddsPage {
        Matchup = "This battle",
        Why = "Why do I lose?",
        Coach = "Coach",
        Compare = "Compare two",
        Field = "Against the field",
        RoundRobin = "Round-robin",
    }
}

impl OddsPage {
    fn icon(self) -> &'static str {
        match self {
            Self::Matchup => icons::CHART_BAR,
            Self::Why => icons::STETHOSCOPE,
            Self::Coach => icons::CHALKBOARD_TEACHER,
            Self::Compare => icons::SCALES,
            Self::Field => icons::TABLE,
            Self::RoundRobin => icons::TROPHY,
        }
    }

    fn opened_by(command: Command) -> Option<Self> {
        match command {
            Command::OddsOfThisBattle => Some(Self::Matchup),
            Command::WhyDoILose => Some(Self::Why),
            Command::Coach => Some(Self::Coach),
            Command::CompareTwo => Some(Self::Compare),
            Command::AgainstTheField => Some(Self::Field),
            Command::RoundRobin => Some(Self::RoundRobin),
            _ => None,
        }
    }

    fn has_a_choice_of_opposition(self) -> bool {
        matches!(self, Self::Why | Self::Coach | Self::Compare)
    }
}

/// Opens one seed of a battle in the debugger, if there is such a seed.
fn watch(shell: &mut Shell, battle: &Battle, seed: Option<u64>) {
    if let Some(seed) = seed {
        shell.request(Request::Watch(Battle { seed, ..battle.clone() }));
    }
}

pub struct OddsScreen {
    page: OddsPage,
    battles: u64,
    choices: OpponentChoices,
    subject: Option<OddsSubject>,
    matchup: matchup::MatchupPage,
    why: why::WhyPage,
    coach: coach::CoachPage,
    compare: compare::ComparePage,
    field: tables::GauntletPage,
    round_robin: tables::RoundRobinPage,
}

impl OddsScreen {
    pub fn new(_shell: &mut Shell) -> Self {
        Self {
            page: OddsPage::Matchup,
            battles: BATTLE_COUNTS[1],
            choices: OpponentChoices::default(),
            subject: None,
            matchup: Default::default(),
            why: Default::default(),
            coach: Default::default(),
            compare: Default::default(),
            field: Default::default(),
            round_robin: Default::default(),
        }
    }

    fn sidebar(&mut self, ui: &mut Ui, subject: &OddsSubject) {
        let theme = theme::of(ui);
        strong(ui, clipped(&subject.player.program.name, 60), theme::LARGE, theme.blue);
        let command = subject.player.command.as_deref().unwrap_or("the default attack");
        muted(ui, format!("playing {}", clipped(command, 60)));
        ui.add_space(4.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for &page in OddsPage::ALL {
            if list_row(ui, (page.icon(), theme.gold), page.word(), "", page == self.page).clicked() {
                self.page = page;
            }
        }
        heading(ui, "Battles for each figure");
        let counts = || BATTLE_COUNTS.map(|count| Choice::new(count, grouped(count))).into();
        if let Some(battles) = Picker::new("Battles", grouped(self.battles)).show(ui, counts) {
            self.battles = battles;
        }
        let uses_ticks = match self.page {
            OddsPage::Matchup => false,
            OddsPage::Field | OddsPage::RoundRobin => true,
            OddsPage::Why | OddsPage::Coach | OddsPage::Compare => subject.opposition == Opposition::Ticked,
        };
        if uses_ticks {
            self.ticks(ui, subject);
        }
    }

    fn ticks(&mut self, ui: &mut Ui, subject: &OddsSubject) {
        let has_any = !subject.ticked.is_empty();
        if heading_with(ui, "The field", |ui| link(ui, if has_any { "None" } else { "All" }).clicked()) {
            for opponent in subject.library.iter() {
                self.choices.set_tick(opponent, !has_any);
            }
        }
        let row_height = ui.spacing().interact_size.y;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, row_height, subject.library.len(), |ui, rows| {
            for opponent in &subject.library[rows] {
                let program = &opponent.army.program;
                let mut is_ticked = self.choices.is_ticked(opponent);
                let response = checkbox(ui, &mut is_ticked, clipped(&program.name, 22));
                if response.on_hover_text(clipped(&program.description, 300)).changed() {
                    self.choices.set_tick(opponent, is_ticked);
                }
            }
        });
    }

    fn page(&mut self, ui: &mut Ui, subject: &OddsSubject, shell: &mut Shell) {
        let (title, about) = self.heading(subject);
        strong(ui, title, theme::HUGE, theme::of(ui).text);
        muted(ui, about);
        ui.add_space(4.0);
        if self.page.has_a_choice_of_opposition() {
            self.opposition_picker(ui, subject);
            if subject.field.opponents.is_empty() {
                return empty_state(ui, icons::USERS_THREE, "Tick some opponents at the left.");
            }
        }
        let question = subject.question(self.battles);
        match self.page {
            OddsPage::Matchup => self.matchup.show(ui, subject, self.battles, shell),
            OddsPage::Why => self.why.show(ui, &question, shell),
            OddsPage::Coach => self.coach.show(ui, &question, shell),
            OddsPage::Compare => self.compare.show(ui, &question, &subject.library, shell),
            OddsPage::Field => self.field.show(ui, subject, self.battles, shell),
            OddsPage::RoundRobin => self.round_robin.show(ui, subject, self.battles, shell),
        }
    }

    fn heading(&self, subject: &OddsSubject) -> (String, String) {
        let about = match self.page {
            OddsPage::Matchup => return matchup::heading(&subject.battle),
            OddsPage::Why => "Each lost battle is shared out among its causes, by the health that each one cost you.",
            OddsPage::Coach => {
                "It tries small changes to your program, then measures the best ones on seeds that the search did not use."
            }
            OddsPage::Compare => "Both play on the same seeds, so luck cancels out and small differences show.",
            OddsPage::Field => {
                "How often you win when you attack each opponent from each side. Click a cell to debug a loss, or right-click it for a win."
            }
            OddsPage::RoundRobin => {
                "Each row attacks each column, and the cell is the row's win rate. Click a cell to debug a loss, or right-click it for a win."
            }
        };
        (self.page.word().to_owned(), about.to_owned())
    }

    fn opposition_picker(&mut self, ui: &mut Ui, subject: &OddsSubject) {
        let against = |name: &str| format!("Against {}", clipped(name, 32));
        let league = subject.league.as_ref().map(|league| against(&league.name));
        let red = against(&subject.battle.program(Side::Red).name);
        let mut options = vec![(Opposition::Red, red.as_str()), (Opposition::Ticked, "Against the library")];
        if let Some(league) = &league {
            options.insert(0, (Opposition::League, league));
        }
        if let Some(picked) = segments(ui, subject.opposition, &options) {
            self.choices.opposition = Some(picked);
        }
        ui.add_space(2.0);
    }
}

impl Screen for OddsScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some(battle) = &shell.workbench else { return };
        let subject = OddsSubject::current(self.subject.take(), battle, &self.choices, shell);
        panel(ui, Edge::Left, "odds left", 224.0, 200.0..=320.0, |ui| self.sidebar(ui, &subject));
        centre_panel(ui, |ui| {
            if subject.has_errors && self.page != OddsPage::RoundRobin {
                empty_state(ui, icons::WRENCH, "There are no odds while a program has errors.");
                if ui.vertical_centered(|ui| link(ui, "Mend them in the Workshop").clicked()).inner {
                    shell.request(Request::Show(Tab::Workshop));
                }
                return;
            }
            let area = ScrollArea::vertical().id_salt(self.page.word()).auto_shrink(false);
            area.show(ui, |ui| self.page(ui, &subject, shell));
        });
        self.subject = Some(subject);
    }

    fn can(&self, command: Command) -> bool {
        OddsPage::opened_by(command).is_some() || (command == Command::Undo && self.coach.can_undo())
    }

    fn run(&mut self, command: Command, _ctx: &Context, shell: &mut Shell) {
        match OddsPage::opened_by(command) {
            Some(page) => {
                self.page = page;
                shell.request(Request::Show(Tab::Odds));
            }
            None => self.coach.undo(shell),
        }
    }

    fn shows_workshop_program(&self) -> bool {
        true
    }

    fn place(&self) -> Value {
        json!({"page": self.page.word(), "battles": self.battles})
    }

    fn return_to(&mut self, place: &Value, _shell: &mut Shell) {
        if let Some(page) = place["page"].as_str().and_then(OddsPage::from_word) {
            self.page = page;
        }
        if let Some(battles) = place["battles"].as_u64().filter(|battles| BATTLE_COUNTS.contains(battles)) {
            self.battles = battles;
        }
    }
}
