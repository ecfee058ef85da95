//! Answers "why did this not play?" for any tile.

use super::{Line, Narrator, TileMark, outcome_word};
use crate::battle::{Event, Flank, Side, Site};
use crate::program::{Arm, Call, TileId, TileKind, walk_enabled};
use crate::words::{counted, listed, spaced};

/// A routine that is called very often gets an answer for its first calls only.
const MOST_CALLS: usize = 8;

impl Narrator<'_> {
    /// What became of the tile in the round of `moment`, for each call that reaches it.
    pub fn fate(&self, side: Side, tile: TileId, moment: usize) -> Vec<Line> {
        let script = self.recording.matchup.script(side);
        let sites: Vec<Site> = script.sites().filter(|&site| script.tile(site) == tile).collect();
        if sites.is_empty() {
            return vec![self.unreachable(side, tile).into()];
        }
        let mut lines = Vec::new();
        for &site in sites.iter().take(MOST_CALLS) {
            let mut line = self.fate_of_site(side, site, moment);
            if sites.len() > 1
                && let Some(caller) = script.frame(site).caller
            {
                line.text = format!("{}: {}", self.tile_line(side, caller), line.text);
            }
            lines.push(line);
        }
        lines.extend(self.other_rounds(side, tile, self.recording.moments[moment].round));
        lines
    }

    /// Where the tile plays instead, if it does not in `round`.
    fn other_rounds(&self, side: Side, tile: TileId, round: u16) -> Option<Line> {
        let recording = self.recording;
        let plays_at = |&moment: &usize| {
            recording.tile_at(moment, side) == Some(tile) && recording.ran_out_at(moment, side).is_none()
        };
        let plays: Vec<usize> = (0..recording.moments.len()).filter(plays_at).collect();
        let mut rounds: Vec<u16> = plays.iter().map(|&moment| recording.moments[moment].round).collect();
        rounds.dedup();
        let text = match rounds[..] {
            _ if rounds.contains(&round) => return None,
            [] => "It never plays in this battle.".to_owned(),
            [only] => format!("It does play in round {only}."),
            _ if rounds.len() > 5 => format!("It does play in {}.", counted(rounds.len(), "other round")),
            _ => format!("It does play in rounds {}.", listed(&rounds, "and")),
        };
        Some(Line { cause: plays.first().copied(), ..text.into() })
    }

    fn unreachable(&self, side: Side, id: TileId) -> String {
        let army = &self.battle().armies[side];
        let Some((routine, tile)) = army.program.find(id) else { return "It is not part of this battle.".to_owned() };
        if walk_enabled(&routine.tiles).all(|own| own.id != id) {
            return "It is disabled, or inside a disabled If, so it counts as absent.".to_owned();
        }
        if let TileKind::Call(call @ Call { each: Some(kind), .. }) = &tile.kind
            && army.program.times_called(call) == 0
        {
            return format!("The squad has no {}, so it calls nothing.", spaced(kind));
        }
        match &army.command {
            Some(command) => {
                format!("{} plays the command {command}, which never calls {}.", side.title(), routine.name)
            }
            None => format!("{} plays the default attack, and none of its routines.", side.title()),
        }
    }

    fn fate_of_site(&self, side: Side, site: Site, moment: usize) -> Line {
        let recording = self.recording;
        let round = recording.moments[moment].round;
        if let Some(own) = self.visit(side, site, moment) {
            let verb = if own > moment { "It will play" } else { "It played" };
            let beat = recording.moments[own].beat;
            let text = match recording.mark(own, side) {
                TileMark::Played(outcome) => {
                    format!("{verb} in beat {beat} of round {round}: {}.", outcome_word(outcome))
                }
                TileMark::Took(arm) => format!("{verb} before beat {beat} of round {round}, taking the {arm} arm."),
                TileMark::Done => format!("{verb} before beat {beat} of round {round}."),
                TileMark::OutOfBeats => format!("Not reached in round {round}: {} before it.", self.beats_ran_out()),
            };
            return Line::caused_by(own, text);
        }
        if side == Side::Red && round == 1 && self.battle().from != Flank::Front {
            return format!("Red is attacked from its {}, so it plays no tiles in round 1.", self.battle().from).into();
        }
        let found = self.skipped_by_an_if(side, site, moment).or_else(|| self.cut_off(side, site, moment));
        found.unwrap_or_else(|| {
            Line::caused_by(recording.last(), format!("The battle ended in round {round} before its turn came."))
        })
    }

    /// When the side came to `site` in the round of `moment`.
    fn visit(&self, side: Side, site: Site, moment: usize) -> Option<usize> {
        self.recording.round_around(moment).find(|&other| self.recording.moments[other].site(side) == Some(site))
    }

    fn skipped_by_an_if(&self, side: Side, site: Site, moment: usize) -> Option<Line> {
        let round = self.recording.moments[moment].round;
        for (parent, is_else) in self.recording.matchup.script(side).enclosing(site) {
            let other_arm = Arm::taken(is_else);
            let Some(test) = self.visit(side, parent, moment) else { continue };
            if self.recording.mark(test, side) != TileMark::Took(other_arm) {
                continue;
            }
            let lines = self.passages(test).into_iter().flat_map(|passage| passage.lines);
            let mut readings: Vec<String> = lines.map(|line| line.text).collect();
            // The last line only says which arm plays.
            readings.pop();
            let text = format!("Skipped in round {round}: its If took the {other_arm} arm. {}", readings.join(" "));
            return Some(Line::caused_by(test, text));
        }
        None
    }

    /// A Return or the cap on beats, if that is the last thing that the side met before `site`.
    fn cut_off(&self, side: Side, site: Site, moment: usize) -> Option<Line> {
        let recording = self.recording;
        let script = recording.matchup.script(side);
        let round = recording.moments[moment].round;
        let is_before = |&other: &usize| recording.moments[other].site(side).is_some_and(|own| own < site);
        let last = recording.round_around(moment).rfind(is_before)?;
        let text = match *recording.events(last).last()? {
            Event::Returned { .. } => format!("Skipped in round {round}: a Return ended its routine first."),
            Event::OutOfBeats { site: first, .. } if script.reachable_from(first).contains(&site) => {
                format!("Not reached in round {round}: {} at “{}”.", self.beats_ran_out(), self.tile_line(side, first))
            }
            Event::OutOfBeats { .. } => "Every path returns before it.".to_owned(),
            _ => return None,
        };
        Some(Line::caused_by(last, text))
    }
}
