//! The functions that scripts have beside the commands and Luau's own: threads, handlers, modules and phrases.

use crate::{explain::raise, modules, sandbox::PRELUDE_CHUNK, script::Script, values};
use mlua::{Function, IntoLua, Lua, Table, Value as Luau};
use sortie_sdk::{
    abi::game::command::{Parameter, Signature},
    check,
    command::{OBJECTS, Sort},
    prelude::*,
    words,
};
use std::fmt::Display;

/// The kind of name that an event has.
const EVENTS: &str = "events";

/// Adds a global, unless a plugin has a command of that name.
pub fn add(globals: &Table, name: &str, value: impl IntoLua) -> mlua::Result<()> {
    if !globals.contains_key(name)? {
        globals.set(name, value)?;
    }
    Ok(())
}

/// Adds the functions. `kept` is the table of what the state hash covers for the game.
pub fn install(lua: &Lua, globals: &Table, kept: &Table) -> mlua::Result<()> {
    let spawn = |lua: &Lua, body: Function| Script::of(lua)?.spawn(body, ());
    globals.set("spawn", lua.create_function(spawn)?)?;
    add(globals, "on", lua.create_function(|lua, (event, handler)| listen(lua, None, event, handler))?)?;
    add(globals, "on_ship", lua.create_function(|lua, (who, event, handler)| listen(lua, Some(who), event, handler))?)?;
    add(globals, "tr", lua.create_function(phrase)?)?;
    add(globals, "tr_plural", lua.create_function(plural)?)?;

    let modules = lua.create_table()?;
    kept.set("modules", &modules)?;
    let waiting = lua.load(include_str!("library.luau")).set_name(format!("={PRELUDE_CHUNK}"));
    let functions: Table =
        waiting.call((globals, lua.create_function(modules::find)?, lua.create_function(modules::load)?, modules))?;
    for name in ["require", "wait_until"] {
        add(globals, name, functions.get::<Luau>(name)?)?;
    }
    Ok(())
}

/// How `sortie check` is to read a call of one of these functions.
pub fn signature(function: &str) -> Option<Signature> {
    let naming = |name: &'static str, kind: &'static str| {
        let extras = Fields::default().with(check::NAMES, kind);
        Parameter { name: name.into(), sort: Sort::TEXT, extras, ..Parameter::default() }
    };
    let handler = Parameter { name: "handler".into(), sort: Sort::ANY, ..Parameter::default() };
    let parameters = match function {
        "on" => vec![naming("event", EVENTS), handler],
        "on_ship" => vec![naming("who", OBJECTS), naming("event", EVENTS), handler],
        _ => return None,
    };
    Some(Signature { parameters: parameters.into(), ..Signature::default() })
}

/// Adds a handler, and gives the function that takes it off again.
fn listen(lua: &Lua, who: Option<Luau>, event: Luau, handler: Luau) -> mlua::Result<Function> {
    let misuse = || {
        let error = Error::new("a handler needs the name of an event, and a function");
        raise(&error.help("call on(event, handler), or on_ship(who, event, handler) with one name as who."))
    };
    let (Some(event), Luau::Function(handler)) = (values::as_text(&event), handler) else {
        return Err(misuse());
    };
    let who = match who {
        Some(who) => Some(values::as_text(&who).ok_or_else(misuse)?),
        None => None,
    };
    let id = Script::of(lua)?.add_handler(&event, who, handler)?;
    lua.create_function(move |lua, ()| Script::of(lua)?.remove_handler(id))
}

fn phrase(lua: &Lua, (pattern, fields): (String, Option<Table>)) -> mlua::Result<String> {
    with_fields(lua, fields, |fields| words::phrase(&pattern, fields))
}

fn plural(lua: &Lua, (one, other, fields): (String, String, Table)) -> mlua::Result<String> {
    if !matches!(fields.raw_get("count")?, Luau::Integer(_) | Luau::Number(_)) {
        return Err(raise(&Error::new("tr_plural needs a number as its count").help("give it { count = 3 }.")));
    }
    with_fields(lua, Some(fields), |fields| words::plural(&one, &other, fields))
}

/// Makes a phrase from a table's fields, in the order of their names.
fn with_fields(
    lua: &Lua,
    fields: Option<Table>,
    make: impl FnOnce(&[(&str, &dyn Display)]) -> String,
) -> mlua::Result<String> {
    let misuse = || raise(&Error::new("each field of a phrase needs a name, and must be text or a number"));
    let table = match fields {
        Some(table) => values::table_from_luau(&table).map_err(|error| raise(&error))?,
        None => Fields::default(),
    };
    let mut texts = Vec::new();
    for field in &table.0 {
        let text = match field.value.text() {
            Some(text) => text.to_owned(),
            None => field.value.number().ok_or_else(misuse)?.to_string(),
        };
        texts.push((&*field.key, text));
    }
    let shown: Vec<(&str, &dyn Display)> = texts.iter().map(|(name, text)| (*name, text as &dyn Display)).collect();
    let phrase = make(&shown);
    Script::of(lua)?.sandbox.budget.charge(values::work_of_text(phrase.len()) + values::work_of(&table.into()));
    Ok(phrase)
}
