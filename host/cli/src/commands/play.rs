//! The commands that open a window, and the run of missions that a front then asks for.

use crate::arguments::flight::PlayArguments;
use sortie_config::from_json;
use sortie_files::{OUTSIDE, report};
use sortie_host::{
    flights,
    frame_loop::FrameLoop,
    input::{Sticks, TimedChange},
    journal::{LAST_TICK, Recording},
    mission::{Mission, Start},
    quit,
    screen::Screen,
    session::{Context, FlightOptions, Run, find_by_name, reload},
    window::{Window, WindowSettings},
};
use sortie_sdk::{abi::host::shell::FrontRef, prelude::*};
use std::{path::Path, rc::Rc, time::SystemTime};

/// An open window, and the missions that are shown in it.
struct Cinema {
    context: Context,
    /// With `--dev`, the folder of a mission that was given by its path.
    outside: Option<std::path::PathBuf>,
    screen: Rc<Screen>,
}

/// A mission that is ready to show.
struct Reel {
    run: Run,
    last_tick: u32,
    /// Whether the player's actions reach it, as they do not in a replay.
    is_flown: bool,
}

impl Cinema {
    /// On a software renderer the `low` profile goes under the player's own choices.
    fn open(context: &Context, size: Option<[u32; 2]>) -> Result<Self> {
        quit::listen();
        let config = context.config()?;
        let mut settings: WindowSettings = config.read("window")?;
        [settings.width, settings.height] = size.unwrap_or([settings.width, settings.height]);
        let screen = Screen::new(Window::open(&settings)?);
        if screen.output.is_software() {
            context.shell.flags.borrow_mut().picked_profile = Some("low");
            let low = context.config()?;
            if context.setup.schema.keys.iter().any(|key| low.get(&key.path) != config.get(&key.path)) {
                report::tell(
                    "note: graphics run in software here, so the low profile is in use. --profile improved overrides it.",
                );
            }
        }
        Ok(Self { context: context.clone(), outside: None, screen })
    }

    /// A start with more options, of which `carried` may hold settings.
    fn start(&self, options: Fields) -> Result<Start> {
        let mut start = self.context.start(self.context.shell.config(options.get("carried"))?);
        let has_gamepad = Sticks::new(&self.screen.window.sdl).is_ok_and(|sticks| sticks.has_gamepad());
        start.options = start.options.with("device", true).with("gamepad", has_gamepad);
        start.options.0.extend(options.0);
        start.seed = SystemTime::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_micros() as u32);
        Ok(start)
    }

    /// Keeps a flight among the last twenty, and as the very last.
    fn keep(&self, run: &mut Run, past: &[TimedChange], also: Option<&Path>) {
        let setup = &self.context.setup;
        let (numbered, last) = (flights::claim(&setup.home, &run.path), setup.last_flight());
        run.mission
            .registry
            .set(sortie_sdk::options::FLIGHT, Some(numbered.file_name().unwrap_or_default().to_string_lossy().into_owned()));
        // Nothing older is given up for a flight that cannot be written.
        if let Err(problem) = run.record(&numbered, past, false) {
            let _ = std::fs::remove_file(numbered);
            return setup.notices.warn(&problem);
        }
        flights::prune(&setup.home);
        if also.is_none_or(|asked| asked.canonicalize().ok() != last.canonicalize().ok()) {
            // Another game may still be writing the file of that name.
            let _ = std::fs::remove_file(&last);
            run.record(&last, past, false).unwrap_or_else(|problem| setup.notices.warn(&problem));
        }
    }

    fn fly(&self, options: Fields) -> Result<Reel> {
        let (mut start, name) = (self.start(options.clone())?, options.get("mission").text().unwrap_or_default());
        let written =
            options.get("text").text().map(|text| (format!("{OUTSIDE}{}.toml", name.to_lowercase()), text.to_owned()));
        start.tree.embedded.extend(written.clone());
        let mission = Mission::start(&self.context.setup, start.clone(), Some(&self.screen))?;
        let path = written.map_or_else(|| find_by_name(&mission, Path::new(name)), |(path, _)| Ok(path))?;
        let mut run = Run::load(mission, path, start, Vec::new())?;
        if !options.get("unrecorded").is_true() {
            self.keep(&mut run, &[], None);
        }
        Ok(Reel { run, last_tick: LAST_TICK, is_flown: true })
    }

    /// Flies a kept flight's mission afresh.
    fn again(&self, recording: Recording, options: Fields) -> Result<Reel> {
        let mut start = self.start(options.with("carried", from_json(&recording.header.carried)))?;
        match &self.outside {
            Some(folder) => start.tree.outside = Some(folder.clone()),
            None => start.tree.embedded = recording.reads().files,
        }
        let mission = Mission::start(&self.context.setup, start.clone(), Some(&self.screen))?;
        let mut run = Run::load(mission, recording.header.mission, start, Vec::new())?;
        self.keep(&mut run, &[], None);
        Ok(Reel { run, last_tick: LAST_TICK, is_flown: true })
    }

    fn watch(&self, recording: Recording, options: Fields) -> Result<Reel> {
        let last_tick = recording.last_tick();
        Ok(Reel {
            run: Run::replay(&self.context, recording, self.start(options)?, Some(&self.screen))?,
            last_tick,
            is_flown: false,
        })
    }

    /// Plays a kept flight unseen up to a tick, and hands it to the player.
    fn resume(&self, recording: Recording, options: Fields) -> Result<Reel> {
        let (tick, changes) =
            (options.get("tick").number().map_or(u32::MAX, |tick| tick as u32), recording.changes.clone());
        let Reel { mut run, last_tick, .. } = self.watch(recording, options.with("resumed", true))?;
        if !FrameLoop::new(&self.context, &self.screen, &run, false)?.catch_up(&mut run, tick.min(last_tick))? {
            return self.home(Fields::default());
        }
        run.mission.registry.set(sortie_sdk::options::DEPARTED, run.departure.take().is_some());
        let past = run.hand_to_player(changes);
        self.keep(&mut run, &past, None);
        Ok(Reel { run, last_tick: LAST_TICK, is_flown: true })
    }

    fn home(&self, options: Fields) -> Result<Reel> {
        let mission = self.context.config()?.get("menu_mission").as_str().unwrap_or_default().to_owned();
        self.fly(options.with("mission", mission).with("unrecorded", true).with("home", true).with("from_menu", true))
    }

    fn grant(&self, request: Event) -> Result<Reel> {
        let (setup, options) = (&self.context.setup, request.fields.with("from_menu", true));
        let recording = || {
            Recording::read(&flights::find(&setup.home, options.get("name").text().unwrap_or_default())?, &setup.schema)
        };
        match &*request.name {
            "fly" => self.fly(options),
            "again" => self.again(recording()?, options),
            "watch" => self.watch(recording()?, options.with("watching", true)),
            "resume" => self.resume(recording()?, options),
            _ => self.home(options),
        }
    }

    /// Shows a mission, and then each that is asked for. One that cannot be loaded leads back to the menu.
    fn show(mut self, mut reel: Reel) -> Result {
        let first_shell = self.context.shell.clone();
        loop {
            self.context.shell.statuses.replace(reel.run.mission.registry.statuses.borrow().clone());
            let saved = FrameLoop::new(&self.context, &self.screen, &reel.run, reel.is_flown)?
                .run(&mut reel.run, reel.last_tick)?;
            if !saved.is_empty() {
                (self.context, reel.run) =
                    reload::swap(self.context, &self.screen, reel.run, &saved, |context, run, tick| {
                        FrameLoop::new(context, &self.screen, run, false)?.catch_up(run, tick).map(drop)
                    })?;
                continue;
            }
            let request = self.context.shell.request.take();
            let Some(request) = request.clone().filter(|request| !request.is("quit") && !request.is("reload")) else {
                first_shell.request.replace(request);
                return Ok(());
            };
            drop(reel);
            reel = self.grant(request).or_else(|problem| {
                report::error(&problem);
                self.home(Fields::default().with("problem", report::in_full(&problem)))
            })?;
        }
    }
}

pub fn menu(context: &Context) -> Result {
    let cinema = Cinema::open(context, None)?;
    let problem = context.setup.startup.failure.as_ref().map(|failure| {
        format!("Sortie has started without your settings and mods, because {}", report::in_full(failure)).into()
    });
    let mut reel =
        cinema.home(Fields::default().with("first_screen", true).with("problem", problem.unwrap_or(Value::None)))?;
    if reel.run.mission.registry.all::<FrontRef>().is_empty() {
        drop(reel);
        reel = cinema.fly(Fields::default().with("mission", from_json(&context.config()?.get("first_mission"))))?;
    }
    cinema.show(reel)
}

pub fn play(context: &Context, arguments: PlayArguments) -> Result {
    let PlayArguments { flight, size, ticks: last_tick, .. } = arguments;
    let flight = &flight.into_options();
    // What is wrong with a mission is worth hearing even where no window can open.
    let check = |no_window: Error| {
        let flight = FlightOptions { mission: flight.mission.clone(), ..FlightOptions::default() };
        context
            .config()
            .and_then(|config| Run::fly(context, &flight, context.start(config), None))
            .err()
            .unwrap_or(no_window)
    };
    let mut cinema = Cinema::open(context, size).map_err(check)?;
    let mut run = Run::fly(context, flight, cinema.start(Fields::default())?, Some(&cinema.screen))?;
    cinema.keep(&mut run, &[], flight.record.as_deref());
    cinema.outside = run.start.tree.outside.clone().filter(|_| context.watcher.is_some());
    let shown = cinema.show(Reel { run, last_tick: last_tick.unwrap_or(LAST_TICK), is_flown: true });
    // A system that will not delete a library in use leaves them to the next run.
    context.watcher.iter().for_each(|_| drop(std::fs::remove_dir_all(context.setup.copies())));
    shown
}

pub fn replay(context: &Context, file: &Path) -> Result {
    let recording = Recording::read(file, &context.setup.schema)?;
    let cinema = Cinema::open(context, None)?;
    let reel = cinema.watch(recording, Fields::default().with("watching", true))?;
    cinema.show(reel)
}
