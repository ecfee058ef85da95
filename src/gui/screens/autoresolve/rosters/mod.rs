//! The Rosters view: both sides, one page to edit, and how its values come about.

mod armoury;
mod equipment;
mod form;
mod sheet;
mod values;

use std::sync::Arc;

use egui::{ScrollArea, Ui};

use super::combatants::Combatants;
use super::look;
use crate::autoresolve::{Class, MAX_COMBATANTS, Rating, Roster, Soldier, list_name};
use crate::battle::Side;
use crate::editor::History;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{
    Choice, Edge, Picker, banner, centre_panel, heading, heading_with, link, list_row, muted, panel,
};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::Tab;
use crate::gui::shell::{Request, Shell};
use crate::problem::Problem;
use crate::words::{Keyword, capitalised};
use form::RosterForm;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum RosterPage {
    Setting,
    Armoury,
    Line(Side, usize),
}

pub struct RosterEditor {
    page: RosterPage,
    review: Option<RosterReview>,
}

/// What is worked out from a roster, once for each edit.
struct RosterReview {
    roster: Arc<Roster>,
    ratings: [Vec<Rating>; 2],
    is_faulty: [Vec<bool>; 2],
    problems: Vec<Problem>,
}

impl RosterReview {
    fn of(roster: &Arc<Roster>) -> Self {
        Self {
            roster: Arc::clone(roster),
            ratings: Side::BOTH.map(|side| roster.ratings(side)),
            is_faulty: Side::BOTH.map(|side| roster.faulty_lines(side)),
            problems: roster.problems(),
        }
    }
}

impl Default for RosterEditor {
    fn default() -> Self {
        Self { page: RosterPage::Line(Side::Blue, 0), review: None }
    }
}

fn list_panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    panel(ui, Edge::Left, "roster lists", 270.0, 220.0..=340.0, |ui| {
        scrolled(ui, "lists", |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            content(ui);
        });
    });
}

fn values_panel(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    panel(ui, Edge::Right, "roster values", 310.0, 260.0..=380.0, |ui| scrolled(ui, "values", content));
}

fn scrolled<R>(ui: &mut Ui, id: impl egui::AsId, content: impl FnOnce(&mut Ui) -> R) -> R {
    let id = egui::Id::new(id);
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, |ui| ui.push_id(id, content).inner).inner
}

fn remark(rating: &Rating) -> String {
    format!("{} / {}", rating.attack, rating.defence)
}

impl RosterEditor {
    pub fn show(&mut self, ui: &mut Ui, history: &mut History<Roster>) {
        if ui.input(|input| input.pointer.any_pressed()) {
            history.end_gesture();
        }
        let current = self.review.take().filter(|review| Arc::ptr_eq(&review.roster, history.now()));
        let review = current.unwrap_or_else(|| RosterReview::of(history.now()));
        let mut draft = Roster::clone(&review.roster);
        let mut form = RosterForm::default();
        let mut command = None;
        self.page = self.page_in(&draft);
        let page = self.page;
        values_panel(ui, |ui| {
            if !review.problems.is_empty() {
                heading(ui, "Problems");
            }
            for problem in review.problems.iter().take(8) {
                banner(ui, icons::WARNING_OCTAGON, theme::of(ui).bad, &look::sentence(&problem.message));
            }
            match page {
                RosterPage::Line(side, index) => {
                    values::show(ui, &draft.sides[side][index], &review.ratings[side][index])
                }
                RosterPage::Setting | RosterPage::Armoury => values::show_sides(ui, &draft, &review.ratings),
            }
        });
        list_panel(ui, |ui| self.lists(ui, &review, &mut draft, &mut form));
        centre_panel(ui, |ui| {
            scrolled(ui, page, |ui| match page {
                RosterPage::Setting => sheet::setting(ui, &mut draft, &mut form),
                RosterPage::Armoury => armoury::show(ui, &mut draft, &mut form),
                RosterPage::Line(side, index) => {
                    let soldier = &mut draft.sides[side][index];
                    command = sheet::identity(ui, soldier, side, &mut form, |it| self.can(it, &review.roster));
                    sheet::skills(ui, soldier, &mut form);
                    equipment::show(ui, soldier, &review.roster, &mut form);
                }
            });
        });
        if form.commit(history, draft) || command.is_some() || self.page != page {
            ui.ctx().request_repaint();
        }
        if let Some(command) = command {
            self.run(command, history);
        }
        self.review = Some(review);
    }

    /// An undo or a deletion may have taken the chosen line away.
    fn page_in(&self, roster: &Roster) -> RosterPage {
        let RosterPage::Line(side, index) = self.page else { return self.page };
        roster.sides[side]
            .len()
            .checked_sub(1)
            .map_or(RosterPage::Setting, |last| RosterPage::Line(side, index.min(last)))
    }

    fn lists(&mut self, ui: &mut Ui, review: &RosterReview, draft: &mut Roster, form: &mut RosterForm) {
        let theme = theme::of(ui);
        for (page, icon, title) in
            [(RosterPage::Setting, icons::MAP_TRIFOLD, "Setting"), (RosterPage::Armoury, icons::SWORD, "Armoury")]
        {
            if list_row(ui, (icon, theme.gold), title, "", self.page == page).clicked() {
                self.page = page;
            }
        }
        for side in Side::BOTH {
            let lines = &review.roster.sides[side];
            let title = format!("{} · {}", list_name(side), review.roster.headcount(side));
            let picker = |ui: &mut Ui| {
                let label = format!("Add to the {}", list_name(side));
                Picker::new(&label, "Add").flat(theme.side(side)).show(ui, || class_choices(side, theme))
            };
            if let Some(class) = heading_with(ui, &title, |ui| ui.add_enabled_ui(has_room(lines), picker).inner) {
                draft.recruit(class);
                form.did("Add a soldier");
                self.page = RosterPage::Line(side, lines.len());
            }
            if lines.is_empty() {
                muted(ui, format!("{} that you add are listed here.", capitalised(list_name(side))));
            }
            for (index, soldier) in lines.iter().enumerate() {
                let icon = match review.is_faulty[side][index] {
                    true => (icons::WARNING_OCTAGON, theme.bad),
                    false => (look::class_icon(soldier.class), theme.side(side)),
                };
                let count = if soldier.count > 1 { format!("{} × ", soldier.count) } else { String::new() };
                let page = RosterPage::Line(side, index);
                let row = list_row(
                    ui,
                    icon,
                    &(count + &soldier.name),
                    &remark(&review.ratings[side][index]),
                    self.page == page,
                );
                if row.on_hover_text(format!("{}: attack / defence", look::titled(soldier.class.word()))).clicked() {
                    self.page = page;
                }
            }
        }
    }

    /// The same view of grid squads, whose profiles are edited in the rulebook.
    pub fn show_squads(&mut self, ui: &mut Ui, combatants: &Combatants, shell: &mut Shell) {
        let theme = theme::of(ui);
        let muster = &combatants.muster;
        list_panel(ui, |ui| {
            for side in Side::BOTH {
                heading(ui, &combatants.titles[side]);
                for (index, who) in muster.side(side).enumerate() {
                    let page = RosterPage::Line(side, index);
                    let remark = remark(&muster.fighters[who].line.rating);
                    if list_row(
                        ui,
                        (combatants.icon(who), theme.side(side)),
                        combatants.name(who),
                        &remark,
                        self.page == page,
                    )
                    .clicked()
                    {
                        self.page = page;
                    }
                }
            }
        });
        let RosterPage::Line(side, index) = self.page else { return };
        let Some(who) = muster.side(side).nth(index) else { return };
        let line = &muster.fighters[who].line;
        values_panel(ui, |ui| values::show(ui, &line.soldier, &line.rating));
        centre_panel(ui, |ui| {
            scrolled(ui, "profile", |ui| {
                sheet::profile(ui, combatants, who);
                if link(ui, "Change its kind's profile in the rulebook").clicked() {
                    shell.request(Request::Show(Tab::Rulebook));
                }
            });
        });
    }

    pub fn can(&self, command: Command, roster: &Roster) -> bool {
        let RosterPage::Line(side, index) = self.page_in(roster) else { return false };
        match command {
            Command::Delete => true,
            Command::Duplicate => has_room(&roster.sides[side]),
            Command::MoveEarlier => index > 0,
            Command::MoveLater => index + 1 < roster.sides[side].len(),
            _ => false,
        }
    }

    pub fn run(&mut self, command: Command, history: &mut History<Roster>) {
        let mut roster = Roster::clone(history.now());
        let RosterPage::Line(side, index) = self.page_in(&roster) else { return };
        let name = roster.free_soldier_name(&roster.sides[side][index].name);
        let lines = &mut roster.sides[side];
        let next = match command {
            Command::MoveEarlier => index - 1,
            Command::Delete => index,
            _ => index + 1,
        };
        match command {
            Command::Delete => {
                lines.remove(index);
            }
            Command::Duplicate => lines.insert(next, Soldier { name, ..lines[index].clone() }),
            _ => lines.swap(index, next),
        }
        self.page = RosterPage::Line(side, next);
        history.set(command.title(), None, roster);
    }
}

/// A file with more lines than this would not open again.
fn has_room(lines: &[Soldier]) -> bool {
    lines.len() < MAX_COMBATANTS as usize
}

fn class_choices(side: Side, theme: &theme::Theme) -> Vec<Choice<Class>> {
    let choice =
        |&class: &Class| Choice::new(class, look::titled(class.word())).icon(look::class_icon(class), theme.side(side));
    Class::ALL.iter().filter(|class| class.side() == side).map(choice).collect()
}
