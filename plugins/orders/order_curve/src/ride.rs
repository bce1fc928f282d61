//! The orders `ride` and `attach`: the ship keeps its place in its target's frame, wherever that goes.

use sortie_sdk::{abi::space::Pose, prelude::*};
use std::{cell::Cell, rc::Rc};

/// The ship keeps the attitude that it had to its target.
const RIDE: &str = "ride";
/// The ship turns to face as its target does, as in the original.
const ATTACH: &str = "attach";
/// The most ships that can ride one on another.
const LONGEST_CHAIN: usize = 16;
/// The slot of `passes_through` that holds what a ship rides. Ships that share it pass through each other too.
const PASS_THROUGH_SLOT: usize = 3;
/// Riders are placed after the ships that wait on launch points, as they may ride one of those.
const RANK: i32 = 10;

struct Riders {
    game: Game,
    /// Each rider's pose in its carrier's frame.
    mounts: Column<Pose>,
    /// Whether any ship has been given one of the orders. Until then there is nobody to look for.
    are_any: Cell<bool>,
}

struct RideOrder {
    riders: Rc<Riders>,
    turns_as_carrier: bool,
}

pub fn provide(host: &Host) -> Result {
    let riders = Rc::new(Riders {
        game: Game::new(host)?,
        mounts: host.column("sortie.ride_mount")?,
        are_any: Cell::new(false),
    });
    host.provide(RIDE, OrderRef::of(RideOrder { riders: riders.clone(), turns_as_carrier: false }))?;
    host.provide(ATTACH, OrderRef::of(RideOrder { riders: riders.clone(), turns_as_carrier: true }))?;
    host.provide_ranked("riders", RANK, SystemRef::of(riders))
}

fn is_a_ride(task: &Task) -> bool {
    task.order == const { Name::new(RIDE) } || task.order == const { Name::new(ATTACH) }
}

impl Riders {
    fn carrier_of(&self, view: &View, ship: Object) -> Option<Object> {
        let task = self.game.tasks.get(view, ship).filter(|task| is_a_ride(task))?;
        Some(task.target).filter(|&carrier| view.is_alive(carrier))
    }

    /// How many ships are under a rider. A ring counts as one too many.
    fn depth(&self, view: &View, ship: Object) -> usize {
        let chain = std::iter::successors(self.carrier_of(view, ship), |&carrier| self.carrier_of(view, carrier));
        chain.take(LONGEST_CHAIN + 1).count()
    }

    fn hold(&self, world: &mut World, ship: Object) {
        let Some(carrier) = self.carrier_of(world, ship) else { return };
        let mount = self.mounts.read(world, ship).na();
        let now = world.place(carrier) * mount;
        let next = world.place_at(carrier, When::Next) * mount;
        let is_step = world.is_step();
        if let Some(body) = world.body_mut(ship) {
            body.pose = now.abi();
            body.next = next.abi();
            if is_step {
                body.velocity = (next.translation.vector - now.translation.vector).abi();
            }
        }
    }
}

impl Order for RideOrder {
    fn traits(&self) -> Result<Traits> {
        Ok(Traits { for_players: 1, ..Traits::default() })
    }

    fn begin(&self, world: &mut World, ship: Object) -> Result {
        let Riders { game, mounts, are_any } = &*self.riders;
        let carrier = game.tasks.read(world, ship).target;
        let mut mount = world.place(carrier).inverse() * world.place(ship);
        if self.turns_as_carrier {
            mount.rotation = Rotation::identity();
        }
        mounts.change(world, ship, |row| *row = mount.abi());
        are_any.set(true);
        game.ship(world, ship).zero_controls().set_motion(Name::NONE).set_rates([0.0; 3]);
        game.ships.change(world, ship, |row| row.passes_through[PASS_THROUGH_SLOT] = carrier);
        Ok(())
    }

    /// The order ends when there is nothing left to ride.
    fn update(&self, world: &mut World, ships: RSlice<'_, Object>) -> Result {
        let game = &self.riders.game;
        for &ship in ships {
            let task = game.tasks.read(world, ship);
            if !is_a_ride(&task) {
                continue;
            }
            let is_too_deep = self.riders.depth(world, ship) > LONGEST_CHAIN;
            if is_too_deep {
                let name = world.name_of(ship);
                let message =
                    format!("{name:?} rides itself, or a chain of more than {LONGEST_CHAIN} ships, so it lets go");
                game.host.warn(Error::new(message).help("give it another target."));
            }
            if is_too_deep || !world.is_alive(task.target) || game.is(world, task.target, ShipFlags::EXPLODING) {
                game.orders(world)?.pop(world, ship)?;
            }
        }
        Ok(())
    }

    fn end(&self, world: &mut World, ship: Object) -> Result {
        let game = &self.riders.game;
        game.ship(world, ship).set_motion(motion::NORMAL);
        game.ships.change(world, ship, |row| row.passes_through[PASS_THROUGH_SLOT] = Object::NONE);
        Ok(())
    }
}

impl System for Riders {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::RIDERS)
    }

    fn run(&self, world: &mut World) -> Result {
        if !self.are_any.get() {
            return Ok(());
        }
        let mut riders = self.game.tasks.matching(world, is_a_ride);
        riders.sort_by_cached_key(|&ship| self.depth(world, ship));
        for ship in riders {
            self.hold(world, ship);
        }
        Ok(())
    }
}
