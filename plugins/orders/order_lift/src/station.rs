//! How a lifter comes to hover over a pod or a place, and keeps its station there.

use crate::{Freight, Lifter, holding::CARRIER_SLOT, keys::LifterTable};
use sortie_sdk::{
    abi::space::TICKS_PER_STEP,
    libm,
    math::{between, locate, seen_from},
    order::Flying,
    prelude::*,
};

/// It is flown to within this distance of the point that is as far again above its station, and settles from there.
const JOINING_DISTANCE: f64 = 2500.0;
/// It also settles from anywhere within this distance of its station, unless it is more than this far beneath that.
const SETTLING_DISTANCE: f64 = 9000.0;
const MOST_BENEATH: f64 = 500.0;
pub const SETTLING_TIME: Ticks = Ticks(500);
/// How long its arms take to open or to fold.
pub const ARMS_TIME: Ticks = Ticks(400);
/// A hovering lifter's engines are shown at this throttle.
const HOVERING_THROTTLE: f32 = 0.15;

/// How far a movement has got at some age, from 0 to 1. It starts and stops gently.
pub fn eased(age: u32, start: u32, length: Ticks) -> f64 {
    let time = (f64::from(age.saturating_sub(start)) / f64::from(length.0)).min(1.0);
    (1.0 - libm::cos(time * std::f64::consts::PI)) / 2.0
}

/// The place that is a distance above another, in its own frame.
pub fn above(spot: &Place, distance: f64) -> Place {
    place(locate(spot, Vector::y() * -distance), spot.rotation)
}

impl Freight {
    /// Says where a lifter is to hover, in the frame of a ship or with none in the world's.
    pub fn set_station(&self, flying: &mut Flying, anchor: Object, station: &Place) {
        self.lifters.change(flying.world, flying.ship, |row| *row = Lifter { anchor, station: station.abi(), ..*row });
    }

    /// Steers for its station, unless it is near enough to settle on to it.
    pub fn approach(&self, flying: &Flying) -> Option<Controls> {
        let Lifter { anchor, station, .. } = self.lifters.read(flying.world, flying.ship);
        let station = flying.world.place(anchor) * station.na();
        let point = above(&station, JOINING_DISTANCE).translation.vector;
        let offset = seen_from(&station, flying.world.position(flying.ship));
        let is_at_hand = offset.norm() <= SETTLING_DISTANCE && offset.y <= MOST_BENEATH;
        if is_at_hand || flying.has_reached(point, JOINING_DISTANCE) { None } else { Some(flying.toward(point, 1.0)) }
    }

    /// Takes the lifter out of its pilot's hands. It can still be shot. The order's memory holds where it was.
    pub fn begin_hovering(&self, flying: &mut Flying, stage: u32) {
        let anchor = self.lifters.read(flying.world, flying.ship).anchor;
        flying.memory.pose = flying.world.place(anchor).inv_mul(&flying.world.place(flying.ship)).abi();
        flying.ship().set_motion(Name::NONE).set_rates([0.0; 3]).zero_controls().set_throttle(HOVERING_THROTTLE);
        self.pass_through(flying.world, flying.ship, CARRIER_SLOT, anchor);
        flying.enter(stage);
    }

    /// Carries it on by a step toward its station. It slows all the way.
    pub fn settle(&self, flying: &mut Flying) {
        let time_left = 1.0 - (f64::from(flying.age() + TICKS_PER_STEP) / f64::from(SETTLING_TIME.0)).min(1.0);
        self.hover_at(flying, 1.0 - time_left * time_left);
    }

    /// Sends it to a share of the way from where it began to hover to its station. With its anchor lost, it stays.
    pub fn hover_at(&self, flying: &mut Flying, share: f64) {
        let Lifter { anchor, station, .. } = self.lifters.read(flying.world, flying.ship);
        let mut next = flying.world.place(flying.ship);
        if anchor == Object::NONE || self.game.is_intact(flying.world, anchor) {
            next = flying.world.place_ahead(anchor) * between(&flying.memory.pose.na(), &station.na(), share);
        }
        flying.send_to(&next);
    }

    /// Gives it back to its pilot, if it is hovering.
    pub fn end_hovering(&self, flying: &mut Flying) {
        if self.game.controls.read(flying.world, flying.ship).motion == Name::NONE {
            flying.ship().set_motion(motion::NORMAL).set_throttle(0.0);
        }
        self.pass_through(flying.world, flying.ship, CARRIER_SLOT, Object::NONE);
    }

    /// Puts a lifter's moving parts back as they are when it has no pod.
    pub fn fold_arms(&self, world: &mut World, lifter: Object) -> Result {
        if let Some(LifterTable { reach, grip, carry, .. }) = self.lifter_keys(world, lifter)? {
            for track in [reach, grip, carry] {
                Play::onward(&track, -1.0).on_all(world, lifter, ARMS_TIME);
            }
        }
        Ok(())
    }
}
