//! A grid battle's two squads, auto-resolved. Every unit fights as a merc with its kind's profile.

use super::gear::Kit;
use super::muster::{RosterLine, Rules};
use super::rating::Setting;
use super::{Class, Debriefing, Luck, Muster, Orders, Soldier, WeaponType};
use crate::battle::{Army, Battle, Side, Winner};
use crate::problem::{Error, Result};
use crate::rulebook::{Kind, Profile, Rulebook};

#[derive(Clone, Debug, PartialEq)]
pub struct Squads {
    /// Its fighters are the units, in their programs' order.
    pub muster: Muster,
    /// The grid health that each fighter starts with.
    health: Vec<i32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SquadResult {
    /// A draw if both captains live.
    pub winner: Winner,
    /// Grid health, by side and unit.
    pub health: [Vec<i32>; 2],
}

struct Recruit<'a> {
    name: &'a str,
    kind: &'a Kind,
    health: i32,
}

impl Squads {
    /// Tiles, formations and the flank play no part, though the battle must be a valid one.
    pub fn new(battle: &Battle) -> Result<Self> {
        Error::unless_clean(battle.problems())?;
        let recruits = battle.armies.each_ref().map(|army| recruits(army, battle.rules()));
        let captain = |side: Side| recruits[side].iter().position(|recruit| recruit.kind.captain).unwrap_or(0);
        let captains = [captain(Side::Blue), recruits[Side::Blue].len() + captain(Side::Red)];
        let mut muster =
            Muster::of(recruits.each_ref().map(|it| lines(it)), Luck::default(), Rules::Squads { captains });

        // The dice serve the squads in an order that ignores their colours, so a swap mirrors every seed.
        let key = |side: Side| recruits[side].iter().map(|recruit| (&recruit.kind.name, recruit.health, recruit.name));
        muster.first_to_roll = if key(Side::Red).lt(key(Side::Blue)) { Side::Red } else { Side::Blue };
        Ok(Self { muster, health: recruits.iter().flatten().map(|recruit| recruit.health).collect() })
    }

    pub fn play(&self, seed: u64) -> SquadResult {
        self.result(&self.muster.play(seed, &Orders::default()))
    }

    /// A unit keeps the share of its health that it kept of its life.
    pub fn result(&self, report: &Debriefing) -> SquadResult {
        let health = |who: usize| {
            share_of(self.health[who], report.accounts[who].life, self.muster.fighters[who].line.soldier.life)
        };
        SquadResult {
            winner: report.ending.winner(),
            health: Side::BOTH.map(|side| self.muster.side(side).map(health).collect()),
        }
    }
}

/// Rounds up, so that nobody dies of rounding.
fn share_of(amount: i32, part: i32, whole: i32) -> i32 {
    if part == 0 { 0 } else { (amount * part + whole - 1) / whole }
}

fn recruits<'a>(army: &'a Army, rulebook: &'a Rulebook) -> Vec<Recruit<'a>> {
    let recruit = |name: &'a str, kind: &'a Kind| {
        let carried = army.start.health.iter().find(|(unit, _)| unit == name);
        Recruit { name, kind, health: carried.map_or(kind.health, |&(_, health)| health as i32) }
    };
    army.program.units.iter().filter_map(|unit| Some(recruit(&unit.name, rulebook.kind(&unit.kind)?))).collect()
}

fn lines(recruits: &[Recruit]) -> Vec<RosterLine> {
    let soldiers: Vec<Soldier> = recruits.iter().map(Recruit::soldier).collect();
    let setting = Setting::of(&soldiers, false);
    soldiers
        .into_iter()
        .zip(recruits)
        .map(|(soldier, recruit)| RosterLine::new(soldier, setting, recruit.kit()))
        .collect()
}

impl Recruit<'_> {
    fn soldier(&self) -> Soldier {
        let Profile { level, strength, dexterity, agility, wisdom, marksmanship, medical, leadership, life, .. } =
            self.kind.profile();
        Soldier {
            life: share_of(life, self.health, self.kind.health),
            max_life: life,
            level,
            strength,
            dexterity,
            agility,
            wisdom,
            marksmanship,
            medical,
            leadership,
            ..Soldier::new(self.name, Class::Merc)
        }
    }

    fn kit(&self) -> Kit {
        let Profile { ranged, impact, armour, .. } = self.kind.profile();
        let (weapon, sort) = if ranged { ("missile", WeaponType::Gun) } else { ("blade", WeaponType::Blade) };
        Kit::innate(weapon, sort, impact, "armour", armour)
    }
}
