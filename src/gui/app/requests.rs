//! Carries out what the screens have asked of the app.

use egui::Context;

use super::closing::ClosingAction;
use super::dialogs::Dialog;
use super::{App, save_as, share};
use crate::gui::shell::Request;
use crate::gui::shell::screen::{OpenedAs, Tab};

impl App {
    pub(super) fn carry_out_requests(&mut self, ctx: &Context) {
        self.publish_workbench();
        while !self.shell.requests.is_empty() {
            ctx.request_repaint();
            let request = self.shell.requests.remove(0);
            self.carry_out(ctx, request);
            self.publish_workbench();
        }
    }

    fn publish_workbench(&mut self) {
        self.shell.workbench = Some(self.screens.workshop.battle().clone());
        self.shell.workbench_file = self.workbench_file();
    }

    fn carry_out(&mut self, ctx: &Context, request: Request) {
        match request {
            Request::Run(command) => self.run(ctx, command),
            Request::RunIn(tab, command) => self.screens.get_mut(tab).run(command, ctx, &mut self.shell),
            Request::Show(tab) => self.tab = tab,
            Request::PlayNext(tab) => {
                self.tab = tab;
                self.screens.get_mut(tab).play_next(&mut self.shell);
            }
            Request::Open(opened) => self.close_for(ctx, ClosingAction::Open(opened)),
            Request::Watch(battle) => self.shell.open(battle.into(), None, OpenedAs::Watched),
            Request::HandOver(tab) => {
                let battle = self.screens.workshop.battle().clone();
                self.tab = tab;
                self.screens.get_mut(tab).receive(battle, &mut self.shell);
            }
            Request::Revise(title, program) => self.screens.workshop.revise(&title, program),
            Request::UseRulebook(rulebook) => {
                self.tab = Tab::Workshop;
                self.screens.workshop.use_rulebook(rulebook, &mut self.shell);
            }
            Request::RefreshRulebook(rulebook) => self.screens.workshop.use_rulebook(rulebook, &mut self.shell),
            Request::Share(document) => self.dialog = Some(Dialog::Share(share::ShareDialog::new(vec![document]))),
            Request::Renamed(path, name) => self.follow_rename(&path, &name),
            Request::Reload(path) => self.reload(&path),
            Request::SaveCopy(document) => self.ask_where(save_as::SaveContent::Copy(document)),
            Request::Export(picture) => self.ask_where(save_as::SaveContent::Picture(picture)),
        }
    }
}
