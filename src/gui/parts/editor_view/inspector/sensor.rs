//! A picker for each field that a sensor's description lists.

use egui::Ui;

use super::form::{TileForm, aim, or_choose};
use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::kit::widgets::Choice;
use crate::program::{EnemyState, LOOKING_WAYS, Order, SensorField, SensorQuery, Subject};
use crate::words::{Keyword, spaced};

impl TileForm<'_> {
    pub fn sensor(&mut self, ui: &mut Ui, query: &mut SensorQuery) {
        for field in query.sort.description().fields {
            match field {
                SensorField::Unit | SensorField::UnitOrAny => self.subject(ui, query),
                SensorField::Action => self.asked_action(ui, query),
                SensorField::Spell => self.spell(ui, query),
                SensorField::Aim => {
                    let ways =
                        query.asked().map(|who| self.offers.ways(&who, query.action.as_deref())).unwrap_or_default();
                    if ways.len() > 1 {
                        ui.end_row();
                        aim(ui, &mut query.toward, &ways);
                    }
                }
                SensorField::Lane => {
                    ui.end_row();
                    aim(ui, &mut query.toward, &LOOKING_WAYS);
                }
                SensorField::EnemyKind => self.enemy_kind(ui, query),
                SensorField::EnemyState => self.enemy_state(ui, query),
            }
        }
    }

    fn subject(&mut self, ui: &mut Ui, query: &mut SensorQuery) {
        let subjects = |form: &Self, _: &Theme| {
            let choice = |subject: Subject| match &subject {
                Subject::Unit(unit) => form.unit_choice(subject.clone(), unit),
                Subject::Any(_) => {
                    Choice::new(subject.clone(), form.wording.subject(&subject)).icon(icons::USERS_THREE, form.colour)
                }
            };
            form.offers.subjects(query.sort).into_iter().map(choice).collect()
        };
        let current = query.subject.as_ref().map(|subject| self.wording.subject(subject));
        if let Some(picked) = self.pick(ui, "Unit", or_choose(current.as_deref()), subjects) {
            query.subject = Some(picked);
            query.action = None;
            *query = self.offers.fitted_query(query.clone());
        }
    }

    fn asked_action(&mut self, ui: &mut Ui, query: &mut SensorQuery) {
        let Some(who) = query.asked() else { return };
        let order = Order { action: query.action.clone(), ..Order::to(who) };
        if let Some(picked) = self.pick_action(ui, &order) {
            query.action = picked;
            *query = self.offers.fitted_query(query.clone());
        }
    }

    fn spell(&mut self, ui: &mut Ui, query: &mut SensorQuery) {
        let Some(who) = query.asked() else { return };
        let spells = |form: &Self, _: &Theme| {
            let mut choices = vec![Choice::new(None, "any spell")];
            for action in form.offers.actions(&who) {
                let choice = Choice::new(Some(action.name.clone()), spaced(&action.name));
                choices.push(choice.remark(format!("{} mana", action.mana)));
            }
            choices
        };
        if let Some(picked) = self.pick(ui, "Spell", spaced(query.action.as_deref().unwrap_or("any spell")), spells) {
            query.action = picked;
        }
    }

    fn enemy_kind(&mut self, ui: &mut Ui, query: &mut SensorQuery) {
        let kinds = |form: &Self, theme: &Theme| {
            let mut choices = vec![Choice::new(None, "any enemy")];
            for kind in &form.offers.rulebook.kinds {
                let choice = Choice::new(Some(kind.name.clone()), spaced(&kind.name));
                choices.push(choice.icon(icons::kind(Some(kind)), theme.muted));
            }
            choices
        };
        if let Some(picked) = self.pick(ui, "Enemy", spaced(query.enemy_kind.as_deref().unwrap_or("any enemy")), kinds)
        {
            query.enemy_kind = picked;
        }
    }

    fn enemy_state(&mut self, ui: &mut Ui, query: &mut SensorQuery) {
        let title = |state: Option<EnemyState>| state.map_or("in any state", Keyword::word);
        let states = |_: &Self, _: &Theme| {
            let states = std::iter::once(None).chain(EnemyState::ALL.iter().copied().map(Some));
            states.map(|state| Choice::new(state, title(state))).collect()
        };
        if let Some(picked) = self.pick(ui, "State", title(query.enemy_state), states) {
            query.enemy_state = picked;
        }
    }
}
