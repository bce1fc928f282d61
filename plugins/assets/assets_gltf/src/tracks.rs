//! Turns animations into a track on each part that they move. What cannot be used is a warning.

use crate::{
    curves::{self, Point},
    nodes::PartNode,
    source::{Source, index, items, role},
};
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::{Key, Track},
    math::between,
    prelude::*,
};
use std::collections::{BTreeMap, HashSet};

/// Exporters write channels that hold still. One that strays less than this from rest is such a one.
const STILL: f32 = 1e-3;

/// How one animation moves one part. Each curve is in order of time.
#[derive(Default)]
struct Curves {
    positions: Vec<Point<Place>>,
    rotations: Vec<Point<Place>>,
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
fn sample(curve: &[Point<Place>], time: f64) -> Option<Place> {
    let passed = curve.partition_point(|point| point.time <= time);
    match (curve[..passed].last(), curve.get(passed)) {
        (Some(from), Some(to)) => Some(between(&from.value, &to.value, (time - from.time) / (to.time - from.time))),
        (Some(only), None) | (None, Some(only)) => Some(only.value),
        (None, None) => None,
    }
}

/// Whether any animation has a channel for a node.
pub fn is_animated(source: &Source, node: usize) -> bool {
    let mut channels = items(&source.json["animations"]).iter().flat_map(|animation| items(&animation["channels"]));
    channels.any(|channel| channel["target"]["node"] == node)
}

/// Gives the model's parts their tracks. `parts` has the nodes that became parts, of those that are `in_scene`.
pub fn add(source: &Source, parts: &BTreeMap<usize, PartNode>, in_scene: &HashSet<usize>, model: &mut Model) {
    let joints = source.document.skins().flat_map(|skin| skin.joints()).map(|joint| joint.index()).collect();
    for (number, json) in items(&source.json["animations"]).iter().enumerate() {
        let title = json["name"].as_str().map_or(format!("number {number}"), |name| format!("{name:?}"));
        let animation = Animation { source, json, title, parts, in_scene, joints: &joints };
        match animation.curves_by_part() {
            Ok(curves) => add_tracks(&role(json["name"].as_str()), curves, model),
            Err(cause) => animation.warn(&format!("is left out, as {}", cause.message), "export it again."),
        }
    }
}

fn add_tracks(role: &str, curves: BTreeMap<usize, Curves>, model: &mut Model) {
    let (name, repeat) = match role.rsplit_once('.') {
        Some((name, "loop")) => (name, Repeat::LOOP),
        Some((name, "back_and_forth")) => (name, Repeat::BACK_AND_FORTH),
        _ => (role, Repeat::ONCE),
    };
    for (index, curves) in curves {
        let part = &mut model.parts[index];
        let keys = curves.keys(part.rest.na());
        part.tracks.push(Track { name: Name::new(name), repeat, keys });
    }
}

fn strays(numbers: &[f32], rest: impl Iterator<Item = f32>) -> bool {
    numbers.iter().zip(rest).any(|(number, rest)| (number - rest).abs() > STILL * rest.abs().max(1.0))
}

struct Animation<'a> {
    source: &'a Source,
    json: &'a Json,
    /// What messages call it.
    title: String,
    parts: &'a BTreeMap<usize, PartNode>,
    in_scene: &'a HashSet<usize>,
    /// The nodes that skins follow.
    joints: &'a HashSet<usize>,
}

impl Animation<'_> {
    fn warn(&self, cause: &str, help: &'static str) {
        self.source.warn(format_args!("the animation {} {cause}", self.title), help);
    }

    fn curves_by_part(&self) -> Result<BTreeMap<usize, Curves>> {
        let mut curves: BTreeMap<usize, Curves> = BTreeMap::new();
        for channel in items(&self.json["channels"]) {
            let sampler = index(&channel["sampler"]).map_or(&Json::Null, |sampler| &self.json["samplers"][sampler]);
            let path = channel["target"]["path"].as_str().unwrap_or_default();
            let Some(node) = index(&channel["target"]["node"]).and_then(|node| self.source.document.nodes().nth(node))
            else {
                self.warn("changes something that is not a node, which is ignored", "only move and turn parts.");
                continue;
            };
            if !self.in_scene.contains(&node.index()) {
                continue;
            }
            self.warn_of_what_is_lost(&node, path, sampler)?;
            let Some(PartNode { part, frame }) = self.parts.get(&node.index()) else { continue };
            if path == "translation" {
                let poses = self.poses(sampler, |metres| Place::from(frame.position(metres)))?;
                curves.entry(*part).or_default().positions = poses;
            } else if path == "rotation" {
                let poses = self.poses(sampler, |turn| place(Vector::zeros(), frame.rotation(turn)))?;
                curves.entry(*part).or_default().rotations = poses;
            }
        }
        Ok(curves)
    }

    fn poses<const N: usize>(&self, sampler: &Json, pose: impl Fn([f32; N]) -> Place) -> Result<Vec<Point<Place>>> {
        let mut poses = Vec::new();
        for Point { time, value } in curves::read(self.source, sampler)? {
            let value = pose(value);
            if !value.rotation.norm().is_finite() {
                return Err(Error::new("a key is not a rotation"));
            }
            poses.push(Point { time, value });
        }
        Ok(poses)
    }

    /// Whether a channel ever leaves a value.
    fn leaves<const N: usize>(&self, sampler: &Json, rest: [f32; N]) -> Result<bool> {
        Ok(curves::read::<N>(self.source, sampler)?.iter().any(|point| strays(&point.value, rest.into_iter())))
    }

    fn changes_weights(&self, node: &gltf::Node, sampler: &Json) -> bool {
        let rest = node.weights().or(node.mesh().and_then(|mesh| mesh.weights())).unwrap_or(&[0.0]);
        let weights = index(&sampler["output"]).and_then(|accessor| self.source.read_scalars(accessor).ok());
        weights.is_none_or(|weights| strays(&weights, rest.iter().copied().cycle()))
    }

    /// Warns of a channel that does more than move or turn a rigid part.
    fn warn_of_what_is_lost(&self, node: &gltf::Node, path: &str, sampler: &Json) -> Result {
        let (translation, rotation, scale) = node.transform().decomposed();
        let changes = match path {
            "translation" => self.leaves(sampler, translation)?,
            "rotation" => self.leaves(sampler, rotation)? && self.leaves(sampler, rotation.map(|number| -number))?,
            "scale" => self.leaves(sampler, scale).unwrap_or(true),
            "weights" => self.changes_weights(node, sampler),
            _ => true,
        };
        if !changes {
            return Ok(());
        }
        let part = self.parts.get(&node.index());
        if !matches!(path, "translation" | "rotation") {
            self.warn(&format!("changes the {path} of a node, which is ignored"), "only move and turn parts.");
        } else if self.joints.contains(&node.index()) {
            self.warn("moves joints, and their skin stays at rest", "make each piece that moves an object of its own.");
        } else if part.is_none() {
            let help = "animate a part that it hangs from.";
            self.warn("moves a marker or something in a level of detail, which is ignored", help);
        } else if path == "rotation" && part.is_some_and(|part| part.frame.is_uneven()) {
            self.warn(
                "turns a part whose parent is scaled unevenly, and it keeps its shape",
                "apply the parent's scale.",
            );
        }
        Ok(())
    }
}
