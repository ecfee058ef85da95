//! Lists the changes that are worth trying on a program.

use super::tweak::{Recruitment, Tweak, unit_of, unless_ahead};
use crate::battle::Army;
use crate::odds::Field;
use crate::program::edit::{Gap, TileList};
use crate::program::{
    Arm, Call, ConditionKind, EnemyState, Formation, Letter, Order, Program, Routine, SensorQuery, SensorSort, Square,
    Tile, TileId, TileKind, Unit, Who, Wording, check,
};
use crate::rulebook::{Does, Kind, Rulebook, Toward};
use crate::words::Keyword;

/// A tile is tried at both ends of its row, and this many places either way.
const NEAR: usize = 3;

/// For every tile that the command can reach and every unit. Some may break the program or the field's limits.
pub(super) fn candidates(field: &Field, army: &Army) -> Vec<Tweak> {
    let program = &*army.program;
    let rulebook = &**field.terms.rules();
    let mut lister = TweakLister { program, rulebook, tweaks: Vec::new() };
    let routines = army.routines_in_play();
    for routine in &routines {
        let handed = check::handed_kinds(program, routine.id).first().and_then(|kind| rulebook.kind(kind));
        lister.row(TileList::Routine(routine.id), &routine.tiles, None, handed);
    }
    if let Some(command) = routines.first() {
        for unit in &program.units {
            lister.new_orders(unit, command);
        }
    }
    if let Some(formation) = program.formation(army.starting_formation().unwrap_or(Letter::A)) {
        for unit in &program.units {
            lister.places(unit, formation);
        }
        let budget = field.budget.or(rulebook.budget.map(i64::from));
        lister.squad_changes(formation, budget.map(|budget| budget - program.cost(rulebook)));
    }
    lister.tweaks
}

struct TweakLister<'a> {
    program: &'a Program,
    rulebook: &'a Rulebook,
    tweaks: Vec<Tweak>,
}

impl TweakLister<'_> {
    /// `within` is the If whose then arm `row` is, and `handed` the kind that `@` stands for.
    fn row(&mut self, list: TileList, row: &[Tile], within: Option<&Tile>, handed: Option<&Kind>) {
        for (index, tile) in row.iter().enumerate().filter(|(_, tile)| !tile.disabled) {
            self.moves(tile.id, Gap { list, index }, row.len());
            // An If's only tile goes with the If.
            if within.is_none() || row.len() > 1 {
                self.tweaks.push(Tweak::Remove(tile.id));
            }
            match &tile.kind {
                TileKind::Act(order) => {
                    let kind = Wording::new(self.program, self.rulebook).kind(order);
                    if let Some(kind) = kind.or(unit_of(order).and(handed)) {
                        self.order(tile.id, order, kind, within);
                    }
                    if within.is_some() && index + 1 == row.len() {
                        self.tweaks.push(Tweak::ReturnAfter(tile.id));
                    }
                }
                TileKind::If(branch) => {
                    if branch.next_rung().is_some() {
                        self.tweaks.push(Tweak::SwapRungs(tile.id));
                    }
                    for &arm in Arm::ALL {
                        let within = (arm == Arm::Then).then_some(tile);
                        self.row(TileList::Arm(tile.id, arm), branch.arm(arm), within, handed);
                    }
                }
                TileKind::Call(call) => self.call(tile.id, call),
                _ => {}
            }
            if within.is_none() {
                self.by_the_score(tile.id);
            }
        }
    }

    fn moves(&mut self, tile: TileId, here: Gap, row_length: usize) {
        let near = here.index.saturating_sub(NEAR)..=(here.index + 1 + NEAR).min(row_length);
        let mut gaps: Vec<usize> = [0].into_iter().chain(near).chain([row_length]).collect();
        gaps.dedup();
        // Moving one place later is the next tile's move of one place earlier.
        gaps.retain(|gap| !(here.index..=here.index + 2).contains(gap));
        self.tweaks.extend(gaps.into_iter().map(|index| Tweak::Move(tile, Gap { index, ..here })));
    }

    /// Plays the tile only while leading, or only while not.
    fn by_the_score(&mut self, tile: TileId) {
        let leading = ConditionKind::from(SensorQuery::new(SensorSort::Leading));
        self.tweaks.push(Tweak::Guard(tile, ConditionKind::Not(Box::new(leading.clone().into()))));
        self.tweaks.push(Tweak::Guard(tile, leading));
    }

    fn order(&mut self, tile: TileId, order: &Order, kind: &Kind, within: Option<&Tile>) {
        let own_guard = order.guard().map(ConditionKind::from);
        let guard = within.filter(|outer| outer.branch().map(|branch| &branch.test.kind) == own_guard.as_ref());
        for order in other_aims(order, kind) {
            self.tweaks.push(Tweak::Redirect { tile, order, guard: guard.map(|outer| outer.id) });
        }
        let mut tests = Vec::new();
        if guard.is_none() {
            tests.extend(classic_guards(order, kind));
            tests.extend(own_guard);
        }
        tests.extend(self.exposed_target(order, kind));
        self.tweaks.extend(tests.into_iter().map(|test| Tweak::Guard(tile, test)));
    }

    /// Whether the order's target is exposed, under a rulebook in which that pays.
    fn exposed_target(&self, order: &Order, kind: &Kind) -> Option<ConditionKind> {
        if self.rulebook.exposed == 0 || !kind.action(order.action.as_deref())?.does.strikes() {
            return None;
        }
        Some(SensorQuery { enemy_state: Some(EnemyState::Exposed), ..sight(order, kind)? }.into())
    }

    /// A call with one unit becomes a call for each of its kind.
    fn call(&mut self, tile: TileId, call: &Call) {
        let Some(kind) = call.with.as_deref().and_then(|unit| self.program.kind_of(unit, self.rulebook)) else {
            return;
        };
        if self.program.units.iter().filter(|unit| unit.kind == kind.name).count() > 1 {
            let for_each = Call { with: None, each: Some(kind.name.clone()), ..call.clone() };
            self.tweaks.push(Tweak::Replace(tile, TileKind::Call(for_each)));
        }
    }

    fn new_orders(&mut self, unit: &Unit, command: &Routine) {
        let Some(kind) = self.rulebook.kind(&unit.kind) else { return };
        let first = Gap { list: TileList::Routine(command.id), index: 0 };
        let last = Gap { index: command.tiles.len(), ..first };
        let plain = Order::to(Who::Unit(unit.name.clone()));
        for order in other_aims(&plain, kind).into_iter().chain([plain.clone()]) {
            let would_succeed = order.guard().map(ConditionKind::from);
            let mut add = |gap: Gap, guard: Option<ConditionKind>| {
                self.tweaks.push(Tweak::AddOrder { gap, order: order.clone(), guard });
            };
            add(last, None);
            add(last, would_succeed.clone());
            if first != last {
                add(first, would_succeed);
            }
            if let Some(test) = self.exposed_target(&order, kind) {
                let middle = Gap { index: command.tiles.len().min(1), ..first };
                self.tweaks.push(Tweak::AddOrder { gap: middle, order, guard: Some(test) });
            }
        }
    }

    fn places(&mut self, unit: &Unit, formation: &Formation) {
        for square in Square::all() {
            // Two units that trade places are one change, so only one of them tries it.
            if formation.unit_on(square).is_none_or(|other| other > unit.name.as_str()) {
                self.tweaks.push(Tweak::Place(formation.letter, unit.name.clone(), square));
            }
        }
    }

    /// `spare` is what the budget leaves, where there is one.
    fn squad_changes(&mut self, formation: &Formation, spare: Option<i64>) {
        let affords = |cost: i32| spare.is_none_or(|spare| i64::from(cost) <= spare);
        let recruits = || self.rulebook.kinds.iter().filter(|kind| !kind.captain);
        for kind in recruits().filter(|kind| affords(kind.cost)) {
            for square in free_squares(formation, kind) {
                self.tweaks.extend(recruitments(kind, formation.letter, square, None));
            }
        }
        for unit in &self.program.units {
            let Some(own) = self.rulebook.kind(&unit.kind).filter(|kind| !kind.captain) else { continue };
            let Some(square) = formation.square_of(&unit.name) else { continue };
            self.tweaks.push(Tweak::Dismiss(unit.name.clone()));
            for kind in recruits().filter(|kind| kind.name != own.name && affords(kind.cost - own.cost)) {
                self.tweaks.extend(recruitments(kind, formation.letter, square, Some(&unit.name)));
            }
        }
    }
}

/// One in each lane: at the front for a kind that runs or takes blows, and at the back for one that shoots or heals.
fn free_squares(formation: &Formation, kind: &Kind) -> Vec<Square> {
    let hangs_back = kind.actions.first().is_some_and(|action| action.does.shoots() || action.does == Does::Heal);
    let in_lane = |lane: i32| {
        let mut free = Square::all().filter(|&square| square.lane() == lane && formation.unit_on(square).is_none());
        if hangs_back { free.next_back() } else { free.next() }
    };
    (0..5).filter_map(in_lane).collect()
}

/// With no orders, and with rules for its first action, ahead or every way, first or last in the command.
fn recruitments(kind: &Kind, letter: Letter, square: Square, in_place_of: Option<&str>) -> Vec<Tweak> {
    let recruit = |aims: Vec<Toward>, goes_first: bool| {
        let in_place_of = in_place_of.map(str::to_owned);
        Tweak::Recruit(Recruitment { kind: kind.name.clone(), letter, square, in_place_of, aims, goes_first })
    };
    let does = kind.actions.first().map_or(Does::Step, |action| action.does);
    let mut tweaks = Vec::new();
    if !does.strikes() {
        tweaks.push(recruit(Vec::new(), false));
    }
    if does != Does::Step {
        for goes_first in [true, false] {
            tweaks.push(recruit(vec![Toward::Ahead], goes_first));
            if does.shoots() {
                tweaks.push(recruit(vec![Toward::Ahead, Toward::Left, Toward::Right], goes_first));
            }
        }
    }
    tweaks
}

/// The same order with each other action and aim.
fn other_aims(order: &Order, kind: &Kind) -> Vec<Order> {
    let current = (kind.action_index(order.action.as_deref()), order.toward.unwrap_or_default());
    let mut orders = Vec::new();
    for (index, action) in kind.actions.iter().enumerate() {
        for &toward in action.does.ways().iter().filter(|&&toward| (Some(index), toward) != current) {
            let action = (index > 0).then(|| action.name.clone());
            orders.push(Order { action, toward: unless_ahead(toward), ..order.clone() });
        }
    }
    orders
}

/// Whether the unit sees an enemy in the lane that the order is aimed at.
fn sight(order: &Order, kind: &Kind) -> Option<SensorQuery> {
    let shoots = kind.action(order.action.as_deref())?.does.shoots();
    let toward = if shoots { order.toward } else { None };
    Some(SensorQuery { toward, ..SensorQuery::about(SensorSort::Sees, unit_of(order)?) })
}

/// The ways to look before acting that the first version of the file format has. They come first, so that they win ties.
fn classic_guards(order: &Order, kind: &Kind) -> Vec<ConditionKind> {
    let (Some(unit), Some(action)) = (unit_of(order), kind.action(order.action.as_deref())) else { return Vec::new() };
    let is_able = if action.mana > 0 { SensorSort::CanCast } else { SensorSort::Ready };
    let mut guards = vec![ConditionKind::unit_is(is_able, unit), ConditionKind::Succeeded(None)];
    if action.does.strikes() || action.does == Does::Shove {
        guards.extend(sight(order, kind).map(ConditionKind::from));
    }
    if action.range.is_some() {
        guards.push(ConditionKind::unit_is(SensorSort::Clear, unit));
    }
    guards
}
