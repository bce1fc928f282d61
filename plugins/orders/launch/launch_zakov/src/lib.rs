//! The Zakov launch: the ship waits with its tail on the launch point, then flies straight off.
//! Timings: `docs/launches.md`.

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_zakov",
    description: "Launches ships straight ahead from a carrier's launch points.",
    needs: ["order_launch"],
    seats: true,
    provides: [LaunchStyle::new("zakov", place_ship, STEPS)],
}

const STEPS: &[Step] = &[Step::first(2, fly_off), Step::past_due(3, hand_over)];

fn place_ship(launch: &mut Launch) -> Result {
    launch.stand_at_gate()?;
    let centre_to_tail = -launch.bounds().min.z;
    launch.ship().move_forward(centre_to_tail);
    Ok(())
}

fn fly_off(launch: &mut Launch) -> Next {
    launch.fly_off(2.0);
    Next::Wait(Ticks(100))
}

fn hand_over(launch: &mut Launch) -> Next {
    // Pass-through stays, as in the original: the ship goes on ignoring its carrier's hull.
    launch.coast();
    Next::Finish
}
