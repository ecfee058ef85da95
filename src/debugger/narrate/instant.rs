//! Sentences for the tiles that take no time: what each sensor found, and how a variable changed.

use super::{Line, Narrator, Passage, outcome_word};
use crate::battle::{Event, Evidence, Side, Site};
use crate::debugger::What;
use crate::debugger::reasons::empty_lane;
use crate::program::{Arm, Condition, ConditionKind, GIVEN_UNIT, Subject, TileKind};

impl Narrator<'_> {
    pub(super) fn instant_tile(&self, moment: usize, side: Side, site: Site) -> Passage {
        let mut passage = Passage { side: Some(side), headline: self.tile_line(side, site), ..Passage::default() };
        let (tile, program) = (self.tile(side, site), self.battle().program(side));
        tile.names(|_, name| {
            let given = self.recording.matchup.script(side).frame(site).given.filter(|_| name == GIVEN_UNIT);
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
            (Evidence::Holds(unit), ConditionKind::Is { subject: Some(Subject::Any(_)), .. }) => {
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
}
