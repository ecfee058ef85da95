//! The patches that are switched on, and places in them.

use mlua::{Function, Lua};

use super::tokens::{LuaToken, tokens};
use crate::damage::Patch;
use crate::problem::{Error, Problem, ProblemKind, ProblemPlace};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PatchLine {
    /// Among those that are switched on.
    pub patch: usize,
    pub line: Option<usize>,
}

impl PatchLine {
    pub fn whole(patch: usize) -> Self {
        Self { patch, line: None }
    }

    /// What Lua calls the patch's code. A name of the author's choosing could be mistaken for another's.
    pub fn chunk_name(self) -> String {
        format!("=patch {}", self.patch + 1)
    }

    fn in_chunk(chunk_name: &str, line: Option<usize>) -> Option<Self> {
        let number: usize = chunk_name.strip_prefix("=patch ")?.parse().ok()?;
        Some(Self { patch: number - 1, line })
    }

    /// Where the function begins, if a patch wrote it.
    pub fn of(function: &Function) -> Option<Self> {
        let info = function.info();
        Self::in_chunk(&info.source?, info.line_defined)
    }

    /// The innermost line of a patch that is running, and the name of its function.
    pub fn running(lua: &Lua) -> Option<(Self, Option<String>)> {
        let frame_at = |level: usize| {
            lua.inspect_stack(level, |frame| {
                let place = Self::in_chunk(&frame.source().source?, frame.current_line())?;
                Some((place, frame.names().name.map(Into::into)))
            })
        };
        (0..).map_while(frame_at).flatten().next()
    }
}

pub struct Sources {
    /// Each with its index among all the patches, switched on or not.
    enabled: Vec<(usize, Patch)>,
}

impl Sources {
    pub fn enabled_among(patches: &[Patch]) -> Self {
        Self { enabled: patches.iter().cloned().enumerate().filter(|(_, patch)| !patch.disabled).collect() }
    }

    pub fn count(&self) -> usize {
        self.enabled.len()
    }

    pub fn name(&self, patch: usize) -> &str {
        &self.enabled[patch].1.name
    }

    pub fn text(&self, patch: usize) -> &str {
        &self.enabled[patch].1.source
    }

    pub fn tokens(&self, patch: usize) -> Vec<LuaToken<'_>> {
        tokens(self.text(patch))
    }

    pub fn error(&self, place: PatchLine, cause: &str) -> Error {
        self.placed(place, Problem::error(cause)).into()
    }

    pub fn placed(&self, place: PatchLine, problem: Problem) -> Problem {
        let (index, patch) = &self.enabled[place.patch];
        let place = ProblemPlace::Patch { index: *index, name: patch.name.clone(), line: place.line };
        problem.of_kind(ProblemKind::Patch).at(place)
    }

    /// The first line from `place` on that gives `name` a value, or else `place` itself.
    pub fn assignment(&self, place: PatchLine, name: &str) -> PatchLine {
        let tokens = self.tokens(place.patch);
        let assignment = tokens.array_windows().find(|[before, token, after]| {
            Some(token.line) >= place.line && token.text == name && before.text != "local" && after.assigns()
        });
        match assignment {
            Some([_, token, _]) => PatchLine { line: Some(token.line), ..place },
            None => place,
        }
    }
}
