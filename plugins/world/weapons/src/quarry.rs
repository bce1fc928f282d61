//! The enemies of a turret that is only meant for some sorts of ship.

use sortie_sdk::{class, prelude::*};
use std::cell::OnceCell;

/// A turret chooses among so many of the nearest enemies of a sort.
const CANDIDATES: usize = 4;

sortie_sdk::choice! {
    /// A sort of ship that a turret may be meant for.
    pub enum Quarry {
        /// A ship of the class `torpedo`.
        Torpedo = "torpedo",
        /// Any other ship that is not a capital ship.
        Small = "small",
        Capital = "capital",
    }
}

impl Quarry {
    pub fn of(ship: &Ship) -> Self {
        if ship.class == class::TORPEDO {
            Self::Torpedo
        } else if ship.flags.has(ShipFlags::CAPITAL) {
            Self::Capital
        } else {
            Self::Small
        }
    }
}

/// One step's capital ships and torpedoes. They are few, so they are listed once, when a turret first asks.
#[derive(Default)]
pub struct Sightings(OnceCell<Vec<Object>>);

impl Sightings {
    /// A few of a side's enemies of one sort, within a distance of a point, the nearest first.
    pub fn near(
        &self,
        game: &Combat,
        view: &View,
        side: Side,
        quarry: Quarry,
        point: Vector,
        reach: f64,
    ) -> Result<Vec<Object>> {
        let distance = |ship: &Object| (view.position(*ship) - point).norm();
        let is_wanted = |object: &Object| {
            let ship = game.ships.read(view, *object);
            Quarry::of(&ship) == quarry && side.fights(ship.side) && distance(object) <= reach
        };
        if quarry == Quarry::Small {
            let nearest = game.nearest_enemies(view, point, side, CANDIDATES as u32)?;
            return Ok(nearest.into_iter().filter(is_wanted).collect());
        }
        let list = || game.ships.matching(view, |ship| ship.is_valid_target() && Quarry::of(ship) != Quarry::Small);
        let mut found: Vec<Object> = self.0.get_or_init(list).iter().copied().filter(is_wanted).collect();
        found.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        found.truncate(CANDIDATES);
        Ok(found)
    }
}
