//! Declares mission commands, which every script can then call.

use crate::{export::Provide, prelude::*};
use sortie_abi::game::command::{self, Parameter, Signature};
pub use sortie_abi::game::command::{Answer, CommandRef, Sort};

/// One call of a command. Its arguments have been checked against the command's parameters.
pub struct Call<'a> {
    /// The world that the command acts on.
    pub world: &'a mut World,
    /// The game's ships and seats.
    pub game: &'a Game,
    /// The arguments, in the order of the parameters.
    pub arguments: &'a [Value],
    /// Ticks since the command was first run, if it has been waiting.
    pub waited: u32,
}

impl Call<'_> {
    /// An argument, or [`Value::None`] if it was left out.
    pub fn argument(&self, index: usize) -> &Value {
        self.arguments.get(index).unwrap_or(&Value::None)
    }

    /// An argument that is text. One left out is empty.
    pub fn text(&self, index: usize) -> &str {
        self.argument(index).text().unwrap_or_default()
    }

    /// An argument that is a number. One left out is 0.
    pub fn number(&self, index: usize) -> f64 {
        self.argument(index).number().unwrap_or_default()
    }

    /// The first ship or point that an argument names, or none if it was left out.
    pub fn first(&self, index: usize) -> Result<Object> {
        match self.argument(index).text() {
            Some(name) => self.game.first_named(self.world, name),
            None => Ok(Object::NONE),
        }
    }

    /// The names that an argument gives.
    pub fn names(&self, index: usize) -> impl Iterator<Item = &str> {
        let argument = self.argument(index);
        std::iter::once(argument).chain(argument.items()).filter_map(Value::text)
    }

    /// The intact ships that an argument names, in order.
    pub fn ships(&self, index: usize) -> Result<Vec<Object>> {
        let shipyard = self.game.shipyard(self.world)?;
        let mut ships = Vec::new();
        for name in self.names(index) {
            ships.extend(shipyard.members(self.world, name.into())?);
        }
        Ok(ships)
    }

    /// The seats of the ships that an argument names, or every seat if it was left out.
    pub fn seats(&self, index: usize) -> Result<Vec<usize>> {
        if matches!(self.argument(index), Value::None) {
            return Ok((0..self.world.seat_count()).collect());
        }
        Ok(self.ships(index)?.into_iter().filter_map(|ship| self.game.seat_of(self.world, ship)).collect())
    }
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

type Body = Box<dyn Fn(&mut Call<'_>) -> Result<Answer>>;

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
        Self { name, signature, body: Box::new(body) }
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

    /// Says that the last parameter is the name of one of this kind of thing, such as `"sounds"`, so that
    /// [`sortie check`](crate::check) can find a misspelt one in a script.
    pub fn naming(mut self, kind: &'static str) -> Self {
        if let Some(parameter) = self.signature.parameters.last_mut() {
            parameter.extras.set(crate::check::NAMES, kind);
        }
        self
    }

    /// Says what it gives back.
    pub fn gives(mut self, sort: Sort) -> Self {
        self.signature.gives = sort;
        self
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
        (self.command.body)(&mut call)
    }
}
