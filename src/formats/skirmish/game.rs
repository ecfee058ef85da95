//! `compgrid-game`: a skirmish as it stands, with its map, programs and rulebook in place.

use std::sync::Arc;

use serde_json::Value;

use super::map::{read_post, read_side, write_post};
use crate::battle::{Army, Battle, Side, Winner};
use crate::formats::battle::{read_start, write_start};
use crate::formats::fields::Fields;
use crate::formats::layout::Object;
use crate::formats::linked_rulebook::{describe_custom, read_linked};
use crate::formats::program::read_as_spelt;
use crate::formats::respell::Respeller;
use crate::formats::tree::Node;
use crate::formats::{ARENA_VERSION, Links, Stored, builtin};
use crate::problem::{Error, Problem, Result};
use crate::program::{MAX_UNITS, Program};
use crate::rulebook::Rulebook;
use crate::skirmish::{Attack, Battlefield, Edition, Game, MAX_TURNS, Map, MapSquad, SQUADS_A_SIDE};
use crate::words::{Keyword, counted, quoted};

const KEYS: [&str; 12] = [
    "format", "version", "edition", "seed", "turn", "to_play", "blue", "red", "attacks", "map", "programs", "rulebook",
];
const SQUAD_KEYS: [&str; 9] = ["name", "at", "facing", "stage", "program", "defense", "formation", "start", "draft"];
/// Each of eight squads attacks once in each turn at most.
const MOST_ATTACKS: usize = 2 * *SQUADS_A_SIDE.end() * MAX_TURNS as usize;
/// Far more than a new program for both squads of every attack.
const MOST_PROGRAMS: usize = 4 * MOST_ATTACKS;
const ROLES: [&str; 2] = ["attacker", "defender"];

impl Stored for Game {
    const NOUN: &'static str = "game";
    const NEWEST_VERSION: u32 = 2;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&KEYS)?;
        let map: Arc<Map> = Arc::new(Links::Sealed.follow(fields.needed("map")?)?.0);
        let rulebook = match fields.get("rulebook") {
            Some(named) => read_linked(named, Links::Sealed)?.rulebook,
            None => Arc::clone(builtin::rulebook_when_unnamed()),
        };
        Error::unless_clean(rulebook.problems()).map_err(|error| error.within("rulebook"))?;
        let programs = Programs::read(fields.needed("programs")?, &rulebook)?;

        // One past the limit is a game that points have decided.
        let turn = fields.needed("turn")?.integer_in(1..=map.turns + 1)?;
        let to_play = fields.needed("to_play")?.keyword()?;
        let edition = fields.optional("edition", Node::keyword)?.unwrap_or(Edition::First);
        let mut field = Battlefield { map, rulebook, edition, squads: Vec::new(), turn, to_play };
        let mut players = [Default::default(); 2];
        for side in Side::BOTH {
            let team = fields.needed(side.word())?.fields(&["player", "squads"])?;
            players[side] = team.or_default("player", Node::keyword)?;
            for squad in read_side(team.needed("squads")?)? {
                field.squads.push(read_squad(squad, side, &field, &programs)?);
            }
        }
        let attacks = fields.or_default("attacks", |all| {
            all.items_at_most(MOST_ATTACKS, "attack")?;
            all.list(|attack| read_attack(attack, &field, &programs))
        })?;
        Ok(Self { field, players, seed: fields.needed("seed")?.integer_in(0..=u64::MAX)?, attacks })
    }

    fn write(&self, _links: Links) -> Object {
        let field = &self.field;
        let mut programs = Programs::default();
        let teams = Side::BOTH.map(|side| {
            let squads = field.squads.iter().filter(|squad| squad.side == side);
            let squads: Value = squads.map(|squad| write_squad(squad, &mut programs)).collect();
            (side, Object::default().with("player", self.players[side].word()).with("squads", squads))
        });
        let attacks: Value = self.attacks.iter().map(|attack| write_attack(attack, field, &mut programs)).collect();
        let start = match field.edition {
            Edition::First => Object::default(),
            later => Object::default().with("edition", later.word()).needing_version(ARENA_VERSION),
        };
        start
            .with("seed", self.seed)
            .with("turn", field.turn)
            .with("to_play", field.to_play.word())
            .followed_by(teams.into_iter().collect())
            .unless_blank("attacks", attacks)
            .with("map", Links::Sealed.write(&*field.map, None))
            .with("programs", programs.0.iter().map(|program| Links::Sealed.write(&**program, None)).collect::<Value>())
            .with_rulebook(&Arc::clone(&field.rulebook).into(), Links::Sealed)
    }

    fn title(&self) -> String {
        format!("Skirmish at {}", self.field.map.name)
    }

    fn faults(&self) -> Vec<Problem> {
        self.field.rulebook.faults().into_iter().map(|problem| problem.within("rulebook")).collect()
    }

    fn summary(&self) -> Vec<String> {
        let field = &self.field;
        let state = match field.finish().map(|finish| finish.winner) {
            None => format!("Turn {} of {}, {} to play", field.turn, field.map.turns, field.to_play.title()),
            Some(Winner::Draw) => "Drawn".to_owned(),
            Some(winner) => format!("Won by {}", crate::words::capitalised(winner.word())),
        };
        let teams = Side::BOTH.map(|side| {
            format!("{}: {}, {}", side.title(), self.players[side], counted(field.standing(side).count(), "squad"))
        });
        std::iter::once(state).chain(teams).chain(describe_custom(&field.rulebook)).collect()
    }
}

/// Each version of each program is stored once, and named by its place in the list.
#[derive(Default)]
struct Programs(Vec<Arc<Program>>);

impl Programs {
    fn read(node: &Node, rulebook: &Rulebook) -> Result<Self> {
        let respeller = Respeller::of(rulebook);
        let program = |node: &Node| {
            let (mut program, _) = Links::Sealed.follow_with(node, read_as_spelt)?;
            respeller.respell(&mut program);
            Ok(Arc::new(program))
        };
        node.items_at_most(MOST_PROGRAMS, "program")?;
        node.list(program).map(Self)
    }

    fn numbered(&self, node: &Node) -> Result<Arc<Program>> {
        Ok(Arc::clone(&self.0[node.integer_in(1..=self.0.len())? - 1]))
    }

    fn number(&mut self, program: &Arc<Program>) -> usize {
        if let Some(index) = self.0.iter().position(|own| Arc::ptr_eq(own, program) || own == program) {
            return index + 1;
        }
        self.0.push(Arc::clone(program));
        self.0.len()
    }

    fn read_army(&self, fields: &Fields, command_key: &str) -> Result<Army> {
        Ok(Army {
            program: self.numbered(fields.needed("program")?)?,
            path: None,
            command: fields.optional(command_key, Node::text)?,
            formation: fields.optional("formation", Node::keyword)?,
            start: fields.or_default("start", read_start)?,
        })
    }

    fn write_army(&mut self, army: &Army, command_key: &str) -> Object {
        Object::default()
            .with("program", self.number(&army.program))
            .maybe(command_key, army.command.as_deref())
            .maybe("formation", army.formation.map(Keyword::word))
            .with("start", write_start(&army.start))
    }
}

fn read_squad(node: &Node, side: Side, field: &Battlefield, programs: &Programs) -> Result<MapSquad> {
    let fields = node.fields(&SQUAD_KEYS)?;
    let name = fields.needed("name")?.text()?;
    let post = read_post(&fields, &field.map)?;
    if field.squads.iter().any(|other| other.name == name) {
        return Err(node.error(format!("two squads are named {}", quoted(&name))));
    }
    let place = format!("line {}: squad {}", node.line, quoted(&name));
    let squad = MapSquad::new(side, name, post, programs.read_army(&fields, "defense")?, &field.rulebook);
    let mut squad = squad.map_err(|error| error.within(&place))?;
    if squad.stands() && field.squad_on(post.cell).is_some() {
        return Err(node.error(format!("two squads stand on {}", post.cell)));
    }
    squad.turn_state = fields.or_default("stage", Node::keyword)?;
    squad.draft = fields.optional("draft", |draft| programs.numbered(draft))?;
    Ok(squad)
}

fn write_squad(squad: &MapSquad, programs: &mut Programs) -> Object {
    Object::default()
        .with("name", squad.name.as_str())
        .followed_by(write_post(squad.post))
        .with("stage", squad.turn_state.word())
        .followed_by(programs.write_army(&squad.army, "defense"))
        .maybe("draft", squad.draft.as_ref().map(|draft| programs.number(draft)))
}

fn read_attack(node: &Node, field: &Battlefield, programs: &Programs) -> Result<Attack> {
    let fields = node.fields(&["turn", "from", "auto_resolved", "seed", "attacker", "defender"])?;
    let party = |role: &str| {
        let party = fields.needed(role)?.fields(&["squad", "program", "command", "formation", "start", "after"])?;
        let name = party.needed("squad")?;
        let after = party.needed("after")?;
        let typed = name.text()?;
        let names = field.squads.iter().map(|squad| squad.name.as_str());
        let squad = names.clone().position(|own| own == typed).ok_or_else(|| name.unknown("squad", &typed, names))?;
        let army = programs.read_army(&party, "command")?;
        let health = after.list(|left| left.integer_in(0..=9999))?;
        if health.len() != army.start.health.len() || army.start.health.iter().any(|(_, at)| !(0..=9999).contains(at)) {
            return Err(after.error("\"start\" and \"after\" must give each unit a health from 0 to 9999"));
        }
        if health.len() > MAX_UNITS {
            return Err(after.error(format!("a squad has {MAX_UNITS} units at most, not {}", health.len())));
        }
        Ok((squad, army, health))
    };
    let (attacker, attacking_army, attacker_health) = party(ROLES[Side::Blue])?;
    let (defender, defending_army, defender_health) = party(ROLES[Side::Red])?;
    Ok(Attack {
        turn: fields.needed("turn")?.integer_in(1..=field.turn)?,
        squads: [attacker, defender],
        battle: Battle {
            from: fields.or_default("from", Node::keyword)?,
            rounds: field.edition.rounds(),
            seed: fields.needed("seed")?.integer_in(0..=u64::MAX)?,
            ..Battle::new([attacking_army, defending_army], Arc::clone(&field.rulebook).into())
        },
        auto_resolved: fields.or_default("auto_resolved", Node::boolean)?,
        health: [attacker_health, defender_health],
    })
}

fn write_attack(attack: &Attack, field: &Battlefield, programs: &mut Programs) -> Object {
    let party = |role: Side| {
        let party = Object::default().with("squad", field.squads[attack.squads[role]].name.as_str());
        let army = programs.write_army(&attack.battle.armies[role], "command");
        (ROLES[role], party.followed_by(army).with("after", attack.health[role].clone()))
    };
    Object::default()
        .with("turn", attack.turn)
        .with("from", attack.battle.from.word())
        .unless_blank("auto_resolved", attack.auto_resolved)
        .with("seed", attack.battle.seed)
        .followed_by(Side::BOTH.into_iter().map(party).collect())
}
