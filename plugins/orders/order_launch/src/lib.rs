//! The launch order: all that the styles share. It finds a ship's gate and style, holds the ship
//! on its carrier, waits for the signal, and tidies up however the launch ends.
//! The rules: `docs/launches.md`.

mod commands;
mod fallback;
mod gates;
mod home;
mod keys;
mod order;
mod readiness;
mod records;
mod riding;
mod schedule;
mod set_up;
mod styles;

use gates::Gates;
use home::HomeKeeper;
use order::LaunchOrder;
use readiness::{Prompt, Readiness};
use records::LaunchFitter;
use riding::Riding;
use schedule::Schedule;
use sortie_sdk::{
    abi::game::shipyard::FIT_LAUNCH, export::Provide, paint::HudElementRef, prelude::*, state::provide_state,
};
use std::rc::Rc;

sortie_sdk::plugin! {
    id: "order_launch",
    description: "Runs every launch: the gate search, riding the carrier, and the start delay.",
    needs: ["orders"],
    seats: true,
    settings: [
        Settings::KEYS,
        keys::LaunchTable::KEYS,
        keys::GateStyle::KEYS,
        keys::MissionKeys::KEYS,
        keys::Record::KEYS,
        keys::LaunchRecord::KEYS,
    ],
    provides: [fallback::release_style()],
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

/// The step at which a launch waits for its signal.
const WAITING: u32 = 0;
/// The step at which it waits out the start delay.
const START_DELAY: u32 = 1;
/// The first of the style's own steps.
const FIRST_STYLE_STEP: u32 = 2;
/// The `part` of a launch that rides its node's root.
const ROOT: i32 = -1;
/// How many ships may ride each other in a chain.
const LONGEST_CHAIN: usize = 16;

fn start(host: &Host) -> Result {
    let gates = Rc::new(Gates::new(host)?);
    let schedule = Rc::new(Schedule::new(host)?);
    let readiness = Rc::new(Readiness::new(host)?);
    host.provide("readiness", SystemRef::of(readiness.clone()))?;
    host.provide("launch_prompt", HudElementRef::of(Prompt::new(host, readiness.clone())?))?;
    host.provide("launch", OrderRef::of(LaunchOrder::new(host, gates.clone(), readiness.clone())?))?;
    host.provide("riding", SystemRef::of(Riding::new(host)?))?;
    host.provide("home", ListenerRef::of(HomeKeeper::new(host)?))?;
    let fitter = LaunchFitter::new(host, schedule.clone(), readiness.clone())?;
    host.provide_ranked("launch", FIT_LAUNCH, FitterRef::of(fitter))?;
    host.provide("launch_starts", SystemRef::of(schedule.clone()))?;
    for command in commands::all(schedule.clone(), readiness) {
        command.provide(host)?;
    }
    provide_state(host, "sortie.order_launch", move |state| {
        gates.write_state(state);
        schedule.write_state(state);
    })
}
