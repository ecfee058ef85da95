//! `for key, value in table do` visits keys in an order that can depend on addresses, and Luau has no hook for it.
//! So each such loop is rewritten to ask the sandbox for its iterator. No line moves.

/// Turns every `in … do` into `in iterator(…) do`.
pub fn route_through(iterator: &str, source: &str) -> String {
    let bytes = source.as_bytes();
    let (mut routed, mut copied, mut at) = (String::new(), 0, 0);
    // For each open bracket, whether it is a hole in a `string with {holes}`.
    let mut brackets: Vec<bool> = Vec::new();
    // For each `in` that awaits its `do`, the number of brackets around it.
    let mut loops: Vec<usize> = Vec::new();
    while let Some(&byte) = bytes.get(at) {
        let rest = &bytes[at..];
        at += match byte {
            b'-' if rest.starts_with(b"--") => {
                2 + long_brackets(&rest[2..])
                    .unwrap_or_else(|| length_while(&rest[2..], |byte| !b"\r\n".contains(&byte)))
            }
            b'[' if let Some(length) = long_brackets(rest) => length,
            b'"' | b'\'' => quoted_until(rest, &[byte]),
            b'(' | b'[' | b'{' => {
                brackets.push(false);
                1
            }
            b')' | b']' | b'}' if brackets.pop() != Some(true) => 1,
            b'`' | b'}' => {
                let length = quoted_until(rest, b"`{");
                if rest[length - 1] == b'{' {
                    brackets.push(true);
                }
                length
            }
            _ if is_letter(byte) => {
                let length = length_while(rest, is_letter);
                let replacement = match &rest[..length] {
                    b"in" => {
                        loops.push(brackets.len());
                        Some(format!("in {iterator}("))
                    }
                    b"do" => loops.pop_if(|depth| *depth == brackets.len()).map(|_| ") do".to_owned()),
                    _ => None,
                };
                if let Some(replacement) = replacement {
                    routed.extend([&source[copied..at], &replacement]);
                    copied = at + length;
                }
                length
            }
            _ => 1,
        };
    }
    routed + &source[copied..]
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
    use super::route_through;

    #[test]
    fn every_generic_loop_is_routed_and_nothing_else() {
        let same = |source| (source, source);
        for (source, routed) in [
            ("for k in t do end", "for k in each( t ) do end"),
            ("for k in{1}do while x do end end", "for k in each({1}) do while x do end end"),
            ("for k in f(function() do end end) do end", "for k in each( f(function() do end end) ) do end"),
            (
                "for a in f(function() for b in u do end end) do end",
                "for a in each( f(function() for b in each( u ) do end end) ) do end",
            ),
            ("for k in t -- do\ndo end", "for k in each( t -- do\n) do end"),
            (
                "x = `in {(function() for k in t do end end)()} do`",
                "x = `in {(function() for k in each( t ) do end end)()} do`",
            ),
            ("x = `\\u{41}` for k in t[1] do end", "x = `\\u{41}` for k in each( t[1] ) do end"),
            same("for i = 1, 3 do inside = 'in \\' do' .. \"é in\" end"),
            same("--[=[ in ]] do ]=] x = [[ in ]] -- in"),
            same("x = 'never closed in \\"),
        ] {
            assert_eq!(route_through("each", source), routed);
        }
    }
}
