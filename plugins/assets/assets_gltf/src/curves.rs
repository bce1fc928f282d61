//! Reads an animation's sampler as points that straight lines join, whichever way glTF joins its keys.

use crate::source::{Source, index};
use serde_json::Value as Json;
use sortie_sdk::{nalgebra::SVector, prelude::*, units::TRACK_UNITS_A_SECOND};

/// Times are rounded to this many steps a track unit, which undoes the error of seconds in an `f32`.
const TIME_STEPS: f64 = 1024.0;
/// How many straight lines stand for a spline from one key to the next.
const SPLINE_PIECES: u32 = 8;

/// A value at a time, in track units.
#[derive(Clone, Copy)]
pub struct Point<T> {
    pub time: f64,
    pub value: T,
}

fn track_time(seconds: f32) -> f64 {
    (f64::from(seconds) * TRACK_UNITS_A_SECOND * TIME_STEPS).round() / TIME_STEPS
}

/// A sampler's points, in order of time.
pub fn read<const N: usize>(source: &Source, sampler: &Json) -> Result<Vec<Point<[f32; N]>>> {
    let accessor = |key: &str| index(&sampler[key]).ok_or_else(|| Error::new("a channel has no keys"));
    let seconds = source.read_scalars(accessor("input")?)?;
    let values = source.read::<N>(accessor("output")?)?;
    if !seconds.iter().chain(values.as_flattened()).all(|number| number.is_finite()) {
        return Err(Error::new("a key is not a number"));
    }
    if !seconds.is_sorted() || seconds.first().is_none_or(|&first| track_time(first) < 0.0) {
        return Err(Error::new("its keys start before 0, or are out of order"));
    }
    let count = seconds.len();
    match sampler["interpolation"].as_str().unwrap_or("LINEAR") {
        "LINEAR" if values.len() >= count => Ok(straight(&seconds, &values)),
        "STEP" if values.len() >= count => Ok(stepped(straight(&seconds, &values))),
        "CUBICSPLINE" if values.len() >= 3 * count => Ok(spline(&seconds, values.as_chunks().0)),
        "LINEAR" | "STEP" | "CUBICSPLINE" => Err(Error::new("it has fewer values than times")),
        other => Err(Error::new(format_args!("{other:?} is not a way of joining keys"))),
    }
}

fn straight<T: Copy>(seconds: &[f32], values: &[T]) -> Vec<Point<T>> {
    seconds.iter().zip(values).map(|(&seconds, &value)| Point { time: track_time(seconds), value }).collect()
}

/// Holds each value until just before the next.
fn stepped<T: Copy + PartialEq>(keys: Vec<Point<T>>) -> Vec<Point<T>> {
    let mut points: Vec<Point<T>> = Vec::new();
    for key in keys {
        let just_before = key.time - 1.0 / TIME_STEPS;
        if let Some(&last) = points.last()
            && last.value != key.value
            && last.time < just_before
        {
            points.push(Point { time: just_before, value: last.value });
        }
        points.push(key);
    }
    points
}

/// Points along a Hermite spline. Each key is the slope that arrives, the value, and the slope that leaves.
fn spline<const N: usize>(seconds: &[f32], keys: &[[[f32; N]; 3]]) -> Vec<Point<[f32; N]>> {
    let [_, first, _] = keys[0];
    let mut points = vec![Point { time: track_time(seconds[0]), value: first }];
    for (times, pair) in seconds.windows(2).zip(keys.windows(2)) {
        let span = times[1] - times[0];
        let [_, from, leaving] = pair[0].map(SVector::from);
        let [arriving, to, _] = pair[1].map(SVector::from);
        for piece in 1..SPLINE_PIECES {
            let share = piece as f32 / SPLINE_PIECES as f32;
            let (square, cube) = (share * share, share * share * share);
            let value = from * (2.0 * cube - 3.0 * square + 1.0)
                + leaving * (span * (cube - 2.0 * square + share))
                + to * (3.0 * square - 2.0 * cube)
                + arriving * (span * (cube - square));
            points.push(Point { time: track_time(times[0] + span * share), value: value.into() });
        }
        points.push(Point { time: track_time(times[1]), value: to.into() });
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spline_follows_the_specifications_formula() {
        // A quarter of the way, its weights are 27/32, 9/64, 5/32 and -3/64, and the slopes count for each second.
        let points = spline(&[0.0, 2.0], &[[[99.0], [32.0], [32.0]], [[64.0], [64.0], [99.0]]]);
        assert_eq!((points[2].time, points[2].value), (12.5, [27.0 + 9.0 + 10.0 - 6.0]));
    }

    #[test]
    fn a_step_holds_its_value_until_the_next_key() {
        let points = stepped(straight(&[0.0, 1.0], &[3, 7]));
        assert_eq!(points.iter().map(|point| point.value).collect::<Vec<_>>(), [3, 3, 7]);
        assert!(points[1].time > 24.99 && points[1].time < 25.0);
    }
}
