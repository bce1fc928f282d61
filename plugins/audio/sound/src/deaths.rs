//! The sound that a ship blows up with, which goes by its size.

use crate::{moment::Moment, pool::Class};
use sortie_sdk::prelude::*;

const BOMBER: Name = Name::new("bomber");
/// A ship of less than this radius is a drone, or as small as one.
const FIGHTER_RADIUS: f64 = 580.0;
/// From these radii on, it is a bomber or a gunship, a corvette, and a giant.
const HEAVY_RADIUS: f64 = 1500.0;
const CORVETTE_RADIUS: f64 = 4000.0;
const GIANT_RADIUS: f64 = 23_000.0;

/// The variants for each size, from the smallest.
const VARIANTS: [[&str; 3]; 5] = [
    ["drone_explosion", "drone_explosion_2", "drone_explosion_3"],
    ["explosion", "explosion_2", "explosion_3"],
    ["heavy_explosion", "heavy_explosion_2", "heavy_explosion_3"],
    ["corvette_explosion", "corvette_explosion_2", "corvette_explosion_3"],
    ["capital_explosion", "capital_explosion_2", "capital_explosion_3"],
];

#[derive(Default)]
pub struct Deaths {
    /// How many ships of each size have blown up, so that they take the variants in turn.
    counts: [usize; VARIANTS.len()],
}

impl Deaths {
    /// The name of the sound, and the class of voice that it takes.
    pub fn sound_of(&mut self, moment: &Moment, object: Object) -> (&'static str, Class) {
        let ship = moment.game.ships.read(moment.view, object);
        let is_capital = ship.flags.has(ShipFlags::CAPITAL);
        let class = if is_capital { Class::Guaranteed } else { Class::Explosion };
        if !moment.settings.deaths_by_size {
            return (if is_capital { "capital_explosion" } else { "explosion" }, class);
        }
        let radius = if ship.class == BOMBER { ship.radius.max(HEAVY_RADIUS) } else { ship.radius };
        let size =
            [FIGHTER_RADIUS, HEAVY_RADIUS, CORVETTE_RADIUS, GIANT_RADIUS].partition_point(|&least| radius >= least);
        let turn = self.counts[size] % VARIANTS[size].len();
        self.counts[size] += 1;
        (VARIANTS[size][turn], class)
    }
}
