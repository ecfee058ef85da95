//! Sentences for the tiles that take a beat: what each member did, or why it did not.

use super::{Line, Narrator, Passage, outcome_word};
use crate::battle::{Battle, Event, Outcome, Side, Site, Strike};
use crate::debugger::Reason;
use crate::program::{Square, TileKind};
use crate::rulebook::{Action, Does, Toward};

impl Narrator<'_> {
    pub(super) fn timed_tile(&self, moment: usize, side: Side, site: Site, outcome: Outcome) -> Passage {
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
}

fn course(action: &Action, from: Square, toward: Toward) -> String {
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
