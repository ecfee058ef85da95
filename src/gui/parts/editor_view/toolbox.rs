//! Which tiles and controls the editor shows. A puzzle leaves out those that it has not taught yet.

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

    pub fn has_tile(&self, sort: TileSort) -> bool {
        self.tiles.contains(&sort)
    }
}
