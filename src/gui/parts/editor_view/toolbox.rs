//! Which tiles and controls the editor shows. A puzzle leaves out those that it has not taught yet.

use crate::gui::kit::command::Command;
use crate::program::TileSort;
use crate::words::Keyword;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    /// Orders to several units.
    Groups,
    /// The switch to the opponent's program.
    Opponent,
    /// The buttons that move, duplicate and negate rules.
    RuleBar,
    /// The switches between the views and between the layouts.
    Views,
    /// The fine steps, breakpoints and the log.
    Debugger,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Toolbox {
    /// The list of routines comes with the call, and that of variables with Set and Add.
    pub tiles: Vec<TileSort>,
    pub tools: Vec<Tool>,
}

impl Default for Toolbox {
    fn default() -> Self {
        let tools = vec![Tool::Groups, Tool::Opponent, Tool::RuleBar, Tool::Views, Tool::Debugger];
        Self { tiles: TileSort::ALL.to_vec(), tools }
    }
}

impl Toolbox {
    pub fn has(&self, tool: Tool) -> bool {
        self.tools.contains(&tool)
    }

    /// Whether the command makes no tile that is left out.
    pub fn allows(&self, command: Command) -> bool {
        match command {
            Command::NewRule | Command::WrapInIf => self.has_tile(TileSort::If),
            Command::Extract => self.has_tile(TileSort::Call),
            Command::NewVariable => self.has_tile(TileSort::Set) || self.has_tile(TileSort::Add),
            _ => true,
        }
    }

    /// Whether a context menu lists the command.
    pub fn lists(&self, command: Command) -> bool {
        match command {
            Command::ForEachAim | Command::ForUnit | Command::SwapArms | Command::ElseIf => self.has(Tool::RuleBar),
            Command::Breakpoint | Command::RunToTile | Command::FindUses => self.has(Tool::Debugger),
            _ => self.allows(command),
        }
    }

    pub fn has_tile(&self, sort: TileSort) -> bool {
        self.tiles.contains(&sort)
    }
}
