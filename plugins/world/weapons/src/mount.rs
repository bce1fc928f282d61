//! Where a turret stands on a type of ship, and where it can point.

use crate::{armament::Ammunition, file::TurretRecord, quarry::Quarry};
use sortie_sdk::{
    math::bearing,
    munition::Nature,
    parts::{find_part, place_in_model},
    prelude::*,
};
use std::f32::consts::{PI, TAU};

const MUZZLE: Name = Name::new("muzzle");
/// A turret whose model marks no muzzle fires from this far clear of its barrels.
const MUZZLE_CLEARANCE: f64 = 1.0;

sortie_sdk::plain! {
    /// Which way a turret's barrels point, in radians from their rest.
    pub struct Angles {
        pub yaw: f32,
        pub pitch: f32,
    }
}

/// The same angle, from -π to π.
fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

impl Angles {
    /// Turns the short way toward a goal, by at most so many radians on each axis. Returns whether it has got there.
    pub fn turn_toward(&mut self, goal: Self, most: f32) -> bool {
        let yaw_left = wrapped(goal.yaw - self.yaw);
        let pitch_left = wrapped(goal.pitch - self.pitch);
        self.yaw = wrapped(self.yaw + yaw_left.clamp(-most, most));
        self.pitch = wrapped(self.pitch + pitch_left.clamp(-most, most));
        yaw_left.abs() <= most && pitch_left.abs() <= most
    }
}

/// How far a turret turns from its rest, in radians.
pub struct Arcs {
    /// To each side.
    traverse: f64,
    elevation: f64,
    depression: f64,
}

impl Arcs {
    /// The angles that point at a point of the turret's frame, if it can turn so far.
    pub fn angles_to(&self, point: Vector) -> Option<Angles> {
        let [pitch, yaw] = bearing(&point);
        let is_inside = yaw.abs() <= self.traverse && (-self.depression..=self.elevation).contains(&pitch);
        is_inside.then_some(Angles { yaw: yaw as f32, pitch: pitch as f32 })
    }
}

/// One turret of a type of ship.
pub struct Mount {
    pub ammunition: Ammunition,
    /// The index of the part that yaws.
    pub base_part: usize,
    /// The index of the part that pitches. It may be the same one.
    pub barrels_part: usize,
    /// The barrels' pivot at rest, in the model's frame.
    pub pivot: Place,
    /// From the pivot, in the barrels' frame. There is at least one.
    pub muzzles: Vec<Vector>,
    pub arcs: Arcs,
    /// What it is meant for, the most urgent first. If that is nothing, it fires at anything.
    pub targets: Vec<Quarry>,
}

impl Mount {
    pub fn new(model: &Model, base_part: usize, ammunition: Ammunition, record: &TurretRecord) -> Self {
        let barrels_name = format!("{}.barrels", model.parts[base_part].name);
        let barrels_part = find_part(model, &barrels_name).unwrap_or(base_part);
        let mut muzzles = Vec::new();
        for attachment in &model.attachments {
            if attachment.kind == MUZZLE && attachment.part as usize == barrels_part {
                muzzles.push(attachment.pose.position.na());
            }
        }
        if muzzles.is_empty() {
            let diagonal = model.parts[barrels_part].bounds.na().size().norm();
            muzzles.push(Vector::z() * (MUZZLE_CLEARANCE + diagonal));
        }
        let arcs = Arcs {
            traverse: record.traverse.to_radians(),
            elevation: record.elevation.to_radians(),
            depression: record.depression.to_radians(),
        };
        let pivot = place_in_model(model, &[], barrels_part, When::Now);
        Self { ammunition, base_part, barrels_part, pivot, muzzles, arcs, targets: record.targets.clone() }
    }

    pub fn is_beam(&self) -> bool {
        self.ammunition.stats.nature.has(Nature::BEAM)
    }

    /// Whether it fires at ships of this sort.
    pub fn is_for(&self, quarry: Quarry) -> bool {
        self.targets.is_empty() || self.targets.contains(&quarry)
    }

    /// Whether it fires missiles.
    pub fn is_launcher(&self) -> bool {
        self.ammunition.stats.per_rack > 0
    }

    pub fn faces_astern(&self) -> bool {
        (self.pivot.rotation * Vector::z()).z < 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turret_turns_the_short_way_round_through_astern() {
        let mut angles = Angles { yaw: 3.1, pitch: 0.0 };
        let goal = Angles { yaw: -3.1, pitch: 0.01 };
        // The gap is 2π − 6.2, or 0.083, which takes five turns of 0.02.
        let arrivals = [(); 5].map(|()| angles.turn_toward(goal, 0.02));
        assert_eq!(arrivals, [false, false, false, false, true]);
        assert!((angles.yaw - goal.yaw).abs() < 1e-5 && (angles.pitch - goal.pitch).abs() < 1e-5);
    }

    #[test]
    fn a_turret_only_points_within_its_arcs() {
        let arcs = Arcs { traverse: 1.0, elevation: 0.9, depression: 0.1 };
        // Up is -Y, and each of these is 45 degrees, or 0.785 radians, off the nose.
        let right = arcs.angles_to(Vector::new(1.0, 0.0, 1.0)).unwrap();
        let up = arcs.angles_to(Vector::new(0.0, -1.0, 1.0)).unwrap();
        assert!((right.yaw - PI / 4.0).abs() < 1e-6 && (up.pitch - PI / 4.0).abs() < 1e-6);
        assert_eq!(arcs.angles_to(Vector::new(0.0, 1.0, 1.0)), None);
        assert_eq!(arcs.angles_to(-Vector::x()), None);
    }
}
