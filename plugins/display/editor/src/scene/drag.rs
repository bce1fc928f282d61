//! Things that are being moved or turned.
//!
//! Until they are dropped, only their own places in the layout change, so a step costs the same in a mission of any size.

use super::{
    Kind,
    layout::{Layout, Placed},
};
use crate::document::{Change, Document, ItemExt, write};
use sortie_sdk::{libm, math::attitude, prelude::*};
use std::collections::HashSet;

/// Angles are written to a tenth of a degree.
const STEPS_A_DEGREE: f64 = 10.0;

/// One that the author holds, as against one that only follows its anchor.
struct Leader {
    index: usize,
    start: Place,
}

pub struct Drag {
    leaders: Vec<Leader>,
    followers: Vec<usize>,
    /// The middle of what is held, as it stood at first.
    pub pivot: Vector,
    pub motion: Place,
}

/// The middle of some things.
pub fn middle(layout: &Layout, indices: &[usize]) -> Vector {
    indices.iter().map(|&index| layout.placed[index].position()).sum::<Vector>() / indices.len().max(1) as f64
}

impl Drag {
    /// A ship only leaves its gate if it is held alone.
    pub fn new(layout: &Layout, held: &[usize]) -> Self {
        let carried: HashSet<usize> = held.iter().flat_map(|&index| layout.all_followers(index)).collect();
        let is_free = |index: usize| held.len() == 1 || layout.placed[index].gate().is_none();
        let leading: Vec<usize> =
            held.iter().copied().filter(|&index| !carried.contains(&index) && is_free(index)).collect();
        Self {
            leaders: leading.iter().map(|&index| Leader { index, start: layout.placed[index].world }).collect(),
            followers: leading.iter().flat_map(|&index| layout.all_followers(index)).collect(),
            pivot: middle(layout, held),
            motion: Place::identity(),
        }
    }

    /// The one thing that is held, if there is only one.
    pub fn only(&self) -> Option<usize> {
        if let [leader] = &self.leaders[..] { Some(leader.index) } else { None }
    }

    /// Puts what is held so far from where it stood. Returns how many things it has placed.
    pub fn shift(&mut self, layout: &mut Layout, by: Vector) -> usize {
        self.apply(layout, place(by, Rotation::identity()))
    }

    /// Turns what is held about its middle.
    pub fn turn(&mut self, layout: &mut Layout, by: Rotation) -> usize {
        self.apply(layout, place(self.pivot - by * self.pivot, by))
    }

    fn apply(&mut self, layout: &mut Layout, motion: Place) -> usize {
        self.motion = motion;
        let mut placed = 0;
        for leader in &self.leaders {
            layout.placed[leader.index].world = motion * leader.start;
            placed += 1;
        }
        for &follower in &self.followers {
            layout.follow_anchor(follower);
            placed += 1;
        }
        placed
    }

    /// What must be written for things to start where they now stand.
    pub fn changes(&self, layout: &Layout, mission: &Document) -> Vec<Change> {
        let each: Vec<Vec<Change>> = self.leaders.iter().map(|leader| changes_of(layout, mission, leader)).collect();
        // Each one's first change, then each one's second: changes to different tables share a parse.
        let most = each.iter().map(Vec::len).max().unwrap_or_default();
        (0..most).flat_map(|turn| each.iter().filter_map(move |changes| changes.get(turn).cloned())).collect()
    }
}

/// A rotation's pitch, heading and roll, in degrees, as a mission gives them.
pub fn angles_of(rotation: Rotation) -> Vector {
    let nose = rotation * Vector::z();
    let heading = libm::atan2(nose.x, nose.z).to_degrees();
    let pitch = libm::asin(-nose.y.clamp(-1.0, 1.0)).to_degrees();
    let wing = attitude(Vector::new(pitch, heading, 0.0)).inverse() * rotation * Vector::x();
    let roll = libm::atan2(wing.y, wing.x).to_degrees();
    Vector::new(pitch, heading, roll).map(|angle| (angle * STEPS_A_DEGREE).round() / STEPS_A_DEGREE)
}

fn changes_of(layout: &Layout, mission: &Document, leader: &Leader) -> Vec<Change> {
    let placed @ Placed { thing, world, local: old, .. } = &layout.placed[leader.index];
    let Some(table) = mission.get(&thing.path()) else { return Vec::new() };
    let set = |key: &str, value| Change::Set(thing.path().key(key), value);
    let has_moved = (world.translation.vector - leader.start.translation.vector).norm() >= 0.5;
    if placed.gate().is_some() {
        let left = ["launch", "relative_to"].map(|key| Change::Remove(thing.path().key(key)));
        let position = set("position", write::position(placed.position()));
        return if has_moved { [&left[..], &[position]].concat() } else { Vec::new() };
    }

    let mut changes = Vec::new();
    let new = layout.frame_of(leader.index).inverse() * world;
    if has_moved {
        let mut position = new.translation.vector;
        if let Some(altitude) = placed.ship().and_then(|ship| ship.altitude).filter(|_| layout.is_settled) {
            let lift = old.translation.y - position.y;
            if lift.abs() >= 0.5 {
                changes.push(set("altitude", write::number((altitude + lift).round())));
            }
            position.y = table.vector("position").unwrap_or_default().y;
        }
        changes.push(Change::Set(thing.position_path(), write::position(position)));
    }
    if matches!(thing.kind, Kind::Ship | Kind::Point) && world.rotation != leader.start.rotation {
        let [before, after] = [old.rotation, new.rotation].map(angles_of);
        for (axis, key) in ["pitch", "heading", "roll"].into_iter().enumerate() {
            // An angle may stand for the same turn as before, and yet be another number than the file's.
            let written = table.number(key).unwrap_or_default();
            if before != after && (after[axis] - written).rem_euclid(360.0) != 0.0 {
                changes.push(set(key, write::number(after[axis])));
            }
        }
        if let Some(second) = placed.ship().and_then(|ship| ship.copies.get(1))
            && table.child("scatter").is_none()
        {
            changes.push(set("spacing", write::position(new.rotation * second)));
        }
    }
    changes
}
