//! Runs the real binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON in {:?}; stderr: {}", self.out, self.err))
    }
}

pub fn compgrid(args: &[&str]) -> Run {
    compgrid_with_input(args, "")
}

pub fn compgrid_with_input(args: &[&str], input: &str) -> Run {
    compgrid_in(tempfile::tempdir().unwrap().path(), args, input)
}

/// With `home` for the player's own files.
pub fn compgrid_in(home: &Path, args: &[&str], input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_compgrid"));
    command.args(args).env("COMPGRID_HOME", home).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}
