//! Lets a script keep a name of its own that a later release has given to a command.
//!
//! A script such as `shields = (shields or 0) + 1` counts on its global starting as nil. So a name that a script sets, and
//! that the first release did not have, is left out of that script's globals.

use crate::{
    lint::Outline,
    tokens::{symbol, tokenize},
};
use full_moon::tokenizer::{Symbol, TokenType};
use mlua::{Table, Value as Luau, chunk::Compiler};

/// The globals of release 0.1.0. A script may wrap one of these, and so needs it to be there.
const FIRST_GLOBALS: &str = include_str!("first_globals.txt");

/// Takes each newer name that a script sets out of the globals.
pub fn make_room(script: &str, globals: &Table) -> mlua::Result<()> {
    let is_newer = |name: &str| {
        globals.contains_key(name).unwrap_or(false) && !FIRST_GLOBALS.split_whitespace().any(|old| old == name)
    };
    if !may_set(script, is_newer) || Compiler::new().set_optimization_level(0).compile(script).is_err() {
        return Ok(());
    }
    for name in Outline::of(script).map(|outline| outline.assigned).unwrap_or_default() {
        if is_newer(&name) {
            globals.set(name, Luau::Nil)?;
        }
    }
    Ok(())
}

/// Whether a script does anything with such a name but call it. Most do not, and need not be parsed.
fn may_set(script: &str, is_newer: impl Fn(&str) -> bool) -> bool {
    let tokens = tokenize(script);
    tokens.iter().enumerate().any(|(index, token)| {
        let TokenType::Identifier { identifier } = token.token_type() else { return false };
        let is_declared = index > 0 && symbol(&tokens[index - 1]) == Some(Symbol::Function);
        let is_called = tokens.get(index + 1).and_then(symbol) == Some(Symbol::LeftParen);
        (is_declared || !is_called) && is_newer(identifier)
    })
}
