//! Hears the watcher, draws the theatre, and opens the menus below it only when the pause key asks for them.

use crate::{
    NAME,
    bar::{self, BUTTONS, COLUMNS, FIRST_FOCUS},
    commands::Command,
    paths::PathPainter,
    preview,
    style::{ACCENT, AMBER, BACKING, DIM, Page, clock, contains, percent},
    theatre::Theatre,
};
use sortie_sdk::{
    abi::host::shell::{Front, Wishes},
    events::front::{Pause, Pointer, Press, Release},
    front::FrontChain,
    host::HOST,
    options,
    paint::{Frame, SceneRef, WHITE},
    prelude::*,
    tracing,
};
use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

/// The bar gets out of the way this long after the watcher last did anything, and so does the photo mode's hint.
const BAR_TIME: Duration = Duration::from_secs(4);
const NOTICE_TIME: Duration = Duration::from_secs(6);
/// The player has this long to find their controls.
const COUNTDOWN: Duration = Duration::from_secs(3);

pub struct TheatreFront {
    host: Host,
    chain: FrontChain,
    stage: RefCell<Stage>,
}

/// The theatre, with what only lasts from one frame to the next.
struct Stage {
    theatre: Theatre,
    scene: SceneRef,
    has_begun: bool,
    last_use: Instant,
    /// Whether the left button went down on the timeline, and is still down.
    is_dragging: bool,
    /// The tick that the seek has started from.
    seek_start: Option<u32>,
    countdown_start: Option<Instant>,
    /// Whether the pause key has been pressed, and the menus have yet to hear of it.
    wants_menu: bool,
    is_menu_open: bool,
}

impl TheatreFront {
    pub fn new(host: &Host) -> Result<Self> {
        let stage = Stage {
            theatre: Theatre::new(host)?,
            scene: host.need(HOST)?,
            has_begun: false,
            last_use: Instant::now(),
            is_dragging: false,
            seek_start: None,
            countdown_start: None,
            wants_menu: false,
            is_menu_open: false,
        };
        Ok(Self { host: *host, chain: FrontChain::new(host, NAME), stage: stage.into() })
    }
}

impl Front for TheatreFront {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        if self.chain.is_within_call() || !self.host.get(options::WATCHING) {
            return Ok(self.chain.call_next(view, frame, &inputs).unwrap_or_default());
        }
        let stage = &mut *self.stage.borrow_mut();
        if !stage.has_begun {
            stage.begin(view)?;
        }
        if self.host.get(options::FILMING) {
            return Ok(stage.wishes(view));
        }

        // The menus do not start while the flight is hurried.
        let opens_menu = stage.wants_menu && !self.host.get(options::HURRIED);
        if opens_menu || stage.is_menu_open {
            stage.wants_menu = false;
            let pause = [Pause::default().into()];
            match self.chain.call_next(view, frame, if opens_menu { &pause } else { &inputs }) {
                Some(wishes) if wishes.takes_input != 0 => {
                    stage.is_menu_open = true;
                    return Ok(wishes);
                }
                Some(_) => {
                    stage.is_menu_open = false;
                    stage.theatre.viewing.is_paused = false;
                }
                None => stage.theatre.leave()?,
            }
            return Ok(stage.wishes(view));
        }
        stage.frame(view, frame, &inputs)
    }
}

/// The button that a gamepad's or a stick's control moves to, if it is one that moves.
fn moved_focus(focus: usize, control: &str) -> Option<usize> {
    let (_, control) = control.rsplit_once('/')?;
    let row_start = focus - focus % COLUMNS;
    match control {
        "dpleft" | "hat0left" => Some(row_start + (focus + COLUMNS - 1) % COLUMNS),
        "dpright" | "hat0right" => Some(row_start + (focus + 1) % COLUMNS),
        "dpup" | "dpdown" | "hat0up" | "hat0down" => Some((focus + COLUMNS) % BUTTONS.len()),
        _ => None,
    }
}

impl Stage {
    /// Goes on as it was before a seek. A preview first looks down on the player, with the paths drawn.
    fn begin(&mut self, view: &View) -> Result {
        self.has_begun = true;
        let theatre = &mut self.theatre;
        if let Some(rig) = &theatre.viewing.rig {
            theatre.cameras.free.set_rig(rig)?;
        } else if theatre.host.get(options::PREVIEW) && !theatre.viewing.is_touched {
            theatre.cameras.look_over(view)?;
            theatre.viewing.shows_paths = true;
        }
        // From the command line, a replay that is left alone ends by itself.
        theatre.viewing.is_touched |= theatre.host.get(options::FROM_MENU);
        Ok(())
    }

    fn frame(&mut self, view: &View, frame: &Frame, inputs: &[Event]) -> Result<Wishes> {
        let page = Page::new(self.theatre.pen, frame);
        if let Some(news) = self.theatre.errands.update(&mut self.theatre.viewing.jobs) {
            self.theatre.tell(news);
        }
        for input in inputs {
            self.take(view, frame, &page, input)?;
        }
        let theatre = &mut self.theatre;
        theatre.cameras.free.steer(frame, inputs.into())?;
        theatre.viewing.rig = theatre.cameras.rig()?;
        theatre.playback.set_speed(theatre.viewing.speed)?;
        let destination = theatre.destination()?;
        if theatre.viewing.is_touched {
            theatre.playback.hold_at_end()?;
            theatre.viewing.is_paused |= destination.is_none() && theatre.is_at_end(view)?;
        }
        self.seek_start = destination.and(self.seek_start.or(Some(view.tick())));
        if destination.is_none() {
            self.count_down(view)?;
        }
        if !std::mem::take(&mut self.theatre.is_taking_picture) {
            self.draw(view, frame, &page)?;
        }
        let steps = std::mem::take(&mut self.theatre.steps);
        Ok(Wishes {
            steps,
            pauses: (self.theatre.viewing.is_paused || destination.is_some()).into(),
            ..self.wishes(view)
        })
    }

    /// In the pilot's view, while the flight plays, the game's own keys for the view still reach it.
    fn wishes(&self, view: &View) -> Wishes {
        let viewing = &self.theatre.viewing;
        let takes_input = viewing.is_paused || viewing.rig.is_some() || viewing.is_photo;
        Wishes { pauses: viewing.is_paused.into(), takes_input: takes_input.into(), ..Wishes::default() }
            .with_typing(false)
            .with_display_kept(!viewing.is_photo)
            .with_outcome(self.theatre.game.standings.read(view, view.local_seat()).outcome)
    }

    fn take(&mut self, view: &View, frame: &Frame, page: &Page, input: &Event) -> Result {
        if let Some(Pointer { x, y }) = Pointer::from_event(input) {
            self.theatre.viewing.pointer = [x as f32, y as f32];
            self.theatre.viewing.focus = None;
            // In the photo mode the mouse is for the camera, and only the bottom edge calls up the hint.
            if !self.theatre.viewing.is_photo || contains(bar::area(page), self.pointer(page)) {
                self.last_use = Instant::now();
            }
        } else if let Some(press) = Press::from_event(input) {
            self.press(view, frame, page, &press)?;
        } else if let Some(release) = Release::from_event(input) {
            if &*release.control == "mouse_left" && std::mem::take(&mut self.is_dragging) {
                let tick = self.theatre.timeline(page, view)?.destination_at(self.pointer(page));
                self.theatre.seek(view, tick)?;
            }
        } else if let Some(pause) = Pause::from_event(input) {
            self.back_out(view, &pause)?;
        }
        Ok(())
    }

    fn pointer(&self, page: &Page) -> [f32; 2] {
        self.theatre.viewing.pointer.map(|pixels| pixels / page.scale)
    }

    fn press(&mut self, view: &View, frame: &Frame, page: &Page, press: &Press) -> Result {
        let control = &*press.control;
        let is_controller = press.key.is_none() && control.contains('/');
        let viewing = &mut self.theatre.viewing;
        let focus = viewing.focus.unwrap_or(FIRST_FOCUS);
        viewing.focus = if is_controller { Some(focus) } else { None };

        let is_choosing = control == "pad/a" || control.ends_with("/button0");
        let command = if viewing.is_photo && (is_choosing || control == "mouse_left") {
            Some(Command::Picture)
        } else if viewing.is_photo && control.ends_with("/button1") {
            Some(Command::Photo)
        } else if is_choosing {
            Some(BUTTONS[focus])
        } else if let Some(moved) = moved_focus(focus, control) {
            viewing.focus = Some(moved);
            self.last_use = Instant::now();
            None
        } else if control == "mouse_left" {
            viewing.is_touched = true;
            self.click(view, frame, page)?
        } else if control == "mouse_right" && viewing.rig.is_none() {
            Some(Command::NextShip)
        } else {
            self.theatre.keys.command_of(press, self.theatre.viewing.rig.is_none())
        };
        let Some(command) = command else { return Ok(()) };
        if !self.theatre.viewing.is_photo || command == Command::Photo {
            self.last_use = Instant::now();
        }
        self.theatre.viewing.is_touched = true;
        self.theatre.viewing.is_taking_controls = false;
        self.countdown_start = None;
        self.theatre.obey(view, frame, command)
    }

    /// Returns the command of the button that is under the pointer, if one is.
    fn click(&mut self, view: &View, frame: &Frame, page: &Page) -> Result<Option<Command>> {
        let pointer = self.pointer(page);
        self.last_use = Instant::now();
        if contains(self.theatre.timeline(page, view)?.area(), pointer) {
            self.is_dragging = true;
        } else if !contains(bar::area(page), pointer) {
            self.theatre.cameras.follow_picked(view, frame, self.theatre.viewing.pointer)?;
        }
        Ok(bar::button_at(page, pointer).map(|index| BUTTONS[index]))
    }

    /// The pause key stops whatever is going on, and with nothing going on it opens the menus.
    fn back_out(&mut self, view: &View, pause: &Pause) -> Result {
        let theatre = &mut self.theatre;
        theatre.viewing.is_touched = true;
        theatre.viewing.is_paused = true;
        self.is_dragging = false;
        self.countdown_start = None;
        let was_taking_controls = std::mem::take(&mut theatre.viewing.is_taking_controls);
        if pause.unfocused == Some(true) || was_taking_controls {
            return Ok(());
        }
        if theatre.destination()?.is_some() {
            theatre.seek(view, view.tick())?;
        } else if theatre.viewing.is_photo {
            theatre.viewing.is_photo = false;
        } else if view.outcome() != Outcome::RUNNING {
            theatre.leave()?;
        } else {
            self.wants_menu = true;
        }
        Ok(())
    }

    fn count_down(&mut self, view: &View) -> Result {
        let theatre = &mut self.theatre;
        if !theatre.viewing.is_taking_controls {
            return Ok(());
        }
        if let Some(obstacle) = theatre.obstacle_to_controls(view) {
            theatre.viewing.is_taking_controls = false;
            theatre.tell(obstacle);
        } else if self.countdown_start.get_or_insert_with(Instant::now).elapsed() >= COUNTDOWN {
            tracing::debug!("seat {} is taken over at tick {}", view.local_seat(), view.tick());
            theatre.playback.take_controls()?;
        }
        Ok(())
    }

    fn draw(&self, view: &View, frame: &Frame, page: &Page) -> Result {
        let theatre = &self.theatre;
        let viewing = &theatre.viewing;
        let middle = page.width / 2.0;
        if let Some(start) = self.countdown_start {
            let seconds = COUNTDOWN.saturating_sub(start.elapsed()).as_secs_f32().ceil().max(1.0);
            let line = tr!("You have the controls in {seconds}", seconds = seconds);
            page.label(&line, [middle, 0.25 * page.height], 26.0, WHITE)?;
            let hint = theatre.pen.with_keys(tr!("[pause] cancels"), &theatre.bindings)?;
            return page.label(&hint, [middle, 0.25 * page.height + 29.0], 13.0, DIM);
        }

        let destination = theatre.destination()?;
        if let Some(destination) = destination {
            self.draw_seeking(view, page, destination)?;
        } else if viewing.shows_paths && !viewing.is_photo {
            let painter = PathPainter { pen: theatre.pen, camera: self.scene.camera()?, frame };
            painter.draw(&theatre.game, view, &theatre.errands.findings.paths)?;
        }
        let is_in_use = self.last_use.elapsed() < BAR_TIME;
        let is_under_pointer = viewing.focus.is_none() && contains(bar::area(page), self.pointer(page));
        let is_busy = destination.is_some() || theatre.errands.film_share.is_some();
        if viewing.is_photo {
            if is_in_use {
                self.draw_photo_hints(page)?;
            }
        } else if is_in_use || is_under_pointer || is_busy || viewing.is_paused || self.is_dragging {
            theatre.draw_bar(page, view, self.is_dragging)?;
        } else {
            theatre.draw_thin_bar(page, view)?;
        }
        if theatre.host.get(options::PREVIEW) && !viewing.is_photo {
            preview::draw(page, &theatre.errands)?;
        }
        match &theatre.notice {
            Some(notice) if notice.since.elapsed() < NOTICE_TIME => {
                page.label(&notice.text, [middle, bar::area(page)[1] - 36.0], 14.0, AMBER)
            }
            _ => Ok(()),
        }
    }

    fn draw_seeking(&self, view: &View, page: &Page, destination: u32) -> Result {
        // One that goes back starts from the beginning.
        let mut share = 0.0;
        if let Some(start) = self.seek_start.filter(|&start| start < destination) {
            share = f64::from(view.tick() - start) / f64::from(destination - start);
        }
        let [x, y] = [page.width / 2.0, 0.4 * page.height];
        page.sheet.rectangle([0.0, 0.0, page.width, page.height], BACKING)?;
        let goal = clock(destination.min(self.theatre.length(view)?.max(view.tick())));
        page.label(&tr!("Going to {time}: {percent}%", time = goal, percent = percent(share)), [x, y], 20.0, WHITE)?;
        page.sheet.bar([x - 150.0, y + 16.0, x + 150.0, y + 22.0], share as f32, ACCENT)
    }

    fn draw_photo_hints(&self, page: &Page) -> Result {
        let theatre = &self.theatre;
        let shutter = match theatre.viewing.focus {
            Some(_) => theatre.pen.control_name("pad/a")?,
            None => theatre.control_of(Command::Picture)?,
        };
        let line = tr!(
            "{shutter} takes a picture  ·  {play} plays  ·  {photo} ends the photo mode",
            shutter = shutter,
            play = theatre.control_of(Command::Play)?,
            photo = theatre.control_of(Command::Photo)?
        );
        page.label(&line, [page.width / 2.0, page.height - 44.0], 14.0, WHITE)?;
        page.label(&theatre.camera_hint()?, [page.width / 2.0, page.height - 21.0], 12.0, DIM)
    }
}
