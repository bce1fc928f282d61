//! Shows one mission in the window, frame by frame, until it is left.
//!
//! A frame takes the player's input, runs the ticks that real time calls for, and draws.

mod banner;
mod hurrying;
mod player_input;
mod sharing;

use crate::{
    input::{Change, Devices, keyboard},
    journal::LAST_TICK,
    quit,
    screen::Screen,
    session::{Context, Run, reload::DevWatch},
    window::WindowSettings,
};
use sdl2::EventPump;
use sortie_render::RenderSettings;
use sortie_sdk::{
    abi::{host::shell::Wishes, space::TICKS_PER_SECOND},
    axes::Axis,
    events::{
        front::Pause,
        requests::{Home, Screenshot, TypeText},
    },
    options,
    prelude::*,
};
use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

/// A slow or suspended machine slows the game, and never makes it burst.
const MOST_TICKS_A_FRAME: u32 = 25;
/// The most times as fast as real time that a front may have the mission run.
const FASTEST_PACE: u32 = 32;
/// How long the mission's outcome stays on screen.
const OUTCOME_SHOWN_FOR: Duration = Duration::from_secs(4);
/// While the game is paused, frames come no faster than this.
const PAUSED_FRAME: Duration = Duration::from_millis(16);

/// Whether the player's actions reach a mission.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Flying,
    /// They do not, as in a replay.
    Watching,
}

/// Why the frames have stopped.
pub enum Stop {
    /// The mission has been left, and its run is finished. The shell's request says what comes next.
    Left,
    /// With `--dev`, or in a trial, these files have been saved. The run can go on.
    Saved(Vec<PathBuf>),
    /// The watcher seeks what only a fresh run can show: a tick that is past, or another seat's view.
    Rewind,
    /// The watcher takes the controls. The run can go on.
    TakeControls,
}

/// What the front has asked for, until the next frame.
#[derive(Clone, Copy, Default)]
struct FrontState {
    is_paused: bool,
    /// The mouse is free, and the player's actions do not reach the mission.
    has_input: bool,
    /// It has the input, and the player is in a text field.
    is_typing: bool,
    /// How the mission has ended for this player, if the front has said.
    outcome: Outcome,
    /// How many times as fast as real time the mission runs. Zero is as 1.
    pace: u32,
    /// The ticks that a paused mission is to run.
    steps: u32,
}

impl From<Wishes> for FrontState {
    fn from(wishes: Wishes) -> Self {
        Self {
            is_paused: wishes.pauses != 0,
            has_input: wishes.takes_input != 0,
            is_typing: wishes.is_typing(),
            outcome: wishes.outcome(),
            pace: wishes.pace,
            steps: wishes.steps,
        }
    }
}

pub struct FrameLoop<'a> {
    context: &'a Context,
    screen: &'a Screen,
    mode: Mode,
    devices: Devices,
    sdl_events: EventPump,
    settings: WindowSettings,
    front: FrontState,
    /// What the player has done since the last frame, for the front.
    inputs: Vec<Event>,
    /// What the front has typed for the next tick.
    typed: Vec<Change>,
    /// How far real time is past the last tick, in ticks.
    ticks_owed: f64,
    /// When the mission was first seen to be over.
    ended: Option<Instant>,
    /// What the banner says. It waits for the first frame on which the front has seen the end.
    shown_outcome: Outcome,
    is_first_frame: bool,
    /// How long the last frame took to draw.
    drawing_time: Duration,
}

impl<'a> FrameLoop<'a> {
    pub fn new(context: &'a Context, screen: &'a Screen, run: &Run, mode: Mode) -> Result<Self> {
        run.mission.draw_lists.set_key_names(keyboard::key_names());
        Ok(Self {
            context,
            screen,
            mode,
            devices: Devices::new(&context.setup.schema, run.config(), &screen.window.sdl)?,
            sdl_events: screen.window.events()?,
            settings: run.config().read("window")?,
            // Until the front has had its first frame, nothing that the player does reaches the mission.
            front: FrontState { has_input: true, ..FrontState::default() },
            inputs: Vec::new(),
            typed: Vec::new(),
            // There is nothing to draw before the first tick.
            ticks_owed: if run.mission.ticks_run == 0 { 1.0 } else { 0.0 },
            ended: None,
            shown_outcome: Outcome::RUNNING,
            is_first_frame: true,
            drawing_time: Duration::ZERO,
        })
    }

    /// Shows a mission in real time, up to `last_tick` at most.
    pub fn run(mut self, run: &mut Run, last_tick: u32) -> Result<Stop> {
        let stop = self.run_frames(run, last_tick);
        if matches!(stop, Ok(Stop::Left) | Err(_)) {
            run.finish()?;
        }
        stop
    }

    fn run_frames(&mut self, run: &mut Run, last_tick: u32) -> Result<Stop> {
        let dev_watch = DevWatch::start(self.context, run).filter(|_| run.link.is_none());
        self.devices.update();
        loop {
            if let Some(stop) = self.follow_playback(run, last_tick)? {
                return Ok(stop);
            }
            let began = Instant::now();
            self.take_input(run);
            let is_seeking = self.context.shell.playback.is_seeking();
            self.attend_to_party(run);
            if run.link.is_some() {
                self.simulate_shared(run)?;
            } else {
                self.simulate(run, last_tick)?;
            }
            if run.mission.is_over() && self.ended.is_none() {
                self.ended = Some(Instant::now());
            }
            let saved = dev_watch.as_ref().map(|dev_watch| dev_watch.poll(run)).unwrap_or_default();
            if self.context.shell.request.borrow().is_some() {
                return Ok(Stop::Left);
            }
            if !saved.is_empty() {
                return Ok(Stop::Saved(saved));
            }
            if self.is_finished(run, last_tick) {
                if run.get(options::FROM_MENU) {
                    self.context.shell.request.replace(Some(Home {}.into()));
                }
                return Ok(Stop::Left);
            }
            if self.context.shell.settings_changed.take()
                && let Err(problem) = self.reconfigure(run)
            {
                self.context.setup.notices.warn(&problem);
            }
            let drawing_began = Instant::now();
            quit::patiently(|| self.draw(run))?;
            // The first frame is slow, as it uploads everything, and its time is not the mission's.
            if !std::mem::take(&mut self.is_first_frame) {
                self.drawing_time = drawing_began.elapsed();
                if !is_seeking {
                    self.wait_for_next_frame(began);
                }
            }
        }
    }

    /// Whether the player's actions reach the mission now.
    fn is_steering(&self) -> bool {
        self.mode == Mode::Flying && !self.front.has_input
    }

    /// Runs the ticks that are owed, and any steps that the front has asked for.
    fn simulate(&mut self, run: &mut Run, last_tick: u32) -> Result {
        while self.ticks_owed >= 1.0 && !self.front.is_paused && !run.is_done(last_tick) {
            self.ticks_owed -= 1.0;
            self.advance(run)?;
        }
        let steps = std::mem::take(&mut self.front.steps).min(MOST_TICKS_A_FRAME);
        for _ in 0..steps {
            if !run.is_done(last_tick) {
                self.advance(run)?;
            }
        }
        Ok(())
    }

    /// Runs one tick.
    fn advance(&mut self, run: &mut Run) -> Result {
        let mut changes = if self.front.has_input { Vec::new() } else { std::mem::take(&mut self.devices.changes) };
        changes.append(&mut self.typed);
        if self.mode == Mode::Flying {
            run.advance(changes)?;
            self.devices.hear(&self.context.setup.schema, &run.mission.local_events());
            self.switch_text_input();
        } else {
            changes.retain(|change| self.context.setup.schema.is_for_presentation(change.action));
            self.context.shell.playback.note_view_changes(&changes);
            run.advance_watched(changes)?;
        }
        if let Some(departure) = run.departure.take() {
            self.context.setup.notices.warn(&departure);
        }
        Ok(())
    }

    /// Text input may open an on-screen keyboard or an input method, so it is only on while there is a field to type in.
    fn switch_text_input(&self) {
        let is_typing = if self.front.has_input { self.front.is_typing } else { self.devices.is_typing() };
        self.screen.window.take_text(is_typing);
    }

    /// Whether there is nothing more to show.
    fn is_finished(&self, run: &Run, last_tick: u32) -> bool {
        // A mission that is being worked on waits at its end for the next save.
        let is_worked_on = self.context.setup.startup.is_dev && last_tick == LAST_TICK;
        if is_worked_on || self.context.shell.playback.is_held.get() {
            return false;
        }
        match self.ended {
            Some(ended) => ended.elapsed() > OUTCOME_SHOWN_FOR,
            None => run.is_done(last_tick),
        }
    }

    fn reconfigure(&mut self, run: &mut Run) -> Result {
        let old_language = run.config().get("language");
        run.reconfigure(self.context)?;
        let before = std::mem::replace(&mut self.settings, run.config().read("window")?);
        self.screen.window.reconfigure(&before, &self.settings);
        let render_settings: RenderSettings = run.config().read("render")?;
        self.screen.smooth_motion.set(render_settings.smooth_motion);
        let language = run.config().get("language");
        if language != old_language {
            run.mission.draw_lists.set_language(
                &(run.mission.content.clone() as _),
                language.as_str(),
                &render_settings,
            );
        }
        self.devices.rebind(&self.context.setup.schema, run.config())
    }

    /// Draws a frame and shows it, and does what the front then asks.
    fn draw(&mut self, run: &Run) -> Result {
        let is_first_of_game = !self.screen.output.has_drawn();
        let inputs = std::mem::take(&mut self.inputs);
        let blend = if self.front.is_paused { 1.0 } else { self.ticks_owed.min(1.0) };
        if self.front.has_input {
            let axes = self.devices.axes(&self.context.setup.schema);
            run.mission.registry.set(options::AXES, axes.into_iter().map(Axis::into_fields).collect());
        }
        let wishes = run.mission.draw(self.screen, self.screen.window.size(), blend, &self.banner(run), &inputs)?;
        let front = match wishes {
            Some(wishes) => wishes.into(),
            None => self.stand_in_for_front(&inputs),
        };
        self.obey_front(run, front);
        self.take_typed_text();
        if self.context.shell.request.borrow_mut().take_if(|request| request.is(Screenshot::NAME)).is_some() {
            self.save_screenshot();
        }
        self.screen.present();
        if self.is_first_frame {
            let what = if is_first_of_game { "first frame" } else { &run.path };
            tracing::info!("{what} after {:.3} s", self.context.started.elapsed().as_secs_f64());
        }
        Ok(())
    }

    /// Takes a request to type, which does not leave the mission.
    fn take_typed_text(&mut self) {
        let request = self.context.shell.request.borrow_mut().take_if(|request| request.is(TypeText::NAME));
        if let Some(typing) = request.as_ref().and_then(TypeText::from_event)
            && let Some(action) = self.context.setup.schema.action(&typing.action)
        {
            self.typed.extend(Change::typing(0, action, &typing.text));
        }
    }

    /// With no front, the pause key pauses and resumes.
    fn stand_in_for_front(&self, inputs: &[Event]) -> FrontState {
        let mut is_paused = self.front.is_paused;
        for pause in Pause::all(inputs) {
            is_paused = !is_paused || pause.unfocused == Some(true);
        }
        FrontState { is_paused, has_input: is_paused, ..FrontState::default() }
    }

    fn obey_front(&mut self, run: &Run, mut front: FrontState) {
        if run.link.is_some() {
            front = FrontState { is_paused: false, pace: 0, steps: 0, ..front };
        }
        let before = std::mem::replace(&mut self.front, front);
        if self.is_first_frame || front.has_input != before.has_input {
            self.screen.window.capture_mouse(self.is_steering());
            self.devices.release();
        }
        self.switch_text_input();
        // The key that starts or stops a skip is not also for the ship.
        self.devices.end_frame(front.pace.max(1) != before.pace.max(1));
        if run.mission.is_over() && self.shown_outcome == Outcome::RUNNING {
            let is_judged = front.outcome != Outcome::RUNNING;
            self.shown_outcome = if is_judged { front.outcome } else { run.mission.store.outcome.get() };
            tracing::debug!("the banner says {}", self.banner(run).join(" "));
        }
        let playback = &self.context.shell.playback;
        let is_off_pace = front.pace > 1 || (playback.speed() != 1.0 && !front.is_paused);
        run.mission.registry.set(options::HURRIED, is_off_pace || playback.is_seeking() || run.is_catching_up());
        if front.has_input || before.has_input {
            self.devices.forget_presses();
        }
    }

    /// Sleeps for the rest of a frame that `began` then, and counts its time as ticks that are owed.
    fn wait_for_next_frame(&mut self, began: Instant) {
        let mut shortest_frame = Duration::from_secs(1) / self.settings.frame_cap;
        if self.front.is_paused {
            shortest_frame = shortest_frame.max(PAUSED_FRAME);
        }
        std::thread::sleep(shortest_frame.saturating_sub(began.elapsed()));
        if !self.front.is_paused {
            let pace = f64::from(self.front.pace.clamp(1, FASTEST_PACE)) * self.context.shell.playback.speed();
            let ticks = began.elapsed().as_secs_f64() * f64::from(TICKS_PER_SECOND) * pace;
            self.ticks_owed = (self.ticks_owed + ticks).min(f64::from(MOST_TICKS_A_FRAME) * pace.max(1.0));
        }
    }
}
