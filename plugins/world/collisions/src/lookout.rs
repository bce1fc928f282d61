//! Tells each ship under orders what it might run into.

use crate::{
    box_tree::{BoxTree, NumberedBox, swept_box},
    snapshot::Snapshot,
    solid::{MovingBall, Solid},
};
use parry3d::bounding_volume::Aabb;
use sortie_sdk::{
    abi::{
        game::collision::{Lookout, MOST_WATCHED, Misses},
        space::TICKS_PER_STEP,
    },
    prelude::*,
};

/// The lists are made anew this often.
pub const REFRESH_TICKS: u32 = 5 * TICKS_PER_STEP;
/// A capital ship is watched when it is this near to touching.
const CAPITAL_GAP: f64 = 10_000.0;
/// A small ship is watched when it is due to come this near to touching.
const SMALL_GAP: f64 = 2000.0;
/// How far ahead that is foreseen.
const FORESIGHT_STEPS: f64 = 50.0;
/// A small ship feels for hulls this many steps ahead.
const FEELER_STEPS: f64 = 40.0;
/// It feels with a ball of this many of its radii.
const FEELER_RADII: f64 = 2.0;
/// The most ships that are looked at for one list, so that a heap of them takes linear time.
const MOST_LOOKED_AT: usize = 200;
/// How many ships make a piece of work that is worth another thread's time.
const SHIPS_A_JOB: usize = 256;

/// A ship that is worth watching.
struct Hazard<'a> {
    solid: &'a Solid,
    /// The lower, the sooner it matters: the gap to a capital ship, or the steps until another is nearest.
    urgency: f64,
}

/// Writes the column `lookout`. Unless pilots feel for hulls, it gives them no way of escape.
pub fn refresh(game: &Combat, world: &mut World, snapshot: &Snapshot, feels_for_hulls: bool) -> Result {
    let solids = &snapshot.solids;
    let is_flown = |solid: &&Solid| {
        let has_order = game.tasks.read(world, solid.object).order != Name::NONE;
        has_order && game.launches.read(world, solid.object).style == Name::NONE
    };
    let flown: Vec<&Solid> = solids.iter().filter(is_flown).collect();
    if flown.is_empty() {
        return Ok(());
    }
    let zones = (0..).zip(solids).map(|(number, solid)| NumberedBox { number, bounds: watched_zone(solid) });
    let zones = BoxTree::of(zones.collect());
    let jobs = game.host.parallel_runs(&flown, SHIPS_A_JOB, |_, ships| {
        let mut hazards = Vec::new();
        let mut lookouts = Vec::with_capacity(ships.len());
        for own in ships {
            find_hazards(own, solids, &zones, &mut hazards);
            lookouts.push(lookout(own, &hazards, feels_for_hulls));
        }
        lookouts
    })?;
    for (solid, lookout) in flown.iter().zip(jobs.iter().flatten()) {
        game.lookouts.change(world, solid.object, |row| *row = *lookout);
    }
    Ok(())
}

/// A box round a ship and its course. Two ships only matter to each other if theirs meet.
fn watched_zone(solid: &Solid) -> Aabb {
    let here = solid.position(0.0);
    if solid.has_faces() {
        swept_box(here, here, solid.ship.radius + CAPITAL_GAP)
    } else {
        swept_box(here, solid.position(FORESIGHT_STEPS), solid.ship.radius + SMALL_GAP / 2.0)
    }
}

/// Lists the ships that matter to one, the most urgent first. `zones` is numbered by the indices of `solids`.
fn find_hazards<'a>(own: &Solid, solids: &'a [Solid], zones: &BoxTree, hazards: &mut Vec<Hazard<'a>>) {
    hazards.clear();
    for index in zones.overlapping(&watched_zone(own)).take(MOST_LOOKED_AT) {
        let solid = &solids[index as usize];
        // Past a launch's slot, a ship passes through what carries it or what it is docked with.
        let is_attached = solid.ship.passes_through[1..].contains(&own.object);
        if solid.object != own.object
            && !is_attached
            && let Some(urgency) = urgency(own, solid)
        {
            hazards.push(Hazard { solid, urgency });
        }
    }
    hazards.sort_unstable_by(|one, other| {
        one.urgency.total_cmp(&other.urgency).then(one.solid.object.cmp(&other.solid.object))
    });
}

/// How soon another ship matters, if it does.
fn urgency(own: &Solid, other: &Solid) -> Option<f64> {
    let offset = other.position(0.0) - own.position(0.0);
    let radii = own.ship.radius + other.ship.radius;
    if other.has_faces() {
        let gap = offset.norm() - radii;
        return (gap <= CAPITAL_GAP).then_some(gap);
    }
    let closing = offset - (other.position(1.0) - own.position(1.0));
    let steps_to_nearest = (offset.dot(&closing) / closing.norm_squared().max(1e-9)).clamp(0.0, FORESIGHT_STEPS);
    let nearest_distance = (offset - closing * steps_to_nearest).norm();
    (nearest_distance <= radii + SMALL_GAP).then_some(steps_to_nearest)
}

fn lookout(own: &Solid, hazards: &[Hazard], feels_for_hulls: bool) -> Lookout {
    let solids = hazards.iter().map(|hazard| hazard.solid);
    let capitals = solids.clone().filter(|solid| solid.has_faces());
    let others = solids.filter(|solid| !solid.has_faces());
    let escape = if feels_for_hulls { escape_direction(own, capitals.clone()) } else { None };
    Lookout { capitals: watch_list(capitals), others: watch_list(others), escape: escape.unwrap_or_default().abi() }
}

fn watch_list<'a>(solids: impl Iterator<Item = &'a Solid>) -> [Object; MOST_WATCHED] {
    let mut list = [Object::NONE; MOST_WATCHED];
    for (entry, solid) in list.iter_mut().zip(solids) {
        *entry = solid.object;
    }
    list
}

/// The way off the first hull that a small ship is flying into: outward, and along it.
fn escape_direction<'a>(own: &Solid, capitals: impl Iterator<Item = &'a Solid>) -> Option<Vector> {
    if own.has_faces() {
        return None;
    }
    let feeler = MovingBall { radius: FEELER_RADII * own.ship.radius, ..own.as_ball(FEELER_STEPS) };
    let obstacles = capitals.filter(|capital| !own.ship.passes_through.contains(&capital.object));
    let contacts = obstacles.filter_map(|capital| capital.cast(&feeler, Misses::default()));
    let first = contacts.min_by(|one, other| one.along.total_cmp(&other.along))?;
    let normal = first.normal.na();
    let heading = feeler.to - feeler.from;
    let along_hull = (heading - normal * heading.dot(&normal)).try_normalize(1e-9).unwrap_or_default();
    Some(normal + along_hull)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solid::tests::sphere;

    #[test]
    fn a_small_ship_matters_if_it_will_pass_within_2000_in_the_next_50_steps() {
        let own = sphere(0, Vector::zeros(), Vector::z() * 100.0);
        let urgency_at = |x: f64, z: f64| urgency(&own, &sphere(1, Vector::new(x, 0.0, z), Vector::new(x, 0.0, z)));
        assert_eq!(urgency_at(2200.0, 3000.0), Some(30.0));
        assert_eq!(urgency_at(2201.0, 3000.0), None);
        assert_eq!(urgency_at(0.0, 7300.0), None);
        assert_eq!(urgency_at(0.0, -1000.0), Some(0.0));
    }
}
