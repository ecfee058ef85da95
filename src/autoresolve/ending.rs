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
    pub fn count(&mut self, fighter: &Fighter, standing: &FighterState, sign: i32) {
        if standing.life == 0 {
            return;
        }
        let when = |is_so: bool| sign * i32::from(is_so);
        let (role, gone) = (fighter.role, standing.retreat == Retreat::Gone);
        let (awake, merc) = (standing.is_awake(role), role == Role::Merc);
        self.present[fighter.side] += when(!gone && role != Role::Escort);
        self.awake_enemies += when(awake && fighter.side == Side::Red);
        self.retreated += when(gone);
        self.militia += when(role == Role::Militia);
        self.mercs += when(merc);
        self.fit_mercs += when(merc && standing.life * 100 > fighter.line.soldier.max_life * 60);
        self.awake_mercs += when(merc && awake);
        self.busy += when(standing.will_act(role));
    }

    fn is_cornered(&self) -> bool {
        self.militia == 0
            && (2..=3).contains(&self.mercs)
            && self.fit_mercs == 0
            && self.awake_enemies >= 2 * self.mercs
    }
}

impl FirefightState {
    /// [`Ending::Surrender`] is only an offer, which may still be refused.
    #[inline]
    pub(super) fn due_ending(&self, muster: &Muster) -> Option<Resolution> {
        let census = &self.census;
        let decided = match muster.rules {
            Rules::Squads { captains } => match captains.map(|captain| self.standings[captain].life) {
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
        decided.or((census.busy == 0 && census.under_fire == 0).then_some(Resolution::Stalemate))
    }
}
