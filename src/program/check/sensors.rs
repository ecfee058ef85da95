//! What is written in conditions and numbers.

use super::fields::TileChecker;
use crate::program::{
    Condition, ConditionKind, LOOKING_WAYS, MAX_LABELS, MAX_NUMBER, Name, Number, SensorField, SensorQuery, Subject,
};
use crate::rulebook::{Kind, Toward};
use crate::words::Keyword;

impl<'a> TileChecker<'a, '_> {
    pub fn condition(&mut self, node: &Condition) {
        let labels = &self.known.labels;
        match &node.kind {
            ConditionKind::Unchosen => self.error("it is unfinished: choose a condition", None),
            ConditionKind::Succeeded(Some(label)) if !labels.contains(label.as_str()) => {
                self.unknown(Name::Label, label, labels.iter().copied().take(MAX_LABELS), None);
            }
            ConditionKind::Sensor(query) => self.sensor(query),
            ConditionKind::Compare(left, relation, right) => {
                self.number(left);
                self.chosen(relation, "how to compare");
                self.number(right);
            }
            ConditionKind::And(inputs) if inputs.is_empty() => {
                self.error("an \"and\" gate is empty: wire a condition to it", None);
            }
            ConditionKind::Or(inputs) if inputs.is_empty() => {
                self.error("an \"or\" gate is empty: wire a condition to it", None);
            }
            ConditionKind::Succeeded(_) | ConditionKind::And(_) | ConditionKind::Or(_) | ConditionKind::Not(_) => {}
        }
    }

    fn sensor(&mut self, query: &SensorQuery) {
        let mut kinds: Vec<&Kind> = Vec::new();
        for field in query.sort.description().fields {
            match field {
                SensorField::Unit => kinds = self.subject(query, "a unit"),
                SensorField::UnitOrAny => kinds = self.subject(query, "whom it asks about"),
                SensorField::Action | SensorField::Spell => self.action(&kinds, query.action.as_deref(), query.toward),
                SensorField::Lane => self.looking(query.sort.word(), query.toward),
                SensorField::EnemyKind => {
                    if let Some(kind) = &query.enemy_kind {
                        self.kind(kind);
                    }
                }
                // An aim is checked with its action, and every state is valid.
                SensorField::Aim | SensorField::EnemyState => {}
            }
        }
    }

    /// The kinds that it can stand for.
    fn subject(&mut self, query: &SensorQuery, what: &str) -> Vec<&'a Kind> {
        match self.chosen(&query.subject, what) {
            Some(Subject::Unit(unit)) => self.unit(unit),
            Some(Subject::Any(kind)) => self.kind(kind),
            None => Vec::new(),
        }
    }

    fn looking(&mut self, keyword: &str, toward: Option<Toward>) {
        let toward = toward.unwrap_or_default();
        if !LOOKING_WAYS.contains(&toward) {
            self.error(format!("\"{keyword}\" cannot look {toward}, only left, ahead or right"), None);
        }
    }

    pub fn number(&mut self, number: &Option<Number>) {
        match self.chosen(number, "a number") {
            Some(Number::Constant(value)) if !(-MAX_NUMBER..=MAX_NUMBER).contains(value) => {
                self.error(format!("{value} is beyond ±{MAX_NUMBER}"), None);
            }
            Some(Number::Variable(variable)) => self.variable(variable),
            Some(Number::EnemiesOf(kind)) => {
                if let Some(kind) = self.chosen(kind, "a kind") {
                    self.kind(kind);
                }
            }
            Some(Number::OfUnit(number, unit, toward)) => {
                if let Some(unit) = self.chosen(unit, "a unit") {
                    self.unit(unit);
                }
                self.looking(number.word(), *toward);
            }
            Some(Number::Constant(_) | Number::Tally(_)) | None => {}
        }
    }
}
