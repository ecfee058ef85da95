//! What an order would do, found by letting the engine play it on a copy of the state.

use crate::battle::{Event, Fight, Matchup, Pricer, Side, Site, State, UnitSet, Watcher};
use crate::program::TileKind;

#[derive(Clone, Debug)]
pub struct Preview {
    pub before: State,
    pub events: Vec<Event>,
}

impl Watcher for Preview {
    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
}

impl Preview {
    pub fn has_actor(&self) -> bool {
        self.events.iter().any(|event| matches!(event, Event::Began { .. }))
    }

    /// The enemy stands still. With `rested`, the side's units count as unspent and full of mana.
    pub fn of(
        matchup: &Matchup,
        pricer: &mut Pricer,
        before: State,
        (side, tile, given): (Side, &TileKind, Option<u8>),
        rested: bool,
    ) -> Option<Self> {
        let timed = matchup.timed(side, tile, given)?;
        let mut preview = Self { before, events: Vec::new() };
        let mut state = before;
        if rested {
            let squad = &mut state.squads[side];
            squad.spent = UnitSet::NONE;
            squad.stunned = UnitSet::NONE;
            squad.mana.fill(i16::MAX);
        }
        let mut tiles = [None; 2];
        tiles[side] = Some((Site(0), &timed));
        Fight::new(matchup, state, matchup.battle().seed, pricer, &mut preview).play_beat(tiles).ok()?;
        Some(preview)
    }
}
