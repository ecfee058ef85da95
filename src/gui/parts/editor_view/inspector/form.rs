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
                let current = or_choose(letter.as_deref());
                if let Some(picked) = labelled(ui, "Formation", |ui| self.pick(ui, "Formation", current, choices)) {
                    *letter = Some(picked);
                }
            }
            TileKind::Turn(way) => {
                let choices =
                    |_: &Self, _: &Theme| Rotation::ALL.iter().map(|&way| Choice::new(way, way.word())).collect();
                let current = or_choose(way.map(Keyword::word));
                if let Some(picked) = labelled(ui, "Way", |ui| self.pick(ui, "Way", current, choices)) {
                    *way = Some(picked);
                }
            }
            TileKind::Call(call) => self.call(ui, call),
            TileKind::Set(change) | TileKind::Add(change) => self.change(ui, change),
            TileKind::Pass | TileKind::If(_) | TileKind::Return => {}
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
            *order = self.offers.fitted(Order { who: Some(who), ..order.clone() });
        }
        let Some(who) = order.who.clone().filter(|who| !matches!(who, Who::Phase(_))) else { return };
        if let Some(action) = labelled(ui, "Action", |ui| self.pick_action(ui, order)) {
            *order = self.offers.fitted(Order { action, ..order.clone() });
        }
        let ways = self.offers.ways(&who, order.action.as_deref());
        let action = self.wording.kind(order).and_then(|kind| kind.action(order.action.as_deref()));
        if action.is_some_and(|action| action.does == Does::Spin) {
            let way = order.toward.filter(|&toward| toward == Toward::Left);
            let picked =
                labelled(ui, "Swings", |ui| segments(ui, way, &[(None, "↻ Right"), (Some(Toward::Left), "↺ Left")]));
            order.toward = picked.unwrap_or(order.toward);
        } else if ways.len() > 1 {
            labelled(ui, "Toward", |ui| aim(ui, &mut order.toward, &ways));
        }
    }

    /// Among the actions of those that the order goes to. Their first goes unnamed.
    pub fn pick_action(&mut self, ui: &mut Ui, order: &Order) -> Option<Option<String>> {
        let who = order.who.as_ref()?;
        let first = self.wording.kind(order).and_then(|kind| kind.actions.first()).map(|action| action.name.as_str());
        let actions = |form: &Self, _: &Theme| {
            let mut choices = Vec::new();
            if first.is_none() {
                choices.push(Choice::new(None, "its first"));
            }
            for action in form.offers.actions(who) {
                let name = (first != Some(&action.name)).then(|| action.name.clone());
                choices.push(Choice::new(name, spaced(&action.name)).tip(action.rule()));
            }
            choices
        };
        self.pick(ui, "Action", spaced(order.action.as_deref().or(first).unwrap_or("its first")), actions)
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
            let keeps_unit = picked.with.is_some() && (call.with.is_some() || call.each.is_some());
            *call = if keeps_unit { Call { routine: picked.routine, ..call.clone() } } else { picked };
        }
        let routine = call.routine.as_deref().and_then(|name| self.offers.program.routine_named(name));
        let needs_one = routine.is_some_and(|routine| routine.takes_a_unit());
        let bare = Call { routine: call.routine.clone(), ..Call::default() };
        let each = |kind: &str| format!("each {}", spaced(kind));
        let handings = |form: &Self, _: &Theme| {
            let mut choices = Vec::new();
            if !needs_one {
                choices.push(Choice::new(bare.clone(), "nobody"));
            }
            for unit in form.offers.units() {
                choices.push(form.unit_choice(Call { with: Some(unit.to_owned()), ..bare.clone() }, unit));
            }
            for kind in form.offers.troop_kinds() {
                let choice = Choice::new(Call { each: Some(kind.name.clone()), ..bare.clone() }, each(&kind.name));
                choices.push(choice.icon(icons::USERS_THREE, form.colour).remark("one call for each"));
            }
            choices
        };
        let current = call.each.as_deref().map(each).or(call.with.clone()).unwrap_or_else(|| "nobody".to_owned());
        if let Some(picked) = labelled(ui, "With", |ui| self.pick(ui, "With", current, handings)) {
            *call = picked;
        }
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
        let current = or_choose(change.variable.as_deref());
        if let Some(picked) = labelled(ui, "Variable", |ui| self.pick(ui, "Variable", current, variables)) {
            change.variable = Some(picked);
        }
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
            let mut choices = vec![Choice::new(Number::Constant(constant), "number")];
            for number in form.offers.numbers() {
                let title = form.wording.number(&Some(number.clone()));
                let help = number.help();
                choices.push(Choice::new(number, title).tip(help));
            }
            choices
        };
        if let Some(picked) = self.pick(ui, label, current, choices) {
            *number = Some(picked);
        }
        if let Some(Number::Constant(value)) = number {
            let field = number_field(ui, &format!("{label} number"), value, -MAX_NUMBER..=MAX_NUMBER);
            if field.changed() {
                self.gesture = Some(field.id.value());
            }
        }
    }
}

/// The usual way is left out of the file: ahead, or for a spin, which has no such way, to the right.
pub(super) fn aim(ui: &mut Ui, toward: &mut Option<Toward>, ways: &[Toward]) {
    let usual = if ways.contains(&Toward::Ahead) { Toward::Ahead } else { Toward::Right };
    let titles: Vec<String> = ways.iter().map(|way| capitalised(way.word())).collect();
    let options: Vec<(Toward, &str)> = ways.iter().copied().zip(titles.iter().map(String::as_str)).collect();
    ui.spacing_mut().button_padding.x = 4.0;
    if let Some(way) = segments(ui, toward.filter(|way| ways.contains(way)).unwrap_or(usual), &options) {
        *toward = if way == usual { None } else { Some(way) };
    }
}
