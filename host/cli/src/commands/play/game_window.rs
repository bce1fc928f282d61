//! An open window, and the run of missions that the menus ask for in it.

use super::party::{PartyState, leave_party};
use sortie_config::from_json;
use sortie_files::{file_name, report};
use sortie_host::{
    flights,
    frame_loop::{FrameLoop, Mode, Stop},
    input::{Sticks, TimedChange},
    journal::{LAST_TICK, Recording},
    mission::{Mission, Start},
    quit,
    screen::Screen,
    session::{Context, FlightOptions, Run, reload},
    shell::playback::Watched,
    window::{Window, WindowSettings},
};
use sortie_sdk::{
    events::requests::{Again, Fly, Home, Quit, Reload, Resume, Trial, Watch},
    options,
    prelude::*,
};
use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    time::SystemTime,
};

/// The seat that the menus show a kept flight from.
pub(super) const FIRST_SEAT: usize = 0;

/// A mission that is ready to show.
pub struct LoadedMission {
    pub run: Run,
    pub last_tick: u32,
    pub mode: Mode,
}

impl LoadedMission {
    /// One that the player flies for as long as it lasts.
    pub fn flown(run: Run) -> Self {
        Self { run, last_tick: LAST_TICK, mode: Mode::Flying }
    }
}

pub struct GameWindow {
    pub(super) context: Context,
    /// With `--dev`, the folder of a mission that was given by its path. It is flown again from there.
    outside: Option<PathBuf>,
    pub(super) screen: Rc<Screen>,
    /// While a mission is being tried, the request that takes the place of `home`.
    pub(super) way_back: Option<Event>,
    /// The recording of the latest preview, which is deleted when this is dropped.
    pub(super) preview_file: Option<tempfile::TempPath>,
    pub(super) party: PartyState,
}

impl GameWindow {
    /// `size` takes the place of the one in the config.
    pub fn open(context: &Context, size: Option<[u32; 2]>) -> Result<Self> {
        quit::listen();
        let mut settings: WindowSettings = context.config()?.read("window")?;
        if let Some([width, height]) = size {
            settings.width = width;
            settings.height = height;
        }
        let screen = Screen::new(Window::open(&settings)?);
        if screen.output.is_software() {
            pick_low_profile(context)?;
        }
        Ok(Self {
            context: context.clone(),
            outside: None,
            screen,
            way_back: None,
            preview_file: None,
            party: PartyState::default(),
        })
    }

    /// Shows a mission, and then each that is asked for, until the game is to end or start again.
    pub fn show(mut self, mut loaded: LoadedMission) -> Result {
        // Hot reload replaces the context, and the caller only has the first.
        let callers_shell = self.context.shell.clone();
        loop {
            self.context.shell.statuses.replace(loaded.run.mission.registry.statuses.borrow().clone());
            let frames = FrameLoop::new(&self.context, &self.screen, &loaded.run, loaded.mode)?;
            let next = match frames.run(&mut loaded.run, loaded.last_tick)? {
                Stop::Saved(saved) => {
                    loaded.run = self.hot_reload(loaded.run, &saved)?;
                    continue;
                }
                Stop::Rewind => self.rewind(loaded),
                Stop::TakeControls => self.take_controls(loaded),
                Stop::Left => {
                    let Some(request) = self.context.shell.request.take() else { return Ok(()) };
                    if request.is(Quit::NAME) || request.is(Reload::NAME) {
                        leave_party(&loaded.run.mission);
                        callers_shell.request.replace(Some(request));
                        return Ok(());
                    }
                    let summons = self.context.shell.party.summons.take();
                    self.follow_party_mods(&loaded.run.mission);
                    // The last mission lets go of the sound device before the next one opens it.
                    drop(loaded);
                    self.stop_watching();
                    let request = self.end_trial(request);
                    match summons {
                        Some(summons) => self.answer(&summons),
                        None => self.load_requested(request),
                    }
                }
            };
            loaded = match next {
                Ok(next) => next,
                Err(problem) => self.home_after(&problem)?,
            };
        }
    }

    fn hot_reload(&mut self, run: Run, saved: &[PathBuf]) -> Result<Run> {
        let catch_up = |context: &Context, run: &mut Run, tick: u32| {
            FrameLoop::new(context, &self.screen, run, Mode::Watching)?.catch_up(run, tick)?;
            Ok(())
        };
        let (context, run) = reload::swap(self.context.clone(), &self.screen, run, saved, catch_up)?;
        self.context = context;
        if !self.context.setup.startup.is_dev {
            self.tell_of_reload(&run);
        }
        Ok(run)
    }

    /// A request's fields become the next mission's options. One that the host does not know leads to the main menu.
    fn load_requested(&mut self, request: Event) -> Result<LoadedMission> {
        let mut start_options = request.fields.clone();
        options::FROM_MENU.write(&mut start_options, true);
        if let Some(fly) = Fly::from_event(&request) {
            self.fly(fly, start_options)
        } else if let Some(again) = Again::from_event(&request) {
            self.fly_again(self.kept_flight(&again.name)?, start_options)
        } else if let Some(watch) = Watch::from_event(&request) {
            let recording = flights::find(&self.context.setup.home, &watch.name)?;
            let watched = Watched { recording, ..Watched::default() };
            self.watch(self.read(&watched)?, watched, FIRST_SEAT, start_options)
        } else if let Some(trial) = Trial::from_event(&request) {
            self.try_out(trial)
        } else if let Some(resume) = Resume::from_event(&request) {
            self.resume(self.kept_flight(&resume.name)?, resume.tick, start_options)
        } else {
            self.home(start_options)
        }
    }

    pub(super) fn kept_flight(&self, name: &str) -> Result<Recording> {
        let setup = &self.context.setup;
        Recording::read(&flights::find(&setup.home, name)?, &setup.schema)
    }

    /// Loads the mission behind the main menu.
    pub fn home(&self, mut start_options: Fields) -> Result<LoadedMission> {
        options::HOME.write(&mut start_options, true);
        options::FROM_MENU.write(&mut start_options, true);
        let mission = self.context.config()?.get("menu_mission").as_str().unwrap_or_default().to_owned();
        self.fly(Fly { mission: mission.into(), unrecorded: true, ..Fly::default() }, start_options)
    }

    /// Goes back to the main menu, or from a trial to its editor, which says why a request has failed.
    fn home_after(&mut self, problem: &Error) -> Result<LoadedMission> {
        report::error(problem);
        self.stop_watching();
        let is_trial = self.way_back.is_some();
        let mut request = self.end_trial(Home {}.into());
        options::PROBLEM.write(&mut request.fields, Some(report::in_full(problem)));
        match self.load_requested(request) {
            Err(problem) if is_trial => self.home_after(&problem),
            loaded => loaded,
        }
    }

    /// Loads the mission that the command line asks for.
    pub fn fly_as_asked(&mut self, flight: &FlightOptions) -> Result<Run> {
        let mut run = Run::fly(&self.context, flight, self.start(Fields::default())?, Some(&self.screen))?;
        self.keep(&mut run, &[], flight.record.as_deref());
        if self.context.setup.startup.is_dev {
            self.outside = run.start.tree.outside.clone();
        }
        Ok(run)
    }

    /// Loads a mission by its name, or from its text.
    pub fn fly(&self, request: Fly, mut start_options: Fields) -> Result<LoadedMission> {
        // The mission's options have all of the request, even if the host has made that itself.
        for field in Event::from(request.clone()).fields.0 {
            if *start_options.get(&field.key) == Value::None {
                start_options.0.push(field);
            }
        }
        let mut run = Run::requested(&self.context, &request, self.start(start_options)?, Some(&self.screen))?;
        if !request.unrecorded {
            self.keep(&mut run, &[], None);
        }
        Ok(LoadedMission::flown(run))
    }

    /// Loads a kept flight's mission afresh, with what it carried.
    fn fly_again(&self, recording: Recording, mut start_options: Fields) -> Result<LoadedMission> {
        options::CARRIED.write(&mut start_options, from_json(&recording.header.carried));
        options::PRACTICE.write(&mut start_options, recording.header.practice);
        let mut start = self.start(start_options)?;
        start.seats = recording.header.seats();
        match &self.outside {
            Some(folder) => start.tree.outside = Some(folder.clone()),
            None => start.tree.embedded = recording.reads().files,
        }
        let mission = Mission::start(&self.context.setup, start.clone(), Some(&self.screen))?;
        let mut run = Run::load(mission, recording.header.mission, start, Vec::new())?;
        self.keep(&mut run, &[], None);
        Ok(LoadedMission::flown(run))
    }

    /// Plays a kept flight unseen up to a tick, or to its end, and hands it to the player.
    fn resume(&self, recording: Recording, tick: Option<u32>, mut start_options: Fields) -> Result<LoadedMission> {
        options::RESUMED.write(&mut start_options, true);
        let tick = tick.unwrap_or(LAST_TICK).min(recording.last_tick());
        let changes = recording.changes.clone();
        let mut run = Run::replay(&self.context, recording, self.start(start_options)?, Some(&self.screen))?;
        let has_caught_up =
            FrameLoop::new(&self.context, &self.screen, &run, Mode::Watching)?.catch_up(&mut run, tick)?;
        if !has_caught_up {
            drop(run);
            return self.home(Fields::default());
        }
        run.mission.registry.set(options::DEPARTED, run.departure.take().is_some());
        let played = run.hand_to_player(changes);
        self.keep(&mut run, &played, None);
        Ok(LoadedMission::flown(run))
    }

    /// A start in this window, with a random seed and more options. What those carry may hold settings.
    pub(super) fn start(&self, start_options: Fields) -> Result<Start> {
        let config = self.context.shell.config(&options::CARRIED.read(&start_options))?;
        let mut start = self.context.start(config);
        let has_gamepad = Sticks::new(&self.screen.window.sdl).is_ok_and(|sticks| sticks.has_gamepad());
        options::DEVICE.write(&mut start.options, true);
        options::GAMEPAD.write(&mut start.options, has_gamepad);
        for field in start_options.0 {
            if *start.options.get(&field.key) == Value::None {
                start.options.0.push(field);
            }
        }
        start.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_micros() as u32);
        Ok(start)
    }

    /// Records a flight among those that are kept, and as the very last.
    /// `played` are the changes that have brought it here, and `spared` is a recording that is neither written over nor pruned.
    pub(super) fn keep(&self, run: &mut Run, played: &[TimedChange], spared: Option<&Path>) {
        let setup = &self.context.setup;
        let numbered = flights::claim(&setup.home, &run.path);
        run.mission.registry.set(options::FLIGHT, Some(file_name(&numbered)));
        if let Err(problem) = run.record(&numbered, played, false) {
            // Nothing older is given up for a flight that cannot be written.
            let _ = fs::remove_file(numbered);
            setup.notices.warn(&problem);
            return;
        }
        flights::prune(&setup.home, spared);

        let last = setup.last_flight();
        if spared.is_some_and(|spared| flights::is_same_file(spared, &last)) {
            return;
        }
        // Another game may still be writing the file of that name.
        let _ = fs::remove_file(&last);
        if let Err(problem) = run.record(&last, played, false) {
            setup.notices.warn(&problem);
        }
    }
}

/// Lays the `low` profile under the player's own choices, and says so if that changes anything.
fn pick_low_profile(context: &Context) -> Result {
    let before = context.config()?;
    context.shell.flags.borrow_mut().picked_profile = Some("low");
    let after = context.config()?;
    if context.setup.schema.keys.iter().any(|key| after.get(&key.path) != before.get(&key.path)) {
        report::tell(
            "note: graphics run in software here, so the low profile is in use. --profile improved overrides it.",
        );
    }
    Ok(())
}
