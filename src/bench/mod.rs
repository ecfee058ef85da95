//! The benchmark behind `cargo run --release --example bench`. Nothing here is promised.

mod autoresolve;
mod damage;
pub mod depth;
mod grid;
mod large;
mod library;
pub mod profiles;
mod skirmish;
#[cfg(feature = "gui")]
mod window;

use std::time::{Duration, Instant};

use crate::problem::{Error, Result};
use crate::words::listed;

type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: &[Section] = &[
    ("grid", grid::run),
    ("large", large::run),
    ("library", library::run),
    #[cfg(feature = "gui")]
    ("window", window::run),
    ("damage", damage::run),
    ("autoresolve", autoresolve::run),
    ("profiles", profiles::run),
    ("skirmish", skirmish::run),
];

/// Runs the sections that are named, or all of them.
pub fn run(wanted: &[String]) -> Result<()> {
    if let Some(unknown) = wanted.iter().find(|name| SECTIONS.iter().all(|(own, _)| own != name)) {
        let known = listed(SECTIONS.iter().map(|(name, _)| name), "and");
        return Err(Error::new(format!("there is no section \"{unknown}\"; there are {known}")));
    }
    for (name, section) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|own| own == name) {
            println!("{name}");
            section()?;
        }
    }
    Ok(())
}

/// Things done in a second. Other guests of a shared machine only ever slow a run, so the best is given too.
#[derive(Clone, Copy)]
struct Speed {
    median: f64,
    best: f64,
}

impl Speed {
    /// The ways take turns, so that a slow spell falls on all alike. `work` tells how many things it did.
    fn of_each<Way, const N: usize>(ways: [Way; N], work: impl Fn(&Way) -> Result<u64>) -> Result<[Self; N]> {
        let mut speeds = [const { Vec::new() }; N];
        for _ in 0..21 {
            for (way, speeds) in ways.iter().zip(&mut speeds) {
                let start = Instant::now();
                speeds.push(work(way)? as f64 / start.elapsed().as_secs_f64());
            }
        }
        Ok(speeds.map(|mut speeds| {
            speeds.sort_by(f64::total_cmp);
            Self { median: speeds[speeds.len() / 2], best: speeds[speeds.len() - 1] }
        }))
    }

    fn in_words(self, things: &str) -> String {
        let (unit, name) = if self.median >= 1e6 { (1e6, "million") } else { (1e3, "thousand") };
        format!("{:.1} {name} {things}/s (best {:.1})", self.median / unit, self.best / unit)
    }
}

/// The median time of `runs` runs, and what the last one gave.
fn median<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<(Duration, T)> {
    let mut times = Vec::new();
    loop {
        let start = Instant::now();
        let result = std::hint::black_box(work()?);
        times.push(start.elapsed());
        if times.len() >= runs {
            times.sort();
            return Ok((times[times.len() / 2], result));
        }
    }
}

fn row(what: &str, figure: impl std::fmt::Display) {
    println!("  {what:62} {figure}");
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}
