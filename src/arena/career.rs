//! Everything that a player has done in the arena, and the league that they are working on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::{Day, EndlessLadder, Gains, League, LeagueProgress, LeagueResult, Measure, Opponent};
use crate::battle::Army;
use crate::odds::Field;
use crate::program::Program;

/// One place to compete in, with a progress of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Venue {
    /// A built-in league, counted from 0.
    League(usize),
    Ladder,
    Daily(Day),
    /// A league that a player has made, by its [`League::checksum`].
    Made(u32),
}

#[derive(Clone, Debug)]
pub struct Competition {
    pub league: Arc<League>,
    /// The league's own. It is a new allocation only when the league changes.
    pub field: Arc<Field>,
    pub progress: LeagueProgress,
}

#[derive(Clone, Debug)]
pub struct Career {
    /// The built-in leagues, the ladder, and whichever others have been looked at.
    competitions: BTreeMap<Venue, Competition>,
    league_count: usize,
    ladder: EndlessLadder,
    current: Venue,
    /// Those whose progress the disk does not have yet.
    pub unsaved: BTreeSet<Venue>,
    /// The latest first win, until it has been celebrated.
    pub triumph: Option<Triumph>,
}

#[derive(Clone, Debug)]
pub struct Triumph {
    pub venue: Venue,
    /// As it was when it was won.
    pub league: Arc<League>,
    pub result: LeagueResult,
}

impl Competition {
    pub fn new(league: League, progress: LeagueProgress) -> Self {
        Self { field: Arc::new(league.field()), league: Arc::new(league), progress }
    }

    pub fn is_beaten(&self, opponent: usize) -> bool {
        self.progress.beaten.contains(&opponent)
    }

    pub fn beaten(&self) -> usize {
        self.progress.beaten.range(..self.league.opponents.len()).count()
    }

    pub fn first_unbeaten(&self) -> Option<usize> {
        (0..self.league.opponents.len()).find(|&opponent| !self.is_beaten(opponent))
    }

    pub fn place_of(&self, program: &Program) -> Option<usize> {
        self.league.opponents.iter().position(|opponent| *opponent.army.program == *program)
    }
}

impl Career {
    /// With nothing won yet. `leagues` go from the easiest to the hardest, and there is at least one.
    pub fn new(leagues: &[League]) -> Self {
        let fresh = |league: &League| Competition::new(league.clone(), LeagueProgress::default());
        let mut career = Self {
            competitions: (0..).map(Venue::League).zip(leagues.iter().map(fresh)).collect(),
            league_count: leagues.len(),
            ladder: EndlessLadder::default(),
            current: Venue::League(0),
            unsaved: BTreeSet::new(),
            triumph: None,
        };
        career.rebuild_ladder();
        career
    }

    /// The built-in leagues, in order.
    pub fn leagues(&self) -> impl Iterator<Item = Venue> + use<> {
        (0..self.league_count).map(Venue::League)
    }

    /// Panics for a daily field or a made league that has not been added.
    pub fn at(&self, venue: Venue) -> &Competition {
        &self.competitions[&venue]
    }

    pub fn has(&self, venue: Venue) -> bool {
        self.competitions.contains_key(&venue)
    }

    pub fn add(&mut self, venue: Venue, league: League) {
        self.competitions.entry(venue).or_insert_with(|| Competition::new(league, LeagueProgress::default()));
    }

    /// A made league may have been changed in a way that keeps its checksum.
    pub fn update(&mut self, venue: Venue, league: &League) {
        if *self.at(venue).league != *league {
            let progress = self.at(venue).progress.clone();
            self.competitions.insert(venue, Competition::new(league.clone(), progress));
        }
    }

    pub fn daily_league(&self, day: Day) -> League {
        let leagues: Vec<League> = self.leagues().map(|venue| League::clone(&self.at(venue).league)).collect();
        day.league(&leagues)
    }

    pub fn ladder(&self) -> &EndlessLadder {
        &self.ladder
    }

    pub fn current_venue(&self) -> Venue {
        self.current
    }

    pub fn current(&self) -> &Competition {
        self.at(self.current)
    }

    /// Does nothing for a venue that is not open yet.
    pub fn enter(&mut self, venue: Venue) {
        if self.has(venue) && self.gate(venue).is_none() {
            self.current = venue;
        }
    }

    /// The league that has to be won before `venue` opens, while it is not.
    pub fn gate(&self, venue: Venue) -> Option<&League> {
        let before = match venue {
            Venue::League(number) => number.checked_sub(1)?,
            Venue::Ladder => self.league_count - 1,
            Venue::Daily(_) | Venue::Made(_) => return None,
        };
        let before = self.at(Venue::League(before));
        // A lost file of progress does not close a league that has been won.
        let is_open = before.progress.is_won() || self.at(venue).progress.is_won();
        (!is_open).then_some(&*before.league)
    }

    /// The first league that is not won, or else the ladder.
    pub fn frontier(&self) -> Venue {
        self.leagues().find(|&venue| !self.at(venue).progress.is_won()).unwrap_or(Venue::Ladder)
    }

    /// What winning `venue` opens.
    pub fn after(&self, venue: Venue) -> Option<Venue> {
        match venue {
            Venue::League(number) if number + 1 < self.league_count => Some(Venue::League(number + 1)),
            Venue::League(_) => Some(Venue::Ladder),
            _ => None,
        }
    }

    /// Whether it is the program of one of the game's own opponents that has never been beaten.
    pub fn is_secret(&self, program: &Program) -> bool {
        let mut is_an_opponent = false;
        for (venue, competition) in &self.competitions {
            match competition.place_of(program) {
                Some(place) if competition.is_beaten(place) => return false,
                Some(_) => is_an_opponent |= !matches!(venue, Venue::Made(_)),
                None => {}
            }
        }
        is_an_opponent
    }

    /// In a built-in league or on the ladder.
    pub fn is_an_opponent(&self, program: &Program) -> bool {
        self.leagues().chain([Venue::Ladder]).any(|venue| self.at(venue).place_of(program).is_some())
    }

    /// Takes the result of a program that the current league admits. On the ladder, each rung is a first win.
    pub fn note(&mut self, result: &LeagueResult) -> Gains {
        let venue = self.current;
        let mut gains = self.progress_mut(venue).note(result);
        if venue == Venue::Ladder {
            // The ladder has no medals, and keeps its own champion.
            self.progress_mut(venue).best.clear();
            gains.bettered.clear();
            gains.is_first_win = self.ladder.note(result);
        }
        if gains != Gains::default() {
            self.unsaved.insert(venue);
        }
        if gains.is_first_win {
            self.triumph = Some(Triumph { venue, league: Arc::clone(&self.current().league), result: result.clone() });
        }
        gains
    }

    /// Whether the program that the player works on in the current league has any of the coach's edits.
    pub fn set_coached(&mut self, is_coached: bool) {
        if std::mem::replace(&mut self.progress_mut(self.current).coached, is_coached) != is_coached {
            self.unsaved.insert(self.current);
        }
    }

    /// The program that the ladder's next challenger has to beat, if one is due.
    pub fn unchallenged_champion(&self) -> Option<&Army> {
        if !self.ladder.needs_a_challenger() {
            return None;
        }
        let last = &self.at(Venue::League(self.league_count - 1)).progress;
        self.ladder.champion.as_ref().or_else(|| Some(&last.best.get(&Measure::Score)?.army))
    }

    pub fn add_challenger(&mut self, challenger: Opponent) {
        self.ladder.challengers.push(challenger);
        self.unsaved.insert(Venue::Ladder);
        self.rebuild_ladder();
    }

    /// Takes in what is on the disk, which another window may have added to.
    pub fn merge(&mut self, venue: Venue, stored: &LeagueProgress) {
        self.progress_mut(venue).merge(stored);
    }

    /// As `merge`, for a venue that has not been played in this run.
    pub fn restore(&mut self, venue: Venue, stored: LeagueProgress) {
        *self.progress_mut(venue) = stored;
    }

    pub fn merge_ladder(&mut self, stored: &EndlessLadder) {
        if self.ladder.merge(stored) {
            self.rebuild_ladder();
        }
    }

    fn rebuild_ladder(&mut self) {
        let league = self.ladder.league(&self.at(Venue::League(self.league_count - 1)).league);
        let progress = LeagueProgress { beaten: (0..self.ladder.rungs_climbed).collect(), ..LeagueProgress::default() };
        self.competitions.insert(Venue::Ladder, Competition::new(league, progress));
    }

    fn progress_mut(&mut self, venue: Venue) -> &mut LeagueProgress {
        &mut self.competitions.get_mut(&venue).expect("a venue is added before it is played").progress
    }
}
