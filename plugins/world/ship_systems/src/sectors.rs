//! A mission's sectors, and who is in each.

use crate::{Systems, keys::MissionKeys};
use sortie_sdk::{events, prelude::*};
use std::rc::Rc;

/// A place that a warp drive can reach.
pub struct Sector {
    pub name: String,
    /// The point at its middle.
    pub point: Object,
    /// Where that point is.
    pub position: Vector,
    sky: Option<String>,
}

/// The ships in one sector, by how they stand to some ship.
#[derive(Clone, Copy, Default)]
pub struct ShipCount {
    pub enemies: u32,
    pub friends: u32,
}

pub fn provide(host: &Host, systems: &Rc<Systems>) -> Result {
    host.provide("sectors", FitterRef::of(SectorCheck { systems: systems.clone() }))
}

/// The index of the sector that a place is in: the one with the nearest middle.
pub fn sector_at(sectors: &[Sector], place: Vector) -> Option<usize> {
    let gap = |index: usize| (sectors[index].position - place).norm();
    (0..sectors.len()).min_by(|&one, &other| gap(one).total_cmp(&gap(other)))
}

/// Checks, as ships are made, that each sector has its point.
struct SectorCheck {
    systems: Rc<Systems>,
}

impl Fitter for SectorCheck {
    fn fit(&self, world: &mut World, _: RSlice<'_, NewShip>) -> Result {
        for sector in self.systems.game.mission::<MissionKeys>(world)?.sector {
            if world.find(&sector.name.value).is_none() {
                let error = Error::new(format_args!("no point is called {:?}", sector.name.value));
                return Err(error.help("add a [[point]] of that name, at the sector's middle.").at(sector.name.span));
            }
        }
        Ok(())
    }
}

impl Systems {
    /// The mission's sectors, in its order.
    pub fn sectors(&self, view: &View) -> Vec<Sector> {
        let Ok(keys) = self.game.mission::<MissionKeys>(view) else { return Vec::new() };
        let mut sectors = Vec::new();
        for listed in keys.sector {
            if let Some(point) = view.find(&listed.name.value) {
                let position = view.position(point);
                sectors.push(Sector { name: listed.name.value, point, position, sky: listed.sky });
            }
        }
        sectors
    }

    /// How many enemies and how many friends a ship has in each sector.
    pub fn count_ships(&self, view: &View, ship: Object, sectors: &[Sector]) -> Vec<ShipCount> {
        let side = self.game.ships.read(view, ship).side;
        let mut counts = vec![ShipCount::default(); sectors.len()];
        for (other, row) in self.game.ships.iter(view) {
            if other == ship || !row.is_valid_target() {
                continue;
            }
            let Some(index) = sector_at(sectors, view.position(other)) else { continue };
            if side.fights(row.side) {
                counts[index].enemies += 1;
            } else if row.side == side {
                counts[index].friends += 1;
            }
        }
        counts
    }

    /// Gives a player who has come to a place the sky of its sector.
    pub fn enter_sector(&self, world: &mut World, ship: Object, place: Vector) {
        let Some(seat) = self.game.seat_of(world, ship) else { return };
        let sectors = self.sectors(world);
        let Some(index) = sector_at(&sectors, place) else { return };
        let sector = &sectors[index];
        if let Some(sky) = &sector.sky {
            world.emit(events::Sky { name: sky.clone().into(), seat: Some(seat) });
        }
        world.emit(events::Sector { ship, name: sector.name.clone().into() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_in_the_sector_with_the_nearest_middle() {
        let sector = |x| Sector { name: String::new(), point: Object::NONE, position: Vector::x() * x, sky: None };
        let sectors = [sector(0.0), sector(100.0), sector(-40.0)];
        assert_eq!(sector_at(&sectors, Vector::new(49.0, 500.0, 0.0)), Some(0));
        assert_eq!(sector_at(&sectors, Vector::new(51.0, 500.0, 0.0)), Some(1));
        assert_eq!(sector_at(&sectors, Vector::new(-21.0, 0.0, 0.0)), Some(2));
        assert_eq!(sector_at(&[], Vector::zeros()), None);
    }
}
