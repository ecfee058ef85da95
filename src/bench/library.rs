//! A library of 2,000 programs: reading it, looking for changes in it, and searching it.

use std::path::Path;

use super::{median, milliseconds, row};
use crate::formats::{Links, builtin, to_text};
use crate::library::home::Home;
use crate::library::{CatalogueQuery, Library, catalogue, files};
use crate::problem::{Error, Result};
use crate::program::Program;

const PROGRAMS: usize = 2000;

/// The samples over and over, each under a name of its own.
fn fill(home: &Home) -> Result<()> {
    files::make_folder(&home.library())?;
    for (number, (_, sample)) in (1..=PROGRAMS).zip(builtin::samples().iter().cycle()) {
        let program = Program { name: format!("{} {number}", sample.name), ..Program::clone(sample) };
        let written = std::fs::write(home.library().join(format!("{number}.json")), to_text(&program, Links::Sealed));
        written.map_err(|fault| Error::new(format!("the library cannot be filled: {fault}")))?;
    }
    Ok(())
}

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir().map_err(|fault| Error::new(format!("no scratch folder can be made: {fault}")))?;
    let home = Home::at(folder.path());
    fill(&home)?;
    let (time, (mut library, rows)) = median(5, || {
        let mut library = Library::new(home.clone(), Path::new("no local folder"));
        library.refresh();
        let rows = catalogue(library.entries(), Vec::new());
        std::hint::black_box(CatalogueQuery::default().find(&rows, |_| None));
        Ok((library, rows))
    })?;
    row("reading and listing 2,000 programs", milliseconds(time));
    let (time, _) = median(5, || Ok(library.refresh()))?;
    row("looking for changes among them", milliseconds(time));
    let query = CatalogueQuery { search: "archer 1".to_owned(), ..CatalogueQuery::default() };
    let (time, _) = median(21, || Ok(query.find(&rows, |_| None)))?;
    row("searching them", milliseconds(time));
    #[cfg(feature = "gui")]
    {
        let (time, _) = median(3, || Ok(crate::gui::Headless::in_the_library(home.clone())))?;
        row("from the start to the first frame of the library", milliseconds(time));
    }
    Ok(())
}
