//! Turns Luau's errors into messages that point at a line of the script.
//!
//! An error that passes through a script is one string, which the script may catch and raise again. So its
//! place and its help can only be read back out of that string, and this is the one file that does so.

use crate::{
    budget::{STEPS_A_TICK, WORK_A_TICK},
    modules::File,
    sandbox::{MOST_MEMORY, PRELUDE_CHUNK, Sandbox, file_index},
};
use mlua::Thread;
use sortie_sdk::{abi::data::Span, prelude::*, words};

/// Joins a command's error to its help.
const HELP_MARK: &str = "\nhelp: ";
/// How many letters of a script's own error are shown.
const LONGEST_CAUSE: usize = 500;
/// How many calls are searched for one that the script made.
const DEEPEST_SEARCH: usize = 100;

/// How many of the names that a line calls are compared with the commands.
const MOST_NAMES_COMPARED: usize = 10;
/// The work of telling of a problem, and of each byte of the script that is searched for its line.
const WORK_A_PROBLEM: u64 = 50_000;
const WORK_A_BYTE: u64 = 3;

/// A command's error as the string that the script meets.
pub fn as_luau_error(error: &Error) -> String {
    format!("{error}{HELP_MARK}{}", error.help)
}

/// An error for one of Rust's functions to raise in the script.
pub fn raise(error: &Error) -> mlua::Error {
    mlua::Error::runtime(as_luau_error(error))
}

/// The cause and the help in an error that a script has caught, without its place.
pub fn plain_cause(caught: &str) -> String {
    let Message { cause, help, .. } = Message::parse(caught);
    if help.is_empty() { cause.into() } else { format!("{cause}{HELP_MARK}{help}") }
}

pub fn is_out_of_memory(error: &mlua::Error) -> bool {
    matches!(error, mlua::Error::MemoryError(_)) || root_message(error).contains("not enough memory")
}

fn is_syntax_error(error: &mlua::Error) -> bool {
    match error {
        mlua::Error::CallbackError { cause, .. } => is_syntax_error(cause),
        other => matches!(other, mlua::Error::SyntaxError { .. }),
    }
}

fn root_message(error: &mlua::Error) -> String {
    match error {
        mlua::Error::CallbackError { cause, .. } => root_message(cause),
        mlua::Error::RuntimeError(message) => match message.split_once(": 0x") {
            Some((kind @ ("table" | "function" | "thread"), _)) => format!("it threw a {kind}"),
            _ => message.clone(),
        },
        mlua::Error::SyntaxError { message, .. } => message.clone(),
        other => other.to_string(),
    }
}

/// A line of one of a script's files.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Spot {
    /// The file's index.
    file: usize,
    /// Counted from 1.
    line: usize,
}

impl Spot {
    /// None in the game's own code.
    fn of(chunk: &str, line: usize) -> Option<Self> {
        Some(Self { file: file_index(chunk)?, line })
    }
}

/// The pieces of one of Luau's error strings: `script:3: cause\nhelp: help`.
#[derive(Debug, PartialEq)]
struct Message<'a> {
    /// The line of the script that it names.
    line: Option<Spot>,
    cause: &'a str,
    help: &'a str,
}

impl<'a> Message<'a> {
    fn parse(text: &'a str) -> Self {
        let mut text = text.split("\nstack traceback").next().unwrap_or_default();
        let mut line = None;
        if let Some((place, rest)) = text.split_once(": ")
            && let Some((chunk, number)) = place.split_once(':')
            && (chunk == PRELUDE_CHUNK || file_index(chunk).is_some())
        {
            text = rest;
            line = number.parse().ok().and_then(|number| Spot::of(chunk, number));
        }
        let (cause, help) = text.split_once(HELP_MARK).unwrap_or((text, ""));
        Self { line, cause, help }
    }
}

/// One line of the script, without the space round it.
struct Line<'a> {
    text: &'a str,
    span: Span,
}

pub struct Explainer<'a> {
    pub sandbox: &'a Sandbox,
    /// Each file that the script has compiled. There is at least one.
    pub files: &'a [File],
    pub commands: &'a [&'static str],
}

impl Explainer<'_> {
    /// `thread` is the one that stopped, or none if the script did not get as far as running.
    pub fn explain(&self, error: &mlua::Error, thread: Option<&Thread>) -> Error {
        let text = root_message(error);
        let message = Message::parse(&text);
        let spot = message.line.or_else(|| self.line_reached_by(thread?));
        let line = self.line(spot.unwrap_or_default());
        let cause: String = message.cause.chars().take(LONGEST_CAUSE).collect();

        let budget = &self.sandbox.budget;
        budget.charge(WORK_A_BYTE * text.len() as u64);
        let calls_nil = cause.contains("call a nil");
        if calls_nil {
            budget.charge(WORK_A_PROBLEM * MOST_NAMES_COMPARED as u64);
        }
        let problem = if budget.is_out_of_steps() {
            over_budget(&format!("{STEPS_A_TICK} steps in one tick"))
                .help("put a wait in each loop that goes on, and keep less in memory.")
        } else if budget.is_spent() {
            over_budget(&format!("{WORK_A_TICK} units of work in one tick"))
                .help("put a wait in each loop that goes through long lists, long texts or many ships.")
        } else if is_out_of_memory(error) {
            over_budget(&format!("{} MB of memory", MOST_MEMORY >> 20)).help("keep less.")
        } else if is_syntax_error(error) {
            Error::new(format_args!("this is not valid Luau: {cause}"))
                .help("mend the script, and run the mission again.")
        } else {
            let error = Error::new(format_args!("the script stops here: {cause}"));
            if calls_nil && let Some(near) = self.misspelt_command(line.text) {
                error.help(format_args!("did you mean {near}?"))
            } else {
                error.help(message.help)
            }
        };
        problem.at(line.span)
    }

    /// Says where a problem is that the running thread goes on from.
    pub fn locate(&self, problem: Error) -> Error {
        problem.at(self.line(self.running_line()).span)
    }

    /// The file whose code is running.
    pub fn running_file(&self) -> &File {
        self.file(self.running_line())
    }

    fn running_line(&self) -> Spot {
        let script_line = |level: usize| {
            self.sandbox.lua.inspect_stack(level, |frame| Spot::of(&frame.source().short_src?, frame.current_line()?))
        };
        (0..DEEPEST_SEARCH).map_while(script_line).flatten().next().unwrap_or_default()
    }

    /// A script's own error may name a file that does not exist.
    fn file(&self, spot: Spot) -> &File {
        self.files.get(spot.file).unwrap_or(&self.files[0])
    }

    /// The line of the script that a stopped thread had reached.
    fn line_reached_by(&self, thread: &Thread) -> Option<Spot> {
        // Finding the line takes a little memory, which may be just what ran out.
        self.sandbox.without_memory_limit(|| {
            for level in 0..DEEPEST_SEARCH {
                let (chunk, line): (String, i64) = self.sandbox.frame_info.call((thread, level, "sl")).ok()?;
                if let Some(spot) = Spot::of(&chunk, line as usize) {
                    return Some(spot);
                }
            }
            None
        })
    }

    fn line(&self, spot: Spot) -> Line<'_> {
        let source = &self.file(spot).source;
        let whole = source.text.as_str();
        self.sandbox.budget.charge(WORK_A_PROBLEM + WORK_A_BYTE * whole.len() as u64);
        let text = whole.lines().take(spot.line.max(1)).last().unwrap_or(whole).trim();
        let start = (text.as_ptr().addr() - whole.as_ptr().addr()) as u32;
        Line { text, span: Span { source: source.id, start, end: start + text.len() as u32 } }
    }

    /// The command that some name which the line calls is most like.
    fn misspelt_command(&self, line: &str) -> Option<&'static str> {
        let is_outside_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let called = line.split('(').filter_map(|before| before.rsplit(is_outside_name).next());
        let unknown = called.filter(|name| name.len() > 2 && !self.commands.contains(name));
        unknown.take(MOST_NAMES_COMPARED).find_map(|name| words::nearest(name, self.commands.iter().copied()))
    }
}

fn over_budget(budget: &str) -> Error {
    Error::new(format_args!("the script is stopped, as it went over its budget of {budget}"))
}

#[cfg(test)]
mod tests {
    use super::{Message, Spot};

    #[test]
    fn a_message_has_its_line_its_cause_and_its_help() {
        let message = Message::parse("script:12: no ship: x\nhelp: name one.\nstack traceback:\n[C]");
        assert_eq!(message, Message { line: Some(Spot { file: 0, line: 12 }), cause: "no ship: x", help: "name one." });
    }

    #[test]
    fn a_line_of_the_prelude_is_no_line_of_the_script() {
        assert_eq!(Message::parse("prelude:40: bad key"), Message { line: None, cause: "bad key", help: "" });
    }

    #[test]
    fn a_scripts_own_colons_are_left_in_its_message() {
        assert_eq!(Message::parse("at 10:30: late").cause, "at 10:30: late");
    }
}
