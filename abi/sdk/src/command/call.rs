//! One call of a command, and the reading of its arguments.

use super::{Sort, work};
use crate::prelude::*;

/// One call of a command that only looks at the world. Its arguments have been checked against its parameters.
#[derive(Clone, Copy)]
pub struct Query<'a> {
    /// The world that the command looks at.
    pub view: &'a View,
    /// The game's ships and seats.
    pub game: &'a Game,
    /// The arguments, in the order of the parameters.
    pub arguments: &'a [Value],
}

impl<'a> Query<'a> {
    /// An argument, or [`Value::None`] if it was left out.
    pub fn argument(self, index: usize) -> &'a Value {
        self.arguments.get(index).unwrap_or(&Value::None)
    }

    /// An argument that is text. One left out is empty.
    pub fn text(self, index: usize) -> &'a str {
        self.argument(index).text().unwrap_or_default()
    }

    /// An argument that is a number. One left out is 0.
    pub fn number(self, index: usize) -> f64 {
        self.argument(index).number().unwrap_or_default()
    }

    /// An argument that is a vector. One left out is zero.
    pub fn vector(self, index: usize) -> Vector {
        match self.argument(index) {
            Value::Vector(vector) => vector.na(),
            _ => Vector::zeros(),
        }
    }

    /// Where an argument of [`Sort::PLACE`] is. It is none if it was left out, or names a ship that has gone.
    pub fn position(self, index: usize) -> Result<Option<Vector>> {
        if let Value::Vector(vector) = self.argument(index) {
            return Ok(Some(vector.na()));
        }
        let object = self.first(index)?;
        Ok(if object == Object::NONE { None } else { Some(self.view.position(object)) })
    }

    /// The first ship or point that an argument names, or none if it was left out.
    pub fn first(self, index: usize) -> Result<Object> {
        match self.argument(index).text() {
            Some(name) => self.game.first_named(self.view, name),
            None => Ok(Object::NONE),
        }
    }

    /// The names that an argument gives.
    pub fn names(self, index: usize) -> impl Iterator<Item = &'a str> {
        let argument = self.argument(index);
        std::iter::once(argument).chain(argument.items()).filter_map(Value::text)
    }

    /// Charges the script for [`work`] that the command is about to do. It is an error once the script's budget is spent.
    pub fn spend(self, work: u64) -> Result {
        self.game.shipyard(self.view)?.spend_work(work)
    }

    /// The intact ships that an argument names, in order. The script is charged [`work::LIGHT`] for each.
    pub fn ships(self, index: usize) -> Result<Vec<Object>> {
        self.ships_costing(index, work::LIGHT)
    }

    /// As [`ships`](Self::ships), for a command that does this much [`work`] on each.
    pub fn ships_costing(self, index: usize, work: u64) -> Result<Vec<Object>> {
        let shipyard = self.game.shipyard(self.view)?;
        let mut ships = Vec::new();
        for name in self.names(index) {
            let members = shipyard.members(self.view, name.into())?;
            shipyard.spend_work(work.saturating_mul(members.len() as u64))?;
            ships.extend(members);
        }
        Ok(ships)
    }
}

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
    /// The same call, for code that only looks at the world.
    pub fn as_query(&self) -> Query<'_> {
        Query { view: self.world, game: self.game, arguments: self.arguments }
    }

    /// An argument, or [`Value::None`] if it was left out.
    pub fn argument(&self, index: usize) -> &Value {
        self.as_query().argument(index)
    }

    /// An argument that is text. One left out is empty.
    pub fn text(&self, index: usize) -> &str {
        self.as_query().text(index)
    }

    /// An argument that is a number. One left out is 0.
    pub fn number(&self, index: usize) -> f64 {
        self.as_query().number(index)
    }

    /// An argument that is a vector. One left out is zero.
    pub fn vector(&self, index: usize) -> Vector {
        self.as_query().vector(index)
    }

    /// Where an argument of [`Sort::PLACE`] is. It is none if it was left out, or names a ship that has gone.
    pub fn position(&self, index: usize) -> Result<Option<Vector>> {
        self.as_query().position(index)
    }

    /// An argument that is a list or a table, as a piece of a TOML file would be.
    pub fn node(&self, index: usize) -> Node {
        Node::from_value("", self.argument(index))
    }

    /// Reads an argument that is a list or a table, as a piece of a TOML file would be read.
    pub fn read<T: Read>(&self, index: usize) -> Result<T> {
        T::read(&self.node(index))
    }

    /// The first ship or point that an argument names, or none if it was left out.
    pub fn first(&self, index: usize) -> Result<Object> {
        self.as_query().first(index)
    }

    /// The names that an argument gives.
    pub fn names(&self, index: usize) -> impl Iterator<Item = &str> {
        self.as_query().names(index)
    }

    /// Charges the script for [`work`] that the command is about to do. It is an error once the script's budget is spent.
    pub fn spend(&self, work: u64) -> Result {
        self.as_query().spend(work)
    }

    /// The intact ships that an argument names, in order. The script is charged [`work::LIGHT`] for each.
    pub fn ships(&self, index: usize) -> Result<Vec<Object>> {
        self.as_query().ships(index)
    }

    /// As [`ships`](Self::ships), for a command that does this much [`work`] on each.
    pub fn ships_costing(&self, index: usize, work: u64) -> Result<Vec<Object>> {
        self.as_query().ships_costing(index, work)
    }

    /// The seats of the ships that an argument names, or every seat if it was left out.
    pub fn seats(&self, index: usize) -> Result<Vec<usize>> {
        if matches!(self.argument(index), Value::None) {
            return Ok((0..self.world.seat_count()).collect());
        }
        Ok(self.ships(index)?.into_iter().filter_map(|ship| self.game.seat_of(self.world, ship)).collect())
    }
}

/// The vector, place, list, table or loose value that a piece of TOML stands for. It is none if the sort cannot take it.
pub fn read_argument(sort: Sort, node: &Node) -> Option<Value> {
    match (sort, &node.value) {
        (Sort::PLACE, Value::Text(_))
        | (Sort::LIST, Value::List(_))
        | (Sort::TABLE, Value::Table(_))
        | (Sort::ANY, _) => Some(value_of(node)),
        (Sort::VECTOR | Sort::PLACE, Value::List(_)) => {
            let [x, y, z] = &node.children[..] else { return None };
            let vector = Vector::new(x.value.number()?, y.value.number()?, z.value.number()?);
            vector.iter().all(|coordinate| coordinate.is_finite()).then(|| vector.abi().into())
        }
        _ => None,
    }
}

fn value_of(node: &Node) -> Value {
    match &node.value {
        Value::List(_) => Value::List(node.children.iter().map(value_of).collect()),
        Value::Table(_) => {
            let add = |fields: Fields, child: &Node| fields.with(child.key.clone(), value_of(child));
            node.children.iter().fold(Fields::default(), add).into()
        }
        scalar => scalar.clone(),
    }
}
