//! Which lights reach a mesh, and the steady lamps that are baked into it.

use crate::meshes::Instance;
use sortie_sdk::{
    abi::host::model::{Lamp, Vertex},
    libm,
    math::locate,
    nalgebra::Vector3,
    paint::{Light, LightKind},
    parts::place_in_model,
    prelude::*,
};

/// The most directional and point lights on one mesh. The shader's array `lights` has room for these and no more.
const MOST_ON_A_MESH: usize = 64;
/// Only so many of a scene's lights are looked at.
const MOST_IN_A_SCENE: usize = 320;
/// A mesh with this mask is reached by no light at all, not even one whose own mask is empty.
const UNLIT_MASK: u32 = u32::MAX;

/// A mask as a shader gets it. A float holds its low bits exactly.
pub fn mask_as_float(mask: u32) -> f32 {
    f32::from(mask as u16)
}

/// A light in the camera's frame.
struct SeenLight {
    kind: LightKind,
    /// A point light's place, or the direction toward a directional one.
    position: Vector3<f32>,
    /// It is 0 for all but a point light.
    reach: f32,
    colour: [f32; 3],
    mask: u32,
}

impl SeenLight {
    /// There is none for fog, or for a point light that reaches nothing.
    fn new(light: &Light, to_camera: &Place) -> Option<Self> {
        let (position, reach) = match light.kind {
            LightKind::POINT if light.reach > 0.0 => (locate(to_camera, light.position.na()), light.reach),
            LightKind::POINT | LightKind::FOG => return None,
            _ => (to_camera.rotation * light.position.na(), 0.0),
        };
        Some(Self { kind: light.kind, position: position.cast(), reach, colour: light.colour, mask: light.mask })
    }

    /// How far the camera is outside its reach. A light with no place comes before any other.
    fn distance(&self) -> f32 {
        if self.kind == LightKind::POINT { self.position.norm() - self.reach } else { f32::MIN }
    }

    fn reaches_any(&self, instances: &[Instance], radius: f32) -> bool {
        let is_reached =
            |instance: &Instance| (Vector3::from(instance.position()) - self.position).norm() < self.reach + radius;
        self.kind != LightKind::POINT || instances.iter().any(is_reached)
    }
}

/// A scene's lights: the point lights last, and of those the nearest first.
pub struct SceneLights(Vec<SeenLight>);

/// The lights on some meshes.
pub struct MeshLights {
    /// How many there are, besides the ambient.
    pub count: usize,
    /// The shader's `lights`: the ambient light, and then a place and a colour for each other.
    pub uniform: Vec<[f32; 4]>,
}

impl SceneLights {
    pub fn new(lights: &[Light], to_camera: &Place) -> Self {
        let mut seen: Vec<SeenLight> = lights.iter().filter_map(|light| SeenLight::new(light, to_camera)).collect();
        seen.sort_by(|one, other| one.distance().total_cmp(&other.distance()));
        seen.truncate(MOST_IN_A_SCENE);
        Self(seen)
    }

    /// Up to `most` of the lights that reach any instance of a mesh with this mask and radius.
    pub fn reaching(&self, instances: &[Instance], mask: u32, radius: f32, most: u32) -> MeshLights {
        let most = (most as usize).min(MOST_ON_A_MESH);
        let mut lights = MeshLights { count: 0, uniform: vec![[0.0; 4]] };
        if mask == UNLIT_MASK {
            return lights;
        }
        let mut ambient = Vector3::zeros();
        for light in self.0.iter().filter(|light| light.mask & mask == 0) {
            if light.kind == LightKind::AMBIENT {
                ambient += Vector3::from(light.colour);
            } else if lights.count < most && light.reaches_any(instances, radius) {
                let [red, green, blue] = light.colour;
                lights.uniform.push(light.position.push(light.reach).into());
                lights.uniform.push([red, green, blue, mask_as_float(light.mask)]);
                lights.count += 1;
            }
        }
        lights.uniform[0] = ambient.push(0.0).into();
        lights
    }
}

/// A steady lamp, placed in the frame of the part that it shines on.
struct PlacedLamp<'a> {
    position: Vector,
    cone: Option<Cone>,
    lamp: &'a Lamp,
}

/// Where a spot lamp shines.
struct Cone {
    axis: Vector,
    /// The cosines of the angles from its axis at which it starts to fade, and at which it ends.
    inner: f64,
    outer: f64,
}

impl Cone {
    /// `turn` takes the frame of the lamp's part to that of the part that it shines on.
    fn of(lamp: &Lamp, turn: Rotation) -> Option<Self> {
        let Value::Vector(axis) = lamp.extras.get("axis") else { return None };
        let cosine = |key: &str| lamp.extras.get(key).number().map(libm::cos);
        Some(Self { axis: turn * axis.na(), inner: cosine("inner_cone")?, outer: cosine("outer_cone")? })
    }

    /// The share of its light that leaves in a direction, by the curve that glTF gives.
    fn share_toward(&self, direction: Vector) -> f64 {
        let share = ((self.axis.dot(&direction) - self.outer) / (self.inner - self.outer).max(0.001)).clamp(0.0, 1.0);
        share * share
    }
}

/// A model's steady lamps, as one of its parts sees them at rest.
pub struct SteadyLamps<'a>(Vec<PlacedLamp<'a>>);

fn reach(lamp: &Lamp) -> f64 {
    f64::from(lamp.brightness * lamp.range)
}

impl<'a> SteadyLamps<'a> {
    pub fn new(model: &'a Model, part: usize) -> Self {
        let at_rest = |part: usize| place_in_model(model, &[], part, When::Now);
        let model_to_part = at_rest(part).inverse();
        let mut lamps = Vec::new();
        for lamp in model.lamps.iter().filter(|lamp| lamp.off == 0 && reach(lamp) > 0.0) {
            let to_part = model_to_part * at_rest(lamp.part as usize);
            let position = locate(&to_part, lamp.position.na());
            lamps.push(PlacedLamp { position, cone: Cone::of(lamp, to_part.rotation), lamp });
        }
        Self(lamps)
    }

    /// Their red, green and blue on a vertex of that part, and a spare byte.
    pub fn light_on(&self, vertex: &Vertex) -> [u8; 4] {
        let position = Vector3::from(vertex.position).cast::<f64>();
        let normal = Vector3::from(vertex.normal).cast::<f64>();
        let mut light = Vector3::<f32>::zeros();
        for placed in &self.0 {
            let to_lamp = placed.position - position;
            let distance = to_lamp.norm().max(1e-6);
            let share_left = (1.0 - distance / reach(placed.lamp)).max(0.0);
            let facing = (to_lamp.dot(&normal) / distance).max(0.0);
            let in_cone = placed.cone.as_ref().map_or(1.0, |cone| cone.share_toward(-to_lamp / distance));
            let share = facing * share_left * share_left * in_cone;
            light += Vector3::from(placed.lamp.colour) * placed.lamp.brightness * share as f32;
        }
        light.push(0.0).map(|channel| (channel * 255.0).round() as u8).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AT_THE_ORIGIN: Instance = Instance { rows: [[0.0; 4]; 3], tint: [1.0; 4] };

    fn point_light(x: f64, reach: f32) -> Light {
        Light { position: Vector::new(x, 0.0, 0.0).abi(), reach, kind: LightKind::POINT, ..Light::default() }
    }

    #[test]
    fn a_point_light_reaches_a_mesh_whose_edge_is_within_its_reach() {
        let lights = SceneLights::new(&[point_light(100.0, 60.0)], &Place::identity());
        assert_eq!([39.0, 41.0].map(|radius| lights.reaching(&[AT_THE_ORIGIN], 0, radius, 8).count), [0, 1]);
    }

    #[test]
    fn no_job_gets_more_lights_than_the_shaders_array_holds() {
        let lights = SceneLights::new(&[point_light(0.0, 60.0); 500], &Place::identity());
        assert_eq!(lights.reaching(&[AT_THE_ORIGIN], 0, 1.0, u32::MAX).uniform.len(), 129);
    }
}
