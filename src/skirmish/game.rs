//! A whole game: the field, who plays each side, the seed, and the attacks so far.

use std::sync::Arc;

use super::computer::{self, Strength, TrialMemory};
use super::{Attack, Battlefield, Edition, Map, MapSquad, SQUADS_A_SIDE, SquadAction};
use crate::battle::{Army, Side};
use crate::chance::Dice;
use crate::jobs::Progress;
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::words::{counted, free_name, keywords, quoted};

keywords! {
    /// Who gives a side's orders.
    #[derive(Default)]
    pub enum Player {
        #[default]
        Human = "human",
        Recruit = "recruit",
        Veteran = "veteran",
    }
}

impl Player {
    /// `None` for a human.
    pub fn strength(self, edition: Edition) -> Option<Strength> {
        match self {
            Self::Human => None,
            Self::Recruit => Some(Strength::recruit(edition)),
            Self::Veteran => Some(Strength::veteran(edition)),
        }
    }
}

/// What one side brings to a new game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Team {
    pub player: Player,
    pub programs: Vec<Arc<Program>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    pub field: Battlefield,
    pub players: [Player; 2],
    pub seed: u64,
    pub attacks: Vec<Attack>,
}

impl Game {
    pub fn new(map: Arc<Map>, rulebook: Arc<Rulebook>, edition: Edition, teams: &[Team; 2], seed: u64) -> Result<Self> {
        Error::unless_clean(rulebook.problems()).map_err(|error| error.within("rulebook"))?;
        let mut squads: Vec<MapSquad> = Vec::new();
        for side in Side::BOTH {
            let programs = &teams[side].programs;
            let posts = &map.posts[side];
            if !(*SQUADS_A_SIDE.start()..=posts.len()).contains(&programs.len()) {
                let side = side.title();
                let count = counted(programs.len(), "squad");
                let least = SQUADS_A_SIDE.start();
                let most = posts.len();
                return Err(Error::new(format!("{side} has {count}; this map takes from {least} to {most} a side")));
            }
            for (program, &post) in programs.iter().zip(posts) {
                let name = free_name(&program.name, |name| squads.iter().any(|squad| squad.name == name));
                // The game's rulebook takes the place of any that the program brings.
                let mut army = Army::new(Program { rulebook: None, ..Program::clone(program) });
                army.command = edition.first_defence(program);
                let squad = MapSquad::new(side, name, post, army, &rulebook);
                squads.push(
                    squad.map_err(|error| error.within(&format!("{} ({})", side.title(), quoted(&program.name))))?,
                );
            }
        }
        let field = Battlefield { map, rulebook, edition, squads, turn: 1, to_play: Side::Blue };
        Ok(Self { field, players: teams.each_ref().map(|team| team.player), seed, attacks: Vec::new() })
    }

    /// The players, and their squads' programs as they are now.
    pub fn teams(&self) -> [Team; 2] {
        Side::BOTH.map(|side| {
            let squads = self.field.squads.iter().filter(|squad| squad.side == side);
            Team { player: self.players[side], programs: squads.map(|squad| Arc::clone(squad.program())).collect() }
        })
    }

    /// A new game on the same map, under the same rulebook and edition.
    pub fn rematch(&self, teams: &[Team; 2], seed: u64) -> Result<Self> {
        Self::new(Arc::clone(&self.field.map), Arc::clone(&self.field.rulebook), self.field.edition, teams, seed)
    }

    /// In its attacks and in its answers.
    pub fn damage_dealt_by(&self, squad: usize) -> i64 {
        let mut dealt = 0;
        for attack in &self.attacks {
            for role in Side::BOTH.into_iter().filter(|&role| attack.squads[role] == squad) {
                dealt += attack.damage_to(role.other()).max(0);
            }
        }
        dealt
    }

    /// An action that fails changes nothing.
    pub fn play(&mut self, action: &SquadAction) -> Result<()> {
        self.field.allows(action)?;
        if let SquadAction::Attack { squad, target, method } = action {
            self.allows_method([*squad, *target], method)?;
            let seed = Dice::new(self.seed.wrapping_add(self.attacks.len() as u64)).seed();
            self.attacks.push(self.field.fight([*squad, *target], method, seed)?);
        }
        self.field.carry_out(action);
        Ok(())
    }

    /// The computer's strength, if it is the computer's turn.
    pub fn computer_to_play(&self) -> Option<Strength> {
        if self.field.finish().is_some() {
            return None;
        }
        self.players[self.field.to_play].strength(self.field.edition)
    }

    /// Has the computer play the rest of this side's turn, and gives what it did.
    pub fn play_turn(&mut self, strength: Strength, progress: &Progress) -> Result<Vec<SquadAction>> {
        let mut actions = Vec::new();
        let mut memory = TrialMemory::default();
        while self.field.finish().is_none() && actions.last() != Some(&SquadAction::EndTurn) {
            let action = computer::choose(&self.field, strength, &mut memory, progress)?;
            self.play(&action)?;
            if let SquadAction::Attack { squad, target, .. } = action {
                memory.forget([squad, target]);
            }
            actions.push(action);
        }
        Ok(actions)
    }
}
