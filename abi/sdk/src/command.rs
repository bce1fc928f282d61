//! Declares mission commands, which every script can then call.

mod call;

use crate::{check, export::Provide, prelude::*};
pub use call::{Call, Query, read_argument};
use sortie_abi::abi_stable::std_types::ROption;
use sortie_abi::game::command::{self, Parameter, Signature};
pub use sortie_abi::game::command::{Answer, CommandRef, Sort};
use std::{fmt, ops::RangeInclusive};

/// The kind of name that a mission gives to a ship, a point, a flight group or a squad, for [`Command::naming`].
pub const OBJECTS: &str = "objects";

/// The keys in the `extras` of a parameter or a signature.
const LUAU_TYPE: &str = "luau_type";
const SCOPE: &str = "scope";
const IS_QUERY: &str = "is_query";

/// What a command costs a script's budget for each ship that it reaches. A unit of work takes about a nanosecond, but
/// it is counted and not timed, so that a script is stopped at the same place on every machine.
pub mod work {
    /// To read one value.
    pub const GLANCE: u64 = 4;
    /// To read or change a few rows.
    pub const LIGHT: u64 = 100;
    /// To call other plugins, raise an event, or give a warning.
    pub const HEAVY: u64 = 3000;
}

/// The numbers that a parameter takes.
#[derive(Clone, Copy)]
pub struct NumberRange {
    least: f64,
    most: f64,
}

impl NumberRange {
    /// The keys in a parameter's `extras`.
    const LEAST: &str = "least";
    const MOST: &str = "most";
    const IS_NEEDED: &str = "needs_range";

    /// A parameter's range, if it has one.
    pub fn of(parameter: &Parameter) -> Option<Self> {
        let least = parameter.extras.get(Self::LEAST).number()?;
        let most = parameter.extras.get(Self::MOST).number()?;
        Some(Self { least, most })
    }

    /// Whether a number outside a parameter's range is an error of the command's own, so that it is run all the same.
    pub fn is_needed_by(parameter: &Parameter) -> bool {
        parameter.extras.get(Self::IS_NEEDED).is_true()
    }

    /// Gives an error if an argument is a number outside its parameter's range.
    pub fn check(command: &str, parameter: &Parameter, argument: &Value) -> Result {
        if let Some(number) = argument.number()
            && let Some(range) = Self::of(parameter)
            && !(range.least..=range.most).contains(&number)
        {
            let message = format!("{command} cannot take {} as its {}", short_number(number), parameter.name);
            return Err(Error::new(message).help(format_args!("give {range}.")));
        }
        Ok(())
    }
}

impl fmt::Display for NumberRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.most == f64::INFINITY {
            write!(formatter, "{} or more", short_number(self.least))
        } else {
            write!(formatter, "{} to {}", short_number(self.least), short_number(self.most))
        }
    }
}

/// A number as it would be typed, which for a large one is with an exponent.
fn short_number(number: f64) -> String {
    if number.abs() < 1e7 { number.to_string() } else { format!("{number:e}") }
}

/// The answer of a command that is over and gives nothing back.
pub fn done() -> Result<Answer> {
    Ok(Answer::default())
}

/// The answer of a command that gives a value back.
pub fn give(value: impl Into<Value>) -> Result<Answer> {
    Ok(Answer { value: value.into(), waiting: false })
}

/// The answer of a command that holds its thread for as long as `waiting` is true.
pub fn wait_while(waiting: bool) -> Result<Answer> {
    Ok(Answer { value: Value::None, waiting })
}

type ActionBody = dyn Fn(&mut Call<'_>) -> Result<Answer>;
type QueryBody = dyn Fn(&Query<'_>) -> Result<Value>;

enum Body {
    Action(Box<ActionBody>),
    Query(Box<QueryBody>),
}

/// A command, to list under a plugin's `provides`.
///
/// ```
/// use sortie_sdk::{command::{Command, Sort, give}, prelude::*};
///
/// let speed = Command::new("speed", "How fast a ship is going.", |call| give(call.world.velocity(call.first(0)?).norm()))
///     .takes("who", Sort::TEXT)
///     .gives(Sort::NUMBER);
/// ```
pub struct Command {
    name: &'static str,
    signature: Signature,
    body: Body,
}

impl Command {
    /// A command with no parameters yet.
    pub fn new(
        name: &'static str,
        help: &'static str,
        body: impl Fn(&mut Call<'_>) -> Result<Answer> + 'static,
    ) -> Self {
        let signature = Signature { help: help.into(), ..Signature::default() };
        Self { name, signature, body: Body::Action(Box::new(body)) }
    }

    /// A command that only looks at the world, so that the display's scripts can call it too.
    pub fn query(name: &'static str, help: &'static str, body: impl Fn(&Query<'_>) -> Result<Value> + 'static) -> Self {
        let extras = Fields::default().with(IS_QUERY, true);
        let signature = Signature { help: help.into(), extras, ..Signature::default() };
        Self { name, signature, body: Body::Query(Box::new(body)) }
    }

    /// A command `name(who, on)` that turns a flag of some ships on or off.
    pub fn flag(name: &'static str, help: &'static str, flag: ShipFlags) -> Self {
        let set = move |call: &mut Call<'_>| {
            let on = call.argument(1).is_true();
            for ship in call.ships(0)? {
                call.game.ship(call.world, ship).set_flag(flag, on);
            }
            done()
        };
        Self::new(name, help, set).takes("who", Sort::SHIPS).takes("on", Sort::BOOL)
    }

    /// Adds a parameter.
    pub fn takes(mut self, name: &'static str, sort: Sort) -> Self {
        self.signature.parameters.push(Parameter { name: name.into(), sort, ..Parameter::default() });
        self
    }

    /// Adds a parameter that may be left out.
    pub fn may_take(mut self, name: &'static str, sort: Sort) -> Self {
        self.signature.parameters.push(Parameter { name: name.into(), sort, optional: true, ..Parameter::default() });
        self
    }

    /// Adds a parameter that is one of some words.
    pub fn takes_one_of(mut self, name: &'static str, words: &[&'static str]) -> Self {
        let choices = words.iter().map(|&word| word.into()).collect();
        let parameter = Parameter { name: name.into(), sort: Sort::TEXT, choices, ..Parameter::default() };
        self.signature.parameters.push(parameter);
        self
    }

    /// As [`takes_one_of`](Self::takes_one_of), for a parameter that may be left out.
    pub fn may_take_one_of(self, name: &'static str, words: &[&'static str]) -> Self {
        let mut command = self.takes_one_of(name, words);
        if let Some(parameter) = command.signature.parameters.last_mut() {
            parameter.optional = true;
        }
        command
    }

    /// Says that the last parameter is the name of one of this kind of thing, such as `"sounds"`, so that
    /// [`sortie check`](crate::check) can find a misspelt one in a script.
    pub fn naming(self, kind: &'static str) -> Self {
        self.with_extra(check::NAMES, kind)
    }

    /// Says which numbers the last parameter takes. A call with any other is a warning, and is passed over.
    /// With no upper end, give [`f64::INFINITY`].
    pub fn within(self, range: RangeInclusive<f64>) -> Self {
        self.with_extra(NumberRange::LEAST, *range.start()).with_extra(NumberRange::MOST, *range.end())
    }

    /// As [`within`](Self::within), for a command that a script could not go on without. It is run with any number,
    /// and must give its own error.
    pub fn needing_within(self, range: RangeInclusive<f64>) -> Self {
        self.within(range).with_extra(NumberRange::IS_NEEDED, true)
    }

    /// Gives the last parameter's Luau type, such as `{ Vec }`, where its sort says too little.
    pub fn typed(self, luau_type: &'static str) -> Self {
        self.with_extra(LUAU_TYPE, luau_type)
    }

    /// Says that the last parameter is a table with the keys of a scope, such as `"mission.ship"`. A script that
    /// passes any other key is warned.
    pub fn keyed(self, scope: &'static str) -> Self {
        self.with_extra(SCOPE, scope)
    }

    fn with_extra(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        if let Some(parameter) = self.signature.parameters.last_mut() {
            parameter.extras.set(key, value);
        }
        self
    }

    /// Says what it gives back.
    pub fn gives(mut self, sort: Sort) -> Self {
        self.signature.gives = sort;
        self
    }

    /// Says what it gives back, with its Luau type, such as `{ string }` or `string?`.
    pub fn gives_typed(mut self, sort: Sort, luau_type: &'static str) -> Self {
        self.signature.extras.set(LUAU_TYPE, luau_type);
        self.gives(sort)
    }
}

/// The Luau type in a parameter's `extras`, or in a signature's for what it gives, if there is one.
pub fn luau_type_in(extras: &Fields) -> Option<&str> {
    extras.get(LUAU_TYPE).text()
}

/// The scope of a parameter's keys, if it is [`keyed`](Command::keyed).
pub fn scope_of(parameter: &Parameter) -> Option<&str> {
    parameter.extras.get(SCOPE).text()
}

/// Whether a command is a [query](Command::query).
pub fn is_query(signature: &Signature) -> bool {
    signature.extras.get(IS_QUERY).is_true()
}

/// The kind of thing that a parameter names, if it says.
pub fn kind_named_by(parameter: &Parameter) -> Option<&str> {
    match parameter.sort {
        Sort::SHIPS | Sort::PLACE => Some(OBJECTS),
        _ => parameter.extras.get(check::NAMES).text(),
    }
}

impl Provide for Command {
    fn provide(self, host: &Host) -> Result {
        let name = self.name;
        let provided = ProvidedCommand { game: Game::new(host)?, command: self };
        host.provide(name, CommandRef::of(provided))
    }
}

/// A [`Command`] behind the ABI's interface.
struct ProvidedCommand {
    game: Game,
    command: Command,
}

impl command::Command for ProvidedCommand {
    fn signature(&self) -> Result<Signature> {
        Ok(self.command.signature.clone())
    }

    fn run(&self, world: &mut World, arguments: RSlice<'_, Value>, waited: u32) -> Result<Answer> {
        let mut call = Call { world, game: &self.game, arguments: &arguments, waited };
        match &self.command.body {
            Body::Action(body) => body(&mut call),
            Body::Query(body) => give(body(&call.as_query())?),
        }
    }

    fn read(&self, view: &View, arguments: RSlice<'_, Value>) -> Result<ROption<Value>> {
        match &self.command.body {
            Body::Action(_) => Ok(ROption::RNone),
            Body::Query(body) => body(&Query { view, game: &self.game, arguments: &arguments }).map(ROption::RSome),
        }
    }
}
