//! A squad's grid as it would meet an attack from the front, with each unit's health.

use egui::{Align2, Color32, Rect, Sense, Ui, Vec2, vec2};

use crate::battle::Army;
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::program::Square;
use crate::rulebook::Rulebook;

/// The front is at the top. With `after`, it shows what a fight left of each unit and what it took.
pub fn squad_grid(ui: &Ui, rect: Rect, army: &Army, after: Option<&[i64]>, rulebook: &Rulebook, colour: Color32) {
    let theme = theme::of(ui);
    let painter = ui.painter();
    let program = &army.program;
    let pitch = rect.size() / 5.0;
    let cell = |square: Square| {
        Rect::from_min_size(rect.min + vec2(square.lane() as f32, square.row() as f32) * pitch, pitch).shrink(1.5)
    };
    for square in Square::all() {
        painter.rect_filled(cell(square), 5, theme.tint(colour, 0.11));
    }
    let formation = army.starting_formation().and_then(|letter| program.formation(letter));
    for (index, (name, before)) in army.start.health.iter().enumerate() {
        let (Some(square), Some(kind)) =
            (formation.and_then(|own| own.square_of(name)), program.kind_of(name, rulebook))
        else {
            continue;
        };
        let cell = cell(square.turned(army.start.turn));
        let health = after.map_or(*before, |after| after[index]);
        let (icon, ink) = if health > 0 { (icons::kind(Some(kind)), colour) } else { (icons::SKULL, theme.muted) };
        paint::icon(painter, cell.center() - vec2(0.0, cell.height() * 0.2), icon, cell.height() * 0.42, ink);
        let bar = Rect::from_center_size(cell.center_bottom() - vec2(0.0, 5.0), vec2(cell.width() * 0.76, 4.0));
        let font = theme::font((cell.height() * 0.22).clamp(10.0, theme::BODY).round());
        let ink = if health > 0 { theme.text } else { theme.muted };
        paint::line(painter, bar.center_top(), Align2::CENTER_BOTTOM, name, font, ink, cell.width() - 2.0);
        let share = |health: i64| health as f32 / kind.health as f32;
        paint::bar(painter, bar, theme.sunken, &[(share(health), theme.good), (share(before - health), theme.bad)]);
        if health < *before {
            let corner = cell.right_top() + vec2(-3.0, 2.0);
            let text = format!("−{}", before - health);
            painter.text(corner, Align2::RIGHT_TOP, text, theme::bold(theme::BODY), theme.bad);
        }
        let mana = army.start.mana.iter().find(|(own, _)| own == name).map_or(0, |&(_, mana)| mana);
        let pips = if health > 0 { kind.mana.min(5) } else { 0 };
        for pip in 0..pips {
            let ink = if i64::from(pip) < mana { theme.purple } else { theme.line };
            painter.circle_filled(cell.min + Vec2::splat(5.5) + vec2(0.0, pip as f32 * 6.0), 2.2, ink);
        }
        let mana = if kind.mana > 0 { format!(", mana {mana} of {}", kind.mana) } else { String::new() };
        let label = format!("{name}, {}: health {health} of {}{mana}", crate::words::spaced(&kind.name), kind.health);
        let response = ui.interact(cell, ui.id().with(("unit", rect.min.x as i32, index)), Sense::hover());
        describe(&response, &label);
        response.on_hover_text(label);
    }
}
