//! The panel at the right: the selected squad and its orders, or else the rules in brief.

use egui::{Button, Label, RichText, Sense, Ui, vec2};

use super::ending;
use super::primer::primer;
use super::session::Session;
use super::squad_grid::squad_grid;
use super::status::verdict;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{Choice, Picker, banner, describe, figure, heading, labelled, muted};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::skirmish::{AttackMethod, Edition, Facing, Game, MapSquad, Points, SquadAction};
use crate::words::{Keyword, clipped};

impl Session {
    pub fn squad_panel(&mut self, ui: &mut Ui, game: &Game, shell: &mut Shell) {
        let field = &game.field;
        let theme = theme::of(ui);
        if let Some(verdict) = verdict(field, theme) {
            return ending::show(ui, game, verdict, shell);
        }
        let Some(selected) = self.selected else { return primer(ui, field.edition) };
        let squad = &field.squads[selected];
        let Points { left, full } = squad.total_health();
        let colour = theme.side(squad.side);
        ui.add(Label::new(RichText::new(&squad.name).font(theme::bold(theme::LARGE)).color(colour)).truncate());
        if squad.stands() {
            muted(ui, format!("Health {left} of {full} · on {}, facing {}", squad.post.cell, squad.post.facing));
        } else {
            muted(ui, "Its captain fell, and it has left the map.");
        }
        if let Some(enemy) = field.pinned_by(selected) {
            let pinned = format!(
                "{} Pinned by {}: it moves 1 step at most.",
                icons::PUSH_PIN,
                clipped(&field.squads[enemy].name, 24)
            );
            ui.colored_label(theme.purple, pinned);
        }
        let turned = ["", ", turned right", ", turned about", ", turned left"][usize::from(squad.army.start.turn % 4)];
        heading(ui, &format!("Formation {}{turned} · front at the top", squad.formation()));
        let width = ui.available_width();
        let (rect, _) = ui.allocate_exact_size(vec2(width, width.min(300.0) * 0.92), Sense::hover());
        squad_grid(ui, rect, &squad.army, None, &field.rulebook, colour);

        match self.commanded() {
            Some(index) => self.orders(ui, index, squad, shell),
            None => {
                figure(ui, "Defends with", &squad.defence().to_string(), false);
            }
        }
        if !squad.program().variables.is_empty() {
            heading(ui, "Variables");
        }
        for variable in &squad.program().variables {
            let carried = squad.army.start.variables.iter().find(|(name, _)| *name == variable.name);
            figure(ui, &variable.name, &carried.map_or(variable.start, |&(_, value)| value).to_string(), false);
        }
    }

    fn orders(&mut self, ui: &mut Ui, index: usize, squad: &MapSquad, shell: &mut Shell) {
        heading(ui, "Orders");
        if !self.arrival_row(ui, shell) {
            labelled(ui, "Turn", |ui| {
                let turns = [
                    (Command::TurnLeft, icons::ARROW_COUNTER_CLOCKWISE, "Left"),
                    (Command::TurnRight, icons::ARROW_CLOCKWISE, "Right"),
                ];
                for (command, icon, title) in turns {
                    self.command_button(
                        ui,
                        command,
                        &format!("{icon} {title}"),
                        "A quarter turn, in place of the move.",
                        shell,
                    );
                }
            });
        }
        labelled(ui, "Switch to", |ui| {
            for formation in squad.other_formations() {
                let action = SquadAction::SwitchFormation { squad: index, formation };
                let button = ui.add_enabled(
                    self.field().allows(&action).is_ok(),
                    Button::new(format!("{} {formation}", icons::SQUARES_FOUR)),
                );
                describe(&button, &format!("Switch to formation {formation}"));
                let button = button.on_disabled_hover_text("Only before it moves.").on_hover_ui(|ui| {
                    ui.label("It then moves half as far, and does not attack.");
                    let mut army = squad.army.clone();
                    army.formation = Some(formation);
                    army.start.turn = 0;
                    let (rect, _) = ui.allocate_exact_size(vec2(270.0, 250.0), Sense::hover());
                    squad_grid(ui, rect, &army, None, &self.field().rulebook, theme::of(ui).side(squad.side));
                });
                if button.clicked() {
                    self.order([action], ui.ctx(), shell);
                }
            }
            if squad.other_formations().next().is_none() {
                muted(ui, "no other formation");
            }
        });
        labelled(ui, "Defence", |ui| {
            let choice = |method: AttackMethod| Choice::new(method.command().map(str::to_owned), method.to_string());
            let choices = || squad.grid_methods().map(choice).collect();
            if let Some(command) = Picker::new("Defence", squad.defence().to_string()).show(ui, choices) {
                self.order([SquadAction::SetDefence { squad: index, command }], ui.ctx(), shell);
            }
        });
        let answers = match self.field().edition {
            Edition::First => "It answers attacks from the front only.",
            Edition::Second => "It answers every attack, after one round if that is at a flank.",
        };
        ui.label(RichText::new(answers).small().color(theme::of(ui).muted));
        labelled(ui, "Program", |ui| {
            let title = format!("{} Edit", icons::PENCIL_SIMPLE);
            self.command_button(
                ui,
                Command::EditProgram,
                &title,
                "Before the squad acts. Its units stay as they are.",
                shell,
            );
        });
        if squad.draft.is_some() {
            banner(
                ui,
                icons::WARNING,
                theme::of(ui).gold,
                "It has unfinished edits, and fights with its last working program.",
            );
        }
    }

    /// Offers the other ways to face, just after a move. Gives whether that is now.
    pub fn arrival_row(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let Some((squad, posts)) = self.arrival.clone() else { return false };
        if self.commanded() != Some(squad) {
            return false;
        }
        labelled(ui, "Face", |ui| {
            for (&facing, icon) in
                Facing::ALL.iter().zip([icons::ARROW_UP, icons::ARROW_RIGHT, icons::ARROW_DOWN, icons::ARROW_LEFT])
            {
                let post = posts.iter().find(|post| post.facing == facing);
                let button = Button::new(icon).selected(self.field().squads[squad].post.facing == facing);
                let button = ui.add_enabled(post.is_some(), button);
                describe(&button, &format!("Face {facing}"));
                let button = button
                    .on_disabled_hover_text("A squad faces the way of its last step, and it cannot arrive that way.");
                if button.clicked()
                    && let Some(&to) = post
                {
                    self.arrive_otherwise(squad, to, ui.ctx(), shell);
                }
            }
        });
        true
    }

    fn command_button(&mut self, ui: &mut Ui, command: Command, title: &str, tip: &str, shell: &mut Shell) {
        let button = ui.add_enabled(self.can(command), Button::new(title));
        describe(&button, command.title());
        if button.on_hover_text(format!("{}\n{tip}", command.hint(ui.ctx()))).on_disabled_hover_text(tip).clicked() {
            self.run(command, ui.ctx(), shell);
        }
    }
}
