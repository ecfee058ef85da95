//! A battle, checked and compiled.

use std::cmp::Ordering;

use super::compile::{compile, compile_circuit};
use super::lineup::Lineup;
use super::names::Names;
use super::sensors::Senses;
use super::{Battle, Fight, Flank, Pricer, Rolls, Script, Side, State, Timed, Verdict, Watcher, Winner};
use crate::problem::{Error, Result};
use crate::program::{Condition, Square, TileKind};
use crate::rulebook::Aura;

#[derive(Clone, Debug)]
pub struct Matchup {
    battle: Battle,
    pub(super) lineups: [Lineup; 2],
    pub(super) scripts: [Script; 2],
    start: State,
    /// Each side's total at the start.
    full_health: [i64; 2],
    /// The most beats in a round.
    last_beat: u16,
}

impl Matchup {
    pub fn new(battle: &Battle) -> Result<Self> {
        Error::unless_clean(battle.problems())?;
        Self::compile(battle)
            .ok_or_else(|| Error::new("the battle passed its checks but cannot be compiled; please report this"))
    }

    /// For a battle that is known to pass its checks. `None` if a name in it stands for nothing.
    pub fn compile(battle: &Battle) -> Option<Self> {
        let script = |side: Side| -> Option<Script> {
            let army = &battle.armies[side];
            let command = army.command.as_deref().and_then(|name| army.program.routine_named(name));
            compile(&Names::new(battle, side), command)
        };
        let [blue, red] = &battle.armies;
        let lineups = [Lineup::new(blue, battle.rules())?, Lineup::new(red, battle.rules())?];
        let (blue_squad, blue_queue) = lineups[Side::Blue].muster(blue)?;
        let (red_squad, red_queue) = lineups[Side::Red].muster(red)?;
        let squads = [blue_squad, red_squad];
        Some(Self {
            battle: battle.clone(),
            lineups,
            scripts: [script(Side::Blue)?, script(Side::Red)?],
            start: State { squads, queues: [blue_queue, red_queue], round: 0, beat: 0, drift: 0 },
            full_health: squads.map(|squad| squad.total_health().into()),
            last_beat: battle.rules().beats.map_or(u16::MAX, u16::from),
        })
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
        Some(Senses::new(self, &script, state, side).follow(script.nodes[0].entry))
    }

    pub fn captain(&self, side: Side) -> u8 {
        self.lineups[side].captain
    }

    pub fn aura_on(&self, state: &State, side: Side, square: Square) -> Aura {
        let squad = &state.squads[side];
        self.lineups[side].aura_on(squad, squad.on_board, square)
    }

    /// Whether the round can have the beat that `state` stands before.
    #[inline]
    pub fn has_beat(&self, state: &State) -> bool {
        state.beat <= self.last_beat
    }

    /// Who would win if the battle ended now.
    pub fn leader_on_points(&self, state: &State) -> Winner {
        // Cross-multiplied, so that equal shares compare exactly.
        let weighed = |side: Side| i64::from(state.squads[side].total_health()) * self.full_health[side.other()];
        match weighed(Side::Blue).cmp(&weighed(Side::Red)) {
            Ordering::Greater => Winner::Blue,
            Ordering::Less => Winner::Red,
            Ordering::Equal => Winner::Draw,
        }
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
