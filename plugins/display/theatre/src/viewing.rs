//! What the watcher has chosen. It is the keepsake, so it outlasts a seek that starts the plugins afresh.

use sortie_sdk::{events::FieldValue, paint::Point, prelude::*, rig::Rig};

/// How many times as fast as real time a flight can be played.
const SPEEDS: [f64; 9] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];

/// The numbers of the jobs that have been started.
#[derive(Clone, Copy, Default)]
pub struct JobNumbers {
    pub survey: Option<u32>,
    pub seeds: Option<u32>,
    pub film: Option<u32>,
}

#[derive(Clone, Default)]
pub struct Viewing {
    /// Whether the watcher has done anything here.
    pub is_touched: bool,
    pub is_paused: bool,
    pub speed: f64,
    /// The free camera, as of the last frame. With none, the view is the seat's own.
    pub rig: Option<Rig>,
    pub is_photo: bool,
    pub shows_paths: bool,
    /// The ticks at which a video is to start and end.
    pub film_from: Option<u32>,
    pub film_to: Option<u32>,
    /// Whether the controls are to be taken, once the seek is over.
    pub is_taking_controls: bool,
    /// The index of the button that a gamepad is on, while a gamepad is in use.
    pub focus: Option<usize>,
    /// Where the mouse is, in pixels.
    pub pointer: Point,
    pub jobs: JobNumbers,
}

impl Viewing {
    pub fn slow_down(&mut self) {
        self.speed = SPEEDS.into_iter().rfind(|&speed| speed < self.speed).unwrap_or(self.speed);
    }

    pub fn speed_up(&mut self) {
        self.speed = SPEEDS.into_iter().find(|&speed| speed > self.speed).unwrap_or(self.speed);
    }

    /// Reads a keepsake. Nothing reads as a first viewing.
    pub fn restore(keepsake: &Value) -> Self {
        let kept = Fields::from_value(keepsake);
        let number = |key: &str| Option::<u32>::from_value(kept.get(key));
        Self {
            is_touched: kept.get("touched").is_true(),
            is_paused: kept.get("paused").is_true(),
            speed: kept.get("speed").number().unwrap_or(1.0),
            rig: Option::from_value(kept.get("rig")),
            is_photo: kept.get("photo").is_true(),
            shows_paths: kept.get("paths").is_true(),
            film_from: number("film_from"),
            film_to: number("film_to"),
            is_taking_controls: kept.get("taking_controls").is_true(),
            focus: Option::from_value(kept.get("focus")),
            pointer: ["x", "y"].map(|key| f32::from_value(kept.get(key))),
            jobs: JobNumbers { survey: number("survey"), seeds: number("seeds"), film: number("film") },
        }
    }

    pub fn keepsake(&self) -> Value {
        Fields::default()
            .with("touched", self.is_touched)
            .with("paused", self.is_paused)
            .with("speed", self.speed)
            .with("rig", self.rig.into_value())
            .with("photo", self.is_photo)
            .with("paths", self.shows_paths)
            .with("film_from", self.film_from.into_value())
            .with("film_to", self.film_to.into_value())
            .with("taking_controls", self.is_taking_controls)
            .with("focus", self.focus.into_value())
            .with("x", self.pointer[0])
            .with("y", self.pointer[1])
            .with("survey", self.jobs.survey.into_value())
            .with("seeds", self.jobs.seeds.into_value())
            .with("film", self.jobs.film.into_value())
            .into()
    }
}
