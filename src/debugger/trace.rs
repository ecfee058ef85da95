//! The path that one side has taken through its tiles so far in a round.

use std::collections::HashMap;

use super::{Recording, What};
use crate::battle::{Event, Outcome, Side, Site};
use crate::program::{Arm, RoutineId, TileId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileMark {
    Played(Outcome),
    Took(Arm),
    /// A call, a Return, a Set or an Add.
    Done,
    /// The round's beats ran out before it.
    OutOfBeats,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// With the moment of each. A routine that was called twice shows its latest call.
    pub marks: HashMap<TileId, (TileMark, usize)>,
    /// The running tile, then the calls that led to it.
    pub running: Vec<TileId>,
    /// The routine that the running tile is in.
    pub routine: Option<RoutineId>,
    /// For each call, the best outcome of the beats that have been played in it.
    pub call_outcomes: HashMap<TileId, Outcome>,
}

impl Recording {
    pub fn trace(&self, moment: usize, side: Side) -> Trace {
        self.trace_within(moment, side, &[])
    }

    /// Only of the tiles that were reached through `calls`, which are given outermost first.
    pub fn trace_within(&self, moment: usize, side: Side, calls: &[TileId]) -> Trace {
        let script = self.matchup.script(side);
        let callers = |site: Site| std::iter::successors(script.frame(site).caller, |&site| script.frame(site).caller);
        let is_within = |site: Site| {
            let mut outwards = callers(site).map(|caller| script.tile(caller));
            calls.iter().rev().all(|call| outwards.any(|caller| caller == *call))
        };
        let mut trace = Trace::default();
        let mut latest_call: HashMap<Option<RoutineId>, Option<Site>> = HashMap::new();
        let mut is_latest = |site: Site| {
            let frame = script.frame(site);
            *latest_call.entry(frame.routine).or_insert(frame.caller) == frame.caller
        };
        for earlier in (self.round_around(moment).start..=moment).rev() {
            let Some(site) = self.moments[earlier].site(side).filter(|&site| is_within(site)) else { continue };
            let mark = self.mark(earlier, side);
            if is_latest(site) {
                trace.marks.insert(script.tile(site), (mark, earlier));
            }
            let TileMark::Played(outcome) = mark else { continue };
            for caller in callers(site).filter(|&caller| is_latest(caller)) {
                let best = trace.call_outcomes.entry(script.tile(caller)).or_insert(outcome);
                if outcome == Outcome::Success || *best == Outcome::Pass {
                    *best = outcome;
                }
            }
        }
        let mut so_far = self.round_around(moment).start..=moment;
        if let Some((earlier, first)) = so_far.find_map(|earlier| Some((earlier, self.ran_out_at(earlier, side)?))) {
            for site in script.reachable_from(first).into_iter().filter(|&site| is_within(site)) {
                trace.marks.entry(script.tile(site)).or_insert((TileMark::OutOfBeats, earlier));
            }
        }
        if let Some(site) = self.moments[moment].site(side).filter(|&site| is_within(site)) {
            trace.running = std::iter::once(site).chain(callers(site)).map(|site| script.tile(site)).collect();
            trace.routine = script.frame(site).routine;
        }
        trace
    }

    pub(super) fn mark(&self, moment: usize, side: Side) -> TileMark {
        match (self.moments[moment].what, self.events(moment).last()) {
            (What::Beat(tiles), _) => tiles[side].map_or(TileMark::Done, |(_, outcome)| TileMark::Played(outcome)),
            (_, Some(&Event::Tested { value, .. })) => TileMark::Took(Arm::taken(value)),
            (_, Some(Event::OutOfBeats { .. })) => TileMark::OutOfBeats,
            _ => TileMark::Done,
        }
    }

    /// How many beats' worth of tiles the side's Ifs skipped on the way to the beat at `moment`.
    pub fn skipped_before(&self, moment: usize, side: Side) -> usize {
        let lead_in = (0..moment).rev().take_while(|&earlier| matches!(self.moments[earlier].what, What::Tile(..)));
        let skipped = lead_in.filter_map(|earlier| match self.events(earlier).last() {
            Some(&Event::Tested { side: own, site, value }) if own == side => {
                Some(self.matchup.script(side).beats_in_arm(site, Arm::taken(!value)))
            }
            _ => None,
        });
        skipped.sum()
    }
}
