//! The element `radio_film`: the film of a line that has no subtitle, and nothing round it. It is for a display that
//! draws a window of its own.

use super::film::Films;
use crate::network::RadioNetwork;
use sortie_sdk::{
    paint::{Frame, HudElement, Pen, Theme},
    portrait::Portrait,
    prelude::*,
};
use std::rc::Rc;

const AREA: [f32; 4] = [0.0, 0.0, 120.0, 100.0];

pub struct BareFilm {
    radio: Rc<RadioNetwork>,
    pen: Pen,
    films: Films,
}

impl BareFilm {
    pub fn new(radio: Rc<RadioNetwork>, pen: Pen) -> Self {
        Self { radio, pen, films: Films::default() }
    }
}

impl HudElement for BareFilm {
    fn draw(&self, view: &View, frame: &Frame, _: &Seat, theme: &Theme) -> Result {
        let host = &self.radio.game.host;
        let channel = self.radio.channel(view.local_seat());
        let Some(on_air) = &channel.on_air else { return Ok(()) };
        let transmission = &on_air.transmission;
        let age = frame.time - f64::from(on_air.speech_starts);
        if age >= 0.0
            && transmission.manner.has_face()
            && transmission.line.text.is_empty()
            && let Some(name) = &transmission.look.portrait
            && let Some(portrait) = Portrait::find(&host.files, name)
            && let Some(film) = self.films.get(host, name)
            && let Some(part) = film.middle(age, transmission.film_plays_once(), [1.0; 2])
        {
            self.pen.part_of_picture(view.intern(&portrait.path), part, self.pen.sheet(theme).area(AREA), [1.0; 4])?;
        }
        Ok(())
    }
}
