//! An If's condition as a node graph. The graph is only a view: each gesture becomes an edit of
//! the branch, from which the graph is laid out afresh.

pub mod diagram;

use egui::emath::TSTransform;
use egui::{Frame, Pos2, Rect, RichText, Stroke, Ui, pos2, vec2};
use egui_snarl::ui::{
    BackgroundPattern, NodeLayout, PinInfo, PinPlacement, SnarlPin, SnarlStyle, SnarlViewer, SnarlWidget, WireStyle,
};
use egui_snarl::{InPin, InPinId, NodeId, OutPin, OutPinId, Snarl};

use crate::editor::offers::{Offers, Sensor};
use crate::editor::{Editor, EditorPage};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Picker, describe, icon_button, muted, strong};
use crate::gui::parts::playback::Playback;
use crate::gui::parts::tiles::sensor_choice;
use crate::problem::Result;
use crate::program::edit::{Gate, Socket};
use crate::program::{Branch, Condition, ConditionId, ConditionKind, Program, TileId, Wording};
use crate::words::Keyword;
use diagram::{Readings, lay_out, reading_text, wire_colour};

const SENSOR_WIDTH: f32 = 300.0;
const GATE_WIDTH: f32 = 160.0;
const ROW: f32 = 78.0;

#[derive(Default)]
pub struct CircuitView {
    /// `None` is the If itself.
    graph: Snarl<Option<Condition>>,
    built_for: Option<(TileId, u64)>,
    /// What the view should be fitted to in the next frame.
    to_fit: Option<Rect>,
}

enum Gesture {
    Wire(ConditionId, Socket),
    Unwire(ConditionId),
    Remove(ConditionId),
    Change(ConditionId, Sensor),
    Add(Sensor),
}

impl Gesture {
    fn apply(self, program: &mut Program, tile: TileId) -> Result<()> {
        match self {
            Self::Wire(node, socket) => program.branch_mut(tile)?.wire(node, socket),
            Self::Unwire(node) => program.branch_mut(tile)?.unwire(node),
            Self::Remove(node) => program.branch_mut(tile)?.remove_node(node),
            Self::Change(node, sensor) => sensor
                .make(program)
                .and_then(|kind| program.branch_mut(tile)?.node_mut(node).map(|node| node.kind = kind)),
            Self::Add(sensor) => sensor
                .make(program)
                .and_then(|kind| program.branch_mut(tile).map(|branch| branch.loose.push(kind.into()))),
        }
    }
}

impl CircuitView {
    fn build(&mut self, branch: &Branch) {
        let (mut placed, mut rows) = (Vec::new(), 0.0);
        branch.circuits().for_each(|circuit| lay_out(circuit, None, &mut rows, &mut placed));
        placed
            .iter_mut()
            .filter(|own| own.node.kind.is_gate())
            .for_each(|own| own.column = own.node.depth().max(2) - 1);
        let place = |column: usize, row: f32| {
            pos2(if column == 0 { 0.0 } else { SENSOR_WIDTH + (column - 1) as f32 * GATE_WIDTH }, row * ROW)
        };
        let last = placed.iter().map(|own| own.column).max().unwrap_or(0) + 1;
        self.graph = Snarl::new();
        let output = self.graph.insert_node(place(last, placed[0].row), None);
        let mut nodes: Vec<Option<NodeId>> = Vec::new();
        for (index, own) in placed.iter().enumerate() {
            let node = (!own.node.is_unchosen())
                .then(|| self.graph.insert_node(place(own.column, own.row), Some(own.node.clone())));
            let input = |gate: usize| {
                Some(InPinId {
                    node: nodes[gate]?,
                    input: placed[gate].node.inputs().iter().position(|input| input.id == own.node.id)?,
                })
            };
            if let Some((node, to)) =
                node.zip(own.feeds.map_or((index == 0).then_some(InPinId { node: output, input: 0 }), input))
            {
                self.graph.connect(OutPinId { node, output: 0 }, to);
            }
            nodes.push(node);
        }
        self.to_fit = Some(Rect::from_min_max(Pos2::ZERO, place(last, rows) + vec2(90.0, 20.0)).expand(20.0));
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut Editor, playback: &Playback, tile: TileId) {
        let (program, rulebook, theme) = (editor.program(), editor.battle().rules().clone(), theme::of(ui));
        let Some(branch) = program.tile(tile).and_then(|tile| tile.branch()) else { return };
        if self.built_for.replace((tile, editor.revision())) != Some((tile, editor.revision())) {
            self.build(branch);
        }
        let (readings, when) = readings(playback, editor, tile);
        let (offers, wording) =
            (Offers::new(&program, &rulebook, editor.routine_id()), Wording::new(&program, &rulebook));
        let mut viewer = Viewer { offers, wording, theme, readings, gesture: None, fit: None };
        ui.horizontal(|ui| viewer.toolbar(ui, editor, &when));
        let room = ui.available_rect_before_wrap();
        viewer.fit = self.to_fit.take().map(|nodes| {
            let scaling = (room.size() / nodes.size()).min_elem().clamp(0.4, 1.0);
            TSTransform::new(room.center() - nodes.center() * scaling, scaling)
        });
        SnarlWidget::new().id_salt("circuit").style(style(theme)).show(&mut self.graph, &mut viewer, ui);
        if let Some(gesture) = viewer.gesture {
            editor.edit("Rewire the condition", |program| gesture.apply(program, tile));
        }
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

fn style(theme: &Theme) -> SnarlStyle {
    SnarlStyle {
        node_layout: Some(NodeLayout::coil().with_min_pin_row_height(14.0)),
        node_frame: Some(
            Frame::new()
                .fill(theme.raised)
                .stroke(Stroke::new(1.0, theme.line))
                .corner_radius(theme::RADIUS)
                .inner_margin(6),
        ),
        header_frame: Some(Frame::new().inner_margin(egui::Margin::symmetric(6, 4))),
        header_drag_space: Some(egui::Vec2::ZERO),
        collapsible: Some(false),
        pin_size: Some(13.0),
        pin_placement: Some(PinPlacement::Edge),
        wire_width: Some(2.5),
        wire_style: Some(WireStyle::Bezier3),
        wire_frame_size: Some(50.0),
        bg_frame: Some(Frame::new().fill(theme.sunken).corner_radius(theme::RADIUS)),
        bg_pattern: Some(BackgroundPattern::NoPattern),
        min_scale: Some(0.4),
        max_scale: Some(1.5),
        ..SnarlStyle::new()
    }
}

struct Viewer<'a> {
    offers: Offers<'a>,
    wording: Wording<'a>,
    theme: &'static Theme,
    readings: Readings,
    gesture: Option<Gesture>,
    fit: Option<TSTransform>,
}

impl Viewer<'_> {
    fn sensors(&self) -> Vec<Choice<Sensor>> {
        self.offers
            .sensors()
            .into_iter()
            .map(|sensor| sensor_choice(sensor, self.offers.program, &self.wording))
            .collect()
    }

    fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor, when: &str) {
        if icon_button(ui, icons::ARROW_LEFT, "Back to the queue").clicked() {
            editor.focus.view = EditorPage::Queue;
        }
        strong(ui, "Circuit", theme::BODY, self.theme.text)
            .on_hover_text("Drag from a dot to a dot to wire them. Right-click a dot to unwire it: the node stays.");
        self.gesture = Picker::new("Add a sensor", "+ Sensor").show(ui, || self.sensors()).map(Gesture::Add);
        for gate in Gate::ALL {
            if ui.button(format!("+ {gate}")).clicked() {
                self.gesture = Some(Gesture::Add(Sensor::Plain(gate.over(Vec::new()))));
            }
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(when).color(self.theme.muted)).truncate())
        });
    }

    fn pin(&self, ui: &mut Ui, source: Option<&Condition>, label: String) -> PinInfo {
        describe(&ui.allocate_response(vec2(1.0, 14.0), egui::Sense::hover()), &label);
        let colour = source.map_or(self.theme.muted, |source| wire_colour(self.theme, self.readings.get(&source.id)));
        PinInfo::circle()
            .with_fill(if source.is_some() { colour } else { self.theme.sunken })
            .with_stroke(Stroke::new(1.5, colour))
            .with_wire_color(colour)
    }
}

impl SnarlViewer<Option<Condition>> for Viewer<'_> {
    fn title(&mut self, node: &Option<Condition>) -> String {
        node.as_ref().map_or_else(|| "If".to_owned(), |node| self.wording.node(&node.kind))
    }

    fn show_header(
        &mut self,
        node: NodeId,
        _inputs: &[InPin],
        _outputs: &[OutPin],
        ui: &mut Ui,
        graph: &mut Snarl<Option<Condition>>,
    ) {
        let title = self.title(&graph[node]);
        let Some(condition) = &graph[node] else {
            return drop(strong(ui, format!("{} If", icons::GIT_FORK), theme::LARGE, self.theme.gold));
        };
        if condition.kind.is_gate() {
            strong(ui, &title, theme::BODY, self.theme.text);
        } else {
            ui.set_max_width(SENSOR_WIDTH - 60.0);
            if let Some(sensor) = Picker::new("Sensor", &title)
                .flat(self.theme.text)
                .most_width(SENSOR_WIDTH - 90.0)
                .show(ui, || self.sensors())
            {
                self.gesture = Some(Gesture::Change(condition.id, sensor));
            }
        }
        if icon_button(ui, icons::X, &format!("Remove {title}")).clicked() {
            self.gesture = Some(Gesture::Remove(condition.id));
        }
    }

    fn inputs(&mut self, node: &Option<Condition>) -> usize {
        match node {
            // A spare one takes the next wire.
            Some(Condition { kind: ConditionKind::And(inputs) | ConditionKind::Or(inputs), .. }) => inputs.len() + 1,
            Some(node) => node.inputs().len(),
            None => 1,
        }
    }

    fn outputs(&mut self, node: &Option<Condition>) -> usize {
        usize::from(node.is_some())
    }

    fn show_input(
        &mut self,
        pin: &InPin,
        ui: &mut Ui,
        graph: &mut Snarl<Option<Condition>>,
    ) -> impl SnarlPin + 'static {
        let label = format!("Input {} of {}", pin.id.input + 1, self.title(&graph[pin.id.node]));
        self.pin(ui, pin.remotes.first().and_then(|source| graph[source.node].as_ref()), label)
    }

    fn show_output(
        &mut self,
        pin: &OutPin,
        ui: &mut Ui,
        graph: &mut Snarl<Option<Condition>>,
    ) -> impl SnarlPin + 'static {
        let (label, node) = (format!("Output of {}", self.title(&graph[pin.id.node])), graph[pin.id.node].as_ref());
        let info = self.pin(ui, node, label);
        match node.and_then(|node| Some((node, *self.readings.get(&node.id)?))) {
            Some((node, reading)) => ui.label(RichText::new(reading_text(node, reading)).small().color(if reading.0 {
                self.theme.good
            } else {
                self.theme.muted
            })),
            None => muted(ui, if pin.remotes.is_empty() { "loose" } else { "" }),
        };
        info
    }

    fn connect(&mut self, from: &OutPin, to: &InPin, graph: &mut Snarl<Option<Condition>>) {
        let socket = graph[to.id.node].as_ref().map_or(Socket::Test, |gate| Socket::Input(gate.id, to.id.input));
        self.gesture = graph[from.id.node].as_ref().map(|node| Gesture::Wire(node.id, socket));
    }

    fn disconnect(&mut self, from: &OutPin, _to: &InPin, graph: &mut Snarl<Option<Condition>>) {
        self.drop_outputs(from, graph);
    }

    fn drop_outputs(&mut self, pin: &OutPin, graph: &mut Snarl<Option<Condition>>) {
        self.gesture = graph[pin.id.node].as_ref().map(|node| Gesture::Unwire(node.id));
    }

    fn drop_inputs(&mut self, pin: &InPin, graph: &mut Snarl<Option<Condition>>) {
        self.gesture =
            pin.remotes.first().and_then(|source| graph[source.node].as_ref()).map(|node| Gesture::Unwire(node.id));
    }

    fn current_transform(&mut self, to_global: &mut TSTransform, _graph: &mut Snarl<Option<Condition>>) {
        *to_global = self.fit.take().unwrap_or(*to_global);
    }
}
