//! `compgrid manual`

use std::path::Path;

use clap::CommandFactory;

use super::CommandLine;
use crate::problem::{Error, Result};

pub fn run(folder: &Path) -> Result<()> {
    let written =
        std::fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(CommandLine::command(), folder));
    written.map_err(|fault| Error::new(format!("{}: the manual pages cannot be written: {fault}", folder.display())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_subcommand_gets_a_page_with_its_flags() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("man1");
        run(&folder).unwrap();
        let page = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
        assert!(page("compgrid.1").contains(r"compgrid\-tournament(1)"));
        assert!(page("compgrid-odds.1").contains(r"\-\-battles"));

        let refusal = run(&folder.join("compgrid.1")).unwrap_err().to_string();
        assert!(refusal.contains("compgrid.1: the manual pages cannot be written"), "{refusal}");
    }
}
