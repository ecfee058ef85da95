//! Imports run one way, and the engine and the formats keep to themselves.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

/// A module may use those in its own row, short of a circle, and those in the rows above it.
const LAYERS: [&[&str]; 8] = [
    &["words", "problem", "chance"],
    &["program", "rulebook", "damage"],
    &["battle"],
    &["debugger", "odds", "puzzle", "skirmish", "autoresolve", "jobs", "arena", "search", "challenge", "diff"],
    &["formats"],
    &["library", "editor", "handbook"],
    &["gui"],
    &["cli", "api", "bench"],
];
/// Inside `gui`, each may use those before it.
const WINDOW_LAYERS: [&str; 5] = ["kit", "shell", "parts", "screens", "app"];

/// A path from the crate's root, such as `["gui", "kit", "theme"]`.
type ModulePath = Vec<String>;

/// A file outside the tests, without its comments.
struct Source {
    path: PathBuf,
    module: ModulePath,
    code: String,
}

impl Source {
    fn new(path: PathBuf, text: &str) -> Self {
        let parts = path.with_extension("");
        let mut module: ModulePath = parts.iter().skip(1).map(|part| part.to_str().unwrap().to_owned()).collect();
        module.pop_if(|last| last == "mod");
        let before_tests = text.split("mod tests {").next().unwrap();
        let lines: Vec<&str> = before_tests.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        Self { path, module, code: lines.join("\n") }
    }

    /// Everything that it names through `crate::` or `super::`.
    fn imports(&self) -> Vec<ModulePath> {
        let mut found = Vec::new();
        for (keyword, base) in [("crate::", &[][..]), ("super::", &self.module[..self.module.len() - 1])] {
            for (start, _) in self.code.match_indices(keyword) {
                if !self.code[..start].ends_with("::") {
                    read_paths(&self.code[start + keyword.len()..], base.to_vec(), &mut found);
                }
            }
        }
        found
    }
}

/// Reads `a::b` or `a::{b, c::d}` from the start of `text`, and gives the rest.
fn read_paths<'a>(text: &'a str, mut path: ModulePath, found: &mut Vec<ModulePath>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = read_paths(rest.trim_start(), path.clone(), found);
            let (separator, after) = rest[rest.find([',', '}']).unwrap()..].split_at(1);
            if separator == "}" {
                return after;
            }
            rest = after;
        }
    }
    let length = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
    let (name, rest) = text.split_at(length);
    match name {
        "super" => path.truncate(path.len() - 1),
        "" => return rest,
        _ => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => read_paths(rest, path, found),
        None => {
            found.push(path);
            rest
        }
    }
}

fn sources() -> Vec<Source> {
    let mut paths = vec![PathBuf::from("src")];
    let mut found = Vec::new();
    while let Some(path) = paths.pop() {
        if ["tests", "testing", "lib", "main"].iter().any(|&skipped| path.file_stem().unwrap() == skipped) {
            continue;
        } else if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            found.push(Source::new(path, &text));
        }
    }
    assert!(found.len() > 100);
    found
}

/// What each room imports from the rooms beside it, with one file that does so.
type Imports = BTreeMap<String, BTreeMap<String, PathBuf>>;

/// Every folder is a room. So is a file where its neighbours are folders by rule: at the root and among the parts.
fn is_room(module: &[String]) -> bool {
    let path = Path::new("src").join(module.join("/"));
    let parent = module[..module.len() - 1].join("/");
    path.is_dir() || (["", "gui/parts"].contains(&parent.as_str()) && path.with_extension("rs").is_file())
}

fn imports_between_rooms(sources: &[Source]) -> Imports {
    let mut imports = Imports::new();
    for source in sources {
        for used in source.imports() {
            let Some(fork) = source.module.iter().zip(&used).position(|(own, other)| own != other) else { continue };
            let [from, to] = [&source.module[..=fork], &used[..=fork]];
            if is_room(from) && is_room(to) {
                imports.entry(from.join("/")).or_default().insert(to.join("/"), source.path.clone());
            }
        }
    }
    imports
}

/// The imports that lie on a circle.
fn circles(imports: &Imports) -> Vec<String> {
    let reaches = |start: &String, goal: &String| {
        let mut seen = vec![start];
        let mut next = 0;
        while let Some(&room) = seen.get(next) {
            for used in imports.get(room).into_iter().flat_map(BTreeMap::keys) {
                if !seen.contains(&used) {
                    seen.push(used);
                }
            }
            next += 1;
        }
        seen.contains(&goal)
    };
    let mut found = Vec::new();
    for (room, used) in imports {
        for (other, file) in used.iter().filter(|(other, _)| reaches(other, room)) {
            found.push(format!("{room} uses {other}, in {}", file.display()));
        }
    }
    found
}

#[test]
fn no_folders_import_each_other_in_a_circle() {
    let circles = circles(&imports_between_rooms(&sources()));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn a_circle_is_found_through_groups_and_through_super() {
    let sources = [
        Source::new("src/gui/kit/a.rs".into(), "use crate::{words::x, gui::{self, parts::board::Y}};"),
        Source::new("src/gui/parts/b.rs".into(), "fn f() { super::super::shell::g() }"),
        Source::new("src/gui/shell/mod.rs".into(), "use super::kit;"),
    ];
    assert_eq!(circles(&imports_between_rooms(&sources)).len(), 3);
    assert_eq!(circles(&imports_between_rooms(&sources[1..])).len(), 0);
}

#[test]
fn imports_run_one_way() {
    let layer = |room: &str| LAYERS.iter().position(|layer| layer.contains(&room));
    let window_layer = |room: &str| WINDOW_LAYERS.iter().position(|&layer| room.strip_prefix("gui/") == Some(layer));
    let mut faults = Vec::new();
    for (room, used) in imports_between_rooms(&sources()) {
        for (other, file) in used {
            let is_allowed = match room.rsplit_once('/') {
                None => layer(&other).is_some() && layer(&other) <= layer(&room),
                Some(("gui", _)) => window_layer(&other).is_some() && window_layer(&other) < window_layer(&room),
                Some((parent, _)) => parent != "gui/screens",
            };
            if !is_allowed {
                faults.push(format!("{room} uses {other}, in {}", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn only_the_window_knows_egui() {
    for source in sources() {
        assert!(source.module[0] == "gui" || !source.code.contains("egui"), "{}", source.path.display());
    }
}

fn assert_never_uses(module: &str, banned: &[&str]) {
    for source in sources().iter().filter(|source| source.module[0] == module) {
        for word in banned {
            assert!(!source.code.contains(word), "{} uses {word}", source.path.display());
        }
    }
}

#[test]
fn the_engine_has_no_files_clock_or_global_state() {
    let banned = ["std::fs", "std::io", "std::time", "std::env", "println", "static mut", "thread_local"];
    assert_never_uses("battle", &banned);
}

#[test]
fn the_formats_never_touch_the_disk() {
    let banned = ["fs::", "File::open", "std::env", ".exists()", ".is_file()", ".is_dir()", "canonicalize", "metadata"];
    assert_never_uses("formats", &banned);
}
