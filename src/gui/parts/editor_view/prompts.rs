//! What the editor asks: quick insert and the other type-to-find lists, and whether to delete something in use.

use egui::Context;

use super::EditorView;
use crate::editor::offers::{Offer, Offers, Sensor};
use crate::editor::{Editor, EditorPage, SquadLock};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Finder, FinderAnswer, dialog, list_row, muted, primary_button, scroll_beyond};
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

fn tile_choices(ctx: &Context, editor: &Editor, answer: fn(Offer) -> Answer) -> Vec<Choice<Answer>> {
    let (program, rulebook, theme) = (editor.program(), editor.battle().rules(), theme_of(ctx));
    let wording = Wording::new(&program, rulebook);
    let choice = |offer: Offer| {
        let (icon, colour) = icons::tile(&offer.likeness(), &wording, theme.side(editor.side()), theme);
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
    Offers::new(&program, rulebook, editor.routine_id()).tiles().into_iter().map(choice).collect()
}

pub(super) fn insert(ctx: &Context, editor: &Editor) -> Prompt {
    if editor.focus.view != EditorPage::Squad {
        return Prompt::Find(Finder::new(
            "Insert a tile. A few letters of each word will do: rob sh",
            tile_choices(ctx, editor, Answer::Insert),
            "",
        ));
    }
    let (program, rulebook, colour) = (editor.program(), editor.battle().rules(), theme_of(ctx).side(editor.side()));
    let kinds = rulebook.kinds.iter().enumerate().filter(|_| editor.squad_lock(editor.side()) == SquadLock::Free);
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

pub(super) fn change_tile(ctx: &Context, editor: &Editor) -> Prompt {
    Prompt::Find(Finder::new("Change the tile to", tile_choices(ctx, editor, Answer::ChangeTo), ""))
}

pub(super) fn join(ctx: &Context, editor: &Editor, gate: Gate) -> Prompt {
    let (program, rulebook) = (editor.program(), editor.battle().rules());
    let (wording, sensors) =
        (Wording::new(&program, rulebook), Offers::new(&program, rulebook, editor.routine_id()).sensors());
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

pub(super) fn go_to_routine(ctx: &Context, editor: &Editor) -> Prompt {
    let choice = |routine: &crate::program::Routine| {
        let (icon, colour) = crate::gui::parts::editor_view::sidebar::routine_icon(routine, theme_of(ctx));
        Choice::new(Answer::GoTo(Spot::Routine(routine.id)), &routine.name).icon(icon, colour)
    };
    Prompt::Find(Finder::new("Go to a routine", editor.program().routines.iter().map(choice).collect(), ""))
}

fn use_choices(theme: &Theme, editor: &Editor, sort: Name, name: &str) -> Vec<Choice<Spot>> {
    let program = editor.program();
    let wording = Wording::new(&program, editor.battle().rules());
    let uses = program.uses(sort, name).map(|(routine, tile)| {
        let (icon, colour) = icons::tile(&tile.kind, &wording, theme.side(editor.side()), theme);
        Choice::new(Spot::Tile(routine.id, tile.id), wording.line(&tile.kind))
            .icon(icon, colour)
            .remark(format!("in {}", routine.name))
    });
    uses.collect()
}

pub(super) fn uses(ctx: &Context, editor: &Editor, sort: Name, name: &str) -> Prompt {
    let choices: Vec<Choice<Answer>> =
        use_choices(theme_of(ctx), editor, sort, name).into_iter().map(|choice| choice.map(Answer::GoTo)).collect();
    Prompt::Find(Finder::new(format!("The {sort} {} has {}", quoted(name), counted(choices.len(), "use")), choices, ""))
}

impl Prompt {
    /// Deletes at once what nothing uses, and otherwise gives the question to ask.
    pub fn delete(editor: &mut Editor, sort: Name, index: usize) -> Option<Self> {
        let program = editor.program();
        if program.uses(sort, program.name_at(sort, index)?).next().is_some() {
            return Some(Self::Delete(sort, index));
        }
        delete_now(editor, sort, index);
        None
    }
}

fn delete_now(editor: &mut Editor, sort: Name, index: usize) {
    editor.edit(&format!("Delete the {sort}"), |program| program.delete(sort, index));
    (editor.focus.unit, editor.focus.variable) = (None, None);
}

impl EditorView {
    pub(super) fn show_prompt(&mut self, ctx: &Context) {
        let is_done = match &mut self.signals.prompt {
            None => return,
            Some(Prompt::Delete(sort, index)) => confirm_deletion(ctx, &mut self.editor, *sort, *index).is_none(),
            Some(Prompt::Find(finder)) => match finder.show(ctx) {
                FinderAnswer::NotYet => false,
                FinderAnswer::Nothing => true,
                FinderAnswer::This(answer) => {
                    answer.carry_out(&mut self.editor);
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
fn confirm_deletion(ctx: &Context, editor: &mut Editor, sort: Name, index: usize) -> Option<()> {
    let name = editor.program().name_at(sort, index)?.to_owned();
    let uses = use_choices(theme_of(ctx), editor, sort, &name);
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
            Some(spot) => editor.go_to(editor.side(), spot),
            None if delete => delete_now(editor, sort, index),
            None => return (!keep).then_some(()),
        }
        None
    })?
}

impl Answer {
    pub fn carry_out(self, editor: &mut Editor) {
        let (selected, rulebook) = (editor.only_tile(), editor.battle().rules().clone());
        match (self, selected) {
            (Self::Insert(offer), _) => editor.insert(None, offer),
            (Self::ChangeTo(offer), Some(tile)) => editor.edit_tiles("Change the tile", |program| {
                offer.make(program).and_then(|kind| program.change_kind(tile, kind)).map(|()| vec![tile])
            }),
            (Self::Join(gate, sensor), Some(tile)) => {
                editor.edit(&format!("Add {gate} to the condition"), |program| {
                    sensor
                        .make(program)
                        .and_then(|kind| program.branch_mut(tile).map(|branch| branch.test.join(gate, kind.into())))
                });
            }
            (Self::GoTo(spot), _) => editor.go_to(editor.side(), spot),
            (Self::Recruit(kind), _) => {
                let recruit = rulebook.kinds.get(kind).and_then(|kind| {
                    editor.edit(&format!("Recruit {}", spaced(&kind.name)), |program| program.recruit(kind, &rulebook))
                });
                recruit.into_iter().for_each(|unit| editor.show_squad(Some(unit)));
            }
            (Self::Place(unit, square), _) => crate::gui::parts::editor_view::squad::place(editor, unit, square),
            (Self::Formation(letter), _) => {
                let added = editor.edit(&format!("Add formation {letter}"), |program| {
                    program.add_formation(letter);
                    Ok(letter)
                });
                editor.focus.letter = added.or(editor.focus.letter);
            }
            (Self::ChangeTo(_) | Self::Join(..), None) => {}
        }
    }
}
