//! Sentences for each moment. The Why panel, the log and `compgrid run` all print these.

mod instant;
mod timed;

use std::borrow::Cow;
use std::collections::HashMap;

use super::{Reason, Recording, What};
use crate::battle::{Battle, Ending, Event, Evidence, Excuse, Flank, Outcome, Side, Site, UnitSet, Verdict, Winner};
use crate::program::{Arm, Call, ConditionId, Order, Tile, TileId, TileKind, Who, Wording};
use crate::rulebook::Phase;
use crate::words::{Keyword, counted, spaced};

/// What one side's tile did, or what the battle itself did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    pub side: Option<Side>,
    pub headline: String,
    pub outcome: Option<Outcome>,
    pub lines: Vec<Line>,
    /// The units that it speaks of.
    pub units: [UnitSet; 2],
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    pub text: String,
    /// The moment at which its cause happened.
    pub cause: Option<usize>,
    /// For a blow, how its damage came about.
    pub figures: Vec<(String, String)>,
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Line {
    pub(super) fn caused_by(moment: usize, text: String) -> Self {
        Self { cause: Some(moment), ..text.into() }
    }
}

pub struct Narrator<'a> {
    pub(super) recording: &'a Recording,
    wordings: [Wording<'a>; 2],
    tiles: [HashMap<TileId, &'a Tile>; 2],
}

impl<'a> Narrator<'a> {
    pub fn new(recording: &'a Recording) -> Self {
        let programs = Side::BOTH.map(|side| recording.battle().program(side));
        Self {
            recording,
            wordings: programs.map(|program| Wording::new(program, recording.battle().rules())),
            tiles: programs.map(|program| program.tiles().map(|(_, tile)| (tile.id, tile)).collect()),
        }
    }

    pub(super) fn battle(&self) -> &'a Battle {
        self.recording.battle()
    }

    /// The default attack's tiles are in no program, so they are made up here. A call for each unit
    /// of a kind reads as the one call that is made at this site.
    pub fn tile(&self, side: Side, site: Site) -> Cow<'a, TileKind> {
        let script = self.recording.matchup.script(side);
        let Some(tile) = self.tiles[side].get(&script.tile(site)) else {
            let phase = Phase::ALL[usize::from(site.0) % Phase::ALL.len()];
            return Cow::Owned(TileKind::Act(Order::to(Who::Phase(phase))));
        };
        match (&tile.kind, script.handed_at(site)) {
            (TileKind::Call(call), Some(unit)) if call.each.is_some() => {
                let with = Some(self.battle().program(side).units[usize::from(unit)].name.clone());
                Cow::Owned(TileKind::Call(Call { routine: call.routine.clone(), with, each: None }))
            }
            (kind, _) => Cow::Borrowed(kind),
        }
    }

    /// With `@` replaced by the unit that it stands for there.
    pub fn wording(&self, side: Side, site: Site) -> Wording<'a> {
        let given = self.recording.matchup.script(side).frame(site).given;
        self.wordings[side].given(given.map(|unit| self.battle().program(side).units[usize::from(unit)].name.as_str()))
    }

    pub fn tile_line(&self, side: Side, site: Site) -> String {
        self.wording(side, site).line(&self.tile(side, site))
    }

    /// From the command down to the tile: routines, arms, and the tile itself.
    pub fn call_stack(&self, side: Side, site: Site) -> Vec<(String, Site)> {
        let script = self.recording.matchup.script(side);
        let mut stack = vec![(self.tile_line(side, site), site)];
        stack.extend(script.enclosing(site).map(|(parent, is_else)| match &*self.tile(side, parent) {
            TileKind::If(_) => (Arm::taken(!is_else).to_string(), parent),
            _ => (self.tile_line(side, parent).replacen("Call ", "", 1), parent),
        }));
        let command = self.battle().armies[side].command.as_deref().unwrap_or("Default attack");
        stack.push((command.to_owned(), Site(0)));
        stack.reverse();
        stack
    }

    pub fn passages(&self, moment: usize) -> Vec<Passage> {
        match self.recording.moments[moment].what {
            What::RoundStart => vec![self.round_start(moment)],
            What::Tile(side, site) => vec![self.instant_tile(moment, side, site)],
            What::Beat(tiles) => Side::BOTH
                .into_iter()
                .filter_map(|side| tiles[side].map(|(site, outcome)| self.timed_tile(moment, side, site, outcome)))
                .collect(),
            What::End(verdict) => vec![self.ending(moment, verdict)],
        }
    }

    fn round_start(&self, moment: usize) -> Passage {
        let round = self.recording.moments[moment].round;
        let from = self.battle().from;
        let text = match round {
            1 if from != Flank::Front => {
                format!("Red is attacked from its {from}: its grid is turned, and it plays no tiles in this round.")
            }
            1 => "Both sides play their commands from the first tile, a timed tile each on every beat.".to_owned(),
            _ => "The living return to their squares, ready again, and regain 1 mana.".to_owned(),
        };
        let mut lines: Vec<Line> = vec![text.into()];
        if self.battle().rules().drift > 0 {
            lines.push(drift_sentence(self.recording.state(moment).drift).into());
        }
        Passage { headline: format!("Round {round} begins"), lines, ..Passage::default() }
    }

    /// `the round's 4 beats ran out`
    pub(super) fn beats_ran_out(&self) -> String {
        format!("the round's {} ran out", counted(self.battle().rules().beats.unwrap_or_default(), "beat"))
    }

    fn ending(&self, moment: usize, verdict: Verdict) -> Passage {
        let state = self.recording.state(moment);
        let matchup = &self.recording.matchup;
        let result = match verdict.winner {
            Winner::Blue => "Blue wins",
            Winner::Red => "Red wins",
            Winner::Draw => "A draw",
        };
        let headline = match (verdict.ending, verdict.winner) {
            (Ending::Captain, Winner::Draw) => format!("{result}: both captains fell"),
            (Ending::Captain, _) => format!("{result}: the enemy captain fell"),
            (Ending::Points, _) => format!("{result} on points after {}", counted(verdict.rounds, "round")),
        };
        let mut lines: Vec<Line> = Vec::new();
        for side in Side::BOTH {
            let captain = matchup.captain(side);
            if verdict.ending == Ending::Points {
                let left = state.squads[side].total_health();
                let start = matchup.start().squads[side].total_health();
                let share = self.share_of_health(side, left);
                lines.push(format!("{} has {left} of its {start} health left ({share}).", side.title()).into());
            } else if !state.squads[side].alive.has(captain) {
                let mut death = self.excuse(moment, side, captain, Excuse::Dead);
                death.text.push('.');
                lines.push(death);
            }
        }
        Passage { headline, lines, ..Passage::default() }
    }

    /// `62.5%`, of what the side started with.
    fn share_of_health(&self, side: Side, left: i32) -> String {
        let start = self.recording.matchup.start().squads[side].total_health();
        format!("{:.1}%", 100.0 * f64::from(left) / f64::from(start))
    }

    /// A clause that says when and by whose hand, with a link to that moment.
    fn excuse(&self, moment: usize, side: Side, unit: u8, why: Excuse) -> Line {
        let battle = self.battle();
        let name = battle.unit_name(side, unit);
        let plain = Reason::Excused(why).clause(battle, side, unit, None);
        let traced = self.recording.milestones(side, unit, moment).find_map(|(earlier, event)| {
            let when = || self.back_then(moment, earlier);
            let by = |attacker: u8| battle.unit_name(side.other(), attacker);
            let text = match (why, event) {
                (Excuse::Dead, Event::Struck { unit, strike, .. }) if strike.killed() => {
                    format!("{name} was killed by {} {}", by(*unit), when())
                }
                (Excuse::Stunned, Event::Struck { unit, strike, .. }) if strike.stunned => {
                    format!("{name} was stunned by {} {}", by(*unit), when())
                }
                (Excuse::Departed, Event::Began { .. }) => format!("{name} left the board {}", when()),
                (Excuse::Spent, Event::Began { .. }) => format!("{name} already acted {}", when()),
                (Excuse::LacksMana { .. }, &Event::Began { action, .. }) => {
                    let spell = battle.action_of(side, unit, action).filter(|action| action.mana > 0)?;
                    format!("{plain}, after {} {}", spaced(&spell.name), when())
                }
                _ => return None,
            };
            Some(Line::caused_by(earlier, text))
        });
        traced.unwrap_or_else(|| plain.into())
    }

    pub(super) fn back_then(&self, now: usize, then: usize) -> String {
        let now = self.recording.moments[now];
        let then = self.recording.moments[then];
        if now.round == then.round {
            format!("in beat {}", then.beat)
        } else {
            format!("in round {}, beat {}", then.round, then.beat)
        }
    }
}

fn drift_sentence(drift: i8) -> String {
    let way = if drift < 0 { "left" } else { "right" };
    let sign = if drift < 0 { '−' } else { '+' };
    match drift.unsigned_abs() {
        0 => "The drift is 0: the grids stand square to each other.".to_owned(),
        lanes => {
            format!(
                "The drift is {sign}{lanes}: each side finds the other's grid {} to its {way}.",
                counted(lanes, "lane")
            )
        }
    }
}

/// Files say `pass` for the third outcome. To players, Pass is a tile.
pub fn outcome_word(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Pass { "idle" } else { outcome.word() }
}

impl Recording {
    /// The value on each wire of the If at `moment`.
    pub fn readings(&self, moment: usize) -> HashMap<ConditionId, (bool, Evidence)> {
        let sensed = self.events(moment).iter().filter_map(|event| match *event {
            Event::Sensed { condition, value, evidence } => Some((condition, (value, evidence))),
            _ => None,
        });
        sensed.collect()
    }

    /// `Round 2 · Beat 3`
    pub fn when(&self, moment: usize) -> String {
        let moment = self.moments[moment];
        match moment.what {
            What::RoundStart => format!("Round {} · Start", moment.round),
            What::Tile(..) => format!("Round {} · Before beat {}", moment.round, moment.beat),
            What::Beat(_) => format!("Round {} · Beat {}", moment.round, moment.beat),
            What::End(_) => format!("Round {} · The end", moment.round),
        }
    }
}
