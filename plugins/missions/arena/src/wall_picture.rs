//! Draws the wall as a net, which shows where the camera is near it.

use crate::wall::{Sphere, Wall};
use sortie_sdk::{
    host::HOST,
    libm,
    paint::{Camera, Colour, Frame, Painter, PainterRef, SceneRef, Sprite, faded, glow},
    prelude::*,
};
use std::{cell::OnceCell, f64::consts::FRAC_PI_2, rc::Rc};

/// A strand is seen from this far, which is about four seconds of flight.
const SIGHT: f64 = 32_000.0;
/// Within this distance it turns from the first colour to the second.
const WARNING_DISTANCE: f64 = 14_000.0;
const COLOUR: Colour = [0.2, 0.65, 1.0, 1.0];
const WARNING_COLOUR: Colour = [1.0, 0.4, 0.15, 1.0];
const HALF_WIDTH: f64 = 55.0;
/// The net is a cube that has been blown up into a sphere. Its cells are this wide, unless there would be too many.
const CELL_WIDTH: f64 = 3600.0;
const MOST_CELLS_ALONG_A_FACE: f64 = 64.0;

struct WallPicture {
    wall: Rc<Wall>,
    scene: SceneRef,
    strands: OnceCell<Vec<[Vector; 2]>>,
}

pub fn provide(host: &Host, wall: Rc<Wall>) -> Result {
    host.provide("wall", PainterRef::of(WallPicture { wall, scene: host.need(HOST)?, strands: OnceCell::new() }))
}

/// The two ends of each strand of the net.
fn strands(sphere: Sphere) -> Vec<[Vector; 2]> {
    let cells = (FRAC_PI_2 * sphere.radius / CELL_WIDTH).ceil().min(MOST_CELLS_ALONG_A_FACE) as usize;
    // Even angles, and not even steps along the cube, keep the cells of one size.
    let steps: Vec<f64> = (0..=cells).map(|step| libm::tan((step as f64 / cells as f64 - 0.5) * FRAC_PI_2)).collect();
    let mut strands = Vec::new();
    for axis in 0..3 {
        for side in [-1.0, 1.0] {
            let knot = |across: f64, along: f64| {
                let mut on_cube = Vector::zeros();
                on_cube[axis] = side;
                on_cube[(axis + 1) % 3] = across;
                on_cube[(axis + 2) % 3] = along;
                sphere.centre + on_cube.normalize() * sphere.radius
            };
            for &line in &steps {
                for pair in steps.windows(2) {
                    strands.push([knot(line, pair[0]), knot(line, pair[1])]);
                    strands.push([knot(pair[0], line), knot(pair[1], line)]);
                }
            }
        }
    }
    strands
}

fn strand_sprite(camera: &Camera, [from, to]: [Vector; 2], texture: Name) -> Option<Sprite> {
    let middle = from.lerp(&to, 0.5);
    let from_eye = middle - camera.pose.position.na();
    let distance = from_eye.norm();
    if distance >= SIGHT {
        return None;
    }
    let alarm = (2.0 - 2.0 * distance / WARNING_DISTANCE).clamp(0.0, 1.0) as f32;
    let colour = std::array::from_fn(|channel| COLOUR[channel] + (WARNING_COLOUR[channel] - COLOUR[channel]) * alarm);
    let opacity = (1.0 - distance / SIGHT) as f32;
    let half_length = (to - from) / 2.0;
    let half_width = half_length.cross(&from_eye).try_normalize(1e-9)? * HALF_WIDTH;
    Some(Sprite {
        across: half_length.cast::<f32>().into(),
        down: half_width.cast::<f32>().into(),
        ..glow(camera, middle, 0.0, texture, faded(colour, opacity))
    })
}

impl Painter for WallPicture {
    fn paint(&self, view: &View, _: &Frame) -> Result {
        let Some(sphere) = self.wall.sphere(view) else { return Ok(()) };
        let camera = self.scene.camera()?;
        let to_wall = sphere.radius - (camera.pose.position.na() - sphere.centre).norm();
        if to_wall.abs() >= SIGHT {
            return Ok(());
        }
        let texture = view.intern("textures/ribbon.png");
        let strands = self.strands.get_or_init(|| strands(sphere));
        let sprites: Vec<Sprite> = strands.iter().filter_map(|&ends| strand_sprite(&camera, ends, texture)).collect();
        self.scene.add_sprites(sprites.as_slice().into())
    }
}
