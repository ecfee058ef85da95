//! One battle being played: its rounds and its ending.

use super::{Ending, Event, Matchup, Pricer, Side, State, Verdict, Watcher, Winner};
use crate::chance::Dice;
use crate::problem::Result;

/// [`Matchup::play`] drives this from start to end. Previews and searches drive it a beat at a time.
pub struct Fight<'a, W> {
    pub state: State,
    pub(super) matchup: &'a Matchup,
    seed: u64,
    pub(super) dice: Dice,
    pub(super) pricer: &'a mut Pricer,
    pub(super) watcher: &'a mut W,
}

impl<'a, W: Watcher> Fight<'a, W> {
    #[inline]
    pub fn new(matchup: &'a Matchup, state: State, seed: u64, pricer: &'a mut Pricer, watcher: &'a mut W) -> Self {
        Self { state, matchup, seed, dice: Dice::new(seed), pricer, watcher }
    }

    pub(super) fn finish(&mut self) -> Result<Verdict> {
        let mut beats = 0;
        let (winner, ending) = 'battle: loop {
            if u32::from(self.state.round) >= self.matchup.battle().rounds {
                break (self.matchup.leader_on_points(&self.state), Ending::Points);
            }
            self.begin_round();
            loop {
                let tiles = [self.next_timed(Side::Blue), self.next_timed(Side::Red)];
                if tiles[0].is_none() && tiles[1].is_none() {
                    break;
                }
                self.play_beat(tiles)?;
                beats += 1;
                if let Some(winner) = self.winner_by_captain() {
                    break 'battle (winner, Ending::Captain);
                }
            }
        };
        let verdict = Verdict { winner, ending, rounds: self.state.round, beats };
        self.settle(Event::Ended(verdict));
        Ok(verdict)
    }

    pub fn begin_round(&mut self) {
        let state = &mut self.state;
        state.round += 1;
        state.beat = 1;
        state.drift = self.matchup.battle().drift_in(state.round, self.seed);
        let flank = self.matchup.flank_in(state.round).quarters_right();
        for side in Side::BOTH {
            let squad = &mut state.squads[side];
            let lineup = &self.matchup.lineups[side];
            squad.rest();
            let turn = if side == Side::Red { squad.turn + flank } else { squad.turn };
            squad.arrange(&lineup.layouts[squad.formation as usize][usize::from(turn % 4)]);
            if state.round > 1 {
                squad.mana = std::array::from_fn(|unit| (squad.mana[unit] + 1).min(lineup.full_mana[unit]));
            }
            state.queues[side].restart();
        }
        if flank != 0 {
            state.queues[Side::Red].stop();
        }
        self.settle(Event::RoundBegan { round: self.state.round });
    }

    #[inline]
    pub fn winner_by_captain(&self) -> Option<Winner> {
        let lives = |side: Side| self.state.squads[side].alive.has(self.matchup.lineups[side].captain);
        match (lives(Side::Blue), lives(Side::Red)) {
            (true, true) => None,
            (true, false) => Some(Winner::Blue),
            (false, true) => Some(Winner::Red),
            (false, false) => Some(Winner::Draw),
        }
    }

    #[inline]
    pub(super) fn settle(&mut self, event: Event) {
        self.watcher.event(event);
        self.watcher.settled(&self.state);
    }
}
