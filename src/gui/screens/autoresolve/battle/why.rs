//! The events of the slice, why an attack went as it did, and how one fighter stands.

use egui::{Color32, Label, RichText, Sense, Ui, text::LayoutJob, vec2};

use super::FirefightPlayer;
use crate::autoresolve::{Exchange, FirefightState, Retreat, SLICE, SliceEvent, explain};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{card, describe, figure, heading, muted, paint, scroll_beyond};
use crate::gui::screens::autoresolve::cast::Cast;
use crate::gui::screens::autoresolve::look;
use crate::words::counted;

const ROW: f32 = 34.0;

impl FirefightPlayer {
    pub(super) fn why(&mut self, ui: &mut Ui) {
        if let Some(who) = self.chosen {
            card(ui).show(ui, |ui| fighter(ui, &self.cast, &self.moment.after, who));
        }
        if self.slice == 0 {
            return introduction(ui, &self.cast.description);
        }
        heading(ui, &format!("Slice {}", self.slice));
        if self.moment.events.is_empty() {
            muted(ui, "Nobody's timer ran out.");
        }
        if let Some(index) = ui.scope(|ui| self.events(ui)).inner {
            self.clock.stop();
            match self.moment.events[index] {
                SliceEvent::Landed { shooter, target, .. } => self.find_shot(index, shooter, target),
                SliceEvent::Attacked(_) => self.event = Some(index),
                _ => {}
            }
        }
        if let Some(SliceEvent::Attacked(attack)) = self.event.map(|index| &self.moment.events[index]) {
            explanation(ui, attack, &self.cast);
        }
    }

    /// Gives the one that was clicked.
    fn events(&self, ui: &mut Ui) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        // Half a row shows that there are more.
        let height = ROW * ((ui.ctx().content_rect().height() - 530.0) / ROW).floor().clamp(3.0, 9.0) + ROW / 2.0;
        let area = scroll_beyond(height).id_salt(self.slice);
        area.show_rows(ui, ROW, self.moment.events.len(), |ui, rows| {
            rows.filter(|&index| self.event_row(ui, index)).max()
        })
        .inner
    }

    /// Gives whether it was clicked.
    fn event_row(&self, ui: &mut Ui, index: usize) -> bool {
        let (theme, event) = (theme::of(ui), &self.moment.events[index]);
        let has_reasons = matches!(event, SliceEvent::Attacked(_) | SliceEvent::Landed { .. });
        let (rect, response) = ui.allocate_exact_size(
            vec2(ui.available_width(), ROW),
            if has_reasons { Sense::click() } else { Sense::hover() },
        );
        if self.event == Some(index) || has_reasons && (response.hovered() || response.has_focus()) {
            ui.painter().rect_filled(
                rect,
                theme::RADIUS,
                if self.event == Some(index) { theme.selected } else { theme.raised },
            );
        }
        let ((icon, colour), headline) = (mark(event, &self.cast, theme), explain::headline(event, &self.cast.muster));
        paint::icon(ui.painter(), rect.left_center() + vec2(14.0, 0.0), icon, 16.0, colour);
        let mut job = LayoutJob::simple(headline.clone(), theme::font(12.5), theme.text, rect.width() - 32.0);
        job.wrap.max_rows = 2;
        let text = ui.painter().layout_job(job);
        ui.painter().galley(rect.left_center() + vec2(28.0, -text.size().y / 2.0), text.clone(), theme.text);
        describe(&response, &headline);
        if text.elided { response.on_hover_text(headline) } else { response }.clicked()
    }

    /// Goes to the shot behind a bullet that landed, which was fired in this slice or the one before.
    fn find_shot(&mut self, landing: usize, shooter: usize, target: usize) {
        let is_it = |event: &SliceEvent| matches!(event, SliceEvent::Attacked(it) if (it.attacker, it.target) == (shooter, target));
        self.event = self.moment.events[..landing].iter().position(is_it).or_else(|| {
            let earlier = self.recording.moment(self.slice - 1);
            (self.slice, self.moment) = (self.slice - 1, earlier);
            self.moment.events.iter().position(is_it)
        });
    }
}

fn mark(event: &SliceEvent, cast: &Cast, theme: &Theme) -> (&'static str, Color32) {
    match *event {
        SliceEvent::Attacked(attack) => (
            if attack.harm.is_some() { icons::CHECK_CIRCLE } else { icons::X_CIRCLE },
            theme.side(cast.side(attack.attacker)),
        ),
        SliceEvent::Dawdled { .. } => (icons::HOURGLASS_MEDIUM, theme.muted),
        SliceEvent::Landed { .. } => (icons::DROP, theme.bad),
        SliceEvent::Collapsed { .. } => (icons::MOON, theme.purple),
        SliceEvent::Killed { who, .. } => (icons::SKULL, theme.side(cast.side(who))),
        SliceEvent::BeganToRetreat { .. } => (icons::PERSON_SIMPLE_RUN, theme.teal),
        SliceEvent::Retreated { .. } => (icons::SIGN_OUT, theme.teal),
        SliceEvent::SurrenderOffered { .. } => (icons::FLAG, theme.purple),
    }
}

fn introduction(ui: &mut Ui, description: &str) {
    if !description.is_empty() {
        heading(ui, "This battle");
        look::paragraph(ui, description, theme::BODY, theme::of(ui).text);
    }
    heading(ui, "How it works");
    let lines = [
        "Press play. There is no battlefield, only a rope with a knot for everyone's next attack.",
        "Each slice pulls the rope in by one mark. Whoever's knot passes the hand attacks, and ties a new one further out.",
        "A solid line is a hit and a dashed one a miss. Bullets land when their target's turn comes.",
        "Click an attack to see why it went as it did, or a combatant to follow it.",
    ];
    for (index, line) in lines.into_iter().enumerate() {
        look::paragraph(ui, line, theme::BODY, if index == 0 { theme::of(ui).text } else { theme::of(ui).muted });
    }
}

fn explanation(ui: &mut Ui, attack: &Exchange, cast: &Cast) {
    let theme = theme::of(ui);
    heading(ui, "Why");
    let (verb, colour) = if attack.harm.is_some() { ("hits", theme.good) } else { ("misses", theme.bad) };
    let title = format!("{} {verb} {}", cast.name(attack.attacker), cast.name(attack.target));
    ui.add(Label::new(RichText::new(title).font(theme::bold(theme::LARGE)).color(colour)).wrap());
    look::paragraph(ui, &explain::verdict(attack), theme::BODY, theme.text);
    look::sum(ui, &explain::contest_rows(attack, &cast.muster), false);
    if attack.harm.is_some() {
        heading(ui, "Damage");
        look::sum(ui, &explain::damage_rows(attack, &cast.muster), true);
    }
}

pub fn fighter(ui: &mut Ui, cast: &Cast, state: &FirefightState, who: usize) {
    let (fighter, standing) = (&cast.muster.fighters[who], &state.standings[who]);
    let (line, colour) = (&fighter.line, theme::of(ui).side(fighter.side));
    ui.spacing_mut().item_spacing.y = 3.0;
    let title = RichText::new(format!("{} {}", cast.icon(who), fighter.name)).font(theme::bold(theme::BODY));
    ui.add(Label::new(title.color(colour)).truncate());
    figure(
        ui,
        &look::titled(&cast.badges[who].1),
        &format!("life {} of {}", standing.life, line.soldier.max_life),
        false,
    );
    figure(ui, "Attack / defence", &format!("{} / {}", line.rating.attack, line.rating.defence), false);
    let due = format!("slice {}", state.slice as i32 + standing.timer.max(0) / SLICE + 1);
    let (title, when) = match standing.retreat {
        _ if standing.life == 0 => ("Dead", ""),
        Retreat::Gone => ("Got away", ""),
        _ if !standing.is_awake(fighter.role) => ("Unconscious", ""),
        Retreat::Leaving => ("Gets away in", due.as_str()),
        Retreat::Staying if standing.attack == 0 => ("Does not attack", ""),
        Retreat::Staying => ("Next attack in", due.as_str()),
    };
    figure(ui, title, when, false);
    if fighter.delay > 0 && standing.record.attacks == 0 {
        figure(ui, "Joins in late by", &counted(fighter.delay / SLICE, "slice"), false);
    }
    for (arm, [loaded, spare]) in line.kit.weapons.iter().zip(standing.rounds) {
        let rest = if arm.weapon.needs_rounds() {
            format!("{loaded} + {spare} rounds")
        } else {
            format!("impact {}", arm.weapon.impact)
        };
        figure(ui, &look::titled(&arm.weapon.name), &rest, false);
    }
    for (worn, condition) in line.kit.armour.iter().zip(standing.conditions) {
        if let Some((piece, _)) = worn.as_ref().filter(|(piece, _)| piece.wear > 0) {
            figure(
                ui,
                &look::titled(&piece.name),
                &if condition > 0 { format!("{condition}%") } else { "destroyed".into() },
                false,
            );
        }
    }
    for bullet in standing.incoming() {
        let harm = if bullet.damage > 0 { format!("{} damage", bullet.damage) } else { "harmless".to_owned() };
        figure(ui, &format!("Bullet from {}", cast.name(bullet.shooter.into())), &harm, false);
    }
}
