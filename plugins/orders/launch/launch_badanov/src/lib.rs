//! The Badanov launch: ten ships hang nose-down on the two sides of a rack, and fan out when its
//! doors lift. Timings: `docs/launches.md`.

use sortie_sdk::{launch::prelude::*, math::Extent};

sortie_sdk::plugin! {
    id: "launch_badanov",
    description: "Fans fighters out from a rack under a carrier.",
    needs: ["order_launch"],
    seats: true,
    settings: [Settings::KEYS],
    provides: [LaunchStyle::new("badanov", place_ship, STEPS)],
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether a ship whose carrier has no part "bay" leaves from where it is.
        #[switch(fix, original = false, improved = true)]
        tolerate_missing_badanov_bay: bool,
    }
}

type Badanov<'a> = Launch<'a, Settings>;

const GATES_A_SIDE: i32 = 5;
/// The gate that is halfway along the right of the rack.
const MIDDLE_RIGHT: f64 = 2.0;
/// The gate that is halfway along its left.
const MIDDLE_LEFT: f64 = 7.0;
/// How ships hang, in radians: 21.6 degrees.
const NOSE_DOWN: f64 = -0.376_991_12;
/// The place along a side from which ships fan out.
const FAN_MIDDLE: f64 = 2.5;
/// The yaw input for each place that a ship is from there.
const FAN_YAW: f64 = 0.2;
const OPEN: Play = Play::from_start("opendoor", 4.0).repeat(Repeat::ONCE);

const STEPS: &[Step<Settings>] =
    &[Step::first(2, open), Step::past_due(3, fan_out), Step::past_due(4, |launch| launch.hand_over())];

/// 1 for a gate on the right of the rack, and -1 for one on its left.
fn side(gate: i32) -> f64 {
    if gate < GATES_A_SIDE { 1.0 } else { -1.0 }
}

/// Where a gate's ship hangs, in the frame of the bay.
fn hanging_place(gate: i32, bay: &Extent) -> Place {
    let size = bay.size();
    let middle = if gate < GATES_A_SIDE { MIDDLE_RIGHT } else { MIDDLE_LEFT };
    let along = (f64::from(gate) - middle) * size.z / f64::from(GATES_A_SIDE);
    // The original takes the sideways offset from the bay's height, and not its width.
    let offset = Vector::new(side(gate) * size.y / 2.0, size.y / 5.0, along);
    place(bay.centre() + offset, about_y(side(gate) * QUARTER_TURN) * about_x(NOSE_DOWN))
}

fn warn_of_gate(launch: &Badanov) {
    let carrier = launch.world.name_of(launch.carrier);
    let gate = launch.gate;
    let message =
        format!("gate {gate} is off the end of the rack of {carrier:?}, so its ship hangs in line with the others");
    launch.game.host.warn(Error::new(message).help("choose a gate from 0 to 9."));
}

fn place_ship(launch: &mut Badanov) -> Result {
    let bay = launch.world.part(launch.carrier, "bay");
    let Some((frame, bounds)) = bay.and_then(|bay| launch.carrier_part(bay)) else {
        launch.ride(launch.carrier, None);
        launch.lacks("bay", launch.settings.tolerate_missing_badanov_bay, "it leaves from where it is");
        return Ok(());
    };
    if !(0..2 * GATES_A_SIDE).contains(&launch.gate) {
        warn_of_gate(launch);
    }
    launch.world.put(launch.ship, &(frame * hanging_place(launch.gate, &bounds)));
    launch.ride(launch.carrier, bay);
    Ok(())
}

/// The doors are never closed. Each launch that finds them at rest runs them again from shut.
fn open(launch: &mut Badanov) -> Next {
    let carrier = launch.carrier;
    let first_door = launch.world.part(carrier, "door1");
    let are_moving = first_door.is_some_and(|door| launch.world.parts(carrier)[door].speed != 0.0);
    if !are_moving {
        launch.play(carrier, "door1", OPEN);
        launch.play(carrier, "door2", OPEN);
        if let Some(door) = first_door {
            launch.sound_at("door_open", carrier, door);
        }
    }
    Next::Wait(Ticks(200 + launch.ship().draw() % 100))
}

fn fan_out(launch: &mut Badanov) -> Next {
    let yaw = -side(launch.gate) * (f64::from(launch.gate % GATES_A_SIDE) - FAN_MIDDLE) * FAN_YAW;
    launch.take_carrier_velocity();
    launch.fly_off(2.0);
    launch.ship().set_yaw(yaw as f32);
    Next::Wait(Ticks(300))
}
