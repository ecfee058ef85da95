//! All that is picked for a new game, and the game that it would make.

use std::sync::Arc;

use egui::{Label, RichText, Ui};

use crate::battle::Side;
use crate::formats::skirmish::is_built_in_squad;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::link;
use crate::problem::Result;
use crate::rulebook::Rulebook;
use crate::skirmish::{Edition, Game, Map, Team};
use crate::words::clipped;

#[derive(Clone)]
pub struct GameTerms {
    pub map: Arc<Map>,
    pub rulebook: Arc<Rulebook>,
    pub teams: [Team; 2],
    pub seed: u64,
}

impl GameTerms {
    fn game(&self) -> Result<Game> {
        Game::new(Arc::clone(&self.map), Arc::clone(&self.rulebook), Edition::FOR_NEW_GAMES, &self.teams, self.seed)
    }

    /// It is asked in every frame, so it does not look into the programs.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let is_same_team = |side: Side| {
            let own = &self.teams[side];
            let others = &other.teams[side];
            own.player == others.player
                && own.programs.iter().map(Arc::as_ptr).eq(others.programs.iter().map(Arc::as_ptr))
        };
        Arc::ptr_eq(&self.map, &other.map)
            && Arc::ptr_eq(&self.rulebook, &other.rulebook)
            && self.seed == other.seed
            && Side::BOTH.into_iter().all(is_same_team)
    }
}

pub struct GamePreview {
    /// What it was made from.
    pub terms: GameTerms,
    pub game: Result<Game>,
    pub stranger: Option<ForeignSquad>,
}

/// A squad that was written for another rulebook than the game's.
pub struct ForeignSquad {
    sentence: String,
    rulebook: Arc<Rulebook>,
}

impl GamePreview {
    pub fn of(terms: &GameTerms) -> Self {
        // The built-in squads go along with any rulebook that the player picks.
        let programs = terms.teams.iter().flat_map(|team| &team.programs);
        let stranger = programs.filter(|program| !is_built_in_squad(program)).find_map(|program| {
            let sentence = program.foreign_rulebook(&terms.rulebook)?;
            Some(ForeignSquad { sentence, rulebook: Arc::clone(program.own_rulebook()) })
        });
        Self { terms: terms.clone(), game: terms.game(), stranger }
    }
}

impl ForeignSquad {
    /// Gives its rulebook, if the player asks for that.
    pub fn show(&self, ui: &mut Ui) -> Option<Arc<Rulebook>> {
        let offer = ui.horizontal_wrapped(|ui| {
            ui.add(Label::new(RichText::new(clipped(&self.sentence, 200)).color(theme::of(ui).gold)).wrap());
            link(ui, "Play under its rulebook")
        });
        if offer.inner.clicked() { Some(Arc::clone(&self.rulebook)) } else { None }
    }
}
