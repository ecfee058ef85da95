//! What one battle shows of the player's play.

use crate::battle::{Event, Matchup, Outcome, Pricer, Side, Site, State, UnitSet, Verdict, Watcher};
use crate::odds::Bout;
use crate::problem::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct BeatInBattle {
    pub round: u16,
    pub beat: u16,
}

/// An order that failed or passed.
pub(super) struct MissedOrder {
    pub site: Site,
    pub outcome: Outcome,
    pub beat: u16,
}

#[derive(Default)]
pub(super) struct RoundLog {
    pub drift: i8,
    /// The health that the player took from the enemy, and the enemy from the player.
    pub dealt: i64,
    pub taken: i64,
    pub beats_used: u16,
    pub missed: Vec<MissedOrder>,
    /// The player's units that were still ready when the round ended.
    pub ready_at_end: UnitSet,
    /// Each side's total when the round ended.
    pub health: [i64; 2],
}

pub(super) struct BattleLog {
    side: Side,
    captain: u8,
    beat: u16,
    pub rounds: Vec<RoundLog>,
    pub successes: i64,
    /// The player's units that tried anything.
    pub acted: UnitSet,
    /// The enemy that killed the player's captain, and when.
    pub captain_killed: Option<(u8, BeatInBattle)>,
}

impl BattleLog {
    pub fn of(bout: &Bout, seed: u64, pricer: &mut Pricer) -> Result<(Verdict, Self)> {
        let mut log = Self {
            side: bout.side,
            captain: bout.matchup.captain(bout.side),
            beat: 1,
            rounds: Vec::new(),
            successes: 0,
            acted: UnitSet::NONE,
            captain_killed: None,
        };
        let (verdict, _) = bout.matchup.play(seed, pricer, &mut log)?;
        Ok((verdict, log))
    }

    pub fn dealt(&self) -> i64 {
        self.rounds.iter().map(|round| round.dealt).sum()
    }

    pub fn taken(&self) -> i64 {
        self.rounds.iter().map(|round| round.taken).sum()
    }

    /// The thousandths of its starting health that `side` has after `round`, which may be 0 or past the battle's end.
    pub fn health_after(&self, round: usize, side: Side, matchup: &Matchup) -> u64 {
        let start = i64::from(matchup.start().squads[side].total_health());
        let played = &self.rounds[..round.min(self.rounds.len())];
        let left = played.last().map_or(start, |latest| latest.health[side]);
        (1000 * left / start.max(1)) as u64
    }
}

impl Watcher for BattleLog {
    fn event(&mut self, event: Event) {
        if let Event::RoundBegan { .. } = event {
            self.rounds.push(RoundLog::default());
        }
        let now = BeatInBattle { round: self.rounds.len() as u16, beat: self.beat };
        let Some(round) = self.rounds.last_mut() else { return };
        match event {
            Event::Began { side, unit, .. } if side == self.side => self.acted.add(unit),
            Event::Struck { side, strike, .. } if side == self.side => round.dealt += i64::from(strike.health_lost()),
            Event::Struck { unit, strike, .. } => {
                round.taken += i64::from(strike.health_lost());
                if strike.target == self.captain && strike.killed() {
                    self.captain_killed = Some((unit, now));
                }
            }
            Event::Played { side, site, outcome } if side == self.side => {
                round.beats_used += 1;
                match outcome {
                    Outcome::Success => self.successes += 1,
                    Outcome::Fail | Outcome::Pass => round.missed.push(MissedOrder { site, outcome, beat: now.beat }),
                }
            }
            _ => {}
        }
    }

    fn settled(&mut self, state: &State) {
        self.beat = state.beat;
        if let Some(round) = self.rounds.last_mut() {
            round.drift = state.drift;
            round.ready_at_end = state.squads[self.side].ready();
            round.health = state.squads.each_ref().map(|squad| squad.total_health().into());
        }
    }
}
