//! What never changes during a battle: everyone's rating, gear and place in the line.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::armoury::Armoury;
use super::gear::Kit;
use super::rating::Setting;
use super::schedule::{entry_delay, reinforcement_delay};
use super::{Debriefing, Firefight, Luck, Orders, Rating, Resolution, Role, Roster, Soldier};
use crate::battle::Side;
use crate::problem::{Error, Result};
use crate::words::Keyword;

/// The first day on which the enemy takes prisoners.
const PRISONERS_FROM: i32 = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Muster {
    /// Blue's and then Red's, in the order that they were listed.
    pub fighters: Vec<Fighter>,
    pub luck: Luck,
    pub(super) rules: Rules,
    /// The side whose first timers are rolled first.
    pub(super) first_to_roll: Side,
    blues: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rules {
    Roster {
        takes_prisoners: bool,
    },
    /// The same for both sides, each of which loses with its captain.
    Squads {
        captains: [usize; 2],
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fighter {
    pub name: String,
    pub side: Side,
    pub role: Role,
    /// Added to its first timer.
    pub delay: i32,
    pub line: Arc<RosterLine>,
}

/// What the fighters from one line of a roster share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RosterLine {
    pub soldier: Soldier,
    pub rating: Rating,
    pub kit: Kit,
}

impl RosterLine {
    pub(super) fn new(soldier: Soldier, setting: Setting, kit: Kit) -> Self {
        Self { rating: Rating::of(&soldier, setting), soldier, kit }
    }
}

impl Muster {
    pub fn new(roster: &Roster) -> Result<Self> {
        Error::unless_clean(roster.problems())?;
        let armoury = Armoury::of(roster);
        let lines = Side::BOTH.map(|side| {
            let setting = roster.setting(side);
            roster.sides[side]
                .iter()
                .map(|soldier| RosterLine::new(soldier.clone(), setting, armoury.kit(soldier)))
                .collect()
        });
        let spoils_capture = |soldier: &Soldier| matches!(soldier.class.role(), Role::Escort | Role::Creature);
        let takes_prisoners =
            roster.day >= PRISONERS_FROM && !roster.no_quarter && !roster.sides.iter().flatten().any(spoils_capture);
        Ok(Self::of(lines, roster.luck, Rules::Roster { takes_prisoners }))
    }

    pub(super) fn of([blue, red]: [Vec<RosterLine>; 2], luck: Luck, rules: Rules) -> Self {
        let mut fighters = line_up(blue, Side::Blue);
        let blues = fighters.len();
        fighters.extend(line_up(red, Side::Red));
        Self { fighters, luck, rules, first_to_roll: Side::Blue, blues }
    }

    pub fn with_luck(&self, luck: Luck) -> Self {
        Self { luck, ..self.clone() }
    }

    /// The indices of a side's fighters.
    #[inline]
    pub fn side(&self, side: Side) -> Range<usize> {
        match side {
            Side::Blue => 0..self.blues,
            Side::Red => self.blues..self.fighters.len(),
        }
    }

    /// The indices of the escorted characters.
    pub fn escorts(&self) -> impl Iterator<Item = usize> {
        self.side(Side::Blue).filter(|&who| self.fighters[who].role == Role::Escort)
    }

    pub fn is_of_squads(&self) -> bool {
        matches!(self.rules, Rules::Squads { .. })
    }

    /// The ways in which such a battle can end.
    pub fn endings(&self) -> &'static [Resolution] {
        if self.is_of_squads() {
            &[Resolution::Victory, Resolution::Defeat, Resolution::Stalemate]
        } else {
            Resolution::ALL
        }
    }

    /// Whether the player can order it to retreat.
    pub fn takes_orders(&self, fighter: usize) -> bool {
        !self.is_of_squads() && matches!(self.fighters[fighter].role, Role::Merc | Role::Escort)
    }

    pub fn play(&self, seed: u64, orders: &Orders) -> Debriefing {
        let mut fight = Firefight::new(self, seed, orders);
        let ending = fight.finish(&mut |_| {});
        Debriefing::of(self, &fight.state, ending)
    }
}

fn line_up(lines: Vec<RosterLine>, side: Side) -> Vec<Fighter> {
    let mut fighters = Vec::new();
    for line in lines.into_iter().map(Arc::new) {
        let soldier = &line.soldier;
        let role = line.soldier.class.role();
        let fighter = |number| Fighter { name: soldier.name_of(number), side, role, delay: 0, line: line.clone() };
        fighters.extend((1..=soldier.count).map(fighter));
    }
    for list in [&[Role::Merc, Role::Escort][..], &[Role::Militia], &[Role::Enemy]] {
        let is_listed = |fighter: &&mut Fighter| list.contains(&fighter.role) && fighter.line.soldier.life > 0;
        hold_back(fighters.iter_mut().filter(is_listed).collect());
    }
    fighters
}

/// Those in the sector join in before reinforcements, and better classes before worse.
fn hold_back(mut list: Vec<&mut Fighter>) {
    list.sort_by_key(|fighter| (fighter.line.soldier.reinforcement, Reverse(fighter.line.soldier.class.quality())));
    let in_sector = list.partition_point(|fighter| !fighter.line.soldier.reinforcement) as i32;
    for (fighter, position) in list.into_iter().zip(1..) {
        let journey = if position > in_sector { reinforcement_delay(in_sector) } else { 0 };
        fighter.delay = entry_delay(fighter.role, position) + journey;
    }
}
