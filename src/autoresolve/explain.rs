//! Events and endings in plain words, with the real values.

use super::contest::HELPLESS_PERCENT;
use super::fight::MAX_SLICES;
use super::gear::CarriedWeapon;
use super::wound::{BodyPart, BulletHarm, Harm};
use super::{Account, Ammo, Debriefing, Exchange, Lesson, Muster, Resolution, RosterOdds, SliceEvent, WeaponType};
use crate::words::{Keyword, capitalised, clipped, counted, grouped, listed, spaced};

/// A row of a sum: what happened, and the value after it.
pub type SumRow = (String, String);

/// One short sentence.
pub fn headline(event: &SliceEvent, muster: &Muster) -> String {
    let name = |who: usize| &muster.fighters[who].name;
    match *event {
        SliceEvent::Attacked(attack) => {
            let verb =
                match weapon_used(&attack, muster).map(|carried| (carried.weapon.sort, carried.weapon.name.as_str())) {
                    Some((WeaponType::Gun, "spit")) => "spits at",
                    Some((WeaponType::Gun, _)) => "fires at",
                    Some((WeaponType::Blade, _)) => "slashes at",
                    _ => "swings at",
                };
            let reload = if attack.reloaded { "reloads and " } else { "" };
            let outcome = match attack.harm {
                Some(Harm::Bullet(bullet)) => format!("{} to the {}", bullet.damage, bullet.part),
                Some(melee) => format!("{} damage", melee.damage()),
                None => "a miss".to_owned(),
            };
            format!("{} {reload}{verb} {}: {outcome}", name(attack.attacker), name(attack.target))
        }
        SliceEvent::Dawdled { who } => format!("{} wastes its turn", name(who)),
        SliceEvent::Landed { shooter, target, carried, taken, life } => {
            let bulk = if taken < carried { format!(" of the {carried}") } else { String::new() };
            format!("{} takes {taken}{bulk} from {}: {life} life left", name(target), name(shooter))
        }
        SliceEvent::Collapsed { who } => format!("{} falls unconscious", name(who)),
        SliceEvent::Killed { who, killer, assists } => {
            let helpers = listed(assists.into_iter().flatten().map(name), "and");
            let help = if helpers.is_empty() { helpers } else { format!(", helped by {helpers}") };
            format!("{} kills {}{help}", name(killer), name(who))
        }
        SliceEvent::BeganToRetreat { who } => format!("{} stops fighting and falls back", name(who)),
        SliceEvent::Retreated { who } => format!("{} gets away", name(who)),
        SliceEvent::SurrenderOffered { accepted: true } => "The enemy offers to take the mercs prisoner".to_owned(),
        SliceEvent::SurrenderOffered { accepted: false } => "The mercs refuse to surrender".to_owned(),
    }
}

fn weapon_used<'a>(attack: &Exchange, muster: &'a Muster) -> Option<&'a CarriedWeapon> {
    attack.weapon.map(|weapon| &muster.fighters[attack.attacker].line.kit.weapons[weapon])
}

/// Why it hit or missed.
pub fn verdict(attack: &Exchange) -> String {
    let contest = attack.contest;
    let effort = contest.situation.hinder(contest.attack_roll);
    let defence = contest.defence_roll;
    let rolls = format!("An attack roll of {effort} against a defence roll of {defence}");
    match (contest.attacker_rolled_better(), contest.situation.helpless, attack.harm) {
        (true, ..) => format!("{rolls} hits."),
        (false, true, Some(_)) => {
            format!("{rolls} falls short, but someone so weak is still hit {HELPLESS_PERCENT}% of the time.")
        }
        (false, true, None) => {
            format!("{rolls} falls short, and so does the {HELPLESS_PERCENT}% chance against someone so weak.")
        }
        (false, false, _) => format!("{rolls} falls short."),
    }
}

/// How the target was chosen and how the rolls came about.
pub fn contest_rows(attack: &Exchange, muster: &Muster) -> Vec<SumRow> {
    let contest = attack.contest;
    let luck = muster.luck;
    let rating = |who: usize| &muster.fighters[who].line.rating;
    let skill = rating(attack.attacker).attack;
    let defence = rating(attack.target).defence;
    let roll = |what: &str, value: i32, roll: i32| {
        let (low, high) = luck.rolls(value).into_inner();
        (format!("{what} {value} rolls {low}–{high}"), roll.to_string())
    };
    let mut rows = Vec::new();
    if attack.defence_in_sight > 0 {
        let share = format!("{:.1}%", 100.0 * f64::from(defence) / f64::from(attack.defence_in_sight));
        rows.push((format!("Picked as target, {defence} in {}", attack.defence_in_sight), share));
    }
    let chance = luck.hit_chance(skill, defence, contest.situation).share();
    rows.push(("Chance to hit".to_owned(), format!("{:.1}%", 100.0 * chance)));
    rows.push(roll("Attack", skill, contest.attack_roll));
    let mut effort = contest.attack_roll;
    for (cause, tenths) in ["Target is retreating", "Facing a loaded gun"].into_iter().zip(contest.situation.tenths()) {
        if tenths < 10 {
            effort = effort * tenths / 10;
            rows.push((format!("{cause}, {}%", tenths * 10), effort.to_string()));
        }
    }
    rows.push(roll("Defence", defence, contest.defence_roll));
    rows
}

/// How the damage came about; nothing for a miss.
pub fn damage_rows(attack: &Exchange, muster: &Muster) -> Vec<SumRow> {
    let (Some(harm), Some(hit_by)) = (attack.harm, attack.contest.hit_by) else { return Vec::new() };
    let carried = weapon_used(attack, muster);
    let weapon = carried.map_or_else(|| "Fists".to_owned(), |carried| capitalised(&spaced(&carried.weapon.name)));
    let aim_row = |variation: i32| format!("Aim {:+}%, chance {variation:+}%", hit_by / 2).replace('-', "−");
    let rows = match (harm, carried) {
        (Harm::Bullet(bullet), Some(gun)) => {
            let blast = if matches!(gun.ammo, Ammo::HighExplosive | Ammo::Heat) { ", HE +33%" } else { "" };
            let mut rows = vec![(weapon, gun.weapon.impact), (aim_row(bullet.variation) + blast, bullet.impact)];
            rows.extend(wound_rows(&bullet, gun.ammo, attack.target, muster));
            rows
        }
        (Harm::Melee { base, variation, damage }, _) => {
            vec![(format!("{weapon}, strength and level"), base), (aim_row(variation), damage)]
        }
        (Harm::Bullet(_), None) => Vec::new(),
    };
    let piled =
        attack.piled_on.map(|third| (format!("Joins the bullet of {}", muster.fighters[third].name), harm.damage()));
    rows.into_iter().chain(piled).map(|(what, value)| (what, value.to_string())).collect()
}

fn wound_rows(bullet: &BulletHarm, ammo: Ammo, target: usize, muster: &Muster) -> Vec<(String, i32)> {
    let mut rows = Vec::new();
    let mut left = bullet.impact;
    for layer in bullet.layers.into_iter().flatten() {
        let Some((piece, _)) = &muster.fighters[target].line.kit.armour[layer.slot as usize] else { continue };
        let wear = match layer.condition {
            0 => " and breaks".to_owned(),
            100 => String::new(),
            condition => format!(", now at {condition}%"),
        };
        left = (left - layer.protection).max(0);
        rows.push((format!("{} stops {}{wear}", capitalised(&spaced(&piece.name)), layer.protection), left));
    }
    if ammo == Ammo::HollowPoint {
        rows.push(("Hollow point +70%".to_owned(), bullet.through));
    } else if bullet.through > left {
        rows.push(("A tenth always gets through".to_owned(), bullet.through));
    }
    let part = match bullet.part {
        BodyPart::Head => "Head +50%",
        BodyPart::Legs => "Legs −75%",
        BodyPart::Torso => "Torso",
    };
    rows.push((part.to_owned(), bullet.part.scale(bullet.through)));
    if bullet.lethal {
        rows.push(("A wound this grave takes all its life".to_owned(), bullet.damage));
    }
    rows
}

/// What an ending is called.
pub fn title(ending: Resolution, muster: &Muster) -> String {
    match ending {
        Resolution::Victory if muster.is_of_squads() => "Blue wins".to_owned(),
        Resolution::Defeat if muster.is_of_squads() => "Red wins".to_owned(),
        Resolution::Stalemate if muster.is_of_squads() => "Draw".to_owned(),
        _ => capitalised(ending.word()),
    }
}

/// The ending together with what became of the escorts: a victory without them is not what the player fought for.
pub fn verdict_title(report: &Debriefing, muster: &Muster) -> String {
    let title = title(report.ending, muster);
    let escorts: Vec<usize> = muster.escorts().collect();
    let dead = report.dead_escorts(muster);
    let fate = match (escorts.as_slice(), dead) {
        ([], _) => return title,
        (&[only], 0) => format!("{} lives", clipped(&muster.fighters[only].name, 40)),
        (&[only], _) => format!("{} is dead", clipped(&muster.fighters[only].name, 40)),
        (all, 0) => format!("all {} escorts live", all.len()),
        (all, 1) => format!("1 of {} escorts is dead", all.len()),
        (all, _) => format!("{dead} of {} escorts are dead", all.len()),
    };
    let is_mixed = (report.ending == Resolution::Victory) == (dead > 0);
    format!("{title}, {} {fate}", if is_mixed { "but" } else { "and" })
}

/// How the escorts fare over a batch; `None` where nobody is escorted.
pub fn escort_odds(odds: &RosterOdds, muster: &Muster) -> Option<String> {
    let mut escorts = muster.escorts();
    let first = &muster.fighters[escorts.next()?];
    let who = if escorts.next().is_none() { clipped(&first.name, 40) } else { "Every escort".to_owned() };
    let percent = 100.0 * odds.escorts_live.battles as f64 / odds.battles.max(1) as f64;
    let victories = odds.ended(Resolution::Victory).battles;
    let of_victories = match victories {
        0 => String::new(),
        _ => format!(", and in {} of the {} won", grouped(odds.escorted_victories.battles), grouped(victories)),
    };
    Some(format!("{who} lives in {percent:.1}% of battles{of_victories}."))
}

/// Why the battle is over.
pub fn cause(report: &Debriefing, muster: &Muster) -> String {
    let cause = match report.ending {
        Resolution::Victory if muster.is_of_squads() => "Red's captain is dead",
        Resolution::Defeat if muster.is_of_squads() => "Blue's captain is dead",
        Resolution::Victory => "Every enemy is dead",
        Resolution::Defeat => "No merc or militia is left alive",
        Resolution::Retreat => "The last of the squad has left the field",
        Resolution::Surrender => "The mercs lay down their arms",
        Resolution::Captured => "The mercs lie unconscious and are taken prisoner",
        Resolution::Stalemate if report.slices >= MAX_SLICES => "Neither side has won",
        Resolution::Stalemate => "Nobody is able to fight on",
    };
    format!("{cause} after {}.", counted(report.slices, "slice"))
}

/// What a fighter takes away from the battle, such as `+1 agility` and `marksmanship 12/25`.
pub fn rewards(account: &Account) -> Vec<String> {
    let mut rewards = Vec::new();
    if account.morale > 0 {
        rewards.push(format!("+{} morale", account.morale));
    }
    if account.promotion > 0 {
        rewards.push(counted(account.promotion, "promotion point"));
    }
    for (&lesson, gain) in Lesson::ALL.iter().zip(account.gains.iter().flatten()) {
        let [progress, price] = gain.progress;
        match gain.points {
            0 if progress == 0 => {}
            0 => rewards.push(format!("{lesson} {progress}/{price}")),
            levels if lesson == Lesson::Experience => rewards.push(format!("+{}", counted(levels, "level"))),
            points => rewards.push(format!("+{points} {lesson}")),
        }
    }
    rewards
}
