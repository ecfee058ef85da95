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
