//! Finds the sun in the frame, and works out how much of it is hidden. `shaders/develop.glsl` draws the flare.

use crate::reading;
use sortie_sdk::{
    paint::{Frame, project},
    prelude::*,
    render::{self, Format, GpuRef, Job, SceneList, image, job},
};
use std::ops::Range;

pub const IMAGES: [&str; 2] = ["depth", "sun_seen"];
/// Any distance will do that dwarfs the camera's rounding.
const SUN_DISTANCE: f64 = 1e6;
/// The sun flares while it is in the frame or just outside.
const NEAR_THE_FRAME: Range<f32> = -0.05..1.05;

pub struct SunOnScreen {
    /// Shares of the frame, from its lower left.
    x: f32,
    y: f32,
    colour: [f32; 3],
}

pub fn find_sun(frame: &Frame, scene: &SceneList<'_>) -> Option<SunOnScreen> {
    let (direction, colour) = render::sun(scene)?;
    let position = scene.camera.pose.position.na() + direction * SUN_DISTANCE;
    let [from_left, from_top] = project(&scene.camera, frame, position)?;
    let x = from_left / frame.width;
    let y = 1.0 - from_top / frame.height;
    let is_near = NEAR_THE_FRAME.contains(&x) && NEAR_THE_FRAME.contains(&y);
    is_near.then_some(SunOnScreen { x, y, colour })
}

/// Gives shaders the numbers `sun`, and the image `sun_seen`: one pixel that holds the share that nothing hides.
pub fn measure(gpu: &GpuRef, frame: &Frame, sun: &SunOnScreen) -> Result {
    let [red, green, blue] = sun.colour;
    let aspect = frame.width / frame.height;
    gpu.set("sun".into(), [[sun.x, sun.y, aspect, 0.0], [red, green, blue, 0.0]].as_slice().into())?;

    let world = gpu.describe("world".into())?;
    gpu.make("depth".into(), &image(world.size, Format::DEPTH))?;
    gpu.copy("world".into(), "depth".into())?;
    gpu.make("sun_seen".into(), &image([1, 1], Format::BYTES))?;
    gpu.draw_screen(&measuring_job())
}

pub fn measuring_job() -> Job {
    reading("depth", job("sun_seen", "sun_seen.glsl", &[]))
}
