//! Showing a folder in the system's file manager.

use std::path::Path;
use std::process::{Command, Stdio};

use super::files::cannot_be;
use crate::problem::Result;

const FILE_MANAGER: &str = cfg_select! {
    windows => "explorer",
    target_os = "macos" => "open",
    _ => "xdg-open",
};

/// `folder` must be absolute, so that it cannot be taken for a flag.
pub fn show_folder(folder: &Path) -> Result<()> {
    let started = Command::new(FILE_MANAGER).arg(folder).stdin(Stdio::null()).spawn();
    let mut child = started.map_err(|fault| cannot_be(&format!("shown with {FILE_MANAGER}"), folder, &fault))?;
    std::thread::spawn(move || child.wait());
    Ok(())
}
