//! Shows one mission in the window, frame by frame, until it is left.

use crate::{
    input::{CENTRE_MOUSE, Devices, FULLSCREEN, PAUSE, QUIT, SCREENSHOT},
    quit,
    screen::Screen,
    session::{Context, Run, reload::DevWatch},
    window::WindowSettings,
};
use sdl2::{
    EventPump,
    event::{Event as SdlEvent, WindowEvent},
};
use sortie_files::report;
use sortie_render::RenderSettings;
use sortie_sdk::{
    abi::{host::shell::Wishes, space::TICKS_PER_SECOND},
    prelude::*,
};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

/// A slow or suspended machine slows the game, and never makes it burst.
const MOST_TICKS_A_FRAME: f64 = 25.0;
const FASTEST_PACE: u32 = 32;
/// How long the mission's outcome stays on screen.
const CURTAIN: Duration = Duration::from_secs(4);
/// While the game is paused, frames come no faster than this.
const PAUSED_FRAME: Duration = Duration::from_millis(16);
/// Catching up shows how far it has got this often.
const PROGRESS: Duration = Duration::from_millis(200);

pub struct FrameLoop<'a> {
    context: &'a Context,
    screen: &'a Screen,
    devices: Devices,
    events: EventPump,
    settings: WindowSettings,
    /// Whether the player's actions reach the game, as they do not in a replay.
    is_flown: bool,
    wishes: Wishes,
    /// What the player has done since the last frame, for the front.
    inputs: Vec<Event>,
}

impl<'a> FrameLoop<'a> {
    pub fn new(context: &'a Context, screen: &'a Screen, run: &Run, is_flown: bool) -> Result<Self> {
        let (devices, events) =
            (Devices::new(&context.setup.schema, run.config(), &screen.window.sdl)?, screen.window.events()?);
        Ok(Self {
            context,
            screen,
            devices,
            events,
            settings: run.config().read("window")?,
            is_flown,
            wishes: Wishes::default(),
            inputs: Vec::new(),
        })
    }

    /// Returns the files that have been saved, if that is why it has stopped. Otherwise the run is finished.
    pub fn run(mut self, run: &mut Run, last_tick: u32) -> Result<Vec<PathBuf>> {
        match self.frames(run, last_tick) {
            Ok(saved) if !saved.is_empty() => Ok(saved),
            ended => run.finish().and(ended),
        }
    }

    /// Runs up to a tick at full speed and in silence. Returns false if the player stops it.
    pub fn catch_up(mut self, run: &mut Run, last_tick: u32) -> Result<bool> {
        run.mission.registry.set(sortie_sdk::options::HURRIED, true);
        while !run.is_done(last_tick) {
            let began = Instant::now();
            while !run.is_done(last_tick) && began.elapsed() < PROGRESS {
                run.advance([])?;
            }
            if self.take_events()
                || self.inputs.iter().any(|input| input.is(PAUSE) && !input.get("unfocused").is_true())
            {
                run.mission.registry.set(sortie_sdk::options::HURRIED, false);
                return Ok(false);
            }
            let progress =
                format!("{}%  ·  {}", run.mission.tick() * 100 / last_tick.max(1), self.hint(run, "{} cancels", PAUSE));
            run.mission.draw(self.screen, self.screen.window.size(), 1.0, &["CATCHING UP".into(), progress], &[])?;
            self.screen.present();
        }
        run.mission.registry.set(sortie_sdk::options::HURRIED, false);
        Ok(true)
    }

    /// Returns whether the player has asked to quit.
    fn take_events(&mut self) -> bool {
        let mut closed = quit::is_asked();
        for event in self.events.poll_iter() {
            closed |= matches!(event, SdlEvent::Quit { .. });
            if let SdlEvent::Window { win_event: WindowEvent::FocusLost, .. } = event {
                self.devices.release();
                self.inputs
                    .extend(self.settings.pause_when_unfocused.then(|| Event::new(PAUSE).with("unfocused", true)));
            }
            self.inputs.extend(self.devices.describe(&event, self.screen.window.density()));
            self.devices.handle(&event, self.is_flown && self.wishes.takes_input == 0);
        }
        let is_over = self.take_host_actions() || closed;
        if is_over {
            self.context.shell.request.replace(Some(Event::new("quit")));
        }
        is_over
    }

    fn frames(&mut self, run: &mut Run, last_tick: u32) -> Result<Vec<PathBuf>> {
        let (shell, window) = (&self.context.shell, &self.screen.window);
        self.devices.update();
        let dev_watch = DevWatch::start(self.context, run);
        // The first frame always grants the front's wishes.
        self.wishes.takes_input = u32::MAX;
        // How far real time is past the last tick.
        let (mut ticks_owed, mut ended, mut is_first) = (f64::from(run.mission.ticks_run == 0), None::<Instant>, true);
        loop {
            let began = Instant::now();
            self.take_events();
            while ticks_owed >= 1.0 && !run.is_done(last_tick) && self.wishes.pauses == 0 {
                ticks_owed -= 1.0;
                self.advance(run)?;
            }
            for _ in 0..std::mem::take(&mut self.wishes.steps).min(MOST_TICKS_A_FRAME as u32) {
                (!run.is_done(last_tick)).then(|| self.advance(run)).transpose()?;
            }
            if run.mission.is_over() {
                ended.get_or_insert(began);
            }
            let saved = dev_watch.as_ref().map(|dev_watch| dev_watch.poll(run)).unwrap_or_default();
            if shell.request.borrow().is_some() {
                return Ok(Vec::new());
            } else if !saved.is_empty() {
                return Ok(saved);
            }
            // A mission that is being worked on waits at its end for the next save.
            let waits = self.context.watcher.is_some() && last_tick == crate::journal::LAST_TICK;
            if !waits && ended.map_or(run.is_done(last_tick), |ended| ended.elapsed() > CURTAIN) {
                shell.request.replace(run.get(sortie_sdk::options::FROM_MENU).then(|| Event::new("home")));
                return Ok(Vec::new());
            }
            if shell.settings_changed.take() {
                self.reconfigure(run).unwrap_or_else(|problem| self.context.setup.notices.warn(&problem));
            }

            let (has_drawn, inputs) = (self.screen.output.has_drawn(), std::mem::take(&mut self.inputs));
            let wishes = run.mission.draw(
                self.screen,
                window.size(),
                if self.wishes.pauses == 0 { ticks_owed.min(1.0) } else { 1.0 },
                &self.banner(run),
                &inputs,
            )?;
            self.grant(run, wishes.unwrap_or_else(|| self.own_wishes(&inputs)));
            self.screen.present();
            if std::mem::take(&mut is_first) {
                tracing::info!(
                    "{} after {:.3} s",
                    if has_drawn { &run.path } else { "first frame" },
                    self.context.started.elapsed().as_secs_f64()
                );
                continue;
            }
            let rest = (Duration::from_secs(1) / self.settings.frame_cap).max(if self.wishes.pauses != 0 {
                PAUSED_FRAME
            } else {
                Duration::ZERO
            });
            std::thread::sleep(rest.saturating_sub(began.elapsed()));
            if self.wishes.pauses == 0 {
                let pace = f64::from(self.wishes.pace.clamp(1, FASTEST_PACE));
                ticks_owed = (ticks_owed + began.elapsed().as_secs_f64() * f64::from(TICKS_PER_SECOND) * pace)
                    .min(MOST_TICKS_A_FRAME * pace);
            }
        }
    }

    /// With no front, the pause key pauses and resumes.
    fn own_wishes(&self, inputs: &[Event]) -> Wishes {
        let asks = inputs.iter().filter(|input| input.is(PAUSE));
        let pauses =
            asks.fold(self.wishes.pauses, |pauses, ask| u32::from(pauses == 0 || ask.get("unfocused").is_true()));
        Wishes { pauses, takes_input: pauses, ..Wishes::default() }
    }

    fn grant(&mut self, run: &Run, wishes: Wishes) {
        let (before, takes_input) = (std::mem::replace(&mut self.wishes, wishes), wishes.takes_input != 0);
        if before.takes_input != wishes.takes_input {
            self.screen.window.capture_mouse(self.is_flown && !takes_input);
            self.screen.window.take_text(takes_input || self.devices.typing.is_some());
            self.devices.release();
        }
        if before != wishes {
            run.mission.registry.set(sortie_sdk::options::HURRIED, wishes.pace > 1);
        }
        if takes_input || before.takes_input != 0 {
            self.devices.forget_presses();
        }
    }

    fn reconfigure(&mut self, run: &mut Run) -> Result {
        run.reconfigure(self.context)?;
        let before = std::mem::replace(&mut self.settings, run.config().read("window")?);
        self.screen.window.reconfigure(&before, &self.settings);
        self.screen.smooth_motion.set(run.config().read::<RenderSettings>("render")?.smooth_motion);
        self.devices.rebind(&self.context.setup.schema, run.config())
    }

    fn advance(&mut self, run: &mut Run) -> Result {
        let changes = if self.wishes.takes_input == 0 { std::mem::take(&mut self.devices.changes) } else { Vec::new() };
        run.advance(changes.into_iter().filter(|_| self.is_flown))?;
        if self.is_flown {
            let typing = self.devices.typing;
            self.devices.hear(&self.context.setup.schema, &run.mission.events);
            (typing != self.devices.typing).then(|| self.screen.window.take_text(self.devices.typing.is_some()));
        }
        run.departure.take().inspect(|departure| self.context.setup.notices.warn(departure));
        Ok(())
    }

    /// Saves the last frame under the first number that is free.
    fn save_screenshot(&self) {
        let path = |number: u32| self.context.setup.home.join(format!("screenshots/sortie-{number:04}.png"));
        let path = (1..).map(path).find(|path| !path.exists()).unwrap_or_default();
        match self.screen.output.save(&path) {
            Ok(()) => report::tell(format_args!("saved {}", path.display())),
            Err(problem) => self.context.setup.notices.warn(&problem),
        }
    }

    /// Acts on the actions that are the host's own, and returns whether one was to quit.
    fn take_host_actions(&mut self) -> bool {
        let actions = &self.context.setup.schema.actions;
        let is_own =
            |action: usize| [PAUSE, QUIT, CENTRE_MOUSE, FULLSCREEN, SCREENSHOT].contains(&&*actions[action].name);
        let own = self.devices.changes.extract_if(.., |change| is_own(change.action));
        let pressed: Vec<&str> =
            own.filter(|change| change.value != 0.0).map(|change| &*actions[change.action].name).collect();
        for &name in &pressed {
            match name {
                PAUSE => self.inputs.push(Event::new(PAUSE)),
                CENTRE_MOUSE => self.devices.centre_mouse(),
                FULLSCREEN => self.screen.window.toggle_fullscreen(),
                SCREENSHOT if self.screen.output.has_drawn() => self.save_screenshot(),
                _ => {}
            }
        }
        pressed.contains(&QUIT)
    }

    fn hint(&self, run: &Run, pattern: &str, action: &str) -> String {
        run.mission
            .stage
            .phrases
            .get(pattern)
            .replace("{}", run.config().get(&format!("bindings.{action}"))[0].as_str().unwrap_or("no key"))
    }

    /// The lines across the middle of the screen.
    fn banner(&self, run: &Run) -> Vec<String> {
        match run.mission.store.outcome.get() {
            Outcome::RUNNING if self.wishes.pauses != 0 && self.context.watcher.is_none() => {
                vec![
                    "PAUSED".into(),
                    format!("{}  ·  {}", self.hint(run, "{} resumes", PAUSE), self.hint(run, "{} quits", QUIT)),
                ]
            }
            Outcome::RUNNING => Vec::new(),
            Outcome::SUCCESS => vec!["MISSION COMPLETE".into()],
            _ => vec!["MISSION FAILED".into(), run.mission.store.reason.borrow().message.to_string()],
        }
    }
}
