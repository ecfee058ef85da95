//! The beats of a round as a budget, and the round's drift in words.

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::debugger::Recording;
use crate::gui::kit::theme::{self, Theme};
use crate::words::counted;

const PIP: f32 = 12.0;
/// More beats than this are written as a number.
const MOST_PIPS: u16 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BeatBudget {
    most: u16,
    left: u16,
}

impl BeatBudget {
    /// `None` where the rulebook lets a round run on.
    pub fn at(recording: &Recording, moment: usize) -> Option<Self> {
        let most = u16::from(recording.battle().rules().beats?);
        let played = recording.state(moment).beat.saturating_sub(1);
        Some(Self { most, left: most.saturating_sub(played) })
    }

    pub fn words(self) -> String {
        format!("{} of {} left in this round", self.left, counted(self.most, "beat"))
    }

    /// A hollow diamond for each beat that is used up, and a full one for each that is left. Gives the room it took.
    pub fn paint(self, painter: &Painter, left_centre: Pos2, theme: &Theme) -> Rect {
        if self.most > MOST_PIPS {
            let text = format!("{} left", self.left);
            return painter.text(left_centre, Align2::LEFT_CENTER, text, theme::bold(theme::SMALL), theme.gold);
        }
        for pip in 0..self.most {
            let centre = left_centre + vec2(PIP * (f32::from(pip) + 0.5), 0.0);
            let corners =
                [vec2(0.0, -5.5), vec2(4.2, 0.0), vec2(0.0, 5.5), vec2(-4.2, 0.0)].map(|corner| centre + corner);
            let is_left = pip >= self.most - self.left;
            let (fill, edge) = if is_left { (theme.gold, theme.gold) } else { (Color32::TRANSPARENT, theme.muted) };
            painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.0, edge)));
        }
        Align2::LEFT_CENTER.anchor_size(left_centre, vec2(PIP * f32::from(self.most), 16.0))
    }
}

/// `Drift +1`, as the sensor reads it.
pub fn drift_words(drift: i8) -> String {
    match drift {
        0 => "Drift 0".to_owned(),
        _ => format!("Drift {drift:+}").replace('-', "−"),
    }
}
