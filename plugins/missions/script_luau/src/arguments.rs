//! Carries values between a script and a command, and checks them against the command's signature.

use crate::budget::WORK_A_TICK;
use mlua::{IntoLua, Lua, Table, Value as Luau};
use sortie_sdk::{
    abi::game::command::{Parameter, Signature},
    command::Sort,
    prelude::*,
    words,
};

/// The longest text that a command takes, in bytes.
const LONGEST_TEXT: usize = 10_000;
/// How many letters of a refused text a message shows.
const LONGEST_QUOTE: usize = 40;

/// The work of carrying one value across, and each byte of a text.
const WORK_A_VALUE: u64 = 150;
const WORK_A_BYTE: u64 = 4;

/// The work of [`check`].
pub fn work_of_reading(given: &[Luau]) -> u64 {
    let work_of_text = |text: &Luau| WORK_A_BYTE * text.as_string().map_or(0, |text| text.as_bytes().len()) as u64;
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

/// The work of [`to_luau`].
pub fn work_of_result(value: &Value) -> u64 {
    let inner: u64 = match value {
        Value::Text(text) => WORK_A_BYTE * text.len() as u64,
        Value::List(items) => items.iter().map(work_of_result).sum(),
        Value::Table(fields) => fields.0.iter().map(|field| work_of_result(&field.value)).sum(),
        _ => 0,
    };
    WORK_A_VALUE + inner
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
        let Some(argument) = convert(parameter, given) else {
            let wanted = describe_parameter(parameter);
            let name = &parameter.name;
            let given = describe_value(given);
            let error = Error::new(format_args!("{command} needs {wanted} as its {name}, and was given {given}"));
            return Err(error.help(usage(command, signature)));
        };
        arguments.push(argument);
    }
    Ok(arguments)
}

fn usage(command: &str, signature: &Signature) -> String {
    let names: Vec<&str> = signature.parameters.iter().map(|parameter| &*parameter.name).collect();
    format!("call it as {command}({}).", names.join(", "))
}

/// The argument that a value stands for, or none if the parameter cannot take it.
fn convert(parameter: &Parameter, given: &Luau) -> Option<Value> {
    match (parameter.sort, given) {
        (_, Luau::Nil) => parameter.optional.then_some(Value::None),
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
        _ => as_text(given).map(Value::from),
    }
}

fn as_number(given: &Luau) -> Option<f64> {
    match *given {
        Luau::Number(number) => Some(number),
        Luau::Integer(whole) => Some(whole as f64),
        _ => None,
    }
}

fn as_text(given: &Luau) -> Option<String> {
    let text = given.as_string()?.to_string_lossy();
    (text.len() <= LONGEST_TEXT).then_some(text)
}

fn describe_parameter(parameter: &Parameter) -> String {
    match parameter.sort {
        Sort::BOOL => "true or false".into(),
        Sort::NUMBER => "a finite number".into(),
        Sort::WHOLE => "a whole number".into(),
        Sort::SHIPS => "the name of a ship or group, or a list of names".into(),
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

/// What a command gives back, for the script. Named values become a frozen table whose metatable is `record_marker`.
pub fn to_luau(lua: &Lua, record_marker: &Table, value: &Value) -> mlua::Result<Luau> {
    match value {
        Value::Bool(truth) => truth.into_lua(lua),
        Value::Text(text) => (**text).into_lua(lua),
        Value::List(items) => {
            let items = items.iter().map(|item| to_luau(lua, record_marker, item));
            items.collect::<mlua::Result<Vec<_>>>()?.into_lua(lua)
        }
        Value::Table(fields) => {
            let record = lua.create_table()?;
            for field in &fields.0 {
                record.raw_set(&*field.key, to_luau(lua, record_marker, &field.value)?)?;
            }
            record.set_metatable(Some(record_marker.clone()))?;
            record.set_readonly(true);
            Ok(Luau::Table(record))
        }
        other => other.number().into_lua(lua),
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
