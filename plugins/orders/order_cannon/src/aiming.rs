//! Which ship a cannon picks, how it turns to it, and what keeps it from a lock.

use crate::{
    Cannons,
    gun::{Cover, Gun},
    orders::SHOT,
};
use sortie_sdk::{
    abi::{
        game::collision::{Contact, Sweep},
        space::TICKS_PER_SECOND,
    },
    math::{angle_between, bearing, nose},
    prelude::*,
};
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Only so many of the nearest ships are looked at in picking one.
const MOST_CANDIDATES: usize = 16;
/// The line of fire is followed past at most so many small ships, which are no cover.
const MOST_PASSED: usize = 8;
/// No shot would hurt a ship with any of these.
const PROOF_FLAGS: ShipFlags = ShipFlags(ShipFlags::INVULNERABLE.0 | ShipFlags::SHELTERED.0);
/// The indices of yaw and pitch in a part's `swivel`.
const YAW: usize = 0;
const PITCH: usize = 1;

sortie_sdk::settings! {
    pub struct MissionKeys in "mission" {
        /// Whether `siege_shot` at one ship takes it even if it is invulnerable or cannot be targeted, and at any range
        /// while the lock is held, as in StarLancer.
        #[setting(default = false)]
        cannon_obeys: bool,
    }
}

/// Turns the cannon toward a point for one tick.
pub fn turn_toward(world: &mut World, gun: &Gun, point: Vector) {
    let parts = world.parts(gun.ship);
    let yaw = f64::from(parts[gun.base].swivel[YAW]);
    let pitch = f64::from(parts[gun.barrel].swivel[PITCH]);
    let pivot = gun.pivot(world);
    let unturned = pivot.rotation * (about_y(yaw) * about_x(pitch)).inverse();
    let [wanted_pitch, wanted_yaw] = bearing(&(unturned.inverse() * (point - pivot.translation.vector)));

    let most = gun.keys.turn_rate.to_radians() / f64::from(TICKS_PER_SECOND);
    let yaw_left = (wanted_yaw - yaw + PI).rem_euclid(TAU) - PI;
    let pitch_left = wanted_pitch.clamp(-gun.keys.depression.to_radians(), FRAC_PI_2) - pitch;
    let parts = world.parts_mut(gun.ship);
    parts[gun.base].swivel[YAW] = (yaw + yaw_left.clamp(-most, most)).rem_euclid(TAU) as f32;
    parts[gun.barrel].swivel[PITCH] = (pitch + pitch_left.clamp(-most, most)) as f32;
}

impl Cannons {
    /// The intact ships that an order is aimed at. With no target, those are the nearest enemies.
    pub fn ships_under(&self, view: &View, gun: &Gun, task: &Task) -> Result<Vec<Object>> {
        let game = &self.game;
        let mut ships: Vec<Object> = if task.group != Name::NONE || task.target != Object::NONE {
            game.targets_of(view, task)?
        } else {
            let side = game.side_of(view, gun.ship);
            game.nearest_enemies(view, view.position(gun.ship), side, MOST_CANDIDATES as u32)?.into()
        };
        ships.retain(|&ship| ship != gun.ship && game.is_intact(view, ship));
        Ok(ships)
    }

    /// Whether an order is a shot at one ship, which the cannon may not pass over.
    pub fn must_obey(&self, view: &View, task: &Task) -> Result<bool> {
        let is_at_one = task.order == Name::new(SHOT) && task.group == Name::NONE && task.target != Object::NONE;
        Ok(is_at_one && self.game.mission::<MissionKeys>(view)?.cannon_obeys)
    }

    /// The nearest ship that is neither cloaked nor invulnerable. One that it could lock on to comes before any other.
    pub fn pick(&self, view: &View, gun: &Gun, task: &Task) -> Result<Object> {
        let game = &self.game;
        let mut ships = self.ships_under(view, gun, task)?;
        if self.must_obey(view, task)? {
            return Ok(ships.first().copied().unwrap_or_default());
        }
        ships.retain(|&ship| game.is_valid_target(view, ship) && !game.is(view, ship, PROOF_FLAGS));
        ships.retain(|&ship| self.spared.read(view, ship) == 0);
        // It does not keep its muzzle on a player who is too near to shoot.
        ships.retain(|&ship| self.out_of_reach(view, gun, ship) != Some("near"));
        let pivot = gun.pivot(view).translation.vector;
        let distance = |ship: &Object| (view.position(*ship) - pivot).norm();
        ships.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        ships.truncate(MOST_CANDIDATES);
        for &ship in &ships {
            let is_in_reach = self.out_of_reach(view, gun, ship).is_none() && !is_beneath(view, gun, ship);
            if is_in_reach && self.cover_of(view, gun, ship)?.is_none() {
                return Ok(ship);
            }
        }
        Ok(ships.first().copied().unwrap_or_default())
    }

    /// Why a ship cannot be locked on to however the cannon turns, if it cannot.
    fn out_of_reach(&self, view: &View, gun: &Gun, ship: Object) -> Option<&'static str> {
        let distance = (view.position(ship) - gun.pivot(view).translation.vector).norm();
        if self.game.is(view, ship, ShipFlags::CLOAKED) {
            Some("cloak")
        } else if distance > gun.keys.range {
            Some("far")
        } else if distance < gun.keys.nearest && self.game.seat_of(view, ship).is_some() {
            Some("near")
        } else {
            None
        }
    }

    /// Why the cannon cannot have a lock on a ship now, cover aside, if it cannot.
    pub fn hindrance(&self, view: &View, gun: &Gun, ship: Object) -> Option<&'static str> {
        self.out_of_reach(view, gun, ship).or(is_off_line(view, gun, ship).then_some("angle"))
    }

    /// The first rock, wreck, hull or ground between the muzzle and a ship.
    pub fn cover_of(&self, view: &View, gun: &Gun, ship: Object) -> Result<Option<Contact>> {
        if gun.keys.cover == Cover::Ignored {
            return Ok(None);
        }
        Ok(self.first_in_line(view, gun, ship)?.filter(|contact| contact.object != ship))
    }

    /// Where the line from the muzzle to a ship first meets that ship, or anything large.
    pub fn first_in_line(&self, view: &View, gun: &Gun, ship: Object) -> Result<Option<Contact>> {
        let end = view.position(ship);
        let mut start = gun.muzzle(view);
        let mut passed = gun.ship;
        for _ in 0..MOST_PASSED {
            let times = [view.tick().into(); 2];
            let line =
                Sweep { from: start.abi(), to: end.abi(), times, ignores: [gun.ship, passed], ..Sweep::default() };
            let contacts = self.game.space(view)?.sweep(view, [line].as_slice().into())?;
            let Some(&contact) = contacts.first() else { break };
            let is_small = self.game.ships.read(view, contact.object).kind != Name::NONE
                && !self.game.is(view, contact.object, ShipFlags(ShipFlags::CAPITAL.0 | ShipFlags::SCENERY.0));
            if contact.object == ship || !is_small {
                return Ok(Some(contact));
            }
            start = start.lerp(&end, contact.along);
            passed = contact.object;
        }
        Ok(None)
    }
}

pub fn is_off_line(view: &View, gun: &Gun, ship: Object) -> bool {
    let pivot = gun.pivot(view);
    angle_between(&nose(&pivot), &(view.position(ship) - pivot.translation.vector)) > gun.keys.arc.to_radians()
}

/// Whether a ship is further below the cannon than it can point.
fn is_beneath(view: &View, gun: &Gun, ship: Object) -> bool {
    let down = view.part_place(gun.ship, gun.base, When::Now).rotation * Vector::y();
    let way = view.position(ship) - gun.pivot(view).translation.vector;
    let dip = FRAC_PI_2 - angle_between(&down, &way);
    dip > (gun.keys.depression + gun.keys.arc).to_radians()
}
