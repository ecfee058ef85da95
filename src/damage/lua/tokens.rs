//! A patch's source as tokens, without its comments. Any text will do, whether Luau accepts it or not.

/// The longest first, so that the first match is the right one.
const LONG_SYMBOLS: [&str; 15] =
    ["...", "..=", "//=", "..", "==", "~=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "^=", "::"];
const ASSIGNMENTS: [&str; 9] = ["=", "+=", "-=", "*=", "/=", "//=", "%=", "^=", "..="];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
    /// Keywords too.
    Name,
    Number,
    /// With its quotes. A `string with {holes}` is one of these for each stretch between the holes.
    Text,
    Symbol,
}

#[derive(Clone, Copy, Debug)]
pub struct LuaToken<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub offset: usize,
    pub line: usize,
    /// How many brackets are open after it.
    pub depth: usize,
    /// Whether the innermost of them opens a table.
    pub is_in_table: bool,
}

impl LuaToken<'_> {
    pub fn assigns(&self) -> bool {
        ASSIGNMENTS.contains(&self.text)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    Table,
    /// In a `string with {holes}`.
    Hole,
    Other,
}

pub fn tokens(source: &str) -> Vec<LuaToken<'_>> {
    let mut found: Vec<LuaToken> = Vec::new();
    let mut brackets: Vec<Bracket> = Vec::new();
    let mut offset = 0;
    let mut line = 1;
    while offset < source.len() {
        let (kind, length) = first_token(&source[offset..], &mut brackets);
        let text = &source[offset..offset + length];
        if let Some(kind) = kind {
            let is_in_table = brackets.last() == Some(&Bracket::Table);
            found.push(LuaToken { kind, text, offset, line, depth: brackets.len(), is_in_table });
        }
        line += text.bytes().filter(|&byte| byte == b'\n').count();
        offset += length;
    }
    found
}

/// The kind and the length of what `text` begins with. A space or a comment has no kind.
fn first_token(text: &str, brackets: &mut Vec<Bracket>) -> (Option<TokenKind>, usize) {
    let bytes = text.as_bytes();
    let (kind, length) = match bytes[0] {
        space if space.is_ascii_whitespace() => return (None, 1),
        b'-' if let Some(comment) = bytes.strip_prefix(b"--") => {
            let rest_of_line = || length_while(comment, |byte| !b"\r\n".contains(&byte));
            return (None, 2 + long_brackets(comment).unwrap_or_else(rest_of_line));
        }
        b'[' if let Some(length) = long_brackets(bytes) => (TokenKind::Text, length),
        quote @ (b'"' | b'\'') => (TokenKind::Text, quoted_until(bytes, &[quote])),
        b'`' => (TokenKind::Text, stretch_between_holes(bytes, brackets)),
        opening @ (b'(' | b'[' | b'{') => {
            brackets.push(if opening == b'{' { Bracket::Table } else { Bracket::Other });
            (TokenKind::Symbol, 1)
        }
        b')' | b']' | b'}' => match brackets.pop() {
            Some(Bracket::Hole) => (TokenKind::Text, stretch_between_holes(bytes, brackets)),
            _ => (TokenKind::Symbol, 1),
        },
        b'0'..=b'9' => (TokenKind::Number, length_while(bytes, |byte| is_letter(byte) || byte == b'.')),
        letter if is_letter(letter) => (TokenKind::Name, length_while(bytes, is_letter)),
        _ => match LONG_SYMBOLS.iter().find(|symbol| text.starts_with(**symbol)) {
            Some(symbol) => (TokenKind::Symbol, symbol.len()),
            None => (TokenKind::Symbol, text.ceil_char_boundary(1)),
        },
    };
    (Some(kind), length)
}

fn stretch_between_holes(bytes: &[u8], brackets: &mut Vec<Bracket>) -> usize {
    let length = quoted_until(bytes, b"`{");
    if bytes[length - 1] == b'{' {
        brackets.push(Bracket::Hole);
    }
    length
}

/// The operators, calls, look-ups and assignments in a source: about the most steps that it can take without
/// calling, returning or looping. The fields of a table are left out, since the cap on memory holds those.
pub fn count_operations(tokens: &[LuaToken]) -> usize {
    let is_operation = |token: &&LuaToken| match token.text {
        ")" | "]" | "{" | "}" | "," | ";" => false,
        "=" => !token.is_in_table,
        "and" | "or" | "if" | "elseif" => true,
        _ => token.kind == TokenKind::Symbol,
    };
    tokens.iter().filter(is_operation).count()
}

/// Whether the name that `tokens` begins with is given a value. In `a.x, a.y = 1, 2` the sign is some way off.
pub fn is_assigned(tokens: &[LuaToken]) -> bool {
    let [name, next, ..] = tokens else { return false };
    let is_further_target = |token: &LuaToken| {
        token.line == name.line && (token.kind == TokenKind::Name || matches!(token.text, "," | "."))
    };
    let after_targets = tokens[1..].iter().take(16).find(|token| !is_further_target(token));
    (next.assigns() || next.text == ",") && after_targets.is_some_and(LuaToken::assigns)
}

/// Whether there is a statement such as `info.luckyStrike = true`.
pub fn writes_to_info(tokens: &[LuaToken]) -> bool {
    (0..tokens.len()).any(|index| match &tokens[index..] {
        [info, dot, ..] if [info.text, dot.text] == ["info", "."] => is_assigned(&tokens[index + 2..]),
        [info, open, _, close, next, ..] => [info.text, open.text, close.text] == ["info", "[", "]"] && next.assigns(),
        _ => false,
    })
}

fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn length_while(bytes: &[u8], holds: impl Fn(u8) -> bool) -> usize {
    bytes.iter().take_while(|&&byte| holds(byte)).count()
}

/// The length of the `[==[ … ]==]` that `bytes` begins with, if it does.
fn long_brackets(bytes: &[u8]) -> Option<usize> {
    let level = length_while(bytes.strip_prefix(b"[")?, |byte| byte == b'=');
    let inside = bytes[1 + level..].strip_prefix(b"[")?;
    let close = [b"]", &bytes[1..=level], b"]"].concat();
    let end = inside.windows(close.len()).position(|window| window == close);
    Some(end.map_or(bytes.len(), |end| end + 2 * close.len()))
}

/// The length of the string that the first byte opens, with the one of `ends` that closes it.
fn quoted_until(bytes: &[u8], ends: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = bytes.get(at) {
        if ends.contains(byte) {
            return at + 1;
        }
        at += match byte {
            b'\\' if bytes[at..].starts_with(b"\\u{") => 3,
            b'\\' => 2,
            _ => 1,
        };
    }
    bytes.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_know_their_lines_and_skip_comments() {
        let found: Vec<(&str, usize)> = tokens("a ..= 1.5 --[[ b\n]] 'é\\'' -- c\n`x{d}y` é")
            .iter()
            .map(|token| (token.text, token.line))
            .collect();
        assert_eq!(
            found,
            [("a", 1), ("..=", 1), ("1.5", 1), ("'é\\''", 2), ("`x{", 3), ("d", 3), ("}y`", 3), ("é", 3)]
        );
    }

    #[test]
    fn data_and_comments_are_no_operations() {
        assert_eq!(count_operations(&tokens("local t = {a = 1.5, b = 'x + y'} -- 1 + 2")), 1);
        assert_eq!(count_operations(&tokens("x += f(t.a) * 2")), 4);
    }
}
