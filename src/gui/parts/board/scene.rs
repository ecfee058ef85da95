//! What stands on the board at one instant, worked out from the engine's states and events.

use egui::{Color32, Pos2, Ui};

use super::effects::{Effect, EffectShape, effects, stage};
use super::spot;
use crate::battle::{Battle, Event, Matchup, Side, State};
use crate::debugger::{Preview, Recording};
use crate::gui::kit::widgets::{figure, muted, strong};
use crate::gui::kit::{icons, theme};
use crate::program::{Letter, Square};
use crate::rulebook::Aura;
use crate::words::spaced;

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub pieces: Vec<Piece>,
    pub effects: Vec<Effect>,
    /// How far the beat has got, from 0 to 1.
    pub time: f32,
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub side: Side,
    pub unit: usize,
    pub name: String,
    pub kind: String,
    pub icon: &'static str,
    /// Where it is drawn, unless it is on the bench.
    pub at: Pos2,
    /// The square that it holds.
    pub square: Option<Square>,
    /// For a unit that has left: its seat, and how many are taken.
    pub bench: Option<(u8, u8)>,
    /// Now and at most.
    pub health: [i32; 2],
    pub mana: [i32; 2],
    /// The kind's attack and defence, and what auras add to them.
    pub stats: [i32; 2],
    pub boost: Aura,
    pub has_aura: bool,
    pub spent: bool,
    pub stunned: bool,
    pub braced: bool,
    /// It acts in this beat, or is selected.
    pub lit: bool,
    pub opacity: f32,
}

fn ease(share: f32) -> f32 {
    egui::emath::easing::cubic_in_out(share.clamp(0.0, 1.0))
}

impl Piece {
    fn new(battle: &Battle, side: Side, unit: usize, square: Square) -> Self {
        let own = &battle.program(side).units[unit];
        let kind = battle.rules().kind(&own.kind);
        let [health, mana, attack, defense] =
            kind.map_or([1, 0, 0, 0], |kind| [kind.health.max(1), kind.mana, kind.attack, kind.defense]);
        Self {
            side,
            unit,
            name: own.name.clone(),
            kind: spaced(&own.kind),
            icon: icons::kind(kind),
            at: spot(side, square),
            square: Some(square),
            bench: None,
            health: [health; 2],
            mana: [mana; 2],
            stats: [attack, defense],
            boost: Aura::default(),
            has_aura: kind.is_some_and(|kind| kind.aura.is_some()),
            spent: false,
            stunned: false,
            braced: false,
            lit: false,
            opacity: 1.0,
        }
    }

    fn in_state(matchup: &Matchup, state: &State, side: Side, unit: u8) -> Self {
        let (squad, index) = (&state.squads[side], usize::from(unit));
        let piece = Self::new(matchup.battle(), side, index, squad.squares[index]);
        Self {
            square: squad.square_of(unit),
            health: [squad.health[index].into(), piece.health[1]],
            mana: [squad.mana[index].into(), piece.mana[1]],
            boost: squad.square_of(unit).map(|square| matchup.aura_on(state, side, square)).unwrap_or_default(),
            spent: squad.spent.has(unit),
            stunned: squad.stunned.has(unit),
            braced: squad.braced.has(unit),
            ..piece
        }
    }

    pub fn is_dead(&self) -> bool {
        self.health[0] <= 0
    }

    pub fn tooltip(&self, ui: &mut Ui, colour: Color32) {
        ui.set_width(190.0);
        strong(ui, format!("{} {}", self.icon, self.name), theme::LARGE, colour);
        muted(
            ui,
            self.square
                .map_or_else(|| format!("{}, off the board", self.kind), |square| format!("{} on {square}", self.kind)),
        );
        figure(ui, "Health", &format!("{} / {}", self.health[0], self.health[1]), false);
        if self.mana[1] > 0 {
            figure(ui, "Mana", &format!("{} / {}", self.mana[0], self.mana[1]), false);
        }
        for (title, own, aura) in
            [("Attack", self.stats[0], self.boost.attack), ("Defence", self.stats[1], self.boost.defense)]
        {
            figure(ui, title, &if aura > 0 { format!("{own} + {aura} aura") } else { own.to_string() }, false);
        }
        let states = [
            (self.spent, "Spent: it has acted in this round."),
            (self.stunned, "Stunned for this round."),
            (self.braced, "Braced: it takes half damage."),
        ];
        for (_, text) in states.into_iter().filter(|(holds, _)| *holds) {
            muted(ui, text);
        }
    }
}

impl Scene {
    /// The squads as they would line up, which works for programs with errors too.
    pub fn formations(battle: &Battle, letters: [Option<Letter>; 2], turns: [u8; 2]) -> Self {
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let program = battle.program(side);
            let Some(formation) =
                letters[side].and_then(|letter| program.formation(letter)).or(program.formations.first())
            else {
                continue;
            };
            let placed = program
                .units
                .iter()
                .take(25)
                .enumerate()
                .filter_map(|(index, unit)| Some((index, formation.square_of(&unit.name)?)));
            pieces.extend(placed.map(|(unit, square)| Piece::new(battle, side, unit, square.turned(turns[side]))));
        }
        Self { pieces, effects: Vec::new(), time: 1.0 }
    }

    /// Those who fell since `earlier` stay as skulls.
    fn still(matchup: &Matchup, state: &State, earlier: &State) -> Self {
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let squad = &state.squads[side];
            let departed = squad.alive.without(squad.on_board);
            for unit in earlier.squads[side].alive.iter() {
                let bench =
                    departed.iter().position(|other| other == unit).map(|seat| (seat as u8, departed.count() as u8));
                let is_covered = !squad.alive.has(unit) && squad.unit_on(squad.squares[usize::from(unit)]).is_some();
                pieces.extend((!is_covered).then(|| Piece { bench, ..Piece::in_state(matchup, state, side, unit) }));
            }
        }
        Self { pieces, effects: Vec::new(), time: 1.0 }
    }

    /// The board before the order, with what it would do drawn over it.
    pub fn preview(matchup: &Matchup, preview: &Preview) -> Self {
        let mut scene = Self {
            effects: effects(matchup.battle(), &preview.events, true),
            ..Self::still(matchup, &preview.before, &preview.before)
        };
        scene.light_actors(&preview.events);
        scene
    }

    /// `time` runs from 0, just before the moment, to 1.
    pub fn at(recording: &Recording, moment: usize, time: f32) -> Self {
        let (matchup, events) = (&recording.matchup, recording.events(moment));
        let (before, after) = (recording.state_before(moment), recording.state(moment));
        let mut scene = Self {
            effects: effects(matchup.battle(), events, false),
            time,
            ..Self::still(matchup, after, recording.state(recording.round_around(moment).start))
        };
        if time < 1.0 {
            for piece in &mut scene.pieces {
                animate(
                    piece,
                    Piece::in_state(matchup, before, piece.side, piece.unit as u8),
                    &scene.effects,
                    events,
                    time,
                );
            }
        }
        scene.light_actors(events);
        scene
    }

    fn light_actors(&mut self, events: &[Event]) {
        for piece in &mut self.pieces {
            piece.lit = events.iter().any(|event| matches!(*event, Event::Began { side, unit, .. } if (side, usize::from(unit)) == (piece.side, piece.unit)));
        }
    }

    pub fn piece_on(&self, side: Side, square: Square) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.side == side && piece.square == Some(square))
    }
}

/// Takes a piece, which shows how the beat ends, back to how it stands at `time`.
fn animate(piece: &mut Piece, before: Piece, effects: &[Effect], events: &[Event], time: f32) {
    let own = || effects.iter().filter(|effect| effect.subject == Some((piece.side, piece.unit as u8)));
    let run = own().find_map(|effect| {
        if let EffectShape::Run { from, to } = effect.shape { Some((effect.progress(time), from, to)) } else { None }
    });
    let swing = own()
        .find(|effect| matches!(effect.shape, EffectShape::Move { .. }))
        .map(|effect| (effect.progress(time) - 0.45) / 0.55);
    let impact = own()
        .filter(|effect| matches!(effect.shape, EffectShape::Number { .. }))
        .map(|effect| (effect.progress(time) - 0.55) / 0.3)
        .reduce(f32::min);
    let acted = own().map(|effect| effect.progress(time)).reduce(f32::max).unwrap_or(time) > 0.5;
    if let Some(landed) = impact.map(|share| share.clamp(0.0, 1.0)) {
        piece.health[0] =
            (before.health[0] as f32 + (piece.health[0] - before.health[0]) as f32 * landed).ceil() as i32;
        piece.stunned = if landed > 0.0 { piece.stunned } else { before.stunned };
    }
    if !acted {
        (piece.spent, piece.braced, piece.mana) = (before.spent, before.braced, before.mana);
    }
    match (run, before.square) {
        (Some((progress, from, to)), _) if progress < 1.0 => {
            (piece.bench, piece.at, piece.opacity) =
                (None, from.lerp(to, ease(progress / 0.6)), 1.0 - ease((progress - 0.7) / 0.3));
        }
        (None, Some(_)) => {
            let shift = swing.unwrap_or_else(|| stage(events).regrouping(time));
            let (way, share) = (piece.at - before.at, ease(shift));
            // Those who trade places pass each other on arcs.
            let arc = if swing.is_some() {
                way.rot90() * 0.3 * (share * std::f32::consts::PI).sin()
            } else {
                egui::Vec2::ZERO
            };
            piece.at = before.at + way * share + arc;
        }
        (None, None) if piece.square.is_some() => piece.opacity = ease(time),
        _ => {}
    }
}
