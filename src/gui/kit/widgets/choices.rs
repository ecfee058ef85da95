//! A list to choose from by mouse, or by typing a few letters and pressing Enter.

use egui::{Color32, Key, Modifiers, ScrollArea, Ui};

use super::buttons::ROW_HEIGHT;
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

/// The lower, the closer the match.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    words_passed_over: usize,
    words_cut_short: usize,
}

/// Each typed word must begin a word of the title, in order: "rob sh" finds "Robin: shoot".
fn distance(query: &[String], title: &str) -> Option<Distance> {
    let title = words(title);
    let mut rest = title.as_slice();
    let mut distance = Distance::default();
    for typed in query {
        let found = rest.iter().position(|word| word.starts_with(typed.as_str()))?;
        distance.words_passed_over += found;
        if rest[found] != *typed {
            distance.words_cut_short += 1;
        }
        rest = &rest[found + 1..];
    }
    Some(distance)
}

pub fn matches_query(query: &str, text: &str) -> bool {
    let text = text.to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// What has been typed over a list of choices, and where in the matches the keyboard is.
#[derive(Clone, Debug, Default)]
pub(super) struct Browsing {
    pub query: String,
    highlighted: usize,
    /// The query and the number of choices.
    ranked_for: Option<(String, usize)>,
    /// Indices of the choices that match, best first.
    ranked: Vec<usize>,
    scrolls_to_highlight: bool,
}

impl Browsing {
    pub fn starting_at(highlighted: usize, query: &str) -> Self {
        Self { highlighted, query: query.to_owned(), scrolls_to_highlight: true, ..Self::default() }
    }

    /// The first `pinned` choices stay at the top, whether they match or not.
    pub fn rank_after<T>(&mut self, pinned: usize, choices: &[Choice<T>]) {
        let key = Some((self.query.clone(), choices.len()));
        if self.ranked_for == key {
            return;
        }
        let query = words(&self.query);
        let mut matches = Vec::new();
        for (index, choice) in choices.iter().enumerate().skip(pinned) {
            if let Some(distance) = distance(&query, &choice.title) {
                matches.push((distance, index));
            }
        }
        matches.sort_unstable();
        self.ranked = (0..pinned).chain(matches.into_iter().map(|(_, index)| index)).collect();
        if self.ranked_for.is_some() {
            self.highlighted = 0;
            self.scrolls_to_highlight = true;
        }
        self.ranked_for = key;
    }

    pub fn highlighted_choice(&self) -> Option<usize> {
        self.ranked.get(self.highlighted).copied()
    }

    pub fn read_arrows(&mut self, ui: &Ui) {
        let steps = arrow_steps(ui);
        if steps != 0 {
            self.highlighted = self.highlighted.saturating_add_signed(steps).min(self.ranked.len().saturating_sub(1));
            self.scrolls_to_highlight = true;
        }
    }

    /// Gives the index of the choice that was clicked.
    pub fn list<T>(&mut self, ui: &mut Ui, choices: &[Choice<T>], height: f32) -> Option<usize> {
        if self.ranked.is_empty() {
            muted(ui, "Nothing matches.");
            return None;
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let full_height = self.ranked.len() as f32 * ROW_HEIGHT;
        let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(full_height));
        if std::mem::take(&mut self.scrolls_to_highlight) {
            let centred = self.highlighted as f32 * ROW_HEIGHT - height / 2.0;
            area = area.vertical_scroll_offset(centred.min(full_height - height).max(0.0));
        }
        let mut clicked = None;
        area.show_rows(ui, ROW_HEIGHT, self.ranked.len(), |ui, rows| {
            for row in rows {
                let choice = &choices[self.ranked[row]];
                let mut response = list_row(ui, choice.icon, &choice.title, &choice.remark, row == self.highlighted);
                if !choice.tip.is_empty() {
                    response = response.on_hover_text(&choice.tip);
                }
                if response.clicked() {
                    clicked = Some(self.ranked[row]);
                }
            }
        });
        clicked
    }
}

/// Takes this frame's Up and Down keys, and gives how many rows down they lead.
pub fn arrow_steps(ui: &Ui) -> isize {
    let presses = |key: Key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
    presses(Key::ArrowDown) - presses(Key::ArrowUp)
}
