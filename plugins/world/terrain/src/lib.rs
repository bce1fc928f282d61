//! A planet's surface, its sky, and flight in its air. The manual: `docs/terrain.md`.
//!
//! Invariant: `picture` writes nothing that the simulation reads. All that the two share is the [`land::Land`], which
//! gives the same answers from the time that it is laid, and laying it takes a `&mut World`.

mod air;
mod bench;
mod crashes;
mod file;
mod fit;
mod grid;
mod height_field;
mod images;
mod land;
mod perlin;
mod picture;
mod shaping;
mod space;

use land::LandCell;
use sortie_sdk::{
    abi::{
        game::{collision::SpaceRef, motion::MotionRef, shipyard::FIT_STATS},
        host::tools::{Checker, CheckerRef, ScenarioRef},
    },
    command::{Command, OBJECTS, Sort, work},
    prelude::*,
    state::provide_state,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "terrain",
    description: "A planet's surface, its sky, and flight in its air.",
    needs: ["collisions"],
    seats: true,
    settings: [
        Settings::KEYS,
        fit::MissionKeys::KEYS,
        fit::ShipRecord::KEYS,
        fit::GroundTable::KEYS,
        file::TerrainFile::KEYS,
        file::GridKeys::KEYS,
        file::Cut::KEYS
    ],
    provides: [altitude_command()],
    start: start,
}

sortie_sdk::settings! {
    struct Settings {
        /// How finely the ground is drawn: a tile gives way to coarser ones at this many times its own width.
        #[setting(default = 16.0, range = 6.0..=48.0, presentation)]
        detail: f64,
        /// Whether near ground has bumps, strata and the shadows of ships.
        #[setting(default = true, presentation)]
        fine_shading: bool,
        /// How many megabytes of a grid's tiles are kept in memory. Those that are in sight are kept in any case.
        #[setting(default = 64, range = 0..=4096, presentation)]
        tile_memory: u32,
    }
}

/// A ship is put on the ground, or given its airspeed, once it has its handling.
const FITTER_RANK: i32 = FIT_STATS + 1;
/// Within the collision phase, the ground has the last word on where a ship that has bounced ends up.
const SYSTEM_RANK: i32 = 1;

sortie_sdk::plain! {
    /// How a ship flies in air. It is a row of the column `footing`.
    struct Wings {
        /// The share of its top speed below which they cannot hold it up.
        stall: f64,
    }
}

/// The plugin's state for one mission.
struct Terrain {
    game: Combat,
    /// The `space` that this one replaces, which answers for everything but the ground.
    ship_space: SpaceRef,
    wings: Column<Wings>,
    land: LandCell,
}

fn start(host: &Host) -> Result {
    let terrain = Rc::new(Terrain {
        game: Combat::new(host)?,
        ship_space: host.need("space")?,
        wings: host.column("footing")?,
        land: LandCell::default(),
    });
    host.provide("space", SpaceRef::of(terrain.clone()))?;
    host.provide_ranked("terrain", FITTER_RANK, FitterRef::of(terrain.clone()))?;
    host.provide_ranked("terrain", SYSTEM_RANK, SystemRef::of(terrain.clone()))?;
    host.provide(air::MOTION, MotionRef::of(terrain.clone()))?;
    host.provide("terrain", CheckerRef::of(terrain.clone()))?;
    host.provide("terrain", ScenarioRef::of(bench::Flyover))?;
    picture::provide(host, &terrain)?;
    // The rest of the land comes from files alone.
    provide_state(host, "sortie.terrain", move |state| {
        state.plain(&terrain.land.get().map_or(Object::NONE, |land| land.object));
    })
}

fn altitude_command() -> Command {
    let command = Command::query("altitude", "How far a ship or a point is above the ground.", |call| {
        call.spend(work::HEAVY)?;
        let position = call.view.position(call.first(0)?);
        let space = Combat::new(&call.game.host)?.space(call.view)?;
        Ok(space.altitude(call.view, position.abi())?.into())
    });
    command.takes("who", Sort::TEXT).naming(OBJECTS).gives(Sort::NUMBER)
}

impl Checker for Terrain {
    fn check(&self, _: &mut World, path: RStr<'_>) -> Result {
        match land::Land::load(&self.game.host, &path)?.field.grid() {
            Some(grid) => grid.check_every_tile(),
            None => Ok(()),
        }
    }
}
