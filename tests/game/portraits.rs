//! A face on the radio moves its lips while it speaks.

use crate::range::*;
use image::{ImageFormat, Rgb, RgbImage};
use std::{collections::BTreeSet, io::Cursor};

const REST: [u8; 3] = [255, 0, 0];
const OPEN: [u8; 3] = [0, 255, 0];
const ROUND: [u8; 3] = [0, 0, 255];
const OTHER: [u8; 3] = [255, 255, 0];

/// Squares of plain colour, side by side.
fn strip(colours: &[[u8; 3]], format: ImageFormat) -> Vec<u8> {
    let picture = RgbImage::from_fn(32 * colours.len() as u32, 32, |x, _| Rgb(colours[x as usize / 32]));
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// The line takes the air on tick 0. Its speech begins on tick 92, and turns from one vowel to the other 100 later.
fn speaking(portrait: &str) -> Sim {
    let lines =
        format!("speaker = 'A'\nportrait = '{portrait}'\nline = [{{ on = 'x', text = 'aaaaoooo', ticks = 200 }}]");
    range(&[ship("me", "petrel", [0.0; 3], "player = true")], "say('caller.x')").data("radio/caller.toml", lines)
}

/// Those of the test's colours that fill a patch of the frame.
fn colours_seen(sim: &Sim, tick: u32) -> BTreeSet<[u8; 3]> {
    let picture = frame(sim, tick);
    let is_near =
        |pixel: &Rgb<u8>, colour: [u8; 3]| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) < 45);
    let fills_a_patch = |colour: &[u8; 3]| picture.pixels().filter(|pixel| is_near(pixel, *colour)).count() > 400;
    [REST, OPEN, ROUND, OTHER].into_iter().filter(fills_a_patch).collect()
}

#[test]
fn the_mouth_rests_until_the_speech_begins_and_then_takes_the_shape_of_each_vowel() {
    let sim = speaking("face")
        .data("portraits/face.png", strip(&[REST], ImageFormat::Png))
        .data("portraits/face.talk.png", strip(&[REST, OTHER, OPEN, ROUND, OTHER], ImageFormat::Png));
    assert_eq!([80, 140, 240].map(|tick| colours_seen(&sim, tick)), [REST, OPEN, ROUND].map(|colour| [colour].into()));
}

#[test]
fn a_still_that_replaces_one_of_the_games_is_not_given_its_frames() {
    let sim = speaking("wren").data("portraits/wren.jpg", strip(&[ROUND], ImageFormat::Jpeg));
    assert_eq!(colours_seen(&sim, 140), [ROUND].into());
}
