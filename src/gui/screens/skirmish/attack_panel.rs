//! The panel at the right while an attack is weighed: a forecast for each way to make it.

use egui::{Align, Button, Color32, Label, Layout, Response, RichText, Ui, vec2};

use super::aim::PlannedAttack;
use super::session::Session;
use super::watch::answer;
use crate::battle::Side;
use crate::gui::kit::widgets::{
    banner, card, describe, figure, heading_with, icon_button, meter, muted, primary_button, segments,
};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::problem::Result;
use crate::skirmish::{
    AttackForecast, AttackMethod, Battlefield, DECIDED, Losses, MapSquad, MethodForecast, SquadOptions,
};
use crate::words::{Keyword, clipped};

/// A death that is less likely than this is not named.
const LIKELY: f32 = 0.2;

impl Session {
    pub fn attack_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let game = self.shown();
        let Some(aim) = &mut self.aim else { return };
        let field = &game.field;
        let theme = theme::of(ui);
        let opening = aim.opening;
        let squads = [aim.squad, opening.target].map(|squad| &field.squads[squad]);
        let is_called_off =
            heading_with(ui, "Attack", |ui| icon_button(ui, icons::X_CIRCLE, "Call the attack off").clicked());
        let name = RichText::new(&squads[Side::Red].name).font(theme::bold(theme::LARGE));
        ui.add(Label::new(name.color(theme.side(squads[Side::Red].side))).truncate());
        flank_picker(ui, field, aim);
        muted(ui, answer(field.edition, opening.from, &squads[Side::Red].army));
        let is_spared = game.is_spared_auto_resolve(opening.target);

        let mut picked = None;
        aim.forecasts.poll();
        match aim.forecasts.result() {
            None => {
                muted(ui, "Working out the odds…");
            }
            Some(Err(error)) => banner(ui, icons::WARNING_OCTAGON, theme.bad, &error.to_string()),
            Some(Ok(forecasts)) => {
                let best = best_on_grid(forecasts);
                for (method, forecast) in forecasts {
                    if is_spared && *method == AttackMethod::AutoResolve {
                        continue;
                    }
                    let is_best = best == Some(method);
                    let button = choice(ui, squads, method, forecast, is_best);
                    if *method == AttackMethod::AutoResolve && field.edition.limits_auto_resolve() {
                        let deal = "This fight is decided. Auto-resolve ends it now, but usually costs more than your programs would.";
                        ui.label(RichText::new(deal).small().color(theme.purple));
                    }
                    if std::mem::take(&mut aim.wants_focus) {
                        button.request_focus();
                    }
                    if button.gained_focus() {
                        button.scroll_to_me(None);
                    }
                    if button.clicked() {
                        picked = Some(method.clone());
                    }
                }
                let tries = AttackForecast::TRIES;
                let note = format!(
                    "Damage and units killed, on average over {tries} tries. Eight tries in ten fall within the brackets."
                );
                ui.label(RichText::new(note).small().color(theme.muted));
                if !is_spared && forecasts.iter().all(|(method, _)| *method != AttackMethod::AutoResolve) {
                    let when = format!("Auto-resolve is offered once {DECIDED}.");
                    ui.label(RichText::new(when).small().color(theme.muted));
                }
            }
        }
        if let Some(method) = picked {
            let actions = SquadOptions::of(field, aim.squad).attack_actions(aim.opening, method);
            self.order(actions, ui.ctx(), shell);
        } else if is_called_off {
            self.aim = None;
        }
    }
}

/// The command, or the default attack, that comes out of the fight best.
fn best_on_grid(forecasts: &[MethodForecast]) -> Option<&AttackMethod> {
    let on_grid = forecasts.iter().filter(|(method, _)| *method != AttackMethod::AutoResolve);
    let advantages = on_grid.filter_map(|(method, forecast)| Some((method, forecast.as_ref().ok()?.advantage())));
    let (method, _) = advantages.rev().max_by(|one, other| one.1.total_cmp(&other.1))?;
    Some(method)
}

fn flank_picker(ui: &mut Ui, field: &Battlefield, aim: &mut PlannedAttack) {
    let mut openings = SquadOptions::of(field, aim.squad).openings;
    openings.retain(|opening| opening.target == aim.opening.target);
    let titled: Vec<_> = openings.into_iter().map(|opening| (opening, opening.from.word())).collect();
    ui.horizontal(|ui| {
        muted(ui, "From its");
        if let Some(opening) = segments(ui, aim.opening, &titled) {
            *aim = PlannedAttack::new(field, aim.squad, opening, ui.ctx());
        }
    });
}

/// Gives its Attack button.
fn choice(
    ui: &mut Ui,
    squads: [&MapSquad; 2],
    method: &AttackMethod,
    forecast: &Result<AttackForecast>,
    is_best: bool,
) -> Response {
    let theme = theme::of(ui);
    let (icon, colour, tip) = match method {
        AttackMethod::Command(name) => {
            let routine = squads[Side::Blue].program().routine_named(name);
            (icons::FLAG, theme.gold, routine.map_or("", |routine| &routine.description))
        }
        AttackMethod::DefaultAttack => (icons::USERS_THREE, theme.muted, "Magic, then ranged, then melee."),
        AttackMethod::AutoResolve => {
            (icons::DICE_FIVE, theme.purple, "A fight to the death with no grid: flanks and programs do not count.")
        }
    };
    let shown = card(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let head =
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 26.0), Layout::right_to_left(Align::Center), |ui| {
                let button = if is_best {
                    primary_button(ui, "Attack")
                } else {
                    ui.add_enabled(forecast.is_ok(), Button::new("Attack"))
                };
                if is_best {
                    ui.label(RichText::new("best").small().color(theme.good))
                        .on_hover_text("It deals most for what it takes. A captain's health counts three times.");
                }
                describe(&button, &format!("Attack: {method}"));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(RichText::new(icon).size(16.0).color(colour));
                    let title =
                        ui.add(Label::new(RichText::new(method.to_string()).font(theme::bold(theme::BODY))).truncate());
                    if !tip.is_empty() {
                        title.on_hover_text(tip);
                    }
                });
                button
            });
        match forecast {
            Ok(AttackForecast { losses: [own, theirs] }) => {
                figure(ui, "Kills their captain", &percent(theirs.rout), true);
                meter(ui, vec2(ui.available_width(), 5.0), &[(theirs.rout, theme.gold)]);
                losses_row(ui, "Deals", "kills", theirs, squads[Side::Red], theme.good);
                losses_row(ui, "Takes", "loses", own, squads[Side::Blue], theme.bad);
                if own.rout > 0.0 {
                    ui.colored_label(
                        theme.bad,
                        format!("{} {} to lose your captain", icons::WARNING, percent(own.rout)),
                    );
                }
            }
            Err(error) => {
                ui.colored_label(theme.bad, clipped(&error.to_string(), 300));
            }
        }
        head.inner
    });
    shown.inner
}

fn losses_row(ui: &mut Ui, hurt: &str, killed: &str, losses: &Losses, squad: &MapSquad, colour: Color32) {
    let damage = match losses.usual_damage {
        _ if losses.damage <= -0.5 => format!("none, {:.0} healed", -losses.damage),
        [least, most] if least == most => format!("{:.0}", losses.damage.abs()),
        [least, most] => format!("{:.0} ({}–{})", losses.damage.abs(), least.max(0), most.max(0)),
    };
    let kills = if losses.units_killed() >= 0.05 {
        format!(" · {killed} {:.1}", losses.units_killed())
    } else {
        String::new()
    };
    figure(ui, hurt, &format!("{damage}{kills}"), false);
    let mut likely: Vec<_> =
        squad.program().units.iter().zip(&losses.deaths).filter(|&(_, &chance)| chance >= LIKELY).collect();
    likely.sort_by(|one, other| other.1.total_cmp(one.1));
    let mut names: Vec<String> = likely
        .iter()
        .take(3)
        .map(|(unit, chance)| format!("{} {}", clipped(&unit.name, 12), percent(**chance)))
        .collect();
    if likely.len() > 3 {
        names.push(format!("+{}", likely.len() - 3));
    }
    if !names.is_empty() {
        ui.add(
            Label::new(RichText::new(format!("{} {}", icons::SKULL, names.join(", "))).small().color(colour))
                .truncate(),
        );
    }
}

/// Never rounds to a certainty.
pub fn percent(chance: f32) -> String {
    let least = if chance > 0.0 { 1.0 } else { 0.0 };
    let most = if chance < 1.0 { 99.0 } else { 100.0 };
    format!("{:.0}%", (chance * 100.0).clamp(least, most))
}
