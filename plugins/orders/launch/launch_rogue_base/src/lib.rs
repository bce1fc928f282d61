//! The rogue base's launch: the ship rises straight up out of a silo. Timings: `docs/launches.md`.

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_rogue_base",
    description: "Lifts ships out of silos.",
    needs: ["order_launch"],
    seats: true,
    provides: [LaunchStyle::new("rogue_base", place_ship, STEPS)],
}

/// How far behind its launch point the ship waits.
const SET_BACK: f64 = 500.0;

const STEPS: &[Step] = &[Step::first(2, rise), Step::past_due(3, hand_over)];

fn place_ship(launch: &mut Launch) -> Result {
    launch.stand_at_gate()?;
    launch.ship().move_forward(-SET_BACK);
    Ok(())
}

fn rise(launch: &mut Launch) -> Next {
    launch.release();
    launch.ship().set_motion(motion::DOWNWARD).set_throttle(-2.0);
    Next::Wait(Ticks(100))
}

fn hand_over(launch: &mut Launch) -> Next {
    launch.coast().clear_pass_through();
    Next::Finish
}
