//! Draws the backdrop on the faces of a cube, sharp and blurred, for hulls to mirror.
//!
//! As `shaders/sky_faces.glsl` has it, an image has a column for each axis, and a row for each way along it.

use sortie_sdk::{
    nalgebra::{Matrix3, Rotation3},
    paint::{Blend, Camera, Layer, MeshDraw, Sprite},
    prelude::*,
    render::{Format, GpuRef, Job, JobFlags, MESHES, Pass, SceneList, image, job},
};
use std::{cell::RefCell, f64::consts::PI};

const RANK: i32 = MESHES - 100;
const COLUMNS: u32 = 3;
const ROWS: u32 = 2;
/// A face's side in pixels, sharp and blurred.
const SIDE: u32 = 256;
const BLURRED_SIDE: u32 = 16;
/// The camera's `across` and `down`. Under a half, each face is drawn a little past its edges, so that filtering
/// shows no seam.
const FACE_ZOOM: f64 = 0.48;

/// What of a scene's background is mirrored.
#[derive(Default, PartialEq)]
struct Background {
    meshes: Vec<MeshDraw>,
    sprites: Vec<Sprite>,
}

impl Background {
    fn of(scene: &SceneList<'_>) -> Self {
        // The added sprites are the stars, which are too small to show, and the sun, which is a light of its own.
        let is_mirrored = |sprite: &&Sprite| sprite.layer == Layer::BACKGROUND && sprite.blend != Blend::ADD;
        Self {
            meshes: scene.meshes.iter().filter(|mesh| mesh.layer == Layer::BACKGROUND).copied().collect(),
            sprites: scene.sprites.iter().filter(is_mirrored).copied().collect(),
        }
    }

    fn draw_face(&self, gpu: &GpuRef, column: u32, row: u32) -> Result {
        let pose = place(Vector::zeros(), facing(column as usize, row == 1));
        let scene = SceneList {
            camera: Camera { pose: pose.abi(), across: FACE_ZOOM, down: FACE_ZOOM, ..Camera::default() },
            meshes: self.meshes.as_slice().into(),
            sprites: self.sprites.as_slice().into(),
            lights: RSlice::EMPTY,
        };
        let area = [column * SIDE, row * SIDE, SIDE, SIDE];
        gpu.draw_meshes(&Job { area, flags: JobFlags::CLEARS, ..job("sky", "mesh.glsl", &[]) }, &scene)
    }
}

/// The orientation of a camera that looks along an axis, or against it.
fn facing(axis: usize, is_opposite: bool) -> Rotation {
    let right = Vector::ith((axis + 1) % 3, 1.0);
    let down = Vector::ith((axis + 2) % 3, 1.0);
    let ahead = Vector::ith(axis, 1.0);
    let matrix = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[right, down, ahead]));
    Rotation::from_rotation_matrix(&matrix) * about_y(if is_opposite { PI } else { 0.0 })
}

/// Draws the cube, unless it already shows this background.
fn draw(gpu: &GpuRef, scene: &SceneList<'_>, last_drawn: &mut Background) -> Result {
    let is_new_image = gpu.make("sky".into(), &image([COLUMNS * SIDE, ROWS * SIDE], Format::BYTES))?;
    gpu.make("sky_glow".into(), &image([COLUMNS * BLURRED_SIDE, ROWS * BLURRED_SIDE], Format::FLOATS))?;
    let background = Background::of(scene);
    if !is_new_image && background == *last_drawn {
        return Ok(());
    }
    for row in 0..ROWS {
        for column in 0..COLUMNS {
            background.draw_face(gpu, column, row)?;
        }
    }
    *last_drawn = background;
    gpu.draw_screen(&Job { source: "sky".into(), ..job("sky_glow", "sky_glow.glsl", &[]) })
}

pub fn pass() -> Pass {
    let last_drawn = RefCell::new(Background::default());
    let pass = Pass::new("sky", RANK, move |gpu, _, scene| draw(gpu, scene, &mut last_drawn.borrow_mut()));
    pass.writes(&["sky", "sky_glow"])
}
