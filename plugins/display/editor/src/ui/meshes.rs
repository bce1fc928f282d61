//! Puts the mission's ships in the scene, where the game's own renderer draws them.

use super::{Editor, lens::Lens, tools::Tool, viewport::Aim};
use crate::scene::{
    ShipType,
    layout::{Body, Placed, Types},
};
use egui::Ui;
use sortie_sdk::{
    math::locate,
    paint::{Blend, Colour, Layer, MeshDraw, Sprite, glow, mask},
    parts::place_in_model,
    prelude::*,
};

/// A ship with a smaller radius on the screen, in points, only has its marker.
const LEAST_RADIUS: f64 = 1.2;
/// Each level of detail serves this many times as far as its model says.
const DETAIL: f64 = 4.0;
const VEIL: Colour = [0.01, 0.015, 0.03, 0.8];
const VEIL_DISTANCE: f64 = 1000.0;
const PLAIN: Colour = [1.0; 4];
/// The tints of a ship that is not there at the start, and of one that has not been placed yet.
const RESERVE: Colour = [0.55, 0.6, 0.75, 1.0];
const UNPLACED: Colour = [1.0, 0.8, 0.45, 1.0];

/// Where each of a table's ships is, or the one place of any other thing.
pub fn places_of(placed: &Placed) -> impl Iterator<Item = Place> {
    const ALONE: &[Vector] = &[Vector::new(0.0, 0.0, 0.0)];
    let copies = placed.ship().map_or(ALONE, |ship| &ship.copies);
    copies.iter().map(|&copy| place(locate(&placed.world, copy), placed.world.rotation))
}

struct Meshes {
    lens: Lens,
    list: Vec<MeshDraw>,
}

impl Meshes {
    fn add(&mut self, kind: &ShipType, at: &Place, size: f64, tint: Colour) {
        let Some(model) = kind.model else { return };
        let centre = at.translation.vector;
        let radius = model.radius * size;
        if radius < LEAST_RADIUS * self.lens.units_a_point(centre) || !self.lens.may_see(centre, radius) {
            return;
        }
        let distance = (self.lens.distance_to(centre) - radius) / size;
        for (index, part) in model.parts.iter().enumerate().filter(|(_, part)| !part.hidden && !part.levels.is_empty())
        {
            let level = part.levels.iter().position(|level| f64::from(level.distance) * DETAIL > distance);
            let in_ship = place_in_model(model, &[], index, When::Now);
            self.list.push(MeshDraw {
                pose: (at * place(in_ship.translation.vector * size, in_ship.rotation)).abi(),
                model: model.name,
                part: index as u32,
                level: level.unwrap_or(part.levels.len() - 1) as u32,
                light_mask: mask::BOUNCE | if kind.class == "capital" { mask::CAPITAL } else { mask::SMALL_SHIP },
                scale: size as f32,
                tint,
                ..MeshDraw::default()
            });
        }
    }
}

impl Editor {
    /// Darkens the sky, so that markers and the grid show against a planet too.
    pub(super) fn dim_sky(&mut self) {
        let camera = self.app.scene.camera().unwrap_or_default();
        let ahead = camera.pose.rotation.na() * Vector::z() * VEIL_DISTANCE;
        let veil = glow(&camera, ahead, 10.0 * VEIL_DISTANCE, Name::NONE, VEIL);
        let veil = Sprite { blend: Blend::ALPHA, layer: Layer::BACKGROUND, ..veil };
        let added = self.app.scene.add_sprites([veil].as_slice().into());
        self.attempt(added);
    }
    pub(super) fn draw_meshes(&mut self, ui: &Ui, aim: Option<Aim>) {
        let mut meshes = Meshes { lens: self.lens(ui), list: Vec::new() };
        for placed in &self.work.layout.placed {
            match &placed.body {
                Body::Ship(ship) => {
                    for at in places_of(placed) {
                        meshes.add(&ship.kind, &at, ship.size, if ship.is_reserve { RESERVE } else { PLAIN });
                    }
                }
                Body::Field { pieces, .. } => {
                    for piece in pieces {
                        meshes.add(&piece.kind, &(placed.world.translation * piece.place), 1.0, PLAIN);
                    }
                }
                Body::Point | Body::Corner => {}
            }
        }
        if let (Some(Tool::Ship(name)), Some(Aim { position, gate: None })) = (&self.viewport.tool, aim) {
            meshes.add(&self.app.catalogue.ship(name), &place(position, Rotation::identity()), 1.0, UNPLACED);
        }
        let added = self.app.scene.add_meshes(meshes.list.as_slice().into());
        self.attempt(added);
    }
}
