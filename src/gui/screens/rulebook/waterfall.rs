//! A breakdown as a waterfall chart: each bar starts where the one above it ended.

use egui::{Align2, Rect, Sense, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2};

use crate::damage::{Breakdown, Ends, span};
use crate::gui::kit::widgets::paint;
use crate::gui::kit::{icons, theme};

const ROW: f32 = 31.0;
const BAR: f32 = 9.0;
/// Left free of bars, so that no line between two of them crosses a value.
const VALUES: f32 = 58.0;

#[derive(Debug, PartialEq)]
struct Bar {
    title: String,
    value: String,
    /// In damage, at the middle of the range. A total has no start.
    from: Option<f64>,
    to: f64,
    /// What patches call it.
    method: Option<String>,
    is_patched: bool,
}

/// The raising factors come first: they add, and the lowering ones then take their share of that sum.
fn bars(breakdown: &Breakdown, native: &Breakdown) -> Vec<Bar> {
    let middle = |[low, high]: [f64; 2]| low / 2.0 + high / 2.0;
    let floats = |ends: Ends| ends.map(|end| end as f64);
    let total = |title: &str, ends: [f64; 2], unpatched: [f64; 2]| Bar {
        title: title.to_owned(),
        value: span(ends),
        from: None,
        to: middle(ends),
        method: None,
        is_patched: ends != unpatched,
    };
    let base = middle(breakdown.base).min(f64::MAX);
    let damage = floats(breakdown.price.damage);
    let mut bars = vec![total("Base", breakdown.base, native.base)];
    let mut level = base;
    let (raising, lowering): (Vec<_>, Vec<_>) = breakdown.factors.iter().partition(|share| share.value > 0.0);
    for share in raising.into_iter().chain(lowering) {
        let to = if share.value > 0.0 { level + base * share.value } else { level * (1.0 + share.value.max(-1.0)) };
        // Absurd factors must not make the chart's numbers infinite.
        let to = to.clamp(0.0, f64::MAX);
        bars.push(Bar {
            title: share.title.clone(),
            value: share.percent(),
            from: Some(level),
            to,
            method: Some(share.method.clone()),
            is_patched: !native.factors.contains(share),
        });
        level = to;
    }
    let mut step = |title: &str, value: String, to: f64, is_patched: bool| {
        let from = bars.last().map(|last| last.to);
        bars.push(Bar { title: title.to_owned(), value, from, to, method: None, is_patched });
    };
    if let Some(cap) = breakdown.cap {
        let capped = if cap <= damage[1] { middle(damage).min(level) } else { level };
        step("Capped at", span([cap; 2]), capped, breakdown.cap != native.cap);
    }
    if let Some(patch) = &breakdown.adjusted_by {
        step("Adjusted by", patch.clone(), middle(damage), true);
    }
    bars.push(total("Damage", damage, damage));
    bars
}

/// Draws `shown`, on a scale that suits the blow both with and without patches.
pub fn show(ui: &mut Ui, shown: &Breakdown, native: &Breakdown, patched: Option<&Breakdown>) {
    let theme = theme::of(ui);
    let all = std::iter::once(native).chain(patched).flat_map(|breakdown| bars(breakdown, native));
    let scale = all.map(|bar| bar.to).fold(1.0, f64::max).min(f64::MAX);
    let mut above = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    for bar in bars(shown, native) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let x = |level: f64| rect.left() + (rect.width() - VALUES) * (level / scale).clamp(0.0, 1.0) as f32;
        let painter = ui.painter();
        let start = x(bar.from.unwrap_or(0.0));
        let end = x(bar.to);
        let lane = Rect::from_x_y_ranges(rect.x_range(), rect.bottom() - BAR - 3.0..=rect.bottom() - 3.0);
        let colour = match bar.from {
            None => theme.blue,
            Some(from) if bar.to >= from => theme.good,
            Some(_) => theme.bad,
        };
        if let Some((level, bottom)) = above.replace((end, lane.bottom())) {
            painter.vline(level, bottom..=lane.top(), Stroke::new(1.0, theme.line));
        }
        painter.rect_filled(Rect::from_x_y_ranges(start.min(end)..=start.max(end) + 1.5, lane.y_range()), 2, colour);
        let font = if bar.from.is_none() { theme::bold(13.0) } else { theme::font(13.0) };
        let (ink, title) = if bar.is_patched {
            (theme.purple, format!("{} {}", icons::PUZZLE_PIECE, bar.title))
        } else {
            (theme.text, bar.title.clone())
        };
        let line = rect.top() + 9.0;
        let value = paint::line(
            painter,
            pos2(rect.right(), line),
            Align2::RIGHT_CENTER,
            &bar.value,
            font.clone(),
            ink,
            rect.width() / 2.0,
        );
        paint::line(
            painter,
            pos2(rect.left(), line),
            Align2::LEFT_CENTER,
            &title,
            font,
            ink,
            value.left() - rect.left() - 8.0,
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("{}: {}", bar.title, bar.value)));
        if let (Some(method), Some(from)) = (&bar.method, bar.from) {
            response.on_hover_text(format!(
                "From {} to {}. Patches know it as {method}.",
                span([from; 2]),
                span([bar.to; 2])
            ));
        }
    }
    ui.add_space(6.0);
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::damage::tests::{blow, with};
    use crate::damage::{Calculator, Constants};

    #[test]
    fn the_bars_lead_from_the_base_to_the_damage() {
        let armoured = with("GENERAL_DAMAGE_REDUCTION 25, VULNERABLE_FROM_BACK 50");
        let blow = blow(json!({"defender": armoured, "from_back": true, "lucky": true, "unlucky": true}));
        let breakdown = Calculator::new(Constants::default(), &[]).unwrap().explain(&blow).unwrap();
        let levels: Vec<_> = bars(&breakdown, &breakdown).iter().map(|bar| (bar.from.unwrap_or(0.0), bar.to)).collect();
        assert_eq!(
            levels,
            [(0.0, 120.0), (120.0, 240.0), (240.0, 300.0), (300.0, 225.0), (225.0, 112.5), (0.0, 112.5)]
        );
    }
}
