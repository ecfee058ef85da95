//! What mercs learn. Chances are counted during the battle and rolled after it.

use super::{Firefight, Role, Soldier};
use crate::chance::Dice;
use crate::words::keywords;

/// With less life than this a merc learns nothing.
const ALERT: i32 = 10;

keywords! {
    pub enum Lesson { Marksmanship = "marksmanship", Agility = "agility", Experience = "experience" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gain {
    pub chances: i32,
    /// Whole points of skill, or levels.
    pub points: i32,
    /// Successes toward the next point, and how many that takes.
    pub progress: [i32; 2],
}

impl Firefight<'_> {
    #[inline]
    pub(super) fn learn(&mut self, who: usize, lesson: Lesson, chances: i32) {
        let status = &mut self.state.statuses[who];
        if self.muster.fighters[who].role == Role::Merc && status.life >= ALERT {
            status.record.chances[lesson as usize] += chances;
        }
    }
}

impl Lesson {
    /// The percentage of chances that succeed at `value`, and the successes that a point takes.
    pub(super) fn terms(self, value: i32, wisdom: i32) -> (i32, i32) {
        let wise = |percent: i32| percent + percent * (wisdom - 50) / 100;
        let (percent, price) = match self {
            Self::Marksmanship => (wise(100 - value), 25),
            Self::Agility => (100 - value, 50),
            Self::Experience => (wise(100 - 10 * value), 350 * value),
        };
        (if value == 0 { 0 } else { percent.min(99) }, price)
    }

    /// Rolls `chances`, after `free` successes that need no roll. Also gives how many of the rolls succeeded.
    fn study(self, value: i32, wisdom: i32, chances: i32, free: i32, dice: &mut Dice) -> (Gain, i32) {
        let mut points = 0;
        let mut progress = 0;
        let mut successes = 0;
        for attempt in 0..free + chances {
            let (percent, price) = self.terms(value + points, wisdom);
            if percent > 0 && (attempt < free || dice.percent(percent)) {
                successes += i32::from(attempt >= free);
                progress += 1;
                if progress == price {
                    points += 1;
                    progress = 0;
                }
            }
        }
        (Gain { chances, points, progress: [progress, self.terms(value + points, wisdom).1] }, successes)
    }
}

/// By lesson. Every success at a skill is one at experience too.
pub(super) fn gains(merc: &Soldier, chances: [i32; 3], dice: &mut Dice) -> [Gain; 3] {
    let mut study =
        |lesson: Lesson, value, free| lesson.study(value, merc.wisdom, chances[lesson as usize], free, dice);
    let (marksmanship, aimed) = study(Lesson::Marksmanship, merc.marksmanship, 0);
    let (agility, dodged) = study(Lesson::Agility, merc.agility, 0);
    [marksmanship, agility, study(Lesson::Experience, merc.level, aimed + dodged).0]
}
