//! Tile programs for a squad on a 5×5 grid: load them, check them, play them and count the odds.
//!
//! ```
//! use compgrid::{Battle, Rolls, Winner};
//!
//! let battle = Battle::load("examples/battles/spin_and_charge.json")?;
//! let report = battle.clone().with_rolls(Rolls::Max).run()?;
//! assert_eq!((report.winner, report.rounds), (Winner::Blue, 1));
//!
//! let odds = battle.odds(100)?;
//! assert_eq!(odds.blue + odds.red + odds.draws, 100);
//! # Ok::<(), compgrid::Error>(())
//! ```
//!
//! What this page lists keeps working in every later release. Depend on the crate with
//! `default-features = false` to leave out the window.

#![deny(unsafe_code)]
#![warn(missing_docs)]
// Editing, stepping and the library serve the window alone, and are still tested without it.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

mod api;
mod arena;
mod autoresolve;
mod battle;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod bench;
mod challenge;
mod chance;
mod cli;
mod damage;
mod debugger;
mod diff;
mod editor;
mod formats;
#[cfg(feature = "gui")]
mod gui;
mod handbook;
mod jobs;
mod library;
mod odds;
mod problem;
mod program;
mod puzzle;
mod rulebook;
mod search;
mod skirmish;
#[cfg(test)]
mod testing;
mod words;

pub use api::{Battle, Odds, check, price};
pub use battle::{Ending, Flank, Outcome, Report, Rolls, Side, SideReport, Step, Winner};
#[doc(hidden)]
pub use cli::main;
pub use damage::Price;
pub use problem::{Error, Problem, Severity};
