//! Warnings about what is legal in a patch, and probably a slip.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use super::reference::{MissedField, ReferenceTopic, names_in};
use super::sources::{PatchLine, Sources};
use super::step::step_names;
use super::tokens::{LuaToken, TokenKind, is_assigned};
use crate::problem::Problem;
use crate::words::{did_you_mean, nearest, quoted, suggestion};

const MOST_WARNINGS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slip {
    Missed(MissedField),
    UndeclaredBonus(String),
    IdleMethod(String),
    /// `function getAttack(…)`, or `function Script.getAttack(info)`.
    NotAMethod(String),
    /// The method's name. Its share is far beyond anything that a battle could use.
    HugeFactor(String),
    Print,
    /// A `%`, in a build of Luau that rounds it differently from others.
    FusedRemainder,
}

/// The slips found so far, in the order of their places.
#[derive(Default)]
pub struct Warnings(RefCell<BTreeSet<(PatchLine, Slip)>>);

/// What loading found out that the text alone does not show.
#[derive(Default)]
pub struct LoadedNames {
    pub bonus_types: Vec<String>,
    /// The methods that override nothing and are no factor.
    pub own_methods: Vec<(String, PatchLine)>,
    pub added_factors: Vec<String>,
    /// Whether this build of Luau works out `%` with a fused multiply and add.
    pub fuses_remainder: bool,
}

impl Warnings {
    pub fn note(&self, place: PatchLine, slip: Slip) {
        let mut found = self.0.borrow_mut();
        if found.len() < MOST_WARNINGS {
            found.insert((place, slip));
        }
    }

    /// Reads the patches for slips, and gives them together with those that blows have shown.
    pub fn gather(&self, sources: &Sources, names: &LoadedNames) -> Vec<Problem> {
        let patches: Vec<Vec<LuaToken>> = (0..sources.count()).map(|patch| sources.tokens(patch)).collect();
        let assigned: HashSet<&str> = patches.iter().flat_map(|tokens| assigned_names(tokens)).collect();
        let mut used: HashSet<&str> = patches.iter().flat_map(|tokens| used_names(tokens)).collect();

        // A patch that calls down to a method makes use of an earlier patch's, but not of its own.
        for (patch, tokens) in patches.iter().enumerate().rev() {
            for (name, place) in names.own_methods.iter().filter(|(_, place)| place.patch == patch) {
                if !used.contains(name.as_str()) {
                    self.note(*place, Slip::IdleMethod(name.clone()));
                }
            }
            used.extend(tokens.array_windows().filter_map(|[base, dot, name]| match (base.text, dot.text) {
                ("Base", "." | ":") => Some(name.text),
                _ => None,
            }));
        }
        for (patch, tokens) in patches.iter().enumerate() {
            for (index, token) in tokens.iter().enumerate() {
                if let Some(slip) = slip_at(&tokens[index..], &assigned, &used, names) {
                    self.note(PatchLine { patch, line: Some(token.line) }, slip);
                }
            }
        }
        let mut found = self.0.borrow_mut();
        // A field that some patch sets may be read before that.
        found.retain(|(_, slip)| !matches!(slip, Slip::Missed(field) if field.topic == ReferenceTopic::Info && assigned.contains(field.name.as_str())));
        found.iter().map(|(place, slip)| sources.placed(*place, Problem::warning(slip.describe(names)))).collect()
    }
}

fn assigned_names<'a>(tokens: &[LuaToken<'a>]) -> Vec<&'a str> {
    (0..tokens.len()).filter(|&index| is_assigned(&tokens[index..])).map(|index| tokens[index].text).collect()
}

/// Each name that stands anywhere but in its own definition or after `Base`, and the text of each string.
fn used_names<'a>(tokens: &[LuaToken<'a>]) -> Vec<&'a str> {
    let text_at = |index: usize, back: usize| index.checked_sub(back).map_or("", |earlier| tokens[earlier].text);
    let mut names: Vec<&str> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_field = matches!(text_at(index, 1), "." | ":");
        let is_defined = text_at(index, if is_field { 3 } else { 1 }) == "function"
            || tokens.get(index + 1).is_some_and(LuaToken::assigns);
        let is_below = is_field && text_at(index, 2) == "Base";
        match token.kind {
            TokenKind::Name if !is_defined && !is_below => names.push(token.text),
            TokenKind::Text => names.push(token.text.trim_matches(['"', '\'', '`'])),
            _ => {}
        }
    }
    names
}

/// The slip that `tokens` begins with.
fn slip_at(tokens: &[LuaToken], assigned: &HashSet<&str>, used: &HashSet<&str>, names: &LoadedNames) -> Option<Slip> {
    let texts: [&str; 6] = std::array::from_fn(|index| tokens.get(index).map_or("", |token| token.text));
    let is_step =
        |name: &str| step_names().any(|step| step == name) || names.added_factors.iter().any(|own| own == name);
    let missed = |topic: ReferenceTopic, name: &str| {
        let is_known = assigned.contains(name) || names_in(topic).any(|own| own == name);
        if is_known { None } else { Some(Slip::Missed(MissedField { topic, name: name.to_owned() })) }
    };
    match texts {
        ["info", ".", name, ..] => missed(ReferenceTopic::Info, name),
        ["ENUM", ".", name, ..] => missed(ReferenceTopic::Enum, name),
        ["attackerBonuses" | "defenderBonuses", ".", name, ..]
        | ["attackerBonuses" | "defenderBonuses", "[", name, "]", ..] => {
            let is_variable = texts[1] == "[" && tokens[2].kind != TokenKind::Text;
            let name = name.trim_matches(['"', '\'']);
            let is_declared = names.bonus_types.iter().any(|declared| declared == name);
            if is_variable || is_declared { None } else { Some(Slip::UndeclaredBonus(name.to_owned())) }
        }
        ["print", "(", ..] => Some(Slip::Print),
        ["%" | "%=", ..] if names.fuses_remainder => Some(Slip::FusedRemainder),
        ["function", name, "(", ..] if is_step(name) && !used.contains(name) => Some(Slip::NotAMethod(name.to_owned())),
        ["function", _, ".", name, "(", "info"] if is_step(name) => Some(Slip::NotAMethod(name.to_owned())),
        _ => None,
    }
}

impl Slip {
    fn describe(&self, names: &LoadedNames) -> String {
        match self {
            Self::Missed(field) => field.describe(),
            Self::UndeclaredBonus(name) => {
                let hint = suggestion(name, names.bonus_types.iter().map(String::as_str));
                let name = quoted(name);
                format!("the bonus type {name} always reads as nil: it needs Script:declareBonus({name}){hint}")
            }
            Self::IdleMethod(name) => {
                let steps = step_names().chain(names.added_factors.iter().map(String::as_str));
                let hint = nearest(name, steps).map_or_else(|| ".".to_owned(), did_you_mean);
                let name = quoted(name);
                format!(
                    "the method {name} overrides no step, is no factor and is never called{hint} A new factor needs Script:addDamageFactor({name})"
                )
            }
            Self::NotAMethod(name) => {
                format!("{} is not written as a method; it should begin `function Script:{name}(`", quoted(name))
            }
            Self::Print => "print shows nothing here; to see a value, stop with error(value)".to_owned(),
            Self::FusedRemainder => "in this build, % of a fraction can differ from other builds in the last bit; \
                build compgrid with LUAU_CXXFLAGS=-ffp-contract=off"
                .to_owned(),
            Self::HugeFactor(name) => format!(
                "{name} gave a factor of a million or more, which is too large to mean anything; a factor is a share, so 0.25 is +25%"
            ),
        }
    }
}
