//! The way in: one obvious thing to do next and, once there is any, the player's progress.

mod cards;
mod landscape;
mod tableau;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Button, Key, Modifiers, Rect, RichText, Ui, UiBuilder, pos2, vec2};

use crate::battle::{Army, Side};
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{describe, strong};
use crate::gui::kit::{icons, theme};
use crate::gui::shell::screen::{Screen, Standing, Tab};
use crate::gui::shell::{Request, Shell};
use crate::program::Program;
use crate::puzzle::Lesson;
use cards::{CARD_HEIGHT, HomeCard, big_button};
use landscape::Daylight;
use tableau::Tableau;

/// On a wider screen only the landscape grows.
const MOST_WIDTH: f32 = 1500.0;
const CARD_GAP: f32 = 14.0;

/// The app fills it in before each frame.
#[derive(Default)]
pub struct HomeScreen {
    pub puzzles: Standing,
    pub arena: Standing,
    pub last_visit: Option<LastVisit>,
}

/// The screen that the player was on before this one.
pub struct LastVisit {
    pub tab: Tab,
    /// The title of its document, if it has one.
    pub title: Option<String>,
    pub is_unsaved: bool,
}

impl HomeScreen {
    fn is_first_start(&self) -> bool {
        self.puzzles.done == 0 && self.arena.done == 0 && self.last_visit.is_none()
    }

    /// The one path: the first puzzles, and then the arena.
    fn next_step(&self) -> (Tab, &'static str, String) {
        let has_puzzles_to_do = self.puzzles.done < Lesson::before_the_arena().count();
        match (self.arena.done, self.puzzles.done) {
            (0, 0) => (Tab::Puzzles, "Play", "Win your first battle with one tile".to_owned()),
            (0, _) if has_puzzles_to_do => (Tab::Puzzles, "Next puzzle", self.puzzles.next.clone()),
            (0, _) => (Tab::Arena, "Enter the arena", format!("{} is waiting", self.arena.next)),
            _ => (Tab::Arena, "Back to the arena", format!("Next: {}", self.arena.next)),
        }
    }

    fn title_and_buttons(&self, ui: &mut Ui, shell: &mut Shell) {
        let theme = theme::of(ui);
        let size = (ui.available_width() * 0.2).round();
        ui.spacing_mut().item_spacing = vec2(10.0, 4.0);
        strong(ui, "compgrid", size, theme.text);
        for line in ["Program your squad.", "Watch it fight. Find out why it won."] {
            ui.label(RichText::new(line).size((size * 0.26).round()).color(theme.text));
        }
        ui.add_space(size * 0.36);

        let (tab, title, detail) = self.next_step();
        let has_keyboard = ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        let is_entered = has_keyboard && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        if big_button(ui, title, &detail).clicked() || is_entered {
            shell.request(Request::PlayNext(tab));
        }
        ui.add_space(16.0);
        ui.horizontal(|ui| {
            if !self.is_first_start() && small_button(ui, icons::FILE_PLUS, "New program") {
                shell.request(Request::Run(Command::New));
            }
            if small_button(ui, icons::CLIPBOARD_TEXT, "Paste a code") {
                shell.request(Request::Run(Command::Import));
            }
        });
    }

    fn cards(&self, ui: &Ui, room: Rect, shell: &mut Shell) {
        let theme = theme::of(ui);
        let last = match &self.last_visit {
            Some(visit) if !matches!(visit.tab, Tab::Puzzles | Tab::Arena) => visit.card(shell, theme),
            _ => HomeCard::about(Tab::Skirmish, "Take the field", theme.gold),
        };
        let cards = [
            (HomeCard::of_standing(Tab::Puzzles, &self.puzzles, theme), Request::PlayNext(Tab::Puzzles)),
            (HomeCard::of_standing(Tab::Arena, &self.arena, theme), Request::PlayNext(Tab::Arena)),
        ];
        let go_back = Request::Show(last.tab);
        let width = (room.width() - 2.0 * CARD_GAP) / 3.0;
        let mut rect = room.with_max_x(room.left() + width);
        for (card, request) in cards.into_iter().chain([(last, go_back)]) {
            if card.show(ui, rect).clicked() {
                shell.request(request);
            }
            rect = rect.translate(vec2(width + CARD_GAP, 0.0));
        }
    }
}

impl LastVisit {
    fn card(&self, shell: &Shell, theme: &theme::Theme) -> HomeCard {
        let mut card = HomeCard::about(self.tab, &self.tab.to_string(), theme.blue);
        "Continue".clone_into(&mut card.caption);
        if let Some(title) = &self.title {
            card.title.clone_from(title);
            card.detail = format!("Back to the {} screen.", self.tab);
        }
        if let Some(battle) = &shell.workbench
            && matches!(self.tab, Tab::Workshop | Tab::Odds)
        {
            card.detail = format!("{}: against {}.", self.tab, battle.program(Side::Red).name);
            card.squad = Some((Arc::clone(&battle.armies[Side::Blue].program), theme.blue));
        }
        if self.is_unsaved {
            card.detail += " Not saved yet.";
        }
        card
    }
}

fn small_button(ui: &mut Ui, icon: &str, title: &str) -> bool {
    let theme = theme::of(ui);
    ui.spacing_mut().button_padding = vec2(14.0, 9.0);
    let button = Button::new(format!("{icon}  {title}")).corner_radius(theme::PANEL_RADIUS).stroke((1.0, theme.line));
    let response = ui.add(button);
    describe(&response, title);
    response.clicked()
}

/// Opens a lone captain under the arena's rules, against the next opponent there.
fn start_a_program(shell: &mut Shell) {
    shell.career.enter(shell.career.frontier());
    shell.career.set_coached(false);
    let competition = shell.career.current();
    let league = &competition.league;
    let army = Army::new(Program::blank(league.rules()).bringing(&league.rulebook));
    let battle = competition.field.battle(&army, competition.first_unbeaten().unwrap_or(0), Side::Blue, league.seed);
    shell.request(Request::Watch(battle));
}

impl Screen for HomeScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let whole = ui.max_rect().expand(theme::GAP / 2.0);
        let room = Rect::from_center_size(whole.center(), vec2(whole.width().min(MOST_WIDTH), whole.height()));
        let room = room.shrink2(vec2(room.width() * 0.045, 0.0));
        let cards_top = room.bottom() - CARD_HEIGHT - 26.0;
        let stage = if self.is_first_start() { room } else { room.with_max_y(cards_top + 40.0) };

        let field_width = room.width() * 0.64;
        let field_size = vec2(field_width, field_width * 0.27);
        let field_corner = pos2(room.right() + 12.0, stage.bottom() - stage.height() * 0.12);
        let field = Rect::from_min_max(field_corner - field_size, field_corner);
        let painter = ui.painter_at(whole);
        Daylight::of(ui).paint(&painter, whole, pos2(field.center().x, field.top() - field.height() * 0.16));
        Tableau(field).paint(ui, &painter);

        let top = stage.top() + stage.height() * 0.1;
        let column = Rect::from_min_max(pos2(room.left(), top), pos2(room.left() + room.width() * 0.32, cards_top));
        let title = ui.scope_builder(UiBuilder::new().max_rect(column), |ui| self.title_and_buttons(ui, shell));
        let camp_top = field.top().max(title.response.rect.bottom() + 16.0);
        Daylight::of(ui).paint_camp(&painter, column.with_min_y(camp_top).with_max_y(field.bottom()));
        if !self.is_first_start() {
            self.cards(ui, Rect::from_x_y_ranges(room.x_range(), cards_top..=cards_top + CARD_HEIGHT), shell);
        }
    }

    fn can(&self, command: Command) -> bool {
        command == Command::New
    }

    fn run(&mut self, _command: Command, _ctx: &egui::Context, shell: &mut Shell) {
        start_a_program(shell);
    }
}
