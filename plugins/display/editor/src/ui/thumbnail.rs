//! A small picture of a model, for the palette. It is drawn in software, as the renderer only draws the one scene.

use egui::{Color32, ColorImage};
use sortie_sdk::{math::locate, parts::place_in_model, prelude::*};

pub const SIZE: [usize; 2] = [176, 112];
/// Radians. The model is seen from ahead, from one side and from above.
const YAW: f64 = 2.25;
const TILT: f64 = 0.5;
/// The share of the picture that the model fills.
const FILL: f64 = 0.94;
const LIGHT: Vector = Vector::new(-0.45, -0.7, -0.55);
const AMBIENT: f64 = 0.32;
/// How much of a surface's own colour shows. The rest is a pale grey, as its texture is left out.
const PAINT: f64 = 0.55;
const GREY: Vector = Vector::new(215.0, 225.0, 240.0);

struct Triangle {
    corners: [Vector; 3],
    colour: Color32,
}

fn triangles_of(model: &Model) -> Vec<Triangle> {
    let view = place(Vector::zeros(), about_x(TILT) * about_y(YAW));
    let mut triangles = Vec::new();
    for (index, part) in model.parts.iter().enumerate().filter(|(_, part)| !part.hidden) {
        let frame = view * place_in_model(model, &[], index, When::Now);
        for surface in part.levels.first().into_iter().flat_map(|level| &level.surfaces) {
            let material = model.materials.get(surface.material as usize).map_or([1.0; 4], |material| material.colour);
            for indices in surface.indices.chunks_exact(3) {
                let vertices = [0, 1, 2].map(|corner| surface.vertices.get(indices[corner] as usize));
                let [Some(first), Some(second), Some(third)] = vertices else { continue };
                let corners =
                    [first, second, third].map(|vertex| locate(&frame, vertex.position.map(f64::from).into()));
                let Some(normal) = (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).try_normalize(1e-9)
                else {
                    continue;
                };
                let light = AMBIENT + (1.0 - AMBIENT) * (normal * -normal.z.signum()).dot(&LIGHT).max(0.0);
                let paint = Vector::from_fn(|channel, _| f64::from(first.tint[channel]) * f64::from(material[channel]));
                let shade = GREY.lerp(&paint, PAINT) * light;
                triangles
                    .push(Triangle { corners, colour: Color32::from_rgb(shade.x as u8, shade.y as u8, shade.z as u8) });
            }
        }
    }
    triangles
}

pub fn draw(model: &Model) -> ColorImage {
    let triangles = triangles_of(model);
    let corners = || triangles.iter().flat_map(|triangle| triangle.corners);
    let low = corners().reduce(|one, other| one.inf(&other)).unwrap_or_default();
    let high = corners().reduce(|one, other| one.sup(&other)).unwrap_or_default();
    let [width, height] = SIZE.map(|side| side as f64);
    let scale = FILL * (width / (high.x - low.x)).min(height / (high.y - low.y));
    let to_picture = |corner: Vector| (corner - (low + high) / 2.0) * scale + Vector::new(width, height, 0.0) / 2.0;

    let mut pixels = vec![Color32::TRANSPARENT; SIZE[0] * SIZE[1]];
    let mut depths = vec![f64::INFINITY; pixels.len()];
    for triangle in &triangles {
        let [a, b, c] = triangle.corners.map(to_picture);
        let (low, high) = (a.inf(&b).inf(&c), a.sup(&b).sup(&c));
        let area =
            |from: Vector, to: Vector, x: f64, y: f64| (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
        let whole = area(a, b, c.x, c.y);
        for row in low.y as usize..(high.y.ceil() as usize).min(SIZE[1]) {
            for column in low.x as usize..(high.x.ceil() as usize).min(SIZE[0]) {
                let [x, y] = [column, row].map(|index| index as f64 + 0.5);
                let weights = Vector::new(area(b, c, x, y), area(c, a, x, y), area(a, b, x, y)) / whole;
                let depth = weights.dot(&Vector::new(a.z, b.z, c.z));
                let pixel = row * SIZE[0] + column;
                if weights.min() >= 0.0 && depth < depths[pixel] {
                    depths[pixel] = depth;
                    pixels[pixel] = triangle.colour;
                }
            }
        }
    }
    ColorImage::new(SIZE, pixels)
}
