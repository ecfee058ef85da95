//! A league: named opponents, the limits on whoever meets them, and the result of doing so.

use std::sync::Arc;

use super::{Figures, Look, MedalTargets};
use crate::battle::{Army, Battle};
use crate::jobs::Progress;
use crate::odds::{Batch, Field, FieldScore};
use crate::problem::{Error, Problem, Result};
use crate::program::{Program, check};
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::words::{clipped, quoted};

/// In a league that players make. The endless ladder has no such limit.
pub const MAX_OPPONENTS: usize = 100;
const CHARACTER_LENGTH: usize = 120;

#[derive(Clone, Debug, PartialEq)]
pub struct Opponent {
    pub army: Army,
    /// One line on who it is and how it fights.
    pub character: String,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq)]
pub struct League {
    pub name: String,
    pub author: String,
    pub description: String,
    pub rulebook: LinkedRulebook,
    /// The most that the player's squad may cost. It stands in for the rulebook's budget.
    pub budget: u32,
    /// The most tiles that the player may have in play.
    pub tile_allowance: u32,
    /// Against each opponent, both colours together.
    pub battles: u64,
    /// That of the first battle.
    pub seed: u64,
    pub medals: MedalTargets,
    pub opponents: Vec<Opponent>,
}

/// How one program did against a whole league.
#[derive(Clone, Debug, PartialEq)]
pub struct LeagueResult {
    pub player: Army,
    pub score: FieldScore,
    pub figures: Figures,
}

impl Opponent {
    /// Any program as an opponent. Its description gives its character, and its name its look.
    pub fn new(army: Army) -> Self {
        let first_line = army.program.description.lines().next().unwrap_or_default();
        let character = clipped(first_line, CHARACTER_LENGTH);
        let look = Look::for_name(&army.program.name);
        Self { army, character, look }
    }

    pub fn name(&self) -> &str {
        &self.army.program.name
    }
}

impl League {
    pub const DEFAULT_TILE_ALLOWANCE: u32 = 40;

    /// The budget is the rulebook's or, where that has none, what the dearest opponent costs.
    pub fn new(name: impl Into<String>, opponents: Vec<Opponent>, rulebook: LinkedRulebook) -> Self {
        let rules = &rulebook.rulebook;
        let dearest = opponents.iter().map(|opponent| opponent.army.program.cost(rules)).max();
        let budget = rules.budget.map(i64::from).or(dearest).unwrap_or_default();
        let budget = u32::try_from(budget).unwrap_or_default();
        Self {
            name: name.into(),
            author: String::new(),
            description: String::new(),
            rulebook,
            budget,
            tile_allowance: Self::DEFAULT_TILE_ALLOWANCE,
            battles: Field::DEFAULT_BATTLES,
            seed: Battle::DEFAULT_SEED,
            medals: MedalTargets::for_limits(budget, Self::DEFAULT_TILE_ALLOWANCE),
            opponents,
        }
    }

    /// With other limits, and the medals that go with them.
    pub fn limited_to(self, budget: u32, tile_allowance: u32) -> Self {
        Self { budget, tile_allowance, medals: MedalTargets::for_limits(budget, tile_allowance), ..self }
    }

    pub fn rules(&self) -> &Rulebook {
        &self.rulebook.rulebook
    }

    pub fn field(&self) -> Field {
        let armies = self.opponents.iter().map(|opponent| opponent.army.clone()).collect();
        let mut field = Field::new(&self.name, armies, self.rulebook.clone());
        field.terms.seed = self.seed;
        field.battles = self.battles;
        field.budget = Some(self.budget.into());
        field.tile_allowance = Some(self.tile_allowance);
        field.is_league = true;
        field
    }

    /// The league's own battles. Only these count for progress.
    pub fn batch(&self) -> Batch {
        Batch::new(self.seed, self.battles)
    }

    /// Refuses a player that has errors, is over a limit, or was written under other `rules`.
    pub fn admit(&self, player: &Army, rules: &Rulebook) -> Result<()> {
        if !rules.plays_like(self.rules()) {
            let wanted = quoted(&self.rules().name);
            let cause = if rules.name == self.rules().name {
                format!("it plays under another rulebook: its copy of {wanted} has been changed")
            } else {
                format!("it plays under the rulebook {}, and the league under {wanted}", quoted(&rules.name))
            };
            return Err(Error::new(cause));
        }
        Error::unless_clean(self.errors_of(player))?;
        match self.field().excess(player) {
            Some(excess) => Err(Error::new(excess)),
            None => Ok(()),
        }
    }

    /// Plays `batch.battles` against each opponent, whether or not the player would be admitted.
    pub fn play(&self, player: &Army, batch: Batch, progress: &Progress) -> Result<LeagueResult> {
        let score = self.field().score(player, batch, progress)?;
        Ok(self.result_of(player, score))
    }

    pub fn result_of(&self, player: &Army, score: FieldScore) -> LeagueResult {
        let total = score.total();
        let per_mille = u128::from(2 * total.wins + total.draws) * 500 / u128::from(total.battles().max(1));
        let figures = Figures {
            per_mille: per_mille as u32,
            tiles: player.tiles_in_play(),
            cost: player.program.cost(self.rules()) as u32,
        };
        LeagueResult { player: player.clone(), score, figures }
    }

    /// Tells two leagues apart, to keep their progress apart. File names rest on it, so it never changes.
    pub fn checksum(&self) -> u32 {
        let mut text = format!("{}/{}/", self.name, self.rules().name);
        text += &format!("{}/{}/{}/{}", self.budget, self.tile_allowance, self.battles, self.seed);
        for Opponent { army, .. } in &self.opponents {
            text += &format!("/{}/{}", army.program.name, army.tiles_in_play());
            for unit in &army.program.units {
                let square = army.program.formations.first().and_then(|formation| formation.square_of(&unit.name));
                text += &format!("/{} {}", unit.kind, square.map(|square| square.to_string()).unwrap_or_default());
            }
        }
        crc32fast::hash(text.as_bytes())
    }

    /// What keeps the league from being played. Its limits bind the player alone, so an opponent may be over them.
    pub fn problems(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        if self.opponents.is_empty() {
            problems.push(Problem::error("a league needs at least one opponent"));
        }
        for (number, opponent) in (1..).zip(&self.opponents) {
            let place = format!("opponent {number} ({})", quoted(opponent.name()));
            problems.extend(self.errors_of(&opponent.army).into_iter().map(|problem| problem.within(&place)));
        }
        problems
    }

    fn errors_of(&self, army: &Army) -> Vec<Problem> {
        let program: &Program = &army.program;
        let mut problems = check::problems(program, self.rules());
        problems.extend(army.problems(self.rules()));
        problems.retain(Problem::is_error);
        problems
    }
}

impl LeagueResult {
    /// Whether the score is over a half against every opponent.
    pub fn is_won(&self) -> bool {
        self.score.beaten() == self.score.opponents.len()
    }
}

impl Army {
    /// Its program and command alone, without the wounds or the formation that one battle gave it.
    pub fn rested(&self) -> Self {
        Self { command: self.command.clone(), ..Self::new(Arc::clone(&self.program)) }
    }

    /// Its program, ordered so that the command that it plays is the first, which is what others play of a program.
    pub fn command_first(&self) -> Program {
        let mut program = Program::clone(&self.program);
        let first_command = program.routines.iter().position(|routine| routine.command);
        let played = program.routines.iter().position(|routine| Some(&routine.name) == self.command.as_ref());
        if let (Some(first_command), Some(played)) = (first_command, played) {
            program.routines.swap(first_command, played);
        }
        program
    }
}
