//! The ways to give a document on the command line.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::TypedValueParser;

use crate::battle::Army;
use crate::formats::input::is_pasted;
use crate::formats::{Document, Links, builtin};
use crate::library;
use crate::library::files::{folder_of, pasted_in_place_of, read_text_from, shown, tidied, typed_path};
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::rulebook::LinkedRulebook;
use crate::words::{listed, printable};

/// Parses a file argument as people type it. A share code in its place is left as it is.
pub fn file() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new().map(|path| match path.to_str() {
        Some(typed) if pasted_in_place_of(&path).is_none() => typed_path(Path::new(""), typed),
        _ => path,
    })
}

/// Parses the name of a file to write. Scripts rely on it, so no extension is added.
pub fn new_file() -> impl TypedValueParser<Value = PathBuf> {
    clap::builder::PathBufValueParser::new().map(|path| match path.to_str() {
        Some(typed) if !folder_of(&path).is_dir() => tidied(typed),
        _ => path,
    })
}

/// What an argument that names a document can be.
enum ArgumentSource<'a> {
    File,
    /// `sample:NAME`
    Sample(&'a str),
    /// A share code or JSON.
    Pasted(&'a str),
    /// `-`
    StandardInput,
}

impl<'a> ArgumentSource<'a> {
    fn of(argument: &'a Path) -> Self {
        match argument.to_str() {
            Some("-") => Self::StandardInput,
            _ if argument.exists() => Self::File,
            Some(typed) if let Some(stem) = typed.strip_prefix("sample:") => Self::Sample(stem),
            Some(typed) if is_pasted(typed) => Self::Pasted(typed),
            _ => Self::File,
        }
    }
}

/// The argument as a path for messages and links, if it is a file or a sample.
fn origin(argument: &Path) -> Option<PathBuf> {
    match ArgumentSource::of(argument) {
        ArgumentSource::File | ArgumentSource::Sample(_) => Some(argument.to_owned()),
        ArgumentSource::Pasted(_) | ArgumentSource::StandardInput => None,
    }
}

/// A file, a share code, JSON, `-` for standard input, or `sample:NAME` for a program that is built in.
pub fn load_document(argument: &Path) -> Result<Document> {
    load_any(argument)?.ok_or_else(|| {
        Error::new("this is one of the app's own files, which only the window has a use for").within(&shown(argument))
    })
}

/// As [`load_document`], with `None` for one of the app's own files.
pub fn load_any(argument: &Path) -> Result<Option<Document>> {
    match ArgumentSource::of(argument) {
        ArgumentSource::File => library::load_any(argument),
        ArgumentSource::Sample(stem) => load_sample(stem).map(Some),
        ArgumentSource::Pasted(text) => library::read_any(text, Links::Sealed),
        ArgumentSource::StandardInput => read_text_from(std::io::stdin())
            .and_then(|text| library::read_any(&text, Links::Sealed))
            .map_err(|error| error.within("standard input")),
    }
}

fn load_sample(stem: &str) -> Result<Document> {
    let Some(sample) = builtin::sample(stem) else {
        let known = listed(builtin::samples().iter().map(|(stem, _)| stem), "and");
        return Err(Error::new(format!("there is no sample:{}; the samples are {known}", printable(stem))));
    };
    Ok(Program::clone(sample).into())
}

pub fn load_program(argument: &Path) -> Result<Program> {
    match load_document(argument)? {
        Document::Program(program) => Ok(*program),
        other => Err(other.mistaken_for("program").within(&shown(argument))),
    }
}

/// A program with its first command.
pub fn load_army(argument: &Path) -> Result<Army> {
    Ok(Army { path: origin(argument), ..Army::new(load_program(argument)?) })
}

/// A rulebook as any document is given, or the name of a built-in one.
pub fn load_rulebook(argument: &Path) -> Result<LinkedRulebook> {
    if !argument.is_file()
        && let Some(built_in) = argument.to_str().and_then(builtin::rulebook)
    {
        return Ok(Arc::clone(built_in).into());
    }
    match load_document(argument)? {
        Document::Rulebook(rulebook) => Ok(LinkedRulebook { rulebook: rulebook.into(), path: origin(argument) }),
        other => Err(other.mistaken_for("rulebook").within(&shown(argument))),
    }
}
