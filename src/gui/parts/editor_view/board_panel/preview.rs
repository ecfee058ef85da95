//! What an order does, shown before the playhead gets there.
//!
//! A preview is always a beat of a battle that was really played, so it cannot promise what the battle does not give.
//! For a tile that is not in the program yet, that is the battle with the tile put in at the caret.

use egui::Context;

use crate::battle::Side;
use crate::debugger::{Recording, What};
use crate::editor::offers::Offer;
use crate::editor::{Backing, Draft, Editor};
use crate::gui::kit::icons;
use crate::gui::parts::board::Scene;
use crate::jobs::Job;
use crate::program::edit::TilePlace;
use crate::program::{TileId, TileKind, walk};

pub struct BeatPreview {
    /// `None` for an order that is never played.
    pub scene: Option<Scene>,
    pub caption: String,
}

/// How far from the playhead a preview may look for a play of its order.
#[derive(Clone, Copy)]
pub enum PreviewRange {
    ThisRound,
    AnyRound,
}

impl BeatPreview {
    /// The play of `order` nearest to this round and beat.
    pub fn of(
        recording: &Recording,
        side: Side,
        order: TileId,
        (round, beat): (u16, u16),
        range: PreviewRange,
    ) -> Self {
        let plays = recording.beats().filter(|&moment| recording.tile_at(moment, side) == Some(order));
        let distance = |&moment: &usize| {
            let own = recording.moments[moment];
            (own.round.abs_diff(round), own.beat.abs_diff(beat))
        };
        let Some(moment) = plays.min_by_key(distance) else { return Self::absent("Not played in this battle") };
        let played = recording.moments[moment];
        if matches!(range, PreviewRange::ThisRound) && played.round != round {
            return Self::absent(&format!("Not played in this round, but in round {}", played.round));
        }
        let What::Beat(tiles) = played.what else { return Self::absent("Not played in this battle") };
        let outcome = tiles[side].map(|(_, outcome)| crate::debugger::outcome_word(outcome)).unwrap_or_default();
        let when = if played.round == round { format!("Beat {}", played.beat) } else { recording.when(moment) };
        Self {
            scene: Some(Scene::preview(recording, moment, side)),
            caption: format!("{} {when}: {outcome}", icons::EYE),
        }
    }

    fn absent(why: &str) -> Self {
        Self { scene: None, caption: format!("{} {why}", icons::EYE_SLASH) }
    }
}

/// All that the battle with a new tile depends on.
#[derive(PartialEq)]
struct Insertion {
    revision: u64,
    side: Side,
    selection: Vec<TileId>,
    place: Option<TilePlace>,
    tile: TileKind,
}

/// Plays the battle as it would be with one more tile, off the window's thread.
#[derive(Default)]
pub struct InsertionTrial {
    job: Job<Insertion, Option<(Recording, TileId)>>,
}

impl InsertionTrial {
    /// The battle, and the new order in it. `None` until it has been played, and if it cannot be.
    pub fn follow(&mut self, ctx: &Context, editor: &Editor, tile: &TileKind) -> Option<&(Recording, TileId)> {
        let insertion = Insertion {
            revision: editor.revision(),
            side: editor.side(),
            selection: editor.focus.tiles.clone(),
            place: editor.insertion_place(),
            tile: tile.clone(),
        };
        if self.job.input() != Some(&insertion) {
            let draft = Draft { battle: editor.battle().as_ref().clone(), backing: Backing::None };
            let mut copy = Editor::new(draft, editor.locks, 0);
            copy.show_side(editor.side());
            copy.focus = editor.focus.clone();
            copy.insert(None, Offer::Tile(tile.clone()));
            let order = new_order(editor, &copy);
            let battle = copy.battle().as_ref().clone();
            self.job.start(ctx, insertion, move |_| match order {
                Some(order) => Ok(Some((Recording::of(&battle)?, order))),
                None => Ok(None),
            });
        }
        self.job.poll();
        self.job.output()?.as_ref()
    }
}

/// The order that `after` has selected, alone or in its guard, if `before` does not have it.
fn new_order(before: &Editor, after: &Editor) -> Option<TileId> {
    let added = std::slice::from_ref(after.selected_tile()?);
    let order = walk(added).find(|tile| tile.order().is_some())?.id;
    before.program().tile(order).is_none().then_some(order)
}
