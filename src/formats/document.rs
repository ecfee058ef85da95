//! What all formats share: a header, and one way to load and save.

use serde_json::Value;

use super::layout::{Object, lay_out};
use super::tree::{self, Node};
use super::{Links, MAX_BYTES, Replay, too_large};
use crate::autoresolve::Roster;
use crate::battle::Battle;
use crate::problem::{Error, Problem, Result};
use crate::program::Program;
use crate::puzzle::Puzzle;
use crate::rulebook::Rulebook;
use crate::skirmish::{Game, Map};
use crate::words::{quoted, same_word, suggestion};

/// The newest version of every format.
const VERSION: i64 = 1;
const PREFIX: &str = "compgrid-";

/// Something that has a file format, `compgrid-NOUN`.
pub trait Stored: Sized {
    const NOUN: &'static str;

    /// The header has been checked, and its keys `format` and `version` are still in `node`.
    fn read(node: &Node, links: Links) -> Result<Self>;

    /// Everything but the header.
    fn write(&self, links: Links) -> Object;

    fn title(&self) -> String {
        Self::NOUN.to_owned()
    }

    /// What `compgrid check` reports once it has been read.
    fn faults(&self) -> Vec<Problem> {
        Vec::new()
    }

    /// A few lines for the import preview and the library. They say so if it carries Lua patches.
    fn summary(&self) -> Vec<String> {
        Vec::new()
    }
}

macro_rules! documents {
    ($($name:ident),+) => {
        /// A file or share code of any format that players pass around.
        #[derive(Clone, Debug, PartialEq)]
        pub enum Document { $($name(Box<$name>)),+ }

        impl Document {
            const NOUNS: &[&str] = &[$($name::NOUN),+];

            pub fn read(root: &Node, links: Links) -> Result<Self> {
                let (format, noun) = format_of(root)?;
                $(if same_word(&noun, $name::NOUN) {
                    return read_root(root, links).map(|content| Self::$name(Box::new(content)));
                })+
                Err(unknown_format(format))
            }

            pub fn to_value(&self, links: Links) -> Value {
                match self { $(Self::$name(content) => to_value(&**content, links)),+ }
            }

            pub fn noun(&self) -> &'static str {
                match self { $(Self::$name(_) => $name::NOUN),+ }
            }

            pub fn title(&self) -> String {
                match self { $(Self::$name(content) => content.title()),+ }
            }

            pub fn faults(&self) -> Vec<Problem> {
                match self { $(Self::$name(content) => content.faults()),+ }
            }

            pub fn summary(&self) -> Vec<String> {
                match self { $(Self::$name(content) => content.summary()),+ }
            }
        }

        $(impl From<$name> for Document {
            fn from(content: $name) -> Self {
                Self::$name(Box::new(content))
            }
        })+
    };
}

documents!(Program, Battle, Rulebook, Replay, Puzzle, Roster, Map, Game);

impl Document {
    /// The one importer: JSON of any format, or any text with a share code in it.
    pub fn parse(text: &str, links: Links) -> Result<Self> {
        let (root, links) = parse_any(text, links)?;
        Self::read(&root, links)
    }

    pub fn to_text(&self, links: Links) -> String {
        lay_out(&self.to_value(links))
    }

    /// For where a `wanted` belongs and this was given.
    pub fn mistaken_for(&self, wanted: &str) -> Error {
        Error::new(format!("this is a {}, where a {wanted} belongs", self.noun()))
    }
}

/// The tree of some JSON or of a share code, and the links that it may follow.
fn parse_any<'a>(text: &str, links: Links<'a>) -> Result<(Node, Links<'a>)> {
    if text.len() > MAX_BYTES {
        return Err(too_large("it"));
    }
    let fault = match tree::parse(text) {
        Ok(root) if root.entries().is_ok() => return Ok((root, links)),
        Ok(root) => root.expected("an object that starts with \"format\""),
        Err(fault) => fault,
    };
    // Broken JSON may well mention a code in a note; that is not what was meant.
    let is_json = text.trim_start().starts_with('{') && text.contains(PREFIX);
    match super::find_code(text).filter(|_| !is_json) {
        Some(json) => Ok((tree::parse(&json?)?, Links::Sealed)),
        None => fenced(text).map_or(Err(fault), |json| Ok((tree::parse(json)?, links))),
    }
}

/// JSON that was pasted from a chat with its code fence.
fn fenced(text: &str) -> Option<&str> {
    let (before, rest) = text.split_once("```")?;
    let block = rest.split_once("```")?.0.trim_start_matches(char::is_alphabetic);
    (!before.contains('{') && block.trim_start().starts_with('{')).then_some(block)
}

fn header_field<'a>(root: &'a Node, key: &str) -> Result<&'a Node> {
    let entries = root.entries()?;
    entries.iter().find(|entry| same_word(&entry.key, key)).ok_or_else(|| {
        let hint = crate::words::nearest(key, entries.iter().take(100).map(|entry| entry.key.as_str()))
            .map(|typed| format!(" (is {} a slip for it?)", quoted(typed)));
        root.error(format!(
            "\"{key}\" is missing{}; every compgrid file starts with \"format\" and \"version\"",
            hint.unwrap_or_default()
        ))
    })
}

fn format_of(root: &Node) -> Result<(&Node, String)> {
    let format = header_field(root, "format")?;
    let folded: String = crate::words::folded(&format.text()?).collect();
    let noun = folded.strip_prefix("compgrid_").ok_or_else(|| unknown_format(format))?;
    Ok((format, noun.to_owned()))
}

fn unknown_format(format: &Node) -> Error {
    let typed = format.as_text().unwrap_or_default();
    let known: Vec<String> = Document::NOUNS.iter().map(|noun| format!("{PREFIX}{noun}")).collect();
    format.error(format!("unknown format {}{}", quoted(typed), suggestion(typed, known.iter().map(String::as_str))))
}

pub fn check_header<T: Stored>(root: &Node) -> Result<()> {
    let (format, noun) = format_of(root)?;
    if !same_word(&noun, T::NOUN) {
        let known = Document::NOUNS.contains(&noun.as_str());
        return Err(if known {
            format.error(format!("this is a {noun}, where a {} belongs", T::NOUN))
        } else {
            unknown_format(format)
        });
    }
    let version = header_field(root, "version")?;
    match version.integer::<i64>()? {
        VERSION => Ok(()),
        newer if newer > VERSION => Err(version.error(format!(
            "this {noun} has format version {newer}, from a newer compgrid; compgrid {} reads version {VERSION}",
            env!("CARGO_PKG_VERSION")
        ))),
        _ => Err(version.expected("1")),
    }
}

fn read_root<T: Stored>(root: &Node, links: Links) -> Result<T> {
    check_header::<T>(root)?;
    T::read(root, links)
}

pub fn to_value<T: Stored>(content: &T, links: Links) -> Value {
    with_header::<T>(content.write(links))
}

pub fn with_header<T: Stored>(body: Object) -> Value {
    Object::default().with("format", format!("{PREFIX}{}", T::NOUN)).with("version", VERSION).followed_by(body).into()
}

/// Takes JSON or a share code.
pub fn from_text<T: Stored>(text: &str, links: Links) -> Result<T> {
    let (root, links) = parse_any(text, links)?;
    read_root(&root, links)
}

pub fn to_text<T: Stored>(content: &T, links: Links) -> String {
    lay_out(&to_value(content, links))
}
