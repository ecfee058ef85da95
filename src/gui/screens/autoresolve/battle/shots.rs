//! The attacks of one slice, drawn between the cards.

use egui::{Painter, Pos2, Rect, Shape, Stroke};

use super::SliceScene;
use crate::autoresolve::{Exchange, FirefightState, SliceEvent, WeaponType};
use crate::battle::Side;
use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::kit::widgets::paint;

/// How far along a bullet waits for its target's next turn.
const HALF_WAY: f32 = 0.62;

pub fn paint(painter: &Painter, scene: &SliceScene, cards: &[Rect], theme: &Theme) {
    let muzzle = |who: usize| {
        if scene.combatants.side(who) == Side::Blue { cards[who].right_center() } else { cards[who].left_center() }
    };
    let moment = scene.moment;
    let flown = (scene.progress / 0.6).min(1.0);
    let bullet = |at: Pos2, hurts: bool| {
        painter.circle(at, 4.5, if hurts { theme.gold } else { theme.panel }, Stroke::new(1.5, theme.gold));
    };
    if flown < 1.0 {
        for (target, status) in moment.before.statuses.iter().enumerate() {
            for earlier in status.incoming() {
                bullet(
                    muzzle(earlier.shooter.into()).lerp(muzzle(target), HALF_WAY + (1.0 - HALF_WAY) * flown),
                    earlier.damage > 0,
                );
            }
        }
    }
    for (index, event) in moment.events.iter().enumerate() {
        let SliceEvent::Attacked(attack) = event else { continue };
        let from = muzzle(attack.attacker);
        let to = muzzle(attack.target);
        let hits = attack.harm.is_some();
        let weapons = &scene.combatants.muster.fighters[attack.attacker].line.kit.weapons;
        let sort = attack.weapon.map_or(WeaponType::Blunt, |weapon| weapons[weapon].weapon.sort);
        let is_flying = sort == WeaponType::Gun && is_in_flight(attack, &moment.after);
        let head = from.lerp(to, flown * if is_flying { HALF_WAY } else { 1.0 });
        let colour = theme.side(scene.combatants.side(attack.attacker));
        let stroke = if scene.explained == Some(index) {
            Stroke::new(2.5, colour)
        } else {
            Stroke::new(1.3, colour.gamma_multiply(0.7))
        };
        if hits {
            painter.line_segment([from, head], stroke);
        } else {
            painter.extend(Shape::dashed_line(&[from, head], stroke, 5.0, 5.0));
        }
        if is_flying {
            painter.extend(Shape::dotted_line(&[head, to], theme.line, 7.0, 1.0));
        }
        match sort {
            WeaponType::Gun if is_flying || flown < 1.0 => bullet(head, hits),
            WeaponType::Gun if hits => paint::badge(painter, head, icons::SEAL, 14.0, theme.bad, theme.panel),
            WeaponType::Gun => paint::badge(painter, head, icons::X_CIRCLE, 14.0, theme.muted, theme.panel),
            _ => {
                let icon = if sort == WeaponType::Blade { icons::KNIFE } else { icons::HAND_FIST };
                paint::badge(painter, head, icon, 17.0, if hits { theme.bad } else { theme.muted }, theme.panel);
            }
        }
    }
}

/// Nobody fires twice in a slice, and no bullet waits longer than one, so its shooter tells it apart.
fn is_in_flight(attack: &Exchange, after: &FirefightState) -> bool {
    let carrier = attack.piled_on.unwrap_or(attack.attacker);
    after.statuses[attack.target].incoming().iter().any(|bullet| usize::from(bullet.shooter) == carrier)
}
