//! Writes Luau type definitions from the declarations of whichever commands and events are installed.

use sortie_sdk::{
    abi::{
        game::command::{Parameter, Signature},
        host::tools::Subcommand,
    },
    command::{CommandRef, NumberRange, Sort, luau_type_in},
    events::{self, Declaration, FieldDeclaration, FieldType, Scope},
    prelude::*,
};

pub const SUBCOMMAND: &str = "luau-types";

/// The command that gives the fields of events.
const NEXT_EVENTS: &str = "next_events";
/// The commands whose first argument is the name of an event.
const EVENT_COMMANDS: [&str; 2] = ["wait_for_event", NEXT_EVENTS];

const HEAD: &str = "-- Sortie's events and script commands, as `sortie luau-types` prints them.\n";

/// The type of vectors, and the functions of `library.rs`.
const VECTORS: &str = include_str!("definitions/vectors.txt");
const LIBRARY: &str = include_str!("definitions/library.txt");
/// The types of what the files in `orders/`, `munition_actions/`, `hud/` and `pages/` return.
const DEFINED: &str = include_str!("definitions/defined.txt");

pub struct Definitions {
    pub host: Host,
}

impl Subcommand for Definitions {
    fn run(&self, words: RSlice<'_, RString>) -> Result<RString> {
        if !words.is_empty() {
            let error = Error::new(format_args!("{SUBCOMMAND} takes no arguments"));
            return Err(error.help("send its output to a file with >."));
        }
        let mut events = events::declared(&self.host);
        events.retain(|event| event.scope == Scope::Simulation);
        events.sort_by_key(|event| event.name.to_string());
        events.dedup_by_key(|event| type_name(&event.name));
        let mut commands = self.host.find_all::<CommandRef>()?;
        commands.sort_by_key(|command| command.link().text());

        let mut text = String::from(HEAD);
        text += VECTORS;
        text += &event_names(&events);
        for event in &events {
            text += &event_type(event);
        }
        text += &event_types_by_name(&events);
        text += LIBRARY;
        text += DEFINED;
        for command in commands {
            text += &command_declaration(command.link().text(), &command.signature()?);
        }
        Ok(text.into())
    }
}

fn comment(help: &str) -> String {
    format!("-- {}", help.replace('\n', "\n-- "))
}

fn event_names(events: &[Declaration]) -> String {
    let names: Vec<String> = events.iter().map(|event| format!("{:?}", event.name)).collect();
    format!("\n-- The events that a script can wait for.\nexport type EventName =\n\t{}\n", names.join("\n\t| "))
}

/// The type of an event's fields: `seat_lost` has `SeatLostEvent`.
fn type_name(event: &str) -> String {
    let mut name = String::new();
    for word in event.split(|letter: char| !letter.is_ascii_alphanumeric()) {
        let (first, rest) = word.split_at(word.len().min(1));
        name += &first.to_ascii_uppercase();
        name += rest;
    }
    if name.starts_with(|letter: char| letter.is_ascii_digit()) {
        name.insert(0, '_');
    }
    name + "Event"
}

fn event_type(event: &Declaration) -> String {
    let mut text = format!("\n{}\nexport type {} = {{\n", comment(&event.help), type_name(&event.name));
    for field in &event.fields {
        text += &format!("\t{}: {}, -- {}\n", field.name, field_type(field), field.help.replace('\n', " "));
    }
    text + "}\n"
}

fn event_types_by_name(events: &[Declaration]) -> String {
    let mut text = String::from("\n-- The type of each event, by its name.\nexport type Events = {\n");
    for event in events {
        text += &format!("\t[{:?}]: {},\n", event.name, type_name(&event.name));
    }
    text + "}\n"
}

fn field_type(field: &FieldDeclaration) -> String {
    let kind = match field.kind {
        FieldType::Bool => "boolean",
        FieldType::Int | FieldType::Number => "number",
        FieldType::Text | FieldType::Object => "string",
        FieldType::Vector => "Vec",
        FieldType::List => "{ any }",
        FieldType::Table => "{ [string]: any }",
        FieldType::Any => "any",
    };
    optional_if(field.is_optional, kind)
}

fn optional_if(is_optional: bool, kind: &str) -> String {
    match (is_optional, kind.contains('|')) {
        (false, _) => kind.into(),
        (true, false) => format!("{kind}?"),
        (true, true) => format!("({kind})?"),
    }
}

pub fn command_declaration(name: &str, signature: &Signature) -> String {
    let mut help = comment(&signature.help);
    for parameter in &signature.parameters {
        if let Some(range) = NumberRange::of(parameter) {
            help += &format!("\n-- {}: {range}.", parameter.name);
        }
    }
    if name == NEXT_EVENTS {
        // Luau finds an overload for each event too complex to check, so the name looks the type up.
        let parameters = "name: Name & EventName, ticks: number?";
        return format!("\n{help}\ndeclare function {name}<Name>({parameters}): {{ index<Events, Name> }}\n");
    }
    let mut parameters = Vec::new();
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let is_event_name = index == 0 && EVENT_COMMANDS.contains(&name);
        let kind = if is_event_name { "EventName".into() } else { parameter_type(parameter) };
        parameters.push(format!("{}: {kind}", parameter.name));
    }
    let gives = luau_type_in(&signature.extras).unwrap_or(sort_type(signature.gives));
    format!("\n{help}\ndeclare function {name}({}): {gives}\n", parameters.join(", "))
}

fn parameter_type(parameter: &Parameter) -> String {
    let choices: Vec<String> = parameter.choices.iter().map(|choice| format!("{choice:?}")).collect();
    let plain = luau_type_in(&parameter.extras).unwrap_or(sort_type(parameter.sort));
    let kind = if choices.is_empty() { plain.into() } else { choices.join(" | ") };
    optional_if(parameter.optional, &kind)
}

fn sort_type(sort: Sort) -> &'static str {
    match sort {
        Sort::NOTHING => "()",
        Sort::BOOL => "boolean",
        Sort::WHOLE | Sort::NUMBER => "number",
        Sort::TEXT => "string",
        Sort::SHIPS => "string | { string }",
        Sort::VECTOR => "Vec",
        Sort::PLACE => "string | Vec",
        Sort::LIST => "{ any }",
        Sort::TABLE => "{ [string]: any }",
        _ => "any",
    }
}

#[cfg(test)]
mod tests {
    use super::type_name;

    #[test]
    fn any_events_name_makes_a_name_that_luau_takes() {
        assert_eq!(type_name("seat_lost"), "SeatLostEvent");
        assert_eq!(type_name("my-mod.boom"), "MyModBoomEvent");
        assert_eq!(type_name("3d__view"), "_3dViewEvent");
    }
}
