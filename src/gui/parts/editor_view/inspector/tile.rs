//! The details of one tile: its fields, what became of it, and its breakpoint.

use egui::{Label, RichText, Ui};

use super::Inspector;
use super::form::TileForm;
use crate::debugger::Narrator;
use crate::editor::EditorPage;
use crate::editor::offers::{Offers, TestOffer, rule};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{checkbox, focus_and_select, heading, labelled, link, muted, prose_field};
use crate::gui::kit::{icons, theme};
use crate::gui::parts::editor_view::why::show_lines;
use crate::gui::parts::editor_view::{FocusedField, Statistics};
use crate::gui::parts::tiles::explain;
use crate::gui::shell::Request;
use crate::program::check::Spot;
use crate::program::{Branch, Condition, ConditionKind, Program, Tile, TileId, TileKind, Wording};
use crate::rulebook::Rulebook;
use crate::words::clipped;

impl Inspector<'_> {
    fn form<'a>(&self, ui: &Ui, program: &'a Program, rulebook: &'a Rulebook) -> TileForm<'a> {
        TileForm {
            offers: Offers::new(program, rulebook, self.editor.routine_id()),
            wording: Wording::new(program, rulebook),
            colour: theme::of(ui).side(self.editor.side()),
            wants_keyboard: false,
            gesture: None,
            pointed: None,
            starts_pointing: None,
        }
    }

    pub(super) fn tile(&mut self, ui: &mut Ui, id: TileId, statistics: Option<&Statistics>) {
        let program = self.editor.program();
        let rulebook = self.editor.battle().rules().clone();
        let theme = theme::of(ui);
        let Some(tile) = program.tile(id) else { return };
        let mut form =
            TileForm { wants_keyboard: self.field == Some(FocusedField::First), ..self.form(ui, &program, &rulebook) };
        let (icon, colour) = icons::tile(&tile.kind, &form.wording, form.colour, theme);
        let title = if tile.branch().is_some() { "If".to_owned() } else { form.wording.line(&tile.kind) };
        let heading_text =
            RichText::new(format!("{icon} {}", clipped(&title, 90))).font(theme::bold(theme::LARGE)).color(colour);
        ui.add(Label::new(heading_text).truncate())
            .on_hover_text(rule(&tile.kind, tile.order().and_then(|order| form.wording.kind(order))));
        ui.add_enabled_ui(self.editor.is_editable(), |ui| {
            match tile.branch() {
                Some(branch) => self.branch(ui, &mut form, id, branch),
                None => self.plain(ui, &mut form, tile),
            }
            self.extras(ui, tile);
        });
        explain::problems(ui, self.editor, id);
        self.fix(ui, id);
        heading(ui, "In this battle");
        if let Some(recording) = self.playback.recording() {
            let fate = Narrator::new(&recording).fate(self.editor.side(), id, self.playback.moment());
            if let Some(cause) = show_lines(ui, &fate, false) {
                self.playback.jump(cause);
            }
        } else {
            muted(ui, self.playback.excuse("Nothing plays until the problems are mended."));
        }
        if let Some(statistics) = statistics {
            heading(ui, &format!("Over {}", statistics.source()));
            explain::counts(
                ui,
                self.editor,
                tile,
                statistics.battles,
                statistics.figures(&self.editor.focus.calls, id),
            );
        }
        if self.has_debugger {
            ui.push_id("breakpoint", |ui| self.breakpoint(ui, &program, &rulebook, id));
        }
    }

    fn fix(&mut self, ui: &mut Ui, id: TileId) {
        let analysis = self.editor.analysis();
        let mut findings = analysis.findings[self.editor.side()].iter();
        let own = findings.find(|finding| matches!(finding.spot, Spot::Tile(_, tile) if tile == id));
        if let Some(fix) = own.and_then(|finding| finding.fix.as_ref())
            && self.editor.is_editable()
            && link(ui, &fix.title()).clicked()
        {
            self.editor.apply_fix(fix);
        }
    }

    fn plain(&mut self, ui: &mut Ui, form: &mut TileForm, tile: &Tile) {
        let mut kind = tile.kind.clone();
        form.fields(ui, &mut kind);
        if kind != tile.kind {
            self.editor
                .edit_tile(tile.id, form.gesture, |program| program.tile_mut(tile.id).map(|tile| tile.kind = kind));
        }
        if let TileKind::Call(_) = tile.kind {
            self.buttons(ui, &[Command::GoToDefinition, Command::Inline]);
        }
    }

    fn branch(&mut self, ui: &mut Ui, form: &mut TileForm, id: TileId, branch: &Branch) {
        let mut edited = Branch { test: branch.own_test().clone(), loose: branch.loose.clone(), ..Branch::default() };
        form.condition(ui, &mut edited.test, false);
        if !edited.loose.is_empty() {
            heading(ui, "Not wired in");
            let mut index = 0..;
            edited.loose.retain_mut(|loose| !ui.push_id(index.next(), |ui| form.condition(ui, loose, true)).inner);
        }
        if form.pointed.is_some() || edited.test != *branch.own_test() || edited.loose != branch.loose {
            self.editor.edit_tile(id, form.gesture, |program| {
                if let Some((sensor, order)) = form.pointed {
                    edited.node_mut(sensor)?.kind = TestOffer::Succeeded(order).make(program)?;
                }
                let branch = program.branch_mut(id)?;
                *branch.own_test_mut() = edited.test;
                branch.loose = edited.loose;
                Ok(())
            });
        }
        if let Some(sensor) = form.starts_pointing {
            self.signals.pointing = Some((id, sensor));
            self.editor.focus.view = EditorPage::Routine;
        }
        ui.horizontal_wrapped(|ui| {
            for (title, command) in [
                ("AND…", Command::JoinAnd),
                ("OR…", Command::JoinOr),
                ("NOT", Command::Negate),
                ("Circuit", Command::Circuit),
            ] {
                if ui.button(title).on_hover_text(command.hint(ui.ctx())).clicked() {
                    self.shell.request(Request::Run(command));
                }
            }
        });
    }

    fn extras(&mut self, ui: &mut Ui, tile: &Tile) {
        let mut note = tile.note.clone();
        let field = labelled(ui, "Note", |ui| prose_field(ui, "Why it is here", &mut note));
        if self.field == Some(FocusedField::Note) {
            focus_and_select(&field);
        }
        if field.changed() {
            self.editor.edit_during("Edit the note", Some(field.id.value()), |program| {
                program.tile_mut(tile.id).map(|tile| tile.note = note)
            });
        }
        let mut is_off = tile.is_off();
        if labelled(ui, "", |ui| checkbox(ui, &mut is_off, "Switched off")).changed() {
            self.shell.request(Request::Run(Command::Disable));
        }
    }

    fn breakpoint(&mut self, ui: &mut Ui, program: &Program, rulebook: &Rulebook, id: TileId) {
        let side = self.editor.side();
        let before = self.playback.breakpoints.on_tile(side, id).cloned();
        let mut stops = before.is_some();
        let mut condition = before.clone().flatten();
        ui.horizontal(|ui| {
            checkbox(ui, &mut stops, "Breakpoint");
            let mut is_conditional = condition.is_some();
            if stops && checkbox(ui, &mut is_conditional, "only if").changed() {
                condition = is_conditional.then(|| Condition::from(ConditionKind::Succeeded(None)));
            }
        });
        if let Some(condition) = &mut condition {
            let mut form = self.form(ui, program, rulebook);
            form.condition(ui, condition, false);
            if let Some((sensor, order)) = form.pointed
                && let Some(label) = self.editor.edit("Label the order", |program| program.label_for(order))
                && let Some(sensor) = condition.find_mut(sensor)
            {
                sensor.kind = ConditionKind::Succeeded(Some(label));
            }
        }
        let now = stops.then_some(condition);
        if now != before {
            self.playback.breakpoints.set_on_tile(side, id, now);
        }
    }
}
