//! Adds the ground to the answers of `space`, so that it stops shots.

use crate::{Terrain, land::Land};
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Misses, Space, Sweep},
        space::Vec3,
    },
    abi_stable::std_types::ROption,
    prelude::*,
};

/// Where the sweep with this index meets the ground.
fn ground_contact(land: &Land, index: u32, sweep: &Sweep) -> Option<Contact> {
    if sweep.misses.has(Misses::BYSTANDERS) || sweep.ignores.contains(&land.object) {
        return None;
    }
    let from = sweep.from.na();
    let to = sweep.to.na();
    let along = land.field.cast(from, to, 0.0)?;
    let at = from.lerp(&to, along);
    let normal = land.field.normal(at);
    Some(Contact { object: land.object, sweep: index, part: 0, along, at: at.abi(), normal: normal.abi() })
}

impl Space for Terrain {
    fn sweep(&self, view: &View, sweeps: RSlice<'_, Sweep>) -> Result<RVec<Contact>> {
        let ship_contacts = self.ship_space.sweep(view, sweeps)?;
        let Some(land) = self.land.get() else { return Ok(ship_contacts) };
        let mut ship_contacts = ship_contacts.into_iter().peekable();
        let mut contacts = RVec::new();
        for (index, sweep) in (0..).zip(sweeps) {
            let with_ship = ship_contacts.next_if(|contact| contact.sweep == index);
            match (with_ship, ground_contact(land, index, sweep)) {
                (Some(ship), Some(ground)) if ground.along.total_cmp(&ship.along).is_lt() => contacts.push(ground),
                (Some(first), _) | (None, Some(first)) => contacts.push(first),
                (None, None) => {}
            }
        }
        Ok(contacts)
    }

    fn within(&self, view: &View, centre: Vec3, radius: f64) -> Result<RVec<Contact>> {
        self.ship_space.within(view, centre, radius)
    }

    fn nearest(&self, view: &View, point: Vec3, side: Side, most: u32) -> Result<RVec<Object>> {
        self.ship_space.nearest(view, point, side, most)
    }

    fn nearest_enemies(&self, view: &View, point: Vec3, side: Side, most: u32) -> Result<ROption<RVec<Object>>> {
        self.ship_space.nearest_enemies(view, point, side, most)
    }

    fn altitude(&self, view: &View, point: Vec3) -> Result<f64> {
        match self.land.get() {
            Some(land) => Ok(land.field.altitude(point.na())),
            None => self.ship_space.altitude(view, point),
        }
    }
}
