//! An If's condition as a node graph. The graph is only a view: each gesture becomes an edit of
//! the branch, from which the graph is laid out afresh.

pub mod diagram;
mod layout;
mod viewer;

use std::collections::HashMap;

use egui::emath::TSTransform;
use egui::epaint::{Shape, TextShape};
use egui::{Context, LayerId, Rect, Ui, Vec2};
use egui_snarl::ui::SnarlWidget;
use egui_snarl::{NodeId, Snarl};

use crate::editor::Editor;
use crate::editor::offers::{Offers, TestOffer};
use crate::gui::kit::theme;
use crate::gui::parts::playback::Playback;
use crate::problem::Result;
use crate::program::edit::Socket;
use crate::program::{Condition, ConditionId, Program, TileId, Wording};
use diagram::Readings;
use layout::CircuitTree;
use viewer::{DrawnCircuit, Viewer};

/// Any smaller, and the nodes' text would be below the interface's small size.
const LEAST_ZOOM: f32 = theme::SMALL / theme::BODY;

#[derive(Default)]
pub struct CircuitView {
    /// `None` is the If itself.
    graph: Snarl<Option<Condition>>,
    tree: CircuitTree,
    built_for: Option<(TileId, u64)>,
    /// The sizes of the nodes as they were last drawn, which they are laid out by.
    sizes: HashMap<NodeId, Vec2>,
    /// The room and the nodes' bounds that the view was last fitted to.
    fitted: Option<(Rect, Rect)>,
    bounds: Option<Rect>,
}

enum Gesture {
    Wire(ConditionId, Socket),
    Unwire(ConditionId),
    Remove(ConditionId),
    Change(ConditionId, TestOffer),
    Add(TestOffer),
}

impl Gesture {
    fn apply(self, program: &mut Program, tile: TileId) -> Result<()> {
        match self {
            Self::Wire(node, socket) => program.branch_mut(tile)?.wire(node, socket),
            Self::Unwire(node) => program.branch_mut(tile)?.unwire(node),
            Self::Remove(node) => program.branch_mut(tile)?.remove_node(node),
            Self::Change(node, sensor) => {
                let kind = sensor.make(program)?;
                program.branch_mut(tile)?.node_mut(node)?.kind = kind;
                Ok(())
            }
            Self::Add(sensor) => {
                let kind = sensor.make(program)?;
                program.branch_mut(tile)?.loose.push(kind.into());
                Ok(())
            }
        }
    }
}

impl CircuitView {
    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, playback: &Playback, tile: TileId) {
        let program = editor.program();
        let rulebook = editor.battle().rules().clone();
        let theme = theme::of(ui);
        let Some(branch) = program.tile(tile).and_then(|tile| tile.branch()) else { return };
        if self.built_for != Some((tile, editor.revision())) {
            self.built_for = Some((tile, editor.revision()));
            self.graph = Snarl::new();
            self.tree = CircuitTree::build(branch, &mut self.graph);
            self.bounds = Some(self.tree.lay_out(&mut self.graph, &self.sizes));
            self.fitted = None;
        }
        let (readings, when) = readings(playback, editor, tile);
        let mut viewer = Viewer {
            offers: Offers::new(&program, &rulebook, editor.routine_id()),
            wording: Wording::new(&program, &rulebook),
            theme,
            readings,
            fit: None,
            drawn: DrawnCircuit::default(),
        };
        ui.horizontal(|ui| viewer.toolbar(ui, editor, &when));
        viewer.fit = self.refit(ui.available_rect_before_wrap());
        SnarlWidget::new().id_salt("circuit").style(viewer::style(theme)).show(&mut self.graph, &mut viewer, ui);

        let DrawnCircuit { gesture, sizes, layer } = viewer.drawn;
        if let Some(layer) = layer {
            sharpen_text(ui.ctx(), layer);
        }
        if sizes != self.sizes {
            self.sizes = sizes;
            self.bounds = Some(self.tree.lay_out(&mut self.graph, &self.sizes));
            ui.ctx().request_discard("the circuit's nodes have been measured");
            ui.ctx().request_repaint();
        }
        if let Some(gesture) = gesture {
            editor.edit("Rewire the condition", |program| gesture.apply(program, tile));
        }
    }

    /// The graph keeps its view in the window's coordinates, so it is fitted again when its panel moves.
    fn refit(&mut self, room: Rect) -> Option<TSTransform> {
        let nodes = self.bounds?.expand(20.0);
        if self.fitted == Some((room, nodes)) {
            return None;
        }
        self.fitted = Some((room, nodes));
        let scaling = (room.size() / nodes.size()).min_elem().clamp(LEAST_ZOOM, 1.0);
        // One that is too large starts at its first sensor, and is panned from there.
        let centred = room.center() - nodes.center() * scaling;
        Some(TSTransform::new(centred.max(room.min - nodes.min * scaling).round(), scaling))
    }
}

/// A zoomed layer stretches the pictures of its letters. This sets them again at the size that they will have.
fn sharpen_text(ctx: &Context, layer: LayerId) {
    let zoom = ctx.layer_transform_to_global(layer).map_or(1.0, |transform| transform.scaling);
    if zoom == 1.0 {
        return;
    }
    let mut texts = Vec::new();
    ctx.graphics_mut(|layers| {
        for (index, clipped) in layers.entry(layer).all_entries().enumerate() {
            if let Shape::Text(text) = &clipped.shape {
                texts.push((egui::layers::ShapeIdx(index), text.clone()));
            }
        }
    });
    for (index, text) in texts {
        let mut job = text.galley.job.as_ref().clone();
        job.wrap.max_width = job.wrap.max_width * zoom + 2.0;
        for section in &mut job.sections {
            section.format.font_id.size *= zoom;
        }
        let galley = ctx.fonts_mut(|fonts| fonts.layout_job(job));
        let mut sharp = Shape::Text(TextShape { galley, pos: text.pos * zoom, ..text });
        sharp.scale(1.0 / zoom);
        ctx.graphics_mut(|layers| layers.entry(layer).mutate_shape(index, |clipped| clipped.shape = sharp));
    }
}

/// The values from the If's play nearest the playhead, and when that is.
fn readings(playback: &Playback, editor: &Editor, tile: TileId) -> (Readings, String) {
    let Some(recording) = playback.recording() else {
        return (Readings::new(), "Wire everything in to see live values.".to_owned());
    };
    let plays = (0..=recording.last()).filter(|&moment| recording.tile_at(moment, editor.side()) == Some(tile));
    match plays.min_by_key(|moment| moment.abs_diff(playback.moment())) {
        Some(moment) => (recording.readings(moment), recording.when(moment)),
        None => (Readings::new(), "It is never asked in this battle.".to_owned()),
    }
}
