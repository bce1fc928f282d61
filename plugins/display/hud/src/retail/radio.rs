//! The radio's window: noise that settles on the emblem of the speaker's side, and then their name and their film.

use super::{brush::Brush, windows::RADIO};
use crate::context::{Drawing, Relation};
use sortie_sdk::{
    host::call,
    paint::{Align, Point, Theme},
    prelude::*,
};

/// The radio's element that draws the film alone.
pub const FILM: Name = Name::new("radio_film");
const PICTURE: Point = [13.0, 19.0];
/// The first of the sprites that the window opens with, for a friend and for anyone else.
const FRIENDS_NOISE: u32 = 0x131;
const OTHERS_NOISE: u32 = 0x148;
const OPENING_SHAPES: u32 = 23;
const SHAPE_LIFE: Ticks = Ticks(4);
/// The first so many go round behind the film, and show if there is none.
const STATIC_SHAPES: u32 = 3;

pub fn draw(drawing: &Drawing, brush: Brush) -> Result {
    let Drawing { context, view, frame, seat, theme, .. } = *drawing;
    let cues = context.retail.cues();
    let Some(line) = &cues.call else { return Ok(()) };
    let window = RADIO.framed(brush)?;
    let is_friend = !view.is_alive(line.ship) || drawing.relation_to(line.ship) == Relation::Friend;
    let noise = if is_friend { FRIENDS_NOISE } else { OTHERS_NOISE };
    let step = view.tick().saturating_sub(line.opened) / SHAPE_LIFE.0;
    if step < OPENING_SHAPES {
        window.shape(noise + step, PICTURE)?;
    } else {
        window.shape(noise + step % STATIC_SHAPES, PICTURE)?;
        window.text(&line.speaker, [1.0, 2.0], Align::Left)?;
    }
    if let Some(film) = context.retail.elements.get(view, FILM) {
        let in_window = Theme { origin: window.pixel(PICTURE), scale: window.scale, ..*theme };
        call(&film, |film| film.draw(view, frame, seat, &in_window));
    }
    Ok(())
}
