//! The wave that runs over a ship, from its nose to its tail, as its cloak closes.

use crate::{
    context::Context,
    draw_list::{DrawList, oriented_sprite},
    wreckage::solid_parts,
};
use sortie_sdk::{
    libm,
    math::locate,
    paint::{Colour, MeshDraw, MeshFlags, faded},
    prelude::*,
};
use std::f32::consts::PI;

const WAVE_COLOUR: Colour = [0.3, 0.65, 1.0, 0.75];
/// The wave is this many glowing bands of the hull, each fainter than the one before.
const BANDS: u8 = 5;
/// Each band's share of the ship's length.
const BAND_LENGTH: f64 = 0.035;
/// The ring round the wave's edge swells to this share of the ship's width and height, each side.
const RING_SIZE: f64 = 0.9;
/// A side of a clipping box that is this far away cuts nothing off.
const UNCLIPPED: f32 = 1e7;

/// A ship whose cloak is partly closed.
struct Cloaking {
    ship: Object,
    model: &'static Model,
    place: Place,
    /// How far the cloak has closed, from 0 to 1.
    cloak: f32,
}

pub fn draw(context: &Context, list: &mut DrawList) {
    let view = context.view;
    for (ship, devices) in context.game.devices.iter(view) {
        let is_partly_closed = devices.cloak > 0.0 && devices.cloak < 1.0;
        if !is_partly_closed || ship == list.camera.inside {
            continue;
        }
        let Some(model) = view.model(ship) else { continue };
        let cloaking = Cloaking { ship, model, place: view.place_at(ship, list.when()), cloak: devices.cloak };
        for part in solid_parts(model).filter(|&part| !model.parts[part].hidden) {
            cloaking.draw_bands(view, list, part);
        }
        cloaking.draw_ring(list);
    }
}

impl Cloaking {
    fn size(&self) -> Vector {
        self.model.bounds.na().size()
    }

    /// How far the wave's edge is ahead of the ship's middle.
    fn edge(&self) -> f64 {
        self.model.bounds.max.z - self.size().z * f64::from(self.cloak)
    }

    fn draw_bands(&self, view: &View, list: &mut DrawList, part: usize) {
        let part_place = view.part_place(self.ship, part, list.when());
        let part_ahead = self.place.inv_mul(&part_place).translation.z;
        let start_of = |band: u8| (self.edge() + f64::from(band) * BAND_LENGTH * self.size().z - part_ahead) as f32;
        for band in 0..BANDS {
            let number = f32::from(band + 1);
            list.add_mesh(MeshDraw {
                pose: part_place.abi(),
                model: self.model.name,
                part: part as u32,
                flags: MeshFlags(MeshFlags::GLOWING.0 | MeshFlags::CLIPPED.0),
                scale: 1.0,
                tint: faded(WAVE_COLOUR, 1.0 / (number * number)),
                clip: [[-UNCLIPPED, -UNCLIPPED, start_of(band)], [UNCLIPPED, UNCLIPPED, start_of(band + 1)]],
                ..MeshDraw::default()
            });
        }
    }

    fn draw_ring(&self, list: &mut DrawList) {
        let swell = libm::sinf(self.cloak * PI);
        let half_side =
            |axis: Vector| self.place.rotation * axis.component_mul(&self.size()) * RING_SIZE * f64::from(swell);
        let middle = locate(&self.place, Vector::z() * self.edge());
        let colour = faded(WAVE_COLOUR, swell);
        list.add_sprite(oriented_sprite(
            middle,
            half_side(Vector::x()),
            half_side(Vector::y()),
            list.textures.ring,
            colour,
        ));
    }
}
