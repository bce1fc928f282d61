//! The Stork launch: a satellite flies out of its rack, stops, and unfolds. Timings: `docs/launches.md`.

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_stork",
    description: "Sends satellites off, and unfolds them.",
    needs: ["order_launch"],
    seats: true,
    provides: [LaunchStyle::new("stork", |launch| launch.stand_at_gate(), STEPS)],
}

const STEPS: &[Step] = &[Step::first(2, fly_off), Step::past_due(3, cut_thrust), Step::next_update(4, unfold)];

fn fly_off(launch: &mut Launch) -> Next {
    launch.fly_off(2.0);
    Next::Wait(Ticks(400))
}

fn cut_thrust(launch: &mut Launch) -> Next {
    launch.ship().set_throttle(0.0);
    // The original sets this wait, and its next step never looks at it.
    Next::Wait(Ticks(200))
}

fn unfold(launch: &mut Launch) -> Next {
    for part in 0..launch.world.parts(launch.ship).len() {
        Play::from_start("deploy", 4.0).repeat(Repeat::ONCE).on(launch.world, launch.ship, part);
    }
    launch.ship().set_motion(motion::NORMAL).clear_pass_through();
    Next::Finish
}
