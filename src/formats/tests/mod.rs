mod codes;
mod frozen;
mod limits;
mod mutation;
mod reading;
mod versions;

use serde_json::Value;

use super::*;
use crate::library::files;
use crate::testing::sample;

pub const CLEAN: &str = r#"{
  "format": "compgrid-program", "version": 1, "name": "Zoë",
  "units": [{"name": "Ada", "kind": "captain"}, {"name": "Bors", "kind": "heavy_knight"}],
  "formations": {"A": {"Ada": "c5", "Bors": "c1"}},
  "variables": {"n": 3},
  "routines": [{"name": "Main", "command": true, "tiles": [
    {"act": {"who": {"unit": "Bors"}, "action": "spin", "toward": "left"}}, "pass", {"formation": "A"}]}]
}"#;

fn read(bytes: &[u8]) -> crate::problem::Result<Document> {
    Document::parse(&files::read_text_from(bytes)?, Links::Sealed)
}

fn refusal(text: &str) -> String {
    read(text.as_bytes()).unwrap_err().to_string()
}

fn code(stem: &str) -> String {
    share_code(&sample(stem).into()).unwrap()
}

fn fixture(name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(format!("tests/fixtures/{name}.json")).unwrap()).unwrap()
}

fn parsed<T: Stored>(file: &Value) -> T {
    from_text(&file.to_string(), Links::Sealed).unwrap()
}
