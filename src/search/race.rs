//! Compares a candidate with the best design so far on the same seeds, and stops as soon as it is clearly worse.

use super::{Design, Search};
use crate::battle::{Army, Battle, Matchup, Nobody, Pricer, Side, State, Winner};
use crate::problem::{Error, Result};
use crate::program::{Program, walk};

/// How many battles have been played at the end of each heat.
const HEATS: [usize; 5] = [16, 48, 128, 288, 512];
/// By how many standard errors a candidate may trail at the end of each heat but the last.
const MERCY: [f64; 4] = [0.9, 0.5, 0.1, -0.4];
/// What the margin in health counts beside the result. It shows the way where no change yet wins a battle.
const WEIGHT_OF_HEALTH: f64 = 0.15;
/// What a tile must be worth, in wins for each battle.
const PRICE_OF_A_TILE: f64 = 0.000_2;

pub(super) struct Race<'a> {
    search: &'a Search<'a>,
    pricer: Pricer,
    first_seed: u64,
    /// How the best design did in each battle.
    pace: Vec<f64>,
    tiles_of_best: usize,
}

fn tile_count(program: &Program) -> usize {
    program.routines.iter().map(|routine| walk(&routine.tiles).count()).sum()
}

impl<'a> Race<'a> {
    pub fn new(search: &'a Search<'a>) -> Result<Self> {
        if search.opponents.is_empty() {
            return Err(Error::new("there are no opponents to search against"));
        }
        let pricer = Pricer::new(&search.rulebook.rulebook)?;
        Ok(Self { search, pricer, first_seed: 0, pace: Vec::new(), tiles_of_best: 0 })
    }

    pub fn set_pace(&mut self, best: &Design, first_seed: u64) -> Result<()> {
        let program = best.program("Best", self.search.rulebook);
        self.first_seed = first_seed;
        self.tiles_of_best = tile_count(&program);
        let matchups = self.matchups(program)?;
        let battles = 0..HEATS[HEATS.len() - 1];
        self.pace = battles.map(|index| self.play(&matchups, index)).collect::<Result<Vec<f64>>>()?;
        Ok(())
    }

    /// If it is, the candidate sets the pace from now on.
    pub fn is_overtaken_by(&mut self, candidate: &Design) -> Result<bool> {
        let program = candidate.program("Candidate", self.search.rulebook);
        let tiles = tile_count(&program);
        if tiles > self.search.most_tiles && tiles >= self.tiles_of_best {
            return Ok(false);
        }
        let handicap = PRICE_OF_A_TILE * (tiles as f64 - self.tiles_of_best as f64);
        let matchups = self.matchups(program)?;
        let mut results: Vec<f64> = Vec::new();
        let mut lead = 0.0;
        let mut squares = 0.0;
        for (heat, &battles) in HEATS.iter().enumerate() {
            for index in results.len()..battles {
                results.push(self.play(&matchups, index)?);
                let gain = results[index] - self.pace[index];
                lead += gain - handicap;
                squares += gain * gain;
            }
            let allowed = MERCY.get(heat).map_or(0.0, |mercy| mercy * f64::sqrt(squares));
            // The first heat is too short to see a rule that seldom fires.
            let may_be_unseen = heat == 0 && squares == 0.0;
            if lead < -allowed && !may_be_unseen {
                return Ok(false);
            }
        }
        self.pace = results;
        self.tiles_of_best = tiles;
        Ok(true)
    }

    /// From the front a colour gives no edge, so the candidate is always Blue.
    fn matchups(&self, program: Program) -> Result<Vec<Matchup>> {
        let own = Army::new(program);
        let against = |opponent: &Army| {
            let battle = Battle::new([own.clone(), opponent.clone()], self.search.rulebook.clone());
            // The checks take longer than the first heat, so they run only to say what is wrong.
            Matchup::compile(&battle).map_or_else(|| Matchup::new(&battle), Ok)
        };
        self.search.opponents.iter().map(against).collect()
    }

    fn play(&mut self, matchups: &[Matchup], index: usize) -> Result<f64> {
        let matchup = &matchups[index % matchups.len()];
        let seed = self.first_seed.wrapping_add(index as u64);
        let (verdict, end) = matchup.play(seed, &mut self.pricer, &mut Nobody)?;
        let result = match verdict.winner {
            Winner::Blue => 1.0,
            Winner::Draw => 0.5,
            Winner::Red => 0.0,
        };
        let margin = share_of_health(matchup, &end, Side::Blue) - share_of_health(matchup, &end, Side::Red);
        Ok(result + WEIGHT_OF_HEALTH * margin)
    }
}

fn share_of_health(matchup: &Matchup, end: &State, side: Side) -> f64 {
    f64::from(end.squads[side].total_health()) / f64::from(matchup.start().squads[side].total_health())
}
