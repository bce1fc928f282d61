//! What `sortie check` can tell of a script without running it: globals that nothing sets, names that stand for
//! nothing, and arguments that are written out and wrong.

mod outline;

use crate::{arguments, sandbox::Sandbox};
use mlua::{Lua, Value as Luau};
use outline::{Argument, GlobalCall, Outline, Word};
use sortie_sdk::{
    abi::{data::Span, game::command::Signature, host::files::Source},
    check,
    command::{CommandRef, NumberRange, kind_named_by},
    prelude::*,
    words,
};

/// `sortie check` tells of no more than this many.
const MOST_PROBLEMS: usize = 200;

pub struct Linter<'a> {
    pub host: &'a Host,
    pub commands: &'a Lookup<CommandRef>,
    pub view: &'a View,
    pub source: &'a Source,
}

impl Linter<'_> {
    /// A script that does not compile has none, as that is told of apart.
    pub fn problems(&self) -> Vec<Error> {
        let commands = self.commands.names(self.view);
        let Ok(sandbox) = Sandbox::new(&commands, false, |_, _| Ok(())) else {
            return Vec::new();
        };
        let Some(outline) = sandbox.compile(&self.source.text).ok().and_then(|_| Outline::of(&self.source.text)) else {
            return Vec::new();
        };
        let mut problems = self.unknown_globals(&sandbox, &outline);
        for call in &outline.calls {
            if problems.len() < MOST_PROBLEMS
                && commands.contains(&call.name.text.as_str())
                && !outline.assigned.contains(&call.name.text)
            {
                problems.extend(self.problems_of_call(&sandbox.lua, call));
            }
        }
        problems
    }

    fn unknown_globals(&self, sandbox: &Sandbox, outline: &Outline) -> Vec<Error> {
        let mut known: Vec<String> = sandbox.library.pairs::<String, Luau>().flatten().map(|(name, _)| name).collect();
        known.extend(outline.assigned.iter().cloned());
        known.sort_unstable();
        let unknown = outline.globals.iter().filter(|global| known.binary_search(&global.text).is_err());
        unknown
            .take(MOST_PROBLEMS)
            .map(|global| unknown_global(global, &known, outline).at(self.span(global)))
            .collect()
    }

    fn problems_of_call(&self, lua: &Lua, call: &GlobalCall) -> Vec<Error> {
        let name = &call.name.text;
        let command = self.commands.get(self.view, Name::new(name));
        let Some(signature) = command.and_then(|command| command.signature().ok()) else {
            return Vec::new();
        };
        let values = match check_literals(lua, name, signature.clone(), &call.arguments) {
            Ok(values) => values,
            Err(problem) => return vec![problem.at(self.span(&call.name))],
        };
        let mut problems = Vec::new();
        for ((argument, value), parameter) in call.arguments.iter().zip(&values).zip(&signature.parameters) {
            if let Some(literal) = &argument.literal
                && let Err(refusal) = NumberRange::check(name, parameter, value)
            {
                problems.push(refusal.at(self.span(literal)));
            }
            let Some(kind) = kind_named_by(parameter) else { continue };
            for string in &argument.strings {
                if let Some(Luau::String(text)) = evaluate(lua, string)
                    && let Err(unknown) = check::name(self.host, self.view, kind, &text.to_string_lossy())
                {
                    problems.push(unknown.at(self.span(string)));
                }
            }
        }
        problems
    }

    fn span(&self, word: &Word) -> Span {
        Span { source: self.source.id, start: word.place.start as u32, end: word.place.end as u32 }
    }
}

fn unknown_global(global: &Word, known: &[String], outline: &Outline) -> Error {
    let name = &global.text;
    let is_called = outline.calls.iter().any(|call| call.name.place == global.place);
    let error = if is_called {
        Error::new(format_args!("there is no command or function {name}"))
    } else {
        Error::new(format_args!("nothing sets the variable {name}, so it is nil"))
    };
    if outline.locals.contains(name) {
        return error.help(format_args!("the local {name} cannot be seen from here. Declare it above, in this block."));
    }
    match words::nearest(name, outline.locals.iter().chain(known).map(String::as_str)) {
        Some(near) => error.help(format_args!("did you mean {near}?")),
        None if is_called => error.help("`sortie luau-types` lists the commands."),
        None => error.help("declare it with `local`, or put it in quotes if it is a name."),
    }
}

/// Checks the arguments that are written out, and gives their values. Any other may be anything, and the last may be
/// several things.
fn check_literals(lua: &Lua, command: &str, mut signature: Signature, given: &[Argument]) -> Result<Vec<Value>> {
    let literals: Vec<Option<Luau>> = given.iter().map(|argument| evaluate(lua, argument.literal.as_ref()?)).collect();
    let is_open_ended = literals.last().is_some_and(Option::is_none);
    for (index, parameter) in signature.parameters.iter_mut().enumerate() {
        let is_unknown = literals.get(index).map_or(is_open_ended, Option::is_none);
        parameter.optional |= is_unknown;
    }
    let values: Vec<Luau> = literals.into_iter().map(Option::unwrap_or_default).collect();
    arguments::check(command, &signature, &values)
}

fn evaluate(lua: &Lua, literal: &Word) -> Option<Luau> {
    lua.load(format!("return {}", literal.text)).eval().ok()
}
