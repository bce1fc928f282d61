//! A mission under way, and what every command starts one from.

mod flight;
mod history;
mod named_scripts;
mod recorders;
pub mod reload;
mod run;
mod sharing;
mod watching;

pub use flight::{FlightOptions, SeatSetting, find_by_name, protect_inputs, value_of};
pub use run::Run;
pub use sharing::Timing;
pub use watching::WatchedRun;

use crate::{
    mission::{Mission, Seats, Start},
    setup::Setup,
    shell::Shell,
    startup::StartupOptions,
};
use sortie_config::{Config, Flags};
use sortie_files::Watcher;
use sortie_sdk::{options, prelude::*};
use std::{rc::Rc, time::Instant};

/// What every command works from.
#[derive(Clone)]
pub struct Context {
    pub setup: Rc<Setup>,
    pub shell: Rc<Shell>,
    /// When the program started.
    pub started: Instant,
    /// With `--dev`, and in a trial, it watches the files that have been read.
    pub watcher: Option<Rc<Watcher>>,
}

impl Context {
    pub fn new(setup: Setup, flags: Flags, started: Instant) -> Self {
        let watcher = if setup.startup.is_dev { Some(Rc::default()) } else { None };
        let setup = Rc::new(setup);
        Self { shell: Rc::new(Shell::new(&setup, flags)), setup, started, watcher }
    }

    /// The same, with the mods and plugins found afresh.
    pub fn with(&self, startup: &StartupOptions) -> Self {
        self.with_setup(Setup::new(startup))
    }

    fn with_setup(&self, setup: Setup) -> Self {
        let setup = Rc::new(setup);
        let shell = Rc::new(self.shell.with_setup(&setup));
        Self { setup, shell, ..self.clone() }
    }

    pub fn config(&self) -> Result<Config> {
        self.shell.config(&Value::None)
    }

    /// A start with no mission in mind.
    pub fn start(&self, config: Config) -> Start {
        let mut options = Fields::default();
        options::FIRST_FLIGHT.write(&mut options, !self.setup.last_flight().exists());
        options::DEV.write(&mut options, self.setup.startup.is_dev);
        Start {
            config,
            tree: self.setup.tree(self.watcher.clone()),
            past: Rc::default(),
            seed: 1,
            seats: Seats::default(),
            options,
            shell: self.shell.clone(),
        }
    }

    /// The plugins, started on a world that stays empty.
    pub fn idle(&self) -> Result<Mission> {
        Mission::start(&self.setup, self.start(self.config()?), None)
    }
}
