//! Ships as solid things: what touches what, and what becomes of two that meet. The rules: `docs/combat.md`.
//!
//! On each step it takes a snapshot of every ship's path, which answers all questions until the next step.
//! A **share** is a fraction: 0 is the start of a step or of a path, and 1 is its end.

mod ball_cast;
mod bounce;
mod box_tree;
mod lookout;
mod occupancy;
mod shapes;
mod snapshot;
mod solid;
mod swerve;

use shapes::ShapeCache;
use snapshot::{Snapshot, Targets};
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Space, SpaceRef, Sweep},
        space::Vec3,
    },
    abi_stable::std_types::ROption,
    prelude::*,
    state::provide_state,
};
use std::{cell::RefCell, rc::Rc};
use swerve::Swerves;

sortie_sdk::plugin! {
    id: "collisions",
    description: "Finds what touches what, face by face on capital ships, and bounces ships off each other.",
    needs: ["flight"],
    seats: true,
    settings: [Settings::KEYS],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether computer pilots brake and turn in time for any hull, rock or wreck, whatever their order.
        #[switch(improvement, original = false, improved = true, formerly = false)]
        swerving: bool,
        /// Whether a ball is only tested against the faces that it might touch. A test of one that it clearly misses
        /// can find a touch by rounding, which an old recording would need.
        #[setting(default = true, formerly = false, hidden)]
        quick_sweeps: bool,
    }
}

/// Pilots swerve before any ship is moved.
const SWERVE_RANK: i32 = -100;

/// How many sweeps make a piece of work that is worth another thread's time.
const SWEEPS_A_JOB: usize = 512;

struct Collisions {
    combat: Combat,
    shapes: RefCell<ShapeCache>,
    snapshot: RefCell<Snapshot>,
    swerves: Option<Rc<Swerves>>,
}

fn start(host: &Host) -> Result {
    let mut swerves = None;
    let settings: Settings = host.settings()?;
    if settings.swerving {
        let system = Rc::new(Swerves::new(host)?);
        host.provide_ranked("swerve", SWERVE_RANK, SystemRef::of(system.clone()))?;
        swerves = Some(system);
    }
    let combat = Combat::new(host)?;
    let shapes = RefCell::new(ShapeCache::new(settings.quick_sweeps));
    let collisions = Rc::new(Collisions { combat, shapes, snapshot: RefCell::default(), swerves });
    host.provide("space", SpaceRef::of(collisions.clone()))?;
    host.provide("collisions", SystemRef::of(collisions.clone()))?;
    provide_state(host, "sortie.collisions", move |state| collisions.snapshot.borrow().write_state(state))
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
        snapshot.retake(&self.combat, world, &mut self.shapes.borrow_mut());
        let blows = bounce::resolve_all(&self.combat, world, snapshot);
        if world.tick().is_multiple_of(lookout::REFRESH_TICKS) {
            lookout::refresh(&self.combat, world, snapshot, self.swerves.is_none())?;
            if let Some(swerves) = &self.swerves {
                swerves.plan(world, snapshot)?;
            }
        }
        self.combat.strike(world, &blows)
    }
}

impl Space for Collisions {
    fn sweep(&self, _: &View, sweeps: RSlice<'_, Sweep>) -> Result<RVec<Contact>> {
        let snapshot = &*self.snapshot.borrow();
        if sweeps.len() <= SWEEPS_A_JOB {
            return Ok(snapshot.sweep_all(0, &sweeps).into());
        }
        let jobs =
            self.combat.host.parallel_runs(&sweeps, SWEEPS_A_JOB, |first, job| snapshot.sweep_all(first, job))?;
        Ok(jobs.concat().into())
    }

    fn within(&self, view: &View, centre: Vec3, radius: f64) -> Result<RVec<Contact>> {
        Ok(self.snapshot.borrow().within(centre.na(), radius, view.tick().into()).into())
    }

    fn nearest(&self, _: &View, point: Vec3, side: Side, most: u32) -> Result<RVec<Object>> {
        Ok(self.snapshot.borrow().nearest(point.na(), Targets::OnSide(side), most as usize).into())
    }

    fn nearest_enemies(&self, _: &View, point: Vec3, side: Side, most: u32) -> Result<ROption<RVec<Object>>> {
        let enemies = self.snapshot.borrow().nearest(point.na(), Targets::EnemiesOf(side), most as usize);
        Ok(ROption::RSome(enemies.into()))
    }

    fn altitude(&self, _: &View, point: Vec3) -> Result<f64> {
        Ok(-point.y)
    }
}
