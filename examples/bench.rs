//! The benchmark: `cargo run --release --example bench [SECTION…]`. See `docs/performance.md`.

use std::process::ExitCode;

fn main() -> ExitCode {
    match compgrid::bench::run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
