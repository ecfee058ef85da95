//! `compgrid-rulebook`.

use serde_json::{Value, json};

use super::blow::{read_bonus, write_bonus};
use super::layout::Object;
use super::tree::Node;
use super::{ARENA_VERSION, FIRST_VERSION, Links, Stored};
use crate::damage::{Calculator, Constants, Patch};
use crate::problem::{Problem, Result};
use crate::rulebook::{Action, Aura, BEATS, DRIFT, EXPOSED, Kind, MAX_ACTIONS, MAX_KINDS, Profile, Rulebook};
use crate::words::{Keyword, counted, listed, quoted};

const KEYS: [&str; 11] = [
    "format",
    "version",
    "name",
    "budget",
    "group_limit",
    "kind_limit",
    "beats",
    "drift",
    "exposed",
    "patches",
    "kinds",
];
const KIND_KEYS: [&str; 14] = [
    "icon", "cost", "captain", "phase", "swift", "health", "attack", "defense", "luck", "mana", "aura", "bonuses",
    "actions", "profile",
];

impl Stored for Rulebook {
    const NOUN: &'static str = "rulebook";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, links: Links) -> Result<Self> {
        let fields = node.fields(&[KEYS.as_slice(), &Constants::NAMES].concat())?;
        let mut constants = Constants::default();
        for (name, value) in constants.named_mut() {
            *value = fields.optional(name, Node::real)?.unwrap_or(*value);
        }
        let kinds = fields.needed("kinds")?;
        if kinds.entries()?.len() > MAX_KINDS {
            return Err(kinds.error(format!("the limit is {MAX_KINDS} kinds")));
        }
        Ok(Self {
            name: fields.or_default("name", Node::text)?,
            budget: fields.optional("budget", Node::integer)?,
            group_limit: fields.optional("group_limit", Node::integer)?,
            kind_limit: fields.optional("kind_limit", |node| node.integer_in(1..=u32::MAX))?,
            beats: fields.optional("beats", |node| node.integer_in(BEATS))?,
            drift: fields.or_default("drift", |node| node.integer_in(DRIFT))?,
            exposed: fields.or_default("exposed", |node| node.integer_in(EXPOSED))?,
            constants,
            patches: fields.or_default("patches", |patches| patches.list(|node| patch(node, links)))?,
            kinds: kinds
                .entries()?
                .iter()
                .map(|node| kind(node).map_err(|error| error.within(&format!("kind {}", quoted(&node.key)))))
                .collect::<Result<_>>()?,
        })
    }

    fn write(&self, links: Links) -> Object {
        let changed =
            self.constants.named().into_iter().zip(Constants::default().named()).filter(|(own, usual)| own != usual);
        Object::default()
            .needing_version(if self.uses_arena_rules() { ARENA_VERSION } else { FIRST_VERSION })
            .unless_blank("name", self.name.as_str())
            .maybe("budget", self.budget)
            .maybe("group_limit", self.group_limit)
            .maybe("kind_limit", self.kind_limit)
            .maybe("beats", self.beats)
            .unless_blank("drift", self.drift)
            .unless_blank("exposed", self.exposed)
            .followed_by(changed.map(|(own, _)| own).collect())
            .unless_blank("patches", self.patches.iter().map(|patch| write_patch(patch, links)).collect::<Value>())
            .with("kinds", self.kinds.iter().map(|kind| (&kind.name, write_kind(kind))).collect::<Object>())
    }

    fn title(&self) -> String {
        if self.name.is_empty() { "Rulebook".to_owned() } else { self.name.clone() }
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems = self.problems();
        problems.extend(
            Calculator::new(self.constants, &self.patches).err().iter().flat_map(|error| error.problems().to_vec()),
        );
        problems
    }

    fn summary(&self) -> Vec<String> {
        let budget = self.budget.map_or_else(|| "no budget".to_owned(), |budget| format!("budget {budget}"));
        std::iter::once(format!("{} · {budget}", counted(self.kinds.len(), "kind")))
            .chain(describe_patches(self))
            .collect()
    }
}

pub(super) fn describe_patches(rulebook: &Rulebook) -> Option<String> {
    let names = listed(rulebook.patches.iter().take(12).map(|patch| quoted(&patch.name)), "and");
    let noun = if rulebook.patches.len() == 1 { "patch" } else { "patches" };
    (!rulebook.patches.is_empty())
        .then(|| format!("Carries {} Lua {noun}, run in a sandbox: {names}", rulebook.patches.len()))
}

fn patch(node: &Node, links: Links) -> Result<Patch> {
    if node.as_text().is_some() {
        return links.follow_patch(node);
    }
    let fields = node.fields(&["name", "source", "path", "disabled"])?;
    let patch = match (fields.get("path"), fields.get("source")) {
        (Some(_), Some(source)) => return Err(source.error("a patch has a \"path\" or a \"source\", not both")),
        (Some(path), None) => links.follow_patch(path)?,
        (None, _) => Patch {
            name: fields.needed("name")?.text()?,
            source: fields.needed("source")?.text()?.into(),
            path: None,
            disabled: false,
        },
    };
    Ok(Patch { disabled: fields.or_default("disabled", Node::boolean)?, ..patch })
}

fn write_patch(patch: &Patch, links: Links) -> Value {
    let described = match links.link_to_patch(patch) {
        Some(path) if !patch.disabled => return path.into(),
        Some(path) => Object::default().with("path", path),
        None => Object::default().with("name", patch.name.as_str()).with("source", &*patch.source),
    };
    described.unless_blank("disabled", patch.disabled).into()
}

fn kind(node: &Node) -> Result<Kind> {
    let fields = node.fields(&KIND_KEYS)?;
    let actions = fields.needed("actions")?;
    if actions.items()?.len() > MAX_ACTIONS {
        return Err(actions.error(format!("the limit is {MAX_ACTIONS} actions for a kind")));
    }
    let mut kind = Kind {
        name: node.key.clone(),
        icon: fields.optional("icon", Node::text)?,
        cost: fields.or_default("cost", Node::integer)?,
        captain: fields.or_default("captain", Node::boolean)?,
        phase: fields.optional("phase", Node::keyword)?,
        swift: fields.or_default("swift", Node::boolean)?,
        health: fields.needed("health")?.integer()?,
        attack: fields.needed("attack")?.integer()?,
        defense: fields.needed("defense")?.integer()?,
        luck: fields.or_default("luck", Node::integer)?,
        mana: fields.or_default("mana", Node::integer)?,
        aura: fields.optional("aura", aura)?,
        bonuses: fields.or_default("bonuses", |bonuses| bonuses.list(read_bonus))?,
        actions: actions.list(action)?,
        profile: None,
    };
    kind.profile = fields.optional("profile", |node| profile(node, kind.derived_profile()))?;
    Ok(kind)
}

fn aura(node: &Node) -> Result<Aura> {
    let fields = node.fields(&["attack", "defense"])?;
    Ok(Aura {
        attack: fields.or_default("attack", Node::integer)?,
        defense: fields.or_default("defense", Node::integer)?,
    })
}

/// What is left out stays as it was derived.
fn profile(node: &Node, mut profile: Profile) -> Result<Profile> {
    let fields = node.fields(&[profile.numbers().map(|(name, ..)| name).as_slice(), &["ranged"]].concat())?;
    for (name, value, _) in profile.numbers() {
        *value = fields.optional(name, Node::integer)?.unwrap_or(*value);
    }
    Ok(Profile { ranged: fields.optional("ranged", Node::boolean)?.unwrap_or(profile.ranged), ..profile })
}

fn action(node: &Node) -> Result<Action> {
    let fields = node.fields(&["name", "does", "range", "damage", "amount", "mana", "stun"])?;
    Ok(Action {
        name: fields.needed("name")?.text()?,
        does: fields.needed("does")?.keyword()?,
        range: fields.optional("range", Node::integer)?,
        damage: fields.optional("damage", |damage| damage.pair(Node::integer))?,
        amount: fields.optional("amount", Node::integer)?,
        mana: fields.or_default("mana", Node::integer)?,
        stun: fields.or_default("stun", Node::boolean)?,
    })
}

fn write_kind(kind: &Kind) -> Object {
    let profile = |mut profile: Profile| {
        Object::from_iter(profile.numbers().map(|(name, value, _)| (name, *value))).with("ranged", profile.ranged)
    };
    Object::default()
        .maybe("icon", kind.icon.as_deref())
        .unless_blank("cost", kind.cost)
        .unless_blank("captain", kind.captain)
        .maybe("phase", kind.phase.map(Keyword::word))
        .unless_blank("swift", kind.swift)
        .with("health", kind.health)
        .with("attack", kind.attack)
        .with("defense", kind.defense)
        .unless_blank("luck", kind.luck)
        .unless_blank("mana", kind.mana)
        .maybe("aura", kind.aura.map(|aura| json!({"attack": aura.attack, "defense": aura.defense})))
        .unless_blank("bonuses", kind.bonuses.iter().map(write_bonus).collect::<Value>())
        .with("actions", kind.actions.iter().map(write_action).collect::<Value>())
        .maybe("profile", kind.profile.map(profile))
}

fn write_action(action: &Action) -> Value {
    let head = Object::default().with("name", action.name.as_str()).with("does", action.does.word());
    let numbers = head.maybe("range", action.range).maybe("damage", action.damage).maybe("amount", action.amount);
    numbers.unless_blank("mana", action.mana).unless_blank("stun", action.stun).into()
}
