//! The other escape pod's launch: a moment after it is heard, it flies straight out. Timings: `docs/launches.md`.

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_pod_other",
    description: "Sends lifeboats straight out.",
    needs: ["order_launch"],
    seats: true,
    provides: [LaunchStyle::new("pod_other", |launch| launch.stand_at_gate(), STEPS)],
}

const STEPS: &[Step] = &[Step::first(2, fire), Step::next_update(3, fly_off), Step::past_due(4, drift)];

fn fire(launch: &mut Launch) -> Next {
    launch.ship().play_sound("pod_away");
    Next::AtOnce
}

fn fly_off(launch: &mut Launch) -> Next {
    launch.fly_off(2.0);
    Next::Wait(Ticks(200))
}

fn drift(launch: &mut Launch) -> Next {
    // Pass-through stays, as in the original.
    launch.coast();
    Next::Finish
}
