//! Giving an order by pointing: a unit, and then one of its targets.

use egui::{CursorIcon, Popup, PopupCloseBehavior, Pos2, Sense, Ui};

use crate::battle::Side;
use crate::editor::Editor;
use crate::editor::offers::Offer;
use crate::gui::kit::widgets::{checkbox, describe, list_row};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::{self, Board, Scene, Target};
use crate::program::{Branch, Order, TileKind, Wording};

#[derive(Default)]
pub struct Aiming {
    /// On the side that is being edited.
    pub unit: Option<usize>,
    /// The target whose orders are listed, where it has several.
    listed: Option<Pos2>,
    /// Whether an order comes inside an If that asks whether it would succeed. `None` until the player says.
    wants_guard: Option<bool>,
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

    /// Where the enemy's place changes from round to round, an order without a guard is seldom what is meant.
    fn is_guarded(&self, editor: &Editor) -> bool {
        self.wants_guard.unwrap_or(editor.battle().rules().drift > 0)
    }

    pub fn guard_switch(&mut self, ui: &mut Ui, editor: &Editor) {
        let mut is_on = self.is_guarded(editor);
        let switch = checkbox(ui, &mut is_on, "Only if it would succeed");
        if switch.on_hover_text("Puts the order in an If, so that it never wastes a beat.").changed() {
            self.wants_guard = Some(is_on);
        }
    }

    fn tile_for(&self, order: &Order, editor: &Editor) -> TileKind {
        let act = TileKind::Act(order.clone());
        match order.guard() {
            Some(guard) if self.is_guarded(editor) => {
                TileKind::If(Branch::on(crate::program::ConditionKind::from(guard), vec![act.into()]))
            }
            _ => act,
        }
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
                aimed = AimedAt { target: Some(target.at), tile: Some(self.tile_for(first, editor)) };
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
                        aimed = AimedAt { target: Some(target.at), tile: Some(self.tile_for(order, editor)) };
                    }
                    if row.clicked() {
                        chosen = Some(order);
                    }
                }
            });
        }
        if let Some(order) = chosen {
            editor.insert(None, Offer::Tile(self.tile_for(order, editor)));
            self.stop();
            ui.ctx().request_repaint();
            return AimedAt::default();
        }
        aimed
    }
}
