//! The three things that a winning program is measured by, and the medals that they earn.

use std::cmp::Ordering;

use crate::words::{counted, keywords};

keywords! {
    pub enum Measure { Score = "score", Tiles = "tiles", Cost = "cost" }
}

keywords! {
    /// Every win earns bronze in each measure.
    pub enum Medal { Bronze = "bronze", Silver = "silver", Gold = "gold" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    /// The score over the whole league, in tenths of a percent, rounded down.
    pub per_mille: u32,
    pub tiles: u32,
    pub cost: u32,
}

/// The worst figures that still earn each medal, in the unit that [`Figures`] has for the measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MedalMarks {
    pub silver: u32,
    pub gold: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MedalTargets {
    pub score: MedalMarks,
    pub tiles: MedalMarks,
    pub cost: MedalMarks,
}

impl Measure {
    /// `Greater` if `one` is the better figure.
    pub fn compare(self, one: u32, other: u32) -> Ordering {
        match self {
            Self::Score => one.cmp(&other),
            Self::Tiles | Self::Cost => other.cmp(&one),
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Score => "High score",
            Self::Tiles => "Few tiles",
            Self::Cost => "Cheap squad",
        }
    }

    /// A figure as players read it, such as `71.5%`, `6 tiles` or `cost 12`.
    pub fn shown(self, figure: u32) -> String {
        match self {
            Self::Score => format!("{}%", f64::from(figure) / 10.0),
            Self::Tiles => counted(figure, "tile"),
            Self::Cost => format!("cost {figure}"),
        }
    }
}

impl Figures {
    pub fn of(self, measure: Measure) -> u32 {
        match measure {
            Measure::Score => self.per_mille,
            Measure::Tiles => self.tiles,
            Measure::Cost => self.cost,
        }
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let score = Measure::Score.shown(self.per_mille);
        let tiles = Measure::Tiles.shown(self.tiles);
        let cost = Measure::Cost.shown(self.cost);
        write!(formatter, "{score} · {tiles} · {cost}")
    }
}

impl MedalTargets {
    /// For a league that sets none of its own.
    pub fn for_limits(budget: u32, tile_allowance: u32) -> Self {
        Self {
            score: MedalMarks { silver: 700, gold: 850 },
            tiles: MedalMarks { silver: tile_allowance / 2, gold: tile_allowance / 4 },
            cost: MedalMarks { silver: budget - budget / 4, gold: budget / 2 },
        }
    }

    pub fn of(self, measure: Measure) -> MedalMarks {
        match measure {
            Measure::Score => self.score,
            Measure::Tiles => self.tiles,
            Measure::Cost => self.cost,
        }
    }

    /// What a winning program with this figure earns.
    pub fn medal(self, measure: Measure, figure: u32) -> Medal {
        let marks = self.of(measure);
        if measure.compare(figure, marks.gold).is_ge() {
            Medal::Gold
        } else if measure.compare(figure, marks.silver).is_ge() {
            Medal::Silver
        } else {
            Medal::Bronze
        }
    }

    /// The medal that comes after `held`, and the figure that it takes.
    pub fn next_after(self, measure: Measure, held: Medal) -> Option<(Medal, u32)> {
        match held {
            Medal::Bronze => Some((Medal::Silver, self.of(measure).silver)),
            Medal::Silver => Some((Medal::Gold, self.of(measure).gold)),
            Medal::Gold => None,
        }
    }
}
