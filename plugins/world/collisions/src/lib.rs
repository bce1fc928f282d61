//! Ships as solid things: what touches what, and what becomes of two that meet. The rules: `docs/combat.md`.
//!
//! On each step it takes a snapshot of every ship's way, which answers all questions until the next.

mod bounce;
mod lookout;
mod shapes;
mod sieve;
mod snapshot;
mod tree;

use shapes::Shapes;
use snapshot::Snapshot;
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Space, SpaceRef, Sweep},
        space::Vec3,
    },
    prelude::*,
};
use std::{cell::RefCell, rc::Rc};

sortie_sdk::plugin! {
    id: "collisions",
    description: "Finds what touches what, face by face on capital ships, and bounces ships off each other.",
    needs: ["flight"],
    start: start,
}

/// How many sweeps make a piece of work that is worth another thread's time.
const RUN: usize = 512;

pub struct Collisions {
    combat: Combat,
    shapes: RefCell<Shapes>,
    snapshot: RefCell<Snapshot>,
}

fn start(host: &Host) -> Result {
    let (shapes, snapshot) = Default::default();
    let collisions = Rc::new(Collisions { combat: Combat::new(host)?, shapes, snapshot });
    host.provide("space", SpaceRef::of(collisions.clone()))?;
    host.provide("collisions", SystemRef::of(collisions))
}

impl System for Collisions {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::COLLISIONS)
    }

    fn run(&self, world: &mut World) -> Result {
        if !world.is_step() {
            return Ok(());
        }
        let snapshot = &mut *self.snapshot.borrow_mut();
        snapshot.take(&self.combat, world, &mut self.shapes.borrow_mut());
        let blows = bounce::all(&self.combat, world, snapshot)?;
        lookout::refresh(&self.combat, world, snapshot)?;
        self.combat.strike(world, &blows)
    }
}

impl Space for Collisions {
    fn sweep(&self, _: &View, sweeps: RSlice<'_, Sweep>) -> Result<RVec<Contact>> {
        let snapshot = &*self.snapshot.borrow();
        let runs = self.combat.host.parallel_runs(&sweeps, RUN, |first, run| {
            let numbered = (first as u32..).zip(run);
            numbered.filter_map(|(sweep, way)| Some(Contact { sweep, ..snapshot.sweep(way)? })).collect::<Vec<_>>()
        })?;
        Ok(runs.concat().into())
    }

    fn within(&self, view: &View, centre: Vec3, radius: f64) -> Result<RVec<Contact>> {
        Ok(self.snapshot.borrow().within(centre.na(), radius, view.tick().into()).into())
    }

    fn nearest(&self, _: &View, point: Vec3, side: Side, most: u32) -> Result<RVec<Object>> {
        Ok(self.snapshot.borrow().nearest(point.na(), side, most as usize).into())
    }

    fn altitude(&self, _: &View, point: Vec3) -> Result<f64> {
        Ok(-point.y)
    }
}
