//! Imports run one way, and the engine keeps to itself.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those in its own row and in the rows above it.
const LAYERS: [&[&str]; 8] = [
    &["words", "problem", "chance"],
    &["program", "rulebook", "damage"],
    &["battle"],
    &["debugger", "odds", "puzzle", "search", "skirmish", "autoresolve", "jobs"],
    &["formats"],
    &["library", "editor"],
    &["gui"],
    &["cli", "api", "bench"],
];

/// Each file outside the tests, with its top module and its code.
fn sources() -> Vec<(PathBuf, String, String)> {
    let (mut paths, mut found) = (vec![PathBuf::from("src")], Vec::new());
    while let Some(path) = paths.pop() {
        if ["tests", "testing", "lib", "main"].iter().any(|&skipped| path.file_stem().unwrap() == skipped) {
            continue;
        } else if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().unwrap() == "rs" {
            let module = Path::new(path.iter().nth(1).unwrap()).file_stem().unwrap().to_str().unwrap().to_owned();
            let text = fs::read_to_string(&path).unwrap();
            let code =
                text.split("mod tests {").next().unwrap().lines().filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, module, code.collect::<Vec<_>>().join("\n")));
        }
    }
    assert!(found.len() > 100);
    found
}

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("{module:?} has no layer"))
}

#[test]
fn imports_run_one_way() {
    for (path, module, code) in sources() {
        for rest in code.split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap();
            assert!(layer(used) <= layer(&module), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn only_the_window_knows_egui() {
    for (path, module, code) in sources() {
        assert!(module == "gui" || !code.contains("egui"), "{}", path.display());
    }
}

#[test]
fn the_engine_has_no_files_clock_or_global_state() {
    for (path, _, code) in sources().into_iter().filter(|(_, module, _)| module == "battle") {
        for banned in ["std::fs", "std::io", "std::time", "std::env", "println", "static mut", "thread_local"] {
            assert!(!code.contains(banned), "{} uses {banned}", path.display());
        }
    }
}
