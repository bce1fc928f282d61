//! Takes the autopilot behind a rock, a wreck or a hull while a slow beam charges at it.

use sortie_sdk::{
    abi::{game::munition::Beam, space::TICKS_PER_STEP},
    helm::Helm,
    munition::beam_ends,
    prelude::*,
};

/// Nothing with a smaller radius is worth hiding behind.
const LEAST_RADIUS: f64 = 3500.0;
/// It hides this many of a thing's radii behind its middle, and this much further.
const RADII_BEHIND: f64 = 1.1;
const CLEARANCE: f64 = 4000.0;
/// It counts on this share of the time that is left, and on losing a step to each so many radians that it must turn.
const SAFE_SHARE: f64 = 0.7;
const RADIANS_A_STEP: f64 = 0.05;
/// It slows within this distance of its hiding place, so as to stay in the shadow.
const SLOWING_DISTANCE: f64 = 9000.0;

/// The shadow that something solid casts, away from the beam's muzzle.
struct Shadow {
    start: Vector,
    direction: Vector,
}

impl Shadow {
    fn nearest_to(&self, point: Vector) -> Vector {
        self.start + self.direction * (point - self.start).dot(&self.direction).max(0.0)
    }
}

fn shadows(game: &Combat, view: &View, beam: &Beam, muzzle: Vector) -> Vec<Shadow> {
    let mut shadows = Vec::new();
    for (object, ship) in game.ships.iter(view) {
        let is_solid = ship.flags.has(ShipFlags::CAPITAL) && !ship.flags.has(ShipFlags::INTANGIBLE);
        if is_solid && ship.radius >= LEAST_RADIUS && object != beam.owner && object != beam.target {
            let middle = view.position(object);
            let direction = (middle - muzzle).try_normalize(1.0).unwrap_or_default();
            shadows.push(Shadow { start: middle + direction * (RADII_BEHIND * ship.radius + CLEARANCE), direction });
        }
    }
    shadows
}

/// The controls that take a ship to cover, if it needs any. Of the shadows that it can reach in time, it takes the
/// one nearest to the gun, and so closes on that from one to the next. With the gun itself in reach, it presses on.
pub fn make_for_cover(game: &Combat, view: &View, helm: &Helm) -> Option<Controls> {
    let threats = game.beams(view).into_iter().filter(|beam| beam.target == helm.ship && beam.is_slow());
    let beam = threats.min_by_key(|beam| beam.lit_on)?;
    let [muzzle, _] = beam_ends(view, &beam, When::Now);
    let steps_left = f64::from(beam.lit_on.saturating_sub(view.tick())) / f64::from(TICKS_PER_STEP);
    let distance = |point: &Vector| (point - helm.position()).norm();
    let steps_to = |point: &Vector| distance(point) / helm.cruise.max(1.0) + helm.off_nose(*point) / RADIANS_A_STEP;
    let is_in_reach = |point: &Vector| steps_to(point) <= SAFE_SHARE * steps_left;
    if is_in_reach(&muzzle) {
        return None;
    }

    let shadows = shadows(game, view, &beam, muzzle);
    let from_gun = |point: &Vector| (point - muzzle).norm();
    let reachable = shadows.iter().map(|shadow| shadow.start).filter(is_in_reach);
    let furthest_on = reachable.min_by(|one, other| from_gun(one).total_cmp(&from_gun(other)));
    let edges = shadows.iter().map(|shadow| shadow.nearest_to(helm.position()));
    let spot = furthest_on.or_else(|| edges.min_by(|one, other| steps_to(one).total_cmp(&steps_to(other))))?;

    let way = helm.clear_way(game, view, spot, Object::NONE);
    let throttle = (distance(&spot) / SLOWING_DISTANCE).min(helm.throttle_to_reach(way));
    let is_late = !is_in_reach(&spot) && distance(&spot) > SLOWING_DISTANCE && throttle >= 1.0;
    Some(Controls { burn: if is_late { Burn::AFTERBURNER } else { Burn::NONE }, ..helm.haul(way, throttle) })
}
