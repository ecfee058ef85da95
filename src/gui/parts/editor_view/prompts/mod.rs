//! What the editor asks: the insert box, the type-to-find lists, and whether to delete something in use.

mod deletion;
mod lists;

use egui::Context;

use super::{EditorView, Tool, Toolbox};
use crate::editor::offers::{Offer, Offers, TestOffer};
use crate::editor::typed::{Reading, TypedReader, TypedTiles, text_of};
use crate::editor::{Editor, EditorPage};
use crate::gui::kit::command::Command;
use crate::gui::kit::icons;
use crate::gui::kit::theme::{self, Theme};
use crate::gui::kit::widgets::{Choice, Finder, FinderAnswer, matches_query};
use crate::program::check::Spot;
use crate::program::edit::Gate;
use crate::program::{Letter, Name, Square, TileKind, TileSort, Wording};
use crate::words::{Keyword, spaced};

pub(super) struct Prompt {
    finder: Finder<Answer>,
    /// For a prompt whose choices are readings of what is typed.
    typed: Option<(TypedReader, TypedFor)>,
}

#[derive(Clone, Copy)]
enum TypedFor {
    Inserting,
    Changing,
    Joining(Gate),
    Wrapping,
}

enum Answer {
    Insert(TypedTiles),
    ChangeTo(Offer),
    Join(Gate, TestOffer),
    Wrap(TestOffer),
    DuplicateFor(String),
    GoTo(Spot),
    Uses(Name, String),
    Recruit(usize),
    Place(usize, Square),
    Formation(Letter),
}

fn theme_of(ctx: &Context) -> &'static Theme {
    if ctx.theme() == egui::Theme::Dark { &theme::DARK } else { &theme::LIGHT }
}

/// Something that could be typed for this squad.
pub(super) fn example(editor: &Editor, toolbox: &Toolbox) -> String {
    let program = editor.program();
    let rulebook = editor.battle().rules();
    if !toolbox.has_tile(TileSort::If) {
        return program.units.last().map_or_else(|| "pass".to_owned(), |unit| unit.name.to_lowercase());
    }
    let shooter = program.units.iter().rev().find_map(|unit| {
        let action = rulebook.kind(&unit.kind)?.actions.iter().find(|action| action.does.shoots())?;
        Some((unit.name.to_lowercase(), spaced(&action.name)))
    });
    match shooter {
        Some((unit, action)) => format!("if {unit} sees captain left then {action} left"),
        None => "if round > 2 then pass".to_owned(),
    }
}

impl TypedFor {
    fn choices(self, reader: &TypedReader, text: &str, editor: &Editor, theme: &Theme) -> Vec<Choice<Answer>> {
        let program = editor.program();
        let wording = Wording::new(&program, editor.battle().rules());
        let of_tiles = |reading: Reading<TypedTiles>| {
            let first = reading.value.offers.first().map(Offer::likeness);
            let tile = first.unwrap_or_else(|| TileKind::If(Default::default()));
            let (icon, colour) = icons::tile(&tile, &wording, theme.side(editor.side()), theme);
            let answer = match (self, &reading.value.offers[..]) {
                (Self::Inserting, _) => Answer::Insert(reading.value),
                (_, [only]) if !reading.value.is_else => Answer::ChangeTo(only.clone()),
                _ => return None,
            };
            Some(Choice::new(answer, &reading.title).icon(icon, colour).tip(reading.title))
        };
        let of_test = |reading: Reading<TestOffer>| {
            let answer = match self {
                Self::Joining(gate) => Answer::Join(gate, reading.value),
                _ => Answer::Wrap(reading.value),
            };
            Choice::new(answer, reading.title).icon(icons::GIT_FORK, theme.gold)
        };
        match self {
            Self::Inserting | Self::Changing => reader.read_tiles(text).into_iter().filter_map(of_tiles).collect(),
            Self::Joining(_) | Self::Wrapping => reader.read_test(text).into_iter().map(of_test).collect(),
        }
    }
}

impl EditorView {
    /// Opens the prompt that the command needs.
    pub(super) fn ask(&mut self, ctx: &Context, command: Command) {
        let theme = theme_of(ctx);
        let editor = &self.editor;
        let listed = |finder: Finder<Answer>| Prompt { finder, typed: None };
        self.prompt = match command {
            Command::Insert if editor.focus.view == EditorPage::Squad => Some(listed(lists::squad(theme, editor))),
            Command::GoToRoutine => Some(listed(lists::go_to_routine(theme, editor))),
            Command::Find => Some(listed(lists::find(theme, editor))),
            Command::FindUses => lists::uses_of_selection(theme, editor).map(listed),
            Command::ForUnit => lists::other_unit(theme, editor).map(listed),
            _ => Some(self.typed_prompt(command)),
        };
        // The playhead could lead the view to another routine while the player types.
        self.playback.clock.stop();
    }

    fn typed_prompt(&self, command: Command) -> Prompt {
        let editor = &self.editor;
        let program = editor.program();
        let rulebook = editor.battle().rules();
        let adding = format!("A few letters of each word will do:  {}", example(editor, &self.toolbox));
        let (purpose, prompt, text) = match (command, editor.selected_tile()) {
            (Command::NewRule, _) => (TypedFor::Inserting, adding, "if ".to_owned()),
            (Command::EditAsText, Some(tile)) => {
                let text = text_of(&program, &Wording::new(&program, rulebook), tile);
                (TypedFor::Changing, "Edit the text, and press Enter".to_owned(), text)
            }
            (Command::ChangeTile, _) => (TypedFor::Changing, "Change the tile to".to_owned(), String::new()),
            (Command::JoinAnd | Command::JoinOr, _) => {
                let gate = if command == Command::JoinAnd { Gate::And } else { Gate::Or };
                let prompt = format!("… {} what? Type a condition, or pick one", gate.word().to_lowercase());
                (TypedFor::Joining(gate), prompt, String::new())
            }
            (Command::WrapInIf, _) => (TypedFor::Wrapping, "Play the selection only if".to_owned(), String::new()),
            _ => (TypedFor::Inserting, adding, String::new()),
        };
        let edited = if matches!(purpose, TypedFor::Changing) { editor.selected_tile() } else { None };
        let mut offers = Offers::new(&program, rulebook, editor.routine_id());
        offers.has_groups = self.toolbox.has(Tool::Groups);
        let mut reader = TypedReader::new(&offers, &self.toolbox.tiles, edited);
        let joined = if matches!(purpose, TypedFor::Joining(_)) { editor.selected_if() } else { None };
        let asked = joined.and_then(|rule| program.tile(rule)?.branch()).map(|branch| &branch.test);
        reader.suggest(&offers, editor.order_of_selection(), asked);
        Prompt { finder: Finder::new(prompt, Vec::new(), &text), typed: Some((reader, purpose)) }
    }

    pub(super) fn show_prompt(&mut self, ctx: &Context) {
        if let Some((sort, index)) = self.editor.doomed {
            deletion::confirm_deletion(ctx, &mut self.editor, sort, index);
        }
        let Some(Prompt { finder, typed }) = &mut self.prompt else { return };
        let mut note = None;
        let answer = finder.show_with(ctx, |text| {
            let Some((reader, purpose)) = typed else { return Vec::new() };
            let mut choices = purpose.choices(reader, text, &self.editor, theme_of(ctx));
            let asks_for_a_recruit = text.trim_start().to_lowercase().starts_with("rec");
            if matches!(purpose, TypedFor::Inserting) && asks_for_a_recruit {
                let recruits = lists::recruits(theme_of(ctx), &self.editor);
                choices.extend(recruits.into_iter().filter(|recruit| matches_query(text, &recruit.title)));
            }
            note = Some(if choices.is_empty() { reader.objection(text) } else { String::new() });
            choices
        });
        if let Some(note) = note {
            finder.set_note(note);
        }
        if matches!(answer, FinderAnswer::NotYet) {
            return;
        }
        self.prompt = None;
        if let FinderAnswer::This(answer) = answer {
            self.carry_out(ctx, answer);
        }
        ctx.request_repaint();
    }

    fn carry_out(&mut self, ctx: &Context, answer: Answer) {
        let editor = &mut self.editor;
        match answer {
            Answer::Insert(typed) if typed.is_else => editor.insert_as_else(typed.offers),
            Answer::Insert(typed) => editor.insert_all(None, typed.offers),
            Answer::ChangeTo(offer) => editor.change_tile(offer),
            Answer::Join(gate, test) => editor.join(gate, test),
            Answer::Wrap(test) => editor.wrap_in_if(test),
            Answer::DuplicateFor(unit) => editor.duplicate_for_unit(&unit),
            Answer::GoTo(spot) => editor.go_to(editor.side(), spot),
            Answer::Uses(sort, name) => {
                self.prompt = Some(Prompt { finder: lists::uses(theme_of(ctx), editor, sort, &name), typed: None });
            }
            Answer::Recruit(kind) => editor.recruit(kind),
            Answer::Place(unit, square) => editor.place_unit(unit, square),
            Answer::Formation(letter) => editor.add_formation(letter),
        }
    }
}
