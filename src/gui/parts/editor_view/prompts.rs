//! What the editor asks: quick insert and the other type-to-find lists, and whether to delete something in use.

use egui::Context;

use super::EditorView;
use crate::editor::offers::{Offer, Offers, Sensor};
use crate::editor::{Editor, EditorPage, SquadLock};
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Finder, FinderAnswer, dialog, list_row, muted, primary_button, scroll_beyond};
use crate::gui::parts::tiles::sensor_choice;
use crate::program::check::Spot;
use crate::program::edit::Gate;
use crate::program::{Call, Letter, Name, Square, TileKind, Wording};
use crate::words::{Keyword, counted, quoted, spaced};

pub(super) type Prompt = Finder<Answer>;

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
        return Finder::new(
            "Insert a tile. A few letters of each word will do: rob sh",
            tile_choices(ctx, editor, Answer::Insert),
            "",
        );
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
    Finder::new("Recruit a unit, or place one: kay c1", choices, "")
}

pub(super) fn change_tile(ctx: &Context, editor: &Editor) -> Prompt {
    Finder::new("Change the tile to", tile_choices(ctx, editor, Answer::ChangeTo), "")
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
    Finder::new(
        format!("… {gate}"),
        choices
            .map(|choice| choice.icon(icons::GIT_FORK, theme_of(ctx).gold).map(|sensor| Answer::Join(gate, sensor)))
            .collect(),
        "",
    )
}

pub(super) fn go_to_routine(ctx: &Context, editor: &Editor) -> Prompt {
    let choice = |routine: &crate::program::Routine| {
        let (icon, colour) = crate::gui::parts::editor_view::sidebar::routine_icon(routine, theme_of(ctx));
        Choice::new(Answer::GoTo(Spot::Routine(routine.id)), &routine.name).icon(icon, colour)
    };
    Finder::new("Go to a routine", editor.program().routines.iter().map(choice).collect(), "")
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
    Finder::new(format!("The {sort} {} has {}", quoted(name), counted(choices.len(), "use")), choices, "")
}

impl EditorView {
    pub(super) fn show_prompt(&mut self, ctx: &Context) {
        if let Some((sort, index)) = self.editor.doomed {
            confirm_deletion(ctx, &mut self.editor, sort, index);
        }
        let Some(finder) = &mut self.prompt else { return };
        match finder.show(ctx) {
            FinderAnswer::NotYet => return,
            FinderAnswer::Nothing => {}
            FinderAnswer::This(answer) => answer.carry_out(&mut self.editor),
        }
        self.prompt = None;
        ctx.request_repaint();
    }
}

fn confirm_deletion(ctx: &Context, editor: &mut Editor, sort: Name, index: usize) {
    let name = editor.program().name_at(sort, index).unwrap_or_default().to_owned();
    let uses = use_choices(theme_of(ctx), editor, sort, &name);
    let is_settled = dialog(ctx, &format!("Delete the {sort}?"), 460.0, |ui| {
        let mut is_settled = false;
        ui.label(format!("{} is used by {}:", quoted(&name), counted(uses.len(), "tile")));
        scroll_beyond(220.0).show_rows(ui, 28.0, uses.len(), |ui, rows| {
            for tile in &uses[rows] {
                if list_row(ui, tile.icon, &tile.title, &tile.remark, false).clicked() {
                    editor.go_to(editor.side(), tile.value);
                    is_settled = true;
                }
            }
        });
        muted(ui, "They stay, marked as problems, until you change them. Undo brings it back.");
        ui.horizontal(|ui| {
            if primary_button(ui, "Delete anyway").clicked() {
                editor.delete_named(sort, index);
                is_settled = true;
            }
            is_settled |= ui.button("Keep it").clicked();
        });
        is_settled
    });
    if is_settled != Some(false) {
        editor.doomed = None;
        ctx.request_repaint();
    }
}

impl Answer {
    fn carry_out(self, editor: &mut Editor) {
        match self {
            Self::Insert(offer) => editor.insert(None, offer),
            Self::ChangeTo(offer) => editor.change_tile(offer),
            Self::Join(gate, sensor) => editor.join(gate, sensor),
            Self::GoTo(spot) => editor.go_to(editor.side(), spot),
            Self::Recruit(kind) => editor.recruit(kind),
            Self::Place(unit, square) => editor.place_unit(unit, square),
            Self::Formation(letter) => editor.add_formation(letter),
        }
    }
}
