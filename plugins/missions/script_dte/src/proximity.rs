//! Looks for the ships that are near enough to fire a trigger. The original does so once a second.

use crate::{
    executor::Executor,
    machine::{Machine, TriggerEvent, condition},
    roster::Roster,
};
use sortie_sdk::prelude::*;
use std::collections::BTreeMap;

/// A point's radius, for the distances that count in radii.
const POINT_RADIUS: f64 = 4000.0;
/// How many radii off a ship is still close.
const CLOSE_RADII: f64 = 20.0;
/// How near a ship comes to a point to reach it.
const REACHED_WITHIN: f64 = 4000.0;

// The kinds of record that a ship reaches by coming near.
const WAYPOINT: u16 = 0x3E5;
const NAVIGATION_POINT: u16 = 0x3E7;

/// A ship that has not been lost, or a point that has been made.
struct Sphere {
    record: usize,
    position: Vector,
    radius: f64,
}

fn is_reached_by_nearness(roster: &Roster, record: usize) -> bool {
    [WAYPOINT, NAVIGATION_POINT].contains(&roster.dte.ships[record].kind)
}

fn sphere(machine: &Machine, executor: &Executor, record: usize) -> Option<Sphere> {
    if machine.is_lost(record) || executor.state.cast.unmade_points.contains(&record) {
        return None;
    }
    let Executor { world, game, roster, .. } = executor;
    let object = executor.object(record)?;
    let position = world.position(object);
    if !roster.is_ship(record) {
        Some(Sphere { record, position, radius: POINT_RADIUS })
    } else if game.is_intact(world, object) {
        Some(Sphere { record, position, radius: game.ships.read(world, object).radius })
    } else {
        None
    }
}

/// The spheres round which a subject's triggers look. Those of the first ship look round every player's.
fn watchers(machine: &Machine, executor: &Executor, subject: usize) -> Vec<Sphere> {
    let records = if subject == 0 { 0..executor.roster.players } else { subject..subject + 1 };
    records.filter_map(|record| sphere(machine, executor, record)).collect()
}

/// A sphere, and how far from its middle its triggers see.
struct Lookout {
    sphere: Sphere,
    reach: f64,
}

/// Raises an event for each ship that is near one that has a trigger for that.
pub fn raise_events(machine: &mut Machine, executor: &mut Executor) {
    let roster = executor.roster;
    // By subject, condition and the sphere's record. A subject's triggers all answer the event of the one that
    // reaches furthest.
    let mut lookouts: BTreeMap<(usize, u8, usize), Lookout> = BTreeMap::new();
    for watch in machine.watches() {
        for sphere in watchers(machine, executor, watch.ship) {
            let reach = match (watch.condition, watch.radii) {
                (condition::SHIP_REACHED, _) if is_reached_by_nearness(roster, watch.ship) => REACHED_WITHIN,
                (condition::CLOSE, _) => CLOSE_RADII * sphere.radius,
                (condition::NEAR, Some(radii)) => f64::from(radii) * sphere.radius,
                _ => continue,
            };
            let lookout =
                lookouts.entry((watch.ship, watch.condition, sphere.record)).or_insert(Lookout { sphere, reach });
            lookout.reach = reach.max(lookout.reach);
        }
    }
    if lookouts.is_empty() {
        return;
    }

    // Points count as ships do. No script can make one that is in no group.
    let can_be_made = |&record: &usize| roster.is_ship(record) || roster.dte.ships[record].group.is_some();
    let ship_records = (0..roster.dte.ships.len()).filter(can_be_made);
    let ships: Vec<Sphere> = ship_records.filter_map(|record| sphere(machine, executor, record)).collect();
    for ((subject, condition, _), Lookout { sphere, reach }) in lookouts {
        if !machine.spend(ships.len(), executor) {
            return;
        }
        for other in &ships {
            let distance = (other.position - sphere.position).norm();
            if other.record != sphere.record && other.record != subject && distance <= reach {
                let radii = (distance / sphere.radius) as u32;
                machine.raise(&TriggerEvent::nearness(subject, condition, other.record, radii), executor);
            }
        }
    }
}
