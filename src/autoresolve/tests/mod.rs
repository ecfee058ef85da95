//! The rules, checked on the real engine.

mod damage;
mod endings;
mod figures;
mod format;
mod properties;
mod slices;
mod squads;

use serde_json::{Value, json};

use super::*;
use crate::formats::{self, Links};
use crate::problem::Result;

/// A roster from the fields of its file.
fn read(fields: Value) -> Result<Roster> {
    let mut file = json!({"format": "compgrid-roster", "version": 1, "allies": [], "enemies": []});
    file.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    formats::from_text(&format!("{file:#}"), Links::Sealed)
}

fn muster(allies: Value, enemies: Value) -> Muster {
    muster_of(json!({"allies": allies, "enemies": enemies}))
}

fn muster_of(fields: Value) -> Muster {
    Muster::new(&read(fields).unwrap()).unwrap()
}

/// Gives the fighters these attacks and defences, whatever their skills.
fn rated(mut muster: Muster, values: &[(i32, i32)]) -> Muster {
    for (fighter, &(attack, defence)) in muster.fighters.iter_mut().zip(values) {
        std::sync::Arc::make_mut(&mut fighter.line).rating = Rating { attack, defence, steps: Vec::new() };
    }
    muster
}

static NO_ORDERS: Orders = Orders { retreats: Vec::new(), surrender: false };

fn fight(muster: &Muster, seed: u64) -> Firefight<'_> {
    Firefight::new(muster, seed, &NO_ORDERS)
}

/// A fight in which only the first fighters, with these timers, come up soon.
fn timed<'a>(muster: &'a Muster, seed: u64, timers: &[i32]) -> Firefight<'a> {
    let mut fight = fight(muster, seed);
    for (who, status) in fight.state.statuses.iter_mut().enumerate() {
        status.timer = timers.get(who).copied().unwrap_or(1_000_000);
    }
    fight
}

fn slice(fight: &mut Firefight) -> Vec<SliceEvent> {
    let mut events = Vec::new();
    fight.play_slice(&mut |event| events.push(event));
    events
}

fn attacks(events: &[SliceEvent]) -> Vec<Exchange> {
    events
        .iter()
        .filter_map(|event| if let SliceEvent::Attacked(attack) = event { Some(*attack) } else { None })
        .collect()
}

/// Makes `who` attack now, whatever its timer says.
fn attack(fight: &mut Firefight, who: usize) -> Exchange {
    let mut events = Vec::new();
    fight.attack(who, &mut |event| events.push(event));
    attacks(&events)[0]
}

/// Allows four standard errors, and nothing where the chance is 0 or 1.
#[track_caller]
fn assert_share(hits: usize, tries: usize, chance: f64) {
    let share = hits as f64 / tries as f64;
    let tolerance = 4.0 * (chance * (1.0 - chance) / tries as f64).sqrt();
    assert!((share - chance).abs() <= tolerance, "{share} is not within {tolerance} of {chance}");
}
