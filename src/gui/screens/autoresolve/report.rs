//! The Report view: how the battle ended, and what became of everyone.

use egui::{Align2, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, pos2, vec2};

use super::battle::FirefightPlayer;
use super::combatants::Combatants;
use super::look;
use crate::autoresolve::{Account, Fate, explain};
use crate::battle::Side;
use crate::gui::kit::theme;
use crate::gui::kit::widgets::paint;
use crate::words::{Keyword, counted};

const ROW: f32 = 26.0;
/// The left edges of the columns that follow the name.
const FATE: f32 = 190.0;
const LIFE: f32 = 315.0;
const COUNTS: f32 = 416.0;
const COUNT_WIDTH: f32 = 64.0;
const GAINS: f32 = COUNTS + 4.0 * COUNT_WIDTH + 24.0;

pub fn show(ui: &mut Ui, player: &mut FirefightPlayer) {
    player.outcome(ui, None);
    if player.awaits_answer() {
        return;
    }
    let combatants = &*player.combatants;
    let report = &player.recording.report;
    let health = combatants.squads.as_ref().map(|squads| squads.result(report).health.concat());
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for side in Side::BOTH {
            ui.add_space(10.0);
            headings(ui, combatants, side, &report.accounts[combatants.muster.side(side)]);
            for (place, who) in combatants.muster.side(side).enumerate() {
                let left = health.as_ref().map_or(report.accounts[who].life, |health| health[who]);
                row(ui, combatants, who, &report.accounts[who], left, place % 2 == 0);
            }
        }
    });
}

fn count_edge(row: Rect, column: usize) -> egui::Pos2 {
    row.left_center() + vec2(COUNTS + COUNT_WIDTH * (column + 1) as f32, 0.0)
}

fn headings(ui: &mut Ui, combatants: &Combatants, side: Side, accounts: &[Account]) {
    let theme = theme::of(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW + 4.0), Sense::hover());
    let painter = ui.painter();
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    let caption = |at, anchor, text: &str| painter.text(at, anchor, text, theme::bold(theme::SMALL), theme.muted);
    paint::line(
        painter,
        at(6.0),
        Align2::LEFT_CENTER,
        &combatants.titles[side],
        theme::bold(theme::LARGE),
        theme.side(side),
        FATE - 14.0,
    );
    let dead = accounts.iter().filter(|account| account.fate == Fate::Dead).count();
    caption(at(FATE), Align2::LEFT_CENTER, &format!("{dead} OF {} DEAD", accounts.len()));
    caption(at(LIFE), Align2::LEFT_CENTER, if combatants.squads.is_some() { "GRID HEALTH" } else { "LIFE" });
    for (column, title) in ["ATTACKS", "HITS", "KILLS", "ASSISTS"].into_iter().enumerate() {
        caption(count_edge(rect, column), Align2::RIGHT_CENTER, title);
    }
    if side == Side::Blue && combatants.squads.is_none() {
        caption(at(GAINS), Align2::LEFT_CENTER, "GAINS");
    }
}

fn row(ui: &mut Ui, combatants: &Combatants, who: usize, account: &Account, left: i32, is_shaded: bool) {
    let theme = theme::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    if !ui.is_rect_visible(rect) {
        return;
    }
    let painter = ui.painter();
    let record = account.record;
    let at = |x: f32| rect.left_center() + vec2(x, 0.0);
    let text = |x: f32, text: &str, colour, width| {
        paint::line(painter, at(x), Align2::LEFT_CENTER, text, theme::font(13.0), colour, width)
    };
    if is_shaded {
        painter.rect_filled(rect, 6, theme.sunken);
    }
    let ink = if account.fate == Fate::Dead { theme.muted } else { theme.text };
    paint::icon(painter, at(15.0), combatants.icon(who), 16.0, theme.side(combatants.side(who)));
    text(30.0, combatants.name(who), ink, FATE - 38.0);
    let (icon, colour) = look::fate(account.fate, theme);
    paint::icon(painter, at(FATE + 7.0), icon, 15.0, colour);
    text(FATE + 20.0, &look::titled(account.fate.word()), colour, LIFE - FATE - 24.0);
    let share = account.life as f32 / combatants.muster.fighters[who].line.soldier.max_life as f32;
    paint::bar(
        painter,
        Rect::from_min_size(pos2(at(LIFE).x, rect.center().y - 2.5), vec2(64.0, 5.0)),
        theme.hovered,
        &[(share, theme.good)],
    );
    text(LIFE + 72.0, &left.to_string(), ink, 40.0);
    for (column, count) in [record.attacks, record.hits, record.kills, record.assists].into_iter().enumerate() {
        let colour = if count > 0 { theme.text } else { theme.muted };
        painter.text(count_edge(rect, column), Align2::RIGHT_CENTER, count, theme::font(13.0), colour);
    }
    let rewards = explain::rewards(account).join(", ");
    text(GAINS, &rewards, theme.text, rect.width() - GAINS - 6.0);
    let label = format!("{}: {}, {}", combatants.name(who), account.fate, counted(record.kills, "kill"));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &label));
    if !rewards.is_empty() {
        let key = if account.gains.is_some() { "\nA fraction is the progress toward the next point." } else { "" };
        response.on_hover_text(rewards + key);
    }
}
