//! Pickers for the fields of tiles. Each offers only what is valid there.

use egui::Ui;

use crate::editor::offers::Offers;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Picker, labelled, number_field, segments};
use crate::program::{
    Call, Change, ConditionId, GIVEN_UNIT, MAX_NUMBER, Number, Order, Rotation, TileId, TileKind, Who, Wording,
};
use crate::rulebook::{Does, Toward};
use crate::words::{Keyword, capitalised, spaced};

pub(super) struct TileForm<'a> {
    pub offers: Offers<'a>,
    pub wording: Wording<'a>,
    pub colour: egui::Color32,
    /// Whether the next field should take the keyboard.
    pub wants_keyboard: bool,
    /// Set by a field that is being dragged or typed into.
    pub gesture: Option<u64>,
    /// A Succeeded sensor and the order that was picked for it.
    pub pointed: Option<(ConditionId, TileId)>,
    /// A Succeeded sensor whose order is to be pointed at on the canvas.
    pub starts_pointing: Option<ConditionId>,
}

pub(super) fn or_choose(choice: Option<&str>) -> String {
    choice.unwrap_or("choose…").to_owned()
}

impl TileForm<'_> {
    pub fn pick<T>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        current: impl Into<String>,
        choices: impl FnOnce(&Self, &Theme) -> Vec<Choice<T>>,
    ) -> Option<T> {
        if std::mem::take(&mut self.wants_keyboard) {
            let id = ui.next_auto_id();
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let theme = theme::of(ui);
        Picker::new(label, current).show(ui, || choices(self, theme))
    }

    pub fn unit_choice<T>(&self, value: T, unit: &str) -> Choice<T> {
        match self.offers.program.kind_of(unit, self.offers.rulebook) {
            _ if unit == GIVEN_UNIT => {
                Choice::new(value, unit).icon(icons::AT, self.colour).remark("the unit handed in")
            }
            kind => Choice::new(value, unit)
                .icon(icons::kind(kind), self.colour)
                .remark(kind.map(|kind| spaced(&kind.name)).unwrap_or_default()),
        }
    }

    /// An If's fields are in [`Self::condition`].
    pub fn fields(&mut self, ui: &mut Ui, tile: &mut TileKind) {
        match tile {
            TileKind::Act(order) => self.order(ui, order),
            TileKind::Formation(letter) => {
                let choices = |form: &Self, _: &Theme| {
                    form.offers
                        .program
                        .formations
                        .iter()
                        .map(|own| Choice::new(own.letter.to_string(), own.letter.word()))
                        .collect()
                };
                *letter =
                    labelled(ui, "Formation", |ui| self.pick(ui, "Formation", or_choose(letter.as_deref()), choices))
                        .or(letter.take());
            }
            TileKind::Turn(way) => {
                let choices =
                    |_: &Self, _: &Theme| Rotation::ALL.iter().map(|&way| Choice::new(way, way.word())).collect();
                *way =
                    labelled(ui, "Way", |ui| self.pick(ui, "Way", or_choose(way.map(Keyword::word)), choices)).or(*way);
            }
            TileKind::Call(call) => self.call(ui, call),
            TileKind::Set(change) | TileKind::Add(change) => self.change(ui, change),
            TileKind::Pass | TileKind::If(_) => {}
        }
    }

    fn order(&mut self, ui: &mut Ui, order: &mut Order) {
        let whos = |form: &Self, _: &Theme| {
            let choice = |who: Who| match &who {
                Who::Unit(unit) => form.unit_choice(who.clone(), unit),
                _ => Choice::new(who.clone(), form.wording.who(&Order::to(who))).icon(icons::USERS_THREE, form.colour),
            };
            form.offers.whos().into_iter().map(choice).collect()
        };
        let current = if order.who.is_some() { self.wording.who(order) } else { or_choose(None) };
        if let Some(who) = labelled(ui, "Who", |ui| self.pick(ui, "Who", current, whos)) {
            order.action.take_if(|name| self.offers.actions(&who).iter().all(|action| action.name != *name));
            order.toward.take_if(|toward| !self.offers.ways(&who, order.action.as_deref()).contains(toward));
            order.who = Some(who);
        }
        let Some(who) = order.who.clone().filter(|who| !matches!(who, Who::Phase(_))) else { return };
        let first = self.wording.kind(order).and_then(|kind| kind.actions.first()).map(|action| action.name.as_str());
        let actions = |form: &Self, _: &Theme| {
            let named = form.offers.actions(&who).into_iter().map(|action| {
                Choice::new(Some(action.name.clone()).filter(|name| Some(name.as_str()) != first), spaced(&action.name))
                    .tip(action.rule())
            });
            first.is_none().then(|| Choice::new(None, "its first")).into_iter().chain(named).collect()
        };
        if let Some(action) = labelled(ui, "Action", |ui| {
            self.pick(ui, "Action", spaced(order.action.as_deref().or(first).unwrap_or("its first")), actions)
        }) {
            order.toward.take_if(|toward| !self.offers.ways(&who, action.as_deref()).contains(toward));
            order.action = action;
        }
        let ways = self.offers.ways(&who, order.action.as_deref());
        if self
            .wording
            .kind(order)
            .and_then(|kind| kind.action(order.action.as_deref()))
            .is_some_and(|action| action.does == Does::Spin)
        {
            let way = order.toward.filter(|&toward| toward == Toward::Left);
            let picked =
                labelled(ui, "Swings", |ui| segments(ui, way, &[(None, "↻ Right"), (Some(Toward::Left), "↺ Left")]));
            order.toward = picked.unwrap_or(order.toward);
        } else if ways.len() > 1 {
            labelled(ui, "Toward", |ui| aim(ui, &mut order.toward, &ways));
        }
    }

    fn call(&mut self, ui: &mut Ui, call: &mut Call) {
        let routines = |form: &Self, theme: &Theme| {
            let choice = |routine| {
                let (icon, colour) = crate::gui::parts::editor_view::sidebar::routine_icon(routine, theme);
                Choice::new(form.offers.call(routine), &routine.name).icon(icon, colour).tip(&routine.description)
            };
            form.offers.callable().into_iter().map(choice).collect()
        };
        if let Some(picked) =
            labelled(ui, "Routine", |ui| self.pick(ui, "Routine", or_choose(call.routine.as_deref()), routines))
        {
            *call = Call { with: picked.with.map(|usual| call.with.take().unwrap_or(usual)), routine: picked.routine };
        }
        let needs_one = call
            .routine
            .as_deref()
            .and_then(|name| self.offers.program.routine_named(name))
            .is_some_and(|routine| routine.takes_a_unit());
        let units = |form: &Self, _: &Theme| {
            let units = form.offers.units().into_iter().map(|unit| form.unit_choice(Some(unit.to_owned()), unit));
            (!needs_one).then(|| Choice::new(None, "nobody")).into_iter().chain(units).collect()
        };
        call.with = labelled(ui, "With", |ui| self.pick(ui, "With", call.with.as_deref().unwrap_or("nobody"), units))
            .unwrap_or(call.with.take());
    }

    fn change(&mut self, ui: &mut Ui, change: &mut Change) {
        let variables = |form: &Self, _: &Theme| {
            form.offers
                .program
                .variables
                .iter()
                .map(|variable| Choice::new(variable.name.clone(), &variable.name))
                .collect()
        };
        change.variable =
            labelled(ui, "Variable", |ui| self.pick(ui, "Variable", or_choose(change.variable.as_deref()), variables))
                .or(change.variable.take());
        labelled(ui, "Value", |ui| self.number(ui, "Value", &mut change.value));
    }

    pub fn number(&mut self, ui: &mut Ui, label: &str, number: &mut Option<Number>) {
        let current = match number {
            Some(Number::Constant(_)) => "number".to_owned(),
            Some(_) => self.wording.number(number),
            None => or_choose(None),
        };
        let constant = if let Some(Number::Constant(value)) = number { *value } else { 1 };
        let choices = |form: &Self, _: &Theme| {
            let read = form
                .offers
                .numbers()
                .into_iter()
                .map(|number| Choice::new(number.clone(), form.wording.number(&Some(number))));
            std::iter::once(Choice::new(Number::Constant(constant), "number")).chain(read).collect()
        };
        *number = self.pick(ui, label, current, choices).or(number.take());
        if let Some(Number::Constant(value)) = number {
            let field = number_field(ui, &format!("{label} number"), value, -MAX_NUMBER..=MAX_NUMBER);
            self.gesture = self.gesture.or(field.changed().then(|| field.id.value()));
        }
    }
}

/// Ahead is the default, and is left out of the file.
pub(super) fn aim(ui: &mut Ui, toward: &mut Option<Toward>, ways: &[Toward]) {
    let titles: Vec<String> = ways.iter().map(|way| capitalised(way.word())).collect();
    ui.spacing_mut().button_padding.x = 4.0;
    if let Some(way) = segments(
        ui,
        toward.unwrap_or_default(),
        &ways.iter().copied().zip(titles.iter().map(String::as_str)).collect::<Vec<_>>(),
    ) {
        *toward = (way != Toward::Ahead).then_some(way);
    }
}
