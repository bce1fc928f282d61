//! Carries out the watcher's commands.

use crate::{
    cameras::Cameras,
    commands::{Command, Keys},
    errands::Errands,
    timeline,
    viewing::Viewing,
};
use sortie_sdk::{
    abi::{
        game::seat::Presence,
        host::{playback::PlaybackRef, registry::Binding, shell::ShellRef},
        space::{TICKS_PER_SECOND, TICKS_PER_STEP},
    },
    events::{
        jobs::Film,
        requests::{Home, Quit, Screenshot},
    },
    host::HOST,
    options,
    paint::{Frame, Pen},
    prelude::*,
    tracing, words,
};
use std::time::Instant;

/// How far the keys go back and forward.
const SKIP: u32 = 10 * TICKS_PER_SECOND;
/// Until a preview's length is known, its timeline is at least this long.
const LEAST_LENGTH: u32 = 60 * TICKS_PER_SECOND;

/// A line for the watcher.
pub struct Notice {
    pub text: String,
    pub since: Instant,
}

pub struct Theatre {
    pub host: Host,
    pub game: Game,
    pub pen: Pen,
    pub keys: Keys,
    pub bindings: Vec<Binding>,
    pub playback: PlaybackRef,
    shell: ShellRef,
    pub cameras: Cameras,
    pub errands: Errands,
    pub viewing: Viewing,
    pub notice: Option<Notice>,
    /// The ticks that the paused flight is to run after this frame.
    pub steps: u32,
    /// Whether this frame is saved, so that the theatre must leave it clean.
    pub is_taking_picture: bool,
}

impl Theatre {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            host: *host,
            game: Game::new(host)?,
            pen: Pen::new(host)?,
            keys: host.settings()?,
            bindings: host.bindings()?,
            playback: host.need(HOST)?,
            shell: host.need(HOST)?,
            cameras: Cameras::new(host)?,
            errands: Errands::new(host)?,
            viewing: Viewing::restore(&host.get(options::KEEPSAKE)),
            notice: None,
            steps: 0,
            is_taking_picture: false,
        })
    }

    /// Shows a line for a while. It goes to the log too.
    pub fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        tracing::info!("{}", words::english(&text));
        self.notice = Some(Notice { text, since: Instant::now() });
    }

    /// The flight's last tick, if that is known.
    fn last_tick(&self) -> Result<Option<u32>> {
        Ok(self.playback.last_tick()?.into_option().or(self.errands.last_tick))
    }

    /// The last tick of the timeline.
    pub fn length(&self, view: &View) -> Result<u32> {
        Ok(self.last_tick()?.unwrap_or(view.tick().max(LEAST_LENGTH)))
    }

    pub fn is_at_end(&self, view: &View) -> Result<bool> {
        Ok(view.outcome() != Outcome::RUNNING || self.last_tick()?.is_some_and(|last| view.tick() >= last))
    }

    pub fn destination(&self) -> Result<Option<u32>> {
        Ok(self.playback.destination()?.into_option())
    }

    /// The ticks at which a video would start and end.
    pub fn stretch(&self, view: &View) -> Result<[u32; 2]> {
        Ok([self.viewing.film_from.unwrap_or(0), self.viewing.film_to.unwrap_or(self.length(view)?)])
    }

    fn keepsake(&mut self) -> Result<Value> {
        self.viewing.rig = self.cameras.rig()?;
        Ok(self.viewing.keepsake())
    }

    pub fn seek(&mut self, view: &View, tick: u32) -> Result {
        self.seek_seat(tick, view.local_seat())
    }

    fn seek_seat(&mut self, tick: u32, seat: usize) -> Result {
        let tick = tick.min(self.last_tick()?.unwrap_or(u32::MAX));
        let keepsake = self.keepsake()?;
        self.playback.seek(tick, seat as u32, &keepsake)
    }

    pub fn obey(&mut self, view: &View, frame: &Frame, command: Command) -> Result {
        tracing::debug!("{command:?} at tick {}", view.tick());
        // Each command counts from where the last is going, so that they add up.
        let now = self.destination()?.unwrap_or(view.tick());
        let marks = &self.errands.findings.marks;
        match command {
            Command::Play => self.play_or_pause(view)?,
            Command::Back => self.seek(view, now.saturating_sub(SKIP))?,
            Command::Forward => self.seek(view, now + SKIP)?,
            Command::StepBack => {
                self.viewing.is_paused = true;
                self.seek(view, now.saturating_sub(TICKS_PER_STEP))?;
            }
            Command::StepForward => {
                self.viewing.is_paused = true;
                self.steps += TICKS_PER_STEP;
            }
            Command::PreviousMark => self.seek(view, timeline::previous_mark(marks, now))?,
            Command::NextMark => self.seek(view, timeline::next_mark(marks, now).unwrap_or(now))?,
            Command::Start => self.seek(view, 0)?,
            Command::End => self.seek(view, u32::MAX)?,
            Command::Slower => self.viewing.slow_down(),
            Command::Faster => self.viewing.speed_up(),
            Command::Seat if self.cameras.rig()?.is_some() => self.show_subjects_seat(view, now)?,
            Command::Seat => self.seek_seat(now, (view.local_seat() + 1) % view.seat_count())?,
            Command::NextShip => self.cameras.follow_another(view, true)?,
            Command::PreviousShip => self.cameras.follow_another(view, false)?,
            Command::Inside => self.cameras.toggle_inside(view)?,
            Command::Free => self.cameras.set_loose(view)?,
            Command::Paths => self.viewing.shows_paths = !self.viewing.shows_paths,
            Command::Photo => self.toggle_photo_mode(view)?,
            Command::Picture => self.take_picture()?,
            Command::FilmFrom => {
                self.viewing.film_from = Some(now);
                self.viewing.film_to.take_if(|to| *to <= now);
            }
            Command::FilmTo => {
                self.viewing.film_to = Some(now);
                self.viewing.film_from.take_if(|from| *from >= now);
            }
            Command::Film => self.film(view, frame)?,
            Command::TakeControls => self.ask_for_controls(view, now)?,
            Command::Leave => self.leave()?,
        }
        Ok(())
    }

    /// At the end, to play is to start again.
    fn play_or_pause(&mut self, view: &View) -> Result {
        self.viewing.is_paused = !self.viewing.is_paused;
        if !self.viewing.is_paused && self.is_at_end(view)? && self.destination()?.is_none() {
            self.seek(view, 0)?;
        }
        Ok(())
    }

    /// Gives the camera back. If it was following another player's ship, the view becomes that player's.
    fn show_subjects_seat(&mut self, view: &View, now: u32) -> Result {
        let seat = self.game.seat_of(view, self.cameras.subject(view)?);
        self.cameras.free.release()?;
        self.seek_seat(now, seat.unwrap_or(view.local_seat()))
    }

    fn toggle_photo_mode(&mut self, view: &View) -> Result {
        self.viewing.is_photo = !self.viewing.is_photo;
        if self.viewing.is_photo {
            self.viewing.is_paused = true;
            if self.cameras.rig()?.is_none() {
                self.cameras.set_loose(view)?;
            }
        }
        Ok(())
    }

    fn take_picture(&mut self) -> Result {
        self.is_taking_picture = true;
        self.tell(tr!("The picture is in screenshots/ in your folder."));
        self.shell.go(&Screenshot {}.into())
    }

    fn film(&mut self, view: &View, frame: &Frame) -> Result {
        if self.errands.film_share.is_some() {
            self.tell(tr!("The video is stopped. What there is of it is in videos/ in your folder."));
            return self.errands.stop_film(&mut self.viewing.jobs);
        }
        let [from, to] = self.stretch(view)?;
        let film = Film {
            from,
            to,
            seat: view.local_seat(),
            speed: self.viewing.speed,
            width: frame.width as u32,
            height: frame.height as u32,
            keepsake: self.keepsake()?,
        };
        match self.errands.start_film(&mut self.viewing.jobs, film) {
            Ok(()) => self.tell(tr!("The video is being made. You can go on watching.")),
            Err(problem) => self.tell(problem.to_string()),
        }
        Ok(())
    }

    /// The seat is that of the ship that is followed, if it has one, and otherwise the one that is shown.
    fn ask_for_controls(&mut self, view: &View, now: u32) -> Result {
        self.viewing.is_taking_controls = true;
        self.viewing.is_paused = true;
        self.viewing.is_photo = false;
        self.show_subjects_seat(view, now)
    }

    /// Why the controls cannot be taken at this moment, if they cannot.
    pub fn obstacle_to_controls(&self, view: &View) -> Option<&'static str> {
        let presence = self.game.standings.read(view, view.local_seat()).presence;
        if view.outcome() != Outcome::RUNNING {
            Some(tr!("The mission is over. Go back to an earlier moment to take the controls."))
        } else if presence != Presence::FLYING || self.game.local_seat(view).ship == Object::NONE {
            Some(tr!("This player has no ship at this moment."))
        } else {
            None
        }
    }

    /// Goes back to the screen that the flight was opened from. From the command line there is none.
    pub fn leave(&self) -> Result {
        if !self.host.get(options::FROM_MENU) {
            return self.shell.go(&Quit {}.into());
        }
        self.shell.go(&Event::from(Home {}).with("screen", self.host.option("returns_to")))
    }
}
