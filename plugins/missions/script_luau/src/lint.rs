//! What `sortie check` can tell of a script without running it: calls of functions that do not exist, waits for
//! events that nobody declares, and arguments that are written out and wrong.

use crate::{
    arguments,
    definitions::EVENT_COMMANDS,
    sandbox::Sandbox,
    tokens::{split_arguments, symbol, tokenize},
};
use full_moon::tokenizer::{Symbol, Token, TokenType};
use mlua::{Lua, Value as Luau};
use sortie_sdk::{
    abi::{data::Span, game::command::Signature, host::files::Source},
    command::{CommandRef, Sort},
    events::{self, Scope},
    prelude::*,
    words,
};
use std::collections::BTreeSet;

/// Words that Luau's grammar puts before a bracket.
const GRAMMAR: [&str; 3] = ["typeof", "type", "continue"];

pub struct Linter<'a> {
    pub game: &'a Game,
    pub commands: &'a Lookup<CommandRef>,
    pub view: &'a View,
    pub source: &'a Source,
    /// Whether the script's mission is loaded, so that the names of its ships can be checked.
    pub knows_ships: bool,
}

/// The bare names in a script, which are those that follow no `.` or `:`.
#[derive(Default)]
struct Names {
    /// The index of the token of each name that is called.
    calls: Vec<usize>,
    /// A name that is ever anything but called may be one of the script's own.
    own: BTreeSet<String>,
}

impl Names {
    fn of(tokens: &[Token]) -> Self {
        let mut names = Self::default();
        for (index, token) in tokens.iter().enumerate() {
            let before = tokens[..index].last().and_then(symbol);
            let after = tokens.get(index + 1).and_then(symbol);
            let is_name = matches!(token.token_type(), TokenType::Identifier { .. });
            if !is_name || matches!(before, Some(Symbol::Dot | Symbol::Colon)) {
                continue;
            }
            if after == Some(Symbol::LeftParen) && before != Some(Symbol::Function) {
                names.calls.push(index);
            } else {
                names.own.insert(token.to_string());
            }
        }
        names
    }
}

impl Linter<'_> {
    pub fn problems(&self) -> Vec<Error> {
        let commands = self.commands.names(self.view);
        let Ok(sandbox) = Sandbox::new(&commands, |_, _| Ok(())) else {
            return Vec::new();
        };
        let lua = &sandbox.lua;
        let tokens = tokenize(&self.source.text);
        let names = Names::of(&tokens);

        let mut problems = Vec::new();
        for &index in &names.calls {
            let name = tokens[index].to_string();
            let span = self.span(&tokens[index]);
            if names.own.contains(&name) {
                continue;
            }
            if commands.contains(&name.as_str()) {
                let after_bracket = &tokens[index + 2..];
                for problem in self.problems_of_call(lua, &name, after_bracket) {
                    problems.push(problem.at(span));
                }
            } else if !is_part_of_luau(lua, &name) {
                problems.push(unknown_function(&name, &commands, &names.own).at(span));
            }
        }
        problems
    }

    fn problems_of_call(&self, lua: &Lua, name: &str, after_bracket: &[Token]) -> Vec<Error> {
        let command = self.commands.get(self.view, Name::new(name));
        let Some(signature) = command.and_then(|command| command.signature().ok()) else {
            return Vec::new();
        };
        let Some(given) = split_arguments(after_bracket) else {
            return Vec::new();
        };
        let mut problems = Vec::new();
        for (argument, parameter) in given.iter().zip(&signature.parameters) {
            if self.knows_ships
                && parameter.sort == Sort::SHIPS
                && let Err(unknown) = self.check_ship_name(lua, argument)
            {
                problems.push(unknown);
            }
        }
        if EVENT_COMMANDS.contains(&name)
            && let Some(argument) = given.first()
            && let Err(undeclared) = self.check_event_name(lua, argument)
        {
            problems.push(undeclared);
        }
        if let Err(problem) = check_literals(lua, name, signature, &given) {
            problems.push(problem);
        }
        problems
    }

    fn check_ship_name(&self, lua: &Lua, argument: &[Token]) -> Result {
        if let Some(Luau::String(name)) = literal(lua, argument)
            && let Ok(shipyard) = self.game.shipyard(self.view)
        {
            let name = name.to_string_lossy();
            shipyard.members(self.view, name.as_str().into()).map_err(|error| error.at(self.span(&argument[0])))?;
        }
        Ok(())
    }

    fn check_event_name(&self, lua: &Lua, argument: &[Token]) -> Result {
        let Some(Luau::String(name)) = literal(lua, argument) else {
            return Ok(());
        };
        let name = name.to_string_lossy();
        let declared = events::declared(&self.game.host);
        if declared.iter().any(|event| event.scope.is_traced() && *event.name == name) {
            return Ok(());
        }
        let audible = declared.iter().filter(|event| event.scope == Scope::Simulation);
        let known: Vec<&str> = audible.map(|event| &*event.name).collect();
        let error = words::unknown(format_args!("no plugin declares the event {name:?}"), &name, &known);
        Err(error.at(self.span(&argument[0])))
    }

    fn span(&self, token: &Token) -> Span {
        let start = token.start_position().bytes() as u32;
        let end = token.end_position().bytes() as u32;
        Span { source: self.source.id, start, end }
    }
}

fn is_part_of_luau(lua: &Lua, name: &str) -> bool {
    GRAMMAR.contains(&name) || lua.globals().contains_key(name).unwrap_or(true)
}

fn unknown_function(name: &str, commands: &[&str], own: &BTreeSet<String>) -> Error {
    let known = commands.iter().copied().chain(own.iter().map(String::as_str));
    let error = Error::new(format_args!("there is no command or function {name}"));
    match words::nearest(name, known) {
        Some(near) => error.help(format_args!("did you mean {near}?")),
        None => error.help("`sortie luau-types` lists the commands."),
    }
}

/// Checks the arguments that are written out. Any other may be anything, and the last may be several things.
fn check_literals(lua: &Lua, command: &str, mut signature: Signature, given: &[&[Token]]) -> Result {
    let literals: Vec<Option<Luau>> = given.iter().map(|argument| literal(lua, argument)).collect();
    let is_open_ended = literals.last().is_some_and(Option::is_none);
    for (index, parameter) in signature.parameters.iter_mut().enumerate() {
        let is_unknown = literals.get(index).map_or(is_open_ended, Option::is_none);
        parameter.optional |= is_unknown;
    }
    let values: Vec<Luau> = literals.into_iter().map(Option::unwrap_or_default).collect();
    arguments::check(command, &signature, &values)?;
    Ok(())
}

/// An argument's value, if it is written out.
fn literal(lua: &Lua, argument: &[Token]) -> Option<Luau> {
    let [token] = argument else {
        return None;
    };
    match token.token_type() {
        TokenType::StringLiteral { .. }
        | TokenType::Number { .. }
        | TokenType::Symbol { symbol: Symbol::True | Symbol::False } => lua.load(format!("return {token}")).eval().ok(),
        _ => None,
    }
}
