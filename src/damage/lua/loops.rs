//! `for key, value in table do` visits keys in an order that can depend on addresses, and Luau has no hook for it.
//! So each such loop is rewritten to ask the sandbox for its iterator. No line moves.

use super::tokens::tokens;

/// Turns every `in … do` into `in iterator(…) do`.
pub fn route_through(iterator: &str, source: &str) -> String {
    let mut routed = String::new();
    let mut copied = 0;
    // For each `in` that awaits its `do`, the number of brackets around it.
    let mut open_loops: Vec<usize> = Vec::new();
    for token in tokens(source) {
        let replacement = match token.text {
            "in" => {
                open_loops.push(token.depth);
                format!("in {iterator}(")
            }
            "do" if open_loops.last() == Some(&token.depth) => {
                open_loops.pop();
                ") do".to_owned()
            }
            _ => continue,
        };
        routed.push_str(&source[copied..token.offset]);
        routed.push_str(&replacement);
        copied = token.offset + token.text.len();
    }
    routed + &source[copied..]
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
