//! Lamps, from nodes named `@lamp` and from the lights of `KHR_lights_punctual`.

use crate::source::{Source, fields, index, numbers};
use serde_json::Value as Json;
use sortie_sdk::{
    abi::host::model::Lamp,
    prelude::*,
    units::{self, UNITS_A_METRE},
};
use std::f64::consts::FRAC_PI_4;

/// The most that any of a lamp's numbers may be.
const MOST_FOR_A_LAMP: f64 = 1e7;

/// The lamp that a node's custom properties describe.
pub fn marked(part: usize, pose: &Place, properties: &Json) -> Lamp {
    let number = |key: &str| properties[key].as_f64().unwrap_or_default().clamp(0.0, MOST_FOR_A_LAMP);
    let channel = |index: usize| properties["colour"][index].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32;
    Lamp {
        part: part as u32,
        position: pose.translation.vector.abi(),
        colour: std::array::from_fn(channel),
        brightness: if properties["brightness"].is_number() { number("brightness") as f32 } else { 1.0 },
        range: (number("range") * UNITS_A_METRE) as f32,
        flare: (number("flare") * UNITS_A_METRE) as f32,
        on: number("on") as u32,
        off: number("off") as u32,
        phase: number("phase") as u32,
        extras: fields(properties),
    }
}

/// The lamp of a node's light, if it has one. The node's custom properties come before what the light says.
pub fn punctual(source: &Source, node: &Json, part: usize, pose: &Place) -> Option<Lamp> {
    let number = index(&node["extensions"]["KHR_lights_punctual"]["light"])?;
    let light = &source.json["extensions"]["KHR_lights_punctual"]["lights"][number];
    if light["type"] != "point" && light["type"] != "spot" {
        let help = "the sky's sun lights a model. Use a point or a spot light for a lamp.";
        source.warn("a light that is not a point or a spot is left out", help);
        return None;
    }
    let properties = &node["extras"];
    let mut lamp = marked(part, pose, properties);
    if properties["colour"].is_null() {
        lamp.colour =
            numbers(&light["color"]).unwrap_or([1.0; 3]).map(|channel| units::encoded(channel.clamp(0.0, 1.0)));
    }
    if properties["range"].is_null() {
        // A light of so many candelas has fallen to one lux at the square root of that, in metres.
        let fades_at = light["intensity"].as_f64().unwrap_or(1.0).max(0.0).sqrt();
        let metres = fades_at.min(light["range"].as_f64().unwrap_or(f64::MAX)).clamp(0.0, MOST_FOR_A_LAMP);
        lamp.range = (metres * UNITS_A_METRE) as f32;
    }
    if light["type"] == "spot" {
        lamp.extras.set("axis", (pose.rotation * -Vector::z()).abi());
        lamp.extras.set("inner_cone", light["spot"]["innerConeAngle"].as_f64().unwrap_or(0.0));
        lamp.extras.set("outer_cone", light["spot"]["outerConeAngle"].as_f64().unwrap_or(FRAC_PI_4));
    }
    Some(lamp)
}
