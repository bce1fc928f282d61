//! What `sortie check` does with a mission and with a ship type.

use crate::{load::Loader, yard::Yard};
use sortie_sdk::{
    abi::{
        game::shipyard::Shipyard,
        host::{readers::MissionReader, tools::Checker},
    },
    prelude::*,
};
use std::rc::Rc;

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
