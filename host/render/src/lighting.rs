//! Which lights reach a mesh, and the steady lamps baked into it.

use sortie_sdk::{
    abi::host::model::Vertex,
    math::locate,
    nalgebra::Vector3,
    paint::{Light, LightKind},
    parts::place_in_model,
    prelude::*,
};

/// The most directional and point lights on one mesh.
pub const MOST_LIGHTS: usize = 64;
/// Only so many of a scene's lights are looked at.
const MOST_IN_A_SCENE: usize = 320;

/// A scene's lights with their places in the camera's frame: the point lights last, and of those the nearest first.
pub struct Lights(Vec<(Light, Vector3<f32>)>);

impl Lights {
    pub fn new(lights: &[Light], to_camera: &Place) -> Self {
        let seen = |light: &Light| match light.kind {
            LightKind::POINT => (*light, locate(to_camera, light.position.na()).cast()),
            _ => (Light { reach: 0.0, ..*light }, (to_camera.rotation * light.position.na()).cast()),
        };
        let mut lights: Vec<(Light, Vector3<f32>)> =
            lights.iter().filter(|light| light.kind != LightKind::POINT || light.reach > 0.0).map(seen).collect();
        let gap =
            |(light, at): &(Light, Vector3<f32>)| if light.reach > 0.0 { at.norm() - light.reach } else { f32::MIN };
        lights.sort_by(|one, other| gap(one).total_cmp(&gap(other)));
        lights.truncate(MOST_IN_A_SCENE);
        Self(lights)
    }

    /// The shader's `lights` for meshes of a mask and a radius, at these places.
    pub fn reaching(
        &self,
        mask: u32,
        places: impl Iterator<Item = [f32; 3]> + Clone,
        radius: f32,
        most: usize,
    ) -> Vec<[f32; 4]> {
        let mut list = vec![[0.0; 4]];
        for (light, at) in self.0.iter().filter(|(light, _)| light.mask & mask == 0 && mask != u32::MAX) {
            let ([red, green, blue], is_near) =
                (light.colour, |place: [f32; 3]| (Vector3::from(place) - at).norm() < light.reach + radius);
            if light.kind == LightKind::AMBIENT {
                list[0].iter_mut().zip(light.colour).for_each(|(sum, channel)| *sum += channel);
            } else if list.len() / 2 < most && (light.reach == 0.0 || places.clone().any(is_near)) {
                list.extend([[at.x, at.y, at.z, light.reach], [red, green, blue, (light.mask & 0xffff) as f32]]);
            }
        }
        list
    }
}

/// A function that gives the light of a model's steady lamps on a vertex of one of its parts.
pub fn steady_lamps(model: &Model, part: usize) -> impl Fn(&Vertex) -> [u8; 4] {
    let at_rest = |part: usize| place_in_model(model, &[], part, When::Now);
    let to_part = at_rest(part).inverse();
    let steady = model.lamps.iter().filter(|lamp| lamp.off == 0 && lamp.brightness * lamp.range > 0.0);
    let lamps: Vec<_> =
        steady.map(|lamp| (locate(&(to_part * at_rest(lamp.part as usize)), lamp.position.na()), lamp)).collect();
    move |vertex| {
        let [position, normal] = [vertex.position, vertex.normal].map(|numbers| Vector::from(numbers.map(f64::from)));
        let mut sum = [0.0; 4];
        for (place, lamp) in &lamps {
            let distance = (place - position).norm().max(1e-6);
            let left = (1.0 - distance / f64::from(lamp.brightness * lamp.range)).max(0.0);
            let strength = ((place - position).dot(&normal) / distance).max(0.0) * left * left;
            sum.iter_mut()
                .zip(lamp.colour)
                .for_each(|(sum, channel)| *sum += channel * lamp.brightness * strength as f32);
        }
        sum.map(|channel: f32| (channel * 255.0).round() as u8)
    }
}
