//! A list to choose from by mouse, or by typing a few letters and pressing Enter.

use egui::{Color32, Key, Modifiers, ScrollArea, Ui};

use super::{list_row, muted};

#[derive(Clone, Debug)]
pub struct Choice<T> {
    pub value: T,
    pub title: String,
    pub icon: (&'static str, Color32),
    /// Shown quietly at the right.
    pub remark: String,
    pub tip: String,
}

impl<T> Choice<T> {
    pub fn new(value: T, title: impl Into<String>) -> Self {
        Self { value, title: title.into(), icon: ("", Color32::TRANSPARENT), remark: String::new(), tip: String::new() }
    }

    pub fn icon(self, icon: &'static str, colour: Color32) -> Self {
        Self { icon: (icon, colour), ..self }
    }

    pub fn remark(self, remark: impl Into<String>) -> Self {
        Self { remark: remark.into(), ..self }
    }

    pub fn tip(self, tip: impl Into<String>) -> Self {
        Self { tip: tip.into(), ..self }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Choice<U> {
        Choice { value: convert(self.value), title: self.title, icon: self.icon, remark: self.remark, tip: self.tip }
    }
}

fn words(text: &str) -> Vec<String> {
    let plain = text.to_lowercase().replace('≤', "<=").replace('≥', ">=").replace('≠', "!=");
    plain
        .split(|c: char| c.is_whitespace() || ":,()…\"".contains(c))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Each typed word must begin a word of the title, in order: "rob sh" finds "Robin: shoot".
/// A lower rank is a closer match.
fn rank(query: &[String], title: &str) -> Option<(usize, usize)> {
    let title = words(title);
    let (mut next, mut passed_over, mut cut_short) = (0, 0, 0);
    for typed in query {
        let skipped = title[next..].iter().position(|word| word.starts_with(typed.as_str()))?;
        (next, passed_over) = (next + skipped + 1, passed_over + skipped);
        cut_short += usize::from(title[next - 1] != *typed);
    }
    Some((passed_over, cut_short))
}

pub fn matches_query(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Browsing {
    pub query: String,
    pub highlighted: usize,
    ranked_for: Option<(String, usize)>,
    /// Indices of the choices that match, best first.
    ranked: Vec<usize>,
}

impl Browsing {
    pub fn starting_at(highlighted: usize, query: &str) -> Self {
        Self { highlighted, query: query.to_owned(), ..Self::default() }
    }

    pub fn rank<T>(&mut self, choices: &[Choice<T>]) {
        let key = Some((self.query.clone(), choices.len()));
        if self.ranked_for != key {
            let query = words(&self.query);
            let mut ranked: Vec<_> = choices
                .iter()
                .enumerate()
                .filter_map(|(index, choice)| Some((rank(&query, &choice.title)?, index)))
                .collect();
            ranked.sort_unstable();
            if self.ranked_for.is_some() {
                self.highlighted = 0;
            }
            (self.ranked, self.ranked_for) = (ranked.into_iter().map(|(_, index)| index).collect(), key);
        }
    }

    pub fn highlighted_choice(&self) -> Option<usize> {
        self.ranked.get(self.highlighted).copied()
    }

    /// Gives the index of the choice that was clicked.
    pub fn list<T>(&mut self, ui: &mut Ui, choices: &[Choice<T>], height: f32) -> Option<usize> {
        let pressed = |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up) = (pressed(Key::ArrowDown), pressed(Key::ArrowUp));
        self.highlighted = (self.highlighted + down).saturating_sub(up).min(self.ranked.len().saturating_sub(1));
        if self.ranked.is_empty() {
            muted(ui, "Nothing matches.");
            return None;
        }
        const ROW: f32 = 28.0;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area =
            ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(self.ranked.len() as f32 * ROW));
        if down + up > 0 || ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_)))) {
            area = area.vertical_scroll_offset((self.highlighted as f32 * ROW - height / 2.0).max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, ROW, self.ranked.len(), |ui, rows| {
            for row in rows {
                let choice = &choices[self.ranked[row]];
                let mut response = list_row(ui, choice.icon, &choice.title, &choice.remark, row == self.highlighted);
                if !choice.tip.is_empty() {
                    response = response.on_hover_text(&choice.tip);
                }
                clicked = clicked.or(response.clicked().then_some(self.ranked[row]));
            }
        });
        clicked
    }
}
