//! Answers "why did this not play?" for any tile.

use super::{Line, Narrator, TileMark};
use crate::battle::{Flank, Side, Site};
use crate::program::{Arm, TileId, walk_enabled};
use crate::words::{counted, listed};

/// A routine that is called very often gets an answer for its first calls only.
const MOST_CALLS: usize = 8;

impl Narrator<'_> {
    /// What became of the tile in the round of `moment`, for each call that reaches it.
    pub fn fate(&self, side: Side, tile: TileId, moment: usize) -> Vec<Line> {
        let (recording, script) = (self.recording, self.recording.matchup.script(side));
        let sites: Vec<Site> = script.sites().filter(|&site| script.tile(site) == tile).collect();
        if sites.is_empty() {
            return vec![self.unreachable(side, tile).into()];
        }
        let round = recording.moments[moment].round;
        let mut lines = Vec::new();
        for &site in sites.iter().take(MOST_CALLS) {
            let line = self.fate_of_site(side, site, moment);
            let call = script
                .frame(site)
                .caller
                .filter(|_| sites.len() > 1)
                .map(|caller| format!("{}: ", self.tile_line(side, caller)));
            lines.push(Line { text: format!("{}{}", call.unwrap_or_default(), line.text), ..line });
        }
        let plays: Vec<usize> =
            (0..recording.moments.len()).filter(|&other| recording.tile_at(other, side) == Some(tile)).collect();
        let mut rounds: Vec<u16> = plays.iter().map(|&other| recording.moments[other].round).collect();
        rounds.dedup();
        match rounds[..] {
            _ if rounds.contains(&round) => {}
            [] => lines.push("It never plays in this battle.".to_owned().into()),
            [only] => {
                lines.push(Line { cause: plays.first().copied(), ..format!("It does play in round {only}.").into() })
            }
            _ => {
                let which = if rounds.len() > 5 {
                    counted(rounds.len(), "other round")
                } else {
                    format!("rounds {}", listed(&rounds, "and"))
                };
                lines.push(Line { cause: plays.first().copied(), ..format!("It does play in {which}.").into() });
            }
        }
        lines
    }

    fn unreachable(&self, side: Side, tile: TileId) -> String {
        let army = &self.battle().armies[side];
        match (army.program.find(tile), &army.command) {
            (None, _) => "It is not part of this battle.".to_owned(),
            (Some((routine, _)), _) if walk_enabled(&routine.tiles).all(|own| own.id != tile) => {
                "It is disabled, or inside a disabled If, so it counts as absent.".to_owned()
            }
            (_, None) => format!("{} plays the default attack, and none of its routines.", side.title()),
            (Some((routine, _)), Some(command)) => {
                format!("{} plays the command {command}, which never calls {}.", side.title(), routine.name)
            }
        }
    }

    fn fate_of_site(&self, side: Side, site: Site, moment: usize) -> Line {
        let (recording, round) = (self.recording, self.recording.moments[moment].round);
        let played = |site: Site| {
            recording.round_around(moment).find(|&other| recording.moments[other].site(side) == Some(site))
        };
        if let Some(own) = played(site) {
            let (verb, beat) = (if own > moment { "It will play" } else { "It played" }, recording.moments[own].beat);
            let text = match recording.mark(own, side) {
                TileMark::Played(outcome) => {
                    format!("{verb} in beat {beat} of round {round}: {}.", super::narrate::outcome_word(outcome))
                }
                TileMark::Took(arm) => format!("{verb} before beat {beat} of round {round}, taking the {arm} arm."),
                TileMark::Done => format!("{verb} before beat {beat} of round {round}."),
            };
            return Line { cause: Some(own), ..text.into() };
        }
        if side == Side::Red && round == 1 && self.battle().from != Flank::Front {
            return format!("Red is attacked from its {}, so it plays no tiles in round 1.", self.battle().from).into();
        }
        for (parent, is_else) in recording.matchup.script(side).enclosing(site) {
            if let Some(test) =
                played(parent).filter(|&test| recording.mark(test, side) == TileMark::Took(Arm::taken(is_else)))
            {
                let sensors: Vec<String> =
                    self.passages(test).into_iter().flat_map(|passage| passage.lines).map(|line| line.text).collect();
                let because = sensors.split_last().map(|(_, sensors)| sensors.join(" ")).unwrap_or_default();
                return Line {
                    cause: Some(test),
                    ..format!("Skipped in round {round}: its If took the {} arm. {because}", Arm::taken(is_else)).into()
                };
            }
        }
        Line {
            cause: Some(recording.last()),
            ..format!("The battle ended in round {round} before its turn came.").into()
        }
    }
}
