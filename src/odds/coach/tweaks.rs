//! The small changes that the coach tries.

use std::collections::HashSet;

use crate::battle::{Matchup, Side};
use crate::problem::Result;
use crate::program::edit::Gap;
use crate::program::{
    ConditionKind, Letter, Order, Program, RoutineId, SensorQuery, SensorSort, Square, Tile, TileId, TileKind, Who,
    Wording, check,
};
use crate::rulebook::{Does, Kind, Rulebook, Toward};

#[derive(Clone, Debug)]
pub(super) enum Tweak {
    /// To stand before the tile that now follows the gap.
    Move(TileId, Gap),
    Reorder(TileId, Order),
    Guard(TileId, ConditionKind),
    Remove(TileId),
    Append(RoutineId, Order),
    Place(Letter, String, Square),
}

/// What a tweak is about. The coach offers one change for each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Topic {
    Tile(TileId),
    Square(String),
    NewOrder(Option<String>),
}

impl Tweak {
    pub fn topic(&self) -> Topic {
        match self {
            Self::Move(tile, _) | Self::Reorder(tile, _) | Self::Guard(tile, _) | Self::Remove(tile) => {
                Topic::Tile(*tile)
            }
            Self::Append(_, order) => {
                Topic::NewOrder(if let Some(Who::Unit(unit)) = &order.who { Some(unit.clone()) } else { None })
            }
            Self::Place(_, unit, _) => Topic::Square(unit.clone()),
        }
    }

    pub fn applied_to(&self, original: &Program) -> Result<Program> {
        let mut program = original.clone();
        match self {
            Self::Move(tile, gap) => program.move_tiles(&original.ladder_around(*tile), (*gap).into())?,
            Self::Reorder(tile, order) => program.change_kind(*tile, TileKind::Act(order.clone()))?,
            Self::Guard(tile, sensor) => drop(program.wrap_in_if(&[*tile], sensor.clone().into())?),
            Self::Remove(tile) => drop(program.take(&[*tile])),
            Self::Append(routine, order) => program
                .routine_mut(*routine)
                .into_iter()
                .for_each(|routine| routine.tiles.push(TileKind::Act(order.clone()).into())),
            Self::Place(letter, unit, square) => program.place(*letter, unit, *square)?,
        }
        Ok(program)
    }

    pub fn describe(&self, program: &Program, rulebook: &Rulebook) -> String {
        let wording = Wording::new(program, rulebook);
        let line = |tile: &TileKind| format!("“{}”", crate::words::clipped(&wording.line(tile), 60));
        let about = |id: &TileId, change: &dyn Fn(String) -> String| {
            let named = |(routine, tile): (&crate::program::Routine, &Tile)| {
                let number = crate::program::walk(&routine.tiles).take_while(|own| own.id != *id).count() + 1;
                format!("In {}, {}", routine.name, change(format!("tile {number}, {},", line(&tile.kind))))
            };
            program.find(*id).map(named).unwrap_or_default()
        };
        match self {
            Self::Move(tile, gap) => {
                let next = program.list(gap.list).and_then(|list| list.get(gap.index));
                about(tile, &|tile| {
                    next.map_or_else(
                        || format!("move {tile} to the end of its row"),
                        |next| format!("move {tile} before {}", line(&next.kind)),
                    )
                })
            }
            Self::Reorder(tile, order) => {
                about(tile, &|tile| format!("change {tile} to {}", line(&TileKind::Act(order.clone()))))
            }
            Self::Guard(tile, sensor) => about(tile, &|tile| format!("play {tile} only if {}", wording.node(sensor))),
            Self::Remove(tile) => about(tile, &|tile| format!("remove {}", tile.trim_end_matches(','))),
            Self::Append(routine, order) => format!(
                "End {} with {}",
                program.routine(*routine).map_or("", |routine| &routine.name),
                line(&TileKind::Act(order.clone()))
            ),
            Self::Place(letter, unit, square) => {
                let formation = program.formation(*letter);
                let from = formation
                    .and_then(|formation| formation.square_of(unit))
                    .map(|from| format!(" from {from}"))
                    .unwrap_or_default();
                let trade = formation
                    .and_then(|formation| formation.unit_on(*square))
                    .map(|other| format!(", trading places with {other}"))
                    .unwrap_or_default();
                format!("In formation {letter}, move {unit}{from} to {square}{trade}")
            }
        }
    }
}

/// For Blue: every tile that its command can reach, and every unit's square.
pub(super) fn tweaks(matchup: &Matchup) -> Vec<Tweak> {
    let (battle, script) = (matchup.battle(), matchup.script(Side::Blue));
    let (army, rulebook) = (&battle.armies[Side::Blue], battle.rules());
    let (program, reachable) =
        (&army.program, script.sites().map(|site| script.tile(site)).collect::<HashSet<TileId>>());
    let (wording, mut tweaks) = (Wording::new(program, rulebook), Vec::new());
    for (routine, tile) in program.tiles().filter(|(_, tile)| reachable.contains(&tile.id)) {
        tweaks.extend(moves(program, tile.id));
        if let Some(order) = tile.order() {
            let handed = || rulebook.kind(check::handed_kinds(program, routine.id).first()?);
            let kind = wording.kind(order).or_else(|| handed().filter(|_| matches!(order.who, Some(Who::Unit(_)))));
            tweaks.extend(
                kind.into_iter().flat_map(|kind| variants(order, kind)).map(|order| Tweak::Reorder(tile.id, order)),
            );
            tweaks.extend(
                kind.and_then(|kind| guards(order, kind))
                    .into_iter()
                    .flatten()
                    .map(|sensor| Tweak::Guard(tile.id, sensor)),
            );
        }
        tweaks.extend(tile.kind.takes_a_beat().then_some(Tweak::Remove(tile.id)));
    }
    let command = army.command.as_deref().and_then(|name| program.routine_named(name));
    for unit in &program.units {
        let order = Order::to(Who::Unit(unit.name.clone()));
        let orders =
            rulebook.kind(&unit.kind).into_iter().flat_map(|kind| variants(&order, kind)).chain([order.clone()]);
        tweaks.extend(orders.filter_map(|order| Some(Tweak::Append(command?.id, order))));
        let letter = army.starting_formation().unwrap_or(Letter::A);
        // Two units that trade places are one change, so only one of them tries it.
        let is_new = |square: &Square| {
            program
                .formation(letter)
                .and_then(|own| own.unit_on(*square))
                .is_none_or(|other| other > unit.name.as_str())
        };
        tweaks.extend(Square::all().filter(is_new).map(|square| Tweak::Place(letter, unit.name.clone(), square)));
    }
    tweaks
}

/// To either end of its row, and up to three places either way.
fn moves(program: &Program, tile: TileId) -> Vec<Tweak> {
    let Some((here, row)) = program.gap_before(tile).and_then(|gap| Some((gap, program.list(gap.list)?))) else {
        return Vec::new();
    };
    let is_near = |index: usize| {
        index == 0 || index == row.len() || (here.index.saturating_sub(3)..=here.index + 4).contains(&index)
    };
    // Moving one place later is the next tile's move of one place earlier.
    (0..=row.len())
        .filter(|&index| is_near(index) && !(here.index..=here.index + 2).contains(&index))
        .map(|index| Tweak::Move(tile, Gap { index, ..here }))
        .collect()
}

/// The same order with each other action and aim.
fn variants(order: &Order, kind: &Kind) -> Vec<Order> {
    let now = (kind.action_index(order.action.as_deref()), order.toward.unwrap_or_default());
    let all = kind
        .actions
        .iter()
        .enumerate()
        .flat_map(|(index, action)| action.does.ways().iter().map(move |&toward| (index, action, toward)));
    all.filter(|&(index, _, toward)| (Some(index), toward) != now)
        .map(|(index, action, toward)| Order {
            action: (index > 0).then(|| action.name.clone()),
            toward: (toward != Toward::Ahead).then_some(toward),
            ..order.clone()
        })
        .collect()
}

/// Ways to look before acting.
fn guards(order: &Order, kind: &Kind) -> Option<Vec<ConditionKind>> {
    let (Some(Who::Unit(unit)), Some(action)) = (&order.who, kind.action(order.action.as_deref())) else { return None };
    let mut guards = vec![
        ConditionKind::unit_is(if action.mana > 0 { SensorSort::CanCast } else { SensorSort::Ready }, unit),
        ConditionKind::Succeeded(None),
    ];
    if action.does.strikes() || action.does == Does::Shove {
        let toward = if action.does.shoots() { order.toward } else { None };
        guards.push(SensorQuery { toward, ..SensorQuery::about(SensorSort::Sees, unit) }.into());
    }
    guards.extend(action.range.map(|_| ConditionKind::unit_is(SensorSort::Clear, unit)));
    Some(guards)
}
