//! What each tile did over many battles, for each call that reaches it.

use std::collections::{HashMap, HashSet};

use crate::battle::{Matchup, Outcome, Side, Site};
use crate::odds::{Merge, Study, TileCounts};
use crate::program::TileId;
use crate::words::{Keyword, grouped};

pub struct Statistics {
    pub battles: u64,
    /// They are against a whole league, and not the battle on the board.
    pub is_league: bool,
    rounds: u64,
    sites: HashMap<TileId, Vec<SiteCounts>>,
}

struct SiteCounts {
    /// Those that lead to it, outermost first.
    calls: Vec<TileId>,
    caller: Option<Site>,
    own: TileCounts,
    beats: TileCounts,
}

#[derive(Default)]
pub struct TileFigures {
    pub own: TileCounts,
    /// Of the beats that it took: a timed tile's own, and for a call all those played inside it.
    pub beats: TileCounts,
    /// The share of rounds whose beats ran out before it.
    pub unreached: f64,
    /// How many calls one play of the tile makes: more than one for a call with each unit of a kind.
    calls_a_play: u64,
}

impl TileFigures {
    pub fn beats_a_play(&self) -> f64 {
        (self.beats.plays * self.calls_a_play) as f64 / self.own.plays.max(1) as f64
    }
}

impl Statistics {
    pub fn of(matchup: &Matchup, side: Side, study: &Study) -> Self {
        let script = matchup.script(side);
        let callers = |site: Site| std::iter::successors(script.frame(site).caller, |&site| script.frame(site).caller);
        let counted = || script.sites().zip(study.sites(side));
        let mut beats = vec![TileCounts::default(); script.sites().len()];
        for (site, counts) in counted() {
            if Outcome::ALL.iter().any(|&outcome| counts.share(outcome) > 0.0) {
                for owner in std::iter::once(site).chain(callers(site)) {
                    beats[usize::from(owner.0)].merge(counts.clone());
                }
            }
        }
        let mut sites: HashMap<TileId, Vec<SiteCounts>> = HashMap::new();
        for ((site, own), beats) in counted().zip(beats) {
            let mut calls: Vec<TileId> = callers(site).map(|caller| script.tile(caller)).collect();
            calls.reverse();
            sites.entry(script.tile(site)).or_default().push(SiteCounts {
                calls,
                caller: script.frame(site).caller,
                own: own.clone(),
                beats,
            });
        }
        Self { battles: study.outcomes.battles, is_league: false, rounds: study.rounds(), sites }
    }

    /// `1,000 league battles`
    pub fn source(&self) -> String {
        format!("{} {}", grouped(self.battles), if self.is_league { "league battles" } else { "battles" })
    }

    /// Summed over the ways to the tile that end with `calls`. `None` if the command has no such way.
    pub fn figures(&self, calls: &[TileId], tile: TileId) -> Option<TileFigures> {
        let mut figures = TileFigures::default();
        let mut ways = 0;
        let mut frames = HashSet::new();
        for site in self.sites.get(&tile)?.iter().filter(|site| site.calls.ends_with(calls)) {
            figures.own.merge(site.own.clone());
            figures.beats.merge(site.beats.clone());
            ways += 1;
            frames.insert(site.caller);
        }
        if ways == 0 {
            return None;
        }
        figures.calls_a_play = ways / frames.len() as u64;
        figures.unreached = figures.own.cut_off as f64 / (self.rounds * ways).max(1) as f64;
        Some(figures)
    }
}
