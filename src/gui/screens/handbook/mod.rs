//! The rules, in front of whichever screen is shown: the contents at the left, an article, and its example.

mod article;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use egui::{Align, Context, Layout, Rect, ScrollArea, Ui, UiBuilder, vec2};

use crate::formats::builtin;
use crate::gui::kit::command::Command;
use crate::gui::kit::widgets::{self, heading, list_row, muted};
use crate::gui::kit::{handbook_link, icons, theme};
use crate::gui::shell::{Request, Shell};
use crate::handbook::{Article, articles, search};
use crate::program::TileSort;
use crate::rulebook::Rulebook;
use crate::words::{Keyword, clipped, printable};
use stage::ExampleStage;

const LARGEST: egui::Vec2 = vec2(1240.0, 720.0);
const CONTENTS_WIDTH: f32 = 214.0;
const GUTTER: f32 = 18.0;

#[derive(Default)]
pub struct Handbook {
    is_open: bool,
    topic: String,
    /// The topics that links were followed from.
    trail: Vec<String>,
    query: String,
    /// A built-in rulebook that the player has picked in place of the one in force.
    picked: Option<Arc<Rulebook>>,
    edition: Option<HandbookEdition>,
    stage: ExampleStage,
    /// Until it has been drawn once.
    is_opening: bool,
    should_reveal_row: bool,
}

/// The articles under one rulebook.
struct HandbookEdition {
    rulebook: Arc<Rulebook>,
    articles: Vec<Article>,
    query: String,
    /// The indices of the articles that the contents list for that query.
    listed: Vec<usize>,
}

impl HandbookEdition {
    fn new(rulebook: Arc<Rulebook>) -> Self {
        let articles = articles(&rulebook);
        Self { rulebook, listed: (0..articles.len()).collect(), articles, query: String::new() }
    }

    /// Gives whether the query is new.
    fn list(&mut self, query: &str) -> bool {
        if self.query == query {
            return false;
        }
        query.clone_into(&mut self.query);
        self.listed = if query.is_empty() { (0..self.articles.len()).collect() } else { search(&self.articles, query) };
        true
    }

    /// The first article, for a topic that it lacks.
    fn index_of(&self, topic: &str) -> usize {
        self.articles.iter().position(|article| article.topic == topic).unwrap_or(0)
    }
}

impl Handbook {
    /// With no `topic` it opens where it was left.
    pub fn open(&mut self, topic: Option<&str>) {
        self.is_open = true;
        self.is_opening = true;
        self.query.clear();
        self.trail.clear();
        self.picked = None;
        self.stage = ExampleStage::default();
        self.turn_to(topic.unwrap_or(&self.topic).to_owned());
    }

    fn turn_to(&mut self, topic: String) {
        self.topic = topic;
        self.should_reveal_row = true;
    }

    /// Called in every frame, after the screen.
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) {
        let on_screen = handbook_link::take_in_force(ctx);
        if let Some(topic) = handbook_link::take_clicked(ctx) {
            self.open(Some(&topic));
        } else if self.is_opening
            && let Some(topic) = handbook_link::hinted(ctx)
        {
            self.turn_to(topic);
        }
        if !self.is_open {
            return;
        }
        if self.is_opening {
            // A tooltip would stay in front of the dialog for as long as the pointer rests on its control.
            ctx.input_mut(|input| input.pointer = egui::PointerState::default());
        }
        let in_workshop = shell.workbench.as_ref().map_or(builtin::rulebook_for_new_work(), |battle| battle.rules());
        let in_force = &on_screen.unwrap_or_else(|| Arc::clone(in_workshop));
        let rulebook = self.picked.as_ref().unwrap_or(in_force);
        let mut edition = match self.edition.take() {
            Some(edition) if Arc::ptr_eq(&edition.rulebook, rulebook) => edition,
            _ => HandbookEdition::new(Arc::clone(rulebook)),
        };
        let is_key_pressed = ctx.input_mut(|input| input.consume_shortcut(&Command::Handbook.shortcuts()[0]));
        let should_close = is_key_pressed && !self.is_opening;
        let height = (ctx.content_rect().height() - 110.0).min(LARGEST.y);
        let shown = widgets::dialog(ctx, "Handbook", LARGEST.x, |ui| {
            let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
            let (contents, page) = room.split_left_right_at_x(room.left() + CONTENTS_WIDTH);
            self.contents(&mut column(ui, "contents", contents), &mut edition, in_force);
            self.page(ui, page.with_min_x(page.left() + GUTTER), &edition, shell);
        });
        self.edition = Some(edition);
        if shown.is_none() || should_close {
            self.is_open = false;
        }
    }

    fn contents(&mut self, ui: &mut Ui, edition: &mut HandbookEdition, in_force: &Arc<Rulebook>) {
        let steps = widgets::arrow_steps(ui);
        let field = widgets::text_field(ui, "Search the handbook", &mut self.query);
        if std::mem::take(&mut self.is_opening) {
            field.request_focus();
        }
        let is_search = !self.query.trim().is_empty();
        if edition.list(self.query.trim())
            && is_search
            && let Some(&best) = edition.listed.first()
        {
            self.turn_to(edition.articles[best].topic.clone());
        }
        let open = edition.index_of(&self.topic);
        if steps != 0 {
            let position = edition.listed.iter().position(|&index| index == open).unwrap_or(0);
            if let Some(&next) = edition.listed.get(position.saturating_add_signed(steps)) {
                self.turn_to(edition.articles[next].topic.clone());
            }
        }
        if edition.listed.is_empty() {
            muted(ui, "No page has all those words.");
        }
        let list = ScrollArea::vertical().max_height(ui.available_height() - 64.0).auto_shrink(false);
        list.show(ui, |ui| self.rows(ui, edition, is_search));
        self.rulebook_picker(ui, &edition.rulebook, in_force);
    }

    fn rows(&mut self, ui: &mut Ui, edition: &HandbookEdition, is_search: bool) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let open = edition.index_of(&self.topic);
        let mut chapter = "";
        for &index in &edition.listed {
            let article = &edition.articles[index];
            if !is_search && article.chapter != chapter {
                chapter = article.chapter;
                heading(ui, chapter);
            }
            let row =
                list_row(ui, icon_of(article, &edition.rulebook, theme::of(ui)), &article.title, "", index == open);
            widgets::describe(&row, &format!("Page: {}", article.title));
            if index == open && std::mem::take(&mut self.should_reveal_row) {
                row.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
            }
            if row.clicked() {
                self.topic.clone_from(&article.topic);
            }
        }
    }

    fn rulebook_picker(&mut self, ui: &mut Ui, shown: &Arc<Rulebook>, in_force: &Arc<Rulebook>) {
        heading(ui, "Numbers from");
        let choices = || {
            let mut choices = vec![widgets::Choice::new(None, title_of(in_force)).remark("in force")];
            for built_in in [builtin::classic(), builtin::arena()].into_iter().filter(|own| *own != in_force) {
                choices.push(widgets::Choice::new(Some(Arc::clone(built_in)), title_of(built_in)));
            }
            choices
        };
        if let Some(picked) = widgets::Picker::new("Numbers from", title_of(shown)).show(ui, choices) {
            self.picked = picked;
        }
    }

    fn page(&mut self, ui: &mut Ui, room: Rect, edition: &HandbookEdition, shell: &mut Shell) {
        let article = &edition.articles[edition.index_of(&self.topic)];
        let mut text_room = room;
        if let Some(example) = &article.example {
            let (text, stage) = room.split_left_right_at_fraction(0.41);
            text_room = text;
            let mut ui = column(ui, "example", stage.with_min_x(stage.left() + GUTTER));
            self.stage.follow(ui.ctx(), &article.topic, example, &edition.rulebook);
            if let Some(battle) = self.stage.show(&mut ui, &edition.rulebook, shell.settings.less_motion) {
                shell.request(Request::Watch(battle));
                self.is_open = false;
            }
        }
        let ui = &mut column(ui, "text", text_room);
        let mut goes_back = false;
        ui.horizontal(|ui| {
            goes_back = !self.trail.is_empty() && widgets::icon_button(ui, icons::ARROW_LEFT, "Back").clicked();
            widgets::strong(ui, &article.title, theme::HUGE, theme::of(ui).text);
        });
        let text = ScrollArea::vertical().id_salt(&article.topic).auto_shrink(false);
        if let Some(linked) = text.show(ui, |ui| article::show(ui, article, &edition.rulebook)).inner {
            self.trail.push(article.topic.clone());
            self.query.clear();
            self.turn_to(linked);
        } else if goes_back && let Some(earlier) = self.trail.pop() {
            self.turn_to(earlier);
        }
    }
}

fn column(ui: &mut Ui, name: &str, room: Rect) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(name).max_rect(room).layout(Layout::top_down(Align::Min)))
}

/// A built-in rulebook's own name, which one that was changed must not go by.
fn title_of(rulebook: &Rulebook) -> String {
    match builtin::name_of(rulebook) {
        Some(name) => name.to_owned(),
        None if rulebook.name.is_empty() || builtin::rulebook(&rulebook.name).is_some() => "this rulebook".to_owned(),
        None => printable(&clipped(&rulebook.name, 24)),
    }
}

fn icon_of(article: &Article, rulebook: &Rulebook, theme: &theme::Theme) -> (&'static str, egui::Color32) {
    if let Some(kind) = article.kind {
        return (icons::kind(rulebook.kinds.get(kind)), theme.blue);
    }
    match article.topic.split_once('/') {
        Some(("tile", word)) => (TileSort::from_word(word).map_or(icons::SQUARE, icons::of_sort), theme.purple),
        Some(("action", _)) => (icons::SWORD, theme.orange),
        Some(("sensor", _)) => (icons::EYE, theme.gold),
        Some(("number", _)) => (icons::HASH, theme.teal),
        _ => (icons::BOOK_OPEN, theme.muted),
    }
}
