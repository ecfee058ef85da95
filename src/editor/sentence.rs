//! A tile as a sentence, whose parts each stand for one choice that the player can change.

use super::offers::Offers;
use crate::program::{
    Call, Condition, ConditionId, ConditionKind, Number, Order, Relation, SensorField, SensorPhrases, SensorQuery,
    TileKind, Who, Wording,
};
use crate::rulebook::{Does, Toward};
use crate::words::{Keyword, spaced};

const BLANK: &str = "?";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PartRole {
    /// `if`, `and`, `not`
    Logic,
    Unit,
    /// A routine or a variable.
    Name,
    Value,
    /// It joins the others.
    Grammar,
    Unchosen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TileField {
    Who,
    Action,
    Aim,
    Formation,
    Way,
    Routine,
    Handed,
    Variable,
    Value,
    Node(ConditionId, NodeField),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NodeField {
    /// Which sensor or gate it is.
    Sort,
    Sensor(SensorField),
    Order,
    Left,
    Relation,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SentencePart {
    pub text: String,
    pub role: PartRole,
    pub field: Option<TileField>,
}

pub struct SentenceWriter<'a> {
    offers: &'a Offers<'a>,
    wording: &'a Wording<'a>,
    parts: Vec<SentencePart>,
}

impl<'a> SentenceWriter<'a> {
    /// An If gives its condition alone.
    pub fn parts(offers: &'a Offers<'a>, wording: &'a Wording<'a>, tile: &TileKind) -> Vec<SentencePart> {
        let mut writer = Self { offers, wording, parts: Vec::new() };
        writer.tile(tile);
        writer.parts
    }

    fn push(&mut self, text: impl Into<String>, role: PartRole, field: TileField) {
        let text = text.into();
        let role = if text == BLANK { PartRole::Unchosen } else { role };
        self.parts.push(SentencePart { text, role, field: Some(field) });
    }

    fn fixed(&mut self, text: &str, role: PartRole) {
        self.parts.push(SentencePart { text: text.to_owned(), role, field: None });
    }

    fn tile(&mut self, tile: &TileKind) {
        let title = tile.sort().description().title;
        match tile {
            TileKind::Act(order) => {
                self.push(self.wording.who(order), PartRole::Unit, TileField::Who);
                self.aimed_action(order, TileField::Action, TileField::Aim);
            }
            TileKind::If(branch) => self.condition(branch.own_test(), false),
            TileKind::Pass | TileKind::Return => self.fixed(title, PartRole::Value),
            TileKind::Formation(letter) => {
                self.fixed(title, PartRole::Value);
                self.push(letter.as_deref().unwrap_or(BLANK), PartRole::Value, TileField::Formation);
            }
            TileKind::Turn(way) => {
                self.fixed(title, PartRole::Value);
                self.push(way.map_or(BLANK, Keyword::word), PartRole::Value, TileField::Way);
            }
            TileKind::Call(call) => self.call(call, tile),
            TileKind::Set(change) => {
                self.fixed(title, PartRole::Value);
                self.push(change.variable.as_deref().unwrap_or(BLANK), PartRole::Name, TileField::Variable);
                self.fixed("to", PartRole::Grammar);
                self.number(&change.value, TileField::Value);
            }
            TileKind::Add(change) => {
                self.fixed(title, PartRole::Value);
                self.number(&change.value, TileField::Value);
                self.fixed("to", PartRole::Grammar);
                self.push(change.variable.as_deref().unwrap_or(BLANK), PartRole::Name, TileField::Variable);
            }
        }
    }

    fn call(&mut self, call: &Call, tile: &TileKind) {
        self.push(call.routine.as_deref().unwrap_or(BLANK), PartRole::Name, TileField::Routine);
        if let Some(handed) = self.wording.caption(tile).detail.strip_prefix("with ") {
            self.fixed("with", PartRole::Grammar);
            self.push(handed, PartRole::Unit, TileField::Handed);
        }
    }

    /// The aim shows wherever there is a choice, so that there is something to click.
    fn aimed_action(&mut self, order: &Order, action_field: TileField, aim_field: TileField) {
        let Some(who) = &order.who else { return };
        if matches!(who, Who::Phase(_)) {
            return self.fixed("act", PartRole::Value);
        }
        let action = self.wording.kind(order).and_then(|kind| kind.action(order.action.as_deref()));
        let name = action.map(|action| action.name.as_str()).or(order.action.as_deref());
        self.push(spaced(name.unwrap_or("act")), PartRole::Value, action_field);
        let has_choice = match action {
            Some(action) => action.does.ways().len() > 1,
            None => self.offers.ways(who, order.action.as_deref()).len() > 1,
        };
        if has_choice || order.toward.is_some() {
            let spins = action.is_some_and(|action| action.does == Does::Spin);
            let way = match order.toward.unwrap_or_default() {
                Toward::Ahead if spins => Toward::Right,
                way => way,
            };
            self.push(way.word(), PartRole::Value, aim_field);
        }
    }

    fn number(&mut self, number: &Option<Number>, field: TileField) {
        let role = if matches!(number, Some(Number::Variable(_))) { PartRole::Name } else { PartRole::Value };
        self.push(self.wording.number(number), role, field);
    }

    fn condition(&mut self, node: &Condition, is_input: bool) {
        let field = |field: NodeField| TileField::Node(node.id, field);
        match &node.kind {
            ConditionKind::And(inputs) | ConditionKind::Or(inputs) if !inputs.is_empty() => {
                let gate = if matches!(node.kind, ConditionKind::And(_)) { "and" } else { "or" };
                if is_input {
                    self.fixed("(", PartRole::Grammar);
                }
                for (index, input) in inputs.iter().enumerate() {
                    if index > 0 {
                        self.push(gate, PartRole::Logic, field(NodeField::Sort));
                    }
                    self.condition(input, true);
                }
                if is_input {
                    self.fixed(")", PartRole::Grammar);
                }
            }
            ConditionKind::Not(input) => {
                self.push("not", PartRole::Logic, field(NodeField::Sort));
                self.condition(input, true);
            }
            ConditionKind::Succeeded(_) => {
                let sentence = self.wording.node(&node.kind);
                self.push(sentence.trim_end_matches(" succeeded"), PartRole::Unit, field(NodeField::Order));
                self.push("succeeded", PartRole::Grammar, field(NodeField::Sort));
            }
            ConditionKind::Sensor(query) => self.sensor(node.id, query),
            ConditionKind::Compare(left, relation, right) => {
                self.number(left, field(NodeField::Left));
                self.push(relation.map_or(BLANK, Relation::sign), PartRole::Value, field(NodeField::Relation));
                self.number(right, field(NodeField::Right));
            }
            _ => self.push(BLANK, PartRole::Unchosen, field(NodeField::Sort)),
        }
    }

    /// The sensor's own sentence, made with a marker for each choice, says where the choices go.
    fn sensor(&mut self, id: ConditionId, query: &SensorQuery) {
        let field = |field: SensorField| TileField::Node(id, NodeField::Sensor(field));
        let markers = SensorPhrases {
            subject: "{subject}".to_owned(),
            aimed_action: "{action}".to_owned(),
            spell: query.action.as_ref().map(|_| "{spell}".to_owned()),
            enemy: "{enemy}".to_owned(),
            toward: Toward::Back,
        };
        let verb = Some(TileField::Node(id, NodeField::Sort));
        for word in (query.sort.description().sentence)(&markers).split(' ') {
            match word {
                "{subject}" => {
                    let subject = query.subject.as_ref().map(|subject| self.wording.subject(subject));
                    self.push(subject.as_deref().unwrap_or(BLANK), PartRole::Unit, field(SensorField::Unit));
                }
                "{action}" => {
                    let order =
                        Order { who: query.asked(), action: query.action.clone(), toward: query.toward, label: None };
                    self.aimed_action(&order, field(SensorField::Action), field(SensorField::Aim));
                }
                "{spell}" => {
                    let spell = spaced(query.action.as_deref().unwrap_or_default());
                    self.push(spell, PartRole::Value, field(SensorField::Spell));
                }
                "{enemy}" => {
                    if let Some(state) = query.enemy_state {
                        self.push(state.word(), PartRole::Value, field(SensorField::EnemyState));
                    }
                    let enemy = spaced(query.enemy_kind.as_deref().unwrap_or("enemy"));
                    self.push(enemy, PartRole::Value, field(SensorField::EnemyKind));
                }
                _ if word == markers.toward.word() => {
                    self.push(query.toward.unwrap_or_default().word(), PartRole::Value, field(SensorField::Lane));
                }
                _ => match self.parts.last_mut() {
                    Some(last) if last.field == verb => last.text = format!("{} {word}", last.text),
                    _ => {
                        let role = if query.sort.has_subject() { PartRole::Grammar } else { PartRole::Value };
                        self.parts.push(SentencePart { text: word.to_owned(), role, field: verb });
                    }
                },
            }
        }
    }
}
