//! What holds for any roster.

use super::*;
use crate::autoresolve::ending::Census;
use crate::battle::Side;
use crate::formats::{Document, share_code};
use crate::jobs::Progress;
use crate::odds::Batch;
use crate::testing::{Generator, for_seeds};
use crate::words::Keyword;

/// Sets each number to anything allowed, and often to an extreme.
fn scramble<'a>(numbers: impl IntoIterator<Item = NumberField<'a>>, generator: &mut Generator) {
    for (_, value, allowed) in numbers {
        let any = draw(&mut generator.dice, allowed.clone());
        *value = generator.pick(&[*allowed.start(), any, any, *allowed.end()]);
    }
}

fn soldier(roster: &Roster, class: Class, generator: &mut Generator) -> Soldier {
    let mut soldier = Soldier::new(class.word(), class);
    scramble(soldier.numbers(), generator);
    soldier.count = 1 + soldier.count % 3;
    soldier.life = soldier.life.min(soldier.max_life);
    soldier.reinforcement = class.can_reinforce() && generator.dice.percent(20);
    if class.body().is_none() {
        for _ in 0..generator.dice.index(3) {
            let name = generator.pick(&roster.weapons).name;
            let ammo = generator.pick(Ammo::ALL);
            let loaded = generator.pick(&[None, Some(0), Some(1)]);
            let spare = generator.pick(&[None, Some(2)]);
            soldier.weapons.push(Carried { name, ammo, loaded, spare });
        }
        let condition = draw(&mut generator.dice, Worn::CONDITION);
        soldier.armour.push(Worn { name: generator.pick(&roster.armour).name, condition });
    }
    soldier
}

fn roster(generator: &mut Generator) -> Roster {
    let mut roster =
        Roster { luck: generator.pick(Luck::ALL), seed: generator.dice.seed(), day: 9, ..Roster::default() };
    scramble(roster.weapons[0].numbers(), generator);
    scramble(roster.armour[3].numbers(), generator);
    let extras: Vec<Class> = (0..generator.dice.index(5)).map(|_| generator.pick(Class::ALL)).collect();
    for class in [Class::Merc, Class::Troop].into_iter().chain(extras) {
        let soldier = soldier(&roster, class, generator);
        roster.sides[class.side()].push(soldier);
    }
    roster
}

#[test]
fn a_roster_survives_its_file_and_its_share_code() {
    for_seeds(60, |generator| {
        let roster = roster(generator);
        assert_eq!(formats::from_text(&formats::to_text(&roster, Links::Sealed), Links::Sealed), Ok(roster.clone()));
        let document = Document::from(roster);
        assert_eq!(Document::parse(&share_code(&document).unwrap(), Links::Sealed), Ok(document));
    });
}

#[test]
fn every_battle_ends_and_keeps_its_books() {
    for_seeds(300, |generator| {
        let roster = roster(generator);
        let muster = Muster::new(&roster).unwrap();
        let order = RetreatOrder { slice: generator.pick(&[1, 5, 20, 0]), who: generator.pick(&[None, Some(0)]) };
        let orders = Orders { retreats: vec![order], surrender: generator.dice.percent(50) };
        let mut fight = Firefight::new(&muster, roster.seed, &orders);
        while fight.state.ending.is_none() {
            let before = fight.state.statuses.clone();
            for attack in attacks(&slice(&mut fight)) {
                let [attacker, target] = [attack.attacker, attack.target].map(|who| &muster.fighters[who]);
                assert!(attacker.side != target.side && attacker.role != Role::Escort);
                assert!(before[attack.attacker].is_awake(attacker.role) && before[attack.target].is_on_the_field());
                let last = explain::damage_rows(&attack, &muster).pop().map(|(_, value)| value);
                assert_eq!(last, attack.harm.map(|harm| harm.damage().to_string()));
            }
            let (mut census, mut defence) = (Census::default(), [0; 2]);
            for ((fighter, now), before) in muster.fighters.iter().zip(&fight.state.statuses).zip(before) {
                assert!((0..=before.life).contains(&now.life) && now.rounds.as_flattened().iter().all(|&it| it >= 0));
                census.count(fighter, now, 1);
                census.under_fire += i32::from(!now.incoming().is_empty());
                defence[fighter.side] += if now.is_on_the_field() { fighter.line.rating.defence } else { 0 };
            }
            assert_eq!((census, defence), (fight.state.census, fight.state.targets.each_ref().map(|it| it.total())));
        }
        let statuses = &fight.state.statuses;
        let kills: i32 = statuses.iter().map(|status| status.record.kills).sum();
        assert_eq!(kills as usize, statuses.iter().filter(|status| status.life == 0).count());
        let watched = Debriefing::of(&muster, &fight.state, fight.state.ending.unwrap());
        assert_eq!(muster.play(roster.seed, &orders), watched);
    });
}

#[test]
fn a_batch_is_its_battles_whatever_the_threads() {
    let muster = muster(json!([{"class": "merc", "count": 2}]), json!([{"class": "troop", "count": 3}]));
    let count = |threads| {
        RosterOdds::count(&muster, &NO_ORDERS, Batch { first_seed: 7, battles: 200, threads }, &Progress::default())
    };
    let odds = count(1).unwrap();
    assert_eq!(count(3).unwrap(), odds);
    let reports = Vec::from_iter((7..207).map(|seed| muster.play(seed, &NO_ORDERS)));
    let victories = reports.iter().filter(|report| report.ending == Resolution::Victory).count();
    let dead = reports.iter().flat_map(|report| &report.accounts[..2]).filter(|it| it.fate == Fate::Dead).count();
    assert_eq!(
        (odds.ended(Resolution::Victory).battles, odds.losses[Side::Blue].mean()),
        (victories as u64, dead as f64 / 200.0)
    );
}

#[test]
fn any_slice_of_a_recording_is_as_it_was_played() {
    let muster = std::sync::Arc::new(muster(
        json!([{"class": "merc", "count": 2, "life": 200, "strength": 0}]),
        json!([{"class": "admin", "count": 2, "life": 200, "strength": 0}]),
    ));
    let recording =
        FirefightRecording::new(muster.clone(), 3, Orders::default(), &crate::jobs::Progress::default()).unwrap();
    assert!(recording.last() > 130, "it must pass two checkpoints");
    let mut fight = fight(&muster, 3);
    assert_eq!((recording.moment(0).after, recording.moment(0).events), (fight.state.clone(), vec![]));
    for number in 1..=recording.last() {
        let moment = recording.moment(number);
        let before = fight.state.clone();
        assert_eq!((moment.before, moment.events, moment.after), (before, slice(&mut fight), fight.state.clone()));
    }
    assert_eq!(recording.report, muster.play(3, &NO_ORDERS));
}

#[test]
fn renaming_and_removing_gear_reaches_its_owners() {
    let mut roster = Roster::starter();
    roster.add_weapon();
    let own = roster.weapons.len() - 1;
    roster.sides[Side::Red][0].weapons.push(Carried::new("New Weapon"));
    let carried = |roster: &Roster| Vec::from_iter(roster.sides[Side::Red][0].weapons.iter().map(|it| it.name.clone()));
    for (typed, name) in [("Pistol", "Pistol 2"), (" ", "Pistol 2"), ("axe", "axe")] {
        roster.replace_weapon(own, Some(typed));
        assert_eq!((carried(&roster), roster.problems()), (vec!["rifle".into(), name.into()], vec![]));
    }
    roster.replace_weapon(own, None);
    assert_eq!(roster, Roster::starter());
}

#[test]
fn dressing_leaves_one_piece_in_each_slot() {
    let mut worn = Vec::from(["flak_jacket", "kevlar_vest", "steel_helmet", "cloak"].map(Worn::new));
    Roster::default().dress(&mut worn, ArmourSlot::Head, Some(Worn::new("kevlar_helmet")));
    assert_eq!(worn, ["flak_jacket", "kevlar_helmet"].map(Worn::new));
}
