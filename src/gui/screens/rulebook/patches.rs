//! The page of patches: their order, what each does, and the source of one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Ui};

use super::findings::Findings;
use super::form::{self, ItemAction, note, sheet};
use super::source;
use super::watch::FileWatch;
use crate::damage::{Bonus, BonusType, NativeBonus, Patch, PatchEffect, title_of};
use crate::gui::kit::widgets::{self, Choice, Picker, heading, heading_with};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::Shell;
use crate::library::files::{self, shown};
use crate::library::read_patch;
use crate::problem::{Error, Result};
use crate::rulebook::{Kind, Rulebook};
use crate::words::{Keyword, capitalised, listed, printable, spaced};

macro_rules! examples {
    ($($file:literal),+) => {
        &[$(($file, include_str!(concat!("../../../../examples/patches/", $file)))),+]
    };
}

const EXAMPLES: &[(&str, &str)] = examples![
    "giant_slayer.lua",
    "last_stand.lua",
    "heroes/forgetfulness.lua",
    "heroes/frenzy.lua",
    "heroes/hatesTrait.lua",
    "heroes/magicElemental.lua",
    "heroes/psychicElemental.lua",
    "heroes/revenge.lua",
    "heroes/siegeWeapon.lua",
    "heroes/slayer.lua"
];

fn in_place(name: &str, source: &str) -> Patch {
    Patch { name: name.to_owned(), source: source.into(), path: None, disabled: false }
}

/// A small patch that works, to start from.
pub fn template() -> Patch {
    in_place("my_patch", include_str!("template.lua"))
}

pub struct PatchesPage<'a> {
    pub selected: usize,
    pub findings: &'a Findings,
    pub watch: &'a FileWatch,
    pub typed_path: &'a mut String,
    /// That of the rulebook's file, once it has one.
    pub folder: Option<PathBuf>,
    pub renaming: bool,
}

impl PatchesPage<'_> {
    pub fn show(&mut self, ui: &mut Ui, rulebook: &mut Rulebook, shell: &mut Shell) {
        heading(ui, "Patches");
        note(
            ui,
            "A patch is a few lines of Lua that change how blows are priced. Each works on top of those before it.",
        );
        if let Some(patch) = self.additions(ui, shell) {
            self.selected = rulebook.add_patch(patch);
        }
        self.list(ui, &mut rulebook.patches);
        if rulebook.patches.is_empty() {
            return widgets::empty_state(
                ui,
                icons::PUZZLE_PIECE,
                "No patches yet. Start a new one, or add an example.",
            );
        }
        self.selected = self.selected.min(rulebook.patches.len() - 1);
        ui.add_space(8.0);
        ui.push_id(("patch", self.selected), |ui| {
            self.source(ui, &mut rulebook.patches[self.selected], shell);
            if let Some(effect) = self.findings.effect_of(&rulebook.patches[self.selected]) {
                bearers(ui, effect, rulebook);
            }
        });
    }

    fn additions(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Patch> {
        let mut added = None;
        ui.horizontal(|ui| {
            added = ui.button("New patch").clicked().then(template);
            let example = |&(file, source): &(&str, &str)| {
                let (set, name) = file.rsplit_once('/').map_or(("", file), |(_, name)| ("Heroes 3", name));
                let name = name.trim_end_matches(".lua");
                let about: Vec<&str> = source.lines().map_while(|line| line.strip_prefix("-- ")).collect();
                Choice::new(in_place(name, source), name).remark(set).tip(about.join(" "))
            };
            added = Picker::new("Examples", "Add an example")
                .show(ui, || EXAMPLES.iter().map(example).collect())
                .or(added.take());
            let field = |ui: &mut Ui| widgets::text_field(ui, "Or the path of a .lua file", self.typed_path);
            let (field, browse) =
                form::split(ui, field, |ui| widgets::icon_button(ui, icons::FOLDER_OPEN, "Browse for a patch"));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            let path = if browse.clicked() {
                rfd::FileDialog::new().add_filter("Lua", &["lua", "luau"]).pick_file()
            } else {
                (entered && !self.typed_path.trim().is_empty()).then(|| self.find(self.typed_path.trim()))
            };
            if let Some(patch) = path.and_then(|path| shell.report(read(&path))) {
                self.typed_path.clear();
                added = Some(patch);
            }
        });
        added
    }

    /// Beside the rulebook, or else from the working folder.
    fn find(&self, typed: &str) -> PathBuf {
        let beside = self.folder.as_deref().map(|folder| files::typed_path(folder, typed));
        beside.filter(|path| path.exists()).unwrap_or_else(|| files::typed_path(Path::new(""), typed))
    }

    fn list(&mut self, ui: &mut Ui, patches: &mut Vec<Patch>) {
        if patches.is_empty() {
            return;
        }
        let (count, mut wished) = (patches.len(), None);
        sheet(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, patch) in patches.iter_mut().enumerate() {
                let name = printable(&patch.name);
                let buttons = |ui: &mut Ui| {
                    form::item_buttons(
                        ui,
                        &[ItemAction::Remove, ItemAction::Down, ItemAction::Up],
                        &name,
                        (index, count),
                    )
                };
                let (clicked, wish) = form::split(ui, |ui| self.row(ui, patch, index == self.selected), buttons);
                self.selected = if clicked { index } else { self.selected };
                wished = wished.or(wish.map(|wish| (wish, index)));
            }
        });
        if let Some((wish, index)) = wished {
            self.selected = form::grant(wish, patches, index);
        }
    }

    /// Gives whether it was clicked.
    fn row(&self, ui: &mut Ui, patch: &mut Patch, is_selected: bool) -> bool {
        let (theme, name, mut is_on) = (theme::of(ui), printable(&patch.name), !patch.disabled);
        ui.spacing_mut().interact_size.x = 16.0;
        let switch = widgets::checkbox(ui, &mut is_on, "");
        switch.widget_info(|| {
            egui::WidgetInfo::selected(egui::WidgetType::Checkbox, true, is_on, format!("Switch {name}"))
        });
        patch.disabled = !is_on;
        let (icon, remark) = match self.findings.fault_of(patch) {
            Some(_) => ((icons::WARNING_OCTAGON, theme.bad), "has an error".to_owned()),
            None if patch.disabled => ((icons::PUZZLE_PIECE, theme.line), "off".to_owned()),
            None => {
                ((icons::PUZZLE_PIECE, theme.purple), self.findings.effect_of(patch).map(summary).unwrap_or_default())
            }
        };
        widgets::list_row(ui, icon, &name, &remark, is_selected).clicked()
    }

    fn source(&self, ui: &mut Ui, patch: &mut Patch, shell: &mut Shell) {
        let (theme, fault) = (theme::of(ui), self.findings.fault_of(patch));
        let title = if patch.path.is_some() { "Edit a copy here" } else { "Move it to a file" };
        if heading_with(ui, "Source", |ui| widgets::link(ui, title).clicked()) {
            // Where a patch is kept does not count as a change, so either way it gets another name.
            let name = patch.name.strip_suffix(".lua").map(|stem| format!("{stem} copy"));
            if patch.path.take().is_some() {
                patch.name = name.unwrap_or_else(|| format!("{} copy", patch.name));
            } else {
                let folder = self.folder.clone().unwrap_or_else(|| shell.home.path("patches"));
                let path = files::free_path(&folder, name.as_ref().unwrap_or(&patch.name), "lua");
                shell.report(move_to_file(patch, &path));
            }
        }
        match (patch.path.as_deref(), self.watch.content_of(patch).cloned()) {
            (None, _) => {
                let name = widgets::name_field(ui, "The patch's name", &patch.name, self.renaming);
                name.iter()
                    .map(|name| name.trim())
                    .filter(|name| !name.is_empty())
                    .for_each(|name| name.clone_into(&mut patch.name));
            }
            (Some(path), None) => {
                let text = format!("{} cannot be read. The rulebook keeps what it last held.", shown(path));
                widgets::banner(ui, icons::WARNING, theme.gold, &text);
            }
            (Some(path), Some(content)) => {
                let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
                note(ui, format!("Edit {} in any editor. It reloads whenever you save it.", shown(path)));
                if content != patch.source && ui.button("The file has changed: reload it").clicked() {
                    patch.source = content;
                }
            }
        }
        if let Some(edited) = source::show(ui, &patch.source, patch.path.is_none(), fault.and_then(|(_, line)| line)) {
            patch.source = Arc::from(edited);
        }
        if let Some((message, _)) = fault {
            widgets::banner(ui, icons::WARNING_OCTAGON, theme.bad, &capitalised(message));
        }
    }
}

fn read(path: &Path) -> Result<Patch> {
    // Reading a device or a pipe might never end.
    if !path.is_file() {
        return Err(Error::new(format!("there is no file {}", shown(path))));
    }
    read_patch(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
}

fn move_to_file(patch: &mut Patch, path: &Path) -> Result<()> {
    files::make_folder(files::folder_of(path))?;
    files::write_atomically(path, patch.source.as_bytes())?;
    *patch = Patch { disabled: patch.disabled, ..read_patch(path)? };
    Ok(())
}

/// `adds giant slayer; changes attack`
fn summary(effect: &PatchEffect) -> String {
    let changes: Vec<&String> = effect.changes.iter().filter(|name| !effect.adds.contains(name)).collect();
    let parts = [("adds", effect.adds.iter().collect()), ("changes", changes)];
    let parts = parts.iter().filter(|(_, names)| !names.is_empty()).map(|(verb, names)| {
        format!(
            "{verb} {}",
            listed(names.iter().map(|name| title_of(name).to_lowercase().replace("defense", "defence")), "and")
        )
    });
    let summary = parts.collect::<Vec<_>>().join("; ");
    if summary.is_empty() { "changes no step".to_owned() } else { printable(&summary) }
}

/// Who has the bonus types that the patch declares. Without a bearer, it would seem to do nothing.
fn bearers(ui: &mut Ui, effect: &PatchEffect, rulebook: &mut Rulebook) {
    let blue = theme::of(ui).blue;
    for name in effect.declares.iter().filter(|name| NativeBonus::from_word(name).is_none()).take(12) {
        let has = |kind: &Kind| kind.bonuses.iter().any(|bonus| bonus.kind.name() == name);
        let bearers =
            listed(rulebook.kinds.iter().filter(|kind| has(kind)).take(12).map(|kind| spaced(&kind.name)), "and");
        let text = if bearers.is_empty() { format!("No kind has {name} yet.") } else { format!("{name}: {bearers}") };
        let others = || {
            let others = rulebook.kinds.iter().enumerate().filter(|(_, kind)| !has(kind));
            others
                .map(|(index, kind)| Choice::new(index, spaced(&kind.name)).icon(icons::kind(Some(kind)), blue))
                .collect()
        };
        let label = |ui: &mut Ui| ui.add(egui::Label::new(printable(&text)).truncate());
        if let (_, Some(index)) = form::split(ui, label, |ui| Picker::new(name, "Give it to").show(ui, others)) {
            rulebook.kinds[index].bonuses.push(Bonus::new(BonusType::named(name), 50));
        }
    }
}
