//! Above the editor: how the command that is being played would do in each fight that is open to its squad.

use std::sync::Arc;

use egui::{Align2, Color32, Context, Pos2, Response, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::attack_panel::percent;
use crate::battle::{Battle, Side};
use crate::gui::kit::widgets::{describe, paint};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::editor_view::EditorView;
use crate::jobs::Job;
use crate::program::Program;
use crate::skirmish::{AttackMethod, Battlefield, Encounter, Prospect};
use crate::words::clipped;

const CARD: Vec2 = vec2(204.0, 58.0);
/// Another command is recommended if it does better by this much health.
const CLEARLY_BETTER: f32 = 3.0;

/// For each encounter, the prospect of each command.
type ProspectJob = Job<Arc<Program>, Vec<Vec<Prospect>>>;

pub struct ProspectStrip {
    squad: usize,
    encounters: Vec<Encounter>,
    is_in_reach: bool,
    /// The encounter that the editor plays.
    played: usize,
    edited: ProspectJob,
    /// For the program in force, which the edits are measured against.
    in_force: ProspectJob,
}

/// One command in one encounter, with what it is compared to.
struct ProspectCard<'a> {
    encounter: Encounter,
    now: Option<&'a Prospect>,
    before: Option<&'a Prospect>,
    better: Option<&'a Prospect>,
    is_played: bool,
}

impl ProspectStrip {
    pub fn new(field: &Battlefield, squad: usize, ctx: &Context) -> Self {
        let in_reach = field.encounters_in_reach(squad);
        let is_in_reach = !in_reach.is_empty();
        let encounters = if is_in_reach { in_reach } else { field.encounters_ahead(squad) };
        let mut in_force = ProspectJob::default();
        start(&mut in_force, field, squad, field.squads[squad].program(), &encounters, ctx);
        Self { squad, encounters, is_in_reach, played: 0, edited: ProspectJob::default(), in_force }
    }

    pub fn first_encounter(&self) -> Option<Encounter> {
        self.encounters.first().copied()
    }

    /// The editor's program must be one that can be fielded.
    pub fn show(&mut self, ui: &mut Ui, field: &Battlefield, editor_view: &mut EditorView) {
        let army = &editor_view.battle().armies[Side::Blue];
        if !self.edited.input().is_some_and(|known| Arc::ptr_eq(known, &army.program)) {
            start(&mut self.edited, field, self.squad, &army.program, &self.encounters, ui.ctx());
        }
        self.edited.poll();
        self.in_force.poll();
        let method = AttackMethod::from(army.command.clone());
        self.follow_undo(editor_view.battle(), &method);

        let mut picked = None;
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 3.0);
            self.caption(ui, &method);
            ScrollArea::horizontal().show(ui, |ui| {
                ui.horizontal(|ui| {
                    for index in 0..self.encounters.len() {
                        let card = self.card(index, &method);
                        if card.show(ui, field).clicked()
                            && let Some(prospect) = card.now
                        {
                            picked = Some((index, prospect.battle.clone()));
                        }
                    }
                });
            });
        });
        if let Some((index, battle)) = picked {
            self.played = index;
            editor_view.editor.edit_battle("Try another fight", None, |played| {
                played.from = battle.from;
                played.armies[Side::Red] = battle.armies[Side::Red].clone();
            });
        }
    }

    /// Undo can bring an earlier fight back into the editor.
    fn follow_undo(&mut self, battle: &Battle, method: &AttackMethod) {
        let is_played = |index: usize| {
            let prospect = self.card(index, method).now;
            prospect.is_some_and(|prospect| is_same_fight(&prospect.battle, battle))
        };
        if !is_played(self.played) {
            self.played = (0..self.encounters.len()).find(|&index| is_played(index)).unwrap_or(self.played);
        }
    }

    fn caption(&self, ui: &mut Ui, method: &AttackMethod) {
        let theme = theme::of(ui);
        let name = clipped(&method.to_string(), 24);
        let (text, colour) = match self.edited.result() {
            Some(Err(error)) => (format!("No forecast: {error}"), theme.bad),
            _ if self.is_in_reach => {
                (format!("{name} against the enemies in reach. Click a fight to step through it."), theme.muted)
            }
            _ => (
                format!("{name} against the nearest enemy, as none is in reach. Click a fight to step through it."),
                theme.muted,
            ),
        };
        ui.add(egui::Label::new(RichText::new(text).small().color(colour)).truncate());
    }

    fn card(&self, index: usize, method: &AttackMethod) -> ProspectCard<'_> {
        let [edited, in_force] = [&self.edited, &self.in_force].map(|job| match job.latest_output() {
            Some(encounters) => encounters[index].as_slice(),
            None => &[],
        });
        let now = edited.iter().find(|prospect| prospect.method == *method);
        let to_beat = now.map_or(f32::INFINITY, |now| now.forecast.advantage() + CLEARLY_BETTER);
        let rivals = edited.iter().filter(|prospect| prospect.forecast.advantage() > to_beat);
        ProspectCard {
            encounter: self.encounters[index],
            now,
            before: in_force.iter().find(|prospect| prospect.method == *method),
            better: rivals.max_by(|one, other| one.forecast.advantage().total_cmp(&other.forecast.advantage())),
            is_played: index == self.played,
        }
    }
}

fn is_same_fight(one: &Battle, other: &Battle) -> bool {
    let [enemy, other_enemy] = [one, other].map(|battle| &battle.armies[Side::Red]);
    one.from == other.from && Arc::ptr_eq(&enemy.program, &other_enemy.program) && enemy.start == other_enemy.start
}

fn start(
    job: &mut ProspectJob,
    field: &Battlefield,
    squad: usize,
    program: &Arc<Program>,
    encounters: &[Encounter],
    ctx: &Context,
) {
    let field = field.clone();
    let encounters = encounters.to_vec();
    let mut squad = field.squads[squad].clone();
    squad.reprogram(Arc::clone(program));
    job.start(ctx, Arc::clone(program), move |worker| {
        encounters.iter().map(|&encounter| field.prospects(&squad, encounter, worker.progress)).collect()
    });
}

impl ProspectCard<'_> {
    fn show(&self, ui: &mut Ui, field: &Battlefield) -> Response {
        let theme = theme::of(ui);
        let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let fill = if self.is_played { theme.selected } else { theme.raised };
        let is_lit = self.is_played || response.hovered() || response.has_focus();
        let edge = Stroke::new(1.0, if is_lit { theme.blue } else { fill });
        ui.painter().rect(rect, theme::RADIUS, fill, edge, StrokeKind::Inside);

        let enemy = &field.squads[self.encounter.enemy()];
        let (icon, side, title) = match self.encounter {
            Encounter::Attack { from, .. } => {
                (icons::SWORD, from.to_string(), format!("Attacking {} from the {from}", enemy.name))
            }
            Encounter::Defence { .. } => {
                (icons::SHIELD, "attacks".to_owned(), format!("Defending against {}", enemy.name))
            }
        };
        let write = |at: Pos2, align: Align2, text: &str, colour: Color32, room: f32| {
            paint::line(ui.painter(), at, align, text, theme::font(12.5), colour, room);
        };
        let row = |number: f32| rect.left_top() + vec2(8.0, 12.0 + 17.0 * number);
        let inner_width = CARD.x - 16.0;
        write(
            row(0.0),
            Align2::LEFT_CENTER,
            &format!("{icon} {}", enemy.name),
            theme.side(enemy.side),
            inner_width - 48.0,
        );
        write(row(0.0) + vec2(inner_width, 0.0), Align2::RIGHT_CENTER, &side, theme.muted, 46.0);
        let Some(now) = self.now else {
            write(row(1.0), Align2::LEFT_CENTER, "Working out the odds…", theme.muted, inner_width);
            describe(&response, &title);
            return response;
        };

        let [own, theirs] = &now.forecast.losses;
        let exchange = format!("Deals {:.0} · takes {:.0}", theirs.damage.max(0.0), own.damage.max(0.0));
        write(row(1.0), Align2::LEFT_CENTER, &exchange, theme.text, inner_width - 48.0);
        let change = self.before.map_or(0.0, |before| now.forecast.advantage() - before.forecast.advantage()).round();
        if change != 0.0 {
            let (arrow, colour) =
                if change > 0.0 { (icons::ARROW_UP, theme.good) } else { (icons::ARROW_DOWN, theme.bad) };
            write(
                row(1.0) + vec2(inner_width, 0.0),
                Align2::RIGHT_CENTER,
                &format!("{arrow} {:.0}", change.abs()),
                colour,
                46.0,
            );
        }
        let captains = format!("Their captain falls in {}, yours in {}", percent(theirs.rout), percent(own.rout));
        match self.better {
            Some(better) => write(
                row(2.0),
                Align2::LEFT_CENTER,
                &format!("{} does better here", better.method),
                theme.gold,
                inner_width,
            ),
            None => {
                let short = format!("Captain: theirs {} · yours {}", percent(theirs.rout), percent(own.rout));
                write(row(2.0), Align2::LEFT_CENTER, &short, theme.muted, inner_width);
            }
        }

        let mut label = format!("{title}: {exchange}. {captains}.");
        if change != 0.0 {
            let way = if change > 0.0 { "better" } else { "worse" };
            label += &format!(
                " Your edits make it {way} by {:.0} health, with a captain's counted three times.",
                change.abs()
            );
        }
        describe(&response, &label);
        response.on_hover_text(label)
    }
}
