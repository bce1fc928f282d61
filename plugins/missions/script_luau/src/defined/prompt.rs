//! Runs the lines that are typed at the prompt of `--dev`. They arrive as an action's text, so recordings hold them.

use crate::{
    explain::{as_luau_error, plain_cause},
    lint::Outline,
    loops::put_in_order,
    sandbox::PRELUDE_CHUNK,
    script::{Access, Script},
    scripts::Scripts,
    values,
};
use mlua::{Function, Value as Luau, Variadic};
use sortie_sdk::{
    abi::{host::files::Source, root::Action},
    events::{PromptAnswer, Typed},
    prelude::*,
    words::{english, nearest},
};
use std::{cell::RefCell, rc::Rc};

const ACTION: &str = "luau_prompt";
/// How many letters of an answer are shown.
const LONGEST_ANSWER: usize = 1000;

pub fn action() -> Action {
    // It has no keys, and nothing opens its layer.
    Action { layer: 3, ..sortie_sdk::export::action(ACTION, "Luau prompt: typing", &[]) }
}

/// The state that lines run in, which keeps their globals.
#[derive(Clone)]
struct Session {
    script: Rc<Script>,
    run_line: Function,
}

/// What lines have come to since the last tick's end.
type Answers = Rc<RefCell<Vec<PromptAnswer>>>;

struct Prompt {
    scripts: Rc<Scripts>,
    /// There is none before the first line.
    session: RefCell<Option<Session>>,
    answers: Answers,
}

pub fn provide(host: &Host, scripts: &Rc<Scripts>) -> Result {
    let prompt = Rc::new(Prompt { scripts: scripts.clone(), session: RefCell::default(), answers: Answers::default() });
    host.provide(ACTION, ListenerRef::of(prompt.clone()))?;
    host.provide(ACTION, SystemRef::of(prompt))
}

impl Prompt {
    /// A session that has gone over its budget gives way to a fresh one.
    fn session(&self, view: &View) -> Result<Session> {
        if let Some(session) = self.session.borrow().as_ref().filter(|session| !session.script.is_stopped()) {
            return Ok(session.clone());
        }
        let script = self.scripts.empty(view)?;
        // Messages about the budget need a file to point at.
        script.load(crate::modules::File { path: "prompt".into(), source: Source::default() })?;
        let runner = script.sandbox.lua.load(include_str!("prompt.luau")).set_name(format!("={PRELUDE_CHUNK}"));
        let session = Session { run_line: runner.call(()).map_err(Error::new)?, script };
        self.scripts.add(session.script.clone());
        self.session.replace(Some(session.clone()));
        Ok(session)
    }

    fn run_line(&self, world: &mut World, seat: usize, line: &str) -> Result {
        let Session { script, run_line } = self.session(world)?;
        if let Some(mistake) = unknown_function(&script, line) {
            return Err(mistake);
        }
        let answers = self.answers.clone();
        let answer = move |_: &mlua::Lua, (has_run, results): (bool, Variadic<Luau>)| {
            answers.borrow_mut().push(answer_of(seat, has_run, &results));
            Ok(())
        };
        let start = || {
            // An expression gives its value, and anything else is a statement.
            let as_expression = format!("return {line}");
            let text = if script.sandbox.compile(&as_expression).is_ok() { &as_expression } else { line };
            script.sandbox.compile(text)?;
            let body = script.sandbox.compile(&put_in_order(text))?;
            script.start(&run_line, (body, script.sandbox.lua.create_function(answer)?));
            mlua::Result::Ok(())
        };
        script.enter(Access::Change(world), start).unwrap_or(Ok(())).map_err(|error| script.explain(&error, None))
    }

    fn announce_answers(&self, view: &View) {
        for answer in self.answers.take() {
            view.announce(answer);
        }
    }
}

/// The error for the first function that a line calls and that does not exist. Luau itself would not say which it was.
fn unknown_function(script: &Script, line: &str) -> Option<Error> {
    // The parser of outlines is only safe on what Luau's own has passed.
    let text = [format!("return {line}"), line.into()].into_iter().find(|text| script.sandbox.compile(text).is_ok())?;
    let outline = Outline::of(&text)?;
    let globals = script.sandbox.lua.globals();
    let is_unknown =
        |name: &&String| !outline.assigned.contains(*name) && matches!(globals.get(name.as_str()), Ok(Luau::Nil));
    let name = outline.calls.iter().map(|call| &call.name.text).find(is_unknown)?;
    let mut known: Vec<String> =
        script.sandbox.library.pairs::<String, Luau>().flatten().map(|(name, _)| name).collect();
    known.sort();
    let error = Error::new(format_args!("there is no command or function {name}"));
    Some(match nearest(name, known.iter().map(String::as_str)) {
        Some(near) => error.help(format_args!("did you mean {near}?")),
        None => error.help("`sortie luau-types` lists the commands."),
    })
}

fn answer_of(seat: usize, has_run: bool, results: &[Luau]) -> PromptAnswer {
    let text = match results {
        [Luau::String(error)] if !has_run => plain_cause(&error.to_string_lossy()),
        [] => "done".into(),
        _ => results.iter().map(describe).collect::<Vec<_>>().join(", "),
    };
    PromptAnswer {
        text: text.chars().take(LONGEST_ANSWER).collect::<String>().into(),
        failed: !has_run,
        seat: Some(seat),
    }
}

fn describe(result: &Luau) -> String {
    match (values::from_luau(result), values::as_number(result)) {
        (Ok(value), _) => as_written(&value),
        (Err(_), Some(not_finite)) => not_finite.to_string(),
        (Err(_), None) => format!("a {}", result.type_name()),
    }
}

/// A value as Luau would have it written.
fn as_written(value: &Value) -> String {
    let braced =
        |items: Vec<String>| if items.is_empty() { "{}".into() } else { format!("{{ {} }}", items.join(", ")) };
    match value {
        Value::Bool(truth) => truth.to_string(),
        Value::Text(text) => format!("{:?}", english(text)),
        Value::Vector(vector) => {
            let vector = vector.na();
            format!("vec({}, {}, {})", vector.x, vector.y, vector.z)
        }
        Value::List(items) => braced(items.iter().map(as_written).collect()),
        Value::Table(fields) => {
            braced(fields.0.iter().map(|field| format!("{} = {}", field.key, as_written(&field.value))).collect())
        }
        other => other.number().map_or("nil".into(), |number| number.to_string()),
    }
}

impl Listener for Prompt {
    fn hear(&self, world: &mut World, events: RSlice<'_, Event>) -> Result {
        for typed in Typed::all(&events).filter(|typed| &*typed.action == ACTION) {
            for line in typed.text.lines().filter(|line| !line.trim().is_empty()) {
                if let Err(error) = self.run_line(world, typed.seat, line) {
                    let answer = PromptAnswer {
                        text: plain_cause(&as_luau_error(&error)).into(),
                        failed: true,
                        seat: Some(typed.seat),
                    };
                    self.answers.borrow_mut().push(answer);
                }
                self.announce_answers(world);
            }
        }
        Ok(())
    }
}

/// A line that has waited is answered on the tick that it ends on.
impl System for Prompt {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        self.announce_answers(world);
        Ok(())
    }
}
