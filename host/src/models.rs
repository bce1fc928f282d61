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
    let require = |holds: bool, otherwise: &str| {
        holds.then_some(()).ok_or_else(|| Error::new(otherwise).help("export it again."))
    };
    let count = model.parts.len();
    require(count <= MOST_PARTS, &format!("it has over {MOST_PARTS} parts"))?;
    let holders = model.attachments.iter().map(|found| found.part).chain(model.lamps.iter().map(|lamp| lamp.part));
    require(holders.into_iter().all(|part| (part as usize) < count), "a marker or lamp is on a part that it lacks")?;
    let is_finite = |numbers: &[f64]| numbers.iter().all(|number| number.is_finite());
    let is_whole = |surface: &Surface| {
        (surface.material as usize) < model.materials.len()
            && surface.indices.len().is_multiple_of(3)
            && surface.indices.iter().all(|&index| (index as usize) < surface.vertices.len())
            && surface.vertices.iter().all(|vertex| vertex.position.iter().all(|number| number.is_finite()))
    };
    for part in &model.parts {
        let line = std::iter::successors(Some(part), |part| model.parts.get(part.parent as usize));
        require(
            line.take(DEEPEST_PART + 1).count() <= DEEPEST_PART,
            &format!("its parts hang in a ring, or over {DEEPEST_PART} deep"),
        )?;
        let keys = part.tracks.iter().flat_map(|track| &track.keys);
        let sound = part.levels.iter().flat_map(|level| &level.surfaces).all(is_whole)
            && is_finite(bytemuck::cast_slice(&[part.rest]))
            && keys.into_iter().all(|key| key.time >= 0.0 && is_finite(bytemuck::cast_slice(&[*key])));
        require(sound, &format!("the mesh, place or animation of its part {:?} is broken", &*part.name))?;
    }
    Ok(())
}
