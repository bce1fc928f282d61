//! Orders that keep a ship with a leader.

use crate::solo::cruise;
use sortie_sdk::{
    helm::Helm,
    math::{bearing, locate, nose, seen_from},
    order::{Flying, Then},
    prelude::*,
};

/// The least distance between neighbours in a formation.
const SPACING: f64 = 3000.0;
/// Large ships keep this many of their radii apart.
const SPACING_IN_RADII: f64 = 3.0;
/// Each row of the V is this share of the spacing above the last.
const ROW_RISE: f64 = 0.1;
/// The whole V is this share of the spacing ahead of the leader, whose pilot can then see the wing.
const FORWARD_OFFSET: f64 = 0.6;

/// A wingman aims this far ahead of its place, so that it joins at a shallow angle.
const LOOK_AHEAD: f64 = 9000.0;
/// One that has overshot its place by less than this slows down, and does not turn back.
const LONGEST_OVERSHOOT: f64 = 3.0 * LOOK_AHEAD;
/// It means to close the gap to its place in this many steps.
const CLOSING_STEPS: f64 = 40.0;
/// It takes this many times as long over a gap to the side.
const SIDEWAYS_PATIENCE: f64 = 4.0;
/// One that drifts takes this many times as long over any gap.
const DRIFTING_PATIENCE: f64 = 2.0;
/// One that drifts steers for where the velocity that it wants would take it in this many steps.
const DRIFTING_LOOK_AHEAD_STEPS: f64 = 100.0;
/// A wingman lights its afterburner when it wants this many times its cruising speed.
const BURNING_SPEED: f64 = 1.7;

/// An escort goes for any small enemy that comes this near its ward.
const GUARD_RANGE: f64 = 60_000.0;
/// It looks this often.
const GUARD_INTERVAL: Ticks = Ticks(48);
/// Escorts share out this many of the nearest enemies.
const THREATS: u32 = 4;

/// The ship that the order is aimed at, or once that is lost the first of its group.
fn find_leader(flying: &Flying) -> Result<Option<Object>> {
    let game = flying.combat;
    let mut leader = flying.task.target;
    if !game.is_intact(flying.world, leader) && flying.task.group != Name::NONE {
        leader = game.first_named(flying.world, flying.world.text_of(flying.task.group))?;
    }
    let can_lead = game.is_intact(flying.world, leader) && leader != flying.ship;
    Ok(can_lead.then_some(leader))
}

/// A wingman's place in its leader's frame. They are numbered from 0, to the left and the right in turn.
/// `beam` is the room that the leader itself takes on each side.
fn place_in_v(number: u32, spacing: f64, beam: f64) -> Vector {
    let side = if number.is_multiple_of(2) { -1.0 } else { 1.0 };
    let row = f64::from(number / 2 + 1);
    Vector::new(side * (beam + row * spacing), -row * spacing * ROW_RISE, (FORWARD_OFFSET + row) * spacing)
}

/// Where in the world the ship should be.
fn station(flying: &Flying, helm: &Helm, leader: Object) -> Vector {
    let spacing = SPACING.max(SPACING_IN_RADII * helm.radius);
    let is_capital = flying.combat.is(flying.world, leader, ShipFlags::CAPITAL);
    let beam = if is_capital { helm.widened_box(flying.world, leader).max.x } else { 0.0 };
    locate(&flying.world.place(leader), place_in_v(flying.task.number, spacing, beam))
}

/// A ship that drifts thrusts toward the velocity that would close the gap.
fn drift_to_station(helm: &Helm, leaders_velocity: Vector, gap: Vector) -> Controls {
    let closing = (gap / CLOSING_STEPS / DRIFTING_PATIENCE).cap_magnitude(helm.cruise);
    let velocity = leaders_velocity + closing;
    helm.fly(helm.position() + velocity * DRIFTING_LOOK_AHEAD_STEPS, velocity.norm() / helm.cruise.max(1.0))
}

fn fly_to_station(flying: &Flying, helm: &Helm, leader: Object, station: Vector) -> Controls {
    let leaders_place = flying.world.place(leader);
    let ahead = nose(&leaders_place);
    let gap = station - helm.position();
    let gap_ahead = gap.dot(&ahead);

    let has_overshot = gap_ahead < 0.0 && gap.norm() < LONGEST_OVERSHOOT;
    let look_ahead = if has_overshot { LOOK_AHEAD - gap_ahead } else { LOOK_AHEAD };
    // Once it is nearly in place, it stops steering round its leader.
    let ignored = if gap.norm() < SPACING { leader } else { Object::NONE };
    let way = helm.clear_way(flying.combat, flying.world, station + ahead * look_ahead, ignored);

    let forward_speed = (flying.world.velocity(leader) + gap / CLOSING_STEPS).dot(&nose(&helm.place));
    let sideways_speed = (gap - ahead * gap_ahead).norm() / CLOSING_STEPS / SIDEWAYS_PATIENCE;
    let throttle = ((forward_speed + sideways_speed) / helm.cruise.max(1.0)).clamp(0.0, 1.0);
    let [pitch, yaw] = bearing(&seen_from(&helm.place, way));
    Controls {
        throttle: throttle as f32,
        pitch: helm.input(pitch, 0),
        yaw: helm.input(yaw, 1),
        roll: helm.roll_to(leaders_place.rotation * Vector::y()),
        burn: if forward_speed > BURNING_SPEED * helm.cruise { Burn::AFTERBURNER } else { Burn::NONE },
        ..Controls::default()
    }
}

/// Holds a place in a V. With no leader, the ship cruises.
pub fn formation(flying: &mut Flying) -> Result<Then> {
    let Some(leader) = find_leader(flying)? else { return cruise(flying) };
    let helm = flying.helm();
    let station = station(flying, &helm, leader);
    if helm.handling.drifts != 0 {
        return Ok(Then::Steer(drift_to_station(&helm, flying.world.velocity(leader), station - helm.position())));
    }
    Ok(Then::Steer(fly_to_station(flying, &helm, leader, station)))
}

/// This escort's share of the small enemies that are near its ward.
fn find_threat(flying: &Flying, ward: Object, side: Side) -> Option<Object> {
    let game = flying.combat;
    let view = &*flying.world;
    let aim = game.aims.read(view, flying.ship);
    let guarded = game.mark(view, ward, 0, When::Now);
    // Without the plugin that finds ships, an escort only keeps formation.
    let mut threats = game.nearest_enemies(view, guarded.position, side, THREATS).unwrap_or_default();
    let left_to_players = game.host.column::<u32>("sortie.left_to_players").ok()?;
    threats.retain(|&enemy| {
        let is_shunned =
            (enemy == aim.shunned && view.tick() < aim.shunned_until) || left_to_players.read(view, enemy) != 0;
        let is_near = (view.position(enemy) - guarded.position).norm() <= GUARD_RANGE + guarded.radius;
        is_near && !is_shunned && !game.is(view, enemy, ShipFlags::CAPITAL) && game.is_valid_target(view, enemy)
    });
    let index = (flying.task.number as usize).checked_rem(threats.len())?;
    Some(threats[index])
}

/// Formation, broken to fight whatever comes near the ward, or near the escort once the ward is lost.
pub fn escort(flying: &mut Flying) -> Result<Then> {
    let ward = find_leader(flying)?.unwrap_or(flying.ship);
    let side = flying.combat.ships.read(flying.world, flying.ship).side;
    if side.is_combatant() && flying.age() >= GUARD_INTERVAL.0 {
        // The order's age is the time since it last looked.
        flying.memory.since = flying.world.tick();
        if let Some(threat) = find_threat(flying, ward, side) {
            flying.combat.order(flying.world, flying.ship, Name::new("fight"), threat)?;
        }
    }
    formation(flying)
}

/// Flies straight on at the leader's speed.
pub fn match_speed(flying: &mut Flying) -> Result<Then> {
    let Some(leader) = find_leader(flying)? else { return Ok(Then::Done) };
    let share_of_cruise = flying.world.velocity(leader).norm() / flying.helm().cruise.max(1.0);
    Ok(Then::Steer(Controls { throttle: share_of_cruise.min(1.0) as f32, ..Controls::default() }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wingmen_fill_the_v_left_and_right_in_turn_clear_of_the_leaders_beam() {
        assert_eq!(place_in_v(0, 1000.0, 0.0), Vector::new(-1000.0, -100.0, 1600.0));
        assert_eq!(place_in_v(1, 1000.0, 0.0), Vector::new(1000.0, -100.0, 1600.0));
        assert_eq!(place_in_v(2, 1000.0, 500.0), Vector::new(-2500.0, -200.0, 2600.0));
    }
}
