//! The marks that a beat's events leave on the board, and when in the beat each happens.

use egui::{Pos2, Rangef, vec2};

use super::spot;
use crate::battle::{Battle, Event, Failure, Rolls, Side};
use crate::program::Square;
use crate::rulebook::{Does, Toward};

#[derive(Clone, Debug)]
pub struct Effect {
    /// Whose doing it is.
    pub side: Side,
    /// The unit that it moves or changes.
    pub subject: Option<(Side, u8)>,
    pub span: Rangef,
    pub shape: EffectShape,
}

#[derive(Clone, Debug)]
pub enum EffectShape {
    /// A square within reach.
    Reach(Pos2),
    Run {
        from: Pos2,
        to: Pos2,
    },
    Shot {
        from: Pos2,
        to: Pos2,
    },
    Move {
        from: Pos2,
        to: Pos2,
    },
    Burst(Pos2),
    Ward(Pos2),
    Failed(Pos2),
    Number {
        at: Pos2,
        text: String,
        heals: bool,
    },
}

impl Effect {
    pub fn progress(&self, time: f32) -> f32 {
        ((time - self.span.min) / self.span.span()).clamp(0.0, 1.0)
    }
}

/// How a beat's time is shared out. Both sides get the same spans, so that their blows land together.
pub(super) struct BeatSpans {
    swift: Rangef,
    others: Rangef,
    formation: Rangef,
}

pub(super) fn stage(events: &[Event]) -> BeatSpans {
    let acts =
        |wanted: bool| events.iter().any(|event| matches!(*event, Event::Began { swift, .. } if swift == wanted));
    let regroups = events.iter().any(|event| matches!(event, Event::Reformed { .. } | Event::Turned { .. }));
    let [swift, others, formation] = [acts(true), acts(false), regroups].map(f32::from);
    let total = swift + others + formation;
    if total == 0.0 {
        return BeatSpans {
            swift: Rangef::new(0.0, 1.0),
            others: Rangef::new(0.0, 1.0),
            formation: Rangef::new(0.0, 1.0),
        };
    }
    let (first, second) = (swift / total, (swift + others) / total);
    BeatSpans {
        swift: Rangef::new(0.0, first),
        others: Rangef::new(first, second),
        formation: Rangef::new(second.min(0.99), 1.0),
    }
}

impl BeatSpans {
    pub fn regrouping(&self, time: f32) -> f32 {
        (time - self.formation.min) / self.formation.span()
    }
}

/// A preview shows each blow's range in place of its roll, and the whole of a runner's reach.
pub(super) fn effects(battle: &Battle, events: &[Event], is_preview: bool) -> Vec<Effect> {
    let stage = stage(events);
    let mut effects = Vec::new();
    for deed in events.split_inclusive(|event| matches!(event, Event::Finished { .. })) {
        let Some(start) = deed.iter().position(|event| matches!(event, Event::Began { .. })) else { continue };
        let Event::Began { side, unit, action, toward, from, swift } = deed[start] else { continue };
        let Some(action) = battle.action_of(side, unit, action) else { continue };
        let span = if swift { stage.swift } else { stage.others };
        let mut drawing = Drawing {
            effects: &mut effects,
            side,
            unit,
            span,
            from,
            toward,
            does: action.does,
            range: action.range.unwrap_or(0),
            is_preview,
            is_random: battle.rolls == Rolls::Random,
            has_struck: false,
        };
        drawing.reach(deed.last());
        deed[start..].iter().for_each(|event| drawing.event(event));
    }
    effects
}

struct Drawing<'a> {
    effects: &'a mut Vec<Effect>,
    side: Side,
    unit: u8,
    span: Rangef,
    from: Square,
    toward: Toward,
    does: Does,
    range: i32,
    is_preview: bool,
    is_random: bool,
    has_struck: bool,
}

impl Drawing<'_> {
    fn add(&mut self, subject: Option<(Side, u8)>, shape: EffectShape) {
        self.effects.push(Effect { side: self.side, subject, span: self.span, shape });
    }

    /// A spot `forward` squares ahead of the actor and `right` lanes to its right.
    fn ahead(&self, forward: i32, right: i32) -> Pos2 {
        spot(self.side, self.from)
            + vec2(forward as f32, right as f32) * if self.side == Side::Blue { 1.0 } else { -1.0 }
    }

    fn reach(&mut self, last: Option<&Event>) {
        let (right, forward) = self.toward.offset();
        let to_front = self.from.row();
        let (steps, right) = match (self.does, last) {
            (Does::Rush | Does::Spin, _) if self.is_preview => (1..=self.range.min(to_front + 5), 0),
            (Does::Rush | Does::Spin, Some(&Event::Finished { ran: Some(ran), .. })) => (1..=ran.into(), 0),
            (Does::Shoot | Does::Blast, _) if self.is_preview => (to_front + 1..=to_front + 5, right),
            (Does::Shove, _) if self.is_preview => (to_front + 1..=to_front + 5, 0),
            (Does::Step, _) if self.is_preview && self.from.offset(right, -forward).is_some() => {
                (forward..=forward, right)
            }
            _ => return,
        };
        for step in steps.filter(|_| (0..5).contains(&(self.from.lane() + right))).collect::<Vec<_>>() {
            self.add(None, EffectShape::Reach(self.ahead(step, right)));
        }
    }

    fn event(&mut self, event: &Event) {
        let (home, actor) = (self.ahead(0, 0), Some((self.side, self.unit)));
        match event {
            Event::Struck { strike, .. } => {
                let at = spot(self.side.other(), strike.square);
                if self.does.shoots() && !std::mem::replace(&mut self.has_struck, true) {
                    self.add(actor, EffectShape::Shot { from: home, to: at });
                }
                if self.does == Does::Blast {
                    self.add(None, EffectShape::Burst(at));
                }
                match &strike.roll {
                    Some(roll) if self.is_preview && self.is_random => self.number(
                        (self.side.other(), strike.target),
                        at,
                        format!("{}–{}", roll.range[0], roll.range[1]),
                        false,
                    ),
                    None if self.is_preview && self.is_random => {
                        self.number((self.side.other(), strike.target), at, "rest".to_owned(), false)
                    }
                    _ => {
                        self.number((self.side.other(), strike.target), at, format!("−{}", strike.health_lost()), false)
                    }
                }
            }
            &Event::Moved { side, unit, from, to } => {
                if self.does == Does::Shove && !std::mem::replace(&mut self.has_struck, true) {
                    self.add(actor, EffectShape::Shot { from: home, to: spot(side, from) });
                }
                self.add(Some((side, unit)), EffectShape::Move { from: spot(side, from), to: spot(side, to) });
            }
            &Event::Healed { side, unit, square, amount } => {
                self.add(None, EffectShape::Ward(spot(side, square)));
                self.number((side, unit), spot(side, square), format!("+{amount}"), true);
            }
            Event::Braced => self.add(actor, EffectShape::Ward(home)),
            &Event::Finished { failure, ran, .. } => {
                if let Some(ran) = ran {
                    self.add(actor, EffectShape::Run { from: home, to: self.ahead(ran.into(), 0) });
                }
                if let Some(Failure::EmptyLane(lane @ 0..5)) = failure {
                    self.add(
                        actor,
                        EffectShape::Shot {
                            from: home,
                            to: self.ahead(self.from.row() + 5, i32::from(lane) - self.from.lane()),
                        },
                    );
                }
                if failure.is_some() {
                    self.add(None, EffectShape::Failed(ran.map_or(home, |ran| self.ahead(ran.into(), 0))));
                }
            }
            _ => {}
        }
    }

    /// Numbers on one unit are written together.
    fn number(&mut self, subject: (Side, u8), at: Pos2, text: String, heals: bool) {
        let earlier = self.effects.iter_mut().find_map(|effect| match &mut effect.shape {
            EffectShape::Number { text, heals: same, .. } if effect.subject == Some(subject) && *same == heals => {
                Some(text)
            }
            _ => None,
        });
        match earlier {
            Some(earlier) => *earlier = format!("{earlier} {text}"),
            None => self.add(Some(subject), EffectShape::Number { at, text, heals }),
        }
    }
}
