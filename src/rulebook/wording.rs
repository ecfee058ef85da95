//! A rulebook's rules and kinds as players read them, with its own numbers.

use super::{Action, Kind, Rulebook};
use crate::words::{counted, keywords, spaced};

/// A kind with more bonuses than this is described by its first ones.
const MOST_BONUSES: usize = 8;

keywords! {
    /// A rule that holds for a whole battle, and that each rulebook sets in its own way.
    pub enum GeneralRule {
        Budget = "budget",
        KindLimit = "kind_limit",
        GroupLimit = "group_limit",
        Beats = "beats",
        Drift = "drift",
        Exposed = "exposed",
        Attack = "attack",
    }
}

impl GeneralRule {
    pub fn sentence(self, rulebook: &Rulebook) -> String {
        match self {
            Self::Budget => match rulebook.budget {
                Some(budget) => format!("The units of a squad may cost {budget} together."),
                None => "A squad may cost any amount.".to_owned(),
            },
            Self::KindLimit => match rulebook.kind_limit {
                Some(limit) => format!("A squad may have {} of any one kind.", counted(limit, "unit")),
                None => "A squad may have any number of units of one kind.".to_owned(),
            },
            Self::GroupLimit => match rulebook.group_limit {
                Some(limit) => format!("One order picks at most {}.", counted(limit, "unit")),
                None => "One order picks every unit that it names.".to_owned(),
            },
            Self::Beats => match rulebook.beats {
                Some(beats) => format!("A round ends after {}.", counted(beats, "beat")),
                None => "A round lasts until both commands have ended.".to_owned(),
            },
            Self::Drift => match rulebook.drift {
                0 => "The grids always face each other squarely.".to_owned(),
                lanes => {
                    format!("In each round the enemy's grid stands up to {} to either side.", counted(lanes, "lane"))
                }
            },
            Self::Exposed => match rulebook.exposed {
                0 => "A stunned or moved unit takes no extra damage.".to_owned(),
                percent => {
                    format!("A unit that the enemy has stunned or moved in this round takes +{percent}% damage.")
                }
            },
            Self::Attack => {
                let percent = |share: f64| (share * 1e8).round() / 1e6;
                let gain = percent(rulebook.constants.attack_per_point);
                let most_gain = percent(rulebook.constants.attack_cap);
                let loss = percent(rulebook.constants.defense_per_point);
                let most_loss = percent(rulebook.constants.defense_cap);
                format!(
                    "Each point of attack over the defence adds {gain}%, up to {most_gain}%. Each point under it takes {loss}% off, up to {most_loss}%."
                )
            }
        }
    }
}

impl Kind {
    /// A sentence for each thing that sets it apart, other than its figures and its actions.
    pub fn traits(&self) -> Vec<String> {
        let mut traits: Vec<String> = Vec::new();
        if self.captain {
            traits.push("Captain: the battle is lost when it dies.".to_owned());
        }
        if self.swift {
            traits.push("Swift: it acts before the others in its beat.".to_owned());
        }
        if self.luck > 0 {
            traits.push(format!("Lucky: {}% of its blows get +100%.", self.luck));
        }
        if self.mana > 0 {
            traits.push(format!("Mana {}: it regains 1 each round.", self.mana));
        }
        if let Some(aura) = self.aura {
            traits.push(format!(
                "Aura: +{} attack to friends next to it, +{} defence to those on its diagonals.",
                aura.attack, aura.defense
            ));
        }
        traits.extend(self.bonuses.iter().take(MOST_BONUSES).map(|bonus| bonus.sentence()));
        traits
    }
}

impl Action {
    /// `charge (rush, range 6, 13–53)`
    pub fn summary(&self) -> String {
        let name = spaced(&self.name);
        let mut figures: Vec<String> = Vec::new();
        if name != self.does.to_string() {
            figures.push(self.does.to_string());
        }
        figures.extend(self.range.map(|range| format!("range {range}")));
        figures.extend(self.damage.map(|[low, high]| format!("{low}–{high}")));
        figures.extend(self.amount.map(|amount| format!("{amount} health")));
        if self.stun {
            figures.push("stuns".to_owned());
        }
        if self.mana > 0 {
            figures.push(format!("{} mana", self.mana));
        }
        if figures.is_empty() { name } else { format!("{name} ({})", figures.join(", ")) }
    }
}
