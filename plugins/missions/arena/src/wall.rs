//! A mission's `[wall]`: a sphere that keeps small ships in.
//!
//! It is an object at the sphere's middle, whose row of the column `sortie.wall` is its radius. `munitions` ends shots
//! by that.

use sortie_sdk::{
    command::{Command, Sort},
    export::Provide,
    prelude::*,
};
use std::{cell::Cell, rc::Rc};

/// The name of the object, and of its column.
const WALL: &str = "sortie.wall";
/// A wall that is fitted leaves this much room beyond the farthest thing.
const MARGIN: f64 = 5000.0;
/// A ship beyond the first of these many radii is put at the second.
const FARTHEST_RADII: f64 = 1.2;
const RETURN_RADII: f64 = 1.01;
/// A ship that is in the wall is pushed out of it by this many units a step.
const PUSH: f64 = 120.0;
/// It acts once `flight` has moved the ships.
const PUSHING_RANK: i32 = 500;

sortie_sdk::settings! {
    pub struct WallTable in "mission.wall" {
        /// The middle of a sphere that small ships cannot leave, and that ends every shot but flak.
        #[setting(default = Vector::zeros(), range = -1e9..=1e9)]
        centre: Vector,
        /// Its radius. Without one, it is fitted round all that the mission starts with.
        #[setting(range = 10_000.0..=1e7)]
        radius: Option<f64>,
    }
}

#[derive(Clone, Copy)]
pub struct Sphere {
    pub centre: Vector,
    pub radius: f64,
}

pub struct Wall {
    game: Game,
    radii: Column<f64>,
    /// None in a mission that has no wall.
    object: Cell<Object>,
    has_read_mission: Cell<bool>,
}

/// Raises the wall on the first tick, when every field has been laid out.
struct Raising(Rc<Wall>);

pub fn provide(host: &Host) -> Result<Rc<Wall>> {
    let wall = Rc::new(Wall {
        game: Game::new(host)?,
        radii: host.column(WALL)?,
        object: Cell::new(Object::NONE),
        has_read_mission: Cell::new(false),
    });
    host.provide("raise_wall", SystemRef::of(Raising(wall.clone())))?;
    host.provide_ranked("wall", PUSHING_RANK, SystemRef::of(wall.clone()))?;

    let asked = wall.clone();
    let describe = |sphere: Sphere| Fields::default().with("centre", sphere.centre.abi()).with("radius", sphere.radius);
    Command::query("wall", "The mission's wall, or nil if it has none.", move |query| {
        Ok(asked.sphere(query.view).map_or(Value::None, |sphere| describe(sphere).into()))
    })
    .gives_typed(Sort::TABLE, "{ centre: Vec, radius: number }?")
    .provide(host)?;
    Ok(wall)
}

impl Wall {
    pub fn sphere(&self, view: &View) -> Option<Sphere> {
        let object = self.object.get();
        let &radius = self.radii.get(view, object)?;
        Some(Sphere { centre: view.position(object), radius })
    }

    fn raise(&self, world: &mut World) -> Result {
        let mission = self.game.shipyard(world)?.mission()?;
        let Some(table) = mission.get("wall") else { return Ok(()) };
        let WallTable { centre, radius } = WallTable::read(table)?;
        let radius = radius.unwrap_or_else(|| self.fitted_radius(world, centre));
        let object = world.spawn(WALL, None, &place(centre, Rotation::identity()))?;
        self.radii.change(world, object, |row| *row = radius);
        self.object.set(object);
        Ok(())
    }

    fn fitted_radius(&self, view: &View, centre: Vector) -> f64 {
        let reach =
            |object: Object| (view.position(object) - centre).norm() + self.game.ships.read(view, object).radius;
        view.objects().map(reach).fold(0.0, f64::max) + MARGIN
    }
}

/// Takes away the speed that a ship has outward, if it is beyond the wall, and pushes it back.
fn keep_in(world: &mut World, ship: Object, sphere: Sphere) {
    let from_centre = world.position(ship) - sphere.centre;
    let distance = from_centre.norm();
    if distance <= sphere.radius {
        return;
    }
    let outward = from_centre / distance;
    let velocity = world.velocity(ship);
    if distance > FARTHEST_RADII * sphere.radius {
        let rotation = world.place(ship).rotation;
        world.put(ship, &place(sphere.centre + outward * RETURN_RADII * sphere.radius, rotation));
    }
    let velocity = velocity - outward * (velocity.dot(&outward) + PUSH).max(0.0);
    let position = world.position(ship);
    if let Some(body) = world.body_mut(ship) {
        body.velocity = velocity.abi();
        body.next.position = (position + velocity).abi();
    }
}

impl System for Wall {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::MOTION)
    }

    fn run(&self, world: &mut World) -> Result {
        let Some(sphere) = self.sphere(world).filter(|_| world.is_step()) else { return Ok(()) };
        let is_small = |ship: &Ship| ship.kind != Name::NONE && !ship.flags.has(ShipFlags::CAPITAL);
        for ship in self.game.ships.matching(world, is_small) {
            keep_in(world, ship, sphere);
        }
        Ok(())
    }
}

impl System for Raising {
    fn phase(&self) -> Result<Phase> {
        Ok(Phase::INPUT)
    }

    fn run(&self, world: &mut World) -> Result {
        let wall = &self.0;
        if !wall.has_read_mission.replace(true)
            && let Err(problem) = wall.raise(world)
        {
            wall.game.host.warn(problem);
        }
        Ok(())
    }
}
