//! Small pictures of ships, drawn from their own models.

use sortie_sdk::{
    abi::host::model::Blend,
    math::locate,
    paint::{Colour, Corner, Sheet, WHITE},
    parts::place_in_model,
    prelude::*,
};
use std::{cell::RefCell, collections::HashMap};

/// Only so many of a model's largest faces are drawn.
const MOST_FACES: usize = 900;
/// The light comes from the upper left, and from the viewer's side.
const TOWARD_LIGHT: Vector = Vector::new(-0.5, -0.6, -0.62);
const AMBIENT_LIGHT: f32 = 0.25;
const DIRECT_LIGHT: f32 = 0.7;
const OPACITY: f32 = 0.95;
/// Taken off the depth of the highlighted part's faces. It is more than any face's depth, so nothing covers them.
const HIGHLIGHT_DEPTH_BIAS: f64 = 9.0;
const UNCLIPPED: [f32; 4] = [0.0, 0.0, 1e6, 1e6];

/// One picture to draw.
pub struct Hologram {
    pub model: &'static Model,
    /// The index of a part that is drawn in white, over the rest.
    pub highlighted_part: Option<usize>,
    /// From the ship's frame to the viewer's.
    pub rotation: Rotation,
    /// What the ship's radius is drawn as, in the sheet's units.
    pub radius: f32,
    pub colour: Colour,
    /// How far each face has flown outward, as a share of its distance from the middle.
    pub scatter: f32,
}

/// A triangle of a model, in the ship's frame and measured in its radii.
struct Face {
    corners: [Vector; 3],
    normal: Vector,
    part: usize,
}

impl Face {
    fn area(&self) -> f64 {
        let [a, b, c] = &self.corners;
        (b - a).cross(&(c - a)).norm() / 2.0
    }
}

/// The largest opaque faces of a model's finest level of detail.
fn largest_faces(model: &Model) -> Vec<Face> {
    let mut faces = Vec::new();
    for (index, part) in model.parts.iter().enumerate() {
        let Some(level) = part.levels.first().filter(|_| !part.hidden) else { continue };
        let part_place = place_in_model(model, &[], index, When::Now);
        for surface in &level.surfaces {
            if model.materials[surface.material as usize].blend != Blend::OPAQUE {
                continue;
            }
            let (triangles, _) = surface.indices.as_chunks::<3>();
            for triangle in triangles {
                let vertices = triangle.map(|index| surface.vertices[index as usize]);
                let positions = vertices.map(|vertex| Vector::from(vertex.position.map(f64::from)));
                let normals = vertices.map(|vertex| Vector::from(vertex.normal.map(f64::from)));
                faces.push(Face {
                    corners: positions.map(|position| locate(&part_place, position) / model.radius.max(1.0)),
                    normal: part_place.rotation * normals.iter().sum::<Vector>() / 3.0,
                    part: index,
                });
            }
        }
    }
    faces.sort_by(|one, other| other.area().total_cmp(&one.area()));
    faces.truncate(MOST_FACES);
    faces
}

impl Hologram {
    fn highlights(&self, face: &Face) -> bool {
        self.highlighted_part == Some(face.part)
    }

    /// The faces that are turned to the viewer, farthest first.
    fn visible<'a>(&self, faces: &'a [Face]) -> Vec<&'a Face> {
        let away = self.rotation.inverse() * Vector::z();
        let depth = |face: &Face| {
            let depth = face.corners.iter().sum::<Vector>().dot(&away);
            if self.highlights(face) { depth - HIGHLIGHT_DEPTH_BIAS } else { depth }
        };
        let mut visible: Vec<&Face> = faces.iter().filter(|face| face.normal.dot(&away) < 0.0).collect();
        visible.sort_by(|one, other| depth(other).total_cmp(&depth(one)));
        visible
    }

    fn colour_of(&self, face: &Face) -> Colour {
        let facing_light = (self.rotation * face.normal).dot(&TOWARD_LIGHT).max(0.0) as f32;
        let light = AMBIENT_LIGHT + DIRECT_LIGHT * facing_light;
        let [red, green, blue, _] =
            if self.highlights(face) { WHITE } else { self.colour.map(|channel| channel * light) };
        let [.., opacity] = self.colour;
        [red, green, blue, OPACITY * opacity]
    }
}

/// Draws holograms, and keeps the faces of each model that it has drawn.
#[derive(Default)]
pub struct Holograms {
    faces_by_model: RefCell<HashMap<Name, Vec<Face>>>,
}

impl Holograms {
    /// Draws one about the sheet's origin.
    pub fn draw(&self, sheet: &Sheet, hologram: &Hologram) -> Result {
        let model = hologram.model;
        let mut faces_by_model = self.faces_by_model.borrow_mut();
        let faces = faces_by_model.entry(model.name).or_insert_with(|| largest_faces(model));
        let mut corners = Vec::new();
        for face in hologram.visible(faces) {
            let colour = hologram.colour_of(face);
            let flown = face.corners.iter().sum::<Vector>() / 3.0 * f64::from(hologram.scatter);
            for corner in face.corners {
                let seen = (hologram.rotation * (corner + flown)).cast::<f32>() * hologram.radius;
                corners.push(Corner { position: sheet.pixel([seen.x, seen.y]), uv: [0.0; 2], colour });
            }
        }
        sheet.pen.0.triangles(Name::NONE, &UNCLIPPED, corners.as_slice().into())
    }
}
