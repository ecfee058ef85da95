//! The rules as articles, with the numbers of one rulebook and an example to play for each.
//!
//! `assets/handbook.md` is the one source of the window's handbook and of `docs/rules.md`.

mod example;
mod facts;
#[cfg(test)]
mod manual;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod topic;

pub use example::{Example, PlayedExample};
pub use text::{Span, SpanStyle, spans};
pub use topic::{title_of_topic, topic_of_kind, topic_of_tile, topics_at};

use crate::rulebook::Rulebook;

#[derive(Clone, Debug)]
pub struct Article {
    /// What links name it by, such as `drift` or `action/rush`.
    pub topic: String,
    pub chapter: &'static str,
    pub title: String,
    pub blocks: Vec<Block>,
    pub example: Option<Example>,
    /// For the article on one kind, that kind's index in the rulebook.
    pub kind: Option<usize>,
}

/// Text in a block is marked up as [`spans`] reads it, except where a rulebook supplies it.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(String),
    List {
        is_numbered: bool,
        items: Vec<String>,
    },
    /// Plain text. The first row holds the headings.
    Table(Vec<Vec<String>>),
    /// Plain sentences that hold under this rulebook only.
    InForce(Vec<String>),
}

/// Every article in reading order, and then one for each of the rulebook's kinds.
pub fn articles(rulebook: &Rulebook) -> Vec<Article> {
    let mut articles: Vec<Article> = source::entries().iter().map(|entry| facts::article(entry, rulebook)).collect();
    articles.extend(rulebook.kinds.iter().enumerate().map(|(index, kind)| facts::kind_article(index, kind)));
    articles
}

/// The indices of the articles that have every word of `query`. Those with the words in their titles come first,
/// and then those that use them most.
pub fn search(articles: &[Article], query: &str) -> Vec<usize> {
    let query = query.to_lowercase();
    let words: Vec<&str> = query.split_whitespace().collect();
    let mut ranked: Vec<(usize, Relevance)> = Vec::new();
    for (index, article) in articles.iter().enumerate() {
        ranked.extend(article.relevance(&words).map(|relevance| (index, relevance)));
    }
    ranked.sort_by_key(|&(_, relevance)| std::cmp::Reverse(relevance));
    ranked.into_iter().map(|(index, _)| index).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Relevance {
    is_the_title: bool,
    words_in_title: usize,
    uses: usize,
}

impl Article {
    fn relevance(&self, words: &[&str]) -> Option<Relevance> {
        let title = self.title.to_lowercase();
        let text = format!("{title} {}", self.plain_text().to_lowercase());
        if !words.iter().all(|word| text.contains(word)) {
            return None;
        }
        Some(Relevance {
            is_the_title: title == words.join(" "),
            words_in_title: words.iter().filter(|word| title.contains(**word)).count(),
            uses: words.iter().map(|word| text.matches(word).count()).sum(),
        })
    }

    fn plain_text(&self) -> String {
        let unmarked = |text: &String| spans(text).iter().map(|span| span.text).collect::<String>();
        let mut parts: Vec<String> = Vec::new();
        for block in &self.blocks {
            match block {
                Block::Paragraph(text) => parts.push(unmarked(text)),
                Block::List { items, .. } => parts.extend(items.iter().map(unmarked)),
                Block::Table(rows) => parts.extend(rows.iter().map(|row| row.join(" "))),
                Block::InForce(sentences) => parts.push(sentences.join(" ")),
            }
        }
        parts.join(" ")
    }
}
