//! The causes of errors in patches, in words that say what to do about them.

use mlua::Value;

use super::meter::{LONGEST_STRING, MOST_BYTES, MOST_TURNS, MOST_WORK, Overrun};
use super::reference::{ReferenceTopic, names_in};
use super::tokens::LuaToken;
use crate::problem::{Error, ProblemKind};
use crate::words::{clipped, printable, quoted, suggestion};

pub const NOTHING_IS_KEPT: &str = "a patch can keep nothing from one blow to the next";
const FRAME: &str = "; a patch begins with the two lines `local Script = setmetatable({}, {__index = Base})` and \
    `Script.__index = Script`, and ends with `return Script`";

/// What Lua programmers may reach for and not find.
const WITHHELD: [&str; 18] = [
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
    "random",
    "randomseed",
    "require",
    "setfenv",
    "utf8",
];

/// What Lua threw on `line` of a patch, with advice where its own words would puzzle. `last_miss` describes the
/// last field that the patch asked for in vain.
pub fn describe_thrown(thrown: &Value, patch: &[LuaToken], line: Option<usize>, last_miss: Option<&str>) -> String {
    let said = match thrown {
        Value::String(text) => without_position(&text.to_string_lossy()).to_owned(),
        Value::Error(error) => innermost(error),
        Value::Integer(_) | Value::Number(_) => {
            format!("it raised the error {}", thrown.to_string().unwrap_or_default())
        }
        other => format!("it raised an error that is a {}, not a message", other.type_name()),
    };
    let on_line = || patch.iter().filter(|token| Some(token.line) == line).map(|token| token.text);
    let missing_method = said.split_once("missing method '").and_then(|(_, rest)| rest.split('\'').next());
    let met_nil = said.contains("nil") || missing_method.is_some();

    let advice = if said.contains("readonly table") {
        let way_round = if on_line().any(|text| text == "info") { "; change a table.clone of it instead" } else { "" };
        format!(
            "; {NOTHING_IS_KEPT}, so the units, Base, its globals and the tables made while loading are frozen{way_round}"
        )
    } else if !met_nil {
        String::new()
    } else if let Some(name) = on_line().find(|text| WITHHELD.contains(text)) {
        format!("; the sandbox withholds {}", quoted(name))
    } else if let Some(miss) = last_miss {
        format!("; {miss}")
    } else {
        match missing_method {
            Some(name) if names_in(ReferenceTopic::Loading).any(|own| own == name) => FRAME.to_owned(),
            Some(name) => suggestion(
                name,
                [ReferenceTopic::Step, ReferenceTopic::Factor, ReferenceTopic::Loading, ReferenceTopic::Helper]
                    .into_iter()
                    .flat_map(names_in),
            ),
            None => frame_advice(patch).to_owned(),
        }
    };
    format!("{}{advice}", printable(&clipped(&said, 200)))
}

/// Names the lines around a patch if this looks like a snippet without them, and is empty otherwise.
pub fn frame_advice(patch: &[LuaToken]) -> &'static str {
    let has = |text: &str| patch.iter().any(|token| token.text == text);
    let makes_script = patch.array_windows().any(|[name, next]| name.text == "Script" && next.text == "=");
    let is_body_of_a_method = !has("function") && (has("self") || has("info"));
    if !makes_script && (has("Script") || is_body_of_a_method) { FRAME } else { "" }
}

/// The line and the cause of a compiler's message, which reads `12: Expected…`.
pub fn describe_syntax_error(message: &str, patch: &[LuaToken]) -> (Option<usize>, String) {
    let (line, cause) = message.split_once(": ").unwrap_or(("", message));
    let line: Option<usize> = line.parse().ok();
    let has_goto = patch.iter().any(|token| token.text == "goto");
    let advice = if has_goto {
        "; Luau has no goto, but it has continue, so a goto can only lead to the end of its own loop"
    } else {
        frame_advice(patch)
    };
    (line, format!("it does not load: {}{advice}", printable(&clipped(cause, 200))))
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

/// `function` is the one that was running. `None` for a stop that is no cap.
pub fn describe_cap(stop: Overrun, function: Option<&str>) -> Option<String> {
    let step = match function {
        Some(name) if name.starts_with("get") || name == "calculate" => clipped(name, 44),
        _ => "step".to_owned(),
    };
    Some(match stop {
        Overrun::Turns => {
            format!("it ran too long: the time cap is {MOST_TURNS} calls and rounds of loops; is a loop endless?")
        }
        Overrun::Work => format!(
            "it ran too long: the time cap is {} million operations, and long tables, strings and patches count for many; is a loop endless?",
            MOST_WORK / 1_000_000
        ),
        Overrun::Depth => {
            format!("endless recursion; to call the layer below, self:{step}(…) should be Base.{step}(self, …)")
        }
        Overrun::Memory => format!("it used too much memory: the cap is {} MB", MOST_BYTES >> 20),
        Overrun::LongString => format!("it used too much memory: the cap for one string is {LONGEST_STRING} bytes"),
        Overrun::Cancelled | Overrun::Fault => return None,
    })
}

/// For a failure that is no patch's doing.
pub fn of_lua_itself(error: mlua::Error) -> Error {
    Error::of(ProblemKind::Patch, format!("Lua cannot run the patches: {}", innermost(&error)))
}
