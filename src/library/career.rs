//! Where the arena's progress is kept: a file for each venue.

use std::path::PathBuf;

use super::files;
use super::home::Home;
use super::progress::{load_if_there, load_or_set_aside};
use crate::arena::{Career, Day, League, LeagueProgress, Venue};
use crate::library;
use crate::problem::{Error, Result};

const FOLDER: &str = "arena";

impl Home {
    fn venue_path(&self, venue: Venue) -> PathBuf {
        let stem = match venue {
            Venue::League(index) => format!("league-{}", index + 1),
            Venue::Ladder => "ladder".to_owned(),
            Venue::Daily(day) => format!("daily-{day}"),
            Venue::Made(checksum) => format!("made-{checksum:08x}"),
        };
        self.path(FOLDER).join(format!("{stem}.json"))
    }

    /// At its frontier. A file that cannot be read is set aside, costs no other, and gives one of the errors.
    pub fn career(&self, leagues: &[League]) -> (Career, Vec<Error>) {
        let mut career = Career::new(leagues);
        let mut errors = Vec::new();
        for venue in career.leagues() {
            errors.extend(self.restore(&mut career, venue).err());
        }
        match load_or_set_aside(&self.venue_path(Venue::Ladder)) {
            Ok(ladder) => career.merge_ladder(&ladder),
            Err(error) => errors.push(error),
        }
        career.enter(career.frontier());
        (career, errors)
    }

    /// Adds a daily field or a made league with its progress. It is added even if that cannot be read.
    pub fn add_venue(&self, career: &mut Career, venue: Venue, league: impl FnOnce(&Career) -> League) -> Result<()> {
        if career.has(venue) {
            return Ok(());
        }
        career.add(venue, league(career));
        self.restore(career, venue)
    }

    fn restore(&self, career: &mut Career, venue: Venue) -> Result<()> {
        career.restore(venue, load_or_set_aside(&self.venue_path(venue))?);
        Ok(())
    }

    /// Nothing, where the file is missing or damaged.
    pub fn daily_progress(&self, day: Day) -> LeagueProgress {
        load_if_there(&self.venue_path(Venue::Daily(day))).unwrap_or_default()
    }

    /// Writes what is unsaved, after taking in what another window has saved. What fails stays unsaved.
    pub fn keep_career(&self, career: &mut Career) -> Result<()> {
        files::make_folder(&self.path(FOLDER))?;
        let mut outcome = Ok(());
        for venue in career.unsaved.clone() {
            match self.keep_venue(career, venue) {
                Ok(()) => _ = career.unsaved.remove(&venue),
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    fn keep_venue(&self, career: &mut Career, venue: Venue) -> Result<()> {
        let path = self.venue_path(venue);
        if venue == Venue::Ladder {
            career.merge_ladder(&load_or_set_aside(&path)?);
            library::save(career.ladder(), &path)
        } else {
            career.merge(venue, &load_or_set_aside(&path)?);
            library::save(&career.at(venue).progress, &path)
        }
    }
}
