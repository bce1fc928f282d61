//! What `sortie check` does with a mission, with a ship type, and with the names that scripts use.

use crate::{events::check_declared, load::Loader, yard::Yard};
use sortie_sdk::{
    abi::{
        game::shipyard::Shipyard,
        host::{readers::MissionReader, tools::Checker},
    },
    check,
    command::OBJECTS,
    events::{self, Scope},
    prelude::*,
};
use std::rc::Rc;

/// The kind of name that an objective or a trigger has.
pub const OBJECTIVES: &str = "objectives";
/// The kind of name that an event has.
pub const EVENTS: &str = "events";

/// A script may be checked with no mission, and then any of a mission's own names passes.
pub fn provide_names(host: &Host, loader: &Loader) -> Result {
    let yard = loader.yard.clone();
    check::provide_names(host, OBJECTS, move |_, name| {
        if yard.mission.get().is_some() {
            yard.roster.borrow().members(name)?;
        }
        Ok(())
    })?;
    let plot = loader.plot.clone();
    check::provide_names(host, OBJECTIVES, move |_, name| plot.check_name(name))?;
    let yard = loader.yard.clone();
    check::provide_names(host, "ships", move |_, name| yard.types.check_exists(name))?;
    let own_host = *host;
    let list_events = move |_: &View| {
        let audible = events::declared(&own_host).into_iter().filter(|event| event.scope == Scope::Simulation);
        Ok(audible.map(|event| event.name.to_string()).collect())
    };
    check::provide_listed_names(host, EVENTS, move |_, name| check_declared(&own_host, name), list_events)
}

pub struct MissionChecker {
    pub loader: Rc<Loader>,
}

impl Checker for MissionChecker {
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        self.loader.load(world, path)?;
        // Ships that come later are only read in full as they are made.
        let yard = &self.loader.yard;
        let everyone: Vec<usize> = (0..yard.roster.borrow().entries.len()).collect();
        yard.create(world, &everyone)
    }
}

pub struct TypeChecker {
    pub yard: Rc<Yard>,
}

impl Checker for TypeChecker {
    fn check(&self, world: &mut World, path: RStr<'_>) -> Result {
        const NAME: &str = "the checked type";
        self.yard.types.read_as(NAME, &path)?;
        let record = Fields::default().with("name", "checked").with("type", NAME);
        self.yard.make(world, &Node::from_value("", &record.into()))?;
        Ok(())
    }
}
