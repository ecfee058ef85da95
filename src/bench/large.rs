//! The largest inputs: the memory that they take, and how loading grows with them.

use serde_json::{Value, json};

use super::grid::reference_battle;
use super::{median, milliseconds, row};
use crate::battle::{Army, Battle, Matchup};
use crate::debugger::Recording;
use crate::formats::{self, Document, Links, builtin};
use crate::jobs::Progress;
use crate::odds::{Batch, Outcomes};
use crate::problem::{Error, Result};
use crate::program::Program;

/// Two ways to fill a command with 1,000 tiles.
#[derive(Clone, Copy)]
pub enum ProgramShape {
    Orders,
    Branches,
}

impl ProgramShape {
    pub const BOTH: [Self; 2] = [Self::Orders, Self::Branches];

    pub fn noun(self) -> &'static str {
        ["group orders", "tiles with branches"][self as usize]
    }

    fn tiles(self, count: usize) -> Vec<Value> {
        let order = json!({"act": {"who": {"all": "archer"}}});
        let test =
            json!({"and": [{"alive": {"unit": "Ada"}}, {"not": {"or": ["flanking", {"sees": {"unit": "Ada"}}]}}]});
        let branch =
            json!({"if": {"test": test, "then": [order, {"add": {"variable": "x", "value": 1}}], "else": ["pass"]}});
        match self {
            Self::Orders => vec![order; count],
            Self::Branches => vec![branch; count / 4],
        }
    }
}

/// Everyone stands in lanes a and b, which face the enemy's empty e and d.
fn program_text(shape: ProgramShape, routines: usize, tiles: usize) -> String {
    let squares = ["a5", "a1", "a2", "a3", "a4", "b1", "b2", "b3", "b4", "b5"];
    let name = |index: usize| if index == 0 { "Ada".to_owned() } else { format!("Archer {index}") };
    let unit = |index: usize| json!({"name": name(index), "kind": if index == 0 { "captain" } else { "archer" }});
    let routine =
        |index: usize| json!({"name": format!("Command {index}"), "command": true, "tiles": shape.tiles(tiles)});
    let file = json!({
        "format": "compgrid-program", "version": 1, "name": "Large", "variables": {"x": 0},
        "units": (0..squares.len()).map(unit).collect::<Value>(),
        "formations": {"A": (0..).map(name).zip(squares).collect::<Value>()},
        "routines": (0..routines).map(routine).collect::<Value>(),
    });
    file.to_string()
}

/// Two 1,000-tile commands that never hit each other, for 100 rounds.
pub fn endless_battle(shape: ProgramShape) -> Result<Battle> {
    let army = || formats::from_text::<Program>(&program_text(shape, 1, 1000), Links::Sealed).map(Army::new);
    let battle = Battle { rounds: 100, ..Battle::new([army()?, army()?], builtin::classic().clone().into()) };
    Error::unless_clean(battle.problems()).map(|()| battle)
}

/// The most memory that the process held during `work`. Only Linux tells.
fn peak_memory(work: impl FnOnce() -> Result<()>) -> Result<String> {
    let was_reset = std::fs::write("/proc/self/clear_refs", "5").is_ok();
    work()?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<f64>().ok());
    Ok(kilobytes
        .filter(|_| was_reset)
        .map_or_else(|| "not measured here".to_owned(), |size| format!("{:.1} MB", size * 1024.0 / 1e6)))
}

pub fn run() -> Result<()> {
    let matchup = Matchup::new(&reference_battle()?)?;
    for battles in [10_000, 5_000_000] {
        let peak = peak_memory(|| Outcomes::count(&matchup, Batch::new(1, battles), &Progress::default()).map(drop))?;
        row(&format!("peak memory, a batch of {} battles", crate::words::grouped(battles)), peak);
    }
    for shape in ProgramShape::BOTH {
        let battle = endless_battle(shape)?;
        let peak = peak_memory(|| Recording::of(&battle).map(drop))?;
        let (time, _) = median(3, || Recording::of(&battle))?;
        row(
            &format!("recording 100 rounds of 1,000 {}", shape.noun()),
            format!("{peak} at peak, {}", milliseconds(time)),
        );
    }
    for routines in [10, 100, 1000] {
        let text = program_text(ProgramShape::Branches, routines, 100);
        let (time, _) = median(3, || Ok(Document::parse(&text, Links::Sealed)?.faults()))?;
        row(
            &format!("loading and checking {routines} routines ({:.2} MB)", text.len() as f64 / 1e6),
            milliseconds(time),
        );
    }
    Ok(())
}
