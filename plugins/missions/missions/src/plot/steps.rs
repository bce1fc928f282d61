//! The commands that a trigger runs, written in TOML as lists: `["create", "wave2"]`.

use crate::Settings;
use sortie_sdk::{
    abi::{
        data::Span,
        game::command::{Parameter, Signature},
    },
    check,
    command::{CommandRef, NumberRange, Sort, kind_named_by},
    prelude::*,
    words,
};
use std::cell::Cell;

/// A trigger's commands, and how far it has got through them.
#[derive(Default)]
pub struct Steps {
    steps: Vec<Step>,
    /// The index of the step that it is at.
    pub next_step: Cell<u32>,
    /// How many ticks that step has waited.
    pub waited: Cell<u32>,
}

impl Steps {
    pub fn read(commands: &Lookup<CommandRef>, view: &View, lists: &[Node]) -> Result<Self> {
        let steps = lists.iter().map(|list| Step::read(commands, view, list)).collect::<Result<_>>()?;
        Ok(Self { steps, ..Self::default() })
    }

    /// Warns of each name that stands for nothing, and of each number that is out of range.
    pub fn check(&self, host: &Host, view: &View) {
        for step in &self.steps {
            for Reference { kind, name } in &step.references {
                if let Err(unknown) = check::name(host, view, kind, &name.value) {
                    host.warn(unknown.at(name.span));
                }
            }
            for refusal in &step.refusals {
                host.warn(refusal.clone());
            }
        }
    }

    pub fn are_done(&self) -> bool {
        self.next_step.get() as usize >= self.steps.len()
    }

    /// Runs them until one waits. One that fails is warned of, and passed over.
    pub fn run(&self, host: &Host, settings: &Settings, commands: &Lookup<CommandRef>, world: &mut World) {
        while let Some(step) = self.steps.get(self.next_step.get() as usize) {
            let is_waiting = step.run(settings, commands, world, self.waited.get()).unwrap_or_else(|problem| {
                host.warn(problem);
                false
            });
            if is_waiting {
                self.waited.set(self.waited.get() + 1);
                return;
            }
            self.next_step.set(self.next_step.get() + 1);
            self.waited.set(0);
        }
    }
}

struct Step {
    command: Name,
    arguments: Vec<Value>,
    span: Span,
    references: Vec<Reference>,
    /// An error for each of its numbers that is out of range.
    refusals: Vec<Error>,
}

/// A name that a step uses.
struct Reference {
    /// The kind of thing that it names.
    kind: String,
    name: Located<String>,
}

impl Step {
    /// Checks a list against its command's signature.
    fn read(commands: &Lookup<CommandRef>, view: &View, list: &Node) -> Result<Self> {
        let Some((first, given)) = list.children.split_first().filter(|_| list.is_list()) else {
            let error = Error::new("a step is a list, with a command's name first");
            return Err(error.help(r#"write it as do = [["create", "wave2"]]."#).at(list.span));
        };
        let name = first.value.text().unwrap_or_default();
        let Some(command) = commands.get(view, Name::new(name)) else {
            let error = words::unknown(format_args!("there is no command {name:?}"), name, &commands.names(view));
            return Err(error.at(first.span));
        };
        let signature = command.signature()?;
        let arguments = read_arguments(name, &signature, given).map_err(|error| error.at(list.span))?;
        let mut references = Vec::new();
        let mut refusals = Vec::new();
        for (node, parameter) in given.iter().zip(&signature.parameters) {
            references.extend(read_references(parameter, node)?);
            if let Err(refusal) = NumberRange::check(name, parameter, &node.value) {
                refusals.push(refusal.at(node.span));
            }
        }
        Ok(Self { command: Name::new(name), arguments, span: list.span, references, refusals })
    }

    /// Runs it, and returns whether it must be run again on the next tick.
    fn run(&self, settings: &Settings, commands: &Lookup<CommandRef>, world: &mut World, waited: u32) -> Result<bool> {
        if let Some(refusal) = self.refusals.first()
            && settings.refuses_out_of_range
        {
            return Err(refusal.clone());
        }
        let Some(command) = commands.get(world, self.command) else {
            return Ok(false);
        };
        let answer = command.run(world, self.arguments.as_slice().into(), waited);
        Ok(answer.map_err(|error| error.at(self.span))?.waiting)
    }
}

fn read_arguments(command: &str, signature: &Signature, given: &[Node]) -> Result<Vec<Value>> {
    let refusal = |cause: String| {
        let names: Vec<&str> = signature.parameters.iter().map(|parameter| &*parameter.name).collect();
        Error::new(cause).help(format_args!("its arguments are: {}.", names.join(", ")))
    };
    if let Some(extra) = given.get(signature.parameters.len()) {
        return Err(refusal(format!("{command} was given too many arguments")).at(extra.span));
    }
    let mut arguments = Vec::new();
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let argument = match given.get(index) {
            None if parameter.optional => Value::None,
            None => return Err(refusal(format!("{command} needs its {}", parameter.name))),
            Some(node) => convert(parameter, node).ok_or_else(|| {
                refusal(format!("{command} cannot take this as its {}", parameter.name)).at(node.span)
            })?,
        };
        arguments.push(argument);
    }
    Ok(arguments)
}

fn read_references(parameter: &Parameter, node: &Node) -> Result<Vec<Reference>> {
    let Some(kind) = kind_named_by(parameter) else {
        return Ok(Vec::new());
    };
    let nodes = if node.is_list() { node.children.as_slice() } else { std::slice::from_ref(node) };
    // A place may be three numbers.
    let names = nodes.iter().filter(|node| node.value.text().is_some());
    names.map(|name| Ok(Reference { kind: kind.into(), name: Located::read(name)? })).collect()
}

/// The argument that a node stands for, or none if the parameter cannot take it.
fn convert(parameter: &Parameter, node: &Node) -> Option<Value> {
    match (parameter.sort, &node.value) {
        (Sort::BOOL, Value::Bool(_)) => Some(node.value.clone()),
        (Sort::WHOLE, &Value::Int(whole)) => i32::try_from(whole).ok().map(Value::from),
        (Sort::NUMBER, value) => value.number().filter(|number| number.is_finite()).map(Value::from),
        (Sort::TEXT, Value::Text(word)) if !parameter.choices.is_empty() => {
            let choice = parameter.choices.iter().find(|choice| Name::new(choice) == Name::new(word))?;
            Some(Value::Text(choice.clone()))
        }
        (Sort::SHIPS, Value::List(_)) => node.children.iter().map(as_text).collect::<Option<_>>().map(Value::List),
        (Sort::TEXT | Sort::SHIPS, _) => as_text(node),
        _ => sortie_sdk::command::read_argument(parameter.sort, node),
    }
}

fn as_text(node: &Node) -> Option<Value> {
    match &node.value {
        Value::Text(_) => Some(node.value.clone()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken_as(sort: Sort, value: impl Into<Value>) -> Option<Value> {
        convert(&Parameter { sort, ..Parameter::default() }, &Node::from_value("", &value.into()))
    }

    #[test]
    fn a_whole_number_serves_as_any_number_but_not_the_other_way() {
        assert_eq!(taken_as(Sort::NUMBER, 2), Some(Value::Number(2.0)));
        assert_eq!(taken_as(Sort::WHOLE, 2.0), None);
        assert_eq!(taken_as(Sort::WHOLE, 1_i64 << 31), None);
    }

    #[test]
    fn a_list_of_ships_holds_only_names() {
        let names = vec![Value::from("a"), "b".into()];
        assert_eq!(taken_as(Sort::SHIPS, names.clone()), Some(names.into()));
        assert_eq!(taken_as(Sort::SHIPS, vec![Value::from("a"), 3.into()]), None);
    }
}
