//! The walls of tunnels. All have one mesh of rings, which the shader bends into a funnel or a tube.

use super::Shown;
use crate::Settings;
use sortie_sdk::{
    abi::space::TICKS_PER_SECOND,
    paint::{Frame, Layer, LightKind},
    prelude::*,
    render::{GpuRef, Job, JobFlags, SceneList, Triangles, job, rows},
};
use std::cell::Cell;

/// The original's mesh at its highest detail.
const SEGMENTS: u32 = 16;
const RINGS: u32 = 12;
/// With `fine_gate_tunnels` there are this many times as many of each.
const FINENESS: u32 = 4;
/// The shader's patterns all repeat in this many seconds, so its clock need never grow large.
const PERIOD_SECONDS: f64 = 400.0;
/// In fog, a tunnel is lost at this many times the distance at which a fighter is.
const FOG_LOOMING: f64 = 4.0;

pub struct Walls {
    /// Each has its share of the way round, and of the way down.
    vertices: Vec<[f32; 4]>,
    indices: Vec<u32>,
    flashing: f64,
    /// Whether the shader has been compiled, so that the first tunnel does not hold a frame up.
    is_prepared: Cell<bool>,
}

impl Walls {
    pub fn new(settings: &Settings) -> Self {
        let fineness = if settings.fine_gate_tunnels { FINENESS } else { 1 };
        let segments = SEGMENTS * fineness;
        let rings = RINGS * fineness;
        let mut vertices = Vec::new();
        let mut indices = Vec::new();
        for ring in 0..=rings {
            for segment in 0..=segments {
                if ring < rings && segment < segments {
                    let first = vertices.len() as u32;
                    let deeper = first + segments + 1;
                    indices.extend([first, first + 1, deeper, deeper, first + 1, deeper + 1]);
                }
                vertices.push([segment as f32 / segments as f32, ring as f32 / rings as f32, 0.0, 0.0]);
            }
        }
        Self { vertices, indices, flashing: settings.flashing, is_prepared: Cell::new(false) }
    }

    pub fn draw(&self, gpu: &GpuRef, frame: &Frame, scene: &SceneList<'_>, tunnels: &[Shown]) -> Result {
        if !self.is_prepared.replace(true) {
            gpu.draw_screen(&Job { flags: JobFlags::PREPARES, ..wall_job() })?;
        }
        for tunnel in tunnels {
            let to_camera = scene.camera.pose.na().inv_mul(&tunnel.mouth);
            let ahead = to_camera.translation.z;
            let reach = tunnel.radius + tunnel.depth;
            let is_speck = ahead > tunnel.radius * scene.camera.down * f64::from(frame.height);
            if ahead < -reach || is_speck {
                continue;
            }
            gpu.set("tunnel_to_camera".into(), rows(&to_camera.to_homogeneous())[..].into())?;
            let clearness = clearness(scene, to_camera.translation.vector.norm());
            gpu.set("tunnel".into(), self.shader_values(frame, tunnel, clearness)[..].into())?;

            let mut job = wall_job();
            job.flags.set(JobFlags::ADDS, !tunnel.is_ridden);
            let triangles = Triangles {
                vertices: self.vertices[..].into(),
                indices: self.indices[..].into(),
                pictures: [Name::NONE; 4],
                layer: Layer::WORLD,
            };
            gpu.draw_triangles(&job, &scene.camera, &triangles)?;
        }
        Ok(())
    }

    /// The uniform `tunnel`, under the names that the shader gives its rows.
    fn shader_values(&self, frame: &Frame, tunnel: &Shown, clearness: f64) -> [[f32; 4]; 3] {
        let seconds = (frame.time / f64::from(TICKS_PER_SECOND)).rem_euclid(PERIOD_SECONDS);
        let shape = [tunnel.radius, tunnel.depth, tunnel.size, tunnel.is_ridden.into()];
        let light = tunnel.colour.push(clearness).into();
        let moment = [seconds, tunnel.ruin, tunnel.faded, self.flashing];
        [shape, light, moment].map(|row: [f64; 4]| row.map(|value| value as f32))
    }
}

fn wall_job() -> Job {
    job("world", "tunnel.glsl", &[])
}

/// The share of a tunnel's light that gets through any fog, from a distance.
fn clearness(scene: &SceneList<'_>, distance: f64) -> f64 {
    match scene.lights.iter().find(|light| light.kind == LightKind::FOG) {
        Some(fog) => 1.0 - crate::eased(distance / (FOG_LOOMING * f64::from(fog.reach))),
        None => 1.0,
    }
}
