//! The queue of movies, and the front that shows them in turn.

use crate::{
    NAME,
    ffmpeg::Failure,
    files,
    showing::{Accompaniment, Request, Showing},
};
use sortie_sdk::{
    abi::{
        game::movie::Movies,
        host::shell::{Front, Wishes},
    },
    events::{
        Movie,
        front::{Pause, Press},
    },
    front::FrontChain,
    game::is_hurried,
    options,
    paint::{Align, Frame, Pen, WHITE, faded},
    prelude::*,
};
use std::{cell::RefCell, collections::VecDeque, time::Duration};

/// No more movies than this can wait.
const MOST_WAITING: usize = 32;
/// The controls that skip a movie, besides the one that pauses.
const SKIPPING: [Name; 4] = [Name::new("Return"), Name::new("Space"), Name::new("mouse_left"), Name::new("pad/a")];
/// Those may also fire the guns, so they do nothing for this long.
const GRACE: Duration = Duration::from_millis(700);
const HINT_TIME: Duration = Duration::from_secs(3);
/// The size of the hint, as a share of the frame's height.
const HINT_SIZE: f32 = 1.0 / 40.0;

pub struct Player {
    host: Host,
    pen: Pen,
    chain: FrontChain,
    waiting: RefCell<VecDeque<Request>>,
    showing: RefCell<Option<Showing>>,
}

fn is_skipped(inputs: &[Event], age: Duration) -> bool {
    let is_skipping_press = |press: Press| press.repeat != Some(true) && SKIPPING.contains(&Name::new(&press.control));
    Pause::all(inputs).any(|pause| pause.unfocused != Some(true))
        || (age > GRACE && Press::all(inputs).any(is_skipping_press))
}

impl Player {
    pub fn new(host: &Host) -> Result<Self> {
        Ok(Self {
            host: *host,
            pen: Pen::new(host)?,
            chain: FrontChain::new(host, NAME),
            waiting: RefCell::default(),
            showing: RefCell::default(),
        })
    }

    /// Only a game in a window has a device, and a clock of its own.
    fn has_window(&self) -> bool {
        self.host.get(options::DEVICE)
    }

    fn queue(&self, request: Request) {
        let mut waiting = self.waiting.borrow_mut();
        if waiting.len() < MOST_WAITING {
            waiting.push_back(request);
        } else {
            self.host.warn(Error::new(format_args!("{MOST_WAITING} movies are waiting, so any more are left out")));
        }
    }

    /// The next movie that can be started. Each that cannot is a warning.
    fn start_next(&self, mut earlier: Option<Accompaniment>) -> Option<Showing> {
        loop {
            let request = self.waiting.borrow_mut().pop_front()?;
            match Showing::start(&self.host, &request, earlier.take()) {
                Ok(showing) => return Some(showing),
                Err(Failure::NotInstalled) => {
                    self.host.warn(Error::new(tr!(
                        "Movies are skipped. To see them, install FFmpeg and put it on the PATH."
                    )));
                }
                Err(Failure::Other(problem)) => self.host.warn(problem),
            }
        }
    }

    /// Moves the movie on, or the next one if it is over, and says whether there is more of it.
    fn advance(&self, showing: &mut Showing, inputs: &[Event]) -> bool {
        let has_more = if self.has_window() {
            showing.advance(self.pen).map(|has_more| has_more && !is_skipped(inputs, showing.age()))
        } else {
            showing.show_first(self.pen).map(|()| true)
        };
        has_more.unwrap_or_else(|problem| {
            self.host.warn(problem);
            false
        })
    }

    /// Covers the frame with the movie that is on, and says whether there is one.
    fn show(&self, frame: &Frame, inputs: &[Event]) -> Result<bool> {
        let mut showing = self.showing.borrow_mut();
        let mut earlier =
            showing.take_if(|showing| !self.advance(showing, inputs)).and_then(Showing::into_accompaniment);
        while showing.is_none() {
            let Some(mut next) = self.start_next(earlier.take()) else { return Ok(false) };
            if self.advance(&mut next, &[]) {
                *showing = Some(next);
            }
        }
        self.pen.rectangle([0.0, 0.0, frame.width, frame.height], [0.0, 0.0, 0.0, 1.0])?;
        if let Some(showing) = &*showing {
            showing.draw(self.pen, frame)?;
            if showing.age() < HINT_TIME {
                self.draw_hint(frame)?;
            }
        }
        // A still picture has no more to show.
        showing.take_if(|_| !self.has_window());
        Ok(true)
    }

    fn draw_hint(&self, frame: &Frame) -> Result {
        let key = self.pen.with_keys("[pause]", &self.host.bindings()?)?;
        let size = frame.height * HINT_SIZE;
        let lower_right = [frame.width - size, frame.height - 0.7 * size];
        self.pen.text(&tr!("{key}: skip", key = key), lower_right, Align::Right, size, faded(WHITE, 0.7))
    }
}

impl Movies for Player {
    fn has(&self, name: RStr<'_>) -> Result<bool> {
        Ok(files::has_movie(&self.host, &name))
    }

    fn play(&self, name: RStr<'_>, sound: RStr<'_>) -> Result {
        self.queue(Request { name: name.into(), sound: Some(sound.into()).filter(|_| !sound.is_empty()) });
        Ok(())
    }

    fn is_playing(&self) -> Result<bool> {
        Ok(self.showing.borrow().is_some() || !self.waiting.borrow().is_empty())
    }
}

impl Observer for Player {
    /// A game of several cannot stand still for one player's movie. With no window, only a picture of this tick has it.
    fn observe(&self, view: &View, events: RSlice<'_, Event>) -> Result {
        if !self.has_window() {
            self.waiting.borrow_mut().clear();
        }
        for Movie { name, sound } in Movie::all(&events) {
            let is_shown = if self.has_window() { !is_hurried(&self.host) } else { !self.host.get(options::WATCHING) };
            if is_shown && view.seat_count() <= 1 {
                self.queue(Request { name: name.to_string(), sound: sound.map(|sound| sound.to_string()) });
            }
        }
        Ok(())
    }
}

impl Front for Player {
    fn frame(&self, view: &View, frame: &Frame, inputs: RSlice<'_, Event>) -> Result<Wishes> {
        let standing_still = Wishes { pauses: 1, takes_input: 1, ..Wishes::default() }.with_typing(false);
        if self.chain.is_within_call() {
            return Ok(self.chain.call_next(view, frame, &inputs).unwrap_or_default());
        }
        // The key that skips a movie does nothing in the menus.
        let inputs_below: &[Event] = if self.showing.borrow().is_some() { &[] } else { &inputs };
        if self.show(frame, &inputs)? {
            return Ok(standing_still);
        }
        let wishes = self.chain.call_next(view, frame, inputs_below).unwrap_or_default();
        // The menus may have just asked for one, and what they have drawn is for after it.
        Ok(if self.show(frame, &[])? { standing_still } else { wishes })
    }
}
