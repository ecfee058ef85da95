//! The events of the slice, why an attack went as it did, and how one fighter stands.

use egui::{Color32, Label, RichText, Sense, Ui, text::LayoutJob, vec2};

use super::{FirefightPlayer, find_attack};
use crate::autoresolve::{Exchange, FirefightState, Retreat, SLICE, SliceEvent, explain};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{card, describe, figure, heading, muted, paint, scroll_beyond};
use crate::gui::screens::autoresolve::combatants::Combatants;
use crate::gui::screens::autoresolve::look;
use crate::words::counted;

const ROW: f32 = 34.0;

impl FirefightPlayer {
    pub(super) fn why(&mut self, ui: &mut Ui) {
        if let Some(who) = self.chosen {
            card(ui).show(ui, |ui| fighter(ui, &self.combatants, &self.moment.after, who));
        }
        if !self.recording.is_whole {
            return;
        }
        if self.slice == 0 {
            return introduction(ui, &self.combatants.description);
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
            explanation(ui, attack, &self.combatants);
        }
    }

    /// Gives the one that was clicked.
    fn events(&self, ui: &mut Ui) -> Option<usize> {
        ui.spacing_mut().item_spacing.y = 0.0;
        // Half a row shows that there are more.
        let height = ROW * ((ui.ctx().content_rect().height() - 530.0) / ROW).floor().clamp(3.0, 9.0) + ROW / 2.0;
        let area = scroll_beyond(height).id_salt(self.slice);
        let mut clicked = None;
        area.show_rows(ui, ROW, self.moment.events.len(), |ui, rows| {
            for index in rows {
                if self.event_row(ui, index) {
                    clicked = Some(index);
                }
            }
        });
        clicked
    }

    /// Gives whether it was clicked.
    fn event_row(&self, ui: &mut Ui, index: usize) -> bool {
        let theme = theme::of(ui);
        let event = &self.moment.events[index];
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
        let (icon, colour) = event_icon(event, &self.combatants, theme);
        let headline = explain::headline(event, &self.combatants.muster);
        paint::icon(ui.painter(), rect.left_center() + vec2(14.0, 0.0), icon, 16.0, colour);
        let mut job = LayoutJob::simple(headline.clone(), theme::font(12.5), theme.text, rect.width() - 32.0);
        job.wrap.max_rows = 2;
        let text = ui.painter().layout_job(job);
        ui.painter().galley(rect.left_center() + vec2(28.0, -text.size().y / 2.0), text.clone(), theme.text);
        describe(&response, &headline);
        let is_clicked = response.clicked();
        if text.elided {
            response.on_hover_text(headline);
        }
        is_clicked
    }

    /// Goes to the shot behind a bullet that landed, which was fired in this slice or the one before.
    fn find_shot(&mut self, landing: usize, shooter: usize, target: usize) {
        let is_the_shot = |attack: &Exchange| attack.attacker == shooter && attack.target == target;
        self.event = find_attack(&self.moment.events[..landing], is_the_shot);
        if self.event.is_none() {
            self.slice -= 1;
            self.moment = self.recording.moment(self.slice);
            self.event = find_attack(&self.moment.events, is_the_shot);
        }
    }
}

fn event_icon(event: &SliceEvent, combatants: &Combatants, theme: &Theme) -> (&'static str, Color32) {
    match *event {
        SliceEvent::Attacked(attack) => (
            if attack.harm.is_some() { icons::CHECK_CIRCLE } else { icons::X_CIRCLE },
            theme.side(combatants.side(attack.attacker)),
        ),
        SliceEvent::Dawdled { .. } => (icons::HOURGLASS_MEDIUM, theme.muted),
        SliceEvent::Landed { .. } => (icons::DROP, theme.bad),
        SliceEvent::Collapsed { .. } => (icons::MOON, theme.purple),
        SliceEvent::Killed { who, .. } => (icons::SKULL, theme.side(combatants.side(who))),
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

fn explanation(ui: &mut Ui, attack: &Exchange, combatants: &Combatants) {
    let theme = theme::of(ui);
    heading(ui, "Why");
    let (verb, colour) = if attack.harm.is_some() { ("hits", theme.good) } else { ("misses", theme.bad) };
    let title = format!("{} {verb} {}", combatants.name(attack.attacker), combatants.name(attack.target));
    ui.add(Label::new(RichText::new(title).font(theme::bold(theme::LARGE)).color(colour)).wrap());
    look::paragraph(ui, &explain::verdict(attack), theme::BODY, theme.text);
    look::sum(ui, &explain::contest_rows(attack, &combatants.muster), false);
    if attack.harm.is_some() {
        heading(ui, "Damage");
        look::sum(ui, &explain::damage_rows(attack, &combatants.muster), true);
    }
}

pub fn fighter(ui: &mut Ui, combatants: &Combatants, state: &FirefightState, who: usize) {
    let fighter = &combatants.muster.fighters[who];
    let status = &state.statuses[who];
    let line = &fighter.line;
    let colour = theme::of(ui).side(fighter.side);
    ui.spacing_mut().item_spacing.y = 3.0;
    let title = RichText::new(format!("{} {}", combatants.icon(who), fighter.name)).font(theme::bold(theme::BODY));
    ui.add(Label::new(title.color(colour)).truncate());
    figure(
        ui,
        &look::titled(&combatants.badges[who].1),
        &format!("life {} of {}", status.life, line.soldier.max_life),
        false,
    );
    figure(ui, "Attack / defence", &format!("{} / {}", line.rating.attack, line.rating.defence), false);
    let due = format!("slice {}", state.slice as i32 + status.timer.max(0) / SLICE + 1);
    let (title, when) = match status.retreat {
        _ if status.life == 0 => ("Dead", ""),
        Retreat::Gone => ("Got away", ""),
        _ if !status.is_awake(fighter.role) => ("Unconscious", ""),
        Retreat::Leaving => ("Gets away in", due.as_str()),
        Retreat::Staying if status.attack == 0 => ("Does not attack", ""),
        Retreat::Staying => ("Next attack in", due.as_str()),
    };
    figure(ui, title, when, false);
    if fighter.delay > 0 && status.record.attacks == 0 {
        figure(ui, "Joins in late by", &counted(fighter.delay / SLICE, "slice"), false);
    }
    for (carried, [loaded, spare]) in line.kit.weapons.iter().zip(status.rounds) {
        let rest = if carried.weapon.needs_rounds() {
            format!("{loaded} + {spare} rounds")
        } else {
            format!("impact {}", carried.weapon.impact)
        };
        figure(ui, &look::titled(&carried.weapon.name), &rest, false);
    }
    for (worn, condition) in line.kit.armour.iter().zip(status.conditions) {
        if let Some((piece, _)) = worn.as_ref().filter(|(piece, _)| piece.wear > 0) {
            figure(
                ui,
                &look::titled(&piece.name),
                &if condition > 0 { format!("{condition}%") } else { "destroyed".into() },
                false,
            );
        }
    }
    for bullet in status.incoming() {
        let harm = if bullet.damage > 0 { format!("{} damage", bullet.damage) } else { "harmless".to_owned() };
        figure(ui, &format!("Bullet from {}", combatants.name(bullet.shooter.into())), &harm, false);
    }
}
