//! Animations. The original goes straight between angles, and the game between poses, so a wide turn needs more keys.

use crate::{assembly::Piece, formats::shp};
use sortie_sdk::{
    abi::host::model::{Key, Track},
    prelude::*,
};

/// The most radians between keys.
const WIDEST_TURN: f64 = 0.1;
/// The most keys that one of the original's becomes.
const MOST_BETWEEN: f64 = 256.0;
/// The most keys in a model.
const MOST_KEYS: usize = 1_000_000;

// How a track repeats, as its record numbers the ways.
const LOOP: u16 = 2;
const BACK_AND_FORTH: u16 = 3;

/// `made` counts the model's keys.
pub fn convert(piece: &Piece, track: &shp::Track, made: &mut usize) -> Result<Track> {
    let mut given = track.keys.clone();
    given.sort_by_key(|key| key.time);
    let mut from = given.first().filter(|key| key.time == 0).copied().unwrap_or_default();
    let end = shp::Key { time: track.length, ..given.last().copied().unwrap_or_default() };
    let mut keys = vec![Key { time: 0.0, pose: piece.posed(&from).abi() }];
    for to in given.into_iter().chain([end]) {
        if to.time > from.time && from.time < track.length {
            add_keys(&mut keys, piece, &from, &to, track.length);
        }
        from = to;
        if *made + keys.len() > MOST_KEYS {
            return Err(Error::new(format_args!("its tracks come to over {MOST_KEYS} keys")).help("use fewer."));
        }
    }
    *made += keys.len();
    let repeat = match track.mode {
        LOOP => Repeat::LOOP,
        BACK_AND_FORTH => Repeat::BACK_AND_FORTH,
        _ => Repeat::ONCE,
    };
    Ok(Track { name: Name::new(&track.name), repeat, keys: keys.into() })
}

/// Adds the keys that lead from one of the original's to the next, or to the track's end if that comes first.
fn add_keys(keys: &mut Vec<Key>, piece: &Piece, from: &shp::Key, to: &shp::Key, track_length: u32) {
    let span = f64::from(to.time - from.time);
    let played = f64::from(to.time.min(track_length) - from.time);
    let turn = (Vector::from(to.angles) - Vector::from(from.angles)).amax();
    let steps = (turn / WIDEST_TURN).ceil().clamp(1.0, MOST_BETWEEN);
    for step in 1..=steps as u32 {
        let time = played * f64::from(step) / steps;
        let mix = |from: [f64; 3], to: [f64; 3]| Vector::from(from).lerp(&to.into(), time / span).into();
        let key = shp::Key { time: 0, angles: mix(from.angles, to.angles), offset: mix(from.offset, to.offset) };
        keys.push(Key { time: f64::from(from.time) + time, pose: piece.posed(&key).abi() });
    }
}
