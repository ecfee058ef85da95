//! The prompts that narrow a fixed list as the player types: finding things, and editing the squad.

use super::Answer;
use crate::editor::offers::Offers;
use crate::editor::{Editor, SquadLock};
use crate::gui::kit::icons;
use crate::gui::kit::theme::Theme;
use crate::gui::kit::widgets::{Choice, Finder};
use crate::gui::parts::editor_view::sidebar::routine_icon;
use crate::program::check::Spot;
use crate::program::{Letter, Name, Routine, Square, Tile, Wording};
use crate::words::{Keyword, counted, quoted, spaced};

/// A program with more is refused anyway.
const MOST_UNITS: usize = 25;
/// Find lists no more tiles than this, so that it opens at once in any program.
const MOST_TILES: usize = 20_000;

/// None if the squad is locked.
pub(super) fn recruits(theme: &Theme, editor: &Editor) -> Vec<Choice<Answer>> {
    let mut choices = Vec::new();
    if editor.squad_lock(editor.side()) == SquadLock::Free {
        let colour = theme.side(editor.side());
        for (index, kind) in editor.battle().rules().kinds.iter().enumerate() {
            let choice = Choice::new(Answer::Recruit(index), format!("Recruit {}", spaced(&kind.name)));
            choices.push(choice.icon(icons::kind(Some(kind)), colour).remark(format!("cost {}", kind.cost)));
        }
    }
    choices
}

pub(super) fn squad(theme: &Theme, editor: &Editor) -> Finder<Answer> {
    let program = editor.program();
    let rulebook = editor.battle().rules();
    let colour = theme.side(editor.side());
    let mut choices = recruits(theme, editor);
    for &letter in Letter::ALL {
        let verb = if program.formation(letter).is_some() { "Show" } else { "Add" };
        let choice = Choice::new(Answer::Formation(letter), format!("{verb} formation {letter}"));
        choices.push(choice.icon(icons::SQUARES_FOUR, theme.teal));
    }
    for (index, unit) in program.units.iter().enumerate().take(MOST_UNITS) {
        let icon = icons::kind(rulebook.kind(&unit.kind));
        for square in Square::all() {
            choices.push(
                Choice::new(Answer::Place(index, square), format!("{} to {square}", unit.name)).icon(icon, colour),
            );
        }
    }
    Finder::new("Recruit a unit, or place one: kay c1", choices, "")
}

fn routine_choices(theme: &Theme, editor: &Editor) -> Vec<Choice<Answer>> {
    let choice = |routine: &Routine| {
        let (icon, colour) = routine_icon(routine, theme);
        Choice::new(Answer::GoTo(Spot::Routine(routine.id)), &routine.name).icon(icon, colour)
    };
    editor.program().routines.iter().map(choice).collect()
}

pub(super) fn go_to_routine(theme: &Theme, editor: &Editor) -> Finder<Answer> {
    Finder::new("Go to a routine", routine_choices(theme, editor), "")
}

pub(super) fn other_unit(theme: &Theme, editor: &Editor) -> Option<Finder<Answer>> {
    let own = editor.unit_of_selection()?;
    let program = editor.program();
    let rulebook = editor.battle().rules();
    let kind_of = |unit: &str| program.kind_of(unit, rulebook);
    let mut units = Offers::new(&program, rulebook, editor.routine_id()).units();
    units.retain(|&unit| unit != own);
    units.sort_by_key(|unit| kind_of(unit) != kind_of(&own));
    let choice = |unit: &str| {
        let kind = kind_of(unit);
        let choice = Choice::new(Answer::DuplicateFor(unit.to_owned()), unit);
        choice
            .icon(icons::kind(kind), theme.side(editor.side()))
            .remark(kind.map(|kind| spaced(&kind.name)).unwrap_or_default())
    };
    Some(Finder::new(
        format!("Duplicate, with this unit in place of {own}"),
        units.into_iter().map(choice).collect(),
        "",
    ))
}

fn tile_choices<'a>(
    theme: &Theme,
    editor: &Editor,
    tiles: impl Iterator<Item = (&'a Routine, &'a Tile)>,
) -> Vec<Choice<Spot>> {
    let program = editor.program();
    let wording = Wording::new(&program, editor.battle().rules());
    let choice = |(routine, tile): (&Routine, &Tile)| {
        let (icon, colour) = icons::tile(&tile.kind, &wording, theme.side(editor.side()), theme);
        let mut title = match tile.branch() {
            Some(branch) => format!("If {}", wording.condition(branch.own_test())),
            None => wording.line(&tile.kind),
        };
        if !tile.note.is_empty() {
            title = format!("{title} · {}", tile.note.replace('\n', " "));
        }
        Choice::new(Spot::Tile(routine.id, tile.id), title).icon(icon, colour).remark(format!("in {}", routine.name))
    };
    tiles.take(MOST_TILES).map(choice).collect()
}

pub(super) fn use_choices(theme: &Theme, editor: &Editor, sort: Name, name: &str) -> Vec<Choice<Spot>> {
    tile_choices(theme, editor, editor.program().uses(sort, name))
}

/// Players never see a label, so it goes by the order that has it.
fn subject_words(editor: &Editor, sort: Name, name: &str) -> String {
    let program = editor.program();
    let labelled =
        if sort == Name::Label { program.tiles().find(|(_, tile)| tile.label() == Some(name)) } else { None };
    match labelled {
        Some((_, order)) => {
            format!("outcome of {}", quoted(&Wording::new(&program, editor.battle().rules()).line(&order.kind)))
        }
        None => format!("{sort} {}", quoted(name)),
    }
}

fn uses_choice(theme: &Theme, editor: &Editor, sort: Name, name: &str) -> Choice<Answer> {
    let title = format!("Uses of the {}", subject_words(editor, sort, name));
    Choice::new(Answer::Uses(sort, name.to_owned()), title).icon(icons::LIST_MAGNIFYING_GLASS, theme.muted)
}

pub(super) fn uses(theme: &Theme, editor: &Editor, sort: Name, name: &str) -> Finder<Answer> {
    let choices: Vec<_> =
        use_choices(theme, editor, sort, name).into_iter().map(|choice| choice.map(Answer::GoTo)).collect();
    let prompt = format!("The {} has {}", subject_words(editor, sort, name), counted(choices.len(), "use"));
    Finder::new(prompt, choices, "")
}

/// A tile that names several things first asks which is meant.
pub(super) fn uses_of_selection(theme: &Theme, editor: &Editor) -> Option<Finder<Answer>> {
    match &editor.selected_names()[..] {
        [] => None,
        [(sort, name)] => Some(uses(theme, editor, *sort, name)),
        names => {
            let choices = names.iter().map(|(sort, name)| uses_choice(theme, editor, *sort, name));
            Some(Finder::new("Where is this used?", choices.collect(), ""))
        }
    }
}

pub(super) fn find(theme: &Theme, editor: &Editor) -> Finder<Answer> {
    let program = editor.program();
    let mut choices: Vec<_> =
        tile_choices(theme, editor, program.tiles()).into_iter().map(|choice| choice.map(Answer::GoTo)).collect();
    choices.extend(routine_choices(theme, editor));
    for sort in [Name::Unit, Name::Variable, Name::Routine] {
        choices.extend(program.names(sort).into_iter().map(|name| uses_choice(theme, editor, sort, name)));
    }
    Finder::new("Find a tile, a note, a routine, or the uses of a name", choices, "")
}
