//! Tells Cargo of the embedded folders, and gives the Windows program its icon.

use std::env;

fn main() -> std::io::Result<()> {
    // Cargo does not see a macro read a folder.
    for path in ["assets", "saved_programs", "examples/rosters", "packaging/compgrid.ico"] {
        println!("cargo::rerun-if-changed={path}");
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() && env::var_os("CARGO_FEATURE_GUI").is_some() {
        winresource::WindowsResource::new().set_icon("packaging/compgrid.ico").compile_for("compgrid")?;
    }
    Ok(())
}
