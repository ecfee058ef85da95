//! Says what a change is, and gives a hint that leads toward it without giving it away.

use super::tweak::{Recruitment, Tweak, unit_of};
use crate::program::edit::{Gap, TileList};
use crate::program::{ConditionKind, Letter, Order, Program, Square, Tile, TileId, TileKind, Wording, walk};
use crate::rulebook::Rulebook;
use crate::words::{clipped, spaced};

/// The edit without a full stop, and the hint as sentences.
pub(super) fn describe(tweak: &Tweak, program: &Program, rulebook: &Rulebook) -> (String, String) {
    let speaker = TweakSpeaker { program, wording: Wording::new(program, rulebook) };
    (speaker.edit(tweak), speaker.hint(tweak))
}

struct TweakSpeaker<'a> {
    program: &'a Program,
    wording: Wording<'a>,
}

impl TweakSpeaker<'_> {
    fn edit(&self, tweak: &Tweak) -> String {
        match tweak {
            Tweak::Move(tile, gap) => {
                let place = match self.tile_after(*gap) {
                    Some(next) => format!("before {}", self.quote(&next.kind)),
                    None => "to the end of its row".to_owned(),
                };
                self.about(*tile, "move", &format!(", {place}"))
            }
            Tweak::SwapRungs(tile) => self.about(*tile, "let", ", trade places with the Else if after it"),
            Tweak::Redirect { tile, order, guard } => {
                let too = if guard.is_some() { ", and its If with it" } else { "" };
                self.about(*tile, "change", &format!(", to {}{too}", self.quote_order(order)))
            }
            Tweak::Replace(tile, kind) => self.about(*tile, "change", &format!(", to {}", self.quote(kind))),
            Tweak::Guard(tile, test) => self.about(*tile, "play", &format!(", only if {}", self.test(test))),
            Tweak::Remove(tile) => self.about(*tile, "remove", ""),
            Tweak::ReturnAfter(tile) => self.about(*tile, "return after", ""),
            Tweak::AddOrder { gap, order, guard } => self.new_order(*gap, order, guard.as_ref()),
            Tweak::Place(letter, unit, square) => self.placement(*letter, unit, *square),
            Tweak::Recruit(recruitment) => recruitment_words(recruitment),
            Tweak::Dismiss(unit) => format!("Dismiss {unit}, with the tiles that name it"),
        }
    }

    fn hint(&self, tweak: &Tweak) -> String {
        match tweak {
            Tweak::Move(tile, gap) => {
                let moves_up = self.program.gap_before(*tile).is_some_and(|here| gap.index < here.index);
                let when = if moves_up { "later" } else { "sooner" };
                format!("{} comes {when} than it should. What ought to happen first?", self.name(*tile))
            }
            Tweak::SwapRungs(tile) => format!("When {} is true, is it really the best choice?", self.name(*tile)),
            Tweak::Redirect { tile, .. } => format!("{} could do something better with its beat.", self.name(*tile)),
            Tweak::Replace(tile, _) => format!("{} would suit more than one of your units.", self.name(*tile)),
            Tweak::Guard(tile, _) => format!("{} is not always worth playing. Look before you act.", self.name(*tile)),
            Tweak::Remove(tile) => format!("{} may do more harm than good.", self.name(*tile)),
            Tweak::ReturnAfter(tile) => format!("What follows {} may spoil it.", self.name(*tile)),
            Tweak::AddOrder { order, .. } => {
                format!("{} misses chances that a new order would take.", unit_of(order).unwrap_or("A unit"))
            }
            Tweak::Place(_, unit, _) => {
                format!("{unit} stands on the wrong square. Whom does it face, and who faces it?")
            }
            Tweak::Recruit(Recruitment { in_place_of: Some(unit), .. }) => {
                format!("Another kind of unit would do more where {unit} stands.")
            }
            Tweak::Recruit(Recruitment { square, .. }) => {
                format!("You can afford another unit, and lane {} could use one.", Square::lane_letter(square.lane()))
            }
            Tweak::Dismiss(unit) => format!("Would you miss {unit}?"),
        }
    }

    fn quote(&self, tile: &TileKind) -> String {
        format!("“{}”", clipped(&self.wording.line(tile), 60))
    }

    fn quote_order(&self, order: &Order) -> String {
        self.quote(&TileKind::Act(order.clone()))
    }

    fn test(&self, test: &ConditionKind) -> String {
        self.wording.condition(&test.clone().into())
    }

    fn name(&self, tile: TileId) -> String {
        self.program.tile(tile).map(|tile| self.quote(&tile.kind)).unwrap_or_default()
    }

    fn tile_after(&self, gap: Gap) -> Option<&Tile> {
        self.program.list(gap.list)?.get(gap.index)
    }

    /// `In Main, VERB tile 3, “Robin: shoot”REST`
    fn about(&self, id: TileId, verb: &str, rest: &str) -> String {
        let Some((routine, tile)) = self.program.find(id) else { return String::new() };
        let number = walk(&routine.tiles).take_while(|own| own.id != id).count() + 1;
        format!("In {}, {verb} tile {number}, {}{rest}", routine.name, self.quote(&tile.kind))
    }

    fn new_order(&self, gap: Gap, order: &Order, guard: Option<&ConditionKind>) -> String {
        let routine = match gap.list {
            TileList::Routine(id) => self.program.routine(id).map_or("", |routine| &routine.name),
            TileList::Arm(..) => "",
        };
        let order = self.quote_order(order);
        let condition = guard.map(|test| format!(", if {}", self.test(test))).unwrap_or_default();
        match self.tile_after(gap) {
            None => format!("End {routine} with {order}{condition}"),
            Some(_) if gap.index == 0 => format!("Begin {routine} with {order}{condition}"),
            Some(next) => format!("In {routine}, before {}, add {order}{condition}", self.quote(&next.kind)),
        }
    }

    fn placement(&self, letter: Letter, unit: &str, square: Square) -> String {
        let formation = self.program.formation(letter);
        let mut words = format!("In formation {letter}, move {unit}");
        if let Some(from) = formation.and_then(|formation| formation.square_of(unit)) {
            words += &format!(" from {from}");
        }
        words += &format!(" to {square}");
        if let Some(other) = formation.and_then(|formation| formation.unit_on(square)) {
            words += &format!(", trading places with {other}");
        }
        words
    }
}

fn recruitment_words(recruitment: &Recruitment) -> String {
    let Recruitment { square, in_place_of, aims, goes_first, .. } = recruitment;
    let kind = spaced(&recruitment.kind);
    let who = match in_place_of {
        Some(unit) => format!("Dismiss {unit} and recruit one {kind} on {square}"),
        None => format!("Recruit one {kind} on {square}"),
    };
    let when = if *goes_first { "first" } else { "last" };
    match aims.len() {
        0 => who,
        1 => format!("{who}, which acts {when} in the round if it can"),
        _ => format!("{who}, which acts {when} in the round, in whichever lane it can"),
    }
}
