//! A soldier's attack and defence, which are worked out once and never change in a battle.

use super::{Role, Soldier};
use crate::words::{capitalised, spaced};

const BEST: i32 = 1000;
const WILDERNESS_BONUS: i32 = 21;

/// What a soldier's side adds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    best_leadership: i32,
    wilderness: bool,
}

impl Setting {
    pub fn of(side: &[Soldier], wilderness: bool) -> Self {
        let living = side.iter().filter(|soldier| soldier.life > 0);
        Self { best_leadership: living.map(|soldier| soldier.leadership).max().unwrap_or(0), wilderness }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rating {
    pub attack: i32,
    pub defence: i32,
    /// How they came about.
    pub steps: Vec<RatingStep>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatingStep {
    pub title: String,
    /// The rule, with the real values.
    pub reason: String,
    /// Attack and defence after it.
    pub values: [i32; 2],
}

/// A quarter of the way to the best, to make up for the player's having no say.
pub(super) fn merc_bonus(attack: i32) -> i32 {
    (BEST - attack).max(0) / 4
}

impl Rating {
    pub(super) fn of(soldier: &Soldier, setting: Setting) -> Self {
        let mut rating = Self::default();
        if soldier.class.role() == Role::Escort {
            rating.step("Escorted", "Never attacks, and draws fire as the best defender would.".into(), [0, BEST]);
            return rating;
        }
        rating.add_skills(soldier);
        rating.tire(soldier);
        rating.lead(soldier, setting);
        let quality = soldier.class.quality();
        if quality != 10 {
            let title = capitalised(&spaced(&soldier.class.to_string()));
            rating.scale(&title, format!("This class fights at {}%.", quality * 10), [quality * 10; 2]);
        }
        if rating.attack.max(rating.defence) > BEST {
            let capped = [rating.attack, rating.defence].map(|value| value.min(BEST));
            rating.step("Cap", format!("Neither goes above {BEST}."), capped);
        }
        rating
    }

    fn add_skills(&mut self, soldier: &Soldier) {
        let &Soldier { strength, dexterity, agility, wisdom, marksmanship, medical, morale, max_breath, .. } = soldier;
        let reason = format!(
            "Attack: strength {strength} + dexterity {dexterity} + wisdom {wisdom} + marksmanship {marksmanship} + morale {morale}.\n\
             Defence: agility {agility} + wisdom {wisdom} + max breath {max_breath} + medical {medical} + morale {morale}."
        );
        let attack = strength + dexterity + wisdom + marksmanship + morale;
        self.step("Skills", reason, [attack, agility + wisdom + max_breath + medical + morale]);
    }

    fn tire(&mut self, soldier: &Soldier) {
        let (percent, cause) = if soldier.class.role() == Role::Merc {
            let bonus = merc_bonus(self.attack);
            let reason = format!("+{bonus} attack, a quarter of the way to {BEST}.");
            self.step("Merc's bonus", reason, [self.attack + bonus, self.defence]);
            (100 - (100 - soldier.max_breath) / 3, format!("Max breath {}", soldier.max_breath))
        } else {
            (soldier.breath, format!("Breath {}", soldier.breath))
        };
        if percent < 100 {
            self.scale("Fatigue", format!("{cause} leaves {percent}% of the attack."), [percent, 100]);
        }
    }

    fn lead(&mut self, soldier: &Soldier, Setting { best_leadership, wilderness }: Setting) {
        let leadership = best_leadership / 10;
        let experience = 7 * (soldier.level - 5);
        let percent = 100 + leadership + experience + if wilderness { WILDERNESS_BONUS } else { 0 };
        let ground = if wilderness { format!(" + {WILDERNESS_BONUS} for the wilderness") } else { String::new() };
        let sign = if experience < 0 { '−' } else { '+' };
        let level = soldier.level;
        let reason = format!(
            "100 + {leadership} for the side's best leadership of {best_leadership} {sign} {} for level {level}{ground} = {percent}%.",
            experience.abs()
        );
        self.scale("Leader and level", reason, [percent; 2]);
    }

    fn scale(&mut self, title: &str, reason: String, percents: [i32; 2]) {
        self.step(title, reason, [self.attack * percents[0] / 100, self.defence * percents[1] / 100]);
    }

    fn step(&mut self, title: &str, reason: String, values: [i32; 2]) {
        [self.attack, self.defence] = values;
        self.steps.push(RatingStep { title: title.to_owned(), reason, values });
    }
}
