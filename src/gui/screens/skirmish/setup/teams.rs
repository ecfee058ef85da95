//! Who plays each side, and where its squads come from: the Workshop, the library or the arena's leagues.

use std::rc::Rc;
use std::sync::Arc;

use egui::{Label, RichText, Sense, Ui, Vec2};

use super::{GameSetup, fresh_seed, player_title};
use crate::battle::Side;
use crate::formats::skirmish::{draw_squads, league_squads, starting_squads};
use crate::gui::kit::widgets::{Choice, Picker, describe, heading_with, icon_button, link};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::board::thumbnail;
use crate::gui::shell::Shell;
use crate::library::home::Entry;
use crate::program::Program;
use crate::rulebook::Rulebook;
use crate::skirmish::{Player, SQUADS_A_SIDE, Team, objections};
use crate::words::{Keyword, clipped, counted};

const FIRST_SQUAD_COUNT: usize = 3;

#[derive(Default)]
pub struct SquadSources {
    /// As it was when the squads were picked.
    library: Rc<[Entry]>,
    workshop: Option<WorkshopProgram>,
    /// Whether the player chose a side's squads, which a change of its player then leaves alone.
    is_picked: [bool; 2],
}

struct WorkshopProgram {
    /// The Workshop's own, to tell when it is edited.
    original: Arc<Program>,
    /// What a team holds. A squad that is this very copy follows the Workshop's edits.
    copy: Arc<Program>,
}

pub fn first_teams(rulebook: &Rulebook) -> [Team; 2] {
    [
        Team { player: Player::Human, programs: starting_squads().iter().take(FIRST_SQUAD_COUNT).cloned().collect() },
        Team { player: Player::Recruit, programs: draw_squads(Player::Recruit, FIRST_SQUAD_COUNT, 0, rulebook) },
    ]
}

impl GameSetup {
    /// A picked program that has been saved again since is fielded as it is now.
    pub(super) fn follow_library(&mut self, shell: &Shell) {
        let library = shell.library();
        let earlier = std::mem::replace(&mut self.sources.library, Rc::clone(&library));
        if Rc::ptr_eq(&earlier, &library) {
            return;
        }
        for program in self.terms.teams.iter_mut().flat_map(|team| &mut team.programs) {
            if self.sources.is_from_workshop(program) {
                continue;
            }
            // Samples come last in the library, and never change.
            let source = earlier.iter().rfind(|entry| entry.program() == Some(program));
            let Some(path) = source.and_then(|entry| entry.path.as_ref()) else { continue };
            let entry = library.iter().find(|entry| entry.path.as_ref() == Some(path));
            if let Some(saved) = entry.and_then(Entry::program) {
                *program = Arc::new(saved.clone());
            }
        }
    }

    pub(super) fn follow_workshop(&mut self, shell: &Shell) {
        let Some(battle) = &shell.workbench else { return };
        let original = &battle.armies[Side::Blue].program;
        if self.sources.workshop.as_ref().is_some_and(|known| Arc::ptr_eq(&known.original, original)) {
            return;
        }
        let copy = Arc::new(Program::clone(original));
        for program in self.terms.teams.iter_mut().flat_map(|team| &mut team.programs) {
            if self.sources.is_from_workshop(program) {
                *program = Arc::clone(&copy);
            }
        }
        self.sources.workshop = Some(WorkshopProgram { original: Arc::clone(original), copy });
    }

    /// Gives a computer other squads from its leagues.
    pub(super) fn draw_unless_picked(&mut self, side: Side) {
        let team = &mut self.terms.teams[side];
        if team.player != Player::Human && !self.sources.is_picked[side] {
            team.programs = draw_squads(team.player, team.programs.len(), fresh_seed(), &self.terms.rulebook);
        }
    }

    pub(super) fn team(&mut self, ui: &mut Ui, side: Side, shell: &Shell) {
        self.player_row(ui, side);
        for index in 0..self.terms.teams[side].programs.len() {
            if self.squad_row(ui, side, index, shell) {
                self.terms.teams[side].programs.remove(index);
                break;
            }
        }
        let theme = theme::of(ui);
        if self.terms.teams[side].programs.len() < self.terms.map.posts[side].len() {
            let picker = Picker::new(side.title(), "Add a squad").flat(theme.muted);
            if let Some(program) = picker.show(ui, || self.choices(side, shell, theme)) {
                self.terms.teams[side].programs.push(program);
                self.sources.is_picked[side] = true;
            }
        }
        if self.terms.teams[side].player == Player::Human {
            self.workshop_link(ui, side);
        } else if link(ui, "Draw other squads from its leagues").clicked() {
            self.sources.is_picked[side] = false;
            self.draw_unless_picked(side);
        }
    }

    fn player_row(&mut self, ui: &mut Ui, side: Side) {
        let choice = |&player: &Player| {
            let remark = match player {
                Player::Human => "at this screen",
                Player::Recruit => "easy computer",
                Player::Veteran => "hard computer",
            };
            Choice::new(player, player_title(player)).remark(remark)
        };
        let label = format!("{}'s player", side.title());
        let current = self.terms.teams[side].player;
        let picker = Picker::new(&label, player_title(current)).flat(theme::of(ui).side(side));
        let picked = heading_with(ui, side.title(), |ui| picker.show(ui, || Player::ALL.iter().map(choice).collect()));
        if let Some(player) = picked
            && player != current
        {
            self.terms.teams[side].player = player;
            self.draw_unless_picked(side);
        }
    }

    /// Gives whether the squad is to be removed.
    fn squad_row(&mut self, ui: &mut Ui, side: Side, index: usize, shell: &Shell) -> bool {
        let theme = theme::of(ui);
        let program = Arc::clone(&self.terms.teams[side].programs[index]);
        let may_remove = self.terms.teams[side].programs.len() > *SQUADS_A_SIDE.start();
        let label = format!("{}'s squad {}", side.title(), index + 1);
        let mut is_removed = false;
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(50.0), Sense::hover());
            thumbnail(ui.painter(), rect, &program, theme.side(side));
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.horizontal(|ui| {
                    let picker = Picker::new(&label, program.name.as_str()).most_width(ui.available_width() - 32.0);
                    if let Some(picked) = picker.show(ui, || self.choices(side, shell, theme)) {
                        self.terms.teams[side].programs[index] = picked;
                        self.sources.is_picked[side] = true;
                    }
                    is_removed = may_remove && icon_button(ui, icons::TRASH, &format!("Remove {label}")).clicked();
                });
                ui.add(Label::new(RichText::new(self.summary_of(&program)).color(theme.muted)).truncate());
            });
        });
        is_removed
    }

    fn summary_of(&self, program: &Arc<Program>) -> String {
        let rulebook = &self.terms.rulebook;
        let budget = rulebook.budget.map(|budget| format!(" of {budget}")).unwrap_or_default();
        let league = league_squads().iter().find(|squad| Arc::ptr_eq(&squad.program, program));
        let detail = match league {
            Some(squad) => format!("league {}", squad.league),
            None if self.sources.is_from_workshop(program) => "in the Workshop".to_owned(),
            None => counted(program.commands().count(), "command"),
        };
        format!("Cost {}{budget} · {detail}", program.cost(rulebook))
    }

    /// Offers to make the Workshop's program the side's first squad.
    fn workshop_link(&mut self, ui: &mut Ui, side: Side) {
        let Some(workshop) = &self.sources.workshop else { return };
        let programs = &mut self.terms.teams[side].programs;
        if programs.iter().any(|program| Arc::ptr_eq(program, &workshop.copy)) {
            return;
        }
        let offer = link(ui, &format!("Field {} from the Workshop", clipped(&workshop.copy.name, 18)));
        describe(&offer, &format!("Field the Workshop's program for {}", side.title()));
        if offer.on_hover_text("It takes the first squad's place as it is now, saved or not.").clicked() {
            programs[0] = Arc::clone(&workshop.copy);
            self.sources.is_picked[side] = true;
        }
    }

    /// The Workshop's program, a computer's league squads, the starting ones and the library. Unfit ones say why.
    fn choices(&self, side: Side, shell: &Shell, theme: &theme::Theme) -> Vec<Choice<Arc<Program>>> {
        let rulebook = &self.terms.rulebook;
        let choice = |program: Arc<Program>, icon: &'static str, remark: String| {
            let choice = Choice::new(Arc::clone(&program), &program.name);
            let Some(problem) = objections(&program, rulebook).into_iter().next() else {
                return choice.icon(icon, theme.side(side)).remark(remark).tip(&program.description);
            };
            let choice = choice.icon(icons::WARNING_OCTAGON, theme.bad);
            match program.foreign_rulebook(rulebook) {
                Some(sentence) => choice.remark("other rulebook").tip(format!("{sentence} Here, {}.", problem.message)),
                None if program.over_budget(rulebook).is_some() => choice.remark("over a limit").tip(&problem.message),
                None => choice.remark("has errors").tip(&problem.message),
            }
        };
        let mut choices = Vec::new();
        if let Some(workshop) = &self.sources.workshop {
            let mut open = choice(Arc::clone(&workshop.copy), icons::PENCIL_SIMPLE, "as it is now".to_owned());
            open.title = format!("Workshop: {}", workshop.copy.name);
            choices.push(open);
        }
        let player = self.terms.teams[side].player;
        for squad in league_squads().iter().filter(|squad| squad.serves(player)) {
            choices.push(choice(Arc::clone(&squad.program), icons::TROPHY, format!("league {}", squad.league)));
        }
        for program in starting_squads() {
            choices.push(choice(Arc::clone(program), icons::FLAG, "for the skirmish".to_owned()));
        }
        for program in shell.library().iter().filter_map(|entry| entry.program()) {
            choices.push(choice(
                Arc::new(program.clone()),
                icons::USERS_THREE,
                format!("cost {}", program.cost(rulebook)),
            ));
        }
        choices
    }
}

impl SquadSources {
    fn is_from_workshop(&self, program: &Arc<Program>) -> bool {
        self.workshop.as_ref().is_some_and(|workshop| Arc::ptr_eq(&workshop.copy, program))
    }
}
