//! The after-action report.

use super::learning::gains;
use super::state::{CONSCIOUS, Record};
use super::{Fighter, FighterState, FirefightState, Gain, Muster, Resolution, Retreat, Role};
use crate::words::keywords;

/// Militia with less life than this do not live through the day.
const MILITIA_SURVIVES: i32 = 7;
const MORALE_FOR_A_KILL: i32 = 4;

keywords! {
    pub enum Fate {
        Unhurt = "unhurt",
        Wounded = "wounded",
        Unconscious = "unconscious",
        Retreated = "retreated",
        Captured = "captured",
        Dead = "dead",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Debriefing {
    pub ending: Resolution,
    pub slices: u32,
    /// By fighter.
    pub accounts: Vec<Account>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub fate: Fate,
    /// 0 for everyone who counts as dead.
    pub life: i32,
    pub record: Record,
    /// What a merc's morale rose by.
    pub morale: i32,
    /// What a militia member earned toward the next class.
    pub promotion: i32,
    /// By lesson, for a merc who lives.
    pub gains: Option<[Gain; 3]>,
}

impl Debriefing {
    pub fn of(muster: &Muster, state: &FirefightState, ending: Resolution) -> Self {
        let mut dice = state.dice.clone();
        let account = |(fighter, status): (&Fighter, &FighterState)| {
            let soldier = &fighter.line.soldier;
            let record = status.record;
            let fate = Fate::of(fighter, status, ending);
            let grows = |role: Role| fighter.role == role && fate != Fate::Dead && !muster.is_of_squads();
            let morale = (MORALE_FOR_A_KILL * record.shot_dead).min(100 - soldier.morale);
            Account {
                fate,
                life: if fate == Fate::Dead { 0 } else { status.life },
                record,
                morale: if grows(Role::Merc) { morale } else { 0 },
                promotion: if grows(Role::Militia) { 2 * record.kills + record.assists } else { 0 },
                gains: grows(Role::Merc).then(|| gains(soldier, record.chances, &mut dice)),
            }
        };
        Self {
            ending,
            slices: state.slice,
            accounts: muster.fighters.iter().zip(&state.statuses).map(account).collect(),
        }
    }

    pub fn dead_escorts(&self, muster: &Muster) -> usize {
        muster.escorts().filter(|&who| self.accounts[who].fate == Fate::Dead).count()
    }
}

impl Fate {
    #[inline]
    pub(super) fn of(fighter: &Fighter, status: &FighterState, ending: Resolution) -> Self {
        let dies = match fighter.role {
            Role::Merc => status.life == 0,
            Role::Escort => status.life == 0 || ending == Resolution::Defeat,
            Role::Militia => status.life < MILITIA_SURVIVES,
            Role::Enemy | Role::Creature => status.life < CONSCIOUS,
        };
        if dies {
            Self::Dead
        } else if status.retreat == Retreat::Gone {
            Self::Retreated
        } else if fighter.role == Role::Merc && matches!(ending, Resolution::Surrender | Resolution::Captured) {
            Self::Captured
        } else if status.life < CONSCIOUS {
            Self::Unconscious
        } else if status.life < fighter.line.soldier.max_life {
            Self::Wounded
        } else {
            Self::Unhurt
        }
    }
}
