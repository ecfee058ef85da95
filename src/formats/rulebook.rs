//! `compgrid-rulebook`.

use serde_json::{Value, json};

use super::blow::{check_name, over_limit, read_bonuses, read_name, write_bonus};
use super::layout::Object;
use super::tree::Node;
use super::{ARENA_VERSION, Document, FIRST_VERSION, Links, MAX_BYTES, Stored};
use crate::damage::{Calculator, Constants, Patch};
use crate::problem::{Problem, ProblemPlace, Result};
use crate::rulebook::{
    Action, Aura, BEATS, DRIFT, EXPOSED, Kind, MAX_ACTIONS, MAX_KINDS, MAX_PATCHES, PatchTrial, Profile, Rulebook,
};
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
        Ok(Self {
            name: fields.or_default("name", read_name)?,
            budget: fields.optional("budget", Node::integer)?,
            group_limit: fields.optional("group_limit", Node::integer)?,
            kind_limit: fields.optional("kind_limit", |node| node.integer_in(1..=u32::MAX))?,
            beats: fields.optional("beats", |node| node.integer_in(BEATS))?,
            drift: fields.or_default("drift", |node| node.integer_in(DRIFT))?,
            exposed: fields.or_default("exposed", |node| node.integer_in(EXPOSED))?,
            constants,
            patches: fields.or_default("patches", |node| patches(node, links))?,
            kinds: kinds(fields.needed("kinds")?)?,
        })
    }

    fn write(&self, links: Links) -> Object {
        let defaults = Constants::default().named();
        let changed_constants = self.constants.named().into_iter().filter(|constant| !defaults.contains(constant));
        Object::default()
            .needing_version(if self.uses_arena_rules() { ARENA_VERSION } else { FIRST_VERSION })
            .unless_blank("name", self.name.as_str())
            .maybe("budget", self.budget)
            .maybe("group_limit", self.group_limit)
            .maybe("kind_limit", self.kind_limit)
            .maybe("beats", self.beats)
            .unless_blank("drift", self.drift)
            .unless_blank("exposed", self.exposed)
            .followed_by(changed_constants.collect())
            .unless_blank("patches", self.patches.iter().map(|patch| write_patch(patch, links)).collect::<Value>())
            .with("kinds", self.kinds.iter().map(|kind| (&kind.name, write_kind(kind))).collect::<Object>())
    }

    fn title(&self) -> String {
        if self.name.is_empty() { "Rulebook".to_owned() } else { self.name.clone() }
    }

    fn faults(&self) -> Vec<Problem> {
        let mut problems = self.problems();
        if let Err(error) = Calculator::new(self.constants, &self.patches) {
            problems.extend_from_slice(error.problems());
        }
        problems
    }

    fn summary(&self) -> Vec<String> {
        let budget = self.budget.map_or_else(|| "no budget".to_owned(), |budget| format!("budget {budget}"));
        let mut lines = vec![format!("{} · {budget}", counted(self.kinds.len(), "kind"))];
        lines.extend(describe_patches(self));
        lines
    }
}

impl Document {
    /// Its faults, and what its patches show when each action is tried on each kind. That can take a second or two.
    pub fn check(&self) -> Vec<Problem> {
        let mut problems = self.faults();
        if let Some(rulebook) = self.own_rulebook() {
            let mut tried = PatchTrial::of(rulebook).problems;
            tried.retain(|found| {
                !problems.iter().any(|known| known.places.ends_with(&found.places) && known.cause == found.cause)
            });
            problems.extend(tried);
        }
        problems
    }

    fn own_rulebook(&self) -> Option<&Rulebook> {
        match self {
            Self::Rulebook(rulebook) => Some(rulebook),
            Self::Program(program) => Some(program.own_rulebook()),
            Self::Battle(battle) => Some(battle.rules()),
            Self::Replay(replay) => Some(replay.battle.rules()),
            Self::Puzzle(puzzle) => Some(&puzzle.rulebook.rulebook),
            Self::Game(game) => Some(&game.field.rulebook),
            _ => None,
        }
    }
}

pub(super) fn describe_patches(rulebook: &Rulebook) -> Option<String> {
    if rulebook.patches.is_empty() {
        return None;
    }
    let names = listed(rulebook.patches.iter().take(12).map(|patch| quoted(&patch.name)), "and");
    let noun = if rulebook.patches.len() == 1 { "patch" } else { "patches" };
    Some(format!("Carries {} Lua {noun}, run in a sandbox: {names}", rulebook.patches.len()))
}

fn patches(list: &Node, links: Links) -> Result<Vec<Patch>> {
    if list.items()?.len() > MAX_PATCHES {
        return Err(over_limit(list, &format!("{MAX_PATCHES} patches, switched on or not")));
    }
    // A short list can name one large file many times.
    let mut bytes = 0;
    list.list(|node| {
        let patch = patch(node, links)?;
        bytes += patch.source.len();
        if bytes > MAX_BYTES {
            return Err(over_limit(node, &format!("{} MB for all the patches together", MAX_BYTES >> 20)));
        }
        Ok(patch)
    })
}

fn patch(node: &Node, links: Links) -> Result<Patch> {
    if node.as_text().is_some() {
        return links.follow_patch(node);
    }
    let fields = node.fields(&["name", "source", "path", "disabled"])?;
    let patch = match (fields.get("path"), fields.get("source")) {
        (Some(_), Some(source)) => return Err(source.error("a patch has a \"path\" or a \"source\", not both")),
        (Some(path), None) => links.follow_patch(path)?,
        (None, _) => Patch::in_place(&read_name(fields.needed("name")?)?, &fields.needed("source")?.text()?),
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

fn kinds(object: &Node) -> Result<Vec<Kind>> {
    let entries = object.entries()?;
    if entries.len() > MAX_KINDS {
        return Err(over_limit(object, &format!("{MAX_KINDS} kinds")));
    }
    let placed = |(index, node): (usize, &Node)| {
        kind(node).map_err(|error| error.at(ProblemPlace::Kind { index, name: node.key.to_string() }))
    };
    entries.iter().enumerate().map(placed).collect()
}

fn kind(node: &Node) -> Result<Kind> {
    check_name(node, &node.key)?;
    let fields = node.fields(&KIND_KEYS)?;
    let actions = fields.needed("actions")?;
    if actions.items()?.len() > MAX_ACTIONS {
        return Err(over_limit(actions, &format!("{MAX_ACTIONS} actions for a kind")));
    }
    let mut kind = Kind {
        name: node.key.to_string(),
        icon: fields.optional("icon", read_name)?,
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
        bonuses: fields.or_default("bonuses", read_bonuses)?,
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
        name: read_name(fields.needed("name")?)?,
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
    Object::default()
        .with("name", action.name.as_str())
        .with("does", action.does.word())
        .maybe("range", action.range)
        .maybe("damage", action.damage)
        .maybe("amount", action.amount)
        .unless_blank("mana", action.mana)
        .unless_blank("stun", action.stun)
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::document::to_value;
    use crate::formats::{builtin, from_text, read_blows, to_text};
    use crate::problem::ProblemKind;

    fn classic_with(pointer: &str, key: &str, value: Value) -> Result<Rulebook> {
        let mut document = to_value(&**builtin::classic(), Links::Sealed);
        document["version"] = 2.into();
        document.pointer_mut(pointer).unwrap()[key] = value;
        from_text(&document.to_string(), Links::Sealed)
    }

    #[test]
    fn each_arena_rule_is_read_written_and_held_to_its_range() {
        for (key, allowed, refused) in [("beats", 99, 0), ("drift", 2, 3), ("exposed", 400, 401), ("kind_limit", 1, 0)]
        {
            let rulebook = classic_with("", key, allowed.into()).unwrap();
            let written = to_value(&rulebook, Links::Sealed);
            assert_eq!((&written[key], &written["version"]), (&json!(allowed), &json!(2)));
            assert!(!rulebook.plays_like(builtin::classic()));
            assert!(classic_with("", key, refused.into()).unwrap_err().to_string().contains(key));
            assert!(!to_text(&**builtin::classic(), Links::Sealed).contains(&format!("\"{key}\"")));
        }
    }

    #[test]
    fn every_list_and_name_has_a_limit() {
        let long = "x".repeat(1001);
        let bonuses = json!(vec![json!({"type": "HATE"}); 1001]);
        let switched_off = json!({"name": "a", "source": "", "disabled": true});
        for (pointer, key, value) in [
            ("", "patches", json!(vec![switched_off; 1001])),
            ("", "patches", json!([{"name": long, "source": ""}])),
            ("/kinds", long.as_str(), json!({})),
            ("/kinds/knight", "bonuses", bonuses.clone()),
            ("/kinds/knight", "bonuses", json!([{"type": long}])),
            ("/kinds/knight", "bonuses", json!([{"type": "HATE", "subtype": long}])),
            ("/kinds/knight/actions/0", "name", json!(long)),
        ] {
            assert_eq!(
                classic_with(pointer, key, value).unwrap_err().kind(),
                ProblemKind::OverLimit,
                "{pointer} {key}"
            );
        }
        for (key, value) in [("bonuses", bonuses), ("creature", json!(long))] {
            let blow = json!({"attacker": {"count": 1, "damage": [1, 2], "attack": 1, key: value}});
            assert_eq!(read_blows(&blow.to_string()).unwrap_err().kind(), ProblemKind::OverLimit, "{key}");
        }
    }
}
