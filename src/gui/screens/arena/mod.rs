//! The Arena: the Workshop's program against a league, the endless ladder, the daily field or a league of one's own.

mod breeder;
mod celebration;
mod daily;
mod entrant;
mod header;
mod maker;
mod medals;
mod opponent_card;
mod opponent_panel;
mod path;
mod squad_panel;
#[cfg(test)]
mod tests;

use egui::{Context, ScrollArea, Ui, UiBuilder, vec2};
use serde_json::{Value, json};

use crate::arena::{Competition, League, Venue};
use crate::battle::{Army, Side};
use crate::formats::arena::starter;
use crate::formats::{Document, Stored};
use crate::gui::kit::command::Command;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::{Edge, centre_panel, panel};
use crate::gui::parts::persistent_writer::PersistentWriter;
use crate::gui::parts::scouting::Scout;
use crate::gui::shell::screen::{OpenDocument, Screen, Standing, Tab};
use crate::gui::shell::{Request, Shell};
use crate::problem::Error;
use crate::words::clipped;
use breeder::Breeder;
use celebration::Celebration;
use daily::Calendar;
use entrant::Entrant;
use maker::LeagueMaker;
use path::MadeLeagues;

pub struct ArenaScreen {
    /// A league that is not open yet, which the player is looking ahead at.
    previewed: Option<Venue>,
    /// The opponent that the player has clicked.
    picked: Option<usize>,
    entrant: Entrant,
    scout: Scout,
    calendar: Calendar,
    made: MadeLeagues,
    maker: LeagueMaker,
    breeder: Breeder,
    celebration: Option<Celebration>,
    writer: PersistentWriter,
}

impl ArenaScreen {
    pub fn new(shell: &mut Shell) -> Self {
        Self {
            previewed: None,
            picked: None,
            entrant: Entrant::default(),
            scout: Scout::default(),
            calendar: Calendar::new(shell),
            made: MadeLeagues::default(),
            maker: LeagueMaker::default(),
            breeder: Breeder::default(),
            celebration: None,
            writer: PersistentWriter::default(),
        }
    }

    fn shown_venue(&self, shell: &Shell) -> Venue {
        self.previewed.unwrap_or(shell.career.current_venue())
    }

    fn go_to(&mut self, venue: Venue, shell: &mut Shell) {
        shell.career.enter(venue);
        self.previewed = shell.career.gate(venue).map(|_| venue);
        self.picked = None;
    }

    fn go_to_made(&mut self, league: &League, shell: &mut Shell) {
        let faults = Error::unless_clean(league.faults()).map_err(|error| error.within(&league.name));
        if shell.report(faults).is_some() {
            let venue = self.made.add(league, shell);
            self.go_to(venue, shell);
        }
    }

    /// The one that the player has picked, or else the one that stands in their way.
    fn opponent(&self, competition: &Competition) -> usize {
        let hardest = self.entrant.outing().and_then(|outing| outing.result.score.hardest());
        let opponent = self.picked.or(hardest).or(competition.first_unbeaten()).unwrap_or(0);
        opponent.min(competition.league.opponents.len().saturating_sub(1))
    }

    fn league_page(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let venue = self.shown_venue(shell);
        let competition = shell.career.at(venue).clone();
        self.header(ui, venue, &competition, shell);
        if competition.league.opponents.is_empty() {
            return;
        }
        let room = ui.available_rect_before_wrap();
        let lower_height = (room.height() * 0.46).clamp(236.0, 330.0);
        let (upper, lower) = room.split_top_bottom_at_y(room.bottom() - lower_height);
        ui.scope_builder(UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - theme::GAP)), |ui| {
            let height = ui.available_height();
            let area = ScrollArea::vertical().id_salt(&competition.league.name).auto_shrink(false);
            area.show(ui, |ui| self.opponent_cards(ui, venue, &competition, height));
        });

        let side_width = (lower.width() * 0.29).max(226.0);
        let (squad, rest) = lower.split_left_right_at_x(lower.left() + side_width);
        let (opponent, rewards) = rest.split_left_right_at_x(rest.right() - side_width);
        squad_panel::boxed(ui, squad, |ui| self.squad_panel(ui, &competition, shell));
        let opponent = opponent.shrink2(vec2(theme::GAP, 0.0));
        squad_panel::boxed(ui, opponent, |ui| self.opponent_panel(ui, &competition, shell));
        squad_panel::boxed(ui, rewards, |ui| match venue {
            Venue::Ladder => medals::ladder_record(ui, &competition, shell),
            _ => medals::medals(ui, &competition, shell),
        });
    }
}

/// Opens a battle of `player` against one opponent in the Workshop: a lost one, if `seed` gives it.
fn take_to_workshop(competition: &Competition, player: &Army, opponent: usize, seed: Option<u64>, shell: &mut Shell) {
    let seed = seed.unwrap_or(competition.league.seed);
    shell.request(Request::Watch(competition.field.battle(player, opponent, Side::Blue, seed)));
}

/// The squad that a player starts from, or a lone captain under a rulebook that it does not fit.
fn new_squad(league: &League) -> Army {
    let starter = starter();
    if starter.own_rulebook().plays_like(league.rules()) {
        Army::new(starter)
    } else {
        Army::new(crate::program::Program::blank(league.rules()).bringing(&league.rulebook))
    }
}

impl Screen for ArenaScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.calendar.follow(shell);
        self.made.follow(shell);
        self.entrant.follow(ui.ctx(), self.previewed.is_none(), shell);
        let width = (ui.available_width() * 0.19).clamp(232.0, 276.0);
        panel(ui, Edge::Left, "arena path", width, width..=width, |ui| self.path(ui, shell));
        centre_panel(ui, |ui| self.league_page(ui, shell));
        if let Some(league) = self.maker.show(ui.ctx(), shell) {
            self.go_to_made(&league, shell);
        }
        self.celebrate(ui.ctx(), shell);
    }

    fn tick(&mut self, ctx: &Context, shell: &mut Shell) {
        self.breeder.follow(ctx, shell);
        if !shell.career.unsaved.is_empty() {
            self.writer.attempt(ctx, shell, |shell| shell.home.keep_career(&mut shell.career));
        }
    }

    fn can(&self, command: Command) -> bool {
        matches!(command, Command::NextMatch | Command::DailyField | Command::MakeLeague)
    }

    fn run(&mut self, command: Command, _ctx: &Context, shell: &mut Shell) {
        shell.request(Request::Show(Tab::Arena));
        match command {
            Command::DailyField => self.go_to(Venue::Daily(self.calendar.today()), shell),
            Command::MakeLeague => self.maker.open(shell),
            _ => self.play_next(shell),
        }
    }

    fn shows_workshop_program(&self) -> bool {
        true
    }

    fn place(&self) -> Value {
        match self.entrant.venue {
            Some(Venue::League(index)) => json!({"league": index + 1}),
            Some(Venue::Daily(day)) => json!({"daily": day.to_string()}),
            Some(Venue::Made(checksum)) => json!({"made": checksum}),
            Some(Venue::Ladder) | None => Value::Null,
        }
    }

    fn return_to(&mut self, place: &Value, shell: &mut Shell) {
        self.made.follow(shell);
        let league = shell.career.leagues().zip(1..).find(|&(_, number)| place["league"] == number);
        let today = self.calendar.today();
        let venue = match place["made"].as_u64() {
            Some(checksum) => u32::try_from(checksum).ok().map(Venue::Made),
            None if place["daily"] == today.to_string() => Some(Venue::Daily(today)),
            None => league.map(|(venue, _)| venue),
        };
        if let Some(venue) = venue {
            shell.career.enter(venue);
            self.entrant.venue = Some(shell.career.current_venue());
        }
    }

    fn standing(&self, shell: &Shell) -> Option<Standing> {
        let career = &shell.career;
        let competition = career.at(career.frontier());
        let league = &competition.league;
        let leagues = || career.leagues().map(|venue| career.at(venue));
        let opponent = competition.first_unbeaten().map(|opponent| &league.opponents[opponent]);
        let beaten = competition.beaten();
        let detail = match opponent {
            _ if career.frontier() == Venue::Ladder => format!("{}.", league.name),
            Some(_) => format!("{}: {beaten} of {} beaten.", league.name, league.opponents.len()),
            None => format!("{}: now beat them all with one program.", league.name),
        };
        Some(Standing {
            next: clipped(opponent.map_or(&league.name, |opponent| opponent.name()), 40),
            detail,
            done: leagues().map(Competition::beaten).sum(),
            total: leagues().map(|competition| competition.league.opponents.len()).sum(),
            opponent: opponent.map(|opponent| opponent.army.program.clone()),
        })
    }

    fn play_next(&mut self, shell: &mut Shell) {
        self.go_to(shell.career.frontier(), shell);
    }

    fn open(&mut self, opened: OpenDocument, shell: &mut Shell) {
        if let Document::League(league) = &opened.document {
            self.go_to_made(league, shell);
        }
    }
}
