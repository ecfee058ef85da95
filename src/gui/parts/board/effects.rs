//! The marks that a beat's events leave on the board, and when in the beat each happens.

use egui::{Pos2, Rangef, vec2};

use super::geometry::{facing, spot};
use crate::battle::{Battle, Event, Failure, Side, Strike};
use crate::program::Square;
use crate::rulebook::Does;

/// The share of an action's time that passes before its blow lands.
pub const IMPACT: f32 = 0.5;
/// How far from an enemy a runner is when it strikes, in squares.
pub const CONTACT: f32 = 0.55;

#[derive(Clone, Debug)]
pub struct BeatEffect {
    /// Whose doing it is.
    pub side: Side,
    /// The unit that it moves or changes.
    pub subject: Option<(Side, usize)>,
    pub span: Rangef,
    pub shape: EffectShape,
}

#[derive(Clone, Debug)]
pub enum EffectShape {
    Run {
        from: Pos2,
        to: Pos2,
    },
    Shot {
        from: Pos2,
        to: Pos2,
        missile: Missile,
    },
    Move {
        from: Pos2,
        to: Pos2,
    },
    /// A square that a blast covers.
    Burst(Pos2),
    Ward(Pos2),
    Failed(Pos2),
    Hit(Hit),
    Healed {
        at: Pos2,
        amount: i16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Missile {
    Arrow,
    Fireball,
    Gust,
}

/// All the blows that one unit takes in a beat.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub at: Pos2,
    pub damage: i32,
    /// The share of its full health that it lost.
    pub weight: f32,
    pub is_lucky: bool,
    pub kills: bool,
    pub kills_captain: bool,
}

impl BeatEffect {
    pub fn progress(&self, time: f32) -> f32 {
        ((time - self.span.min) / self.span.span()).clamp(0.0, 1.0)
    }

    /// From 0 at the start of the action to 1 as its blow lands.
    pub fn flight(&self, time: f32) -> f32 {
        (self.progress(time) / IMPACT).min(1.0)
    }

    /// From 0 as its blow lands to 1 at the end of the action.
    pub fn aftermath(&self, time: f32) -> f32 {
        ((self.progress(time) - IMPACT) / (1.0 - IMPACT)).max(0.0)
    }
}

/// How a beat's time is shared out. Both sides get the same spans, so that their blows land together.
pub(super) struct BeatSpans {
    swift: Rangef,
    others: Rangef,
    formation: Rangef,
}

impl BeatSpans {
    pub fn of(events: &[Event]) -> Self {
        let has = |is_it: fn(&Event) -> bool| f32::from(events.iter().any(is_it));
        let swift = has(|event| matches!(event, Event::Began { swift: true, .. }));
        let others = has(|event| matches!(event, Event::Began { swift: false, .. }));
        let formation = has(|event| matches!(event, Event::Reformed { .. } | Event::Turned { .. }));
        let total = (swift + others + formation).max(1.0);
        let swift_end = swift / total;
        let others_end = (swift + others) / total;
        Self {
            swift: Rangef::new(0.0, swift_end),
            others: Rangef::new(swift_end, others_end),
            formation: Rangef::new(others_end.min(0.99), 1.0),
        }
    }

    /// How far a change of formation has got. The start of a round counts as one.
    pub fn regrouping(&self, time: f32) -> f32 {
        (time - self.formation.min) / self.formation.span()
    }
}

pub(super) fn effects(battle: &Battle, events: &[Event], drift: f32) -> Vec<BeatEffect> {
    let spans = BeatSpans::of(events);
    let mut effects = Vec::new();
    let mut attempt = None;
    for event in events {
        if let Event::Began { side, unit, action, from, swift, .. } = *event {
            let span = if swift { spans.swift } else { spans.others };
            attempt = battle.action_of(side, unit, action).map(|action| DrawnAction {
                battle,
                side,
                unit: unit.into(),
                span,
                from,
                drift,
                does: action.does,
                has_shot: false,
                struck: Vec::new(),
            });
        } else if let Some(attempt) = &mut attempt {
            attempt.draw(event, &mut effects);
        }
    }
    effects
}

/// One unit's action, while its events are turned into effects.
struct DrawnAction<'a> {
    battle: &'a Battle,
    side: Side,
    unit: usize,
    span: Rangef,
    from: Square,
    drift: f32,
    does: Does,
    has_shot: bool,
    /// The enemies that it has struck so far.
    struck: Vec<usize>,
}

impl DrawnAction<'_> {
    fn effect(&self, subject: Option<(Side, usize)>, shape: EffectShape) -> BeatEffect {
        BeatEffect { side: self.side, subject, span: self.span, shape }
    }

    /// A spot `forward` squares ahead of the actor and `right` lanes to its right.
    fn ahead(&self, forward: i32, right: i32) -> Pos2 {
        spot(self.side, self.from, self.drift) + vec2(forward as f32, right as f32) * facing(self.side)
    }

    /// An action has one missile, which flies at the first thing that it touches.
    fn shoot(&mut self, to: Pos2, effects: &mut Vec<BeatEffect>) {
        let missile = match self.does {
            _ if self.has_shot => return,
            Does::Rush | Does::Spin | Does::Step => return,
            Does::Shoot => Missile::Arrow,
            Does::Blast => Missile::Fireball,
            _ => Missile::Gust,
        };
        self.has_shot = true;
        let shot = EffectShape::Shot { from: self.ahead(0, 0), to, missile };
        effects.push(self.effect(Some((self.side, self.unit)), shot));
    }

    fn draw(&mut self, event: &Event, effects: &mut Vec<BeatEffect>) {
        let home = self.ahead(0, 0);
        let actor = Some((self.side, self.unit));
        match *event {
            Event::Struck { ref strike, .. } => self.strike(strike, effects),
            Event::Moved { side, unit, from, to } => {
                let from = spot(side, from, self.drift);
                self.shoot(from, effects);
                let moved = EffectShape::Move { from, to: spot(side, to, self.drift) };
                effects.push(self.effect(Some((side, unit.into())), moved));
            }
            Event::Healed { side, unit, square, amount } => {
                let healed = EffectShape::Healed { at: spot(side, square, self.drift), amount };
                effects.push(self.effect(Some((side, unit.into())), healed));
            }
            Event::Braced => effects.push(self.effect(actor, EffectShape::Ward(home))),
            Event::Finished { failure, ran, .. } => {
                let end = self.ahead(ran.unwrap_or(0).into(), 0);
                if ran.is_some() {
                    effects.push(self.effect(actor, EffectShape::Run { from: home, to: end }));
                    self.strike_in_passing(end, effects);
                }
                if let Some(Failure::EmptyLane(lane)) = failure {
                    self.shoot(self.ahead(self.from.row() + 5, i32::from(lane) - self.from.lane()), effects);
                }
                if failure.is_some() {
                    effects.push(self.effect(None, EffectShape::Failed(end)));
                }
            }
            _ => {}
        }
    }

    /// Whoever a runner rides down on the way to `end` is hit as it reaches them, and not when it stops.
    fn strike_in_passing(&self, end: Pos2, effects: &mut [BeatEffect]) {
        let way_to = |spot: Pos2| (spot.x - self.ahead(0, 0).x).abs() - CONTACT;
        for effect in effects {
            if let EffectShape::Hit(hit) = effect.shape
                && effect.subject.is_some_and(|(side, unit)| side != self.side && self.struck.contains(&unit))
            {
                // A runner gathers speed, so its way grows with the square of the time.
                let share_of_time = (way_to(hit.at) / way_to(end)).sqrt().min(1.0);
                effect.span.max = egui::lerp(self.span, share_of_time);
            }
        }
    }

    fn strike(&mut self, strike: &Strike, effects: &mut Vec<BeatEffect>) {
        let enemy = self.side.other();
        let at = spot(enemy, strike.square, self.drift);
        self.shoot(at, effects);
        if self.does == Does::Blast {
            effects.push(self.effect(None, EffectShape::Burst(at)));
        }
        self.struck.push(strike.target.into());
        let subject = Some((enemy, usize::from(strike.target)));
        let kind = self.battle.rules().kind(&self.battle.program(enemy).units[usize::from(strike.target)].kind);
        let mut hit = Hit {
            at,
            damage: strike.health_lost().into(),
            weight: f32::from(strike.health_lost()) / kind.map_or(1, |kind| kind.health.max(1)) as f32,
            is_lucky: strike.roll.as_ref().is_some_and(|roll| roll.lucky),
            kills: strike.killed(),
            kills_captain: strike.killed() && kind.is_some_and(|kind| kind.captain),
        };
        let is_earlier_hit =
            |effect: &BeatEffect| effect.subject == subject && matches!(effect.shape, EffectShape::Hit(_));
        if let Some(index) = effects.iter().position(is_earlier_hit)
            && let EffectShape::Hit(earlier) = effects.remove(index).shape
        {
            hit.damage += earlier.damage;
            hit.weight += earlier.weight;
            hit.is_lucky |= earlier.is_lucky;
        }
        effects.push(self.effect(subject, EffectShape::Hit(hit)));
    }
}
