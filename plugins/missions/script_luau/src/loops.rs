//! Luau walks a table in the order of its keys' hashes, and a table's hash is its address. Nothing
//! can hook a bare `for … in items do`, so each such loop is rewritten to ask the prelude for an order.

use crate::tokens::{nesting, symbol, tokenize};
use full_moon::tokenizer::Symbol;

/// The script with `in A do` as `in __in_order(A) do`. Each line stays on its line.
pub fn put_in_order(script: &str) -> String {
    let mut rewritten = String::with_capacity(script.len());
    let mut copied = 0;
    let mut depth = 0;
    // How deep in brackets each `in` is that still lacks its `do`.
    let mut open_loops = Vec::new();
    for token in tokenize(script) {
        depth += nesting(&token);
        let (offset, insertion) = match symbol(&token) {
            Some(Symbol::In) => {
                open_loops.push(depth);
                (token.end_position().bytes(), " __in_order(")
            }
            Some(Symbol::Do) if open_loops.last() == Some(&depth) => {
                open_loops.pop();
                (token.start_position().bytes(), ") ")
            }
            _ => continue,
        };
        rewritten += &script[copied..offset];
        rewritten += insertion;
        copied = offset;
    }
    rewritten + &script[copied..]
}

#[cfg(test)]
mod tests {
    use super::put_in_order;

    #[test]
    fn a_loop_over_a_table_asks_for_an_order() {
        assert_eq!(put_in_order("for k in t do end"), "for k in __in_order( t ) do end");
    }

    #[test]
    fn a_do_inside_the_loops_expression_does_not_close_it() {
        assert_eq!(
            put_in_order("for k in f(function() do end end) do end"),
            "for k in __in_order( f(function() do end end) ) do end"
        );
    }

    #[test]
    fn strings_comments_and_counting_loops_are_left_alone() {
        let script = "log('for k in t do') -- for k in t do\nfor n = 1, 3 do end";
        assert_eq!(put_in_order(script), script);
    }
}
