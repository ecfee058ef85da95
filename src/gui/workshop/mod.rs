//! The Workshop: an [`Editor`] on the player's own battle, with its files and its forecast.
//!
//! Puzzles and the skirmish use the same editor, with parts of it locked.

mod breakpoints;
mod circuit;
mod commands;
mod controls;
mod diagram;
mod editor;
mod forecast;
mod inspector;
mod keys;
mod log;
mod offers;
mod palette;
mod problems;
mod prompts;
mod queue;
mod sidebar;
mod squad;
mod stage;
#[cfg(test)]
mod tests;
mod why;
mod work;

use std::sync::Arc;

use egui::{Context, Ui};

pub use editor::Editor;
pub use forecast::FORECAST_SEED;
pub use queue::Poster;
pub use work::{Locks, SquadLock};

use super::command::Command;
use super::export::Picture;
use super::screen::{Paper, Role, Screen, Tab};
use super::shell::{Request, Shell};
use crate::battle::{Army, Battle, Side};
use crate::problem::Error;
use crate::program::Program;
use crate::rulebook::{LinkedRulebook, Rulebook};
use crate::storage::{self, Document, Replay, builtin};
use forecast::Forecast;
use work::{Draft, Papers};

pub struct Workshop {
    pub editor: Editor,
    forecast: Forecast,
}

fn with_rulebook(program: &Program, rulebook: &LinkedRulebook) -> Program {
    Program { rulebook: (rulebook.rulebook != *builtin::rulebook()).then(|| rulebook.clone()), ..program.clone() }
}

impl Workshop {
    pub fn new(shell: &mut Shell) -> Self {
        let rulebook = builtin::rulebook();
        let programs = ["spin_and_charge", "ninja_screen"]
            .map(|stem| builtin::sample(stem).cloned().unwrap_or_else(|| Arc::new(Program::blank(rulebook))));
        let papers =
            Papers::Programs(programs.each_ref().map(|program| shell.paper(Program::clone(program).into(), None).id));
        let battle = Battle::new(programs.map(Army::new), rulebook.clone().into());
        Self { editor: Editor::on(Draft { battle, papers }, Locks::default()), forecast: Forecast::default() }
    }

    pub fn battle(&self) -> &Battle {
        self.editor.battle()
    }

    #[cfg(feature = "bench")]
    pub fn forecast_battles(&self) -> u64 {
        self.forecast.statistics(Side::Blue).map_or(0, |statistics| statistics.battles)
    }

    pub fn revise(&mut self, title: &str, program: Program) {
        self.editor.revise(title, program);
    }

    /// Blue's program takes the rulebook along, so that it still opens with it later.
    pub fn use_rulebook(&mut self, rulebook: LinkedRulebook, shell: &mut Shell) {
        self.editor.work.edit_battle("Change the rulebook", None, |battle| {
            *battle.program_mut(Side::Blue) = with_rulebook(battle.program(Side::Blue), &rulebook);
            storage::use_rulebook(battle, rulebook);
        });
        shell.notify("The Workshop now plays under this rulebook. Undo takes that back.");
    }

    /// The battle's two programs as papers of their own. A battle file's programs count as saved in it.
    fn program_papers(&self, shell: &mut Shell) -> [super::screen::PaperId; 2] {
        match self.editor.work.papers() {
            Papers::Programs(papers) => papers,
            Papers::Battle(_) | Papers::None => {
                Side::BOTH.map(|side| shell.paper(self.battle().program(side).clone().into(), None).id)
            }
        }
    }

    fn open_program(&mut self, paper: &Paper, program: &Program, shell: &mut Shell) {
        let side = if paper.role == Role::Opponent { Side::Red } else { Side::Blue };
        let mut draft = Draft { battle: self.battle().clone(), papers: self.editor.work.papers() };
        draft.battle.armies[side] = Army::new(program.clone());
        if side == Side::Blue || draft.papers.are_programs() {
            let mut papers = self.program_papers(shell);
            papers[side] = paper.id;
            draft.papers = Papers::Programs(papers);
        }
        let brought = draft
            .battle
            .program(Side::Blue)
            .rulebook
            .clone()
            .or_else(|| draft.battle.program(Side::Red).rulebook.clone());
        if side == Side::Blue || draft.papers.are_programs() || program.rulebook.is_some() {
            draft.battle.rulebook = brought.unwrap_or_else(|| builtin::rulebook().clone().into());
        }
        if draft
            .battle
            .program(Side::Red)
            .rulebook
            .as_ref()
            .is_some_and(|own| !own.rulebook.plays_like(draft.battle.rules()))
        {
            shell.notify("The two programs bring different rulebooks. The battle plays under Blue's.");
        }
        match side {
            Side::Blue => self.editor.start_over(draft),
            Side::Red => self.editor.change_to("Pick an opponent", draft),
        }
    }

    fn watch(&mut self, battle: Battle, shell: &mut Shell) {
        let mut papers = self.program_papers(shell);
        for side in Side::BOTH.into_iter().filter(|&side| battle.program(side) != self.battle().program(side)) {
            papers[side] = shell.paper(battle.program(side).clone().into(), None).id;
        }
        self.editor.change_to("Open a battle", Draft { battle, papers: Papers::Programs(papers) });
    }

    fn export(&self, command: Command, shell: &mut Shell) {
        let (battle, work) = (self.battle(), &self.editor.work);
        match command {
            Command::SaveBattle => shell.request(Request::SaveCopy(battle.clone().into())),
            Command::SaveReplay => shell
                .report(Replay::record(battle))
                .into_iter()
                .for_each(|replay| shell.request(Request::SaveCopy(replay.into()))),
            Command::ExportBattle => shell.request(Request::Export(Picture::Battle(Box::new(battle.clone())))),
            _ => work.routine_id().into_iter().for_each(|routine| {
                shell.request(Request::Export(Picture::Routine(work.program(), battle.rules().clone(), routine)))
            }),
        }
    }

    fn rules(&self) -> &Rulebook {
        self.battle().rules()
    }
}

impl Screen for Workshop {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.editor.statistics = self.forecast.statistics(self.editor.work.side());
        self.editor.show(ui, shell);
        self.forecast.follow(ui.ctx(), &self.editor);
    }

    fn top_bar(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.forecast.follow(ui.ctx(), &self.editor);
        self.forecast.show(ui, shell);
    }

    fn can(&self, command: Command) -> bool {
        match command {
            Command::SaveBattle | Command::AutoResolve | Command::MakePuzzle => true,
            Command::SaveReplay | Command::ExportBattle => self.editor.playback.fault().is_none(),
            Command::ExportRoutine => self.editor.work.routine_id().is_some(),
            _ => self.editor.can(command),
        }
    }

    fn run(&mut self, command: Command, ctx: &Context, shell: &mut Shell) {
        match command {
            Command::SaveBattle | Command::SaveReplay | Command::ExportBattle | Command::ExportRoutine => {
                self.export(command, shell)
            }
            Command::AutoResolve => shell.request(Request::HandOver(Tab::Autoresolve)),
            Command::MakePuzzle => shell.request(Request::HandOver(Tab::Puzzles)),
            _ => self.editor.run(command, ctx, shell),
        }
    }

    fn is_on(&self, command: Command) -> bool {
        self.editor.is_on(command)
    }

    fn undo_title(&self, command: Command) -> Option<String> {
        self.editor.undo_title(command)
    }

    fn papers(&self) -> Vec<Paper> {
        let (battle, shown) = (self.battle(), self.editor.work.side());
        let program = |side: Side, id| Paper {
            id,
            document: battle.program(side).clone().into(),
            role: [Role::Main, Role::Opponent][side],
        };
        match self.editor.work.papers() {
            Papers::Programs(papers) => [shown, shown.other()].map(|side| program(side, papers[side])).into(),
            Papers::Battle(id) => vec![Paper { id, document: battle.clone().into(), role: Role::Main }],
            Papers::None => Vec::new(),
        }
    }

    fn shareable(&self) -> Vec<Document> {
        let battle = self.battle();
        let program = with_rulebook(&self.editor.work.program(), &battle.rulebook);
        [program.into(), battle.clone().into()].into_iter().chain(Replay::record(battle).map(Document::from)).collect()
    }

    fn blank(&self) -> Option<Document> {
        Some(with_rulebook(&Program::blank(self.rules()), &self.battle().rulebook).into())
    }

    fn keeps(&self, own: &Paper, incoming: &Paper) -> bool {
        match (&own.document, &incoming.document) {
            (Document::Program(_), Document::Program(_)) => own.role != incoming.role,
            (Document::Battle(_), Document::Program(_)) => incoming.role == Role::Opponent,
            (Document::Program(program), Document::Battle(battle)) => {
                incoming.role == Role::Watched
                    && **program == *battle.program(if own.role == Role::Main { Side::Blue } else { Side::Red })
            }
            _ => false,
        }
    }

    fn open(&mut self, paper: Paper, shell: &mut Shell) {
        if paper.role != Role::Watched
            || !matches!(&paper.document, Document::Battle(battle) if battle.armies == self.battle().armies)
        {
            self.forecast = Forecast::default();
        }
        match &paper.document {
            Document::Program(program) => self.open_program(&paper, program, shell),
            Document::Battle(battle) if paper.role == Role::Watched => self.watch(Battle::clone(battle), shell),
            Document::Battle(battle) => {
                self.editor.start_over(Draft { battle: Battle::clone(battle), papers: Papers::Battle(paper.id) })
            }
            Document::Replay(replay) => {
                // Its own paper, so that saving makes a battle file and leaves the replay as it was recorded.
                let papers = Papers::Battle(shell.paper(replay.battle.clone().into(), None).id);
                self.editor.start_over(Draft { battle: replay.battle.clone(), papers });
                match replay.divergence() {
                    Some(warning) => shell.complain(&Error::new(format!("{}.", crate::words::capitalised(&warning)))),
                    None => shell.notify("This replay plays out exactly as it was recorded."),
                }
            }
            _ => {}
        }
    }

    fn paste(&mut self, text: &str, _shell: &mut Shell) -> bool {
        self.editor.paste(text)
    }
}
