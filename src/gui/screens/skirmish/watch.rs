//! One attack on the two grids, as it is made or later.

use egui::{Align, Align2, Color32, Key, Label, Layout, Rect, RichText, Ui, Vec2, vec2};

use super::squad_grid::squad_grid;
use crate::battle::{Army, Flank, Side};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Edge, centre_panel, muted, paint, panel, primary_button};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::playback::BattleView;
use crate::gui::shell::{Request, Shell};
use crate::skirmish::{Attack, AttackMethod, Battlefield, Edition, Game};
use crate::words::{clipped, listed};

pub struct AttackReplay {
    /// Its index among the game's attacks.
    attack: usize,
    /// `None` for an attack that was auto-resolved, and has no beats to play.
    view: Option<BattleView>,
}

pub fn headline(field: &Battlefield, attack: &Attack) -> String {
    let [attacker, defender] = attack.squads.map(|squad| &field.squads[squad].name);
    match attack.method() {
        AttackMethod::AutoResolve => format!("{attacker} fights {defender} to the end, auto-resolved"),
        AttackMethod::DefaultAttack => format!("{attacker} attacks {defender} from the {}", attack.battle.from),
        command => format!("{attacker} attacks {defender} from the {} with {command}", attack.battle.from),
    }
}

/// What the defender does about an attack.
pub fn answer(edition: Edition, from: Flank, defender: &Army) -> String {
    let defence = defender.command.as_deref().map_or("the default attack".to_owned(), |name| clipped(name, 40));
    match (edition, from) {
        (Edition::First, Flank::Front) => format!("The defender answers with {defence}."),
        (Edition::First, _) => "The defender is caught turned, and cannot answer.".to_owned(),
        (Edition::Second, Flank::Front) => {
            format!("The defender answers with {defence} in all {} rounds.", edition.rounds())
        }
        (Edition::Second, _) => format!(
            "The defender is caught turned in round 1 of {}, and then answers with {defence}.",
            edition.rounds()
        ),
    }
}

fn is_routed(field: &Battlefield, attack: &Attack, role: Side) -> bool {
    attack.health[role].get(field.squads[attack.squads[role]].captain()) == Some(&0)
}

/// The health that the attacker or the defender lost, in a few signs.
pub fn loss_text(field: &Battlefield, attack: &Attack, role: Side, theme: &theme::Theme) -> (String, Color32) {
    match attack.damage_to(role) {
        _ if is_routed(field, attack, role) => (icons::SKULL.to_owned(), theme.bad),
        0 => ("0".to_owned(), theme.muted),
        damage @ 1.. => (format!("−{damage}"), theme.bad),
        healed => (format!("+{}", -healed), theme.good),
    }
}

/// What became of the attacker or the defender.
pub fn outcome(field: &Battlefield, attack: &Attack, role: Side) -> String {
    let squad = &field.squads[attack.squads[role]];
    let killed = listed(attack.killed(role), "and");
    let hurt = match attack.damage_to(role) {
        0 => "was not hurt".to_owned(),
        damage @ 1.. => format!("took {damage} damage"),
        healed => format!("regained {} health", -healed),
    };
    match killed.as_str() {
        _ if is_routed(field, attack, role) => format!("{} {hurt}, lost its captain and left the map.", squad.name),
        "" => format!("{} {hurt}.", squad.name),
        killed => format!("{} {hurt} and lost {killed}.", squad.name),
    }
}

impl AttackReplay {
    pub fn new(game: &Game, number: usize) -> Self {
        let attack = &game.attacks[number];
        let swap_colours = game.field.squads[attack.squads[Side::Blue]].side == Side::Red;
        let closing_words = Some("The attack is over".to_owned());
        let view = if attack.auto_resolved {
            None
        } else {
            Some(BattleView { swap_colours, closing_words, ..BattleView::new(&attack.battle) })
        };
        Self { attack: number, view }
    }

    pub fn can(&self, command: Command) -> bool {
        self.view.as_ref().is_some_and(|view| view.playback.can(command))
    }

    pub fn run(&mut self, command: Command) {
        if let Some(view) = &mut self.view {
            view.playback.run(command);
        }
    }

    /// Gives whether it stays open.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, shell: &mut Shell) -> bool {
        let field = &game.field;
        let attack = &game.attacks[self.attack];
        let is_typing = ui.memory(|memory| memory.focused().is_some() || memory.top_modal_layer().is_some());
        let is_dismissed =
            !is_typing && ui.input(|input| input.key_pressed(Key::Escape) || input.key_pressed(Key::Enter));
        let is_closed =
            panel(ui, Edge::Top, "skirmish attack", 92.0, 92.0..=92.0, |ui| self.header(ui, field, attack, shell));
        centre_panel(ui, |ui| match &mut self.view {
            Some(view) => view.show(ui, shell),
            None => casualties(ui, field, attack),
        });
        !is_closed && !is_dismissed
    }

    fn header(&self, ui: &mut Ui, field: &Battlefield, attack: &Attack, shell: &mut Shell) -> bool {
        let is_over = self.view.as_ref().is_none_or(|view| view.playback.is_at_end());
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let is_closed =
                primary_button(ui, if is_over { "Back to the map" } else { "Skip" }).on_hover_text("Enter").clicked();
            if self.view.is_some()
                && ui.button("Open in the Workshop").on_hover_text("To see why each tile did what it did.").clicked()
            {
                shell.request(Request::Watch(attack.battle.clone()));
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let colour = theme::of(ui).side(field.squads[attack.squads[Side::Blue]].side);
                ui.add(
                    Label::new(RichText::new(headline(field, attack)).font(theme::bold(theme::LARGE)).color(colour))
                        .truncate(),
                );
                if is_over {
                    for role in [Side::Red, Side::Blue] {
                        ui.add(Label::new(outcome(field, attack, role)).truncate());
                    }
                } else {
                    muted(ui, answer(field.edition, attack.battle.from, &attack.battle.armies[Side::Red]));
                }
            });
            is_closed
        });
        row.inner
    }
}

/// Both squads side by side, with what each unit lost.
fn casualties(ui: &Ui, field: &Battlefield, attack: &Attack) {
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.5);
    for (role, half) in Side::BOTH.into_iter().zip([left, right]) {
        let squad = &field.squads[attack.squads[role]];
        let colour = theme::of(ui).side(squad.side);
        let grid =
            Rect::from_center_size(half.center(), Vec2::splat((half.size().min_elem() - 80.0).clamp(100.0, 480.0)));
        let title = grid.center_top() - vec2(0.0, 10.0);
        paint::line(
            ui.painter(),
            title,
            Align2::CENTER_BOTTOM,
            &squad.name,
            theme::bold(theme::LARGE),
            colour,
            grid.width(),
        );
        squad_grid(ui, grid, &attack.battle.armies[role], Some(&attack.health[role]), &field.rulebook, colour);
    }
}
