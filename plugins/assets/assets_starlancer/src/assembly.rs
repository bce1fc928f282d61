//! A retail model with the guns and pods that are mounted on it: one list of parts, each with a name and a place.

use crate::{
    catalogue::{self, GUNS, PODS, TYPES},
    formats::{
        File,
        shp::{self, Attachment, Key, MOST_PARTS, MOST_RECORDS, Part, Shp},
    },
    turrets::Turret,
};
use sortie_sdk::{
    bytes::Bytes,
    nalgebra::{Matrix3, Rotation3},
    prelude::*,
};
use std::{
    collections::{HashMap, HashSet},
    ops::Range,
    rc::Rc,
};

/// Finds a model's file by its name without the ending.
pub type Finder<'a> = &'a dyn Fn(&str) -> Result<Option<File>>;

/// One part of the model, or of a model that is mounted on it.
pub struct Piece {
    model: Rc<Shp>,
    /// Which of that model's parts it is.
    index: usize,
    pub name: String,
    pub parent: Option<usize>,
    /// Its place in its parent's frame, before any track moves it.
    base: Place,
    /// It belongs to the model itself, and not to one that is mounted.
    pub is_own: bool,
}

pub struct Assembly {
    /// The model's retail name, in lower case and without its ending.
    pub stem: String,
    pub model: Rc<Shp>,
    /// The point of the retail model that becomes the origin.
    pub centre: Vector,
    pub pieces: Vec<Piece>,
}

/// The turn that a matrix stands for, whose last column is the way ahead. One that stands for none is no turn.
fn rotation_of(rows: &[f64; 9]) -> Rotation {
    const SHORTEST_AXIS: f64 = 1e-6;
    let matrix = Matrix3::from_row_slice(rows);
    let Some(ahead) = matrix.column(2).try_normalize(SHORTEST_AXIS) else { return Rotation::identity() };
    let Some(right) = matrix.column(1).cross(&ahead).try_normalize(SHORTEST_AXIS) else { return Rotation::identity() };
    let down = ahead.cross(&right);
    Rotation::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[right, down, ahead]))
}

/// An attachment's place on its part.
pub fn pose(attachment: &Attachment) -> Place {
    place(attachment.position.into(), rotation_of(&attachment.axes))
}

impl Piece {
    pub fn part(&self) -> &Part {
        &self.model.parts[self.index]
    }

    /// Its place in its parent's frame at a key of a track.
    pub fn posed(&self, key: &Key) -> Place {
        let part = self.part();
        let axes = rotation_of(&part.axes);
        let [x, y, z] = [0, 1, 2].map(|axis| if part.still[axis] { 0.0 } else { key.angles[axis] });
        let rotation = axes.inverse() * about_x(x) * about_y(y) * about_z(z) * axes;
        let pivot = Vector::from(part.pivot);
        self.base * place(Vector::from(key.offset) + pivot - rotation * pivot, rotation)
    }

    /// Its place as its first track has it at the start.
    pub fn rest(&self) -> Place {
        let first = self.part().tracks.first().and_then(|track| track.keys.iter().rfind(|key| key.time == 0));
        self.posed(first.unwrap_or(&Key::default()))
    }

    pub fn attachments(&self, kind: u32) -> impl Iterator<Item = &Attachment> {
        self.part().attachments.iter().filter(move |attachment| attachment.kind == kind)
    }

    /// The corners of its finest mesh.
    pub fn points(&self) -> impl Iterator<Item = Vector> {
        let finest = self.part().levels.iter().take(1);
        finest.flat_map(|level| &level.vertices).map(|vertex| vertex.position.into())
    }
}

fn centre_of_mass(model: &Shp) -> Vector {
    let mut mass = 0.0;
    let mut moment = Vector::zeros();
    for part in model.parts.iter().filter(|part| !part.is_damaged) {
        mass += part.density * part.volume;
        moment += (Vector::from(part.origin) * part.volume + Vector::from(part.moment)) * part.density;
    }
    if mass > 1e-9 { moment / mass } else { Vector::zeros() }
}

/// The name of the model that is mounted on an attachment.
fn mounted_on(attachment: &Attachment) -> Option<&'static str> {
    match attachment.kind {
        Attachment::GUN => GUNS.get(attachment.id).copied(),
        Attachment::POD => PODS.get(attachment.id).copied(),
        _ => None,
    }
}

fn too_large(file: &Bytes) -> Error {
    file.fault(0, format_args!("with what is mounted on it, it has over {MOST_PARTS} parts or {MOST_RECORDS} records"))
}

impl Assembly {
    /// `stem` is the model's retail name, which says what its parts are for.
    pub fn read(stem: &str, file: &Bytes, find: Finder) -> Result<Self> {
        let model = Rc::new(shp::read(file)?);
        // A cockpit is drawn round the pilot's eye.
        let centre = if catalogue::is_cockpit(stem) { model.eye.into() } else { centre_of_mass(&model) };
        let mut assembly = Self { stem: stem.into(), model: model.clone(), centre, pieces: Vec::new() };
        assembly.add(&model, None, &(-centre).into());
        if TYPES.iter().any(|kind| kind.model == stem && kind.class == "planet") {
            assembly.centre_on_points();
        }
        assembly.mount_guns_and_pods(file, find)?;
        let records: usize = assembly.pieces.iter().map(|piece| piece.part().records()).sum();
        if records > MOST_RECORDS {
            return Err(too_large(file));
        }
        assembly.name_pieces();
        Ok(assembly)
    }

    /// Adds a model's parts, at a place on the piece that holds it or in the assembly itself.
    fn add(&mut self, model: &Rc<Shp>, holder: Option<usize>, at: &Place) {
        let first = self.pieces.len();
        for (index, part) in model.parts.iter().enumerate() {
            let origin = Vector::from(part.origin);
            let base = match part.parent {
                Some(parent) => (origin - Vector::from(model.parts[parent].origin)).into(),
                None => at * Place::from(origin),
            };
            let parent = part.parent.map(|parent| first + parent).or(holder);
            self.pieces.push(Piece {
                model: model.clone(),
                index,
                name: String::new(),
                parent,
                base,
                is_own: holder.is_none(),
            });
        }
    }

    /// Moves each topmost piece so that the middle of its points is the origin.
    fn centre_on_points(&mut self) {
        for piece in self.pieces.iter_mut().filter(|piece| piece.parent.is_none()) {
            let sum: Vector = piece.points().sum();
            let count = piece.points().count().max(1);
            piece.base = (-sum / count as f64).into();
        }
    }

    /// One whose model is not found is left off.
    fn mount_guns_and_pods(&mut self, file: &Bytes, find: Finder) -> Result {
        let own_model = self.model.clone();
        let mut models: HashMap<&str, Option<Rc<Shp>>> = HashMap::new();
        for (holder, part) in own_model.parts.iter().enumerate() {
            for attachment in &part.attachments {
                let Some(name) = mounted_on(attachment) else { continue };
                if !models.contains_key(name) {
                    let model = match find(name)? {
                        Some(found) => Some(Rc::new(shp::read(&found.bytes())?)),
                        None => None,
                    };
                    models.insert(name, model);
                }
                if let Some(model) = &models[name] {
                    self.add(model, Some(holder), &pose(attachment));
                }
                if self.pieces.len() > MOST_PARTS {
                    return Err(too_large(file));
                }
            }
        }
        Ok(())
    }

    /// Each gets its role, or else its own name, with its index after that if another has it too.
    fn name_pieces(&mut self) {
        let mut taken = HashSet::new();
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            if piece.is_own
                && let Some(role) = catalogue::role(&self.stem, index)
            {
                taken.insert(role.clone());
                piece.name = role;
            }
        }
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            if !piece.name.is_empty() {
                continue;
            }
            let own = piece.part().name.to_lowercase().replace(['*', '@', '.', '#'], " ");
            let own = if own.trim().is_empty() { "part" } else { own.trim() };
            piece.name = if taken.insert(own.into()) { own.into() } else { format!("{own} #{index}") };
        }
        for Turret { base, barrels, .. } in self.turrets() {
            if base != barrels {
                self.pieces[barrels].name = format!("{}.barrels", self.pieces[base].name);
            }
        }
    }

    /// The pieces that are of the same model as a piece: the assembly's own, or one that is mounted.
    pub fn model_of(&self, piece: usize) -> Range<usize> {
        let Piece { model, index, .. } = &self.pieces[piece];
        let first = piece - index;
        first..first + model.parts.len()
    }

    /// A piece, and then each that it hangs from.
    pub fn lineage(&self, piece: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(piece), |&piece| self.pieces[piece].parent)
    }

    /// A piece's place in the model, at rest.
    pub fn place(&self, piece: usize) -> Place {
        self.lineage(piece).fold(Place::identity(), |place, above| self.pieces[above].rest() * place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_of_any_scale_gives_its_last_column_as_the_way_ahead() {
        let rotation = rotation_of(&[0.0, 0.0, 3.0, 0.0, 2.0, 0.0, -5.0, 0.0, 0.0]);
        assert!((rotation * Vector::z() - Vector::x()).norm() < 1e-12);
        assert!((rotation * Vector::y() - Vector::y()).norm() < 1e-12);
        assert_eq!(rotation_of(&[0.0; 9]), Rotation::identity());
    }
}
