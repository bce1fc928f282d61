//! Turns an assembly into the game's own model.

mod lamps;
mod markers;
mod meshes;
mod tracks;

use crate::{assembly::Assembly, catalogue};
use sortie_sdk::{abi::host::model::Part, prelude::*};

/// A cockpit's frame and the pilot's hands. The original draws no more of one.
const COCKPIT_PARTS: usize = 2;

/// Gives the path of the picture for a texture's name, if there is one.
pub type Pictures<'a> = &'a dyn Fn(&str) -> Option<String>;

pub use markers::{KINDS, burns_forward};

pub fn build(assembly: &Assembly, pictures: Pictures) -> Result<Model> {
    let extras = Fields::default().with("has_assemblies", true);
    let mut model = Model { centre: assembly.centre.abi(), extras, ..Model::default() };
    let lights = lamps::steady(assembly)?;
    let mut materials = meshes::Materials::new(pictures);
    let mut keys_made = 0;
    for (index, piece) in assembly.pieces.iter().enumerate() {
        let retail = piece.part();
        let mut part = Part {
            name: piece.name.as_str().into(),
            parent: piece.parent.map_or(-1, |parent| parent as i32),
            rest: piece.rest().abi(),
            hidden: retail.is_damaged,
            extras: assembly.extras(index),
            ..Part::default()
        };
        let is_drawn = !catalogue::is_cockpit(&assembly.stem) || index < COCKPIT_PARTS;
        if is_drawn {
            let to_own_frame = assembly.place(index).inverse();
            let shining = lights.iter().filter(|light| light.is_damaged == retail.is_damaged);
            let own_lights: Vec<_> = shining.map(|light| light.seen_from(&to_own_frame)).collect();
            part.levels = meshes::levels(retail, &own_lights, &mut materials);
        }
        for track in &retail.tracks {
            part.tracks.push(tracks::convert(piece, track, &mut keys_made)?);
        }
        model.parts.push(part);
        model.lamps.extend(lamps::all(piece, index));
    }
    model.attachments = markers::all(assembly).into();
    model.materials = materials.all.into();
    Ok(model)
}
