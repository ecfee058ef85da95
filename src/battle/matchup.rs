//! A battle, checked and compiled.

use super::compile::{Names, compile, compile_circuit};
use super::lineup::Lineup;
use super::sensors::Senses;
use super::{Battle, Fight, Flank, Pricer, Rolls, Script, Side, State, Timed, Verdict, Watcher};
use crate::problem::{Error, Result};
use crate::program::{Condition, Square, TileKind};
use crate::rulebook::Aura;

#[derive(Clone, Debug)]
pub struct Matchup {
    battle: Battle,
    pub(super) lineups: [Lineup; 2],
    pub(super) scripts: [Script; 2],
    start: State,
}

impl Matchup {
    pub fn new(battle: &Battle) -> Result<Self> {
        Error::unless_clean(battle.problems())?;
        Self::compile(battle)
            .ok_or_else(|| Error::new("the battle passed its checks but cannot be compiled; please report this"))
    }

    fn compile(battle: &Battle) -> Option<Self> {
        let side = |side: Side| {
            let army = &battle.armies[side];
            let lineup = Lineup::new(army, battle.rules())?;
            let command = army.command.as_deref().and_then(|name| army.program.routine_named(name));
            Some((lineup.muster(army)?, lineup, compile(&Names::new(battle, side), command)?))
        };
        let (blue, red) = (side(Side::Blue)?, side(Side::Red)?);
        let start = State { squads: [blue.0.0, red.0.0], queues: [blue.0.1, red.0.1], round: 0, beat: 0 };
        Some(Self { battle: battle.clone(), lineups: [blue.1, red.1], scripts: [blue.2, red.2], start })
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub fn script(&self, side: Side) -> &Script {
        &self.scripts[side]
    }

    /// The state before the first round, with nobody on the board yet.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// Prices blows under this battle's rulebook, and serves any other battle under the same one.
    pub fn pricer(&self) -> Result<Pricer> {
        Pricer::new(self.battle.rules())
    }

    /// Plays the whole battle and gives its last state.
    #[inline]
    pub fn play<W: Watcher>(&self, seed: u64, pricer: &mut Pricer, watcher: &mut W) -> Result<(Verdict, State)> {
        let mut fight = Fight::new(self, self.start, seed, pricer, watcher);
        Ok((fight.finish()?, fight.state))
    }

    /// Compiles one timed tile on its own, for [`Fight::play_beat`]. `None` if it is not a valid one.
    pub fn timed(&self, side: Side, tile: &TileKind, given: Option<u8>) -> Option<Timed> {
        Names::new(&self.battle, side).timed(tile, given)
    }

    /// Asks a condition that is not part of the program, such as a breakpoint's. `None` if it is not a valid one.
    pub fn holds(&self, side: Side, condition: &Condition, given: Option<u8>, state: &State) -> Option<bool> {
        let script = compile_circuit(&Names::new(&self.battle, side), condition, given)?;
        Some(Senses { matchup: self, script: &script, state, side }.follow(script.nodes[0].entry))
    }

    pub fn captain(&self, side: Side) -> u8 {
        self.lineups[side].captain
    }

    pub fn aura_on(&self, state: &State, side: Side, square: Square) -> Aura {
        let squad = &state.squads[side];
        self.lineups[side].aura_on(squad, squad.on_board, square)
    }

    #[inline]
    pub(super) fn flank_in(&self, round: u16) -> Flank {
        if round == 1 { self.battle.from } else { Flank::Front }
    }

    #[inline]
    pub(super) fn rolls(&self) -> Rolls {
        self.battle.rolls
    }
}
