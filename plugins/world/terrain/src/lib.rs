//! A planet's surface, its sky, and flight in its air. The manual: `docs/terrain.md`.

mod air;
mod altimeter;
mod bench;
mod draw;
mod field;
mod file;
mod ground;
mod images;
mod perlin;
mod relief;
mod shaping;
mod tiles;

use field::Field;
use file::{Cut, TerrainFile};
use sortie_sdk::{
    abi::{
        game::{collision::SpaceRef, motion::MotionRef, shipyard::FIT_STATS},
        host::tools::{Checker, CheckerRef, ScenarioRef},
    },
    command::{Command, Sort, give},
    prelude::*,
    read::table,
};
use std::{cell::OnceCell, rc::Rc};

sortie_sdk::plugin! {
    id: "terrain",
    description: "A planet's surface, its sky, and flight in its air.",
    needs: ["collisions"],
    settings: [Settings::KEYS, MissionKeys::KEYS, Record::KEYS, TypeKeys::KEYS, TerrainFile::KEYS, Cut::KEYS],
    provides: [altitude()],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// How finely the ground is drawn: a tile gives way to coarser ones at this many times its own width.
        #[setting(default = 16.0, range = 6.0..=48.0, presentation)]
        detail: f64,
        /// Whether near ground has bumps, strata and the shadows of ships.
        #[setting(default = true, presentation)]
        fine_shading: bool,
    }

    struct MissionKeys in "mission" {
        /// The name of a file in terrains/.
        terrain: Option<Located<String>>,
    }

    struct Record in "mission.ship" {
        /// How far above the ground it starts, in place of its position's Y.
        altitude: Option<f64>,
    }

    struct TypeKeys in "ship.ground" {
        /// Whether it stands on the ground, wherever a mission with a terrain puts it.
        #[setting(default = false)]
        stands: bool,
        /// How much of its model is then below the ground.
        #[setting(default = 0.0, range = 0.0..=1e5)]
        sunk: f64,
        /// In atmospheric motion, the share of its top speed below which its wings cannot hold it up.
        #[setting(default = 0.28, range = 0.0..=1.0)]
        stall: f64,
    }
}

sortie_sdk::plain! {
    /// How a ship takes to a planet.
    pub struct Footing {
        stall: f64,
    }
}

/// The mission's surface.
pub struct Land {
    file: TerrainFile,
    field: Field,
    colours: Option<image::RgbImage>,
    /// What shots and ships are said to have hit.
    object: Object,
}

pub struct Terrain {
    game: Combat,
    /// What answers for everything but the ground.
    ships: SpaceRef,
    footings: Column<Footing>,
    /// It comes from files alone, as the mission's first ships are made.
    land: OnceCell<Option<Land>>,
}

fn start(host: &Host) -> Result {
    let (game, ships, footings) = (Combat::new(host)?, host.need("space")?, host.column("footing")?);
    let terrain = Rc::new(Terrain { game, ships, footings, land: OnceCell::new() });
    host.provide("space", SpaceRef::of(terrain.clone()))?;
    host.provide_ranked("terrain", FIT_STATS + 1, FitterRef::of(terrain.clone()))?;
    host.provide_ranked("terrain", 1, SystemRef::of(terrain.clone()))?;
    host.provide(air::NAME, MotionRef::of(terrain.clone()))?;
    host.provide("terrain", CheckerRef::of(terrain.clone()))?;
    host.provide("terrain", ScenarioRef::of(bench::Flyover))?;
    draw::provide(host, &terrain)?;
    altimeter::provide(host, &terrain)
}

fn altitude() -> Command {
    let command = Command::new("altitude", "How far a ship or a point is above the ground.", |call| {
        let place = call.world.position(call.first(0)?).abi();
        give(Combat::new(&call.game.host)?.space(call.world)?.altitude(call.world, place)?)
    });
    command.takes("who", Sort::TEXT).gives(Sort::NUMBER)
}

impl Land {
    fn load(host: &Host, path: &str) -> Result<Self> {
        let file: TerrainFile = host.document(path, "terrain")?;
        file.check()?;
        let field = match &file.heights {
            Some(path) => images::heights(host, &file, path)?,
            None => perlin::generate(host, &file)?,
        };
        let colours = file.colours.as_ref().map(|path| images::colours(host, &file, path, &field)).transpose()?;
        Ok(Self { file, field, colours, object: Object::NONE })
    }
}

impl Terrain {
    fn land(&self) -> Option<&Land> {
        self.land.get()?.as_ref()
    }

    fn lay(&self, world: &mut World) -> Result<Option<Land>> {
        let Some(name) = self.game.mission::<MissionKeys>(world)?.terrain else { return Ok(None) };
        let land = Land::load(&self.game.host, &format!("terrains/{}.toml", name.value));
        let land = land.map_err(|error| error.at(name.span))?;
        let object = world.spawn("", None, &Place::identity())?;
        let flags = ShipFlags(ShipFlags::SCENERY.0 | ShipFlags::CAPITAL.0 | ShipFlags::INTANGIBLE.0);
        self.game.ships.change(world, object, |row| *row = Ship { side: Side::NEUTRAL, flags, ..*row });
        Ok(Some(Land { object, ..land }))
    }
}

impl Fitter for Terrain {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        if self.land.get().is_none() {
            let land = self.lay(world)?;
            self.land.get_or_init(|| land);
        }
        for ship in ships {
            let (keys, altitude) = (table::<TypeKeys>(&ship.kind, "ground")?, Record::read(&ship.record)?.altitude);
            self.footings.change(world, ship.object, |row| row.stall = keys.stall);
            if keys.stands && self.land().is_some() {
                self.game.ships.change(world, ship.object, |row| row.flags.set(ShipFlags::ANCHORED, true));
            }
            let foot = world.model(ship.object).filter(|_| keys.stands).map(|model| model.bounds.max.y - keys.sunk);
            if let Some((land, altitude)) = self.land().zip(altitude.or(foot)) {
                let mut place = world.place(ship.object);
                place.translation.y = -land.field.height(place.translation.x, place.translation.z) - altitude;
                world.put(ship.object, &place);
            }
            self.give_airspeed(world, ship.object);
        }
        Ok(())
    }
}

impl Checker for Terrain {
    fn check(&self, _: &mut World, path: RStr<'_>) -> Result {
        Land::load(&self.game.host, &path).map(drop)
    }
}
