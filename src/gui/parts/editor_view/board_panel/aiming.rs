//! Giving an order by pointing: a unit, and then one of its targets.

use egui::{CursorIcon, Popup, PopupCloseBehavior, Pos2, Sense, Ui};

use crate::battle::Side;
use crate::editor::Editor;
use crate::gui::kit::widgets::{describe, list_row};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{self, Board, Scene, Target};
use crate::program::{Order, TileKind, Wording};

#[derive(Default)]
pub struct Aiming {
    /// On the side that is being edited.
    pub unit: Option<usize>,
    /// The target whose orders are listed, where it has several.
    listed: Option<Pos2>,
}

/// What the pointer is on while the player aims.
#[derive(Default)]
pub struct AimedAt {
    pub target: Option<Pos2>,
    /// The tile that a click would add.
    pub tile: Option<TileKind>,
}

pub fn targets_of(editor: &Editor, scene: &Scene, side: Side, unit: usize) -> Vec<Target> {
    let battle = editor.battle();
    let Some(own) = battle.program(side).units.get(unit) else { return Vec::new() };
    match (scene.piece(side, unit), battle.rules().kind(&own.kind)) {
        (Some(piece), Some(kind)) => board::targets(scene, piece, &own.name, kind),
        _ => Vec::new(),
    }
}

impl Aiming {
    /// Gives whether the player was aiming.
    pub fn stop(&mut self) -> bool {
        self.listed = None;
        self.unit.take().is_some()
    }

    /// Makes the targets clickable, and adds the order that is clicked at the caret.
    pub fn interact(&mut self, ui: &Ui, board: &Board, targets: &[Target], editor: &mut Editor) -> AimedAt {
        let program = editor.program();
        let rulebook = editor.battle().rules().clone();
        let wording = Wording::new(&program, &rulebook);
        let title = |order: &Order| wording.line(&TileKind::Act(order.clone()));
        let mut aimed = AimedAt::default();
        let mut chosen = None;
        for (index, target) in targets.iter().enumerate() {
            let first = &target.orders[0];
            let response = ui.interact(board.geometry.cell(target.at), ui.id().with(("target", index)), Sense::click());
            describe(&response, &format!("Order {}", title(first)));
            if response.double_clicked() && target.is_at_its_unit() {
                editor.show_squad(self.unit);
            } else if response.clicked() && target.orders.len() == 1 {
                chosen = Some(first);
            } else if response.clicked() {
                self.listed = Some(target.at);
            }
            if response.hovered() || response.has_focus() {
                ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
                aimed = AimedAt { target: Some(target.at), tile: Some(editor.offer_of(first.clone()).likeness()) };
            }
            if self.listed != Some(target.at) {
                let more = if target.orders.len() > 1 { ", and others" } else { "" };
                response.on_hover_text(format!("{}{more}", title(first)));
                continue;
            }
            Popup::from_response(&response).close_behavior(PopupCloseBehavior::IgnoreClicks).show(|ui| {
                ui.set_width(190.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                for order in &target.orders {
                    let row = list_row(ui, (icons::PLUS_CIRCLE, theme::of(ui).muted), &title(order), "", false);
                    if row.hovered() || row.has_focus() {
                        aimed =
                            AimedAt { target: Some(target.at), tile: Some(editor.offer_of(order.clone()).likeness()) };
                    }
                    if row.clicked() {
                        chosen = Some(order);
                    }
                }
            });
        }
        if let Some(order) = chosen {
            editor.insert(None, editor.offer_of(order.clone()));
            self.stop();
            ui.ctx().request_repaint();
            return AimedAt::default();
        }
        aimed
    }
}
