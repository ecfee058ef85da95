//! A condition as nested pickers, which the keyboard can reach as well as the mouse.

use egui::{Frame, Margin, Ui};

use super::form::{TileForm, aim, or_choose};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, icon_button, link, muted};
use crate::program::edit::Gate;
use crate::program::{Condition, ConditionKind, Number, Relation, Sight, Status, Subject, Tally, Who};
use crate::rulebook::Does;
use crate::words::{Keyword, spaced};

const MOST_INPUTS_SHOWN: usize = 24;

/// The crosses stand in a column at the right, so that none wraps to a line of its own.
const ROOM_FOR_CROSS: f32 = 30.0;

/// Each sort of condition, with the rule behind it.
const SORTS: [(&str, &str); 11] = [
    ("Succeeded", "Whether an order succeeded the last time that it played in this round."),
    ("Alive", "Whether a unit lives, on the board or not."),
    ("Ready", "Whether a unit is on the board, and neither spent nor stunned."),
    ("Can cast", "Whether a unit is ready and has the mana for a spell."),
    ("Clear lane", "Whether no friend stands ahead of a unit."),
    ("Sees", "Whether there is an enemy in a unit's lane, or in the one to either side."),
    ("Flanking", "Whether this is round 1 of an attack that is not from the front."),
    ("Compare", "Compares two numbers: health, mana, lanes, counts, variables and more."),
    ("AND", "True if all its inputs are."),
    ("OR", "True if any of its inputs is."),
    ("NOT", "True if its input is false."),
];

fn sort_of(kind: &ConditionKind) -> Option<usize> {
    Some(match kind {
        ConditionKind::Unchosen => return None,
        ConditionKind::Succeeded(_) => 0,
        ConditionKind::Is { status, .. } => 1 + *status as usize,
        ConditionKind::Sees(_) => 5,
        ConditionKind::Flanking => 6,
        ConditionKind::Compare(..) => 7,
        ConditionKind::And(_) => 8,
        ConditionKind::Or(_) => 9,
        ConditionKind::Not(_) => 10,
    })
}

impl TileForm<'_> {
    /// It keeps the unit that it was about, and a gate keeps what was there as its input.
    fn change_sort(&self, node: &mut Condition, sort: usize) {
        let unit = match &node.kind {
            ConditionKind::Is { subject: Some(Subject::Unit(unit)), .. }
            | ConditionKind::Sees(Sight { unit: Some(unit), .. }) => Some(unit.clone()),
            _ => self.offers.units().last().map(|&unit| unit.to_owned()),
        };
        let old = std::mem::take(node);
        let second = || Condition::from(ConditionKind::Succeeded(None));
        let kind = match (sort, old.kind.clone()) {
            (0, _) => ConditionKind::Succeeded(None),
            (1..=4, _) => {
                ConditionKind::Is { status: Status::ALL[sort - 1], subject: unit.map(Subject::Unit), action: None }
            }
            (5, _) => ConditionKind::Sees(Sight { unit, ..Sight::default() }),
            (6, _) => ConditionKind::Flanking,
            (7, _) => ConditionKind::Compare(
                Some(Number::Tally(Tally::Enemies)),
                Some(Relation::Greater),
                Some(Number::Constant(1)),
            ),
            (8 | 9, ConditionKind::And(inputs) | ConditionKind::Or(inputs)) => Gate::ALL[sort - 8].over(inputs),
            _ => Gate::ALL[sort - 8].over(vec![old, second()]),
        };
        *node = kind.into();
    }

    /// Gives whether the player asked to remove it.
    pub fn condition(&mut self, ui: &mut Ui, node: &mut Condition, is_removable: bool) -> bool {
        let mut pickers = |ui: &mut Ui| {
            let sort = sort_of(&node.kind);
            let sorts = |_: &Self, _: &Theme| {
                SORTS.iter().enumerate().map(|(index, (title, rule))| Choice::new(index, *title).tip(*rule)).collect()
            };
            if let Some(picked) = self
                .pick(ui, "Condition", or_choose(sort.map(|sort| SORTS[sort].0)), sorts)
                .filter(|&picked| Some(picked) != sort)
            {
                self.change_sort(node, picked);
            }
            self.sensor(ui, node);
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
                removed = removed.or(ui.push_id(index, |ui| self.condition(ui, input, true)).inner.then_some(index));
            }
            match (&mut gate.kind, removed) {
                (ConditionKind::And(inputs) | ConditionKind::Or(inputs), Some(index)) => {
                    inputs.remove(index);
                    if let [only] = &mut inputs[..] {
                        *gate = std::mem::take(only);
                    }
                }
                (ConditionKind::And(inputs) | ConditionKind::Or(inputs), None) => {
                    inputs.extend(link(ui, "+ another").clicked().then(|| ConditionKind::Succeeded(None).into()))
                }
                // The cross on a NOT's input takes the NOT away.
                (_, Some(_)) => gate.negate(),
                (_, None) => {}
            }
        });
        let rect = inner.response.rect;
        ui.painter().vline(rect.left() + 3.0, rect.y_range(), (2.0, theme::of(ui).tint(theme::of(ui).gold, 0.5)));
    }

    fn sensor(&mut self, ui: &mut Ui, node: &mut Condition) {
        match &mut node.kind {
            ConditionKind::Succeeded(label) => {
                let order = label
                    .as_deref()
                    .and_then(|label| self.offers.program.tiles().find(|(_, tile)| tile.label() == Some(label)));
                let current = order
                    .map(|(_, tile)| self.wording.line(&tile.kind))
                    .unwrap_or_else(|| if label.is_some() { "a missing order" } else { "the last tile" }.to_owned());
                let orders = |form: &Self, _: &Theme| {
                    let orders = form.offers.orders().into_iter().map(|(routine, tile)| {
                        Choice::new(Some(tile.id), form.wording.line(&tile.kind)).remark(format!("in {}", routine.name))
                    });
                    std::iter::once(Choice::new(None, "the last tile")).chain(orders).collect()
                };
                match self.pick(ui, "Order", current, orders) {
                    Some(Some(order)) => self.pointed = Some((node.id, order)),
                    Some(None) => *label = None,
                    None => {}
                }
                if icon_button(ui, icons::CURSOR_CLICK, "Point at an order").clicked() {
                    self.starts_pointing = Some(node.id);
                }
            }
            ConditionKind::Is { status, subject, action } => self.status(ui, *status, subject, action),
            ConditionKind::Sees(sight) => self.sight(ui, sight),
            ConditionKind::Compare(left, relation, right) => {
                self.number(ui, "Left", left);
                let relations = |_: &Self, _: &Theme| {
                    Relation::ALL.iter().map(|&relation| Choice::new(relation, relation.sign())).collect()
                };
                *relation = self.pick(ui, "Relation", relation.map_or("?", Relation::sign), relations).or(*relation);
                self.number(ui, "Right", right);
            }
            ConditionKind::And(_) => _ = muted(ui, "all of these"),
            ConditionKind::Or(_) => _ = muted(ui, "any of these"),
            ConditionKind::Unchosen | ConditionKind::Flanking | ConditionKind::Not(_) => {}
        }
    }

    fn status(&mut self, ui: &mut Ui, status: Status, subject: &mut Option<Subject>, action: &mut Option<String>) {
        let title = |subject: &Subject| match subject {
            Subject::Unit(unit) => unit.clone(),
            Subject::Any(kind) => format!("any {}", spaced(kind)),
        };
        let subjects = |form: &Self, _: &Theme| {
            let choice = |subject: Subject| match &subject {
                Subject::Unit(unit) => form.unit_choice(subject.clone(), unit),
                Subject::Any(_) => Choice::new(subject.clone(), title(&subject)).icon(icons::USERS_THREE, form.colour),
            };
            form.offers.subjects().into_iter().map(choice).collect()
        };
        if let Some(picked) = self.pick(ui, "Unit", or_choose(subject.as_ref().map(title).as_deref()), subjects) {
            (*subject, *action) = (Some(picked), None);
        }
        let who = match subject.clone().filter(|_| status == Status::CanCast) {
            Some(Subject::Unit(unit)) => Who::Unit(unit),
            Some(Subject::Any(kind)) => Who::All(kind),
            None => return,
        };
        let spells = |form: &Self, _: &Theme| {
            let named =
                form.offers.actions(&who).into_iter().map(|own| {
                    Choice::new(Some(own.name.clone()), spaced(&own.name)).remark(format!("{} mana", own.mana))
                });
            std::iter::once(Choice::new(None, "any spell")).chain(named).collect()
        };
        *action =
            self.pick(ui, "Spell", spaced(action.as_deref().unwrap_or("any spell")), spells).unwrap_or(action.take());
    }

    fn sight(&mut self, ui: &mut Ui, sight: &mut Sight) {
        let units = |form: &Self, _: &Theme| {
            form.offers.units().into_iter().map(|unit| form.unit_choice(unit.to_owned(), unit)).collect()
        };
        sight.unit = self.pick(ui, "Unit", or_choose(sight.unit.as_deref()), units).or(sight.unit.take());
        let kinds = |form: &Self, theme: &Theme| {
            let kinds = form.offers.rulebook.kinds.iter().map(|kind| {
                Choice::new(Some(kind.name.clone()), spaced(&kind.name)).icon(icons::kind(Some(kind)), theme.muted)
            });
            std::iter::once(Choice::new(None, "any enemy")).chain(kinds).collect()
        };
        sight.kind = self
            .pick(ui, "Enemy", spaced(sight.kind.as_deref().unwrap_or("any enemy")), kinds)
            .unwrap_or(sight.kind.take());
        ui.end_row();
        aim(ui, &mut sight.toward, Does::Shoot.ways());
    }
}
