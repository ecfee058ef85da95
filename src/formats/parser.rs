//! The one parser: JSON, with comments and trailing commas, into a [`Node`].
//!
//! It takes its tokens from `jsonc_parser`. That crate's own tree took several times the time and the memory.

use std::borrow::Cow;
use std::collections::HashSet;

use jsonc_parser::errors::{ParseError, ParseErrorKind};
use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::BACKSLASH_HINT;
use super::tree::{Node, NodeValue};
use crate::problem::{Error, ProblemKind, ProblemPlace, Result};
use crate::program::MAX_STORED_DEPTH;
use crate::words::{printable, quoted};

/// Of lists and objects. The deepest Ifs with the deepest conditions in them stay well within it.
const MAX_NESTING: usize = 512;
/// Up to this many keys, comparing each with each is quicker than hashing.
const FEW_KEYS: usize = 16;

struct Parser<'t> {
    text: &'t str,
    scanner: Scanner<'t>,
    /// The offsets of the line ends that lie ahead, the nearest last.
    line_ends: Vec<usize>,
    line: u32,
    /// The members of every list and object that is still open.
    members: Vec<Node<'t>>,
}

pub fn parse(text: &str) -> Result<Node<'_>> {
    let options = ScannerOptions { allow_non_finite_numbers: false, ..ScannerOptions::default() };
    let line_ends = text.rmatch_indices('\n').map(|(offset, _)| offset).collect();
    let mut parser = Parser { text, scanner: Scanner::new(text, &options), line_ends, line: 1, members: Vec::new() };
    let first = parser.next_token()?.ok_or_else(|| Error::of(ProblemKind::Malformed, "it is empty"))?;
    let root = parser.value(first, Cow::Borrowed(""), 0)?;
    match parser.next_token()? {
        None => Ok(root),
        Some(_) => Err(parser.unexpected("the end of the text, as the document is complete")),
    }
}

impl<'t> Parser<'t> {
    #[inline(always)]
    fn next_token(&mut self) -> Result<Option<Token<'t>>> {
        loop {
            match self.scanner.scan() {
                Ok(Some(Token::CommentLine(_) | Token::CommentBlock(_))) => {}
                Ok(token) => return Ok(token),
                Err(fault) => return Err(self.bad_token(&fault)),
            }
        }
    }

    /// For inside a list or an object that was opened on `line`.
    #[inline(always)]
    fn token_within(&mut self, line: u32) -> Result<Token<'t>> {
        self.next_token()?.ok_or_else(|| {
            let cause = format!("the text ends, and the bracket on line {line} is never closed");
            self.invalid(self.text.trim_end().len(), &cause)
        })
    }

    /// Of the token that was read last.
    fn current_line(&mut self) -> u32 {
        let start = self.scanner.token_start();
        while self.line_ends.pop_if(|&mut end| end < start).is_some() {
            self.line += 1;
        }
        self.line
    }

    fn value(&mut self, token: Token<'t>, key: Cow<'t, str>, depth: usize) -> Result<Node<'t>> {
        let line = self.current_line();
        let has_escapes = matches!(token, Token::String(Cow::Owned(_)));
        let lost_a_backslash = has_escapes && has_single_backslash(self.token_text());
        let value = match token {
            Token::Null => NodeValue::Null,
            Token::Boolean(value) => NodeValue::Bool(value),
            Token::Number(digits) => NodeValue::Number(digits.into()),
            Token::String(text) => NodeValue::Text(text),
            Token::OpenBracket | Token::OpenBrace if depth == MAX_NESTING => {
                let cause = format!("it nests more than {MAX_STORED_DEPTH} deep");
                return Err(Error::of(ProblemKind::OverLimit, cause).at(self.place_of(self.scanner.token_start())));
            }
            Token::OpenBracket => NodeValue::List(self.members_until(']', line, depth)?),
            Token::OpenBrace => {
                let entries = self.members_until('}', line, depth)?;
                refuse_repeats(&entries)?;
                NodeValue::Object(entries)
            }
            _ => return Err(self.unexpected("a value")),
        };
        let node = Node { line, key, value, lost_a_backslash };
        node.refuse_long_name(&node.key)?;
        Ok(node)
    }

    /// A missing comma often hides a worse slip, so it is reported.
    fn members_until(&mut self, bracket: char, line: u32, depth: usize) -> Result<Box<[Node<'t>]>> {
        let closes = |token: &Token| matches!((token, bracket), (Token::CloseBracket, ']') | (Token::CloseBrace, '}'));
        let first = self.members.len();
        loop {
            let token = self.token_within(line)?;
            if closes(&token) {
                break;
            }
            let member = match bracket {
                '}' => self.entry(token, line, depth)?,
                _ => self.value(token, Cow::Borrowed(""), depth + 1)?,
            };
            self.members.push(member);
            let member_end = self.scanner.token_end();
            match self.token_within(line)? {
                Token::Comma => {}
                token if closes(&token) => break,
                Token::CloseBrace | Token::CloseBracket => {
                    return Err(self.unexpected(&format!("{bracket}, for the bracket on line {line}")));
                }
                _ => return Err(self.invalid(member_end, &format!("expected a comma or {bracket}"))),
            }
        }
        Ok(self.members.split_off(first).into_boxed_slice())
    }

    fn entry(&mut self, key: Token<'t>, line: u32, depth: usize) -> Result<Node<'t>> {
        let key = match key {
            Token::String(key) => key,
            Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null => self.token_text().into(),
            _ => return Err(self.unexpected("a key")),
        };
        if !matches!(self.token_within(line)?, Token::Colon) {
            return Err(self.unexpected("a colon"));
        }
        let token = self.token_within(line)?;
        self.value(token, key, depth + 1)
    }

    fn token_text(&self) -> &'t str {
        &self.text[self.scanner.token_start()..self.scanner.token_end()]
    }

    fn unexpected(&self, wanted: &str) -> Error {
        self.invalid(self.scanner.token_start(), &format!("expected {wanted}, not {}", quoted(self.token_text())))
    }

    #[cold]
    fn bad_token(&self, fault: &ParseError) -> Error {
        let start = fault.range().start;
        let rest_of_line = self.text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let is_bad_escape = matches!(fault.kind(), ParseErrorKind::String(_)) && rest_of_line.contains('\\');
        let hint = if is_bad_escape { BACKSLASH_HINT } else { "" };
        self.invalid(start, &format!("{}{hint}", printable(&fault.kind().to_string().to_lowercase())))
    }

    #[cold]
    fn invalid(&self, offset: usize, cause: &str) -> Error {
        let is_curly = self.text.get(offset..).is_some_and(|rest| rest.starts_with(['“', '”', '„']));
        let hint = if is_curly { "; use straight quotes (\")" } else { "" };
        Error::of(ProblemKind::Malformed, format!("this is not valid JSON: {cause}{hint}")).at(self.place_of(offset))
    }

    fn place_of(&self, offset: usize) -> ProblemPlace {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let on_its_line = before.rsplit('\n').next().unwrap_or_default();
        ProblemPlace::Line { line: before.matches('\n').count() + 1, column: Some(on_its_line.chars().count() + 1) }
    }
}

/// Apart from those that a JSON writer puts into a path.
fn has_single_backslash(literal: &str) -> bool {
    let mut escapes = literal.split(r"\\").flat_map(|part| part.split('\\').skip(1));
    escapes.any(|escape| !escape.starts_with(['/', '"', 'u']))
}

fn refuse_repeats(entries: &[Node]) -> Result<()> {
    let repeat = if entries.len() <= FEW_KEYS {
        (1..entries.len()).find(|&index| entries[..index].iter().any(|earlier| earlier.key == entries[index].key))
    } else {
        let mut seen = HashSet::new();
        entries.iter().position(|entry| !seen.insert(&entry.key))
    };
    match repeat {
        Some(index) => Err(entries[index].repeated()),
        None => Ok(()),
    }
}
