//! Puts each cause of losses into words.

use std::collections::HashMap;

use super::LossCause;
use super::blame::Blame;
use super::survey::Survey;
use crate::battle::{Battle, Matchup, Outcome, Side, Site};
use crate::odds::{Field, FieldStudy, TileCounts};
use crate::program::{Routine, Tile, TileId, Wording, walk_enabled};
use crate::words::{clipped, counted, percent, spaced};

/// An order that plays in a smaller share of the rounds than this counts as never reached.
const RARE: f64 = 0.005;

pub(super) struct Reporter<'a> {
    field: &'a Field,
    /// The player is Blue in it.
    matchup: &'a Matchup,
    study: &'a FieldStudy,
    survey: &'a Survey,
    tiles: HashMap<TileId, (&'a Routine, &'a Tile)>,
}

impl<'a> Reporter<'a> {
    pub fn new(field: &'a Field, matchup: &'a Matchup, study: &'a FieldStudy, survey: &'a Survey) -> Self {
        Self { field, matchup, study, survey, tiles: super::tiles_in_play(&matchup.battle().armies[Side::Blue]) }
    }

    /// A sentence, and a second with more figures or with what to try.
    pub fn report(&self, cause: LossCause, blame: &Blame) -> (String, String) {
        match cause {
            LossCause::WastedOrder(site) => self.wasted_order(site, blame),
            LossCause::UnusedBeats => self.unused_beats(blame),
            LossCause::IdleUnit(unit) => self.idle_unit(usize::from(unit)),
            LossCause::NeverReached(site) => self.never_reached(site),
            LossCause::CaptainKilled { opponent, killer } => self.captain_killed(opponent, killer, blame),
            LossCause::BadDrift(drift) => self.bad_drift(drift),
            LossCause::Outfought { opponent } => self.outfought(opponent, blame),
        }
    }

    /// The sites of timed tiles that play next to never, in reading order.
    pub fn unreached_orders(&self) -> impl Iterator<Item = Site> {
        let rounds = self.study.tiles.rounds() as f64;
        self.matchup.script(Side::Blue).sites().filter(move |&site| {
            let is_timed = self.tile(site).is_some_and(|(_, tile)| tile.kind.takes_a_beat());
            is_timed && (self.counts(site).plays as f64) < RARE * rounds
        })
    }

    fn battle(&self) -> &'a Battle {
        self.matchup.battle()
    }

    fn counts(&self, site: Site) -> &TileCounts {
        &self.study.tiles.sites(Side::Blue)[usize::from(site.0)]
    }

    /// `None` in the default attack.
    fn tile(&self, site: Site) -> Option<(&Routine, &Tile)> {
        self.tiles.get(&self.matchup.script(Side::Blue).tile(site)).copied()
    }

    /// `“Robin: shoot left” in Volley`, without the routine where it is the command. Equal tiles are numbered.
    fn tile_name(&self, site: Site) -> String {
        let Some((routine, tile)) = self.tile(site) else { return "An order of the default attack".to_owned() };
        let program = self.battle().program(Side::Blue);
        let frame = self.matchup.script(Side::Blue).frame(site);
        let given = frame.given.map(|unit| program.units[usize::from(unit)].name.as_str());
        let line = clipped(&Wording::new(program, self.battle().rules()).given(given).line(&tile.kind), 60);
        let twins: Vec<&Tile> = walk_enabled(&routine.tiles).filter(|other| other.kind == tile.kind).collect();
        let name = match twins.iter().position(|twin| twin.id == tile.id) {
            Some(index) if twins.len() > 1 => format!("“{line}” ({} of {})", index + 1, twins.len()),
            _ => format!("“{line}”"),
        };
        match frame.caller {
            Some(_) => format!("{name} in {}", clipped(&routine.name, 40)),
            None => name,
        }
    }

    fn opponent_name(&self, opponent: usize) -> String {
        clipped(&self.field.opponents[opponent].program.name, 40)
    }

    fn wasted_order(&self, site: Site, blame: &Blame) -> (String, String) {
        let counts = self.counts(site);
        let fails = counts.share(Outcome::Fail);
        let passes = counts.share(Outcome::Pass);
        let how = match (fails >= 0.01, passes >= 0.01) {
            (true, true) => format!("fails {} of the time and is idle {}", percent(fails), percent(passes)),
            (false, true) => format!("is idle {} of the time", percent(passes)),
            _ => format!("fails {} of the time", percent(fails)),
        };
        let per_battle = blame.times as f64 / blame.battles as f64;
        let detail = format!("That wastes {per_battle:.1} beats in a battle that it helps to lose.");
        let reason =
            counts.commonest_reason().map(|(unit, reason, _)| reason.clause(self.battle(), Side::Blue, unit, None));
        let because = reason.map(|reason| format!(", most often because {reason}")).unwrap_or_default();
        (format!("{} {how}{because}.", self.tile_name(site)), detail)
    }

    fn unused_beats(&self, blame: &Blame) -> (String, String) {
        let per_battle = blame.times as f64 / blame.battles as f64;
        (
            "Your command runs out of orders while beats are left and units stand ready.".to_owned(),
            format!(
                "That leaves {per_battle:.1} beats unused in such a loss. Give those units more to try, or move them."
            ),
        )
    }

    fn idle_unit(&self, index: usize) -> (String, String) {
        let program = self.battle().program(Side::Blue);
        let rules = self.battle().rules();
        let unit = &program.units[index];
        let name = clipped(&unit.name, 40);
        let sentence = match self.survey.active_battles[index] {
            0 => format!("{name} never acts."),
            active => {
                format!("{name} acts in only {} of the battles.", percent(active as f64 / self.survey.battles as f64))
            }
        };
        let cost = rules.kind(&unit.kind).map_or(0, |kind| kind.cost);
        let kind = spaced(&unit.kind);
        let squad_cost = program.cost(rules);
        (
            sentence,
            format!(
                "This {kind} is {cost} of your squad's cost of {squad_cost}. Give it an order, or spend that on another."
            ),
        )
    }

    fn never_reached(&self, site: Site) -> (String, String) {
        let counts = self.counts(site);
        let how_often = if counts.plays == 0 { "never" } else { "hardly ever" };
        let cut_off = counts.cut_off as f64 / self.study.tiles.rounds().max(1) as f64;
        let detail = if cut_off >= 0.5 {
            format!("The beats run out before it in {} of the rounds. Move it up, or drop it.", percent(cut_off))
        } else {
            format!("The conditions on the way to it {how_often} let it through.")
        };
        (format!("{} is {how_often} reached.", self.tile_name(site)), detail)
    }

    fn captain_killed(&self, opponent: usize, killer: u8, blame: &Blame) -> (String, String) {
        let enemy = &self.field.opponents[opponent];
        let unit = &enemy.program.units[usize::from(killer)];
        let share = blame.battles as f64 / self.study.score.opponents[opponent].battles() as f64;
        let kind = spaced(&unit.kind);
        let name = clipped(&unit.name, 40);
        let owner = self.opponent_name(opponent);
        let killer = if owner.contains(&name) {
            kind
        } else if name.to_lowercase().starts_with(&kind) {
            name
        } else {
            format!("{kind} {name}")
        };
        let sentence =
            format!("{owner}'s {killer} kills your captain in {} of the battles against it.", percent(share));
        let rounds = blame.first_rounds.0.iter().enumerate();
        let (commonest, _) = rounds.rev().max_by_key(|(_, count)| count.battles).unzip();
        let detail = format!(
            "It happens most often in round {}, and in round {:.1} on average. A blow hits the first unit in a lane, so put sturdy ones in front of your captain.",
            commonest.unwrap_or(1),
            blame.first_rounds.mean()
        );
        (sentence, detail)
    }

    fn bad_drift(&self, drift: i8) -> (String, String) {
        let lanes = counted(drift.abs(), "lane");
        let when = match drift.signum() {
            0 => "the grids face each other squarely".to_owned(),
            1 => format!("the enemy stands {lanes} to your right"),
            _ => format!("the enemy stands {lanes} to your left"),
        };
        let here = self.survey.by_drift[&drift];
        let all = self.survey.all_rounds();
        let detail = format!(
            "In such a round you deal {:.0} and take {:.0}; over all rounds you deal {:.0} and take {:.0}.",
            here.dealt(),
            here.taken(),
            all.dealt(),
            all.taken()
        );
        (format!("You do badly when {when}."), detail)
    }

    fn outfought(&self, opponent: usize, blame: &Blame) -> (String, String) {
        let battles = blame.battles as f64;
        let detail = format!(
            "In those losses you deal {:.0} and take {:.0}, a gap that no other fault explains. Try other units or squares.",
            blame.dealt as f64 / battles,
            blame.taken as f64 / battles
        );
        (format!("{} simply outfights you.", self.opponent_name(opponent)), detail)
    }
}
