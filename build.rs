//! The built-in files are embedded by folder, and Cargo does not see a macro read a folder.

fn main() {
    for folder in ["assets", "saved_programs", "examples/rosters"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
