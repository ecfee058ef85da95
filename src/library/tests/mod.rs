mod catalogue;
mod challenges;
mod journal;
mod listing;
mod saving;
mod typed;
mod versions;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::TempDir;

use super::home::{Home, Shelf};
use super::*;
use crate::formats::tests::CLEAN;
use crate::formats::{Document, Links, builtin};
use crate::program::Program;
use crate::testing::sample;

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// An empty library, which lasts as long as its folder does.
fn empty_library() -> (TempDir, Home, Library) {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    let library = Library::new(home.clone(), &folder.path().join("saved_programs"));
    (folder, home, library)
}

fn named(name: &str) -> Document {
    Document::from(sample("turtle")).renamed(name)
}

fn battle_naming(program: &str) -> String {
    json!({"format": "compgrid-battle", "version": 1, "blue": {"program": program}, "red": {"program": program}})
        .to_string()
}
