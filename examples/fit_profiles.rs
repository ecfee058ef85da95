//! Fits the arena rulebook's auto-resolve profiles: `cargo run --release --example fit_profiles`.
//! See `docs/autoresolve.md`.

use std::process::ExitCode;

fn main() -> ExitCode {
    match compgrid::bench::profiles::fit::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
