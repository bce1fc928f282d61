//! Carries values between a script and a command, and checks them against the command's signature.

use crate::{
    budget::WORK_A_TICK,
    values::{self, LONGEST_TEXT, WORK_A_VALUE, as_number, as_text, as_vector},
};
use mlua::Value as Luau;
use sortie_sdk::{
    abi::game::command::{Parameter, Signature},
    command::Sort,
    prelude::*,
    words,
};

/// How many letters of a refused text a message shows.
const LONGEST_QUOTE: usize = 40;

/// The work of [`check`].
pub fn work_of_reading(given: &[Luau]) -> u64 {
    let work_of_text = |text: &Luau| values::work_of_text(text.as_string().map_or(0, |text| text.as_bytes().len()));
    let mut work = 0;
    for argument in given {
        work += WORK_A_VALUE + work_of_text(argument);
        // Counting is work too, and a script may pass a million lists.
        if let Luau::Table(list) = argument
            && work < WORK_A_TICK
        {
            for name in list.sequence_values::<Luau>().flatten() {
                work += 2 * WORK_A_VALUE + work_of_text(&name);
            }
        }
    }
    work
}

/// Turns what a script passed into a command's arguments.
pub fn check(command: &str, signature: &Signature, given: &[Luau]) -> Result<Vec<Value>> {
    let has_extra = given.iter().skip(signature.parameters.len()).any(|extra| !extra.is_nil());
    if has_extra {
        let error = Error::new(format_args!("{command} was given too many arguments"));
        return Err(error.help(usage(command, signature)));
    }
    let mut arguments = Vec::with_capacity(signature.parameters.len());
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let given = given.get(index).unwrap_or(&Luau::Nil);
        let name = &parameter.name;
        let argument = if is_loose(parameter.sort) && !given.is_nil() {
            convert_loose(parameter.sort, given).map_err(|fault| {
                Error::new(format_args!("{command} cannot take this as its {name}: {fault}"))
                    .help("give it only text, finite numbers, true, false, vectors, and tables of those.")
            })?
        } else {
            convert(parameter, given)
        };
        let Some(argument) = argument else {
            let wanted = describe_parameter(parameter);
            let given = describe_value(given);
            let error = Error::new(format_args!("{command} needs {wanted} as its {name}, and was given {given}"));
            return Err(error.help(usage(command, signature)));
        };
        arguments.push(argument);
    }
    Ok(arguments)
}

pub fn is_loose(sort: Sort) -> bool {
    matches!(sort, Sort::LIST | Sort::TABLE | Sort::ANY)
}

fn usage(command: &str, signature: &Signature) -> String {
    let names: Vec<&str> = signature.parameters.iter().map(|parameter| &*parameter.name).collect();
    format!("call it as {command}({}).", names.join(", "))
}

/// The argument that a value stands for, or none if the parameter cannot take it.
fn convert(parameter: &Parameter, given: &Luau) -> Option<Value> {
    match (parameter.sort, given) {
        (_, Luau::Nil) => (parameter.optional || parameter.sort == Sort::ANY).then_some(Value::None),
        (Sort::BOOL, _) => given.as_boolean().map(Value::Bool),
        (Sort::NUMBER, _) => as_number(given).filter(|number| number.is_finite()).map(Value::Number),
        (Sort::WHOLE, _) => {
            let number = as_number(given)?;
            let whole = number as i32;
            (f64::from(whole) == number).then(|| whole.into())
        }
        (Sort::TEXT, _) if !parameter.choices.is_empty() => {
            let word = Name::new(&as_text(given)?);
            let choice = parameter.choices.iter().find(|choice| Name::new(choice) == word)?;
            Some(Value::Text(choice.clone()))
        }
        (Sort::TEXT, Luau::Boolean(_) | Luau::Integer(_) | Luau::Number(_)) => given.to_string().ok().map(Value::from),
        (Sort::SHIPS, Luau::Table(list)) => {
            let mut names = RVec::new();
            for name in list.sequence_values() {
                names.push(as_text(&name.ok()?)?.into());
            }
            Some(Value::List(names))
        }
        (Sort::VECTOR, _) | (Sort::PLACE, Luau::Table(_) | Luau::Vector(_)) => Some(as_vector(given)?.abi().into()),
        _ => as_text(given).map(Value::from),
    }
}

/// A list, a table or a loose value. It is none if the value is of another sort, and an error if what it holds is wrong.
fn convert_loose(sort: Sort, given: &Luau) -> Result<Option<Value>> {
    let mut value = match (sort, given) {
        (Sort::ANY, _) => return values::from_luau(given).map(Some),
        (Sort::TABLE, Luau::Table(table)) => values::table_from_luau(table)?.into(),
        (Sort::LIST, Luau::Table(_)) => match values::from_luau(given)? {
            list @ Value::List(_) => list,
            _ => return Ok(None),
        },
        _ => return Ok(None),
    };
    values::list_vectors(&mut value);
    Ok(Some(value))
}

fn describe_parameter(parameter: &Parameter) -> String {
    match parameter.sort {
        Sort::BOOL => "true or false".into(),
        Sort::NUMBER => "a finite number".into(),
        Sort::WHOLE => "a whole number".into(),
        Sort::SHIPS => "the name of a ship or group, or a list of names".into(),
        Sort::VECTOR => "a vector of finite numbers".into(),
        Sort::PLACE => "the name of a ship or point, or a vector of finite numbers".into(),
        Sort::LIST => "a list".into(),
        Sort::TABLE => "a table".into(),
        _ if parameter.choices.is_empty() => format!("text of at most {LONGEST_TEXT} bytes"),
        _ => words::one_of(parameter.choices.iter().map(|choice| &**choice)),
    }
}

fn describe_value(given: &Luau) -> String {
    match given {
        Luau::String(text) => {
            let start: String = text.to_string_lossy().chars().take(LONGEST_QUOTE).collect();
            format!("{start:?}")
        }
        Luau::Nil | Luau::Boolean(_) | Luau::Integer(_) | Luau::Number(_) => given.to_string().unwrap_or_default(),
        _ => format!("a {}", given.type_name()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn taken_as(sort: Sort, given: Luau) -> Option<Value> {
        convert(&Parameter { sort, ..Parameter::default() }, &given)
    }

    #[test]
    fn a_whole_number_has_no_fraction_and_fits_32_bits() {
        assert_eq!(taken_as(Sort::WHOLE, Luau::Number(-3.0)), Some(Value::Int(-3)));
        assert_eq!(taken_as(Sort::WHOLE, Luau::Number(1.5)), None);
        assert_eq!(taken_as(Sort::WHOLE, Luau::Number(2_147_483_648.0)), None);
    }

    #[test]
    fn a_number_must_be_finite() {
        assert_eq!(taken_as(Sort::NUMBER, Luau::Number(f64::NAN)), None);
        assert_eq!(taken_as(Sort::NUMBER, Luau::Number(f64::INFINITY)), None);
    }

    #[test]
    fn a_number_serves_as_text_but_not_as_a_ships_name() {
        assert_eq!(taken_as(Sort::TEXT, Luau::Integer(7)), Some("7".into()));
        assert_eq!(taken_as(Sort::SHIPS, Luau::Integer(7)), None);
    }
}
