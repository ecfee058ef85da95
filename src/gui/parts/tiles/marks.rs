//! What is known about a routine's tiles beyond what they say: the playhead, problems, breakpoints and statistics.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use egui::Color32;

use super::{Statistics, TileFigures};
use crate::battle::Side;
use crate::debugger::{Recording, TileMark, Trace, Trigger};
use crate::editor::Editor;
use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::parts::playback::Playback;
use crate::problem::Severity;
use crate::program::check::Spot;
use crate::program::{Arm, ConditionId, TileId};

/// Its methods take `within`: the calls that are unfolded on the way from the shown routine to a tile.
#[derive(Default)]
pub struct RunMarks<'a> {
    pub statistics: Option<&'a Statistics>,
    pub problems: HashMap<TileId, Severity>,
    pub breakpoints: HashSet<TileId>,
    playhead: Option<(Arc<Recording>, usize, Side)>,
    /// Those by which the player came into the shown routine.
    calls: Vec<TileId>,
    traces: RefCell<HashMap<Vec<TileId>, Rc<Trace>>>,
}

impl<'a> RunMarks<'a> {
    pub fn new(editor: &Editor, playback: &Playback, statistics: Option<&'a Statistics>) -> Self {
        let side = editor.side();
        let mut marks = Self {
            statistics,
            playhead: playback.recording().map(|recording| (recording, playback.moment(), side)),
            calls: editor.focus.calls.clone(),
            ..Self::default()
        };
        // Reversed, so that an error wins over a warning on the same tile.
        for finding in editor.analysis().findings[side].iter().rev() {
            if let Spot::Tile(_, tile) = finding.spot {
                marks.problems.insert(tile, finding.severity);
            }
        }
        for (own, trigger) in playback.breakpoints.iter() {
            if let Trigger::Tile(tile, _) = trigger
                && *own == side
            {
                marks.breakpoints.insert(*tile);
            }
        }
        marks
    }

    pub fn trace(&self, within: &[TileId]) -> Rc<Trace> {
        if let Some(trace) = self.traces.borrow().get(within) {
            return Rc::clone(trace);
        }
        let trace = Rc::new(match &self.playhead {
            Some((recording, moment, side)) => recording.trace_within(*moment, *side, &[&self.calls, within].concat()),
            None => Trace::default(),
        });
        self.traces.borrow_mut().insert(within.to_vec(), Rc::clone(&trace));
        trace
    }

    pub fn figures(&self, within: &[TileId], tile: TileId) -> Option<TileFigures> {
        self.statistics?.figures(&[&self.calls, within].concat(), tile)
    }

    /// Whether the If has taken its other arm in this round.
    pub fn skips(&self, within: &[TileId], tile: TileId, arm: Arm) -> bool {
        matches!(self.trace(within).marks.get(&tile), Some(&(TileMark::Took(taken), _)) if taken != arm)
    }

    /// What each of an If's sensors and gates gave when it was asked in this round.
    pub fn truths(&self, within: &[TileId], tile: TileId) -> HashMap<ConditionId, bool> {
        match (&self.playhead, self.trace(within).marks.get(&tile)) {
            (Some((recording, ..)), Some(&(TileMark::Took(_), moment))) => {
                recording.readings(moment).into_iter().map(|(node, (truth, _))| (node, truth)).collect()
            }
            _ => HashMap::new(),
        }
    }

    /// What has become of the tile in this round: an icon, its colour, and the same in words.
    pub fn badge(
        &self,
        within: &[TileId],
        tile: TileId,
        theme: &Theme,
    ) -> Option<(&'static str, Color32, &'static str)> {
        let trace = self.trace(within);
        let mark = match trace.call_outcomes.get(&tile) {
            Some(&outcome) => TileMark::Played(outcome),
            None => trace.marks.get(&tile)?.0,
        };
        Some(match mark {
            TileMark::Played(outcome) => {
                (icons::outcome(outcome), theme.outcome(outcome), crate::debugger::outcome_word(outcome))
            }
            TileMark::Took(Arm::Then) => (icons::ARROW_CIRCLE_RIGHT, theme.good, "true"),
            TileMark::Took(Arm::Else) => (icons::ARROW_CIRCLE_DOWN, theme.muted, "false"),
            TileMark::OutOfBeats => (icons::HOURGLASS_LOW, theme.gold, "not reached, as the beats ran out"),
            TileMark::Done => (icons::ARROW_CIRCLE_RIGHT, theme.muted, "played"),
        })
    }
}
