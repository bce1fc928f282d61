//! Stands a ship in its tube, and lays its player's hangar over that.

use crate::Reliant;
use sortie_sdk::launch::{LAUNCH_POINT, prelude::*};
use std::f64::consts::PI;

/// A tube's axis lies this far to the side of its doors' middles: right for an even gate, left for an odd.
const TUBE_OFFSET: f64 = 400.0;

fn is_gate_even(launch: &Reliant) -> bool {
    launch.gate % 2 == 0
}

/// Where the tube's axis passes one of its doors.
fn axis_at(launch: &Reliant, door: &str) -> Option<Vector> {
    let (frame, bounds) = launch.carrier_part(launch.gate_part(door)?)?;
    let offset = if is_gate_even(launch) { TUBE_OFFSET } else { -TUBE_OFFSET };
    Some(locate(&frame, bounds.centre() + Vector::x() * offset))
}

/// Midway between the tube's doors, and facing as the carrier does.
fn find_tube(launch: &Reliant) -> Option<Place> {
    let lower = axis_at(launch, "lower_door")?;
    let upper = axis_at(launch, "upper_door")?;
    Some(place((lower + upper) / 2.0, launch.world.place_at(launch.carrier, When::Next).rotation))
}

pub fn place_ship(launch: &mut Reliant) -> Result {
    launch.make_home();
    launch.ride(launch.carrier, None);
    launch.ship().zero_controls();
    let Some(tube) = find_tube(launch) else {
        launch.lacks("tube", launch.settings.tolerate_missing_tube, "it leaves from where it is");
        return Ok(());
    };
    launch.world.put(launch.ship, &tube);
    if let Some(model) = launch.hangar_model() {
        place_hangar(launch, model, &tube)?;
    }
    Ok(())
}

/// The hangar has a launch point for each side. For an even gate it is turned about, and the second is used.
fn place_hangar(launch: &mut Reliant, model: &Model, tube: &Place) -> Result {
    let middle = tube.translation.vector;
    let facing = tube.rotation * about_y(if is_gate_even(launch) { PI } else { 0.0 });
    let hangar = launch.enter_hangar(model, &place(middle, facing))?;

    let point = i32::from(is_gate_even(launch));
    if launch.world.attachments(hangar, LAUNCH_POINT).count() > point as usize {
        // The hangar is moved so that the ship, standing at that point, is in the middle of the tube.
        launch.stand_at(hangar, point);
        let off_by = launch.world.position(launch.ship) - middle;
        launch.world.put(hangar, &place(middle - off_by, facing));
        launch.stand_at(hangar, point);
    }
    let glow = launch.settings.hangar_beacon_glow;
    launch.for_player(|seat| seat.set_flag(SeatFlags::BEACON_REACH, glow).set_flag(SeatFlags::BEACON_BOUNCE, glow));
    Ok(())
}
