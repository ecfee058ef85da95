//! The daily field, which everybody gets from the date alone.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{League, LeagueResult};
use crate::chance::Dice;
use crate::problem::{Error, Result};
use crate::words::quoted;

const SECONDS_A_DAY: u64 = 24 * 60 * 60;
/// 9999-12-31, the last date that has four digits.
const LAST_DAY: u64 = 2_932_896;

/// A date in UTC, so that it is the same everywhere. It counts from 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(u64);

impl Day {
    pub fn of(time: SystemTime) -> Self {
        let seconds = time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Self((seconds / SECONDS_A_DAY).min(LAST_DAY))
    }

    pub fn parse(text: &str) -> Result<Self> {
        match humantime::parse_rfc3339(&format!("{}T00:00:00Z", text.trim())) {
            Ok(midnight) => Ok(Self::of(midnight)),
            Err(_) => Err(Error::new(format!("{} is not a date from 1970 on, written as 2027-01-31", quoted(text)))),
        }
    }

    pub fn before(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    /// `Thu`
    pub fn weekday(self) -> &'static str {
        ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"][(self.0 % 7) as usize]
    }

    /// One opponent from each of `leagues`, within limits that lie between the second league's and the last's.
    /// Shared results rest on the order of these draws, so it never changes.
    pub fn league(self, leagues: &[League]) -> League {
        let mut dice = Dice::new(self.0);
        let mut opponents = Vec::new();
        for league in leagues {
            opponents.push(league.opponents[dice.index(league.opponents.len())].clone());
        }
        let tightest = &leagues[1];
        let widest = &leagues[leagues.len() - 1];
        let budget = dice.between(tightest.budget.into(), widest.budget.into()) as u32;
        let tile_allowance = dice.between(tightest.tile_allowance.into(), widest.tile_allowance.into()) as u32;
        let league = League::new(format!("Daily field {self}"), opponents, widest.rulebook.clone());
        League {
            description: "One opponent from each league, under the day's own limits. Everybody meets the same.".into(),
            seed: dice.below(1_000_000),
            ..league.limited_to(budget, tile_allowance)
        }
    }

    /// A line to paste into a chat. A filled square is a beaten opponent.
    pub fn result_line(self, result: &LeagueResult) -> String {
        let records = &result.score.opponents;
        let squares: String = records.iter().map(|record| if record.is_winning() { '■' } else { '□' }).collect();
        format!("compgrid daily {self} {squares} {}/{} · {}", result.score.beaten(), records.len(), result.figures)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(self.0 * SECONDS_A_DAY);
        let timestamp = humantime::format_rfc3339(midnight).to_string();
        formatter.write_str(&timestamp[.."2027-01-31".len()])
    }
}
