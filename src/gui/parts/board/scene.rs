//! What stands on the board at one instant, worked out from the engine's states and events.

use std::f32::consts::PI;

use egui::{Vec2, vec2};

use super::effects::{BeatEffect, BeatSpans, CONTACT, EffectShape, effects};
use super::geometry::{BenchSeat, facing};
use super::piece::Piece;
use crate::battle::{Battle, Event, Matchup, Side, State};
use crate::debugger::{Recording, What};
use crate::program::{Letter, Square};

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub pieces: Vec<Piece>,
    pub effects: Vec<BeatEffect>,
    /// How far the beat has got, from 0 to 1.
    pub time: f32,
    /// Between two whole numbers while the grids slide.
    pub drift: f32,
    /// The widest drift that there must be room for.
    pub most_drift: u8,
}

fn ease(share: f32) -> f32 {
    egui::emath::easing::cubic_in_out(share.clamp(0.0, 1.0))
}

impl Scene {
    /// The squads as they would line up, which works for programs with errors too.
    pub fn formations(battle: &Battle, letters: [Option<Letter>; 2], turns: [u8; 2]) -> Self {
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let program = battle.program(side);
            let chosen = letters[side].and_then(|letter| program.formation(letter));
            let Some(formation) = chosen.or(program.formations.first()) else { continue };
            for (index, unit) in program.units.iter().take(25).enumerate() {
                if let Some(square) = formation.square_of(&unit.name) {
                    pieces.push(Piece::new(battle, side, index, square.turned(turns[side]), 0.0));
                }
            }
        }
        Self { pieces, time: 1.0, ..Self::default() }
    }

    /// Those who fell since `earlier` stay as graves.
    fn still(matchup: &Matchup, state: &State, earlier: &State) -> Self {
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let squad = &state.squads[side];
            let departed = squad.alive.without(squad.on_board);
            for unit in earlier.squads[side].alive.iter() {
                let is_covered = !squad.alive.has(unit) && squad.unit_on(squad.squares[usize::from(unit)]).is_some();
                if is_covered {
                    continue;
                }
                let mut piece = Piece::in_state(matchup, state, side, unit);
                if let Some(index) = departed.iter().position(|other| other == unit) {
                    piece.bench = Some(BenchSeat { index: index as u8, taken: departed.count() as u8 });
                }
                pieces.push(piece);
            }
        }
        let most_drift = matchup.battle().rules().drift;
        Self { pieces, effects: Vec::new(), time: 1.0, drift: state.drift.into(), most_drift }
    }

    /// The board before a beat, with what `side` does in that beat drawn over it.
    pub fn preview(recording: &Recording, moment: usize, side: Side) -> Self {
        let before = recording.state_before(moment);
        let mut scene = Self::still(&recording.matchup, before, before);
        scene.effects = effects(recording.battle(), recording.events(moment), scene.drift);
        scene.effects.retain(|effect| effect.side == side);
        scene.light_actors(recording.events(moment));
        for piece in scene.pieces.iter_mut().filter(|piece| piece.side != side) {
            piece.lit = false;
        }
        scene
    }

    /// `time` runs from 0, just before the moment, to 1.
    pub fn at(recording: &Recording, moment: usize, time: f32) -> Self {
        let matchup = &recording.matchup;
        let events = recording.events(moment);
        let before = recording.state_before(moment);
        let round_start = recording.state(recording.round_around(moment).start);
        let mut scene = Self::still(matchup, recording.state(moment), round_start);
        scene.effects = effects(matchup.battle(), events, scene.drift);
        scene.time = time;
        if time < 1.0 {
            let regrouping = BeatSpans::of(events).regrouping(time);
            scene.drift = egui::lerp(f32::from(before.drift)..=scene.drift, ease(regrouping));
            for piece in &mut scene.pieces {
                let earlier = Piece::in_state(matchup, before, piece.side, piece.unit as u8);
                let subject = Some((piece.side, piece.unit));
                let own: Vec<&BeatEffect> = scene.effects.iter().filter(|effect| effect.subject == subject).collect();
                rewind_condition(piece, &earlier, &own, time);
                rewind_position(piece, &earlier, &own, time, regrouping);
                react(piece, &own, time);
            }
        }
        scene.light_actors(events);
        scene
    }

    fn light_actors(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Began { side, unit, .. } = *event
                && let Some(piece) = self.piece_mut(side, unit.into())
            {
                piece.lit = true;
            }
        }
    }

    pub fn piece(&self, side: Side, unit: usize) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.side == side && piece.unit == unit)
    }

    pub fn piece_mut(&mut self, side: Side, unit: usize) -> Option<&mut Piece> {
        self.pieces.iter_mut().find(|piece| piece.side == side && piece.unit == unit)
    }

    pub fn piece_on(&self, side: Side, square: Square) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.side == side && piece.square == Some(square))
    }

    /// How far the heaviest blow has thrown the field at this instant, in squares.
    pub(super) fn shake(&self) -> Vec2 {
        let mut shake = Vec2::ZERO;
        for effect in &self.effects {
            let strength = match effect.shape {
                EffectShape::Hit(hit) if hit.kills_captain => 0.16,
                EffectShape::Hit(hit) if hit.kills || hit.is_lucky => 0.06,
                _ => continue,
            };
            let age = effect.aftermath(self.time);
            let thrown = vec2((age * 6.0 * PI).sin(), 0.5 * (age * 9.0 * PI).sin()) * strength * (1.0 - age);
            if thrown.length() > shake.length() {
                shake = thrown;
            }
        }
        shake
    }
}

/// How long a moment deserves when it is played, 1 being a plain beat: deaths are given time, and so is a slide.
pub fn pace(recording: &Recording, moment: usize) -> f32 {
    if let What::End(_) = recording.moments[moment].what {
        return 3.0;
    }
    let mut pace: f32 = if recording.state(moment).drift == recording.state_before(moment).drift { 1.0 } else { 2.2 };
    for effect in effects(recording.battle(), recording.events(moment), 0.0) {
        pace = pace.max(match effect.shape {
            EffectShape::Hit(hit) if hit.kills_captain => 4.5,
            EffectShape::Hit(hit) if hit.kills || hit.is_lucky => 2.2,
            _ => 1.5,
        });
    }
    pace
}

/// Takes a piece, which shows how the beat ends, back to the health and marks that it has at `time`.
fn rewind_condition(piece: &mut Piece, earlier: &Piece, own: &[&BeatEffect], time: f32) {
    let changes_health =
        |effect: &&&BeatEffect| matches!(effect.shape, EffectShape::Hit(_) | EffectShape::Healed { .. });
    if let Some(aftermath) = own.iter().filter(changes_health).map(|effect| effect.aftermath(time)).reduce(f32::min) {
        if piece.is_dead() {
            piece.movement.fallen = ease((aftermath - 0.1) / 0.9);
        }
        let drained = (aftermath / 0.6).min(1.0);
        piece.health.now = egui::lerp(earlier.health.now as f32..=piece.health.now as f32, drained).ceil() as i32;
    }
    let has_happened = if own.is_empty() { time > 0.5 } else { own.iter().any(|effect| effect.aftermath(time) > 0.0) };
    if !has_happened {
        piece.marks = earlier.marks;
        piece.mana = earlier.mana;
    }
}

/// As `rewind_condition`, for where it stands.
fn rewind_position(piece: &mut Piece, earlier: &Piece, own: &[&BeatEffect], time: f32, regrouping: f32) {
    for effect in own {
        if let EffectShape::Run { from, to } = effect.shape {
            if effect.progress(time) < 1.0 {
                let flight = effect.flight(time);
                let contact = to - vec2(CONTACT * facing(piece.side), 0.0);
                piece.bench = None;
                piece.at = from.lerp(contact, flight * flight);
                piece.movement.lean = 0.3 * flight - 0.4 * effect.aftermath(time);
                piece.opacity = 1.0 - ease((effect.aftermath(time) - 0.4) / 0.6);
            }
            return;
        }
    }
    if earlier.square.is_none() {
        if piece.square.is_some() {
            piece.opacity = ease(time);
        }
        return;
    }
    let way = piece.at - earlier.at;
    piece.at = match own.iter().find(|effect| matches!(effect.shape, EffectShape::Move { .. })) {
        Some(effect) => {
            // Those who trade places pass each other on arcs.
            let share = ease(effect.aftermath(time));
            earlier.at + way * share + way.rot90() * 0.3 * (share * PI).sin()
        }
        None => earlier.at + way * ease(regrouping),
    };
}

/// A shooter draws back and lets fly. One who is hit flashes, and is thrown back by the weight of the blow.
fn react(piece: &mut Piece, own: &[&BeatEffect], time: f32) {
    for effect in own {
        let aftermath = effect.aftermath(time);
        match effect.shape {
            EffectShape::Shot { .. } => piece.movement.lean += 0.22 * (PI * effect.flight(time)).sin(),
            EffectShape::Hit(hit) if aftermath > 0.0 => {
                let recoil = (PI * aftermath.sqrt()).sin() * (0.3 + 0.7 * hit.weight.min(1.0));
                piece.movement.flash = (1.0 - 2.5 * aftermath).max(0.0);
                piece.movement.lean -= 0.5 * recoil;
                piece.at.x -= 0.3 * recoil * facing(piece.side);
            }
            _ => {}
        }
    }
}
