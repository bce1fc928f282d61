//! The hangar bay's launch: doors open, the ship flies out, and they close behind the last one.
//! Timings: `docs/launches.md`.

use sortie_sdk::{
    abi::game::launch::{LaunchFlags, LaunchState},
    launch::prelude::*,
};

sortie_sdk::plugin! {
    id: "launch_bay",
    description: "Flies ships out of hangar bays, through doors.",
    needs: ["order_launch"],
    seats: true,
    settings: [Settings::KEYS, CarrierKeys::KEYS, Doors::KEYS],
    provides: [LaunchStyle::new("bay", place_ship, STEPS).each_update(climb)],
}

sortie_sdk::settings! {
    struct Settings {
        /// Whether a door that the carrier's type names, but its model lacks, is skipped.
        #[switch(fix, original = false, improved = true)]
        tolerate_missing_bay_door: bool,
    }

    struct CarrierKeys in "ship.launch" {
        /// The doors of each gate in turn. Later gates have none.
        doors: Vec<Doors>,
        /// Whether ships run out for twice as long, and climb at the end.
        #[setting(default = false)]
        climb: bool,
    }

    struct Doors in "ship.launch.doors" {
        /// The role of the part at which the doors are heard.
        first: Option<String>,
        /// The role of the other part.
        second: Option<String>,
    }
}

type Bay<'a> = Launch<'a, Settings>;

/// The index in a launch's memory of one more than its first door's part, or of 0 if it has none.
const FIRST_DOOR: usize = 0;
/// The index of the same for its second door.
const SECOND_DOOR: usize = 1;
/// The index of 1, if the ship climbs.
const CLIMBS: usize = 2;

/// In track units a step.
const DOOR_SPEED: f32 = 4.0;
/// A ship that climbs does so for this long before the doors close.
const CLIMB_TIME: Ticks = Ticks(100);
/// The pitch input that it climbs with.
const CLIMB_PITCH: f32 = 0.1;
const CLOSE_STEP: u32 = 4;

const STEPS: &[Step<Settings>] = &[
    Step::first(2, open),
    Step::past_due(3, fly_out),
    Step::past_due(CLOSE_STEP, close),
    Step::past_due(5, |launch| launch.hand_over()),
];

fn climbs(launch: &Bay) -> bool {
    launch.state().memory[CLIMBS] == 1
}

/// The carrier's parts that are a launch's first and second doors.
fn doors(state: &LaunchState) -> [Option<usize>; 2] {
    [FIRST_DOOR, SECOND_DOOR].map(|index| (state.memory[index] as usize).checked_sub(1))
}

fn place_ship(launch: &mut Bay) -> Result {
    if !launch.state().flags.has(LaunchFlags::STAND_IN) {
        let keys: CarrierKeys = launch.carrier_keys()?;
        launch.change(|state| state.memory[CLIMBS] = keys.climb.into());
        if let Some(doors) = usize::try_from(launch.gate).ok().and_then(|gate| keys.doors.get(gate)) {
            remember_door(launch, FIRST_DOOR, doors.first.as_deref());
            remember_door(launch, SECOND_DOOR, doors.second.as_deref());
        }
    }
    launch.stand_at_gate()
}

fn remember_door(launch: &mut Bay, index: usize, role: Option<&str>) {
    let Some(role) = role else { return };
    let tolerated = launch.settings.tolerate_missing_bay_door;
    match launch.world.part(launch.carrier, role) {
        Some(part) => launch.change(|state| state.memory[index] = part as u32 + 1),
        None => launch.lacks(&format!("door {role:?}"), tolerated, "that door is skipped"),
    }
}

fn move_doors(launch: &mut Bay, speed: f32, sound: &'static str) {
    let [first, second] = doors(launch.state());
    for door in [first, second].into_iter().flatten() {
        Play::onward("opendoor", speed).repeat(Repeat::ONCE).on(launch.world, launch.carrier, door);
    }
    if let Some(first) = first {
        launch.sound_at(sound, launch.carrier, first);
    }
}

fn open(launch: &mut Bay) -> Next {
    move_doors(launch, DOOR_SPEED, "door_open");
    Next::Wait(Ticks(200))
}

fn fly_out(launch: &mut Bay) -> Next {
    launch.take_carrier_velocity();
    launch.fly_off(2.0);
    Next::Wait(if climbs(launch) { Ticks(400) } else { Ticks(200) })
}

fn climb(launch: &mut Bay) {
    let state = launch.state();
    if climbs(launch) && state.step == CLOSE_STEP && launch.now() + CLIMB_TIME.0 > state.due {
        launch.ship().set_pitch(CLIMB_PITCH);
    }
}

/// Whether another ship has been started, and has yet to get through the same doors.
fn are_doors_in_use(launch: &Bay) -> bool {
    let own = launch.state();
    launch.game.launches.iter(launch.world).any(|(ship, other)| {
        let has_same_doors = other.style == own.style && other.carrier == own.carrier && doors(other) == doors(own);
        ship != launch.ship && has_same_doors && (1..=CLOSE_STEP).contains(&other.step)
    })
}

fn close(launch: &mut Bay) -> Next {
    let has_doors = doors(launch.state()) != [None, None];
    if has_doors && !are_doors_in_use(launch) {
        move_doors(launch, -DOOR_SPEED, "door_close");
    }
    launch.ship().set_pitch(0.0);
    Next::Wait(Ticks(300))
}
