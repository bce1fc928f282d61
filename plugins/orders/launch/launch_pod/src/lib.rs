//! The escape pod's launch: each pod shoots off at a speed of its own, and curves away from its
//! neighbours. Timings: `docs/launches.md`.

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_pod",
    description: "Scatters escape pods.",
    needs: ["order_launch"],
    seats: true,
    provides: [LaunchStyle::new("pod", |launch| launch.stand_at_gate(), STEPS)],
}

/// The gates from this one on are on the ship's other side.
const SECOND_ROW: i32 = 7;
const LEAST_THROTTLE: f32 = 2.0;
/// Chance adds up to this much to it.
const THROTTLE_SPREAD: f32 = 0.5;

const STEPS: &[Step] = &[Step::first(2, scatter), Step::past_due(3, drift)];

/// The yaw input that curves a gate's pod away from its neighbours.
fn yaw(gate: i32) -> f32 {
    if gate < SECOND_ROW { (gate as f32 - 3.0) / 12.0 } else { (gate as f32 - 7.0) / 16.0 }
}

fn scatter(launch: &mut Launch) -> Next {
    let throttle = LEAST_THROTTLE + THROTTLE_SPREAD * launch.world.draw() as f32 / Random::MAX as f32;
    let yaw = yaw(launch.gate);
    launch.fly_off(throttle);
    launch.ship().set_yaw(yaw).play_sound("pod_away");
    Next::Wait(Ticks(200))
}

fn drift(launch: &mut Launch) -> Next {
    // The yaw and the pass-through stay, as in the original, so the pod turns slowly for ever.
    launch.ship().set_throttle(0.0).set_motion(motion::NORMAL);
    Next::Finish
}
