//! A field of opponents, which one program meets on fixed seeds.

use std::sync::Arc;

use super::{Batch, FieldScore, WinRecord};
use crate::battle::{Army, Battle, Matchup, Nobody, Pricer, Side, Winner};
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::rulebook::LinkedRulebook;

/// Which colours the player takes, and what a draw is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// Each seed is played as Blue and as Red. A draw is half a win.
    BothColours,
    /// The player is Blue, and only wins count.
    Attack,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    pub opponents: Vec<Army>,
    /// The rulebook, flank, rounds and rolls of every battle, and the first seed. Its armies are not used.
    pub terms: Battle,
    pub contest: Contest,
    /// Against each opponent, both colours together.
    pub battles: u64,
    /// The most that the player's squad may cost, where that differs from the rulebook's budget.
    pub budget: Option<i64>,
    /// The most tiles that the player may have in play.
    pub tile_allowance: Option<u32>,
    /// In a league the coach gives hints, and shows its edits only when asked.
    pub is_league: bool,
}

/// The player against one opponent, in one colour.
#[derive(Clone, Debug)]
pub struct Bout {
    pub opponent: usize,
    /// The player's colour.
    pub side: Side,
    pub matchup: Matchup,
}

/// One program compiled against a whole field.
#[derive(Clone, Debug)]
pub struct Bouts {
    pub all: Vec<Bout>,
    pub contest: Contest,
}

impl Contest {
    pub fn sides(self) -> &'static [Side] {
        match self {
            Self::BothColours => &Side::BOTH,
            Self::Attack => &[Side::Blue],
        }
    }

    /// What a result is worth to `side`, in halves of a win.
    pub fn half_wins(self, winner: Winner, side: Side) -> i64 {
        match winner {
            Winner::Draw => i64::from(self == Self::BothColours),
            _ if winner == side.into() => 2,
            _ => 0,
        }
    }

    /// From 0 to 1.
    pub fn score(self, record: WinRecord) -> f64 {
        match self {
            Self::BothColours => record.score(),
            Self::Attack => record.win_rate().share(),
        }
    }

    /// The seeds that it takes to play `batch`, whose battles are those against one opponent.
    pub fn seeds(self, batch: Batch) -> Batch {
        Batch { battles: batch.battles.div_ceil(self.sides().len() as u64), ..batch }
    }
}

impl Field {
    pub const DEFAULT_BATTLES: u64 = 400;

    /// Both colours, from the front, with no limits but the rulebook's.
    pub fn new(name: impl Into<String>, opponents: Vec<Army>, rulebook: LinkedRulebook) -> Self {
        let nobody = Army::new(Program::default());
        Self {
            name: name.into(),
            opponents,
            terms: Battle::new([nobody.clone(), nobody], rulebook),
            contest: Contest::BothColours,
            battles: Self::DEFAULT_BATTLES,
            budget: None,
            tile_allowance: None,
            is_league: false,
        }
    }

    /// Blue attacks each of `opponents` on the terms of `battle`.
    pub fn attacked_in(battle: &Battle, opponents: Vec<Army>) -> Self {
        let field = Self::new("", opponents, battle.rulebook.clone());
        let terms = Battle { armies: field.terms.armies.clone(), ..battle.clone() };
        Self { terms, contest: Contest::Attack, ..field }
    }

    /// The same terms against one of its opponents.
    pub fn narrowed_to(&self, opponent: usize) -> Self {
        Self { opponents: vec![self.opponents[opponent].clone()], ..self.clone() }
    }

    /// The field's own seeds, on every core.
    pub fn batch(&self) -> Batch {
        Batch::new(self.terms.seed, self.battles)
    }

    /// One battle, with the player as `side`.
    pub fn battle(&self, player: &Army, opponent: usize, side: Side, seed: u64) -> Battle {
        let mut armies = [player.clone(), self.opponents[opponent].clone()];
        if side == Side::Red {
            armies.reverse();
        }
        Battle { armies, seed, ..self.terms.clone() }
    }

    /// Why the player's squad or tiles are more than the field allows, if they are.
    pub fn excess(&self, player: &Army) -> Option<String> {
        let mut rules = Arc::clone(self.terms.rules());
        if let Some(budget) = self.budget {
            Arc::make_mut(&mut rules).budget = budget.try_into().ok();
        }
        if let Some(excess) = player.program.over_budget(&rules) {
            return Some(excess);
        }
        let allowance = self.tile_allowance?;
        let tiles = player.tiles_in_play();
        (tiles > allowance).then(|| format!("its {tiles} tiles are over the allowance of {allowance}"))
    }

    /// Fails if a program has errors. It does not look at the `excess`.
    pub fn bouts(&self, player: &Army, progress: &Progress) -> Result<Bouts> {
        if self.opponents.is_empty() {
            return Err(Error::new("there are no opponents to play against"));
        }
        Error::unless_clean(self.battle(player, 0, Side::Blue, 0).problems())?;
        // The player's program may be large, so the others are checked without it.
        for opponent in 1..self.opponents.len() {
            progress.check()?;
            Error::unless_clean(self.battle(&self.opponents[0], opponent, Side::Blue, 0).problems())?;
        }
        self.bouts_of_checked(player, progress)
    }

    /// As `bouts`, for a field and a player that are known to have no errors.
    pub fn bouts_of_checked(&self, player: &Army, progress: &Progress) -> Result<Bouts> {
        let mut all = Vec::new();
        for opponent in 0..self.opponents.len() {
            for &side in self.contest.sides() {
                progress.check()?;
                let matchup = compile_checked(&self.battle(player, opponent, side, self.terms.seed))?;
                all.push(Bout { opponent, side, matchup });
            }
        }
        Ok(Bouts { all, contest: self.contest })
    }

    /// Plays `batch.battles` against each opponent, and announces that work to `progress`.
    pub fn score(&self, player: &Army, batch: Batch, progress: &Progress) -> Result<FieldScore> {
        progress.expect(self.contest.seeds(batch).battles);
        self.bouts(player, progress)?.score(batch, progress)
    }
}

/// Skips the checks, which take as long as the programs are large, unless something is wrong after all.
pub(super) fn compile_checked(battle: &Battle) -> Result<Matchup> {
    Matchup::compile(battle).map_or_else(|| Matchup::new(battle), Ok)
}

impl Bouts {
    /// The first, in which the player is Blue. The player's script is the same in all of them.
    pub fn as_blue(&self) -> &Matchup {
        &self.all[0].matchup
    }

    pub fn opponents(&self) -> usize {
        self.all.len() / self.contest.sides().len()
    }

    /// Who wins each bout of one seed.
    pub fn winners(&self, batch: Batch, index: u64, pricer: &mut Pricer, progress: &Progress) -> Result<Vec<Winner>> {
        let mut winners = Vec::with_capacity(self.all.len());
        for bout in self.on_seed(batch, index) {
            progress.check()?;
            let (verdict, _) = bout.matchup.play(batch.seed(index), pricer, &mut Nobody)?;
            winners.push(verdict.winner);
        }
        Ok(winners)
    }

    /// It serves every bout.
    pub fn pricer(&self) -> Result<Pricer> {
        self.as_blue().pricer()
    }

    /// Those that are played on seed number `index` of a batch: an odd batch leaves out its last battle as Red.
    pub fn on_seed(&self, batch: Batch, index: u64) -> impl Iterator<Item = &Bout> {
        let has_red = 2 * index + 1 < batch.battles;
        self.all.iter().filter(move |bout| bout.side == Side::Blue || has_red)
    }

    /// Advances `progress` by one for each seed.
    pub fn score(&self, batch: Batch, progress: &Progress) -> Result<FieldScore> {
        let play = |pricer: &mut Pricer, index: u64, score: &mut FieldScore| {
            let winners = self.winners(batch, index, pricer, progress)?;
            for (bout, winner) in self.on_seed(batch, index).zip(winners) {
                score.note(bout, batch.seed(index), winner);
            }
            Ok(())
        };
        self.contest.seeds(batch).run(progress, || self.pricer(), play)
    }
}
