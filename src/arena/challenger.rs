//! Breeds the endless ladder's next opponent.

use super::{League, Look, Opponent};
use crate::battle::Army;
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::program::Program;
use crate::search::{Design, Search, Style};
use crate::words::{clipped, percent};

const NAMES: [&str; 24] = [
    "Alder", "Brisk", "Cinder", "Dagna", "Ember", "Flint", "Gale", "Hollis", "Ivo", "Juniper", "Kit", "Lark", "Marl",
    "Nyx", "Orla", "Pike", "Quill", "Rowan", "Slate", "Thorn", "Una", "Vale", "Wren", "Yarrow",
];
const TITLES: [&str; 13] = [
    "Patient", "Sly", "Bold", "Quiet", "Stubborn", "Swift", "Wary", "Grim", "Lucky", "Restless", "Cold", "Keen", "Late",
];
/// It stops once the champion scores no more than this, which leaves the player something real to mend.
const WANTED_SCORE: f64 = 0.4;
const MOST_GENERATIONS: u32 = 6;
/// A challenger that cannot beat the champion within the league's budget gets this much more in each generation.
const HANDICAP: i32 = 2;

pub struct Breeding {
    /// The ladder as it stands, with every earlier challenger.
    pub league: League,
    pub champion: Army,
    /// How many changes each generation tries.
    pub effort: u32,
}

impl Breeding {
    pub const USUAL_EFFORT: u32 = 1500;

    /// The same ladder and champion always give the same challenger.
    pub fn challenger(&self, progress: &Progress) -> Result<Opponent> {
        let rung = self.league.opponents.len();
        let name = format!("{} the {}", NAMES[rung * 7 % NAMES.len()], TITLES[rung * 5 % TITLES.len()]);
        let mut dice = Dice::new(rung as u64);
        let champions = [self.champion.clone()];
        let mut search = Search::new(&self.league.rulebook, &champions, Style::Branching, self.effort);
        search.budget = self.league.budget.try_into().unwrap_or(i32::MAX);
        search.most_tiles = self.league.tile_allowance as usize;

        let mut design = search.run(dice.seed(), progress)?;
        let mut score = self.champions_score(&design, progress)?;
        for generation in 1..MOST_GENERATIONS {
            if score <= WANTED_SCORE {
                break;
            }
            // The champion's own squad is the surest start where a new one has got nowhere.
            let own_squad = Design::textbook_for(&self.champion.program, self.league.rules());
            let start = match own_squad {
                Some(own_squad) if generation == 1 => own_squad,
                _ => {
                    search.budget = search.budget.saturating_add(HANDICAP);
                    design.clone()
                }
            };
            let next = search.improve(start, dice.seed(), progress)?;
            let next_score = self.champions_score(&next, progress)?;
            if next_score <= score {
                design = next;
                score = next_score;
            }
        }

        let champion = clipped(&self.champion.program.name, 30);
        let character = format!("Bred against {champion}, which it held to {}.", percent(score));
        let program = Program { description: character.clone(), ..design.program(&name, &self.league.rulebook) };
        Ok(Opponent { army: Army::new(program), character, look: Look::for_name(&name) })
    }

    /// On the league's own seeds.
    fn champions_score(&self, design: &Design, progress: &Progress) -> Result<f64> {
        let mut field = self.league.field();
        field.opponents = vec![Army::new(design.program("Challenger", &self.league.rulebook))];
        Ok(field.score(&self.champion, self.league.batch().sparing_a_core(), progress)?.score())
    }
}
