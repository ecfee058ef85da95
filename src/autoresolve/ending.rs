//! When a battle is over.

use super::muster::Rules;
use super::{Fighter, FighterState, FirefightState, Muster, Retreat, Role};
use crate::battle::{Side, Winner};
use crate::words::keywords;

keywords! {
    /// As Blue sees it.
    pub enum Resolution {
        Victory = "victory",
        Defeat = "defeat",
        Retreat = "retreat",
        Surrender = "surrender",
        Captured = "captured",
        Stalemate = "stalemate",
    }
}

impl Resolution {
    /// Who holds the field.
    pub fn winner(self) -> Winner {
        match self {
            Self::Victory => Winner::Blue,
            Self::Stalemate => Winner::Draw,
            _ => Winner::Red,
        }
    }
}

/// Head counts that are kept up to date, so that no end check has to walk the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Census {
    /// Alive, on the field and not escorted.
    present: [i32; 2],
    awake_enemies: i32,
    retreated: i32,
    militia: i32,
    mercs: i32,
    /// With more than 60% of their life.
    fit_mercs: i32,
    awake_mercs: i32,
    /// Who will still attack or leave.
    busy: i32,
    /// Who have bullets flying at them.
    pub under_fire: i32,
}

impl Census {
    /// Counts a fighter in with a `sign` of 1, and out with -1.
    #[inline]
    pub fn count(&mut self, fighter: &Fighter, status: &FighterState, sign: i32) {
        if status.life == 0 {
            return;
        }
        let one_if = |is_so: bool| sign * i32::from(is_so);
        let role = fighter.role;
        let gone = status.retreat == Retreat::Gone;
        let awake = status.is_awake(role);
        let merc = role == Role::Merc;
        self.present[fighter.side] += one_if(!gone && role != Role::Escort);
        self.awake_enemies += one_if(awake && fighter.side == Side::Red);
        self.retreated += one_if(gone);
        self.militia += one_if(role == Role::Militia);
        self.mercs += one_if(merc);
        self.fit_mercs += one_if(merc && status.life * 100 > fighter.line.soldier.max_life * 60);
        self.awake_mercs += one_if(merc && awake);
        self.busy += one_if(status.will_act(role));
    }

    fn is_cornered(&self) -> bool {
        self.militia == 0
            && (2..=3).contains(&self.mercs)
            && self.fit_mercs == 0
            && self.awake_enemies >= 2 * self.mercs
    }
}

impl FirefightState {
    /// [`Resolution::Surrender`] is only an offer, which may still be refused.
    #[inline]
    pub(super) fn due_ending(&self, muster: &Muster) -> Option<Resolution> {
        let census = &self.census;
        let decided = match muster.rules {
            Rules::Squads { captains } => match captains.map(|captain| self.statuses[captain].life) {
                [0, _] => Some(Resolution::Defeat),
                [_, 0] => Some(Resolution::Victory),
                _ => None,
            },
            Rules::Roster { takes_prisoners } => match census.present {
                [0, _] if census.retreated > 0 => Some(Resolution::Retreat),
                [0, _] => Some(Resolution::Defeat),
                [_, 0] => Some(Resolution::Victory),
                _ if takes_prisoners && !self.refused_surrender && census.is_cornered() => {
                    Some(if census.awake_mercs == 0 { Resolution::Captured } else { Resolution::Surrender })
                }
                _ => None,
            },
        };
        let is_stuck = census.busy == 0 && census.under_fire == 0;
        if decided.is_none() && is_stuck { Some(Resolution::Stalemate) } else { decided }
    }
}
