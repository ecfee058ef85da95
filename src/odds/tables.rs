//! Many matchups at once: one program against a field, two on the same seeds, and a round-robin.

use super::{Batch, Outcomes, Paired, Rate};
use crate::battle::{Army, Battle, Flank, Matchup, Nobody, Side, Winner};
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::words::Keyword;

/// A battle, and how it goes over a batch.
#[derive(Clone, Debug)]
pub struct Pairing {
    pub battle: Battle,
    pub outcomes: Outcomes,
}

impl Battle {
    pub fn with_army(&self, side: Side, army: &Army) -> Self {
        let mut battle = self.clone();
        battle.armies[side] = army.clone();
        battle
    }
}

/// All are checked before any is played.
fn play_all(battles: Vec<Battle>, batch: Batch, progress: &Progress) -> Result<Vec<Pairing>> {
    battles.iter().try_for_each(|battle| Error::unless_clean(battle.problems()))?;
    progress.expect(batch.battles.saturating_mul(battles.len() as u64));
    battles
        .into_iter()
        .map(|battle| Ok(Pairing { outcomes: Outcomes::count(&Matchup::new(&battle)?, batch, progress)?, battle }))
        .collect()
}

/// Blue against each opponent: a row for each, with a pairing for each flank.
pub fn gauntlet(battle: &Battle, opponents: &[Army], batch: Batch, progress: &Progress) -> Result<Vec<Vec<Pairing>>> {
    let battles = opponents
        .iter()
        .flat_map(|red| Flank::ALL.iter().map(move |&from| Battle { from, ..battle.with_army(Side::Red, red) }));
    Ok(play_all(battles.collect(), batch, progress)?.chunks(Flank::ALL.len()).map(<[Pairing]>::to_vec).collect())
}

/// Two battles on the same seeds, by whether Blue wins.
#[derive(Clone, Debug, Default)]
pub struct Comparison {
    pub outcomes: [Outcomes; 2],
    pub change: Paired,
}

impl super::Merge for Comparison {
    fn merge(&mut self, other: Self) {
        self.outcomes.merge(other.outcomes);
        self.change.merge(other.change);
    }
}

impl Comparison {
    /// Both must be under one rulebook.
    pub fn of([first, second]: [&Matchup; 2], batch: Batch, progress: &Progress) -> Result<Self> {
        batch.run(
            progress,
            || first.pricer(),
            |pricer, index, comparison: &mut Self| {
                let verdicts = [
                    first.play(batch.seed(index), pricer, &mut Nobody)?.0,
                    second.play(batch.seed(index), pricer, &mut Nobody)?.0,
                ];
                comparison
                    .outcomes
                    .iter_mut()
                    .zip(verdicts)
                    .for_each(|(outcomes, verdict)| outcomes.note(index, verdict));
                comparison.change.note(index, verdicts[0].winner == Winner::Blue, verdicts[1].winner == Winner::Blue);
                Ok(())
            },
        )
    }
}

/// Every entrant attacks every other.
#[derive(Clone, Debug)]
pub struct Tournament {
    pub entrants: Vec<Army>,
    /// The attacker's and the defender's index, with their pairing.
    pub pairings: Vec<([usize; 2], Pairing)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub entrant: usize,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Standing {
    pub fn rate(&self) -> Rate {
        Rate { hits: self.wins, tries: self.wins + self.draws + self.losses }
    }
}

impl Tournament {
    /// `terms` gives the rulebook, the flank, the rounds and the rolls. A squad over the budget is refused.
    pub fn play(entrants: Vec<Army>, terms: &Battle, batch: Batch, progress: &Progress) -> Result<Self> {
        for army in &entrants {
            if let Some(excess) = army.program.over_budget(terms.rules()) {
                return Err(Error::new(format!("{} cannot enter a tournament: {excess}", army.name())));
            }
        }
        let pairs: Vec<[usize; 2]> = (0..entrants.len())
            .flat_map(|blue| (0..entrants.len()).map(move |red| [blue, red]))
            .filter(|[blue, red]| blue != red)
            .collect();
        let battles = pairs
            .iter()
            .map(|pair| Battle { armies: pair.map(|entrant| entrants[entrant].clone()), ..terms.clone() })
            .collect();
        Ok(Self { pairings: pairs.into_iter().zip(play_all(battles, batch, progress)?).collect(), entrants })
    }

    /// Best first: a win counts 2 and a draw 1.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<Standing> =
            (0..self.entrants.len()).map(|entrant| Standing { entrant, ..Standing::default() }).collect();
        for (pair, Pairing { outcomes, .. }) in &self.pairings {
            for side in Side::BOTH {
                let own = &mut standings[pair[side]];
                own.wins += outcomes.won_by(side.into()).battles;
                own.draws += outcomes.won_by(Winner::Draw).battles;
                own.losses += outcomes.won_by(side.other().into()).battles;
            }
        }
        standings.sort_by_key(|standing| std::cmp::Reverse(2 * standing.wins + standing.draws));
        standings
    }
}
