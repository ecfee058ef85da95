//! The circuit's nodes and pins, as the node graph asks for them.

use std::collections::HashMap;

use egui::emath::TSTransform;
use egui::{Frame, LayerId, Rect, RichText, Stroke, Ui, Vec2, vec2};
use egui_snarl::ui::{
    BackgroundPattern, NodeLayout, PinInfo, PinPlacement, SnarlPin, SnarlStyle, SnarlViewer, WireStyle,
};
use egui_snarl::{InPin, NodeId, OutPin, Snarl};

use super::diagram::{Readings, reading_text, wire_colour};
use super::{Gesture, LEAST_ZOOM};
use crate::editor::offers::{Offers, TestOffer};
use crate::editor::{Editor, EditorPage};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Picker, describe, icon_button, muted, strong};
use crate::gui::parts::tiles::sensor_choice;
use crate::program::edit::{Gate, Socket};
use crate::program::{Condition, ConditionKind, Wording};
use crate::words::Keyword;

const SENSOR_WIDTH: f32 = 420.0;

pub fn style(theme: &Theme) -> SnarlStyle {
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
        min_scale: Some(LEAST_ZOOM),
        max_scale: Some(2.0),
        ..SnarlStyle::new()
    }
}

pub struct Viewer<'a> {
    pub offers: Offers<'a>,
    pub wording: Wording<'a>,
    pub theme: &'static Theme,
    pub readings: Readings,
    /// Replaces the view's pan and zoom.
    pub fit: Option<TSTransform>,
    pub drawn: DrawnCircuit,
}

/// What a frame of the graph has found out.
#[derive(Default)]
pub struct DrawnCircuit {
    pub gesture: Option<Gesture>,
    pub sizes: HashMap<NodeId, Vec2>,
    pub layer: Option<LayerId>,
}

impl Viewer<'_> {
    fn sensors(&self) -> Vec<Choice<TestOffer>> {
        self.offers
            .sensors()
            .into_iter()
            .map(|sensor| sensor_choice(sensor, self.offers.program, &self.wording))
            .collect()
    }

    pub fn toolbar(&mut self, ui: &mut Ui, editor: &mut Editor, when: &str) {
        if icon_button(ui, icons::ARROW_LEFT, "Back to the routine").clicked() {
            editor.focus.view = EditorPage::Routine;
        }
        strong(ui, "Circuit", theme::BODY, self.theme.text)
            .on_hover_text("Drag from a dot to a dot to wire them. Right-click a dot to unwire it: the node stays.");
        self.drawn.gesture = Picker::new("Add a sensor", "+ Sensor").show(ui, || self.sensors()).map(Gesture::Add);
        for gate in Gate::ALL {
            if ui.button(format!("+ {gate}")).clicked() {
                self.drawn.gesture = Some(Gesture::Add(TestOffer::Plain(gate.over(Vec::new()))));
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
            strong(ui, format!("{} If", icons::GIT_FORK), theme::LARGE, self.theme.gold);
            return;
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
                self.drawn.gesture = Some(Gesture::Change(condition.id, sensor));
            }
        }
        if icon_button(ui, icons::X, &format!("Remove {title}")).clicked() {
            self.drawn.gesture = Some(Gesture::Remove(condition.id));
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
        let label = format!("Output of {}", self.title(&graph[pin.id.node]));
        let node = graph[pin.id.node].as_ref();
        let info = self.pin(ui, node, label);
        match node.and_then(|node| Some((node, *self.readings.get(&node.id)?))) {
            Some((node, reading)) => ui.label(RichText::new(reading_text(node, reading)).color(if reading.0 {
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
        self.drawn.gesture = graph[from.id.node].as_ref().map(|node| Gesture::Wire(node.id, socket));
    }

    fn disconnect(&mut self, from: &OutPin, _to: &InPin, graph: &mut Snarl<Option<Condition>>) {
        self.drop_outputs(from, graph);
    }

    fn drop_outputs(&mut self, pin: &OutPin, graph: &mut Snarl<Option<Condition>>) {
        self.drawn.gesture = graph[pin.id.node].as_ref().map(|node| Gesture::Unwire(node.id));
    }

    fn drop_inputs(&mut self, pin: &InPin, graph: &mut Snarl<Option<Condition>>) {
        self.drawn.gesture =
            pin.remotes.first().and_then(|source| graph[source.node].as_ref()).map(|node| Gesture::Unwire(node.id));
    }

    fn final_node_rect(&mut self, node: NodeId, rect: Rect, ui: &mut Ui, _graph: &mut Snarl<Option<Condition>>) {
        self.drawn.sizes.insert(node, rect.size().round());
        self.drawn.layer = Some(ui.layer_id());
    }

    fn current_transform(&mut self, to_global: &mut TSTransform, _graph: &mut Snarl<Option<Condition>>) {
        *to_global = self.fit.take().unwrap_or(*to_global);
    }
}
