//! What all formats share: one way to read and to write.

use serde_json::Value;

use super::header::{check_header, noun_of, unknown_format, with_header};
use super::input::parse_any;
use super::layout::{Object, escape_unprintable, lay_out};
use super::tile::least_bytes;
use super::tree::Node;
use super::{Links, MAX_BYTES, Replay, too_large};
use crate::arena::League;
use crate::autoresolve::Roster;
use crate::battle::Battle;
use crate::challenge::Challenge;
use crate::problem::{Error, Problem, Result};
use crate::program::Program;
use crate::puzzle::Puzzle;
use crate::rulebook::Rulebook;
use crate::skirmish::{Game, Map};
use crate::words::same_word;

/// Something that has a file format, `compgrid-NOUN`.
pub trait Stored: Sized {
    const NOUN: &'static str;
    /// A file of a later version is refused. What is written has the oldest version that can hold it.
    const NEWEST_VERSION: u32;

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
            pub(super) const NOUNS: &[&str] = &[$($name::NOUN),+];

            pub fn read(root: &Node, links: Links) -> Result<Self> {
                let noun = noun_of(root)?;
                $(if same_word(&noun, $name::NOUN) {
                    return read_root(root, links).map(|content| Self::$name(Box::new(content)));
                })+
                Err(unknown_format(root))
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

documents!(Program, Battle, Rulebook, Replay, Puzzle, Roster, Map, Game, League, Challenge);

impl Document {
    /// The one importer: JSON of any format, or any text with a share code in it.
    pub fn parse(text: &str, links: Links) -> Result<Self> {
        let (root, links) = parse_any(text, links)?;
        Self::read(&root, links)
    }

    #[cfg(test)]
    pub fn to_text(&self, links: Links) -> String {
        lay_out(&self.to_value(links))
    }

    /// As [`file_text`].
    pub fn file_text(&self, links: Links) -> Result<String> {
        if matches!(links, Links::Sealed) && self.has_too_many_tiles() {
            return Err(would_not_open(too_large("it")));
        }
        let text = within_the_limit(&self.to_value(links))?;
        Self::parse(&text, links).map_err(would_not_open)?;
        Ok(text)
    }

    /// Whether its tiles alone pass the limit on size. Writing them all to find that out could fill the memory.
    pub(super) fn has_too_many_tiles(&self) -> bool {
        let programs: Vec<&Program> = match self {
            Self::Program(program) => vec![program],
            Self::Battle(battle) => battle.armies.iter().map(|army| &*army.program).collect(),
            Self::League(league) => league.opponents.iter().map(|opponent| &*opponent.army.program).collect(),
            Self::Puzzle(puzzle) => puzzle.scenarios.iter().map(|scenario| &*scenario.red.program).collect(),
            _ => Vec::new(),
        };
        let tiles = programs.into_iter().flat_map(Program::tiles);
        tiles.map(|(_, tile)| least_bytes(tile)).sum::<usize>() > MAX_BYTES
    }

    /// The same document under another name. One that has none of its own, such as a battle, stays as it is.
    pub fn renamed(mut self, name: &str) -> Self {
        let own_name = match &mut self {
            Self::Program(program) => &mut program.name,
            Self::Rulebook(rulebook) => &mut rulebook.name,
            Self::Puzzle(puzzle) => &mut puzzle.name,
            Self::Roster(roster) => &mut roster.name,
            Self::Map(map) => &mut map.name,
            Self::League(league) => &mut league.name,
            Self::Battle(_) | Self::Replay(_) | Self::Game(_) | Self::Challenge(_) => return self,
        };
        name.clone_into(own_name);
        self
    }

    pub fn has_a_name(&self) -> bool {
        !matches!(self, Self::Battle(_) | Self::Replay(_) | Self::Game(_) | Self::Challenge(_))
    }

    /// Empty where it is not known.
    pub fn author(&self) -> &str {
        match self {
            Self::Program(program) => &program.author,
            Self::Puzzle(puzzle) => &puzzle.author,
            Self::League(league) => &league.author,
            _ => "",
        }
    }

    /// The rulebook that it plays under. Rosters and maps have none.
    pub fn rulebook(&self) -> Option<&Rulebook> {
        match self {
            Self::Program(program) => Some(program.own_rulebook()),
            Self::Battle(battle) => Some(battle.rules()),
            Self::Replay(replay) => Some(replay.battle.rules()),
            Self::Rulebook(rulebook) => Some(rulebook),
            Self::Puzzle(puzzle) => Some(&puzzle.rulebook.rulebook),
            Self::Game(game) => Some(&game.field.rulebook),
            Self::League(league) => Some(league.rules()),
            Self::Challenge(challenge) => Some(challenge.terms.rules()),
            Self::Roster(_) | Self::Map(_) => None,
        }
    }

    /// That of a battle file or a replay.
    pub fn battle(&self) -> Option<&Battle> {
        match self {
            Self::Battle(battle) => Some(battle),
            Self::Replay(replay) => Some(&replay.battle),
            _ => None,
        }
    }

    /// For where a `wanted` belongs and this was given.
    pub fn mistaken_for(&self, wanted: &str) -> Error {
        Error::new(format!("this is a {}, where a {wanted} belongs", self.noun()))
    }
}

pub fn read_root<T: Stored>(root: &Node, links: Links) -> Result<T> {
    check_header::<T>(root)?;
    T::read(root, links)
}

pub fn to_value<T: Stored>(content: &T, links: Links) -> Value {
    with_header::<T>(content.write(links))
}

/// Takes JSON or a share code.
pub fn from_text<T: Stored>(text: &str, links: Links) -> Result<T> {
    let (root, links) = parse_any(text, links)?;
    read_root(&root, links)
}

pub fn to_text<T: Stored>(content: &T, links: Links) -> String {
    lay_out(&to_value(content, links))
}

/// Text that is known to open again. Whatever is saved or printed for keeps goes through here.
pub fn file_text<T: Stored>(content: &T, links: Links) -> Result<String> {
    let text = within_the_limit(&to_value(content, links))?;
    from_text::<T>(&text, links).map_err(would_not_open)?;
    Ok(text)
}

/// Laid out for people, or on one line where only that fits.
fn within_the_limit(document: &Value) -> Result<String> {
    let compact = escape_unprintable(&document.to_string());
    if compact.len() >= MAX_BYTES {
        return Err(would_not_open(too_large("it")));
    }
    let laid_out = lay_out(document);
    Ok(if laid_out.len() <= MAX_BYTES { laid_out } else { compact + "\n" })
}

pub(super) fn would_not_open(cause: Error) -> Error {
    cause.within("it would not open again")
}
