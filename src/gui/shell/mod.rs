//! What a screen may know of the rest of the app, and ask of it.

mod library;
pub mod screen;
pub mod settings;
pub mod tab;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::arena::Career;
use crate::battle::Battle;
use crate::debugger::Bookmark;
use crate::editor::DocumentId;
use crate::formats::Document;
use crate::formats::arena::leagues;
use crate::gui::kit::command::Command;
use crate::jobs::Progress;
use crate::library::files::Fingerprint;
use crate::library::home::Home;
use crate::odds::Field;
use crate::problem::{Error, Result};
use crate::program::Program;
use crate::rulebook::LinkedRulebook;
use screen::{OpenDocument, OpenedAs, Tab};
use settings::Settings;

/// Carried out once the frame is drawn.
pub enum Request {
    Run(Command),
    /// Runs a command on a tab that is not shown.
    RunIn(Tab, Command),
    Show(Tab),
    /// Shows the tab and starts its next puzzle or match.
    PlayNext(Tab),
    /// Opens a document in its tab, after asking about unsaved work. Made by [`Shell::open`].
    Open(OpenDocument),
    /// Opens a battle in the Workshop's debugger.
    Watch(Battle),
    /// Shows the tab and gives it the Workshop's battle.
    HandOver(Tab),
    /// Replaces Blue's program in the Workshop, as one undo step with this title.
    Revise(String, Program),
    /// Makes it the Workshop's rulebook, and shows the Workshop.
    UseRulebook(LinkedRulebook),
    /// As `UseRulebook`, without changing the tab.
    RefreshRulebook(LinkedRulebook),
    Share(Document),
    /// The library's file at this path has a new name, which documents that are open from it take too.
    Renamed(PathBuf, String),
    /// The library has changed this file, so documents that are open from it are read again.
    Reload(PathBuf),
    /// Asks where to save a document that does not stay open.
    SaveCopy(Document),
    /// Asks where to save a picture, then draws it off the UI thread.
    Export(PictureExport),
}

/// Gives a picture's bytes, in the light theme or the dark one.
pub type DrawPicture = dyn Fn(bool, &Progress) -> Result<Vec<u8>> + Send + Sync;

#[derive(Clone)]
pub struct PictureExport {
    pub title: String,
    pub extension: &'static str,
    pub draw: Arc<DrawPicture>,
}

/// Where an open document came from.
#[derive(Clone, Debug)]
pub struct Binding {
    /// `None` until it is first saved.
    pub path: Option<PathBuf>,
    pub fingerprint: Option<Fingerprint>,
    /// What it was when it was opened or last saved; `None` for work that came back after a crash.
    pub saved: Option<Document>,
}

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// Set when it is first drawn.
    pub shown_at: Option<f64>,
}

/// How the Workshop opens a battle to watch.
#[derive(Default)]
pub struct Viewing {
    pub bookmark: Option<Bookmark>,
    /// Whether Red's program is the one in the editor.
    pub shows_red: bool,
    pub plays: bool,
}

pub struct Shell {
    pub home: Home,
    pub settings: Settings,
    /// Tells the date for the daily field. Tests hold it still.
    pub clock: fn() -> SystemTime,
    /// The battle in the Workshop. Only `None` while the screens are being made.
    pub workbench: Option<Battle>,
    /// The file of its Blue program.
    pub workbench_file: Option<PathBuf>,
    /// The arena's progress, and the league that the player is working on. The Arena writes it to the disk.
    pub career: Career,
    /// For the battle that is on its way to the Workshop.
    pub watching: Viewing,
    library: library::LiveLibrary,
    pub(super) bindings: HashMap<DocumentId, Binding>,
    /// Goes up whenever what counts as saved changes.
    pub(super) saves: u64,
    pub(super) requests: Vec<Request>,
    pub(super) notices: Vec<Notice>,
}

impl Shell {
    pub fn new(home: Home) -> Self {
        let settings = Settings::load(&home);
        let (career, career_errors) = home.career(leagues());
        let mut shell = Self {
            library: library::LiveLibrary::new(&home),
            home,
            settings,
            clock: SystemTime::now,
            workbench: None,
            workbench_file: None,
            career,
            watching: Viewing::default(),
            bindings: HashMap::new(),
            saves: 0,
            requests: Vec::new(),
            notices: Vec::new(),
        };
        for error in &career_errors {
            shell.complain(error);
        }
        shell
    }

    /// The league that the player is working on. The ladder has none while its first challenger is bred.
    pub fn league(&self) -> Option<Arc<Field>> {
        let field = &self.career.current().field;
        (!field.opponents.is_empty()).then(|| Arc::clone(field))
    }

    /// The league, if `battle` is under its rulebook.
    pub fn league_for(&self, battle: &Battle) -> Option<Arc<Field>> {
        self.league().filter(|league| league.terms.rules().plays_like(battle.rules()))
    }

    /// Whether it is an arena opponent's, whose tiles stay hidden until it is beaten.
    pub fn is_secret(&self, program: &Program) -> bool {
        self.career.is_secret(program)
    }

    /// Opens a battle in the Workshop's debugger, at one of its moments.
    pub fn watch_from(&mut self, battle: Battle, bookmark: Bookmark) {
        self.watching.bookmark = Some(bookmark);
        self.request(Request::Watch(battle));
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Registers a document that a screen starts with or has made. It counts as saved until it changes.
    pub fn register(&mut self, document: Document, path: Option<PathBuf>) -> OpenDocument {
        let id = DocumentId(self.bindings.len() as u64);
        let path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
        self.bindings.insert(
            id,
            Binding { fingerprint: path.as_deref().and_then(Fingerprint::of), path, saved: Some(document.clone()) },
        );
        OpenDocument { id, document, role: OpenedAs::Main }
    }

    pub fn open(&mut self, document: Document, path: Option<PathBuf>, role: OpenedAs) {
        let opened = self.register(document, path);
        self.request(Request::Open(OpenDocument { role, ..opened }));
    }

    pub fn path_of(&self, opened: DocumentId) -> Option<&Path> {
        self.bindings.get(&opened)?.path.as_deref()
    }

    pub fn is_unsaved(&self, opened: &OpenDocument) -> bool {
        self.bindings.get(&opened.id).is_none_or(|binding| binding.saved.as_ref() != Some(&opened.document))
    }

    /// Counts `opened` as saved as it is now, for a screen that has put it somewhere safe itself.
    pub fn mark_saved(&mut self, opened: OpenDocument, path: Option<PathBuf>) {
        let fingerprint = path.as_deref().and_then(Fingerprint::of);
        self.bindings.insert(opened.id, Binding { path, fingerprint, saved: Some(opened.document) });
        self.saves += 1;
    }

    /// Keeps open documents bound to a file that was renamed, or unbinds them from one that was deleted.
    pub fn follow_file(&mut self, from: &Path, to: Option<&Path>) {
        for binding in self.bindings.values_mut().filter(|binding| binding.path.as_deref() == Some(from)) {
            binding.path = to.map(Path::to_owned);
            binding.fingerprint = to.and_then(Fingerprint::of);
        }
        self.saves += 1;
    }

    /// Changes what counts as saved, for when a file that the document links to has changed.
    pub fn amend_saved(&mut self, id: DocumentId, amend: impl FnOnce(&mut Document)) {
        if let Some(saved) = self.bindings.get_mut(&id).and_then(|binding| binding.saved.as_mut()) {
            amend(saved);
            self.saves += 1;
        }
    }

    /// Says something in passing, at the foot of the window.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.add_notice(text.into(), false);
    }

    pub fn complain(&mut self, error: &Error) {
        self.add_notice(crate::words::clipped(&error.to_string(), 600), true);
    }

    /// Shows the error, if there is one.
    pub fn report<T>(&mut self, result: Result<T>) -> Option<T> {
        result.inspect_err(|error| self.complain(error)).ok()
    }

    fn add_notice(&mut self, text: String, is_error: bool) {
        self.notices.retain(|notice| notice.text != text);
        self.notices.push(Notice { text, is_error, shown_at: None });
        self.notices.drain(..self.notices.len().saturating_sub(3));
    }
}

/// The items of a context menu.
pub fn command_menu(ui: &mut egui::Ui, shell: &mut Shell, commands: &[Command]) {
    ui.set_min_width(240.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    for &command in commands {
        if ui.add(egui::Button::new(command.title()).shortcut_text(command.shortcut_text(ui.ctx()))).clicked() {
            shell.request(Request::Run(command));
        }
    }
}
