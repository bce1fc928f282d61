//! Turns animations into a track on each part that they move.

use crate::{
    nodes::PartNode,
    source::{self, Source, broken, role},
};
use gltf::animation::{Interpolation, util::ReadOutputs};
use sortie_sdk::{
    abi::host::model::{Key, Track},
    math::between,
    prelude::*,
    units::TRACK_UNITS_A_SECOND,
};
use std::collections::BTreeMap;

/// Times are rounded to this many steps a track unit, which undoes the error of seconds in an `f32`.
const TIME_STEPS: f64 = 1024.0;

/// A pose at a time, in track units.
struct CurvePoint {
    time: f64,
    pose: Place,
}

/// How one animation moves one part. Each curve is in order of time.
#[derive(Default)]
struct Curves {
    positions: Vec<CurvePoint>,
    rotations: Vec<CurvePoint>,
}

impl Curves {
    /// A key at each time at which either curve has a point. A curve with no points stays at `rest`.
    fn keys(&self, rest: Place) -> RVec<Key> {
        let mut times: Vec<f64> = self.positions.iter().chain(&self.rotations).map(|point| point.time).collect();
        times.sort_by(f64::total_cmp);
        times.dedup();
        let key = |time: f64| {
            let position = sample(&self.positions, time).unwrap_or(rest).translation.vector;
            let rotation = sample(&self.rotations, time).unwrap_or(rest).rotation;
            Key { time, pose: place(position, rotation).abi() }
        };
        times.into_iter().map(key).collect()
    }
}

/// A curve's pose at a time. It holds still before its first point and after its last.
fn sample(curve: &[CurvePoint], time: f64) -> Option<Place> {
    let passed = curve.partition_point(|point| point.time <= time);
    match (curve[..passed].last(), curve.get(passed)) {
        (Some(from), Some(to)) => Some(between(&from.pose, &to.pose, (time - from.time) / (to.time - from.time))),
        (Some(only), None) | (None, Some(only)) => Some(only.pose),
        (None, None) => None,
    }
}

/// Gives the model's parts their tracks. `nodes` has the nodes that became parts, by index.
pub fn add(source: &Source, nodes: &BTreeMap<usize, PartNode>, model: &mut Model) -> Result {
    for animation in source.document.animations() {
        let role = role(animation.name());
        let (name, repeat) = match role.rsplit_once('.') {
            Some((name, "loop")) => (name, Repeat::LOOP),
            Some((name, "back_and_forth")) => (name, Repeat::BACK_AND_FORTH),
            _ => (&*role, Repeat::ONCE),
        };
        for (index, curves) in curves_by_part(source, nodes, &animation)? {
            let part = &mut model.parts[index];
            let keys = curves.keys(part.rest.na());
            part.tracks.push(Track { name: Name::new(name), repeat, keys });
        }
    }
    Ok(())
}

fn curves_by_part(
    source: &Source,
    nodes: &BTreeMap<usize, PartNode>,
    animation: &gltf::Animation,
) -> Result<BTreeMap<usize, Curves>> {
    let mut curves: BTreeMap<usize, Curves> = BTreeMap::new();
    for channel in animation.channels() {
        let Some(node) = nodes.get(&channel.target().node().index()) else { continue };
        let reader = channel.reader(|buffer| source.buffer(buffer));
        let Some((seconds, outputs)) = reader.read_inputs().zip(reader.read_outputs()) else {
            return Err(broken("an animation in it is cut short"));
        };
        let interpolation = channel.sampler().interpolation();
        match outputs {
            ReadOutputs::Translations(points) => {
                let poses = points.map(|point| Place::from(node.stretch * source::position(point)));
                curves.entry(node.part).or_default().positions = curve(seconds, poses, interpolation);
            }
            ReadOutputs::Rotations(turns) => {
                let poses = turns.into_f32().map(|turn| place(Vector::zeros(), source::rotation(turn)));
                curves.entry(node.part).or_default().rotations = curve(seconds, poses, interpolation);
            }
            _ => {}
        }
    }
    Ok(curves)
}

fn curve(
    seconds: impl Iterator<Item = f32>,
    poses: impl Iterator<Item = Place>,
    interpolation: Interpolation,
) -> Vec<CurvePoint> {
    let poses: Vec<Place> = match interpolation {
        // A spline has a tangent on each side of each key. Only the keys are kept.
        Interpolation::CubicSpline => poses.skip(1).step_by(3).collect(),
        Interpolation::Linear | Interpolation::Step => poses.collect(),
    };
    let point = |(seconds, pose): (f32, Place)| {
        let time = (f64::from(seconds) * TRACK_UNITS_A_SECOND * TIME_STEPS).round() / TIME_STEPS;
        CurvePoint { time, pose }
    };
    seconds.zip(poses).map(point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn along_x(distances: &[f64]) -> impl Iterator<Item = Place> {
        distances.iter().map(|&distance| Place::from(Vector::x() * distance))
    }

    #[test]
    fn a_spline_keeps_its_keys_and_goes_straight_between_them() {
        let with_tangents = along_x(&[99.0, 10.0, 99.0, 99.0, 30.0, 99.0]);
        let curve = curve([0.2, 1.0].into_iter(), with_tangents, Interpolation::CubicSpline);
        let x_at = |time: f64| sample(&curve, time).unwrap().translation.x;
        // A second is 25 track units, so the keys are at 5 and 25.
        assert_eq!([x_at(0.0), x_at(15.0), x_at(40.0)], [10.0, 20.0, 30.0]);
    }
}
