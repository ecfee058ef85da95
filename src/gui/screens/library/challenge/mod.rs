//! Sealed challenges: the list of them, and the step that each has come to.

mod entering;
mod result;
mod steps;

use egui::{ScrollArea, Ui};

use super::programs::ChosenProgram;
use crate::challenge::{Challenge, DEFAULT_MATCH_BATTLES};
use crate::formats::{Document, Links, Stored, share_code};
use crate::gui::kit::widgets::{Edge, centre_panel, heading, list_row, muted, panel};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::jobs::Job;
use crate::library::{ChallengeRole, CheckedResult};
use crate::problem::{Error, Result};
use crate::words::quoted;
use entering::Admission;

const WIDEST: f32 = 720.0;

pub(super) struct ChallengePage {
    /// What the player would seal or answer with. `None` stands for the Workshop's program.
    pub program: Option<ChosenProgram>,
    battles: u32,
    admission: Option<Admission>,
    /// `None` while a new one is being made.
    shown: Option<ShownChallenge>,
    /// `None` until it is read, and after any change.
    list: Option<Vec<ShownChallenge>>,
    /// Settles or verifies the one that is shown.
    match_job: Job<(), CheckedResult>,
    /// Whether it has just arrived, and is not one that the player has come back to.
    pub is_fresh: bool,
    typed_code: String,
    code_fault: Option<Error>,
}

#[derive(Clone)]
struct ShownChallenge {
    challenge: Challenge,
    role: ChallengeRole,
    /// The name of the program that the player sealed for it.
    sealed_name: Option<String>,
    code: Result<String>,
}

impl Default for ChallengePage {
    fn default() -> Self {
        Self {
            program: None,
            battles: DEFAULT_MATCH_BATTLES,
            admission: None,
            shown: None,
            list: None,
            match_job: Job::default(),
            is_fresh: false,
            typed_code: String::new(),
            code_fault: None,
        }
    }
}

impl ShownChallenge {
    fn new(challenge: Challenge, shell: &Shell) -> Self {
        let folder = shell.home.challenges();
        Self {
            role: folder.role_in(&challenge),
            sealed_name: folder.seal_of(&challenge).ok().map(|seal| seal.program.content.name.clone()),
            code: share_code(&challenge.clone().into()),
            challenge,
        }
    }

    fn list_row(&self, ui: &mut Ui, is_shown: bool) -> bool {
        let theme = theme::of(ui);
        let challenge = &self.challenge;
        let (look, title, remark) = match (&challenge.settlement, &challenge.answer) {
            (Some(settlement), _) => {
                let score = format!("{}–{}", settlement.wins.challenger, settlement.wins.answerer);
                ((icons::SEAL_CHECK, theme.good), challenge.title(), score)
            }
            (None, Some(answer)) => {
                ((icons::HOURGLASS, theme.muted), answer.program.content.name.clone(), "answered".to_owned())
            }
            (None, None) => match &self.sealed_name {
                Some(name) => ((icons::SEAL, theme.gold), name.clone(), "sealed".to_owned()),
                None => ((icons::SWORD, theme.orange), "From a friend".to_owned(), "to answer".to_owned()),
            },
        };
        list_row(ui, look, &title, &remark, is_shown).on_hover_text(challenge.summary().join("\n")).clicked()
    }
}

impl ChallengePage {
    pub fn start_new(&mut self) {
        self.shown = None;
        self.program = None;
        self.match_job.reset();
    }

    pub fn open(&mut self, challenge: Challenge, shell: &mut Shell) {
        self.start_new();
        shell.report(shell.home.challenges().keep_unanswered(&challenge));
        self.shown = Some(ShownChallenge::new(challenge, shell));
        self.is_fresh = true;
        self.list = None;
        self.typed_code.clear();
        self.code_fault = None;
    }

    pub fn open_code(&mut self, text: &str, shell: &mut Shell) {
        match Document::parse(text, Links::Sealed) {
            Ok(Document::Challenge(challenge)) => self.open(*challenge, shell),
            Ok(other) => {
                let cause = format!("this is the {} {}, and no challenge", other.noun(), quoted(&other.title()));
                self.code_fault = Some(Error::new(cause));
            }
            Err(_) if !text.contains("CG") => self.code_fault = Some(Error::new("a code starts with CG1")),
            Err(error) => self.code_fault = Some(error),
        }
    }

    /// Of the one that is shown.
    pub fn code(&self) -> Option<&str> {
        self.shown.as_ref()?.code.as_deref().ok()
    }

    /// Gives two programs if the player asks to compare them.
    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<[ChosenProgram; 2]> {
        let width = if ui.available_width() < 1100.0 { 240.0 } else { 300.0 };
        panel(ui, Edge::Right, "challenges", width, 200.0..=420.0, |ui| self.show_list(ui, shell));
        centre_panel(ui, |ui| {
            let margin = ((ui.available_width() - WIDEST) / 2.0).clamp(6.0, 120.0) as i8;
            let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(margin, 10));
            ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| frame.show(ui, |ui| self.show_step(ui, shell)).inner)
                .inner
        })
    }

    fn show_list(&mut self, ui: &mut Ui, shell: &mut Shell) {
        heading(ui, "Your challenges");
        ui.spacing_mut().item_spacing.y = 2.0;
        if list_row(ui, (icons::PLUS_CIRCLE, theme::of(ui).blue), "New challenge", "", self.shown.is_none()).clicked() {
            self.start_new();
        }
        let list = self.list.get_or_insert_with(|| {
            shell.home.challenges().list().into_iter().map(|challenge| ShownChallenge::new(challenge, shell)).collect()
        });
        if list.is_empty() {
            ui.add_space(6.0);
            muted(ui, "Those that you seal or are sent stay here, also after a restart.");
        }
        let mut picked = None;
        ScrollArea::vertical().show(ui, |ui| {
            for listed in list.iter() {
                let is_shown = self.shown.as_ref().is_some_and(|shown| shown.code == listed.code);
                if listed.list_row(ui, is_shown) {
                    picked = Some(listed.challenge.clone());
                }
            }
        });
        if let Some(challenge) = picked {
            self.open(challenge, shell);
            self.is_fresh = false;
        }
    }
}
