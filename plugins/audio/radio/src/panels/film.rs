//! A portrait that is a film: a picture of frames in rows, with a file beside it that says how many there are.

use crate::keys::FilmKeys;
use sortie_sdk::{abi::space::TICKS_PER_SECOND, prelude::*};
use std::{cell::RefCell, collections::HashMap};

/// The share of a frame that is cut off at each edge, so that its neighbours do not show.
const TRIM: f64 = 0.01;

/// The films that have been asked for, by their portrait's name. A portrait that is no film is none.
#[derive(Default)]
pub struct Films(RefCell<HashMap<String, Option<FilmKeys>>>);

pub fn read(host: &Host, path: &str) -> Result<FilmKeys> {
    host.document(path, "portrait")
}

impl Films {
    /// One that cannot be read is a warning.
    pub fn get(&self, host: &Host, portrait: &str) -> Option<FilmKeys> {
        let load = || {
            let path = format!("portraits/{portrait}.toml");
            if host.files.exists(path.as_str().into()) != Ok(true) {
                return None;
            }
            read(host, &path).inspect_err(|problem| host.warn(problem.clone())).ok()
        };
        self.0.borrow_mut().entry(portrait.into()).or_insert_with(load).clone()
    }
}

impl FilmKeys {
    /// The square in the middle of the frame that shows so many ticks in, as shares of the picture.
    /// One that plays once has none when it is over.
    pub fn part(&self, age: f64, plays_once: bool) -> Option<[f32; 4]> {
        self.middle(age, plays_once, [1.0 / self.shape.max(1.0), self.shape.min(1.0)])
    }

    /// As [`Self::part`], but shares of that frame's width and height.
    pub fn middle(&self, age: f64, plays_once: bool, shares: [f64; 2]) -> Option<[f32; 4]> {
        let frames_shown = (age.max(0.0) * self.rate / f64::from(TICKS_PER_SECOND)) as u32;
        if plays_once && frames_shown >= self.frames {
            return None;
        }
        let frame = frames_shown % self.frames;
        let [column, row] = [frame % self.columns, frame / self.columns].map(f64::from);
        let [columns, rows] = [self.columns, self.frames.div_ceil(self.columns)].map(f64::from);
        let [half_width, half_height] = shares.map(|share| (0.5 - TRIM) * share);
        let across = |offset: f64| ((column + 0.5 + offset) / columns) as f32;
        let down = |offset: f64| ((row + 0.5 + offset) / rows) as f32;
        Some([across(-half_width), down(-half_height), across(half_width), down(half_height)])
    }
}
