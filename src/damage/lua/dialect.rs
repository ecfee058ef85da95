//! VCMI's patches are written for LuaJIT or Lua 5.4. Two of their idioms are no Luau, and are rewritten. No line moves.

use std::ops::Range;

use super::tokens::{LuaToken, tokens};

/// Replaces a stretch of the source.
struct Rewrite {
    bytes: Range<usize>,
    text: &'static str,
}

/// A block whose `end` or `until` has not come yet.
#[derive(Default)]
struct OpenBlock {
    is_loop: bool,
    /// The indices of the `goto` tokens in it that are in no inner loop.
    jumps: Vec<usize>,
}

/// Drops each `<const>`, and turns a `goto` to a label at the end of its own loop into `continue`.
pub fn to_luau(source: &str) -> String {
    let tokens = tokens(source);
    let mut rewrites = jumps_to_loop_ends(&tokens);
    for [open, word, close, next] in tokens.array_windows() {
        let is_attribute = [open.text, word.text, close.text] == ["<", "const", ">"];
        if is_attribute && matches!(next.text, "=" | ",") && open.line == close.line {
            rewrites.push(Rewrite { bytes: open.offset..close.offset + 1, text: " " });
        }
    }
    rewrites.sort_by_key(|rewrite| rewrite.bytes.start);

    let mut rewritten = String::new();
    let mut copied = 0;
    for Rewrite { bytes, text } in rewrites {
        rewritten.push_str(&source[copied..bytes.start]);
        rewritten.push_str(text);
        copied = bytes.end;
    }
    rewritten + &source[copied..]
}

fn jumps_to_loop_ends(tokens: &[LuaToken]) -> Vec<Rewrite> {
    let replacing = |index: usize, text: &'static str| {
        let token = tokens[index];
        Rewrite { bytes: token.offset..token.offset + token.text.len(), text }
    };
    let mut rewrites: Vec<Rewrite> = Vec::new();
    let mut blocks: Vec<OpenBlock> = Vec::new();
    // How deep each `for` or `while` stands that has not met its `do`.
    let mut loop_heads: Vec<usize> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "for" | "while" => loop_heads.push(blocks.len()),
            "do" => {
                let is_loop = loop_heads.pop_if(|depth| *depth == blocks.len()).is_some();
                blocks.push(OpenBlock { is_loop, jumps: Vec::new() });
            }
            "repeat" => blocks.push(OpenBlock { is_loop: true, jumps: Vec::new() }),
            "if" | "function" => blocks.push(OpenBlock::default()),
            "goto" => {
                if let Some(innermost_loop) = blocks.iter_mut().rfind(|block| block.is_loop) {
                    innermost_loop.jumps.push(index);
                }
            }
            "end" | "until" => {
                let Some(block) = blocks.pop() else { continue };
                let [.., open, label, close] = tokens[..index] else { continue };
                if !block.is_loop || open.text != "::" || close.text != "::" {
                    continue;
                }
                rewrites.extend((index - 3..index).map(|own| replacing(own, "")));
                for jump in block.jumps.into_iter().filter(|&jump| tokens[jump + 1].text == label.text) {
                    // Luau allows nothing after a `continue` in its block.
                    rewrites.push(replacing(jump, "do continue"));
                    rewrites.push(replacing(jump + 1, "end"));
                }
            }
            _ => {}
        }
    }
    // Nonsense such as `::goto::` can name one token twice.
    rewrites.sort_by_key(|rewrite| rewrite.bytes.start);
    rewrites.dedup_by_key(|rewrite| rewrite.bytes.start);
    rewrites
}

#[cfg(test)]
mod tests {
    use super::to_luau;

    #[test]
    fn only_a_jump_to_the_end_of_its_own_loop_is_rewritten() {
        let same = |source| (source, source);
        for (source, rewritten) in [
            (
                "for i = 1, 3 do if i == 2 then goto next end f() ::next:: end",
                "for i = 1, 3 do if i == 2 then do continue end end f()  end",
            ),
            ("repeat goto\na ::a:: until x", "repeat do continue\nend  until x"),
            ("while x do while y do goto a end ::a:: end", "while x do while y do goto a end  end"),
            ("local a <const>, b <const> = 1, 2", "local a  , b   = 1, 2"),
            same("do goto a ::a:: end"),
            same("while x do goto a ::a:: f() end"),
            same("x = 'goto a <const> =' -- ::a:: end"),
            same("end until goto"),
        ] {
            assert_eq!(to_luau(source), rewritten);
        }
    }
}
