//! Lays the mission's land, and puts each new ship on it or over it.

use crate::{Terrain, land::Land};
use sortie_sdk::{prelude::*, read::table};

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// The name of a file in terrains/.
        terrain: Option<Located<String>>,
    }

    pub struct ShipRecord in "mission.ship" {
        /// How far above the ground it starts, in place of its position's Y.
        #[setting(range = -1e12..=1e12)]
        altitude: Option<f64>,
    }

    pub struct GroundTable in "ship.ground" {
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

impl Fitter for Terrain {
    fn fit(&self, world: &mut World, ships: RSlice<'_, NewShip>) -> Result {
        self.land.lay_once(&self.game, world)?;
        for ship in ships {
            let keys: GroundTable = table(&ship.kind, "ground")?;
            let altitude = ShipRecord::read(&ship.record)?.altitude;
            self.wings.change(world, ship.object, |wings| wings.stall = keys.stall);
            if let Some(land) = self.land.get() {
                if keys.stands {
                    self.game.ship(world, ship.object).set_flag(ShipFlags::ANCHORED, true);
                }
                if let Some(altitude) = altitude.or_else(|| standing_altitude(world, ship.object, &keys)) {
                    set_altitude(world, ship.object, land, altitude);
                }
            }
            self.give_airspeed(world, ship.object);
        }
        Ok(())
    }
}

/// How far above the ground a ship's middle is, if its type stands there.
fn standing_altitude(view: &View, ship: Object, keys: &GroundTable) -> Option<f64> {
    if !keys.stands {
        return None;
    }
    Some(view.model(ship)?.bounds.max.y - keys.sunk)
}

fn set_altitude(world: &mut World, ship: Object, land: &Land, altitude: f64) {
    let mut place = world.place(ship);
    place.translation.y = -land.field.height(place.translation.x, place.translation.z) - altitude;
    world.put(ship, &place);
}
