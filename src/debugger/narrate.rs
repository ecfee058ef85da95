//! Sentences for each moment. The Why panel, the log and `compgrid run` all print these.

use std::collections::HashMap;

use super::reasons::empty_lane;
use super::{Reason, Recording, What};
use crate::battle::{
    Battle, Ending, Event, Evidence, Excuse, Flank, Outcome, Side, Site, Strike, UnitSet, Verdict, Winner,
};
use crate::program::{Arm, Condition, ConditionId, ConditionKind, Square, Tile, TileId, TileKind, Who, Wording};
use crate::rulebook::{Action, Phase, Toward};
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

    /// The default attack's tiles are in no program, so they are made up here.
    pub fn tile(&self, side: Side, site: Site) -> std::borrow::Cow<'a, TileKind> {
        match self.tiles[side].get(&self.recording.matchup.script(side).tile(site)) {
            Some(tile) => std::borrow::Cow::Borrowed(&tile.kind),
            None => std::borrow::Cow::Owned(TileKind::Act(crate::program::Order::to(Who::Phase(
                Phase::ALL[usize::from(site.0) % Phase::ALL.len()],
            )))),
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
        stack
            .push((self.battle().armies[side].command.clone().unwrap_or_else(|| "Default attack".to_owned()), Site(0)));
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
        let (round, from) = (self.recording.moments[moment].round, self.battle().from);
        let text = match round {
            1 if from != Flank::Front => {
                format!("Red is attacked from its {from}: its grid is turned, and it plays no tiles in this round.")
            }
            1 => "Both sides play their commands from the top, a tile each on every beat.".to_owned(),
            _ => "The living return to their squares, ready again, and regain 1 mana.".to_owned(),
        };
        Passage { headline: format!("Round {round} begins"), lines: vec![text.into()], ..Passage::default() }
    }

    fn ending(&self, moment: usize, verdict: Verdict) -> Passage {
        let (state, matchup) = (self.recording.state(moment), &self.recording.matchup);
        let result = match verdict.winner {
            Winner::Blue => "Blue wins",
            Winner::Red => "Red wins",
            Winner::Draw => "A draw",
        };
        let (headline, lines) = if verdict.ending == Ending::Captain {
            let fallen = Side::BOTH.into_iter().filter(|&side| !state.squads[side].alive.has(matchup.captain(side)));
            let lines = fallen
                .map(|side| self.excuse(moment, side, matchup.captain(side), Excuse::Dead))
                .map(|line| Line { text: format!("{}.", line.text), ..line });
            (
                format!(
                    "{result}: {}",
                    if verdict.winner == Winner::Draw { "both captains fell" } else { "the enemy captain fell" }
                ),
                lines.collect(),
            )
        } else {
            let share = |side: Side| {
                let (left, start) = (state.squads[side].total_health(), matchup.start().squads[side].total_health());
                Line::from(format!(
                    "{} has {left} of its {start} health left ({:.1}%).",
                    side.title(),
                    100.0 * f64::from(left) / f64::from(start)
                ))
            };
            (format!("{result} on points after {}", counted(verdict.rounds, "round")), Side::BOTH.map(share).into())
        };
        Passage { headline, lines, ..Passage::default() }
    }

    fn instant_tile(&self, moment: usize, side: Side, site: Site) -> Passage {
        let mut passage = Passage { side: Some(side), headline: self.tile_line(side, site), ..Passage::default() };
        let (tile, program) = (self.tile(side, site), self.battle().program(side));
        tile.names(|_, name| {
            let given =
                self.recording.matchup.script(side).frame(site).given.filter(|_| name == crate::program::GIVEN_UNIT);
            given
                .or(program.unit_index(name).map(|unit| unit as u8))
                .into_iter()
                .for_each(|unit| passage.units[side].add(unit));
        });
        match (self.recording.events(moment).last(), &*tile) {
            (Some(&Event::Tested { value, .. }), TileKind::If(branch)) => {
                passage.headline.push_str(&format!(": {value}"));
                let readings = self.recording.readings(moment);
                let sensors = branch.test.walk().filter(|node| !node.kind.is_gate()).take(50);
                passage.lines.extend(
                    sensors.filter_map(|sensor| {
                        Some(self.reading(moment, side, site, sensor, *readings.get(&sensor.id)?))
                    }),
                );
                let (taken, skipped) = (Arm::taken(value), Arm::taken(!value));
                let skip = if branch.arm(skipped).is_empty() {
                    String::new()
                } else {
                    format!("; the {skipped} arm is skipped and takes no beats")
                };
                let plays = if branch.arm(taken).is_empty() { "is empty" } else { "plays" };
                passage.lines.push(format!("The {taken} arm {plays}{skip}.").into());
            }
            (Some(&Event::Changed { variable, from, operand, to, .. }), tile) => {
                let exact = operand + if matches!(tile, TileKind::Add(_)) { from.into() } else { 0 };
                let clamped =
                    if exact == i32::from(to) { String::new() } else { format!(", as {exact} is beyond ±9999") };
                passage.lines.push(
                    format!("{} goes from {from} to {to}{clamped}.", program.variables[usize::from(variable)].name)
                        .into(),
                );
            }
            _ => passage.lines.push("Its tiles play as if they stood here.".to_owned().into()),
        }
        passage
    }

    fn reading(
        &self,
        moment: usize,
        side: Side,
        site: Site,
        sensor: &Condition,
        (value, evidence): (bool, Evidence),
    ) -> Line {
        let battle = self.battle();
        let because: Line = match (evidence, &sensor.kind) {
            (Evidence::Compared(left, right), ConditionKind::Compare(_, Some(relation), _)) => {
                format!("{left} {} {right}", relation.sign()).into()
            }
            (Evidence::Unable(unit, why), _) => self.excuse(moment, side, unit, why),
            (Evidence::Blocked { by, .. }, _) => format!("{} stands ahead", battle.unit_name(side, by)).into(),
            (Evidence::Saw(enemy), _) => {
                format!("the first enemy there is {}", battle.unit_name(side.other(), enemy)).into()
            }
            (Evidence::EmptyLane(lane), _) => empty_lane(lane).into(),
            (Evidence::Holds(unit), ConditionKind::Is { subject: Some(crate::program::Subject::Any(_)), .. }) => {
                format!("it holds for {}", battle.unit_name(side, unit)).into()
            }
            (Evidence::None, ConditionKind::Succeeded(label)) => self.latest_play(moment, side, label.as_deref()),
            (Evidence::None, ConditionKind::Flanking) if side == Side::Red => "only Blue attacks".to_owned().into(),
            (Evidence::None, ConditionKind::Flanking) => {
                format!("this is round {} of an attack from the {}", self.recording.moments[moment].round, battle.from)
                    .into()
            }
            (Evidence::None, _) => "nobody in the squad fits".to_owned().into(),
            (Evidence::Holds(_) | Evidence::Compared(..), _) => Line::default(),
        };
        let bracket = if because.text.is_empty() { String::new() } else { format!(" ({})", because.text) };
        Line { text: format!("{}: {value}{bracket}.", self.wording(side, site).node(&sensor.kind)), ..because }
    }

    fn latest_play(&self, moment: usize, side: Side, label: Option<&str>) -> Line {
        let has_label = |site: Site| {
            label.is_none()
                || matches!(&*self.tile(side, site), TileKind::Act(order) if order.label.as_deref() == label)
        };
        let found = (self.recording.round_around(moment).start..moment).rev().find_map(|earlier| {
            match self.recording.moments[earlier].what {
                What::Beat(tiles) => {
                    tiles[side].filter(|&(site, _)| has_label(site)).map(|(_, outcome)| (earlier, outcome))
                }
                _ => None,
            }
        });
        match found {
            Some((earlier, outcome)) => Line {
                cause: Some(earlier),
                ..format!("it was a {} {}", outcome_word(outcome), self.back_then(moment, earlier)).into()
            },
            None => "it has not played in this round".to_owned().into(),
        }
    }

    fn timed_tile(&self, moment: usize, side: Side, site: Site, outcome: Outcome) -> Passage {
        let headline = format!("{} – {}", self.tile_line(side, site), outcome_word(outcome));
        let mut passage = Passage { side: Some(side), headline, outcome: Some(outcome), ..Passage::default() };
        let mut events = self.recording.events(moment);
        let mut left_out = Vec::new();
        while let Some((event, rest)) = events.split_first() {
            let length = match *event {
                Event::Began { side: own, .. } => {
                    let length =
                        rest.iter().position(|event| matches!(event, Event::Finished { .. })).map_or(1, |end| end + 2);
                    if own == side {
                        self.deed(&events[..length], &mut passage);
                    }
                    length
                }
                _ => 1,
            };
            match *event {
                Event::LeftOut { side: own, unit, why } | Event::Stopped { side: own, unit, why } if own == side => {
                    let line = self.excuse(moment, side, unit, why);
                    let lead = if outcome == Outcome::Pass { "PASS" } else { "Left out" };
                    let swift = if matches!(event, Event::Stopped { .. }) { ", as swift units act first" } else { "" };
                    left_out.push(Line { text: format!("{lead}: {}{swift}.", line.text), ..line });
                    passage.units[side].add(unit);
                }
                Event::Reformed { side: own, letter } if own == side => passage
                    .lines
                    .push(format!("The squad takes formation {letter}, once this beat's blows have landed.").into()),
                Event::Turned { side: own, way } if own == side => passage.lines.push(
                    format!("The squad turns a quarter to the {way}, once this beat's blows have landed.").into(),
                ),
                _ => {}
            }
            events = &events[length..];
        }
        passage.lines.append(&mut left_out);
        if passage.lines.is_empty() {
            let text = if *self.tile(side, site) == TileKind::Pass {
                "PASS: the squad waits for a beat."
            } else {
                "PASS: the squad has nobody of that sort."
            };
            passage.lines.push(text.to_owned().into());
        }
        passage
    }

    /// One member's events, from `Began` to `Finished`.
    fn deed(&self, events: &[Event], passage: &mut Passage) {
        let (Some(&Event::Began { side, unit, action, toward, from, .. }), Some(&Event::Finished { failure, ran, .. })) =
            (events.first(), events.last())
        else {
            return;
        };
        let battle = self.battle();
        let Some(action) = battle.action_of(side, unit, action) else { return };
        let name = battle.unit_name(side, unit);
        passage.units[side].add(unit);

        let opening = match failure {
            Some(failure) => {
                format!("{name} failed: {}.", Reason::Failed(failure).clause(battle, side, unit, Some(from.lane())))
            }
            None => format!("{name} {}.", course(action, from, toward)),
        };
        passage.lines.push(opening.into());
        for event in events {
            let line = match event {
                Event::Struck { strike, .. } => {
                    passage.units[side.other()].add(strike.target);
                    self.strike(side, strike)
                }
                &Event::Moved { side, unit, from, to } => {
                    passage.units[side].add(unit);
                    format!("{} moves from {from} to {to}.", battle.unit_name(side, unit)).into()
                }
                &Event::Healed { unit, amount, .. } => {
                    passage.units[side].add(unit);
                    format!("{} lacks most health, and regains {amount}.", battle.unit_name(side, unit)).into()
                }
                _ => continue,
            };
            passage.lines.push(line);
        }
        passage.lines.extend(ran.map(|_| format!("{name} leaves the board until the next round.").into()));
    }

    fn strike(&self, side: Side, strike: &Strike) -> Line {
        let (target, damage) = (self.battle().unit_name(side.other(), strike.target), strike.damage);
        let fate = match strike.health_before - strike.health_lost() {
            0 => format!("killed (had {})", strike.health_before),
            left if strike.stunned => format!("{left} left, and stunned"),
            left => format!("{left} left"),
        };
        let Some(roll) = &strike.roll else { return format!("{damage} carries over to {target}: {fate}.").into() };
        let mut figures = roll.breakdown.as_ref().map(|breakdown| breakdown.rows()).unwrap_or_default();
        figures.push(("Rolled".to_owned(), damage.to_string()));
        let lucky = if roll.lucky { "a lucky " } else { "" };
        Line { figures, ..format!("{target} takes {lucky}{damage}: {fate}.").into() }
    }

    /// A clause that says when and by whose hand, with a link to that moment.
    fn excuse(&self, moment: usize, side: Side, unit: u8, why: Excuse) -> Line {
        let (battle, name) = (self.battle(), self.battle().unit_name(side, unit));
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
                    format!(
                        "{plain}, after {} {}",
                        spaced(&battle.action_of(side, unit, action).filter(|action| action.mana > 0)?.name),
                        when()
                    )
                }
                _ => return None,
            };
            Some(Line { cause: Some(earlier), ..text.into() })
        });
        traced.unwrap_or_else(|| plain.into())
    }

    pub(super) fn back_then(&self, now: usize, then: usize) -> String {
        let (now, then) = (self.recording.moments[now], self.recording.moments[then]);
        if now.round == then.round {
            format!("in beat {}", then.beat)
        } else {
            format!("in round {}, beat {}", then.round, then.beat)
        }
    }
}

/// Players know a pass by its capitals, which keep it apart from a skip.
pub fn outcome_word(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Pass { "PASS" } else { outcome.word() }
}

fn course(action: &Action, from: Square, toward: Toward) -> String {
    use crate::rulebook::Does;
    let lane = |lanes: i32| Square::lane_letter(from.lane() + lanes);
    match action.does {
        Does::Rush => format!("runs up lane {}, with no friend ahead", lane(0)),
        Does::Spin => format!(
            "runs up lane {} and swings its neighbours {}",
            lane(0),
            if toward == Toward::Left { "anticlockwise" } else { "clockwise" }
        ),
        Does::Shoot => format!("shoots up lane {}", lane(toward.offset().0)),
        Does::Blast => format!("blasts the first enemy in lane {} and those next to it", lane(toward.offset().0)),
        Does::Shove => format!("pushes the first enemy in lane {} {toward}", lane(0)),
        Does::Step => format!("steps {toward}"),
        Does::Heal => "heals".to_owned(),
        Does::Brace => "braces, and takes half damage for the rest of the round".to_owned(),
    }
}

impl Battle {
    pub fn action_of(&self, side: Side, unit: u8, action: u8) -> Option<&Action> {
        self.rules().kind(&self.program(side).units.get(usize::from(unit))?.kind)?.actions.get(usize::from(action))
    }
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
