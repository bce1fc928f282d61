//! The Reliant launch: the ship hangs in a tube between two doors, and drops out of the lower one.
//! A player sees it from a hangar of their own, and then in one of three cutaways. Timings: `docs/launches.md`.

mod benchmark;
mod tube;
mod views;

use sortie_sdk::launch::prelude::*;

sortie_sdk::plugin! {
    id: "launch_reliant",
    description: "Lowers fighters through tubes in a carrier's belly.",
    needs: ["order_launch"],
    seats: true,
    settings: [Settings::KEYS, HangarKeys::KEYS],
    provides: [LaunchStyle::new("reliant", tube::place_ship, STEPS)],
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether a ship whose tube lacks a door leaves from where it is.
        #[switch(fix, original = false, improved = true)]
        tolerate_missing_tube: bool,
        /// Whether the hangar's beacons reach twice as far, and flash on the ship and its cockpit.
        #[switch(improvement, original = false, improved = true)]
        hangar_beacon_glow: bool,
        /// Whether the bay view looks down by exactly 54 degrees, and not by 0.942478 radians.
        #[setting(presentation)]
        #[switch(improvement, original = false, improved = true)]
        exact_bay_pitch: bool,
    }
}

type Reliant<'a> = Launch<'a, Settings>;

/// The index in a launch's memory of the cutaway that was picked for its player.
const CUTAWAY: usize = 0;
/// The index of the tick on which the doors opened.
const OPENED: usize = 1;
/// The cutaways that chance picks from.
const CUTAWAYS: [&str; 3] = [views::BAY, views::BELOW, views::ASIDE];
const OPEN_DOORS_STEP: u32 = 5;

const STEPS: &[Step<Settings>] = &[
    Step::first(2, start_up),
    Step::past_due(3, lower),
    Step::past_due(4, let_go),
    Step::past_due(OPEN_DOORS_STEP, open_doors),
    Step::past_due(6, drop_out),
    Step::past_due(7, leave_hangar),
    Step::past_due(8, |_| Next::Wait(Ticks(300))),
    Step::past_due(9, level_off),
    Step::past_due(10, finish),
];

fn start(host: &Host) -> Result {
    views::provide(host)?;
    benchmark::provide(host)
}

/// The view that was picked for a player's launch.
fn cutaway(launch: &Reliant) -> &'static str {
    CUTAWAYS[launch.state().memory[CUTAWAY] as usize]
}

fn start_up(launch: &mut Reliant) -> Next {
    if launch.has_player() {
        let pick = launch.world.draw() % CUTAWAYS.len() as u32;
        launch.change(|state| state.memory[CUTAWAY] = pick);
        launch.for_player(|seat| seat.set_flag(SeatFlags::ENGINE, true).shake(0.1));
        if cutaway(launch) == views::BAY {
            launch.for_player(|seat| seat.lock_view(views::BAY));
        }
        if let Some(door) = launch.gate_part("upper_door") {
            launch.set_part(door, PartFlags::HIDDEN, false);
            Play::from_start("opendoor", -1.0).repeat(Repeat::BACK_AND_FORTH).on(launch.world, launch.carrier, door);
        }
    }
    Next::Wait(Ticks(100))
}

fn lower(launch: &mut Reliant) -> Next {
    launch.play_in_hangar("retainer", Play::from_start("deploy", 2.0));
    launch.sound_for_player("retainer");
    Next::Wait(Ticks(250))
}

fn let_go(launch: &mut Reliant) -> Next {
    launch.release();
    launch.play_in_hangar("retainer", Play::onward("deploy", -2.0));
    Next::Wait(Ticks(50))
}

fn open_doors(launch: &mut Reliant) -> Next {
    let now = launch.now();
    launch.change(|state| state.memory[OPENED] = now);
    if let Some(door) = launch.gate_part("lower_door") {
        Play::from_start("opendoor", 2.0).on(launch.world, launch.carrier, door);
    }
    launch.play_in_hangar("lower_door", Play::from_start("opendoor", 4.0));
    launch.sound_for_player("hangar_door");
    if cutaway(launch) == views::ASIDE {
        launch.for_player(|seat| seat.lock_view(views::ASIDE).remove_hangar());
    }
    Next::Wait(Ticks(150))
}

fn drop_out(launch: &mut Reliant) -> Next {
    launch.ship().set_motion(motion::DOWNWARD).set_throttle(1.0);
    // The thrown-back light has no place, so it would reach the wing outside too.
    launch.for_player(|seat| seat.start_date().set_flag(SeatFlags::BEACON_BOUNCE, false));
    Next::Wait(Ticks(50))
}

fn leave_hangar(launch: &mut Reliant) -> Next {
    if cutaway(launch) == views::BELOW {
        launch.for_player(|seat| seat.remove_hangar().lock_view(views::BELOW));
    }
    Next::Wait(Ticks(150))
}

fn level_off(launch: &mut Reliant) -> Next {
    launch.ship().set_motion(motion::NORMAL).zero_controls();
    if launch.has_player() { Next::AtOnce } else { Next::Wait(Ticks(200)) }
}

fn finish(launch: &mut Reliant) -> Next {
    // The lower door stays open, as in the original.
    launch.ship().clear_pass_through();
    Next::Finish
}
