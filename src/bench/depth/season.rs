//! One independent run: a field that evolves against itself, and the best answers to it.

use crate::battle::{Army, Battle, Ending, Matchup, Nobody, Winner};
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::Result;
use crate::rulebook::LinkedRulebook;
use crate::search::{Design, Search, Style};

/// Half of them straight, half branching.
const FIELD: usize = 8;
/// Each replaces the oldest of the field.
const GENERATIONS: usize = 12;
/// A finalist is the best of this many searches, improved once more.
const STARTS: usize = 3;
/// How many tuned straight lines the champion learns from, one after another.
const LESSONS: usize = 4;
const BATTLES_PER_PAIR: u64 = 400;

pub struct Season {
    pub field: Vec<Army>,
    pub best_straight: Army,
    /// The best branching program.
    pub champion: Army,
    /// With the champion's squad.
    pub textbook: Army,
    /// Evolved against the champion alone.
    pub tuned_straight: Army,
    /// The champion after it has learned from straight lines that were tuned against it, as a player would.
    pub hardened: Army,
    /// Evolved afresh against that one alone.
    pub tuned_against_hardened: Army,
}

/// How one program did against some others. Both are shares from 0 to 1.
pub struct Showing {
    /// Wins and half the draws.
    pub score: f64,
    pub decided_by_captain: f64,
}

impl Showing {
    pub fn of(player: &Army, opponents: &[Army], rulebook: &LinkedRulebook) -> Result<Self> {
        let mut half_wins: u32 = 0;
        let mut by_captain: u32 = 0;
        for opponent in opponents {
            let matchup = Matchup::new(&Battle::new([player.clone(), opponent.clone()], rulebook.clone()))?;
            let mut pricer = matchup.pricer()?;
            for seed in 0..BATTLES_PER_PAIR {
                let (verdict, _) = matchup.play(seed, &mut pricer, &mut Nobody)?;
                half_wins += 2 * u32::from(verdict.winner == Winner::Blue) + u32::from(verdict.winner == Winner::Draw);
                by_captain += u32::from(verdict.ending == Ending::Captain);
            }
        }
        let battles = opponents.len() as f64 * BATTLES_PER_PAIR as f64;
        Ok(Self { score: f64::from(half_wins) / 2.0 / battles, decided_by_captain: f64::from(by_captain) / battles })
    }
}

impl Season {
    pub fn play(rulebook: &LinkedRulebook, effort: u32, seed: u64) -> Result<Self> {
        let mut breeder = Breeder { rulebook, effort, dice: Dice::new(seed) };
        let army = |design: &Design, name: &str| Army::new(design.program(name, rulebook));
        let field = breeder.field()?;
        let best_straight = breeder.finalist(&field, Style::Straight)?;
        let best_branching = breeder.finalist(&field, Style::Branching)?;
        let champion = army(&best_branching, "champion");
        let tuned_straight = breeder.finalist(std::slice::from_ref(&champion), Style::Straight)?;
        let hardened = army(&breeder.harden(best_branching.clone(), &field)?, "hardened");
        let tuned_against_hardened = breeder.finalist(std::slice::from_ref(&hardened), Style::Straight)?;
        Ok(Self {
            field,
            best_straight: army(&best_straight, "straight"),
            textbook: army(&best_branching.textbook(&rulebook.rulebook), "textbook"),
            champion,
            tuned_straight: army(&tuned_straight, "tuned"),
            hardened,
            tuned_against_hardened: army(&tuned_against_hardened, "retuned"),
        })
    }

    /// Those that were evolved against a field.
    pub fn evolved(&self) -> impl Iterator<Item = &Army> {
        self.field.iter().chain([&self.best_straight, &self.champion])
    }
}

struct Breeder<'a> {
    rulebook: &'a LinkedRulebook,
    effort: u32,
    dice: Dice,
}

impl Breeder<'_> {
    fn search(&mut self, opponents: &[Army], style: Style, effort: u32) -> Result<Design> {
        Search::new(self.rulebook, opponents, style, effort).run(self.dice.seed(), &Progress::default())
    }

    fn field(&mut self) -> Result<Vec<Army>> {
        let style_of = |index: usize| if index.is_multiple_of(2) { Style::Straight } else { Style::Branching };
        let mut field: Vec<Army> = Vec::new();
        for index in 0..FIELD + GENERATIONS {
            // The first field is random squads.
            let effort = if index < FIELD { 0 } else { self.effort / 2 };
            let design = self.search(&field, style_of(index), effort)?;
            field.push(Army::new(design.program(&format!("field-{index}"), self.rulebook)));
            if field.len() > FIELD {
                field.remove(0);
            }
        }
        Ok(field)
    }

    fn finalist(&mut self, opponents: &[Army], style: Style) -> Result<Design> {
        let mut best = self.search(opponents, style, self.effort)?;
        for _ in 1..STARTS {
            let other = self.search(opponents, style, self.effort)?;
            if self.score(&other, opponents)? > self.score(&best, opponents)? {
                best = other;
            }
        }
        Search::new(self.rulebook, opponents, style, self.effort).improve(best, self.dice.seed(), &Progress::default())
    }

    /// Each line that is tuned against it joins its opponents, twice over so that it counts beside the field.
    fn harden(&mut self, mut champion: Design, field: &[Army]) -> Result<Design> {
        let mut opponents = field.to_vec();
        for _ in 0..LESSONS {
            let target = Army::new(champion.program("champion", self.rulebook));
            let line = self.search(&[target], Style::Straight, self.effort / 2)?;
            let line = Army::new(line.program("lesson", self.rulebook));
            opponents.extend([line.clone(), line]);
            let search = Search::new(self.rulebook, &opponents, Style::Branching, self.effort / 2);
            champion = search.improve(champion, self.dice.seed(), &Progress::default())?;
        }
        Ok(champion)
    }

    fn score(&self, design: &Design, opponents: &[Army]) -> Result<f64> {
        let player = Army::new(design.program("finalist", self.rulebook));
        Ok(Showing::of(&player, opponents, self.rulebook)?.score)
    }
}
