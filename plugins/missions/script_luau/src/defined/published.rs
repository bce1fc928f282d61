//! Values that a script of the simulation publishes, for other scripts and for the display.

use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    command::{Answer, Call, Command, OBJECTS, Query, Sort, done, work},
    export::Provide,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

/// The most that may be published at once, as [`size_of`] counts it.
const MOST_VALUES: usize = 100_000;
/// This much text counts as one more value.
const BYTES_A_VALUE: usize = 100;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// None for a value of the whole mission's.
    ship: Object,
    name: Name,
}

#[derive(Default)]
struct Values {
    by_key: BTreeMap<Key, Value>,
    /// The sum of their sizes.
    size: usize,
}

#[derive(Default)]
struct Published(RefCell<Values>);

/// Each item of a list or a table counts as a value.
fn size_of(value: &Value) -> usize {
    1 + match value {
        Value::Text(text) => text.len() / BYTES_A_VALUE,
        Value::List(items) => items.iter().map(size_of).sum(),
        Value::Table(fields) => {
            fields.0.iter().map(|field| field.key.len() / BYTES_A_VALUE + size_of(&field.value)).sum()
        }
        _ => 0,
    }
}

pub fn provide(host: &Host) -> Result {
    let published = Rc::new(Published::default());
    host.provide("published", SystemRef::of(published.clone()))?;

    let writer = published.clone();
    let help = "Keeps a value under a name, for other scripts and the display to read with `published`. Nil takes it away.\n\
                With `who`, each of those ships has the value as its own, for as long as the ship is in the world.";
    Command::new("publish", help, move |call| writer.publish(call))
        .takes("name", Sort::TEXT)
        .may_take("value", Sort::ANY)
        .may_take("who", Sort::SHIPS)
        .provide(host)?;

    let reader = published.clone();
    let help =
        "The value that a script has published under a name, for one ship or for none. It is nil if there is none.";
    Command::query("published", help, move |query| reader.read(*query))
        .takes("name", Sort::TEXT)
        .may_take("ship", Sort::TEXT)
        .naming(OBJECTS)
        .gives(Sort::ANY)
        .provide(host)?;

    provide_state(host, "sortie.published", move |state| {
        for (key, value) in &published.0.borrow().by_key {
            state.plain(&key.ship).plain(&key.name).value(value);
        }
    })
}

impl Values {
    fn remove(&mut self, key: &Key) {
        if let Some(value) = self.by_key.remove(key) {
            self.size -= size_of(&value);
        }
    }

    fn insert(&mut self, key: Key, value: Value) -> Result {
        let size = self.size + size_of(&value) - self.by_key.get(&key).map_or(0, size_of);
        if size > MOST_VALUES {
            let error = Error::new(format_args!("scripts may publish {MOST_VALUES} values at once"));
            return Err(error.help("publish nil in place of those that are no longer needed."));
        }
        self.size = size;
        self.by_key.insert(key, value);
        Ok(())
    }
}

impl Published {
    fn publish(&self, call: &mut Call) -> Result<Answer> {
        let name = Name::new(call.text(0));
        let value = call.argument(1);
        let ships = match call.argument(2) {
            Value::None => vec![Object::NONE],
            _ => call.ships_costing(2, work::LIGHT * (1 + size_of(value) as u64))?,
        };
        let mut values = self.0.borrow_mut();
        for ship in ships {
            match value {
                Value::None => values.remove(&Key { ship, name }),
                value => values.insert(Key { ship, name }, value.clone())?,
            }
        }
        done()
    }

    fn read(&self, query: Query) -> Result<Value> {
        let ship = query.first(1)?;
        let has_gone = ship == Object::NONE && *query.argument(1) != Value::None;
        if has_gone {
            return Ok(Value::None);
        }
        let key = Key { ship, name: Name::new(query.text(0)) };
        Ok(self.0.borrow().by_key.get(&key).cloned().unwrap_or_default())
    }
}

/// Once a second, it forgets the values of the ships that have gone.
impl System for Published {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        if world.tick().is_multiple_of(TICKS_PER_SECOND) {
            let mut values = self.0.borrow_mut();
            values.by_key.retain(|key, _| key.ship == Object::NONE || world.is_alive(key.ship));
            values.size = values.by_key.values().map(size_of).sum();
        }
        Ok(())
    }
}
