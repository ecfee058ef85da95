//! Who fights, as every view shows them.

use std::sync::Arc;

use super::look;
use crate::autoresolve::{Luck, Muster, Roster, Squads, list_name};
use crate::battle::{Battle, Side};
use crate::gui::kit::icons;
use crate::problem::Result;
use crate::words::{Keyword, capitalised, spaced};

pub struct Combatants {
    pub muster: Arc<Muster>,
    pub seed: u64,
    pub description: String,
    /// By side.
    pub titles: [String; 2],
    /// By fighter: its icon, and its class or kind.
    pub badges: Vec<(&'static str, String)>,
    pub squads: Option<Squads>,
}

impl Combatants {
    pub fn of_roster(roster: &Roster) -> Result<Self> {
        let muster = Muster::new(roster)?;
        let classes = muster.fighters.iter().map(|fighter| fighter.line.soldier.class);
        Ok(Self {
            badges: classes.map(|class| (look::class_icon(class), spaced(class.word()))).collect(),
            muster: Arc::new(muster),
            seed: roster.seed,
            description: roster.description.clone(),
            titles: Side::BOTH.map(|side| capitalised(list_name(side))),
            squads: None,
        })
    }

    pub fn of_battle(battle: &Battle, luck: Luck) -> Result<Self> {
        let squads = Squads::new(battle)?;
        let units = battle.armies.iter().flat_map(|army| &army.program.units);
        Ok(Self {
            badges: units.map(|unit| (icons::kind(battle.rules().kind(&unit.kind)), spaced(&unit.kind))).collect(),
            muster: Arc::new(squads.muster.with_luck(luck)),
            seed: battle.seed,
            description:
                "Each unit fights with its kind's profile, and tiles play no part. The side whose captain dies loses."
                    .to_owned(),
            titles: Side::BOTH.map(|side| battle.program(side).name.clone()),
            squads: Some(squads),
        })
    }

    pub fn name(&self, who: usize) -> &str {
        &self.muster.fighters[who].name
    }

    pub fn side(&self, who: usize) -> Side {
        self.muster.fighters[who].side
    }

    pub fn icon(&self, who: usize) -> &'static str {
        self.badges[who].0
    }
}
