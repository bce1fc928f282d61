//! Where a new ship starts, which way it faces, and how large it is.

use crate::{
    file::{ShipRecord, facing},
    roster::Roster,
    yard::Yard,
};
use sortie_sdk::prelude::*;

/// Each size is a model of its own, so a table's ships share this many.
const SIZES: u32 = 8;

/// A number from -1 to 1.
fn signed_draw(world: &mut World) -> f64 {
    f64::from(world.draw()) / f64::from(Random::MAX) * 2.0 - 1.0
}

/// Where one ship of a wave starts. The first is number 0.
pub fn starting_place(world: &mut World, record: &ShipRecord, number_in_wave: u32) -> Place {
    let offset = match record.scatter {
        Some(scatter) => scatter.map(|reach| reach * signed_draw(world)),
        None => record.spacing * f64::from(number_in_wave),
    };
    let mut rotation = facing(record.heading, record.pitch, record.roll);
    if let Some(angles) = record.scatter_angles {
        let turn = angles.map(|reach| reach * signed_draw(world));
        rotation *= facing(turn.x, turn.y, turn.z);
    }
    place(record.position + offset, rotation)
}

/// The name of a model at the size that one of a table's ships has.
pub fn sized_model(world: &mut World, record: &ShipRecord, model: &str) -> String {
    let mut size = record.size;
    if record.scatter_size > 1.0 {
        let step = f64::from(world.draw() % SIZES) / f64::from(SIZES - 1) * 2.0 - 1.0;
        size *= sortie_sdk::libm::pow(record.scatter_size, step);
    }
    match (size * 100.0).round() as u32 {
        100 => model.into(),
        percent => format!("{model}*{percent}"),
    }
}

impl Roster {
    /// Checks each `relative_to`, also of ships that come later.
    pub fn check_anchors(&self) -> Result {
        for blueprint in self.entries.iter().filter(|entry| entry.copy == 0).flat_map(|entry| &entry.blueprint) {
            if let Some(anchor) = &blueprint.record.relative_to {
                self.check_known(anchor)?;
            }
        }
        Ok(())
    }
}

impl Yard {
    /// Moves each new ship that has `relative_to` into that ship's frame. If it has gone, the first player stands in.
    pub fn anchor(&self, world: &mut World, ships: &[NewShip]) -> Result {
        for ship in ships {
            let Some(name) = ship.record.get("relative_to") else { continue };
            let named = self.game.first_named(world, name.value.text().unwrap_or_default());
            let anchor = match named.map_err(|error| error.at(name.span))? {
                Object::NONE => self.game.players(world).next().map_or(Object::NONE, |(_, player)| player),
                anchor => anchor,
            };
            let start = world.place(anchor) * world.place(ship.object);
            world.put(ship.object, &start);
        }
        Ok(())
    }
}
