//! Models at another size. `NAME*150` is the model `NAME`, half as large again.

use sortie_sdk::{abi::space::Vec3, prelude::*};

/// The sizes that may be asked for, in percent.
const PERCENTS: std::ops::RangeInclusive<u32> = 1..=10_000;

/// The name of the model that a name is another size of, and what that is multiplied by.
pub fn split(name: &str) -> Option<(&str, f64)> {
    let (original, percent) = name.rsplit_once('*').filter(|(original, _)| !original.contains('*'))?;
    let percent = percent.parse().ok().filter(|percent| PERCENTS.contains(percent))?;
    Some((original, f64::from(percent) / 100.0))
}

/// A copy with every length multiplied. Its bounds and radius are left to be measured again.
pub fn scaled(model: &Model, factor: f64) -> Model {
    let scale = |vector: &mut Vec3| *vector = (vector.na() * factor).abi();
    let mut model = model.clone();
    scale(&mut model.centre);
    for part in &mut model.parts {
        scale(&mut part.rest.position);
        for key in part.tracks.iter_mut().flat_map(|track| &mut track.keys) {
            scale(&mut key.pose.position);
        }
        for level in &mut part.levels {
            level.distance = (level.distance * factor as f32).min(f32::MAX);
            for vertex in level.surfaces.iter_mut().flat_map(|surface| &mut surface.vertices) {
                vertex.position = vertex.position.map(|coordinate| coordinate * factor as f32);
            }
        }
    }
    for attachment in &mut model.attachments {
        scale(&mut attachment.pose.position);
        scale(&mut attachment.size);
    }
    for lamp in &mut model.lamps {
        scale(&mut lamp.position);
        lamp.range *= factor as f32;
        lamp.flare *= factor as f32;
    }
    model
}
