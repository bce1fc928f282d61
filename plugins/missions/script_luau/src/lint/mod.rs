//! What `sortie check` can tell of a script and its modules without running them: globals that nothing sets, names that
//! stand for nothing, and arguments that are written out and wrong.

mod outline;
mod program;

use crate::{arguments, library, modules::File, sandbox::Sandbox};
use mlua::{Lua, Value as Luau};
use outline::GlobalCall;
pub use outline::{Argument, Outline, Word};
pub use program::{Program, Unit};
use sortie_sdk::{
    abi::game::command::Signature,
    check,
    command::{CommandRef, NumberRange, kind_named_by, scope_of},
    prelude::*,
    words,
};

/// `sortie check` tells of no more than this many.
const MOST_PROBLEMS: usize = 200;
/// The scope of a ship's keys, its key that names its type, and the kind of name that that is.
const SHIP_SCOPE: &str = "mission.ship";
const TYPE_KEY: &str = "type";
const SHIP_TYPES: &str = "ships";

pub struct Linter<'a> {
    pub host: &'a Host,
    pub view: &'a View,
    /// The name of each command that the script can call.
    pub commands: &'a [&'static str],
    /// The globals that it has beyond those and the usual ones.
    pub extra_globals: &'a [&'a str],
}

impl Linter<'_> {
    /// A script that does not compile has none, as that is told of apart.
    pub fn problems(&self, file: &File) -> Vec<Error> {
        let Ok(sandbox) = Sandbox::new(self.commands, false, |_, _| Ok(())) else {
            return Vec::new();
        };
        let mut problems = Vec::new();
        let program = Program::read(&self.host.files, &sandbox, file, &mut problems);
        let mut known: Vec<String> = sandbox.library.pairs::<String, Luau>().flatten().map(|(name, _)| name).collect();
        known.extend(self.extra_globals.iter().map(ToString::to_string));
        known.extend(program.assigned.iter().cloned());
        known.sort_unstable();

        for unit in &program.units {
            let unknown = unit.outline.globals.iter().filter(|global| known.binary_search(&global.text).is_err());
            for global in unknown.take(MOST_PROBLEMS.saturating_sub(problems.len())) {
                problems.push(unknown_global(global, &known, &unit.outline).at(unit.span(global)));
            }
            for call in &unit.outline.calls {
                if problems.len() < MOST_PROBLEMS && !program.assigned.contains(&call.name.text) {
                    problems.extend(self.problems_of_call(&sandbox.lua, &program, unit, call));
                }
            }
        }
        problems
    }

    fn signature(&self, name: &str) -> Option<Signature> {
        if !self.commands.contains(&name) {
            return library::signature(name);
        }
        self.host.find::<CommandRef>(name).ok()??.signature().ok()
    }

    fn problems_of_call(&self, lua: &Lua, program: &Program, unit: &Unit, call: &GlobalCall) -> Vec<Error> {
        let name = &call.name.text;
        let Some(signature) = self.signature(name) else {
            return Vec::new();
        };
        let values = match check_literals(lua, name, signature.clone(), &call.arguments) {
            Ok(values) => values,
            Err(problem) => return vec![problem.at(unit.span(&call.name))],
        };
        let mut problems = Vec::new();
        for ((argument, value), parameter) in call.arguments.iter().zip(&values).zip(&signature.parameters) {
            if let Some(literal) = &argument.literal
                && let Err(refusal) = NumberRange::check(name, parameter, value)
            {
                problems.push(refusal.at(unit.span(literal)));
            }
            if let Some(kind) = kind_named_by(parameter) {
                problems.extend(self.unknown_names(lua, program, unit, kind, &argument.strings));
            }
            if let Some(scope) = scope_of(parameter) {
                problems.extend(self.unknown_keys(unit, scope, argument));
                for entry in argument.entries.iter().filter(|entry| scope == SHIP_SCOPE && entry.key.text == TYPE_KEY) {
                    problems.extend(self.unknown_names(lua, program, unit, SHIP_TYPES, &entry.strings));
                }
            }
        }
        problems
    }

    fn unknown_names(&self, lua: &Lua, program: &Program, unit: &Unit, kind: &str, strings: &[Word]) -> Vec<Error> {
        let mut problems = Vec::new();
        for string in strings {
            if let Some(name) = text_of(lua, string)
                && let Err(unknown) = check::name(self.host, self.view, kind, &name)
                && !program.may_make(kind, &name)
            {
                problems.push(unknown.at(unit.span(string)));
            }
        }
        problems
    }

    fn unknown_keys(&self, unit: &Unit, scope: &str, argument: &Argument) -> RVec<Error> {
        let keys = argument.entries.iter().map(|entry| {
            let span = unit.span(&entry.key);
            Node { key: entry.key.text.as_str().into(), key_span: span, span, ..Node::default() }
        });
        let table = Node { children: keys.collect(), ..Node::from_value("", &Fields::default().into()) };
        self.host.files.unknown_keys(&table, scope.into()).unwrap_or_default()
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

pub fn text_of(lua: &Lua, string: &Word) -> Option<String> {
    Some(evaluate(lua, string)?.as_string()?.to_string_lossy())
}
