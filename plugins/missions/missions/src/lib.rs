//! Reads missions and ship types from TOML, makes the ships, seats the players, answers for who is who, and keeps
//! the triggers and objectives. It never ends a mission: that is for `rules`. The formats: `docs/missions.md`.

mod check;
mod commands;
mod events;
mod file;
mod labels;
mod load;
mod make;
mod overlay;
mod placing;
mod plot;
mod roster;
mod seats;
mod shots;
mod types;
mod watch;
mod waves;
mod work;
mod wrecks;
mod yard;

use events::EventWaits;
use load::Loader;
use plot::Plot;
use shots::ScriptedShots;
use sortie_sdk::{
    abi::{
        game::{objective::ObjectivesRef, shipyard::ShipyardRef},
        host::{readers::MissionReaderRef, systems::HiddenStateRef, tools::CheckerRef},
    },
    export::Provide,
    prelude::*,
    state::provide_state,
};
use std::rc::Rc;
use watch::Watch;
use yard::Yard;

sortie_sdk::plugin! {
    id: "missions",
    description: "Reads missions and ship types, makes the ships, and keeps the triggers and objectives.",
    essential: true,
    seats: true,
    settings: [
        Settings::KEYS,
        file::MissionFile::KEYS,
        file::ShipRecord::KEYS,
        file::PointRecord::KEYS,
        file::SquadRecord::KEYS,
        plot::read::PlotKeys::KEYS,
        plot::read::ObjectiveRecord::KEYS,
        plot::read::TriggerRecord::KEYS,
        plot::conditions::keys,
        types::TypeFile::KEYS,
    ],
    events: [waves::NextWave::DECLARATION],
    provides: commands::all(),
    start: start,
}

sortie_sdk::settings! {
    pub struct Settings {
        /// Whether a squad that contains itself, or a member that does not exist, is passed over.
        #[switch(fix, original = false, improved = true)]
        safe_squad_walk: bool,
        /// Whether a trigger's command is passed over, with a warning, if a number is outside its range.
        #[setting(default = true, formerly = false, hidden)]
        refuses_out_of_range: bool,
    }
}

/// Triggers run before scripts do.
const PLOT_RANK: i32 = -1;
/// A watched ship is traced once everything else has moved it.
const WATCH_RANK: i32 = i32::MAX;

fn start(host: &Host) -> Result {
    let yard = Rc::new(Yard::new(host)?);
    host.provide("shipyard", ShipyardRef::of(yard.clone()))?;
    host.provide("wrecks", SystemRef::of(yard.clone()))?;
    host.provide("roster", HiddenStateRef::of(yard.clone()))?;

    let plot = Rc::new(Plot::new(host, yard.clone())?);
    host.provide_ranked("plot", PLOT_RANK, SystemRef::of(plot.clone()))?;
    host.provide("plot", ListenerRef::of(plot.clone()))?;
    host.provide("plot", HiddenStateRef::of(plot.clone()))?;
    host.provide("objectives", ObjectivesRef::of(plot.clone()))?;
    for command in plot::commands::all(&plot).into_iter().chain(labels::commands(&yard)) {
        command.provide(host)?;
    }
    waves::stop_command(&yard).provide(host)?;

    let waits = EventWaits::provide(host)?;
    let shots = ScriptedShots::provide(host)?;
    let watch = Rc::new(Watch::new(host, yard.clone())?);
    host.provide_ranked("watch", WATCH_RANK, SystemRef::of(watch.clone()))?;

    let loader = Rc::new(Loader { yard: yard.clone(), plot: plot.clone(), watch });
    host.provide("mission", CheckerRef::of(check::MissionChecker { loader: loader.clone() }))?;
    host.provide("ship", CheckerRef::of(check::TypeChecker { yard: yard.clone() }))?;
    check::provide_names(host, &loader)?;
    host.provide("toml", MissionReaderRef::of(loader))?;

    provide_state(host, "sortie.missions", move |state| {
        yard.write_state(state);
        plot.write_state(state);
        waits.write_state(state);
        shots.write_state(state);
        yard.write_labels_and_waves(state);
        plot.write_events_and_repeats(state);
    })
}
