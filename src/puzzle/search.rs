//! Tries every straight line of timed tiles, shortest first, on several scenarios at once.
//!
//! A line may differ from round to round, which a command without Ifs cannot. So where no line
//! exists, no such command does, and none that only asks what round or beat it is.

use std::collections::{HashSet, VecDeque};

use super::trial::{Advance, Position, Ruling, TileSource, Trial};
use crate::battle::{Matchup, Nobody, Pricer, Side, Timed};
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::{Order, Rotation, TileKind, Who};
use crate::rulebook::{Kind, Phase};
use crate::words::Keyword;

#[derive(Debug, PartialEq)]
pub enum SearchResult {
    /// The tiles of each round.
    Line(Vec<Vec<TileKind>>),
    Nothing,
    GaveUp,
}

/// Where a line has led.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SearchNode {
    /// One for each scenario; `None` once it is solved.
    pub positions: Vec<Option<Position>>,
    /// After a formation or a turn, only more of those may follow.
    pub ending: bool,
}

/// An index into the tiles, or `None` to play no more tiles in this round.
type Move = Option<usize>;

pub struct Search<'a> {
    trials: &'a [Trial],
    pricer: &'a mut Pricer,
    tiles: Vec<(TileKind, Timed)>,
    /// Kept between runs: once a run has found nothing, all of these lead nowhere.
    seen: HashSet<SearchNode>,
    /// How many more beats it may play.
    effort: u64,
    progress: &'a Progress,
}

impl<'a> Search<'a> {
    /// All the trials have one Blue program and one rulebook.
    pub fn new(trials: &'a [Trial], pricer: &'a mut Pricer, effort: u64, progress: &'a Progress) -> Self {
        let tiles = trials.first().map(|trial| timed_tiles(&trial.matchup)).unwrap_or_default();
        Self { trials, pricer, tiles, seen: HashSet::new(), effort, progress }
    }

    pub fn run(&mut self) -> Result<SearchResult> {
        let positions = self.trials.iter().map(|trial| Some(trial.opening(self.pricer))).collect();
        self.run_from(SearchNode { positions, ending: false })
    }

    pub fn run_from(&mut self, start: SearchNode) -> Result<SearchResult> {
        let mut trail: Vec<(Option<usize>, Move)> = Vec::new();
        let mut waiting = VecDeque::from([(start, None)]);
        while let Some((node, parent)) = waiting.pop_front() {
            self.progress.check()?;
            for choice in (0..self.tiles.len()).map(Some).chain([None]) {
                if self.effort == 0 {
                    return Ok(SearchResult::GaveUp);
                }
                let Some(next) = self.follow(&node, choice)? else { continue };
                if next.positions.iter().all(Option::is_none) {
                    let moves = std::iter::successors(Some((parent, choice)), |&(parent, _)| Some(trail[parent?]));
                    return Ok(SearchResult::Line(self.line(moves.map(|(_, choice)| choice).collect())));
                }
                if !self.seen.contains(&next) {
                    self.seen.insert(next.clone());
                    waiting.push_back((next, Some(trail.len())));
                    trail.push((parent, choice));
                }
            }
        }
        Ok(SearchResult::Nothing)
    }

    /// `None` if the move is not allowed here, or loses a scenario.
    fn follow(&mut self, node: &SearchNode, choice: Move) -> Result<Option<SearchNode>> {
        let tile = choice.map(|index| &self.tiles[index].1);
        let ending = matches!(tile, Some(Timed::Formation(_) | Timed::Turn(_)));
        if node.ending && tile.is_some() && !ending {
            return Ok(None);
        }
        let mut positions = Vec::new();
        for (trial, &position) in self.trials.iter().zip(&node.positions) {
            let Some(mut at) = position else {
                positions.push(None);
                continue;
            };
            if tile.is_some() && !trial.matchup.has_beat(&at.state) {
                return Ok(None);
            }
            let advance = loop {
                self.effort = self.effort.saturating_sub(1);
                match trial.advance(&mut at, TileSource::Given(tile), self.pricer, &mut Nobody)? {
                    Advance::Beat { .. } if tile.is_none() => {}
                    advance => break advance,
                }
            };
            positions.push(match advance {
                Advance::Over(Ruling::Solved) => None,
                Advance::Over(_) => return Ok(None),
                _ => Some(without_history(at, trial, advance)),
            });
        }
        Ok(Some(SearchNode { positions, ending }))
    }

    fn line(&self, last_move_first: Vec<Move>) -> Vec<Vec<TileKind>> {
        let tiles = |round: &[Move]| round.iter().rev().flatten().map(|&index| self.tiles[index].0.clone()).collect();
        last_move_first.rsplit(Option::is_none).map(tiles).collect()
    }
}

/// Forgets what can no longer matter, so that positions that play alike are equal.
fn without_history(mut at: Position, trial: &Trial, advance: Advance) -> Position {
    at.state.queues[Side::Blue] = Default::default();
    let has_a_cap = trial.matchup.battle().rules().beats.is_some();
    if advance == (Advance::Beat { red_played: false }) && !has_a_cap {
        at.state.beat = 0;
    }
    if trial.beat_limit.is_none() {
        at.beats = 0;
    }
    at
}

/// Every timed tile that Blue could play, without those that are another spelling of an earlier one.
pub fn timed_tiles(matchup: &Matchup) -> Vec<(TileKind, Timed)> {
    let program = matchup.battle().program(Side::Blue);
    let rulebook = matchup.battle().rules();
    let units = || program.units.iter().filter_map(|unit| Some((unit, rulebook.kind(&unit.kind)?)));
    let alone = units().flat_map(|(unit, kind)| orders(Who::Unit(unit.name.clone()), kind));
    let groups = units()
        .flat_map(|(unit, kind)| [Who::Next, Who::All].map(|who| orders(who(unit.kind.clone()), kind)))
        .flatten();
    let phases = Phase::ALL.iter().map(|&phase| TileKind::Act(Order::to(Who::Phase(phase))));
    let formations = program.formations.iter().map(|formation| TileKind::Formation(Some(formation.letter.to_string())));
    let turns = Rotation::ALL.iter().map(|&way| TileKind::Turn(Some(way)));
    let mut known = HashSet::new();
    std::iter::once(TileKind::Pass)
        .chain(alone.chain(groups).chain(phases).chain(formations).chain(turns))
        .filter_map(|tile| matchup.timed(Side::Blue, &tile, None).map(|timed| (tile, timed)))
        .filter(|&(_, timed)| known.insert(timed))
        .collect()
}

fn orders(who: Who, kind: &Kind) -> impl Iterator<Item = TileKind> {
    let aimed = kind.actions.iter().flat_map(|action| action.does.ways().iter().map(move |&toward| (action, toward)));
    aimed.map(move |(action, toward)| {
        TileKind::Act(Order { action: Some(action.name.clone()), toward: Some(toward), ..Order::to(who.clone()) })
    })
}
