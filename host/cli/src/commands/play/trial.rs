//! Trying a mission that need not be saved, and going back to the tool that has asked for that.

use super::game_window::{FIRST_SEAT, GameWindow, LoadedMission};
use sortie_files::{Tree, report::cannot};
use sortie_host::{mission::Mission, session::Run, shell::playback::Watched};
use sortie_sdk::{
    abi::host::world::SEATS,
    events::requests::{Again, Home, Trial},
    options,
    prelude::*,
};
use std::rc::Rc;

/// A preview is the flight that `sim` would fly.
const PREVIEW_SEED: u32 = 1;

/// What the menus go by, to leave a trial at once and with no debriefing.
fn trial_options() -> Fields {
    let mut start_options = Fields::default().with("unrecorded", true).with("returns_to", Trial::NAME);
    options::FROM_MENU.write(&mut start_options, true);
    options::TRIAL.write(&mut start_options, true);
    start_options
}

impl GameWindow {
    pub(super) fn try_out(&mut self, trial: Trial) -> Result<LoadedMission> {
        let name = trial.back_to.clone().unwrap_or(Home::NAME.into());
        self.way_back = Some(Event { name, fields: trial.back_with.clone() });
        let trial = Trial { back_to: None, back_with: Fields::default(), ..trial };
        if trial.preview {
            return self.preview(trial);
        }
        self.context.watcher.get_or_insert_with(Rc::default);
        Ok(LoadedMission::flown(self.load_trial(&trial)?))
    }

    fn load_trial(&self, trial: &Trial) -> Result<Run> {
        let mut start = self.start(trial_options())?;
        self.context.shell.lay_over(&mut start.tree, &trial.files, trial.folder.as_deref())?;
        start.seats.count = trial.seats.unwrap_or(1);
        if !(1..=SEATS as usize).contains(&start.seats.count) {
            return Err(Error::new(format_args!("a game has 1 to {SEATS} seats, not {}", start.seats.count)));
        }
        let mut screen = Some(&self.screen);
        if trial.preview {
            start.seed = PREVIEW_SEED;
            options::AUTOPILOT.write(&mut start.options, true);
            options::DEVICE.write(&mut start.options, false);
            screen = None;
        }
        let mission = Mission::start(&self.context.setup, start.clone(), screen)?;
        Run::load(mission, Tree::tidy(&trial.path)?.to_lowercase(), start, Vec::new())
    }

    /// The autopilot needs no actions, so a recording of the trial's start is all that it takes to watch the whole.
    fn preview(&mut self, trial: Trial) -> Result<LoadedMission> {
        let file = tempfile::NamedTempFile::new().map_err(cannot("write", &std::env::temp_dir()))?.into_temp_path();
        self.load_trial(&trial)?.record(&file, &[], true)?;
        let watched = Watched { recording: file.to_path_buf(), preview_of: Some(trial), ..Watched::default() };
        self.preview_file = Some(file);
        self.watch(self.read(&watched)?, watched, FIRST_SEAT, trial_options())
    }

    /// The request to carry out, given one that leaves a mission. To fly a trial again is not to end it.
    pub(super) fn end_trial(&mut self, request: Event) -> Event {
        if request.is(Again::NAME) {
            return request;
        }
        if !self.context.setup.startup.is_dev {
            self.context.watcher = None;
        }
        self.way_back.take().filter(|_| request.is(Home::NAME)).unwrap_or(request)
    }

    /// With no developer's overlay to say how a reload went, a failure is a warning. After a success the flight waits,
    /// as its author is in another window.
    pub(super) fn tell_of_reload(&self, run: &Run) {
        let registry = &run.mission.registry;
        match registry.get(options::RELOAD_PROBLEM) {
            Some(problem) => self.context.setup.notices.warn(&Error::new(problem)),
            None => registry.set(options::RESUMED, true),
        }
    }
}
