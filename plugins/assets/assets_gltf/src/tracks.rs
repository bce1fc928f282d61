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
};
use std::collections::BTreeMap;

/// Poses at rising times.
type Curve = Vec<(f64, Place)>;

fn sample(curve: &Curve, time: f64) -> Option<Place> {
    let after = curve.partition_point(|(at, _)| *at <= time);
    match (after.checked_sub(1).map(|before| &curve[before]), curve.get(after)) {
        (Some((start, from)), Some((end, to))) => Some(between(from, to, (time - start) / (end - start))),
        (one, other) => one.or(other).map(|(_, pose)| *pose),
    }
}

pub fn add(source: &Source, nodes: &BTreeMap<usize, PartNode>, model: &mut Model) -> Result {
    for animation in source.document.animations() {
        let role = role(animation.name());
        let (name, repeat) = match role.rsplit_once('.') {
            Some((name, "loop")) => (name, Repeat::LOOP),
            Some((name, "back_and_forth")) => (name, Repeat::BACK_AND_FORTH),
            _ => (&*role, Repeat::ONCE),
        };
        // Each part's curves of position and of rotation.
        let mut curves: BTreeMap<usize, [Curve; 2]> = BTreeMap::new();
        for channel in animation.channels() {
            let Some(node) = nodes.get(&channel.target().node().index()) else { continue };
            let reader = channel.reader(|buffer| source.buffer(buffer));
            let (times, outputs) = reader
                .read_inputs()
                .zip(reader.read_outputs())
                .ok_or_else(|| broken("an animation in it is cut short"))?;
            let (which, poses): (usize, Vec<Place>) = match outputs {
                ReadOutputs::Translations(points) => {
                    (0, points.map(|point| (node.stretch * source::position(point)).into()).collect())
                }
                ReadOutputs::Rotations(turns) => {
                    (1, turns.into_f32().map(|turn| place(Vector::zeros(), source::rotation(turn))).collect())
                }
                _ => continue,
            };
            // A spline has a tangent on each side of each key. Only the keys are kept.
            let is_spline = usize::from(channel.sampler().interpolation() == Interpolation::CubicSpline);
            let poses = poses.into_iter().skip(is_spline).step_by(1 + 2 * is_spline);
            // Rounding undoes the error of seconds in an f32.
            let units = times.map(|seconds| {
                (f64::from(seconds) * sortie_sdk::units::TRACK_UNITS_A_SECOND * 1024.0).round() / 1024.0
            });
            curves.entry(node.part).or_default()[which] = units.zip(poses).collect();
        }
        for (part, [positions, rotations]) in curves {
            let mut times: Vec<f64> = positions.iter().chain(&rotations).map(|(time, _)| *time).collect();
            times.sort_by(f64::total_cmp);
            times.dedup();
            let rest = model.parts[part].rest.na();
            let key = |time: f64| {
                let [position, rotation] = [&positions, &rotations].map(|curve| sample(curve, time).unwrap_or(rest));
                Key { time, pose: place(position.translation.vector, rotation.rotation).abi() }
            };
            model.parts[part].tracks.push(Track {
                name: Name::new(name),
                repeat,
                keys: times.into_iter().map(key).collect(),
            });
        }
    }
    Ok(())
}
