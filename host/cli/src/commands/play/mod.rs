//! The commands that open a window: the main menu, `play` and `replay`.

mod edit;
mod game_window;
mod party;
mod trial;
mod watching;

pub use party::{joined, leave_party};

pub use edit::edit;

use crate::arguments::flight::{PlayArguments, ReplayArguments};
use game_window::{GameWindow, LoadedMission};
use sortie_files::report;
use sortie_host::{
    journal::{LAST_TICK, Recording},
    session::{Context, FlightOptions, Run},
    shell::playback::Watched,
};
use sortie_sdk::{
    abi::host::{playback::Playback, shell::FrontRef},
    events::requests::Fly,
    options,
    prelude::*,
};

pub fn menu(context: &Context) -> Result {
    let window = GameWindow::open(context, None)?;
    let mut start_options = Fields::default();
    options::FIRST_SCREEN.write(&mut start_options, true);
    if let Some(failure) = &context.setup.startup.failure {
        let problem =
            format!("Sortie has started without your settings and mods, because {}", report::in_full(failure));
        options::PROBLEM.write(&mut start_options, Some(problem));
    }
    let home = window.home(start_options)?;
    if !home.run.mission.registry.all::<FrontRef>().is_empty() {
        return window.show(home);
    }
    // No plugin makes menus, so a mission is flown at once.
    drop(home);
    let mission = context.config()?.get("first_mission").as_str().unwrap_or_default().to_owned();
    let first = window.fly(Fly { mission: mission.into(), ..Fly::default() }, Fields::default())?;
    window.show(first)
}

pub fn play(context: &Context, arguments: PlayArguments) -> Result {
    let flight = arguments.flight.into_options();
    let mut window = match GameWindow::open(context, arguments.size) {
        Ok(window) => window,
        Err(no_window) => {
            // What is wrong with a mission is worth hearing even where no window can open.
            let only_loading = FlightOptions { mission: flight.mission, ..FlightOptions::default() };
            Run::fly(context, &only_loading, context.start(context.config()?), None)?;
            return Err(no_window);
        }
    };
    let run = window.fly_as_asked(&flight)?;
    let shown =
        window.show(LoadedMission { last_tick: arguments.ticks.unwrap_or(LAST_TICK), ..LoadedMission::flown(run) });
    if context.setup.startup.is_dev {
        context.setup.remove_copies();
    }
    shown
}

pub fn replay(context: &Context, arguments: &ReplayArguments) -> Result {
    let recording = Recording::read(&arguments.file, &context.setup.schema)?;
    recording.header.seats().check(arguments.seat)?;
    let window = GameWindow::open(context, None)?;
    let watched = Watched { recording: arguments.file.clone(), ..Watched::default() };
    let loaded = window.watch(recording, watched, arguments.seat, Fields::default())?;
    if arguments.from > 0 {
        context.shell.playback.seek(arguments.from, arguments.seat as u32, &Value::None)?;
    }
    window.show(loaded)
}
