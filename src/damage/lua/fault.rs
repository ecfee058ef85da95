//! Errors that name a patch, a line and a cause.

use mlua::{Function, Lua, Value};

use super::meter::{LONGEST_STRING, MOST_BYTES, MOST_TURNS, Overrun};
use crate::damage::Patch;
use crate::problem::Error;
use crate::words::{clipped, printable, quoted};

pub const NOTHING_IS_KEPT: &str = "a patch can keep nothing from one blow to the next";

/// What Lua programmers may reach for and not find.
const WITHHELD: [&str; 19] = [
    "_G",
    "buffer",
    "collectgarbage",
    "coroutine",
    "debug",
    "dofile",
    "gcinfo",
    "getfenv",
    "io",
    "load",
    "loadstring",
    "newproxy",
    "os",
    "print",
    "random",
    "randomseed",
    "require",
    "setfenv",
    "utf8",
];

#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub patch: usize,
    pub line: Option<usize>,
}

impl Place {
    /// What Lua calls the patch's code. A name of the author's choosing could be mistaken for another's.
    pub fn chunk_name(self) -> String {
        format!("=patch {}", self.patch + 1)
    }

    fn in_chunk(chunk_name: &str, line: Option<usize>) -> Option<Self> {
        Some(Self { patch: chunk_name.strip_prefix("=patch ")?.parse::<usize>().ok()? - 1, line })
    }

    /// Where the function begins, if a patch wrote it.
    pub fn of(function: &Function) -> Option<Self> {
        let info = function.info();
        Self::in_chunk(&info.source?, info.line_defined)
    }

    /// The innermost line of a patch that is running, and the name of its function.
    pub fn running(lua: &Lua) -> Option<(Self, Option<String>)> {
        let frame = |level| {
            lua.inspect_stack(level, |frame| {
                let place = Self::in_chunk(&frame.source().source?, frame.current_line())?;
                Some((place, frame.names().name.map(Into::into)))
            })
        };
        (0..).map_while(frame).flatten().next()
    }
}

/// The patches that are switched on.
pub struct Sources(pub Vec<Patch>);

impl Sources {
    pub fn name(&self, patch: usize) -> &str {
        &self.0[patch].name
    }

    pub fn error(&self, place: Place, cause: &str) -> Error {
        let line = place.line.map(|line| format!(", line {line}")).unwrap_or_default();
        Error::new(format!("patch {}{line}: {cause}", quoted(self.name(place.patch))))
    }

    /// The first line from `place` on that gives `name` a value, or else `place` itself.
    pub fn assignment(&self, place: Place, name: &str) -> Place {
        let assigns = |line: &str| {
            let before = std::iter::once("").chain(words(line).map(|(word, _)| word));
            before.zip(words(line)).any(|(before, (word, rest))| {
                let rest = rest.trim_start().trim_start_matches(['+', '-', '*', '/', '%', '^', '.']);
                before != "local" && word == name && rest.starts_with('=') && !rest.starts_with("==")
            })
        };
        let mut lines = (1..).zip(self.0[place.patch].source.lines()).skip(place.line.unwrap_or(1).saturating_sub(1));
        Place { line: lines.find(|(_, line)| assigns(line)).map(|(number, _)| number).or(place.line), ..place }
    }

    /// What Lua threw at `place`, with advice where its own words would puzzle.
    pub fn thrown(&self, place: Place, thrown: &Value) -> Error {
        let said = match thrown {
            Value::String(text) => without_position(&text.to_string_lossy()).to_owned(),
            Value::Error(error) => innermost(error),
            Value::Integer(_) | Value::Number(_) => {
                format!("it raised the error {}", thrown.to_string().unwrap_or_default())
            }
            other => format!("it raised an error that is a {}, not a message", other.type_name()),
        };
        let line = place.line.and_then(|line| self.0[place.patch].source.lines().nth(line.checked_sub(1)?));
        let withheld = words(line.unwrap_or_default()).map(|(word, _)| word).find(|word| WITHHELD.contains(word));
        let advice = match withheld {
            _ if said.contains("readonly table") => {
                format!("; {NOTHING_IS_KEPT}, so info, Base, its globals and the tables made while loading are frozen")
            }
            Some(word) if said.contains("nil") => format!("; the sandbox withholds {}", quoted(word)),
            _ => String::new(),
        };
        self.error(place, &format!("{}{advice}", printable(&clipped(&said, 200))))
    }
}

/// Each name in a line, with what follows it.
fn words(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_letter = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut rest = line;
    std::iter::from_fn(move || {
        let from_word = &rest[rest.find(is_letter)?..];
        let word;
        (word, rest) = from_word.split_at(from_word.find(|c| !is_letter(c)).unwrap_or(from_word.len()));
        Some((word, rest))
    })
}

/// Drops the `patch 1:12: ` that Lua puts first.
fn without_position(message: &str) -> &str {
    let is_position = |head: &str| head.rsplit_once(':').is_some_and(|(_, line)| line.parse::<u32>().is_ok());
    message.split_once(": ").filter(|(head, _)| is_position(head)).map_or(message, |(_, rest)| without_position(rest))
}

fn innermost(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } | mlua::Error::BadArgument { cause, .. } => innermost(cause),
        mlua::Error::FromLuaConversionError { from, .. } => format!("it passed a {from} where that does not belong"),
        other => without_position(other.to_string().lines().next().unwrap_or_default()).to_owned(),
    }
}

/// The cap behind an error that Luau raised of its own accord.
pub fn cap_behind(thrown: &Value) -> Option<Overrun> {
    let said = match thrown {
        Value::String(text) => text.to_string_lossy(),
        Value::Error(error) => innermost(error),
        _ => return None,
    };
    let caps = [
        ("C stack overflow", Overrun::Depth),
        ("stack overflow", Overrun::Memory),
        ("not enough memory", Overrun::Memory),
        ("too many results", Overrun::Memory),
    ];
    caps.into_iter().find(|(words, _)| said.contains(words)).map(|(_, cap)| cap)
}

/// `function` is the one that was running.
pub fn describe_cap(stop: Overrun, function: Option<&str>) -> Option<String> {
    let step = function.filter(|name| name.starts_with("get") || *name == "calculate").map(|name| clipped(name, 44));
    let step = step.as_deref().unwrap_or("step");
    Some(match stop {
        Overrun::Turns => {
            format!("it ran too long: the time cap is {MOST_TURNS} calls and rounds of loops; is a loop endless?")
        }
        Overrun::Time => "it ran too long: the time cap is half a second".to_owned(),
        Overrun::Depth => {
            format!("endless recursion; to call the layer below, self:{step}(…) should be Base.{step}(self, …)")
        }
        Overrun::Memory => format!("it used too much memory: the cap is {} MB", MOST_BYTES >> 20),
        Overrun::LongString => format!("it used too much memory: the cap for one string is {LONGEST_STRING} bytes"),
        Overrun::Fault => return None,
    })
}

/// For a failure that is no patch's doing.
pub fn of_lua_itself(error: mlua::Error) -> Error {
    Error::new(format!("Lua cannot run the patches: {}", innermost(&error)))
}
