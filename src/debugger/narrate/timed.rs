//! Sentences for the tiles that take a beat: what each member did, or why it did not.

use super::{Line, Narrator, Passage, outcome_word};
use crate::battle::{Battle, Event, Outcome, Side, Site, Strike, facing_lane};
use crate::damage::EXPOSED_TITLE;
use crate::debugger::Reason;
use crate::program::{Square, TileKind};
use crate::rulebook::{Action, Does, Toward};
use crate::words::spaced;

impl Narrator<'_> {
    pub(super) fn timed_tile(&self, moment: usize, side: Side, site: Site, outcome: Outcome) -> Passage {
        let headline = format!("{} – {}", self.tile_line(side, site), outcome_word(outcome));
        let mut passage = Passage { side: Some(side), headline, outcome: Some(outcome), ..Passage::default() };
        let events = self.recording.events(moment);
        let mut left_out = Vec::new();
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::Began { side: own, .. } if own == side => self.attempt(moment, &events[index..], &mut passage),
                Event::LeftOut { side: own, unit, why } | Event::Stopped { side: own, unit, why } if own == side => {
                    let line = self.excuse(moment, side, unit, why);
                    let lead = if outcome == Outcome::Pass { "Idle" } else { "Left out" };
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
        }
        passage.lines.append(&mut left_out);
        if passage.lines.is_empty() {
            let text = if *self.tile(side, site) == TileKind::Pass {
                "Idle: the squad waits for a beat."
            } else {
                "Idle: the squad has nobody of that sort."
            };
            passage.lines.push(text.to_owned().into());
        }
        passage
    }

    /// One member's try, whose events run from the first, a `Began`, to the next `Finished`.
    fn attempt(&self, moment: usize, events: &[Event], passage: &mut Passage) {
        let Some(end) = events.iter().position(|event| matches!(event, Event::Finished { .. })) else { return };
        let events = &events[..=end];
        let Event::Began { side, unit, action, toward, from, .. } = events[0] else { return };
        let Event::Finished { failure, ran, .. } = events[end] else { return };
        let battle = self.battle();
        let Some(action) = battle.action_of(side, unit, action) else { return };
        let name = battle.unit_name(side, unit);
        let drift = self.recording.state(moment).drift;
        passage.units[side].add(unit);

        let opening = match failure {
            Some(failure) => {
                format!("{name} failed: {}.", Reason::Failed(failure).clause(battle, side, unit, Some(from.lane())))
            }
            None => format!("{name} {}.", course(action, side, from, toward, drift)),
        };
        passage.lines.push(opening.into());
        for event in events {
            let line = match event {
                Event::Struck { strike, .. } => {
                    passage.units[side.other()].add(strike.target);
                    self.strike(moment, side, strike)
                }
                &Event::Moved { side: own, unit, from, to } => {
                    passage.units[own].add(unit);
                    let exposed = if own != side && battle.rules().exposed > 0 { ", and is exposed" } else { "" };
                    format!("{} moves {}{exposed}.", battle.unit_name(own, unit), way(own, from, to, drift)).into()
                }
                &Event::Healed { unit, amount, .. } => {
                    passage.units[side].add(unit);
                    format!("{} lacks most health, and regains {amount}.", battle.unit_name(side, unit)).into()
                }
                _ => continue,
            };
            passage.lines.push(line);
        }
        if ran.is_some() {
            passage.lines.push(format!("{name} leaves the board until the next round.").into());
        }
    }

    fn strike(&self, moment: usize, side: Side, strike: &Strike) -> Line {
        let target = self.battle().unit_name(side.other(), strike.target);
        let damage = strike.damage;
        let fate = match strike.health_before - strike.health_lost() {
            0 => format!("killed (had {})", strike.health_before),
            left if strike.stunned && self.battle().rules().exposed > 0 => format!("{left} left, stunned and exposed"),
            left if strike.stunned => format!("{left} left, and stunned"),
            left => format!("{left} left"),
        };
        let Some(roll) = &strike.roll else { return format!("{damage} carries over to {target}: {fate}.").into() };
        let mut figures = roll.breakdown.as_ref().map(|breakdown| breakdown.rows()).unwrap_or_default();
        let lucky = if roll.lucky { "a lucky " } else { "" };
        let mut line = Line::from(format!("{target} takes {lucky}{damage}: {fate}."));
        if roll.exposed
            && let Some(exposure) = self.recording.exposure(side.other(), strike.target, moment)
        {
            let by = self.battle().unit_name(side, exposure.by);
            let action = self.battle().action_of(side, exposure.by, exposure.action);
            let with = action.map(|action| spaced(&action.name)).unwrap_or_default();
            let when = self.back_then(moment, exposure.moment);
            let percent = self.battle().rules().exposed;
            line.text.push_str(&format!(" Exposed by {by}'s {with} {when}: +{percent}% damage."));
            line.cause = Some(exposure.moment);
            if let Some((own, _)) = figures.iter_mut().find(|(own, _)| own == EXPOSED_TITLE) {
                *own = format!("{EXPOSED_TITLE} by {by}");
            }
        }
        figures.push(("Rolled".to_owned(), damage.to_string()));
        Line { figures, ..line }
    }
}

/// `lane c`, or a lane beside the grid that drift can bring into range. Red's lanes go by Blue's that they face, so
/// that one strip of the field has one letter.
fn lane_name(side: Side, own_lane: i32, drift: i8) -> String {
    let lane = if side == Side::Blue { own_lane } else { facing_lane(own_lane, drift) };
    let letter = Square::lane_letter(lane);
    match lane {
        0..5 => format!("lane {letter}"),
        -1 | 5 => format!("the lane beyond lane {letter}"),
        _ => format!("the second lane beyond lane {letter}"),
    }
}

fn way(side: Side, from: Square, to: Square, drift: i8) -> String {
    match side {
        Side::Blue => format!("from {from} to {to}"),
        Side::Red => format!("to row {}, facing {}", to.row() + 1, lane_name(side, to.lane(), drift)),
    }
}

fn course(action: &Action, side: Side, from: Square, toward: Toward, drift: i8) -> String {
    let lane = lane_name(side, from.lane(), drift);
    let aimed_lane = lane_name(side, from.lane() + toward.offset().0, drift);
    let along = if side == Side::Blue { "up" } else { "down" };
    match action.does {
        Does::Rush => format!("runs {along} {lane}, with no friend ahead"),
        Does::Spin if toward == Toward::Left => format!("runs {along} {lane} and swings its neighbours anticlockwise"),
        Does::Spin => format!("runs {along} {lane} and swings its neighbours clockwise"),
        Does::Shoot => format!("shoots {along} {aimed_lane}"),
        Does::Blast => format!("blasts the first enemy in {aimed_lane} and those next to it"),
        Does::Shove => format!("pushes the first enemy in {lane} {toward}"),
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
