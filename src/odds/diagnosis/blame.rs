//! Shares each battle that was not won out among its causes, by the health that each cost the player in it.

use std::collections::BTreeMap;

use super::log::{BattleLog, BeatInBattle, RoundLog};
use super::survey::Survey;
use super::{ExampleBattle, LossCause};
use crate::battle::{Outcome, Pricer, Side, UnitSet};
use crate::jobs::Progress;
use crate::odds::{Batch, Bout, Bouts, Histogram, Merge};
use crate::problem::Result;
use crate::rulebook::{Does, Kind};

/// Shares are counted in whole parts of a half win, so that they add up the same on any number of threads.
pub(super) const PARTS_OF_A_HALF_WIN: f64 = 1e6;

/// What one cause has been blamed for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Blame {
    pub parts: u64,
    /// The battles not won that it had a hand in, and how often it came up in them.
    pub battles: u64,
    pub times: u64,
    /// Those battles, by the round in which it first came up.
    pub first_rounds: Histogram,
    /// The damage both ways in them.
    pub dealt: i64,
    pub taken: i64,
    /// The battle with the player as Blue that it takes most blame for, after those parts.
    pub clearest: Option<(u64, ExampleBattle)>,
}

impl Merge for Blame {
    fn merge(&mut self, other: Self) {
        self.parts += other.parts;
        self.battles += other.battles;
        self.times += other.times;
        self.first_rounds.merge(other.first_rounds);
        self.dealt += other.dealt;
        self.taken += other.taken;
        self.clearest = self.clearest.max(other.clearest);
    }
}

/// What one cause cost in one battle.
struct Charge {
    health: f64,
    times: u64,
    first: BeatInBattle,
}

#[derive(Default)]
struct Charges(BTreeMap<LossCause, Charge>);

impl Charges {
    fn add(&mut self, cause: LossCause, health: f64, when: BeatInBattle) {
        let charge = self.0.entry(cause).or_insert(Charge { health: 0.0, times: 0, first: when });
        charge.health += health;
        charge.times += 1;
    }
}

pub(super) struct Assessor<'a> {
    bouts: &'a Bouts,
    worth_of_a_beat: f64,
    beat_cap: Option<u16>,
    bad_drifts: BTreeMap<i8, f64>,
    /// The player's units that can deal damage.
    fighters: UnitSet,
    /// Each idle unit, with its share of the squad's cost.
    idle: Vec<(u8, f64)>,
    /// For each site, whether its tile is an order. A Pass tile passes on purpose.
    is_order: Vec<bool>,
}

impl<'a> Assessor<'a> {
    pub fn new(bouts: &'a Bouts, survey: &Survey) -> Self {
        let battle = bouts.as_blue().battle();
        let program = battle.program(Side::Blue);
        let squad_cost = program.cost(battle.rules()).max(1) as f64;
        let mut fighters = UnitSet::NONE;
        let mut idle = Vec::new();
        for (index, unit) in program.units.iter().enumerate() {
            let Some(kind) = battle.rules().kind(&unit.kind) else { continue };
            if kind.actions.iter().any(|action| action.does.strikes()) {
                fighters.add(index as u8);
            }
            if survey.is_idle(index) && is_paid_to_act(kind) {
                idle.push((index as u8, f64::from(kind.cost) / squad_cost));
            }
        }
        let script = bouts.as_blue().script(Side::Blue);
        let tiles = super::tiles_in_play(&battle.armies[Side::Blue]);
        let is_order = |site| tiles.get(&script.tile(site)).is_none_or(|(_, tile)| tile.order().is_some());
        Self {
            bouts,
            worth_of_a_beat: survey.worth_of_a_beat(),
            beat_cap: battle.rules().beats.map(u16::from),
            bad_drifts: survey.bad_drifts(bouts.all.len()),
            fighters,
            idle,
            is_order: script.sites().map(is_order).collect(),
        }
    }

    pub fn assess(&self, batch: Batch, progress: &Progress) -> Result<BTreeMap<LossCause, Blame>> {
        let play = |pricer: &mut Pricer, index: u64, blames: &mut BTreeMap<LossCause, Blame>| {
            let seed = batch.seed(index);
            for bout in self.bouts.on_seed(batch, index) {
                progress.check()?;
                let (verdict, log) = BattleLog::of(bout, seed, pricer)?;
                let half_wins_lost = 2 - self.bouts.contest.half_wins(verdict.winner, bout.side);
                if half_wins_lost > 0 {
                    Merge::merge(blames, self.share_out(half_wins_lost, bout, seed, &log));
                }
            }
            Ok(())
        };
        self.bouts.contest.seeds(batch).run(progress, || self.bouts.pricer(), play)
    }

    fn share_out(&self, half_wins: i64, bout: &Bout, seed: u64, log: &BattleLog) -> BTreeMap<LossCause, Blame> {
        let Charges(charges) = self.charges(bout, log);
        let all_health: f64 = charges.values().map(|charge| charge.health).sum();
        let mut blames = BTreeMap::new();
        for (cause, charge) in charges {
            let parts = (half_wins as f64 * PARTS_OF_A_HALF_WIN * charge.health / all_health).round() as u64;
            let example = ExampleBattle { opponent: bout.opponent, seed, at: charge.first };
            let mut blame = Blame {
                parts,
                battles: 1,
                times: charge.times,
                first_rounds: Histogram::default(),
                dealt: log.dealt(),
                taken: log.taken(),
                clearest: (bout.side == Side::Blue).then_some((parts, example)),
            };
            blame.first_rounds.note(charge.first.round.into(), 0);
            blames.insert(cause, blame);
        }
        blames
    }

    fn charges(&self, bout: &Bout, log: &BattleLog) -> Charges {
        let opening = BeatInBattle { round: 1, beat: 1 };
        let mut charges = Charges::default();
        for (number, round) in (1..).zip(&log.rounds) {
            let was_cut_short = usize::from(number) == log.rounds.len() && log.captain_killed.is_some();
            self.charge_round(&mut charges, number, round, was_cut_short);
        }
        for &(unit, share) in self.idle.iter().filter(|&&(unit, _)| !log.acted.has(unit)) {
            let squad_output = self.worth_of_a_beat.max(log.dealt() as f64);
            charges.add(LossCause::IdleUnit(unit), share * squad_output, opening);
        }
        if let Some((killer, when)) = log.captain_killed {
            let captain = usize::from(bout.matchup.captain(bout.side));
            let health = bout.matchup.start().squads[bout.side].health[captain];
            charges.add(LossCause::CaptainKilled { opponent: bout.opponent, killer }, health.into(), when);
        }
        // Whatever part of the gap in damage these leave unexplained is put down to the opponent.
        let explained: f64 = charges.0.values().map(|charge| charge.health).sum();
        let gap = (log.taken() - log.dealt()).max(1) as f64;
        if gap > explained {
            charges.add(LossCause::Outfought { opponent: bout.opponent }, gap - explained, opening);
        }
        charges
    }

    /// A beat that passes or is left over only costs something under a cap, and while a fighter stands ready.
    fn charge_round(&self, charges: &mut Charges, number: u16, round: &RoundLog, was_cut_short: bool) {
        let at = |beat: u16| BeatInBattle { round: number, beat };
        let mut spare_fighters = match self.beat_cap {
            Some(_) => (round.ready_at_end & self.fighters).iter().count() as u16,
            None => 0,
        };
        for missed in round.missed.iter().filter(|missed| self.is_order[usize::from(missed.site.0)]) {
            if missed.outcome == Outcome::Pass {
                let Some(fewer) = spare_fighters.checked_sub(1) else { continue };
                spare_fighters = fewer;
            }
            charges.add(LossCause::WastedOrder(missed.site), self.worth_of_a_beat, at(missed.beat));
        }
        if !was_cut_short {
            let unused = self.beat_cap.unwrap_or(0).saturating_sub(round.beats_used);
            for _ in 0..unused.min(spare_fighters) {
                // A ready fighter may have had nobody in reach, so such a beat counts half.
                charges.add(LossCause::UnusedBeats, self.worth_of_a_beat / 2.0, at(round.beats_used.max(1)));
            }
        }
        if let Some(&shortfall) = self.bad_drifts.get(&round.drift) {
            charges.add(LossCause::BadDrift(round.drift), shortfall, at(1));
        }
    }
}

/// A captain costs nothing, and a banner or a wall earns its cost by standing there.
fn is_paid_to_act(kind: &Kind) -> bool {
    kind.cost > 0 && kind.actions.iter().any(|action| !matches!(action.does, Does::Step | Does::Brace))
}
