//! The depth benchmark: `cargo run --release --example depth -- --help`. See `docs/arena.md`.

use std::process::ExitCode;

fn main() -> ExitCode {
    match compgrid::bench::depth::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
