//! Checks, measures and keeps the models that readers make. They last as long as the program.

use sortie_sdk::{
    abi::{
        host::model::{Part, Surface},
        space::Bounds,
    },
    math::locate,
    parts::place_in_model,
    prelude::*,
};
use std::{cell::RefCell, collections::BTreeMap};

const MOST_PARTS: usize = 4096;
const DEEPEST_PART: usize = 64;

#[derive(Default)]
pub struct Models(RefCell<BTreeMap<Name, &'static Model>>);

impl Models {
    pub fn get(&self, name: Name) -> Option<&'static Model> {
        self.0.borrow().get(&name).copied()
    }

    pub fn all(&self) -> Vec<&'static Model> {
        self.0.borrow().values().copied().collect()
    }

    pub fn keep(&self, mut model: Model) -> Result<&'static Model> {
        check(&model)?;
        let mut corners = Vec::new();
        for index in 0..model.parts.len() {
            let points: Vec<Vector> = finest_points(&model.parts[index]).collect();
            let at_rest = place_in_model(&model, &[], index, When::Now);
            corners.extend(points.iter().map(|&point| locate(&at_rest, point)));
            model.parts[index].bounds = bounds(&points);
        }
        model.bounds = bounds(&corners);
        model.radius = corners.iter().map(Vector::norm).fold(0.0, f64::max);
        let model = &*Box::leak(Box::new(model));
        self.0.borrow_mut().insert(model.name, model);
        Ok(model)
    }
}

fn finest_points(part: &Part) -> impl Iterator<Item = Vector> {
    let vertices = part.levels.iter().take(1).flat_map(|level| &level.surfaces).flat_map(|surface| &surface.vertices);
    vertices.map(|vertex| Vector::from(vertex.position.map(f64::from)))
}

fn bounds(points: &[Vector]) -> Bounds {
    let extreme = |pick: fn(&Vector, &Vector) -> Vector| {
        points.iter().copied().reduce(|a, b| pick(&a, &b)).unwrap_or_default().abi()
    };
    Bounds { min: extreme(Vector::inf), max: extreme(Vector::sup) }
}

/// Refuses anything that would send a plugin or the renderer out of bounds.
fn check(model: &Model) -> Result {
    let part_count = model.parts.len();
    if part_count > MOST_PARTS {
        return Err(broken(format!("it has over {MOST_PARTS} parts")));
    }
    let marker_parts = model.attachments.iter().map(|attachment| attachment.part);
    let lamp_parts = model.lamps.iter().map(|lamp| lamp.part);
    if marker_parts.chain(lamp_parts).any(|part| part as usize >= part_count) {
        return Err(broken("a marker or lamp is on a part that it lacks".into()));
    }
    for part in &model.parts {
        let ancestry = std::iter::successors(Some(part), |part| model.parts.get(part.parent as usize));
        if ancestry.take(DEEPEST_PART + 1).count() > DEEPEST_PART {
            return Err(broken(format!("its parts hang in a ring, or over {DEEPEST_PART} deep")));
        }
        let mut surfaces = part.levels.iter().flat_map(|level| &level.surfaces);
        let mut keys = part.tracks.iter().flat_map(|track| &track.keys);
        let is_sound = surfaces.all(|surface| is_whole(surface, model))
            && is_finite(&part.rest)
            && keys.all(|key| key.time >= 0.0 && is_finite(key));
        if !is_sound {
            return Err(broken(format!("the mesh, place or animation of its part {:?} is broken", &*part.name)));
        }
    }
    Ok(())
}

fn broken(cause: String) -> Error {
    Error::new(cause).help("export it again.")
}

/// For a struct of nothing but `f64`s.
fn is_finite<T: bytemuck::Pod>(numbers: &T) -> bool {
    let numbers: &[f64] = bytemuck::cast_slice(std::slice::from_ref(numbers));
    numbers.iter().all(|number| number.is_finite())
}

fn is_whole(surface: &Surface, model: &Model) -> bool {
    (surface.material as usize) < model.materials.len()
        && surface.indices.len().is_multiple_of(3)
        && surface.indices.iter().all(|&index| (index as usize) < surface.vertices.len())
        && surface.vertices.iter().all(|vertex| vertex.position.iter().all(|number| number.is_finite()))
}
