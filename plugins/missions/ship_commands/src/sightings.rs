//! Remembers how each ship was last seen.
//!
//! A script learns that a ship was destroyed on the next tick, when the ship may be gone. It can still ask where that
//! was, and a script that watches a ship does not fail on the tick that the ship is lost.

use sortie_sdk::{command::Query, prelude::*, state::provide_state};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

/// A ship as it is, or as it was last seen. A point has an empty `ship`.
#[derive(Clone, Copy, Default)]
pub struct Sighting {
    pub object: Object,
    pub place: Place,
    pub ship: Ship,
    pub is_player: bool,
}

pub struct Sightings {
    game: Game,
    /// By each ship's place in the mission's list.
    by_number: RefCell<Vec<Sighting>>,
    numbers: RefCell<HashMap<Name, usize>>,
}

impl Sightings {
    pub fn provide(host: &Host) -> Result<Rc<Self>> {
        let sightings =
            Rc::new(Self { game: Game::new(host)?, by_number: RefCell::default(), numbers: RefCell::default() });
        host.provide("sightings", FitterRef::of(sightings.clone()))?;
        host.provide("sightings", SystemRef::of(sightings.clone()))?;
        let hashed = sightings.clone();
        provide_state(host, "sortie.sightings", move |state| {
            state.list(hashed.by_number.borrow().iter(), |state, seen| {
                state.place(&seen.place).plain(&seen.ship.side.0).flag(seen.is_player);
            });
        })?;
        Ok(sightings)
    }

    fn now(&self, view: &View, object: Object) -> Sighting {
        let is_player = self.game.seat_of(view, object).is_some();
        Sighting { object, place: view.place(object), ship: self.game.ships.read(view, object), is_player }
    }

    /// The first intact ship or the point that an argument names. With none, it is the first that has been seen.
    pub fn of(&self, query: Query, argument: usize) -> Result<Sighting> {
        let first = query.first(argument)?;
        if first != Object::NONE {
            return Ok(self.now(query.view, first));
        }
        let name = query.text(argument);
        let members = self.game.shipyard(query.view)?.names_under(name.into())?;
        query.spend(sortie_sdk::command::work::LIGHT * members.len() as u64)?;
        let numbers = self.numbers.borrow();
        match members.iter().find_map(|member| numbers.get(&Name::new(member))) {
            Some(&number) => Ok(self.by_number.borrow()[number]),
            None => Err(Error::new(format_args!("{name:?} has not come into the mission"))
                .help(format_args!("create it first, or ask whether count({name:?}) is over 0."))),
        }
    }

    /// Where an argument that is a name or a vector is.
    pub fn position(&self, query: Query, argument: usize) -> Result<Vector> {
        match query.argument(argument) {
            Value::Vector(vector) => Ok(vector.na()),
            _ => Ok(self.of(query, argument)?.place.translation.vector),
        }
    }

    /// Notes how a ship is now.
    pub fn note(&self, view: &View, object: Object) {
        let mut seen = self.now(view, object);
        if seen.ship.kind != Name::NONE
            && let Some(last) = self.by_number.borrow_mut().get_mut(seen.ship.number as usize)
            && last.object == object
        {
            // A player who ejects leaves their ship before it is destroyed.
            seen.is_player |= last.is_player;
            *last = seen;
        }
    }
}

impl Fitter for Sightings {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        let mut by_number = self.by_number.borrow_mut();
        for ship in ships {
            let seen = self.now(world, ship.object);
            let number = seen.ship.number as usize;
            if by_number.len() <= number {
                by_number.resize(number + 1, Sighting::default());
            }
            by_number[number] = seen;
            self.numbers.borrow_mut().insert(Name::new(&world.name_of(ship.object)), number);
        }
        Ok(())
    }
}

impl System for Sightings {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::DAMAGE)
    }

    fn run(&self, world: &mut World) -> Result {
        if world.is_step() {
            for (object, _) in self.game.ships.iter(world) {
                self.note(world, object);
            }
        }
        Ok(())
    }
}
