//! A retail model with the guns and pods that are mounted on it: one list of parts, each with a name and a place.

use crate::{
    catalogue::{self, GUNS, PODS, TYPES},
    formats::shp::{self, Attachment, Key, MOST_PARTS, MOST_RECORDS, Part, Shp},
};
use sortie_sdk::{
    bytes::Bytes,
    nalgebra::{Matrix3, Rotation3},
    prelude::*,
};
use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

const TURRET_CLASSES: [u32; 4] = [3, 9, 10, 18];

/// Finds a model's file by its name without the ending, and gives what to call it and its bytes.
pub type Finder<'a> = &'a dyn Fn(&str) -> Result<Option<(String, Vec<u8>)>>;

pub struct Piece {
    model: Rc<Shp>,
    index: usize,
    pub name: String,
    pub parent: Option<usize>,
    /// Its place in its parent's frame, before any track moves it.
    base: Place,
    /// It belongs to the model itself, and not to one that is mounted.
    pub is_own: bool,
}

pub struct Assembly {
    pub stem: String,
    pub model: Rc<Shp>,
    pub centre: Vector,
    pub pieces: Vec<Piece>,
}

/// The turn that a matrix stands for, whose last column is the way ahead. One that stands for none is no turn.
pub fn turn(rows: &[f64; 9]) -> Rotation {
    let matrix = Matrix3::from_row_slice(rows);
    let ahead = matrix.column(2).try_normalize(1e-6);
    let right = ahead.and_then(|ahead| matrix.column(1).cross(&ahead).try_normalize(1e-6));
    let axes = right.zip(ahead).map(|(right, ahead)| [right, ahead.cross(&right), ahead]);
    axes.map_or(Rotation::identity(), |axes| Rotation::from_rotation_matrix(&Rotation3::from_basis_unchecked(&axes)))
}

pub fn pose(attachment: &Attachment) -> Place {
    place(attachment.position.into(), turn(&attachment.axes))
}

impl Piece {
    pub fn part(&self) -> &Part {
        &self.model.parts[self.index]
    }

    /// Its place in its parent's frame at a key of a track.
    pub fn posed(&self, key: &Key) -> Place {
        let (part, axes) = (self.part(), turn(&self.part().axes));
        let [x, y, z] = [0, 1, 2].map(|axis| if part.still[axis] { 0.0 } else { key.angles[axis] });
        let (rotation, pivot) =
            (axes.inverse() * about_x(x) * about_y(y) * about_z(z) * axes, Vector::from(part.pivot));
        self.base * place(Vector::from(key.offset) + pivot - rotation * pivot, rotation)
    }

    /// As its first track has it at the start.
    pub fn rest(&self) -> Place {
        let first = self.part().tracks.first().and_then(|track| track.keys.iter().rfind(|key| key.time == 0));
        self.posed(first.unwrap_or(&Key::default()))
    }

    pub fn attachments(&self, kind: u32) -> impl Iterator<Item = &Attachment> {
        self.part().attachments.iter().filter(move |attachment| attachment.kind == kind)
    }

    /// The corners of its finest mesh.
    pub fn points(&self) -> impl Iterator<Item = Vector> {
        self.part().levels.iter().take(1).flat_map(|level| &level.vertices).map(|[position, _]| (*position).into())
    }

    fn is_turret(&self) -> bool {
        self.part().turret != 0 || TURRET_CLASSES.contains(&self.part().class)
    }
}

fn centre_of_mass(model: &Shp) -> Vector {
    let shown = || model.parts.iter().filter(|part| !part.is_damaged);
    let mass: f64 = shown().map(|part| part.density * part.volume).sum();
    let moment: Vector =
        shown().map(|part| (Vector::from(part.origin) * part.volume + Vector::from(part.moment)) * part.density).sum();
    if mass > 1e-9 { moment / mass } else { Vector::zeros() }
}

impl Assembly {
    /// `stem` is the model's retail name, which says what its parts are for.
    pub fn read(stem: &str, file: &Bytes, find: Finder) -> Result<Self> {
        let model = Rc::new(shp::read(file)?);
        // A cockpit is drawn round the pilot's eye.
        let centre = if stem.ends_with("_frm") { model.eye.into() } else { centre_of_mass(&model) };
        let mut assembly = Self { stem: stem.into(), model: model.clone(), centre, pieces: Vec::new() };
        assembly.add(&model, None, &(-centre).into());
        if TYPES.iter().any(|kind| kind.model == stem && kind.class == "planet") {
            for piece in assembly.pieces.iter_mut().filter(|piece| piece.parent.is_none()) {
                piece.base = (-piece.points().sum::<Vector>() / piece.points().count().max(1) as f64).into();
            }
        }
        let too_large = || {
            file.fault(
                0,
                format_args!("with what is mounted on it, it has over {MOST_PARTS} parts or {MOST_RECORDS} records"),
            )
        };
        let mut mounted = HashMap::new();
        for (holder, attachment) in model
            .parts
            .iter()
            .enumerate()
            .flat_map(|(index, part)| part.attachments.iter().map(move |each| (index, each)))
        {
            let name = match attachment.kind {
                Attachment::GUN => GUNS.get(attachment.id),
                Attachment::POD => PODS.get(attachment.id),
                _ => None,
            };
            let Some(&name) = name else { continue };
            if !mounted.contains_key(name) {
                let read = find(name)?.map(|(title, bytes)| shp::read(&Bytes::new(&title, &bytes))).transpose()?;
                mounted.insert(name, read.map(Rc::new));
            }
            mounted[name].iter().for_each(|other| assembly.add(other, Some(holder), &pose(attachment)));
            if assembly.pieces.len() > MOST_PARTS {
                return Err(too_large());
            }
        }
        if assembly.pieces.iter().map(|piece| piece.part().records()).sum::<usize>() > MOST_RECORDS {
            return Err(too_large());
        }
        assembly.name_pieces();
        Ok(assembly)
    }

    fn add(&mut self, model: &Rc<Shp>, holder: Option<usize>, at: &Place) {
        let first = self.pieces.len();
        self.pieces.extend(model.parts.iter().enumerate().map(|(index, part)| {
            let origin = Vector::from(part.origin);
            let base = match part.parent {
                Some(parent) => (origin - Vector::from(model.parts[parent].origin)).into(),
                None => at * Place::from(origin),
            };
            let parent = part.parent.map(|parent| first + parent).or(holder);
            Piece { model: model.clone(), index, name: String::new(), parent, base, is_own: holder.is_none() }
        }));
    }

    /// Each gets its role, or else its own name, with its index after that if another has it too.
    fn name_pieces(&mut self) {
        let role = |index: usize| catalogue::role(&self.stem, index).filter(|_| self.pieces[index].is_own);
        let mut names: Vec<Option<String>> = (0..self.pieces.len()).map(role).collect();
        let mut taken: HashSet<String> = names.iter().flatten().cloned().collect();
        for (index, name) in names.iter_mut().enumerate().filter(|(_, name)| name.is_none()) {
            let own = self.pieces[index].part().name.to_lowercase().replace(['*', '@', '.', '#'], " ");
            let own = if own.trim().is_empty() { "part" } else { own.trim() };
            *name = Some(if taken.insert(own.into()) { own.into() } else { format!("{own} #{index}") });
        }
        self.pieces.iter_mut().zip(names).for_each(|(piece, name)| piece.name = name.unwrap_or_default());
        for [base, barrels] in self.turrets().into_iter().filter(|[base, barrels]| base != barrels) {
            self.pieces[barrels].name = format!("{}.barrels", self.pieces[base].name);
        }
    }

    /// A piece, and then each that it hangs from.
    fn lineage(&self, piece: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(piece), |&piece| self.pieces[piece].parent)
    }

    /// A piece's place in the model, at rest.
    pub fn place(&self, piece: usize) -> Place {
        self.lineage(piece).fold(Place::identity(), |place, above| self.pieces[above].rest() * place)
    }

    /// The base of the turret that a piece belongs to.
    pub fn turret_of(&self, piece: usize) -> Option<usize> {
        self.lineage(piece).filter(|&above| self.pieces[above].is_turret()).last()
    }

    /// Each turret's base, and the first of its pieces that has a muzzle.
    pub fn turrets(&self) -> Vec<[usize; 2]> {
        let is_armed = |&piece: &usize| {
            !self.pieces[piece].part().is_damaged && self.pieces[piece].attachments(Attachment::MUZZLE).next().is_some()
        };
        let mut bases = HashSet::new();
        let armed =
            (0..self.pieces.len()).filter(is_armed).filter_map(|barrels| Some([self.turret_of(barrels)?, barrels]));
        armed.filter(|[base, _]| bases.insert(*base)).collect()
    }
}
