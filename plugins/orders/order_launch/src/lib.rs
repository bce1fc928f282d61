//! The launch order: all that the styles share. It finds a ship's gate and style, holds the ship
//! on its carrier, waits for the signal, and tidies up however the launch ends.
//! The rules: `docs/launches.md`.

mod choice;
mod commands;
mod order;
mod records;
mod riding;
mod set_up;

use sortie_sdk::{abi::game::shipyard::FIT_LAUNCH, export::Provide, launch::prelude::*};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_launch",
    description: "Runs every launch: the gate search, riding the carrier, and the start delay.",
    needs: ["orders"],
    settings: [
        Settings::KEYS,
        choice::LaunchTable::KEYS,
        choice::GateStyle::KEYS,
        records::MissionKeys::KEYS,
        records::Record::KEYS,
        records::LaunchRecord::KEYS,
    ],
    provides: [LaunchStyle::new(RELEASE, ride_the_root, LET_GO)],
    start: start,
}

sortie_sdk::choice! {
    pub enum UnknownCarrier {
        /// The mission ends.
        Fatal = "fatal",
        /// The ship is let go where it stands.
        Release = "release",
        /// The ship leaves as from a bay without doors.
        Bay = "bay",
    }
}

sortie_sdk::settings! {
    pub struct Settings {
        /// What becomes of a launch from a ship whose type names no style.
        #[switch(fix, original = UnknownCarrier::Fatal, improved = UnknownCarrier::Release)]
        unknown_carrier: UnknownCarrier,
        /// Whether a launch with no carrier just ends.
        #[switch(fix, original = false, improved = true)]
        release_without_target: bool,
        /// Whether a ship whose gate has no launch point leaves from where it is.
        #[switch(fix, original = false, improved = true)]
        tolerate_missing_node: bool,
        /// Whether riders keep up with a hangar or carrier that was made after them, and do not trail it by a tick.
        #[switch(improvement, original = false, improved = true)]
        ride_without_lag: bool,
        /// Whether any carrier that the player leaves becomes home, and not only one with a hangar.
        #[switch(fix, original = false, improved = true)]
        home_any_carrier: bool,
        /// Whether the player's engine is heard after any launch or none, and not only after one from a hangar.
        #[switch(fix, original = false, improved = true)]
        engine_sound_always: bool,
        /// Whether a type with a base launches ships as its base does, or as a bay if it has its own model.
        #[switch(fix, original = false, improved = true)]
        mod_carrier_styles: bool,
    }
}

/// The style of last resort: the ship rides where it stands, and is let go there.
const RELEASE: &str = "release";
const LET_GO: &[Step] = &[Step::first(2, |launch| {
    launch.release();
    launch.ship().clear_pass_through();
    Next::Finish
})];

fn ride_the_root(launch: &mut Launch) -> Result {
    launch.ride(launch.carrier, None);
    Ok(())
}

fn start(host: &Host) -> Result {
    let order = Rc::new(order::LaunchOrder::new(host)?);
    host.provide("launch", OrderRef::of(order.clone()))?;
    host.provide("riding", SystemRef::of(riding::Riding(order.clone())))?;
    host.provide("home", ListenerRef::of(order.clone()))?;
    let records = Rc::new(records::Records::new(order));
    host.provide_ranked("launch", FIT_LAUNCH, FitterRef::of(records.clone()))?;
    host.provide("launch_starts", SystemRef::of(records.clone()))?;
    commands::all(records).into_iter().try_for_each(|command| command.provide(host))
}
