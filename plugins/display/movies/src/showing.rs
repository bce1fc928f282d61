//! One movie, from its first picture to its last.

use crate::{
    ffmpeg::{FRAMES_A_SECOND, Failure, Next, Picture, Pictures, Sounds, Source},
    files,
};
use sortie_sdk::{
    abi::game::movie::SoundtrackRef,
    host::call,
    paint::{Frame, Pen},
    prelude::*,
    tracing,
};
use std::time::{Duration, Instant};

/// The texture that has the picture that is on the screen.
const TEXTURE: Name = Name::new("sortie.movie");

/// A movie that has been asked for.
pub struct Request {
    pub name: String,
    /// What is heard in place of its own sound.
    pub sound: Option<String>,
}

/// The sound that goes with a movie.
pub struct Accompaniment {
    /// Its name, unless it is the movie's own.
    name: Option<String>,
    soundtrack: SoundtrackRef,
    sounds: Sounds,
    /// What the soundtrack has had no room for yet.
    left_over: Vec<[f32; 2]>,
}

impl Accompaniment {
    /// Gives the soundtrack as much as it has room for.
    fn feed(&mut self) {
        loop {
            let taken = call(&self.soundtrack, |soundtrack| soundtrack.add(self.left_over.as_slice().into()));
            self.left_over.drain(..taken.unwrap_or(0).min(self.left_over.len()));
            if !self.left_over.is_empty() {
                return;
            }
            let Next::Ready(run) = self.sounds.take() else { return };
            self.left_over = run;
        }
    }

    /// Whether there is sound to start with, or will be none.
    fn is_ready(&mut self) -> bool {
        if !self.left_over.is_empty() {
            return true;
        }
        match self.sounds.take() {
            Next::Ready(run) => self.left_over = run,
            Next::NotYet => return false,
            Next::Ended => {}
        }
        true
    }
}

impl Drop for Accompaniment {
    fn drop(&mut self) {
        call(&self.soundtrack, SoundtrackRef::clear);
    }
}

pub struct Showing {
    name: String,
    pictures: Pictures,
    accompaniment: Option<Accompaniment>,
    /// When its first picture was shown, and how many have been taken since.
    began: Option<Instant>,
    taken: u32,
    /// The width and height of the picture on the screen.
    size: [f32; 2],
}

impl Drop for Showing {
    fn drop(&mut self) {
        tracing::debug!("the movie {} is over", self.name);
    }
}

impl Showing {
    /// `earlier` is the sound of the movie that has just ended. It goes on if this one names it too.
    pub fn start(host: &Host, request: &Request, earlier: Option<Accompaniment>) -> std::result::Result<Self, Failure> {
        let mut accompaniment = earlier.filter(|earlier| earlier.name.is_some() && earlier.name == request.sound);
        let movie = Source::copy(host, &files::movie(host, &request.name)?)?;
        let pictures = Pictures::start(&movie)?;
        if accompaniment.is_none()
            && let Some(soundtrack) = host.find::<SoundtrackRef>("sound")?
        {
            let other = request.sound.as_ref().map(|name| Source::copy(host, &files::sound(host, name)?));
            let other = other.and_then(|other| other.inspect_err(|problem| host.warn(problem.clone())).ok());
            let sounds = Sounds::start(&other.unwrap_or(movie))?;
            accompaniment =
                Some(Accompaniment { name: request.sound.clone(), soundtrack, sounds, left_over: Vec::new() });
        }
        tracing::debug!("the movie {} has begun", request.name);
        Ok(Self { name: request.name.clone(), pictures, accompaniment, began: None, taken: 0, size: [0.0; 2] })
    }

    pub fn into_accompaniment(mut self) -> Option<Accompaniment> {
        self.accompaniment.take()
    }

    /// How long it has been on the screen.
    pub fn age(&self) -> Duration {
        self.began.map_or(Duration::ZERO, |began| began.elapsed())
    }

    fn show(&mut self, pen: Pen, picture: &Picture) -> Result {
        self.began.get_or_insert_with(Instant::now);
        self.size = [picture.width as f32, (picture.pixels.len() / picture.width) as f32];
        pen.0.set_texture(TEXTURE, picture.width as u32, picture.pixels.as_slice().into())
    }

    /// Shows the first picture, however long that takes to come.
    pub fn show_first(&mut self, pen: Pen) -> Result {
        let first = self.pictures.wait_for_first()?;
        self.show(pen, &first)
    }

    /// Catches up with the clock, and says whether there is more. Pictures that are late are passed over.
    pub fn advance(&mut self, pen: Pen) -> Result<bool> {
        if self.began.is_none() && self.accompaniment.as_mut().is_some_and(|sound| !sound.is_ready()) {
            return Ok(true);
        }
        let due = 1 + (self.age().as_secs_f64() * f64::from(FRAMES_A_SECOND)) as u32;
        let mut latest = None;
        while self.taken < due {
            match self.pictures.take() {
                Next::Ready(picture) => latest = Some(picture),
                Next::NotYet => break,
                Next::Ended if self.taken == 0 => return Err(self.pictures.complaint()),
                Next::Ended => return Ok(false),
            }
            self.taken += 1;
        }
        if let Some(picture) = latest {
            self.show(pen, &picture)?;
        }
        if self.began.is_some()
            && let Some(accompaniment) = &mut self.accompaniment
        {
            accompaniment.feed();
        }
        Ok(true)
    }

    /// Draws its picture as large as it fits, in the middle.
    pub fn draw(&self, pen: Pen, frame: &Frame) -> Result {
        if self.began.is_none() {
            return Ok(());
        }
        let [width, height] = self.size;
        let scale = (frame.width / width).min(frame.height / height);
        let left = (frame.width - scale * width) / 2.0;
        let top = (frame.height - scale * height) / 2.0;
        // Half a pixel is left out all round, which would be blended with the far edge.
        let part = [0.5 / width, 0.5 / height, 1.0 - 0.5 / width, 1.0 - 0.5 / height];
        pen.part_of_picture(TEXTURE, part, [left, top, frame.width - left, frame.height - top], [1.0; 4])
    }
}
