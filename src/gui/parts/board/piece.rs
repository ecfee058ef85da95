//! One unit as the board shows it.

use egui::{Color32, Pos2, Ui};

use super::figure::Figure;
use super::geometry::{BenchSeat, spot};
use crate::battle::{Battle, Matchup, Side, State};
use crate::gui::kit::widgets::{figure, muted, strong};
use crate::gui::kit::{handbook_link, icons, theme};
use crate::handbook::topic_of_kind;
use crate::program::Square;
use crate::rulebook::Aura;
use crate::words::{clipped, spaced};

/// No square or tooltip has room for more.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    pub now: i32,
    pub full: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PieceMarks {
    pub spent: bool,
    pub stunned: bool,
    pub braced: bool,
    pub exposed: bool,
}

/// How a piece is moving at this instant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Movement {
    /// Forward, in radians.
    pub lean: f32,
    /// How white a hit has turned it, from 0 to 1.
    pub flash: f32,
    /// 0 while it lives, and 1 once it lies in its grave.
    pub fallen: f32,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub side: Side,
    pub unit: usize,
    pub name: String,
    pub kind: String,
    /// That of its kind in the handbook.
    topic: Option<String>,
    pub icon: &'static str,
    pub figure: Figure,
    pub is_captain: bool,
    /// Where it is drawn, unless it is on the bench.
    pub at: Pos2,
    /// The square that it holds.
    pub square: Option<Square>,
    /// For a unit that has left.
    pub bench: Option<BenchSeat>,
    pub health: Gauge,
    pub mana: Gauge,
    attack: i32,
    defence: i32,
    /// What the auras of others add.
    boost: Aura,
    pub has_aura: bool,
    pub marks: PieceMarks,
    /// The percentage that the rulebook adds to a blow on an exposed unit.
    exposure: u32,
    /// It acts in this beat, or is selected.
    pub lit: bool,
    pub opacity: f32,
    pub movement: Movement,
}

impl Piece {
    /// Fresh, as it lines up.
    pub(super) fn new(battle: &Battle, side: Side, unit: usize, square: Square, drift: f32) -> Self {
        let own = &battle.program(side).units[unit];
        let kind = battle.rules().kind(&own.kind);
        let health = kind.map_or(1, |kind| kind.health.max(1));
        let mana = kind.map_or(0, |kind| kind.mana);
        Self {
            side,
            unit,
            name: clipped(&own.name, LONGEST_NAME),
            kind: spaced(&clipped(&own.kind, LONGEST_NAME)),
            topic: kind.map(topic_of_kind),
            icon: icons::kind(kind),
            figure: Figure::of(kind),
            is_captain: kind.is_some_and(|kind| kind.captain),
            at: spot(side, square, drift),
            square: Some(square),
            bench: None,
            health: Gauge { now: health, full: health },
            mana: Gauge { now: mana, full: mana },
            attack: kind.map_or(0, |kind| kind.attack),
            defence: kind.map_or(0, |kind| kind.defense),
            boost: Aura::default(),
            has_aura: kind.is_some_and(|kind| kind.aura.is_some()),
            marks: PieceMarks::default(),
            exposure: battle.rules().exposed,
            lit: false,
            opacity: 1.0,
            movement: Movement::default(),
        }
    }

    pub(super) fn in_state(matchup: &Matchup, state: &State, side: Side, unit: u8) -> Self {
        let squad = &state.squads[side];
        let index = usize::from(unit);
        let mut piece = Self::new(matchup.battle(), side, index, squad.squares[index], state.drift.into());
        piece.square = squad.square_of(unit);
        piece.health.now = squad.health[index].into();
        piece.mana.now = squad.mana[index].into();
        piece.boost = piece.square.map(|square| matchup.aura_on(state, side, square)).unwrap_or_default();
        piece.marks = PieceMarks {
            spent: squad.spent.has(unit),
            stunned: squad.stunned.has(unit),
            braced: squad.braced.has(unit),
            exposed: squad.exposed.has(unit),
        };
        piece.movement.fallen = f32::from(piece.is_dead());
        piece
    }

    pub fn is_dead(&self) -> bool {
        self.health.now <= 0
    }

    /// Every rulebook keeps the mark, but it is only worth showing where it changes a blow.
    pub fn shows_exposed(&self) -> bool {
        self.marks.exposed && self.exposure > 0 && !self.is_dead()
    }

    pub fn tooltip(&self, ui: &mut Ui, colour: Color32) {
        ui.set_width(200.0);
        strong(ui, format!("{} {}", self.icon, self.name), theme::LARGE, colour);
        match self.square {
            Some(square) => muted(ui, format!("{}'s {}, in row {}", self.side.title(), self.kind, square.row() + 1)),
            None => muted(ui, format!("{}, off the board", self.kind)),
        };
        figure(ui, "Health", &format!("{} / {}", self.health.now, self.health.full), false);
        if self.mana.full > 0 {
            figure(ui, "Mana", &format!("{} / {}", self.mana.now, self.mana.full), false);
        }
        let with_aura = |own: i32, aura: i32| if aura > 0 { format!("{own} + {aura} aura") } else { own.to_string() };
        figure(ui, "Attack", &with_aura(self.attack, self.boost.attack), false);
        figure(ui, "Defence", &with_aura(self.defence, self.boost.defense), false);
        if self.marks.spent {
            muted(ui, "Spent: it has acted in this round.");
        }
        if self.marks.stunned {
            muted(ui, "Stunned for this round.");
        }
        if self.marks.braced {
            muted(ui, "Braced: it takes half damage.");
        }
        if self.shows_exposed() {
            muted(ui, format!("Exposed: blows on it get +{}% until the round ends.", self.exposure));
        }
        if let Some(topic) = &self.topic {
            handbook_link::hint(ui, topic);
        }
    }
}
