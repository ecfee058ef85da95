//! The benchmark behind `cargo run --release --example bench`. Nothing here is promised.

mod autoresolve;
mod damage;
mod grid;
mod large;
mod skirmish;
#[cfg(feature = "gui")]
mod window;

use std::time::{Duration, Instant};

use crate::problem::Result;

type Section = (&'static str, fn() -> Result<()>);

const SECTIONS: &[Section] = &[
    ("grid", grid::run),
    ("large", large::run),
    #[cfg(feature = "gui")]
    ("window", window::run),
    ("damage", damage::run),
    ("autoresolve", autoresolve::run),
    ("skirmish", skirmish::run),
];

/// Runs the sections that are named, or all of them.
pub fn run(wanted: &[String]) -> Result<()> {
    if let Some(unknown) = wanted.iter().find(|name| SECTIONS.iter().all(|(own, _)| own != name)) {
        let known = crate::words::listed(SECTIONS.iter().map(|(name, _)| name), "and");
        return Err(crate::problem::Error::new(format!("there is no section \"{unknown}\"; there are {known}")));
    }
    for (name, section) in SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|own| own == name))
    {
        println!("{name}");
        section()?;
    }
    Ok(())
}

/// Things done in a second. On a shared machine other guests only ever slow a run, so the best is the steadier figure.
#[derive(Clone, Copy)]
struct Speed {
    median: f64,
    best: f64,
}

impl Speed {
    /// `work` tells how many things it did, which must be the same each time.
    fn of(work: impl FnMut() -> Result<u64>) -> Result<Self> {
        let (times, count) = sorted_times(21, work)?;
        let [median, best] = [times.len() / 2, 0].map(|rank| count as f64 / times[rank].as_secs_f64());
        Ok(Self { median, best })
    }

    fn in_words(self, things: &str) -> String {
        let (unit, name) = if self.median >= 1e6 { (1e6, "million") } else { (1e3, "thousand") };
        format!("{:.1} {name} {things}/s (best {:.1})", self.median / unit, self.best / unit)
    }
}

fn median<T>(runs: usize, work: impl FnMut() -> Result<T>) -> Result<Duration> {
    sorted_times(runs, work).map(|(times, _)| times[times.len() / 2])
}

/// Also gives what the last run gave.
fn sorted_times<T>(runs: usize, mut work: impl FnMut() -> Result<T>) -> Result<(Vec<Duration>, T)> {
    let mut times = Vec::new();
    loop {
        let start = Instant::now();
        let result = std::hint::black_box(work()?);
        times.push(start.elapsed());
        if times.len() >= runs {
            times.sort();
            return Ok((times, result));
        }
    }
}

fn row(what: &str, figure: impl std::fmt::Display) {
    println!("  {what:62} {figure}");
}

fn milliseconds(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}
