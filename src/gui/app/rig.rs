//! Drives the whole app in tests, by accessibility labels, with a scratch home folder.

use std::path::Path;
use std::rc::Rc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::App;
use crate::battle::Side;
use crate::formats::Document;
use crate::gui::kit::command::{Command, Menu};
use crate::gui::kit::pacing;
use crate::gui::screens::workshop::FIRST_SAMPLES;
use crate::gui::shell::screen::{OpenedAs, Tab};
use crate::library::home::Home;
use crate::program::Program;
use crate::words::Keyword;

const FRAME_SECONDS: f32 = 0.05;

pub struct Rig {
    pub harness: Harness<'static, App>,
    folder: Rc<TempDir>,
    samples: [&'static str; 2],
    /// What the app last copied.
    pub clipboard: String,
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Rig {
    /// On the Workshop, with two classic samples, whose battles never change.
    pub fn new() -> Self {
        let mut rig = Self::in_folder(Rc::new(TempDir::new().unwrap()), ["spin_and_charge", "ninja_screen"]);
        rig.app_mut().tab = Tab::Workshop;
        rig.settle();
        rig
    }

    pub fn first_start() -> Self {
        Self::in_folder(Rc::new(TempDir::new().unwrap()), FIRST_SAMPLES)
    }

    fn in_folder(folder: Rc<TempDir>, samples: [&'static str; 2]) -> Self {
        let home = Home::at(folder.path());
        let builder = Harness::builder()
            .with_size([1440.0, 900.0])
            .with_step_dt(FRAME_SECONDS)
            .with_os(egui::os::OperatingSystem::Nix);
        let mut rig = Self {
            harness: builder.build_eframe(|creation| App::with_samples(&creation.egui_ctx, home, None, samples)),
            folder,
            samples,
            clipboard: String::new(),
        };
        rig.settle();
        rig
    }

    /// Another window on the same home folder, on the Workshop.
    pub fn second_window(&self) -> Self {
        let mut rig = Self::in_folder(Rc::clone(&self.folder), self.samples);
        rig.app_mut().tab = Tab::Workshop;
        rig.settle();
        rig
    }

    /// Ends the app without a word, as a crash would once the journal has caught up, and starts it again.
    pub fn crash_and_restart(self) -> Self {
        let folder = Rc::clone(&self.folder);
        let samples = self.samples;
        drop(self);
        Self::in_folder(folder, samples)
    }

    pub fn home(&self) -> &Path {
        self.folder.path()
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn app_mut(&mut self) -> &mut App {
        self.harness.state_mut()
    }

    /// Blue's program in the Workshop.
    pub fn blue(&self) -> Program {
        self.app().screens.workshop.battle().program(Side::Blue).clone()
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.harness.step();
        for command in &self.harness.output().platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    /// Enough frames for a click's effects to be drawn and for popups to find their size.
    pub fn settle(&mut self) {
        while pacing::has_waiting_input(&self.harness.ctx) {
            self.frame([]);
        }
        for _ in 0..3 {
            self.frame([]);
        }
    }

    /// Lets this much of the app's own time pass.
    pub fn pass_seconds(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME_SECONDS) as usize {
            self.frame([]);
        }
    }

    /// For work on other threads. The limit only keeps a broken test from hanging.
    pub fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..6000 {
            if is_done(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(20));
            self.frame([]);
        }
        panic!("it never happened; the window has {:#?}", self.labels());
    }

    /// Everything that has a label or is text, with where it is.
    pub fn controls(&self) -> Vec<(String, Rect)> {
        let labelled = self.harness.query_all_by(|node| node.bounding_box().is_some());
        labelled
            .filter_map(|node| {
                Some((node.accesskit_node().label().or_else(|| node.accesskit_node().value())?, node.rect()))
            })
            .collect()
    }

    pub fn labels(&self) -> Vec<String> {
        self.controls().into_iter().map(|(label, _)| label).collect()
    }

    pub fn sees(&self, text: &str) -> bool {
        self.labels().iter().any(|label| label.contains(text))
    }

    #[track_caller]
    pub fn assert_sees(&self, text: &str) {
        assert!(self.sees(text), "no {text:?} among {:#?}", self.labels());
    }

    /// The topmost control with exactly this label. One that ends in `*` stands for the only label that starts so.
    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let mut found = self.controls();
        found.retain(|(own, _)| match label.strip_suffix('*') {
            Some(start) => own.starts_with(start),
            None => own == label,
        });
        let Some((topmost, rect)) = found.last() else { panic!("no {label:?} among {:#?}", self.labels()) };
        assert!(found.iter().all(|(own, _)| own == topmost), "{label:?} could be any of {found:#?}");
        *rect
    }

    fn pointer(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.frame([
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE },
        ]);
        while pacing::has_waiting_input(&self.harness.ctx) {
            self.frame([]);
        }
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) {
        self.pointer(PointerButton::Primary, pos, pressed);
    }

    pub fn right_click_at(&mut self, pos: Pos2) {
        self.hover_at(pos);
        self.pointer(PointerButton::Secondary, pos, true);
        self.pointer(PointerButton::Secondary, pos, false);
        self.settle();
    }

    pub fn hover_at(&mut self, pos: Pos2) {
        self.frame([Event::PointerMoved(pos)]);
    }

    pub fn click_at(&mut self, pos: Pos2) {
        self.hover_at(pos);
        self.button(pos, true);
        self.button(pos, false);
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center());
    }

    #[track_caller]
    pub fn click_containing(&mut self, text: &str) {
        self.assert_sees(text);
        self.click(&self.labels().into_iter().find(|label| label.contains(text)).unwrap());
    }

    /// Opens a picker and clicks one of its choices. `picker` is its name, or its name and what it shows: `Who: Kay`.
    #[track_caller]
    pub fn pick(&mut self, picker: &str, choice: &str) {
        if picker.contains(": ") {
            self.click(picker);
        } else {
            self.click(&format!("{picker}: *"));
        }
        self.click(choice);
    }

    /// Presses at `from` and moves to `to` without letting go.
    pub fn start_drag(&mut self, from: Pos2, to: Pos2) {
        self.hover_at(from);
        self.button(from, true);
        for pos in [from + egui::vec2(9.0, 9.0), from.lerp(to, 0.5), to, to] {
            self.hover_at(pos);
        }
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.start_drag(from, to);
        self.button(to, false);
        self.settle();
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([Event::ModifiersChanged(modifiers), event(true)]);
        self.frame([event(false), Event::ModifiersChanged(Modifiers::NONE)]);
        self.settle();
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn shortcut(&mut self, command: Command) {
        let shortcut = command.shortcuts()[0];
        self.press_with(shortcut.modifiers, shortcut.logical_key);
    }

    /// Runs a command by clicking through its menu.
    pub fn menu(&mut self, command: Command) {
        let menu = Menu::ALL.iter().find(|menu| menu.groups().iter().any(|group| group.contains(&command))).unwrap();
        self.click("Menu");
        self.click(&format!("{menu} menu"));
        self.click(&format!("{menu} › {}", command.title()));
    }

    pub fn type_text(&mut self, text: &str) {
        self.frame([Event::Text(text.to_owned())]);
        self.settle();
    }

    /// Types, then presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.press(Key::Enter);
    }

    pub fn paste(&mut self, text: &str) {
        self.frame([Event::Paste(text.to_owned())]);
        self.await_import();
    }

    pub fn drop_file(&mut self, path: &str) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path.into())));
        self.await_import();
    }

    /// The importer reads in the background.
    fn await_import(&mut self) {
        self.settle();
        if matches!(self.app().dialog, Some(super::dialogs::Dialog::Import(_))) {
            self.wait_until(|rig| !rig.sees("Reading it…"));
            self.settle();
        }
    }

    pub fn open(&mut self, document: impl Into<Document>) {
        self.app_mut().shell.open(document.into(), None, OpenedAs::Main);
        self.settle();
    }
}
