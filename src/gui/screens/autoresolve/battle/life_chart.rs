//! The whole battle at a glance: each side's life, slice by slice, over the scrubber.

use egui::{Align2, Sense, Stroke, Ui, pos2, vec2};

use crate::autoresolve::FirefightRecording;
use crate::battle::Side;
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::transport;

/// With more slices than this to a point, skulls would run together.
const LEAST_ROOM_FOR_SKULLS: f32 = 4.0;

/// Gives the slice that the player dragged to.
pub fn show(ui: &mut Ui, recording: &FirefightRecording, slice: usize) -> Option<usize> {
    ui.spacing_mut().item_spacing.y = 1.0;
    let theme = theme::of(ui);
    let last = recording.last();
    let (room, response) = ui.allocate_exact_size(ui.available_size() - vec2(0.0, 13.0), Sense::CLICK | Sense::DRAG);
    describe(&response, "Life on each side");
    let painter = ui.painter();
    let chart = room.shrink2(vec2(5.0, 7.0));
    painter.rect_filled(room, theme::RADIUS, theme.sunken);
    let most = recording.totals[0].life.into_iter().fold(1, i32::max) as f32;
    let x = |slice: usize| chart.left() + chart.width() * slice as f32 / last as f32;
    let point = |slice: usize, side: Side| {
        pos2(x(slice), chart.bottom() - chart.height() * recording.totals[slice].life[side] as f32 / most)
    };
    // Only what has been played is drawn, since an order can still change the rest.
    let stride = last.div_ceil(chart.width().max(1.0) as usize);
    for side in Side::BOTH {
        let points = (0..slice).step_by(stride).chain([slice]).map(|slice| point(slice, side));
        painter.line(points.collect(), Stroke::new(2.0, theme.side(side)));
        painter.circle_filled(point(slice, side), 3.0, theme.side(side));
        let has_room = chart.width() / last as f32 >= LEAST_ROOM_FOR_SKULLS;
        if !has_room {
            continue;
        }
        for slice in (0..=slice).filter(|&slice| recording.totals[slice].deaths[side] > 0) {
            paint::badge(painter, point(slice, side), icons::SKULL, 11.0, theme.side(side), theme.sunken);
        }
    }
    if x(slice) < chart.right() - 170.0 {
        painter.text(
            chart.right_top(),
            Align2::RIGHT_TOP,
            "Life left on each side",
            theme::font(theme::SMALL),
            theme.muted,
        );
    }
    let pointed = response
        .interact_pointer_pos()
        .map(|at| ((at.x - chart.left()) / chart.width() * last as f32).round() as usize);
    transport::scrubber(ui, slice, last).or(pointed).filter(|&wanted| wanted.min(last) != slice)
}
