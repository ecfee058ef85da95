//! Sentences for the tiles that take no time: what each sensor found, and how a variable changed.

use super::{Line, Narrator, Passage};
use crate::battle::{Event, Evidence, Outcome, Side, Site, UnitSet};
use crate::debugger::{Reason, What};
use crate::program::{
    Arm, Branch, Condition, ConditionKind, GIVEN_UNIT, MAX_NUMBER, Name, SensorQuery, SensorSort, Subject, TileKind,
};
use crate::words::capitalised;

/// A circuit may have more, which only its diagram shows.
const MOST_READINGS: usize = 50;

impl Narrator<'_> {
    pub(super) fn instant_tile(&self, moment: usize, side: Side, site: Site) -> Passage {
        let mut passage = Passage { side: Some(side), headline: self.tile_line(side, site), ..Passage::default() };
        let tile = self.tile(side, site);
        passage.units[side] = self.units_named(side, site, &tile);
        let last_line: String = match (self.recording.events(moment).last(), &*tile) {
            (Some(&Event::Tested { value, .. }), TileKind::If(branch)) => {
                passage.headline.push_str(&format!(": {value}"));
                let readings = self.recording.readings(moment);
                for sensor in branch.test.walk().filter(|node| !node.kind.is_gate()).take(MOST_READINGS) {
                    if let Some(&reading) = readings.get(&sensor.id) {
                        passage.lines.push(self.reading(moment, side, site, sensor, reading));
                    }
                }
                arms_sentence(branch, value)
            }
            (Some(&Event::Changed { variable, from, operand, to, .. }), tile) => {
                let name = &self.battle().program(side).variables[usize::from(variable)].name;
                let exact = if matches!(tile, TileKind::Add(_)) { i32::from(from) + operand } else { operand };
                if exact == i32::from(to) {
                    format!("{name} goes from {from} to {to}.")
                } else {
                    format!("{name} goes from {from} to {to}, as {exact} is beyond ±{MAX_NUMBER}.")
                }
            }
            (Some(Event::OutOfBeats { .. }), _) => {
                passage.headline.push_str(" – out of beats");
                format!("{}, so neither this tile nor any after it plays.", capitalised(&self.beats_ran_out()))
            }
            (Some(Event::Returned { .. }), _) => match self.recording.matchup.script(side).frame(site).caller {
                Some(_) => "The routine ends here, and its caller goes on.".to_owned(),
                None => format!("{} plays nothing more in this round.", side.title()),
            },
            _ => "Its tiles play as if they stood here.".to_owned(),
        };
        passage.lines.push(last_line.into());
        passage
    }

    fn units_named(&self, side: Side, site: Site, tile: &TileKind) -> UnitSet {
        let given = self.recording.matchup.script(side).frame(site).given;
        let program = self.battle().program(side);
        let mut units = UnitSet::NONE;
        tile.names(|sort, name| {
            let unit = if name == GIVEN_UNIT { given } else { program.unit_index(name).map(|unit| unit as u8) };
            if let (Name::Unit, Some(unit)) = (sort, unit) {
                units.add(unit);
            }
        });
        units
    }

    fn reading(
        &self,
        moment: usize,
        side: Side,
        site: Site,
        sensor: &Condition,
        (value, evidence): (bool, Evidence),
    ) -> Line {
        let because: Line = match (evidence, &sensor.kind) {
            (Evidence::Compared(left, right), ConditionKind::Compare(_, Some(relation), _)) => {
                format!("{left} {} {right}", relation.sign()).into()
            }
            (Evidence::Unable(unit, why), _) => self.excuse(moment, side, unit, why),
            (_, ConditionKind::Succeeded(label)) => self.latest_play(moment, side, label.as_deref()),
            (_, ConditionKind::Sensor(query)) => self.finding(moment, side, query, evidence).into(),
            _ => Line::default(),
        };
        let bracket = if because.text.is_empty() { String::new() } else { format!(" ({})", because.text) };
        Line { text: format!("{}: {value}{bracket}.", self.wording(side, site).node(&sensor.kind)), ..because }
    }

    /// Empty where the sensor's own sentence says it all.
    fn finding(&self, moment: usize, side: Side, query: &SensorQuery, evidence: Evidence) -> String {
        let battle = self.battle();
        let state = self.recording.state(moment);
        match evidence {
            Evidence::Blocked { by, .. } => format!("{} stands ahead", battle.unit_name(side, by)),
            Evidence::Saw(enemy) => {
                let seen = format!("the first enemy there is {}", battle.unit_name(side.other(), enemy));
                match query.enemy_state {
                    Some(wanted) if state.squads[side.other()].in_state(wanted).has(enemy) => {
                        format!("{seen}, {wanted}")
                    }
                    Some(wanted) => format!("{seen}, not {wanted}"),
                    None => seen,
                }
            }
            Evidence::Thwarted(unit, failure) => {
                let lane = state.squads[side].squares[usize::from(unit)].lane();
                Reason::Failed(failure).clause(battle, side, unit, Some(lane))
            }
            Evidence::Health(own, enemy) => format!(
                "{} of its health is left, and {} of the enemy's",
                self.share_of_health(side, own),
                self.share_of_health(side.other(), enemy)
            ),
            Evidence::Holds(unit) if matches!(query.subject, Some(Subject::Any(_))) => {
                format!("it holds for {}", battle.unit_name(side, unit))
            }
            Evidence::None if query.sort != SensorSort::Flanking => "nobody in the squad fits".to_owned(),
            Evidence::None if side == Side::Red => "only Blue attacks".to_owned(),
            Evidence::None => format!("this is round {} of an attack from the {}", state.round, battle.from),
            Evidence::Holds(_) | Evidence::Compared(..) | Evidence::Unable(..) => String::new(),
        }
    }

    fn latest_play(&self, moment: usize, side: Side, label: Option<&str>) -> Line {
        let has_label = |site: Site| match &*self.tile(side, site) {
            TileKind::Act(order) => order.label.as_deref() == label,
            _ => false,
        };
        for earlier in (self.recording.round_around(moment).start..moment).rev() {
            if let What::Beat(tiles) = self.recording.moments[earlier].what
                && let Some((site, outcome)) = tiles[side]
                && (label.is_none() || has_label(site))
            {
                let when = self.back_then(moment, earlier);
                let text = match outcome {
                    Outcome::Pass => format!("it was idle {when}"),
                    _ => format!("it was a {outcome} {when}"),
                };
                return Line::caused_by(earlier, text);
            }
        }
        "it has not played in this round".to_owned().into()
    }
}

fn arms_sentence(branch: &Branch, value: bool) -> String {
    let taken = Arm::taken(value);
    let skipped = Arm::taken(!value);
    let plays = if branch.arm(taken).is_empty() { "is empty" } else { "plays" };
    if branch.arm(skipped).is_empty() {
        format!("The {taken} arm {plays}.")
    } else {
        format!("The {taken} arm {plays}; the {skipped} arm is skipped and takes no beats.")
    }
}
