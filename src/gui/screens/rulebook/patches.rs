//! The page of patches: their order, what each does, and the source of one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Id, Key, Ui};

use super::findings::Findings;
use super::form::{self, ItemAction, ListPosition, note, sheet};
use super::source::SourceEditor;
use super::watch::FileWatch;
use super::{RulebookPage, examples};
use crate::damage::{Bonus, BonusType, NativeBonus, Patch, PatchEffect, title_of};
use crate::gui::kit::system_dialog::SystemDialog;
use crate::gui::kit::widgets::{self, Choice, Picker, heading, heading_with};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::library::files::{self, shown};
use crate::library::read_patch;
use crate::problem::{Error, ProblemKind, Result, Severity};
use crate::rulebook::{Kind, Rulebook};
use crate::words::{Keyword, listed, printable, spaced};

const BUTTONS: [ItemAction; 3] = [ItemAction::Remove, ItemAction::Down, ItemAction::Up];

/// The two ways to name a patch's file.
#[derive(Default)]
pub struct PatchFileChooser {
    typed_path: String,
    dialog: SystemDialog,
}

pub struct PatchesPage<'a> {
    pub selected: usize,
    pub findings: &'a Findings,
    pub watch: &'a FileWatch,
    pub chooser: &'a mut PatchFileChooser,
    /// That of the rulebook's file, once it has one.
    pub folder: Option<PathBuf>,
    pub renaming: bool,
}

pub fn editor_id(patch: usize) -> Id {
    Id::new(("patch source", patch))
}

impl PatchesPage<'_> {
    /// Gives the rulebook as the player has changed it, if they have.
    pub fn show(&mut self, ui: &mut Ui, rulebook: &Rulebook, shell: &mut Shell) -> Option<Rulebook> {
        heading(ui, "Patches");
        note(
            ui,
            "A patch is a few lines of Lua that change how blows are priced. Each works on top of those before it.",
        );
        let added = self.additions(ui, shell);
        let mut patches = rulebook.patches.clone();
        let mut new_bearer: Option<(usize, Bonus)> = None;
        if patches.is_empty() {
            widgets::empty_state(ui, icons::PUZZLE_PIECE, "No patches yet. Start a new one, or add an example.");
        } else {
            let asked = self.list(ui, &mut patches);
            ui.add_space(8.0);
            ui.push_id(("patch", self.selected), |ui| {
                self.source(ui, &mut patches[self.selected], shell);
                if let Some(effect) = self.findings.effect_of(self.selected) {
                    new_bearer = bearers(ui, effect, rulebook);
                }
            });
            if let Some((clicked, index)) = asked {
                self.selected = clicked.apply(&mut patches, index);
            }
        }

        if added.is_none() && new_bearer.is_none() && patches == rulebook.patches {
            return None;
        }
        let mut changed = Rulebook { patches, kinds: rulebook.kinds.clone(), ..rulebook.general_rules() };
        if let Some(index) = added.and_then(|patch| changed.add_patch(patch)) {
            self.selected = index;
        }
        if let Some((kind, bonus)) = new_bearer {
            changed.kinds[kind].bonuses.push(bonus);
        }
        Some(changed)
    }

    fn additions(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Patch> {
        let mut added = None;
        ui.horizontal(|ui| {
            if ui.button("New patch").clicked() {
                added = Some(examples::template());
            }
            if let Some(example) = Picker::new("Examples", "Add an example").show(ui, examples::choices) {
                added = Some(example);
            }
            if let Some(path) = self.chosen_file(ui)
                && let Some(patch) = shell.report(read(&path))
            {
                self.chooser.typed_path.clear();
                added = Some(patch);
            }
        });
        added
    }

    fn chosen_file(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let field = |ui: &mut Ui| widgets::text_field(ui, "Or the path of a .lua file", &mut self.chooser.typed_path);
        let browse = |ui: &mut Ui| widgets::icon_button(ui, icons::FOLDER_OPEN, "Browse for a patch");
        let (field, browse) = form::split(ui, field, browse);
        if browse.clicked() {
            self.chooser.dialog.pick_file(ui.ctx(), &["lua", "luau"]);
        }
        let typed = self.chooser.typed_path.trim();
        if field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) && !typed.is_empty() {
            return Some(self.find(typed));
        }
        self.chooser.dialog.chosen(ui.ctx())
    }

    /// Beside the rulebook, or else from the working folder.
    fn find(&self, typed: &str) -> PathBuf {
        let beside = self.folder.as_deref().map(|folder| files::typed_path(folder, typed));
        beside.filter(|path| path.exists()).unwrap_or_else(|| files::typed_path(Path::new(""), typed))
    }

    /// Gives what the player asked to be done, and to which patch.
    fn list(&mut self, ui: &mut Ui, patches: &mut [Patch]) -> Option<(ItemAction, usize)> {
        let count = patches.len();
        let mut asked = None;
        sheet(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, patch) in patches.iter_mut().enumerate() {
                let name = printable(&patch.name);
                let buttons = |ui: &mut Ui| form::item_buttons(ui, &BUTTONS, &name, ListPosition { index, count });
                if let ((), Some(clicked)) = form::split(ui, |ui| self.row(ui, patch, index), buttons) {
                    asked = Some((clicked, index));
                }
            }
        });
        asked
    }

    fn row(&mut self, ui: &mut Ui, patch: &mut Patch, index: usize) {
        let theme = theme::of(ui);
        let name = printable(&patch.name);
        let mut is_on = !patch.disabled;
        ui.spacing_mut().interact_size.x = 16.0;
        let switch = widgets::checkbox(ui, &mut is_on, "");
        switch.widget_info(|| {
            egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_on, format!("Switch {name}"))
        });
        patch.disabled = !is_on;

        let worst = self.findings.worst_on(RulebookPage::Patches(index));
        let icon = match worst {
            _ if patch.disabled => (icons::PUZZLE_PIECE, theme.line),
            Some(severity) => (icons::severity(severity), theme.severity(severity)),
            None => (icons::PUZZLE_PIECE, theme.purple),
        };
        let remark = match worst {
            _ if patch.disabled => "off".to_owned(),
            Some(Severity::Error) => "has an error".to_owned(),
            _ => self.findings.effect_of(index).map(summary).unwrap_or_default(),
        };
        if widgets::list_row(ui, icon, &name, &remark, index == self.selected).clicked() {
            self.selected = index;
        }
    }

    fn source(&self, ui: &mut Ui, patch: &mut Patch, shell: &mut Shell) {
        let title = if patch.path.is_some() { "Edit a copy here" } else { "Move it to a file" };
        if heading_with(ui, "Source", |ui| widgets::link(ui, title).clicked()) {
            shell.report(self.change_home(patch, &shell.home.path("patches")));
        }
        self.whereabouts(ui, patch);
        let problems = || self.findings.problems_on(RulebookPage::Patches(self.selected));
        let editor = SourceEditor {
            id: editor_id(self.selected),
            source: &patch.source,
            is_editable: patch.path.is_none(),
            marks: problems().filter_map(|problem| Some((problem.line?, problem.severity))).collect(),
            most_height: (ui.clip_rect().height() - 340.0).max(200.0),
        };
        if let Some(edited) = editor.show(ui) {
            patch.source = Arc::from(edited);
        }
        form::problem_banners(ui, problems());
        if self.findings.is_trial_slow() {
            note(ui, "The patches are slow, and are still being tried with each action on each kind…");
        }
    }

    /// Takes a patch out of its file, or gives it one. Where it is kept does not count as a change, so either way it
    /// gets another name.
    fn change_home(&self, patch: &mut Patch, fallback_folder: &Path) -> Result<()> {
        let stem = patch.name.strip_suffix(".lua");
        if patch.path.is_some() {
            patch.name = format!("{} copy", stem.unwrap_or(&patch.name));
            patch.path = None;
            return Ok(());
        }
        let name = stem.map_or_else(|| patch.name.clone(), |stem| format!("{stem} copy"));
        let path = files::free_path(self.folder.as_deref().unwrap_or(fallback_folder), &name, "lua");
        files::make_folder(files::folder_of(&path))?;
        files::write_atomically(&path, patch.source.as_bytes())?;
        *patch = Patch { disabled: patch.disabled, ..read_patch(&path)? };
        Ok(())
    }

    /// The name of a patch that is written in place, or how things stand with its file.
    fn whereabouts(&self, ui: &mut Ui, patch: &mut Patch) {
        let Some(path) = patch.path.as_deref().map(shown) else {
            if let Some(name) = form::short_name_field(ui, "The patch's name", &patch.name, self.renaming)
                && !name.is_empty()
            {
                patch.name = name;
            }
            return;
        };
        let Some(content) = self.watch.content_of(patch).cloned() else {
            let text = format!("{path} cannot be read. The rulebook keeps what it last held.");
            widgets::banner(ui, icons::WARNING, theme::of(ui).gold, &text);
            return;
        };
        note(ui, format!("Edit {path} in any editor. It reloads whenever you save it."));
        if content != patch.source && ui.button("The file has changed: reload it").clicked() {
            patch.source = content;
        }
    }
}

fn read(path: &Path) -> Result<Patch> {
    // Reading a device or a pipe might never end.
    if !path.is_file() {
        return Err(Error::of(ProblemKind::Disk, format!("there is no file {}", shown(path))));
    }
    read_patch(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

/// `adds giant slayer; changes attack`
fn summary(effect: &PatchEffect) -> String {
    let in_words = |name: &String| title_of(name).to_lowercase().replace("defense", "defence");
    let added = listed(effect.adds.iter().map(in_words), "and");
    let changed = listed(effect.changes.iter().filter(|name| !effect.adds.contains(name)).map(in_words), "and");
    printable(&match (added.is_empty(), changed.is_empty()) {
        (true, true) => "changes no step".to_owned(),
        (true, false) => format!("changes {changed}"),
        (false, true) => format!("adds {added}"),
        (false, false) => format!("adds {added}; changes {changed}"),
    })
}

/// Who has the bonus types that the patch declares: without a bearer, it would seem to do nothing.
/// Gives a kind's index and a bonus when the player hands one out.
fn bearers(ui: &mut Ui, effect: &PatchEffect, rulebook: &Rulebook) -> Option<(usize, Bonus)> {
    let blue = theme::of(ui).blue;
    let mut given = None;
    for name in effect.declares.iter().filter(|name| NativeBonus::from_word(name).is_none()).take(12) {
        let has_it = |kind: &Kind| kind.bonuses.iter().any(|bonus| bonus.kind.name() == name);
        let bearers = rulebook.kinds.iter().filter(|kind| has_it(kind)).take(12);
        let bearers = listed(bearers.map(|kind| spaced(&kind.name)), "and");
        let text = if bearers.is_empty() { format!("No kind has {name} yet.") } else { format!("{name}: {bearers}") };
        let choice =
            |(index, kind): (usize, &Kind)| Choice::new(index, spaced(&kind.name)).icon(icons::kind(Some(kind)), blue);
        let others = || rulebook.kinds.iter().enumerate().filter(|(_, kind)| !has_it(kind)).map(choice).collect();
        let label = |ui: &mut Ui| ui.add(egui::Label::new(printable(&text)).truncate());
        if let (_, Some(index)) = form::split(ui, label, |ui| Picker::new(name, "Give it to").show(ui, others)) {
            given = Some((index, Bonus::new(BonusType::named(name), 50)));
        }
    }
    given
}
