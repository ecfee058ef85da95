//! The marks within a paragraph: `**term**`, `*stress*`, `` `code` `` and `[link](topic)`.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span<'a> {
    pub text: &'a str,
    pub style: SpanStyle<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SpanStyle<'a> {
    Plain,
    /// A word where it is defined.
    Term,
    Stressed,
    Code,
    /// With its topic.
    Link(&'a str),
}

/// A mark that is never closed counts as text.
pub fn spans(mut text: &str) -> Vec<Span<'_>> {
    let mut spans: Vec<Span> = Vec::new();
    while let Some(start) = text.find(['*', '`', '['])
        && let Some((marked, rest)) = marked_span(&text[start..])
    {
        if start > 0 {
            spans.push(Span { text: &text[..start], style: SpanStyle::Plain });
        }
        spans.push(marked);
        text = rest;
    }
    if !text.is_empty() {
        spans.push(Span { text, style: SpanStyle::Plain });
    }
    spans
}

/// The span that `text` starts with, and what follows it.
fn marked_span(text: &str) -> Option<(Span<'_>, &str)> {
    for (mark, style) in [("**", SpanStyle::Term), ("*", SpanStyle::Stressed), ("`", SpanStyle::Code)] {
        if let Some(opened) = text.strip_prefix(mark) {
            let (text, rest) = opened.split_once(mark)?;
            return Some((Span { text, style }, rest));
        }
    }
    let (text, rest) = text.strip_prefix('[')?.split_once("](")?;
    let (topic, rest) = rest.split_once(')')?;
    Some((Span { text, style: SpanStyle::Link(topic) }, rest))
}
