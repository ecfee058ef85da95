//! A condition as nested pickers, which the keyboard can reach as well as the mouse.

use egui::{Frame, Margin, Ui};

use super::form::{TileForm, or_choose};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, icon_button, link, muted};
use crate::program::edit::Gate;
use crate::program::{Condition, ConditionId, ConditionKind, Number, Relation, SensorQuery, SensorSort, Tally};
use crate::words::Keyword;

const MOST_INPUTS_SHOWN: usize = 24;

/// The crosses stand in a column at the right, so that none wraps to a line of its own.
const ROOM_FOR_CROSS: f32 = 30.0;

/// What the first picker of a condition offers.
#[derive(Clone, Copy, PartialEq)]
enum ConditionSort {
    Succeeded,
    Sensor(SensorSort),
    Compare,
    Gate(Gate),
}

impl ConditionSort {
    fn all() -> Vec<Self> {
        let mut sorts = vec![Self::Succeeded];
        sorts.extend(SensorSort::ALL.iter().copied().map(Self::Sensor));
        sorts.push(Self::Compare);
        sorts.extend(Gate::ALL.iter().copied().map(Self::Gate));
        sorts
    }

    fn of(kind: &ConditionKind) -> Option<Self> {
        Some(match kind {
            ConditionKind::Unchosen => return None,
            ConditionKind::Succeeded(_) => Self::Succeeded,
            ConditionKind::Sensor(query) => Self::Sensor(query.sort),
            ConditionKind::Compare(..) => Self::Compare,
            ConditionKind::And(_) => Self::Gate(Gate::And),
            ConditionKind::Or(_) => Self::Gate(Gate::Or),
            ConditionKind::Not(_) => Self::Gate(Gate::Not),
        })
    }

    fn title(self) -> &'static str {
        match self {
            Self::Succeeded => "Succeeded",
            Self::Sensor(sort) => sort.description().title,
            Self::Compare => "Compare",
            Self::Gate(Gate::And) => "AND",
            Self::Gate(Gate::Or) => "OR",
            Self::Gate(Gate::Not) => "NOT",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Succeeded => "Whether an order succeeded the last time that it played in this round.",
            Self::Sensor(sort) => sort.description().help,
            Self::Compare => "Compares two numbers: health, mana, lanes, counts, variables and more.",
            Self::Gate(Gate::And) => "True if all its inputs are.",
            Self::Gate(Gate::Or) => "True if any of its inputs is.",
            Self::Gate(Gate::Not) => "True if its input is false.",
        }
    }
}

impl TileForm<'_> {
    /// It keeps the unit that it was about, and a gate keeps what was there as its input.
    fn change_sort(&self, node: &mut Condition, sort: ConditionSort) {
        let old = std::mem::take(node);
        let kind = match (sort, &old.kind) {
            (ConditionSort::Succeeded, _) => ConditionKind::Succeeded(None),
            (ConditionSort::Sensor(sort), before) => {
                let kept = if let ConditionKind::Sensor(query) = before { query.unit() } else { None };
                match kept.or(self.offers.units().last().copied()) {
                    Some(unit) => ConditionKind::unit_is(sort, unit),
                    None => SensorQuery::new(sort).into(),
                }
            }
            (ConditionSort::Compare, _) => {
                let enemies = Number::Tally(Tally::Enemies);
                ConditionKind::Compare(Some(enemies), Some(Relation::Greater), Some(Number::Constant(1)))
            }
            (
                ConditionSort::Gate(gate @ (Gate::And | Gate::Or)),
                ConditionKind::And(inputs) | ConditionKind::Or(inputs),
            ) => gate.over(inputs.clone()),
            (ConditionSort::Gate(gate), _) => gate.over(vec![old, ConditionKind::Succeeded(None).into()]),
        };
        *node = kind.into();
    }

    /// Gives whether the player asked to remove it.
    pub fn condition(&mut self, ui: &mut Ui, node: &mut Condition, is_removable: bool) -> bool {
        let mut pickers = |ui: &mut Ui| {
            let sort = ConditionSort::of(&node.kind);
            let sorts = |_: &Self, _: &Theme| {
                ConditionSort::all().into_iter().map(|sort| Choice::new(sort, sort.title()).tip(sort.help())).collect()
            };
            if let Some(picked) = self.pick(ui, "Condition", or_choose(sort.map(ConditionSort::title)), sorts)
                && Some(picked) != sort
            {
                self.change_sort(node, picked);
            }
            self.node_fields(ui, node);
        };
        let row = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                if is_removable {
                    ui.set_width((ui.available_width() - ROOM_FOR_CROSS).max(0.0));
                }
                ui.horizontal_wrapped(&mut pickers);
            });
            is_removable && icon_button(ui, icons::X, "Remove this condition").clicked()
        });
        if node.kind.is_gate() {
            self.inputs(ui, node);
        }
        row.inner
    }

    fn inputs(&mut self, ui: &mut Ui, gate: &mut Condition) {
        let indent = if ui.available_width() > 150.0 { 12 } else { 0 };
        let inner = Frame::new().inner_margin(Margin { left: indent, ..Margin::ZERO }).show(ui, |ui| {
            let mut removed = None;
            for (index, input) in gate.inputs_mut().iter_mut().enumerate().take(MOST_INPUTS_SHOWN) {
                if ui.push_id(index, |ui| self.condition(ui, input, true)).inner {
                    removed = Some(index);
                }
            }
            match (&mut gate.kind, removed) {
                (ConditionKind::And(inputs) | ConditionKind::Or(inputs), Some(index)) => {
                    inputs.remove(index);
                    if let [only] = &mut inputs[..] {
                        *gate = std::mem::take(only);
                    }
                }
                (ConditionKind::And(inputs) | ConditionKind::Or(inputs), None) => {
                    if link(ui, "+ another").clicked() {
                        inputs.push(ConditionKind::Succeeded(None).into());
                    }
                }
                // The cross on a NOT's input takes the NOT away.
                (_, Some(_)) => gate.negate(),
                (_, None) => {}
            }
        });
        let rect = inner.response.rect;
        ui.painter().vline(rect.left() + 3.0, rect.y_range(), (2.0, theme::of(ui).tint(theme::of(ui).gold, 0.5)));
    }

    fn node_fields(&mut self, ui: &mut Ui, node: &mut Condition) {
        match &mut node.kind {
            ConditionKind::Succeeded(label) => self.tested_order(ui, node.id, label),
            ConditionKind::Sensor(query) => self.sensor(ui, query),
            ConditionKind::Compare(left, relation, right) => {
                self.number(ui, "Left", left);
                let relations = |_: &Self, _: &Theme| {
                    Relation::ALL.iter().map(|&relation| Choice::new(relation, relation.sign())).collect()
                };
                if let Some(picked) = self.pick(ui, "Relation", relation.map_or("?", Relation::sign), relations) {
                    *relation = Some(picked);
                }
                self.number(ui, "Right", right);
            }
            ConditionKind::And(_) => {
                muted(ui, "all of these");
            }
            ConditionKind::Or(_) => {
                muted(ui, "any of these");
            }
            ConditionKind::Unchosen | ConditionKind::Not(_) => {}
        }
    }

    fn tested_order(&mut self, ui: &mut Ui, sensor: ConditionId, label: &mut Option<String>) {
        let current = match label.as_deref() {
            None => "the last tile".to_owned(),
            Some(label) => match self.offers.program.tiles().find(|(_, tile)| tile.label() == Some(label)) {
                Some((_, tile)) => self.wording.line(&tile.kind),
                None => "a missing order".to_owned(),
            },
        };
        let orders = |form: &Self, _: &Theme| {
            let mut choices = vec![Choice::new(None, "the last tile")];
            for (routine, tile) in form.offers.orders() {
                let line = form.wording.line(&tile.kind);
                choices.push(Choice::new(Some(tile.id), line).remark(format!("in {}", routine.name)));
            }
            choices
        };
        match self.pick(ui, "Order", current, orders) {
            Some(Some(order)) => self.pointed = Some((sensor, order)),
            Some(None) => *label = None,
            None => {}
        }
        if icon_button(ui, icons::CURSOR_CLICK, "Point at an order").clicked() {
            self.starts_pointing = Some(sensor);
        }
    }
}
