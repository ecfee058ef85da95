//! The Puzzles tab: a list, one puzzle played in the editor, and the dialog that makes new ones.

mod card;
mod draft;
mod hints;
mod list;
mod maker;
mod maker_form;
mod play;
mod pointers;
mod progress_keeper;
mod result;
mod scenario_editor;
mod stars;
mod strip;
mod teaching;
mod test_run;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Context, Ui};
use serde_json::{Value, json};

use crate::battle::Battle;
use crate::formats::Document;
use crate::formats::puzzle::built_in;
use crate::gui::kit::command::Command;
use crate::gui::parts::editor_view::EditorView;
use crate::gui::shell::screen::{HeldDocument, OpenDocument, OpenedAs, Screen, Standing, Tab};
use crate::gui::shell::{Request, Shell};
use crate::program::Program;
use crate::puzzle::Puzzle;
use draft::PuzzleDraft;
use list::PuzzleList;
use maker::Maker;
use play::Play;
use progress_keeper::ProgressKeeper;
use scenario_editor::ScenarioEditor;

/// Where the player asks to go.
enum Destination {
    List,
    Play(Arc<Puzzle>),
    /// To play the puzzle that is being made.
    TryDraft,
    Maker,
    EditScenario(usize),
    /// To make a new puzzle from the one that is being played.
    EditCopy,
    /// The draft has been saved or thrown away.
    DropDraft,
    Arena,
}

pub struct PuzzleScreen {
    list: PuzzleList,
    play: Option<Play>,
    /// Kept while its dialog is closed, so that the player can fetch more scenarios from the Workshop.
    draft: Option<PuzzleDraft>,
    /// The solution for a draft that the app is about to open, once it has asked about the one that is there.
    next_solution: Option<Arc<Program>>,
    /// The dialog, while it is open.
    maker: Option<Maker>,
    scenario_editor: Option<ScenarioEditor>,
    progress: ProgressKeeper,
}

impl PuzzleScreen {
    pub fn new(shell: &mut Shell) -> Self {
        let progress = ProgressKeeper::default();
        let list = PuzzleList::read(shell, &progress);
        Self { list, play: None, draft: None, next_solution: None, maker: None, scenario_editor: None, progress }
    }

    fn go_to(&mut self, destination: Destination, shell: &mut Shell) {
        self.take_work_from_play();
        match destination {
            Destination::List => self.show_list(shell),
            Destination::Play(puzzle) => {
                self.show_list(shell);
                let unwritten = self.progress.unwritten(&puzzle);
                self.play = Play::open(puzzle, unwritten, shell);
            }
            Destination::TryDraft => {
                self.show_list(shell);
                if let Some(draft) = &self.draft {
                    self.play = Some(Play::draft(Arc::new(draft.puzzle.without_blank_hints()), &draft.solution));
                }
            }
            Destination::Maker if self.draft.is_none() => shell.request(Request::HandOver(Tab::Puzzles)),
            Destination::Maker => {
                self.show_list(shell);
                self.maker = Some(Maker::default());
            }
            Destination::EditScenario(index) => {
                self.show_list(shell);
                self.scenario_editor = self.draft.as_ref().map(|draft| ScenarioEditor::new(draft, index));
            }
            Destination::Arena => {
                self.show_list(shell);
                shell.request(Request::PlayNext(Tab::Arena));
            }
            Destination::EditCopy => {
                if let Some(play) = &self.play {
                    self.next_solution = Some(Arc::new(play.solution()));
                    shell.open(Puzzle::clone(&play.puzzle).into(), None, OpenedAs::Draft);
                }
            }
            Destination::DropDraft => {
                self.show_list(shell);
                self.draft = None;
            }
        }
    }

    fn show_list(&mut self, shell: &Shell) {
        self.list = PuzzleList::read(shell, &self.progress);
        self.play = None;
        self.maker = None;
        self.scenario_editor = None;
    }

    fn editor_view(&self) -> Option<&EditorView> {
        let in_scenario = self.scenario_editor.as_ref().map(|scenario| &scenario.editor_view);
        in_scenario.or(self.play.as_ref().map(|play| &play.editor_view))
    }

    /// Hands what the player has done in the editor to whatever keeps it safe.
    fn take_work_from_play(&mut self) {
        let Some(play) = &mut self.play else { return };
        let has_news = std::mem::take(&mut play.has_new_progress);
        if play.is_draft {
            if let Some(draft) = &mut self.draft {
                draft.solution = Arc::clone(play.program());
            }
        } else if has_news {
            self.progress.keep(&play.puzzle, play.progress.clone());
            if let Some(lesson) = play.lesson {
                self.list.note(lesson, &play.progress);
            }
        }
    }
}

/// A puzzle that was saved before it had a par opens in the maker again.
fn is_a_draft(opened: &OpenDocument) -> bool {
    match &opened.document {
        Document::Puzzle(puzzle) => opened.role == OpenedAs::Draft || puzzle.is_unfinished(),
        _ => false,
    }
}

impl Screen for PuzzleScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut destination = match (&mut self.play, &mut self.scenario_editor, &mut self.draft) {
            (Some(play), ..) => play.show(ui, shell),
            (_, Some(scenario), Some(draft)) => scenario.show(ui, draft, shell),
            (.., draft) => self.list.show(ui, shell, &self.progress, draft.is_some()),
        };
        if let (Some(maker), Some(draft)) = (&mut self.maker, &mut self.draft) {
            destination = destination.or(maker.show(ui.ctx(), draft, shell));
        }
        if let Some(destination) = destination {
            self.go_to(destination, shell);
            ui.ctx().request_repaint();
        }
        self.tick(ui.ctx(), shell);
    }

    fn tick(&mut self, ctx: &Context, shell: &mut Shell) {
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        if !is_dragging {
            self.take_work_from_play();
            self.progress.write(ctx, shell);
        }
    }

    fn can(&self, command: Command) -> bool {
        match (&self.play, &self.scenario_editor) {
            (Some(play), _) => play.can(command),
            (_, Some(scenario)) => scenario.editor_view.can(command),
            _ => command == Command::MakePuzzle,
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        let destination = match (&mut self.play, &mut self.scenario_editor) {
            (Some(play), _) => play.run(command, ctx, shell),
            (_, Some(scenario)) => return scenario.editor_view.run(command, ctx, shell),
            _ => Some(Destination::Maker),
        };
        if let Some(destination) = destination {
            self.go_to(destination, shell);
        }
    }

    fn is_on(&self, command: Command) -> bool {
        self.editor_view().is_some_and(|view| view.is_on(command))
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        self.editor_view()?.undo_title(command)
    }

    fn documents(&self) -> Vec<HeldDocument> {
        self.draft.as_ref().map(PuzzleDraft::documents).unwrap_or_default()
    }

    fn shareable(&self) -> Vec<Document> {
        match &self.play {
            Some(play) if !play.is_draft => vec![Puzzle::clone(&play.puzzle).into(), play.solution().into()],
            _ => Vec::new(),
        }
    }

    fn place(&self) -> Value {
        match &self.play {
            Some(Play { lesson: Some(lesson), scenario, .. }) => json!({"puzzle": lesson.name, "scenario": scenario}),
            _ => Value::Null,
        }
    }

    fn return_to(&mut self, place: &Value, shell: &mut Shell) {
        let Some((_, puzzle)) = built_in().iter().find(|(name, _)| place["puzzle"] == name.as_str()) else { return };
        self.go_to(Destination::Play(Arc::clone(puzzle)), shell);
        let scenario = place["scenario"].as_u64().unwrap_or(0) as usize;
        if let Some(play) = &mut self.play
            && (1..puzzle.scenarios.len()).contains(&scenario)
        {
            play.open_scenario(scenario);
        }
    }

    fn standing(&self, shell: &Shell) -> Option<Standing> {
        Some(self.list.standing(shell))
    }

    fn play_next(&mut self, shell: &mut Shell) {
        self.go_to(self.list.next_destination(shell), shell);
    }

    fn keeps(&self, _own: &OpenDocument, incoming: &OpenDocument) -> bool {
        !is_a_draft(incoming)
    }

    fn open(&mut self, opened: OpenDocument, shell: &mut Shell) {
        let is_a_draft = is_a_draft(&opened);
        let solution = self.next_solution.take();
        match opened.document {
            Document::Puzzle(puzzle) if is_a_draft => {
                self.go_to(Destination::DropDraft, shell);
                let solution = solution.filter(|solution| solution.units == puzzle.squad.units);
                self.draft = Some(PuzzleDraft::new(opened.id, *puzzle, solution, shell));
                self.go_to(Destination::Maker, shell);
            }
            Document::Puzzle(puzzle) => self.go_to(Destination::Play(puzzle.into()), shell),
            Document::Program(solution) => {
                if let Some(draft) = &mut self.draft {
                    draft.recover_solution(opened.id, *solution);
                }
            }
            _ => {}
        }
    }

    fn receive(&mut self, battle: Battle, shell: &mut Shell) {
        self.go_to(Destination::List, shell);
        match &mut self.draft {
            Some(draft) if draft.is_for(&battle) => {
                draft.follow(&battle);
                self.go_to(Destination::Maker, shell);
            }
            _ => {
                self.next_solution = Some(battle.as_solution());
                shell.open(Puzzle::from_battle(&battle).into(), None, OpenedAs::Draft);
            }
        }
    }

    fn paste(&mut self, text: &str, _shell: &mut Shell) -> bool {
        match (&mut self.play, &mut self.scenario_editor) {
            (Some(play), _) => play.editor_view.paste(text),
            (_, Some(scenario)) => scenario.editor_view.paste(text),
            _ => false,
        }
    }
}
