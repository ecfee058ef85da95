//! The interpreter for the tiles that take no time.

use super::script::Instruction;
use super::sensors::Senses;
use super::shortcut::skip_ahead;
use super::{Event, Fight, Side, Site, Timed, Watcher};
use crate::program::MAX_NUMBER;

impl<'a, W: Watcher> Fight<'a, W> {
    /// Plays on to the side's next timed tile and takes it off the queue, if the round has a beat for it.
    #[inline(always)]
    pub fn next_timed(&mut self, side: Side) -> Option<(Site, &'a Timed)> {
        let matchup = self.matchup;
        let script = &matchup.scripts[side];
        let mut site = Site(self.state.queues[side].next);
        while let Some(op) = script.ops.get(usize::from(site.0)) {
            let mut next = op.next;
            let senses = || Senses::new(matchup, script, &self.state, side);
            match &op.instruction {
                Instruction::Timed(_) if !matchup.has_beat(&self.state) => {
                    self.state.queues[side].stop();
                    self.settle(Event::OutOfBeats { side, site });
                    return None;
                }
                Instruction::Timed(timed) => {
                    self.state.queues[side].next = next;
                    return Some((site, timed));
                }
                Instruction::If { .. } | Instruction::Call | Instruction::Return if !W::LISTENS => {
                    next = skip_ahead(matchup, &self.state, side, site.0);
                }
                &Instruction::If { node, entry, otherwise } => {
                    let value = if W::EXPLAINS { senses().explain(node, self.watcher) } else { senses().follow(entry) };
                    if !value {
                        next = otherwise;
                    }
                    self.settle(Event::Tested { side, site, value });
                }
                Instruction::Call => self.settle(Event::Called { side, site }),
                Instruction::Return => self.settle(Event::Returned { side, site }),
                &Instruction::Change { variable, adds, value } => {
                    let operand = senses().number(value);
                    let slot = &mut self.state.queues[side].variables[usize::from(variable)];
                    let from = *slot;
                    let exact = if adds { i64::from(from) + i64::from(operand) } else { i64::from(operand) };
                    let to = exact.clamp(-MAX_NUMBER, MAX_NUMBER) as i16;
                    *slot = to;
                    self.settle(Event::Changed { side, site, variable, from, operand, to });
                }
            }
            site = Site(next);
        }
        self.state.queues[side].next = site.0;
        None
    }
}
