//! The Workshop: an [`EditorView`] on the player's own battle, with its files and its forecast.

mod carry_over;
mod forecast;
mod opening;
mod place;
mod replays;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Context, Ui};
use serde_json::Value;

use crate::battle::{Army, Battle, Side};
use crate::editor::{Allowance, Backing, DocumentId, Draft, Locks};
use crate::formats::{self, Document, builtin};
use crate::gui::kit::command::Command;
use crate::gui::parts::editor_view::{EditorView, ExtraPane};
use crate::gui::parts::export::{FilmDialog, Picture};
use crate::gui::shell::screen::{HeldDocument, OpenDocument, OpenedAs, Screen, Tab};
use crate::gui::shell::{Request, Shell};
use crate::program::Program;
use crate::rulebook::{LinkedRulebook, Rulebook};
use carry_over::CarryOverDialog;
use forecast::LiveForecast;
use replays::ReplayWork;

/// What the Workshop holds at the first start.
pub const FIRST_SAMPLES: [&str; 2] = ["arena_set_up_and_strike", "arena_look_first"];

pub struct Workshop {
    pub editor_view: EditorView,
    forecast: LiveForecast,
    replays: ReplayWork,
    film: Option<FilmDialog>,
    carry_over: Option<CarryOverDialog>,
    /// Whether the battle was under a league in the last frame. The league's pane opens when that begins.
    was_in_league: bool,
}

impl Workshop {
    /// `samples` are the stems of Blue's and Red's programs.
    pub fn new(shell: &mut Shell, samples: [&str; 2]) -> Self {
        let blank = || Arc::new(Program::blank(builtin::rulebook_when_unnamed()));
        let programs = samples.map(|stem| builtin::sample(stem).cloned().unwrap_or_else(blank));
        let rulebook = Arc::clone(programs[Side::Blue].own_rulebook());
        let backing = Backing::Programs(
            programs.each_ref().map(|program| shell.register(Program::clone(program).into(), None).id),
        );
        let battle = Battle::new(programs.map(Army::new), rulebook.into());
        Self {
            editor_view: EditorView::on(Draft { battle, backing }, Locks::default()),
            forecast: LiveForecast::default(),
            replays: ReplayWork::default(),
            film: None,
            carry_over: None,
            was_in_league: false,
        }
    }

    pub fn battle(&self) -> &Battle {
        self.editor_view.battle()
    }

    #[cfg(feature = "bench")]
    pub fn forecast_battles(&self) -> u64 {
        self.forecast.battles()
    }

    pub fn revise(&mut self, title: &str, program: Program) {
        self.editor_view.revise(title, program);
    }

    /// Blue's program takes the rulebook along, so that it still opens with it later.
    pub fn use_rulebook(&mut self, rulebook: LinkedRulebook, shell: &mut Shell) {
        self.editor_view.editor.edit_battle("Change the rulebook", None, |battle| {
            *battle.program_mut(Side::Blue) = battle.program(Side::Blue).clone().bringing(&rulebook);
            formats::use_rulebook(battle, rulebook);
        });
        shell.notify("The Workshop now plays under this rulebook. Undo takes that back.");
    }

    fn guard_secret(&mut self, shell: &Shell) {
        let is_secret = shell.is_secret(self.battle().program(Side::Red));
        self.editor_view.editor.keep_red_secret(is_secret);
    }

    fn export_routine(&self, shell: &mut Shell) {
        let editor = &self.editor_view.editor;
        if let Some(routine) = editor.routine_id() {
            let picture = Picture::Routine(editor.program(), self.battle().rules().clone(), routine);
            shell.request(Request::Export(picture.into()));
        }
    }

    fn rules(&self) -> &Rulebook {
        self.battle().rules()
    }
}

impl Screen for Workshop {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.guard_secret(shell);
        self.editor_view.statistics = self.forecast.statistics(self.editor_view.editor.side());
        let league = shell.league_for(self.battle());
        let allowance = league.as_ref().map(|league| Allowance { budget: league.budget, tiles: league.tile_allowance });
        self.editor_view.editor.allowance = allowance.unwrap_or_default();
        let is_in_league = league.is_some();
        if is_in_league && !self.was_in_league {
            self.editor_view.rest_on_extra_pane();
        }
        self.was_in_league = is_in_league;
        let title = if is_in_league { "League" } else { "Field" };
        let forecast = ExtraPane { title, show: &mut |ui, shell| self.forecast.panel(ui, shell) };
        self.editor_view.show_with(ui, shell, Some(forecast));
        self.show_carry_over(ui.ctx());
        if let Some(film) = &mut self.film
            && !film.show(ui.ctx(), shell)
        {
            self.film = None;
        }
        self.replays.follow(ui.ctx(), &self.editor_view, shell);
        self.forecast.follow(ui.ctx(), &self.editor_view, shell);
    }

    fn top_bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.forecast.follow(ui.ctx(), &self.editor_view, shell);
        self.forecast.top_bar(ui, shell);
    }

    fn can(&self, command: Command) -> bool {
        match command {
            // Each would hand out Red's tiles.
            Command::SaveBattle | Command::SaveReplay | Command::MakePuzzle
                if self.editor_view.editor.is_red_secret =>
            {
                false
            }
            Command::SaveBattle | Command::ExportProgram | Command::AutoResolve | Command::MakePuzzle => true,
            Command::SaveReplay | Command::ExportBattle => self.editor_view.playback.fault().is_none(),
            Command::CarryOver => self.can_carry_over(),
            Command::ExportRoutine => self.editor_view.editor.routine_id().is_some(),
            _ => self.editor_view.can(command),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        match command {
            Command::SaveBattle => shell.request(Request::SaveCopy(self.battle().clone().into())),
            Command::SaveReplay => match self.replays.of(&self.editor_view) {
                Some(replay) => shell.request(Request::SaveCopy(replay.into())),
                None => shell.notify("The battle is still being played. Its replay can be saved once it has ended."),
            },
            Command::ExportBattle => self.film = self.editor_view.playback.recording().map(FilmDialog::new),
            Command::ExportProgram => {
                let picture = Picture::Program(self.editor_view.editor.program(), self.battle().rules().clone());
                shell.request(Request::Export(picture.into()));
            }
            Command::CarryOver => self.carry_over = Some(CarryOverDialog::new(&self.editor_view.editor)),
            Command::ExportRoutine => self.export_routine(shell),
            Command::AutoResolve => shell.request(Request::HandOver(Tab::Autoresolve)),
            Command::MakePuzzle => shell.request(Request::HandOver(Tab::Puzzles)),
            _ => self.editor_view.run(command, ctx, shell),
        }
    }

    fn is_on(&self, command: Command) -> bool {
        self.editor_view.is_on(command)
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        self.editor_view.undo_title(command)
    }

    fn documents(&self) -> Vec<HeldDocument> {
        let editor = &self.editor_view.editor;
        let program = |side: Side, id| {
            let role = if side == editor.own_side.unwrap_or(Side::Blue) { OpenedAs::Main } else { OpenedAs::Opponent };
            HeldDocument::new(id, &self.battle().armies[side].program).with_role(role)
        };
        match editor.backing() {
            Backing::Programs(ids) => {
                [editor.side(), editor.side().other()].map(|side| program(side, ids[side])).into()
            }
            Backing::Battle(id) => {
                let role = match editor.own_side {
                    Some(Side::Blue) => OpenedAs::Main,
                    Some(Side::Red) => OpenedAs::AsRed,
                    None => OpenedAs::Spectated,
                };
                vec![HeldDocument::new(id, editor.history().now()).with_role(role)]
            }
            Backing::None => Vec::new(),
        }
    }

    fn shareable(&self) -> Vec<Document> {
        let battle = self.battle();
        let program = Program::clone(&self.editor_view.editor.program()).bringing(&battle.rulebook);
        if self.editor_view.editor.is_red_secret {
            return vec![program.into()];
        }
        let mut documents = vec![program.into(), battle.clone().into()];
        documents.extend(self.replays.of(&self.editor_view).map(Document::from));
        documents
    }

    fn blank(&self) -> Option<Document> {
        // Only a rulebook of the player's own is kept for a new program.
        let rulebook = match builtin::name_of(self.rules()) {
            Some(_) => builtin::rulebook_for_new_work().clone().into(),
            None => self.battle().rulebook.clone(),
        };
        Some(Program::blank(&rulebook.rulebook).bringing(&rulebook).into())
    }

    fn keeps(&self, own: &OpenDocument, incoming: &OpenDocument) -> bool {
        match (&own.document, &incoming.document) {
            (Document::Program(_), Document::Program(_)) => own.role != incoming.role,
            (Document::Battle(_), Document::Program(_)) => incoming.role == OpenedAs::Opponent,
            (Document::Program(program), Document::Battle(battle)) => {
                incoming.role == OpenedAs::Watched
                    && **program == *battle.program(if own.role == OpenedAs::Main { Side::Blue } else { Side::Red })
            }
            _ => false,
        }
    }

    fn open(&mut self, opened: OpenDocument, shell: &mut Shell) {
        self.open_document(opened, shell);
    }

    fn rename(&mut self, id: DocumentId, name: &str, _shell: &mut Shell) {
        let editor = &mut self.editor_view.editor;
        if let Backing::Programs(ids) = editor.backing()
            && let Some(side) = Side::BOTH.into_iter().find(|&side| ids[side] == id)
        {
            editor
                .edit_battle("Rename the program", None, |battle| name.clone_into(&mut battle.program_mut(side).name));
        }
    }

    fn place(&self) -> Value {
        self.current_place()
    }

    fn return_to(&mut self, place: &Value, _shell: &mut Shell) {
        self.go_back_to(place);
    }

    fn paste(&mut self, text: &str, _shell: &mut Shell) -> bool {
        self.editor_view.paste(text)
    }
}
