//! `compgrid-roster`.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde_json::Value;

use super::fields::Fields;
use super::layout::Object;
use super::tree::Node;
use super::{Links, Stored, builtin};
use crate::autoresolve::{
    Ammo, Armour, ArmourSlot, Carried, Class, Luck, MAX_COMBATANTS, MAX_DESCRIPTION, MAX_GEAR, MAX_NAME, MAX_ROUNDS,
    MAX_WEAPONS, NumberField, Roster, Soldier, Weapon, WeaponType, Worn, list_name,
};
use crate::battle::Side;
use crate::problem::{Problem, Result};
use crate::words::{Keyword, capitalised, grouped, quoted, same_word, spaced};

const KEYS: [&str; 13] = [
    "format",
    "version",
    "name",
    "description",
    "seed",
    "luck",
    "day",
    "wilderness",
    "no_quarter",
    "weapons",
    "armour",
    "allies",
    "enemies",
];

/// The rosters that are built in, each with the stem of its file name.
pub fn samples() -> &'static [(String, Roster)] {
    static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples/rosters");
    static ROSTERS: LazyLock<Vec<(String, Roster)>> = LazyLock::new(|| builtin::embedded(&FOLDER));
    &ROSTERS
}

impl Stored for Roster {
    const NOUN: &'static str = "roster";
    const NEWEST_VERSION: u32 = 1;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&KEYS)?;
        let defaults = Self::default();
        let side =
            |side: Side| at_most(fields.needed(list_name(side))?, MAX_COMBATANTS as usize, "combatants", soldier);
        Ok(Self {
            name: fields.or_default("name", name)?,
            description: fields
                .or_default("description", |node| limited(node, node.text()?, "description", MAX_DESCRIPTION))?,
            seed: fields.optional("seed", |seed| seed.integer_in(0..=u64::MAX))?.unwrap_or(defaults.seed),
            luck: fields.or_default("luck", luck)?,
            day: fields.optional("day", |day| day.integer_in(Self::DAYS))?.unwrap_or(defaults.day),
            wilderness: fields.or_default("wilderness", Node::boolean)?,
            no_quarter: fields.or_default("no_quarter", Node::boolean)?,
            weapons: catalogue(fields.get("weapons"), defaults.weapons, |weapon| &weapon.name, weapon)?,
            armour: catalogue(fields.get("armour"), defaults.armour, |piece| &piece.name, armour)?,
            sides: [side(Side::Blue)?, side(Side::Red)?],
        })
    }

    fn write(&self, _links: Links) -> Object {
        let defaults = Self::default();
        let weapons = self.weapons.iter().filter(|weapon| !defaults.weapons.contains(weapon));
        let armour = self.armour.iter().filter(|piece| !defaults.armour.contains(piece));
        let side = |side: Side| (list_name(side), self.sides[side].iter().map(write_soldier).collect::<Value>());
        Object::default()
            .unless_blank("name", self.name.as_str())
            .unless_blank("description", self.description.as_str())
            .with("seed", self.seed)
            .with("luck", self.luck.ceiling())
            .with("day", self.day)
            .unless_blank("wilderness", self.wilderness)
            .unless_blank("no_quarter", self.no_quarter)
            .unless_blank("weapons", weapons.map(|weapon| (&weapon.name, write_weapon(weapon))).collect::<Object>())
            .unless_blank("armour", armour.map(|piece| (&piece.name, write_armour(piece))).collect::<Object>())
            .followed_by(Side::BOTH.into_iter().map(side).collect())
    }

    fn title(&self) -> String {
        if self.name.trim().is_empty() { "Roster".to_owned() } else { self.name.clone() }
    }

    fn faults(&self) -> Vec<Problem> {
        self.problems()
    }

    fn summary(&self) -> Vec<String> {
        let [allies, enemies] = Side::BOTH.map(|side| self.headcount(side));
        let terms = format!("{allies} against {enemies} · luck {} · seed {}", self.luck, self.seed);
        if self.description.is_empty() { vec![terms] } else { vec![terms, self.description.clone()] }
    }
}

fn limited(node: &Node, text: String, what: &str, most: usize) -> Result<String> {
    match text.chars().count() {
        length if length > most => Err(node.error(format!(
            "this {what} has {} characters; the limit is {}",
            grouped(length as u64),
            grouped(most as u64)
        ))),
        _ => Ok(text),
    }
}

fn name(node: &Node) -> Result<String> {
    limited(node, node.text()?, "name", MAX_NAME)
}

fn luck(node: &Node) -> Result<Luck> {
    let named = Luck::ALL.iter().find(|luck| node.as_integer() == Some(luck.ceiling().into()));
    named.copied().ok_or_else(|| node.expected("2000 or 1000"))
}

fn at_most<T>(list: &Node, most: usize, things: &str, read: fn(&Node) -> Result<T>) -> Result<Vec<T>> {
    match list.items()?.len() {
        length if length > most => Err(list.error(format!("it lists {length} {things}; the limit is {most}"))),
        _ => list.list(read),
    }
}

/// Reads an object that has `numbers`, which keep their values where they are left out, and `others`.
fn with_numbers<'a, const N: usize>(
    node: &'a Node,
    numbers: [NumberField; N],
    others: &[&'static str],
) -> Result<Fields<'a>> {
    let fields = node.fields(&[others, &numbers.each_ref().map(|(name, ..)| *name)].concat())?;
    for (name, value, allowed) in numbers {
        *value = fields.optional(name, |node| node.integer_in(allowed))?.unwrap_or(*value);
    }
    Ok(fields)
}

/// The standard gear, with what the file changes and adds. `read` is given the standard item of that name.
fn catalogue<T: Clone>(
    node: Option<&Node>,
    mut items: Vec<T>,
    name: fn(&T) -> &String,
    read: fn(&Node, Option<T>) -> Result<T>,
) -> Result<Vec<T>> {
    let entries = node.map(Node::named_entries).transpose()?.unwrap_or_default();
    for (index, entry) in entries.iter().enumerate() {
        limited(entry, entry.key.to_string(), "name", MAX_NAME)?;
        if entries[..index].iter().any(|earlier| same_word(&earlier.key, &entry.key)) {
            return Err(entry.repeated());
        }
        let place = items.iter().position(|item| same_word(name(item), &entry.key));
        let item = read(entry, place.map(|place| items[place].clone())).map_err(|it| it.within(&quoted(&entry.key)))?;
        match place {
            Some(place) => items[place] = item,
            None if items.len() < MAX_GEAR => items.push(item),
            None => return Err(entry.error(format!("the limit is {MAX_GEAR} of these, the standard ones included"))),
        }
    }
    Ok(items)
}

fn weapon(node: &Node, standard: Option<Weapon>) -> Result<Weapon> {
    let is_new = standard.is_none();
    let mut weapon =
        standard.unwrap_or(Weapon { name: node.key.to_string(), sort: WeaponType::Gun, impact: 0, magazine: 0 });
    let fields = with_numbers(node, weapon.numbers(), &["type"])?;
    if is_new {
        fields.needed("type").and(fields.needed("impact"))?;
    }
    Ok(Weapon { sort: fields.optional("type", Node::keyword)?.unwrap_or(weapon.sort), ..weapon })
}

fn armour(node: &Node, standard: Option<Armour>) -> Result<Armour> {
    let is_new = standard.is_none();
    let mut piece =
        standard.unwrap_or(Armour { name: node.key.to_string(), slot: ArmourSlot::Torso, rating: 0, wear: 0 });
    let fields = with_numbers(node, piece.numbers(), &["slot"])?;
    if is_new {
        fields.needed("slot").and(fields.needed("rating"))?;
    }
    Ok(Armour { slot: fields.optional("slot", Node::keyword)?.unwrap_or(piece.slot), ..piece })
}

fn soldier(node: &Node) -> Result<Soldier> {
    let name = node.entries()?.iter().find(|entry| same_word(&entry.key, "name")).and_then(Node::as_text);
    read_soldier(node).map_err(|error| match name {
        Some(name) => error.within(&quoted(name)),
        None => error,
    })
}

fn read_soldier(node: &Node) -> Result<Soldier> {
    let mut soldier = Soldier::new("", Class::Merc);
    let fields = with_numbers(node, soldier.numbers(), &["name", "class", "reinforcement", "weapons", "armour"])?;
    match (fields.get("life"), fields.get("max_life")) {
        (Some(_), None) => soldier.max_life = soldier.life,
        (None, _) => soldier.life = soldier.max_life,
        _ => {}
    }
    let class: Class = fields.needed("class")?.keyword()?;
    Ok(Soldier {
        name: fields.optional("name", name)?.unwrap_or_else(|| capitalised(&spaced(class.word()))),
        class,
        reinforcement: fields.or_default("reinforcement", Node::boolean)?,
        weapons: fields.or_default("weapons", |list| at_most(list, MAX_WEAPONS, "weapons", carried))?,
        armour: fields.or_default("armour", |list| at_most(list, ArmourSlot::ALL.len(), "pieces of armour", worn))?,
        ..soldier
    })
}

fn carried(node: &Node) -> Result<Carried> {
    if node.text().is_ok() {
        return name(node).map(Carried::new);
    }
    let fields = node.fields(&["name", "ammo", "loaded", "spare"])?;
    let rounds = |key: &str| fields.optional(key, |rounds| rounds.integer_in(0..=MAX_ROUNDS));
    Ok(Carried {
        name: name(fields.needed("name")?)?,
        ammo: fields.or_default("ammo", Node::keyword)?,
        loaded: rounds("loaded")?,
        spare: rounds("spare")?,
    })
}

fn worn(node: &Node) -> Result<Worn> {
    if node.text().is_ok() {
        return name(node).map(Worn::new);
    }
    let mut worn = Worn::new("");
    let fields = with_numbers(node, [("condition", &mut worn.condition, Worn::CONDITION)], &["name"])?;
    Ok(Worn { name: name(fields.needed("name")?)?, ..worn })
}

fn write_numbers<'a>(numbers: impl IntoIterator<Item = NumberField<'a>>) -> Object {
    numbers.into_iter().map(|(name, value, _)| (name, *value)).collect()
}

fn write_weapon(weapon: &Weapon) -> Object {
    Object::default().with("type", weapon.sort.word()).followed_by(write_numbers(weapon.clone().numbers()))
}

fn write_armour(piece: &Armour) -> Object {
    Object::default().with("slot", piece.slot.word()).followed_by(write_numbers(piece.clone().numbers()))
}

fn write_soldier(soldier: &Soldier) -> Value {
    // Life is always written, and its maximum where that differs.
    let mut own = soldier.clone();
    let mut defaults = Soldier { life: 0, max_life: soldier.life, ..Soldier::new("", soldier.class) };
    let differs = |((_, value, _), (_, default, _)): &(NumberField, NumberField)| value != default;
    let changed = own.numbers().into_iter().zip(defaults.numbers()).filter(differs);
    Object::default()
        .with("name", soldier.name.as_str())
        .with("class", soldier.class.word())
        .unless_blank("reinforcement", soldier.reinforcement)
        .followed_by(write_numbers(changed.map(|(own, _)| own)))
        .unless_blank("weapons", soldier.weapons.iter().map(write_carried).collect::<Value>())
        .unless_blank("armour", soldier.armour.iter().map(write_worn).collect::<Value>())
        .into()
}

fn write_carried(carried: &Carried) -> Value {
    if *carried == Carried::new(&carried.name) {
        return carried.name.as_str().into();
    }
    let ammo = (carried.ammo != Ammo::default()).then(|| carried.ammo.word());
    let named = Object::default().with("name", carried.name.as_str()).maybe("ammo", ammo);
    named.maybe("loaded", carried.loaded).maybe("spare", carried.spare).into()
}

fn write_worn(worn: &Worn) -> Value {
    if *worn == Worn::new(&worn.name) {
        return worn.name.as_str().into();
    }
    Object::default().with("name", worn.name.as_str()).with("condition", worn.condition).into()
}
