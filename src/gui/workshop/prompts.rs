//! What the editor asks: quick insert and the other type-to-find lists, and whether to delete something in use.

use egui::Context;

use super::editor::Editor;
use super::offers::{Offer, Offers, Sensor};
use super::work::{SquadLock, View, Work};
use crate::gui::icons;
use crate::gui::theme::{self, Theme};
use crate::gui::widgets::{Choice, Finder, Found, dialog, list_row, muted, primary_button, scroll_beyond};
use crate::program::check::Spot;
use crate::program::edit::Gate;
use crate::program::{Call, Letter, Name, Program, Square, TileKind, Wording};
use crate::words::{Keyword, counted, quoted, spaced};

pub(super) enum Prompt {
    Find(Finder<Answer>),
    Delete(Name, usize),
}

pub(super) enum Answer {
    Insert(Offer),
    ChangeTo(Offer),
    Join(Gate, Sensor),
    GoTo(Spot),
    Recruit(usize),
    Place(usize, Square),
    Formation(Letter),
}

fn theme_of(ctx: &Context) -> &'static Theme {
    if ctx.theme() == egui::Theme::Dark { &theme::DARK } else { &theme::LIGHT }
}

pub(super) fn sensor_choice(sensor: Sensor, program: &Program, wording: &Wording) -> Choice<Sensor> {
    let (title, remark) = match &sensor {
        Sensor::Plain(kind) => (wording.node(kind), String::new()),
        Sensor::Succeeded(order) => program
            .find(*order)
            .map(|(routine, tile)| (format!("{} succeeded", wording.line(&tile.kind)), format!("in {}", routine.name)))
            .unwrap_or_default(),
    };
    Choice::new(sensor, title).remark(remark)
}

fn tile_choices(ctx: &Context, work: &Work, answer: fn(Offer) -> Answer) -> Vec<Choice<Answer>> {
    let (program, rulebook, theme) = (work.program(), work.battle().rules(), theme_of(ctx));
    let wording = Wording::new(&program, rulebook);
    let choice = |offer: Offer| {
        let (icon, colour) = icons::tile(&offer.likeness(), &wording, theme.side(work.side()), theme);
        let choice = match offer {
            Offer::If(sensor) => {
                let choice = sensor_choice(sensor, &program, &wording).map(Offer::If);
                Choice { title: format!("If {}", choice.title), ..choice }
            }
            Offer::Tile(TileKind::Call(Call { routine: None, .. })) => Choice::new(offer, "Call a new routine"),
            Offer::Tile(kind) => {
                Choice::new(Offer::Tile(kind.clone()), wording.line(&kind).replace('?', "a new variable"))
            }
        };
        choice.icon(icon, colour).map(answer)
    };
    Offers::new(&program, rulebook, work.routine_id()).tiles().into_iter().map(choice).collect()
}

pub(super) fn insert(ctx: &Context, work: &Work) -> Prompt {
    if work.focus.view != View::Squad {
        return Prompt::Find(Finder::new(
            "Insert a tile. A few letters of each word will do: rob sh",
            tile_choices(ctx, work, Answer::Insert),
            "",
        ));
    }
    let (program, rulebook, colour) = (work.program(), work.battle().rules(), theme_of(ctx).side(work.side()));
    let kinds = rulebook.kinds.iter().enumerate().filter(|_| work.squad_lock(work.side()) == SquadLock::Free);
    let mut choices: Vec<Choice<Answer>> = kinds
        .map(|(index, kind)| {
            Choice::new(Answer::Recruit(index), format!("Recruit {}", spaced(&kind.name)))
                .icon(icons::kind(Some(kind)), colour)
                .remark(format!("cost {}", kind.cost))
        })
        .collect();
    for &letter in Letter::ALL {
        let verb = if program.formation(letter).is_some() { "Show" } else { "Add" };
        choices.push(
            Choice::new(Answer::Formation(letter), format!("{verb} formation {letter}"))
                .icon(icons::SQUARES_FOUR, theme_of(ctx).teal),
        );
    }
    for (index, unit) in program.units.iter().enumerate().take(25) {
        let icon = icons::kind(rulebook.kind(&unit.kind));
        choices.extend(Square::all().map(|square| {
            Choice::new(Answer::Place(index, square), format!("{} to {square}", unit.name)).icon(icon, colour)
        }));
    }
    Prompt::Find(Finder::new("Recruit a unit, or place one: kay c1", choices, ""))
}

pub(super) fn change_tile(ctx: &Context, work: &Work) -> Prompt {
    Prompt::Find(Finder::new("Change the tile to", tile_choices(ctx, work, Answer::ChangeTo), ""))
}

pub(super) fn join(ctx: &Context, work: &Work, gate: Gate) -> Prompt {
    let (program, rulebook) = (work.program(), work.battle().rules());
    let (wording, sensors) =
        (Wording::new(&program, rulebook), Offers::new(&program, rulebook, work.routine_id()).sensors());
    let negated = sensors.iter().filter_map(|sensor| if let Sensor::Plain(kind) = sensor { Some(kind) } else { None });
    let negated: Vec<Choice<Sensor>> = negated
        .map(|kind| {
            Choice::new(Sensor::Plain(Gate::Not.over(vec![kind.clone().into()])), format!("NOT {}", wording.node(kind)))
        })
        .collect();
    let choices = sensors.into_iter().map(|sensor| sensor_choice(sensor, &program, &wording)).chain(negated);
    Prompt::Find(Finder::new(
        format!("… {gate}"),
        choices
            .map(|choice| choice.icon(icons::GIT_FORK, theme_of(ctx).gold).map(|sensor| Answer::Join(gate, sensor)))
            .collect(),
        "",
    ))
}

pub(super) fn go_to_routine(ctx: &Context, work: &Work) -> Prompt {
    let choice = |routine: &crate::program::Routine| {
        let (icon, colour) = super::sidebar::routine_icon(routine, theme_of(ctx));
        Choice::new(Answer::GoTo(Spot::Routine(routine.id)), &routine.name).icon(icon, colour)
    };
    Prompt::Find(Finder::new("Go to a routine", work.program().routines.iter().map(choice).collect(), ""))
}

fn use_choices(theme: &Theme, work: &Work, sort: Name, name: &str) -> Vec<Choice<Spot>> {
    let program = work.program();
    let wording = Wording::new(&program, work.battle().rules());
    let uses = program.uses(sort, name).map(|(routine, tile)| {
        let (icon, colour) = icons::tile(&tile.kind, &wording, theme.side(work.side()), theme);
        Choice::new(Spot::Tile(routine.id, tile.id), wording.line(&tile.kind))
            .icon(icon, colour)
            .remark(format!("in {}", routine.name))
    });
    uses.collect()
}

pub(super) fn uses(ctx: &Context, work: &Work, sort: Name, name: &str) -> Prompt {
    let choices: Vec<Choice<Answer>> =
        use_choices(theme_of(ctx), work, sort, name).into_iter().map(|choice| choice.map(Answer::GoTo)).collect();
    Prompt::Find(Finder::new(format!("The {sort} {} has {}", quoted(name), counted(choices.len(), "use")), choices, ""))
}

impl Prompt {
    /// Deletes at once what nothing uses, and otherwise gives the question to ask.
    pub fn delete(work: &mut Work, sort: Name, index: usize) -> Option<Self> {
        let program = work.program();
        if program.uses(sort, program.name_at(sort, index)?).next().is_some() {
            return Some(Self::Delete(sort, index));
        }
        delete_now(work, sort, index);
        None
    }
}

fn delete_now(work: &mut Work, sort: Name, index: usize) {
    work.edit(&format!("Delete the {sort}"), |program| program.delete(sort, index));
    (work.focus.unit, work.focus.variable) = (None, None);
}

impl Editor {
    pub(super) fn show_prompt(&mut self, ctx: &Context) {
        let is_done = match &mut self.signals.prompt {
            None => return,
            Some(Prompt::Delete(sort, index)) => confirm_deletion(ctx, &mut self.work, *sort, *index).is_none(),
            Some(Prompt::Find(finder)) => match finder.show(ctx) {
                Found::NotYet => false,
                Found::Nothing => true,
                Found::This(answer) => {
                    answer.carry_out(&mut self.work);
                    true
                }
            },
        };
        if is_done {
            self.signals.prompt = None;
            ctx.request_repaint();
        }
    }
}

/// `None` once the question is settled.
fn confirm_deletion(ctx: &Context, work: &mut Work, sort: Name, index: usize) -> Option<()> {
    let name = work.program().name_at(sort, index)?.to_owned();
    let uses = use_choices(theme_of(ctx), work, sort, &name);
    dialog(ctx, &format!("Delete the {sort}?"), 460.0, |ui| {
        ui.label(format!("{} is used by {}:", quoted(&name), counted(uses.len(), "tile")));
        let list = scroll_beyond(220.0).show_rows(ui, 28.0, uses.len(), |ui, rows| {
            uses[rows]
                .iter()
                .filter(|own| list_row(ui, own.icon, &own.title, &own.remark, false).clicked())
                .last()
                .map(|own| own.value)
        });
        muted(ui, "They stay, marked as problems, until you change them. Undo brings it back.");
        let (delete, keep) =
            ui.horizontal(|ui| (primary_button(ui, "Delete anyway").clicked(), ui.button("Keep it").clicked())).inner;
        match list.inner {
            Some(spot) => work.go_to(work.side(), spot),
            None if delete => delete_now(work, sort, index),
            None => return (!keep).then_some(()),
        }
        None
    })?
}

impl Answer {
    pub fn carry_out(self, work: &mut Work) {
        let (selected, rulebook) = (work.only_tile(), work.battle().rules().clone());
        match (self, selected) {
            (Self::Insert(offer), _) => work.insert(None, offer),
            (Self::ChangeTo(offer), Some(tile)) => work.edit_tiles("Change the tile", |program| {
                offer.make(program).and_then(|kind| program.change_kind(tile, kind)).map(|()| vec![tile])
            }),
            (Self::Join(gate, sensor), Some(tile)) => {
                work.edit(&format!("Add {gate} to the condition"), |program| {
                    sensor
                        .make(program)
                        .and_then(|kind| program.branch_mut(tile).map(|branch| branch.test.join(gate, kind.into())))
                });
            }
            (Self::GoTo(spot), _) => work.go_to(work.side(), spot),
            (Self::Recruit(kind), _) => {
                let recruit = rulebook.kinds.get(kind).and_then(|kind| {
                    work.edit(&format!("Recruit {}", spaced(&kind.name)), |program| program.recruit(kind, &rulebook))
                });
                recruit.into_iter().for_each(|unit| work.show_squad(Some(unit)));
            }
            (Self::Place(unit, square), _) => super::squad::place(work, unit, square),
            (Self::Formation(letter), _) => {
                let added = work.edit(&format!("Add formation {letter}"), |program| {
                    program.add_formation(letter);
                    Ok(letter)
                });
                work.focus.letter = added.or(work.focus.letter);
            }
            (Self::ChangeTo(_) | Self::Join(..), None) => {}
        }
    }
}
