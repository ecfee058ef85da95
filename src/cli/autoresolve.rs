//! `compgrid autoresolve`

use std::path::PathBuf;

use serde_json::{Map, Value, json};

use super::options::{RulebookOption, Threads, battle_count, file, keyword, load_army, load_document};
use super::output::{Output, TableCell, with_progress};
use crate::autoresolve::{
    Debriefing, Firefight, Lesson, Luck, Muster, Orders, Resolution, RetreatOrder, RosterOdds, SliceEvent, Squads,
    explain, list_name,
};
use crate::battle::{Battle, Side};
use crate::formats::roster::samples;
use crate::formats::{self, Document, builtin};
use crate::library::files::shown;
use crate::problem::{Error, Result};
use crate::words::{Keyword, counted, listed, spaced};

#[derive(clap::Args)]
pub struct AutoresolveArgs {
    /// A roster; or a grid battle; or Blue's program, if RED follows
    #[arg(value_name = "ROSTER", value_parser = file())]
    file: PathBuf,
    /// Red's program, whose squad fights Blue's
    #[arg(value_name = "RED", value_parser = file())]
    red: Option<PathBuf>,
    /// The seed for the dice, or the first seed of a batch [default: the file's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The highest that a roll can reach; 1000 lets skill count for more [default: the roster's, or 2000]
    #[arg(long, value_parser = keyword::<Luck>())]
    luck: Option<Luck>,
    /// Play this many battles and count how they end; battle i has the seed SEED + i
    #[arg(long, value_name = "N", value_parser = battle_count())]
    battles: Option<u64>,
    /// Order a roster's mercs to retreat as this time slice begins
    #[arg(long, value_name = "SLICE", conflicts_with = "red", value_parser = clap::value_parser!(u32).range(1..))]
    retreat: Option<u32>,
    /// Accept an offer of surrender, which is otherwise refused
    #[arg(long, conflicts_with = "red")]
    surrender: bool,
    /// Print every attack, and why it hit or missed
    #[arg(long, conflicts_with_all = ["battles", "json"])]
    log: bool,
    #[command(flatten)]
    rulebook: RulebookOption,
    #[command(flatten)]
    threads: Threads,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct RosterSetup {
    muster: Muster,
    seed: u64,
    squads: Option<Squads>,
}

pub fn run(args: &AutoresolveArgs, output: &mut Output) -> Result<()> {
    let RosterSetup { muster, seed, squads } = args.load()?;
    let muster = muster.with_luck(args.luck.unwrap_or(muster.luck));
    let seed = args.seed.unwrap_or(seed);
    let retreats = args.retreat.map(|slice| RetreatOrder { slice, who: None }).into_iter().collect();
    let orders = Orders { retreats, surrender: args.surrender };
    if let Some(battles) = args.battles {
        let odds = with_progress(|progress| {
            progress.expect(battles);
            RosterOdds::count(&muster, &orders, args.threads.batch(seed, battles), progress)
        })?;
        if args.json {
            return output.json(&odds_json(&odds, &muster));
        }
        print_odds(&odds, &muster, seed, output);
        return Ok(());
    }
    if args.log {
        print_log(Firefight::new(&muster, seed, &orders), output);
    }
    let report = muster.play(seed, &orders);
    match (&squads, args.json) {
        (Some(squads), true) => output.json(&squads_json(&report, squads))?,
        (None, true) => output.json(&report_json(&report, &muster))?,
        (squads, false) => print_report(&report, &muster, squads.as_ref(), output),
    }
    Ok(())
}

impl AutoresolveArgs {
    fn load(&self) -> Result<RosterSetup> {
        let rulebook = self.rulebook.load()?;
        if let Some(red) = &self.red {
            return of_battle(&formats::battle_between([load_army(&self.file)?, load_army(red)?], rulebook)?);
        }
        let setup = match self.document()? {
            Document::Roster(_) if rulebook.is_some() => Err(Error::new("a roster has no use for --rulebook")),
            Document::Roster(roster) => {
                Muster::new(&roster).map(|muster| RosterSetup { muster, seed: roster.seed, squads: None })
            }
            Document::Battle(_) if self.retreat.is_some() || self.surrender => {
                Err(Error::new("grid squads neither retreat nor surrender"))
            }
            Document::Battle(mut battle) => {
                if let Some(rulebook) = rulebook {
                    formats::use_rulebook(&mut battle, rulebook);
                }
                of_battle(&battle)
            }
            Document::Program(_) => {
                Err(Error::new("this is a program, where a roster belongs; name a second program for it to fight"))
            }
            other => Err(other.mistaken_for("roster")),
        };
        setup.map_err(|error| error.within(&shown(&self.file)))
    }

    /// As [`load_document`], where `sample:NAME` is a built-in roster.
    fn document(&self) -> Result<Document> {
        let Some(stem) = self.file.to_str().and_then(|typed| typed.strip_prefix("sample:")) else {
            return load_document(&self.file);
        };
        if self.file.exists() || builtin::sample(stem).is_some() {
            return load_document(&self.file);
        }
        let (_, roster) = samples().iter().find(|(own, _)| own == stem).ok_or_else(|| {
            let known = listed(samples().iter().map(|(stem, _)| stem), "and");
            Error::new(format!("there is no {}; the sample rosters are {known}", shown(&self.file)))
        })?;
        Ok(roster.clone().into())
    }
}

fn of_battle(battle: &Battle) -> Result<RosterSetup> {
    Squads::new(battle).map(|squads| RosterSetup {
        muster: squads.muster.clone(),
        seed: battle.seed,
        squads: Some(squads),
    })
}

fn side_name(side: Side, muster: &Muster) -> &'static str {
    if muster.is_of_squads() { side.word() } else { list_name(side) }
}

fn by_side(muster: &Muster, value: impl Fn(Side) -> Value) -> Map<String, Value> {
    Side::BOTH.into_iter().map(|side| (side_name(side, muster).to_owned(), value(side))).collect()
}

fn ending_name(ending: Resolution, muster: &Muster) -> &'static str {
    if muster.is_of_squads() { ending.winner().word() } else { ending.word() }
}

fn print_log(mut fight: Firefight, output: &mut Output) {
    let muster = fight.muster;
    while fight.state.ending.is_none() {
        let slice = fight.state.slice + 1;
        fight.play_slice(&mut |event| {
            let why = if let SliceEvent::Attacked(attack) = &event { explain::verdict(attack) } else { String::new() };
            output.line(format!("{slice:>4}  {}. {why}", explain::headline(&event, muster)));
        });
    }
    output.line("");
}

fn print_report(report: &Debriefing, muster: &Muster, squads: Option<&Squads>, output: &mut Output) {
    let health = squads.map(|squads| squads.result(report).health.concat());
    let row = |who: usize| {
        let fighter = &muster.fighters[who];
        let account = &report.accounts[who];
        let line = &fighter.line;
        let record = account.record;
        let group = if health.is_some() { fighter.side.to_string() } else { spaced(line.soldier.class.word()) };
        let left = health.as_ref().map_or(account.life, |health| health[who]);
        let numbers =
            [line.rating.attack, line.rating.defence, left, record.attacks, record.hits, record.kills, record.assists];
        let mut row = vec![TableCell::text(&fighter.name), TableCell::text(group), TableCell::text(account.fate)];
        row.extend(numbers.map(TableCell::number));
        row.push(TableCell::text(explain::rewards(account).join(", ")));
        row
    };
    let [group, left, gains] = if health.is_some() { ["side", "health", ""] } else { ["class", "life", "gains"] };
    let headings = ["name", group, "fate", "attack", "defence", left, "attacks", "hits", "kills", "assists", gains];
    output.table(&headings, &Vec::from_iter((0..muster.fighters.len()).map(row)));
    output.line("");
    output.line(format!("{}. {}", explain::verdict_title(report, muster), explain::cause(report, muster)));
}

fn report_json(report: &Debriefing, muster: &Muster) -> Value {
    let entry = |who: usize| {
        let fighter = &muster.fighters[who];
        let account = &report.accounts[who];
        let gains = Lesson::ALL.iter().zip(account.gains.iter().flatten()).map(|(lesson, gain)| {
            (lesson.to_string(), json!({"chances": gain.chances, "points": gain.points, "progress": gain.progress[0]}))
        });
        json!({
            "name": fighter.name,
            "class": fighter.line.soldier.class.word(),
            "attack": fighter.line.rating.attack,
            "defense": fighter.line.rating.defence,
            "delay": fighter.delay,
            "fate": account.fate.word(),
            "life": account.life,
            "attacks": account.record.attacks,
            "hits": account.record.hits,
            "kills": account.record.kills,
            "assists": account.record.assists,
            "morale": account.morale,
            "promotion": account.promotion,
            "gains": Map::from_iter(gains),
        })
    };
    let sides = by_side(muster, |side| muster.side(side).map(entry).collect());
    let mut json = headed(("outcome", report.ending.word()), report, sides);
    let escorts = muster.escorts().count();
    if escorts > 0 {
        let dead = report.dead_escorts(muster);
        json["escorts"] = json!({"alive": escorts - dead, "dead": dead});
    }
    json
}

fn squads_json(report: &Debriefing, squads: &Squads) -> Value {
    let muster = &squads.muster;
    let result = squads.result(report);
    let sides = by_side(muster, |side| {
        let names = muster.side(side).map(|who| muster.fighters[who].name.clone());
        json!({"health": Map::from_iter(names.zip(result.health[side].iter().map(|&health| health.into())))})
    });
    headed(("winner", result.winner.word()), report, sides)
}

fn headed((key, word): (&str, &str), report: &Debriefing, sides: Map<String, Value>) -> Value {
    [(key.to_owned(), word.into()), ("slices".to_owned(), report.slices.into())].into_iter().chain(sides).collect()
}

fn odds_json(odds: &RosterOdds, muster: &Muster) -> Value {
    let counts = muster.endings().iter().map(|&ending| (ending_name(ending, muster), odds.ended(ending).battles));
    let mut json = json!({
        "battles": odds.battles,
        if muster.is_of_squads() { "wins" } else { "outcomes" }: Value::from_iter(counts),
        "mean_slices": odds.slices.mean(),
        "mean_dead": by_side(muster, |side| odds.losses[side].mean().into()),
        "attacks": by_side(muster, |side| odds.accuracy(side).tries.into()),
        "hits": by_side(muster, |side| odds.accuracy(side).hits.into()),
    });
    if muster.escorts().next().is_some() {
        json["escorts"] =
            json!({"all_alive": odds.escorts_live.battles, "all_alive_in_victory": odds.escorted_victories.battles});
    }
    json
}

fn print_odds(odds: &RosterOdds, muster: &Muster, seed: u64, output: &mut Output) {
    let row = |&ending: &Resolution| {
        let rate = odds.rate(ending);
        let [low, high] = rate.interval();
        let percents = [rate.share(), low, high].map(|share| TableCell::number(format!("{:.2}", 100.0 * share)));
        [TableCell::text(ending_name(ending, muster)), TableCell::number(rate.hits)]
            .into_iter()
            .chain(percents)
            .collect()
    };
    let first = if muster.is_of_squads() { "winner" } else { "outcome" };
    output.table(&[first, "battles", "percent", "low", "high"], &Vec::from_iter(muster.endings().iter().map(row)));
    output.line("");
    if let Some(escorts) = explain::escort_odds(odds, muster) {
        output.line(escorts);
    }
    for side in Side::BOTH {
        let dead = odds.losses[side].mean();
        let hits = 100.0 * odds.accuracy(side).share();
        output.line(format!("{}: {dead:.1} dead on average, {hits:.1}% of attacks hit", side_name(side, muster)));
    }
    output.line(format!(
        "{} from seed {seed} with luck {}, {:.1} slices on average. Low and high bound the 95% interval.",
        counted(odds.battles, "battle"),
        muster.luck,
        odds.slices.mean()
    ));
}
