//! The torpedo's launch: it leaves its rack with its carrier's velocity, trailing smoke, and cannot
//! be hit until it is clear. A bomber's pilot starts it. Timings: `docs/launches.md`.

mod counter;
mod trigger;

use sortie_sdk::{abi::game::launch::LAUNCH, launch::prelude::*};

sortie_sdk::plugin! {
    id: "launch_torpedo",
    description: "Lets torpedoes go from their racks.",
    needs: ["order_launch"],
    seats: true,
    actions: [action(trigger::FIRE, "Launch missile", &["Return"])],
    provides: [LaunchStyle::new(STYLE, place_ship, STEPS)],
    start: start,
}

const STYLE: &str = "torpedo";

const STEPS: &[Step] = &[Step::first(2, fly_off), Step::when_due(3, arm)];

fn start(host: &Host) -> Result {
    trigger::provide(host)?;
    counter::provide(host)
}

/// The torpedoes that wait on a ship, and that its pilot is free to fire.
fn racked(game: &Game, view: &View, bomber: Object) -> Vec<Object> {
    if game.tasks.read(view, bomber).order == LAUNCH {
        return Vec::new();
    }
    let mut racked = game.launches.matching(view, |state| state.carrier == bomber && state.style == Name::new(STYLE));
    racked.retain(|&torpedo| game.tasks.read(view, torpedo).signalled == 0);
    racked
}

fn place_ship(launch: &mut Launch) -> Result {
    launch.ship().set_flag(ShipFlags::INTANGIBLE, true);
    launch.stand_at_gate()
}

fn fly_off(launch: &mut Launch) -> Next {
    launch.ship().play_sound("torpedo_away").zero_controls().set_flag(ShipFlags::TRAILING, true);
    launch.fly_off(2.0);
    launch.take_carrier_velocity();
    Next::Wait(Ticks(200))
}

fn arm(launch: &mut Launch) -> Next {
    // The throttle and the pass-through stay, as in the original.
    launch.ship().set_motion(motion::NORMAL).set_flag(ShipFlags::INTANGIBLE, false);
    Next::Finish
}
